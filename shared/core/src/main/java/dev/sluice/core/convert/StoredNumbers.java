package dev.sluice.core.convert;

import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.vector.NumberValues;
import dev.sluice.core.vector.Swar;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Reads the packed, zoned and binary numbers of COBOL records. */
final class StoredNumbers implements NumberReader {
    private static final int MAX_BINARY_BYTES = 17;
    private static final int LONG_DIGITS = 18;
    private static final long NOT_PLAIN = Long.MIN_VALUE;
    /** By a packed number's last half-byte. Signs are too irregular for a branch. */
    private static final int[] SIGNS =
            IntStream.range(0, 16).map(nibble -> isMinus(nibble) ? -1 : 1).toArray();

    private static final int INVALID = -1;
    private static final int PLUS = 0x10;
    private static final int MINUS = 0x20;
    private static final int NO_DIGIT = 0x0F;
    private static final int POINT = 0x4F;
    private static final int SPACE = 0x8F;

    /** What each byte of a zoned number holds: a digit in the low half, and any sign above it. */
    private static final int[] ASCII = zones(' ', '.', '+', '-');

    private static final int[] EBCDIC = zones(0x40, 0x4B, 0x4E, 0x60);

    static {
        for (int digit = 0; digit <= 9; digit++) {
            ASCII['0' + digit] = digit;
            ASCII["{ABCDEFGHI".charAt(digit)] = digit | PLUS;
            ASCII["}JKLMNOPQR".charAt(digit)] = digit | MINUS;
            ASCII['p' + digit] = digit | MINUS;
            for (int zone = 0xA; zone <= 0xF; zone++) {
                EBCDIC[zone << 4 | digit] = digit | (zone == 0xF ? 0 : isMinus(zone) ? MINUS : PLUS);
            }
        }
    }

    private final ValueFormat.Storage storage;
    private final boolean isZoned;

    StoredNumbers(ValueFormat.Storage storage) {
        this.storage = storage;
        isZoned = storage == ValueFormat.Storage.ZONED
                || storage == ValueFormat.Storage.EBCDIC_ZONED
                || storage == ValueFormat.Storage.OVERPUNCH;
    }

    private static int[] zones(int space, int point, int plus, int minus) {
        int[] zones = new int[256];
        Arrays.fill(zones, INVALID);
        zones[space] = SPACE;
        zones[0] = SPACE;
        zones[point] = POINT;
        zones[plus] = NO_DIGIT | PLUS;
        zones[minus] = NO_DIGIT | MINUS;
        return zones;
    }

    private static boolean isMinus(int nibble) {
        return nibble == 0xD || nibble == 0xB;
    }

    @Override
    public String expected() {
        return switch (storage) {
            case PACKED -> "a packed decimal";
            case ZONED, EBCDIC_ZONED, OVERPUNCH -> "a zoned number";
            default -> "a binary number of 1 to " + MAX_BINARY_BYTES + " bytes";
        };
    }

    /** A decimal field that was never set holds spaces or zero bytes, neither of which is a number. */
    @Override
    public boolean isBlank(byte[] data, int from, int to) {
        if (from == to || storage == ValueFormat.Storage.BINARY || storage == ValueFormat.Storage.UNSIGNED_BINARY) {
            return from == to;
        }
        for (int at = from + 1; at < to; at++) {
            if (data[at] != data[from]) {
                return false;
            }
        }
        return data[from] == 0 || data[from] == ' ' || (data[from] == 0x40 && storage != ValueFormat.Storage.OVERPUNCH);
    }

    @Override
    public boolean read(byte[] data, int from, int to, ParsedNumber into) {
        into.clear();
        long value = plain(data, from, to);
        if (value != NOT_PLAIN) {
            into.negative = value < 0;
            into.digits = Math.abs(value);
            into.count = Digits.count(into.digits);
            return true;
        }
        return from < to
                && switch (storage) {
                    case PACKED -> packed(data, from, to, into);
                    case ZONED -> zoned(data, from, to, isEbcdic(data, from, to) ? EBCDIC : ASCII, into);
                    case EBCDIC_ZONED -> zoned(data, from, to, EBCDIC, into);
                    case OVERPUNCH -> zoned(data, from, to, ASCII, into);
                    default -> binary(data, from, to, into);
                };
    }

    /** Appends the values from {@code first} on for as long as they are plain and fit, and returns where it stopped. */
    int appendPlain(byte[] data, int[] bounds, int first, int count, long largest, NumberValues into) {
        long[] numbers = into.numbers();
        int shift = into.count() - first;
        int i = first;
        for (; i < count; i++) {
            long value = plain(data, bounds[2 * i], bounds[2 * i + 1]);
            if (value > largest || value < -largest) {
                break;
            }
            numbers[i + shift] = value;
        }
        into.truncate(i + shift);
        return i;
    }

    /** The value of a short number in its usual form, or else {@link #NOT_PLAIN}. */
    private long plain(byte[] data, int from, int to) {
        if (from == to) {
            return NOT_PLAIN;
        } else if (isZoned) {
            boolean ebcdic = storage == ValueFormat.Storage.ZONED
                    ? data[to - 1] < 0
                    : storage == ValueFormat.Storage.EBCDIC_ZONED;
            return to - from > LONG_DIGITS ? NOT_PLAIN : plainZoned(data, from, to, ebcdic ? EBCDIC : ASCII);
        } else if (to - from > Long.BYTES) {
            return NOT_PLAIN;
        }
        long word = Long.reverseBytes(Swar.getLong(data, from));
        int unused = Byte.SIZE * (Long.BYTES - (to - from));
        if (storage == ValueFormat.Storage.BINARY) {
            return word >> unused;
        }
        long bits = word >>> unused;
        return storage == ValueFormat.Storage.PACKED ? packedWord(bits) : bits < 0 ? NOT_PLAIN : bits;
    }

    private static boolean packed(byte[] data, int from, int to, ParsedNumber into) {
        for (int at = from; at < to; at++) {
            int high = (data[at] >> 4) & 0xF;
            int low = data[at] & 0xF;
            if (high > 9 || !into.append(high) || (at == to - 1 ? low <= 9 : low > 9 || !into.append(low))) {
                return false;
            }
        }
        into.negative = isMinus(data[to - 1] & 0xF);
        return true;
    }

    /** Up to 15 digits and a sign, added up with SWAR: in pairs, then fours, then eights. */
    private static long packedWord(long word) {
        int sign = (int) word & 0xF;
        long nibbles = word >>> 4;
        if (sign <= 9 || (nibbles & (nibbles << 1 | nibbles << 2) & 0x8888888888888888L) != 0) {
            return NOT_PLAIN;
        }
        long pairs = nibbles - 6 * (nibbles >>> 4 & 0x0F0F0F0F0F0F0F0FL);
        long fours = pairs - 156 * (pairs >>> 8 & 0x00FF00FF00FF00FFL);
        long eights = fours - 55_536 * (fours >>> 16 & 0x0000FFFF0000FFFFL);
        long digits = (eights >>> 32) * 100_000_000 + (int) eights;
        return digits * SIGNS[sign];
    }

    /** Bare digits, with any sign on the last. */
    private static long plainZoned(byte[] data, int from, int to, int[] zones) {
        int last = zones[data[to - 1] & 0xFF];
        long digits = 0;
        for (int at = from; at < to - 1; at++) {
            int zone = zones[data[at] & 0xFF];
            if (zone < 0 || zone > 9) {
                return NOT_PLAIN;
            }
            digits = 10 * digits + zone;
        }
        if ((last & NO_DIGIT) == NO_DIGIT) {
            return NOT_PLAIN;
        }
        digits = 10 * digits + (last & NO_DIGIT);
        return (last & MINUS) != 0 ? -digits : digits;
    }

    /** Every EBCDIC digit has its high bit set, and no ASCII one does. */
    private static boolean isEbcdic(byte[] data, int from, int to) {
        for (int at = from; at < to; at++) {
            if (data[at] < 0) {
                return true;
            }
        }
        return false;
    }

    private static boolean zoned(byte[] data, int start, int end, int[] zones, ParsedNumber into) {
        int from = start;
        int to = end;
        while (from < to && zones[data[from] & 0xFF] == SPACE) {
            from++;
        }
        while (from < to && zones[data[to - 1] & 0xFF] == SPACE) {
            to--;
        }
        boolean signed = false;
        boolean any = false;
        for (int at = from; at < to; at++) {
            int zone = zones[data[at] & 0xFF];
            if (zone == POINT && !into.hasMark) {
                into.hasMark = true;
                continue;
            }
            if (zone == INVALID || zone == POINT || zone == SPACE) {
                return false;
            }
            if ((zone & (PLUS | MINUS)) != 0) {
                if (signed || (at != from && at != to - 1)) {
                    return false;
                }
                signed = true;
                into.negative = (zone & MINUS) != 0;
            }
            if ((zone & NO_DIGIT) != NO_DIGIT) {
                any = true;
                into.scale += into.hasMark ? 1 : 0;
                if (!into.append(zone & NO_DIGIT)) {
                    return false;
                }
            }
        }
        return any;
    }

    private boolean binary(byte[] data, int from, int to, ParsedNumber into) {
        into.negative = storage == ValueFormat.Storage.BINARY && data[from] < 0;
        if (to - from > MAX_BINARY_BYTES) {
            return false;
        }
        BigInteger value = into.negative
                ? new BigInteger(data, from, to - from).negate()
                : new BigInteger(1, data, from, to - from);
        for (char digit : value.toString().toCharArray()) {
            into.append(digit - '0');
        }
        return true;
    }
}
