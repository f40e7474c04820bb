package dev.sluice.formats.flat;

import dev.sluice.core.convert.Slices;
import java.util.List;

/**
 * Picks out rows that may not be data, such as total rows, where the decision depends on all the rows above. The reader
 * holds them back and has them judged in the sequential join step, so the result does not depend on where the file is
 * split into pieces.
 */
public interface RowFilter {
    RowFilter NONE = new RowFilter() {};

    /** Rows that start within this many bytes of the file's end may end its table. */
    int END_BYTES = 2048;

    /** A cheap prefilter: {@link #holds} is called only if this is true. Thread-safe. */
    default boolean mayHold(byte[] data, Slices slices, int row) {
        return false;
    }

    /** Whether a row is held back. One that is not would be judged to be data, or is too common to judge. Thread-safe. */
    default boolean holds(FlatRow row) {
        return false;
    }

    /** Whether a row is held back though it looks like data. At the end of the file, it need not pass {@link #mayHold}. */
    default boolean holdsOrdinary(FlatRow row, boolean atEnd) {
        return false;
    }

    /** Whether a row is the header of another table if a blank line sets it off. Any thread may call it. */
    default boolean mayStartTable(FlatRow row) {
        return false;
    }

    /**
     * Takes held rows and the ordinary ones after them, in the file's order, and returns the verdicts that are now
     * final.
     */
    default List<Verdict> judge(List<FlatRow> held, RowTotals following) {
        return List.of();
    }

    /** The verdicts that waited for the end of the file. */
    default List<Verdict> finish() {
        return List.of();
    }
}
