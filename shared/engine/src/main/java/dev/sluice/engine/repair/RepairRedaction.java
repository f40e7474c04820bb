package dev.sluice.engine.repair;

import dev.sluice.core.convert.Slices;
import dev.sluice.engine.rebuild.TableRejects;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes out of a stored repair the values of columns that its feed has since come to mask or drop. */
final class RepairRedaction {
    private RepairRedaction() {}

    /** @param table null if the feed no longer has the repair's table */
    static Repair of(Repair repair, @Nullable TableRejects table) {
        List<Repair.BadValue> found = repair.found().stream()
                .map(bad -> isKept(bad, table)
                        ? bad
                        : new Repair.BadValue(bad.column(), List.of(Slices.WITHHELD), bad.occurrence()))
                .toList();
        List<Repair.NewValue> values = new ArrayList<>();
        for (Repair.NewValue value : repair.values()) {
            if (table != null && table.column(value.column()) >= 0) {
                values.add(RepairedRows.keepable(table, repair.member(), value)
                        .orElse(new Repair.NewValue(value.column(), List.of(), Slices.WITHHELD)));
            }
        }
        return repair.with(found, values);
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
