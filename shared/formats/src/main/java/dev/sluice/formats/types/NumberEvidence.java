package dev.sluice.formats.types;

import dev.sluice.core.convert.Currencies;
import dev.sluice.core.convert.NumberText;
import dev.sluice.core.convert.ParsedNumber;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Widening;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a column's values show when they are read as numbers with one decimal mark. */
public final class NumberEvidence {
    private static final int MIN_SCALE = 2;
    private static final int INT_DIGITS = 10;

    /** The most digits that every float holds exactly. */
    private static final int FLOAT_DIGITS = 6;

    private static final int SPARE_DIGITS = 3;

    /** Fractions longer than this, of varying length, come from printing floating point, and may grow to any length. */
    private static final int AMOUNT_SCALE = 6;

    private static final int WIDE_SCALE = 18;
    private static final int DOUBLE_RANGE = 300;

    /** Digits in groups with spaces and no fewer than this may be telephone numbers. */
    private static final int PHONE_DIGITS = 6;

    private static final int TWO_GROUPS = 6;

    /** What at least one value has shown. */
    private enum Trait {
        MARK,
        EXPONENT,
        MINUS,
        PLUS,
        /** A sign that is not straight before the digits, or parentheses. */
        AFFIX,
        NO_PARENTHESES,
        /** A value other than zero without a currency. */
        NO_CURRENCY,
        /** A currency that is letters before the digits, as in the code TOP 10. */
        LETTERS_FIRST,
        /** A grouping mark that can be nothing else, since a decimal mark or a second group follows it. */
        PROVEN_GROUPING,
        BEYOND_LONG
    }

    private final Set<Trait> seen = EnumSet.noneOf(Trait.class);

    private final Candidates candidates;

    private NumberText reader;
    private boolean possible = true;
    private @Nullable String currency;
    private char grouping;
    private int wholeDigits;
    private int leastWholeDigits = Integer.MAX_VALUE;
    private int precision;
    private int scale;
    private int leastScale = Integer.MAX_VALUE;

    NumberEvidence(NumberText reader, Candidates candidates) {
        this.reader = reader;
        this.candidates = candidates;
    }

    /** Takes in a value, and returns whether it is a number like those before it that a type can keep as it is. */
    boolean add(byte[] data, int from, int to, ParsedNumber number) {
        if (!possible || !(reader.read(data, from, to, number) || readCurrency(data, from, to, number))) {
            return false;
        }
        boolean bare = !number.hasMark() && number.grouping() == 0 && !number.hasCurrency();
        // With bare digits, (1) and 20- are more likely a note and a range than amounts.
        if (number.isAdorned()
                || number.resemblesCode()
                || (number.isAffixed() && bare)
                || (number.hasPlus() && candidates.xsd)
                || !group(number.grouping())) {
            return false;
        }
        note(Trait.MARK, number.hasMark());
        note(Trait.EXPONENT, number.hasExponent());
        note(Trait.MINUS, number.isNegative());
        note(Trait.PLUS, number.hasPlus());
        note(Trait.AFFIX, number.isAffixed() && !number.hasCurrency());
        note(Trait.NO_PARENTHESES, !number.hasParentheses() || number.hasCurrency());
        note(Trait.NO_CURRENCY, !number.hasCurrency() && number.precision() > 0);
        note(Trait.LETTERS_FIRST, data[from] >= 'A' && data[from] <= 'z');
        note(Trait.PROVEN_GROUPING, number.grouping() != 0 && (number.hasMark() || number.wholeDigits() > TWO_GROUPS));
        note(Trait.BEYOND_LONG, !number.fitsLong());
        wholeDigits = Math.max(wholeDigits, number.wholeDigits());
        leastWholeDigits = Math.min(leastWholeDigits, number.wholeDigits());
        precision = Math.max(precision, number.precision());
        scale = Math.max(scale, number.scale());
        leastScale = Math.min(leastScale, number.scale());
        return true;
    }

    /** The first currency that comes is the column's. */
    private boolean readCurrency(byte[] data, int from, int to, ParsedNumber number) {
        boolean open = currency == null && !candidates.xsd && candidates.valueFormat.currency() == null;
        String found = open ? Currencies.find(data, from, to) : null;
        if (found == null || !reader.withCurrency(found).read(data, from, to, number)) {
            return false;
        }
        currency = found;
        reader = reader.withCurrency(found);
        return true;
    }

    private void note(Trait trait, boolean shown) {
        if (shown) {
            seen.add(trait);
        }
    }

    /** Returns false if another grouping mark came before. */
    private boolean group(char found) {
        grouping = grouping == 0 ? found : grouping;
        return found == 0 || found == grouping;
    }

    void keepIf(boolean fits) {
        possible &= fits;
    }

    void merge(NumberEvidence other) {
        possible &= other.possible && group(other.grouping);
        if (currency == null) {
            currency = other.currency;
            reader = other.reader;
        }
        possible &= other.currency == null || other.currency.equals(currency);
        seen.addAll(other.seen);
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        leastWholeDigits = Math.min(leastWholeDigits, other.leastWholeDigits);
        precision = Math.max(precision, other.precision);
        scale = Math.max(scale, other.scale);
        leastScale = Math.min(leastScale, other.leastScale);
    }

    boolean isPossible() {
        return possible;
    }

    public boolean isMarked() {
        return seen.contains(Trait.MARK);
    }

    boolean fitsDouble() {
        return precision <= ParsedNumber.DOUBLE_DIGITS && Math.max(wholeDigits, scale) < DOUBLE_RANGE;
    }

    boolean hasSpacedAmounts() {
        return isMarked() && grouping == ' ';
    }

    /** Whether no value has a sign, grouping, an exponent or a currency, which no version number has. */
    boolean isBare() {
        return grouping == 0
                && currency == null
                && !seen.contains(Trait.MINUS)
                && !seen.contains(Trait.PLUS)
                && !seen.contains(Trait.EXPONENT);
    }

    /** Whether every value has as many digits after the mark, and none is money. */
    boolean isMeasurement() {
        return leastScale == scale && currency == null;
    }

    /** Whether it has taken commas for grouping marks that may as well be decimal marks, as in 1,234. */
    boolean hasDoubtfulCommas() {
        return grouping == ',' && !seen.contains(Trait.PROVEN_GROUPING) && !isDollarsOrPounds();
    }

    /** Those who write these signs put commas between thousands. */
    boolean isDollarsOrPounds() {
        return "$".equals(currency) || "£".equals(currency);
    }

    /** Whether the values may as well be codes, telephone numbers or addresses, which a number would spoil. */
    private boolean mayBeCodes(Conventions file) {
        if (currency != null) {
            return seen.contains(Trait.NO_CURRENCY)
                    || (seen.contains(Trait.LETTERS_FIRST) && scale < MIN_SCALE && grouping == 0);
        }
        if (seen.contains(Trait.MINUS) || candidates.valueFormat.currency() != null) {
            return !seen.contains(Trait.NO_PARENTHESES);
        }
        if (isMarked()) {
            return seen.contains(Trait.PLUS) && scale >= PHONE_DIGITS;
        }
        boolean spacesGroup = " ".equals(candidates.valueFormat.groupingMark())
                || (file.has(Conventions.Habit.SPACES_IN_AMOUNTS) && leastWholeDigits < PHONE_DIGITS);
        // Codes with points, such as 612.345.678, do not stand beside values with fewer groups.
        boolean pointsGroup = candidates.declaresMarks
                || file.provesComma()
                || (leastWholeDigits <= TWO_GROUPS && wholeDigits > TWO_GROUPS);
        return seen.contains(Trait.PLUS) || (grouping == ' ' && !spacesGroup) || (grouping == '.' && !pointsGroup);
    }

    /** The settings that read these values, without the marks if the feed gives them. */
    public Map<String, Object> valueFormat() {
        boolean declared = candidates.declaresMarks;
        Map<String, Object> valueFormat = new LinkedHashMap<>();
        if (!declared && seen.contains(Trait.AFFIX)) {
            valueFormat.put("parse", "locale");
            valueFormat.put("groupingMark", "");
        }
        if (!declared && reader.mark() == ',' && isMarked()) {
            valueFormat.put("decimalMark", ",");
        }
        if (!declared && grouping != 0) {
            valueFormat.put("groupingMark", String.valueOf(grouping));
        }
        if (currency != null) {
            valueFormat.put("currency", currency);
        }
        if (seen.contains(Trait.PLUS)) {
            valueFormat.put("plusSign", true);
        }
        return valueFormat;
    }

    /** The narrowest type that holds these values and all of another type's; empty if there is none. */
    Optional<ColumnType> widen(ColumnType type) {
        boolean integer = type.equals(ColumnType.LONG) || (type.equals(ColumnType.INT) && !isMarked());
        if (integer && scale <= 0 && !seen.contains(Trait.BEYOND_LONG)) {
            return Optional.of(wholeDigits < INT_DIGITS ? type : ColumnType.LONG);
        } else if (type.equals(ColumnType.FLOAT)) {
            return Optional.of(precision <= FLOAT_DIGITS ? type : ColumnType.DOUBLE);
        }
        return Widening.toHold(type, wholeDigits, scale);
    }

    /** The type, with room to grow. */
    public InferredType conclude(Conventions file) {
        if (mayBeCodes(file)) {
            return InferredType.TEXT;
        }
        Map<String, Object> valueFormat = valueFormat();
        boolean exponent = seen.contains(Trait.EXPONENT);
        if (!isMarked() && !exponent) {
            return seen.contains(Trait.BEYOND_LONG)
                    ? InferredType.TEXT
                    : new InferredType(ColumnType.LONG, valueFormat, "long");
        }
        if (exponent && fitsDouble()) {
            return new InferredType(ColumnType.DOUBLE, valueFormat, "double");
        }
        if (wholeDigits + scale > ColumnType.MAX_PRECISION || (exponent && candidates.xsd)) {
            return InferredType.TEXT;
        }
        return new InferredType(decimalFor(wholeDigits, scale, leastScale), valueFormat, "decimal");
    }

    /** A decimal with room to grow, given the most digits before the point, and the most and the fewest after it. */
    public static ColumnType decimalFor(int wholeDigits, int scale, int leastScale) {
        int wanted = Math.max(scale, scale > AMOUNT_SCALE && leastScale < scale ? WIDE_SCALE : MIN_SCALE);
        int kept = Math.min(wanted, ColumnType.MAX_PRECISION - wholeDigits);
        boolean narrow = wholeDigits + SPARE_DIGITS + kept <= ColumnType.LONG_PRECISION;
        return ColumnType.decimal(narrow ? ColumnType.LONG_PRECISION : ColumnType.MAX_PRECISION, kept);
    }
}
