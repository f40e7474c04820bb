package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.FlatRow;
import dev.sluice.formats.flat.SheetText;
import dev.sluice.formats.sniff.OddRow.Kind;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a table's ordinary rows look like, and so which rows are odd: those that may be sums, notes or the like. */
final class TableProfile {
    private static final int ROWS = 30;
    private static final int LABEL_COLUMNS = 5;
    private static final int LONGEST_ODD_ROW = 1 << 13;
    static final Pattern NOTE_START = Pattern.compile(
            "([#*©]+|\\d\\d?\\)|\\[\\d+])\\s|\\*{3}|\\(.*\\)$|(?!\\p{L}+\\.\\p{L})\\p{L}[\\p{L} .]*:(\\s|$)");

    private static final Pattern PAGE_NUMBER =
            Pattern.compile("(?i)(page|seite|p[aá]gina) \\d+ ?(of|von|sur|de|di|van|/) ?\\d+");

    final int width;
    final List<String> header;
    /** The first ordinary rows. */
    final Rows sample;

    // Most files have no odd row, so a column is studied only when some row needs it.
    private final Map<Integer, ColumnProfile> columns = new ConcurrentHashMap<>();
    private final Map<Integer, Boolean> required = new ConcurrentHashMap<>();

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
        Rows body = draft.body(ROWS);
        // A few rows that a gap sets off below the others may be a footer.
        int footer = IntStream.range(body.size() / 2 + 1, body.size())
                .filter(at -> body.get(at).start() > body.get(at - 1).next())
                .max()
                .orElse(body.size());
        Rows full = body.first(footer).where(row -> row.width() == width && row.filled() > 1 && !isTotalRow(row));
        // A word that every row has is a value.
        Rows unlabelled = full.where(row ->
                sumWord(row) < 0 && !SumWords.AVERAGE.matcher(row.cell(0)).matches());
        sample = unlabelled.isEmpty() ? full : unlabelled;
        firstUsed = where(i -> kind(i) != CellKind.BLANK).findFirst().orElse(0);
        described = sample.any(row -> texts(row) > 1);
        titles = draft.rows
                .first(Math.max(0, draft.data - 1))
                .tally(TableProfile::withoutDigits)
                .keySet();
    }

    /** Whether a column is the first in use or describes a row, and is blank only in a few rows that have little else. */
    boolean isRequired(int column) {
        return required.computeIfAbsent(column, key -> {
            Rows blank = sample.where(row -> row.cell(column).isEmpty());
            return 2 * blank.size() < sample.size()
                    && blank.all(row -> texts(row) < 2)
                    && (column == firstUsed || (described && kind(column) != CellKind.NUMBER));
        });
    }

    IntStream where(IntPredicate test) {
        return IntStream.range(0, width).filter(test);
    }

    CellKind kind(int column) {
        return column < width ? columns.computeIfAbsent(column, sample::column).kind() : CellKind.BLANK;
    }

    /** The row as an odd one, or null if it is ordinary. Near the end of the file, more rows are odd. */
    @Nullable
    OddRow odd(FlatRow row, boolean atEnd) {
        if (row.filled() == 0
                || row.broken()
                || row.raw().length() > LONGEST_ODD_ROW
                || row.fields().equals(header)) {
            return null;
        }
        int first = row.firstFilled();
        int word = sumWord(row);
        Kind kind = oddity(row, first, word);
        if (kind == null && atEnd && row.width() == width) {
            boolean named = !described && kind(firstUsed) == CellKind.TEXT && texts(row) == 1;
            kind = named || word >= 0 || !fits(row) || isTrailer(row) ? Kind.LAST : null;
        }
        return kind == null
                ? null
                : new OddRow(
                        row,
                        kind,
                        word < 0 || SumWords.AVERAGE.matcher(row.cell(first)).matches() ? first : word);
    }

    private @Nullable Kind oddity(FlatRow row, int first, int word) {
        boolean text = CellKind.of(row.cell(first)) == CellKind.TEXT;
        boolean unlike = text && kind(first).isValue();
        boolean worded = word >= 0 && row.width() <= width && hasNumbers(row, word);
        if (isTotalRow(row)) {
            return Kind.TOTAL;
        } else if (CellKind.isRule(row)) {
            return Kind.RULE;
        } else if (worded && texts(row) <= mostTexts(row, row.cell(word))) {
            return Kind.LABEL;
        } else if (text && first <= firstUsed && isNote(row, unlike)) {
            return Kind.NOTE;
        } else if (unlike
                && row.width() == width
                && hasNumbers(row, first)
                && (texts(row) == 1 || SumWords.AVERAGE.matcher(row.cell(first)).matches())) {
            return Kind.LABEL;
        } else if (namesMeasures(row, 2)) {
            return Kind.HEADER;
        } else if (text && row.filled() == 1 && first == firstUsed && !unlike) {
            return Kind.LONE_CELL;
        } else if ((unlike && first == firstUsed && isSparse(row)) || (text && isPageMark(row))) {
            return Kind.HEADING;
        } else if (fits(row)) {
            return worded && row.cell(word).split(" +").length < 3 ? Kind.MARGIN : null;
        }
        boolean amongText = kind(first) == CellKind.TEXT || kind(firstUsed) == CellKind.TEXT;
        return row.width() == width && texts(row) < Math.min(amongText ? 2 : 1, row.filled()) ? Kind.GAP : null;
    }

    private boolean isTotalRow(FlatRow row) {
        return draft.head.isSheet() && SheetText.isTotalRow(row);
    }

    /** How many cells of text a sum row may have. The more the row looks like data, and its label like a name, the fewer. */
    private int mostTexts(FlatRow row, String label) {
        if (fits(row)) {
            return SumWords.AMBIGUOUS.matcher(label).matches() ? 1 : 2;
        }
        return label.contains(" ") ? 3 : width;
    }

    private boolean isSparse(FlatRow row) {
        return row.filled() == 1 || row.width() < width || (!fits(row) && 2 * row.filled() <= width);
    }

    /** Whether a row is a page's number, or repeats a title. */
    private boolean isPageMark(FlatRow row) {
        return (row.filled() == 1
                        && PAGE_NUMBER.matcher(row.cell(row.firstFilled())).matches())
                || (row.filled() < width
                        && !titles.isEmpty()
                        && titles.contains(withoutDigits(row))
                        && !hasNumbers(row, 0));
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

    /** Whether a column's values all recur as often as a label does, as Female, Male and Total do in statistics. */
    boolean isCategory(OddRow odd) {
        Map<String, Integer> counts = draft.body().where(this::fits).tally(row -> row.cell(odd.column()));
        int times = counts.getOrDefault(odd.label(), 0);
        return times > 2 && counts.values().stream().allMatch(count -> Math.abs(count - times) < 2);
    }

    /** Whether a row starts as the first one does, before its label. */
    boolean sharesKey(OddRow odd) {
        return odd.column() > firstUsed
                && sample.first(1)
                        .all(row -> row.cell(firstUsed).equals(odd.row().cell(firstUsed)));
    }

    /** Whether a cell is a year in a column of years. */
    boolean hasYear(FlatRow row, int column) {
        return CellKind.PERIOD.test(row.cell(column)) && sample.all(other -> CellKind.PERIOD.test(other.cell(column)));
    }

    /** Whether a row has all its fields, and none of the required ones is blank. */
    boolean fits(FlatRow row) {
        return row.width() == width
                && (row.filled() == width || where(i -> row.cell(i).isEmpty()).noneMatch(this::isRequired));
    }

    /**
     * Whether a row has only numbers beside a label or a count, and they do not suit their columns, as in a trailer record: the first
     * column is one of dates, or the row is incomplete and has a number in a column of text.
     */
    boolean isTrailer(FlatRow row) {
        CellKind first = CellKind.of(row.cell(firstUsed));
        if (kind(firstUsed) == CellKind.DATE) {
            return first == CellKind.TEXT ? texts(row) == 1 : first == CellKind.NUMBER && !fits(row);
        }
        return first == CellKind.TEXT
                && texts(row) == 1
                && sample.all(other -> other.filled() > row.filled())
                && where(i -> CellKind.of(row.cell(i)) == CellKind.NUMBER)
                        .anyMatch(i -> !sample.any(other -> CellKind.of(other.cell(i)) == CellKind.NUMBER));
    }

    /** Whether a row has text in every column of numbers or dates, as a header has, and there are enough of those. */
    boolean namesMeasures(FlatRow row, int least) {
        for (int column = 0; column < width; column++) {
            if (CellKind.of(row.cell(column)) != CellKind.TEXT && kind(column).isMeasure()) {
                return false;
            }
        }
        return row.width() == width && where(i -> kind(i).isMeasure()).count() >= least;
    }

    /** The column of a label with a word for sums, among the first cells or beside a blank one; or -1. */
    private static int sumWord(FlatRow row) {
        int end = row.filled() == row.width() ? Math.min(LABEL_COLUMNS, row.width() - 1) : row.width() - 1;
        for (int column = 0; column < end; column++) {
            boolean placed = column < LABEL_COLUMNS
                    || row.cell(column - 1).isEmpty()
                    || row.cell(column + 1).isEmpty();
            if (placed && SumWords.areIn(row.cell(column))) {
                return column;
            }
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
        if (fits(row) && row.filled() > 1 && !start.endsWith(":")) {
            return false;
        }
        List<String> values = columns.computeIfAbsent(firstUsed, sample::column).values();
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
