/**
 * Repairs of rejected rows: the export that people edit, the log that keeps their edits, and the sink that applies those whenever
 * a source is converted. Start with {@link dev.sluice.engine.repair.SourceRepairs}.
 *
 * <p>May use core, formats, and {@code lake}, {@code write}, {@code digest}, {@code receipt}, {@code resolve} and {@code rebuild}.
 */
package dev.sluice.engine.repair;
