package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.FlatRow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Whether a row is a header, judged by how each cell compares with the column below it.
 *
 * @param unlike cells of another kind than their column, such as text above numbers
 * @param alike cells that are values like those below
 * @param doubtful cells that a header seldom has, but might
 */
record HeaderEvidence(int unlike, int alike, int doubtful) {
    private static final int ROWS = 30;
    private static final int SHORTEST_RECORD = 20;

    static HeaderEvidence of(Rows rows, int at) {
        FlatRow row = rows.get(at);
        Rows body = below(rows, at);
        List<String> numbers = row.fields().stream()
                .map(String::strip)
                .filter(cell -> CellKind.of(cell) == CellKind.NUMBER)
                .toList();
        boolean periods = numbers.stream().allMatch(CellKind.PERIOD) && areClose(numbers, 200);
        // Names such as 0, 1, 2 stand beside another name or a blank, or above fractions.
        boolean named = numbers.size() > 1 && NameWords.areIn(row, body);
        boolean counting = numbers.size() > 2
                && areClose(numbers, named ? 10 : 1)
                && (numbers.size() < row.width()
                        || body.any(next -> next.cell(0).contains(".")));
        int unlike = 0;
        int alike = 0;
        int doubtful = 0;
        boolean resembles = !body.isEmpty();
        for (int i = 0; i < row.width(); i++) {
            String cell = row.cell(i);
            CellKind kind = CellKind.of(cell);
            ColumnProfile column = body.column(i);
            boolean typed = column.kind().isValue();
            boolean period = kind == CellKind.NUMBER
                    && periods
                    && column.values().stream().limit(3).noneMatch(CellKind.PERIOD);
            if (period
                    ? numbers.size() == 1 || !(named || areClose(numbers, 10))
                    : kind == CellKind.NUMBER && counting) {
                doubtful++;
            } else if (period
                    || (kind == CellKind.TEXT
                            ? typed && !column.startsLike(cell)
                            : kind.isValue() && kind != CellKind.NUMBER && column.kind() == CellKind.NUMBER)) {
                unlike++;
            } else if (kind == CellKind.CODE ? column.kind() == kind : kind.isValue() || column.startsLike(cell)) {
                alike++;
            } else if (kind == CellKind.MISSING ? typed : column.values().contains(cell)) {
                doubtful++;
            }
            resembles = resembles && (cell.isEmpty() ? i > 0 : column.resembles(cell) && !column.excludes(cell));
        }
        // A row of text that resembles those below may be one of them. Small letters are how programs name columns.
        boolean small = body.size() < 3 && NameWords.isSmall(row);
        doubtful += resembles && (2 * row.filled() <= row.width() || !(small || NameWords.areIn(row, body))) ? 1 : 0;
        // Unsplit rows of one length are records of fixed width.
        int length = row.raw().length();
        boolean records = length >= SHORTEST_RECORD
                && body.size() > 1
                && body.all(next -> next.width() == 1 && next.raw().length() == length);
        // One row below is too little to outweigh as many values.
        return records
                ? new HeaderEvidence(0, 1, 0)
                : new HeaderEvidence(body.size() < 2 && alike >= unlike ? 0 : unlike, alike, doubtful);
    }

    /** The next rows that hold anything, without repeats of this one, and up to where other text follows a gap. */
    static Rows below(Rows rows, int at) {
        List<FlatRow> body = new ArrayList<>();
        for (int i = at + 1; i < rows.size() && body.size() < ROWS; i++) {
            FlatRow row = rows.get(i);
            if (!CellKind.hasContent(row) || row.fields().equals(rows.get(at).fields())) {
                continue;
            } else if (!body.isEmpty()
                    && rows.get(i - 1).filled() == 0
                    && row.filled() != body.get(body.size() - 1).filled()
                    && CellKind.isText(row)) {
                break;
            }
            body.add(row);
        }
        return new Rows(body);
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

    boolean isProven() {
        return unlike > 2 * alike;
    }

    /** Whether nothing speaks against a header, as in a table of text. */
    boolean isPlausible() {
        return isProven() || alike + doubtful == 0;
    }
}
