package dev.sluice.engine.writer.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.engine.column.Field;
import dev.sluice.engine.writer.TableFormat;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Writes one Parquet object. Each row group is followed by its page indexes, so only the footer waits in memory. */
final class ParquetWriter implements TableFormat.Writer<ParquetFormat.Group> {
    private static final byte[] MAGIC = "PAR1".getBytes(UTF_8);
    private static final int CHUNK_METADATA_BYTES = 700;
    private static final int BUFFER = 1 << 17;
    private static final int FEW_ROWS = 1 << 10;

    private final List<Field> fields;
    private final OutputStream out;
    private final List<RowGroup> groups = new ArrayList<>();
    private long position;
    private long rows;

    ParquetWriter(List<Field> fields, OutputStream out) throws IOException {
        this.fields = fields;
        this.out = out;
        out.write(MAGIC);
        position = MAGIC.length;
    }

    @Override
    public void write(ParquetFormat.Group group) throws IOException {
        OutputStream buffered = new BufferedOutputStream(out, group.rows < FEW_ROWS ? BUFFER / 8 : BUFFER);
        RowGroup written = new RowGroup(new ArrayList<>(), 0, group.rows).setFile_offset(position);
        for (Chunk chunk : group.chunks) {
            ColumnMetaData metadata = chunk.metadata();
            metadata.data_page_offset += position;
            if (metadata.isSetDictionary_page_offset()) {
                metadata.dictionary_page_offset += position;
            }
            chunk.locations().forEach(location -> location.offset += position);
            written.columns.add(new ColumnChunk(0).setMeta_data(metadata));
            written.total_byte_size += metadata.total_uncompressed_size;
            for (Chunk.Page page : chunk.pages()) {
                buffered.write(page.header());
                buffered.write(page.content().bytes(), 0, page.content().size());
                page.content().recycle();
            }
            position += metadata.total_compressed_size;
        }
        written.setTotal_compressed_size(position - written.file_offset);
        ByteArrayOutputStream indexes = new ByteArrayOutputStream();
        for (int i = 0; i < fields.size(); i++) {
            int start = indexes.size();
            if (group.chunks.get(i).index() != null) {
                Util.writeColumnIndex(group.chunks.get(i).index(), indexes);
                written.columns
                        .get(i)
                        .setColumn_index_offset(position + start)
                        .setColumn_index_length(indexes.size() - start);
            }
        }
        for (int i = 0; i < fields.size(); i++) {
            int start = indexes.size();
            Util.writeOffsetIndex(new OffsetIndex(group.chunks.get(i).locations()), indexes);
            written.columns
                    .get(i)
                    .setOffset_index_offset(position + start)
                    .setOffset_index_length(indexes.size() - start);
        }
        indexes.writeTo(buffered);
        buffered.flush();
        position += indexes.size();
        rows += group.rows;
        groups.add(written);
    }

    @Override
    public long retainedBytes() {
        return (long) groups.size() * fields.size() * CHUNK_METADATA_BYTES;
    }

    @Override
    public void finish() throws IOException {
        FileMetaData metadata = new FileMetaData(1, ParquetSchema.elements(fields), rows, groups)
                .setCreated_by("sluice version 1.0.0 (build 1)")
                .setColumn_orders(Collections.nCopies(fields.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(metadata, footer);
        footer.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(footer.size())
                .array());
        footer.write(MAGIC);
        footer.writeTo(out);
    }
}
