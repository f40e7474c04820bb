package dev.sluice.engine.run;

import dev.sluice.core.concurrent.Workers;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.SourceFinder;
import dev.sluice.core.piece.Tuning;
import dev.sluice.core.store.Conflicts;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.publish.CommitGroup;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.rebuild.RebuildRecord;
import dev.sluice.engine.receipt.Failure;
import dev.sluice.engine.receipt.FeedRecords;
import dev.sluice.engine.receipt.Receipt;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds a feed's results, several sources at a time, and tries its failed files again. No file stops the others.
 * Each source is committed by itself, so a replay that is started again skips what is done. A {@link RebuildRecord}
 * shows meanwhile that it is unfinished.
 */
public final class Replay {
    /** Small sources in a bucket mostly wait for requests, so more of them are taken at once than there are cores. */
    private static final int REMOTE_THREADS = 8;

    /** A larger source is rebuilt alone, with every core. */
    private static final long SMALL_BYTES = 32 << 20;

    private final Extractor extractor;
    private final Store lake;
    private final SourceFinder sources;
    private final Scope scope;

    /** Which of the sources that were published with other settings are converted again. */
    public enum Scope {
        /** All, since any setting may change what is read from a file. */
        ALL,
        /**
         * Those whose columns have changed, or that have rejects or rescued values. It suits a change to columns alone.
         */
        OUTDATED
    }

    /** The passes over a feed, in order. */
    public enum Round {
        PUBLISHED,
        /** Catches the runs that last checked the schema before the first round changed it, and committed later. */
        LATECOMERS,
        /** Failed files come last, when the schema is settled. */
        FAILED
    }

    /** Gives the sources that a round looks at. */
    public interface Candidates {
        List<Keyspace> of(Round round) throws IOException;
    }

    public Replay(Extractor extractor, SourceFinder sources) {
        this(extractor, sources, Scope.ALL);
    }

    public Replay(Extractor extractor, SourceFinder sources, Scope scope) {
        this.extractor = extractor;
        this.lake = extractor.lake();
        this.sources = sources;
        this.scope = scope;
    }

    /** All of a feed's sources, as they are listed when each round begins. */
    public static Candidates everySource(Store lake, String feed) {
        return round -> round == Round.FAILED ? new FeedRecords(lake, feed).failed() : Keyspace.list(lake, feed);
    }

    /** Reports every source that is published or has failed, on the caller's thread. */
    public void run(Feed feed, Consumer<ReplayOutcome> report) throws IOException {
        run(feed, everySource(lake, feed.name()), report);
    }

    /** The same without trying failed files again. */
    public void rebuildPublished(Feed feed, Consumer<ReplayOutcome> report) throws IOException {
        run(feed, round -> round == Round.FAILED ? List.of() : Keyspace.list(lake, feed.name()), null, report);
    }

    /** The same for candidates among which are all the sources that may be outdated. */
    public void run(Feed feed, Candidates candidates, Consumer<ReplayOutcome> report) throws IOException {
        run(feed, candidates, feed.spec().hidesValues() ? Leftovers.beforeReplay(lake, feed.name()) : null, report);
    }

    private void run(Feed feed, Candidates candidates, @Nullable Leftovers leftovers, Consumer<ReplayOutcome> report)
            throws IOException {
        RebuildRecord record = RebuildRecord.of(UUID.randomUUID().toString(), feed);
        record.begin(lake);
        Set<String> rebuilt = new HashSet<>();
        Set<String> failed = new HashSet<>();
        List<String> outdated = new ArrayList<>();
        for (Round round : Round.values()) {
            // A source that was rebuilt may still have the failure of a newer version, which the last round retries.
            Set<String> done = round == Round.FAILED ? failed : rebuilt;
            List<Keyspace> open = candidates.of(round).stream()
                    .filter(keys -> !done.contains(keys.receipt()))
                    .toList();
            run(feed, record, round, open, (keys, address, size) -> true, outcome -> {
                rebuilt.add(outcome.receiptKey());
                if (outcome.fault() != null) {
                    failed.add(outcome.receiptKey());
                }
                if (outcome.outdated()) {
                    outdated.add(outcome.address());
                }
                report.accept(outcome);
            });
        }
        if (leftovers != null) {
            leftovers.remove();
        }
        record.end(lake, outdated);
    }

    /** Whether this process takes on a source, given its address and its size. It may throw to stop the round. */
    public interface Filter {
        boolean takes(Keyspace keys, String address, long size) throws IOException;
    }

    /** Takes some sources through one round of a rebuild that has begun. */
    public void run(
            Feed feed,
            RebuildRecord record,
            Round round,
            List<Keyspace> places,
            Filter filter,
            Consumer<ReplayOutcome> report)
            throws IOException {
        CommitGroup group = new CommitGroup(lake);
        Extractor grouped = extractor.inGroup(group);
        SourceReplay alone = new SourceReplay(grouped, sources, feed, record, scope);
        Tuning tuning = extractor.tuning();
        int wanted = lake.isRemote()
                ? Tuning.forThreads(REMOTE_THREADS, tuning.pool()).threads()
                : tuning.threads();
        // Failed files can be duplicates of each other, and a pin comes from the first file, so there the order
        // matters.
        int threads = round == Round.FAILED || places.size() < 2 || !alone.isPinned() ? 1 : wanted;
        SourceReplay shared = new SourceReplay(grouped.tuned(tuning.sharedBy(threads)), sources, feed, record, scope);
        Pass pass = new Pass(round, filter, alone, shared, new ReentrantReadWriteLock(true));
        try (Workers workers = new Workers(threads)) {
            Deque<FutureTask<Optional<ReplayOutcome>>> started = new ArrayDeque<>();
            for (Iterator<Keyspace> rest = places.iterator(); rest.hasNext() || !started.isEmpty(); ) {
                while (rest.hasNext() && started.size() < 4 * threads) {
                    Keyspace keys = rest.next();
                    started.add(workers.submit(
                            () -> round == Round.FAILED ? retry(feed, keys, pass) : rebuild(keys, pass)));
                }
                workers.await(started.remove()).ifPresent(outcome -> group.report(() -> report.accept(outcome)));
            }
        }
        group.finish();
    }

    /** What the threads of a round share. A large source takes the write lock, and the small ones the read lock. */
    private record Pass(Round round, Filter filter, SourceReplay alone, SourceReplay shared, ReadWriteLock machine) {}

    private Optional<ReplayOutcome> rebuild(Keyspace keys, Pass pass) throws IOException {
        Receipt receipt = Conflicts.retry(() -> toRebuild(keys)).orElse(null);
        if (receipt == null || !pass.filter.takes(keys, receipt.source(), receipt.bytesRead())) {
            return Optional.empty();
        }
        boolean large = receipt.bytesRead() > SMALL_BYTES;
        Lock turn = large ? pass.machine.writeLock() : pass.machine.readLock();
        turn.lock();
        try {
            ReplayOutcome outcome = (large ? pass.alone : pass.shared).rebuild(keys, receipt);
            // A source that is gone has to wait until another has given the feed a new pin.
            boolean waits = pass.round == Round.PUBLISHED
                    && outcome.fault() instanceof BadDataException fault
                    && fault.code() == ErrorCode.SOURCE_GONE
                    && !pass.alone.isPinned();
            return waits ? Optional.empty() : Optional.of(outcome);
        } finally {
            turn.unlock();
        }
    }

    /** The source's receipt. A full replay also converts the file of an interrupted commit that could not be finished. */
    private Optional<Receipt> toRebuild(Keyspace keys) throws IOException {
        SourceTransaction state = new SourceTransaction(lake, keys);
        Receipt interrupted = state.takenBack().orElse(null);
        boolean repeats = scope == Scope.ALL
                && interrupted != null
                && sources.find(interrupted.source(), null).isPresent();
        return repeats ? state.takenBack() : state.receiptOrFence();
    }

    private Optional<ReplayOutcome> retry(Feed feed, Keyspace keys, Pass pass) throws IOException {
        Failure failure = new FeedRecords(lake, feed.name()).failure(keys).orElse(null);
        return failure == null || !pass.filter.takes(keys, failure.source(), 0)
                ? Optional.empty()
                : Optional.of(pass.alone.retry(keys, failure));
    }
}
