package dev.sluice.formats.xml.parser;

import dev.sluice.core.vector.Swar;

/** Finds the characters that XML 1.1 forbids or takes for a line end, though XML 1.0 does not. */
final class Xml11 {
    private static final long ONES = Swar.repeat(1);

    private Xml11() {}

    /** Where a range of UTF-8 first has one of U+007F to U+009F or U+2028, or else {@code to}. */
    static int find(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            long word = Swar.getLong(text, at);
            if (((word + ONES | word) & Swar.HIGH_BITS) == 0) {
                at += Long.BYTES - 1;
            } else if ((word & 0xFF) == 0x7F || (word & 0xE0FF) == 0x80C2 || (word & 0xFFFFFF) == 0xA880E2) {
                return at;
            }
        }
        return to;
    }
}
