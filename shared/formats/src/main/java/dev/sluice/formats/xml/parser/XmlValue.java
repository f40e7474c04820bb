package dev.sluice.formats.xml.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.vector.Swar;
import java.util.Arrays;

/**
 * A text or an attribute's value, as a range of UTF-8 in a reader's own array. It is valid until the reader moves or gives
 * another value. The array has {@link Swar#PADDING} bytes to spare.
 */
public final class XmlValue {
    public byte[] bytes;
    public int from;
    public int to;

    XmlValue(byte[] bytes) {
        this.bytes = bytes;
    }

    static XmlValue of(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return new XmlValue(Arrays.copyOf(utf8, utf8.length + Swar.PADDING)).set(0, utf8.length);
    }

    XmlValue set(byte[] array, int start, int end) {
        bytes = array;
        return set(start, end);
    }

    XmlValue set(int start, int end) {
        from = start;
        to = end;
        return this;
    }

    /** Whether it holds only XML's white space. */
    public boolean isBlank() {
        for (int at = from; at < to; at++) {
            if (!WhiteSpace.isSpace(bytes[at])) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String toString() {
        return new String(bytes, from, to - from, UTF_8);
    }
}
