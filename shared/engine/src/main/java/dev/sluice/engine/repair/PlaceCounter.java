package dev.sluice.engine.repair;

import dev.sluice.engine.rebuild.TableRejects;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Numbers rejects that have the same bad value on the same line, as they stand in the source. */
final class PlaceCounter {
    private final boolean flat;
    private final Set<RowPlace> resolved = new HashSet<>();
    private final Map<RowPlace, Integer> next = new HashMap<>();

    /** @param applied repairs whose rows are no longer among the rejects, and keep their numbers */
    PlaceCounter(TableRejects table, List<Repair> applied) {
        flat = RowPlace.isLine(table.plan());
        applied.stream()
                .filter(repair -> repair.table().equals(table.plan().name()))
                .forEach(repair -> resolved.addAll(RowPlace.of(table, repair)));
    }

    /** The place of the next reject that is like this first one. */
    RowPlace after(RowPlace first) {
        if (flat && !next.containsKey(first)) {
            // A flat file's line does not come again, so memory need not grow with its rejects.
            next.clear();
        }
        int occurrence = next.getOrDefault(first, 0);
        while (resolved.contains(first.at(occurrence))) {
            occurrence++;
        }
        next.put(first, occurrence + 1);
        return first.at(occurrence);
    }
}
