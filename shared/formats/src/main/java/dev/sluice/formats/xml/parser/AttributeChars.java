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
 * Encodes an attribute's written value as UTF-8, without making a string. It poses as a decoder of Base64, since that is the only
 * caller to which Woodstox gives the value's characters untrimmed.
 */
final class AttributeChars extends CharArrayBase64Decoder {
    private static final byte[] NOTHING = {};

    private final GrowableBytes out;

    AttributeChars(GrowableBytes out) {
        this.out = out;
    }

    void add(AttributeCollector attributes, int index) {
        try {
            attributes.decodeBinary(index, null, this, null);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void init(
            Base64Variant variant, boolean first, char[] chars, int from, int length, @Nullable List<char[]> before) {
        Utf8Encoder.add(out, chars, from, length);
    }

    @Override
    public byte[] decodeCompletely() {
        return NOTHING;
    }
}
