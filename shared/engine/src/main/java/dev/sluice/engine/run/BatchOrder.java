package dev.sluice.engine.run;

import dev.sluice.core.feed.Evolve;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.RoutingSpec;
import dev.sluice.core.input.Source;
import dev.sluice.core.schema.Drift;
import dev.sluice.engine.fault.BadDataException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each file of a call its {@link BatchContext}. One thread hands out the turns, in the order in which files start. */
public final class BatchOrder {
    private final Extractor extractor;
    private final Feed feed;
    private final List<Source> sources;
    private final BatchSample sample;
    private final Map<String, Integer> places = new HashMap<>();

    /** By table and column, the place in the call of the first file that had a column which the feed lacked. */
    private final Map<List<String>, Integer> addedBy = new ConcurrentHashMap<>();

    private CompletableFuture<Void> allDone = CompletableFuture.completedFuture(null);
    private CompletableFuture<Void> allSettled = CompletableFuture.completedFuture(null);

    public BatchOrder(Extractor extractor, Feed feed, List<Source> sources) {
        this.extractor = extractor;
        this.feed = feed;
        this.sources = sources;
        sample = new BatchSample(extractor, feed, sources);
        sources.forEach(source -> places.putIfAbsent(source.address(), places.size()));
    }

    /** The files in the order in which to run them. If one of them is to pin the feed, a typical one comes first. */
    public List<Source> sources() throws IOException {
        List<Source> ordered = new ArrayList<>(sources);
        if (feed.spec().routing().takesSnapshots()) {
            // Each is then compared with the one before it, as if they had arrived one by one.
            Map<Source, String> ranks = new HashMap<>();
            sources.forEach(source -> ranks.put(source, rank(source)));
            ordered.sort(Comparator.comparing(ranks::get));
        } else if ((sources.size() > 2 || sources.size() == 2 && BatchSample.mayBeManifest(sources.get(0)))
                && extractor.resolver().lacksPin(feed)) {
            Source typical = sample.typical();
            ordered.remove(typical);
            ordered.add(0, typical);
        }
        return ordered;
    }

    /** Empty for a file that fits no pattern, which its own run reports. */
    private String rank(Source source) {
        RoutingSpec routing = feed.spec().routing();
        try {
            return routing.rank(
                    source.address(),
                    routing.capture(source.key(), source.address(), source.name()),
                    source.modifiedAt());
        } catch (BadDataException e) {
            return "";
        }
    }

    /** The turn of the file that starts next. It must be closed, since later files wait for it. */
    public Turn next(Source source) {
        Turn turn = new Turn(source);
        if (Evolve.of(feed.spec()) != Evolve.NONE) {
            allDone = CompletableFuture.allOf(allDone, turn.done);
            allSettled = CompletableFuture.allOf(allSettled, turn.settled);
        }
        return turn;
    }

    public final class Turn implements BatchContext, AutoCloseable {
        private final Source source;
        private final int place;
        private final CompletableFuture<Void> earlierDone = allDone;
        private final CompletableFuture<Void> earlierSettled = allSettled;
        private final CompletableFuture<Void> done = new CompletableFuture<>();

        /** Complete once this file can no longer change the feed. */
        private final CompletableFuture<Void> settled = new CompletableFuture<>();

        private boolean mayGrow;

        private Turn(Source source) {
            this.source = source;
            place = places.getOrDefault(source.address(), 0);
        }

        @Override
        public List<Source> peers() throws IOException {
            return sample.peersOf(source);
        }

        @Override
        public void beforeGrowth(List<Drift> additions) {
            mayGrow = true;
            earlierDone.join();
            additions.forEach(drift -> addedBy.merge(key(drift), place, Math::min));
        }

        @Override
        public void beforeCommit() {
            if (!mayGrow) {
                settled.complete(null);
            }
            earlierSettled.join();
        }

        @Override
        public boolean wasAddedEarlier(Drift missing) {
            return addedBy.getOrDefault(key(missing), place) < place;
        }

        @Override
        public boolean wasAddedLater(Drift missing) {
            return addedBy.getOrDefault(key(missing), place) > place;
        }

        @Override
        public void close() {
            settled.complete(null);
            done.complete(null);
        }
    }

    private static List<String> key(Drift drift) {
        return List.of(drift.table(), drift.name());
    }
}
