package dev.sluice.formats.xml.parser;

/** The names in a tag. They are interned, and a missing prefix or namespace is empty, never null. */
public interface TagNames {
    /** A small number that stands for this element at this place in the document, for as long as the reader is open, or -1. */
    default int id() {
        return -1;
    }

    String localName();

    String namespace();

    String prefix();

    /** The name as it is written in the tag. */
    String prefixedName();

    int attributeCount();

    /** Like {@link #id}, for one attribute of this element. It does not depend on the attribute's position in the tag. */
    default int attributeId(int index) {
        return -1;
    }

    String attributeLocalName(int index);

    String attributeNamespace(int index);

    String attributePrefix(int index);

    /** How many namespaces the tag declares. */
    int declarationCount();

    String declaredPrefix(int index);

    String declaredNamespace(int index);
}
