package dev.sluice.formats.sniff;

import static java.math.BigDecimal.ZERO;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sum of each column so far, and where it stood at the last sum of each level: subtotal, total and so on. */
final class RunningTotals {
    private static final int MOST_LEVELS = 8;
    /** So many digits do not add up by chance. */
    static final int MANY_DIGITS = 5;

    /** How many of a row's numbers add up. */
    enum Match {
        NONE,
        SOME,
        /** All nearly add up, or cannot be checked. */
        NEARLY,
        /** Two add up, or one of many digits, which is hardly chance: the others are then averages or the like. */
        SEVERAL,
        ALL
    }

    /**
     * How a row's numbers compare with the sums of the last {@code rows} rows, which start at a level's mark: how many digits add
     * up, and whether most numbers are about as large as their sums, or larger.
     */
    record Check(Match match, int level, long rows, int digits, boolean large) {
        boolean isAtLeast(Match least) {
            return match.compareTo(least) >= 0;
        }
    }

    private record Mark(long rows, Map<Integer, BigDecimal> sums) {}

    private final List<Mark> marks = new ArrayList<>(List.of(new Mark(0, Map.of())));
    private final Map<Integer, BigDecimal> sums = new HashMap<>();
    /** The columns whose sums are known, if not all are. */
    @Nullable
    Set<Integer> known;

    long rows;

    void add(Map<Integer, BigDecimal> amounts) {
        amounts.forEach((column, amount) -> sums.merge(column, amount, BigDecimal::add));
    }

    /** The best match of a row's numbers, by their columns, at any level. */
    Check check(Map<Integer, BigDecimal> numbers) {
        Check best = new Check(Match.NONE, 0, 0, 0, false);
        for (int level = 0; level < marks.size() && !numbers.isEmpty(); level++) {
            Check check = rows == marks.get(level).rows ? best : check(numbers, level);
            best = best.isAtLeast(check.match) && best.rows > 0 ? best : check;
        }
        return best;
    }

    /** Whether a number may be its column's mean at any level. Up to half of the rows may have had no value. */
    boolean mayBeMean(Map.Entry<Integer, BigDecimal> number) {
        double mean = number.getValue().doubleValue();
        double rounding = 0.51 * number.getValue().ulp().doubleValue();
        return isUnknown(number.getKey())
                || marks.stream().anyMatch(mark -> {
                    double sum = since(mark, number.getKey()).doubleValue();
                    long count = Math.min(Math.round(sum / mean), rows - mark.rows);
                    return count > 1 && 2 * count >= rows - mark.rows && Math.abs(sum / count - mean) < rounding;
                });
    }

    private boolean isUnknown(int column) {
        return known != null && !known.contains(column);
    }

    private BigDecimal since(Mark mark, int column) {
        return sums.getOrDefault(column, ZERO).subtract(mark.sums.getOrDefault(column, ZERO));
    }

    private Check check(Map<Integer, BigDecimal> numbers, int level) {
        Mark mark = marks.get(level);
        int digits = 0;
        int counted = 0;
        int exact = 0;
        int near = 0;
        int large = 0;
        for (Map.Entry<Integer, BigDecimal> number : numbers.entrySet()) {
            int column = number.getKey();
            BigDecimal stated = number.getValue();
            boolean unknown = isUnknown(column) || !sums.containsKey(column);
            BigDecimal sum = unknown ? stated : since(mark, column);
            double off = sum.subtract(stated).abs().doubleValue();
            double size = stated.abs().doubleValue();
            // Each value may have been rounded for show, or added in floating point.
            double rounding = stated.scale() > 0 ? Math.sqrt(rows - mark.rows) * Math.pow(10, -stated.scale()) : 0;
            // A column of zeros adds up in any row.
            if (size > 0 || off > 0 || isUnknown(column)) {
                boolean addsUp = !unknown && off <= Math.min(rounding, size / 100) + size * 1e-14;
                counted++;
                exact += addsUp ? 1 : 0;
                digits += addsUp ? stated.stripTrailingZeros().precision() : 0;
                near += off <= size / 100 ? 1 : 0;
                large += sum.signum() != 0 && stated.doubleValue() / sum.doubleValue() > 0.9 && !unknown ? 1 : 0;
            }
        }
        Match partly = near == counted ? Match.NEARLY : near > 0 ? Match.SOME : Match.NONE;
        Match match = exact == counted ? Match.ALL : exact > 1 || digits >= MANY_DIGITS ? Match.SEVERAL : partly;
        return new Check(match, level, rows - mark.rows, digits, 2 * large > counted);
    }

    /** Starts the sums of a level, and of those below it, afresh. The last mark always stays at the start of the file. */
    void close(int level) {
        if (level == marks.size() - 1 && marks.size() < MOST_LEVELS) {
            marks.add(marks.get(level));
        }
        Collections.fill(marks.subList(0, Math.min(level + 1, marks.size() - 1)), new Mark(rows, Map.copyOf(sums)));
    }
}
