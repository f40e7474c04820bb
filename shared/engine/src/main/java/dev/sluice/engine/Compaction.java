package dev.sluice.engine;

import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.lake.IcebergKeys;
import dev.sluice.engine.rebuild.Erasure;
import dev.sluice.engine.schema.PublishedFeeds;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * What {@link Lake#compact} did to one table.
 *
 * @param objectsBefore the data and delete files that a query had to read
 * @param removedBytes those of the files that left the store, since no remaining snapshot needs them
 */
public record Compaction(
        String table, long objectsBefore, long objectsAfter, long bytesAfter, int expiredSnapshots, long removedBytes) {

    static List<Compaction> run(Lake lake, String feed, Duration keep) throws IOException {
        Store store = lake.store();
        if (keep.isNegative()) {
            throw new BadFeedException("the time for which to keep snapshots cannot be negative");
        } else if (!PublishedFeeds.exists(store, feed)) {
            throw new BadFeedException(
                    "feed " + feed + " has published nothing in " + lake.address("") + "; check its name, and --out");
        } else if (PublishedFeeds.folders(store, feed).stream().noneMatch(IcebergKeys::contains)
                && !store.anyKey(IcebergKeys.feedFolder(feed), key -> true)) {
            throw new BadFeedException("feed " + feed + " has plain objects, and only Iceberg tables can be compacted:"
                    + " without a table format, a query could see the merged rows twice. To convert the feed, set"
                    + " 'output: {format: iceberg}' in it and run 'sluice replay'");
        }
        return Erasure.compact(store, feed, keep).stream()
                .map(table -> new Compaction(
                        table.name(),
                        table.objectsBefore(),
                        table.objectsAfter(),
                        table.bytesAfter(),
                        table.expiredSnapshots(),
                        table.removedBytes()))
                .toList();
    }
}
