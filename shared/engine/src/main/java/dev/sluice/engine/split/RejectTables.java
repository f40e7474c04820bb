package dev.sluice.engine.split;

import dev.sluice.engine.column.Arena;
import dev.sluice.engine.column.Batch;
import dev.sluice.engine.convert.BatchSink;
import dev.sluice.engine.convert.Fault;
import dev.sluice.engine.convert.PieceOutput;
import dev.sluice.engine.convert.Slices;
import dev.sluice.engine.convert.TableConverter;
import dev.sluice.engine.convert.Tally;
import dev.sluice.engine.feed.Feed;
import dev.sluice.engine.feed.TableSpec;
import dev.sluice.engine.input.Source;
import dev.sluice.engine.piece.Tuning;
import dev.sluice.engine.plan.Names;
import dev.sluice.engine.plan.TableDraft;
import dev.sluice.engine.plan.TablePlan;
import dev.sluice.engine.publish.Dataset;
import dev.sluice.engine.publish.Destination;
import dev.sluice.engine.publish.Preparation;
import dev.sluice.engine.publish.Prepared;
import dev.sluice.engine.publish.Rows;
import dev.sluice.engine.store.Store;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gives each branch an error object like any table's, and writes the messages that its queue refused there. */
final class RejectTables {
    private final List<String> branches;
    private final List<TableConverter> converters;
    private final Dataset dataset;

    RejectTables(Feed feed, List<String> branches, String fingerprint) {
        this.branches = branches;
        converters = branches.stream()
                .map(name -> new TableDraft(name, "", List.of(), TableSpec.NONE, 0, List.of(), List.of(), true))
                .map(draft -> new TableConverter(TablePlan.of(feed.spec(), draft, List.of())))
                .toList();
        List<Dataset.Table> tables = converters.stream()
                .map(TableConverter::plan)
                .map(plan -> new Dataset.Table(plan.name(), List.of(), plan.errorFields(), plan.maxRejects()))
                .toList();
        dataset = new Dataset(feed.name(), fingerprint, feed.spec().outputOrDefault(), tables, List.of());
    }

    Dataset dataset() {
        return dataset;
    }

    /** Stages the stored rejects, and counts what was sent as written. */
    Prepared prepare(
            Store lake, Destination destination, Source source, Checkpoints checkpoints, Dispatch.Totals totals)
            throws IOException {
        Rows rows = (sink, workers) -> {
            for (String key : checkpoints.rejectKeys()) {
                write(checkpoints.rejects(key), source, sink);
            }
            for (int table = 0; table < branches.size(); table++) {
                long sent = Objects.requireNonNull(totals.branches().get(branches.get(table)))
                        .sent();
                for (; sent > 0; sent -= Integer.MAX_VALUE) {
                    sink.rows(table, new Batch((int) Math.min(sent, Integer.MAX_VALUE), List.of()));
                }
            }
            Tally tally = new Tally();
            tally.add(Tally.Count.IGNORED, totals.ignored());
            tally.add(Tally.Count.CLEANSED, totals.cleansed());
            return tally;
        };
        return Preparation.run(lake, dataset, destination, Tuning.forThreads(1), rows);
    }

    private void write(List<Checkpoint.Reject> rejects, Source source, BatchSink sink) throws IOException {
        PieceOutput output = new PieceOutput(converters, Map.of(Names.SOURCE, source.address()));
        for (Checkpoint.Reject reject : rejects) {
            Slices row = new Slices(new Arena(0), 0, 1);
            row.arena.add(reject.body());
            row.reject(row.addRow(reject.line()), new Fault("", Fault.Code.UNSENT, reject.reason()));
            row.raw[1] = row.arena.size();
            output.convert(branches.indexOf(reject.branch()), row);
        }
        output.drainTo(sink, 0);
    }
}
