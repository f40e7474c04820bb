package dev.sluice.formats.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.input.Workbook;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The cells in the total rows of a sheet's tables that hold no plain sum, but a count, an average or the sum of a filter's rows.
 * The flat reader knows a total by adding up its column, so it would take these for data.
 */
final class TableTotals {
    private static final Pattern RANGE = Pattern.compile("([A-Z]{1,3})\\d+:[A-Z]+(\\d{1,7})");

    private final Set<Cell> cells = new HashSet<>();

    private record Cell(int row, int column) {}

    TableTotals(Workbook.Parts parts, String sheet) throws IOException {
        if (!PartReader.exists(parts, Relationships.partFor(sheet))) {
            return;
        }
        for (String table : new Relationships(parts, sheet).partsOfType("table")) {
            if (PartReader.exists(parts, table)) {
                try (PartReader part = PartReader.open(parts, table)) {
                    readTable(part);
                }
            }
        }
    }

    private void readTable(PartReader table) throws IOException {
        Matcher range = RANGE.matcher(table.attribute("ref"));
        if (!table.isTrue("totalsRowCount") || !range.matches()) {
            return;
        }
        int row = Integer.parseInt(range.group(2));
        int column = SheetCells.columnOf(range.group(1).getBytes(UTF_8), 0, range.end(1));
        boolean filtered = false;
        while (table.nextChild()) {
            if (table.xml.localName().equals("autoFilter")) {
                filtered = hasCriteria(table);
                continue;
            }
            for (; table.nextChild("tableColumn"); column++) {
                String function = table.attribute("totalsRowFunction");
                if (function.equals("sum") ? filtered : !function.isEmpty() && !function.equals("none")) {
                    cells.add(new Cell(row, column));
                    ExcelLimits.check(cells.size(), ExcelLimits.COLUMNS, "totals in the tables of a sheet");
                }
                table.skip();
            }
        }
    }

    /** A filter's column that is empty only hides its button. */
    private static boolean hasCriteria(PartReader filter) throws IOException {
        boolean found = false;
        while (filter.nextChild("filterColumn")) {
            while (filter.nextChild()) {
                found = true;
                filter.skip();
            }
        }
        return found;
    }

    boolean contains(int row, int column) {
        return !cells.isEmpty() && cells.contains(new Cell(row, column));
    }
}
