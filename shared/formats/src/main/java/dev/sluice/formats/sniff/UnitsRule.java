package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.Verdict;
import dev.sluice.formats.sniff.ColumnProfile.Fit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Rules units and skip-after-header: what stands between the header and the data, such as {@code ,kg,EUR}. */
final class UnitsRule {
    private static final String MEASURE = "(?:[kcmµμnhMG]?(?:g|m|[lL]|s|Hz|Pa|Wh?|V|J|bar|mol)|[km][AN]|[kKMGT]i?B"
            + "|t|h|min|sec|lbs?|oz|ft|mi|mph|rpm|psi|ppm|ha|kcal|dB|deg|°[CF]?|pcs|Stk\\.?|days|hours|years|%|‰"
            + "|[kM]?(?:\\p{Sc}|EUR|USD|GBP|CHF|JPY|CNY|CAD|AUD|NZD|INR|BRL|MXN|SEK|NOK|DKK|PLN|CZK|ZAR))[23²³]?";
    private static final String UNIT = "(\\[|\\(|in )?" + MEASURE + "(?:/" + MEASURE + ")*[\\])]?|\\[[^\\]\\d]+]";
    private static final String NO_UNIT = "|-|\\[-]|(?i)[\\[(]?(units?|einheit):?[\\])]?";
    private static final String QUESTION =
            "the row under the header has text above numbers, so it could be units or a second header; write"
                    + " 'delimited: {skipAfterHeader: %s}' in a feed to skip it, or 0 to read it as data. If it is the"
                    + " header, write 'delimited: {skipRows: %s}'";

    private static final String UNLIKE =
            "the row under the header is unlike all others, so it could be units or a second"
                    + " header; write 'delimited: {skipAfterHeader: 1}' in a feed to skip it, or 0 to read it as data";
    private static final int FEW_ROWS = 3;

    private UnitsRule() {}

    static void apply(LayoutDraft draft) {
        Integer written = draft.given.skipAfterHeader();
        CellRow header = draft.header;
        if (written != null) {
            draft.skipTo(draft.data + written, "skip-after-header", "skipped by 'skipAfterHeader'");
        } else if (header != null
                && header.width > 1
                && draft.guesses
                && draft.format.spec().fixed() == null) {
            if (draft.rows.from(draft.data).first(1).any(CellRow::isRule)) {
                draft.skipTo(draft.data + 1, "rule", "a drawn line");
            }
            Rows body = draft.body(20).withoutFooter();
            if (body.size() > 1 && !body.get(0).repeats(header) && lacksMeasures(body.get(0), body.from(1))) {
                judge(draft, header, body);
            }
        }
    }

    /** Whether a row has no number or date in the columns that the rows below use. A lone first cell is a heading. */
    private static boolean lacksMeasures(CellRow row, Rows below) {
        return (row.filled > 1 || row.isBlank(0))
                && row.columns(CellKind::isMeasure).allMatch(i -> below.all(next -> next.isBlank(i)));
    }

    private static void judge(LayoutDraft draft, CellRow header, Rows body) {
        CellRow row = body.get(0);
        // The rows of text at the top may outnumber the data, so they have no say in a column's kind.
        boolean keyed = body.get(body.size() - 1).kind(0).isValue();
        Predicate<CellRow> isData =
                next -> next.has(CellKind::isMeasure) && (!keyed || next.kind(0).isValue());
        int above = 1 + body.from(1).find(isData);
        Rows table = body.from(above);
        List<String> words = new ArrayList<>();
        boolean onlyWords = true;
        for (int i = 0; i < row.width; i++) {
            boolean word = !row.cell(i).matches(NO_UNIT) && table.column(i).fit(row.cell(i), row.kind(i)) == Fit.UNLIKE;
            if (word && row.hasWordForNumber(i, draft.body().from(above))) {
                return;
            } else if (word) {
                words.add(row.cell(i));
            }
            onlyWords &= word || row.cell(i).matches(NO_UNIT);
        }
        boolean units = !words.isEmpty() && words.stream().allMatch(word -> word.matches(UNIT));
        boolean rival = row.filled >= header.filled
                && Set.copyOf(words).size() > (NameWords.fill(header) ? 1 : 0)
                && (!row.isMixed() || NameWords.isPhrase(header));
        boolean names = words.size() > 2 || rival || (onlyWords && row.isBlank(0));
        if (units && onlyWords) {
            draft.skipTo(draft.rows.indexOf(row) + 1, "units", "units");
        } else if (!words.isEmpty() && (units || names) && draft.first && draft.expected.isEmpty()) {
            throw row.fault(QUESTION.formatted(above, draft.rows.indexOf(row)));
        } else if (draft.inferred && isUnlike(row, body.from(1))) {
            draft.decide(Verdict.reject(row.source, "doubtful-units", "may be units, rejected", UNLIKE));
        }
    }

    /**
     * Whether a row is unlike the table in its first cell and in most others. The rest may be in small letters, as units
     * are, but no cell may recur below. Any words will do if it lacks its first cell and two numbers or dates. In a
     * table of text alone, one cell must be a known unit or in brackets, since the root of a hierarchy is unlike the rest too.
     */
    private static boolean isUnlike(CellRow row, Rows table) {
        IntStream lacking =
                row.columns(CellKind.BLANK::equals).filter(i -> table.kind(i).isMeasure() && table.isNew(row, i));
        boolean keyless = row.isBlank(0) && lacking.count() > 1;
        int unlike = 0;
        for (int i = 0; i < row.width; i++) {
            String cell = row.cell(i);
            boolean unusual = keyless
                    || table.isNew(row, i)
                    || cell.matches(UNIT)
                    || table.column(i).excludes(cell, FEW_ROWS);
            if (table.column(i).values().contains(cell) || (!unusual && (i == 0 || cell.matches("\\p{Lu}.*")))) {
                return false;
            }
            unlike += unusual ? 1 : 0;
        }
        boolean telling = row.cells(CellKind.TEXT).anyMatch(cell -> cell.matches(UNIT + "|\\(.*\\)"))
                || IntStream.range(0, row.width).anyMatch(i -> table.kind(i).isMeasure());
        return telling && table.size() > 2 && row.cells(CellKind.TEXT).count() > 1 && 2 * unlike > row.width;
    }
}
