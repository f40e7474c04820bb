package dev.sluice.core.piece;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.input.Member;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.core.vector.Swar;
import dev.sluice.engine.fault.BadDataException;
import java.util.Arrays;

/**
 * Generates the surrogate keys ({@code _id}) of one piece's rows. A key is a hash of the source and its version, the
 * piece's offset and an ordinal, each in fixed-width base 32, so keys are deterministic and sort in document order.
 */
public final class RowKeys {
    private static final int HASH_DIGITS = 14;
    private static final int OFFSET_DIGITS = 9;
    private static final int ORDINAL_DIGITS = 4;
    public static final int LENGTH = HASH_DIGITS + OFFSET_DIGITS + ORDINAL_DIGITS;
    /** How many keys one piece can have. */
    public static final int CAPACITY = 1 << (5 * ORDINAL_DIGITS);

    private static final byte[] DIGITS = "0123456789abcdefghijklmnopqrstuv".getBytes(UTF_8);

    private final byte[] key = new byte[LENGTH + Long.BYTES];
    private int ordinal;

    /** The hash that starts every key of a file. Compute it once for each file. */
    public static byte[] prefix(Member member) {
        return prefix(member.address(), member.source().version());
    }

    public static byte[] prefix(String address, String version) {
        String hash = Hashes.of(address, version);
        byte[] prefix = new byte[HASH_DIGITS];
        Arrays.fill(prefix, DIGITS[0]);
        write(Long.parseLong(hash, 0, 15, 16), prefix, 0, 12);
        write(Long.parseLong(hash, 15, 18, 16), prefix, 12, HASH_DIGITS);
        return prefix;
    }

    /** The part of a key that says where in its file the row is. */
    public static String position(String key) {
        return key.substring(Math.min(key.length(), HASH_DIGITS));
    }

    public RowKeys(byte[] prefix, Cut start) {
        System.arraycopy(prefix, 0, key, 0, HASH_DIGITS);
        write(start.offset(), key, HASH_DIGITS, HASH_DIGITS + OFFSET_DIGITS);
    }

    /**
     * Appends the key of a row that is known by its own offset, as if it began a piece, and returns where it starts.
     */
    public static int at(byte[] prefix, long offset, GrowableBytes buffer) {
        return at(prefix, offset, 0, buffer);
    }

    /** The same for one of several rows that come from the record at an offset. */
    public static int at(byte[] prefix, long offset, int ordinal, GrowableBytes buffer) {
        int at = buffer.size();
        byte[] bytes = buffer.reserve(LENGTH);
        // The last word ends the offset and holds the ordinal. The prefix overwrites the start of the word before.
        int bits = 5 * ORDINAL_DIGITS;
        Swar.putLong(bytes, at + LENGTH - Long.BYTES, eightDigits(offset << bits | ordinal));
        Swar.putLong(bytes, at + LENGTH - 2 * Long.BYTES, eightDigits(offset >>> bits));
        Swar.putLong(bytes, at, Swar.getLong(prefix, 0));
        Swar.putLong(bytes, at + HASH_DIGITS - Long.BYTES, Swar.getLong(prefix, HASH_DIGITS - Long.BYTES));
        buffer.resize(at + LENGTH);
        return at;
    }

    /** How many keys have been made. */
    public int count() {
        return ordinal;
    }

    /** Lets the last keys be made again. */
    public void takeBack(int count) {
        ordinal -= count;
    }

    /** Appends the next key to a buffer and returns where it starts. */
    public int next(GrowableBytes buffer) {
        if (ordinal == CAPACITY) {
            throw new BadDataException("more than " + CAPACITY + " rows come from one piece of the file");
        }
        int at = buffer.size();
        byte[] bytes = buffer.reserve(LENGTH);
        for (int word = 0; word < LENGTH; word += Long.BYTES) {
            Swar.putLong(bytes, at + word, Swar.getLong(key, word));
        }
        Swar.putInt(bytes, at + LENGTH - ORDINAL_DIGITS, (int) (eightDigits(ordinal++) >>> Integer.SIZE));
        buffer.resize(at + LENGTH);
        return at;
    }

    /** The low 40 bits as a word of text, with SWAR: they are spread to five bits a byte, and each byte becomes its digit. */
    private static long eightDigits(long value) {
        long halves = (value & 0xFFFFF00000L) << 12 | value & 0xFFFFFL;
        long quarters = (halves & 0x000FFC00000FFC00L) << 6 | halves & 0x000003FF000003FFL;
        long digits = (quarters & 0x03E003E003E003E0L) << 3 | quarters & 0x001F001F001F001FL;
        long letters = (digits + Swar.repeat(0x80 - 10) & Swar.HIGH_BITS) >>> 7;
        return Long.reverseBytes(digits + Swar.repeat('0') + letters * ('a' - '0' - 10));
    }

    private static void write(long value, byte[] into, int from, int to) {
        for (int at = to - 1, shift = 0; at >= from; at--, shift += 5) {
            into[at] = DIGITS[(int) (value >>> shift) & 31];
        }
    }
}
