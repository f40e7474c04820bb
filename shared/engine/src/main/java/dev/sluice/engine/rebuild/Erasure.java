package dev.sluice.engine.rebuild;

import dev.sluice.core.store.Conflicts;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.engine.journal.Batches;
import dev.sluice.engine.journal.CompactedTable;
import dev.sluice.engine.journal.PendingCommit;
import dev.sluice.engine.journal.TableFormat;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Provenance;
import dev.sluice.engine.receipt.Receipt;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The rows that have left a feed's Iceberg tables and are not yet erased: old snapshots and merged objects still have them. Their
 * receipts are gone, so this keeps what they masked and dropped, which a later version of the feed is compared with. Batches add to it,
 * and a compaction takes out what it has erased. Components are JSON keys.
 *
 * @param removed by the fingerprint of the feed that wrote the rows, which is empty if that is not known
 */
public record Erasure(Map<String, Removal> removed) {
    private static final Erasure NONE = new Erasure(Map.of());

    /** @param batch the last that removed such rows */
    public record Removal(long batch, Provenance provenance) {}

    public static Erasure read(Store lake, String feed) throws IOException {
        return tagged(lake, feed).value();
    }

    /** Call it once a batch has changed every table, and before it finishes its commits, which replaces their earlier receipts. */
    public static void record(Store lake, String feed, long batch, List<PendingCommit> commits) throws IOException {
        Map<String, Removal> added = new TreeMap<>();
        for (PendingCommit commit : commits) {
            if (!commit.replacedObjects().isEmpty()) {
                Provenance provenance =
                        commit.earlierReceipt().map(Receipt::provenance).orElse(Provenance.UNKNOWN);
                added.put(
                        commit.earlierReceipt().map(Receipt::fingerprint).orElse(""),
                        new Removal(batch, provenance.ofHiddenColumns()));
            }
        }
        if (!added.isEmpty()) {
            change(
                    lake,
                    feed,
                    removed -> added.forEach((fingerprint, removal) ->
                            removed.merge(fingerprint, removal, (known, next) -> known.batch < batch ? next : known)));
        }
    }

    /** Compacts a feed's tables. Unless an older snapshot stays, that erases the rows which had been removed when it began. */
    public static List<CompactedTable> compact(Store lake, String feed, Duration keep) throws IOException {
        TableFormat format = Batches.format(feed);
        format.applyPending(lake, feed);
        Erasure before = read(lake, feed);
        List<CompactedTable> tables = format.compact(lake, feed, keep);
        if (tables.stream().noneMatch(CompactedTable::keepsOlderSnapshots)) {
            change(lake, feed, removed -> before.removed.forEach(removed::remove));
        }
        return tables;
    }

    private static void change(Store lake, String feed, Consumer<Map<String, Removal>> edit) throws IOException {
        Conflicts.retry(() -> {
            VersionedJson.Tagged<Erasure> found = tagged(lake, feed);
            Map<String, Removal> removed = new TreeMap<>(found.value().removed);
            edit.accept(removed);
            return removed.equals(found.value().removed)
                    ? found.tag()
                    : VersionedJson.write(lake, key(feed), new Erasure(removed), found.tag());
        });
    }

    private static VersionedJson.Tagged<Erasure> tagged(Store lake, String feed) throws IOException {
        return VersionedJson.read(lake, key(feed), Erasure.class)
                .orElse(new VersionedJson.Tagged<>(NONE, Store.ABSENT));
    }

    private static String key(String feed) {
        return Keyspace.COMMITS + "_erasures/" + Keyspace.safe(feed) + Keyspace.JSON;
    }
}
