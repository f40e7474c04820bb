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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
     * Outputs the rejects that were kept back, and returns the new state of each repair whose row was found.
     *
     * @param counters those of the conversion
     * @param resolved repairs whose rows the conversion did not have among its rejects
     * @param ofResults whether it was one of the published results
     */
    Map<Repair, Repair.State> finish(Counters counters, List<Repair> resolved, boolean ofResults) throws IOException {
        Map<Repair, Repair.State> states = new HashMap<>();
        for (RejectBuffer buffer : buffers.values()) {
            TableRejects table = buffer.table();
            List<RejectedRow> rows = buffer.read(counters.layouts());
            Map<Integer, List<Repair>> found =
                    new RepairFinder(table, rows, pending, resolved, ofResults).repairsByRow();
            List<RejectedRow> output = new ArrayList<>();
            for (int index = 0; index < rows.size(); index++) {
                RejectedRow row = rows.get(index);
                // The conversion has counted what the row rescues, and converting it again counts that anew.
                counters.add(Counters.Count.RESCUED, -row.rescued().size());
                List<Repair> own = found.get(index);
                (own == null ? Optional.of(row) : repaired(table, row, own, states)).ifPresent(output::add);
            }
            counters.add(
                    Counters.Count.RESCUED,
                    table.convert(output, counting(table.plan().name())).get(Counters.Count.RESCUED));
        }
        return states;
    }

    /** The row with the latest of its repairs, which takes the place of those that could not be applied. Empty if it is dismissed. */
    private static Optional<RejectedRow> repaired(
            TableRejects table, RejectedRow row, List<Repair> repairs, Map<Repair, Repair.State> states) {
        repairs.stream()
                .filter(repair -> repair.state() == Repair.State.NOT_APPLIED)
                .forEach(repair -> states.put(repair, Repair.State.REPLACED));
        Repair latest = repairs.get(repairs.size() - 1);
        Optional<RejectedRow> result = latest.action() == Repair.Action.DISMISS
                ? Optional.empty()
                : Optional.of(RepairedRows.apply(table, row, latest));
        states.put(
                latest,
                result.map(RejectedRow::hasValues).orElse(true) ? Repair.State.APPLIED : Repair.State.NOT_APPLIED);
        return result;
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
