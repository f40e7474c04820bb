package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.FlatRow;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** Some rows of a file's head, in order, and the questions that the rules ask of them. */
final class Rows extends AbstractList<FlatRow> {
    private final List<FlatRow> rows;

    Rows(List<FlatRow> rows) {
        this.rows = rows;
    }

    @Override
    public FlatRow get(int index) {
        return rows.get(index);
    }

    @Override
    public int size() {
        return rows.size();
    }

    Rows first(int most) {
        return new Rows(rows.subList(0, Math.min(most, size())));
    }

    Rows from(int index) {
        return new Rows(rows.subList(Math.min(index, size()), size()));
    }

    Rows where(Predicate<FlatRow> test) {
        return first(size(), test);
    }

    /** The first rows that pass a test. */
    Rows first(int most, Predicate<FlatRow> test) {
        List<FlatRow> passed = new ArrayList<>();
        for (int at = 0; at < size() && passed.size() < most; at++) {
            if (test.test(rows.get(at))) {
                passed.add(rows.get(at));
            }
        }
        return new Rows(passed);
    }

    /** The index of the first row that passes a test, or the size if none does. */
    int find(Predicate<FlatRow> test) {
        int at = 0;
        while (at < size() && !test.test(rows.get(at))) {
            at++;
        }
        return at;
    }

    boolean any(Predicate<FlatRow> test) {
        return find(test) < size();
    }

    boolean all(Predicate<FlatRow> test) {
        return !any(test.negate());
    }

    int count(Predicate<FlatRow> test) {
        return where(test).size();
    }

    double share(Predicate<FlatRow> test) {
        return count(test) / Math.max(1.0, size());
    }

    /** How many rows give each value, in the order in which the values first occur. */
    <T> Map<T, Integer> tally(Function<FlatRow, T> value) {
        Map<T, Integer> counts = new LinkedHashMap<>();
        rows.forEach(row -> counts.merge(value.apply(row), 1, Integer::sum));
        return counts;
    }

    ColumnProfile column(int index) {
        return ColumnProfile.of(this, index);
    }

    /** The width that accounts for the most fields, leaving aside a freak row. */
    int usualWidth() {
        return where(row -> row.width() > 1).tally(FlatRow::width).entrySet().stream()
                .max(Comparator.comparingInt(count -> count.getValue() == 1 ? 1 : count.getKey() * count.getValue()))
                .map(Map.Entry::getKey)
                .orElse(1);
    }
}
