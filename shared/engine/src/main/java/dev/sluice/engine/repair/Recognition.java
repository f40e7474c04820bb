package dev.sluice.engine.repair;

import dev.sluice.core.convert.Slices;
import dev.sluice.engine.rebuild.TableRejects;

/** What tells a repair's row from the others on its line, under today's feed. */
enum Recognition {
    /** Each row has a line of its own. */
    LINE,
    /** Its bad value, which the feed shows. */
    BAD_VALUE,
    /** Its bad value is masked, and the feed is known to refuse it. So the row is a reject, and has its {@link RowHashes}. */
    REFUSAL,
    /** Only its {@link RowHashes}, since the feed may accept it. */
    HASHES;

    static Recognition of(TableRejects table, Repair repair) {
        Repair.BadValue bad = repair.found().get(0);
        int column = table.column(bad.column());
        if (RowPlace.isLine(table.plan())) {
            return LINE;
        } else if (column >= 0 && table.plan().columns().get(column).masking() != null) {
            return bad.value().equals(RowPlace.refused(table.plan().columns().get(column))) ? REFUSAL : HASHES;
        }
        boolean shown = bad.column().isEmpty()
                ? table.plan().draft().rawRows() && !bad.value().isEmpty()
                : column >= 0;
        return shown && !bad.value().contains(Slices.WITHHELD) ? BAD_VALUE : HASHES;
    }
}
