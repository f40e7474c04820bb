package dev.sluice.formats.json;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether an array within the items of another with the same key holds more of the same things, as replies to replies
 * do. The key alone does not tell: many APIs call each list {@code data} or {@code items}, whatever it holds.
 */
final class Recursion {
    /** An array within this many others is judged by its key alone, so that a deep tree has few paths. */
    static final int JUDGED_DEPTH = 4;

    /** The way to a value from the record. */
    private final List<Step> steps = new ArrayList<>();

    /** {@code key} is null for an array's items and an object's entries. */
    private record Step(@Nullable String key, ObservedValue value) {}

    private Recursion() {}

    /** Merges the items of the first recursive array into those of the array that it repeats, and returns whether there was one. */
    static boolean mergeFirst(ObservedValue record) {
        return new Recursion().mergeFirst(null, record);
    }

    private boolean mergeFirst(@Nullable String key, ObservedValue value) {
        steps.add(new Step(key, value));
        if (key != null && merge(key, value)) {
            return true;
        }
        for (Map.Entry<String, ObservedValue> member : value.members.entrySet()) {
            if (mergeFirst(member.getKey(), member.getValue())) {
                return true;
            }
        }
        if (value.items != null && mergeFirst(null, value.items)
                || value.entries != null && mergeFirst(null, value.entries)) {
            return true;
        }
        steps.remove(steps.size() - 1);
        return false;
    }

    private boolean merge(String key, ObservedValue array) {
        ObservedValue inner = array.items;
        if (inner == null || inner.known != null) {
            return false;
        }
        for (int at = steps.size() - 2; at > 0; at--) {
            ObservedValue outer = steps.get(at).value;
            Step holder = steps.get(at - 1);
            if (key.equals(holder.key) && holder.value.items == outer) {
                List<Step> route = steps.subList(at + 1, steps.size());
                boolean repeats = route.size() == 1 || hasRoute(inner, route);
                if (!array.recursive && !(repeats && isAlike(outer, inner, route.get(0).key))) {
                    return false;
                }
                array.items = null;
                array.recursive = true;
                outer.merge(inner);
                return true;
            }
        }
        return false;
    }

    private static boolean hasRoute(ObservedValue from, List<Step> route) {
        ObservedValue value = from;
        for (Step step : route) {
            value = step.key != null ? value.members.get(step.key) : value.items != null ? value.items : value.entries;
            if (value == null) {
                return false;
            }
        }
        return true;
    }

    /** Whether both have at least half of the keys that either has, other than the one that leads from outer to inner. */
    private static boolean isAlike(ObservedValue outer, ObservedValue inner, @Nullable String link) {
        Set<String> keys = new HashSet<>(outer.members.keySet());
        keys.addAll(inner.members.keySet());
        keys.remove(link);
        long shared = keys.stream()
                .filter(key -> outer.members.containsKey(key) && inner.members.containsKey(key))
                .count();
        return 2 * shared >= keys.size();
    }
}
