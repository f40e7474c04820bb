package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.SheetText;
import dev.sluice.formats.sniff.OddRow.Kind;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares each row with the first ordinary rows of its table, to find those that may be sums, notes or the like. */
final class OddRowFinder {
    private static final int LABEL_COLUMNS = 5;
    private static final int LONGEST_ODD_ROW = 1 << 13;
    private static final Pattern PAGE_MARK = Pattern.compile(
            "(?i)(page|seite|p[aá]gina) \\d+ ?(of|von|sur|de|di|van|/) ?\\d+|\\W*end of (report|file|statement)\\W*");
    private static final Pattern NAME_END = Pattern.compile(" \\(?\\p{Lu}\\S*$");
    private static final Pattern NOTE_START = Pattern.compile(
            "([#*©]+|\\d\\d?\\)|\\[\\d+])\\s|\\*{3}|\\(.*\\)$|(?!\\p{L}+\\.\\p{L})\\p{L}[\\p{L} .]*:(\\s|$)");

    final TableProfile table;
    final int width;
    /** The first column that the table uses. */
    final int key;

    /** What the first row of data starts with, if the file has control records. */
    final @Nullable String recordType;

    private final LayoutDraft draft;
    private final Map<Integer, Boolean> required = new ConcurrentHashMap<>();
    /** Whether rows have more than a name beside their numbers. */
    private final boolean described;
    /** Whether a lone cell follows a sum, as the next group's heading does in a report. */
    private final boolean hasHeadings;

    /** Found when a row first needs it, since most files have no such row. */
    private volatile char decimalMark;

    OddRowFinder(LayoutDraft draft) {
        this.draft = draft;
        width = draft.width;
        Rows body = draft.body(TableProfile.ROWS);
        // A few rows that a gap sets off below the others may be a footer.
        int footer = IntStream.range(body.size() / 2 + 1, body.size())
                .filter(at ->
                        body.get(at).source.start() > body.get(at - 1).source.next())
                .max()
                .orElse(body.size());
        Rows full = body.first(footer).where(row -> row.width == width && row.filled > 1 && !isTotalRow(row));
        // A word that every row has is a value.
        Rows unlabelled = full.where(row -> sumWord(row) < 0 && SumLabel.of(row.cell(0)) != SumLabel.STATISTIC);
        table = new TableProfile(unlabelled.isEmpty() ? full : unlabelled);
        key = columns(kind -> kind != CellKind.BLANK).findFirst().orElse(0);
        described = table.rows.any(row -> row.texts() > 1);

        recordType = ControlRecords.dataType(full, draft.header != null);
        Rows head = draft.body();
        hasHeadings = IntStream.range(1, head.size() - 1)
                .anyMatch(at ->
                        head.get(at).filled == 1 && isLabelledSum(head.get(at - 1)) && head.get(at + 1).filled > 1);
    }

    /** The table's columns of some kind. */
    IntStream columns(Predicate<CellKind> test) {
        return IntStream.range(0, width).filter(column -> test.test(table.kind(column)));
    }

    /** Whether a column is the first in use or describes a row, and is blank only in a few rows that have little else. */
    boolean isRequired(int column) {
        return required.computeIfAbsent(column, i -> {
            Rows blank = table.rows.where(row -> row.isBlank(i));
            boolean describes = i == key || (described && table.kind(i) != CellKind.NUMBER);
            return describes && 2 * blank.size() < table.rows.size() && blank.all(row -> row.texts() < 2);
        });
    }

    /** Whether a row has all its fields, and none of the required ones is blank. */
    boolean isComplete(CellRow row) {
        return row.width == width
                && (row.filled == width
                        || IntStream.range(0, width).filter(row::isBlank).noneMatch(this::isRequired));
    }

    /** Whether a row has fewer values than any of the table's first rows. */
    private boolean isEmptiest(CellRow row) {
        return table.rows.all(other -> other.filled > row.filled);
    }

    /** Whether a row lacks values and has a statistic's label. "Max" and "Min" are names unless their numbers fit; so is "Media". */
    boolean isSparseStatistic(CellRow row, int label) {
        if (!isStatistic(row, label) || !isEmptiest(row)) {
            return false;
        }
        return switch (row.cell(label).toLowerCase(Locale.ROOT)) {
            case "max" -> !isExceeded(row, 1);
            case "min" -> !isExceeded(row, -1);
            case "media", "média" -> false;
            default -> true;
        };
    }

    /** Whether one of the table's first rows has a number beyond this row's: above it for the sign 1, below it for -1. */
    private boolean isExceeded(CellRow row, int sign) {
        Map<Integer, BigDecimal> bounds = numbers(row, 0);
        return table.rows.stream()
                .flatMap(other -> numbers(other, 0).entrySet().stream())
                .anyMatch(number ->
                        number.getValue().compareTo(bounds.getOrDefault(number.getKey(), number.getValue())) == sign);
    }

    /** A row's numbers by their columns, from some column on. */
    Map<Integer, BigDecimal> numbers(CellRow row, int from) {
        if (decimalMark == 0) {
            decimalMark = draft.body().decimalMark(draft.delimiter().equals(";") ? ',' : '.');
        }
        Map<Integer, BigDecimal> numbers = new TreeMap<>();
        for (int column = from; column < width; column++) {
            if (table.kind(column) != CellKind.DATE && row.kind(column) == CellKind.NUMBER) {
                numbers.computeIfAbsent(column, key -> CellKind.number(row.cell(key), decimalMark));
            }
        }
        return numbers;
    }

    /** The row as an odd one, or null if it is ordinary. Near the end of the file, more rows are odd. */
    @Nullable
    OddRow odd(CellRow row, boolean atEnd) {
        if (row.filled == 0 || row.source.broken() || row.raw.length() > LONGEST_ODD_ROW || row.repeats(draft.header)) {
            return null;
        }
        int first = row.source.firstFilled();
        int word = sumWord(row);
        Kind kind = oddity(row, first, word);
        if (kind == null && atEnd && row.width == width) {
            boolean named = !described && table.kind(key) == CellKind.TEXT && row.texts() == 1;
            kind = named || !isComplete(row) || isTrailer(row) || isStatistic(row, first) ? Kind.LAST : null;
        }
        return kind == null ? null : new OddRow(row, kind, word < 0 || isStatistic(row, first) ? first : word);
    }

    private @Nullable Kind oddity(CellRow row, int first, int word) {
        boolean text = row.kind(first) == CellKind.TEXT;
        boolean unlike = text && table.kind(first).isValue();
        boolean worded = isWorded(row, word);
        boolean complete = isComplete(row);
        if (isTotalRow(row)) {
            return Kind.TOTAL;
        } else if (row.isRule()) {
            return Kind.RULE;
        } else if (recordType != null && ControlRecords.isMarked(row)) {
            return Kind.CONTROL;
        } else if (worded && isLabelledSum(row)) {
            return Kind.LABEL;
        } else if (text && first <= key && isNote(row, row.cell(first), unlike)) {
            return Kind.NOTE;
        } else if (unlike
                && row.width == width
                && hasNumbers(row, first)
                && (row.texts() == 1 || isStatistic(row, first))) {
            return Kind.LABEL;
        } else if (first == key && !unlike && isSparseStatistic(row, first) && hasNumbers(row, first)) {
            return Kind.LABEL;
        } else if (namesMeasures(row, 2)) {
            return Kind.HEADER;
        }
        boolean sparse = row.filled == 1 || row.width < width || (!complete && 2 * row.filled <= width);
        boolean amongText = table.kind(first) == CellKind.TEXT || table.kind(key) == CellKind.TEXT;
        if ((unlike && first == key && sparse) || (text && row.filled < width && isPageMark(row, row.cell(first)))) {
            return Kind.HEADING;
        } else if (text && first == key && row.filled == 1) {
            return hasHeadings || isPhrase(row.cell(first)) ? Kind.HEADING : Kind.LONE_CELL;
        } else if (complete) {
            return worded ? Kind.MARGIN : null;
        }
        return row.width == width && row.texts() < Math.min(amongText ? 2 : 1, row.filled) ? Kind.GAP : null;
    }

    private boolean isWorded(CellRow row, int word) {
        return word >= 0 && row.width <= width && hasNumbers(row, word);
    }

    /** Whether a row has a word for sums, numbers after it, and little other text. */
    private boolean isLabelledSum(CellRow row) {
        int word = sumWord(row);
        return isWorded(row, word) && row.texts() <= mostTexts(isComplete(row), row.cell(word));
    }

    /** Whether text is far wordier than the first column's values. A long name is not, and its last word has a capital. */
    private boolean isPhrase(String text) {
        return mostWords() > 0
                && words(text) >= Math.max(4, mostWords() + 2)
                && !NAME_END.matcher(text).find();
    }

    private boolean isTotalRow(CellRow row) {
        return draft.head.isSheet() && SheetText.isTotalRow(row.source);
    }

    private static boolean isStatistic(CellRow row, int column) {
        return SumLabel.of(row.cell(column)) == SumLabel.STATISTIC;
    }

    /** The column of a label with a word for sums, among the first cells or beside a blank one; or -1. */
    private static int sumWord(CellRow row) {
        for (int column = 0; column < row.width - 1; column++) {
            boolean placed = column < LABEL_COLUMNS
                    || (row.filled < row.width && (row.isBlank(column - 1) || row.isBlank(column + 1)));
            if (placed && SumLabel.hasWord(row.cell(column))) {
                return column;
            }
        }
        return -1;
    }

    private static boolean hasNumbers(CellRow row, int label) {
        return row.columns(CellKind.NUMBER::equals).anyMatch(column -> column > label);
    }

    /** How many cells of text a sum row may have. The more the row looks like data, and its label like a name, the fewer. */
    private int mostTexts(boolean complete, String label) {
        if (complete) {
            return SumLabel.of(label) == SumLabel.AMBIGUOUS ? 1 : 2;
        }
        return label.contains(" ") ? 3 : width;
    }

    /** A sentence has far more words than the column's values, or starts like "Source:". Its commas have spaces after them. */
    private boolean isNote(CellRow row, String start, boolean unlike) {
        // A row with another delimiter may have many words too.
        if ((isComplete(row) && row.filled > 1 && !start.endsWith(":"))
                || table.column(key).values().isEmpty()
                || start.split("[;|\t]", -1).length >= width) {
            return false;
        }
        boolean oneText = row.source.fields().stream()
                .skip(row.source.firstFilled() + 1L)
                .allMatch(field -> field.isEmpty() || field.startsWith(" "));
        if (isMarked(start) && table.rows.share(other -> isMarked(other.cell(key))) <= 0.5) {
            return oneText || (row.filled == 2 && (unlike || width > 2));
        }
        return oneText
                && !Character.isDigit(start.charAt(0))
                && words(row.raw) >= (unlike ? 3 : Math.max(4, 2 * mostWords() + 1));
    }

    /** Whether text starts as notes do: "* estimate", "1) ...", "Source: ...". */
    static boolean isMarked(String text) {
        return NOTE_START.matcher(text).lookingAt();
    }

    /** The most words that a value of the first column has. */
    private int mostWords() {
        return table.column(key).values().stream()
                .mapToInt(OddRowFinder::words)
                .max()
                .orElse(0);
    }

    private static int words(String text) {
        return text.split(" +").length;
    }

    /** Whether a row is a page's number or the report's end, or repeats a title but for its digits. */
    private boolean isPageMark(CellRow row, String start) {
        Rows titles = draft.rows.first(Math.max(0, draft.data - 1));
        return (row.filled == 1 && PAGE_MARK.matcher(start).matches())
                || (titles.any(title -> title.filled == row.filled
                                && title.raw.replaceAll("\\d", "").equals(row.raw.replaceAll("\\d", "")))
                        && !hasNumbers(row, 0));
    }

    /** Whether a row has text in every column of numbers or dates, as a header has, and there are enough of those. */
    boolean namesMeasures(CellRow row, int least) {
        for (int column = 0; column < width; column++) {
            if (row.kind(column) != CellKind.TEXT && table.kind(column).isMeasure()) {
                return false;
            }
        }
        return row.width == width && columns(CellKind::isMeasure).count() >= least;
    }

    /**
     * Whether a row has only numbers beside a label or a count, and they do not suit their columns, as in a trailer record: the first
     * column is one of dates, or the row is incomplete and has a number in a column of text.
     */
    boolean isTrailer(CellRow row) {
        boolean labelled = row.kind(key) == CellKind.TEXT && row.texts() == 1;
        if (table.kind(key) == CellKind.DATE) {
            return labelled || (row.kind(key) == CellKind.NUMBER && !isComplete(row));
        }
        return labelled
                && isEmptiest(row)
                && row.columns(CellKind.NUMBER::equals)
                        .anyMatch(i -> !table.rows.any(other -> other.kind(i) == CellKind.NUMBER));
    }
}
