package dev.sluice.formats.sniff;

import dev.sluice.core.convert.NumberText;
import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Finds a feed's header in a file that was saved with another delimiter or other rows above it. */
final class NamedHeaderRule {
    private NamedHeaderRule() {}

    /** Returns whether the header has the feed's names. */
    static boolean apply(LayoutDraft draft) throws IOException {
        int columns = draft.expected.size();
        if (columns == 0 || !draft.format.bindsByName() || !draft.guesses) {
            return false;
        }
        long found = draft.header == null ? 0 : draft.names(draft.header);
        if (found == columns
                || (2 * found > columns
                        && draft.headerCells().size() > 2
                        && Objects.requireNonNull(draft.header).filled > 2)) {
            return true;
        }
        String given = draft.delimiter();
        if (move(draft, find(draft, found)) || 2 * found > columns) {
            return true;
        }
        for (String other : draft.first || draft.head.isSheet() ? List.<String>of() : DelimiterRule.USUAL) {
            if (!other.equals(given) && DelimiterRule.isFree(draft.dialect, other)) {
                LayoutDraft trial = new LayoutDraft(draft.format, draft.head, draft.expected, false);
                int header = find(splitAt(trial, other), found);
                if (header >= 0) {
                    move(splitAt(draft, other), header);
                    checkDelimiter(draft, given);
                    return true;
                }
            }
        }
        return false;
    }

    private static LayoutDraft splitAt(LayoutDraft draft, String delimiter) throws IOException {
        draft.set("delimiter", delimiter);
        draft.split();
        SpacesRule.apply(draft);
        StackedHeaderRule.apply(draft);
        return draft;
    }

    /** The row that has the most of the feed's names, if that is enough and more than the expected row has; else -1. */
    private static int find(LayoutDraft draft, long expected) {
        int columns = draft.expected.size();
        int header = -1;
        long most = expected;
        for (int at = 0; at < draft.rows.size() && most < columns; at++) {
            CellRow row = draft.rows.get(at);
            long found = draft.names(row);
            boolean enough =
                    2 * found > columns || (expected == 0 && 2 * found >= row.filled) || (draft.first && found > 1);
            // A header in the midst of data is no header that has moved.
            if (found > most
                    && enough
                    && (at <= draft.skipRows() || !Sections.couldBeData(draft.rows.get(at - 1), row))) {
                most = found;
                header = at;
            }
        }
        return header;
    }

    private static boolean move(LayoutDraft draft, int header) {
        if (header < 0) {
            return false;
        } else if (header != draft.skipRows() && !draft.first && draft.format.takesTitleByLine()) {
            throw new BadDataException("the header has " + header + " rows above it and 'skipRows' is "
                    + draft.skipRows() + ", so the line of a 'title' is in doubt; find the title by 'pattern' instead");
        }
        draft.headerAt(header);
        return true;
    }

    /** Programs switch between commas and semicolons when they switch decimal marks, so 1,234 is then in doubt. */
    private static void checkDelimiter(LayoutDraft draft, String given) {
        String found = "separated by " + DelimiterRule.shown(draft.delimiter());
        draft.report("delimiter", found + ", and not by " + DelimiterRule.shown(given));
        if (Set.of(",;", ";,").contains(given + draft.delimiter()) && !keepsDecimalMark(draft)) {
            throw new BadDataException(
                    ErrorCode.FEED_MISMATCH,
                    "the file is " + found + " and the feed by " + DelimiterRule.shown(given)
                            + ", so its numbers may have another decimal mark too; check 'delimiter' and 'decimalMark'");
        }
    }

    /** Whether the first rows show the feed's decimal mark, if any written column has thousands marks. */
    private static boolean keepsDecimalMark(LayoutDraft draft) {
        for (ColumnSpec column : draft.format.columns()) {
            ValueFormat valueFormat = column.spelling().over(draft.format.spec().spelling());
            boolean groups = valueFormat.groupingMark() == null
                    ? valueFormat.isLocal()
                    : valueFormat.groupingMark().matches("[.,]");
            if (groups && column.type() != null && column.type().isNumber()) {
                char shown = draft.body(100).decimalMark(' ');
                return shown == NumberText.of(valueFormat, ColumnType.DOUBLE).mark()
                        || (shown != ' ' && column.flat().inferred());
            }
        }
        return true;
    }
}
