package dev.sluice.formats.json;

import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.formats.nested.BatchRow;
import dev.sluice.formats.nested.DirectRows;
import dev.sluice.formats.nested.PathNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A finite automaton for the records on one path, learnt from their tokens. Its states are the places after a scalar.
 * A step is the keys and punctuation up to the next scalar, with the rows that they start and the field that the scalar
 * fills. So a record made of known steps needs no tokens, whatever keys it lacks and however long its arrays are.
 */
final class RecordTemplate {
    private static final int MOST_STEPS = 4096;
    private static final int MOST_ALTERNATIVES = 24;
    private static final int LONGEST_STEP = 512;

    /** The path of the records. */
    final KeyPath path;
    /** The line on which the record that matched last ends. */
    int endLine;

    private final DirectRows rows;
    private final GrowableBytes buffer;
    private final State start = new State();
    private final Map<KeyPath, State> afterScalar = new HashMap<>();
    private int steps;

    private static final class State {
        @Nullable
        Step first;
    }

    /** A row, or a key that is more than a column, that a step opens so many lines after the step's start. */
    private record Opening(PathNode element, int lines) {}

    private static final class Step {
        final GrammarState.Gap gap;
        final Opening[] openings;
        final ValueTarget target;
        /** Null if the step ends the record, and so has no scalar. */
        final @Nullable State next;
        /** Null if the scalar has no column. */
        final @Nullable BatchRow row;

        @Nullable
        Step alternative;

        Step(GrammarState.Gap gap, List<Opening> openings, ValueTarget target, @Nullable State next) {
            this.gap = gap;
            this.openings = openings.toArray(new Opening[0]);
            this.target = target;
            this.next = next;
            row = target.unchangedKinds() == 0 ? null : DirectRows.rowOf(target.element());
        }
    }

    RecordTemplate(KeyPath path, DirectRows rows, GrowableBytes buffer) {
        this.path = path;
        this.rows = rows;
        this.buffer = buffer;
    }

    /**
     * Writes the rows of the record at a position of the buffer. Returns its end, or -1 if it is not made of known steps;
     * the caller must then undo the rows.
     */
    int match(int from, int startLine) {
        byte[] data = buffer.bytes();
        int at = from;
        int line = startLine;
        for (Step step = start.first; step != null; ) {
            if (!step.gap.isAt(data, at)) {
                step = step.alternative;
                continue;
            }
            int value = at + step.gap.length;
            State next = step.next;
            if (next == null) {
                endLine = line + step.gap.lines;
                return open(step, line) ? value : -1;
            }
            byte first = data[value];
            int found = first == '"'
                    ? JsonScalars.string(data, value)
                    : first <= '9' ? JsonScalars.number(data, value) : JsonScalars.literal(data, value);
            if (found < 0) {
                step = step.alternative;
                continue;
            } else if (step.openings.length > 0 && !open(step, line)) {
                return -1;
            }
            int kind = found & JsonScalars.KIND_MASK;
            int quote = first == '"' ? 1 : 0;
            at = found >> JsonScalars.KIND_BITS;
            BatchRow row = step.row;
            if (row != null && (step.target.unchangedKinds() >> kind & 1) != 0
                    ? !row.set(step.target.field(), value + quote, at - quote)
                    : !putOther(step, kind, data, value + quote, at - quote)) {
                return -1;
            }
            line += step.gap.lines;
            step = next.first;
        }
        return -1;
    }

    private boolean open(Step step, int line) {
        for (Opening opening : step.openings) {
            if (!rows.open(opening.element, line + opening.lines)) {
                return false;
            }
        }
        return true;
    }

    private boolean putOther(Step step, int kind, byte[] data, int from, int to) {
        BatchRow row = step.row;
        ValueMapping mapping = Objects.requireNonNull(step.target.mapping());
        if (kind == JsonTokens.NULL) {
            return row == null || row.set(step.target.field(), BatchRow.GIVEN_NULL, BatchRow.GIVEN_NULL);
        } else if (row == null || (mapping.takenKinds >> kind & 1) == 0) {
            return false;
        }
        int text = buffer.size();
        mapping.addText(kind, data, from, to, buffer);
        return row.set(step.target.field(), text, buffer.size());
    }

    /** Learns the steps between these tokens, which have been made into rows. Returns whether any was new. */
    boolean learn(JsonTokens tokens, byte[] data) {
        int known = steps;
        List<Opening> openings = new ArrayList<>();
        State state = null;
        int from = 0;
        int line = 0;
        for (int i = 0; i < tokens.count; i++) {
            KeyPath at = tokens.paths[i];
            int kind = tokens.kinds[i];
            if (at == path && JsonTokens.opens(kind)) {
                state = start;
                from = tokens.starts[i];
                line = tokens.lines[i];
                openings.clear();
            }
            if (at.holdsRecords(kind) || !(at.memo instanceof ValueTarget target && target.isPlain(kind))) {
                state = null;
                continue;
            }
            if (JsonTokens.opens(kind) || kind != JsonTokens.END && !target.isOnlyColumn()) {
                openings.add(new Opening(target.element(), tokens.lines[i] - line));
            }
            if (target.startsLoneItem(kind)) {
                if (i + 1 < tokens.count
                        && tokens.kinds[i + 1] != JsonTokens.END
                        && at.child(null).memo instanceof ValueTarget item
                        && item.isPlain(kind)) {
                    openings.add(new Opening(item.element(), tokens.lines[i] - line));
                } else {
                    state = null;
                }
            }
            if (kind >= JsonTokens.NULL || kind == JsonTokens.END && at == path) {
                int quote = JsonTokens.quoteLength(kind);
                State next = at == path ? null : afterScalar.computeIfAbsent(at, absent -> new State());
                int to = tokens.starts[i] - quote;
                if (state != null && lacks(state, data, from, to)) {
                    GrammarState.Gap gap =
                            new GrammarState.Gap(data, from, to, at, next == null, tokens.lines[i] - line);
                    add(state, new Step(gap, openings, target, next));
                }
                state = next;
                from = tokens.ends[i] + quote;
                line = tokens.lines[i];
                openings.clear();
            }
        }
        return steps > known;
    }

    /** Whether a state lacks the step with these bytes, and has room for it. */
    private boolean lacks(State state, byte[] data, int from, int to) {
        int count = 0;
        for (Step step = state.first; step != null; step = step.alternative, count++) {
            if (step.gap.length == to - from && step.gap.isAt(data, from)) {
                return false;
            }
        }
        return steps < MOST_STEPS && count < MOST_ALTERNATIVES && to - from <= LONGEST_STEP;
    }

    /** What was met first is likely to be the commonest, so it is tried first. */
    private void add(State state, Step step) {
        steps++;
        Step last = state.first;
        if (last == null) {
            state.first = step;
            return;
        }
        while (last.alternative != null) {
            last = last.alternative;
        }
        last.alternative = step;
    }
}
