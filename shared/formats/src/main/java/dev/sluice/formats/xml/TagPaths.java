package dev.sluice.formats.xml;

import dev.sluice.formats.nested.PathNode;
import dev.sluice.formats.nested.RowBuilder;
import dev.sluice.formats.xml.parser.TagNames;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the nodes of a start tag's element and attributes. Those of a replayed tag are looked up only once in a piece. */
final class TagPaths {
    private final RowBuilder builder;
    /** By {@link TagNames#id} and {@link TagNames#attributeId}. */
    private @Nullable PathNode[] elements = new PathNode[0];

    private PathNode.@Nullable Attribute[] attributes = new PathNode.Attribute[0];

    TagPaths(RowBuilder builder) {
        this.builder = builder;
    }

    /** Null unless the tag has been looked up before. */
    @Nullable
    PathNode known(int id) {
        return id >= 0 && id < elements.length ? elements[id] : null;
    }

    /** For a child of the builder's current element. */
    PathNode element(TagNames tag) {
        PathNode element = known(tag.id());
        return element != null ? element : lookUp(tag);
    }

    /** For the builder's current element, which came from {@link #element}. */
    PathNode.Attribute attribute(TagNames tag, int index) {
        int id = tag.attributeId(index);
        PathNode.Attribute attribute = id >= 0 && id < attributes.length ? attributes[id] : null;
        return attribute != null ? attribute : lookUp(tag, index);
    }

    private PathNode lookUp(TagNames tag) {
        PathNode element = builder.child(tag.namespace(), tag.localName());
        int id = tag.id();
        if (id >= 0) {
            elements = withRoom(elements, id);
            elements[id] = element;
        }
        return element;
    }

    private PathNode.Attribute lookUp(TagNames tag, int index) {
        PathNode.Attribute attribute = builder.attribute(tag.attributeNamespace(index), tag.attributeLocalName(index));
        int id = tag.attributeId(index);
        if (id >= 0) {
            attributes = withRoom(attributes, id);
            attributes[id] = attribute;
        }
        return attribute;
    }

    private static <T> @Nullable T[] withRoom(@Nullable T[] nodes, int id) {
        return id < nodes.length ? nodes : Arrays.copyOf(nodes, 2 * (id + 1));
    }
}
