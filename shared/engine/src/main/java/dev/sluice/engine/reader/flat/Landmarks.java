package dev.sluice.engine.reader.flat;

import dev.sluice.engine.column.Words;
import java.util.Arrays;

/**
 * One bit for each byte of a window, set at every delimiter, quote and line end, and at a few other bytes. Finding them
 * all first lets the processor work on many words at once, where a search from field to field waits on each.
 */
final class Landmarks {
    /** How many bytes {@link #from} covers. */
    static final int SPAN = 56;

    private static final long ABOVE_SPACE = Words.repeat(' ' + 1);
    private static final int STRETCH = 1 << 12;

    private final long delimiters;
    /** Turns the quote into a space and leaves control characters below it, so that one comparison finds them all. */
    private final long swap;

    private byte[] bits = new byte[0];
    private int marked;
    private int opening = -1;

    Landmarks(int delimiter, int quote) {
        delimiters = Words.repeat(delimiter);
        swap = Words.repeat(quote ^ ' ');
    }

    static boolean canFind(int quote) {
        return quote >> 5 == 1;
    }

    /** Marks whatever the window has loaded since the last call, and returns the bits. The last is at its end. */
    byte[] of(Window window) {
        int size = window.size();
        if (opening != window.openings()) {
            opening = window.openings();
            marked = 0;
        } else if (marked == size) {
            return bits;
        }
        if (bits.length < size / Byte.SIZE + Words.PADDING) {
            bits = Arrays.copyOf(bits, window.data().length / Byte.SIZE + Words.PADDING);
        }
        int last = size / Byte.SIZE;
        // Short calls get the loop compiled sooner than one long one would.
        for (int word = Math.min(marked, size) / Byte.SIZE; word <= last; word += STRETCH) {
            mark(window.data(), bits, word, Math.min(last + 1, word + STRETCH));
        }
        Words.putLong(bits, last, bits[last] & ((1 << size % Byte.SIZE) - 1) | 1 << size % Byte.SIZE);
        marked = size;
        return bits;
    }

    /** The bits of the {@link #SPAN} bytes from a position on, lowest first. */
    static long from(byte[] bits, int position) {
        return (Words.getLong(bits, position >>> 3) >>> (position & 7)) & ((1L << SPAN) - 1);
    }

    private void mark(byte[] data, byte[] into, int from, int to) {
        long delimiter = delimiters;
        long swapped = swap;
        for (int i = from; i < to; i++) {
            long word = Words.getLong(data, i * Long.BYTES);
            long found = Window.zeros(word ^ delimiter) | ((word ^ swapped) - ABOVE_SPACE) & ~word;
            into[i] = (byte) Words.highBits(found);
        }
    }
}
