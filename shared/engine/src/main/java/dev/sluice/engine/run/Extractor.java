package dev.sluice.engine.run;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Source;
import dev.sluice.core.input.SourceFinder;
import dev.sluice.core.input.SourceIdentity;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.piece.Tuning;
import dev.sluice.core.store.Conflicts;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.DetailLog;
import dev.sluice.engine.fault.SluiceException;
import dev.sluice.engine.feeds.FeedLookup;
import dev.sluice.engine.feeds.Feeds;
import dev.sluice.engine.hold.HoldCheck;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.lake.SourcePlaces;
import dev.sluice.engine.publish.CommitGroup;
import dev.sluice.engine.publish.PendingListener;
import dev.sluice.engine.publish.Pipeline;
import dev.sluice.engine.publish.PublishTask;
import dev.sluice.engine.receipt.Failure;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.resolve.FeedResolver;
import dev.sluice.engine.schema.SchemaCache;
import dev.sluice.engine.usage.UsageRecords;
import dev.sluice.engine.write.RowProducer;
import dev.sluice.formats.InputFormats;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * The main entry point of the engine: turns sources into tables, error objects and receipts in a lake. It is
 * thread-safe, and caches compiled feeds between runs.
 *
 * <p>A {@link SluiceException} is permanent: nothing was published, and the failure object says why. After an
 * {@link IOException}, a retry can succeed.
 */
public final class Extractor {
    private final Store lake;
    private final Tuning tuning;
    private final InputFormats formats;
    private final SchemaCache schemas;
    private final Feeds feeds;
    private final FeedResolver resolver;
    private final PendingListener pending;
    private final SourceFinder sources;

    /** An extractor for the standard formats, without a detailed log. */
    public Extractor(Store lake, Tuning tuning) {
        this(lake, tuning, InputFormats.standard(DetailLog.OFF));
    }

    public Extractor(Store lake, Tuning tuning, InputFormats formats) {
        this(lake, tuning, formats, (address, versionId) -> Optional.empty());
    }

    /** @param sources finds files other than the one that is being run, such as an older snapshot */
    public Extractor(Store lake, Tuning tuning, InputFormats formats, SourceFinder sources) {
        this.sources = sources;
        this.lake = lake;
        this.tuning = tuning;
        this.formats = formats;
        this.schemas = new SchemaCache();
        this.feeds = new Feeds(lake, formats);
        this.resolver = new FeedResolver(lake, formats);
        this.pending = PendingListener.applyingAtOnce(lake);
    }

    private Extractor(Extractor shared, Tuning tuning, PendingListener pending) {
        this.pending = pending;
        this.sources = shared.sources;
        this.lake = shared.lake;
        this.tuning = tuning;
        this.formats = shared.formats;
        this.schemas = shared.schemas;
        this.feeds = shared.feeds;
        this.resolver = shared.resolver;
    }

    /** An extractor that shares this one's compiled feeds. */
    public Extractor tuned(Tuning newTuning) {
        return new Extractor(this, newTuning, pending);
    }

    /** An extractor whose commits to Iceberg tables stay pending until the group applies them. */
    public Extractor inGroup(CommitGroup group) {
        return new Extractor(this, tuning, group);
    }

    public Store lake() {
        return lake;
    }

    SourceFinder sources() {
        return sources;
    }

    public Tuning tuning() {
        return tuning;
    }

    public InputFormats formats() {
        return formats;
    }

    /** Reads the state of a source in the lake, in order to publish it. */
    public Pipeline pipeline(Keyspace keys) throws IOException {
        return Pipeline.open(lake, keys, schemas, pending);
    }

    public UsageRecords usage() {
        return schemas.usage();
    }

    public Feeds feeds() {
        return feeds;
    }

    public FeedResolver resolver() {
        return resolver;
    }

    /** Completes a feed from its pin or, if it has none, from these files. Nothing is written. */
    public CompiledFeed resolve(Feed feed, List<Source> samples) throws IOException {
        return resolver.resolve(feed, () -> formats.infer(feed, samples, tuning, Long.MAX_VALUE))
                .feed();
    }

    public ExtractionResult extract(Source source, Feed feed, Progress progress) throws IOException {
        return extract(source, () -> feed, progress);
    }

    /** Publishes a source, or the newer version that replaces it meanwhile. */
    public ExtractionResult extract(Source source, FeedLookup lookup, Progress progress) throws IOException {

        return extract(source, lookup, progress, BatchContext.ALONE);
    }

    /** The same for one of several files. */
    public ExtractionResult extract(Source source, FeedLookup lookup, Progress progress, BatchContext batch)
            throws IOException {
        try {
            return extract(source, lookup, StoppedException.wrapping(progress), batch, false);
        } catch (StoppedException e) {
            throw e.thrown();
        }
    }

    /** Publishes a source for a {@link Replay}, which may change the feed's schema because all its sources follow. */
    ExtractionResult rebuild(Source source, FeedLookup lookup) throws IOException {
        return extract(source, lookup, Progress.NONE, BatchContext.ALONE, true);
    }

    private ExtractionResult extract(
            Source source, FeedLookup routing, Progress progress, BatchContext batch, boolean replaying)
            throws IOException {
        OptimisticLookup lookup = new OptimisticLookup(routing, source);
        FeedGrowth growth = new FeedGrowth(this, Long.MAX_VALUE, progress, batch);
        RetryLoop.Body<ExtractionResult> body = (routed, feed) -> {
            // The source's state, its holds and the feed's pin are read at the same time.
            ParallelCalls.Pending<Pipeline> pipeline = ParallelCalls.start(lake, () -> pipeline(routed.keys()));
            HoldCheck holds = new HoldCheck(lake, feed, routed.source(), routed.keys());
            return growth.attempt(feed, routed.source(), resolved -> {
                WholeFileTask task = replaying
                        ? new RebuildTask(this, routed, feed, resolved, lookup, holds, growth)
                        : new WholeFileTask(this, routed, feed, resolved, lookup, holds, growth, progress);
                return task.run(pipeline.get());
            });
        };
        return RetryLoop.of(lake, source, lookup, lookup.guarding(body));
    }

    /** Finishes or takes back whatever a dead run left of a file that no longer exists, and so will have no further run. */
    public void recover(String feed, String address) throws IOException {
        for (Keyspace keys : new SourcePlaces(lake).of(feed, address)) {
            Conflicts.retry(() -> pipeline(keys)).leave();
        }
    }

    /** Publishes rows that the caller produces. Their tables are the caller's own, so it may change their schema. */
    public Receipt publish(SourceIdentity source, Dataset dataset, RowProducer rows) throws IOException {
        Keyspace keys = Keyspace.of(dataset.feed(), source);
        PublishTask task = new ProducedRowsTask(lake, tuning, source, dataset, rows);
        try {
            return Conflicts.retry(() -> pipeline(keys).run(task)).orElseThrow().receipt();
        } catch (SluiceException e) {
            Failure.record(lake, keys, source, dataset.feed(), e);
            throw e;
        }
    }
}
