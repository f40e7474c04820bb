package dev.sluice.engine.fanout;

import dev.sluice.core.concurrent.Workers;
import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.input.Member;
import dev.sluice.core.input.Source;
import dev.sluice.core.piece.Cut;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.piece.Tuning;
import dev.sluice.core.store.Store;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.core.tree.Node;
import dev.sluice.engine.digest.ContentInspector;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.run.OpenMember;
import dev.sluice.engine.write.OutputKeys;
import dev.sluice.engine.write.StagedResult;
import dev.sluice.engine.write.StagingWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Prepares one range of a job, under part names of its own. From a wrong start, a masked or dropped value can be read as rows. So in
 * a feed that has such values, a worker whose start is not yet confirmed makes a dry run, which only finds where the range ends.
 */
final class RangeWorker {
    private final JobPlan plan;
    private final CompiledFeed feed;
    private final int range;
    private final Progress progress;
    private final Cut settled;
    private final boolean dryRun;
    private final List<RangeReport.StoredBoundaryState> seams = new ArrayList<>();
    private @Nullable Cut start;
    private long linesBefore;
    private @Nullable Cut end;
    private long lines;

    /** Without {@code given}, or if that is only a hint, the worker guesses where its range starts. */
    RangeWorker(JobPlan plan, CompiledFeed feed, int range, JobRound.@Nullable Start given, Progress progress) {
        this.plan = plan;
        this.feed = feed;
        this.range = range;
        this.progress = progress;
        settled = given == null ? plan.settled() : given.cut();
        boolean confirmed = false;
        if (given != null && !given.hint()) {
            confirmed = given.confirmed();
            start = given.cut();
            linesBefore = given.linesBefore();
        } else if (plan.start().offset() >= plan.startOf(range)) {
            start = plan.start();
            linesBefore = plan.linesBefore();
            confirmed = true;
        }
        dryRun = !confirmed && feed.feed().spec().hidesValues();
    }

    /** Bad data is reported and not thrown, since it may only be the result of a wrongly guessed start. */
    RangeReport run(Store lake, Source source, Tuning tuning) throws IOException {
        OutputKeys destination = plan.attempt().destination().labelled(String.format(Locale.ROOT, "-w%05d", range + 1));
        ContentInspector inspection = new ContentInspector(
                source,
                plan.startOf(range),
                plan.endOf(range),
                feed.tables(),
                feed.keyCoverage(),
                plan.sampleToMatch());
        try {
            StagedResult prepared = StagingWriter.run(
                    lake,
                    feed.dataset(),
                    destination,
                    tuning,
                    (sink, workers) ->
                            inspection.run(sink, (observed, inspected) -> read(observed, inspected, workers)));
            return new RangeReport(
                    start,
                    linesBefore,
                    end,
                    lines,
                    prepared.withoutBounds(),
                    seams,
                    null,
                    inspection.findings(),
                    dryRun);
        } catch (BadDataException e) {
            return new RangeReport(
                    start,
                    linesBefore,
                    null,
                    0,
                    StagedResult.NOTHING,
                    List.of(),
                    new RangeReport.Fault(e.line(), dryRun ? "" : e.reason(), e.code(), dryRun ? null : e.namespace()),
                    null,
                    dryRun);
        }
    }

    private Counters read(Source source, BatchSink sink, Workers workers) throws IOException {
        Counters counters = new Counters();
        feed.eachMember(source, member -> read(member, sink, workers, counters));
        return counters;
    }

    private void read(Member member, BatchSink sink, Workers workers, Counters counters) throws IOException {
        try (OpenMember reading = new OpenMember(feed, member)) {
            long until = plan.endOf(range);
            int grid = plan.pieceBytes();
            for (long cell = plan.startOf(range);
                    start == null && cell < Math.min(until, member.source().size());
                    cell += grid) {
                progress.reached(cell);
                start = reading.reader().guess(cell, cell + grid, settled);
            }
            end = start;
            if (start != null) {
                reading.pieces(workers, grid).read(start, linesBefore, until, (piece, output, before) -> {
                    if (!dryRun) {
                        keepBoundaryState(reading, piece.boundaryState());
                        output.drainTo(sink, before);
                        counters.add(output.counters());
                    }
                    lines += piece.lines();
                    end = piece.end();
                    return end == null || progress.reached(end.offset()) || stop();
                });
            }
        }
    }

    /** At this point, {@link #end} is still where the piece starts. */
    private void keepBoundaryState(OpenMember reading, @Nullable Node state) {
        if (state != null) {
            seams.add(
                    reading.reader().mayHoldDroppedValue(state)
                            ? new RangeReport.StoredBoundaryState(lines, null, end)
                            : new RangeReport.StoredBoundaryState(lines, JsonYaml.json(state), null));
        }
    }

    private static boolean stop() throws InterruptedIOException {
        throw new InterruptedIOException("a range cannot be read in part");
    }
}
