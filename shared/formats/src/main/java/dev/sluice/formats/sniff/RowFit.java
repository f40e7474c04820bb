package dev.sluice.formats.sniff;

import dev.sluice.formats.sniff.ColumnProfile.Fit;
import java.util.List;
import java.util.stream.IntStream;

/** How well a row fits a table: how many of its cells {@linkplain Fit compare} with their columns in each way. */
record RowFit(int alike, int unlike, int doubtful) {
    private static final int SHORTEST_RECORD = 20;

    static RowFit of(CellRow row, TableProfile table) {
        List<String> numbers = row.cells(CellKind.NUMBER).toList();
        // Numbers can be names too: years that are close together, and perhaps others, or a series such as 0, 1, 2.
        boolean named = numbers.size() > 1 && NameWords.areIn(row, table.rows);
        boolean periods = numbers.stream().allMatch(CellKind.PERIOD) && areClose(numbers, Integer.MAX_VALUE);
        Fit period = named || (numbers.size() > 1 && areClose(numbers, 10)) ? Fit.UNLIKE : Fit.DOUBTFUL;
        boolean series = numbers.size() > 2
                && areClose(numbers, named ? 10 : 1)
                && (numbers.size() < row.width
                        || table.rows.any(next -> next.cell(0).contains(".")));
        int[] counts = new int[Fit.values().length];
        for (int i = 0; i < row.width; i++) {
            Fit fit = table.fit(row, i);
            if (row.kind(i) == CellKind.NUMBER) {
                boolean dated = table.column(i).values().stream().limit(3).anyMatch(CellKind.PERIOD);
                fit = periods && !dated ? period : series ? Fit.DOUBTFUL : fit;
            }
            counts[fit.ordinal()]++;
        }
        return new RowFit(counts[Fit.ALIKE.ordinal()], counts[Fit.UNLIKE.ordinal()], counts[Fit.DOUBTFUL.ordinal()]);
    }

    /** How a row that may be a header fits the table below it, as a whole as well as cell by cell. */
    static RowFit at(Rows rows, int at) {
        CellRow row = rows.get(at);
        TableProfile table = TableProfile.below(rows, at);
        Rows body = table.rows;
        int length = row.raw.length();
        if (length >= SHORTEST_RECORD
                && body.size() > 1
                && body.all(next -> next.width == 1 && next.raw.length() == length)) {
            // Unsplit rows of one length are records of fixed width.
            return new RowFit(1, 0, 0);
        }
        RowFit cells = of(row, table);
        // One row below is too little to outweigh as many values.
        int unlike = body.size() < 2 && cells.alike >= cells.unlike ? 0 : cells.unlike;
        return new RowFit(cells.alike, unlike, cells.doubtful + (passesForData(row, table) ? 1 : 0));
    }

    /** Whether each cell resembles its column, and neither usual names nor small letters speak for a header. */
    private static boolean passesForData(CellRow row, TableProfile table) {
        boolean resembles = !table.rows.isEmpty();
        for (int i = 0; i < row.width && resembles; i++) {
            String cell = row.cell(i);
            resembles = cell.isEmpty()
                    ? i > 0
                    : table.column(i).resembles(cell) && !table.column(i).excludes(cell);
        }
        boolean small = table.rows.size() < 3 && row.isSmall();
        return resembles && (2 * row.filled <= row.width || !(small || NameWords.areIn(row, table.rows)));
    }

    /** Whether these are distinct whole numbers whose first four digits, once sorted, differ by at most a step. */
    private static boolean areClose(List<String> numbers, int step) {
        int[] sorted = numbers.stream()
                .filter(number -> number.matches("\\d+"))
                .distinct()
                .mapToInt(number -> Integer.parseInt(number, 0, Math.min(4, number.length()), 10))
                .sorted()
                .toArray();
        return sorted.length == numbers.size()
                && IntStream.range(1, sorted.length).allMatch(i -> sorted[i] - sorted[i - 1] <= step);
    }

    boolean isData() {
        return alike > 0 && unlike == 0;
    }

    boolean isHeader() {
        return unlike > 2 * alike;
    }

    /** Whether no cell speaks against a header, as in a table of text. */
    boolean hasOnlyNames() {
        return alike + doubtful == 0;
    }

    boolean mayBeHeader() {
        return isHeader() || hasOnlyNames();
    }
}
