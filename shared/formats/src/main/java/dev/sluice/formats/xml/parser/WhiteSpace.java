package dev.sluice.formats.xml.parser;

import dev.sluice.core.vector.Swar;

/** XML's white space in a padded array of UTF-8. Stretches are passed a word at a time, so their lengths cost no wrong branches. */
final class WhiteSpace {
    private static final long SPACES = Swar.repeat(' ');
    private static final long TABS = Swar.repeat('\t');
    private static final long LINE_FEEDS = Swar.repeat('\n');
    private static final long RETURNS = Swar.repeat('\r');

    private WhiteSpace() {}

    static boolean isSpace(int character) {
        return character == ' ' || character == '\n' || character == '\r' || character == '\t';
    }

    /** Where the white space from a position ends. Something else must follow it. */
    static int end(byte[] text, int from) {
        for (int at = from; ; at += Long.BYTES) {
            long word = Swar.getLong(text, at);
            long spaces = Swar.matches(word, SPACES)
                    | Swar.matches(word, TABS)
                    | Swar.matches(word, LINE_FEEDS)
                    | Swar.matches(word, RETURNS);
            if (spaces != Swar.HIGH_BITS) {
                return at + (Long.numberOfTrailingZeros(spaces ^ Swar.HIGH_BITS) >>> 3);
            }
        }
    }

    static int countLineEnds(byte[] text, int from, int to) {
        int count = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Swar.getPrefix(text, at, to - at);
            long beforeLineFeeds = Swar.matches(Swar.getLong(text, at + 1), LINE_FEEDS);
            count += Long.bitCount(Swar.matches(word, LINE_FEEDS) | Swar.matches(word, RETURNS) & ~beforeLineFeeds);
        }
        return count;
    }
}
