package dev.sluice.formats.json;

import dev.sluice.core.feed.JsonSpec;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Turns a window's bytes into tokens. Jackson judges the grammar. But in machine-written JSON, the gaps between one
 * value and the next come from a small set, so each is parsed once in its {@link GrammarState} and after that only
 * compared. No key is decoded or hashed again, and values stay ranges of the input.
 */
final class JsonTokenizer {
    final JsonTokens tokens = new JsonTokens();
    final JsonWindow window;
    final KeyPath top;

    GrammarState state;
    int position;
    int line = 1;
    /** A state in which {@link #read} should stop, since the handler may read on by itself. */
    @Nullable
    GrammarState pauseAt;

    final boolean isLines;

    private final GapParser parser;

    JsonTokenizer(JsonWindow window, JsonSpec.Layout layout, KeyPath top) {
        this.window = window;
        this.top = top;
        state = top.afterValue;
        isLines = layout == JsonSpec.Layout.LINES;
        parser = new GapParser(this, isLines);
    }

    boolean isAtTop() {
        return state.container == null;
    }

    /**
     * Replaces the tokens with at least one more. It stops at the top level, at {@code stop}, or when they are full. At
     * the top level, the position must be at a value.
     */
    void read(int stop) throws IOException, MalformedJson {
        tokens.count = 0;
        if (isAtTop()) {
            byte first = window.data()[position];
            if (first == '{' || first == '[') {
                add(first == '{' ? JsonTokens.OBJECT : JsonTokens.ARRAY, top, position, position + 1);
            } else {
                parser.parse(stop);
            }
        }
        while (wantsMore(stop)) {
            if (!replay(stop)) {
                parser.parse(stop);
            }
        }
    }

    boolean wantsMore(int stop) {
        return tokens.count == 0 || !isAtTop() && !tokens.isFull() && position < stop && state != pauseAt;
    }

    void add(int kind, KeyPath path, int start, int end) {
        tokens.set(tokens.count++, kind, path, start, end, line);
        state = path.after(kind, start);
        position = end;
    }

    /**
     * Reads tokens for as long as their gaps are known. Returns false if it stopped at one that is not. It is the hot
     * loop, so it keeps its state in local variables.
     */
    private boolean replay(int stop) {
        byte[] data = window.data();
        GrammarState now = state;
        int at = position;
        int lineNow = line;
        int count = tokens.count;
        GrammarState.Gap gap = now.gaps;
        while (gap != null) {
            int start = at + gap.length;
            int found = !gap.isAt(data, at)
                    ? -1
                    : gap.closes ? start << JsonScalars.KIND_BITS : JsonScalars.scan(data, start);
            if (found < 0) {
                gap = gap.alternative;
                continue;
            }
            int kind = found & JsonScalars.KIND_MASK;
            at = found >> JsonScalars.KIND_BITS;
            lineNow += gap.lines;
            tokens.set(count++, kind, gap.path, start, at, lineNow);
            now = gap.path.after(kind, start);
            if (now.container == null || count == JsonTokens.CAPACITY || at >= stop || now == pauseAt) {
                break;
            }
            gap = now.gaps;
        }
        state = now;
        position = at;
        line = lineNow;
        tokens.count = count;
        return gap != null;
    }

    /** Passes over white space at the top level, and returns whether a value follows. */
    boolean skipToValue() throws IOException {
        boolean afterReturn = false;
        for (; window.has(position); position++) {
            byte next = window.data()[position];
            if (!JsonWindow.isSpace(next)) {
                return true;
            }
            line += next == '\r' || next == '\n' && !afterReturn ? 1 : 0;
            afterReturn = next == '\r';
        }
        return false;
    }

    /** Goes back to the top level, at a position on the same line. */
    void restartAt(int newPosition) {
        state = top.afterValue;
        position = newPosition;
    }
}
