package dev.sluice.formats.sniff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.convert.Currencies;
import dev.sluice.core.convert.NumberText;
import dev.sluice.core.convert.ParsedNumber;
import dev.sluice.core.vector.Swar;
import dev.sluice.formats.types.Candidates;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a cell looks like, in any value format. Every rule classifies cells by this. */
enum CellKind {
    BLANK,
    /** A word or sign for a missing value, such as NA. */
    MISSING,
    NUMBER,
    /** A date, a month or a time. */
    DATE,
    /** An id, an address, a flag or the like: A-001, 192.0.2.1, ann@example.org, 65+, true. */
    CODE,
    TEXT;

    /** A number that could be a year, a month or a day: 2024, 202403, 20240314. */
    static final Predicate<String> PERIOD =
            Pattern.compile("(19|20)\\d\\d([01]\\d([0-3]\\d)?)?").asMatchPredicate();

    private static final int LONGEST_VALUE = 64;
    /** The most letters that a number has, as in "EUR 5 CR". */
    private static final int MOST_LETTERS = 5;

    private static final String MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\\p{L}*\\.?";
    private static final Pattern DATES = Pattern.compile("\\d{1,4}([-/.])\\d\\d?\\1\\d{1,4}([T ].*)?|\\d{4}[-/]\\d\\d"
            + "|\\d{4} (Q[1-4]|" + MONTH + ")"
            + "|\\d\\d?:\\d\\d.*|(\\d\\d?[-/. ]+\\p{L}{3,9}\\.?|" + MONTH + ")[-/ ]+\\d[-\\d,:. ]+([AP]M)?");

    /** The kind of a cell that has no white space around it. */
    static CellKind of(String cell) {
        int digits = 0;
        int letters = 0;
        boolean small = false;
        for (int at = 0; at < cell.length(); at++) {
            char next = cell.charAt(at);
            digits += next >= '0' && next <= '9' ? 1 : 0;
            letters += Character.isLetter(next) ? 1 : 0;
            small |= Character.isLowerCase(next);
        }
        boolean oneWord = cell.indexOf(' ') < 0;
        int others = cell.length() - digits;
        if (others == 0 || (others == 1 && cell.indexOf('.') > 0)) {
            return digits == 0 ? BLANK : NUMBER;
        } else if (oneWord && (cell.indexOf('@') > 0 || cell.contains("://") || (others == 1 && cell.endsWith("+")))) {
            return CODE;
        } else if (digits == 0) {
            boolean missing =
                    cell.length() < 5 && Candidates.NULL_WORDS.stream().anyMatch(cell::equalsIgnoreCase);
            return missing ? MISSING : cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false") ? CODE : TEXT;
        } else if (cell.length() <= LONGEST_VALUE && DATES.matcher(cell).matches()) {
            return DATE;
        }
        boolean brief = cell.length() <= LONGEST_VALUE && letters <= MOST_LETTERS;
        if (brief && (number(cell, '.') != null || (hasMark(cell) && number(cell, ',') != null))) {
            return NUMBER;
        }
        return oneWord && (!small || (2 * digits >= others && digits > 3)) ? CODE : TEXT;
    }

    /** Whether the decimal mark makes a difference to a cell's number. */
    static boolean hasMark(String cell) {
        return cell.indexOf('.') >= 0 || cell.indexOf(',') >= 0;
    }

    boolean isMeasure() {
        return this == NUMBER || this == DATE;
    }

    /** Whether it is a value that no heading or label would be taken for. */
    boolean isValue() {
        return isMeasure() || this == CODE;
    }

    /** The cell's number, with any grouping, sign, currency or percent sign; or null if it is none. */
    static @Nullable BigDecimal number(String cell, char decimalMark) {
        byte[] text = (cell.endsWith("%") ? cell.substring(0, cell.length() - 1).strip() : cell).getBytes(UTF_8);
        byte[] padded = Arrays.copyOf(text, text.length + Swar.PADDING);
        NumberText reader = decimalMark == ',' ? NumberText.ANY_WITH_COMMA : NumberText.ANY_WITH_POINT;
        ParsedNumber number = new ParsedNumber();
        if (!reader.read(padded, 0, text.length, number)) {
            // No currency is written with digits and punctuation alone, and the search for one is slow.
            boolean plain = cell.chars().allMatch(next -> next > '$' && next <= '9');
            String currency = plain ? null : Currencies.find(padded, 0, text.length);
            if (currency == null || !reader.withCurrency(currency).read(padded, 0, text.length, number)) {
                return null;
            }
        }
        return number.toBigDecimal();
    }
}
