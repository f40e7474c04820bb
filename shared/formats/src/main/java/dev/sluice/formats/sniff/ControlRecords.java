package dev.sluice.formats.sniff;

import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Rule control-record: rows that start with a type such as H or T are no data, in a file that shows that it has such records. */
final class ControlRecords {
    private static final Predicate<String> CONTROL = Pattern.compile(
                    "(?i)H|HD|HDR|HEAD(ER)?|T|TR|TRL|TRLR|TRAILER|FTR|FOOTER|EOF|END|0+[01]|99+")
            .asMatchPredicate();
    private static final Predicate<String> DETAIL =
            Pattern.compile("(?i)D|DT|DTL|DET|DETAIL|DATA").asMatchPredicate();

    private ControlRecords() {}

    static boolean isMarked(CellRow row) {
        return CONTROL.test(row.cell(0));
    }

    /** Whether a row has nothing but such a type as EOF. A shorter one, such as T, may well be a code. */
    static boolean isEndMark(CellRow row) {
        return row.filled == 1 && row.cell(0).length() > 2 && isMarked(row);
    }

    /** A quick test on a field's bytes, which is true at least where it is such a type. */
    static boolean mayBeType(byte[] data, int from, int to) {
        return data[from] == '0' ? data[to - 1] <= '1' : "HTFEhtfe9".indexOf(data[from]) >= 0;
    }

    /** Whether a table's first rows show control records. */
    static boolean areIn(Rows rows, boolean headed) {
        Rows data = rows.where(row -> !isMarked(row));
        boolean details = data.all(row -> DETAIL.test(row.cell(0)));
        boolean opened = !headed && rows.find(row -> !isMarked(row)) == 1;
        return !data.isEmpty() && (details || (opened && startWithHeaderRecord(rows, data)));
    }

    /** H may also be a value, as for hydrogen or beside A for home and away, and 01 often is. */
    private static boolean startWithHeaderRecord(Rows rows, Rows data) {
        CellRow top = rows.get(0);
        Map<String, Integer> marks = rows.where(ControlRecords::isMarked).tally(row -> row.cell(0));
        boolean closed = marks.size() > 1;
        boolean typed = !data.tally(row -> row.cell(0)).containsValue(1);
        boolean unlike = top.columns(CellKind::isValue).anyMatch(i -> data.kind(i) != top.kind(i))
                || data.kind(0).isMeasure();
        return (closed || marks.containsValue(1))
                && (top.cell(0).startsWith("0") ? typed : top.cell(0).matches("[Hh].*") && (typed || closed || unlike));
    }
}
