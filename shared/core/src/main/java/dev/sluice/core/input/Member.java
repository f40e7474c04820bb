package dev.sluice.core.input;

import dev.sluice.core.bytes.Bytes;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;

/**
 * One file's worth of content: a source after decompression, one member of an archive, or one sheet of a workbook.
 *
 * @param address the source's address, followed by the member's name in an archive
 */
public record Member(Source source, String address, Bytes bytes, Kind kind) {
    public static final String SEPARATOR = "!/";

    public enum Kind {
        FILE,
        /** A sheet as CSV, which is the only one with data that is read of its workbook. */
        ONLY_SHEET,
        ONE_OF_SHEETS
    }

    public Member(Source source, String address, Bytes bytes) {
        this(source, address, bytes, Kind.FILE);
    }

    public boolean isSheet() {
        return kind != Kind.FILE;
    }

    /** For feeds of formats that no sheet has. {@code expected} says what the feed reads. */
    public void refuseSheet(String expected) {
        if (isSheet()) {
            throw new BadDataException(
                    ErrorCode.FEED_MISMATCH, "this is a sheet of a workbook, and the feed reads " + expected);
        }
    }

    public boolean isInArchive() {
        return !address.equals(source.address());
    }

    /** Whether its source has no other member to read. */
    public boolean isAlone() {
        return !isInArchive() || kind == Kind.ONLY_SHEET && filePath().equals(path());
    }

    /** The path within the archive, or the name of a file that is in none. */
    public String path() {
        return isInArchive() ? pathIn(source, address) : source.name();
    }

    /** The {@link #path} of the file that holds this member. It differs only for a sheet of a workbook in an archive. */
    public String filePath() {
        int sheet = isSheet() ? path().lastIndexOf(SEPARATOR) : -1;
        return sheet < 0 ? path() : path().substring(0, sheet);
    }

    static String pathIn(Source archive, String address) {
        return address.substring(archive.address().length() + SEPARATOR.length());
    }

    /** A path without its folders. */
    public static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
