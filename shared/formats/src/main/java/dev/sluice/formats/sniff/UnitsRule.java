package dev.sluice.formats.sniff;

import dev.sluice.engine.fault.BadDataException;
import dev.sluice.formats.flat.FlatRow;
import dev.sluice.formats.flat.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Rules units and skip-after-header: what stands between the header and the data, such as {@code ,kg,EUR}. */
final class UnitsRule {
    private static final String MEASURE = "(?:[kcmµμnhMG]?(?:g|m|[lL]|s|Hz|Pa|Wh?|V|J|bar|mol)|[km][AN]|[kKMGT]i?B"
            + "|t|h|min|sec|lbs?|oz|ft|mi|mph|rpm|psi|ppm|ha|kcal|dB|deg|°[CF]?|pcs|Stk\\.?|days|hours|years|%|‰"
            + "|[kM]?(?:\\p{Sc}|EUR|USD|GBP|CHF|JPY|CNY|CAD|AUD|NZD|INR|BRL|MXN|SEK|NOK|DKK|PLN|CZK|ZAR))[23²³]?";
    private static final String UNIT = "(\\[|\\(|in )?" + MEASURE + "(?:/" + MEASURE + ")*[\\])]?|\\[[^\\]\\d]+]";

    private UnitsRule() {}

    static void apply(LayoutDraft draft) {
        Integer written = draft.given.skipAfterHeader();
        if (written != null) {
            skipTo(draft, draft.data + written, "skip-after-header", "skipped by 'skipAfterHeader'");
        } else if (draft.header != null
                && draft.header.width() > 1
                && draft.guesses
                && draft.format.spec().fixed() == null) {
            if (draft.data < draft.rows.size() && CellKind.isRule(draft.rows.get(draft.data))) {
                skipTo(draft, draft.data + 1, "rule", "a drawn line");
            }
            Rows body = draft.body(20);
            if (!body.from(1).all(UnitsRule::isWordy)
                    && !hasMeasure(body)
                    && !body.get(0).fields().equals(draft.header.fields())) {
                skipUnits(draft, draft.header, body);
            }
        }
    }

    private static void skipUnits(LayoutDraft draft, FlatRow header, Rows body) {
        FlatRow row = body.get(0);
        FlatRow last = body.get(body.size() - 1);
        boolean dated = body.column(0).kind().isValue()
                || (CellKind.of(last.cell(0)).isValue() && CellKind.count(last, CellKind::isMeasure) > 1);
        int wordy = 1
                + body.from(1)
                        .find(next -> !isWordy(next)
                                && (!dated || CellKind.of(next.cell(0)).isValue()));
        // The rows of text at the top may outnumber the data, so they have no say in a column's kind.
        Rows below = body.from(wordy < body.size() ? wordy : 1);
        int units = 0;
        List<String> words = new ArrayList<>();
        int others = 0;
        for (int i = 0; i < row.width(); i++) {
            String cell = row.cell(i);
            ColumnProfile column = below.column(i);
            if (cell.matches("|-|\\[-]")
                    || ((i == 0 || column.kind() != CellKind.NUMBER)
                            && cell.matches("(?i)[\\[(]?(units?|einheit):?[\\])]?"))) {
                continue;
            } else if (CellKind.of(cell) == CellKind.MISSING) {
                return;
            } else if (!column.kind().isValue()
                    || CellKind.of(cell) == column.kind()
                    || column.values().contains(cell)) {
                others++;
            } else if (cell.matches(UNIT)) {
                units++;
            } else {
                words.add(cell);
            }
        }
        int unlike = units + words.size();
        boolean doubtful = (units > 0 && words.isEmpty())
                || unlike > 2
                || (wordy > 2 && (unlike > 1 || (dated && CellKind.of(row.cell(0)) == CellKind.TEXT)))
                || (others == 0
                        && (row.cell(0).isEmpty()
                                ? unlike > 0
                                : unlike > 1 && !row.raw().matches("(?s).*\\d.*")));
        if (units > 0 && words.size() + others == 0) {
            skipTo(draft, draft.rows.indexOf(row) + 1, "units", "units");
        } else if (draft.first
                && draft.expected.isEmpty()
                && ((doubtful && body.size() > 2) || areNames(words, header, row, body))) {
            throw new BadDataException(
                    row.line(),
                    "the row under the header has text above numbers, so it could be units or a second header; write"
                            + " 'delimited: {skipAfterHeader: " + wordy
                            + "}' in a feed to skip it, or 0 to read it as data. If it is the header, write 'delimited: {skipRows: "
                            + draft.rows.indexOf(row) + "}'");
        }
    }

    /** Whether a row's words above numbers could be names below a title, and do not just stand for numbers as "unknown" does. */
    private static boolean areNames(List<String> words, FlatRow header, FlatRow row, Rows body) {
        long capitals = words.stream()
                .filter(word -> Character.isUpperCase(word.charAt(0)))
                .distinct()
                .count();
        boolean distinct = !words.isEmpty() && Set.copyOf(words).size() == words.size();
        boolean phrase = NameWords.count(header) == 0
                && header.fields().stream().anyMatch(cell -> cell.strip().contains(" "));
        boolean full = row.filled() == header.filled() && CellKind.isText(row) && !isWordy(body.get(1));
        // Names are all written alike, whereas data has "Bob,unknown".
        boolean alike = NameWords.isSmall(row) || capitals == words.size();
        return ((capitals > 1 || (distinct && phrase)) && (full || body.size() > 2))
                || (distinct
                        && full
                        && (NameWords.standsOut(row, body.from(1)) || (alike && NameWords.couldBeTitle(header))));
    }

    /** Whether the first row has a number or date in a column that the others use. */
    private static boolean hasMeasure(Rows body) {
        FlatRow first = body.get(0);
        return IntStream.range(0, first.width())
                .anyMatch(i -> CellKind.of(first.cell(i)).isMeasure()
                        && body.from(1).any(row -> !row.cell(i).isEmpty()));
    }

    private static boolean isWordy(FlatRow row) {
        return CellKind.count(row, CellKind::isMeasure) == 0;
    }

    private static void skipTo(LayoutDraft draft, int end, String rule, String text) {
        for (; draft.data < Math.min(end, draft.rows.size()); draft.data++) {
            FlatRow row = draft.rows.get(draft.data);
            draft.decide(row.raw().isBlank() ? Verdict.blank(row) : Verdict.skip(row, rule, text));
        }
    }
}
