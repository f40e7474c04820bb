package dev.sluice.formats.xml.parser;

import static dev.sluice.formats.xml.parser.WhiteSpace.isSpace;

import java.util.stream.IntStream;

/** What Woodstox found in a start tag. It holds for every tag in the same place that differs only in attribute values. */
final class KnownTag implements TagNames {
    /** Whether the DTD makes it depend on more than its markup, so that {@link #holdsFor} must be asked. */
    final boolean needsCheck;

    private final int id;
    private final Name name;
    private final String prefixedName;
    private final Name[] attributes;
    /** Each has a prefix and a namespace only. */
    private final Name[] declarations;

    /** The values of the last attributes, which the DTD adds. */
    private final XmlValue[] defaults;
    /** The indexes of the written attributes whose type collapses white space. */
    private final int[] collapsed;

    private final long costOfDefaults;

    private record Name(String prefix, String namespace, String localName) {}

    KnownTag(StreamParser tag, int id) {
        this.id = id;
        name = new Name(tag.prefix(), tag.namespace(), tag.localName());
        prefixedName = tag.prefixedName();
        attributes = new Name[tag.attributeCount()];
        for (int i = 0; i < attributes.length; i++) {
            attributes[i] = new Name(tag.attributePrefix(i), tag.attributeNamespace(i), tag.attributeLocalName(i));
        }
        declarations = new Name[tag.declarationCount()];
        for (int i = 0; i < declarations.length; i++) {
            declarations[i] = new Name(tag.declaredPrefix(i), tag.declaredNamespace(i), "");
        }
        defaults = IntStream.range(0, attributes.length)
                .filter(i -> !tag.parser.isAttributeSpecified(i))
                .mapToObj(i -> XmlValue.of(tag.parser.getAttributeValue(i)))
                .toArray(XmlValue[]::new);
        collapsed = IntStream.range(0, attributes.length - defaults.length)
                .filter(i -> !tag.parser.getAttributeType(i).equals("CDATA"))
                .toArray();
        costOfDefaults = tag.costOfDefaults();
        needsCheck = costOfDefaults > 0 || collapsed.length > 0;
    }

    /**
     * Whether Woodstox would neither change a tag's values, nor come closer to the limit on expansion.
     *
     * @param bounds the start and end of each written value
     * @param chars the tag's length
     */
    boolean holdsFor(byte[] data, int[] bounds, long chars) {
        for (int index : collapsed) {
            int from = bounds[2 * index];
            int to = bounds[2 * index + 1];
            for (int at = from; at < to; at++) {
                if (isSpace(data[at]) && (data[at] != ' ' || at == from || at == to - 1 || data[at - 1] == ' ')) {
                    return false;
                }
            }
        }
        return Entities.isRefilled(costOfDefaults, chars);
    }

    /** The value of an attribute that the DTD adds, counted from the first such. */
    XmlValue defaultValue(int index) {
        return defaults[index];
    }

    /** About how much memory it holds. */
    long retainedBytes() {
        return 32L * attributes.length + 3 * costOfDefaults;
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public String localName() {
        return name.localName;
    }

    @Override
    public String namespace() {
        return name.namespace;
    }

    @Override
    public String prefix() {
        return name.prefix;
    }

    @Override
    public String prefixedName() {
        return prefixedName;
    }

    @Override
    public int attributeCount() {
        return attributes.length;
    }

    @Override
    public String attributeLocalName(int index) {
        return attributes[index].localName;
    }

    @Override
    public String attributeNamespace(int index) {
        return attributes[index].namespace;
    }

    @Override
    public String attributePrefix(int index) {
        return attributes[index].prefix;
    }

    @Override
    public int declarationCount() {
        return declarations.length;
    }

    @Override
    public String declaredPrefix(int index) {
        return declarations[index].prefix;
    }

    @Override
    public String declaredNamespace(int index) {
        return declarations[index].namespace;
    }
}
