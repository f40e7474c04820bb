package dev.sluice.formats.sniff;

import dev.sluice.core.convert.NumberText;
import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.DelimitedSpec;
import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import dev.sluice.formats.flat.FlatRow;
import java.io.IOException;
import java.util.ArrayList;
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
        long most = draft.header == null ? 0 : draft.names(draft.header);
        if (most == columns
                || (2 * most > columns && Objects.requireNonNull(draft.header).filled() > 2)) {
            return true;
        }
        boolean lost = most == 0;
        String given = draft.delimiter();
        List<String> candidates = new ArrayList<>(List.of(given));
        if (!draft.first && !draft.head.isSheet()) {
            candidates.addAll(DelimiterRule.USUAL);
        }
        String delimiter = given;
        int header = -1;
        for (String candidate : candidates.stream().distinct().toList()) {
            if (most == columns || !DelimiterRule.isFree(draft.dialect, candidate)) {
                continue;
            }
            Rows rows = candidate.equals(given) ? draft.rows : splitAt(draft, candidate);
            for (int at = 0; at < rows.size() && most < columns; at++) {
                FlatRow row = rows.get(at);
                long found = draft.names(row);
                // A header in the midst of data is no header that has moved.
                if (found > most
                        && (2 * found > columns || (lost && 2 * found >= row.filled()) || (draft.first && found > 1))
                        && (at <= draft.skipRows() || !Sections.couldBeData(rows.get(at - 1), row))) {
                    most = found;
                    delimiter = candidate;
                    header = at;
                }
            }
        }
        if (header >= 0) {
            move(draft, given, delimiter, header);
        }
        return header >= 0 || 2 * most > columns;
    }

    private static Rows splitAt(LayoutDraft draft, String delimiter) throws IOException {
        DelimitedSpec dialect = draft.dialect.with("delimiter", delimiter).with("skipSpaces", true);
        return StackedHeaderRule.joined(draft, new Rows(draft.head.rows(dialect)));
    }

    private static void move(LayoutDraft draft, String given, String delimiter, int header) throws IOException {
        if (header != draft.skipRows() && !draft.first && draft.format.takesTitleByLine()) {
            throw new BadDataException("the header has " + header + " rows above it and 'skipRows' is "
                    + draft.skipRows() + ", so the line of a 'title' is in doubt; find the title by 'pattern' instead");
        }
        if (!delimiter.equals(given)) {
            draft.set("delimiter", delimiter);
            draft.split();
            SpacesRule.apply(draft);
            StackedHeaderRule.apply(draft);
            draft.report("delimiter", "separated by " + shown(delimiter) + ", and not by " + shown(given));
        }
        draft.headerAt(Math.min(header, draft.rows.size() - 1));
        // Programs switch between commas and semicolons when they switch decimal marks, so 1,234 is in doubt.
        if (Set.of(",;", ";,").contains(given + delimiter) && !keepsDecimalMark(draft)) {
            throw new BadDataException(
                    ErrorCode.FEED_MISMATCH,
                    "the file is separated by " + shown(delimiter) + " and the feed by " + shown(given)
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
                char shown = CellKind.decimalMark(draft.body(100), ' ');
                return shown == NumberText.of(valueFormat, ColumnType.DOUBLE).mark()
                        || (shown != ' ' && column.flat().inferred());
            }
        }
        return true;
    }

    static String shown(String delimiter) {
        return delimiter.equals("\t") ? "tabs" : "'" + delimiter + "'";
    }
}
