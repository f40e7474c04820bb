package dev.sluice.engine.repair;

import dev.sluice.core.plan.Names;
import dev.sluice.core.store.Store;
import dev.sluice.engine.rebuild.Provenances;
import dev.sluice.engine.rebuild.RejectBuffer;
import dev.sluice.engine.rebuild.TableRejects;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Says what a source's repairs would make of the rejects in one trial of a feed, which applies none of them. A repair accounts for
 * one reject, so an equal row on the same line stays open.
 */
public final class TrialRepairs {
    private final Map<String, TableRejects> tables = new HashMap<>();
    private final Map<String, RepairIndex> indexes = new HashMap<>();
    private final Map<String, Long> refused = new HashMap<>();
    private final Set<Repair> used = Collections.newSetFromMap(new IdentityHashMap<>());

    /** What becomes of a reject. */
    public enum Fate {
        OPEN,
        /** Its bad value is replaced, and its other values stay. */
        CORRECTED,
        /** It is dismissed, or replaced by a new line. */
        REMOVED
    }

    private TrialRepairs() {}

    public static TrialRepairs none() {
        return new TrialRepairs();
    }

    /** @param ofResults the trial reads the published results, which already have the repairs that were applied */
    public static TrialRepairs of(Store lake, CompiledFeed trial, Receipt receipt, boolean ofResults)
            throws IOException {
        TrialRepairs repairs = new TrialRepairs();
        if (receipt.repairs() != null) {
            repairs.tables.putAll(RejectBuffer.tablesOf(trial, receipt));
            for (Repair repair : RepairLog.of(lake, receipt).repairs()) {
                boolean pending = repair.state() == Repair.State.NOT_APPLIED
                        || repair.state() == Repair.State.APPLIED && !ofResults;
                if (pending && repair.version().equals(receipt.version())) {
                    Provenances.todaysName(receipt, repair.table(), trial)
                            .map(repairs.tables::get)
                            .filter(table -> RepairedRows.changesRow(table, repair))
                            .ifPresent(table -> repairs.add(table, repair));
                }
            }
        }
        return repairs;
    }

    private void add(TableRejects table, Repair repair) {
        String name = table.plan().name();
        indexes.computeIfAbsent(name, unused -> new RepairIndex(table)).add(repair, RowHashes.inSlices(table, repair));
        if (repair.state() == Repair.State.NOT_APPLIED && repair.action() != Repair.Action.DISMISS) {
            refused.merge(name, 1L, Long::sum);
        }
    }

    /** How many of a table's rows stay rejects because their repair does not fit, whatever the feed makes of their old values. */
    public long refused(String table) {
        return refused.getOrDefault(table, 0L);
    }

    /** @param cells gives the values of a reject of {@link dev.sluice.core.plan.TablePlan#forTrial}, by the name of their column */
    public Fate fateOf(String tableName, Function<String, List<String>> cells) {
        RepairIndex index = indexes.get(tableName);
        TableRejects table = tables.get(tableName);
        if (index == null || table == null) {
            return Fate.OPEN;
        }
        List<Repair> found = index.find(
                cells.apply(Names.SOURCE).get(0),
                Long.parseLong(cells.apply(Names.LINE).get(0)),
                column -> cells.apply(table.plan().columns().get(column).name()));
        for (Repair repair : found) {
            boolean corrects = repair.action() == Repair.Action.VALUES;
            if ((!corrects || corrects(table, repair, cells.apply(Names.COLUMN).get(0))) && used.add(repair)) {
                return corrects ? Fate.CORRECTED : Fate.REMOVED;
            }
        }
        return Fate.OPEN;
    }

    /** A column that the feed has gained may refuse another of the row's values. */
    private static boolean corrects(TableRejects table, Repair repair, String atFault) {
        return atFault.isEmpty()
                || repair.values().stream()
                        .map(value -> table.column(value.column()))
                        .anyMatch(column -> column >= 0
                                && table.plan().columns().get(column).name().equals(atFault));
    }
}
