package dev.sluice.formats.xml.parser;

import static dev.sluice.formats.xml.parser.WhiteSpace.isSpace;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.vector.Swar;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Blanks out the byte order mark, declaration and DOCTYPE of each later document in a file of concatenated documents, so
 * that offsets and lines stay. A piece can start in any of them, so all are read with the first one's prolog. A document
 * whose own prolog would change its meaning is refused.
 *
 * <p>The source must end a read wherever {@link #find} says, so that the parser is given no such part before it has come to it.
 */
final class LaterPrologs extends Reader {
    private static final List<byte[]> STARTS = Stream.of("<?xml", "<!DOCTYPE", "\uFEFF")
            .map(start -> start.getBytes(UTF_8))
            .toList();
    private static final int STEP = 1 << 8;

    private final First first;
    private final Reader source;
    /** Text that has been read from the source, and how much of it has been taken for a part of a prolog. */
    private final StringBuilder ahead = new StringBuilder();

    private int taken;
    /** How much of {@link #ahead} the parser has been given. */
    private int given;
    /** Character offsets: of all that the parser has been given, of the white space that ends it, and of the last token's end. */
    private long end;

    private long blankFrom;
    private long tokenEnd = -1;
    private String doctype = "";
    private boolean declared;

    /**
     * What the first document's prolog says.
     *
     * @param charset null if the feed gives the encoding, so that declarations do not matter
     * @param subset the DOCTYPE's own declarations, or empty; null if DOCTYPEs are ignored
     * @param loadedDtd the address of the external DTD that was loaded, or empty
     */
    record First(
            @Nullable Charset charset,
            boolean xml11,
            @Nullable String subset,
            String loadedDtd) {}

    LaterPrologs(First first, Reader source) {
        this.first = first;
        this.source = source;
    }

    /** Where a part of a prolog may first start in a range of UTF-8, or else {@code to}. */
    static int find(byte[] text, int from, int to) {
        int at = candidate(text, from, to);
        while (at < to && !startsAt(text, at)) {
            at = candidate(text, at + 1, to);
        }
        return Math.min(at, to);
    }

    /** Looks a word at a time for the second byte of each start. It also stops at a few other bytes, to spare a test. */
    private static int candidate(byte[] text, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long second = Swar.getLong(text, at + 1);
            long found = (Swar.zeros((second | Swar.repeat('?' ^ 0xBB)) ^ Swar.repeat('?' | 0xBB))
                            | Swar.zeros(second ^ Swar.repeat('!')))
                    & Swar.HIGH_BITS;
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        return to;
    }

    private static boolean startsAt(byte[] text, int at) {
        for (byte[] start : STARTS) {
            if (text[at + 2] == start[2] && Arrays.equals(text, at, at + start.length, start, 0, start.length)) {
                return true;
            }
        }
        return false;
    }

    /** Says that the parser is outside any root, and that its last token ends at this character offset. */
    void mayStartAt(long offset) {
        tokenEnd = offset;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (given == ahead.length() && tokenEnd >= blankFrom) {
            blankOutPart();
        }
        int count = Math.min(length, ahead.length() - given);
        if (count > 0) {
            ahead.getChars(given, given + count, into, offset);
            given += count;
        } else if ((count = source.read(into, offset, length)) < 0) {
            return count;
        }
        int text = count;
        while (text > 0 && isSpace(into[offset + text - 1])) {
            text--;
        }
        blankFrom = text > 0 ? end + text : blankFrom;
        end += count;
        return count;
    }

    @Override
    public void close() {}

    private void blankOutPart() throws IOException {
        ahead.setLength(0);
        taken = 0;
        given = 0;
        if (peek(0) == '\uFEFF') {
            take();
        } else if (isAt("<?xml") && isSpace(peek("<?xml".length()))) {
            checkDeclaration(takeDeclaration());
            declared = true;
        } else if (isAt("<!DOCTYPE")) {
            doctype = takeDoctype();
        } else if (peek(0) < 0 && (declared || !doctype.isEmpty())) {
            throw cutOff();
        }
        for (int at = 0; at < taken; at++) {
            ahead.setCharAt(at, isSpace(ahead.charAt(at)) ? ahead.charAt(at) : ' ');
        }
    }

    /** Checks the DOCTYPE, or the lack of one, of the document whose root has just started. */
    void startRoot() {
        int open = doctype.indexOf('[');
        int close = doctype.lastIndexOf(']');
        String subset = open >= 0 && close > open ? doctype.substring(open + 1, close) : "";
        if (first.subset != null && !(isAlike(subset, first.subset) && doctype.contains(first.loadedDtd))) {
            throw refusal(ErrorCode.BAD_DATA, "DOCTYPE", "set 'ignoreDTD: true' to pass over them all");
        }
        doctype = "";
        declared = false;
    }

    private static boolean isAlike(String one, String other) {
        return one.equals(other)
                || one.strip().lines().toList().equals(other.strip().lines().toList());
    }

    private void checkDeclaration(String declaration) {
        if ("1.1".equals(valueOf("version", declaration)) != first.xml11) {
            throw refusal(ErrorCode.BAD_DATA, "XML version", "give them all one version");
        }
        if (first.charset != null && Encodings.contradicts(first.charset, valueOf("encoding", declaration))) {
            throw refusal(ErrorCode.WRONG_ENCODING, "encoding", "set 'encoding' if one is right for them all");
        }
    }

    private static @Nullable String valueOf(String name, String declaration) {
        String[] parts = declaration.split("\"|'");
        for (int at = 0; at + 1 < parts.length; at += 2) {
            if (parts[at].contains(name)) {
                return parts[at + 1];
            }
        }
        return null;
    }

    private static BadDataException cutOff() {
        return new BadDataException("the last document is cut off before its root");
    }

    private static BadDataException refusal(ErrorCode code, String what, String remedy) {
        return new BadDataException(
                code,
                "the file holds several documents, and this one's " + what
                        + " is not the first one's; put each in a file of its own, or " + remedy);
    }

    /** Finds the end by brackets alone, without parsing, since {@code ignoreDTD} must also skip a broken DOCTYPE. */
    private String takeDoctype() throws IOException {
        boolean inSubset = false;
        boolean afterSubset = false;
        while (true) {
            char next = take();
            if (next == '>' && (!inSubset || afterSubset)) {
                return ahead.substring(0, taken);
            }
            inSubset |= next == '[';
            afterSubset = next == ']' || afterSubset && isSpace(next);
        }
    }

    private String takeDeclaration() throws IOException {
        while (take() != '?' || peek(taken) != '>') {
            // It ends at the first "?>".
        }
        return ahead.substring(0, ++taken);
    }

    private char take() throws IOException {
        if (peek(taken) < 0) {
            throw cutOff();
        }
        return ahead.charAt(taken++);
    }

    /** The character at an index of {@link #ahead}, or -1 past the end of the file. */
    private int peek(int index) throws IOException {
        while (index >= ahead.length()) {
            char[] more = new char[STEP];
            int count = source.read(more);
            if (count < 0) {
                return -1;
            }
            ahead.append(more, 0, count);
        }
        return ahead.charAt(index);
    }

    private boolean isAt(String text) throws IOException {
        for (int at = 0; at < text.length(); at++) {
            if (peek(at) != text.charAt(at)) {
                return false;
            }
        }
        return true;
    }
}
