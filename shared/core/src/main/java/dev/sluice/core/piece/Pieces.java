package dev.sluice.core.piece;

import dev.sluice.core.concurrent.Workers;
import dev.sluice.core.convert.PieceOutput;
import dev.sluice.engine.fault.BadDataException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Speculative parallel parsing: parses a file's pieces on several threads and delivers them in order.
 *
 * <p>The file is divided into cells of a fixed size (the grid). A worker guesses the first record boundary in a cell
 * and parses from there. The result is kept only if the previous piece ends at exactly that boundary; otherwise the
 * cell is parsed again from the true one. So the output is always the same as with one thread.
 */
public final class Pieces {
    private static final int HUGE_BYTES = 2 << 20;
    private static final long UNKNOWN_LINES = Long.MIN_VALUE;

    /** More than any file has, with room to add a line number. */
    private static final long ALL_LINES = Long.MAX_VALUE / 2;

    private final PieceReader reader;
    private final LongFunction<PieceOutput> outputs;
    private final ScreenedLines screened;
    private final Workers workers;
    private final int grid;

    /** Receives the pieces in order, each after its start has been confirmed. */
    public interface Visitor {
        /** Returns whether to go on. */
        boolean visit(Piece piece, PieceOutput output, long linesBefore) throws IOException;
    }

    /** The lines whose rows an output treats differently, so that it must know where in the file its piece is. */
    public interface ScreenedLines {
        boolean anyOf(long firstLine, long lastLine);
    }

    /** A speculative parse. An exception stays in the task, and is thrown only if the start turns out to be right. */
    private record Attempt(Cut from, long linesBefore, PieceOutput output, FutureTask<Piece> reading) {}

    private record Ahead(long cell, FutureTask<Optional<Attempt>> attempt) {}

    public Pieces(PieceReader reader, LongFunction<PieceOutput> outputs, Workers workers, int grid) {
        this(reader, outputs, (firstLine, lastLine) -> false, workers, grid);
    }

    /**
     * @param outputs is told how many lines precede a piece. For one that is read ahead, that is a guess, or negative. If it was
     *     wrong and the piece has a screened line, the piece is read again
     */
    public Pieces(
            PieceReader reader, LongFunction<PieceOutput> outputs, ScreenedLines screened, Workers workers, int grid) {
        this.screened = screened;
        this.reader = reader;
        this.outputs = outputs;
        this.workers = workers;
        this.grid = grid;
    }

    /** Reads the pieces that start at {@code from} and before {@code until}, which is on the grid or past the end. */
    public void read(Cut from, long linesBefore, long until, Visitor visitor) throws IOException {
        Deque<Ahead> ahead = new ArrayDeque<>();
        long lines = linesBefore;
        long nextCell = 0;
        // No read-ahead for the first piece, so a small file starts no threads. None after a huge
        // record either, since every thread might buffer a copy of the next one.
        boolean alone = true;
        boolean withinLine = false;
        try {
            for (Cut at = from; at != null && at.offset() < until; ) {
                long cell = at.offset() / grid;
                long lastCell = workers.threads() == 1 || alone ? cell : cell + Tuning.piecesAhead(workers.threads());
                for (nextCell = Math.max(nextCell, cell + 1);
                        nextCell <= lastCell && nextCell * grid < until;
                        nextCell++) {
                    ahead.add(readAhead(nextCell, at, withinLine ? lines : UNKNOWN_LINES));
                }
                Attempt attempt = confirmed(ahead, at, lines);
                Piece piece;
                try {
                    piece = workers.await(attempt.reading);
                } catch (BadDataException e) {
                    throw e.after(lines);
                }
                piece.onConfirmed().accept(lines);
                if (!visitor.visit(piece, attempt.output, lines)) {
                    return;
                }
                lines += piece.lines();
                withinLine = piece.lines() == 0;
                at = piece.end();
                if (at != null) {
                    alone = at.offset() - cell * grid > grid + HUGE_BYTES;
                    reader.release(at.offset() / grid * grid);
                }
            }
        } finally {
            ahead.forEach(unused -> unused.attempt.cancel(false));
        }
    }

    private Ahead readAhead(long cell, Cut settled, long linesBefore) {
        return new Ahead(cell, workers.submit(() -> {
            try {
                return Optional.ofNullable(reader.guess(cell * grid, (cell + 1) * grid, settled))
                        .map(from -> attempt(from, linesBefore));
            } catch (IOException | BadDataException e) {
                // Parsing from the true boundary will hit the same error, and can report its line.
                return Optional.empty();
            }
        }));
    }

    private Attempt confirmed(Deque<Ahead> ahead, Cut at, long linesBefore) throws IOException {
        long cell = at.offset() / grid;
        while (!ahead.isEmpty() && ahead.getFirst().cell <= cell) {
            Ahead next = ahead.removeFirst();
            if (next.cell < cell) {
                next.attempt.cancel(false);
                continue;
            }
            Optional<Attempt> guessed = workers.await(next.attempt);
            if (guessed.isPresent() && guessed.get().from.equals(at) && isStillValid(guessed.get(), linesBefore)) {
                return guessed.get();
            }
        }
        return attempt(at, linesBefore);
    }

    /** Whether a piece that was read ahead has the outcome that it would have had if its lines had been known. */
    private boolean isStillValid(Attempt attempt, long linesBefore) throws IOException {
        long guess = attempt.linesBefore;
        if (guess == linesBefore) {
            return true;
        }
        long lines;
        try {
            lines = workers.await(attempt.reading).lines() + 1;
        } catch (BadDataException e) {
            // The fault may be that of a screened row, and the piece's end is not known.
            lines = ALL_LINES;
        }
        return !screened.anyOf(linesBefore + 1, linesBefore + lines)
                && (guess < 0 || !screened.anyOf(guess + 1, guess + lines));
    }

    private Attempt attempt(Cut from, long linesBefore) {
        PieceOutput output = outputs.apply(linesBefore);
        FutureTask<Piece> reading =
                new FutureTask<>(() -> reader.read(from, (from.offset() / grid + 1) * grid, output));
        reading.run();
        return new Attempt(from, linesBefore, output, reading);
    }

    /**
     * Reads about a file's first {@code maxBytes} with a reader that makes no rows. Returns where it stopped, or null at
     * the end of the file.
     */
    public static @Nullable Cut scan(PieceReader reader, Workers workers, int grid, long maxBytes) throws IOException {
        AtomicReference<@Nullable Cut> reached = new AtomicReference<>();
        new Pieces(reader, linesBefore -> new PieceOutput(List.of(), Map.of(), workers.pool()), workers, grid)
                .read(reader.start(), reader.linesBefore(), Long.MAX_VALUE, (piece, output, linesBefore) -> {
                    reached.set(piece.end());
                    return piece.end() != null && piece.end().offset() < maxBytes;
                });
        return reached.get();
    }
}
