package dev.sluice.formats.xml.parser;

import dev.sluice.core.vector.Swar;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Bytes to compare with a document's, three words at a time. It is a linked list, since the compiler would unroll a loop over
 * an array, which costs more than it gains in one or two rounds.
 */
class BytePattern {
    private static final int PART = 3 * Long.BYTES;
    private static final int PART_BYTES = 96;

    private final long firstWord;
    private final long secondWord;
    private final long thirdWord;
    private final long firstMask;
    private final long secondMask;
    private final long thirdMask;
    private @Nullable BytePattern rest;

    BytePattern(byte[] bytes) {
        this(bytes, 0);
        BytePattern last = this;
        for (int from = PART; from < bytes.length; from += PART) {
            last.rest = new BytePattern(bytes, from);
            last = last.rest;
        }
    }

    private BytePattern(byte[] bytes, int from) {
        byte[] part = Arrays.copyOfRange(bytes, from, from + PART);
        firstWord = Swar.getLong(part, 0);
        secondWord = Swar.getLong(part, Long.BYTES);
        thirdWord = Swar.getLong(part, 2 * Long.BYTES);
        Arrays.fill(part, 0, Math.min(bytes.length - from, PART), (byte) -1);
        firstMask = Swar.getLong(part, 0);
        secondMask = Swar.getLong(part, Long.BYTES);
        thirdMask = Swar.getLong(part, 2 * Long.BYTES);
    }

    /** About how much memory it holds. */
    final int retainedBytes() {
        int bytes = 0;
        for (BytePattern part = this; part != null; part = part.rest) {
            bytes += PART_BYTES;
        }
        return bytes;
    }

    final boolean isAt(byte[] data, int start) {
        int at = start;
        for (BytePattern part = this; part != null; part = part.rest, at += PART) {
            long differences = (Swar.getLong(data, at) ^ part.firstWord) & part.firstMask
                    | (Swar.getLong(data, at + Long.BYTES) ^ part.secondWord) & part.secondMask
                    | (Swar.getLong(data, at + 2 * Long.BYTES) ^ part.thirdWord) & part.thirdMask;
            if (differences != 0) {
                return false;
            }
        }
        return true;
    }
}
