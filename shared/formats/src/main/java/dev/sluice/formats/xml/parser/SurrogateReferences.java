package dev.sluice.formats.xml.parser;

import dev.sluice.core.vector.Swar;
import java.nio.charset.StandardCharsets;

/**
 * Some programs write a character past U+FFFF as two references, one for each of its UTF-16 surrogates. This rewrites such a
 * pair as one reference of the same length, so that offsets stay. Woodstox's own option misses pairs at the start of a text.
 */
final class SurrogateReferences {
    /** The most bytes in a pair, and so how far past a block {@link #join} may look. */
    static final int LOOKAHEAD = 32;

    private LiteralSection section = LiteralSection.NONE;

    /**
     * Joins the pairs that start in the next block of a document. There is text up to {@code end}.
     *
     * @return where the block now ends, which is later than {@code to} if a pair lies across that
     */
    int join(byte[] text, int to, int end) {
        int at = 0;
        while (at < to) {
            at = section == LiteralSection.NONE ? passPlain(text, at, to, end) : passLiteral(text, at, to, end);
        }
        return at;
    }

    /**
     * Scans eight bytes at a time (SWAR) for '#', the second character of a reference, and '!' and '?', those of a
     * {@link LiteralSection}.
     */
    private int passPlain(byte[] text, int from, int to, int end) {
        int at = find(text, from + 1, to + 1, '#', '!', '?') - 1;
        if (at == to) {
            return to;
        } else if (text[at] == '<') {
            section = LiteralSection.openedAt(text, at, end);
        }
        return text[at] == '&' ? joinPair(text, at, Math.min(end, at + LOOKAHEAD)) : at + 1;
    }

    private int passLiteral(byte[] text, int from, int to, int end) {
        int closing = section.closing[0];
        int at = find(text, from, to, closing, closing, closing);
        if (at < to && section.isClosedAt(text, at, end)) {
            section = LiteralSection.NONE;
        }
        return Math.min(to, at + 1);
    }

    /** The first byte in a range that is one of three, or else {@code to}. */
    private static int find(byte[] text, int from, int to, int one, int other, int third) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Swar.getLong(text, at);
            long found = Swar.matches(word, Swar.repeat(one))
                    | Swar.matches(word, Swar.repeat(other))
                    | Swar.matches(word, Swar.repeat(third));
            if (found != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(found) >>> 3));
            }
        }
        return to;
    }

    /** Returns where to go on from. */
    private static int joinPair(byte[] text, int start, int end) {
        CharacterReference high = CharacterReference.at(text, start, end);
        if (high == null || high.code() < Character.MIN_HIGH_SURROGATE || high.code() > Character.MAX_HIGH_SURROGATE) {
            return start + 1;
        }
        CharacterReference low = CharacterReference.at(text, high.end(), end);
        if (low == null || low.code() < Character.MIN_LOW_SURROGATE || low.code() > Character.MAX_LOW_SURROGATE) {
            return start + 1;
        }
        String digits = Integer.toString(Character.toCodePoint((char) high.code(), (char) low.code()));
        String joined = "&#" + "0".repeat(low.end() - start - "&#;".length() - digits.length()) + digits + ";";
        System.arraycopy(joined.getBytes(StandardCharsets.US_ASCII), 0, text, start, joined.length());
        return low.end();
    }
}
