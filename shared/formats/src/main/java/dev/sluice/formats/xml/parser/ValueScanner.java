package dev.sluice.formats.xml.parser;

import static dev.sluice.formats.xml.parser.WhiteSpace.isSpace;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.vector.Swar;
import dev.sluice.core.vector.Utf8Validator;

/**
 * Finds the end of a text, an attribute's value or a {@link LiteralSection}, eight bytes at a time. A value stays where it is, unless
 * it has references or white space to normalise: it is then written to the spare part of the array. Anything that is not
 * plainly well-formed makes a scan fail, which leaves the judgement to Woodstox.
 */
final class ValueScanner {
    static final int FAILED = -1;

    /** What ends a text. An attribute's value ends with its quote. */
    static final int TEXT = '<';
    /** Entities expand only while a token's rewritten values are this short. Woodstox may deliver a longer text in parts. */
    static final int EXPANDED = ParserFactory.BUFFER_CHARS / 2;

    private static final long ONES = Swar.repeat(1);
    private static final long SPACES = Swar.repeat(' ');
    private static final long ANGLES = Swar.repeat('<');
    private static final long AMPERSANDS = Swar.repeat('&');
    private static final long BRACKETS = Swar.repeat(']');

    private static final long LT = word("&lt;");
    private static final long GT = word("&gt;");
    private static final long AMP = word("&amp;");
    private static final long QUOT = word("&quot;");
    private static final long APOS = word("&apos;");
    private static final int LONGEST_REFERENCE = 16;

    /** The last value. */
    int from;

    int to;

    /** Running counts of line ends, and of how many more bytes than characters there have been. */
    long lineEnds;

    long extraBytes;

    private final byte[] data;
    private final int firstSpare;
    private final TextEntities entities;
    /** Where the next value that has to be rewritten goes. */
    private int spare;
    /** Where the rewritten values of the last start tag end. */
    private int afterAttributes;

    /** The text in the array must end with a 0, before {@code firstSpare}. */
    ValueScanner(byte[] data, int firstSpare, TextEntities entities) {
        this.data = data;
        this.firstSpare = firstSpare;
        this.entities = entities;
    }

    /** Says that the values so far are no longer needed. */
    void startToken() {
        spare = firstSpare;
        afterAttributes = firstSpare;
    }

    /** Says that the values so far are a start tag's. */
    void endAttributes() {
        afterAttributes = spare;
    }

    /** Like {@link #startToken}, but a start tag's values are kept, since the reader may stay on that tag. */
    void startLookahead() {
        spare = afterAttributes;
    }

    /** Scans a section's content, and returns where the section ends. */
    int scanLiteral(int start, LiteralSection section) {
        int delimiter = section.closing[0];
        int at = scanSpecial(start, nextSpecial(start, delimiter * ONES), delimiter, delimiter * ONES, section);
        return at == FAILED ? FAILED : at + section.closing.length;
    }

    /** Scans a value, and returns the position of the delimiter that ends it. */
    int scan(int start, int delimiter) {
        long alsoSpecial = delimiter == TEXT ? BRACKETS : delimiter * ONES;
        int at = nextSpecial(start, alsoSpecial);
        if (data[at] != delimiter) {
            return scanSpecial(start, at, delimiter, alsoSpecial, LiteralSection.NONE);
        }
        from = start;
        to = at;
        return at;
    }

    /** Each subtraction sets a byte's high bit where it borrows. Only the first such byte is sure to be right. */
    private int nextSpecial(int start, long alsoSpecial) {
        for (int at = start; ; at += Long.BYTES) {
            long word = Swar.getLong(data, at);
            long found = ((word ^ ANGLES) - ONES
                            | (word ^ AMPERSANDS) - ONES
                            | (word ^ alsoSpecial) - ONES
                            | word - SPACES
                            | word)
                    & Swar.HIGH_BITS;
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
    }

    private int scanSpecial(int start, int first, int delimiter, long alsoSpecial, LiteralSection section) {
        boolean literal = section != LiteralSection.NONE;
        int rewritten = spare;
        // The bytes from here on have not been copied.
        int plain = start;
        int at = first;
        for (int next; (next = data[at]) != delimiter || (literal && !section.isClosedAt(data, at, data.length)); ) {
            int after = at + 1;
            if (next < 0) {
                after = passNonAscii(at);
            } else if (next == '&' && !literal) {
                copy(plain, at);
                after = reference(at);
                plain = after;
            } else if (isSpace(next)) {
                after += next == '\r' && data[after] == '\n' ? 1 : 0;
                lineEnds += next == '\t' ? 0 : 1;
                boolean inAttribute = delimiter != TEXT && !literal;
                if (inAttribute || next == '\r') {
                    copy(plain, at);
                    data[spare++] = (byte) (inAttribute ? ' ' : '\n');
                    plain = after;
                }
            } else if (next < ' ' || isForbidden(at, section)) {
                return FAILED;
            }
            if (after == FAILED) {
                return FAILED;
            }
            at = nextSpecial(after, alsoSpecial);
        }
        if (plain != start) {
            copy(plain, at);
        }
        from = plain == start ? start : rewritten;
        to = plain == start ? at : spare;
        return at;
    }

    private boolean isForbidden(int at, LiteralSection section) {
        return section == LiteralSection.NONE
                ? data[at] == '<' || data[at] == ']' && data[at + 1] == ']' && data[at + 2] == '>'
                : section == LiteralSection.COMMENT && data[at] == '-' && data[at + 1] == '-';
    }

    private void copy(int start, int end) {
        Swar.copy(data, start, data, spare, end - start);
        spare += end - start;
    }

    private int passNonAscii(int start) {
        int at = start;
        do {
            int length = Utf8Validator.sequenceLength(data, at);
            // XML forbids U+FFFE and U+FFFF.
            if (length == 0 || (Swar.getInt(data, at) & 0xFEFFFF) == 0xBEBFEF) {
                return FAILED;
            }
            extraBytes += length == 4 ? 2 : length - 1;
            at += length;
        } while (data[at] < 0);
        return at;
    }

    /** Writes what an entity or a character reference stands for, and returns where it ends. */
    private int reference(int at) {
        long word = Swar.getLong(data, at);
        if ((int) word == LT || (int) word == GT) {
            data[spare++] = (byte) ((int) word == LT ? '<' : '>');
            return at + "&lt;".length();
        } else if ((word & 0xFF_FFFF_FFFFL) == AMP) {
            data[spare++] = '&';
            return at + "&amp;".length();
        }
        long six = word & 0xFFFF_FFFF_FFFFL;
        if (six == QUOT || six == APOS) {
            data[spare++] = (byte) (six == QUOT ? '"' : '\'');
            return at + "&quot;".length();
        }
        CharacterReference reference = CharacterReference.at(data, at, at + LONGEST_REFERENCE);
        if (reference == null) {
            return entity(at);
        } else if (!isCharacter(reference.code())) {
            return FAILED;
        } else if (reference.code() < 0x80) {
            data[spare++] = (byte) reference.code();
        } else {
            for (byte part : Character.toString(reference.code()).getBytes(UTF_8)) {
                data[spare++] = part;
            }
        }
        return reference.end();
    }

    private int entity(int at) {
        int end = TextEntities.end(data, at);
        byte[] text = entities.text(data, at, end);
        if (text == null || spare + text.length > firstSpare + EXPANDED) {
            return FAILED;
        }
        System.arraycopy(text, 0, data, spare, text.length);
        spare += text.length;
        return end;
    }

    private static boolean isCharacter(int code) {
        return !Cleanser.isForbidden(code)
                && code <= Character.MAX_CODE_POINT
                && (code < Character.MIN_SURROGATE || code > Character.MAX_SURROGATE);
    }

    private static long word(String text) {
        long word = 0;
        for (int at = text.length() - 1; at >= 0; at--) {
            word = word << Byte.SIZE | text.charAt(at);
        }
        return word;
    }
}
