/**
 * Proposes the change to a feed that would take in its rejects, drift and failed files. It only reads the lake.
 *
 * <p>May use core, formats, and {@code resolve}, {@code receipt}, {@code rebuild}, {@code repair} and {@code run}.
 */
