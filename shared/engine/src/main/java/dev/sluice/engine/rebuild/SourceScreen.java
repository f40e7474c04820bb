package dev.sluice.engine.rebuild;

import dev.sluice.core.convert.RowScreen;

/** Screens the rows that start on certain lines of a source. Threads share it. */
public interface SourceScreen {
    SourceScreen NONE = (member, linesBefore) -> RowScreen.NONE;

    /** The screen for rows of a member, whose lines count from after {@code linesBefore}. */
    RowScreen at(String member, long linesBefore);

    /** Whether it may reject a row that starts on one of these lines. */
    default boolean concerns(String member, long firstLine, long lastLine) {
        return false;
    }
}
