package dev.sluice.formats.flat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.feed.InputSpec;
import dev.sluice.core.input.Decoding;
import dev.sluice.core.input.LineCounter;
import dev.sluice.core.vector.ByteRange;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.core.vector.Swar;
import dev.sluice.core.vector.Utf8Validator;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.BadFeedException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The encoding of a file that is scanned without transcoding. Only fields that are not already valid UTF-8 are decoded.
 */
final class TextCodec {

    private final Charset charset;
    private final boolean utf8;
    private final boolean ebcdic;

    /** For a single-byte encoding: each byte's UTF-8 with its length in the top byte, or 0 if the byte is invalid. */
    private final int @Nullable [] table;

    /** The same for bytes that stand for ASCII. Others have -1. */
    private final byte @Nullable [] ascii;
    /** Made at the first reject. Threads may each make one. */
    private @Nullable BinaryRowText binaryRowText;

    TextCodec(Charset charset) {
        this.charset = charset;
        utf8 = charset.equals(UTF_8);
        ebcdic = InputSpec.isEbcdic(charset);
        table = isSingleByte(charset) ? tableOf(charset) : null;
        ascii = table == null ? null : asciiOf(table);
    }

    BinaryRowText binaryRowText() {
        if (binaryRowText == null) {
            binaryRowText = new BinaryRowText(charset);
        }
        return binaryRowText;
    }

    static boolean isSingleByte(Charset charset) {
        return charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1;
    }

    private static int[] tableOf(Charset charset) {
        int[] table = new int[256];
        for (int value = 0; value < table.length; value++) {
            String character = new String(new byte[] {(byte) value}, charset);
            byte[] bytes = character.getBytes(UTF_8);
            table[value] =
                    character.equals("\uFFFD") ? 0 : Swar.getInt(Arrays.copyOf(bytes, 4), 0) | bytes.length << 24;
        }
        return table;
    }

    private static byte[] asciiOf(int[] table) {
        byte[] ascii = new byte[table.length];
        for (int value = 0; value < table.length; value++) {
            ascii[value] = (byte) (table[value] >>> 24 == 1 ? table[value] : -1);
        }
        return ascii;
    }

    boolean isUtf8() {
        return utf8;
    }

    Charset charset() {
        return charset;
    }

    boolean isEbcdic() {
        return ebcdic;
    }

    boolean isSingleByteEbcdic() {
        return ebcdic && table != null;
    }

    /** A setting's text as it stands in the file. */
    byte[] encode(String text) {
        byte[] bytes = text.getBytes(charset);
        if (!new String(bytes, charset).equals(text)) {
            throw new BadFeedException("the feed looks for '" + text + "', which " + charset + " cannot hold");
        }
        return bytes;
    }

    /** Whether a range can be handed on as it is. */
    boolean isPlain(byte[] data, int from, int to) {
        return utf8
                ? Utf8Validator.firstInvalid(data, from, to) < 0
                : !ebcdic && Utf8Validator.firstNonAscii(data, from, to) == to;
    }

    /**
     * Makes the range at {@code bounds[at]} UTF-8, by decoding it onto the end of the buffer if need be.
     *
     * @return the position of an invalid byte, or -1
     */
    int toUtf8(GrowableBytes buffer, int[] bounds, int at) {
        int from = bounds[at];
        int to = bounds[at + 1];
        if (utf8) {
            return Utf8Validator.firstInvalid(buffer.bytes(), from, to);
        }
        if (isPlain(buffer.bytes(), from, to)) {
            return -1;
        }
        bounds[at] = buffer.size();
        int invalid = table == null ? appendDecoded(buffer, from, to) : appendMapped(table, buffer, from, to);
        bounds[at + 1] = buffer.size();
        return invalid;
    }

    /**
     * Decodes the ranges of one column in a single-byte encoding, from {@code bounds[first]} on, for as long as they give
     * ASCII. Returns how many of the {@code count} it has passed.
     */
    int toAscii(GrowableBytes buffer, int[] bounds, int first, int count) {
        byte[] asciiOf = Objects.requireNonNull(ascii);
        for (int i = 0; i < count; i++) {
            int cell = first + 2 * i;
            int from = bounds[cell];
            if (from < 0) {
                continue;
            }
            int length = bounds[cell + 1] - from;
            byte[] data = buffer.reserve(length);
            int size = buffer.size();
            long others = 0;
            long word = 0;
            int at = 0;
            do {
                others |= word;
                word = translate(Swar.getLong(data, from + at), asciiOf);
                Swar.putLong(data, size + at, word);
                at += Long.BYTES;
            } while (at < length);
            if (((others | word << Byte.SIZE * (at - length)) & Swar.HIGH_BITS) != 0) {
                return i;
            }
            buffer.resize(size + length);
            bounds[cell] = size;
            bounds[cell + 1] = size + length;
        }
        return count;
    }

    /** A loop of a constant length is unrolled, and so costs less than one over a short field's bytes. */
    private static long translate(long word, byte[] table) {
        long result = 0;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            result |= (table[(int) (word >>> shift) & 0xFF] & 0xFFL) << shift;
        }
        return result;
    }

    /** The length of a range once it is UTF-8. It is exact for single-byte code pages, and else the range's own. */
    int utf8Length(ByteRange source) {
        int length = 0;
        for (int at = source.from(); at < source.to(); at++) {
            length += table == null ? 1 : table[source.buffer().bytes()[at] & 0xFF] >>> 24;
        }
        return length;
    }

    private static int appendMapped(int[] table, GrowableBytes buffer, int from, int to) {
        byte[] data = buffer.reserve(3 * (to - from));
        int size = buffer.size();
        for (int at = from; at < to; at++) {
            int entry = table[data[at] & 0xFF];
            if (entry == 0) {
                return at;
            }
            Swar.putInt(data, size, entry);
            size += entry >>> 24;
        }
        buffer.resize(size);
        return -1;
    }

    private int appendDecoded(GrowableBytes buffer, int from, int to) {
        ByteBuffer bytes = ByteBuffer.wrap(buffer.bytes(), from, to - from);
        CharBuffer text = CharBuffer.allocate(2 * (to - from));
        if (charset.newDecoder().decode(bytes, text, true).isError()) {
            return bytes.position();
        }
        buffer.add(text.flip().toString());
        return -1;
    }

    /** Fails the file unless a range, which starts on the given line, is valid text. */
    void check(GrowableBytes buffer, int from, int to, long line) {
        int size = buffer.size();
        int invalid = toUtf8(buffer, new int[] {from, to}, 0);
        buffer.resize(size);
        if (invalid >= 0) {
            LineCounter lines = new LineCounter();
            lines.add(buffer.bytes(), from, invalid);
            throw invalid(line + lines.count(), buffer.bytes()[invalid]);
        }
    }

    BadDataException invalid(long line, byte value) {
        return Decoding.invalid(line, charset, value);
    }

    /** A range as text for people, with each byte that is not text written like \xFF. */
    String show(GrowableBytes buffer, int from, int to) {
        String whole = new String(buffer.bytes(), from, to - from, charset);
        if (whole.indexOf('\uFFFD') < 0) {
            return whole;
        }
        GrowableBytes text = new GrowableBytes(to - from);
        show(new ByteRange(buffer, from, to), text);
        return text.text(0, text.size());
    }

    /**
     * Appends the same text as UTF-8. It decodes a little at a time, so a long row needs no more memory than its
     * result.
     */
    void show(ByteRange source, GrowableBytes out) {
        if (isPlain(source.buffer().bytes(), source.from(), source.to())) {
            source.appendTo(out);
            return;
        }
        ByteBuffer bytes = ByteBuffer.wrap(source.buffer().bytes(), source.from(), source.length());
        CharBuffer text = CharBuffer.allocate(Math.min(2 * source.length(), 1 << 12));
        CharsetDecoder decoder = charset.newDecoder();
        while (bytes.hasRemaining()) {
            boolean invalid = decoder.decode(bytes, text.clear(), true).isError();
            out.add(text.flip().toString());
            if (invalid) {
                out.add("\\x" + HexFormat.of().withUpperCase().toHexDigits(bytes.get()));
            }
        }
    }
}
