package dev.sluice.engine.repair;

import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.convert.RowScreen;
import dev.sluice.core.convert.Slices;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.Origin;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.vector.ByteRange;
import dev.sluice.engine.rebuild.TableRejects;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rejects the rows that were repaired, even if the feed has come to accept them. Otherwise a wider type would bring back a wrong
 * value, or a dismissed row. A flat row is known by its line, since a later mask withholds its bad value. Where rows can share a
 * line, all that have the bad value are rejected, and {@link RepairSink} sorts out those that were meant.
 */
final class RepairScreen implements RowScreen {
    /** By table and by the index of the column, where -1 stands for the row's whole text. */
    private final Map<String, Map<Integer, Set<List<String>>>> values = new HashMap<>();

    private final Map<MemberTable, Set<Long>> lines = new HashMap<>();

    private record MemberTable(String member, String table) {}

    void add(TableRejects table, Repair repair) {
        if (RowPlace.isLine(table.plan())) {
            lines.computeIfAbsent(new MemberTable(repair.member(), table.plan().name()), unused -> new HashSet<>())
                    .add(repair.line());
        } else {
            add(table, repair.found().get(0));
        }
    }

    private void add(TableRejects table, Repair.BadValue bad) {
        int column = table.column(bad.column());
        boolean visible = bad.column().isEmpty()
                ? table.plan().draft().rawRows() && !bad.value().isEmpty()
                : column >= 0 && table.plan().columns().get(column).masking() == null;
        if (visible) {
            values.computeIfAbsent(table.plan().name(), unused -> new HashMap<>())
                    .computeIfAbsent(column, unused -> new HashSet<>())
                    .add(bad.value());
        }
    }

    @Override
    public boolean needsLines() {
        return !lines.isEmpty();
    }

    @Override
    public RowScreen at(String member, long linesBefore) {
        return (table, slices) -> {
            Set<Long> repaired = lines.getOrDefault(new MemberTable(member, table.name()), Set.of());
            for (int row = 0; row < slices.rows && !repaired.isEmpty(); row++) {
                if (repaired.contains(linesBefore + slices.lines[row])) {
                    slices.reject(row, reason(""));
                }
            }
            check(table, slices);
        };
    }

    @Override
    public void check(TablePlan table, Slices slices) {
        values.getOrDefault(table.name(), Map.of()).forEach((index, repaired) -> {
            ColumnPlan column = index < 0 ? null : table.columns().get(index);
            for (int row = 0; row < slices.rows; row++) {
                if (repaired.contains(value(slices, row, column))) {
                    slices.reject(row, reason(column == null ? "" : column.name()));
                }
            }
        });
    }

    private static RejectReason reason(String column) {
        return new RejectReason(
                column, RejectReason.Code.REPAIR, "the row has a value that was repaired, and cannot be read again");
    }

    private static List<String> value(Slices slices, int row, @Nullable ColumnPlan column) {
        if (column == null) {
            ByteRange raw = slices.rawRange(row);
            return List.of(raw.buffer().text(raw.from(), raw.to()));
        }
        return slices.values(
                row, ((Origin.Slice) column.origin()).field(), column.field().repeated());
    }
}
