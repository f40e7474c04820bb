package dev.sluice.engine.digest;

import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.vector.Batch;
import dev.sluice.core.vector.BinaryValues;
import dev.sluice.core.vector.Column;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Tells which rows a feed's keys cover: those that a current view shows once, however often they are delivered. Such a row has a
 * whole key, or stands below one that has.
 */
public final class KeyCoverage {
    /** For a feed without keys, and for a reading that does not look at them. */
    public static final KeyCoverage NONE = new KeyCoverage(List.of(), Map.of());

    private final Map<String, List<String>> keys;

    /** The tables that can be reached from a root without passing a table with a key. */
    private final Set<String> uncovered = new HashSet<>();

    /** @param keys the key's columns, for each table that has one */
    public KeyCoverage(List<TablePlan> tables, Map<String, List<String>> keys) {
        this.keys = keys;
        for (int known = -1; known < uncovered.size(); ) {
            known = uncovered.size();
            for (TablePlan table : tables) {
                List<String> parents = table.draft().parents();
                boolean isRoot = parents.isEmpty() || table == tables.get(0);
                if (!keys.containsKey(table.name())
                        && (isRoot || parents.stream().anyMatch(uncovered::contains))) {
                    uncovered.add(table.name());
                }
            }
        }
    }

    boolean hasKeys() {
        return !keys.isEmpty();
    }

    /** Whether a batch has a row that a copy would make count twice. Rows without any value, such as a bare root's, do not. */
    boolean missesRowOf(TablePlan table, Batch batch) {
        List<String> key = keys.get(table.name());
        if (key == null) {
            return uncovered.contains(table.name()) && table.hasValueIn(batch);
        }
        return IntStream.range(0, batch.columns().size())
                .filter(i -> key.contains(table.columns().get(i).name()))
                .anyMatch(i -> lacksValue(
                        batch.columns().get(i), table.columns().get(i).field().type(), batch.rows()));
    }

    /** As in the views, empty text is no part of a key. */
    private static boolean lacksValue(Column column, ColumnType type, int rows) {
        return column.present().cardinality() < rows
                || !type.equals(ColumnType.BYTES)
                        && column.values() instanceof BinaryValues texts
                        && IntStream.range(0, texts.count()).anyMatch(i -> texts.start(i) == texts.end(i));
    }
}
