package dev.sluice.engine.snapshot;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Source;
import dev.sluice.core.input.SourceFinder;
import dev.sluice.core.store.Conflicts;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.receipt.FileOrder;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.receipt.RunKind;
import dev.sluice.engine.resolve.CompiledFeed;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Sorts a feed's published sources into their series. That is needed when a feed begins to take snapshots or changes how they
 * are ordered, so it is done once after each change to the feed's settings. Otherwise it costs one request.
 */
final class SeriesIndex {
    private final Store lake;
    private final SourceFinder sources;
    private final CompiledFeed feed;
    private final String name;

    /** @param settings a hash of the {@link SnapshotFeed} that the series were built for */
    record IndexedFor(String settings) {}

    SeriesIndex(Store lake, SourceFinder sources, CompiledFeed feed) {
        this.lake = lake;
        this.sources = sources;
        this.feed = feed;
        this.name = feed.feed().name();
    }

    void update(Feed written) throws IOException {
        String key = Keyspace.seriesIndex(name);
        SnapshotFeed copy = SnapshotFeed.of(written, feed);
        IndexedFor wanted = new IndexedFor(Hashes.of(JsonYaml.json(copy)));
        Optional<IndexedFor> found =
                VersionedJson.read(lake, key, IndexedFor.class).map(VersionedJson.Tagged::value);
        if (found.equals(Optional.of(wanted))) {
            return;
        }
        // If this is interrupted, the series suit neither the old settings nor the new.
        lake.delete(key, Store.ANY);
        Map<String, List<SeriesRecord.SnapshotClaim>> claims = new ConcurrentHashMap<>();
        ParallelCalls.each(
                lake,
                Keyspace.list(lake, name),
                keys -> Conflicts.retry(() -> place(keys))
                        .filter(receipt -> !receipt.isSuperseded())
                        .ifPresent(receipt -> claims.computeIfAbsent(
                                        new SeriesMember(keys, receipt).series(),
                                        series -> Collections.synchronizedList(new ArrayList<>()))
                                .add(SeriesRecord.SnapshotClaim.ofPublished(keys, receipt))));
        ParallelCalls.each(
                lake, claims.entrySet(), series -> new Series(lake, name, series.getKey()).claim(series.getValue()));
        copy.write(lake);
        VersionedJson.write(lake, key, wanted, Store.ANY);
    }

    /** Gives a source's receipt its place by today's settings. Empty if it has none. */
    private Optional<Receipt> place(Keyspace keys) throws IOException {
        SourceTransaction state = new SourceTransaction(lake, keys);
        Receipt receipt = state.completeReceipt()
                .filter(found -> RunKind.of(keys, found) == RunKind.EXTRACT)
                .orElse(null);
        if (receipt == null) {
            return Optional.empty();
        }
        Map<String, String> captures =
                feed.feed().spec().routing().tryCapture(receipt.source()).orElse(null);
        if (captures == null) {
            // It does not fit today's patterns, which a replay reports.
            return Optional.empty();
        }
        FileOrder before = receipt.order();
        FileOrder order = FileOrder.of(feed.feed().spec().routing(), receipt.source(), captures, modifiedAt(receipt))
                .behind(before == null ? null : before.supersededBy());
        Receipt placed = receipt.with(order, 0);
        if (!order.equals(before)) {
            state.amend(placed);
        }
        return Optional.of(placed);
    }

    private Instant modifiedAt(Receipt receipt) throws IOException {
        return receipt.hasTime()
                ? receipt.modifiedAt()
                : sources.find(receipt.source(), receipt.versionId())
                        .filter(receipt::isOf)
                        .map(Source::modifiedAt)
                        .orElse(receipt.modifiedAt());
    }
}
