package dev.sluice.engine.digest;

import org.jspecify.annotations.Nullable;

/**
 * One member of an archive, or one sheet of a workbook, that has rows.
 *
 * @param hash the hash that a plain file with its bytes would have
 * @param wholeTable the hash of all members of its table, if that may be a {@link LookupTables lookup table}
 */
public record MemberDigest(
        String path, String hash, @Nullable String wholeTable) {
    /** Whether a member with the same bytes belongs to a lookup table too. One that shares its table needs the same companions. */
    boolean isLookupWith(MemberDigest copy) {
        return wholeTable != null && wholeTable.equals(copy.wholeTable);
    }
}
