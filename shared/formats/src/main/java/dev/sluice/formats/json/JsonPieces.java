package dev.sluice.formats.json;

import dev.sluice.core.piece.Cut;
import dev.sluice.core.piece.Piece;
import dev.sluice.core.piece.PieceReader;
import dev.sluice.core.vector.ArrayPool;
import java.io.IOException;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** What reading a file for its rows has in common with reading it for inference. */
abstract class JsonPieces implements PieceReader {
    final JsonFile file;
    /** Trees whose gaps are known. Without them, Jackson would be needed in each piece, and the JIT would compile it. */
    private final Queue<KeyPath> spareTrees = new ConcurrentLinkedQueue<>();

    JsonPieces(JsonFile file) {
        this.file = file;
    }

    Piece parse(Cut from, long limit, ArrayPool pool, TokenHandler handler) throws IOException {
        KeyPath top = Objects.requireNonNullElseGet(spareTrees.poll(), () -> KeyPath.top(file.layout()));
        Piece piece = new JsonPieceParser(file, top, from, limit, pool).read(handler);
        if (top.prepareForReuse()) {
            spareTrees.add(top);
        }
        return piece;
    }

    @Override
    public Cut start() {
        return new Cut(0, "");
    }

    @Override
    public long linesBefore() {
        return 0;
    }

    @Override
    public @Nullable Cut guess(long offset, long limit, Cut settled) throws IOException {
        return JsonCutGuess.find(file, offset, limit, settled);
    }

    @Override
    public void release(long offset) {
        file.bytes().release(offset);
    }

    @Override
    public void close() {}
}
