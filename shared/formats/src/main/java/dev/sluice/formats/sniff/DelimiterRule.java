package dev.sluice.formats.sniff;

import dev.sluice.core.feed.DelimitedSpec;
import dev.sluice.formats.flat.FileHead;
import dev.sluice.formats.flat.SheetText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rules delimiter and quote: the first file's are those under which its rows look most like a table. */
final class DelimiterRule {
    static final List<String> USUAL = List.of(",", ";", "\t", "|");

    /** In order of preference: the rarer a character is in values, the more its regular use means. */
    private static final List<String> CANDIDATES = List.of("\u0001", "\u001F", "\t", "|", ";", ",", "^", "~", "::");

    private static final Pattern GROUP = Pattern.compile("(?!\\\\{2})[\\\\|~^]{2,3}");
    /** A log's time with a comma before its milliseconds. */
    private static final Pattern LOG_TIME = Pattern.compile("[^,]*:\\d\\d:\\d\\d,\\d{3}[ \\]]");

    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=(.)\"?[,;\t]*");

    /**
     * The head's rows under one dialect, without blank ones and comments.
     *
     * @param start the first of several rows in a run that are split
     * @param regularity the share of rows that have the usual width, where one that is split at all counts for a little
     */
    private record Trial(DelimitedSpec dialect, Rows rows, int width, int start, double regularity) {
        static Trial of(FileHead head, DelimitedSpec dialect) throws IOException {
            Rows all = Rows.of(head, dialect).where(CellRow::hasContent);
            Rows plain = all.where(row -> !row.isComment());
            Rows rows = plain.size() < 2 ? all : plain;
            int width = rows.usualWidth();
            int run = Math.min(4, rows.count(row -> row.width == width) - 1);
            int start = IntStream.range(0, rows.size())
                    .filter(at -> rows.get(at).width == width
                            && rows.from(at).first(run).all(row -> row.width > 1))
                    .findFirst()
                    .orElse(0);
            double regular = 0;
            for (CellRow row : rows) {
                boolean strayQuote = row.source.broken() || (!row.source.quoted() && row.raw.contains("\""));
                regular += (row.width < 2 ? 0 : row.width == width ? 1 : row.width < width ? 0.5 : 0.25)
                        * (strayQuote ? 0.75 : 1);
            }
            return new Trial(dialect, rows, width, start, regular / Math.max(1, rows.size()));
        }

        double quoted() {
            return rows.share(row -> row.source.quoted() && !row.source.broken());
        }

        /** Whether the delimiter parts columns, and does not just stand in one column's values, as in "Doe, Jane" or 1,5. */
        boolean isTable() {
            boolean commas = ",".equals(dialect.delimiter());
            if (width == 1
                    || (commas && rows.share(row -> LOG_TIME.matcher(row.raw).lookingAt()) > 0.5)) {
                return false;
            }
            Rows table = rows.from(start);
            boolean even = table.share(row -> row.width == width) >= 0.9;
            boolean fromTop = rows.get(0).width > 1;
            boolean headed = isHeader(start) || (start > 0 && isHeader(start - 1));
            return switch (String.valueOf(dialect.delimiter())) {
                case "^", "~", "::" -> fromTop && even;
                case " " -> {
                    long values = IntStream.range(0, width)
                            .filter(i -> ColumnProfile.of(table, i).kind().isValue())
                            .count();
                    // Two words are more often one value, such as a street and its number, than two columns.
                    boolean typed = values == width || (2 * values > width && width > 3 && !dialect.skipsSpaces());
                    yield (even && ((headed && width > 2) || (typed && (headed || fromTop))))
                            || (fromTop && quoted() >= 0.5);
                }
                default ->
                    fromTop
                            || headed
                            || (rows.share(row -> row.width > 1) >= 0.5 && !(commas && rows.all(Trial::isOneValue)));
            };
        }

        private boolean isHeader(int at) {
            return rows.get(at).width > 1 && RowFit.at(rows, at).isHeader();
        }

        private static boolean isOneValue(CellRow row) {
            return row.width == 1
                    || row.source.fields().get(1).startsWith(" ")
                    || CellKind.of(row.raw.strip()) == CellKind.NUMBER;
        }
    }

    private DelimiterRule() {}

    static void apply(LayoutDraft draft) throws IOException {
        if (draft.head.isSheet()) {
            draft.dialect = SheetText.dialect(draft.dialect);
            // These are pinned for any CSV that is saved from the sheet.
            draft.set("delimiter", ",");
            draft.set("quote", "\"");
        } else if (draft.first) {
            DelimitedSpec chosen = choose(draft.head, draft.dialect);
            draft.set("delimiter", Objects.requireNonNull(chosen.delimiter()));
            draft.set("quote", Objects.requireNonNullElse(chosen.quote(), "\""));
            draft.set("escape", chosen.escape());
            draft.set("skipSpaces", chosen.skipSpaces());
        }
        draft.split();
    }

    /** The delimiter that a spreadsheet's first line, such as {@code sep=;}, names. */
    static @Nullable String named(String line) {
        Matcher matcher = SEPARATOR_LINE.matcher(line);
        return matcher.matches() ? matcher.group(1) : null;
    }

    /** Of the dialects that give about the most regular table, the one whose table starts first. */
    private static DelimitedSpec choose(FileHead head, DelimitedSpec written) throws IOException {
        String text = head.text();
        String given = written.delimiter() != null
                ? written.delimiter()
                : named(text.lines().findFirst().orElse(""));
        if (given != null) {
            return withQuote(head, written.with("delimiter", given), text).dialect;
        }
        int declared = CommentHeaderRule.declaredWidth(text);
        List<Trial> tables = new ArrayList<>();
        double most = 0;
        for (DelimitedSpec dialect : candidates(written, text)) {
            // A file is split at spaces only if nothing else splits it cleanly.
            if (declared > 1 || most <= 0.75 || !" ".equals(dialect.delimiter())) {
                Trial trial = withQuote(head, dialect, text);
                if (declared > 1 && trial.width == declared) {
                    return trial.dialect;
                } else if (trial.isTable()) {
                    tables.add(trial);
                    most = Math.max(most, trial.regularity);
                }
            }
        }
        double enough = 0.8 * most;
        String unused = USUAL.stream()
                .filter(delimiter -> !text.contains(delimiter))
                .findFirst()
                .orElse("\u001F");
        return tables.stream()
                .filter(trial -> trial.regularity >= enough)
                .min(Comparator.comparingInt(Trial::start))
                .map(Trial::dialect)
                .orElse(written.with("delimiter", unused));
    }

    /** A dialect for each delimiter in the text. Characters that always come in a group, such as ~|~, are one delimiter. */
    private static List<DelimitedSpec> candidates(DelimitedSpec written, String text) {
        List<String> delimiters = new ArrayList<>(CANDIDATES);
        Matcher group = GROUP.matcher(text);
        if (group.find()) {
            String mark = group.group();
            String rest = text.replace(mark, "");
            long strays = rest.chars().filter(next -> mark.indexOf(next) >= 0).count();
            if (20 * strays < text.length() - rest.length()) {
                delimiters.add(0, mark);
            }
        }
        DelimitedSpec space = written.with("delimiter", " ");
        Stream<DelimitedSpec> marks = delimiters.stream()
                .filter(delimiter -> text.contains(delimiter) && isFree(written, delimiter))
                .map(delimiter -> written.with("delimiter", delimiter));
        return Stream.concat(marks, Stream.of(space, space.with("skipSpaces", true)))
                .toList();
    }

    static String shown(String delimiter) {
        return delimiter.equals("\t") ? "tabs" : "'" + delimiter + "'";
    }

    /** Whether a delimiter has no other meaning in a dialect. */
    static boolean isFree(DelimitedSpec dialect, String delimiter) {
        return !Arrays.asList(dialect.quote(), dialect.escape(), dialect.rows().rowDelimiter())
                .contains(delimiter);
    }

    /** Tries a delimiter with the quote that goes with it. */
    private static Trial withQuote(FileHead head, DelimitedSpec dialect, String text) throws IOException {
        Trial usual = Trial.of(head, dialect);
        if (dialect.quote() == null && (text.contains(dialect.delimiter() + "'") || text.startsWith("'"))) {
            // Some writers change their quote and leave their escape as it was.
            boolean escapes = dialect.escape() == null
                    && text.contains("\"\"")
                    && !text.replaceAll("\"[\"']", "").contains("\"");
            Trial single = Trial.of(head, (escapes ? dialect.with("escape", "\"") : dialect).with("quote", "'"));
            // Apostrophes are common in values, so they must enclose fields in a good part of the rows.
            if (single.quoted() > 2 * usual.quoted()
                    && (single.quoted() >= 0.5 || single.regularity > usual.regularity)) {
                return single;
            }
        }
        // Many writers of tabs never quote, so a quote that encloses nothing is a value's own.
        boolean bare = dialect.quote() == null && "\t".equals(dialect.delimiter()) && usual.quoted() == 0;
        return bare && usual.rows.share(row -> row.source.broken()) > 0
                ? Trial.of(head, dialect.with("quote", ""))
                : usual;
    }
}
