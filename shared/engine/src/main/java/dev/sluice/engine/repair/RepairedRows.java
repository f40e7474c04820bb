package dev.sluice.engine.repair;

import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.feed.Mask;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.Masking;
import dev.sluice.engine.rebuild.RejectedRow;
import dev.sluice.engine.rebuild.TableRejects;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts a repair's values into its row. */
final class RepairedRows {
    private RepairedRows() {}

    /** False if the table has lost the column of each new value. */
    static boolean changesRow(TableRejects table, Repair repair) {
        return repair.action() != Repair.Action.VALUES
                || repair.values().stream().anyMatch(value -> table.column(value.column()) >= 0);
    }

    /** The row with the new values; or, if it would not fit with them, the row as it was with {@link RejectedRow#hasValues} false. */
    static RejectedRow apply(TableRejects table, RejectedRow row, Repair repair) {
        boolean newLine = repair.action() == Repair.Action.LINE;
        if (newLine ? !table.splitsLines(row.member()) : !row.hasValues()) {
            return refused(row, new RejectReason("", RejectReason.Code.REPAIR, "the row's other values are not known"));
        }
        List<@Nullable List<String>> cells = new ArrayList<>(row.cells());
        Set<Integer> masked = new HashSet<>(row.masked());
        Map<Integer, String> invalid = new HashMap<>(newLine ? Map.of() : row.invalid());
        List<Map.Entry<String, String>> rescued = new ArrayList<>(newLine ? List.of() : row.rescued());
        if (newLine) {
            table.dataColumns().forEach(column -> cells.set(column, null));
        }
        for (Repair.NewValue value : repair.values()) {
            int column = table.column(value.column());
            if (column >= 0) {
                TableRejects.Checked checked = check(table, row.member(), column, value);
                if (checked.fault() != null) {
                    return refused(row, checked.fault());
                }
                cells.set(column, checked.cell().isEmpty() ? null : checked.cell());
                invalid.remove(column);
            } else if (newLine && value.mask() == null) {
                value.value().forEach(text -> rescued.add(Map.entry(value.column(), text)));
            }
        }
        RejectedRow repaired = new RejectedRow(
                row.member(),
                row.line(),
                row.reason(),
                row.raw(),
                cells,
                masked,
                row.converted(),
                invalid,
                rescued,
                true);
        return table.faults(repaired).values().stream()
                .findFirst()
                .map(fault -> refused(row, fault))
                .orElse(repaired);
    }

    private static TableRejects.Checked check(TableRejects table, String member, int index, Repair.NewValue value) {
        ColumnPlan column = table.plan().columns().get(index);
        Masking masking = column.masking();
        String problem = null;
        if (value.isWithheld()) {
            problem = "the new value was not kept, since the feed came to mask or drop it";
        } else if (value.mask() != null && (masking == null || !masking.label().equals(value.mask()))) {
            problem = "the new value was kept only as its mask, and the mask or its secret has changed";
        } else if (value.value().size() > 1 && !column.field().repeated()) {
            problem = "the new value is a list, and the column is not";
        } else if (value.mask() == null) {
            return table.check(member, index, value.value());
        }
        return new TableRejects.Checked(
                value.value(),
                problem == null ? null : new RejectReason(column.name(), RejectReason.Code.REPAIR, problem));
    }

    private static RejectedRow refused(RejectedRow row, RejectReason fault) {
        return row.rejectedFor(
                new RejectReason(fault.column(), RejectReason.Code.REPAIR, "with the repair, " + fault.message()));
    }

    /** A value as the lake may keep it: masked, if its column is. It is empty if a masked value does not fit. */
    static Optional<Repair.NewValue> keepable(TableRejects table, String member, Repair.NewValue value) {
        int column = table.column(value.column());
        Masking masking = column < 0 ? null : table.plan().columns().get(column).masking();
        if (masking == null || masking.label().equals(value.mask())) {
            return Optional.of(value);
        } else if (masking.mask() == Mask.REDACT && value.mask() != null && !value.isWithheld()) {
            return Optional.of(new Repair.NewValue(
                    value.column(),
                    Collections.nCopies(value.value().size(), Masking.REDACTED_VALUE),
                    masking.label()));
        } else if (value.mask() != null) {
            return Optional.of(value);
        }
        TableRejects.Checked checked = table.check(member, column, value.value());
        return checked.fault() == null
                ? Optional.of(new Repair.NewValue(value.column(), checked.cell(), masking.label()))
                : Optional.empty();
    }
}
