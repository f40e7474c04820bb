package dev.sluice.formats.sniff;

import dev.sluice.formats.sniff.ColumnProfile.Fit;
import java.util.List;

/** How well a row fits a table: how many of its cells {@linkplain Fit compare} with their columns in each way. */
record RowFit(int alike, int unlike, int doubtful) {
    private static final int SHORTEST_RECORD = 20;

    static RowFit of(CellRow row, TableProfile table) {
        List<String> numbers = row.cells(CellKind.NUMBER).toList();
        // Numbers can be names too: years that are close together, perhaps other years, or a series such as 0, 1, 2.
        int step = largestStep(numbers);
        boolean periods = step < Integer.MAX_VALUE && numbers.stream().allMatch(CellKind.PERIOD);
        boolean named = numbers.size() > 1 && (periods || step <= 10) && NameWords.areIn(row, table.rows);
        Fit period = named || (numbers.size() > 1 && step <= 10) ? Fit.UNLIKE : Fit.DOUBTFUL;
        boolean apart = numbers.size() < row.width
                || table.rows.any(next -> next.cell(0).contains("."));
        boolean series = numbers.size() > 2 && step <= (named ? 10 : 1) && apart;
        int[] counts = new int[Fit.values().length];
        for (int i = 0; i < row.width; i++) {
            boolean number = row.kind(i) == CellKind.NUMBER;
            if (number && periods && table.column(i).values().stream().limit(3).noneMatch(CellKind.PERIOD)) {
                counts[period.ordinal()]++;
            } else {
                counts[(number && series ? Fit.DOUBTFUL : table.fit(row, i)).ordinal()]++;
            }
        }
        return new RowFit(counts[Fit.ALIKE.ordinal()], counts[Fit.UNLIKE.ordinal()], counts[Fit.DOUBTFUL.ordinal()]);
    }

    /** How a row that may be a header fits the table below it, as a whole as well as cell by cell. */
    static RowFit at(Rows rows, int at) {
        CellRow row = rows.get(at);
        TableProfile table = TableProfile.below(rows, at);
        Rows body = table.rows;
        int length = row.raw.length();
        boolean even = body.size() > 1 && body.all(next -> next.width == 1 && next.raw.length() == length);
        if (even && length >= SHORTEST_RECORD) {
            // Unsplit rows of one length are records of fixed width.
            return new RowFit(1, 0, 0);
        }
        RowFit cells = of(row, table);
        // One row below is too little to outweigh as many values.
        int unlike = body.size() < 2 && cells.alike >= cells.unlike ? 0 : cells.unlike;
        boolean alone = at == 0 && body.isEmpty();
        boolean mayBeData = cells.hasOnlyNames()
                && (alone ? !NameWords.suggestHeader(row) : passesForData(row, table, rows.from(at + 1)));
        return new RowFit(cells.alike, mayBeData ? 0 : unlike, mayBeData ? 1 : cells.doubtful);
    }

    /** Whether each cell resembles its column, and neither usual names nor small letters speak for a header. */
    private static boolean passesForData(CellRow row, TableProfile table, Rows below) {
        boolean resembles = !table.rows.isEmpty();
        for (int i = 0; i < row.width && resembles; i++) {
            String cell = row.cell(i);
            ColumnProfile column = table.column(i);
            if (cell.isEmpty()) {
                resembles = i > 0;
            } else if (column.kind().isMeasure()) {
                resembles = row.hasWordForNumber(i, below.first(below.find(next -> next.filled == 0)));
            } else {
                resembles = column.resembles(cell) && !column.excludes(cell);
            }
        }
        boolean small = table.rows.size() < 3 && row.isSmall();
        return resembles && (2 * row.filled <= row.width || !(small || NameWords.areIn(row, table.rows)));
    }

    /** The largest step between the first four digits of numbers, once sorted. It is huge unless they are whole and distinct. */
    private static int largestStep(List<String> numbers) {
        int[] sorted = numbers.stream()
                .filter(number -> number.chars().allMatch(Character::isDigit))
                .distinct()
                .mapToInt(number -> Integer.parseInt(number, 0, Math.min(4, number.length()), 10))
                .sorted()
                .toArray();
        int step = sorted.length < numbers.size() ? Integer.MAX_VALUE : 0;
        for (int i = 1; i < sorted.length; i++) {
            step = Math.max(step, sorted[i] - sorted[i - 1]);
        }
        return step;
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
