package dev.sluice.engine.digest;

/**
 * One member of an archive, or one sheet of a workbook, that has rows.
 *
 * @param hash the hash that a plain file with its bytes would have
 * @param wholeTable it has a table to itself, beside those of other members. A lookup table is sent that way with each delivery,
 *     mostly unchanged
 */
public record MemberDigest(String path, String hash, boolean wholeTable) {}
