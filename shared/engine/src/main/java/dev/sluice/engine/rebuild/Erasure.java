package dev.sluice.engine.rebuild;

import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.ObjectVersion;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.engine.journal.Batches;
import dev.sluice.engine.journal.CompactedTable;
import dev.sluice.engine.lake.IcebergKeys;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Says that a feed's Iceberg tables keep values that it now masks or drops, in old snapshots or deleted rows. It is written before
 * each commit that replaces such values, and is deleted by the compaction that removes the last of them.
 *
 * @param id new with each writing, so that a compaction which began before it leaves the record
 */
public record Erasure(String id) {
    /** Call it before a result is replaced by one of today's feed. */
    public static void requireIfHidden(Store lake, @Nullable Receipt replaced, CompiledFeed feed) throws IOException {
        if (replaced != null
                && Provenances.hidesMore(replaced, feed)
                && lake.anyKey(IcebergKeys.feedFolder(replaced.feed()), key -> true)) {
            VersionedJson.write(
                    lake, key(replaced.feed()), new Erasure(UUID.randomUUID().toString()), Store.ANY);
        }
    }

    public static boolean isPending(Store lake, String feed) throws IOException {
        return lake.head(key(feed)).isPresent();
    }

    /** Compacts a feed's tables, and ends a pending erasure unless an older snapshot or an unfinished rebuild keeps values. */
    public static List<CompactedTable> compact(Store lake, String feed, Duration keep) throws IOException {
        Optional<ObjectVersion> pending = lake.head(key(feed));
        boolean ends = pending.isPresent() && RebuildRecord.read(lake, feed).isEmpty();
        List<CompactedTable> tables = Batches.format(feed).compact(lake, feed, keep);
        if (ends && tables.stream().noneMatch(CompactedTable::keepsOlderSnapshots)) {
            try {
                lake.delete(key(feed), pending.get().tag());
            } catch (ConflictException e) {
                // More values have been replaced meanwhile.
            }
        }
        return tables;
    }

    private static String key(String feed) {
        return Keyspace.COMMITS + "_erasures/" + Keyspace.safe(feed) + Keyspace.JSON;
    }
}
