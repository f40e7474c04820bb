package dev.sluice.formats.nested;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Says what to do with an element in one state of a {@link DocumentMapping}. Its fields are those of the innermost open
 * row. A recursive schema makes mappings form cycles, so they are filled in after construction; they never change once
 * reading starts.
 */
public final class ElementMapping {
    /** The table in which this element starts a row, or none if it is folded into the row around it. */
    public int table = DocumentMapping.NONE;
    /** Where its text goes. Null if it should have none but white space. */
    public @Nullable Slot text;
    /** Its content is mixed: all of it goes to {@link #text} as XML. */
    public boolean markup;
    /** It has a text column and expects no children, so any that stand within its text are inline markup. */
    public boolean plainText;

    /** A boolean field that says whether the element is present, for an element that has no value to show it. */
    public int presence = DocumentMapping.NONE;
    /** The field for a key that records the element's order among its siblings, if it has no row of its own. */
    public int order = DocumentMapping.NONE;

    /** A boolean field that is set if the element is nil, for one where a null could also mean absent. */
    public int nil = DocumentMapping.NONE;
    /** The field that takes the local name of its {@code xsi:type}. */
    public int typeName = DocumentMapping.NONE;
    /** It has a column for its {@code xsi:type}, unless the feed drops that. */
    public boolean polymorphic;
    /** Its {@code xsi:type} is an attribute like any other. */
    public boolean schemaless;
    /** The name of the one type that it may have, if that is complex; empty if the type has no name. */
    public @Nullable String onlyType;
    /** It may occur again in one row without that being drift, as when its fields are lists. */
    public boolean repeats;
    /** It and all inside it are left out on purpose; their values are counted as ignored. */
    public boolean dropped;

    /** Its table is dropped, though tables below it may be kept. What is unknown in it is not rescued. */
    public boolean inDroppedTable;

    public final Map<NodeName, ElementMapping> children = new LinkedHashMap<>();
    public final Map<NodeName, Slot> attributes = new LinkedHashMap<>();
    /** The other children that the schema allows, by namespace. They are rescued, but are not drift. */
    public Predicate<String> anyElement = namespace -> false;
    /** The same for attributes. */
    public Predicate<String> anyAttribute = namespace -> false;

    /** Whether white space alone could be its value, or the start of it. */
    boolean needsBlankText() {
        return text != null && text.field != DocumentMapping.NONE;
    }

    /** The field that takes the text as it is, or none if the element has defaults or fills other fields by being there. */
    int plainField() {
        boolean implies = presence != DocumentMapping.NONE || order != DocumentMapping.NONE;
        for (Slot attribute : attributes.values()) {
            implies |= attribute.fallback != null;
        }
        return implies || markup || text == null || text.mode != Mode.SINGLE || text.fallback != null
                ? DocumentMapping.NONE
                : text.field;
    }

    /** A mapping that fills the same fields, and has no children, attributes or wildcards yet. */
    public ElementMapping withoutContent() {
        ElementMapping copy = new ElementMapping();
        copy.table = table;
        copy.text = text;
        copy.markup = markup;
        copy.plainText = plainText;
        copy.presence = presence;
        copy.order = order;
        copy.nil = nil;
        copy.typeName = typeName;
        copy.polymorphic = polymorphic;
        copy.schemaless = schemaless;
        copy.onlyType = onlyType;
        copy.repeats = repeats;
        copy.dropped = dropped;
        copy.inDroppedTable = inDroppedTable;
        return copy;
    }

    /**
     * Where a value goes.
     *
     * @param field none if the column is dropped; the value is then counted as ignored
     * @param fallback the schema's default or fixed value, for an absent attribute or an empty element
     */
    public record Slot(int field, Mode mode, @Nullable String fallback) {}

    public enum Mode {
        /** One value. */
        SINGLE,
        /** One value, with each run of white space made one space and none at its ends. */
        COLLAPSED,
        /** One value, split at white space into the items of a list. */
        WORDS,
        /** Each occurrence adds an item to a list. */
        ITEMS
    }
}
