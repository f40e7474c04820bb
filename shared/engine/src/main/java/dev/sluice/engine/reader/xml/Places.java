package dev.sluice.engine.reader.xml;

import dev.sluice.engine.column.Arena;
import dev.sluice.engine.feed.FeedSpec;
import dev.sluice.engine.reader.xml.Place.Role;
import java.util.Objects;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Grows one piece's tree of places, so that the outline is asked about each path only once. */
final class Places {
    private static final Shape NOTHING = new Shape();
    private static final int PLACE_BYTES = 400;

    final Place document;

    private final Outline outline;
    private final Arena arena;
    private final boolean ignoresUnknown;
    private long bytes;

    Places(Outline outline, FeedSpec.Unknown unknown, Arena arena) {
        this.outline = outline;
        this.arena = arena;
        ignoresUnknown = unknown == FeedSpec.Unknown.IGNORE;
        document = new Place(null, new QName(""), Role.KNOWN, outline.document(), null);
        document.path = "";
    }

    /** About how much memory the tree holds. */
    long bytes() {
        return bytes;
    }

    /** The names must be interned. */
    Place child(Place parent, String namespace, String name) {
        Place child = parent.children.get(namespace, name);
        return child != null ? child : addChild(parent, namespace, name);
    }

    /** The names must be interned. */
    Place.Attribute attribute(Place element, String namespace, String name) {
        Place.Attribute attribute = element.attributes.get(namespace, name);
        return attribute != null ? attribute : addAttribute(element, namespace, name);
    }

    String path(Place place) {
        if (place.path == null) {
            place.path = outline.childPath(path(Objects.requireNonNull(place.parent)), place.name.getLocalPart());
            bytes += place.path.length();
        }
        return place.path;
    }

    String path(Place element, Place.@Nullable Attribute attribute) {
        return attribute == null ? path(element) : outline.attributePath(path(element), attribute.name);
    }

    static String describe(QName name) {
        return "<" + name.getLocalPart() + ">"
                + (name.getNamespaceURI().isEmpty() ? " in no namespace" : " in namespace " + name.getNamespaceURI());
    }

    private Place addChild(Place parent, String namespace, String localName) {
        QName name = new QName(namespace, localName);
        path(parent);
        Shape shape = parent.role == Role.DROPPED ? null : outline.child(parent, name);
        Role role = shape == null ? roleOfStranger(parent, name) : shape.dropped ? Role.DROPPED : Role.KNOWN;
        Shape used = shape != null && role == Role.KNOWN ? shape : NOTHING;
        Row row = parent.row;
        if (used.table != Layout.NONE) {
            row = new Row(used.table, outline.tables().get(used.table), row, parent.depth + 1, arena);
            bytes += 2L * Integer.BYTES * row.layout.draft().width();
        }
        Place child = new Place(parent, name, role, used, row);
        parent.children.put(namespace, localName, child);
        bytes += PLACE_BYTES;
        if (row != null && used.table != Layout.NONE) {
            row.describe(path(child));
        }
        used.attributes.forEach((attribute, slot) -> {
            if (slot.fallback() != null && slot.field() != Layout.NONE) {
                child.defaulted.add(attribute(
                        child,
                        attribute.getNamespaceURI().intern(),
                        attribute.getLocalPart().intern()));
            }
        });
        return child;
    }

    private Role roleOfStranger(Place parent, QName name) {
        if (parent.role == Role.DROPPED || parent != document && NotData.isHistory(name)) {
            return Role.DROPPED;
        } else if (parent == document) {
            return Role.UNKNOWN;
        } else if (NotData.isInlineSchema(name)) {
            return Role.NOT_DATA;
        }
        return ignoresUnknown
                ? Role.DROPPED
                : parent.shape.anyElement.test(name.getNamespaceURI()) ? Role.ALLOWED : Role.UNKNOWN;
    }

    private Place.Attribute addAttribute(Place element, String namespace, String localName) {
        QName name = new QName(namespace, localName);
        path(element);
        Shape.Slot slot = element.role == Role.DROPPED ? null : outline.attribute(element, name);
        Role role;
        if (NotData.isNil(name)) {
            role = Role.NIL;
        } else if (slot != null) {
            role = Role.KNOWN;
        } else if (NotData.isAnnotation(name) && !(element.shape.schemaless && NotData.isType(name))) {
            role = NotData.isType(name) ? Role.TYPE : Role.NOT_DATA;
        } else if (element.role == Role.DROPPED) {
            role = Role.DROPPED;
        } else {
            role = element.shape.anyAttribute.test(namespace) ? Role.ALLOWED : Role.UNKNOWN;
        }
        Place.Attribute attribute = new Place.Attribute(role, slot, localName);
        element.attributes.put(namespace, localName, attribute);
        bytes += PLACE_BYTES / 2;
        return attribute;
    }
}
