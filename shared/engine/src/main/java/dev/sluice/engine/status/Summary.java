package dev.sluice.engine.status;

import dev.sluice.engine.receipt.RunKind;
import dev.sluice.engine.write.Reject;
import java.time.Instant;
import java.util.List;

/**
 * What status needs to know of one receipt, failure object or record of holds. It never has a cell's value, since the roll-up
 * outlives a result that is withdrawn or masked.
 *
 * @param fingerprint that of the receipt; empty if there is none
 * @param rows those that are published now
 * @param deliveries the oldest first. For a receipt, the last one is the published version
 * @param drift the sentences of the receipt
 * @param changes how the source made its feed grow, as sentences
 */
public record Summary(
        State state,
        RunKind kind,
        String fingerprint,
        long rows,
        List<Delivered> deliveries,
        List<Rejects> rejects,
        List<String> drift,
        List<String> changes) {
    static final Summary NOTHING = of(State.NOTHING, RunKind.EXTRACT, List.of());

    public enum State {
        PUBLISHED,
        FAILED,
        HELD,
        /** A commit has been decided, and is not yet applied. */
        UNFINISHED,
        /** The record is damaged, or of a later format. */
        UNREADABLE,
        /** Nothing to report, as for a source that was withdrawn. */
        NOTHING
    }

    /** One version of a source: when it came, in milliseconds since 1970, and the rows that it had. */
    public record Delivered(long at, long rows, long rejected) {
        Delivered(String at, long rows, long rejected) {
            this(Instant.parse(at).toEpochMilli(), rows, rejected);
        }
    }

    /** What rejects have in common. The column is empty if the fault is the whole row's. */
    public record Cause(String table, String column, String code) {
        /** The code of rows whose error object is gone, or has no column that says why. */
        static final String UNKNOWN = "unknown";

        static Cause of(Reject reject) {
            return new Cause(reject.table(), reject.column(), reject.code().isEmpty() ? UNKNOWN : reject.code());
        }
    }

    public record Rejects(Cause cause, long rows) {}

    static Summary of(State state, RunKind kind, List<Delivered> deliveries) {
        return new Summary(state, kind, "", 0, deliveries, List.of(), List.of(), List.of());
    }

    /** A source keeps its receipt while a later commit is unfinished. */
    public boolean hasReceipt() {
        return state == State.PUBLISHED || (state == State.UNFINISHED && !deliveries.isEmpty());
    }

    /** Whether there is more to say of it than that it is published. */
    boolean isNotable() {
        return state != State.PUBLISHED || !rejects.isEmpty() || !drift.isEmpty() || !changes.isEmpty();
    }

    public Delivered latest() {
        return deliveries.get(deliveries.size() - 1);
    }

    /** False if the lake may change the answer without changing a tag, or if the answer may be a passing one. */
    boolean isLasting() {
        return state != State.UNFINISHED
                && state != State.UNREADABLE
                && (rejects.isEmpty() || rejects.stream().noneMatch(some -> some.cause.code.equals(Cause.UNKNOWN)));
    }
}
