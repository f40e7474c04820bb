package dev.sluice.engine.schema;

/**
 * What a run must know of its feed's earlier settings to keep rows from counting twice. It is stored with the feed's schema, which every
 * run reads anyway.
 *
 * @param settings a hash of the settings for which the index of contents is complete
 * @param appended whether the feed has ever had {@code delivery: append}
 */
public record IndexState(String settings, boolean appended) {
    /** The settings of a feed without captures, keys or lookups, which holds duplicates. */
    public static final String DEFAULTS = "defaults";

    /** The index may lack sources, whatever the settings are. */
    public static final String INCOMPLETE = "incomplete";

    /** What a record means if it says nothing. */
    public static final IndexState UNSTATED = new IndexState(DEFAULTS, false);
}
