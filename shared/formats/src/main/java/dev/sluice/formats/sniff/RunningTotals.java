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

    /** How many of a row's numbers add up. */
    enum Match {
        NONE,
        SOME,
        /** All nearly add up, or cannot be checked. */
        NEARLY,
        /** One may add up by chance, but two hardly do: the others are then averages or the like. */
        SEVERAL,
        ALL
    }

    /** How a row's numbers compare with the sums of the last {@code rows} rows, which start at a level's mark. */
    record Check(Match match, int level, long rows) {}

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
        Check best = new Check(Match.NONE, 0, 0);
        for (int level = 0; level < marks.size(); level++) {
            Mark mark = marks.get(level);
            Match match = rows == mark.rows || numbers.isEmpty() ? Match.NONE : match(numbers, mark);
            best = match.compareTo(best.match) > 0 ? new Check(match, level, rows - mark.rows) : best;
        }
        return best;
    }

    /** Whether a column's number is its mean so far, to the last digit. */
    boolean isMean(Map.Entry<Integer, BigDecimal> number) {
        double mean = sums.getOrDefault(number.getKey(), ZERO).doubleValue() / rows;
        return Math.abs(mean - number.getValue().doubleValue())
                < number.getValue().ulp().doubleValue();
    }

    private Match match(Map<Integer, BigDecimal> numbers, Mark mark) {
        int counted = 0;
        int exact = 0;
        int near = 0;
        for (Map.Entry<Integer, BigDecimal> number : numbers.entrySet()) {
            int column = number.getKey();
            BigDecimal stated = number.getValue();
            boolean unknown = known != null && !known.contains(column);
            BigDecimal sum = unknown ? null : sums.get(column);
            BigDecimal before = mark.sums.getOrDefault(column, ZERO);
            double off = sum == null
                    ? 0
                    : Math.abs(sum.subtract(before).subtract(stated).doubleValue());
            double size = stated.abs().doubleValue();
            // Each value may have been rounded for show, or added in floating point.
            double rounding = stated.scale() > 0 ? Math.sqrt(rows - mark.rows) * Math.pow(10, -stated.scale()) : 0;
            // A column of zeros adds up in any row.
            if (size > 0 || off > 0 || unknown) {
                counted++;
                exact += sum != null && off <= Math.min(rounding, size / 100) + size * 1e-14 ? 1 : 0;
                near += off <= size / 100 ? 1 : 0;
            }
        }
        if (exact == counted) {
            return Match.ALL;
        }
        return exact > 1 ? Match.SEVERAL : near == counted ? Match.NEARLY : near > 0 ? Match.SOME : Match.NONE;
    }

    /** Starts the sums of a level, and of those below it, afresh. The last mark always stays at the start of the file. */
    void close(int level) {
        if (level == marks.size() - 1 && marks.size() < MOST_LEVELS) {
            marks.add(marks.get(level));
        }
        Collections.fill(marks.subList(0, Math.min(level + 1, marks.size() - 1)), new Mark(rows, Map.copyOf(sums)));
    }
}
