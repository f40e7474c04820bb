package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.FlatRow;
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
            + "|employee|supplier|vendor|account|contact|email|species|year|age"
            + "|land|ort|stadt|nom|nombre|nome|naam|ville|pays|ciudad))s?(?!\\p{L})");
    private static final Pattern ANY = Pattern.compile(TEXT + "|" + DATE + "|" + NUMBER);

    private NameWords() {}

    /** Whether a row has such a word that is no word of the rows below. */
    static boolean areIn(FlatRow row, Rows below) {
        return TEXT.matcher(row.raw())
                .results()
                .anyMatch(word -> !below.any(next -> next.raw().contains(word.group())));
    }

    /** Whether a row has no capitals, which is how programs name columns and not how titles are written. */
    static boolean isSmall(FlatRow row) {
        return row.raw().chars().noneMatch(Character::isUpperCase);
    }

    /** Whether a row has no capitals, unlike all the rows below. */
    static boolean standsOut(FlatRow row, Rows below) {
        return isSmall(row) && !below.isEmpty() && !below.any(NameWords::isSmall);
    }

    /** Whether a row has capitals, and at most half its cells are usual names. */
    static boolean couldBeTitle(FlatRow row) {
        return !isSmall(row) && 2 * count(row) <= row.filled();
    }

    /** How many of a row's cells are usual names. */
    static long count(FlatRow row) {
        return row.fields().stream()
                .map(String::strip)
                .filter(ANY.asMatchPredicate())
                .count();
    }
}
