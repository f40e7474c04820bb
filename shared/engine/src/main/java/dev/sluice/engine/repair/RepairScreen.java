package dev.sluice.engine.repair;

import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.convert.RowScreen;
import dev.sluice.core.convert.Slices;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.Origin;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.vector.ByteRange;
import dev.sluice.engine.rebuild.SourceScreen;
import dev.sluice.engine.rebuild.TableRejects;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Rejects the rows that were repaired, even if the feed has come to accept them. Otherwise a wider type would bring back a wrong
 * value, or a dismissed row. Where rows share a line, it rejects all that have the bad value or, if that is hidden, the row's other
 * values. {@link RepairFinder} sorts out those that were meant.
 */
final class RepairScreen implements SourceScreen {
    private static final RejectReason REASON = new RejectReason(
            "", RejectReason.Code.REPAIR, "the row has a value that was repaired, and cannot be read again");

    private final Map<String, RepairIndex> tables = new HashMap<>();
    private final Map<String, NavigableSet<Long>> linesByMember = new HashMap<>();

    void add(TableRejects table, Repair repair) {
        Recognition recognition = Recognition.of(table, repair);
        if (recognition != Recognition.REFUSAL) {
            tables.computeIfAbsent(table.plan().name(), unused -> new RepairIndex(table))
                    .add(repair, hashes(table, repair, recognition));
            linesByMember
                    .computeIfAbsent(repair.member(), unused -> new TreeSet<>())
                    .add(repair.line());
        }
    }

    private static Map<Integer, String> hashes(TableRejects table, Repair repair, Recognition recognition) {
        if (recognition == Recognition.BAD_VALUE) {
            Repair.BadValue bad = repair.found().get(0);
            int column = table.column(bad.column());
            return Map.of(column, RowHashes.of(table, column, bad.value()));
        }
        return RowHashes.inSlices(table, repair);
    }

    @Override
    public boolean concerns(String member, long firstLine, long lastLine) {
        NavigableSet<Long> lines = linesByMember.get(member);
        return lines != null && !lines.subSet(firstLine, true, lastLine, true).isEmpty();
    }

    @Override
    public RowScreen at(String member, long linesBefore) {
        return (table, slices) -> {
            RepairIndex repairs = tables.get(table.name());
            for (int row = 0; repairs != null && row < slices.rows; row++) {
                int at = row;
                if (!repairs.find(member, linesBefore + slices.lines[row], column -> cell(table, slices, at, column))
                        .isEmpty()) {
                    slices.reject(row, REASON);
                }
            }
        };
    }

    private static List<String> cell(TablePlan table, Slices slices, int row, int index) {
        if (index < 0) {
            ByteRange raw = slices.rawRange(row);
            return List.of(raw.buffer().text(raw.from(), raw.to()));
        }
        ColumnPlan column = table.columns().get(index);
        return slices.values(
                row, ((Origin.Slice) column.origin()).field(), column.field().repeated());
    }
}
