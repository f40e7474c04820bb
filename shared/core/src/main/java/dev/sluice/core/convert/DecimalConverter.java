package dev.sluice.core.convert;

import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.vector.BinaryValues;
import dev.sluice.core.vector.NumberValues;
import dev.sluice.core.vector.Swar;
import dev.sluice.core.vector.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;

/** Exact decimals. */
final class DecimalConverter extends NumberConverter {
    private static final int WIDE_BYTES = 16;

    private final String tooFine;

    DecimalConverter(ColumnType type, ValueFormat valueFormat) {
        super(type, valueFormat);
        tooFine = "has more than " + type.scale() + " digits after the point";
    }

    @Override
    int appendDigits(byte[] data, int[] bounds, int first, int count, Values into) {
        int i = first;
        for (; i < count; i++) {
            boolean negative = data[bounds[2 * i]] == '-';
            int from = bounds[2 * i] + (negative ? 1 : 0);
            long parsed = Digits.decimal(data, from, bounds[2 * i + 1], marks);
            int shift = type.scale() - (int) (parsed & Digits.SCALE_MASK);
            long digits = parsed >> Digits.SCALE_BITS;
            if (parsed < 0
                    || shift < 0
                    || shift > 18
                    || digits >= Digits.POWERS[Math.min(18, type.precision() - shift)]
                    || losesZero(data, from, bounds[2 * i + 1])) {
                break;
            }
            add(negative ? -digits : digits, shift, into);
        }
        return i;
    }

    @Override
    long largestUnscaled() {
        return type.isBinary() ? 0 : Digits.POWERS[type.precision()] - 1;
    }

    @Override
    boolean append(ParsedNumber number, Values into) {
        int shift = type.scale() - number.scale;
        if (number.big || Math.abs(shift) > 18 || number.count + shift > type.precision()) {
            return false;
        }
        long signed = number.negative ? -number.digits : number.digits;
        if (shift >= 0) {
            add(signed, shift, into);
        } else if (signed % Digits.POWERS[-shift] == 0) {
            add(signed / Digits.POWERS[-shift], 0, into);
        } else {
            return false;
        }
        return true;
    }

    private static void add(long signed, int shift, Values into) {
        if (into instanceof NumberValues numbers) {
            numbers.add(signed * Digits.POWERS[shift]);
        } else {
            BinaryValues wide = (BinaryValues) into;
            int at = wide.extend(WIDE_BYTES);
            Swar.putLong(wide.bytes(), at, Long.reverseBytes(Math.multiplyHigh(signed, Digits.POWERS[shift])));
            Swar.putLong(wide.bytes(), at + Long.BYTES, Long.reverseBytes(signed * Digits.POWERS[shift]));
        }
    }

    @Override
    ConversionResult convert(ParsedNumber source) {
        if (source.wholeDigits() > type.precision() - type.scale()) {
            return overflow;
        }
        // Clamp the scale: a tiny number such as 1e-9999 rounds the same either way, and the
        // division stays cheap.
        source.scale = Math.max(-type.precision(), Math.min(source.scale, source.count + type.scale() + 1));
        BigDecimal number = source.toBigDecimal();
        BigDecimal cut = number.setScale(type.scale(), RoundingMode.DOWN);
        if (cut.compareTo(number) == 0) {
            return held(cut);
        }
        return new ConversionResult.Inexact(
                held(cut), held(number.setScale(type.scale(), RoundingMode.HALF_EVEN)), tooFine);
    }

    private ConversionResult held(BigDecimal number) {
        if (number.precision() > type.precision()) {
            return overflow;
        }
        BigInteger unscaled = number.unscaledValue();
        if (!type.isBinary()) {
            return new ConversionResult.Number(unscaled.longValue());
        }
        return new ConversionResult.Binary(ByteBuffer.allocate(WIDE_BYTES)
                .putLong(unscaled.shiftRight(Long.SIZE).longValue())
                .putLong(unscaled.longValue())
                .array());
    }
}
