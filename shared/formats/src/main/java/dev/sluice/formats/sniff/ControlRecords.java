package dev.sluice.formats.sniff;

import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rule control-record: rows that start with a type such as H or T are no data, in a file that shows that it has such records. */
final class ControlRecords {
    /** The first characters of those types. */
    static final String INITIALS = "HTFEhtfe09";

    private static final Predicate<String> CONTROL = Pattern.compile(
                    "(?i)H|HD|HDR|HEAD(ER)?|T|TR|TRL|TRLR|TRAILER|FTR|FOOTER|EOF|0+[01]|99+")
            .asMatchPredicate();
    private static final Predicate<String> DETAIL =
            Pattern.compile("(?i)D|DT|DTL|DET|DETAIL|DATA").asMatchPredicate();

    private ControlRecords() {}

    static boolean isMarked(CellRow row) {
        return CONTROL.test(row.cell(0));
    }

    /** What the first row of data starts with, if a table's first rows show control records; else null. */
    static @Nullable String dataType(Rows rows, boolean headed) {
        int first = rows.find(row -> !isMarked(row));
        if (first == rows.size()) {
            return null;
        }
        String type = rows.get(first).cell(0);
        boolean details = DETAIL.test(type)
                && rows.all(row -> isMarked(row) || row.cell(0).equals(type));
        return details || (!headed && first == 1 && startWithHeaderRecord(rows)) ? type : null;
    }

    /** H may also be a value, as for hydrogen or beside A for home and away, and 01 often is. */
    private static boolean startWithHeaderRecord(Rows rows) {
        CellRow top = rows.get(0);
        Map<String, Integer> marks = rows.where(ControlRecords::isMarked).tally(row -> row.cell(0));
        TableProfile data = new TableProfile(rows.where(row -> !isMarked(row)));
        boolean closed = marks.size() > 1;
        boolean typed = !data.rows.tally(row -> row.cell(0)).containsValue(1);
        boolean unlike = top.columns(CellKind::isValue).anyMatch(i -> data.kind(i) != top.kind(i))
                || data.kind(0).isMeasure();
        return (closed || marks.containsValue(1))
                && (top.cell(0).startsWith("0") ? typed : top.cell(0).matches("[Hh].*") && (typed || closed || unlike));
    }
}
