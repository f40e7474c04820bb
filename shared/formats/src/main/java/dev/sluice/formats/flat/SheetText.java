package dev.sluice.formats.flat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.feed.DelimitedSpec;
import dev.sluice.core.tree.Node;
import dev.sluice.core.tree.RecordBinder;
import dev.sluice.core.vector.GrowableBytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The CSV in which a workbook's sheet reaches the flat reader. Quotes keep the type of each cell: numbers, dates and times
 * stand without them, with a decimal point and in ISO's forms, and so do errors such as {@code #REF!}. Text that could be
 * mistaken for one of those is quoted. Each record is one row of the sheet, and counts as one line.
 */
public final class SheetText {
    /** Stands for a formula that has no stored result. */
    public static final String NO_RESULT = "#NO_RESULT!";

    /** Starts the text for a number that is formatted as a date, but is none. */
    public static final String NO_DATE = "#NO_DATE!";

    /** Starts the text for a calculated number in a table's total row. */
    public static final String TOTAL = "#TOTAL!";

    /** A cell with more empty columns than this before it may be a stray one, and no part of its table. */
    public static final int WIDEST_GAP = 256;

    private static final Node.Fields DIALECT = RecordBinder.toFields(
            Map.of("delimiter", ",", "quote", "\"", "escape", "", "skipSpaces", false, "multiline", true));

    private SheetText() {}

    /** A feed's dialect, with the settings that describe how fields and rows are written replaced by a sheet's. */
    public static DelimitedSpec dialect(DelimitedSpec feed) {
        Map<String, Node> settings = new HashMap<>(RecordBinder.toFields(feed).values());
        settings.keySet().removeAll(List.of("rowDelimiter", "headerRowDelimiter"));
        settings.putAll(DIALECT.values());
        return RecordBinder.bind(RecordBinder.toFields(settings), DelimitedSpec.class);
    }

    /** Appends the text of a cell, which is not empty. The array has {@link Swar#PADDING} bytes to spare. */
    public static void addText(byte[] text, int from, int to, GrowableBytes out) {
        if (!needsQuotes(text, from, to)) {
            out.add(text, from, to - from);
            return;
        }
        byte[] quoted = out.reserve(2 * (to - from) + 2);
        int size = out.size();
        quoted[size++] = '"';
        for (int at = from; at < to; at++) {
            quoted[size++] = text[at];
            if (text[at] == '"') {
                quoted[size++] = '"';
            }
        }
        quoted[size++] = '"';
        out.resize(size);
    }

    private static boolean needsQuotes(byte[] text, int from, int to) {
        byte first = text[from];
        // A file that starts with a bracket would be taken for XML or JSON.
        boolean found =
                first == '<' || first == '{' || first == '[' || isTyped(text, from, to) || isError(text, from, to);
        for (int at = from; at < to && !found; at++) {
            byte next = text[at];
            found = next <= ',' && (next == ',' || next == '"' || next == '\n' || next == '\r');
        }
        return found;
    }

    /** Whether a field without quotes is a number, a date or a time. */
    static boolean isTyped(byte[] data, int from, int to) {
        int first = from < to && data[from] == '-' ? from + 1 : from;
        return first < to && data[first] >= '0' && data[first] <= '9';
    }

    /** Whether a field without quotes is an error. */
    public static boolean isError(byte[] data, int from, int to) {
        return to - from > 2
                && data[from] == '#'
                && isCapital(data[from + 1])
                && (isCapital(data[from + 2]) || data[from + 2] == '/');
    }

    private static boolean isCapital(byte letter) {
        return letter >= 'A' && letter <= 'Z';
    }

    /** Whether a field of a sheet's row was text in its cell. */
    static boolean isText(FlatRow row, int field) {
        byte[] value = row.fields().get(field).getBytes(UTF_8);
        return !(isTyped(value, 0, value.length) || isError(value, 0, value.length))
                || row.raw().contains('"' + row.fields().get(field) + '"');
    }

    /** Whether a row has {@link #TOTAL}s, and nothing else but a label. Anything more could be data beside the table. */
    public static boolean isTotalRow(FlatRow row) {
        if (!row.raw().contains(TOTAL)) {
            return false;
        }
        int totals = 0;
        int labels = 0;
        for (int field = 0; field < row.width(); field++) {
            if (isText(row, field)) {
                labels += row.cell(field).isEmpty() ? 0 : 1;
            } else if (row.cell(field).startsWith(TOTAL)) {
                totals++;
            } else {
                return false;
            }
        }
        return totals > 0 && labels <= 1;
    }

    /** Words that follow an error's text in a message. */
    static String problem(String error) {
        if (error.equals(NO_RESULT)) {
            return "stands for a formula without a stored result; open the workbook in a spreadsheet program and save it";
        } else if (error.startsWith(TOTAL)) {
            return "is in the total row of a table; if the sheet ends with that row, write 'delimited: {skipFooter: 1}' in a feed";
        }
        return error.startsWith(NO_DATE)
                ? "stands for a number that is formatted as a date, but is no day of the calendar"
                : "is an error in the sheet";
    }
}
