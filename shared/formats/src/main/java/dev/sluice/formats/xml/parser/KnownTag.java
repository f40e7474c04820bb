package dev.sluice.formats.xml.parser;

import dev.sluice.formats.nested.NodeName;
import dev.sluice.formats.xml.parser.MarkupWriter.Declaration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What Woodstox found in a start tag. It holds for every tag that ends with the same {@link MarkupRun}, and so has the
 * same place, name and namespace declarations. Such a tag may have any of the attributes that Woodstox has accepted in any of
 * them, in any order.
 */
final class KnownTag implements TagNames {
    private static final int ATTRIBUTE_BYTES = 160;
    private static final int DECLARATION_BYTES = 32;

    /** The attributes for which the DTD has a default. */
    final KnownAttribute[] defaults;
    /** Whether a DTD or an attribute's type makes it depend on more than its markup, so that {@link #holdsFor} must be asked. */
    boolean needsCheck;

    private final int id;
    private final String prefix;
    private final String namespace;
    private final String localName;
    private final String prefixedName;
    private final List<Declaration> declarations;
    private final long costOfDefaults;

    private final Map<NodeName, KnownAttribute> byName = new HashMap<>(0);
    /** By {@link MarkupRun#number}. */
    private @Nullable KnownAttribute[] byRun = {};

    /** The attributes of the tag that is being replayed. All the tags of a cache share it, and answer from it. */
    private final ReplayedAttributes current;

    private long attributeBytes;

    /** @param tag if the DTD declares elements, it must have no written attributes, so that it shows every default */
    KnownTag(StreamParser tag, IntSupplier ids, ReplayedAttributes current) {
        this.current = current;
        id = ids.getAsInt();
        prefix = tag.prefix();
        namespace = tag.namespace();
        localName = tag.localName();
        prefixedName = tag.prefixedName();
        declarations = MarkupWriter.declarations(tag);
        costOfDefaults = tag.costOfDefaults();
        needsCheck = costOfDefaults > 0;
        defaults = new KnownAttribute[tag.hasDeclaredElements ? tag.attributeCount() : 0];
        Arrays.setAll(defaults, index -> attribute(tag, index, ids));
    }

    /** Learns the written attributes of a tag that Woodstox has accepted, which have these {@link MarkupRun#number}s. */
    void learn(StreamParser tag, int[] runs, IntSupplier ids) {
        for (int i = 0; i < runs.length; i++) {
            KnownAttribute attribute = attribute(tag, i, ids);
            // A tag with a run that is not entered here is left to Woodstox: one that uses a second prefix
            // for the same name, or that might have too many attributes.
            if (attribute.prefix.equals(tag.attributePrefix(i))
                    && byName.size() + declarations.size() < XmlLimits.ATTRIBUTES) {
                byRun = runs[i] < byRun.length ? byRun : Arrays.copyOf(byRun, 2 * runs[i] + 1);
                byRun[runs[i]] = attribute;
                needsCheck |= attribute.collapses;
            }
        }
    }

    private KnownAttribute attribute(StreamParser tag, int index, IntSupplier ids) {
        NodeName name = new NodeName(tag.attributeNamespace(index), tag.attributeLocalName(index));
        return byName.computeIfAbsent(name, unknown -> {
            attributeBytes += ATTRIBUTE_BYTES
                    + (long) Character.BYTES * tag.attributeLocalName(index).length();
            return new KnownAttribute(tag, index, ids.getAsInt());
        });
    }

    /** Null unless Woodstox has accepted the run of this number in such a tag. */
    @Nullable
    KnownAttribute attributeOf(int run) {
        return run < byRun.length ? byRun[run] : null;
    }

    /** Whether Woodstox would neither change the current tag's values, nor come closer to the limit on expansion. */
    boolean holdsFor(byte[] data, long tagLength) {
        return !current.needCollapsing(data) && Entities.isRefilled(costOfDefaults, tagLength);
    }

    /** About how much memory its names, declarations and defaults hold. */
    long retainedBytes() {
        return (long) Character.BYTES * prefixedName.length()
                + (long) DECLARATION_BYTES * declarations.size()
                + attributeBytes
                + (long) Integer.BYTES * byRun.length
                + 3 * costOfDefaults;
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public String localName() {
        return localName;
    }

    @Override
    public String namespace() {
        return namespace;
    }

    @Override
    public String prefix() {
        return prefix;
    }

    @Override
    public String prefixedName() {
        return prefixedName;
    }

    @Override
    public int attributeCount() {
        return current.count();
    }

    @Override
    public int attributeId(int index) {
        return current.get(index).id;
    }

    @Override
    public String attributeLocalName(int index) {
        return current.get(index).localName;
    }

    @Override
    public String attributeNamespace(int index) {
        return current.get(index).namespace;
    }

    @Override
    public String attributePrefix(int index) {
        return current.get(index).prefix;
    }

    @Override
    public int declarationCount() {
        return declarations.size();
    }

    @Override
    public String declaredPrefix(int index) {
        return declarations.get(index).prefix();
    }

    @Override
    public String declaredNamespace(int index) {
        return declarations.get(index).namespace();
    }
}
