package dev.sluice.formats.sniff;

import dev.sluice.engine.fault.BadDataException;
import dev.sluice.formats.flat.FlatRow;
import java.io.IOException;

/** Finds the header: by the feed's names if it has any, else as the row that differs from the columns below it. */
final class HeaderRule {
    private HeaderRule() {}

    static void apply(LayoutDraft draft) throws IOException {
        Rows rows = draft.rows;
        boolean separatorLine = !rows.isEmpty()
                && draft.format.spec().fixed() == null
                && DelimiterRule.named(rows.get(0).raw()) != null;
        int from = Math.max(draft.skipRows(), separatorLine ? 1 : 0);
        draft.data = from;
        if (!draft.format.hasHeader()) {
            if (draft.inferred && draft.format.hasOneDelimitedTable()) {
                draft.report("no-header", "no header, so the first row is data");
            }
            return;
        }
        int top = from + rows.from(from).find(row -> draft.guesses ? CellKind.hasContent(row) : row.filled() > 0);
        if (top < rows.size()) {
            draft.headerAt(top);
        }
        boolean found = CommentHeaderRule.apply(draft, from) || NamedHeaderRule.apply(draft);
        boolean guessed = draft.first && !draft.format.hasRecordTypes();
        draft.set("header", guessed && draft.given.header() == null ? true : null);
        if (draft.header == null) {
            draft.data = rows.size();
        } else if (guessed && !found) {
            byEvidence(draft, top);
        }
    }

    /** Fails a file that has only skipped rows. Publishing it as empty would replace the rows of its earlier version. */
    static void requireHeader(LayoutDraft draft) {
        if (draft.format.hasHeader()
                && draft.header == null
                && draft.data == draft.rows.size()
                && draft.rows.first(draft.skipRows()).any(row -> !row.raw().isBlank())) {
            throw new BadDataException(
                    "the file ends before its header, within the rows that 'skipRows' passes over; check that it is complete and belongs to this feed");
        }
    }

    /** The header is that of the largest table. Unless the feed says so, the file may turn out to have none. */
    private static void byEvidence(LayoutDraft draft, int top) {
        Rows rows = draft.rows;
        boolean open = draft.given.header() == null;
        boolean placed = draft.given.skipRows() != null;
        int at = placed ? top : Sections.largest(rows, top);
        draft.headerAt(at);
        FlatRow header = rows.get(at);
        HeaderEvidence evidence = HeaderEvidence.of(rows, at);
        int fuller = at + rows.from(at).find(row -> row.filled() > header.filled());
        String names = placed || at + 1 == rows.size() ? "" : namesBelow(rows, at, evidence);
        if (!names.isEmpty()) {
            throw new BadDataException(
                    header.line(),
                    "this row could be a title, since the next has " + names + "; write 'delimited: {skipRows: "
                            + (at + 1) + "}' in a feed if it is one, else 'delimited: {skipRows: " + at + "}'");
        } else if (open
                && ((evidence.alike() > 0 && evidence.unlike() == 0)
                        || !(fits(header, HeaderEvidence.below(rows, at)) || WidthRule.hasRowNames(draft, header)))) {
            draft.header = null;
            draft.data = draft.skipRows();
            draft.set("header", false);
        } else if (!placed && fuller < rows.size() && isRival(rows, fuller, header)) {
            throw new BadDataException(
                    header.line(),
                    "this row could be a title, or a header with blank names; write 'delimited: {skipRows: " + fuller
                            + "}' in a feed if the header is on line "
                            + rows.get(fuller).line() + ", else 'delimited: {skipRows: "
                            + at + "}', or 'delimited: {header: false}' if every row is data");
        } else if (open && !evidence.isPlausible()) {
            throw new BadDataException(
                    header.line(),
                    "this row could be the header or the first row of data; write 'delimited: {header: true}' or 'delimited: {header: false}' in a feed"
                            + (header.width() == 1 && !draft.head.isSheet()
                                    ? ". No delimiter was found: if the file has fixed widths, write 'fixed' and its columns instead"
                                    : ""));
        }
    }

    /** What makes the next row look more like a header than this one, if anything does. */
    private static String namesBelow(Rows rows, int at, HeaderEvidence evidence) {
        FlatRow next = rows.get(at + 1);
        if (next.width() < 2 || !HeaderEvidence.of(rows, at + 1).isPlausible()) {
            return "";
        } else if (2 * NameWords.count(next) >= next.width() && NameWords.count(next) > NameWords.count(rows.get(at))) {
            return "usual names of columns";
        }
        boolean text = evidence.unlike() + evidence.alike() == 0 && next.filled() == next.width();
        boolean small = text
                && NameWords.couldBeTitle(rows.get(at))
                && NameWords.standsOut(next, HeaderEvidence.below(rows, at + 1));
        return small ? "only small letters, unlike all others" : "";
    }

    /** Whether a row is the header if an emptier one above it is a padded title. */
    private static boolean isRival(Rows rows, int at, FlatRow title) {
        Rows body = HeaderEvidence.below(rows, at);
        return title.isFlush()
                && 2 * title.filled() <= rows.get(at).filled()
                && HeaderEvidence.of(rows, at).isPlausible()
                && 2 * body.count(row -> row.filled() > title.filled())
                        >= Math.max(body.size(), rows.get(at - 1) == title ? 0 : 1);
    }

    /** Whether the rows below could be the header's data. If none but a trailer has its width, its names would label the wrong values. */
    private static boolean fits(FlatRow header, Rows body) {
        int width = body.usualWidth();
        Rows data = body.first(Math.max(2, body.size() - 1));
        if (body.isEmpty() || data.any(row -> row.width() == header.width() && (width == 1 || row.width() > 1))) {
            return true;
        } else if (header.width() > width) {
            return header.fields().subList(1, width).stream().noneMatch(String::isBlank);
        }
        return header.width() > 1
                && (body.size() < 3 || (body.all(row -> row.isBlankFrom(header.width())) && !isShifted(header, body)));
    }

    /** Whether names stand one field to the left of the columns that suit them, so that the last field is no spare one. */
    private static boolean isShifted(FlatRow header, Rows body) {
        int shifted = 0;
        for (int i = 0; i < header.width(); i++) {
            shifted += Boolean.compare(suits(header, i, body, i + 1), suits(header, i, body, i));
        }
        return shifted > 0;
    }

    /** Whether a name promises what a column has: dates, numbers, or quotes that the name itself does not need. */
    private static boolean suits(FlatRow header, int field, Rows body, int column) {
        String name = header.cell(field);
        CellKind kind = body.column(column).kind();
        if (NameWords.DATE.matcher(name).matches()) {
            return kind.isMeasure() || (column == field && kind != CellKind.TEXT);
        } else if (NameWords.NUMBER.matcher(name).matches()) {
            return kind == CellKind.NUMBER || (column == field && kind == CellKind.BLANK);
        }
        return name.matches("\\w+")
                && SpacesRule.isQuoted(header, name)
                && body.all(row -> SpacesRule.isQuoted(row, row.cell(column)));
    }
}
