package dev.sluice.engine.repair;

import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.rebuild.RejectedRow;
import dev.sluice.engine.rebuild.TableRejects;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the row of each of a table's repairs among its rejects. It must be given all those of a repaired line, in order. */
final class RepairFinder {
    private final TableRejects table;
    private final List<RejectedRow> rows;
    private final List<Repair> pending;
    private final boolean ofResults;

    /** The indexes of the rows, by their places and by the repairs whose hashes they have. */
    private final Map<RowPlace, Integer> byPlace = new HashMap<>();

    private final Map<Repair, List<Integer>> byHashes = new HashMap<>();

    /** Lines with a repair whose place is lost. The export did not count its row, so its numbering is not the source's. */
    private final Set<List<Object>> renumbered = new HashSet<>();

    /**
     * @param resolved repairs whose rows are not among the rejects
     * @param ofResults the rejects are those that are published, and not those of a new reading
     */
    RepairFinder(
            TableRejects table,
            List<RejectedRow> rows,
            List<Repair> pending,
            List<Repair> resolved,
            boolean ofResults) {
        this.table = table;
        this.rows = rows;
        this.ofResults = ofResults;
        this.pending = pending.stream()
                .filter(repair -> repair.table().equals(table.plan().name()))
                .toList();
        indexPlaces(new PlaceCounter(table, resolved));
        indexHashes();
    }

    private void indexPlaces(PlaceCounter occurrences) {
        Set<Integer> columns = pending.stream().map(this::badColumn).collect(Collectors.toSet());
        for (int index = 0; index < rows.size(); index++) {
            RejectedRow row = rows.get(index);
            for (int column : columns) {
                RowPlace first = RowPlace.of(table, row.member(), row.line(), RowPlace.valueOf(table, row, column));
                byPlace.put(occurrences.after(first), index);
            }
        }
    }

    private void indexHashes() {
        RepairIndex hidden = new RepairIndex(table);
        for (Repair repair : pending) {
            Recognition recognition = Recognition.of(table, repair);
            if (recognition == Recognition.REFUSAL || recognition == Recognition.HASHES) {
                hidden.add(repair, RowHashes.byColumn(table, repair));
                byHashes.put(repair, new ArrayList<>());
            }
            if (recognition == Recognition.HASHES || repair.found().get(0).occurrence() < 0) {
                renumbered.add(List.of(repair.member(), repair.line()));
            }
        }
        for (int index = 0; index < rows.size(); index++) {
            RejectedRow row = rows.get(index);
            for (Repair repair : hidden.find(
                    row.member(),
                    row.line(),
                    column -> Objects.requireNonNullElse(row.cells().get(column), List.of()))) {
                if (Recognition.of(table, repair) == Recognition.HASHES || row.isWithheld(badColumn(repair))) {
                    Objects.requireNonNull(byHashes.get(repair)).add(index);
                }
            }
        }
    }

    private int badColumn(Repair repair) {
        return table.column(repair.found().get(0).column());
    }

    /** By the index of a row, its repairs, the oldest first. Throws {@link BadDataException} if one could be of several rows. */
    Map<Integer, List<Repair>> repairsByRow() {
        Map<Integer, List<Repair>> found = new HashMap<>();
        for (Repair repair : pending) {
            Integer row = rowOf(repair);
            if (row != null) {
                found.computeIfAbsent(row, unused -> new ArrayList<>()).add(repair);
            }
        }
        return found;
    }

    private @Nullable Integer rowOf(Repair repair) {
        Integer atPlace = byPlace.get(RowPlace.of(table, repair).get(0));
        List<Integer> alike = byHashes.get(repair);
        if (alike == null) {
            return atPlace;
        } else if (alike.size() <= 1) {
            return alike.isEmpty() ? null : alike.get(0);
        } else if (alike.contains(atPlace)
                && (ofResults || !renumbered.contains(List.of(repair.member(), repair.line())))) {
            return atPlace;
        }
        throw new BadDataException(
                        repair.line(),
                        alike.size() + " rows of table " + repair.table()
                                + " on this line differ only in values that are not kept, so a repair cannot be told to be of"
                                + " one of them. Undo the change to the feed; or retract the file, run it and repair it again")
                .in(repair.member());
    }
}
