package dev.sluice.engine.digest;

/**
 * One member of an archive, or one sheet of a workbook, that has rows.
 *
 * @param hash the hash that a plain file with its bytes would have
 * @param table the first table that got its rows
 */
public record MemberDigest(String path, String hash, String table) {}
