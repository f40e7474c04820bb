package dev.sluice.formats.sniff;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The commonest words of column names. Among text, only their meaning tells "Name,Town" from "Ann,Paris". */
final class NameWords {
    static final Pattern DATE = Pattern.compile("(?i)(.*[ _])?(date|datum|fecha|timestamp)");
    static final Pattern NUMBER = Pattern.compile(
            "(?i)(.*[ _])?(amount|price|cost|balance|total|qty|quantity|count|age|betrag|preis|montant)");
    private static final Pattern TEXT = Pattern.compile("(?i)(name|(?<!\\p{L})(id|no|nr|key|code|iso|title|type|kind"
            + "|class|group|category|description|label|value|text|status|item|product|customer|company|department|first|user|role"
            + "|city|town|state|region|country|capital|location|address|author|genre|colou?r|brand|model|team|owner|language|english"
            + "|word|term|question|source|target|from|parent|old|field|column|table|file|host|tag|comment|note|subject|gender"
            + "|employee|supplier|vendor|account|contact|email|species|year|age|time"
            + "|land|ort|stadt|nom|nombre|nome|naam|ville|pays|ciudad))s?(?!\\p{L})");
    private static final Predicate<String> MEASURE = DATE.asMatchPredicate().or(NUMBER.asMatchPredicate());
    private static final Predicate<String> USUAL = MEASURE.or(TEXT.asMatchPredicate());

    private NameWords() {}

    /** How far such words speak for a header, where the rows below lack them. "Owner" may be a value, unless it comes first. */
    static int weigh(CellRow row, Rows below) {
        int weight = 0;
        for (int i = 0; i < row.width; i++) {
            Matcher word = TEXT.matcher(row.cell(i));
            boolean usual = word.find() && !below.any(next -> next.raw.contains(word.group()));
            weight += MEASURE.test(row.cell(i)) || (usual && i == 0) ? 2 : usual ? 1 : 0;
        }
        return weight;
    }

    /** Whether a row alone in its file is taken for a header: it has such words, names as programs write them, or one cell or many. */
    static boolean suggestHeader(CellRow row) {
        boolean programmed = row.raw.matches("(?s).*(_|\\p{Ll}\\p{Lu}).*") || (row.isSmall() && !isPhrase(row));
        return weigh(row, new Rows(List.of())) > 1
                || (row.isText() && (programmed || row.width == 1))
                || row.filled > 7;
    }

    /** How many of a row's cells are usual names. */
    static long count(CellRow row) {
        return row.cells(CellKind.TEXT).filter(USUAL).count();
    }

    /** Whether most of them are. */
    static boolean fill(CellRow row) {
        return 2 * count(row) > row.filled;
    }

    /** Whether a row has no usual name and a cell of several words, as a title has. */
    static boolean isPhrase(CellRow row) {
        return count(row) == 0 && row.cells(CellKind.TEXT).anyMatch(NameWords::isPhrase);
    }

    static boolean isPhrase(String cell) {
        return cell.contains(" ") && !TEXT.matcher(cell).find();
    }
}
