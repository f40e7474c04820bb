package dev.sluice.engine.split;

import dev.sluice.engine.column.Arena;
import dev.sluice.engine.reader.xml.Markup;
import java.util.List;
import java.util.stream.IntStream;
import org.codehaus.stax2.XMLStreamReader2;

/** An attribute that outlives the parser's event. */
record Attribute(String prefix, String namespace, String localName, String value) {
    static List<Attribute> all(XMLStreamReader2 parser) {
        return IntStream.range(0, parser.getAttributeCount())
                .mapToObj(i -> new Attribute(
                        Markup.orEmpty(parser.getAttributePrefix(i)),
                        Markup.orEmpty(parser.getAttributeNamespace(i)),
                        parser.getAttributeLocalName(i),
                        parser.getAttributeValue(i)))
                .toList();
    }

    static void write(Arena out, String name, String value) {
        out.add(" " + name + "=\"");
        Markup.escape(out, value, true);
        out.add('"');
    }

    /** The name of the attribute that declares a prefix. */
    static String declaring(String prefix) {
        return prefix.isEmpty() ? "xmlns" : "xmlns:" + prefix;
    }

    String name() {
        return prefix.isEmpty() ? localName : prefix + ":" + localName;
    }

    boolean isNamed(String otherNamespace, String otherLocalName) {
        return namespace.equals(otherNamespace) && localName.equals(otherLocalName);
    }

    void write(Arena out) {
        write(out, name(), value);
    }
}
