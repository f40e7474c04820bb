package dev.sluice.engine.repair;

import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.vector.Batch;
import dev.sluice.engine.rebuild.RejectBuffer;
import dev.sluice.engine.rebuild.RejectedRow;
import dev.sluice.engine.rebuild.TableRejects;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Passes a conversion on, except for the rejects that have a repair: those follow at the end as rows, or are left out. */
final class RepairSink implements BatchSink {
    private final BatchSink next;
    private final Map<Integer, RejectBuffer> buffers;
    private final List<Repair> pending;
    private final Set<Long> lines;
    private final Map<String, Long> appended = new TreeMap<>();

    /** @param buffers by the index of each table that has a pending repair */
    RepairSink(BatchSink next, Map<Integer, RejectBuffer> buffers, List<Repair> pending) {
        this.next = next;
        this.buffers = buffers;
        this.pending = pending;
        lines = pending.stream().map(Repair::line).collect(Collectors.toSet());
    }

    @Override
    public void rows(int table, Batch batch) throws IOException {
        RejectBuffer buffer = buffers.get(table);
        if (buffer != null) {
            buffer.observe(batch);
        }
        next.rows(table, batch);
    }

    @Override
    public void rejects(int table, Batch batch) throws IOException {
        RejectBuffer buffer = buffers.get(table);
        Batch rest = buffer == null
                ? batch
                : buffer.take(batch, (line, code) -> code == RejectReason.Code.REPAIR || lines.contains(line));
        if (rest.rows() > 0) {
            next.rejects(table, rest);
        }
    }

    /**
     * Outputs the rejects that were kept back, and returns the repairs that could be applied.
     *
     * @param counters those of the conversion
     * @param resolved repairs whose rows the conversion did not have among its rejects
     */
    Set<Repair> finish(Counters counters, List<Repair> resolved) throws IOException {
        Set<Repair> applied = new HashSet<>();
        for (RejectBuffer buffer : buffers.values()) {
            TableRejects table = buffer.table();
            RepairFinder finder = new RepairFinder(table, pending, resolved);
            List<RejectedRow> output = new ArrayList<>();
            for (RejectedRow row : buffer.read(counters.layouts())) {
                // The conversion has counted what the row rescues, and converting it again counts that anew.
                counters.add(Counters.Count.RESCUED, -row.rescued().size());
                Repair repair = finder.next(row);
                if (repair != null && repair.action() == Repair.Action.DISMISS) {
                    applied.add(repair);
                    continue;
                }
                RejectedRow result = repair == null ? row : RepairedRows.apply(table, row, repair);
                output.add(result);
                if (repair != null && result.hasValues()) {
                    applied.add(repair);
                }
            }
            counters.add(
                    Counters.Count.RESCUED,
                    table.convert(output, counting(table.plan().name())).get(Counters.Count.RESCUED));
        }
        return applied;
    }

    /** By table, how many rows {@link #finish} has output. Besides repaired rows, those are others that have the same value. */
    Map<String, Long> appended() {
        return appended;
    }

    private BatchSink counting(String name) {
        return new BatchSink() {
            @Override
            public void rows(int table, Batch batch) throws IOException {
                appended.merge(name, (long) batch.rows(), Long::sum);
                next.rows(table, batch);
            }

            @Override
            public void rejects(int table, Batch batch) throws IOException {
                next.rejects(table, batch);
            }
        };
    }
}
