package dev.sluice.formats.sniff;

import dev.sluice.core.feed.RowsSpec;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import dev.sluice.formats.flat.SheetText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Rules row-names, stray-cell, trailing-delimiters, short-rows and doubled-line-ends: how many fields a row has, and what it
 * means if the header, the feed or some rows have another number.
 */
final class WidthRule {
    private static final int ROWS = 20;
    private static final int HABIT = 3;

    private WidthRule() {}

    static void apply(LayoutDraft draft) {
        if (!draft.format.hasOneDelimitedTable()) {
            return;
        }
        Rows body = draft.body(ROWS);
        int usual = body.share(row -> row.width > 1) < 0.5 ? Math.min(1, body.size()) : body.usualWidth();
        List<String> cells = new ArrayList<>(draft.headerCells());
        if (draft.header != null && draft.format.bindsByName() && hasRowNames(draft, draft.header)) {
            cells.add(0, "");
            draft.rename(draft.header, cells, "row-names", "the header has no name for the first column");
        } else if (draft.header != null && draft.head.isSheet() && hasStrayCell(cells, usual)) {
            String text = "a cell far to the right of the header names no column";
            draft.rename(draft.header, cells.subList(0, usual), "stray-cell", text);
        }
        CellRow header = draft.header;
        boolean headerTrails = header != null
                && usual > 0
                && usual < header.width
                && header.source.isBlankFrom(usual)
                && !body.any(row -> row.width == header.width);
        int named = header == null || headerTrails ? usual : withTrailing(draft, body, header.width, usual);
        int declared = draft.format.declaredWidth();
        boolean placed = draft.given.longRows() == null
                && draft.format.columns().stream()
                        .anyMatch(column -> column.flat().field() != null);
        draft.width = declared == 0 || placed ? Math.max(declared, named) : withTrailing(draft, body, declared, usual);
        if (header != null && draft.width > Math.max(header.width, declared)) {
            draft.report(
                    "trailing-delimiters", "the rows end with a delimiter that the header lacks, so it adds no column");
        }
        if (declared > 1 && !body.isEmpty() && body.all(row -> row.source.broken() || row.width != declared)) {
            refuseOtherDelimiter(draft, body, declared);
        }
    }

    /** Whether rows that lack fields are the writer's habit. */
    static void applyToShortRows(LayoutDraft draft) {
        Rows rows = draft.rows;
        if (draft.width == 1 && draft.guesses && draft.given.emptyRows() == null) {
            if (rows.size() > 2
                    && IntStream.range(0, rows.size())
                            .allMatch(i -> rows.get(i).raw.isEmpty() == (i % 2 == 1))) {
                draft.dialect = draft.dialect.with("emptyRows", RowsSpec.EmptyRows.SKIP);
                draft.report("doubled-line-ends", "every second line is blank, so those are no rows");
            }
        } else if (draft.width > 1 && draft.first && draft.inferred && draft.given.shortRows() == null) {
            Rows body = draft.body().withoutFooter();
            Rows shorter = body.where(row -> row.width < draft.width && row.width > 1);
            // A row whose last value would suit the last column could as well lack a field in the middle.
            Predicate<CellRow> doubtful =
                    row -> row.filled > 1 && body.column(draft.width - 1).resembles(row.cell(row.width - 1));
            if (shorter.size() >= HABIT && 10 * shorter.size() >= body.size() && !shorter.any(doubtful)) {
                draft.set("shortRows", RowsSpec.ShortRows.PAD);
            }
        }
    }

    /** Whether the rows below could be a header's data. If none but a trailer has its width, its names would label the wrong values. */
    static boolean couldHead(LayoutDraft draft, CellRow header, Rows body) {
        int width = body.usualWidth();
        Rows data = body.first(Math.max(2, body.size() - 1));
        if (body.isEmpty()
                || data.any(row -> row.width == header.width && (width == 1 || row.width > 1))
                || hasRowNames(draft, header)) {
            return true;
        } else if (header.width > width) {
            return IntStream.range(1, width).noneMatch(header::isBlank);
        }
        // The last field is no spare one if the names stand one field to the left of the columns that suit them.
        int shifted = IntStream.range(0, header.width)
                .map(i -> Boolean.compare(suits(header, i, body, i + 1), suits(header, i, body, i)))
                .sum();
        return header.width > 1
                && (body.size() < 3 || (body.all(row -> row.source.isBlankFrom(header.width)) && shifted <= 0));
    }

    /** Whether a name promises what a column has: dates, numbers, or quotes that the name itself does not need. */
    private static boolean suits(CellRow header, int field, Rows table, int column) {
        String name = header.cell(field);
        CellKind kind = table.kind(column);
        if (NameWords.DATE.matcher(name).matches()) {
            return kind.isMeasure() || (column == field && kind != CellKind.TEXT);
        } else if (NameWords.NUMBER.matcher(name).matches()) {
            return kind == CellKind.NUMBER || (column == field && kind == CellKind.BLANK);
        }
        return name.matches("\\w+") && header.quotes(name) && table.all(row -> row.quotes(row.cell(column)));
    }

    private static boolean hasStrayCell(List<String> header, int usual) {
        int end = usual + SheetText.WIDEST_GAP;
        return usual > 0
                && header.size() > end
                && String.join("", header.subList(usual, end)).isBlank();
    }

    /** Statistics programs write a label before each row, and nothing above it. Those that use commas quote their names. */
    private static boolean hasRowNames(LayoutDraft draft, CellRow header) {
        Rows body = draft.body(ROWS);
        if (body.isEmpty()
                || header.cell(0).isEmpty()
                || body.any(row -> row.width != header.width + 1)
                || body.all(row -> row.source.isBlankFrom(header.width))
                || body.tally(row -> row.cell(0)).size() < body.size()) {
            return false;
        } else if (!draft.format.columns().isEmpty()) {
            return draft.format.columns().get(0).sourceNames().contains("column_1");
        }
        boolean spaced = draft.delimiter().isBlank() && header.width > 1;
        return (header.source.quoted() && body.all(row -> row.raw.startsWith("\"")))
                || (spaced && body.kind(0) != body.kind(1));
    }

    /** The usual width of the first rows, if it is their habit to end with delimiters after this many fields. */
    private static int withTrailing(LayoutDraft draft, Rows body, int width, int usual) {
        Rows wider = body.where(row -> row.width == usual);
        int trailing = wider.count(row -> row.source.isBlankFrom(width));
        boolean habit = 2 * trailing >= wider.size() && trailing > body.count(row -> row.width == width);
        return usual > width && draft.given.longRows() == null && habit ? usual : width;
    }

    /** Without names to go by, a file with another delimiter could pass for one of short rows. */
    private static void refuseOtherDelimiter(LayoutDraft draft, Rows body, int width) {
        for (String other : DelimiterRule.USUAL) {
            if (!other.equals(draft.dialect.delimiter())
                    && body.all(row -> row.raw.split(Pattern.quote(other), -1).length == width)) {
                throw new BadDataException(
                        ErrorCode.FEED_MISMATCH,
                        "the rows have the feed's " + width + " fields only if split at " + DelimiterRule.shown(other)
                                + "; check 'delimiter'");
            }
        }
    }
}
