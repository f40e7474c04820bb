package dev.sluice.formats.sniff;

import dev.sluice.formats.sniff.ColumnProfile.Fit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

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
            Rows body = draft.body(20);
            if (body.size() > 1 && !body.get(0).repeats(header) && lacksMeasures(body.get(0), body.from(1))) {
                judge(draft, header, body);
            }
        }
    }

    /** Whether the rows below have numbers or dates, and a row has none in the columns that they use. */
    private static boolean lacksMeasures(CellRow row, Rows below) {
        return row.columns(CellKind::isMeasure).allMatch(i -> below.all(next -> next.isBlank(i)))
                && below.any(next -> next.has(CellKind::isMeasure));
    }

    private static void judge(LayoutDraft draft, CellRow header, Rows body) {
        CellRow row = body.get(0);
        // The rows of text at the top may outnumber the data, so they have no say in a column's kind.
        CellRow last = body.get(body.size() - 1);
        boolean keyed = last.kind(0).isValue() && last.has(CellKind::isMeasure);
        Predicate<CellRow> isData =
                next -> next.has(CellKind::isMeasure) && (!keyed || next.kind(0).isValue());
        int data = 1 + body.from(1).find(isData);
        TableProfile table = new TableProfile(body.from(data < body.size() ? data : 1));
        List<String> words = new ArrayList<>();
        boolean onlyWords = true;
        for (int i = 0; i < row.width; i++) {
            boolean filler = row.cell(i).matches(NO_UNIT);
            boolean word = !filler && table.fit(row, i) == Fit.UNLIKE && !recurs(row, i, draft.body());
            onlyWords &= word || filler;
            if (word) {
                words.add(row.cell(i));
            }
        }
        if (words.isEmpty()) {
            return;
        }
        boolean units = words.stream().allMatch(word -> word.matches(UNIT));
        boolean names = words.size() > 2
                || (onlyWords && (words.size() > 1 || row.cell(0).isEmpty()))
                || (data > 1 && keyed && row.kind(0) == CellKind.TEXT)
                || areNames(words, row, header);
        if (units && onlyWords) {
            draft.skipTo(draft.rows.indexOf(row) + 1, "units", "units");
        } else if ((units || names) && draft.first && draft.expected.isEmpty()) {
            throw row.fault(QUESTION.formatted(data, draft.rows.indexOf(row)));
        }
    }

    /** Whether other rows have a row's word in the same column, which makes it a value such as "absent". */
    private static boolean recurs(CellRow row, int column, Rows rows) {
        return rows.any(other -> other.cell(column).equals(row.cell(column)) && !other.repeats(row));
    }

    /** Whether a row with a word or two above numbers could be the header below a title. Names are written alike, unlike "Bob,unknown". */
    private static boolean areNames(List<String> words, CellRow row, CellRow header) {
        long cases = row.cells(CellKind.TEXT)
                .map(cell -> Character.isUpperCase(cell.charAt(0)))
                .distinct()
                .count();
        return row.filled >= header.filled
                && (words.size() == 1 ? !NameWords.fill(header) : !words.get(0).equals(words.get(1)))
                && (cases == 1 || NameWords.isPhrase(header));
    }
}
