package dev.sluice.iceberg.batch;

import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.Conflicts;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.engine.journal.FeedFileList;
import dev.sluice.iceberg.table.IcebergTable;
import dev.sluice.iceberg.table.MetadataPointer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types;

/** Lists the files of the {@link FeedSnapshots}. */
public final class SnapshotFiles {
    private SnapshotFiles() {}

    /** Starts again if a compaction expires the snapshots meanwhile. */
    public static FeedFileList list(Store lake, MetadataPointer pointer, String feed) throws IOException {
        return Conflicts.retry(() -> listOnce(lake, pointer, feed));
    }

    private static FeedFileList listOnce(Store lake, MetadataPointer pointer, String feed) throws IOException {
        FeedSnapshots snapshots = FeedSnapshots.read(lake, feed);
        Map<String, FeedFileList.Table> tables = new ConcurrentHashMap<>();
        ParallelCalls.each(lake, snapshots.byFolder(feed).entrySet(), snapshot -> {
            String folder = snapshot.getKey();
            IcebergTable table = IcebergTable.openExisting(lake, pointer, folder);
            if (table.metadata().snapshot(snapshot.getValue()) == null) {
                throw new ConflictException("snapshot " + snapshot.getValue() + " of " + lake.address(folder)
                        + " has expired; sluice compact records the current one");
            }
            tables.put(folder, table.whileCurrent(() -> list(table, snapshot.getValue())));
        });
        return new FeedFileList(FeedSnapshots.key(feed), snapshots.batch(), tables);
    }

    private static FeedFileList.Table list(IcebergTable table, long snapshot) throws IOException {
        Set<String> objects = new TreeSet<>();
        Set<String> deletes = new TreeSet<>();
        try (CloseableIterable<FileScanTask> tasks =
                table.table().newScan().useSnapshot(snapshot).planFiles()) {
            for (FileScanTask task : tasks) {
                objects.add(task.file().location());
                for (DeleteFile file : task.deletes()) {
                    if (file.content() != FileContent.POSITION_DELETES) {
                        throw new IOException(file.location() + " holds equality deletes, which Sluice cannot apply");
                    }
                    deletes.add(file.location());
                }
            }
        }
        Map<String, Integer> ids = table.metadata().schema().columns().stream()
                .collect(Collectors.toMap(Types.NestedField::name, Types.NestedField::fieldId));
        return new FeedFileList.Table(ids, List.copyOf(objects), List.copyOf(deletes));
    }
}
