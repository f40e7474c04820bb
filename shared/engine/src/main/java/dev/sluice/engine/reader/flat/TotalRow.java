package dev.sluice.engine.reader.flat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sluice.engine.column.Arena;
import dev.sluice.engine.column.ColumnType;
import dev.sluice.engine.convert.Fault;
import dev.sluice.engine.convert.Slices;
import dev.sluice.engine.convert.WordSet;
import dev.sluice.engine.feed.ColumnSpec;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The row of sums that a spreadsheet puts under a table. A column of text would take its label for data, and every sum
 * over the table would come out doubled. It is looked for only under inferred columns, and without {@code skipFooter}.
 */
public final class TotalRow {
    public static final WordSet LABELS = WordSet.anyCase(
            List.of("total", "total:", "totals", "grand total", "subtotal", "summe", "gesamt", "totale", "totaal"));

    /** How far from the row other rows are looked for. */
    private static final int REACH = 64 << 10;

    private TotalRow() {}

    /** Rejects the last of some rows if it ends the file, and has only sums after a label that no row above it has. */
    static void reject(FlatFile file, Window window, TableRows rows, Destination destination) throws IOException {
        Slices slices = rows.slices;
        int row = slices.rows - 1;
        if (row < 0
                || file.dialect == null
                || file.format.hasRecordTypes()
                || file.text.rows().skipFooter() != null) {
            return;
        }
        int field = 0;
        while (field < rows.shape.width() && isEmpty(slices, row, field)) {
            field++;
        }
        if (field == rows.shape.width()) {
            return;
        }
        int from = slices.bounds[slices.cell(row, field)];
        int to = slices.bounds[slices.cell(row, field) + 1];
        if (!LABELS.contains(window.data(), from, to) || !hasOnlySums(rows, row, field)) {
            return;
        }
        String label = window.arena.text(from, to);
        if (endsFile(file.dialect, window, slices.raw[2 * row + 1])
                && isNewLabel(file, label, window.origin() + slices.raw[2 * row])) {
            String problem = "the last row starts with '" + label + "', so it looks like a row of sums; write"
                    + " 'delimited: {skipFooter: 1}' in a feed to skip it, or 0 to read it as data";
            destination.reject(rows.shape, slices, row, new Fault("", Fault.Code.MALFORMED_ROW, problem));
        }
    }

    private static boolean isEmpty(Slices slices, int row, int field) {
        int cell = slices.cell(row, field);
        return slices.bounds[cell] < 0 || slices.bounds[cell] == slices.bounds[cell + 1];
    }

    /** Whether the row has an inferred number, and no other text or date but the label. */
    private static boolean hasOnlySums(TableRows rows, int row, int labelField) {
        List<ColumnSpec> columns = rows.shape.type().columns();
        boolean inferredSum = false;
        for (int i = 0; i < columns.size(); i++) {
            int field = rows.shape.binding()[i];
            if (field >= 0 && field != labelField && !isEmpty(rows.slices, row, field)) {
                ColumnType type = columns.get(i).type();
                if (type == null || !type.isNumber()) {
                    return false;
                }
                inferredSum |= columns.get(i).spelling().isExact();
            }
        }
        return inferredSum;
    }

    private static boolean endsFile(Dialect dialect, Window window, int rowEnd) throws IOException {
        for (int at = rowEnd; window.has(at); at++) {
            byte next = window.data()[at];
            if (at - rowEnd > REACH || (next & 0xFF) > ' ' && next != dialect.delimiter[0]) {
                return false;
            }
        }
        return true;
    }

    /** A label that rows above have too is a category like any other. The file is read afresh, so cuts change nothing. */
    private static boolean isNewLabel(FlatFile file, String label, long rowStart) throws IOException {
        long from = Math.max(file.head.start, rowStart - REACH);
        Arena above = new Arena(0);
        file.text.bytes().read(from, above, (int) (rowStart - from));
        String text = new String(above.bytes(), 0, above.size(), ISO_8859_1);
        return !text.isBlank()
                && !Pattern.compile("(?<![\\w ])" + Pattern.quote(label) + "(?![\\w ])")
                        .matcher(text)
                        .find();
    }
}
