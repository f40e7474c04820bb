package dev.sluice.engine.repair;

import dev.sluice.engine.rebuild.TableRejects;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/** Finds the repairs of one table that a row could be the subject of, by its line and some of its values. */
final class RepairIndex {
    private final TableRejects table;
    private final Map<Line, Set<Set<Integer>>> comparedColumns = new HashMap<>();
    private final Map<Key, List<Repair>> repairs = new HashMap<>();

    private record Line(String member, long number) {}

    private record Key(Line line, Map<Integer, String> hashes) {}

    RepairIndex(TableRejects table) {
        this.table = table;
    }

    /** @param hashes the {@link RowHashes} that a row must have, by the index of their column */
    void add(Repair repair, Map<Integer, String> hashes) {
        Line line = new Line(repair.member(), repair.line());
        comparedColumns.computeIfAbsent(line, unused -> new HashSet<>()).add(hashes.keySet());
        repairs.computeIfAbsent(new Key(line, hashes), unused -> new ArrayList<>())
                .add(repair);
    }

    /** @param cells gives the row's values by the index of their column */
    List<Repair> find(String member, long number, IntFunction<List<String>> cells) {
        Line line = new Line(member, number);
        Set<Set<Integer>> compared = comparedColumns.get(line);
        if (compared == null) {
            return List.of();
        }
        List<Repair> found = new ArrayList<>();
        for (Set<Integer> columns : compared) {
            Map<Integer, String> hashes = new HashMap<>();
            columns.forEach(column -> hashes.put(column, RowHashes.of(table, column, cells.apply(column))));
            found.addAll(repairs.getOrDefault(new Key(line, hashes), List.of()));
        }
        return found;
    }
}
