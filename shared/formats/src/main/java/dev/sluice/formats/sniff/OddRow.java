package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.Verdict;

/**
 * A row that differs from the ordinary rows of its table.
 *
 * @param column where its label is: a word for sums or statistics, else its first cell that is not blank
 * @param word what its label says
 */
record OddRow(CellRow row, Kind kind, int column, SumLabel word) {
    enum Kind {
        /** Numbers with a label: a word such as "Total", or text in a column of numbers, dates or codes. */
        LABEL,
        /** A complete row with such a word beside other text. The word may as well be a name or a category. */
        MARGIN,
        /** Numbers with a label such as "Average" or "Closing balance". */
        STATISTIC,
        /** Numbers, with at most one other cell, and a blank where all other rows have a value. */
        GAP,
        /** Near the end of the file: a row that may be a total under any name, or belong to a footer. */
        LAST,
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

    String label() {
        return row.cell(column);
    }

    boolean hasLabel() {
        return kind == Kind.LABEL || kind == Kind.MARGIN || kind == Kind.STATISTIC;
    }

    Verdict reject(String rule, String text, String problem) {
        String advice = "; write 'delimited: {skipFooter: 0}' in a feed to read such rows as data";
        return Verdict.reject(row.source, rule, text + ", rejected", problem + advice);
    }
}
