package dev.sluice.core.convert;

import dev.sluice.core.plan.TablePlan;

/** Sees parsed rows just before they are converted, and may reject some whatever their values are. Threads share it. */
public interface RowScreen {
    RowScreen NONE = (table, slices) -> {};

    void check(TablePlan table, Slices slices);
}
