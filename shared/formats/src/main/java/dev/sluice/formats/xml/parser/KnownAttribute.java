package dev.sluice.formats.xml.parser;

import org.jspecify.annotations.Nullable;

/** What Woodstox found an attribute of a {@link KnownTag} to be. */
final class KnownAttribute {
    /** See {@link TagNames#attributeId}. */
    final int id;

    final String prefix;
    final String namespace;
    final String localName;
    /** Whether its type makes Woodstox collapse the white space in its value. */
    final boolean collapses;
    /** What the DTD supplies where it is not written. */
    final @Nullable XmlValue defaultValue;

    /** The serial number of the latest tag that had it, by which {@link ReplayedAttributes} finds repeats and omissions. */
    long seenIn;

    KnownAttribute(StreamParser tag, int index, int id) {
        this.id = id;
        prefix = tag.attributePrefix(index);
        namespace = tag.attributeNamespace(index);
        localName = tag.attributeLocalName(index);
        collapses = !tag.parser.getAttributeType(index).equals("CDATA");
        defaultValue = tag.parser.isAttributeSpecified(index) ? null : XmlValue.of(tag.parser.getAttributeValue(index));
    }
}
