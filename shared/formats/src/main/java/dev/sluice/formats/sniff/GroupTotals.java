package dev.sluice.formats.sniff;

import dev.sluice.formats.sniff.RunningTotals.Check;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What marks the totals of a table in which each stands above its parts. Adding up is not enough without a mark, since the
 * first line of a journal entry is the sum of the others too.
 *
 * @param labelled whether a total has a label in the column; otherwise it is blank there
 */
record GroupTotals(int column, boolean labelled) {
    private static final int PROVING_DIGITS = 5;

    /** Null unless a table starts with such a total, and most of the groups in its first rows add up. */
    static @Nullable GroupTotals find(OrdinaryRows table, Rows head) {
        return table.columns(kind -> head.size() > 3 && kind != CellKind.NUMBER && kind != CellKind.BLANK)
                .mapToObj(column -> new GroupTotals(column, !head.get(0).isBlank(column)))
                .filter(totals -> totals.isTotal(head.get(0)) && !totals.isCategory(head) && totals.addUp(table, head))
                .findFirst()
                .orElse(null);
    }

    boolean isTotal(CellRow row) {
        boolean marked = labelled ? SumLabel.of(row.cell(column)).isSum() : row.isBlank(column);
        return marked && row.has(CellKind.NUMBER::equals);
    }

    /** Whether the label recurs beside parts that recur too, as Total does with Female and Male. */
    private boolean isCategory(Rows head) {
        return labelled
                && head.first(2).all(first -> head.count(row -> row.cell(column).equals(first.cell(column))) > 1);
    }

    private boolean addUp(OrdinaryRows table, Rows head) {
        int[] starts = IntStream.rangeClosed(0, head.size())
                .filter(at -> at == head.size() || isTotal(head.get(at)))
                .toArray();
        int right = 0;
        int wrong = 0;
        int digits = 0;
        for (int group = 1; group < starts.length; group++) {
            RunningTotals parts = new RunningTotals(table);
            head.first(starts[group]).from(starts[group - 1] + 1).forEach(parts::add);
            Check check = parts.check(table.numbers(head.get(starts[group - 1]), 0), SumLabel.AMBIGUOUS);
            // A total of one part is a mere copy, and a total of groups has no parts directly below it.
            if (check.parts() > 1 && (check.all() || check.digits() > 2)) {
                right++;
                digits += check.digits() + (labelled ? 1 : 0);
            } else if (parts.rows > 1) {
                wrong++;
            }
        }
        return right > Math.max(1, 2 * wrong - 1) && digits >= PROVING_DIGITS;
    }
}
