package dev.sluice.engine.run;

import dev.sluice.core.convert.Counters;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.feed.MemberFeeds;
import dev.sluice.core.input.Members;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.piece.Tuning;
import dev.sluice.core.store.ConflictException;
import dev.sluice.engine.digest.ContentInspector;
import dev.sluice.engine.digest.TableSample;
import dev.sluice.engine.feeds.FeedLookup;
import dev.sluice.engine.hold.HoldCheck;
import dev.sluice.engine.publish.Pipeline;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.rebuild.SourceScreen;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.resolve.FeedResolver;
import dev.sluice.engine.resolve.OnePassInference;
import dev.sluice.engine.write.CommitAttempt;
import dev.sluice.engine.write.RowProducer;
import dev.sluice.engine.write.StagedResult;
import dev.sluice.engine.write.StagingWriter;
import dev.sluice.formats.archive.OneTableCheck;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Extracts a file in this process, from start to end. */
class WholeFileTask extends ExtractTask {
    /** A commit of deferred objects may be taken back, which would waste too much work on a larger file. */
    private static final long LARGEST_DEFERRED_SOURCE = 8 << 20;

    /** The feed without its pin. */
    private final Feed written;

    private final Progress progress;
    private final OnePassInference inference;

    WholeFileTask(
            Extractor extractor,
            RoutedSource routed,
            Feed written,
            FeedResolver.Resolved resolved,
            FeedLookup lookup,
            HoldCheck holds,
            FeedGrowth growth,
            Progress progress) {
        super(extractor, routed, resolved, lookup, holds, growth);
        this.written = written;
        this.progress = progress;
        this.inference = growth.inference();
    }

    ExtractionResult run(Pipeline pipeline) throws IOException {
        return extract(() -> pipeline.run(this)).orElseThrow();
    }

    @Override
    public Optional<Receipt> findPublished(SourceTransaction transaction) throws IOException {
        if (transaction.receipt().isPresent()) {
            // A guess could have the fingerprint of the receipt although the whole inference has another.
            inference.refuseGuess();
        }
        return super.findPublished(transaction);
    }

    @Override
    protected Optional<Converted> convert(SourceTransaction transaction, CommitAttempt attempt) throws IOException {
        CompiledFeed feed = resolved.feed();
        Tuning tuning = extractor.tuning();
        List<TableSample> sample = sampleToMatch(transaction);
        ContentInspector inspector =
                new ContentInspector(toRead(transaction), feed.tables(), feed.keyCoverage(), sample);
        Function<SourceScreen, RowProducer> conversion =
                screen -> (sink, workers) -> inspector.run(sink, (source, inspected) -> {
                    Counters counters = SourceConverter.run(
                            inference.checking(feed),
                            source,
                            inspected,
                            workers,
                            tuning.pieceBytes(),
                            progress,
                            screen,
                            memberCheck(transaction),
                            drift -> growEarly(transaction, drift),
                            inspector.memberHasher());
                    inference.verify().forEach(counters::decide);
                    resolved.notes().forEach(counters::decide);
                    return counters;
                });
        RowProducer rows = repairs == null
                ? conversion.apply(SourceScreen.NONE)
                : repairs.applying(conversion, false, toRead(transaction).modifiedAt());
        // Iceberg's batches and the series of snapshots need commits that any run can finish.
        boolean mayDefer = routed.size() <= LARGEST_DEFERRED_SOURCE
                && !feed.dataset().output().isIceberg()
                && !feed.feed().spec().ordersFiles();
        StagedResult staged = StagingWriter.run(
                extractor.lake(),
                transaction.stagingArea(attempt, mayDefer),
                feed.dataset(),
                attempt.destination(),
                tuning,
                rows);
        return Optional.of(new Converted(staged, inspector.findings(), sample));
    }

    /**
     * A pin of one table does not say that every later member without a header belongs to it, so they must go together as in a first
     * archive. In format 1 a pin did say that, and so do written columns.
     */
    private Members.Visitor memberCheck(SourceTransaction transaction) throws IOException {
        Feed feed = resolved.feed().feed();
        FeedSpec spec = feed.spec();
        boolean isOpen = spec.delimited() != null
                && Boolean.FALSE.equals(spec.delimited().rows().header())
                && spec.archive().isEmpty()
                && MemberFeeds.mayHaveSeveral(written.spec())
                && !transaction.feedDatesFromFormatOne(dataset());
        return isOpen
                ? new OneTableCheck(
                        feed,
                        dataset().tables().get(0).name(),
                        resolved.basis().history().firstMember())
                : member -> {};
    }

    @Override
    public void afterCommit(Receipt receipt, @Nullable Receipt replaced) throws IOException {
        super.afterCommit(receipt, replaced);
        if (replaced != null && routed.wasReplaced()) {
            throw new ConflictException(routed.address() + " changed while it was being published");
        }
    }
}
