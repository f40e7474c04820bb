package dev.sluice.formats.sniff;

import dev.sluice.core.convert.NumberText;
import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Finds a feed's header in a file that was saved with another delimiter or other rows above it. */
final class NamedHeaderRule {
    /** A row under some delimiter, and how many of the feed's names it has. */
    private record Place(String delimiter, int row, long names) {}

    private NamedHeaderRule() {}

    /** Returns whether the header has the feed's names. */
    static boolean apply(LayoutDraft draft) throws IOException {
        int columns = draft.expected.size();
        if (columns == 0 || !draft.format.bindsByName() || !draft.guesses) {
            return false;
        }
        long found = draft.header == null ? 0 : draft.names(draft.header);
        if (found == columns || (2 * found > columns && draft.header != null && draft.header.filled > 2)) {
            return true;
        }
        String given = draft.delimiter();
        Place best = find(draft, found);
        for (String other : draft.first || draft.head.isSheet() ? List.<String>of() : DelimiterRule.USUAL) {
            if (best.names < columns && !other.equals(given) && DelimiterRule.isFree(draft.dialect, other)) {
                LayoutDraft trial = new LayoutDraft(draft.format, draft.head, draft.expected, false);
                Place place = find(splitAt(trial, other), found);
                best = place.names > best.names ? place : best;
            }
        }
        if (best.names > found) {
            move(draft, best);
        }
        return best.names > found || 2 * found > columns;
    }

    private static LayoutDraft splitAt(LayoutDraft draft, String delimiter) throws IOException {
        draft.set("delimiter", delimiter);
        draft.split();
        SpacesRule.apply(draft);
        StackedHeaderRule.apply(draft);
        return draft;
    }

    /** The row that has the most of the feed's names, if that is enough and more than the expected row has. */
    private static Place find(LayoutDraft draft, long expected) {
        int columns = draft.expected.size();
        Place best = new Place(draft.delimiter(), -1, expected);
        for (int at = 0; at < draft.rows.size() && best.names < columns; at++) {
            CellRow row = draft.rows.get(at);
            long found = draft.names(row);
            boolean few = (expected == 0 && 2 * found >= row.filled) || (draft.first && found > 1);
            // A header in the midst of data is no header that has moved.
            CellRow above = at > draft.skipRows() ? draft.rows.get(at - 1) : null;
            boolean amidData = above != null && above.filled <= row.width && Sections.couldBeData(above, row);
            if (found > best.names && (2 * found > columns || few) && !amidData) {
                best = new Place(draft.delimiter(), at, found);
            }
        }
        return best;
    }

    private static void move(LayoutDraft draft, Place place) throws IOException {
        if (place.row != draft.skipRows() && !draft.first && draft.format.takesTitleByLine()) {
            throw new BadDataException("the header has " + place.row + " rows above it and 'skipRows' is "
                    + draft.skipRows() + ", so the line of a 'title' is in doubt; find the title by 'pattern' instead");
        }
        String given = draft.delimiter();
        String found = "separated by " + DelimiterRule.shown(place.delimiter);
        if (!place.delimiter.equals(given)) {
            splitAt(draft, place.delimiter).report("delimiter", found + ", and not by " + DelimiterRule.shown(given));
        }
        draft.headerAt(Math.min(place.row, draft.rows.size() - 1));
        // Programs switch between commas and semicolons when they switch decimal marks, so 1,234 is in doubt.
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
