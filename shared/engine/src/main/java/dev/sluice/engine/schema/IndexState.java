package dev.sluice.engine.schema;

import org.jspecify.annotations.Nullable;

/**
 * What a run must know of its feed's earlier settings to keep rows from counting twice. It is stored with the feed's schema, which every
 * run reads anyway.
 *
 * @param settings a hash of the settings that the index of contents is kept for
 * @param appended whether the feed has ever had {@code delivery: append}
 * @param resumeAfter null if the index is complete. Otherwise the receipts whose keys come after this one have yet to be entered
 */
public record IndexState(
        String settings, boolean appended, @Nullable String resumeAfter) {
    /** The settings of a feed without captures, keys or lookups, which holds duplicates. */
    public static final String DEFAULTS = "defaults";

    /** What a record means if it says nothing. */
    public static final IndexState UNSTATED = new IndexState(DEFAULTS, false, null);

    /** What a record of format 1 means, which had no index. */
    static final IndexState EMPTY = new IndexState(DEFAULTS, false, "");

    /** The state once a run has these settings. If they are new, every receipt has to be entered again. */
    public IndexState under(String today, boolean appends) {
        return new IndexState(today, appended || appends, today.equals(settings) ? resumeAfter : "");
    }
}
