package dev.sluice.engine.repair;

import dev.sluice.core.convert.Slices;
import dev.sluice.engine.rebuild.TableRejects;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes out of a stored repair the values of columns that its feed has since come to mask or drop. */
final class RepairRedaction {
    private RepairRedaction() {}

    /** @param table null if the feed no longer has the repair's table */
    static Repair of(Repair repair, @Nullable TableRejects table) {
        List<Repair.BadValue> found = repair.found().stream()
                .map(bad -> isKept(bad, table) ? bad : withheld(bad, repair.member(), table))
                .toList();
        Map<String, String> hashes = new TreeMap<>(repair.hashes());
        hashes.keySet().removeIf(name -> table == null || RowHashes.column(table, name) < 0);
        // A value that is not kept leaves a note, so that the file's own does not pass for it if the column returns.
        List<Repair.NewValue> values = repair.values().stream()
                .map(value -> Optional.ofNullable(table)
                        .filter(today -> today.column(value.column()) >= 0)
                        .flatMap(today -> RepairedRows.keepable(today, repair.member(), value))
                        .orElse(new Repair.NewValue(value.column(), List.of(), Slices.WITHHELD)))
                .toList();
        return repair.with(found, hashes, values);
    }

    /** Where rows share a line, it helps to know that the masked column still refuses the value. */
    private static Repair.BadValue withheld(Repair.BadValue bad, String member, @Nullable TableRejects table) {
        int column = table == null || table.plan().draft().rawRows() ? -1 : table.column(bad.column());
        return table != null && column >= 0 && table.refuses(member, column, bad.value())
                ? new Repair.BadValue(
                        bad.column(), RowPlace.refused(table.plan().columns().get(column)), -1)
                : new Repair.BadValue(bad.column(), List.of(Slices.WITHHELD), bad.occurrence());
    }

    /** The cells of a flat file's reject may have shifted, so any of them could be the hidden value. */
    private static boolean isKept(Repair.BadValue bad, @Nullable TableRejects table) {
        if (table == null || table.plan().draft().rawRows()) {
            return false;
        }
        int column = table.column(bad.column());
        return bad.value().contains(Slices.WITHHELD)
                || column >= 0 && table.plan().columns().get(column).masking() == null;
    }
}
