package dev.sluice.engine.run;

import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.input.SourceIdentity;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.store.Store;
import dev.sluice.engine.digest.ContentDigest;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import dev.sluice.engine.feeds.FeedLookup;
import dev.sluice.engine.hold.IndexUpdate;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.publish.Pipeline;
import dev.sluice.engine.publish.PreparedCommit;
import dev.sluice.engine.publish.PublishTask;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.rebuild.Provenances;
import dev.sluice.engine.rebuild.ResultConverter;
import dev.sluice.engine.receipt.FeedRecords;
import dev.sluice.engine.receipt.FileOrder;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.repair.Repair;
import dev.sluice.engine.repair.SourceRepairs;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.resolve.FeedResolver;
import dev.sluice.engine.snapshot.Series;
import dev.sluice.engine.snapshot.SnapshotDelivery;
import dev.sluice.engine.write.CommitAttempt;
import dev.sluice.engine.write.RowProducer;
import dev.sluice.engine.write.StagedResult;
import dev.sluice.engine.write.StagingWriter;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Publishes a source again without reading it: from its results, or by a new receipt if those are already right. */
final class FromResultsTask implements PublishTask {
    private final Extractor extractor;
    private final FeedResolver.Resolved resolved;
    private final FeedLookup lookup;
    private final Keyspace keys;
    private final Receipt earlier;
    private final boolean sourceIsGone;
    private final List<Repair> added;
    private @Nullable SourceRepairs repairs;

    /** The receipt as it is now, which has gained its order if the feed has just begun to take snapshots. */
    private Receipt ordered;

    private record PublishedVersion(
            String address, String version, @Nullable String versionId, long size, Instant modifiedAt)
            implements SourceIdentity {}

    FromResultsTask(
            Extractor extractor,
            FeedResolver.Resolved resolved,
            FeedLookup lookup,
            Keyspace keys,
            Receipt earlier,
            boolean sourceIsGone) {
        this(extractor, resolved, lookup, keys, earlier, sourceIsGone, List.of());
    }

    /** @param added new repairs to publish. The results must then fit the feed as they are */
    FromResultsTask(
            Extractor extractor,
            FeedResolver.Resolved resolved,
            FeedLookup lookup,
            Keyspace keys,
            Receipt earlier,
            boolean sourceIsGone,
            List<Repair> added) {
        this.added = added;
        this.extractor = extractor;
        this.resolved = resolved;
        this.lookup = lookup;
        this.keys = keys;
        this.earlier = earlier;
        this.ordered = earlier;
        this.sourceIsGone = sourceIsGone;
    }

    ExtractionResult run() throws IOException {
        if (resolved.feed().feed().spec().routing().takesSnapshots()) {
            SnapshotDelivery.index(extractor.lake(), extractor.sources(), lookup.get(), resolved.feed());
        }
        Pipeline.Published published = extractor
                .resolver()
                .using(resolved, lookup, () -> extractor.pipeline(keys).run(this))
                .orElseThrow();
        Series.settleAfter(extractor.lake(), published.receipt());
        return new ExtractionResult(published, keys, resolved.feed());
    }

    @Override
    public SourceIdentity source() {
        return new PublishedVersion(
                earlier.source(), earlier.version(), earlier.versionId(), earlier.bytesRead(), earlier.modifiedAt());
    }

    @Override
    public Dataset dataset() {
        return resolved.feed().dataset();
    }

    @Override
    public boolean mayChangeSchema() {
        return added.isEmpty();
    }

    @Override
    public Optional<Receipt> findPublished(SourceTransaction transaction) throws IOException {
        transaction.requireCommit(earlier);
        if (transaction.completeReceipt().isEmpty()) {
            throw new BadDataException(
                            ErrorCode.SOURCE_GONE,
                            "the version that was published is no longer there, and a later commit has replaced part of its results;"
                                    + " upload it again, or retract it")
                    .in(earlier.source());
        }
        // The next file must know that the settings have changed, even if they have changed back by then.
        new IndexUpdate(extractor.lake(), resolved.feed().feed(), dataset())
                .beforeRun(transaction, true, Progress.NONE);
        ordered = transaction.receipt().orElse(earlier);
        boolean covered = resolved.covers(earlier);
        if (!added.isEmpty()
                || sourceIsGone
                        && Provenances.keptDroppedText(
                                earlier, resolved.feed().feed().spec())
                || !covered && !earlier.isSuperseded() && Provenances.needsRebuilding(earlier, resolved.feed())) {
            return Optional.empty();
        }
        transaction.adoptSchema(dataset());
        // Once its feed takes no snapshots, a superseded one is not published, and may be held or have failed.
        if (!earlier.isSuperseded() || resolved.feed().feed().spec().routing().takesSnapshots()) {
            transaction.clearFailureOf(earlier.version());
        }
        if (covered) {
            return Optional.of(earlier);
        }
        // Fencing: a run that last checked the feed before it changed must not commit after this.
        transaction.fence();
        confirm();
        SourceRepairs.redact(extractor.lake(), keys, resolved.feed(), earlier);
        Receipt amended =
                complete(redacted().with(dataset().fingerprint(), sourceIsGone || earlier.rebuiltFromResults()));
        transaction.amend(amended);
        return Optional.of(amended);
    }

    /** A superseded snapshot has no rows to rebuild, but its receipt has text and hashes of the file's values. */
    private Receipt redacted() {
        if (!Provenances.hidesMore(earlier, resolved.feed())) {
            return earlier;
        }
        ContentDigest content = Provenances.content(earlier, resolved.feed());
        Receipt bare = earlier.withoutText().with(Provenances.of(resolved.feed(), StagedResult.empty(dataset())));
        return content == null ? bare : bare.with(content);
    }

    @Override
    public Map<String, String> partition() {
        return resolved.feed().partition(earlier.source());
    }

    @Override
    public Optional<PreparedCommit> prepare(SourceTransaction transaction, CommitAttempt attempt) throws IOException {
        Store lake = extractor.lake();
        if (new FeedRecords(lake, keys.feed())
                .failure(keys)
                .filter(failure -> !earlier.version().equals(failure.version()))
                .isPresent()) {
            transaction.keepFailure();
        }
        CompiledFeed feed = resolved.feed();
        RowProducer rows = new ResultConverter(lake, feed, earlier);
        if (earlier.repairs() != null || !added.isEmpty()) {
            repairs = SourceRepairs.ofResults(lake, keys, feed, earlier, added);
            rows = repairs.applying(
                    screen -> new ResultConverter(lake, feed, earlier, screen), true, earlier.modifiedAt());
        }
        StagedResult staged = StagingWriter.run(lake, dataset(), attempt.destination(), extractor.tuning(), rows);
        if (repairs != null) {
            repairs.store();
        }
        return Optional.of(new PreparedCommit(
                staged,
                Provenances.content(earlier, feed),
                earlier.changes(),
                Provenances.ofRebuilt(feed, staged, earlier),
                added.isEmpty() || sourceIsGone || earlier.rebuiltFromResults(),
                this::confirm));
    }

    /** The source keeps its time, and its place follows from today's settings. */
    @Override
    public Receipt complete(Receipt staged) {
        Receipt receipt = repairs == null ? staged : repairs.complete(staged);
        FeedSpec spec = resolved.feed().feed().spec();
        if (!spec.ordersFiles()) {
            return receipt;
        }
        FileOrder before = ordered.order();
        return receipt.with(
                FileOrder.of(
                                spec.routing(),
                                earlier.source(),
                                resolved.feed().captures(earlier.source()),
                                ordered.modifiedAt())
                        .behind(before == null ? null : before.supersededBy()),
                0);
    }

    @Override
    public void afterCommit(Receipt receipt, @Nullable Receipt replaced) throws IOException {
        if (repairs != null) {
            repairs.afterCommit();
        }
    }

    private void confirm() throws IOException {
        extractor.resolver().confirm(lookup.get(), resolved, false);
    }
}
