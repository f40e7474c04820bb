package dev.sluice.formats.flat;

import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.core.vector.Swar;
import dev.sluice.engine.fault.BadDataException;
import java.io.IOException;

/**
 * A buffered window on a file, from some offset on, loaded on demand. Its content excludes the file's footer rows and a
 * final DOS end-of-file mark, so scanners never see either.
 *
 * <p>Other code may append scratch data to the buffer, but must restore its size before the window is next used.
 */
final class ByteWindow {
    private static final int MAX_FOOTER = 256 << 10;
    private static final int LEAST_READ = 8 << 10;
    private static final byte END_OF_FILE = 0x1A;

    final GrowableBytes buffer = new GrowableBytes(0);

    private final FlatText text;
    private final int footer;

    /** How much is loaded beyond the content, since it may turn out to be the footer. */
    private final int heldBack;

    private long origin;
    private int openings;
    private int size;
    private boolean ended;
    private int footerRows;

    ByteWindow(FlatText text, int footer) {
        this.text = text;
        this.footer = footer;
        heldBack = footer == 0 ? 1 : MAX_FOOTER;
    }

    /** Moves the window to an offset, and loads about {@code length} bytes. */
    void open(long offset, int length) throws IOException {
        origin = offset;
        openings++;
        size = 0;
        footerRows = 0;
        buffer.resize(0);
        load(length + LEAST_READ + heldBack);
    }

    /** Replaces the window's content with bytes that do not come from the file. */
    void hold(byte[] content) {
        origin = 0;
        openings++;
        buffer.resize(0);
        buffer.add(content, 0, content.length);
        size = content.length;
        ended = true;
    }

    /** Says where in the file a held byte stood, since a row's key is made from its offset. */
    void place(int at, long offset) {
        origin = offset - at;
    }

    /** A generation counter, which changes whenever the content is replaced. */
    int openings() {
        return openings;
    }

    long origin() {
        return origin;
    }

    /** Valid until more is loaded. */
    byte[] data() {
        return buffer.bytes();
    }

    /** How much content is loaded. */
    int size() {
        return size;
    }

    /** How many rows were cut off the end, once it has been reached. */
    int footerRows() {
        return footerRows;
    }

    /** Whether there is a byte at this position. Loads more if needed. */
    boolean has(int at) throws IOException {
        while (at >= size && !ended) {
            load(Math.max(LEAST_READ, size / 4));
        }
        return at < size;
    }

    boolean startsWith(int at, byte[] expected) throws IOException {
        if (!has(at + expected.length - 1)) {
            return false;
        }
        byte[] data = data();
        for (int i = 0; i < expected.length; i++) {
            if (data[at + i] != expected[i]) {
                return false;
            }
        }
        return true;
    }

    /**
     * A SWAR search for any of four bytes, each given as {@link Swar#repeat}. Returns the first match at or after
     * {@code from}; without one, the end of the content or a position at or past {@code limit}.
     */
    int find(int from, int limit, long first, long second, long third, long fourth) throws IOException {
        int at = from;
        while (at < limit && has(at)) {
            byte[] data = data();
            int end = size;
            for (; at < end; at += Long.BYTES) {
                long word = Swar.getLong(data, at);
                long found = (Swar.zeros(word ^ first)
                                | Swar.zeros(word ^ second)
                                | Swar.zeros(word ^ third)
                                | Swar.zeros(word ^ fourth))
                        & Swar.HIGH_BITS;
                if (found != 0) {
                    at += Long.numberOfTrailingZeros(found) >>> 3;
                    break;
                }
            }
            if (at < end) {
                break;
            }
            at = end;
        }
        return at;
    }

    /** The same test for bytes up to 0x0D, which include CR and LF. */
    static long controls(long word) {
        return (word - 0x0E0E0E0E0E0E0E0EL) & ~word;
    }

    private void load(int length) throws IOException {
        ended = text.bytes().read(origin + buffer.size(), buffer, length) < length;
        size = ended ? contentEnd() : buffer.size() - heldBack;
    }

    private int contentEnd() {
        int end = buffer.size();
        int recordLength = text.ends().recordLength;
        if (end > 0
                && data()[end - 1] == END_OF_FILE
                && !text.codec().isEbcdic()
                && !text.ends().variable
                && (recordLength == 0 || end % recordLength != 0)) {
            end--;
        }
        for (int start; footerRows < footer && (start = text.ends().lastRow(data(), end)) >= 0; footerRows++) {
            end = start;
        }
        if (buffer.size() - end > heldBack) {
            throw new BadDataException(
                    "the rows of 'skipFooter' are longer than the limit of " + (MAX_FOOTER >> 10) + " KB");
        }
        return end;
    }
}
