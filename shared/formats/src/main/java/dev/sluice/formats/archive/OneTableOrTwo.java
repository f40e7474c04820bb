package dev.sluice.formats.archive;

import dev.sluice.engine.fault.BadDataException;

/**
 * The question whether a member without a header belongs to a table.
 *
 * @param first the path of the table's first member
 * @param ifOne what the user does if all files are one table
 * @param ifTwo what the user must know beside how to list the tables
 */
record OneTableOrTwo(String first, String table, String ifOne, String ifTwo) {
    /** Throws unless the two paths name parts of one table. */
    void askUnlessPart(String path) {
        if (!PartNames.suggestOneTable(first, path)) {
            throw about(path, "names that do not show that they belong together");
        }
    }

    BadDataException about(String path, String evidence) {
        return new BadDataException(first + " and " + path + " have no header and " + evidence
                + ", so they could be one table or two. If all files are one table, " + ifOne
                + ". Otherwise list every table, as in 'archive: {" + table + ": {members: \"" + first
                + "\"}, OTHER: {members: \"" + path + "\"}}'" + ifTwo);
    }
}
