package dev.sluice.splitter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.concurrent.Workers;
import dev.sluice.core.feed.BranchSpec;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.feed.FormatSections;
import dev.sluice.core.feed.SplitSpec;
import dev.sluice.core.input.Source;
import dev.sluice.core.input.SourceIdentity;
import dev.sluice.core.message.Message;
import dev.sluice.core.message.MessageRoute;
import dev.sluice.core.message.MessageSink;
import dev.sluice.core.message.PointerFormat;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.Store;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.core.tree.Node;
import dev.sluice.core.tree.RecordBinder;
import dev.sluice.engine.fault.DetailLog;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.write.OutputKeys;
import dev.sluice.engine.write.StagedResult;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One attempt at splitting one version of a source: its sub-jobs, then its completion messages, then its rejects. */
final class SplitRun {
    private static final int SENDERS = 16;
    private static final long BYTES_UNDER_WAY = 12 << 20;

    private final Store lake;
    private final MessageSink.Finder sinks;
    private final boolean toFolder;
    private final Feed feed;
    private final SplitSpec spec;
    private final Source source;
    private final DetailLog log;
    private final Keyspace keys;
    private final SplitRound round;
    private final String identity;
    private final Map<String, BranchSpec> branches;
    private final RejectTables rejectTables;
    private final Checkpoints checkpoints;
    private final Payloads payloads;

    /** The body of a completion message. */
    private record Completion(String source, String version, String feed, long subJobs, Map<String, Counts> branches) {}

    private record Counts(long subJobs, long rejected, long messages, String idPrefix) {}

    /** Without {@code queues}, messages are written to the lake. */
    SplitRun(
            Store lake,
            MessageSink.@Nullable Finder queues,
            PointerFormat folderPointers,
            Feed written,
            Source source,
            Keyspace keys,
            DetailLog log)
            throws IOException {
        this.log = log;
        this.lake = lake;
        this.source = source;
        this.keys = keys;
        toFolder = queues == null;
        sinks = queues == null ? branch -> new FolderMessageSink(lake, folderPointers) : queues;
        feed = settled(written);
        spec = Objects.requireNonNull(feed.spec().split());
        branches = Branches.of(spec, toFolder);
        String fingerprint =
                Hashes.of(feed.name(), JsonYaml.json(feed.resultSettings()), toFolder ? "folder" : "queues");
        round = new SplitRound(lake, keys, source, fingerprint);
        identity = round.identity();
        rejectTables = new RejectTables(feed, names(false), fingerprint);
        checkpoints = new Checkpoints(lake, keys, identity);
        payloads = new Payloads(lake, feed.name());
    }

    /** The feed with a split section, and with that section's encoding as its own. */
    private static Feed settled(Feed feed) {
        FeedSpec spec = feed.spec();
        if (spec.split() == null
                && (!spec.archive().isEmpty()
                        || FormatSections.keyIn(feed.tree()).isPresent())) {
            throw spec.position()
                    .fault("feed " + feed.name() + " makes tables; the splitter needs a feed with 'split'");
        }
        Node encoding = feed.tree().at("split", "encoding");
        Map<String, Node> defaults = encoding == null ? Map.of("split", Node.EMPTY) : Map.of("encoding", encoding);
        return Feed.of(feed.name(), feed.tree().over(RecordBinder.toFields(defaults)), feed.folder());
    }

    Dataset dataset() {
        return rejectTables.dataset();
    }

    /** Sends what the checkpoint has not covered, and stages the rejects; nothing if progress asks for a stop. */
    Optional<StagedResult> send(SourceIdentity routed, OutputKeys destination, Progress progress) throws IOException {
        // Every queue is found first, so that a wrong name fails before anything is sent.
        Map<String, MessageSink> found = new HashMap<>();
        for (Map.Entry<String, BranchSpec> branch : branches.entrySet()) {
            found.put(branch.getKey(), sinks.find(branch.getValue()));
        }
        round.begin(routed);
        Checkpoint start = checkpoints.load();
        Optional<RecordDispatcher.Totals> totals;
        try (Workers workers = new Workers(SENDERS)) {
            List<String> names = names(false);
            BranchPipeline.Shared shared = new BranchPipeline.Shared(
                    spec, payloads, workers, BYTES_UNDER_WAY / names.size(), new PendingRejects());
            List<BranchPipeline> pipelines = names.stream()
                    .map(name -> new BranchPipeline(
                            shared,
                            route(name),
                            branch(name).tags(),
                            Objects.requireNonNull(found.get(name)),
                            start.branches().getOrDefault(name, Checkpoint.Branch.START)))
                    .toList();
            totals = new RecordDispatcher(feed, shared, pipelines, checkpoints, progress, log)
                    .run(source, start.place());
        }
        if (totals.isEmpty()) {
            return Optional.empty();
        }
        if (!source.isIntact()) {
            checkpoints.clear();
            throw new ConflictException(source.address() + " changed while it was being read");
        }
        for (String name : names(true)) {
            complete(route(name), Objects.requireNonNull(found.get(name)), totals.get());
        }
        return Optional.of(rejectTables.prepare(lake, destination, source, checkpoints, totals.get()));
    }

    /** See {@link SplitRound#isOvertaken}. */
    boolean isOvertaken(Receipt receipt) {
        return round.isOvertaken(receipt);
    }

    void forgetCheckpoint() throws IOException {
        checkpoints.clear();
    }

    private void complete(MessageRoute route, MessageSink sink, RecordDispatcher.Totals totals) throws IOException {
        Map<String, Counts> counts = new LinkedHashMap<>();
        totals.branches()
                .forEach((name, branch) -> counts.put(
                        name,
                        new Counts(
                                branch.sent(),
                                branch.rejected(),
                                branch.messages(),
                                route(name).hash())));
        byte[] body = JsonYaml.json(
                        new Completion(route.source(), source.version(), feed.name(), totals.subJobs(), counts))
                .getBytes(UTF_8);
        Message message = new Message(route, route.id(totals.subJobs(), 0), totals.subJobs(), 0, body, 0);
        String refusal = new RetryingSender(sink, route, payloads)
                .deliver(List.of(message))
                .get(0);
        if (refusal != null) {
            throw branch(route.branch()).position().fault("the queue refused the completion message: " + refusal);
        }
    }

    private List<String> names(boolean completion) {
        return branches.keySet().stream()
                .filter(name -> branch(name).isOnComplete() == completion)
                .toList();
    }

    private BranchSpec branch(String name) {
        return Objects.requireNonNull(branches.get(name));
    }

    private MessageRoute route(String name) {
        BranchSpec branch = branch(name);
        String stem = keys.source() + "-" + identity.substring(0, 8);
        String extension = spec.isJson() || branch.isOnComplete() ? ".json" : ".xml";
        return new MessageRoute(
                name,
                branch.pipeline(),
                branch.isOnComplete(),
                Envelope.printable(source.address()),
                stem,
                Hashes.of(identity, name),
                extension);
    }
}
