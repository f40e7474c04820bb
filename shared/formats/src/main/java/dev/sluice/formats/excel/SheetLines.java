package dev.sluice.formats.excel;

import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.formats.excel.CellWriter.CellType;
import java.io.Closeable;
import java.io.IOException;

/** Turns each row of a sheet that has a value into a line of CSV. */
final class SheetLines implements Closeable {
    /** The current row, up to its last value and without a line end. */
    final GrowableBytes line = new GrowableBytes(1 << 10);

    /** How many fields the line has. */
    int width;

    /** The longest run of empty fields in it. */
    int gap;

    final SheetCells cells;
    private final CellWriter writer;
    private final FormulaZeros formulas;
    private final TableTotals totals;

    SheetLines(SheetCells cells, CellWriter writer, FormulaZeros formulas, TableTotals totals) {
        this.totals = totals;
        this.cells = cells;
        this.writer = writer;
        this.formulas = formulas;
    }

    /** Moves to the next row that has a value, or returns false at the end of the sheet. */
    boolean next() throws IOException {
        line.resize(0);
        width = 0;
        gap = 0;
        try {
            while (width == 0 && cells.nextRow()) {
                readRow();
            }
        } catch (BadDataException e) {
            throw cells.row == 0 ? e : e.onLine(cells.row);
        }
        return width > 0;
    }

    private void readRow() throws IOException {
        while (cells.nextCell()) {
            if (cells.formula && !formulas.hasResult(cells)) {
                write(CellType.NO_RESULT);
            } else if (cells.formula && cells.type == CellType.NUMBER && totals.contains(cells.row, cells.column)) {
                write(CellType.TOTAL);
            } else if (cells.value.size() > 0) {
                write(cells.type);
            }
        }
    }

    private void write(CellType type) throws IOException {
        int before = line.size();
        for (int field = Math.max(1, width); field < cells.column; field++) {
            line.add(',');
        }
        int start = line.size();
        writer.write(type, cells.style, cells.value, line);
        if (line.size() == start) {
            line.resize(before);
        } else {
            gap = Math.max(gap, cells.column - width - 1);
            width = cells.column;
            ExcelLimits.check(line.size(), ExcelLimits.ROW_BYTES, "bytes in a row");
        }
    }

    @Override
    public void close() throws IOException {
        cells.close();
    }
}
