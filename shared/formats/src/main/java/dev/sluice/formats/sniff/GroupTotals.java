package dev.sluice.formats.sniff;

import dev.sluice.formats.sniff.RunningTotals.Check;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Finds totals that only their numbers tell from data, such as those of a pivot table. One such row proves little. So the table must
 * consist of groups from its first row on, each with its total in the same place. Rows are given in order.
 */
final class GroupTotals {
    private static final int PROVING_DIGITS = 5;

    private final OrdinaryRows table;
    private final Rows head;
    /** Whether totals stand above their parts. */
    private final boolean above;

    private RunningTotals parts;
    private @Nullable CellRow previous;
    /** The total that opened this group. */
    private @Nullable CellRow opening;

    private int totals;
    /** How many groups of several rows have added up. */
    private int groups;
    /** With how many digits they have. A label counts as one. */
    private int digits;

    private GroupTotals(OrdinaryRows table, Rows head, boolean above) {
        this.table = table;
        this.head = head;
        this.above = above;
        parts = new RunningTotals(table);
    }

    /** The totals of a table, if its first rows are such groups. */
    static @Nullable GroupTotals find(OrdinaryRows table, Rows head, boolean above) {
        GroupTotals trial = new GroupTotals(table, head, above);
        if (head.size() < 4 || (above && !trial.isMarked(head.get(0)) && !trial.areAlike(head.get(0), head.get(1)))) {
            return null;
        }
        head.forEach(trial::isTotal);
        boolean closed = trial.opening != null && trial.endsGroup(trial.opening);
        boolean single = closed && trial.opening == head.get(0) && trial.digits > 3;
        long covered = head.size() - (closed ? 0 : trial.parts.rows);
        // Amounts that merely repeat look like many groups of one part, or add up for a few rows.
        boolean several = trial.groups > Math.max(1, trial.totals / 4)
                && trial.digits >= PROVING_DIGITS
                && covered >= Math.min(Rows.SAMPLE, head.size() / 2);
        return single || several ? trial.restarted() : null;
    }

    GroupTotals restarted() {
        return new GroupTotals(table, head, above);
    }

    boolean isTotal(CellRow row) {
        boolean total = above
                ? lastAmount(row) >= 0 && (opening == null || endsGroup(opening))
                : previous != null && areAlike(row, previous) && endsGroup(row);
        previous = row;
        totals += total ? 1 : 0;
        if (total
                && !above
                && parts.check(table.numbers(row, 0), SumLabel.AMBIGUOUS).rows() == 1) {
            // It is a total of one part or a second part of the same size, so the next total may count it or not.
            parts.add(row);
            parts.close(0);
        } else if (total) {
            opening = above ? row : null;
            parts = new RunningTotals(table);
        } else {
            parts.add(row);
        }
        return total;
    }

    /** Whether the parts so far add up to a total. If nothing marks it, all its numbers must, so a quick look at one is enough for most rows. */
    private boolean endsGroup(CellRow total) {
        boolean marked = above && isMarked(total);
        if (!parts.hasSum(table.numbers(total, marked ? 0 : Math.max(0, lastAmount(total))))) {
            return false;
        }
        Check check = parts.check(table.numbers(total, 0), SumLabel.AMBIGUOUS);
        boolean ends = check.all() || (marked && check.digits() > 2);
        if (ends && check.parts() > 1 && previous != null && !areCategories(total, previous)) {
            groups++;
            digits += check.digits() + (SumLabel.of(total.cell(table.key)).isSum() ? 1 : 0);
        }
        return ends;
    }

    /** The column of a row's last number other than 0, or -1. */
    private int lastAmount(CellRow row) {
        for (int column = table.width - 1; column >= 0; column--) {
            BigDecimal number = table.number(row, column);
            if (number != null && number.signum() != 0) {
                return column;
            }
        }
        return -1;
    }

    private boolean isMarked(CellRow row) {
        return !table.isComplete(row) || SumLabel.column(row) >= 0;
    }

    /** A total has at most a name of its own. A payment that settles some invoices has more. */
    private boolean areAlike(CellRow total, CellRow part) {
        return table.differences(total, part).size() < 2;
    }

    /** Whether a total differs from a part as Total does from Female: all totals have its name, no part has, and the part's recurs too. */
    private boolean areCategories(CellRow total, CellRow part) {
        return table.differences(total, part).stream().anyMatch(column -> {
            Rows named = head.where(row -> row.cell(column).equals(total.cell(column)));
            return named.size() > 1
                    && named.count(row -> row.source.start() <= part.source.start()) == totals
                    && !part.isBlank(column)
                    && head.count(row -> row.cell(column).equals(part.cell(column))) > 1;
        });
    }
}
