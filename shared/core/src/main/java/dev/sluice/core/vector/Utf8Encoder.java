package dev.sluice.core.vector;

/**
 * Encodes characters as UTF-8 straight into a buffer, without making a string. A range must not split a surrogate pair.
 */
public final class Utf8Encoder {
    private static final int LONG = 64;

    private Utf8Encoder() {}

    public static void add(GrowableBytes buffer, char[] chars, int from, int length) {
        int done = addAscii(buffer, chars, from, length);
        if (done < length) {
            addAny(buffer, chars, from + done, from + length);
        }
    }

    /** Adds the characters before the first that is not ASCII, and returns how many they are. */
    public static int addAscii(GrowableBytes buffer, char[] chars, int from, int length) {
        byte[] bytes = buffer.reserve(length);
        int size = buffer.size();
        int done = length < LONG ? 0 : buffer.copyAscii(chars, from, length);
        for (; done < length && chars[from + done] < 0x80; done++) {
            bytes[size + done] = (byte) chars[from + done];
        }
        buffer.resize(size + done);
        return done;
    }

    private static void addAny(GrowableBytes buffer, char[] chars, int from, int to) {
        byte[] bytes = buffer.reserve(3 * (to - from));
        int size = buffer.size();
        for (int at = from; at < to; at++) {
            int code = chars[at];
            if (code < 0x80) {
                bytes[size++] = (byte) code;
                continue;
            } else if (code < 0x800) {
                bytes[size++] = (byte) (0xC0 | code >> 6);
            } else {
                if (Character.isHighSurrogate((char) code)) {
                    code = Character.toCodePoint((char) code, chars[++at]);
                    bytes[size++] = (byte) (0xF0 | code >> 18);
                    bytes[size++] = (byte) (0x80 | code >> 12 & 0x3F);
                } else {
                    bytes[size++] = (byte) (0xE0 | code >> 12);
                }
                bytes[size++] = (byte) (0x80 | code >> 6 & 0x3F);
            }
            bytes[size++] = (byte) (0x80 | code & 0x3F);
        }
        buffer.resize(size);
    }

    /** Removes the white space at both ends of the buffer's text from an offset on. */
    public static void trim(GrowableBytes buffer, int from) {
        byte[] bytes = buffer.bytes();
        int start = from;
        int end = buffer.size();
        while (start < end && (bytes[start] & 0xFF) <= ' ') {
            start++;
        }
        while (start < end && (bytes[end - 1] & 0xFF) <= ' ') {
            end--;
        }
        System.arraycopy(bytes, start, bytes, from, end - start);
        buffer.resize(from + end - start);
    }

    /** Whether the buffer holds only white space from an offset on. */
    public static boolean isBlank(GrowableBytes buffer, int from) {
        return isBlank(buffer.bytes(), from, buffer.size());
    }

    /** Whether a range is all XML's white space; a parser lets no other control character through unescaped. */
    public static boolean isBlank(byte[] utf8, int from, int to) {
        for (int at = from; at < to; at++) {
            if ((utf8[at] & 0xFF) > ' ') {
                return false;
            }
        }
        return true;
    }
}
