package dev.sluice.formats.xml.parser;

import com.ctc.wstx.sr.AttributeCollector;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.core.vector.Utf8Encoder;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.ri.typed.CharArrayBase64Decoder;
import org.codehaus.stax2.typed.Base64Variant;
import org.jspecify.annotations.Nullable;

/**
 * Gives the written values of a start tag's attributes as UTF-8, without making strings. Woodstox keeps them one after another in
 * one array, so they are encoded together as far as they are ASCII.
 *
 * <p>It poses as a decoder of Base64, since that is the only caller to which Woodstox gives a value's characters untrimmed.
 */
final class AttributeChars extends CharArrayBase64Decoder {
    private static final byte[] NOTHING = {};
    private static final int NONE = -1;

    private final GrowableBytes utf8 = new GrowableBytes(0);
    private final XmlValue value = new XmlValue(utf8.bytes());

    /** How many characters at the start of Woodstox's array are in {@link #utf8}, each as one byte. */
    private int ascii;

    /** The attribute whose characters lie in this range. */
    private int located = NONE;

    private char[] chars = {};
    private int from;
    private int to;

    /** Call it for each start tag. */
    void reset() {
        located = NONE;
    }

    XmlValue value(AttributeCollector attributes, int index) {
        if (located == NONE) {
            locate(attributes, attributes.getCount() - 1);
            utf8.resize(0);
            ascii = Utf8Encoder.addAscii(utf8, chars, 0, to);
        }
        if (located != index) {
            locate(attributes, index);
        }
        if (to <= ascii) {
            return value.set(utf8.bytes(), from, to);
        }
        utf8.resize(ascii);
        Utf8Encoder.add(utf8, chars, from, to - from);
        return value.set(utf8.bytes(), ascii, utf8.size());
    }

    private void locate(AttributeCollector attributes, int index) {
        try {
            attributes.decodeBinary(index, null, this, null);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        located = index;
    }

    @Override
    public void init(
            Base64Variant variant, boolean first, char[] array, int start, int length, @Nullable List<char[]> before) {
        chars = array;
        from = start;
        to = start + length;
    }

    @Override
    public byte[] decodeCompletely() {
        return NOTHING;
    }
}
