package dev.sluice.formats.nested;

import dev.sluice.core.convert.PieceOutput;
import dev.sluice.core.convert.Slices;
import dev.sluice.core.vector.GrowableBytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One table's rows that wait for conversion, within one piece. An industry schema has hundreds of fields of which a
 * document uses a few, so a field gets a column of the slices only when it is first used, and the others cost nothing.
 */
final class TableBatch {
    private static final int UNUSED = -1;
    private static final int LEAST_COLUMNS = 16;
    private static final int MOST_CELLS = 1 << 14;
    private static final int GROWTH = 4;

    private final int table;
    private final int firstCells;
    private final PieceOutput output;
    private final GrowableBytes buffer;

    /** The column of each field, and the field of each of the first {@link #used} columns. */
    private final int[] columns;

    private final int[] fields;
    private int used;
    private @Nullable Slices slices;

    /** @param firstCells the size of the first slices; each time that they fill, they grow */
    TableBatch(int table, int width, int firstCells, PieceOutput output, GrowableBytes buffer) {
        this.table = table;
        this.firstCells = firstCells;
        this.output = output;
        this.buffer = buffer;
        fields = new int[width];
        columns = new int[width];
        Arrays.fill(columns, UNUSED);
    }

    /** Must be called before a row has a value in this field. */
    void use(int field) {
        if (columns[field] == UNUSED) {
            addColumn(field);
        }
    }

    private void addColumn(int field) {
        if (slices != null && used == slices.width) {
            flush();
        }
        for (int row = 0; slices != null && row < slices.rows; row++) {
            slices.set(row, used, Slices.NULL, Slices.NULL);
        }
        fields[used] = field;
        columns[field] = used++;
    }

    /** Adds a row, given the bounds of each field, and resets those to {@code blank}. Returns the slices whose last row it is. */
    Slices add(int[] bounds, int[] blank, long line) {
        Slices target = slices == null || slices.isFull() ? makeRoom() : slices;
        int row = target.rows++;
        int[] cells = target.bounds;
        for (int column = 0, cell = target.cell(row, 0); column < used; column++, cell += target.stride) {
            int at = 2 * fields[column];
            cells[cell] = bounds[at];
            cells[cell + 1] = bounds[at + 1];
            bounds[at] = blank[at];
            bounds[at + 1] = blank[at + 1];
        }
        target.lines[row] = line;
        return target;
    }

    void removeLast() {
        if (slices != null) {
            slices.rows--;
        }
    }

    /** How many rows can be added before the waiting ones are converted. */
    int room() {
        return slices == null ? 0 : slices.capacity - slices.rows;
    }

    /** Converts the waiting rows, and returns empty slices. */
    Slices makeRoom() {
        int width = Math.min(columns.length, Math.max(LEAST_COLUMNS, used + used / 2));
        int capacity = Math.max(GROWTH, firstCells / Math.max(8, width));
        if (slices != null) {
            if (slices.capacity * Math.max(1, slices.width) >= MOST_CELLS / 2 && slices.capacity >= 64) {
                output.convert(table, slices);
                return slices;
            }
            capacity = GROWTH * slices.capacity;
            flush();
        }
        slices = new Slices(buffer, width, capacity, output.pool());
        slices.bind(columns);
        return slices;
    }

    /** Converts the waiting rows, and frees their slices. */
    void flush() {
        if (slices != null) {
            output.convert(table, slices);
            slices.recycle();
            slices = null;
        }
    }
}
