package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.HeaderNames;
import dev.sluice.formats.flat.RowTotals;
import dev.sluice.formats.flat.Verdict;
import dev.sluice.formats.sniff.OddRow.Kind;
import dev.sluice.formats.sniff.RunningTotals.Check;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rules sum, doubtful-sum and category: whether a row sums up those above it, which it is given in order. Its label, its shape
 * and its numbers each give points. So the more a row looks like data, the better it must add up.
 */
final class SumRule {
    private static final int ENOUGH_POINTS = 4;

    /** So many digits do not add up by chance. */
    private static final int PROVING_DIGITS = 5;

    /** No row of data is as large as so many together. */
    private static final int MANY_ROWS = 100;

    private static final int MOST_CLOSING_ROWS = 12;

    private static final String CATEGORY = "a total that recurs like a category, so all such rows are data";
    static final String STATISTIC = "the row looks like a sum or statistic of the other rows, or their balance";
    private static final String UNPROVEN =
            "the row looks like a sum, but not all of its numbers are sums of the rows above";

    private final RunningTotals totals;
    private final FileHabits habits;
    private final LayoutDraft draft;
    private final OrdinaryRows table;
    /** Whether a row above was a sum with a label. */
    private boolean sums;
    /** Whether a row above was rejected, so that its numbers are missing. */
    private boolean rejects;
    /** Whether an opening balance was a row's name, as in a statement of cash flow. */
    private boolean flows;

    private long rowsAtLastSum = -1;

    SumRule(LayoutDraft draft, OrdinaryRows table, FileHabits habits) {
        this.draft = draft;
        this.habits = habits;
        this.table = table;
        totals = new RunningTotals(table);
    }

    void add(CellRow row) {
        if (row.width <= table.width && !row.source.broken()) {
            totals.add(row);
        } else {
            totals.rows++;
            rejects = true;
        }
    }

    void add(RowTotals run) {
        totals.add(run);
        rejects |= run.rejects();
    }

    /**
     * The verdict on a row of numbers, or null if it is a sum only where no data follows it. Unless it is a sum, as a common row
     * never is, it is added to the totals.
     */
    @Nullable
    Verdict judge(OddRow odd, boolean common) {
        Map<Integer, BigDecimal> numbers = amounts(odd);
        Check check = totals.check(numbers, odd.word());
        boolean statistic = odd.word().isStatistic();
        boolean sum = !common && (statistic ? isStatistic(odd, check) : points(odd, check) >= ENOUGH_POINTS);
        if (!sum || ((statistic || (odd.hasLabel() && !standsOut(odd))) && isCategory(odd))) {
            flows |= odd.word() == SumLabel.BALANCE && odd.column() == table.key;
            boolean mayEnd = !common && !sum && mayEndTable(odd, check);
            add(odd.row());
            if (sum && !habits.hasBeenValue(odd)) {
                // A category is reported once.
                return new Verdict(odd.row().source, Verdict.Action.WRITE, "category", CATEGORY, "");
            }
            return mayEnd ? null : Verdict.data(odd.row().source);
        }
        rowsAtLastSum = totals.rows;
        if (!statistic || (odd.word() == SumLabel.MEAN && check.all())) {
            totals.close(check.level());
        }
        return statistic ? odd.rejectAsSum(STATISTIC) : prove(odd, check, numbers.keySet());
    }

    /** A quick test of a row that looks like data. */
    boolean mayAddUp(CellRow row) {
        return row.width <= table.width && !row.source.broken() && totals.hasSum(table.numbers(row, 0));
    }

    /**
     * How many of a file's last rows, from the first on, together add up the more numerous rows above, as the totals of each
     * currency do; or 0. They differ in little, and no data follows them.
     */
    int closingRows(Rows rows) {
        CellRow first = rows.get(0);
        Map<Integer, BigDecimal> sum = rows.size() > MOST_CLOSING_ROWS ? Map.of() : table.numbers(first, 0);
        for (int at = 1; at < Math.min(rows.size(), totals.rows - 1) && !sum.isEmpty(); at++) {
            List<Integer> columns = table.differences(first, rows.get(at));
            Map<Integer, BigDecimal> next = columns.size() > 2 ? Map.of() : table.numbers(rows.get(at), 0);
            if (next.isEmpty() || !next.keySet().equals(sum.keySet())) {
                break;
            }
            next.forEach((i, number) -> sum.merge(i, number, BigDecimal::add));
            Rows block = rows.first(at + 1);
            if (totals.check(sum, SumLabel.NONE).points() > ENOUGH_POINTS
                    && columns.stream().anyMatch(i -> namesGroups(block, i))
                    && rows.from(at + 1).all(row -> !row.has(CellKind.NUMBER::equals) || SumLabel.column(row) >= 0)) {
                rowsAtLastSum = totals.rows;
                return at + 1;
            }
        }
        return 0;
    }

    /** Whether each row has another name or code in a column, and the first one's is found above. */
    private boolean namesGroups(Rows rows, int column) {
        CellRow first = rows.get(0);
        Rows above = draft.rows.where(row -> row.source.start() < first.source.start());
        return !table.kind(column).isMeasure()
                && rows.tally(row -> row.cell(column)).size() == rows.size()
                && above.any(row -> row.cell(column).equals(first.cell(column)));
    }

    /** Skips a sum if its numbers and its label leave no doubt, and else rejects it. */
    private Verdict prove(OddRow odd, Check check, Set<Integer> columns) {
        if (odd.word().isSum() && check.points() > 1) {
            habits.addSum(odd);
            sums = true;
        }
        if (check.all() && standsOut(odd) && !mayBeName(odd, check) && !habits.hasBeenValue(odd)) {
            List<String> names = HeaderNames.of(draft.headerCells(), table.width);
            String summed = columns.stream().map(names::get).limit(5).collect(Collectors.joining(", "));
            // A row of hidden values may have been taken for the header.
            String text = draft.format.spec().hidesValues() ? "total" : "total of " + summed;
            return Verdict.skip(odd.row().source, "sum", text);
        }
        String doubt = odd.hasLabel() ? "its label could be a value" : "has no label that says so";
        String problem = odd.hasLabel() && !check.all() ? UNPROVEN : "the row adds up those above it, and " + doubt;
        return odd.rejectAsSum(problem);
    }

    /** Whether a label can be no value of its row. Beside other text, and with no value missing, it could be a name or a category. */
    private boolean standsOut(OddRow odd) {
        boolean clear = odd.word() != SumLabel.AMBIGUOUS && odd.row().texts() == 2;
        boolean bare = !table.isComplete(odd.row())
                && (odd.row().texts() <= 3 || !odd.label().contains(" "));
        return odd.hasOnlyLabel() || (odd.word().isSum() && (clear || bare));
    }

    /**
     * A complete row such as "Colgate Total,350" may add up by chance, unless many digits or rows do. A label is no name if it has that of a
     * column or a group, as "All regions" and "East Total" may.
     */
    private boolean mayBeName(OddRow odd, Check check) {
        String[] words = odd.label().split(" ", 2);
        String name = SumLabel.of(words[0]).isSum() ? words[words.length - 1] : words[0];
        return check.digits() < (check.rows() > MANY_ROWS ? 2 : PROVING_DIGITS)
                && odd.word() != SumLabel.CERTAIN
                && words.length > 1
                && draft.headerCells().stream()
                        .noneMatch(cell -> name.equalsIgnoreCase(cell) || name.equalsIgnoreCase(cell + "s"))
                && draft.rows.count(row -> row.source.fields().contains(name)) < 2
                && !table.kind(odd.column()).isValue()
                && table.isComplete(odd.row())
                && !odd.row().has(CellKind.MISSING::equals);
    }

    /** Most sums end their table, and few rows of data do. So there three digits that add up are enough, or less for a statistic. */
    private boolean mayEndTable(OddRow odd, Check check) {
        CellRow row = odd.row();
        boolean unseen = !habits.hasBeenValue(odd) && (check.rows() > 2 || isAfterSum());
        boolean lacks = table.isSparse(row) && table.mayBeFooter(row);
        // Durations and sizes cannot be added up.
        boolean unchecked = unseen && isPlain(odd) && !row.has(CellKind.NUMBER::equals);
        // Beside other text, Min and Max are often names.
        boolean noName = odd.startsWithLabel() || odd.label().length() > 3;
        boolean fits = switch (odd.word()) {
            case LEAST, GREATEST -> unseen && (noName ? check.nearly() : check.all());
            case MEAN -> unseen && check.nearly();
            case STATISTIC -> unseen && odd.startsWithLabel();
            case BALANCE, CLOSING -> lacks;
            default ->
                unchecked
                        || check.isRare(odd.word().isSum())
                        || (unseen && odd.word().isSum() && isAfterSum());
        };
        return fits || (lacks && odd.word().isStatistic() && odd.hasOnlyLabel());
    }

    private int points(OddRow odd, Check check) {
        if (!odd.hasLabel() && !table.standsApart(odd.row())) {
            // Among signed amounts, any row may add up by chance.
            return 0;
        }
        boolean known = habits.hasBeenValue(odd);
        boolean word = odd.word().isSum() && !known;
        boolean longer = odd.word().isSum() && table.excess(odd.column(), odd.row()::bytes) > 0;
        int points = word ? pointsOfWord(odd, check) : longer ? 2 : 0;
        boolean lacks = !table.isComplete(odd.row()) || (word && isAfterSum() && table.isSparse(odd.row()));
        if (!known && lacks && (word || odd.row().width == table.width)) {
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

    /** Whether a row starts with one word such as "Total". "All" is too often a value. */
    private boolean isPlain(OddRow odd) {
        return odd.column() == table.key && odd.word().isSum() && odd.label().matches("(?i)(?!all$)\\S+");
    }

    private int pointsOfWord(OddRow odd, Check check) {
        // It need not add up if no name has its style, or it is as large as a sum.
        boolean plain = isPlain(odd) && check.rows() > 1;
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
        boolean unseen = !habits.hasBeenValue(odd);
        boolean fits = switch (odd.word()) {
            case MEAN -> unseen && (odd.startsWithLabel() ? check.nearly() : check.digits() > 2);
            case BALANCE ->
                table.all(row -> table.numbers(row, 0).size()
                        > table.numbers(odd.row(), 0).size());
            case CLOSING -> !flows;
            default -> unseen && habits.hasBeenSum(odd);
        };
        return fits
                || (isAfterSum() && odd.startsWithLabel())
                || table.kind(odd.column()).isValue();
    }

    /**
     * Rejects the first row if it is like a trailer, or may add up those below it and is a plain "Total" or lacks values. So is a row
     * such as "Points Possible,,10,50", which has one label, lacks an id that all others have, and mostly has their greatest numbers.
     */
    void judgeFirst(CellRow top, Rows below) {
        OddRow odd = new OddRow(top, Kind.NUMBERS, table.key, SumLabel.of(top.cell(table.key)));
        boolean sum = top.kind(table.key) != table.kind(table.key) && table.isTrailer(top);
        if (table.isSparse(top) || (isPlain(odd) && table.standsApart(top))) {
            below.forEach(totals::add);
            Check check = totals.check(table.numbers(top, 0), SumLabel.NONE);
            sum |= check.points() >= ENOUGH_POINTS || (check.large() && totals.rows > MANY_ROWS);
            long labels = table.columns(kind -> kind != CellKind.NUMBER)
                    .filter(i -> !top.isBlank(i))
                    .count();
            boolean anonymous = top.columns(CellKind.BLANK::equals).anyMatch(i -> !below.any(row -> row.isBlank(i)));
            boolean greatest =
                    totals.check(table.numbers(top, 0), SumLabel.GREATEST).large();
            sum |= labels == 1 && top.has(CellKind.TEXT::equals) && anonymous && greatest && !table.isNumbered(top);
        }
        if (sum) {
            draft.decide(odd.rejectAsSum(STATISTIC));
        }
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

    /** The numbers after a row's label, or else before it. Beside its amounts, a sum row may state a rate, a year or the number of rows. */
    private Map<Integer, BigDecimal> amounts(OddRow odd) {
        boolean before = odd.word().isSum() && !odd.row().hasNumberAfter(odd.column());
        Map<Integer, BigDecimal> numbers = table.numbers(odd.row(), before ? 0 : odd.column() + 1);
        Map<Integer, BigDecimal> amounts = new TreeMap<>(numbers);
        amounts.keySet().removeIf(column -> {
            String cell = odd.row().cell(column);
            boolean year = CellKind.PERIOD.test(cell) && table.column(column).all(CellKind.PERIOD);
            return year || cell.endsWith("%") || cell.equals("" + totals.rows);
        });
        return amounts.isEmpty() || totals.check(numbers, SumLabel.NONE).all() ? numbers : amounts;
    }
}
