package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.FlatRow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Rule stacked-header: joins a header of two rows, as merged cells leave it. {@code Region,Sales,} above {@code ,Q1,Q2} gives
 * Region, Sales Q1 and Sales Q2. The later rules see one row.
 */
final class StackedHeaderRule {
    private static final int MOST_ROWS_ABOVE = 20;

    private StackedHeaderRule() {}

    static void apply(LayoutDraft draft) {
        Rows rows = draft.rows;
        draft.rows = joined(draft, rows);
        if (draft.rows != rows) {
            draft.report(
                    draft.rows.get(draft.rows.find(row -> !rows.contains(row))),
                    "stacked-header",
                    "a header of two rows");
        }
    }

    /** The same rows, with any such header joined. */
    static Rows joined(LayoutDraft draft, Rows rows) {
        if (!draft.format.hasOneDelimitedTable()
                || !draft.format.hasHeader()
                || draft.given.skipAfterHeader() != null) {
            return rows;
        }
        int from = draft.first ? draft.skipRows() : 0;
        for (int at = from; at < Math.min(draft.skipRows() + MOST_ROWS_ABOVE, rows.size() - 2); at++) {
            FlatRow upper = rows.get(at);
            FlatRow lower = rows.get(at + 1);
            if (isMerged(upper, lower)) {
                FlatRow joined = join(upper, lower);
                boolean proven = draft.expected.isEmpty()
                        ? draft.first
                                && namesValues(lower, rows.from(at + 2))
                                && !rows.first(at).from(from).any(row -> Sections.couldBeData(row, joined))
                        : draft.names(joined) > Math.max(draft.names(upper), draft.names(lower));
                if (proven) {
                    List<FlatRow> fewer = new ArrayList<>(rows);
                    fewer.remove(at + 1);
                    fewer.set(at, joined);
                    return new Rows(fewer);
                }
            }
        }
        return rows;
    }

    /** Whether a cell of the upper row spans both rows, and another spans two names of the lower one. */
    private static boolean isMerged(FlatRow upper, FlatRow lower) {
        boolean down = false;
        boolean across = false;
        for (int i = 0; upper.filled() > 1 && lower.filled() > 1 && i < upper.width(); i++) {
            if (!upper.cell(i).isEmpty()) {
                down |= lower.cell(i).isEmpty() && !upper.cell(i).endsWith(":");
                across |= !lower.cell(i).isEmpty()
                        && upper.cell(i + 1).isEmpty()
                        && !lower.cell(i + 1).isEmpty();
            }
        }
        return down && across;
    }

    /** Whether a row has only names, and two or more stand above numbers or dates. */
    private static boolean namesValues(FlatRow row, Rows below) {
        IntPredicate measured =
                i -> !row.cell(i).isEmpty() && below.column(i).kind().isMeasure();
        return CellKind.count(row, kind -> kind.isMeasure() || kind == CellKind.MISSING) == 0
                && IntStream.range(0, row.width()).filter(measured).count() > 1;
    }

    private static FlatRow join(FlatRow upper, FlatRow lower) {
        List<String> names = new ArrayList<>();
        String group = "";
        for (int i = 0; i < Math.max(upper.width(), lower.width()); i++) {
            group = upper.cell(i).isEmpty() && !lower.cell(i).isEmpty() ? group : upper.cell(i);
            names.add((group + " " + lower.cell(i)).strip());
            group = lower.cell(i).isEmpty() ? "" : group;
        }
        String raw = upper.raw() + "\n" + lower.raw();
        int lines = upper.lines() + lower.lines();
        boolean quoted = upper.quoted() || lower.quoted();
        return new FlatRow(upper.line(), lines, upper.start(), lower.next(), raw, List.of(), 0, quoted, false)
                .withFields(names);
    }
}
