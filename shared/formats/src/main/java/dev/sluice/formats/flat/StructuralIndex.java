package dev.sluice.formats.flat;

import dev.sluice.core.vector.Swar;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;

/**
 * A structural index, as in stage 1 of simdjson: a bitmap with one bit for each byte of a window, set at every
 * delimiter, quote and line end. It has a few false positives, such as other control characters. Building it in a
 * separate, branchless pass lets the CPU test many bytes at once.
 */
final class StructuralIndex {
    /** How many bytes {@link #from} covers. */
    static final int SPAN = 56;

    private static final long ABOVE_SPACE = Swar.repeat(' ' + 1);
    /** How many words are indexed at a time, so that they stay in the L1 cache. */
    private static final int STRETCH = 1 << 10;

    private final long delimiters;
    /**
     * An XOR mask that maps the quote to a space and keeps control characters below it, so that one comparison finds
     * them all.
     */
    private final long swap;

    private final long[] words = new long[STRETCH];
    private byte[] bits = new byte[0];
    private int marked;
    private int opening = -1;

    StructuralIndex(int delimiter, int quote) {
        delimiters = Swar.repeat(delimiter);
        swap = Swar.repeat(quote ^ ' ');
    }

    static boolean canFind(int quote) {
        return quote >> 5 == 1;
    }

    /**
     * Indexes whatever the window has loaded since the last call, and returns the bitmap. A sentinel bit marks the end.
     */
    byte[] of(ByteWindow window) {
        int size = window.size();
        if (opening != window.openings()) {
            opening = window.openings();
            marked = 0;
        } else if (marked == size) {
            return bits;
        }
        if (bits.length < size / Byte.SIZE + Swar.PADDING) {
            bits = Arrays.copyOf(bits, window.data().length / Byte.SIZE + Swar.PADDING);
        }
        int last = size / Byte.SIZE;
        LongBuffer source =
                ByteBuffer.wrap(window.data()).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        for (int word = Math.min(marked, size) / Byte.SIZE; word <= last; word += STRETCH) {
            int count = Math.min(last + 1 - word, STRETCH);
            source.get(word, words, 0, count);
            mark(words, count, delimiters, swap);
            narrow(words, count, bits, word);
        }
        Swar.putLong(bits, last, bits[last] & ((1 << size % Byte.SIZE) - 1) | 1 << size % Byte.SIZE);
        marked = size;
        return bits;
    }

    /** The bits of the {@link #SPAN} bytes from a position on, lowest first. */
    static long from(byte[] bits, int position) {
        return (Swar.getLong(bits, position >>> 3) >>> (position & 7)) & ((1L << SPAN) - 1);
    }

    /**
     * Replaces each word by its 8-bit mask. The loop uses only shifts, logic and subtraction on a long[], so the JIT
     * auto-vectorizes it; it would not with a multiplication, or with words read from a byte[].
     */
    private static void mark(long[] words, int count, long delimiters, long swap) {
        for (int i = 0; i < count; i++) {
            long word = words[i];
            long found = (Swar.zeros(word ^ delimiters) | ((word ^ swap) - ABOVE_SPACE) & ~word) & Swar.HIGH_BITS;
            found |= found << 7;
            found |= found << 14;
            words[i] = (found | found << 28) >>> 56;
        }
    }

    private static void narrow(long[] words, int count, byte[] into, int at) {
        for (int i = 0; i < count; i++) {
            into[at + i] = (byte) words[i];
        }
    }
}
