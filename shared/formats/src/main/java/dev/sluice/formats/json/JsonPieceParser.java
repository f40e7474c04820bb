package dev.sluice.formats.json;

import dev.sluice.core.feed.JsonSpec;
import dev.sluice.core.input.LineCounter;
import dev.sluice.core.piece.Cut;
import dev.sluice.core.piece.Piece;
import dev.sluice.core.vector.ArrayPool;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads one piece: it passes tokens to a {@link TokenHandler}, and decides where to stop. Past its limit, a piece ends
 * at the next record, or after the next value of an object or array that has been open for longer than a record would be.
 */
final class JsonPieceParser {
    /** A record of up to this many bytes is not cut in two. */
    static final int REACH = 1 << 19;

    private final JsonTokenizer tokenizer;
    private final JsonWindow window;
    private final boolean lines;
    private final Cut from;
    private final int limit;
    private final int reach;

    /** @param top a new tree of paths, or one that an earlier piece of the file has left */
    JsonPieceParser(JsonFile file, KeyPath top, Cut from, long limit, ArrayPool pool) throws IOException {
        this.from = from;
        this.limit = (int) (limit - from.offset());
        reach = Math.min(REACH, this.limit / 2);
        lines = file.layout() == JsonSpec.Layout.LINES;
        window = new JsonWindow(file.bytes(), from.offset(), this.limit, pool);
        tokenizer = new JsonTokenizer(window, file.layout(), top);
        KeyPath path = top;
        for (String step : JsonCheckpoint.of(from).steps()) {
            path.openedAt = Integer.MIN_VALUE;
            path = path.child(JsonPaths.key(step));
        }
        tokenizer.state = path.afterValue;
    }

    /** The piece has no boundary state; the handler may have. */
    Piece read(TokenHandler handler) throws IOException {
        try {
            Cut end = readTokens(handler) ? cut(handler) : null;
            window.recycle();
            return new Piece(end, tokenizer.line - 1, null);
        } catch (MalformedJson fault) {
            LineCounter further = new LineCounter();
            further.add(window.data(), tokenizer.position, fault.position);
            throw new BadDataException(fault.code, tokenizer.line + further.count(), fault.problem());
        } catch (BadDataException fault) {
            throw fault.code() == ErrorCode.BAD_DATA ? fault.onLine(tokenizer.line) : fault;
        }
    }

    /** Returns false at the end of the file. */
    private boolean readTokens(TokenHandler handler) throws IOException, MalformedJson {
        while (true) {
            if (tokenizer.isAtTop() && !tokenizer.skipToValue()) {
                return false;
            }
            boolean full = handler.isFull();
            if (tokenizer.position > 0 && (full || isPastLimit()) && !tokenizer.state.atStart && !handler.isInValue()) {
                return true;
            }
            if (handler.takeDirectly(tokenizer, limit)) {
                continue;
            }
            if (lines && tokenizer.isAtTop()) {
                readLine(handler);
            } else {
                tokenizer.read(full ? 0 : lines ? Integer.MAX_VALUE : limit);
                handler.take(tokenizer.tokens, window.data());
            }
        }
    }

    private boolean isPastLimit() {
        KeyPath container = tokenizer.state.container;
        return tokenizer.position >= limit
                && (container == null || !lines && Math.min(container.openedAt, limit) < tokenizer.position - reach);
    }

    /** A line is checked to its end before any of it is passed on. One that is long is then read a second time. */
    private void readLine(TokenHandler handler) throws IOException {
        int start = tokenizer.position;
        boolean isShort = true;
        try {
            for (tokenizer.read(Integer.MAX_VALUE); !tokenizer.isAtTop(); tokenizer.read(Integer.MAX_VALUE)) {
                isShort = false;
            }
            requireLineEnd();
            if (!isShort) {
                tokenizer.restartAt(start);
                tokenizer.read(Integer.MAX_VALUE);
            }
            handler.take(tokenizer.tokens, window.data());
        } catch (MalformedJson fault) {
            int end = tokenizer.position;
            while (window.has(end) && !JsonWindow.isLineEnd(window.data()[end])) {
                end++;
            }
            handler.badLine(window.data(), start, end, tokenizer.line, fault.problem());
            tokenizer.restartAt(end);
        }
    }

    private void requireLineEnd() throws IOException, MalformedJson {
        for (int at = tokenizer.position; window.has(at) && !JsonWindow.isLineEnd(window.data()[at]); at++) {
            if (!JsonWindow.isSpace(window.data()[at])) {
                throw new MalformedJson(at, "the line goes on after its JSON value");
            }
        }
    }

    private Cut cut(TokenHandler handler) {
        KeyPath container = tokenizer.state.container;
        List<String> steps = new ArrayList<>();
        if (container != null) {
            container.keys().forEach(key -> steps.add(JsonPaths.step(key)));
            // Which key came last makes no difference to what may follow.
            steps.add(tokenizer.state.inArray ? JsonPaths.EACH : "");
        }
        return new JsonCheckpoint(steps, handler.suspend()).at(from.offset() + tokenizer.position);
    }
}
