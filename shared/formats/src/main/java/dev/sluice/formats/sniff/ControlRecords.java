package dev.sluice.formats.sniff;

import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rule control-record: where each row starts with its type, as in {@code D|1001|9.50}, those of types such as H and T are no data. */
final class ControlRecords {
    private static final Predicate<String> CONTROL = Pattern.compile(
                    "(?i)H|HD|HDR|HEAD(ER)?|T|TR|TRL|TRLR|TRAILER|FTR|FOOTER|EOF|0+[01]|99+")
            .asMatchPredicate();

    private ControlRecords() {}

    static boolean isMarked(CellRow row) {
        return CONTROL.test(row.cell(0));
    }

    /**
     * The first type of data, if a table's first rows start with types; else null. They do if it is one like D throughout, or if others
     * recur below a header record. A header's type that recurs with no trailer is a value, as H is beside A for home and away.
     */
    static @Nullable String dataType(Rows rows, boolean headed) {
        Map<String, Integer> data = rows.where(row -> !isMarked(row)).tally(row -> row.cell(0));
        Rows marked = rows.where(ControlRecords::isMarked);
        boolean detail = data.size() == 1 && data.keySet().iterator().next().matches("(?i)D|DT|DTL|DET|DETAIL|DATA");
        boolean opened = !headed
                && rows.first(1).any(row -> isMarked(row) && row.cell(0).matches("[Hh0].*"))
                && rows.find(row -> !isMarked(row)) == 1
                && (marked.size() == 1 || marked.tally(row -> row.cell(0)).size() > 1)
                && !data.containsValue(1);
        return detail || opened ? data.keySet().stream().findFirst().orElse(null) : null;
    }
}
