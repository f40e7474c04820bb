package dev.sluice.core.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * SWAR (SIMD within a register): treats a {@code long}, called a word, as eight bytes that are tested or copied at
 * once. Words are little-endian, so the first byte is the lowest.
 */
public final class Swar {
    /** The padding that buffers keep after their content, so that whole words can be read and written past its end. */
    public static final int PADDING = 64;

    /** How many bytes {@link #copyShort} copies. */
    static final int SHORT = 2 * Long.BYTES;

    public static final long HIGH_BITS = 0x8080808080808080L;
    /** The multiplier for Fibonacci hashing: 2^64 divided by the golden ratio. Use the product's high bits. */
    public static final long MIX = 0x9E3779B97F4A7C15L;

    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private Swar() {}

    public static long getLong(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    public static void putLong(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    public static int getInt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    public static void putInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    /** Packs the high bit of each of the eight bytes into an 8-bit mask, like x86's movemask. */
    public static long highBits(long word) {
        return (word & HIGH_BITS) * 0x0002040810204081L >>> 56;
    }

    /** The first {@code length} bytes at an offset, zero-extended to a word. */
    public static long getPrefix(byte[] bytes, int at, int length) {
        long word = getLong(bytes, at);
        return length >= Long.BYTES ? word : word & ((1L << (length << 3)) - 1);
    }

    /** Broadcasts a byte to all eight bytes of a word. */
    public static long repeat(int value) {
        return (value & 0xFFL) * 0x0101010101010101L;
    }

    /** Sets the high bit of exactly those bytes of {@code word} that equal the byte repeated in {@code pattern}. */
    public static long matches(long word, long pattern) {
        long difference = word ^ pattern;
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }

    /**
     * The SWAR zero-byte test: sets the high bit of the lowest zero byte, and of no byte below it. Other bits are
     * garbage.
     */
    public static long zeros(long word) {
        return (word - 0x0101010101010101L) & ~word;
    }

    static void copyShort(byte[] source, int from, byte[] target, int at) {
        putLong(target, at, getLong(source, from));
        putLong(target, at + Long.BYTES, getLong(source, from + Long.BYTES));
    }

    /** Copies between padded buffers; may overwrite up to 16 bytes after the copy. */
    public static void copy(byte[] source, int from, byte[] target, int at, int length) {
        if (length <= SHORT) {
            copyShort(source, from, target, at);
        } else {
            System.arraycopy(source, from, target, at, length);
        }
    }
}
