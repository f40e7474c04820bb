package dev.sluice.core.convert;

import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.vector.NumberValues;
import dev.sluice.core.vector.Values;

/**
 * The base class of the number converters, with three paths: SWAR for bare digits, a digit-by-digit parser for
 * formatted numbers, and objects only for values that are very long or do not fit.
 */
abstract class NumberConverter extends Converter {
    final ColumnType type;
    final boolean exact;
    final ConversionResult overflow;

    /** The decimal mark in every byte, for {@link Digits#decimal}. */
    final long marks;

    private final NumberReader reader;
    private final int impliedDecimals;
    private final boolean plain;
    private final boolean plusSign;
    private final ConversionResult invalid;
    private final ConversionResult altered;

    NumberConverter(ColumnType type, ValueFormat valueFormat) {
        this.type = type;
        reader = NumberReader.of(valueFormat, type);
        exact = valueFormat.isExact();
        plusSign = Boolean.TRUE.equals(valueFormat.plusSign());
        impliedDecimals = valueFormat.impliedDecimals() == null ? 0 : valueFormat.impliedDecimals();
        plain = reader instanceof NumberText && impliedDecimals == 0;
        marks = reader instanceof NumberText text ? text.everyMark : 0;
        invalid =
                isNot(NumberText.isWhole(type) && reader instanceof NumberText ? "a whole number" : reader.expected());
        altered = alteredBy(type);
        overflow = overflows(type);
    }

    /** Appends the values from {@code first} on for as long as they are bare digits, and returns where it stopped. */
    abstract int appendDigits(byte[] data, int[] bounds, int first, int count, Values into);

    /** Appends a parsed number, or returns false if it needs the slow path. */
    abstract boolean append(ParsedNumber number, Values into);

    abstract ConversionResult convert(ParsedNumber number);

    /** Whether converting would lose something of the text, as with 007, +1 or a code like 12E3. */
    boolean alters(ParsedNumber number) {
        return number.adorned || (number.plus && !plusSign) || number.resemblesCode();
    }

    /** Whether unsigned digits start with a zero that {@code exact} forbids. */
    final boolean losesZero(byte[] data, int from, int to) {
        return exact && data[from] == '0' && to - from > 1 && data[from + 1] != (byte) marks;
    }

    @Override
    final int appendPlain(byte[] data, int[] bounds, int first, int count, Values into) {
        int i = appendUsual(data, bounds, first, count, into);
        if (i == count) {
            return i;
        }
        ParsedNumber number = new ParsedNumber();
        while (i < count
                && read(data, bounds[2 * i], bounds[2 * i + 1], number)
                && !(exact && alters(number))
                && append(number, into)) {
            i = appendUsual(data, bounds, i + 1, count, into);
        }
        return i;
    }

    private int appendUsual(byte[] data, int[] bounds, int first, int count, Values into) {
        if (plain) {
            return appendDigits(data, bounds, first, count, into);
        }
        return reader instanceof StoredNumbers stored && impliedDecimals == type.scale() && largestUnscaled() > 0
                ? stored.appendPlain(data, bounds, first, count, largestUnscaled(), (NumberValues) into)
                : first;
    }

    /** The largest value of a type that is held as its digits in a long; otherwise 0. */
    long largestUnscaled() {
        return 0;
    }

    @Override
    ConversionResult convert(byte[] data, int from, int to) {
        ParsedNumber number = new ParsedNumber();
        if (!read(data, from, to, number)) {
            return reader.isBlank(data, from, to) ? ConversionResult.NOTHING : whyNot(data, from, to);
        }
        return exact && alters(number) ? altered : convert(number);
    }

    private ConversionResult whyNot(byte[] data, int from, int to) {
        if (reader instanceof NumberText text) {
            String currency = Currencies.find(data, from, to);
            if (currency != null && text.withCurrency(currency).read(data, from, to, new ParsedNumber())) {
                return isNot("in the column's currency; set 'currency' if its amounts are all in another");
            }
        }
        return invalid;
    }

    @Override
    final ConversionResult zero() {
        return convert(new ParsedNumber());
    }

    private boolean read(byte[] data, int from, int to, ParsedNumber into) {
        boolean read = reader.read(data, from, to, into);
        if (!into.hasMark && !into.hasExponent) {
            into.scale += impliedDecimals;
        }
        return read;
    }
}
