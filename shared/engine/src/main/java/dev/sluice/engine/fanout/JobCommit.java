package dev.sluice.engine.fanout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.concurrent.Workers;
import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.input.Source;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.engine.digest.ContentEvidence;
import dev.sluice.engine.digest.ContentInspector;
import dev.sluice.engine.feeds.FeedLookup;
import dev.sluice.engine.hold.HoldCheck;
import dev.sluice.engine.publish.Pipeline;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.resolve.FeedResolver;
import dev.sluice.engine.run.ExtractTask;
import dev.sluice.engine.run.Extractor;
import dev.sluice.engine.run.FeedGrowth;
import dev.sluice.engine.run.OpenMember;
import dev.sluice.engine.run.RoutedSource;
import dev.sluice.engine.write.CommitAttempt;
import dev.sluice.engine.write.OutputKeys;
import dev.sluice.engine.write.StagedResult;
import dev.sluice.engine.write.StagingWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The last part of a job: turns the workers' reports into another round or, once their ranges meet, into one commit.
 */
final class JobCommit extends ExtractTask {
    private final JobFiles files;
    private final JobPlan plan;
    private final CompiledFeed feed;
    private @Nullable JobStep nextRound;

    JobCommit(
            Extractor extractor,
            JobFiles files,
            JobPlan plan,
            CompiledFeed feed,
            RoutedSource routed,
            FeedLookup lookup,
            FeedGrowth growth) {
        super(
                extractor,
                routed,
                new FeedResolver.Resolved(feed, plan.basis()),
                lookup,
                new HoldCheck(extractor.lake(), feed.feed(), routed.source(), routed.keys()),
                growth);
        this.files = files;
        this.plan = plan;
        this.feed = feed;
    }

    /** Throws {@link ConflictException} if the job is out of date or over. */
    JobStep run(Pipeline pipeline) throws IOException {
        return extract(() -> pipeline.resume(this, plan.attempt()))
                .map(result -> JobStep.done(plan.job(), result))
                .orElseGet(() -> Objects.requireNonNull(nextRound));
    }

    @Override
    protected Optional<Converted> convert(SourceTransaction transaction, CommitAttempt attempt) throws IOException {
        JobRound round = files.latestRound().orElseThrow(this::outOfDate);
        TreeMap<Integer, RangeReport> reports = files.reports();
        if (!round.ranges(plan).stream().allMatch(range -> reports.containsKey(round.task(plan, range)))) {
            return awaitWorkers(round);
        }
        int[] tasks = new int[plan.ranges()];
        reports.headMap(round.task(plan, plan.ranges())).keySet().forEach(task -> tasks[task % plan.ranges()] = task);
        List<RangeReport> latest = new ArrayList<>();
        for (int task : tasks) {
            latest.add(Optional.ofNullable(reports.get(task)).orElseThrow(this::outOfDate));
        }
        if (!transaction.isBaseOf(attempt) || !routed.isCurrent()) {
            throw outOfDate();
        }
        RangeChain chain = RangeChain.of(plan, round, latest);
        if (!chain.again().isEmpty()) {
            return awaitWorkers(new JobRound(round.number() + 1, chain.again()));
        }
        StagedResult ranges = chain.links().stream()
                .map(link -> latest.get(link.range()).prepared())
                .reduce(StagedResult.NOTHING, StagedResult::plus);
        List<RangeChain.Link> withBoundaryState = chain.links().stream()
                .filter(link -> !latest.get(link.range()).seams().isEmpty())
                .toList();
        // The workers have hashed every byte, so only the joined rows are left to inspect.
        ContentInspector joined =
                new ContentInspector(routed.source(), 0, 0, feed.tables(), feed.keyCoverage(), plan.sampleToMatch());
        OutputKeys destination = attempt.destination().labelled(ranges.hasRows() ? "-joined" : "");
        StagedResult whole = ranges.plus(StagingWriter.run(
                extractor.lake(),
                feed.dataset(),
                destination,
                extractor.tuning(),
                (sink, workers) ->
                        joined.run(sink, (source, inspected) -> join(source, withBoundaryState, tasks, inspected))));
        return Optional.of(new Converted(whole, findings(chain, latest, joined.findings()), plan.sampleToMatch()));
    }

    private Optional<Converted> awaitWorkers(JobRound round) throws IOException {
        nextRound = files.start(plan, round);
        return Optional.empty();
    }

    /**
     * Merges the evidence. A range inside one long record is not in the chain: its bytes count, but its rows do not.
     */
    private static ContentEvidence findings(RangeChain chain, List<RangeReport> reports, ContentEvidence joined) {
        Set<Integer> linked = chain.links().stream().map(RangeChain.Link::range).collect(Collectors.toSet());
        List<ContentEvidence> parts = new ArrayList<>(List.of(joined));
        for (int range = 0; range < reports.size(); range++) {
            ContentEvidence found = reports.get(range).findings();
            if (found != null) {
                parts.add(linked.contains(range) ? found : found.withoutRows());
            }
        }
        return ContentEvidence.of(parts);
    }

    /** Converts the rows that span pieces, and makes the checks that need the whole file. */
    private Counters join(Source source, List<RangeChain.Link> links, int[] tasks, BatchSink sink) throws IOException {
        Counters counters = new Counters();
        feed.eachMember(source, member -> {
            try (OpenMember reading = new OpenMember(feed, member)) {
                for (RangeChain.Link link : links) {
                    for (RangeReport.StoredBoundaryState boundaryState : files.report(tasks[link.range()])
                            .orElseThrow(this::outOfDate)
                            .seams()) {
                        join(reading, boundaryState, link.linesBefore() + boundaryState.linesBefore(), sink);
                    }
                }
                reading.finish(sink);
                counters.add(reading.joinedCounters());
            }
        });
        return counters;
    }

    private void join(OpenMember reading, RangeReport.StoredBoundaryState state, long linesBefore, BatchSink sink)
            throws IOException {
        if (state.json() != null) {
            reading.join(JsonYaml.parseJson("a seam", state.json().getBytes(UTF_8)), linesBefore, sink);
            return;
        }
        // The worker has written the piece's whole rows, so its output is not used.
        reading.pieces(new Workers(1), plan.pieceBytes())
                .read(Objects.requireNonNull(state.start()), linesBefore, Long.MAX_VALUE, (piece, output, lines) -> {
                    reading.join(Objects.requireNonNull(piece.boundaryState()), linesBefore, sink);
                    return false;
                });
    }

    private ConflictException outOfDate() {
        return new ConflictException("job " + plan.job() + " is out of date");
    }
}
