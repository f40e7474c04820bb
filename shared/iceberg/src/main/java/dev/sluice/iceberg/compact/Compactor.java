package dev.sluice.iceberg.compact;

import dev.sluice.core.piece.Tuning;
import dev.sluice.core.store.Conflicts;
import dev.sluice.core.store.Store;
import dev.sluice.engine.journal.CompactedTable;
import dev.sluice.engine.lake.IcebergKeys;
import dev.sluice.iceberg.batch.BatchCommitter;
import dev.sluice.iceberg.batch.FeedSnapshots;
import dev.sluice.iceberg.table.IcebergTable;
import dev.sluice.iceberg.table.MetadataPointer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.iceberg.SnapshotSummary;

/**
 * Compacts a feed's tables: {@link TableRewrite} for each, and then {@link Cleanup}. It holds no lock and keeps no state, so it
 * can run beside commits and other compactions, and be killed at any point.
 */
public final class Compactor {
    /** Automatic compaction gives a query this long to finish with a snapshot that has been replaced. */
    private static final Duration AUTOMATIC_KEEP = Duration.ofHours(1);

    private final Store lake;
    private final MetadataPointer pointer;
    private final String feed;
    private final BatchCommitter committer;
    private final Tuning tuning = Tuning.standard();

    /** @param committer the feed's, which finishes any commits that are pending */
    public Compactor(Store lake, MetadataPointer pointer, String feed, BatchCommitter committer) {
        this.lake = lake;
        this.pointer = pointer;
        this.feed = feed;
        this.committer = committer;
    }

    /** Merges all small objects, applies all deletes, and expires the snapshots that were replaced more than {@code keep} ago. */
    public List<CompactedTable> compact(Duration keep) throws IOException {
        committer.applyPending();
        Map<String, Long> objectsBefore = new LinkedHashMap<>();
        Map<String, Long> rewritten = new HashMap<>();
        for (String folder : committer.tableFolders()) {
            IcebergTable table = open(folder);
            objectsBefore.put(folder, objects(table));
            TableRewrite.run(table, true, tuning, () -> false);
            rewritten.put(folder, open(folder).metadata().currentSnapshot().sequenceNumber());
        }
        recordSnapshotsIfChanged();
        List<CompactedTable> tables = new ArrayList<>();
        for (Map.Entry<String, Long> before : objectsBefore.entrySet()) {
            String folder = before.getKey();
            Cleanup.Removed removed = clean(folder, keep);
            IcebergTable table = open(folder);
            tables.add(new CompactedTable(
                    folder.substring(IcebergKeys.feedFolder(feed).length(), folder.length() - 1),
                    before.getValue(),
                    objects(table),
                    total(table, SnapshotSummary.TOTAL_FILE_SIZE_PROP),
                    removed.snapshots(),
                    removed.bytes(),
                    table.metadata().snapshots().stream()
                            .anyMatch(snapshot -> snapshot.sequenceNumber() < rewritten.getOrDefault(folder, 0L))));
        }
        return tables;
    }

    /** Does only what is worth its cost. A table that needs nothing costs one reading of its metadata. */
    public void compactIfNeeded(BooleanSupplier stop) throws IOException {
        boolean rewritten = false;
        List<String> toClean = new ArrayList<>();
        for (String folder : committer.tableFolders()) {
            IcebergTable table = open(folder);
            boolean leftOrphans = false;
            if (objects(table) > RewritePlan.TOLERATED_FILES
                    || total(table, SnapshotSummary.TOTAL_DELETE_FILES_PROP) > 0) {
                leftOrphans = TableRewrite.run(table, false, tuning, stop);
                rewritten = true;
            }
            // Orphans may have rows that another compaction has erased meanwhile.
            if (leftOrphans
                    || !SnapshotExpiry.replacedBefore(AUTOMATIC_KEEP, table, Set.of())
                            .isEmpty()) {
                toClean.add(folder);
            }
        }
        if (rewritten || !toClean.isEmpty()) {
            recordSnapshotsIfChanged();
        }
        for (String folder : toClean) {
            clean(folder, AUTOMATIC_KEEP);
        }
    }

    /** The snapshots that belong together are never expired, so the record must move on to the compacted ones. */
    private void recordSnapshotsIfChanged() throws IOException {
        for (Map.Entry<String, Long> recorded : recordedSnapshots().entrySet()) {
            if (open(recorded.getKey()).metadata().currentSnapshot().snapshotId() != recorded.getValue()) {
                committer.recordSnapshots();
                return;
            }
        }
    }

    private Map<String, Long> recordedSnapshots() throws IOException {
        return FeedSnapshots.read(lake, feed).byFolder(feed);
    }

    private Cleanup.Removed clean(String folder, Duration keep) throws IOException {
        Cleanup cleanup = new Cleanup(lake, folder);
        committer.applyPending();
        return Conflicts.retry(TableRewrite.COMMIT_TRIES, () -> {
            IcebergTable table = open(folder);
            Set<Long> recorded = Set.copyOf(recordedSnapshots().values());
            return table.whileCurrent(
                    () -> cleanup.finish(table, SnapshotExpiry.replacedBefore(keep, table, recorded)));
        });
    }

    private IcebergTable open(String folder) throws IOException {
        return IcebergTable.openExisting(lake, pointer, folder);
    }

    private static long objects(IcebergTable table) {
        return total(table, SnapshotSummary.TOTAL_DATA_FILES_PROP)
                + total(table, SnapshotSummary.TOTAL_DELETE_FILES_PROP);
    }

    private static long total(IcebergTable table, String name) {
        return Long.parseLong(table.metadata().currentSnapshot().summary().getOrDefault(name, "0"));
    }
}
