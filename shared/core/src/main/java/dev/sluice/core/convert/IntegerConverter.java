package dev.sluice.core.convert;

import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.vector.NumberValues;
import dev.sluice.core.vector.Swar;
import dev.sluice.core.vector.Values;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Whole numbers of 32 or 64 bits. */
final class IntegerConverter extends NumberConverter {
    private static final ConversionResult FRACTION = isNot("a whole number");

    private final long largest;

    IntegerConverter(ColumnType type, ValueFormat valueFormat) {
        super(type, valueFormat);
        this.largest = type.equals(ColumnType.INT) ? Integer.MAX_VALUE : Long.MAX_VALUE;
    }

    @Override
    int appendDigits(byte[] data, int[] bounds, int first, int count, Values into) {
        long[] numbers = ((NumberValues) into).numbers();
        int shift = into.count() - first;
        int i = appendWords(data, bounds, first, count, numbers, shift);
        for (; i < count; i++) {
            boolean negative = data[bounds[2 * i]] == '-';
            int from = bounds[2 * i] + (negative ? 1 : 0);
            long value = Digits.unsigned(data, from, bounds[2 * i + 1]);
            if (value < 0 || value > largest || losesZero(data, from, bounds[2 * i + 1])) {
                break;
            }
            numbers[i + shift] = negative ? -value : value;
        }
        into.truncate(i + shift);
        return i;
    }

    /** Takes values of up to eight digits with no sign, which fit either type. */
    private int appendWords(byte[] data, int[] bounds, int first, int count, long[] numbers, int shift) {
        for (int i = first; i < count; i++) {
            int from = bounds[2 * i];
            int length = bounds[2 * i + 1] - from;
            long value = Digits.ofWord(Swar.getLong(data, from), length);
            if (value < 0 || (length - 1 & -Long.BYTES) != 0 || losesZero(data, from, from + length)) {
                return i;
            }
            numbers[i + shift] = value;
        }
        return count;
    }

    @Override
    long largestUnscaled() {
        return largest;
    }

    @Override
    boolean alters(ParsedNumber number) {
        return super.alters(number) || number.hasExponent;
    }

    @Override
    boolean append(ParsedNumber number, Values into) {
        if (number.big || number.scale < 0 || number.scale >= Digits.POWERS.length) {
            return false;
        }
        long whole = number.scale == 0 ? number.digits : number.digits / Digits.POWERS[number.scale];
        if (whole > largest || whole * Digits.POWERS[number.scale] != number.digits) {
            return false;
        }
        ((NumberValues) into).add(number.negative ? -whole : whole);
        return true;
    }

    @Override
    ConversionResult convert(ParsedNumber number) {
        if (number.wholeDigits() > Digits.POWERS.length) {
            return overflow;
        }
        BigDecimal value = number.toBigDecimal().stripTrailingZeros();
        if (value.scale() > 0) {
            return FRACTION;
        }
        BigInteger whole = value.toBigInteger();
        return whole.bitLength() > Long.bitCount(largest) ? overflow : new ConversionResult.Number(whole.longValue());
    }
}
