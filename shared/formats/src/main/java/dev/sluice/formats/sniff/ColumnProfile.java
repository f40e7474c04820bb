package dev.sluice.formats.sniff;

import static java.lang.Character.isDigit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/**
 * What one column holds in some rows.
 *
 * @param values its cells, without blank and missing ones
 * @param kind the kind that most of them have; text if there is none, and blank if there are no values
 */
record ColumnProfile(List<String> values, CellKind kind) {
    /** How many signs of a pattern are compared. */
    private static final int SIGNS = 8;

    /** How a cell compares with a column. */
    enum Fit {
        /** A value like the column's. */
        ALIKE,
        /** Of another kind than the column, as a name above numbers is. */
        UNLIKE,
        /** Something that a header seldom has, but might. */
        DOUBTFUL,
        NEUTRAL
    }

    static ColumnProfile of(Rows rows, int column) {
        List<String> values = new ArrayList<>();
        int[] counts = new int[CellKind.values().length];
        CellKind most = CellKind.BLANK;
        for (CellRow row : rows) {
            CellKind kind = row.kind(column);
            if (kind != CellKind.BLANK && kind != CellKind.MISSING) {
                values.add(row.cell(column));
                most = ++counts[kind.ordinal()] > counts[most.ordinal()] ? kind : most;
            }
        }
        return new ColumnProfile(
                values, values.isEmpty() || 2 * counts[most.ordinal()] > values.size() ? most : CellKind.TEXT);
    }

    Fit fit(String cell, CellKind own) {
        Fit otherwise = values.contains(cell) ? Fit.DOUBTFUL : Fit.NEUTRAL;
        return switch (own) {
            case BLANK -> Fit.NEUTRAL;
            case MISSING -> kind.isValue() ? Fit.DOUBTFUL : Fit.NEUTRAL;
            case NUMBER -> Fit.ALIKE;
            case DATE -> kind == CellKind.NUMBER ? Fit.UNLIKE : Fit.ALIKE;
            case CODE -> kind == CellKind.NUMBER ? Fit.UNLIKE : kind == own ? Fit.ALIKE : otherwise;
            case TEXT -> startsLike(cell) ? Fit.ALIKE : kind.isValue() ? Fit.UNLIKE : otherwise;
        };
    }

    /** Whether a cell could pass for one of the values. Among text, that takes the pattern of one, and a code's length. */
    boolean resembles(String cell) {
        if (kind.isMeasure()) {
            return CellKind.of(cell) == kind;
        }
        String pattern = pattern(cell);
        boolean codes = values.size() > 2
                && all(value -> value.length() == values.get(0).length());
        return (!codes || cell.length() == values.get(0).length() || pattern.equals("Aa"))
                && values.stream().map(ColumnProfile::pattern).anyMatch(pattern::equals);
    }

    /** Whether the column has more than some number of cells and repeats each value, and a cell is none of those. */
    boolean excludes(String cell, int moreThan) {
        return values.size() > moreThan
                && !values.contains(cell)
                && all(value -> Collections.frequency(values, value) > 1);
    }

    /** Whether a cell starts with the same long pattern of digits and signs as every value, as the lines of a log do. */
    private boolean startsLike(String cell) {
        String start = pattern(cell);
        boolean telling = start.length() == SIGNS && start.contains("9");
        return telling && !values.isEmpty() && all(value -> pattern(value).equals(start));
    }

    boolean all(Predicate<String> test) {
        return values.stream().allMatch(test);
    }

    /**
     * How a cell starts, with one sign for each run of capitals, small letters or digits: "Aa Aa" for "Ann Lee". Padding of any length is
     * two spaces.
     */
    static String pattern(String cell) {
        StringBuilder signs = new StringBuilder();
        char last = 0;
        for (int at = 0; at < cell.length() && signs.length() < SIGNS; at++) {
            char next = cell.charAt(at);
            char sign = Character.isUpperCase(next) ? 'A' : Character.isLetter(next) ? 'a' : isDigit(next) ? '9' : next;
            boolean padding = cell.startsWith("   ", at - 2);
            signs.append(padding || (sign == last && Character.isLetterOrDigit(sign)) ? "" : sign);
            last = sign;
        }
        return signs.toString();
    }
}
