package dev.sluice.formats.nested;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A node in the tree (a trie) of the paths that one piece has met. At most one element is open on a path at a time, so
 * the node also holds that element's state, and its chain of parents is the stack of open elements.
 */
public final class PathNode {
    public enum Role {
        /** The feed maps it. */
        KNOWN,
        /** It is left out on purpose, and counted. */
        DROPPED,
        /** A wildcard allows it. */
        ALLOWED,
        UNKNOWN,
        /** It describes the document, and holds none of its data. */
        NOT_DATA,
        /** An attribute that makes its element null, such as {@code xsi:nil}. */
        NIL,
        /** An attribute that names its element's type, such as {@code xsi:type}. */
        TYPE
    }

    public static final class Attribute {
        final Role role;
        final ElementMapping.@Nullable Slot slot;
        final String name;
        /** The serial number of the last element that had it. */
        int seenIn;
        /** As {@link PathNode#dropped}, in its element's row. */
        int dropped = -1;

        Attribute(Role role, ElementMapping.@Nullable Slot slot, String name) {
            this.role = role;
            this.slot = slot;
            this.name = name;
        }
    }

    final @Nullable PathNode parent;
    final NodeName name;
    final int depth;
    final String rootNamespace;
    final Role role;
    final ElementMapping mapping;
    /** The row that its values go to, if it lies in one. */
    final @Nullable Row row;
    /** It may occur only once in its parent. */
    final boolean single;
    /** The field of the enclosing row that takes its text as it is, if it implies no other value; otherwise none. */
    final int plainField;

    final NameTable<PathNode> children = new NameTable<>();
    final NameTable<Attribute> attributes = new NameTable<>();
    /** The attributes that have a value even when they are absent. */
    final List<Attribute> defaulted = new ArrayList<>(0);

    @Nullable
    String path;

    /** The serial number of the open element, which is unique within the piece. */
    int serial;
    /** The serial number of the last parent that had this child. */
    int seenIn;
    /** An element on this path has been rescued. */
    boolean wasRescued;
    /** Its index among the dropped names of its parent's row, or -1. */
    int dropped = -1;

    PathNode(@Nullable PathNode parent, NodeName name, Role role, ElementMapping mapping, @Nullable Row row) {
        this.parent = parent;
        this.name = name;
        this.role = role;
        this.mapping = mapping;
        this.row = row;
        depth = parent == null ? 0 : parent.depth + 1;
        rootNamespace = parent == null || depth == 1 ? name.namespace() : parent.rootNamespace;
        single = depth > 1 && role == Role.KNOWN && mapping.table == DocumentMapping.NONE && !mapping.repeats;
        plainField = single && row != null ? mapping.plainField() : DocumentMapping.NONE;
    }

    /** The row that this element starts, if it does. */
    @Nullable
    Row ownRow() {
        return mapping.table == DocumentMapping.NONE ? null : row;
    }

    /** The children that the open element has had and may not have again. Sorted, so that equal states compare equal. */
    List<String> seenChildren() {
        return children.values().stream()
                .filter(child -> child.single && child.seenIn == serial)
                .map(child -> child.name.toString())
                .sorted()
                .toList();
    }

    public Role role() {
        return role;
    }

    public ElementMapping mapping() {
        return mapping;
    }

    /** 0 for the document, 1 for its root. */
    public int depth() {
        return depth;
    }

    /** The table of the row that it lies in, or empty. */
    public String tableName() {
        return row == null ? "" : row.definition.draft().name();
    }

    public boolean isInRow() {
        return row != null;
    }

    /** The path as text. It is set for any node that a {@link MappingResolver} is asked about. */
    public String path() {
        return Objects.requireNonNull(path);
    }
}
