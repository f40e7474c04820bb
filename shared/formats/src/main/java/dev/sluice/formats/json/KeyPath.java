package dev.sluice.formats.json;

import dev.sluice.core.feed.JsonSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A node in the tree of the paths that a piece has met. At most one value is open on a path at a time, so its chain
 * of parents is the stack of open objects and arrays.
 */
final class KeyPath {
    final @Nullable KeyPath parent;
    /** Null for an array's items, and for the top level. */
    final @Nullable String key;
    /** Whether the tree keeps it. Past a limit it does not, since keys may be data. */
    final boolean kept;
    /** Whether the values here are records: those at the top level, or the items of a document's outermost array. */
    final boolean isRecord;

    final GrammarState afterValue;

    /** Where in the window the open object or array starts. */
    int openedAt;
    /** What the {@link TokenHandler} has looked up for this path. */
    @Nullable
    Object memo;

    private final Shared tree;
    private final Map<@Nullable String, KeyPath> children = new HashMap<>(2);
    private @Nullable GrammarState inObject;
    private @Nullable GrammarState inArray;

    private static final class Shared {
        private static final int MOST_BYTES = 4 << 20;
        private static final int NODE_BYTES = 500;
        /** A tree is used again only while it is small, and only so often, lest it fill with gaps that no longer occur. */
        private static final int MOST_BYTES_REUSED = MOST_BYTES / 8;

        private static final int MOST_USES = 64;

        final boolean unwrapsArray;
        long bytes;
        int uses;

        Shared(boolean unwrapsArray) {
            this.unwrapsArray = unwrapsArray;
        }
    }

    private KeyPath(@Nullable KeyPath parent, @Nullable String key, Shared tree) {
        this.parent = parent;
        this.key = key;
        this.tree = tree;
        tree.bytes += Shared.NODE_BYTES + (key == null ? 0 : 2L * key.length());
        kept = tree.bytes <= Shared.MOST_BYTES;
        isRecord = parent == null || key == null && parent.parent == null && tree.unwrapsArray;
        afterValue = new GrammarState(parent, key == null, false, kept);
    }

    /** The top level of a new tree. */
    static KeyPath top(JsonSpec.Layout layout) {
        return new KeyPath(null, null, new Shared(layout == JsonSpec.Layout.DOCUMENT));
    }

    /** Clears all but the paths and their gaps from the tree at this top level, and returns whether it suits another piece. */
    boolean prepareForReuse() {
        clear();
        return tree.bytes <= Shared.MOST_BYTES_REUSED && ++tree.uses < Shared.MOST_USES;
    }

    private void clear() {
        memo = null;
        openedAt = 0;
        children.values().forEach(KeyPath::clear);
    }

    KeyPath child(@Nullable String childKey) {
        KeyPath child = children.get(childKey);
        if (child == null) {
            child = new KeyPath(this, childKey, tree);
            if (child.kept) {
                children.put(childKey, child);
            }
        }
        return child;
    }

    /** Whether a token of this kind opens the array that holds a document's records, and is no record itself. */
    boolean holdsRecords(int kind) {
        return kind == JsonTokens.ARRAY && parent == null && tree.unwrapsArray;
    }

    /** The state after a token on this path. */
    GrammarState after(int kind, int start) {
        return JsonTokens.opens(kind) ? opened(kind, start) : afterValue;
    }

    private GrammarState opened(int kind, int start) {
        openedAt = start;
        if (kind == JsonTokens.OBJECT) {
            inObject = inObject == null ? new GrammarState(this, false, true, kept) : inObject;
            return inObject;
        }
        inArray = inArray == null ? new GrammarState(this, true, true, kept) : inArray;
        return inArray;
    }

    /** The keys from the top level down to this path, with null for an array's item. */
    List<@Nullable String> keys() {
        List<@Nullable String> keys = new ArrayList<>();
        for (KeyPath path = this; path.parent != null; path = path.parent) {
            keys.add(path.key);
        }
        Collections.reverse(keys);
        return keys;
    }
}
