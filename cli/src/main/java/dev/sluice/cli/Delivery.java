package dev.sluice.cli;

import dev.sluice.aws.s3.Locations;
import dev.sluice.engine.Extraction;
import dev.sluice.engine.Extractor;
import dev.sluice.engine.Progress;
import dev.sluice.engine.feed.Feed;
import dev.sluice.engine.input.Source;
import dev.sluice.engine.piece.Tuning;
import dev.sluice.engine.piece.Workers;
import dev.sluice.engine.store.Store;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Extracts many files: large ones in turn, each with every thread, and small ones side by side. */
final class Delivery {
    /** A file of fewer pieces than this cannot keep several threads busy. */
    private static final int SMALL_PIECES = 4;

    /** A small file in S3 mostly waits for the network, so one core can serve this many. */
    private static final int REMOTE_AT_ONCE = 8;

    private final Feed feed;
    private final Tuning tuning;
    private final Extractor whole;

    /** Hears of each file, always on the calling thread. */
    interface Listener {
        void published(Source source, Extraction extraction);

        void failed(Source source, Exception fault);
    }

    Delivery(Feed feed, Store lake, Tuning tuning) {
        this.feed = feed;
        this.tuning = tuning;
        this.whole = new Extractor(lake, tuning);
    }

    void run(List<Source> sources, ProgressBar bar, Listener listener) {
        List<Source> small = new ArrayList<>();
        // The first file that gives rows settles the feed for the others, so files go in order until one has.
        boolean settled = false;
        for (Source source : sources) {
            if (settled && source.size() < (long) SMALL_PIECES * tuning.pieceBytes()) {
                small.add(source);
            } else {
                settled |= report(source, () -> whole.extract(source, feed, bar.of(source)), bar, listener);
            }
        }
        int atOnce = atOnce(small);
        Extractor shared = whole.tuned(new Tuning(1, tuning.pieceBytes(), tuning.budgetBytes() / atOnce));
        try (Workers workers = new Workers(atOnce)) {
            Deque<FutureTask<Extraction>> tasks = new ArrayDeque<>();
            small.forEach(source -> tasks.add(workers.submit(() -> shared.extract(source, feed, Progress.NONE))));
            for (Source source : small) {
                report(source, () -> workers.await(tasks.remove()), bar, listener);
            }
        }
    }

    private int atOnce(List<Source> small) {
        boolean remote =
                whole.lake().isRemote() || small.stream().map(Source::address).anyMatch(Locations::isRemote);
        return remote && tuning.threads() > 1
                ? Tuning.forThreads(REMOTE_AT_ONCE * tuning.threads()).threads()
                : tuning.threads();
    }

    /** Returns whether the file gave rows. */
    private static boolean report(Source source, Callable<Extraction> work, ProgressBar bar, Listener listener) {
        Extraction extraction;
        try {
            extraction = work.call();
        } catch (Exception fault) {
            bar.erase();
            listener.failed(source, fault);
            return false;
        } finally {
            bar.finished(source);
        }
        listener.published(source, extraction);
        return extraction.receipt().tables().values().stream().anyMatch(table -> table.written() > 0);
    }
}
