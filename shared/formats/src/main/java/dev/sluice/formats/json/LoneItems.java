package dev.sluice.formats.json;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the keys that hold an array of objects, or one such object in its place. Converters from XML write these, since
 * they cannot know that an element may repeat.
 */
final class LoneItems {
    private LoneItems() {}

    /** Merges the first such key's objects into its items, and returns whether there was one. */
    static boolean mergeFirst(ObservedValue record) {
        return mergeFirst(record, Map.of());
    }

    /** @param enclosing the items of the nearest enclosing array with each key */
    private static boolean mergeFirst(ObservedValue value, Map<String, ObservedValue> enclosing) {
        for (Map.Entry<String, ObservedValue> entry : value.members.entrySet()) {
            ObservedValue member = entry.getValue();
            if (merge(member, enclosing.get(entry.getKey()))) {
                return true;
            }
            Map<String, ObservedValue> inner = enclosing;
            if (member.items != null) {
                inner = new HashMap<>(enclosing);
                inner.put(entry.getKey(), member.items);
            }
            if (mergeFirst(member, inner)) {
                return true;
            }
        }
        return Stream.of(value.items, value.entries)
                .filter(Objects::nonNull)
                .anyMatch(child -> mergeFirst(child, enclosing));
    }

    private static boolean merge(ObservedValue value, @Nullable ObservedValue enclosingItems) {
        ValueMapping known = value.known;
        if (value.members.isEmpty() || value.entries != null || known != null && known.opens(JsonTokens.OBJECT)) {
            return false;
        }
        ValueMapping mapped = known == null ? null : known.each;
        boolean recursive = mapped == null ? value.recursive && value.items == null : mapped.parent != known;
        ObservedValue items = recursive ? enclosingItems : value.items;
        Set<String> itemKeys = new HashSet<>(items == null ? Set.of() : items.members.keySet());
        itemKeys.addAll(mapped == null ? Set.of() : mapped.members.keySet());
        if (recursive && items == null || !areAlike(value.members.keySet(), itemKeys)) {
            return false;
        }
        (items == null ? value.items() : items).merge(value.removeObjects());
        return true;
    }

    /** Optional keys show only where there are many objects, so the side with fewer keys sets the measure. */
    private static boolean areAlike(Set<String> one, Set<String> other) {
        return 2 * one.stream().filter(other::contains).count() > Math.min(one.size(), other.size());
    }
}
