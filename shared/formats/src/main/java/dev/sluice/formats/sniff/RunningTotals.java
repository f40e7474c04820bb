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
import org.jspecify.annotations.Nullable;

/** The sum of each column so far, and where it stood at the last sum of each level: subtotal, total and so on. */
final class RunningTotals {
    private static final int MOST_LEVELS = 8;

    /**
     * How a row's numbers compare with the sums, means or extremes of the rows since a level's mark.
     *
     * @param digits how many digits the numbers have that match
     * @param all whether all match
     * @param nearly whether all nearly match, or cannot be checked
     * @param large whether most are about as large as they should be, or larger
     */
    record Check(int level, long rows, int digits, boolean all, boolean nearly, boolean large) {
        /** How unlikely the match is by chance. One digit often matches. */
        int points() {
            return Math.max(0, digits - 1) + (all && digits > 0 ? 2 : 0);
        }
    }

    private record Mark(long rows, Map<Integer, BigDecimal> sums) {}

    private final List<Mark> marks = new ArrayList<>(List.of(new Mark(0, Map.of())));

    private final Map<Integer, BigDecimal> sums = new HashMap<>();

    private final Map<Integer, DoubleSummaryStatistics> ranges = new HashMap<>();

    /** The columns whose sums are known, once the reader does the adding. It keeps no ranges. */
    private @Nullable Set<Integer> converted;

    long rows;

    void add(int column, BigDecimal amount) {
        sums.merge(column, amount, BigDecimal::add);
        ranges.computeIfAbsent(column, key -> new DoubleSummaryStatistics()).accept(amount.doubleValue());
    }

    void add(RowTotals run) {
        converted = run.sums().keySet();
        rows += run.rows();
        run.sums().forEach((column, amount) -> sums.merge(column, amount, BigDecimal::add));
    }

    /** The best match of a row's numbers, by their columns, at any level. */
    Check check(Map<Integer, BigDecimal> numbers, SumLabel word) {
        return IntStream.range(0, marks.size())
                .filter(level -> rows > marks.get(level).rows)
                .mapToObj(level -> check(numbers, word, level))
                .max(Comparator.comparing(Check::all)
                        .thenComparing(Check::digits)
                        .thenComparing(Check::nearly))
                .orElse(new Check(0, 0, 0, false, false, false));
    }

    private Check check(Map<Integer, BigDecimal> numbers, SumLabel word, int level) {
        Mark mark = marks.get(level);
        long count = rows - mark.rows;

        boolean extreme = word == SumLabel.LEAST || word == SumLabel.GREATEST;
        int digits = 0;
        int counted = 0;
        int exact = 0;
        int near = 0;
        int large = 0;
        for (Map.Entry<Integer, BigDecimal> number : numbers.entrySet()) {
            BigDecimal stated = number.getValue();
            int column = number.getKey();
            BigDecimal sum = sums.getOrDefault(column, ZERO).subtract(mark.sums.getOrDefault(column, ZERO));
            boolean known = converted == null || (converted.contains(column) && !extreme);
            if (!known || (!sums.containsKey(column) && stated.signum() != 0)) {
                counted++;
                near += word.isStatistic() && known ? 0 : 1;
            } else if (sum.signum() != 0 || stated.signum() != 0) {
                // A column of zeros is left out, since it matches in any row.
                DoubleSummaryStatistics range = ranges.getOrDefault(column, new DoubleSummaryStatistics());
                boolean matches = switch (word) {
                    case LEAST -> stated.doubleValue() == range.getMin();
                    case GREATEST -> stated.doubleValue() == range.getMax();
                    case MEAN -> isMean(stated, sum, count);
                    // Without a label, a copy of the column's only amount proves nothing.
                    case NONE -> isSum(stated, sum, count) && stated.doubleValue() != range.getMax();
                    default -> isSum(stated, sum, count);
                };
                double ratio = (extreme ? range.getMax() : sum.doubleValue()) / stated.doubleValue();
                // Up to half of the rows may have had no value to count towards a mean.
                long valued = Math.max(count / 2 + count % 2, Math.min(Math.round(ratio), count));
                boolean close =
                        word == SumLabel.MEAN ? isMean(stated, sum, valued) : !extreme && Math.abs(ratio - 1) <= 0.01;
                counted++;
                exact += matches ? 1 : 0;
                digits += matches ? stated.stripTrailingZeros().precision() : 0;
                near += matches || close ? 1 : 0;
                large += ratio > 0 && ratio < 1.11 ? 1 : 0;
            }
        }
        boolean any = !numbers.isEmpty();
        return new Check(level, count, digits, any && exact == counted, any && near == counted, 2 * large > counted);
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
        Collections.fill(marks.subList(0, Math.min(level + 1, marks.size() - 1)), new Mark(rows, Map.copyOf(sums)));
    }
}
