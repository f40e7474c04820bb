package dev.sluice.formats.sniff;

/** The ways in which a row may differ from the ordinary rows of its table. */
enum Oddity {
    /** Numbers with a label: a word such as "Total", or text in a column of numbers, dates or codes. */
    LABEL,
    /** Numbers, with at most one other cell, and a blank where all other rows have a value. */
    GAP,
    /** A sentence. */
    NOTE,
    /** Text that cannot be a row's first value, and little else. */
    HEADING,
    /** One cell of text, which could be a row whose other values are missing. */
    LONE_CELL,
    /** Text above every column of numbers and dates. */
    HEADER,
    RULE,
    /** Near the end of the file: a row that may be a total under any name, or belong to a footer. */
    LAST
}
