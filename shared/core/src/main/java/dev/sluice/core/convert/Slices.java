package dev.sluice.core.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.vector.ArrayPool;
import dev.sluice.core.vector.ByteRange;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.core.vector.Swar;
import dev.sluice.engine.fault.BadDataException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A block of parsed but unconverted rows of one table. Each field is a slice: a start and an end offset of UTF-8 text
 * in a shared buffer, so nothing is copied. Every reader produces these. It fills the arrays directly, and reuses them
 * after conversion.
 *
 * <p>A negative start means null. A repeated column's slice holds its items, each prefixed with its four-byte length.
 */
public final class Slices {
    public static final int NULL = -1;

    /** Goes into {@code _rescued} in place of text that could contain a masked or dropped value. */
    public static final String WITHHELD = "(withheld)";

    private static final int LINE_INTS = 16;
    private static final int CELLS = 1 << 16;
    private static final int MOST_CELLS = 1 << 18;

    public final GrowableBytes buffer;
    public final int width;
    public final int capacity;
    /**
     * The distance between columns in {@link #bounds}. It is an odd number of cache lines, to avoid cache conflict
     * misses when a row is written.
     */
    public final int stride;
    /** Start and end of each field, at its {@link #cell}, in column-major order. */
    public final int[] bounds;
    /** The line on which each row starts, counted from 1 at the start of the piece. */
    public final long[] lines;
    /** Start and end of each row's raw text, at {@code 2 * row}, for tables whose rejects hold it. */
    public final int[] raw;

    public int rows;

    private final ArrayPool pool;
    private int @Nullable [] binding;
    private RawText rawText = this::appendUtf8;
    private final TreeMap<Integer, RescuedValues> rescued = new TreeMap<>();
    private final TreeMap<Integer, RejectReason> faults = new TreeMap<>();

    /** By field and row, why a cell's text is no value of any type. */
    private final Map<Integer, TreeMap<Integer, String>> invalid = new HashMap<>();

    /** The cells of masked columns, by field and row. */
    private final Map<Integer, List<@Nullable List<String>>> masked = new HashMap<>();

    /** Shows the source's bytes in a reject. */
    public interface RawText {
        /** Appends the row's text as UTF-8, or returns false if it must not be kept. */
        boolean append(int row, RejectReason fault, GrowableBytes out);

        /** Whether a hidden value may stand in another column of this rejected row, so that none of its values may be kept. */
        default boolean mayBeShifted(int row) {
            return false;
        }

        /** Whether the rows have a masked or dropped field, whose value could shift into another column. */
        default boolean hasHiddenFields() {
            return false;
        }
    }

    public Slices(GrowableBytes buffer, int width, int capacity, ArrayPool pool) {
        this.pool = pool;
        this.buffer = buffer;
        this.width = width;
        this.capacity = capacity;
        stride = capacity < LINE_INTS ? 2 * capacity : (Math.floorDiv(2 * capacity - 1, LINE_INTS) + 1 | 1) * LINE_INTS;
        bounds = pool.ints(width * stride);
        lines = pool.longs(capacity);
        raw = pool.ints(2 * capacity);
    }

    /**
     * The number of rows in a block, when this many tables are filled at once: about a piece's worth, if the offsets
     * fit a core's cache. Wide tables get a minimum, to amortize the cost that each batch has for each column.
     */
    public static int capacity(int width, int tables) {
        int columns = Math.max(1, width);
        int worthwhile = Math.max(16, Math.min(256, MOST_CELLS / columns));
        return Math.max(worthwhile, Math.min(8192, CELLS / columns) / tables);
    }

    /**
     * Maps each field of the table's plan to a field here, or to -1 if it is missing. The default is the plan's order.
     */
    public void bind(int[] fields) {
        binding = fields;
    }

    /** Says how raw rows become text, if they are not UTF-8 or must not be kept whole. */
    public void decodeRawWith(RawText decoder) {
        rawText = decoder;
    }

    /**
     * The start to store for a field, computed without a branch. Pass {@link #NULL} as {@code empty} if an empty field
     * is null, and otherwise 0.
     */
    public static int start(int from, int to, int empty) {
        return from | empty & (to - from - 1) >> 31;
    }

    public boolean isFull() {
        return rows == capacity;
    }

    /** Adds a row of nulls, with no raw text, and returns its index. */
    public int addRow(long line) {
        setNulls(rows);
        lines[rows] = line;
        raw[2 * rows] = 0;
        raw[2 * rows + 1] = 0;
        return rows++;
    }

    public int cell(int row, int field) {
        return 2 * row + field * stride;
    }

    public void set(int row, int field, int from, int to) {
        bounds[cell(row, field)] = from;
        bounds[cell(row, field) + 1] = to;
    }

    /** Whether there are several rows, and all have the same bytes in a field. */
    boolean hasOneValue(int field) {
        byte[] data = buffer.bytes();
        int first = cell(0, field);
        int from = bounds[first];
        int length = bounds[first + 1] - from;
        if (rows < 2 || from < 0) {
            return false;
        }
        long head = Swar.getPrefix(data, from, length);
        for (int at = first + 2, end = cell(rows, field); at < end; at += 2) {
            int start = bounds[at];
            if (start < 0 || bounds[at + 1] - start != length || Swar.getPrefix(data, start, length) != head) {
                return false;
            } else if (length > Long.BYTES
                    && start != from
                    && !Arrays.equals(data, from, from + length, data, start, start + length)) {
                return false;
            }
        }
        return true;
    }

    public void setNulls(int row) {
        for (int field = 0; field < width; field++) {
            set(row, field, NULL, NULL);
        }
    }

    /** Appends text to the buffer and makes it a field. */
    public void set(int row, int field, String text) {
        int from = buffer.size();
        buffer.add(text);
        set(row, field, from, buffer.size());
    }

    /** The same for a cell that may be null, and that has one value unless its column is repeated. */
    public void set(int row, int field, @Nullable List<String> values, boolean repeated) {
        if (values == null) {
            return;
        }
        int from = buffer.size();
        for (String value : values) {
            byte[] text = value.getBytes(UTF_8);
            if (repeated) {
                buffer.addInt(text.length);
            }
            buffer.add(text);
        }
        set(row, field, from, buffer.size());
    }

    /**
     * Keeps a value for {@code _rescued}. It is not copied, so its bytes must not change until the rows are converted.
     */
    public void rescue(int row, String path, ByteRange value) {
        RescuedValues values = rescued.computeIfAbsent(row, key -> new RescuedValues());
        values.add(path, value);
        if (values.escapedBytes() > RescuedValues.MAX_BYTES) {
            throw new BadDataException(
                    lines[row],
                    String.format(
                            Locale.ROOT,
                            "as JSON, the row's rescued values are past the limit of %,d bytes; give %s a column"
                                    + " of text, or set 'unknown: ignore'",
                            RescuedValues.MAX_BYTES,
                            path));
        }
    }

    /**
     * Marks a cell that holds an error instead of a value, so that even a column of text treats it by {@code onError}.
     *
     * @param problem words to follow the cell's text in a message
     */
    public void setInvalid(int row, int field, String problem) {
        invalid.computeIfAbsent(field, key -> new TreeMap<>()).put(row, problem);
    }

    /** The problems of a field's invalid cells, by row. */
    Map<Integer, String> invalid(int field) {
        return invalid.isEmpty() || !invalid.containsKey(field) ? Map.of() : invalid.get(field);
    }

    /** Runs a step that sees the invalid cells as null. */
    public void withoutInvalid(Runnable step) {
        Map<Integer, Integer> starts = new HashMap<>();
        invalid.forEach((field, cells) ->
                cells.keySet().forEach(row -> starts.put(cell(row, field), bounds[cell(row, field)])));
        starts.keySet().forEach(cell -> bounds[cell] = NULL);
        step.run();
        starts.forEach((cell, from) -> bounds[cell] = from);
    }

    /** Sends a row to the error object. Its first fault is the one reported. */
    public void reject(int row, RejectReason fault) {
        faults.putIfAbsent(row, fault);
    }

    /**
     * Gives a masked column a cell that is masked already, and so is neither checked nor masked again. {@link #WITHHELD}
     * stands for a value that was refused.
     */
    public void setMasked(int row, int planned, List<String> cell) {
        masked.computeIfAbsent(planned, key -> new ArrayList<>(Collections.nCopies(capacity, null)))
                .set(row, cell);
    }

    @Nullable
    List<String> masked(int row, int planned) {
        List<@Nullable List<String>> cells = masked.get(planned);
        return cells == null ? null : cells.get(row);
    }

    /** The text of a field of the plan: nothing for a null, and one value unless its column is repeated. */
    public List<String> values(int row, int planned, boolean repeated) {
        int field = fieldOf(planned);
        int from = field < 0 ? NULL : bounds[cell(row, field)];
        if (from < 0) {
            return List.of();
        }
        int to = bounds[cell(row, field) + 1];
        if (!repeated) {
            return List.of(buffer.text(from, to));
        }
        List<String> values = new ArrayList<>();
        while (from < to) {
            int start = from + Integer.BYTES;
            from = start + Swar.getInt(buffer.bytes(), from);
            values.add(buffer.text(start, from));
        }
        return values;
    }

    /** Whether a row is rejected so far. */
    public boolean isRejected(int row) {
        return faults.containsKey(row);
    }

    public int rejectCount() {
        return faults.size();
    }

    boolean mayBeShifted(int row) {
        return rawText.mayBeShifted(row);
    }

    /** A shift shows only once all rows are converted. So until then, no value of such rows may be quoted. */
    boolean hasHiddenFields() {
        return rawText.hasHiddenFields();
    }

    int fieldOf(int planned) {
        return binding == null ? planned : binding[planned];
    }

    /** Makes a rejected row's raw text a field of other slices, if it may be kept. */
    void copyRawText(int row, RejectReason fault, Slices target, int targetRow, int field) {
        int from = target.buffer.size();
        if (rawText.append(row, fault, target.buffer)) {
            target.set(targetRow, field, from, target.buffer.size());
        }
    }

    /** A row's raw text, as the source has it. */
    public ByteRange rawRange(int row) {
        return new ByteRange(buffer, raw[2 * row], raw[2 * row + 1]);
    }

    private boolean appendUtf8(int row, RejectReason fault, GrowableBytes out) {
        rawRange(row).appendTo(out);
        return true;
    }

    TreeMap<Integer, RescuedValues> rescued() {
        return rescued;
    }

    TreeMap<Integer, RejectReason> faults() {
        return faults;
    }

    /** Returns the arrays to the pool. The slices must not be used again. */
    public void recycle() {
        pool.give(bounds);
        pool.give(lines);
        pool.give(raw);
    }

    void clear() {
        rows = 0;
        rescued.clear();
        faults.clear();
        masked.clear();
        invalid.clear();
    }
}
