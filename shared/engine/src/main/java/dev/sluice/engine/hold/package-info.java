/**
 * Holds back deliveries that look like accidents (duplicate, shrunken or unrelated), and stores what the user decides
 * about them.
 *
 * <p>May use core and formats, and {@code lake}, {@code digest}, {@code write}, {@code schema}, {@code receipt} and {@code publish}.
 */
package dev.sluice.engine.hold;
