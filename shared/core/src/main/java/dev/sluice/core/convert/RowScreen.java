package dev.sluice.core.convert;

import dev.sluice.core.plan.TablePlan;

/** Sees parsed rows just before they are converted, and may reject some whatever their values are. Threads share it. */
public interface RowScreen {
    RowScreen NONE = (table, slices) -> {};

    void check(TablePlan table, Slices slices);

    /** Whether it goes by the lines of rows. A piece knows those only if the pieces are read one after another. */
    default boolean needsLines() {
        return false;
    }

    /** This screen for rows of a member, whose lines count from after {@code linesBefore}. */
    default RowScreen at(String member, long linesBefore) {
        return this;
    }
}
