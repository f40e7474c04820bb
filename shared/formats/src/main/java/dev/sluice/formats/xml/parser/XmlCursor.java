package dev.sluice.formats.xml.parser;

import com.ctc.wstx.sr.AttributeCollector;
import com.ctc.wstx.sr.BasicStreamReader;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.core.vector.Utf8Encoder;
import org.jspecify.annotations.Nullable;

/** The names, attributes and text of Woodstox's current event. */
public abstract sealed class XmlCursor implements TagNames permits StreamParser, FragmentReader {
    final BasicStreamReader parser;
    /** Whether a DTD declares elements or attributes, and so may supply or normalise an attribute's value. */
    boolean hasDeclaredElements;

    private final GrowableBytes utf8 = new GrowableBytes(0);
    private final XmlValue value = new XmlValue(utf8.bytes());
    final AttributeChars written = new AttributeChars();
    private char endOfText;
    private char endOfPreviousText;

    XmlCursor(BasicStreamReader parser) {
        this.parser = parser;
    }

    public final XmlEvent event() {
        return XmlEvent.of(parser.getEventType());
    }

    /** The depth of the current tag; the root has 1. */
    public final int depth() {
        return parser.getDepth();
    }

    public final boolean isXml11() {
        return "1.1".equals(parser.getVersion());
    }

    @Override
    public final String localName() {
        return parser.getLocalName();
    }

    @Override
    public final String namespace() {
        return orEmpty(parser.getNamespaceURI());
    }

    @Override
    public final String prefix() {
        return orEmpty(parser.getPrefix());
    }

    @Override
    public final String prefixedName() {
        return parser.getPrefixedName();
    }

    @Override
    public final int attributeCount() {
        return parser.getAttributeCount();
    }

    @Override
    public final String attributeLocalName(int index) {
        return parser.getAttributeLocalName(index);
    }

    @Override
    public final String attributeNamespace(int index) {
        return orEmpty(parser.getAttributeNamespace(index));
    }

    @Override
    public final String attributePrefix(int index) {
        return orEmpty(parser.getAttributePrefix(index));
    }

    public final XmlValue attribute(int index) {
        AttributeCollector attributes = parser.getAttributeCollector();
        // Woodstox normalises an xml:id even without a DTD, and keeps the result only as a string.
        if (!hasDeclaredElements && index != attributes.getXmlIdAttrIndex()) {
            return written.value(attributes, index);
        }
        utf8.resize(0);
        utf8.add(parser.getAttributeValue(index));
        return value.set(utf8.bytes(), 0, utf8.size());
    }

    @Override
    public final int declarationCount() {
        return parser.getNamespaceCount();
    }

    @Override
    public final String declaredPrefix(int index) {
        return orEmpty(parser.getNamespacePrefix(index));
    }

    @Override
    public final String declaredNamespace(int index) {
        return orEmpty(parser.getNamespaceURI(index));
    }

    /** The namespace that a prefix stands for at the current tag. */
    public final String namespaceOf(String prefix) {
        return orEmpty(parser.getNamespaceContext().getNamespaceURI(prefix));
    }

    public final XmlValue text() {
        utf8.resize(0);
        addText(utf8);
        return value.set(utf8.bytes(), 0, utf8.size());
    }

    final void addText(GrowableBytes out) {
        char[] chars = parser.getTextCharacters();
        int from = parser.getTextStart();
        int to = from + parser.getTextLength();
        if (from < to && Character.isLowSurrogate(chars[from])) {
            Utf8Encoder.add(out, new char[] {endOfPreviousText, chars[from++]}, 0, 2);
        }
        if (from < to && Character.isHighSurrogate(chars[to - 1])) {
            to--;
        }
        Utf8Encoder.add(out, chars, from, to - from);
    }

    /** Call it once for each text. Woodstox may end a part of a long one within a surrogate pair, which then goes to the next part. */
    final void noteEndOfText() {
        endOfPreviousText = endOfText;
        int length = parser.getTextLength();
        if (length > 0) {
            endOfText = parser.getTextCharacters()[parser.getTextStart() + length - 1];
        }
    }

    static String orEmpty(@Nullable String text) {
        return text == null ? "" : text;
    }
}
