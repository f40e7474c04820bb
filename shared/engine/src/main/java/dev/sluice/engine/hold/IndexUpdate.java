package dev.sluice.engine.hold;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.feed.RoutingSpec;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.Conflicts;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.engine.digest.ContentDigest;
import dev.sluice.engine.hold.ContentIndex.ContentClaim;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.receipt.FeedRecords;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.schema.IndexState;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the {@link ContentIndex} complete when a feed's settings change. A run enters only what its own settings forbid to repeat,
 * under its own captures. So the first new file after a change enters the published sources again, from their receipts.
 * It goes through them in batches and records its place after each, so that any run can go on where another ran out of time.
 */
public final class IndexUpdate {
    private final Store lake;
    private final Feed feed;
    private final Dataset dataset;

    /** Set while the feed has no schema record, which the first commit writes. */
    private @Nullable SourceTransaction first;

    /** @param feed with its pin */
    public IndexUpdate(Store lake, Feed feed, Dataset dataset) {
        this.lake = lake;
        this.feed = feed;
        this.dataset = dataset;
    }

    /**
     * Costs no request unless the settings have changed.
     *
     * @param rebuilds whether the run's bytes are already published. It then needs no index, and leaves the work to a run that does
     * @param progress is called between batches, and may throw to stop the run
     */
    public void beforeRun(SourceTransaction transaction, boolean rebuilds, Progress progress) throws IOException {
        IndexState stored = transaction.indexState(dataset).orElse(null);
        if (stored == null) {
            first = transaction;
            return;
        }
        String settings = settings();
        if (!stored.settings().equals(settings) && !feed.spec().routing().takesSnapshots()) {
            // What is published from now on is in no series, so a return to snapshots must sort all sources anew.
            lake.delete(Keyspace.seriesIndex(feed.name()), Store.ANY);
        }
        IndexState state = stored.equals(stored.under(settings, feed.appends()))
                ? stored
                : transaction
                        .updateIndexState(latest -> latest.under(settings, feed.appends()))
                        .orElseThrow(this::overtaken);
        ReceiptBatches receipts = new ReceiptBatches(lake, feed.name());
        while (!rebuilds && state.resumeAfter() != null) {
            state = enterBatch(transaction, state, receipts.after(state.resumeAfter()));
            if (!state.settings().equals(settings)) {
                throw overtaken();
            }
            progress.reached(0);
        }
    }

    /** Gives the state that is recorded afterwards. If another run has changed it meanwhile, that run's stands. */
    private IndexState enterBatch(SourceTransaction transaction, IndexState before, ReceiptBatches.Batch batch)
            throws IOException {
        if (feed.spec().holdsDuplicates()) {
            enter(batch.sources());
        }
        boolean appended = before.appended() || batch.sources().stream().anyMatch(Keyspace::isAppended);
        IndexState after = new IndexState(before.settings(), appended, batch.resumeAfter());
        return transaction
                .updateIndexState(latest -> latest.equals(before) ? after : latest)
                .orElseThrow(this::overtaken);
    }

    private ConflictException overtaken() {
        return new ConflictException("another run is using feed " + feed.name() + " with other settings");
    }

    /** Records the settings of the feed's first commit. If another run has recorded its own, these count as a change. */
    public void afterCommit() throws IOException {
        IndexState own = new IndexState(settings(), feed.appends(), null);
        if (first != null && !own.equals(IndexState.UNSTATED)) {
            first.updateIndexState(
                    latest -> latest.equals(IndexState.UNSTATED) ? own : latest.under(own.settings(), own.appended()));
        }
    }

    /** A hash of the settings that decide what is entered, and under which keys. */
    private String settings() {
        FeedSpec spec = feed.spec();
        RoutingSpec routing = spec.routing();
        if (spec.holdsDuplicates()
                && routing.captured().isEmpty()
                && routing.lookups().isEmpty()
                && !spec.hasKey()) {
            return IndexState.DEFAULTS;
        }
        Map<String, List<String>> keys = new TreeMap<>(Map.of("", spec.keyed().key()));
        spec.tables().forEach((name, table) -> keys.put(name, table.keyed().key()));
        keys.values().removeIf(List::isEmpty);
        return Hashes.of(JsonYaml.json(
                List.of(spec.holdsDuplicates(), routing.takesSnapshots(), routing.match(), routing.lookups(), keys)));
    }

    private void enter(List<Keyspace> sources) throws IOException {
        Map<String, Queue<ContentClaim>> claims = new ConcurrentHashMap<>();
        FeedRecords records = new FeedRecords(lake, feed.name());
        ParallelCalls.each(lake, sources, keys -> {
            Receipt receipt = records.receipt(keys).orElse(null);
            if (receipt == null) {
                return;
            }
            Optional<ContentDigest> content = withTodaysCaptures(receipt);
            if (content.filter(today -> !today.equals(receipt.content())).isPresent()) {
                Conflicts.retry(() -> recapture(keys));
            }
            ContentClaim claim = new ContentClaim(keys, receipt.commit(), Store.ABSENT, System.currentTimeMillis());
            List<String> entries = content.flatMap(today -> today.uniqueIn(feed.spec()))
                    .map(ContentDigest::keys)
                    .orElseGet(() -> FormatOneIndex.keyOf(receipt).stream().toList());
            for (String key : entries) {
                claims.computeIfAbsent(key, unused -> new ConcurrentLinkedQueue<>())
                        .add(claim);
            }
        });
        ParallelCalls.each(
                lake,
                claims.entrySet(),
                entry -> new ContentIndex(lake, feed.name(), entry.getKey()).enter(entry.getValue()));
    }

    /** A claim counts only if the receipt has the captures that it was made for. */
    private boolean recapture(Keyspace keys) throws IOException {
        SourceTransaction state = new SourceTransaction(lake, keys);
        Optional<Receipt> amended = state.completeReceipt()
                .flatMap(receipt -> withTodaysCaptures(receipt).map(receipt::with));
        if (amended.isPresent()) {
            state.amend(amended.get());
        }
        return amended.isPresent();
    }

    /** Empty if the result has no rows or no digest, or if its address no longer fits the feed's patterns. */
    private Optional<ContentDigest> withTodaysCaptures(Receipt receipt) {
        return Optional.ofNullable(receipt.content())
                .filter(content -> receipt.written() > 0)
                .flatMap(content ->
                        feed.spec().routing().tryCapture(receipt.source()).map(content::withCaptures));
    }
}
