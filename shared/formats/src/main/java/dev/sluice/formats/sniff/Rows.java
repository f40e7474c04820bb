package dev.sluice.formats.sniff;

import dev.sluice.core.feed.DelimitedSpec;
import dev.sluice.formats.flat.FileHead;
import dev.sluice.formats.flat.FlatRow;
import java.io.IOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Some rows of a file's head, in order, and the questions that the rules ask of them. */
sealed class Rows extends AbstractList<CellRow> permits OrdinaryRows {
    /** How many rows show what a column holds. */
    static final int SAMPLE = 30;

    private static final int PROOFS = 20;

    private final List<CellRow> rows;
    private final Map<Integer, ColumnProfile> columns = new ConcurrentHashMap<>();

    Rows(List<CellRow> rows) {
        this.rows = rows;
    }

    static Rows of(FileHead head, DelimitedSpec dialect) throws IOException {
        return new Rows(head.rows(dialect).stream().map(CellRow::new).toList());
    }

    @Override
    public CellRow get(int index) {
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

    Rows where(Predicate<CellRow> test) {
        return first(size(), test);
    }

    /** The first rows that pass a test. */
    Rows first(int most, Predicate<CellRow> test) {
        List<CellRow> passed = new ArrayList<>();
        for (int at = 0; at < size() && passed.size() < most; at++) {
            if (test.test(rows.get(at))) {
                passed.add(rows.get(at));
            }
        }
        return new Rows(passed);
    }

    /** The index of the first row that passes a test, or the size if none does. */
    int find(Predicate<CellRow> test) {
        int at = 0;
        while (at < size() && !test.test(rows.get(at))) {
            at++;
        }
        return at;
    }

    boolean any(Predicate<CellRow> test) {
        return find(test) < size();
    }

    boolean all(Predicate<CellRow> test) {
        return !any(test.negate());
    }

    int count(Predicate<CellRow> test) {
        return where(test).size();
    }

    double share(Predicate<CellRow> test) {
        return count(test) / Math.max(1.0, size());
    }

    /** How many rows give each value, in the order in which the values first occur. */
    <T> Map<T, Integer> tally(Function<CellRow, T> value) {
        return stream().collect(Collectors.toMap(value, row -> 1, Integer::sum, LinkedHashMap::new));
    }

    List<FlatRow> sources() {
        return stream().map(row -> row.source).toList();
    }

    /** The table below a row: the next rows that hold anything, without repeats of it. */
    Rows below(int at) {
        return from(at + 1)
                .first(SAMPLE, row -> row.hasContent() && !row.repeats(get(at)))
                .withoutFooter();
    }

    /** A column is studied when a rule first asks, on any thread. */
    ColumnProfile column(int index) {
        return columns.computeIfAbsent(index, key -> ColumnProfile.of(this, index));
    }

    CellKind kind(int column) {
        return column(column).kind();
    }

    /** Whether no other row has a cell of the same kind and style in a column. */
    boolean isNew(CellRow row, int column) {
        String style = row.style(column);
        return !any(other -> other.source.start() != row.source.start()
                && other.style(column).equals(style));
    }

    /** The rows up to where other text follows a gap. In their second half, any gap or sum ends them. */
    Rows withoutFooter() {
        for (int at = 1; at < size(); at++) {
            CellRow row = get(at);
            CellRow above = get(at - 1);
            boolean gap = row.source.start() > above.source.next();
            if (2 * at > size()
                    ? gap || SumLabel.column(above) >= 0
                    : gap && row.filled != above.filled && row.isText()) {
                return first(at);
            }
        }
        return this;
    }

    /** The width that accounts for the most fields, leaving aside a freak row. */
    int usualWidth() {
        return where(row -> row.width > 1).tally(row -> row.width).entrySet().stream()
                .max(Comparator.comparingInt(count -> count.getValue() == 1 ? 1 : count.getKey() * count.getValue()))
                .map(Map.Entry::getKey)
                .orElse(1);
    }

    /** The decimal mark that the first numbers prove, if they prove only one. */
    char decimalMark(char otherwise) {
        Set<Character> marks = stream()
                .flatMap(row ->
                        row.source.fields().stream().filter(CellKind::hasMark).map(String::strip))
                .filter(cell -> CellKind.of(cell) == CellKind.NUMBER)
                .filter(cell -> (CellKind.number(cell, '.') == null) != (CellKind.number(cell, ',') == null))
                .limit(PROOFS)
                .map(cell -> CellKind.number(cell, '.') == null ? ',' : '.')
                .collect(Collectors.toSet());
        return marks.size() == 1 ? marks.iterator().next() : otherwise;
    }
}
