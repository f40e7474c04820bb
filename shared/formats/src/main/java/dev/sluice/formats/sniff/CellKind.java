package dev.sluice.formats.sniff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.convert.Currencies;
import dev.sluice.core.convert.NumberText;
import dev.sluice.core.convert.ParsedNumber;
import dev.sluice.core.vector.Swar;
import dev.sluice.formats.flat.FlatRow;
import dev.sluice.formats.types.Candidates;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a cell looks like, in any value format. Every rule classifies cells by this. */
enum CellKind {
    BLANK,
    /** A word or sign for a missing value, such as NA. */
    MISSING,
    NUMBER,
    /** A date, a month or a time. */
    DATE,
    /** An id, an address, a flag or the like: A-001, 192.0.2.1, ann@example.org, true. */
    CODE,
    TEXT;

    /** A number that could be a year, a month or a day: 2024, 202403, 20240314. */
    static final Predicate<String> PERIOD =
            Pattern.compile("(19|20)\\d\\d([01]\\d([0-3]\\d)?)?").asMatchPredicate();

    private static final int LONGEST_VALUE = 64;
    private static final int PROOFS = 20;
    /** The most letters that a number has, as in "EUR 5 CR". */
    private static final int MOST_LETTERS = 5;

    private static final Pattern DRAWN = Pattern.compile("(?=[-=_*+|:,;\t \"]*+$).*([-=_*])\\1\\1.*");
    private static final String MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\\p{L}*\\.?";
    private static final Pattern DATES = Pattern.compile("\\d{1,4}([-/.])\\d\\d?\\1\\d{1,4}([T ].*)?|\\d{4}[-/]\\d\\d"
            + "|\\d{4} (Q[1-4]|" + MONTH + ")"
            + "|\\d\\d?:\\d\\d.*|(\\d\\d?[-/. ]+\\p{L}{3,9}\\.?|" + MONTH + ")[-/ ]+\\d[-\\d,:. ]+([AP]M)?");

    static CellKind of(String cell) {
        String text = cell.strip();
        int digits = 0;
        int letters = 0;
        boolean wordy = false;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            digits += next >= '0' && next <= '9' ? 1 : 0;
            letters += Character.isLetter(next) ? 1 : 0;
            wordy |= Character.isLowerCase(next) || next == ' ';
        }
        boolean spaced = text.indexOf(' ') >= 0;
        if (digits == text.length() || (digits > 0 && digits == text.length() - 1 && text.indexOf('.') > 0)) {
            return digits == 0 ? BLANK : NUMBER;
        } else if (!spaced
                && (text.indexOf('@') > 0
                        || text.contains("://")
                        || (digits == text.length() - 1 && text.endsWith("+")))) {
            return CODE;
        } else if (digits == 0) {
            return text.length() < 5 && Candidates.NULL_WORDS.stream().anyMatch(text::equalsIgnoreCase)
                    ? MISSING
                    : text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false") ? CODE : TEXT;
        } else if (text.length() <= LONGEST_VALUE && DATES.matcher(text).matches()) {
            return DATE;
        } else if (text.length() <= LONGEST_VALUE
                && letters <= MOST_LETTERS
                && (number(text, '.') != null || number(text, ',') != null)) {
            return NUMBER;
        }
        return !wordy || (!spaced && 3 * digits >= text.length() && digits > 3) ? CODE : TEXT;
    }

    /** How many of a row's cells are of some kind. */
    static int count(FlatRow row, Predicate<CellKind> test) {
        int count = 0;
        for (String cell : row.fields()) {
            count += test.test(of(cell)) ? 1 : 0;
        }
        return count;
    }

    /** Whether a row has nothing but text and blanks. */
    static boolean isText(FlatRow row) {
        return count(row, TEXT::equals) == row.filled();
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
            String currency = Currencies.find(padded, 0, text.length);
            if (currency == null || !reader.withCurrency(currency).read(padded, 0, text.length, number)) {
                return null;
            }
        }
        return number.toBigDecimal();
    }

    /** The decimal mark that the rows' numbers prove, if they prove only one. */
    static char decimalMark(List<FlatRow> rows, char otherwise) {
        Set<Character> marks = rows.stream()
                .flatMap(row -> row.fields().stream())
                .map(String::strip)
                .filter(cell -> cell.indexOf('.') >= 0 || cell.indexOf(',') >= 0)
                .filter(cell -> of(cell) == NUMBER && (number(cell, '.') == null) != (number(cell, ',') == null))
                .limit(PROOFS)
                .map(cell -> number(cell, '.') == null ? ',' : '.')
                .collect(Collectors.toSet());
        return marks.size() == 1 ? marks.iterator().next() : otherwise;
    }

    /** Whether a row is neither blank nor a drawn line. */
    static boolean hasContent(FlatRow row) {
        return row.filled() > 0 && !isRule(row);
    }

    /** Whether a row is a line drawn with dashes or the like. */
    static boolean isRule(FlatRow row) {
        return row.raw().length() > 2
                && !Character.isLetterOrDigit(row.raw().charAt(1))
                && DRAWN.matcher(row.raw()).matches();
    }
}
