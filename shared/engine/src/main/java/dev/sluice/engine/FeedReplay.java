package dev.sluice.engine;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fanout.ReplayJob;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.feeds.Feeds;
import dev.sluice.engine.feeds.Pin;
import dev.sluice.engine.journal.CompactedTable;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.rebuild.Erasure;
import dev.sluice.engine.rebuild.RebuildRecord;
import dev.sluice.engine.receipt.FeedRecords;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.run.Replay;
import dev.sluice.engine.versions.CurrentFeed;
import dev.sluice.engine.versions.GivenFeed;
import dev.sluice.engine.versions.StoredFeed;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** One call of {@link Lake#replay} or {@link Lake#rebuild}. */
record FeedReplay(Lake lake, Replay.Scope scope, RunListener listener) {
    RunReport run(FeedRef reference) throws IOException {
        Feed feed = store(reference.loader().given(null, lake.store()));
        List<FileResult> results = new ArrayList<>();
        Optional<ReplayJob.Report> remote = runRemotely(feed);
        Replay.Candidates candidates =
                remote.map(job -> leftBy(job, feed)).orElse(Replay.everySource(lake.store(), feed.name()));
        Optional<EarlierRows> earlier = EarlierRows.of(lake.store(), feed, candidates);
        CallSnapshots snapshots = new CallSnapshots(lake.store());
        Map<String, Integer> positions = new HashMap<>();
        new Replay(lake.extractor(), EngineSpi.addresses()::find, scope).run(feed, candidates, replayed -> {
            FileResult result = FileResult.of(replayed, lake.store());
            // The contents that were appended under one name all become one result when the feed begins to replace.
            Integer same = result.isPublished() ? positions.putIfAbsent(result.receiptAddress(), results.size()) : null;
            if (same == null) {
                results.add(result);
            } else if (result.isUnchanged()) {
                return;
            } else {
                results.set(same, result);
            }
            Optional.ofNullable(replayed.extraction()).ifPresent(snapshots::add);
            listener.finished(result);
        });
        snapshots.update(results);
        long replaced = earlier.isPresent() ? earlier.get().replaced(results) : FileResult.replacedRows(results);
        HiddenValues hidden = new HiddenValues(lake, feed);
        boolean erases = hidden.inRemovedRows();
        if (results.isEmpty() && remote.isEmpty() && !erases) {
            throw nothingPublished(feed);
        }
        lake.unfinishedRebuild(feed.name()).ifPresent(listener::rebuildUnfinished);
        if (erases) {
            erase(feed.name(), hidden);
        }
        return new RunReport(
                lake.address(""), results, HeldVersion.of(lake.store(), feed.name(), results), null, replaced);
    }

    /** A failure is reported and not thrown, since the sources are rebuilt all the same. */
    private void erase(String feed, HiddenValues hidden) throws IOException {
        List<CompactedTable> tables;
        try {
            tables = Erasure.compact(lake.store(), feed, Duration.ZERO);
        } catch (IOException | BadFeedException e) {
            listener.erasureUnfinished(feed, "They could not be compacted: " + e.getMessage() + ".");
            return;
        }
        if (!hidden.inRemovedRows()) {
            listener.erased();
        } else if (tables.stream().anyMatch(CompactedTable::keepsOlderSnapshots)) {
            listener.erasureUnfinished(feed, "Remove any tag or branch that names an older snapshot.");
        } else {
            listener.erasureUnfinished(feed, "Another call removed more such rows meanwhile.");
        }
    }

    /** Hands a feed with many sources to the machines that serve the lake, if there are any and they would use the same feed. */
    private Optional<ReplayJob.Report> runRemotely(Feed feed) throws IOException {
        Store store = lake.store();
        AtomicInteger sources = new AtomicInteger();
        if (!store.isRemote()
                || !Keyspace.any(
                        store,
                        Keyspace.RECEIPTS,
                        feed.name(),
                        "",
                        keys -> sources.incrementAndGet() > ReplayJob.BATCH_SOURCES)
                || !RebuildRecord.settingsOf(feed)
                        .equals(RebuildRecord.settingsOf(new Feeds(store).named(feed.name())))) {
            return Optional.empty();
        }
        Optional<String> job = EngineSpi.replayRemotely(store, feed.name(), scope == Replay.Scope.OUTDATED, listener);
        if (job.isEmpty()) {
            return Optional.empty();
        }
        ReplayJob.Report report = new ReplayJob(lake.extractor(), EngineSpi.addresses()::find, job.get()).result();
        listener.finishedRemotely(report.published(), report.partial());
        return Optional.of(report);
    }

    /** What the machines could not rebuild is tried here, where local files are and where a fault can be shown in full. */
    private static Replay.Candidates leftBy(ReplayJob.Report job, Feed feed) {
        return round -> job.left().stream()
                .map(source -> new Keyspace(Keyspace.safe(feed.name()), source))
                .toList();
    }

    /** Makes a feed the lake's own. It is checked first, since the functions will use it as soon as it is there. */
    Feed store(GivenFeed given) throws IOException {
        return new CurrentFeed(lake.store(), given, lake.formats()).forReplay(fingerprints(given), this::announce);
    }

    /** Refuses a feed that could not be replayed, and writes nothing. */
    void check(GivenFeed given) throws IOException {
        new CurrentFeed(lake.store(), given, lake.formats()).checkForReplay(fingerprints(given));
    }

    /** Those of a feed with each version of its pin. Throws if the feed has nothing to rebuild. */
    private List<String> fingerprints(GivenFeed given) throws IOException {
        Store store = lake.store();
        Feed pinned = FeedLoader.pinned(given.amended(), lake);
        if (pinned.spec().split() != null) {
            throw new BadFeedException(
                    "feed " + given.name() + " sends records to queues, so it has no tables to rebuild");
        } else if (new FeedRecords(store, given.name()).isEmpty()) {
            throw nothingPublished(pinned);
        }
        return lake.formats().needsInference(pinned)
                ? List.of()
                : Pin.history(store, given.amended())
                        .compatibleWith(CompiledFeed.of(pinned, lake.formats()).fingerprint());
    }

    private void announce(StoredFeed stored) {
        String earlier = stored.earlierKey();
        listener.feedStored(lake.address(stored.key()), earlier == null ? null : lake.address(earlier));
    }

    private BadFeedException nothingPublished(Feed feed) {
        return new BadFeedException("feed " + feed.name() + " has published nothing in " + lake.address("")
                + "; check --out and the feed's name");
    }
}
