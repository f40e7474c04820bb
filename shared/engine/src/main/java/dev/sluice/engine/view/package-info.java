/**
 * The SQL views over a feed's objects: DuckDB's script, and the wide, current and receipts views that DuckDB and Athena share.
 *
 * <p>May use core and formats, and {@code lake}, {@code usage}, {@code resolve}, {@code schema}, {@code journal} and {@code rebuild}.
 */
package dev.sluice.engine.view;
