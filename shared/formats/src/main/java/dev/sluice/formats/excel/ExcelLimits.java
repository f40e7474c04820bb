package dev.sluice.formats.excel;

import dev.sluice.engine.fault.BadDataException;
import java.util.Locale;

/** What a workbook may not exceed. Each is above what real workbooks need, and fits a small heap. */
final class ExcelLimits {
    static final int SHEETS = 10_000;
    static final int COLUMNS = 16_384;
    static final int TOTAL_ROWS = 10_000;

    /** Rows may go on past this one, but without gaps, since each missing row becomes a line. */
    static final int LAST_ROW_AFTER_GAP = 1 << 20;

    static final int CELL_BYTES = 1 << 20;
    static final int ROW_BYTES = 8 << 20;

    /** Number formats, and the cell styles that use them. */
    static final int STYLES = 1 << 17;

    /** Characters in the name of a sheet or a part, or in a number format. */
    static final int NAME = 500;

    private ExcelLimits() {}

    static void check(long count, int limit, String what) {
        if (count > limit) {
            throw new BadDataException(
                    String.format(Locale.ROOT, "the workbook is past the limit of %,d %s", limit, what));
        }
    }

    static BadDataException damaged(String problem) {
        return new BadDataException("the workbook is damaged: " + problem);
    }
}
