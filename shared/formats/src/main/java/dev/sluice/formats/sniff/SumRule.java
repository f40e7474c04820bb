package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.HeaderNames;
import dev.sluice.formats.flat.RowTotals;
import dev.sluice.formats.flat.Verdict;
import dev.sluice.formats.sniff.OddRow.Kind;
import dev.sluice.formats.sniff.RunningTotals.Check;
import dev.sluice.formats.sniff.RunningTotals.Match;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rules sum, doubtful-sum and category: whether a row adds up those above it, which it is given in order. */
final class SumRule {
    private static final int MOST_VALUES = 1000;
    private static final String CATEGORY = "a total that recurs like a category, so all such rows are data";
    private static final String STATISTIC = "the row looks like a statistic of the other rows, or their balance";
    private static final String UNPROVEN =
            "the row looks like a sum, but not all of its numbers are sums of the rows above";

    final RunningTotals totals = new RunningTotals();

    private final LayoutDraft draft;
    private final OddRowFinder finder;
    /** The labels that have turned out to be values of their column. */
    private final Set<String> values = ConcurrentHashMap.newKeySet();
    /** Rows of data, which are added up only if a sum may follow. */
    private final List<CellRow> unread = new ArrayList<>();
    /** Whether a row above was a sum with a label. */
    private boolean sums;
    /** Whether a row above was rejected, so that its numbers are missing. */
    private boolean rejects;

    private long rowsAtLastSum;

    SumRule(LayoutDraft draft, OddRowFinder finder) {
        this.draft = draft;
        this.finder = finder;
    }

    void add(CellRow row) {
        boolean whole = row.width <= finder.width && !row.source.broken();
        totals.rows++;
        rejects |= !whole;
        if (whole) {
            unread.add(row);
        }
    }

    void add(RowTotals run) {
        totals.known = run.sums().keySet();
        totals.add(run.sums());
        totals.rows += run.rows();
        rejects |= run.rejects();
    }

    Verdict judge(OddRow odd) {
        unread.forEach(row -> totals.add(finder.numbers(row, 0)));
        unread.clear();
        Map<Integer, BigDecimal> numbers = amounts(odd);
        Check check = totals.check(numbers);
        if (SumLabel.of(odd.label()) == SumLabel.STATISTIC && isStatistic(odd, numbers)) {
            return odd.reject("doubtful-sum", "may be a sum", STATISTIC);
        }
        boolean sum = !isValue(odd) && evidence(odd, numbers, check).compareTo(needed(odd)) >= 0;
        if (!sum || (odd.kind() == Kind.MARGIN && isCategory(odd))) {
            if (odd.hasSumWord() && values.size() < MOST_VALUES) {
                values.add(odd.sort());
            }
            add(odd.row());
            return new Verdict(odd.row().source, Verdict.Action.WRITE, sum ? "category" : "", sum ? CATEGORY : "", "");
        }
        totals.close(check.level());
        rowsAtLastSum = totals.rows;
        boolean proven = odd.hasLabel() && check.match() == Match.ALL;
        sums |= proven || odd.kind() == Kind.MARGIN;
        if (proven && odd.kind() == Kind.LABEL) {
            List<String> names = HeaderNames.of(draft.headerCells(), finder.width);
            String summed = numbers.keySet().stream().map(names::get).limit(5).collect(Collectors.joining(", "));
            // A row of hidden values may have been taken for the header.
            String text = draft.format.spec().hidesValues() ? "total" : "total of " + summed;
            return Verdict.skip(odd.row().source, "sum", text);
        }
        String doubt = proven ? "its label could be a value" : "has no label that says so";
        String problem = odd.hasLabel() && !proven ? UNPROVEN : "the row adds up those above it, and " + doubt;
        return odd.reject("doubtful-sum", "may be a sum", problem);
    }

    /** "Average" could be a rating. It is none if it is the mean, lacks values, stands among numbers or codes, or follows a sum. */
    private boolean isStatistic(OddRow odd, Map<Integer, BigDecimal> numbers) {
        boolean means = !numbers.isEmpty()
                && !odd.label().matches("(?i)min|max")
                && numbers.entrySet().stream().allMatch(totals::isMean);
        boolean misplaced = finder.table.kind(odd.column()).isValue() || totals.rows == rowsAtLastSum;
        return (totals.rows > 1 && (means || misplaced))
                || (!numbers.isEmpty() && finder.isSparseStatistic(odd.row(), odd.column()));
    }

    /** Whether a row's label has been a value, or is one of very many such, so that the row is data whatever its numbers. Thread-safe. */
    boolean isValue(OddRow odd) {
        boolean phrase = odd.kind() == Kind.MARGIN && odd.label().contains(" ");
        return values.contains(odd.sort()) || (phrase && values.size() >= MOST_VALUES);
    }

    /** What a match is worth. Zeros and single rows add up by chance, and so do a few small numbers in a row that looks like data. */
    private static Match evidence(OddRow odd, Map<Integer, BigDecimal> numbers, Check check) {
        int digits = 0;
        for (BigDecimal number : numbers.values()) {
            digits = Math.max(
                    digits,
                    number.signum() == 0 ? 0 : number.stripTrailingZeros().precision());
        }
        boolean chance = odd.kind() == Kind.LAST
                ? check.rows() < 3 || digits == 0 || digits + (check.match() == Match.ALL ? numbers.size() : 0) < 4
                : check.rows() < 2 || (digits == 0 && odd.kind() != Kind.LABEL);
        return chance && check.match() != Match.NONE ? Match.SOME : check.match();
    }

    /** The more a row looks like data, the better it must add up to be taken for a sum. */
    private Match needed(OddRow odd) {
        CellRow row = odd.row();
        SumLabel label = SumLabel.of(odd.label());
        if (odd.kind() != Kind.LABEL) {
            // One number is enough in the last row of the first group, or once there has been a total.
            String key = row.cell(finder.key);
            Rows first = finder.table.rows.first(1);
            boolean grouped = odd.column() > finder.key
                    && first.any(top -> top.cell(finder.key).equals(key));
            return odd.kind() == Kind.MARGIN && (sums || grouped) ? Match.SOME : Match.SEVERAL;
        }
        boolean clear = label == SumLabel.CLEAR && !row.has(CellKind.DATE::equals);
        boolean misplaced = finder.table.kind(odd.column()).isValue() && totals.rows > 0;
        // A label that follows a row's own values may be a name, even if some value is missing.
        boolean follows =
                IntStream.range(0, odd.column()).filter(i -> !row.isBlank(i)).count() > 1;
        if (!(finder.isComplete(row) || follows)
                || label == SumLabel.CERTAIN
                || (clear && sums)
                || (odd.hasSumWord() && (misplaced || rejects))) {
            return Match.NONE;
        }
        return clear || sums ? Match.SOME : Match.NEARLY;
    }

    /** Whether a column's values all recur as often as a label does, as Female, Male and Total do in statistics. */
    private boolean isCategory(OddRow odd) {
        Map<String, Integer> counts = draft.body().where(finder::isComplete).tally(row -> row.cell(odd.column()));
        int times = counts.getOrDefault(odd.label(), 0);
        return times > 2 && counts.values().stream().allMatch(count -> Math.abs(count - times) < 2);
    }

    /** The numbers after a row's label. Beside its amounts, a sum row may state a rate, a year or the number of rows. */
    private Map<Integer, BigDecimal> amounts(OddRow odd) {
        Map<Integer, BigDecimal> numbers = finder.numbers(odd.row(), odd.hasLabel() ? odd.column() + 1 : 0);
        Map<Integer, BigDecimal> amounts = new TreeMap<>(numbers);
        amounts.keySet().removeIf(column -> {
            String cell = odd.row().cell(column);
            boolean year =
                    CellKind.PERIOD.test(cell) && finder.table.column(column).all(CellKind.PERIOD);
            return year || cell.endsWith("%") || cell.equals("" + totals.rows);
        });
        return amounts.isEmpty() || totals.check(numbers).match() == Match.ALL ? numbers : amounts;
    }
}
