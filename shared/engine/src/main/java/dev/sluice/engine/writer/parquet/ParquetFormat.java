package dev.sluice.engine.writer.parquet;

import dev.sluice.engine.column.Batch;
import dev.sluice.engine.column.Field;
import dev.sluice.engine.feed.OutputSpec;
import dev.sluice.engine.writer.TableFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Parquet. Pages are encoded here from whole columns; parquet-java's structures write the headers, indexes and footer. */
public final class ParquetFormat implements TableFormat<ParquetFormat.Group> {
    private final List<Field> fields;
    private final OutputSpec.Compression compression;

    /** An encoded row group, whose offsets count from its own start. */
    public static final class Group {
        final List<Chunk> chunks = new ArrayList<>();
        long rows;

        private Group() {}
    }

    public ParquetFormat(List<Field> fields, OutputSpec.Compression compression) {
        this.fields = fields;
        this.compression = compression;
        Compressor.loadSoon(compression);
    }

    @Override
    public String extension() {
        return ".parquet";
    }

    @Override
    public Group encode(List<Batch> batches) throws IOException {
        Group group = new Group();
        group.rows = batches.stream().mapToLong(Batch::rows).sum();
        try (Compressor compressor = new Compressor(compression);
                ChunkEncoder encoder = new ChunkEncoder(compressor)) {
            for (int i = 0; i < fields.size(); i++) {
                List<Segment> segments = new ArrayList<>(batches.size());
                for (Batch batch : batches) {
                    segments.add(new Segment(batch.columns().get(i), batch.rows()));
                }
                group.chunks.add(encoder.encode(fields.get(i), segments));
            }
        }
        return group;
    }

    @Override
    public Writer<Group> open(OutputStream out) {
        return new ParquetWriter(fields, out);
    }
}
