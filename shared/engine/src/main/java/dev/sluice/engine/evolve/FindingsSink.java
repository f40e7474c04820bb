package dev.sluice.engine.evolve;

import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.vector.Batch;
import dev.sluice.core.vector.Cells;
import dev.sluice.engine.repair.TrialRepairs;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes the batches of one source's trial, whose tables are planned by {@link TablePlan#forTrial}. */
final class FindingsSink implements BatchSink {
    private final List<TableFindings> tables;
    private final List<TablePlan> plans;
    private final TrialRepairs repairs;

    /** For each table that has rows, the columns that have had a value. */
    private final Map<Integer, Set<String>> filled = new HashMap<>();

    private long rejects;

    FindingsSink(List<TableFindings> tables, List<TablePlan> plans, TrialRepairs repairs) {
        this.repairs = repairs;
        this.tables = tables;
        this.plans = plans;
    }

    @Override
    public void rows(int table, Batch batch) {
        note(table, plans.get(table).columns(), batch, new BitSet());
        batch.recycle();
    }

    @Override
    public void rejects(int table, Batch batch) {
        List<ColumnPlan> columns = plans.get(table).errorColumns();
        TableFindings findings = tables.get(table);
        BitSet removed = new BitSet();
        Map<String, List<@Nullable Object>> cells = new HashMap<>();
        Function<String, List<@Nullable Object>> column =
                name -> cells.computeIfAbsent(name, unused -> cells(columns, batch, name));
        Map<String, ColumnPlan> byName = new HashMap<>();
        findings.dataColumns().forEach(plan -> byName.put(plan.name(), plan));
        for (int row = 0; row < batch.rows(); row++) {
            int at = row;
            TrialRepairs.Fate fate = repairs.fateOf(
                    findings.table.name(), name -> texts(column.apply(name).get(at)));
            removed.set(row, fate == TrialRepairs.Fate.REMOVED);
            if (fate != TrialRepairs.Fate.OPEN) {
                continue;
            }
            RejectReason.Code code =
                    RejectReason.Code.of(String.valueOf(column.apply(Names.CODE).get(row)));

            rejects++;
            ColumnPlan atFault =
                    byName.get(Objects.toString(column.apply(Names.COLUMN).get(row), ""));
            if (atFault == null || code.isOfWholeRow()) {
                findings.brokenRows.merge(code, 1L, Long::sum);
            } else if (code != RejectReason.Code.RULE && atFault.masking() == null) {
                // A broken rule is the feed's own wish, and a masked value is no evidence of a type.
                findings.addReject(atFault, texts(column.apply(atFault.name()).get(row)), code);
            }
        }
        note(table, columns, batch, removed);
    }

    long rejectCount() {
        return rejects;
    }

    /** Notes the repairs that do not fit, and the columns in which the source had no value. */
    void finish(String source) {
        for (TableFindings findings : tables) {
            long refused = repairs.refused(findings.table.name());
            if (refused > 0) {
                findings.brokenRows.merge(RejectReason.Code.REPAIR, refused, Long::sum);
                rejects += refused;
            }
        }
        filled.forEach((table, names) -> {
            TableFindings findings = tables.get(table);
            findings.dataColumns().stream()
                    .filter(column -> !names.contains(column.name()))
                    .forEach(column -> findings.addEmpty(column, source));
        });
    }

    /** @param removed rows whose rescued values are never published */
    private void note(int table, List<ColumnPlan> columns, Batch batch, BitSet removed) {
        if (batch.rows() == 0) {
            return;
        }
        Set<String> names = filled.computeIfAbsent(table, unused -> new HashSet<>());
        for (int i = 0; i < columns.size(); i++) {
            if (!batch.columns().get(i).present().isEmpty()) {
                names.add(columns.get(i).name());
            }
        }
        if (names.contains(Names.RESCUED)) {
            List<@Nullable Object> rescued = cells(columns, batch, Names.RESCUED);
            for (int row = 0; row < rescued.size(); row++) {
                if (rescued.get(row) != null && !removed.get(row)) {
                    tables.get(table).addRescued(String.valueOf(rescued.get(row)));
                }
            }
        }
    }

    private static List<@Nullable Object> cells(List<ColumnPlan> columns, Batch batch, String name) {
        int index = columns.stream().map(ColumnPlan::name).toList().indexOf(name);
        return Cells.objects(columns.get(index).type(), batch.columns().get(index), batch.rows());
    }

    private static List<String> texts(@Nullable Object cell) {
        return cell instanceof List<?> items
                ? items.stream().map(String::valueOf).toList()
                : List.of(Objects.toString(cell, ""));
    }
}
