package dev.sluice.formats.sniff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.FixedSpec;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.formats.flat.FileHead;
import dev.sluice.formats.flat.FlatFormat;
import dev.sluice.formats.flat.FlatLayout;
import dev.sluice.formats.flat.HeaderNames;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes every guess about a flat file's layout, once, before it is read. docs/guesses.md describes the rules. */
public final class Sniffer {
    private Sniffer() {}

    /** The layout of a file whose feed is complete. */
    public static FlatLayout sniff(FlatFormat format, FileHead head) throws IOException {
        return layout(applyRules(new LayoutDraft(format, head, format.columns(), false)), false);
    }

    /** The layout for inferring types, in which every row that may be data is. The header has the expected columns. */
    public static FlatLayout sniffForTypes(FlatFormat format, FileHead head, List<ColumnSpec> expected)
            throws IOException {
        return layout(applyRules(new LayoutDraft(format, head, expected, false)), true);
    }

    /** The settings to pin for a feed's first file, and the cells of its header. */
    public record FirstFile(Map<String, Object> settings, List<String> names) {}

    public static FirstFile sniffFirst(FlatFormat format, FileHead head) throws IOException {
        LayoutDraft draft = applyRules(new LayoutDraft(format, head, format.columns(), true));
        List<String> cells = draft.headerCells();
        return new FirstFile(draft.pinned, HeaderNames.of(cells, cells.size()));
    }

    /** The cells of the header, if any, of a file that may have nothing to do with the feed. */
    public static List<String> header(FlatFormat format, FileHead head) throws IOException {
        LayoutDraft draft = new LayoutDraft(format, head, format.columns(), false);
        findHeader(draft);
        return draft.headerCells();
    }

    private static void findHeader(LayoutDraft draft) throws IOException {
        DelimiterRule.apply(draft);
        SpacesRule.apply(draft);
        StackedHeaderRule.apply(draft);
        HeaderRule.apply(draft);
    }

    /** A rule changes the draft if it matches, and fails the file if it is ambiguous. */
    private static LayoutDraft applyRules(LayoutDraft draft) throws IOException {
        findHeader(draft);
        if (draft.format.hasHeader()
                && draft.header == null
                && draft.data == draft.rows.size()
                && draft.rows.first(draft.skipRows()).any(row -> !row.raw.isBlank())) {
            // Publishing it as empty would replace the rows of its earlier version.
            throw new BadDataException(
                    "the file ends before its header, within the rows that 'skipRows' passes over; check that it is complete and belongs to this feed");
        }
        WidthRule.apply(draft);
        Sections.apply(draft);
        UnitsRule.apply(draft);
        WidthRule.applyToShortRows(draft);
        return draft;
    }

    private static FlatLayout layout(LayoutDraft draft, boolean inferring) throws IOException {
        return new FlatLayout(
                draft.dialect,
                draft.rows.first(draft.data).sources(),
                draft.header == null ? null : draft.header.source,
                draft.width,
                draft.verdicts,
                draft.restRejected,
                byteLength(draft),
                OddRowFilter.of(draft, inferring),
                draft.decisions);
    }

    /** Rule byte-widths: the length in bytes that all the first rows of a fixed-width file have, if no unit is written; else 0. */
    private static int byteLength(LayoutDraft draft) {
        FixedSpec fixed = draft.format.spec().fixed();
        if (fixed == null || fixed.unit() != null || fixed.recordLength() != null || !draft.guesses) {
            return 0;
        }
        Rows body = draft.body();
        Set<Integer> bytes = body.tally(row -> row.raw.getBytes(UTF_8).length).keySet();
        Set<Integer> characters =
                body.tally(row -> (int) row.raw.codePoints().count()).keySet();
        if (bytes.size() != 1 || body.size() < 2 || !draft.head.isUtf8()) {
            return 0;
        } else if (characters.size() > 1) {
            draft.report("byte-widths", "widths count bytes, since the rows have one length only in bytes");
        }
        return characters.size() > 1 || characters.equals(bytes) ? Collections.max(bytes) : 0;
    }
}
