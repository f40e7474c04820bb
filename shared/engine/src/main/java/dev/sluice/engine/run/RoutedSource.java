package dev.sluice.engine.run;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Source;
import dev.sluice.core.input.SourceIdentity;
import dev.sluice.core.store.Store;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.receipt.Receipt;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A source, with the lake keys that its feed gives it.
 *
 * @param appended whether each content has keys of its own ({@code delivery: append}); otherwise all versions share them
 */
public record RoutedSource(Source source, boolean appended, Keyspace keys) implements SourceIdentity {
    static RoutedSource of(Source source, Feed feed) throws IOException {
        Keyspace keys = Keyspace.of(feed.name(), source);
        return new RoutedSource(source, feed.appends(), feed.appends() ? keys.appended(source.contentHash()) : keys);
    }

    RoutedSource at(UnaryOperator<Keyspace> place) {
        return new RoutedSource(source, appended, place.apply(keys));
    }

    /** The receipt, if this is published with this feed. With appending, any upload of the same content counts. */
    public Optional<Receipt> receipt(SourceTransaction transaction, String fingerprint) throws IOException {
        if (transaction.receipt().filter(Receipt::rebuiltFromResults).isPresent()) {
            // The file is back, and reading it may give more than its results did.
            return Optional.empty();
        }
        String version = transaction
                .receipt()
                .filter(receipt -> appended || receipt.isOf(source))
                .map(Receipt::version)
                .orElse(version());
        return transaction.published(this, version, fingerprint);
    }

    /**
     * Whether another version has been uploaded. Ask after committing too: if the previously published version was uploaded
     * again during this run, its own run found nothing to do, and no further event will come.
     */
    boolean wasReplaced() throws IOException {
        return !appended && !source.isCurrent() && source.latest().isPresent();
    }

    Keyspace unappendedKeys() {
        return Keyspace.of(keys.feed(), source);
    }

    /** Withdraws the result that this version got before its feed began to append, or its rows would be there twice. */
    void withdrawUnappendedCopy(Store lake) throws IOException {
        Keyspace plain = unappendedKeys();
        if (appended && lake.head(plain.receipt()).isPresent()) {
            SourceTransaction copy = new SourceTransaction(lake, plain);
            if (copy.receipt().filter(receipt -> receipt.isOf(source)).isPresent()) {
                copy.withdraw();
            }
        }
    }

    @Override
    public String address() {
        return source.address();
    }

    @Override
    public String version() {
        return source.version();
    }

    @Override
    public @Nullable String versionId() {
        return source.versionId();
    }

    @Override
    public Instant modifiedAt() {
        return source.modifiedAt();
    }

    @Override
    public long size() {
        return source.size();
    }

    /** With appending, a newer upload does not make this one obsolete, provided that it was read whole. */
    @Override
    public boolean isCurrent() throws IOException {
        return appended ? source.isIntact() : source.isCurrent();
    }
}
