package dev.sluice.formats.sniff;

import dev.sluice.core.feed.DelimitedSpec;
import dev.sluice.formats.flat.FileHead;
import java.io.IOException;
import java.util.stream.IntStream;

/**
 * The head's rows under one dialect, without blank ones and comments.
 *
 * @param start the first of several rows in a run that are split
 * @param regularity the share of rows that have the usual width, where one that is split at all counts for a little
 * @param comments those at the top that have a name for each field
 */
record DialectTrial(DelimitedSpec dialect, Rows rows, int width, int start, double regularity, Rows comments) {
    /** A log's time with a comma before its milliseconds. */
    private static final String LOG_TIME = "(?s)[^,]*:\\d\\d:\\d\\d,\\d{3}[ \\]].*";

    /** Tries a delimiter with the quote that goes with it. */
    static DialectTrial withQuote(FileHead head, DelimitedSpec dialect, String text) throws IOException {
        if (dialect.quote() != null) {
            return of(head, dialect);
        }
        DialectTrial usual = of(head, dialect.with("quote", "\""));
        if (text.contains(dialect.delimiter() + "'") || text.startsWith("'")) {
            // Some writers change their quote and leave their escape as it was.
            boolean escapes = dialect.escape() == null
                    && text.contains("\"\"")
                    && !text.replaceAll("\"[\"']", "").contains("\"");
            DialectTrial single = of(head, (escapes ? dialect.with("escape", "\"") : dialect).with("quote", "'"));
            // Apostrophes are common in values, so they must enclose fields in a good part of the rows.
            if (single.quoted() > 2 * usual.quoted()
                    && (single.quoted() >= 0.5 || single.regularity > usual.regularity)) {
                return single;
            }
        }
        // Many writers of tabs never quote, so a quote that encloses nothing is a value's own.
        boolean bare = "\t".equals(dialect.delimiter()) && usual.quoted() == 0;
        return bare && usual.rows.any(row -> row.source.broken()) ? of(head, dialect.with("quote", "")) : usual;
    }

    private static DialectTrial of(FileHead head, DelimitedSpec dialect) throws IOException {
        Rows all = Rows.of(head, dialect).where(CellRow::hasContent);
        Rows plain = all.where(row -> !row.isComment());
        Rows rows = plain.size() < 2 ? all : plain;
        int width = rows.usualWidth();
        int run = Math.min(4, rows.count(row -> row.width == width) - 1);
        int start = IntStream.range(0, rows.size())
                .filter(at ->
                        rows.get(at).width == width && rows.from(at).first(run).all(row -> row.width > 1))
                .findFirst()
                .orElse(0);
        Rows comments = all.first(all.find(row -> !row.isComment()))
                .where(row -> width > 1
                        && CommentHeaderRule.names(row, String.valueOf(dialect.delimiter()))
                                        .size()
                                == width);
        double regular = 0;
        for (CellRow row : rows) {
            boolean strayQuote = row.source.broken() || (!row.source.quoted() && row.raw.contains("\""));
            double score = row.width < 2 ? 0 : row.width == width ? 1 : row.width < width ? 0.5 : 0.25;
            regular += strayQuote ? 0.75 * score : score;
        }
        return new DialectTrial(dialect, rows, width, start, regular / Math.max(1, rows.size()), comments);
    }

    /** Whether the delimiter parts columns, and does not just stand in one column's values, as in "Doe, Jane" or 1,5. */
    boolean isTable() {
        boolean commas = ",".equals(dialect.delimiter());
        if (width == 1 || (commas && rows.share(row -> row.raw.matches(LOG_TIME)) > 0.5)) {
            return false;
        }
        boolean fromTop = rows.get(0).width > 1;
        return switch (String.valueOf(dialect.delimiter())) {
            case "^", "~", "::" -> fromTop && isEven();
            case " " -> {
                Rows table = rows.from(start);
                long values = IntStream.range(0, width)
                        .filter(i -> table.kind(i).isValue())
                        .count();
                // Two words are more often one value, such as a street and its number, than two columns.
                boolean typed = values == width || (2 * values > width && width > 3 && !dialect.skipsSpaces());
                boolean shown = isHeaded() || (!comments.isEmpty() && 2 * values > width)
                        ? typed || width > 2
                        : typed && fromTop;
                yield (shown && isEven()) || (fromTop && quoted() >= 0.5);
            }
            default ->
                fromTop
                        || isHeaded()
                        || (NameWords.fill(rows.get(start)) && rows.get(0).raw.contains(" "))
                        || rows.get(start).raw.contains('"' + dialect.delimiter() + '"')
                        || (rows.share(row -> row.width > 1) >= 0.5 && !(commas && rows.all(DialectTrial::isOneValue)));
        };
    }

    private double quoted() {
        return rows.share(row -> row.source.quoted() && !row.source.broken());
    }

    private boolean isEven() {
        return 10 * rows.from(start).count(row -> row.width != width) < rows.size() - start + 5;
    }

    boolean isHeaded() {
        return IntStream.rangeClosed(Math.max(0, start - 1), start)
                .anyMatch(at -> rows.get(at).width > 1 && RowFit.at(rows, at).isHeader());
    }

    private static boolean isOneValue(CellRow row) {
        return row.width == 1
                || row.source.fields().get(1).startsWith(" ")
                || CellKind.of(row.raw.strip()) == CellKind.NUMBER;
    }
}
