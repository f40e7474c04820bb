package dev.sluice.engine.split;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.engine.column.Arena;
import dev.sluice.engine.reader.xml.Markup;
import java.io.IOException;
import java.util.stream.IntStream;
import org.codehaus.stax2.XMLStreamReader2;

/**
 * An element that is copied into the parent of later records.
 *
 * @param xml the element as a document of its own
 * @param setsDefault whether its start tag there declares a default namespace
 */
record Carried(String name, Arena xml, boolean setsDefault) {
    /** Reads the element whose start tag the parser is on. */
    static Carried read(XMLStreamReader2 parser, Markup markup) throws IOException {
        String name = parser.getPrefixedName();
        boolean setsDefault = isDefault(parser.getPrefix(), parser.getNamespaceURI())
                || IntStream.range(0, parser.getNamespaceCount())
                        .anyMatch(i -> isDefault(parser.getNamespacePrefix(i), parser.getNamespaceURI(i)));
        Arena xml = new Arena(256);
        markup.element(xml);
        return new Carried(name, xml, setsDefault);
    }

    private static boolean isDefault(String prefix, String namespace) {
        return Markup.orEmpty(prefix).isEmpty() && !Markup.orEmpty(namespace).isEmpty();
    }

    /** Writes the element so that it does not fall into a default namespace around it. */
    void write(Arena out, boolean insideDefault) {
        int nameEnd = 1 + name.getBytes(UTF_8).length;
        out.add(xml.bytes(), 0, nameEnd);
        if (insideDefault && !setsDefault) {
            Attribute.write(out, "xmlns", "");
        }
        out.add(xml.bytes(), nameEnd, xml.size() - nameEnd);
    }
}
