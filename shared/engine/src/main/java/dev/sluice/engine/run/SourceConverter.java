package dev.sluice.engine.run;

import dev.sluice.core.concurrent.Workers;
import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.Decision;
import dev.sluice.core.input.Member;
import dev.sluice.core.input.Members;
import dev.sluice.core.input.Source;
import dev.sluice.core.piece.PieceReader;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.schema.Drift;
import dev.sluice.engine.digest.MemberHasher;
import dev.sluice.engine.rebuild.SourceScreen;
import dev.sluice.engine.resolve.CompiledFeed;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a source into batches. The caller's sink decides where they go: objects, a terminal or a database. */
public final class SourceConverter {
    private final Workers workers;
    private final int pieceBytes;
    private final Progress progress;
    private final SourceScreen screen;
    private final DriftListener listener;
    private final Counters counters = new Counters();
    private final MemberRouter router;
    /** The first table of each route whose reading {@link #progress} has stopped. */
    private final BitSet stopped = new BitSet();

    /** Receives the drift so far after each piece except a member's last. Throwing stops the reading. */
    public interface DriftListener {
        void seen(List<Drift> drift) throws IOException;
    }

    private SourceConverter(
            CompiledFeed feed,
            BatchSink sink,
            Workers workers,
            int pieceBytes,
            Progress progress,
            SourceScreen screen,
            DriftListener listener) {
        this.screen = screen;
        this.listener = listener;
        this.router = new MemberRouter(feed, sink, counters);
        this.workers = workers;
        this.pieceBytes = pieceBytes;
        this.progress = progress;
    }

    public static Counters run(
            CompiledFeed feed, Source source, BatchSink sink, Workers workers, int pieceBytes, Progress progress)
            throws IOException {
        return run(
                feed, source, sink, workers, pieceBytes, progress, SourceScreen.NONE, member -> {}, drift -> {}, null);
    }

    /**
     * @param check sees each member that has a table before it is read, and may throw to refuse the source
     * @param hasher null if the source needs no digest. Otherwise each member is unpacked to its end, even if the reading stops
     */
    static Counters run(
            CompiledFeed feed,
            Source source,
            BatchSink sink,
            Workers workers,
            int pieceBytes,
            Progress progress,
            SourceScreen screen,
            Members.Visitor check,
            DriftListener listener,
            @Nullable MemberHasher hasher)
            throws IOException {
        SourceConverter conversion = new SourceConverter(feed, sink, workers, pieceBytes, progress, screen, listener);
        Counters all = new Counters();
        List<Decision> unread = feed.eachMember(source, member -> conversion.route(member, check, hasher));
        conversion.router.sharedTables().forEach(all::decide);
        unread.forEach(all::decide);
        conversion.router.finish(source);
        all.add(conversion.counters);
        return all;
    }

    private void route(Member member, Members.Visitor check, @Nullable MemberHasher hasher) throws IOException {
        MemberRouter.MemberRoute route = router.route(member).orElse(null);
        if (route == null) {
            return;
        }
        check.visit(member);
        if (hasher != null) {
            hasher.observe(member, observed -> read(observed, route));
        } else {
            read(member, route);
        }
    }

    /** A member is not read once its tables have been stopped, and is then taken to have rows. */
    private MemberHasher.Reading read(Member member, MemberRouter.MemberRoute route) throws IOException {
        if (stopped.get(route.firstTable())) {
            return new MemberHasher.Reading(route.tableName(0), MemberHasher.Rows.SOME);
        }
        counters.add(Counters.Count.MEMBERS, 1);

        read(member, route.feed(), route, route.firstTable());
        return route.reading();
    }

    private void read(Member member, CompiledFeed feed, BatchSink sink, int firstTable) throws IOException {
        try (OpenMember reading = new OpenMember(feed, member, screen)) {
            PieceReader reader = reading.reader();
            reading.pieces(workers, pieceBytes)
                    .read(reader.start(), reader.linesBefore(), Long.MAX_VALUE, (piece, output, linesBefore) -> {
                        if (piece.boundaryState() != null) {
                            reading.join(piece.boundaryState(), linesBefore, sink);
                        }
                        output.drainTo(sink, linesBefore);
                        counters.add(output.counters());
                        if (piece.end() != null) {
                            listener.seen(reading.driftWith(counters));
                        }
                        stopped.set(
                                firstTable,
                                piece.end() != null
                                        && !progress.reached(piece.end().offset()));
                        return !stopped.get(firstTable);
                    });
            if (!stopped.get(firstTable)) {
                reading.finish(sink);
            }
            counters.add(reading.joinedCounters());
        }
    }
}
