package dev.sluice.engine.split;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.sluice.engine.column.Arena;
import dev.sluice.engine.column.Words;
import java.util.stream.IntStream;

/** Makes JSON strings of UTF-8 that already lies in a buffer. */
final class JsonText {
    private static final long SPACES = 1L << ' ' | 1L << '\t' | 1L << '\n' | 1L << '\r';
    private static final long QUOTES = Words.repeat('"');
    private static final long BACKSLASHES = Words.repeat('\\');
    private static final long CONTROL_BITS = Words.repeat(0xE0);
    private static final byte[][] ESCAPES = IntStream.range(0, 128)
            .mapToObj(code -> JsonStringEncoder.getInstance().quoteAsUTF8(Character.toString(code)))
            .toArray(byte[][]::new);

    private JsonText() {}

    /** Escapes the text from {@code start} on, and adds the closing quote and a comma. */
    static void end(Arena text, int start) {
        byte[] bytes = text.bytes();
        int end = text.size();
        for (int at = start; at < end; at += Long.BYTES) {
            long word = Words.getLong(bytes, at);
            long found = Words.matches(word, QUOTES)
                    | Words.matches(word, BACKSLASHES)
                    | Words.matches(word & CONTROL_BITS, 0);
            if (found != 0) {
                escape(text, at + (Long.numberOfTrailingZeros(found) >>> 3));
                break;
            }
        }
        text.add('"');
        text.add(',');
    }

    private static void escape(Arena text, int from) {
        int end = text.size();
        int more = 0;
        for (int at = from; at < end; at++) {
            byte next = text.bytes()[at];
            more += next < 0 ? 0 : ESCAPES[next].length - 1;
        }
        byte[] bytes = text.reserve(more);
        text.resize(end + more);
        for (int at = end - 1; more > 0; at--) {
            byte next = bytes[at];
            if (next < 0 || ESCAPES[next].length == 1) {
                bytes[at + more] = next;
            } else {
                more -= ESCAPES[next].length - 1;
                System.arraycopy(ESCAPES[next], 0, bytes, at + more, ESCAPES[next].length);
            }
        }
    }

    /** Whether characters are all XML's white space. */
    static boolean isSpace(char[] chars, int from, int length) {
        for (int at = from; at < from + length; at++) {
            if (chars[at] > ' ' || (SPACES >>> chars[at] & 1) == 0) {
                return false;
            }
        }
        return true;
    }
}
