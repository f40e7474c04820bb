package dev.sluice.iceberg.batch;

import dev.sluice.core.schema.Field;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.engine.journal.PendingCommit;
import dev.sluice.engine.rebuild.Erasure;
import dev.sluice.engine.schema.PublishedFeeds;
import dev.sluice.engine.snapshot.SnapshotBatch;
import dev.sluice.iceberg.table.MetadataPointer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/**
 * Applies a feed's pending commits in numbered batches. Iceberg itself adds a file twice if asked to, and its writers starve each
 * other, so every change to a feed's rows goes through here:
 *
 * <ol>
 *   <li>Open the next batch, by a conditional write that lists its commits. An open batch is always finished first.
 *   <li>Change each table in one commit, which stamps it with the batch's number. A table that has the stamp is skipped.
 *   <li>Record the tables' snapshots and the {@link Erasure}, publish the receipts, and delete the commits' entries.
 *   <li>Close the batch.
 * </ol>
 *
 * <p>Each step can be repeated, so any number of committers may run, stall or die at any point.
 */
public final class BatchCommitter {
    /** Bounds a batch's memory, and the work that a committer's death loses. */
    private static final int MOST_COMMITS = 2500;

    /** Each conflict means that another committer or a compaction made progress. */
    private static final int TRIES = 200;

    /** Of a larger schema, a table is created when it gets rows. */
    private static final int MOST_EMPTY_TABLES = 50;

    private final Store lake;
    private final MetadataPointer pointer;
    private final String feed;

    public BatchCommitter(Store lake, MetadataPointer pointer, String feed) {

        this.lake = lake;
        this.pointer = pointer;
        this.feed = feed;
    }

    /** Applies every commit that is pending now, and brings the tables to the feed's recorded schema. */
    public void applyPending() throws IOException {
        run(false);
    }

    /** The same, and then {@link FeedSnapshots} names the tables' current snapshots, as it must after a compaction. */
    public void recordSnapshots() throws IOException {
        applyPending();
        run(true);
    }

    /** The folders of the feed's tables, as of the last batch. */
    public Set<String> tableFolders() throws IOException {
        return FeedSnapshots.read(lake, feed).byFolder(feed).keySet();
    }

    private void run(boolean onlyRecord) throws IOException {
        Set<String> wanted = null;
        for (int conflicts = 0; ; ) {
            try {
                // The record is read first. If it still stands when the next batch opens, no listed entry was in an
                // earlier one.
                VersionedJson.Tagged<BatchRecord> last = BatchRecord.read(lake, feed);
                List<String> entries = new ArrayList<>(onlyRecord ? List.of() : PendingCommit.entries(lake, feed));
                wanted = wanted == null ? Set.copyOf(entries) : wanted;
                if (last.value().open()) {
                    apply(last.value(), last.tag());
                } else if (onlyRecord
                        || entries.stream().anyMatch(wanted::contains)
                        || !last.value().schema().equals(PublishedFeeds.schemaTag(lake, feed))) {
                    List<String> chosen = SnapshotBatch.choose(
                            lake, feed, List.copyOf(entries.subList(0, Math.min(entries.size(), MOST_COMMITS))));
                    BatchRecord next = last.value().next(chosen);
                    apply(next, VersionedJson.write(lake, BatchRecord.key(feed), next, last.tag()));
                    if (Set.copyOf(chosen).containsAll(entries)) {
                        return;
                    }
                } else {
                    return;
                }
            } catch (ConflictException e) {
                if (++conflicts == TRIES) {
                    throw e;
                }
            }
        }
    }

    private void apply(BatchRecord batch, String tag) throws IOException {
        List<PendingCommit> commits = open(batch.entries());
        // The tag is read before the schema, and both after the commits, so the schema is never the older.
        String schemaTag = PublishedFeeds.schemaTag(lake, feed);
        Map<String, List<Field>> schema = PublishedFeeds.icebergColumns(lake, feed);
        Set<String> existing = tableFolders();
        Map<String, TableChange> changes = TableChange.of(commits);
        if (batch.entries().isEmpty() || !schemaTag.equals(batch.schema())) {
            Stream.concat(
                            existing.stream(),
                            schema.size() <= MOST_EMPTY_TABLES ? schema.keySet().stream() : Stream.empty())
                    .forEach(folder -> changes.computeIfAbsent(folder, unused -> new TableChange()));
        }
        Map<String, Long> snapshots = new ConcurrentHashMap<>();
        ParallelCalls.each(lake, changes.entrySet(), change -> {
            String folder = change.getKey();
            TableUpdate update =
                    new TableUpdate(lake, pointer, folder, change.getValue(), schema.getOrDefault(folder, List.of()));
            snapshots.put(folder, update.apply(batch.number(), existing.contains(folder)));
        });
        FeedSnapshots.record(lake, feed, batch.number(), snapshots);
        Erasure.record(lake, feed, batch.number(), commits);
        ParallelCalls.overlapped(lake.executor(), commits, PendingCommit::finish);
        ParallelCalls.overlapped(lake.executor(), batch.entries(), entry -> lake.delete(entry, Store.ANY));
        VersionedJson.write(lake, BatchRecord.key(feed), batch.closed(schemaTag), tag);
    }

    /** Leaves out the commits that are finished, since every table has those already. */
    private List<PendingCommit> open(List<String> entries) throws IOException {
        Map<String, PendingCommit> commits = new ConcurrentSkipListMap<>();
        ParallelCalls.overlapped(
                lake.executor(),
                entries,
                entry -> PendingCommit.open(lake, feed, entry).ifPresent(commit -> commits.put(entry, commit)));
        return List.copyOf(commits.values());
    }
}
