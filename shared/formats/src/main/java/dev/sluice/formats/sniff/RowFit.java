package dev.sluice.formats.sniff;

import static java.util.stream.Collectors.toSet;

import dev.sluice.formats.sniff.ColumnProfile.Fit;
import java.util.List;
import java.util.Set;

/** How well a row fits a table: how many of its cells {@linkplain Fit compare} with their columns in each way. */
record RowFit(int alike, int unlike, int doubtful) {

    private static RowFit of(CellRow row, Rows table) {
        List<String> numbers = row.cells(CellKind.NUMBER).toList();
        // Numbers can be names too: years that are close together, perhaps other years, or a series such as 0, 1, 2.
        int step = largestStep(numbers);
        boolean periods = step < Integer.MAX_VALUE && numbers.stream().allMatch(CellKind.PERIOD);
        boolean named = numbers.size() > 1 && (periods || step <= 10) && NameWords.weigh(row, table) > 0;
        Fit period = named || (numbers.size() > 1 && step <= 10) ? Fit.UNLIKE : Fit.DOUBTFUL;
        boolean apart =
                numbers.size() < row.width || table.any(next -> next.cell(0).contains("."));
        boolean series = numbers.size() > 2 && step <= (named ? 10 : 1) && apart;
        int[] counts = new int[Fit.values().length];
        for (int i = 0; i < row.width; i++) {
            boolean number = row.kind(i) == CellKind.NUMBER;
            ColumnProfile column = table.column(i);
            boolean isPeriod =
                    number && periods && column.values().stream().limit(3).noneMatch(CellKind.PERIOD);
            Fit fit = isPeriod ? period : number && series ? Fit.DOUBTFUL : column.fit(row.cell(i), row.kind(i));
            counts[fit.ordinal()]++;
        }
        return new RowFit(counts[Fit.ALIKE.ordinal()], counts[Fit.UNLIKE.ordinal()], counts[Fit.DOUBTFUL.ordinal()]);
    }

    /** How a row that may be a header fits the table below it, as a whole as well as cell by cell. */
    static RowFit at(Rows rows, int at) {
        CellRow row = rows.get(at);
        Rows table = rows.below(at);
        RowFit cells = of(row, table);
        // One row below is too little to outweigh as many values.
        int unlike = table.size() < 2 && cells.alike >= cells.unlike ? 0 : cells.unlike;
        boolean alone = at == 0 && table.isEmpty();
        boolean mayBeData = cells.hasOnlyNames() && (alone ? !NameWords.suggestHeader(row) : passesForData(row, table));
        return new RowFit(cells.alike, mayBeData ? 0 : unlike, mayBeData ? 1 : cells.doubtful);
    }

    /**
     * Whether each cell resembles its column, and neither usual names nor small letters speak for a header. A header's names
     * are written alike, so less is asked of a row such as "AA,Graz" or "Ann,ill".
     */
    private static boolean passesForData(CellRow row, Rows table) {
        boolean mixed = row.isMixed();
        boolean phrase = row.cells(CellKind.TEXT).anyMatch(NameWords::isPhrase);
        Set<String> small = row.cells(CellKind.TEXT)
                .filter(cell -> Character.isLowerCase(cell.charAt(0)))
                .collect(toSet());
        boolean resembles = !table.isEmpty();
        for (int i = 0; i < row.width && resembles; i++) {
            String cell = row.cell(i);
            ColumnProfile column = table.column(i);
            if (cell.isEmpty()) {
                resembles = i > 0;
            } else if (column.kind().isMeasure()) {
                boolean word = mixed && small.equals(Set.of(cell)) && cell.matches("[\\p{Ll}. ]{2,}");
                resembles = word || row.hasWordForNumber(i, table);
            } else {
                boolean proper = mixed && row.style(i).equals("Aa") && !table.isNew(row, i);
                resembles = proper || (column.resembles(cell) && (mixed || phrase || !column.excludes(cell, 7)));
            }
        }
        boolean programmed = table.size() < 3 && row.isSmall();
        return resembles
                && (2 * row.filled <= row.width || !(programmed || NameWords.weigh(row, table) > (phrase ? 1 : 0)));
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
