package dev.sluice.iceberg.batch;

import dev.sluice.core.feed.OutputSpec;
import dev.sluice.core.schema.Field;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.core.tree.RecordBinder;
import dev.sluice.iceberg.delete.SourceDeletes;
import dev.sluice.iceberg.table.Appends;
import dev.sluice.iceberg.table.IcebergTable;
import dev.sluice.iceberg.table.MetadataPointer;
import dev.sluice.iceberg.table.ObjectMetrics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;

/** Applies one batch to one table, in one atomic commit: its schema, its removed rows and its new ones. */
final class TableUpdate {
    /** A table property, and also in the summary of each batch's snapshot. Only the property outlives the snapshot's expiry. */
    static final String STAMP = "sluice.batch";

    private final Store lake;
    private final MetadataPointer pointer;
    private final String folder;
    private final TableChange change;
    private final List<Field> recorded;

    /** @param recorded the feed's columns for the table; empty if the feed no longer has it */
    TableUpdate(Store lake, MetadataPointer pointer, String folder, TableChange change, List<Field> recorded) {
        this.lake = lake;
        this.pointer = pointer;
        this.folder = folder;
        this.change = change;
        this.recorded = recorded;
    }

    /**
     * Returns the id of the table's current snapshot. Throws {@link ConflictException} if another commit came first.
     *
     * @param existed whether an earlier batch created the table
     */
    long apply(long batch, boolean existed) throws IOException {
        try {
            IcebergTable table = existed
                    ? IcebergTable.openExisting(lake, pointer, folder)
                    : IcebergTable.open(lake, pointer, folder).orElseGet(this::create);
            if (table.metadata().propertyAsLong(STAMP, 0) < batch) {
                update(table, batch);
            }
            return table.metadata().currentSnapshot().snapshotId();
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    private IcebergTable create() {
        Schema schema = new SchemaMerge(recorded, List.of(), change.addedFields()).whole();
        List<Field> partitions =
                change.added().isEmpty() ? List.of() : change.added().get(0).partitionFields();
        return IcebergTable.create(lake, pointer, folder, schema, TablePartitions.spec(schema, partitions));
    }

    private void update(IcebergTable table, long batch) throws IOException {
        TableMetadata before = table.metadata();
        if (table.whileCurrent(() -> draft(table, batch)) != before) {
            table.edit(next -> next.setProperties(Map.of(STAMP, Long.toString(batch))));
            table.publish();
        }
    }

    private TableMetadata draft(IcebergTable table, long batch) throws IOException {
        List<Schema> schemas = new ArrayList<>(table.metadata().schemas());
        schemas.add(table.metadata().schema());
        SchemaMerge columns = new SchemaMerge(recorded, schemas, change.addedFields());
        if (!change.isEmpty() || table.metadata().currentSnapshot() == null) {
            if (!hasAll(table.metadata().schema(), columns.whole())
                    || columns.others().isEmpty()) {
                setSchema(table, columns.whole());
            }
            commit(rows(table), batch);
        }
        if (!recorded.isEmpty()) {
            // Readers need the column of every partition spec that the table has had.
            Set<Integer> partitions = table.metadata().specs().stream()
                    .flatMap(spec -> TablePartitions.sourceIds(spec).stream())
                    .collect(Collectors.toSet());
            if (setSchema(table, columns.schema(ColumnUse.filled(table.table(), columns.others()), partitions))) {
                // A query that names a snapshot gets that snapshot's schema.
                commit(table.table().newFastAppend(), batch);
            }
        }
        return table.metadata();
    }

    private static boolean hasAll(Schema schema, Schema wanted) {
        return wanted.columns().stream().allMatch(column -> column.type().equals(schema.findType(column.fieldId())));
    }

    private SnapshotUpdate<?> rows(IcebergTable table) throws IOException {
        List<DataFile> files = files(table);
        if (change.removed().isEmpty()) {
            AppendFiles append = Appends.to(table.table());
            files.forEach(append::appendFile);
            return append;
        }
        RowDelta delta = table.table().newRowDelta();
        if (table.metadata().currentSnapshot() != null) {
            delta.validateFromSnapshot(table.metadata().currentSnapshot().snapshotId());
            SourceDeletes.addTo(delta, table, change.removed());
        }
        files.forEach(delta::addRows);
        return delta;
    }

    private List<DataFile> files(IcebergTable table) throws IOException {
        Map<String, ObjectMetrics> metrics = new ConcurrentHashMap<>();
        ParallelCalls.each(
                lake, change.added(), object -> metrics.put(object.key(), ObjectMetrics.read(lake, object.key())));
        List<DataFile> files = new ArrayList<>();
        for (TableChange.Addition object : change.added()) {
            List<Field> partitions = object.partitionFields();
            PartitionSpec spec = TablePartitions.use(table, partitions);
            ObjectMetrics found = Objects.requireNonNull(metrics.get(object.key()));
            DataFiles.Builder file = DataFiles.builder(spec)
                    .withPath(lake.address(object.key()))
                    .withFormat(FileFormat.PARQUET)
                    .withFileSizeInBytes(found.bytes())
                    .withMetrics(found.metrics());
            files.add((partitions.isEmpty()
                            ? file
                            : file.withPartition(TablePartitions.values(
                                    spec, partitions, object.receipt().partition())))
                    .build());
        }
        if (!files.isEmpty()) {
            OutputSpec.Compression compression =
                    change.added().get(files.size() - 1).placement().compression();
            String codec = compression == OutputSpec.Compression.NONE ? "uncompressed" : RecordBinder.word(compression);
            table.edit(next -> next.setProperties(Map.of(TableProperties.PARQUET_COMPRESSION, codec)));
        }
        return files;
    }

    /** Returns whether the schema has changed. */
    private static boolean setSchema(IcebergTable table, Schema schema) {
        if (schema.sameSchema(table.metadata().schema())) {
            return false;
        }
        int lastId = Math.max(table.metadata().lastColumnId(), schema.highestFieldId());
        table.edit(next -> next.setCurrentSchema(schema, lastId));
        return true;
    }

    private static void commit(SnapshotUpdate<?> update, long batch) {
        update.set(STAMP, Long.toString(batch));
        update.commit();
    }
}
