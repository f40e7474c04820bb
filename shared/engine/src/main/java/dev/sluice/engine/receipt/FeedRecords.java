package dev.sluice.engine.receipt;

import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.engine.lake.Keyspace;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Looks through the receipts and failure objects of a feed's extractions. Those of splits are left out. */
public final class FeedRecords {
    private final Store lake;
    private final String feed;

    public FeedRecords(Store lake, String feed) {
        this.lake = lake;
        this.feed = feed;
    }

    /** Whether no source has ever been published or failed. */
    public boolean isEmpty() throws IOException {
        return !Keyspace.any(lake, Keyspace.COMMITS, feed, "", keys -> !keys.isSplit()) && failed().isEmpty();
    }

    /** The sources that have a receipt. */
    public List<Keyspace> published() throws IOException {
        return extractionsIn(Keyspace.RECEIPTS);
    }

    public Optional<Receipt> receipt(Keyspace keys) throws IOException {
        return VersionedJson.readUnlessTorn(lake, keys.receipt(), Receipt.class).map(VersionedJson.Tagged::value);
    }

    /** The sources that have a failure object. */
    public List<Keyspace> failed() throws IOException {
        return extractionsIn(Keyspace.FAILURES);
    }

    public Optional<Failure> failure(Keyspace keys) throws IOException {
        return VersionedJson.readUnlessTorn(lake, keys.failure(), Failure.class)
                .map(VersionedJson.Tagged::value)
                .filter(failure -> RunKind.of(keys, failure.source()) == RunKind.EXTRACT);
    }

    /** The first receipt that passes a test. */
    public Optional<Receipt> anyReceipt(Predicate<Receipt> test) throws IOException {
        return anyReceipt(test, keys -> true);
    }

    /** The same among the receipts of format 1, where those of splits lie too: they have no objects. */
    public Optional<Receipt> anyFormatOneReceipt(Predicate<Receipt> test) throws IOException {
        return anyReceipt(
                test.and(receipt -> receipt.tables().values().stream()
                        .anyMatch(table -> !table.objects().isEmpty())),
                keys -> VersionedJson.isFormatOne(lake, keys.receipt()));
    }

    private Optional<Receipt> anyReceipt(Predicate<Receipt> test, Keyspace.Test place) throws IOException {
        for (Keyspace keys : published()) {
            Optional<Receipt> receipt = receipt(keys).filter(test);
            if (receipt.isPresent() && place.test(keys)) {
                return receipt;
            }
        }
        return Optional.empty();
    }

    private List<Keyspace> extractionsIn(String area) throws IOException {
        return Keyspace.list(lake, area, feed, "").stream()
                .filter(keys -> !keys.isSplit())
                .toList();
    }
}
