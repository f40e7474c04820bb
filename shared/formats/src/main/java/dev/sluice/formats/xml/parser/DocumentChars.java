package dev.sluice.formats.xml.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.bytes.Bytes;
import dev.sluice.core.input.Decoding;
import dev.sluice.core.vector.Utf8Validator;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.formats.nested.SizeLimits;
import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The parser's input: a prefix (the start tags of the open elements), then the document's UTF-8 from an offset, decoded
 * strictly. The parser counts characters and cuts need bytes, so this keeps recent marks to convert one to the other.
 */
final class DocumentChars extends Reader {
    private static final int BLOCK = 1 << 15;
    private static final int LOOKAHEAD = Math.max(Cleanser.LOOKAHEAD, SurrogateReferences.LOOKAHEAD);
    /** The decoder is fast only on bytes that are all ASCII, so it gets others apart, this many at a time. */
    private static final int STRETCH = 64;

    /** A byte offset in the document, with how many characters were read and how many removed before it. */
    record Mark(long offset, long chars, long cleansed, LiteralSection section) {}

    private final Bytes bytes;
    private final CharBuffer prefix;
    private final boolean cleansing;
    private final Cleanser cleanser;
    private final SurrogateReferences surrogates = new SurrogateReferences();
    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private final byte[] block = new byte[BLOCK + 2 * LOOKAHEAD];
    private final ByteBuffer undecoded = ByteBuffer.wrap(block);
    private final Deque<Mark> marks = new ArrayDeque<>();

    private boolean rewrites = true;
    private long blockOffset;
    private int blockEnd;
    private int loaded;
    private int cleanEnd;
    private int at;
    /** Where in the block a read must next end, if that has been looked for. */
    private int stop;

    private boolean xml11;

    private long chars;
    private long cleansed;
    private long tokenChars;
    private long limit = Long.MAX_VALUE;
    private long limitChars = Long.MAX_VALUE;
    private @Nullable CharRecorder recorder;

    DocumentChars(Bytes bytes, long offset, String prefix, boolean cleansing) {
        this(bytes, new Mark(offset, 0, 0, LiteralSection.NONE), prefix, cleansing);
    }

    private DocumentChars(Bytes bytes, Mark from, String prefix, boolean cleansing) {
        this.bytes = bytes;
        this.prefix = CharBuffer.wrap(prefix);
        this.cleansing = cleansing;
        cleanser = new Cleanser(from.section);
        blockOffset = from.offset;
        chars = from.chars;
        tokenChars = from.chars;
        cleansed = from.cleansed;
    }

    /**
     * Declares that this is the only pass, so that parsed bytes are released and a {@link CharRecorder} is kept. Call
     * it before reading.
     */
    void readOnce() {
        recorder = new CharRecorder();
    }

    @Nullable
    CharRecorder recorder() {
        return recorder;
    }

    /** Switches {@link SurrogateReferences} and {@link LaterPrologs} on or off. Call it before reading. */
    void rewrite(boolean on) {
        rewrites = on;
    }

    boolean rewrites() {
        return rewrites;
    }

    /** Says whether the document may be XML 1.1. Call it before reading. */
    void mayBeXml11(boolean may) {
        xml11 = may;
    }

    /** Sets the byte offset for which {@link #watchedChars} gives the character offset. Call it before reading. */
    void watch(long offset) {
        limit = offset;
    }

    /** The character offset of the watched byte, or the highest number if that has not been reached. */
    long watchedChars() {
        return limitChars;
    }

    /** Says that the parser has finished a token. */
    void endToken() {
        tokenChars = chars;
    }

    /** About how many characters the parser has taken for its current token. */
    long tokenLength() {
        return chars - tokenChars;
    }

    long chars() {
        return chars;
    }

    long offset() {
        return blockOffset + at;
    }

    long cleansed() {
        return cleansed;
    }

    /**
     * Finds the byte offset of the parser's latest tag, or of references to empty entities just before it, by decoding
     * again from the nearest mark.
     */
    Mark locate(long charOffset) throws IOException {
        Mark nearest = marks.getFirst();
        for (Mark mark : marks) {
            nearest = mark.chars <= charOffset ? mark : nearest;
        }
        DocumentChars again = new DocumentChars(bytes, nearest, "", cleansing);
        again.rewrite(rewrites);
        char[] skipped = new char[(int) (charOffset + 1 - nearest.chars)];
        int count = 0;
        for (int more; (more = again.read(skipped, count, skipped.length - count)) > 0; ) {
            count += more;
        }
        if (count != skipped.length || skipped[count - 1] != '<' && skipped[count - 1] != '&') {
            throw new IllegalStateException("no tag starts at character " + charOffset);
        }
        return new Mark(again.offset() - 1, charOffset, again.cleansed, LiteralSection.NONE);
    }

    /** Throws for bad bytes only after all the text before them is parsed, so that the error has the right line. */
    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (tokenLength() > XmlLimits.TAG) {
            throw new BadDataException(
                    "a tag, comment or DOCTYPE is longer than " + SizeLimits.number(XmlLimits.TAG) + " characters");
        }
        CharBuffer out = CharBuffer.wrap(into, offset, length);
        while (prefix.hasRemaining() && out.hasRemaining()) {
            out.put(prefix.get());
        }
        while (out.hasRemaining() && (at < cleanEnd || advance(chars + out.position() - offset))) {
            if (at >= stop) {
                if (out.position() > offset && findStop(at, at + 1) == at) {
                    break;
                }
                stop = findStop(at + 1, blockEnd);
            }
            int before = at;
            int most = Math.min(cleanEnd, stop);
            int ascii = Utf8Validator.firstNonAscii(block, at, Math.min(most, at + out.remaining()));
            int end = Math.min(most, Math.max(ascii, at + STRETCH));
            decoder.decode(undecoded.limit(end).position(at), out, false);
            at = undecoded.position();
            if (at == before) {
                if (out.position() > offset) {
                    break;
                }
                throw Decoding.invalid(0, UTF_8, block[at]);
            }
        }
        int count = out.position() - offset;
        chars += count;
        if (recorder != null) {
            recorder.add(into, offset, count);
        }
        return count == 0 && length > 0 ? -1 : count;
    }

    /**
     * A read ends where a later document's prolog may start. In XML 1.1 it also ends before a character that may be forbidden,
     * since the parser reports one as soon as it is given it.
     */
    private int findStop(int from, int to) {
        int prolog = rewrites ? LaterPrologs.find(block, from, to) : to;
        return xml11 ? Xml11.find(block, from, prolog) : prolog;
    }

    /** Moves on to the next run of clean bytes, if there is one. */
    private boolean advance(long charsSoFar) throws IOException {
        do {
            if (cleanser.length > 0) {
                at += cleanser.length;
                cleanser.length = 0;
                cleansed++;
            }
            if (at >= blockEnd && !load(charsSoFar)) {
                return false;
            }
            cleanEnd = cleansing ? cleanser.find(block, at, blockEnd, loaded) : blockEnd;
        } while (at == cleanEnd);
        return true;
    }

    /** Blocks end between characters, and one ends at the watched offset. */
    private boolean load(long charsSoFar) throws IOException {
        blockOffset += at;
        at = 0;
        cleanEnd = 0;
        stop = 0;
        if (blockOffset - limit > XmlLimits.OVERRUN) {
            throw new BadDataException(
                    "no element that the feed reads starts within " + SizeLimits.number(XmlLimits.OVERRUN) + " bytes");
        } else if (blockOffset >= limit) {
            limitChars = Math.min(limitChars, charsSoFar);
        }
        if (!marks.isEmpty() && marks.getLast().chars == charsSoFar) {
            marks.removeLast();
        }
        marks.add(new Mark(blockOffset, charsSoFar, cleansed, cleanser.section));
        while (marks.getFirst().chars < tokenChars - 4 * BLOCK) {
            marks.removeFirst();
        }
        if (recorder != null) {
            bytes.release(marks.getFirst().offset);
        }
        int wanted = blockOffset < limit ? (int) Math.min(BLOCK, limit - blockOffset) : BLOCK;
        loaded = bytes.read(blockOffset, block, 0, wanted + LOOKAHEAD);
        blockEnd = Math.min(wanted, loaded);
        while (blockEnd < loaded && (block[blockEnd] & 0xC0) == 0x80) {
            blockEnd++;
        }
        if (rewrites) {
            blockEnd = surrogates.join(block, blockEnd, loaded);
        }
        return loaded > 0;
    }

    @Override
    public void close() {}
}
