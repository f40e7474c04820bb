package dev.sluice.formats.json;

import dev.sluice.formats.nested.PathNode;
import org.jspecify.annotations.Nullable;

/**
 * What the values on one path of a piece are for.
 *
 * @param mapping null if the feed lacks the path
 * @param name that of their element
 * @param field where a value goes in the element's row
 * @param unchangedKinds the kinds of token that go there as they are, as a bit mask
 */
record ValueTarget(@Nullable ValueMapping mapping, String name, PathNode element, int field, int unchangedKinds) {
    boolean startsRow() {
        return mapping != null && mapping.table != null;
    }

    boolean startsLoneItem(int kind) {
        return kind == JsonTokens.OBJECT && mapping != null && mapping.takesLoneItem();
    }

    /** Whether a key here can do nothing but fill a field, which then shows if the key comes twice. */
    boolean isOnlyColumn() {
        return mapping != null
                && unchangedKinds != 0
                && !startsRow()
                && !mapping.opens(JsonTokens.OBJECT)
                && !mapping.opens(JsonTokens.ARRAY);
    }

    /** Whether a token of this kind may only start a row or fill a field, so that a {@link RecordTemplate} can take it. */
    boolean isPlain(int kind) {
        return mapping != null
                && element.role() == PathNode.Role.KNOWN
                && mapping.keyColumn == null
                && !mapping.recursive
                && !mapping.isDropped()
                && (!JsonTokens.opens(kind) || mapping.opens(kind) || startsLoneItem(kind));
    }
}
