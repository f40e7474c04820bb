package dev.sluice.formats.sniff;

import java.io.IOException;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Rule spaces: spaces around fields are no part of them if the writer pads quotes, types "a, b, c" or aligns columns. */
final class SpacesRule {
    private static final int ROWS = 20;

    private SpacesRule() {}

    static void apply(LayoutDraft draft) throws IOException {
        if (!draft.guesses || draft.dialect.skipSpaces() != null || !(draft.inferred || draft.format.bindsByName())) {
            return;
        }
        String delimiter = draft.delimiter();
        String quote = Objects.requireNonNullElse(draft.dialect.quote(), "\"");
        int width = draft.rows.first(draft.skipRows() + 3 * ROWS).usualWidth();
        Rows rows = draft.rows.first(ROWS, row -> row.width == width && row.filled > 1 && !row.isRule());
        boolean aligned = draft.inferred && areAligned(rows, width);
        boolean habit = rows.size() > 1 && (aligned || rows.all(row -> isSpaced(row, delimiter)));
        if (habit || (!quote.isEmpty() && draft.rows.any(row -> padsQuote(row, delimiter, quote)))) {
            draft.set("skipSpaces", true);
            draft.split();
            draft.report("spaces", "spaces around fields are no part of the values");
        }
    }

    /** Whether padding gives each column but the last one length. */
    private static boolean areAligned(Rows rows, int width) {
        IntPredicate even =
                i -> rows.tally(row -> row.source.fields().get(i).length()).size() == 1;
        IntPredicate padded = i -> rows.any(row -> !row.source.fields().get(i).equals(row.cell(i)));
        return IntStream.range(0, width - 1).allMatch(even)
                && IntStream.range(0, width - 1).anyMatch(padded);
    }

    /** Whether some field has white space before its opening quote. */
    private static boolean padsQuote(CellRow row, String delimiter, String quote) {
        return (row.raw.contains(" " + quote) || row.raw.contains("\t" + quote))
                && row.source.fields().stream()
                        .anyMatch(field -> !field.startsWith(quote)
                                && field.stripLeading().startsWith(quote)
                                && (delimiter + row.raw).contains(delimiter + field));
    }

    private static boolean isSpaced(CellRow row, String delimiter) {
        return row.raw.contains(delimiter + " ")
                && row.source.fields().stream()
                        .skip(1)
                        .allMatch(field -> field.isEmpty() || field.startsWith(" ") || row.quotes(field));
    }
}
