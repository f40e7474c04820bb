package dev.sluice.formats.sniff;

import java.io.IOException;

/** Rules header and no-header: finds the header by the feed's names, or else as the row that differs from the columns below it. */
final class HeaderRule {
    private static final String TITLE_OR_HEADER =
            "this row could be a title; write 'delimited: {skipRows: %s}' in a feed if the header is on line %s, else"
                    + " 'delimited: {skipRows: %s}', or 'delimited: {header: false}' if every row is data";
    private static final String HEADER_OR_DATA = "this row could be the header or the first row of data; write"
            + " 'delimited: {header: true}' or 'delimited: {header: false}' in a feed";
    private static final String NO_DELIMITER =
            ". No delimiter was found: if the file has fixed widths, write 'fixed' and its columns instead";

    private HeaderRule() {}

    static void apply(LayoutDraft draft) throws IOException {
        Rows rows = draft.rows;
        boolean separatorLine =
                draft.format.spec().fixed() == null && rows.first(1).any(row -> DelimiterRule.named(row.raw) != null);
        int from = Math.max(draft.skipRows(), separatorLine ? 1 : 0);
        draft.data = from;
        if (!draft.format.hasHeader()) {
            if (draft.inferred && draft.format.hasOneDelimitedTable()) {
                draft.report("no-header", "no header, so the first row is data");
            }
            return;
        }
        int top = from + rows.from(from).find(row -> draft.guesses ? row.hasContent() : row.filled > 0);
        if (top < rows.size()) {
            draft.headerAt(top);
        }
        boolean found = CommentHeaderRule.apply(draft, from) || NamedHeaderRule.apply(draft);
        boolean guessed = draft.first && !draft.format.hasRecordTypes();
        draft.set("header", guessed && draft.given.header() == null ? true : null);
        if (draft.header == null) {
            draft.data = rows.size();
        } else if (guessed && !found) {
            guess(draft, draft.given.skipRows() == null ? Sections.largest(rows, top) : top);
        }
    }

    /** Takes a table's first row for its header. Unless the feed says so, it may turn out to be data or a title. */
    private static void guess(LayoutDraft draft, int at) {
        Rows rows = draft.rows;
        CellRow header = rows.get(at);
        RowFit fit = RowFit.at(rows, at);
        draft.headerAt(at);
        boolean open = draft.given.header() == null;
        boolean data = open && (fit.isData() || !WidthRule.couldHead(draft, header, rows.below(at)));
        boolean lone = header.filled == 1 && header.width > 2 && !NameWords.fill(header);
        int rival = hasBetterNamesBelow(rows, at, fit) ? at + 1 : data ? -1 : fullerHeader(rows, at);
        if (rival >= 0 && draft.given.skipRows() == null) {
            throw header.fault(
                    TITLE_OR_HEADER.formatted(rival, rows.get(rival).source.line(), at));
        } else if (data) {
            draft.header = null;
            draft.data = draft.skipRows();
            draft.set("header", false);
        } else if (open && (!fit.mayBeHeader() || lone)) {
            throw header.fault(HEADER_OR_DATA + (header.width == 1 && !draft.head.isSheet() ? NO_DELIMITER : ""));
        }
    }

    /** Whether the next row has more of the usual names, or periods as names, or in a table of text the small letters of names. */
    private static boolean hasBetterNamesBelow(Rows rows, int at, RowFit fit) {
        RowFit second = at + 1 < rows.size() && rows.get(at + 1).width > 1 ? RowFit.at(rows, at + 1) : null;
        if (second == null || !second.mayBeHeader()) {
            return false;
        }
        CellRow row = rows.get(at);
        CellRow next = rows.get(at + 1);
        Rows below = rows.below(at + 1);
        boolean usual = 2 * NameWords.count(next) >= next.width && NameWords.count(next) > NameWords.count(row);
        boolean periods = next.has(CellKind::isMeasure) && second.alike() == 0;
        boolean small = next.filled == next.width && next.isSmall() && !below.isEmpty() && !NameWords.fill(row);
        boolean standsOut = !below.any(CellRow::isSmall) || (row.isSmall() && NameWords.isPhrase(row));
        return usual || periods || (fit.unlike() + fit.alike() == 0 && small && standsOut);
    }

    /** A title that is padded with delimiters looks like a header with blank names. Returns the header if it is one, or -1. */
    private static int fullerHeader(Rows rows, int title) {
        int filled = rows.get(title).filled;
        int at = title + rows.from(title).find(row -> row.filled > filled);
        if (at == rows.size() || !rows.get(title).source.isFlush() || (filled > 1 && filled == rows.get(title).width)) {
            return -1;
        }
        Rows body = rows.below(at);
        boolean fuller = body.isEmpty() ? at == title + 1 : body.share(row -> row.filled > filled) > 0.5;
        return fuller && RowFit.at(rows, at).mayBeHeader() ? at : -1;
    }
}
