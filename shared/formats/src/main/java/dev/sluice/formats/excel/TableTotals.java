package dev.sluice.formats.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.input.Workbook;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The cells in the total rows of a sheet's tables. They need not add up, and may have any label, so no guess would find them all. */
final class TableTotals {
    private static final Pattern RANGE = Pattern.compile("([A-Z]{1,3})\\d+:([A-Z]{1,3})(\\d{1,7})");

    private final Map<Integer, BitSet> columnsByRow = new HashMap<>();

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

    private void readTable(PartReader table) {
        Matcher range = RANGE.matcher(table.attribute("ref"));
        if (table.isTrue("totalsRowCount") && range.matches()) {
            int first = column(range.group(1));
            columnsByRow
                    .computeIfAbsent(Integer.parseInt(range.group(3)), row -> new BitSet())
                    .set(first, Math.max(first, column(range.group(2)) + 1));
            ExcelLimits.check(columnsByRow.size(), ExcelLimits.TOTAL_ROWS, "total rows in the tables of a sheet");
        }
    }

    private static int column(String letters) {
        return SheetCells.columnOf(letters.getBytes(UTF_8), 0, letters.length());
    }

    boolean contains(int row, int column) {
        BitSet columns = columnsByRow.isEmpty() ? null : columnsByRow.get(row);
        return columns != null && columns.get(column);
    }
}
