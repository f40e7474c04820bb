package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.FlatRow;
import java.util.ArrayList;
import java.util.List;

/**
 * Rule stacked-header: joins a header of two rows, as merged cells leave it. {@code Region,Sales,} above {@code ,Q1,Q2} gives
 * Region, Sales Q1 and Sales Q2. The later rules see one row.
 */
final class StackedHeaderRule {
    private static final int MOST_ROWS_ABOVE = 20;

    private StackedHeaderRule() {}

    static void apply(LayoutDraft draft) {
        if (!draft.format.hasOneDelimitedTable()
                || !draft.format.hasHeader()
                || draft.given.skipAfterHeader() != null) {
            return;
        }
        Rows rows = draft.rows;
        int from = draft.first ? draft.skipRows() : 0;
        for (int at = from; at < Math.min(draft.skipRows() + MOST_ROWS_ABOVE, rows.size() - 2); at++) {
            CellRow upper = rows.get(at);
            CellRow lower = rows.get(at + 1);
            if (!isMerged(upper, lower)) {
                continue;
            }
            CellRow joined = join(upper.source, lower.source);
            RowFit fit = RowFit.at(rows, at + 1);
            boolean proven = draft.expected.isEmpty()
                    ? draft.first
                            && fit.hasOnlyNames()
                            && fit.unlike() > 1
                            && !rows.first(at).from(from).any(row -> Sections.couldBeData(row, joined))
                    : draft.names(joined) > Math.max(draft.names(upper), draft.names(lower));
            if (proven) {
                List<CellRow> others = new ArrayList<>(rows.where(row -> row != lower));
                others.set(at, joined);
                draft.rows = new Rows(others);
                draft.report(joined, "stacked-header", "a header of two rows");
                return;
            }
        }
    }

    /** Whether a cell of the upper row spans both rows, and another spans two names of the lower one. */
    private static boolean isMerged(CellRow upper, CellRow lower) {
        boolean down = false;
        boolean across = false;
        for (int i = 0; upper.filled > 1 && i < upper.width; i++) {
            if (!upper.isBlank(i)) {
                down |= lower.isBlank(i) && !upper.cell(i).endsWith(":");
                across |= !lower.isBlank(i) && upper.isBlank(i + 1) && !lower.isBlank(i + 1);
            }
        }
        return down && across;
    }

    private static CellRow join(FlatRow upper, FlatRow lower) {
        List<String> names = new ArrayList<>();
        String group = "";
        for (int i = 0; i < Math.max(upper.width(), lower.width()); i++) {
            group = upper.cell(i).isEmpty() && !lower.cell(i).isEmpty() ? group : upper.cell(i);
            names.add((group + " " + lower.cell(i)).strip());
            group = lower.cell(i).isEmpty() ? "" : group;
        }
        String raw = upper.raw() + "\n" + lower.raw();
        int lines = upper.lines() + lower.lines();
        FlatRow both =
                new FlatRow(upper.line(), lines, upper.start(), lower.next(), raw, names, 0, upper.quoted(), false);
        return new CellRow(both.withFields(names));
    }
}
