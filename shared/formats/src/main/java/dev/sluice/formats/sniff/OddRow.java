package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.Verdict;

/**
 * A row that differs from the ordinary rows of its table.
 *
 * @param column where the label of its numbers is, or -1. A label has a telling word, or is text in a column of values.
 * @param word what its label says
 */
record OddRow(CellRow row, Kind kind, int column, SumLabel word) {
    enum Kind {
        /** Numbers that have a label, lack the values that describe a row, or stand near the end of the file. */
        NUMBERS,
        /** A sentence. */
        NOTE,
        /** Text that cannot be a row's first value, and little else. */
        HEADING,
        /** One cell of text, which could be a row whose other values are missing. */
        LONE_CELL,
        /** Names in the columns of numbers and dates, or a few cells that are new to their columns. */
        FOREIGN,
        /** A record of a type such as H or T, among those of others such as D. */
        CONTROL,
        RULE,
        /** A row that its workbook declares to be a table's total row. */
        TOTAL
    }

    /** A row without a label. */
    OddRow(CellRow row, Kind kind) {
        this(row, kind, -1, SumLabel.NONE);
    }

    boolean hasLabel() {
        return column >= 0;
    }

    String label() {
        return hasLabel() ? row.cell(column) : "";
    }

    /** Whether the row has nothing but numbers beside its label. */
    boolean hasOnlyLabel() {
        return hasLabel() && row.texts() == 1;
    }

    /** Whether the label is the row's first and only text, or follows only "All", as in "All,Minimum". */
    boolean startsWithLabel() {
        return hasOnlyLabel()
                ? column == row.source.firstFilled()
                : column > 0 && row.texts() == 2 && row.cell(column - 1).equalsIgnoreCase("all");
    }

    Verdict rejectAsSum(String problem) {
        return reject("doubtful-sum", "may be a sum", problem);
    }

    Verdict reject(String rule, String text, String problem) {
        String advice = "; write 'delimited: {skipFooter: 0}' in a feed to read such rows as data";
        return Verdict.reject(row.source, rule, text + ", rejected", problem + advice);
    }
}
