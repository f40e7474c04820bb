package dev.sluice.formats.xsd;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import javax.xml.XMLConstants;
import org.apache.xerces.parsers.SAXParser;
import org.apache.xerces.parsers.XIncludeAwareParserConfiguration;
import org.apache.xerces.util.SAXInputSource;
import org.apache.xerces.xni.parser.XMLInputSource;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.XMLFilterImpl;

/**
 * Hides from Xerces what has no bearing on tables: the assertions of XSD 1.1, which it would refuse, and documentation,
 * which is most of a large schema and which it would keep.
 */
final class SchemaFilter extends XMLFilterImpl {
    private static final Set<String> HIDDEN = Set.of("assert", "assertion", "documentation");

    /** The declarations on the coming start tag, which must not outlive it if it is hidden. */
    private final Map<String, String> prefixes = new LinkedHashMap<>();

    private int hiddenDepth;

    private SchemaFilter() {
        // Without a configuration, Xerces would look for one in every jar.
        super(new SAXParser(new XIncludeAwareParserConfiguration()));
    }

    static XMLInputSource source(String systemId, byte[] content) {
        InputSource source = new InputSource(new ByteArrayInputStream(content));
        source.setSystemId(systemId);
        return new SAXInputSource(new SchemaFilter(), source);
    }

    static void parse(byte[] content, ContentHandler handler) throws IOException, SAXException {
        SchemaFilter filter = new SchemaFilter();
        filter.setContentHandler(handler);
        filter.parse(new InputSource(new ByteArrayInputStream(content)));
    }

    /** A schema's DTD is never needed, and must not be fetched. */
    @Override
    public InputSource resolveEntity(String publicId, String systemId) {
        return new InputSource(new StringReader(""));
    }

    @Override
    public void startPrefixMapping(String prefix, String namespace) {
        prefixes.put(prefix, namespace);
    }

    @Override
    public void startElement(String namespace, String name, String prefixed, Attributes attributes)
            throws SAXException {
        if (hiddenDepth > 0 || (HIDDEN.contains(name) && namespace.equals(XMLConstants.W3C_XML_SCHEMA_NS_URI))) {
            hiddenDepth++;
        } else {
            for (Map.Entry<String, String> prefix : prefixes.entrySet()) {
                super.startPrefixMapping(prefix.getKey(), prefix.getValue());
            }
            super.startElement(namespace, name, prefixed, attributes);
        }
        prefixes.clear();
    }

    @Override
    public void endElement(String namespace, String name, String prefixed) throws SAXException {
        if (hiddenDepth > 0) {
            hiddenDepth--;
        } else {
            super.endElement(namespace, name, prefixed);
        }
    }

    @Override
    public void characters(char[] text, int from, int length) throws SAXException {
        if (hiddenDepth == 0) {
            super.characters(text, from, length);
        }
    }
}
