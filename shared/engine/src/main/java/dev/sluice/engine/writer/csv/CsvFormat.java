package dev.sluice.engine.writer.csv;

import dev.sluice.engine.column.Arena;
import dev.sluice.engine.column.Batch;
import dev.sluice.engine.column.Field;
import dev.sluice.engine.feed.OutputSpec;
import dev.sluice.engine.writer.Gzip;
import dev.sluice.engine.writer.TableFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * RFC 4180 with a header. A null is nothing and empty text is {@code ""}; a list is a JSON array. Each group is gzipped as
 * a member of its own, so that threads share the work.
 */
public final class CsvFormat implements TableFormat<List<Arena>> {
    private static final int FIRST_BLOCK = 1 << 12;
    private static final int BLOCK = 1 << 18;

    private final List<Field> fields;
    private final boolean gzip;
    private final boolean marked;
    private final boolean guardFormulas;

    /**
     * In error objects and in Excel's CSV, text that a spreadsheet would run gets an apostrophe in front. Excel's also
     * starts with a byte order mark, without which Excel does not read UTF-8.
     */
    public CsvFormat(List<Field> fields, OutputSpec output, boolean errors) {
        this.fields = fields;
        this.gzip = output.compressionOrDefault() == OutputSpec.Compression.GZIP;
        this.marked = output.formatOrDefault() == OutputSpec.FileFormat.EXCEL_CSV;
        this.guardFormulas = marked || errors;
    }

    @Override
    public String extension() {
        return gzip ? ".csv.gz" : ".csv";
    }

    @Override
    public List<Arena> encode(List<Batch> batches) throws IOException {
        List<Arena> blocks = new ArrayList<>();
        Arena text = Arena.spare(FIRST_BLOCK);
        CellRun[] columns = new CellRun[fields.size()];
        Arrays.setAll(columns, i -> new CellRun(fields.get(i), guardFormulas));
        for (Batch batch : batches) {
            for (int i = 0; i < columns.length; i++) {
                columns[i].fill(batch.columns().get(i), batch.rows());
            }
            for (int row = 0; row < batch.rows(); row++) {
                for (CellRun column : columns) {
                    column.copy(row, text);
                }
                endRow(text);
                if (text.size() >= BLOCK) {
                    blocks.add(text);
                    text = Arena.spare(BLOCK + FIRST_BLOCK);
                }
            }
        }
        blocks.add(text);
        return compressed(blocks);
    }

    @Override
    public Writer<List<Arena>> open(OutputStream out) throws IOException {
        Writer<List<Arena>> writer = new Writer<>() {
            @Override
            public void write(List<Arena> blocks) throws IOException {
                writeAll(blocks, out);
            }

            @Override
            public long retainedBytes() {
                return 0;
            }

            @Override
            public void finish() {}
        };
        Arena header = new Arena(0);
        if (marked) {
            header.add("\uFEFF");
        }
        for (Field field : fields) {
            int from = header.size();
            header.add(field.name());
            CellRun.protect(header, from, guardFormulas);
            header.add(',');
        }
        endRow(header);
        writer.write(compressed(List.of(header)));
        return writer;
    }

    private List<Arena> compressed(List<Arena> blocks) throws IOException {
        if (!gzip) {
            return blocks;
        }
        Arena member = new Arena(0);
        member.add(Gzip.compress(out -> writeAll(blocks, out)));
        return List.of(member);
    }

    private static void writeAll(List<Arena> blocks, OutputStream out) throws IOException {
        for (Arena block : blocks) {
            out.write(block.bytes(), 0, block.size());
            block.recycle();
        }
    }

    private static void endRow(Arena text) {
        text.bytes()[text.size() - 1] = '\r';
        text.add('\n');
    }
}
