package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Rules title and other-table: divides the head of a file into tables, and decides what becomes of all but the feed's. */
final class Sections {
    /** More rows of several cells than this, in one block, are a table whatever they hold. */
    private static final int LONGEST_LIST = 50;

    /** The rows from a table's header to the next one. */
    private record Section(int start, int end, long weight) {}

    private Sections() {}

    /** Where the largest table starts. */
    static int largest(Rows rows, int from) {
        return Collections.max(of(rows, from), Comparator.comparingLong(Section::weight)).start;
    }

    /** The first section starts at {@code from}, whatever that row is. */
    private static List<Section> of(Rows rows, int from) {
        List<Section> sections = new ArrayList<>();
        int start = from;
        int fullest = 0;
        long count = 0;
        for (int at = from; at < rows.size(); at++) {
            if (!isDecoration(rows.get(at))) {
                if (at > start && startsTable(rows, start, at, rows.get(at).filled > fullest)) {
                    // Pairs without a header above a wider table are its properties, and count as one column.
                    boolean title = fullest < 3
                            && rows.get(at).filled > 2
                            && !RowFit.at(rows, start).mayBeHeader();
                    sections.add(new Section(start, at, title ? count : count * fullest * fullest));
                    start = at;
                    count = fullest = 0;
                }
                fullest = Math.max(fullest, rows.get(at).filled);
                count++;
            }
        }
        sections.add(new Section(start, rows.size(), count * fullest * fullest));
        return sections;
    }

    /** A header must be set off from the rows above: by being fuller than all of them, by a gap, or by its width. */
    private static boolean startsTable(Rows rows, int start, int at, boolean fuller) {
        CellRow row = rows.get(at);
        CellRow previous = rows.get(at - 1);
        boolean gap = isDecoration(previous) || (at > 1 && previous.filled == 1 && isDecoration(rows.get(at - 2)));
        boolean resized = row.width != previous.width
                && row.width != rows.get(start).width
                && at + 1 < rows.size()
                && rows.get(at + 1).width == row.width;
        if (!(gap || resized || fuller)
                || row.repeats(rows.get(start))
                || row.cell(row.source.firstFilled()).endsWith(":")) {
            return false;
        }
        RowFit fit = RowFit.at(rows, at);
        boolean named = fit.isHeader() || (fit.hasOnlyNames() && NameWords.fill(row));
        Rows above = rows.first(at).from(start);
        if (row.filled < 2) {
            return gap
                    && fit.isHeader()
                    && rows.first(at + 5).all(any -> any.width == 1)
                    && !above.any(title -> title.kind(0).isValue());
        }
        // A spreadsheet pads a title with delimiters, so it looks like a header with blank names, or a row that lacks
        // values.
        ColumnProfile keys = rows.below(at - 1).column(0);
        Predicate<CellRow> isPhrase =
                title -> title.filled == 1 && title.cell(0).contains(" ") && !keys.resembles(title.cell(0));
        Predicate<CellRow> isTitle = title -> !title.hasContent()
                || title.isComment()
                || title.width == 1
                || (gap || named ? !couldBeData(title, row) : isPhrase.test(title));
        return (fuller && fit.mayBeHeader() && above.all(isTitle))
                || (fit.hasOnlyNames() && (named ? gap || resized : gap && resized));
    }

    /** Whether a row is blank, a comment or a drawn line. */
    private static boolean isDecoration(CellRow row) {
        return !row.hasContent() || row.raw.startsWith("# ");
    }

    /** Whether a row is as wide as the header, fills most of it, and is more than a label with a value. */
    static boolean couldBeData(CellRow row, CellRow header) {
        boolean hasValues = row.has(CellKind::isValue);
        return row.filled > (row.kind(0) == CellKind.TEXT ? 2 : 1)
                && row.width >= header.width
                && !(row.isRule() || row.isComment())
                && (row.filled >= header.filled
                        || (hasValues
                                && 2 * row.filled > header.filled
                                && !row.cell(0).isEmpty()
                                && !row.source.isFlush()));
    }

    static void apply(LayoutDraft draft) throws IOException {
        CellRow header = draft.header;
        int top = header == null ? draft.data : draft.rows.find(row -> row.source.line() >= header.source.line());
        skipTitles(draft, top);
        if (header != null && draft.guesses && draft.format.hasOneDelimitedTable() && header.width > 1) {
            List<Section> sections = of(draft.rows, header.isComment() ? draft.data : top);
            for (Section other : sections.subList(1, sections.size())) {
                if (other.start >= draft.data && !draft.rows.get(other.start).repeats(header)) {
                    int heading = draft.rows.get(other.start - 1).filled == 1 ? 1 : 0;
                    String problem = reject(draft, other.start - heading, other.start, other.end);
                    draft.restRejected = other.end == draft.rows.size() && !draft.isWhole() ? problem : null;
                }
            }
        }
    }

    /** What stands above the header is skipped, unless it is a table itself or could be a row of this one. */
    private static void skipTitles(LayoutDraft draft, int header) {
        Rows rows = draft.rows.first(header);
        for (int start = draft.skipRows(), end; start < header; start = end + 1) {
            end = start + rows.from(start).find(row -> row.filled == 0);
            Rows cells = rows.first(end).from(start).where(row -> row.filled > 1 && !row.isComment());
            if (isTable(cells) || cells.any(row -> draft.header != null && couldBeData(row, draft.header))) {
                int top = start + rows.from(start).indexOf(cells.get(0));
                reject(draft, top, top, end);
            }
        }
        boolean rejects = !draft.verdicts.isEmpty();
        rows.forEach(row ->
                draft.decide(row.filled == 0 ? Verdict.blank(row.source) : Verdict.skip(row.source, "title", "title")));
        if (draft.first
                && !rejects
                && draft.given.skipRows() == null
                && !draft.pinned.containsKey("comment")
                && rows.any(row -> row.filled > 0 && DelimiterRule.named(row.raw) == null)) {
            draft.set("skipRows", header);
        }
    }

    /** A list of properties has labels with colons, or pairs of a label and a value of any kind. A table's rows are alike. */
    private static boolean isTable(Rows rows) {
        if (rows.size() < 2 || rows.get(0).cell(0).endsWith(":")) {
            return false;
        }
        boolean headed = RowFit.at(rows, 0).isHeader() && !rows.get(0).raw.matches("(?s).*\\d\\d.*");
        int wide = rows.count(row -> row.filled > 2 || row.kind(0).isValue());
        int shapes = rows.from(1)
                .tally(row -> IntStream.range(0, row.width).mapToObj(row::kind).toList())
                .size();
        return wide > (headed ? 1 : 2) || rows.size() > (headed ? 2 : shapes == 1 ? 5 : LONGEST_LIST);
    }

    /** Rejects the rows of another table, and returns why. */
    private static String reject(LayoutDraft draft, int from, int header, int to) {
        String problem = "the row belongs to another table, which starts on line "
                + draft.rows.get(header).source.line() + "; a feed with 'delimited: {skipRows: " + header
                + "}' reads that table";
        for (CellRow row : draft.rows.first(to).from(from).where(row -> !isDecoration(row))) {
            draft.decide(Verdict.reject(row.source, "other-table", "another table, rejected", problem));
        }
        return problem;
    }
}
