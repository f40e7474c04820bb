package dev.sluice.engine.run;

import dev.sluice.core.concurrent.Workers;
import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.PieceOutput;
import dev.sluice.core.convert.RowScreen;
import dev.sluice.core.convert.TableConverter;
import dev.sluice.core.input.Member;
import dev.sluice.core.piece.PieceReader;
import dev.sluice.core.piece.Pieces;
import dev.sluice.core.schema.Drift;
import dev.sluice.core.tree.Node;
import dev.sluice.core.vector.ArrayPool;
import dev.sluice.engine.rebuild.SourceScreen;
import dev.sluice.engine.resolve.CompiledFeed;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** One member, open for reading in pieces. A single run performs every step; a fan-out job distributes them. */
public final class OpenMember implements Closeable {
    private final List<TableConverter> converters;
    private final PieceReader reader;
    private final Map<String, String> constants;
    private final SourceScreen screen;
    private final String address;
    private final PieceOutput joined;

    public OpenMember(CompiledFeed feed, Member member) throws IOException {
        this(feed, member, SourceScreen.NONE);
    }

    OpenMember(CompiledFeed feed, Member member, SourceScreen screen) throws IOException {
        this.screen = screen;
        this.address = member.address();

        this.reader = feed.format().open(member);
        this.constants = feed.constants(member, reader);
        this.converters = reader.converters(feed.converters(member.source()));
        this.joined = output(ArrayPool.NONE, 0);
    }

    public PieceReader reader() {
        return reader;
    }

    public Pieces pieces(Workers workers, int pieceBytes) {
        return new Pieces(
                reader,
                linesBefore -> output(workers.pool(), linesBefore),
                (firstLine, lastLine) -> screen.concerns(address, firstLine, lastLine),
                workers,
                pieceBytes);
    }

    /**
     * Merges the state that a piece left at its boundaries, in file order, and outputs the rows that this completes.
     */
    public void join(Node boundaryState, long linesBefore, BatchSink sink) throws IOException {
        reader.join(boundaryState, linesBefore, joined);
        joined.drainTo(sink, 0);
    }

    public void finish(BatchSink sink) throws IOException {
        reader.finish(joined);
        joined.drainTo(sink, 0);
    }

    /** What joining and finishing have counted. */
    public Counters joinedCounters() {
        Counters counters = new Counters();
        counters.add(joined.counters());
        reader.report(counters);
        return counters;
    }

    /** The drift of the member's head, with what its pieces have counted so far. */
    public List<Drift> driftWith(Counters pieces) {
        Counters all = joinedCounters();
        all.add(pieces);
        return all.driftRecords();
    }

    private PieceOutput output(ArrayPool pool, long linesBefore) {
        return new PieceOutput(
                converters, constants, pool, linesBefore < 0 ? RowScreen.NONE : screen.at(address, linesBefore));
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
