package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.HeaderNames;
import dev.sluice.formats.flat.RowTotals;
import dev.sluice.formats.flat.Verdict;
import dev.sluice.formats.sniff.OddRow.Kind;
import dev.sluice.formats.sniff.RunningTotals.Check;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * Rules sum, doubtful-sum and category: whether a row sums up those above it, which it is given in order. Its label, its shape
 * and its numbers each give points. So the more a row looks like data, the better it must add up.
 */
final class SumRule {
    private static final int ENOUGH_POINTS = 4;

    /** No row of data is as large as so many together. */
    private static final int MANY_ROWS = 100;

    private static final String CATEGORY = "a total that recurs like a category, so all such rows are data";
    static final String STATISTIC = "the row looks like a statistic of the other rows, or their balance";
    private static final String UNPROVEN =
            "the row looks like a sum, but not all of its numbers are sums of the rows above";

    private final RunningTotals totals = new RunningTotals();
    private final FileHabits habits;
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

    SumRule(LayoutDraft draft, OrdinaryRows table, FileHabits habits) {
        this.draft = draft;
        this.habits = habits;
        this.table = table;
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
        totals.known = run.sums()::containsKey;
        totals.add(run.sums());
        totals.rows += run.rows();
        rejects |= run.rejects();
    }

    /** The verdict on a row of numbers. If it is data, as a common one always is, it is added to the totals. */
    Verdict judge(OddRow odd, boolean common) {
        unread.forEach(row -> totals.add(numbers(row, 0)));
        unread.clear();
        Map<Integer, BigDecimal> numbers = amounts(odd);
        Check check = totals.check(numbers, odd.word() == SumLabel.MEAN);
        boolean statistic = odd.word().isStatistic();
        boolean sum = !common && (statistic ? isStatistic(odd, check) : points(odd, check) >= ENOUGH_POINTS);
        if (!sum || ((statistic || (odd.hasLabel() && !standsOut(odd))) && isCategory(odd))) {
            flows |= odd.word() == SumLabel.BALANCE && odd.column() == table.key;
            add(odd.row());
            // A category is reported once.
            return sum && !habits.hasBeenValue(odd)
                    ? new Verdict(odd.row().source, Verdict.Action.WRITE, "category", CATEGORY, "")
                    : Verdict.data(odd.row().source);
        }
        rowsAtLastSum = totals.rows;
        if (statistic) {
            return odd.reject("doubtful-sum", "may be a sum", STATISTIC);
        }
        totals.close(check.level());
        if (odd.word().isSum() && check.points() > 1) {
            habits.addSum(odd);
            sums = true;
        }
        if (check.all() && standsOut(odd) && !mayBeName(odd, check) && !habits.hasBeenValue(odd)) {
            List<String> names = HeaderNames.of(draft.headerCells(), table.width);
            String summed = numbers.keySet().stream().map(names::get).limit(5).collect(Collectors.joining(", "));
            // A row of hidden values may have been taken for the header.
            String text = draft.format.spec().hidesValues() ? "total" : "total of " + summed;
            return Verdict.skip(odd.row().source, "sum", text);
        }
        String doubt = odd.hasLabel() ? "its label could be a value" : "has no label that says so";
        String problem = odd.hasLabel() && !check.all() ? UNPROVEN : "the row adds up those above it, and " + doubt;
        return odd.reject("doubtful-sum", "may be a sum", problem);
    }

    /** Whether a label can be no value of its row. Beside other text, and with no value missing, it could be a name or a category. */
    private boolean standsOut(OddRow odd) {
        boolean clear = odd.word() != SumLabel.AMBIGUOUS && odd.row().texts() == 2;
        boolean bare = !table.isComplete(odd.row())
                && (odd.row().texts() <= 3 || !odd.label().contains(" "));
        return odd.hasOnlyLabel() || (odd.word().isSum() && (clear || bare));
    }

    /**
     * A complete row such as "Colgate Total,300" or "All Saints,0" adds up by chance too often for one digit to prove a sum. A label that
     * names a column, as "Total amount" does, is no name.
     */
    private boolean mayBeName(OddRow odd, Check check) {
        List<String> words = List.of(odd.label().split(" "));
        return check.digits() < 2
                && odd.word() != SumLabel.CERTAIN
                && words.size() > 1
                && draft.headerCells().stream().noneMatch(name -> words.stream().anyMatch(name::equalsIgnoreCase))
                && !table.kind(odd.column()).isValue()
                && table.isComplete(odd.row())
                && !odd.row().has(CellKind.MISSING::equals);
    }

    private int points(OddRow odd, Check check) {
        boolean known = habits.hasBeenValue(odd);
        boolean word = odd.word().isSum() && !known;
        boolean longer = odd.word().isSum() && table.excess(odd.column(), odd.row()::bytes) > 0;
        int points = word ? pointsOfWord(odd, check) : longer ? 2 : 0;
        if (!known && !table.isComplete(odd.row()) && (word || odd.row().width == table.width)) {
            points += 2;
        }
        if (odd.hasLabel() && table.kind(odd.column()).isValue() && totals.rows > 0) {
            points += word ? 3 : 1;
        }
        if (odd.hasOnlyLabel() && !known) {
            points += (check.rows() > 1 && check.nearly()) || (word && rejects) ? 3 : 1;
        }
        // A row may well be a copy of the one above it, or add up two by chance.
        boolean expected = odd.hasLabel() && (sums || check.rows() > 1);
        return points + (int) Math.min(check.points(), 2 * (expected ? check.rows() : check.rows() - 1));
    }

    private int pointsOfWord(OddRow odd, Check check) {
        // A plain "Total" need not add up if no name has its style, or it is as large as a sum. "All" must.
        boolean plain = odd.column() == table.key && odd.label().matches("(?i)(?!all$)\\S+") && check.rows() > 1;
        boolean large = check.large() || table.excess(odd.column(), odd.row()::bytes) > 1;
        boolean clear = odd.word() == SumLabel.CLEAR;
        if (odd.word() == SumLabel.CERTAIN
                || (clear && standsOut(odd) && !odd.row().has(CellKind.DATE::equals) && (sums || check.digits() > 0))
                || (plain && (large || table.isNew(odd.row(), table.key)))) {
            return ENOUGH_POINTS;
        }
        return check.digits() > 1 && !odd.hasOnlyLabel() ? 3 : clear || sums ? 2 : 1;
    }

    /** "Average" could be a rating, and "Max" a name. Neither is if it stands among numbers or codes, or follows a sum. */
    private boolean isStatistic(OddRow odd, Check check) {
        boolean fits = switch (odd.word()) {
            case MEAN -> !habits.hasBeenValue(odd) && (odd.startsWithLabel() ? check.nearly() : check.digits() > 2);
            case BALANCE ->
                table.all(row -> numbers(row, 0).size() > numbers(odd.row(), 0).size());
            case CLOSING -> !flows;
            default -> false;
        };
        return fits
                || (isAfterSum() && odd.startsWithLabel())
                || table.kind(odd.column()).isValue();
    }

    /** Rejects the first row if it is like a trailer, or lacks values and may add up those below it or state their maxima. */
    void judgeFirst(CellRow top, Rows below) {
        boolean trailer = top.kind(table.key) != table.kind(table.key) && table.isTrailer(top);
        if (trailer || (table.isSparse(top) && (mayAddUp(top, below) || mayBeMaxima(top, below)))) {
            draft.decide(new OddRow(top, Kind.NUMBERS).reject("doubtful-sum", "may be a sum", STATISTIC));
        }
    }

    private boolean mayAddUp(CellRow top, Rows below) {
        below.forEach(row -> totals.add(numbers(row, 0)));
        totals.rows = below.size();
        Check check = totals.check(numbers(top, 0), false);
        return check.points() >= ENOUGH_POINTS || (check.large() && totals.rows > MANY_ROWS);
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

    /** Whether no row of data has come since the last sum. */
    boolean isAfterSum() {
        return totals.rows == rowsAtLastSum;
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
        Map<Integer, BigDecimal> numbers = numbers(odd.row(), odd.column() + 1);
        Map<Integer, BigDecimal> amounts = new TreeMap<>(numbers);
        amounts.keySet().removeIf(column -> {
            String cell = odd.row().cell(column);
            boolean year = CellKind.PERIOD.test(cell) && table.column(column).all(CellKind.PERIOD);
            return year || cell.endsWith("%") || cell.equals("" + totals.rows);
        });
        return amounts.isEmpty() || totals.check(numbers, false).all() ? numbers : amounts;
    }
}
