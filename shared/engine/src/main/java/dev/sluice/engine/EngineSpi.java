package dev.sluice.engine;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Source;
import dev.sluice.core.store.Store;
import dev.sluice.engine.address.Addresses;
import dev.sluice.engine.fault.DetailLog;
import dev.sluice.engine.feeds.FeedLookup;
import dev.sluice.engine.feeds.Feeds;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.usage.FeedUsage;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Predicate;

/**
 * <b>The extension point. Applications do not need it.</b> It is the only part of the API that shows the engine's
 * internal types, so it may change with them in any release.
 *
 * <p>A module adds a kind of store by implementing {@link StoreProvider}. The static methods let such a module, and
 * Sluice's splitter and stager, convert between the API's types and the internal ones.
 */
public final class EngineSpi {
    private static final Addresses ADDRESSES = new Addresses(EngineSpi::openRemote);

    private EngineSpi() {}

    /**
     * Opens the addresses of one scheme. It is found with {@link ServiceLoader} when the first address with a scheme is
     * used, so a run on local files never looks for it.
     */
    public interface StoreProvider {
        /** In lower case, without {@code ://}. */
        String scheme();

        /** The part of a bucket under a prefix, which may be empty. */
        Store open(String bucket, String prefix) throws IOException;

        /**
         * Runs a job of {@link ReplaySteps} on the machines that serve a lake, waits for its end and returns its id. Empty if there
         * are none to use.
         */
        default Optional<String> replay(Store lake, String feed, boolean onlyOutdated, RunListener listener)
                throws IOException {
            return Optional.empty();
        }
    }

    /** A holder class, so that the search waits until it is needed. */
    private static final class Installed {
        static final List<StoreProvider> PROVIDERS =
                ServiceLoader.load(StoreProvider.class, EngineSpi.class.getClassLoader()).stream()
                        .map(ServiceLoader.Provider::get)
                        .toList();
    }

    private static Store openRemote(String scheme, String bucket, String prefix) throws IOException {
        for (StoreProvider provider : Installed.PROVIDERS) {
            if (provider.scheme().equals(scheme)) {
                return provider.open(bucket, prefix);
            }
        }
        throw new IOException(
                "cannot open " + scheme + "://" + bucket + ": no store for " + scheme + ":// addresses is installed");
    }

    static Optional<String> replayRemotely(Store lake, String feed, boolean onlyOutdated, RunListener listener)
            throws IOException {
        for (StoreProvider provider : Installed.PROVIDERS) {
            if (lake.address("").startsWith(provider.scheme() + "://")) {
                return provider.replay(lake, feed, onlyOutdated, listener);
            }
        }
        return Optional.empty();
    }

    /** Resolves local addresses and those of every installed store. */
    public static Addresses addresses() {
        return ADDRESSES;
    }

    /** A lake in a store that the caller has opened or wrapped. */
    public static Lake lake(Store store) {
        return new Lake(store.address(""), store, DetailLog.OFF);
    }

    public static Store store(Lake lake) {
        return lake.store();
    }

    public static DetailLog log(Lake lake) {
        return lake.log();
    }

    /** The lake's feeds, cached between calls. */
    public static Feeds feeds(Lake lake) {
        return lake.extractor().feeds();
    }

    /** The settings that a reference gives, as they were written. A name with no feed file in the lake gives none. */
    public static Feed feed(Lake lake, FeedRef feed) throws IOException {
        return feed.loader().byNameOrFile(lake.store()).feed(null, lake.store());
    }

    /** Tests whether a result's tables show values that the feed has since masked or dropped. */
    public static Predicate<Receipt> showsHiddenValues(Lake lake, FeedRef feed) throws IOException {
        return HiddenValues.stillShown(lake, feed.loader());
    }

    /** What a feed's rows have used of its tables, as far as this lake's runs have seen. It costs no request. */
    public static FeedUsage usage(Lake lake, String feed) {
        return lake.extractor().usage().remembered(lake.store(), feed);
    }

    /** Finishes or takes back whatever a dead run left of a file that has been deleted since. */
    public static void recover(Lake lake, String feed, String address) throws IOException {
        lake.extractor().recover(feed, address);
    }

    public static InputFile file(Source source) {
        return new InputFile(source);
    }

    public static Source source(InputFile file) {
        return file.source();
    }

    /** A feed that is looked up again before each commit, as the functions do from an upload's key. */
    public static FeedRef routed(FeedLookup lookup) {
        return new FeedRef(new FeedLoader(lookup, null, null, List.of(), null, null));
    }

    /** What a {@link #routed} feed was made from. */
    public static FeedLookup routing(FeedRef feed) {
        return Objects.requireNonNull(feed.loader().routing());
    }

    /** The feed for a file. Unless it is {@link #routed}, it is loaded now, and from the lake only if it was asked for by name. */
    public static FeedLookup lookup(FeedRef feed, InputFile file, Store lake) throws IOException {
        FeedLoader loader = feed.loader();
        if (loader.isRoutedAlone()) {
            return routing(feed);
        }
        Feed loaded = loader.feed() == null ? loader.feed(file.source()) : loader.feed(file.source(), lake);
        return () -> loaded;
    }

    /** The result of a run that has a receipt and no tables. */
    public static FileResult result(Receipt receipt, String receiptAddress, boolean unchanged) {
        return FileResult.of(new FileResult.Published(
                new FileReceipt(receipt), receiptAddress, unchanged, List.of(), List.of(), null));
    }

    public static Receipt receipt(FileReceipt receipt) {
        return receipt.stored();
    }

    public static CompiledFeed compiled(FeedTables tables) {
        return tables.compiled();
    }
}
