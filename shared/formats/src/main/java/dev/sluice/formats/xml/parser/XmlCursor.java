package dev.sluice.formats.xml.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.sr.BasicStreamReader;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.core.vector.Utf8Encoder;
import org.jspecify.annotations.Nullable;

/** The names, attributes and text of Woodstox's current event. */
public abstract sealed class XmlCursor implements TagNames permits StreamParser, FragmentReader {
    final BasicStreamReader parser;
    private final GrowableBytes utf8 = new GrowableBytes(0);
    private final XmlValue value = new XmlValue(utf8.bytes());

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
        byte[] bytes = parser.getAttributeValue(index).getBytes(UTF_8);
        utf8.resize(0);
        utf8.add(bytes);
        return value.set(utf8.bytes(), 0, bytes.length);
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
        Utf8Encoder.add(utf8, parser.getTextCharacters(), parser.getTextStart(), parser.getTextLength());
        return value.set(utf8.bytes(), 0, utf8.size());
    }

    static String orEmpty(@Nullable String text) {
        return text == null ? "" : text;
    }
}
