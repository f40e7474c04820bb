package dev.sluice.iceberg.compact;

import dev.sluice.core.piece.Tuning;
import dev.sluice.core.schema.Field;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.vector.Batch;
import dev.sluice.formats.parquet.ParquetReader;
import dev.sluice.iceberg.rows.LiveFile;
import dev.sluice.iceberg.rows.NewObjects;
import dev.sluice.iceberg.rows.ObjectReaders;
import dev.sluice.iceberg.rows.PositionDeletes;
import dev.sluice.iceberg.table.IcebergTable;
import dev.sluice.iceberg.table.IcebergTypes;
import dev.sluice.iceberg.table.ObjectMetrics;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;

/** Encodes the rows that are left in a group of files again, in order, with the table's current columns. */
final class Rewriter {
    /** How many small objects are fetched ahead, which hides a bucket's latency. */
    private static final int FETCHED_AHEAD = 16;

    private final IcebergTable table;
    private final List<LiveFile> group;
    private final PartitionSpec spec;
    private final List<Field> fields;
    private final BatchMerger merger;

    /** Files that may take the place of others. */
    record Rewrite(List<LiveFile> inputs, List<DataFile> outputs) {}

    Rewriter(IcebergTable table, List<LiveFile> group) throws IOException {
        this.table = table;
        this.group = group;
        spec = table.metadata().spec(group.get(0).file().specId());
        fields = IcebergTypes.fields(table.metadata().schema());
        merger = new BatchMerger(fields);
    }

    Rewrite run(Tuning tuning) throws IOException {
        try (NewObjects objects = new NewObjects(table, "merged", fields, tuning)) {
            Deque<ParallelCalls.Pending<ParquetReader>> fetched = new ArrayDeque<>();
            Iterator<LiveFile> toFetch =
                    group.stream().filter(Rewriter::isSmall).iterator();
            for (LiveFile file : group) {
                while (fetched.size() < FETCHED_AHEAD && toFetch.hasNext()) {
                    LiveFile next = toFetch.next();
                    fetched.add(ParallelCalls.start(table.lake(), () -> ObjectReaders.open(table, next.file())));
                }
                try (ParquetReader reader =
                        isSmall(file) ? fetched.remove().get() : ObjectReaders.open(table, file.file())) {
                    copy(file, reader, objects);
                }
            }
            if (!merger.isEmpty()) {
                objects.add(merger.take());
            }
            List<DataFile> outputs = new ArrayList<>();
            for (dev.sluice.core.commit.DataFile object : objects.finish()) {
                outputs.add(describe(object.key()));
            }
            return new Rewrite(group, outputs);
        }
    }

    private static boolean isSmall(LiveFile file) {
        return file.bytes() <= ObjectReaders.SMALL_BYTES;
    }

    private void copy(LiveFile file, ParquetReader reader, NewObjects objects) throws IOException {
        if (reader.rows() != file.rows()) {
            throw new IOException(
                    file.location() + " has " + reader.rows() + " rows, and its table counts " + file.rows());
        }
        BitSet deleted = PositionDeletes.read(table, file);
        ParquetReader.Scan scan = reader.scanByIds(fields);
        for (int start = deleted.nextClearBit(0); start < file.rows(); ) {
            Batch batch = Objects.requireNonNull(scan.next(start, file.rows()));
            int end = Math.addExact(start, batch.rows());
            merger.add(without(deleted.get(start, end), batch));
            if (merger.isFull()) {
                objects.add(merger.take());
            }
            start = deleted.nextClearBit(end);
        }
    }

    private static Batch without(BitSet removed, Batch batch) {
        return removed.isEmpty()
                ? batch
                : new Batch(
                        batch.rows() - removed.cardinality(),
                        batch.columns().stream()
                                .map(column -> column.without(removed, batch.rows()))
                                .toList());
    }

    private DataFile describe(String key) throws IOException {
        ObjectMetrics object = ObjectMetrics.read(table.lake(), key);
        return DataFiles.builder(spec)
                .withPath(table.lake().address(key))
                .withFormat(FileFormat.PARQUET)
                .withPartition(group.get(0).file().partition())
                .withFileSizeInBytes(object.bytes())
                .withMetrics(object.metrics())
                .build();
    }
}
