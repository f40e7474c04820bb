package dev.sluice.formats.sniff;

import dev.sluice.engine.fault.BadDataException;
import dev.sluice.formats.flat.FlatRow;
import dev.sluice.formats.flat.Verdict;
import java.util.ArrayList;
import java.util.List;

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
            Rows body = draft.body().first(20);
            if (!body.all(UnitsRule::isWordy)
                    && isWordy(body.get(0))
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
        int wordy = body.find(
                next -> !isWordy(next) && (!dated || CellKind.of(next.cell(0)).isValue()));
        // The rows of text at the top may outnumber the data, so they have no say in a column's kind.
        Rows below = body.from(wordy < body.size() ? wordy : 1);
        int units = 0;
        List<String> words = new ArrayList<>();
        int others = 0;
        for (int i = 0; i < row.width(); i++) {
            String cell = row.cell(i);
            Column column = below.column(i);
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
        // Names differ and start with capitals, unlike words that stand for a number, such as "unknown".
        long names = words.stream()
                .filter(word -> Character.isUpperCase(word.charAt(0)))
                .distinct()
                .count();
        // A header with a phrase and no usual name may be a title, and then any different words could be the names.
        boolean rival = NameWords.count(header) == 0
                && header.fields().stream().anyMatch(cell -> cell.strip().contains(" "))
                && !words.isEmpty()
                && words.stream()
                                .filter(word -> Character.isLetter(word.charAt(0)))
                                .distinct()
                                .count()
                        == words.size();
        boolean doubtful = (units > 0 && words.isEmpty())
                || rival
                || names > 1
                || (wordy > 2 && (unlike > 1 || (dated && CellKind.of(row.cell(0)) == CellKind.TEXT)))
                || unlike > 2
                || (others == 0 && row.cell(0).isEmpty() && unlike > 0)
                || (others == 0 && unlike > 1 && row.raw().chars().noneMatch(Character::isDigit));
        if (units > 0 && words.size() + others == 0) {
            skipTo(draft, draft.rows.indexOf(row) + 1, "units", "units");
        } else if (doubtful && draft.first && draft.expected.isEmpty() && body.size() > 2) {
            throw new BadDataException(
                    row.line(),
                    "the row under the header has text above numbers, so it could be units or a second header; write"
                            + " 'delimited: {skipAfterHeader: " + wordy
                            + "}' in a feed to skip it, or 0 to read it as data. If it is the header, write 'delimited: {skipRows: "
                            + draft.rows.indexOf(row) + "}'");
        }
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
