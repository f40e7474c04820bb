/**
 * Archives whose flat files have different shapes: infers a table for each shape, and picks the table of each member.
 *
 * <p>May use core, {@code flat}, {@code flat.infer} and {@code xml.infer}.
 */
package dev.sluice.formats.archive;
