/**
 * Converts a source's published tables, rejects and rescued values under today's feed, for a source that can no
 * longer be read. Start with {@link dev.sluice.engine.rebuild.ResultConverter}.
 *
 * <p>May use core, formats, and {@code lake}, {@code feeds}, {@code write}, {@code receipt}, {@code journal}, {@code read} and {@code resolve}.
 */
package dev.sluice.engine.rebuild;
