package dev.sluice.formats.sniff;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the first ordinary rows of a table have in common, and how another row falls short of that. Thread-safe. */
final class OrdinaryRows extends Rows {
    final int width;
    /** The first column that the table uses. */
    final int key;
    /** Whether rows have more than a name beside their numbers. */
    final boolean described;
    /** Whether most rows have a label, as in a table of statistics. */
    final boolean labelled;

    private final Map<Integer, Boolean> required = new ConcurrentHashMap<>();
    private final Rows head;
    private final char usualMark;
    /** Found when a number first needs it. */
    private volatile char decimalMark;

    /** The length of the head's longest number in each column. It is found when a row first has a label. */
    private volatile int[] longest = {};

    OrdinaryRows(Rows full, Rows head, int width, char usualMark) {
        super(withoutLabels(full));
        this.width = width;
        this.head = head;
        this.usualMark = usualMark;
        labelled = full.share(row -> SumLabel.column(row) >= 0) > 0.7;
        key = columns(any -> any != CellKind.BLANK).findFirst().orElse(0);
        described = any(row -> row.texts() > 1);
    }

    /** A word that every row has is a value. */
    private static Rows withoutLabels(Rows rows) {
        Rows plain = rows.where(row -> SumLabel.column(row) < 0);
        return plain.isEmpty() ? rows : plain;
    }

    /** The table's columns of some kind. */
    IntStream columns(Predicate<CellKind> test) {
        return IntStream.range(0, width).filter(column -> test.test(kind(column)));
    }

    /** A cell's number, or null if it has none that could be added. */
    @Nullable
    BigDecimal number(CellRow row, int column) {
        if (row.kind(column) != CellKind.NUMBER || kind(column) == CellKind.DATE) {
            return null;
        }
        char mark = decimalMark == 0 ? head.decimalMark(usualMark) : decimalMark;
        decimalMark = mark;
        BigDecimal number = CellKind.number(row.cell(column), mark);
        return number != null ? number : CellKind.number(row.cell(column), mark == '.' ? ',' : '.');
    }

    /** A row's numbers by their columns, from some column on. */
    Map<Integer, BigDecimal> numbers(CellRow row, int from) {
        Map<Integer, BigDecimal> numbers = new TreeMap<>();
        for (int column = from; column < width; column++) {
            numbers.compute(column, (i, none) -> number(row, i));
        }
        return numbers;
    }

    /** The first three columns, other than those of numbers, in which a row has a value that another lacks. */
    List<Integer> differences(CellRow row, CellRow other) {
        List<Integer> columns = new ArrayList<>();
        for (int i = 0; i < width && columns.size() < 3; i++) {
            if (!row.isBlank(i) && !row.cell(i).equals(other.cell(i)) && kind(i) != CellKind.NUMBER) {
                columns.add(i);
            }
        }
        return columns;
    }

    /** Whether a column is the first in use or describes a row, and is blank only in a few rows that have little else. */
    boolean isRequired(int column) {
        return required.computeIfAbsent(column, i -> {
            Rows blank = where(row -> row.isBlank(i));
            boolean describes = i == key || (described && kind(i) != CellKind.NUMBER);
            return describes && 2 * blank.size() < size() && blank.all(row -> row.texts() < 2);
        });
    }

    /** Whether a row has all its fields, and none of the required ones is blank. */
    boolean isComplete(CellRow row) {
        return row.width == width
                && (row.filled == width
                        || IntStream.range(0, width).filter(row::isBlank).noneMatch(this::isRequired));
    }

    /** Whether a row has values, and keeps step with a column that counts the lines, as ids and years do. */
    boolean isNumbered(CellRow row) {
        return row.filled > 1
                && columns(CellKind.NUMBER::equals).anyMatch(column -> {
                    BigDecimal own = number(row, column);
                    return own != null
                            && size() > 2
                            && share(other -> own.add(BigDecimal.valueOf(other.lastLine() - row.lastLine()))
                                            .equals(number(other, column)))
                                    > 0.7;
                });
    }

    /** Whether a row has fewer values than most of the ordinary ones. */
    boolean isSparse(CellRow row) {
        return share(other -> other.filled > row.filled) > 0.5;
    }

    /** Whether a row starts with a name that no other row has, or may belong to a footer. */
    boolean standsApart(CellRow row) {
        boolean named = row.kind(key) == CellKind.TEXT
                && Collections.frequency(column(key).values(), row.cell(key)) < 2;
        return named || mayBeFooter(row);
    }

    /** By how many bytes the numbers after a label's column are longer than any in the head, given the length of each cell. */
    int excess(int label, IntUnaryOperator length) {
        int[] usual = longest.length == 0 ? measureHead() : longest;
        int excess = 0;
        for (int column = label + 1; column < usual.length; column++) {
            excess += Math.max(0, length.applyAsInt(column) - usual[column]);
        }
        return excess;
    }

    private int[] measureHead() {
        Rows rows = withoutLabels(head);
        longest = IntStream.range(0, width)
                .map(i -> kind(i) == CellKind.NUMBER
                        ? rows.stream().mapToInt(row -> row.bytes(i)).max().orElse(0)
                        : Integer.MAX_VALUE)
                .toArray();
        return longest;
    }

    /** Whether a row would belong to a footer if it stood apart at the end, since it lacks values or is a trailer. */
    boolean mayBeFooter(CellRow row) {
        return !isComplete(row) || isTrailer(row) || (row.kind(key) != kind(key) && isSparse(row));
    }

    /** How many different names a row has in the columns of numbers and dates, if it has no other value there. */
    long namedMeasures(CellRow row) {
        IntPredicate measure = i -> !row.isBlank(i) && kind(i).isMeasure();
        boolean names = row.width == width
                && IntStream.range(0, width).noneMatch(i -> measure.test(i) && row.kind(i) != CellKind.TEXT);
        return names
                ? IntStream.range(0, width)
                        .filter(measure)
                        .mapToObj(row::cell)
                        .distinct()
                        .count()
                : 0;
    }

    /** Whether a lone cell heads a group: its style is new, or it lacks what describes all rows of a table that starts with such a cell. */
    boolean isHeading(CellRow row) {
        boolean lacks = head.get(0).filled == 1
                && columns(kind -> kind != CellKind.NUMBER).anyMatch(i -> i != key && !any(other -> other.isBlank(i)));
        return width > 2 && size() > 2 && !column(key).values().contains(row.cell(key)) && (lacks || isNew(row, key));
    }

    /** Whether a row lacks values, and most of those it has are new to their columns. */
    boolean isForeign(CellRow row) {
        boolean lacks = size() > 2 && row.width == width && row.filled > 1 && row.filled < width && isSparse(row);
        IntStream usual = IntStream.range(0, width).filter(i -> !row.isBlank(i) && !isNew(row, i));
        return lacks && usual.skip((row.filled - 1) / 2).findAny().isEmpty();
    }

    /**
     * Whether a row has only numbers beside any label, and is like a trailer record: it lacks all that describes other rows, or its
     * label stands among dates, or it lacks values and has a number in a column of text.
     */
    boolean isTrailer(CellRow row) {
        if (row.kind(key) != CellKind.TEXT) {
            return (described || kind(key) == CellKind.DATE) && !isComplete(row) && row.texts() == 0;
        }
        IntPredicate wordy = i -> kind(i) != CellKind.NUMBER && isNew(row, i);
        boolean counts = isSparse(row) && row.columns(CellKind.NUMBER::equals).anyMatch(wordy);
        return (kind(key) == CellKind.DATE || counts) && row.texts() == 1;
    }
}
