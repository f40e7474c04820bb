package dev.sluice.formats.sniff;

import static java.math.BigDecimal.ZERO;

import dev.sluice.formats.flat.RowTotals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sum of each column so far, and where it stood at the last sum of each level: subtotal, total and so on. */
final class RunningTotals {
    private static final int MOST_LEVELS = 8;

    /** Each part of a labelled sum beyond so many counts as a digit. */
    private static final int FEW_PARTS = 2;

    private static final int MOST_UNREAD = 1000;

    /**
     * How a row's numbers compare with the sums, means or extremes of the rows since a level's mark.
     *
     * @param digits how many digits the numbers have that match
     * @param parts how many numbers other than 0 add up to one that exceeds them all
     * @param all whether all match
     * @param nearly whether all nearly match, or cannot be checked
     * @param large whether most are about as large as they should be, or larger
     */
    record Check(int level, long rows, int digits, long parts, boolean all, boolean nearly, boolean large) {
        /** How unlikely the match is by chance. One digit often matches. */
        int points() {
            return Math.max(0, digits - 1) + (all && digits > 0 ? 2 : 0);
        }

        /** Whether three digits match, or under a label fewer of many parts. */
        boolean isRare(boolean labelled) {
            return rows > 2 && digits + (all && labelled ? Math.max(0, parts - FEW_PARTS) : 0) > 2;
        }
    }

    private record Mark(long rows, Map<Integer, BigDecimal> sums) {}

    /** What is known of a column's numbers. Where the reader adds them, all but the sum come from the table's first rows. */
    private static final class Column {
        final DoubleSummaryStatistics range = new DoubleSummaryStatistics();
        BigDecimal sum = ZERO;
        long nonzero;
        /** How many of the unread rows it has taken in. */
        int read;

        void note(BigDecimal number) {
            range.accept(number.doubleValue());
            nonzero += Math.abs(number.signum());
        }
    }

    private final OrdinaryRows table;
    private final Column[] columns;
    private final List<Mark> marks = new ArrayList<>(List.of(new Mark(0, Map.of())));
    /** A column of these rows is added up only when a number is compared with it. */
    private final List<CellRow> unread = new ArrayList<>();
    /** The columns whose sums are known, once the reader does the adding. */
    private @Nullable Set<Integer> converted;

    long rows;

    RunningTotals(OrdinaryRows table) {
        this.table = table;
        columns = Stream.generate(Column::new).limit(table.width).toArray(Column[]::new);
    }

    void add(CellRow row) {
        rows++;
        unread.add(row);
        if (unread.size() == MOST_UNREAD) {
            IntStream.range(0, table.width).forEach(i -> column(i).read = 0);
            unread.clear();
        }
    }

    void add(RowTotals run) {
        if (converted == null) {
            table.forEach(row -> table.numbers(row, 0).forEach((i, number) -> columns[i].note(number)));
        }
        converted = run.sums().keySet();
        rows += run.rows();
        IntStream.range(0, table.width)
                .forEach(i -> columns[i].sum = columns[i].sum.add(run.sums().getOrDefault(i, ZERO)));
    }

    private Column column(int index) {
        Column column = columns[index];
        while (column.read < unread.size()) {
            BigDecimal number = table.number(unread.get(column.read++), index);
            if (number != null) {
                column.sum = column.sum.add(number);
                column.note(number);
            }
        }
        return column;
    }

    private BigDecimal sum(int column, Mark since) {
        return column(column).sum.subtract(since.sums.getOrDefault(column, ZERO));
    }

    /** A quick test of whether any of a row's numbers is a sum. */
    boolean hasSum(Map<Integer, BigDecimal> numbers) {
        for (Mark mark : marks) {
            for (Map.Entry<Integer, BigDecimal> number : numbers.entrySet()) {
                if (number.getValue().signum() != 0
                        && isSum(number.getValue(), sum(number.getKey(), mark), rows - mark.rows)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The best match of a row's numbers, by their columns, at any level. */
    Check check(Map<Integer, BigDecimal> numbers, SumLabel word) {
        return IntStream.range(0, marks.size())
                .filter(level -> rows > marks.get(level).rows)
                .mapToObj(level -> check(numbers, word, level))
                .max(Comparator.comparing(Check::all)
                        .thenComparing(Check::digits)
                        .thenComparing(Check::nearly))
                .orElse(new Check(0, 0, 0, 0, false, false, false));
    }

    private Check check(Map<Integer, BigDecimal> numbers, SumLabel word, int level) {
        Mark mark = marks.get(level);
        long count = rows - mark.rows;
        boolean extreme = word == SumLabel.LEAST || word == SumLabel.GREATEST;
        int digits = 0;
        long parts = 0;
        int counted = 0;
        int exact = 0;
        int near = 0;
        int large = 0;
        for (Map.Entry<Integer, BigDecimal> number : numbers.entrySet()) {
            BigDecimal stated = number.getValue();
            double value = stated.doubleValue();
            Column column = column(number.getKey());
            DoubleSummaryStatistics range = column.range;
            BigDecimal sum = sum(number.getKey(), mark);
            boolean known = converted == null || (converted.contains(number.getKey()) && !extreme);
            if (!known || (converted == null && range.getCount() == 0 && stated.signum() != 0)) {
                counted++;
                near += word.isStatistic() && known ? 0 : 1;
            } else if (sum.signum() != 0 || stated.signum() != 0) {
                // A column of zeros is left out, since it matches in any row.
                boolean isNextId = number.getKey() == table.key && value == range.getMax() + 1;
                boolean matches = switch (word) {
                    case LEAST -> value == range.getMin();
                    case GREATEST -> value == range.getMax();
                    case MEAN -> isMean(stated, sum, count);
                    // Without a label, a copy of the column's only amount proves nothing, nor does id 3 below 1 and 2.
                    case NONE ->
                        isSum(stated, sum, count) && !isNextId && (converted != null || value != range.getMax());
                    default -> isSum(stated, sum, count);
                };
                double ratio = (extreme ? range.getMax() : sum.doubleValue()) / value;
                // Up to half of the rows may have had no value to count towards a mean.
                long valued = Math.max(count / 2 + count % 2, Math.min(Math.round(ratio), count));
                boolean close =
                        word == SumLabel.MEAN ? isMean(stated, sum, valued) : !extreme && Math.abs(ratio - 1) <= 0.01;
                counted++;
                exact += matches ? 1 : 0;
                boolean exceeds = matches && Math.abs(value) > Math.max(range.getMax(), -range.getMin());
                digits += matches ? stated.stripTrailingZeros().precision() : 0;
                parts = Math.max(parts, exceeds ? Math.min(count, column.nonzero) : 0);
                near += matches || close ? 1 : 0;
                large += ratio > 0 && ratio < 1.11 ? 1 : 0;
            }
        }
        boolean any = !numbers.isEmpty();
        return new Check(
                level, count, digits, parts, any && exact == counted, any && near == counted, 2 * large > counted);
    }

    /** Each value may have been rounded for show, or added in floating point. */
    private static boolean isSum(BigDecimal stated, BigDecimal sum, long count) {
        double size = stated.abs().doubleValue();
        double rounding = stated.scale() > 0 ? Math.sqrt(count) * stated.ulp().doubleValue() : 0;
        return sum.subtract(stated).abs().doubleValue() <= Math.min(rounding, size / 100) + size * 1e-14;
    }

    private static boolean isMean(BigDecimal stated, BigDecimal sum, long count) {
        return count > 1
                && Math.abs(sum.doubleValue() / count - stated.doubleValue())
                        < 0.51 * stated.ulp().doubleValue();
    }

    /** Starts the sums of a level, and of those below it, afresh. The last mark always stays at the start of the file. */
    void close(int level) {
        if (level == marks.size() - 1 && marks.size() < MOST_LEVELS) {
            marks.add(marks.get(level));
        }
        Map<Integer, BigDecimal> sums = new HashMap<>();
        IntStream.range(0, table.width).forEach(i -> sums.put(i, column(i).sum));
        Collections.fill(marks.subList(0, Math.min(level + 1, marks.size() - 1)), new Mark(rows, sums));
    }
}
