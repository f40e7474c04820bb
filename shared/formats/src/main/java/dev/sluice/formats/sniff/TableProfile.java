package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.FlatRow;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a table's ordinary rows look like, and so which rows are odd: those that may be sums, notes or the like. */
final class TableProfile {
    private static final int ROWS = 30;
    private static final int LONGEST_ODD_ROW = 1 << 13;
    static final Pattern NOTE_START = Pattern.compile(
            "([#*©]+|\\d\\d?\\)|\\[\\d+])\\s|\\*{3}|\\(.*\\)$|(?!\\p{L}+\\.\\p{L})\\p{L}[\\p{L} .]*:(\\s|$)");

    private static final Pattern PAGE_NUMBER =
            Pattern.compile("(?i)(page|seite|p[aá]gina) \\d+ ?(of|von|sur|de|di|van|/) ?\\d+");

    final int width;
    final List<String> header;
    /** The first ordinary rows. */
    final Rows sample;

    final List<Column> columns;
    /** The first column in use, and any others that describe a row and are never blank. */
    final int[] required;

    private final int[] measures;
    final int firstUsed;
    private final LayoutDraft draft;
    /** Found when a row first needs it, since most files have no such row. */
    private char decimalMark;

    /** Whether rows have more than a name beside their numbers. */
    private final boolean described;
    /** The titles without their digits, which a report repeats on each page. */
    private final Set<String> titles;

    TableProfile(LayoutDraft draft) {
        this.draft = draft;
        width = draft.width;
        header = draft.headerCells();
        Rows body = draft.body().first(ROWS);
        // A few rows that a gap sets off below the others may be a footer.
        int footer = IntStream.range(body.size() / 2 + 1, body.size())
                .filter(at -> body.get(at).start() > body.get(at - 1).next())
                .max()
                .orElse(body.size());
        Rows full = body.first(footer).where(row -> row.width() == width && row.filled() > 1);
        // A word that every row has is a value.
        Rows unlabelled = full.where(row -> sumWord(row) < 0);
        sample = unlabelled.isEmpty() ? full : unlabelled;
        columns = IntStream.range(0, width).mapToObj(sample::column).toList();
        measures = where(i -> kind(i).isMeasure()).toArray();
        firstUsed = where(i -> kind(i) != CellKind.BLANK).findFirst().orElse(0);
        described = sample.any(row -> texts(row) > 1);
        required = where(i -> i == firstUsed || (described && kind(i) != CellKind.NUMBER))
                .filter(this::isRequired)
                .toArray();
        titles = draft.rows
                .first(Math.max(0, draft.data - 1))
                .tally(TableProfile::withoutDigits)
                .keySet();
    }

    /** Whether a column is blank only in a few rows, which have at most a name beside their numbers. */
    private boolean isRequired(int column) {
        Rows blank = sample.where(row -> row.cell(column).isEmpty());
        return 2 * blank.size() < sample.size() && blank.all(row -> texts(row) < 2);
    }

    IntStream where(IntPredicate test) {
        return IntStream.range(0, width).filter(test);
    }

    CellKind kind(int column) {
        return column < width ? columns.get(column).kind() : CellKind.BLANK;
    }

    /** How a row is odd, or null if it is an ordinary one. */
    @Nullable
    Oddity oddity(FlatRow row) {
        int filled = row.filled();
        if (filled == 0
                || row.broken()
                || row.raw().length() > LONGEST_ODD_ROW
                || row.fields().equals(header)) {
            return null;
        } else if (CellKind.isRule(row)) {
            return Oddity.RULE;
        }
        int first = row.firstFilled();
        boolean text = CellKind.of(row.cell(first)) == CellKind.TEXT;
        boolean unlike = text && kind(first).isValue();
        boolean fits = fits(row);
        int word = sumWord(row);
        if (word >= 0
                && row.width() <= width
                && hasNumbers(row, word)
                && texts(row)
                        <= (!fits
                                ? row.cell(word).contains(" ") ? 3 : width
                                : SumWords.AMBIGUOUS.matcher(row.cell(word)).matches() ? 1 : 2)) {
            return Oddity.LABEL;
        } else if (text
                && first <= firstUsed
                && (!fits || filled == 1 || row.cell(first).endsWith(":"))
                && isNote(row, unlike)) {
            return Oddity.NOTE;
        } else if (unlike
                && row.width() == width
                && hasNumbers(row, first)
                && (texts(row) == 1 || SumWords.AVERAGE.matcher(row.cell(first)).matches())) {
            return Oddity.LABEL;
        } else if (measures.length > 1 && namesMeasures(row)) {
            return Oddity.HEADER;
        } else if (text && filled == 1 && first == firstUsed && !unlike) {
            return Oddity.LONE_CELL;
        } else if ((filled == 1 && PAGE_NUMBER.matcher(row.cell(first)).matches())
                || (unlike
                        && first == firstUsed
                        && (filled == 1 || row.width() < width || (!fits && 2 * filled <= width)))
                || (text
                        && filled < width
                        && !titles.isEmpty()
                        && !hasNumbers(row, first)
                        && titles.contains(withoutDigits(row)))) {
            return Oddity.HEADING;
        } else if (row.width() != width) {
            return null;
        }
        boolean amongText = kind(first) == CellKind.TEXT || kind(firstUsed) == CellKind.TEXT;
        return !fits && texts(row) < Math.min(amongText ? 2 : 1, filled) ? Oddity.GAP : null;
    }

    /** The same near the end of the file, where more rows are odd. */
    @Nullable
    Oddity oddityAtEnd(FlatRow row) {
        Oddity oddity = oddity(row);
        boolean named = !described && kind(firstUsed) == CellKind.TEXT && texts(row) == 1;
        return oddity == null && row.width() == width && !row.broken() && (named || !fits(row)) ? Oddity.LAST : oddity;
    }

    /** A row's numbers by their columns, from some column on. */
    Map<Integer, BigDecimal> numbers(FlatRow row, int from) {
        if (decimalMark == 0) {
            decimalMark = CellKind.decimalMark(draft.body(), draft.delimiter().equals(";") ? ',' : '.');
        }
        Map<Integer, BigDecimal> numbers = new TreeMap<>();
        for (int i = from; i < width; i++) {
            BigDecimal number =
                    CellKind.of(row.cell(i)) == CellKind.NUMBER ? CellKind.number(row.cell(i), decimalMark) : null;
            if (number != null) {
                numbers.put(i, number);
            }
        }
        return numbers;
    }

    /** Whether a row has all its fields, and none of the required ones is blank. */
    boolean fits(FlatRow row) {
        return row.width() == width
                && (row.filled() == width
                        || IntStream.of(required).noneMatch(i -> row.cell(i).isEmpty()));
    }

    /** Whether a row has only numbers beside a label or a count in its first column, which is one of dates. */
    boolean labelsDates(FlatRow row) {
        CellKind first = CellKind.of(row.cell(firstUsed));
        return kind(firstUsed) == CellKind.DATE
                && (first == CellKind.TEXT ? texts(row) == 1 : first == CellKind.NUMBER && !fits(row));
    }

    /** Whether a row has text in every column of numbers or dates, as a header has. */
    boolean namesMeasures(FlatRow row) {
        return row.width() == width
                && measures.length > 0
                && IntStream.of(measures).allMatch(i -> CellKind.of(row.cell(i)) == CellKind.TEXT);
    }

    /** The column of a label with a word for sums, among the first two cells or beside a blank one; or -1. */
    static int sumWord(FlatRow row) {
        for (int column = 0, seen = 0; column < row.width(); column++) {
            boolean placed = seen < 2
                    || (column + 1 < row.width()
                            && (row.cell(column - 1).isEmpty()
                                    || row.cell(column + 1).isEmpty()));
            if (placed && SumWords.areIn(row.cell(column))) {
                return column;
            }
            seen += row.cell(column).isEmpty() ? 0 : 1;
        }
        return -1;
    }

    private static String withoutDigits(FlatRow row) {
        return row.raw().replaceAll("\\d", "");
    }

    private static boolean hasNumbers(FlatRow row, int label) {
        return row.fields().stream().skip(label + 1L).anyMatch(cell -> CellKind.of(cell) == CellKind.NUMBER);
    }

    private static int texts(FlatRow row) {
        return CellKind.count(row, kind -> kind == CellKind.TEXT || kind == CellKind.CODE || kind == CellKind.DATE);
    }

    /** A sentence has far more words than the column's values, or starts like "Source:". Its commas have spaces after them. */
    private boolean isNote(FlatRow row, boolean unlike) {
        String start = row.cell(row.firstFilled());
        List<String> values = columns.get(firstUsed).values();
        int words = values.stream()
                .mapToInt(value -> value.split(" +").length)
                .max()
                .orElse(0);
        boolean oneText = row.fields().stream()
                .skip(row.firstFilled() + 1L)
                .allMatch(cell -> cell.isEmpty() || cell.startsWith(" "));
        // A row with another delimiter may have many words too.
        if (words == 0 || start.split("[;|\t]", -1).length >= width) {
            return false;
        }
        boolean usual =
                sample.share(other -> NOTE_START.matcher(other.cell(firstUsed)).lookingAt()) > 0.5;
        return NOTE_START.matcher(start).lookingAt() && !usual
                ? oneText || (row.filled() == 2 && (unlike || width > 2))
                : oneText
                        && !Character.isDigit(start.charAt(0))
                        && row.raw().split(" +").length >= (unlike ? 3 : Math.max(4, 2 * words + 1));
    }
}
