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
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rules sum, doubtful-sum and category: whether a row adds up those above it, which it is given in order. */
final class SumRule {
    /** No row of data is as large as so many together. */
    private static final int MANY_ROWS = 100;

    private static final String CATEGORY = "a total that recurs like a category, so all such rows are data";
    static final String STATISTIC = "the row looks like a statistic of the other rows, or their balance";
    private static final String UNPROVEN =
            "the row looks like a sum, but not all of its numbers are sums of the rows above";

    private final RunningTotals totals = new RunningTotals();
    private final FrequentLabels frequent;

    private final LayoutDraft draft;
    private final OrdinaryRows table;
    /** Rows of data, which are added up only if a sum may follow. */
    private final List<CellRow> unread = new ArrayList<>();
    /** Whether a row above was a sum with a label. */
    private boolean sums;
    /** Whether a row above was rejected, so that its numbers are missing. */
    private boolean rejects;
    /** Whether an opening balance was a row's name, as in a statement of cash flow. */
    private boolean flows;

    private long rowsAtLastSum = -1;
    /** Found when a row first needs it, since most files have no such row. */
    private char decimalMark;

    SumRule(LayoutDraft draft, OrdinaryRows table, FrequentLabels frequent) {
        this.draft = draft;
        this.frequent = frequent;
        this.table = table;
    }

    /** What a row is by the label in some column. The more the row looks like data, the less other text it may have. */
    static @Nullable Kind kind(CellRow row, int column, OrdinaryRows table) {
        SumLabel word = SumLabel.of(row.cell(column));
        boolean complete = table.isComplete(row);
        if (row.width > table.width) {
            return null;
        } else if (!word.isSum()) {
            boolean balance = word == SumLabel.BALANCE || word == SumLabel.CLOSING;
            boolean named = !table.labelled && (balance || (row.texts() == 1 && column == row.source.firstFilled()));
            return row.width == table.width && (named || table.kind(column).isValue()) ? Kind.STATISTIC : null;
        } else if (complete) {
            return row.texts() <= (word == SumLabel.AMBIGUOUS ? 1 : 2) ? Kind.LABEL : Kind.MARGIN;
        }
        return row.texts() <= 3 || !row.cell(column).contains(" ") ? Kind.LABEL : null;
    }

    void add(CellRow row) {
        boolean whole = row.width <= table.width && !row.source.broken();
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
        unread.forEach(row -> totals.add(numbers(row, 0)));
        unread.clear();
        Map<Integer, BigDecimal> numbers = amounts(odd);
        Check check = totals.check(numbers);
        boolean statistic = odd.kind() == Kind.STATISTIC;
        boolean sum = !frequent.has(odd) && (statistic ? isStatistic(odd, numbers) : isSum(odd, check));
        if (!sum || ((statistic || odd.kind() == Kind.MARGIN) && isCategory(odd))) {
            return keep(odd, sum);
        }
        rowsAtLastSum = totals.rows;
        if (statistic) {
            return odd.reject("doubtful-sum", "may be a sum", STATISTIC);
        }
        totals.close(check.level());
        frequent.addSum(odd);
        boolean proven = odd.hasLabel() && check.match() == Match.ALL;
        sums |= odd.hasLabel() && check.isAtLeast(Match.SEVERAL);
        if (proven && odd.kind() == Kind.LABEL && !frequent.hasBeenValue(odd)) {
            List<String> names = HeaderNames.of(draft.headerCells(), table.width);
            String summed = numbers.keySet().stream().map(names::get).limit(5).collect(Collectors.joining(", "));
            // A row of hidden values may have been taken for the header.
            String text = draft.format.spec().hidesValues() ? "total" : "total of " + summed;
            return Verdict.skip(odd.row().source, "sum", text);
        }
        String doubt = proven ? "its label could be a value" : "has no label that says so";
        String problem = odd.hasLabel() && !proven ? UNPROVEN : "the row adds up those above it, and " + doubt;
        return odd.reject("doubtful-sum", "may be a sum", problem);
    }

    /** Rejects the first row if it is like a trailer, or lacks values and may add up those below it or state their maxima. */
    void judgeFirst(CellRow top, Rows below) {
        boolean trailer = top.kind(table.key) != table.kind(table.key) && table.isTrailer(top);
        if (trailer || (table.isSparse(top) && (mayAddUp(top, below) || mayBeMaxima(top, below)))) {
            draft.decide(new OddRow(top, Kind.GAP, 0, SumLabel.NONE).reject("doubtful-sum", "may be a sum", STATISTIC));
        }
    }

    private boolean mayAddUp(CellRow top, Rows below) {
        below.forEach(row -> totals.add(numbers(row, 0)));
        totals.rows = below.size();
        Check check = totals.check(numbers(top, 0));
        return (check.isAtLeast(Match.SEVERAL) && check.digits() > 2) || (check.large() && totals.rows > MANY_ROWS);
    }

    /** Such a row has only a label, like "Points Possible", lacks an id that all others have, and few numbers exceed its own. */
    private boolean mayBeMaxima(CellRow top, Rows below) {
        Map<Integer, BigDecimal> maxima = numbers(top, 0);
        boolean labelled = top.columns(kind -> kind != CellKind.BLANK && kind != CellKind.NUMBER)
                .filter(i -> table.kind(i) != CellKind.NUMBER)
                .mapToObj(top::kind)
                .toList()
                .equals(List.of(CellKind.TEXT));
        boolean anonymous = top.columns(CellKind.BLANK::equals).anyMatch(i -> !below.any(row -> row.isBlank(i)));
        ToLongFunction<CellRow> exceeding = row -> numbers(row, 0).entrySet().stream()
                .filter(number ->
                        number.getValue().compareTo(maxima.getOrDefault(number.getKey(), number.getValue())) > 0)
                .count();
        return anonymous && labelled && 10 * below.stream().mapToLong(exceeding).sum() < maxima.size() * below.size();
    }

    /** Takes an odd row for data. A category is reported once. */
    private Verdict keep(OddRow odd, boolean category) {
        boolean reported = category && !frequent.hasBeenValue(odd);
        frequent.addValue(odd);
        flows |= odd.word() == SumLabel.BALANCE && odd.column() == table.key;
        add(odd.row());
        return new Verdict(
                odd.row().source, Verdict.Action.WRITE, reported ? "category" : "", reported ? CATEGORY : "", "");
    }

    /** Whether no row of data has come since the last sum. */
    boolean isAfterSum() {
        return totals.rows == rowsAtLastSum;
    }

    /** "Average" could be a rating, and "Max" a name. Neither is if it stands among numbers or codes, or follows a sum. */
    private boolean isStatistic(OddRow odd, Map<Integer, BigDecimal> numbers) {
        int stated = numbers(odd.row(), 0).size();
        boolean fits = switch (odd.word()) {
            case MEAN ->
                !frequent.hasBeenValue(odd) && numbers.entrySet().stream().allMatch(totals::mayBeMean);
            case BALANCE -> table.all(row -> numbers(row, 0).size() > stated);
            case CLOSING -> !flows;
            default -> false;
        };
        return fits || isAfterSum() || table.kind(odd.column()).isValue();
    }

    /** Zeros and single rows add up by chance, and so do a few small numbers in a row that looks like data. */
    private boolean isSum(OddRow odd, Check check) {
        boolean several = check.rows() > 1 && check.isAtLeast(Match.SEVERAL);
        boolean sure = several && check.digits() >= RunningTotals.MANY_DIGITS;
        // A plain "Total" need not add up if no name has its style, or it is as large as a sum. "All" must.
        boolean plain =
                odd.word().isSum() && odd.column() == table.key && odd.label().matches("(?i)(?!all$)\\S+");
        if (frequent.hasBeenValue(odd)) {
            return sure || (several && frequent.excess(odd) > 0);
        } else if (plain && check.rows() > 1 && (check.large() || table.isNew(odd.row(), table.key))) {
            return true;
        }
        return switch (odd.kind()) {
            case LABEL -> isLabelledSum(odd, check);
            case MARGIN -> sums ? check.match() != Match.NONE : check.rows() > 1 && check.digits() > (several ? 0 : 1);
            case GAP -> check.rows() > 1 && check.digits() > (several ? 0 : 2);
            default -> check.rows() > 2 && (sure || (check.match() == Match.ALL && check.digits() > 2));
        };
    }

    /** The more a labelled row looks like data, the better it must add up to be taken for a sum. */
    private boolean isLabelledSum(OddRow odd, Check check) {
        CellRow row = odd.row();
        SumLabel word = odd.word();
        boolean clear = word == SumLabel.CLEAR && !row.has(CellKind.DATE::equals);
        boolean misplaced = table.kind(odd.column()).isValue() && totals.rows > 0;
        // A label that follows a row's own values may be a name, even if some value is missing.
        IntStream before = IntStream.range(0, odd.column()).filter(i -> !row.isBlank(i));
        boolean mayBeName = (table.isComplete(row) || before.count() > 1) && word != SumLabel.CERTAIN;
        if (!mayBeName || (clear && sums) || (word.isSum() && (misplaced || rejects))) {
            return true;
        }
        int digits = table.column(odd.column()).resembles(odd.label()) ? 3 : 1;
        boolean addsUp = check.rows() > 1 && (check.isAtLeast(Match.NEARLY) || check.digits() >= digits);
        return clear || sums ? check.match() != Match.NONE : addsUp;
    }

    /** Whether a column's values all recur as often as a label does, as Female, Male and Total do in statistics. */
    private boolean isCategory(OddRow odd) {
        Map<String, Integer> counts = draft.body().where(table::isComplete).tally(row -> row.cell(odd.column()));
        int times = counts.getOrDefault(odd.label(), 0);
        return times > 2 && counts.values().stream().allMatch(count -> Math.abs(count - times) < 2);
    }

    /** A row's numbers by their columns, from some column on. */
    private Map<Integer, BigDecimal> numbers(CellRow row, int from) {
        if (decimalMark == 0) {
            decimalMark = draft.body().decimalMark(draft.delimiter().equals(";") ? ',' : '.');
        }
        Map<Integer, BigDecimal> numbers = new TreeMap<>();
        for (int column = from; column < table.width; column++) {
            if (table.kind(column) != CellKind.DATE && row.kind(column) == CellKind.NUMBER) {
                numbers.computeIfAbsent(column, key -> CellKind.number(row.cell(key), decimalMark));
                numbers.computeIfAbsent(column, key -> CellKind.number(row.cell(key), decimalMark == '.' ? ',' : '.'));
            }
        }
        return numbers;
    }

    /** The numbers after a row's label. Beside its amounts, a sum row may state a rate, a year or the number of rows. */
    private Map<Integer, BigDecimal> amounts(OddRow odd) {
        Map<Integer, BigDecimal> numbers = numbers(odd.row(), odd.hasLabel() ? odd.column() + 1 : 0);
        Map<Integer, BigDecimal> amounts = new TreeMap<>(numbers);
        amounts.keySet().removeIf(column -> {
            String cell = odd.row().cell(column);
            boolean year = CellKind.PERIOD.test(cell) && table.column(column).all(CellKind.PERIOD);
            return year || cell.endsWith("%") || cell.equals("" + totals.rows);
        });
        return amounts.isEmpty() || totals.check(numbers).match() == Match.ALL ? numbers : amounts;
    }
}
