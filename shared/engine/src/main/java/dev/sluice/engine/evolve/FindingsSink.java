package dev.sluice.engine.evolve;

import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.vector.Batch;
import dev.sluice.core.vector.Cells;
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

    /** For each table that has rows, the columns that have had a value. */
    private final Map<Integer, Set<String>> filled = new HashMap<>();

    private long rejects;

    FindingsSink(List<TableFindings> tables, List<TablePlan> plans) {
        this.tables = tables;
        this.plans = plans;
    }

    @Override
    public void rows(int table, Batch batch) {
        note(table, plans.get(table).columns(), batch);
        batch.recycle();
    }

    @Override
    public void rejects(int table, Batch batch) {
        List<ColumnPlan> columns = plans.get(table).errorColumns();
        TableFindings findings = tables.get(table);
        note(table, columns, batch);
        Map<String, List<@Nullable Object>> cells = new HashMap<>();
        Function<String, List<@Nullable Object>> column =
                name -> cells.computeIfAbsent(name, unused -> cells(columns, batch, name));
        Map<String, ColumnPlan> byName = new HashMap<>();
        findings.dataColumns().forEach(plan -> byName.put(plan.name(), plan));
        for (int row = 0; row < batch.rows(); row++) {
            RejectReason.Code code =
                    RejectReason.Code.of(String.valueOf(column.apply(Names.CODE).get(row)));
            if (code == RejectReason.Code.REPAIR) {
                continue;
            }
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
    }

    long rejectCount() {
        return rejects;
    }

    /** Notes the columns in which the source had no value. */
    void finish(String source) {
        filled.forEach((table, names) -> {
            TableFindings findings = tables.get(table);
            findings.dataColumns().stream()
                    .filter(column -> !names.contains(column.name()))
                    .forEach(column -> findings.addEmpty(column, source));
        });
    }

    private void note(int table, List<ColumnPlan> columns, Batch batch) {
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
            cells(columns, batch, Names.RESCUED).stream()
                    .filter(Objects::nonNull)
                    .forEach(json -> tables.get(table).addRescued(String.valueOf(json)));
        }
    }

    private static List<@Nullable Object> cells(List<ColumnPlan> columns, Batch batch, String name) {
        int index = columns.stream().map(ColumnPlan::name).toList().indexOf(name);
        return Cells.objects(ColumnType.STRING, batch.columns().get(index), batch.rows());
    }

    private static List<String> texts(@Nullable Object cell) {
        return cell instanceof List<?> items
                ? items.stream().map(String::valueOf).toList()
                : List.of(Objects.toString(cell, ""));
    }
}
