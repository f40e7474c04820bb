package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.SheetText;
import dev.sluice.formats.sniff.OddRow.Kind;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compares each row with the first ordinary rows of its table, to find those that may be sums, notes or the like. */
final class OddRowFinder {
    private static final int LONGEST_ODD_ROW = 1 << 13;
    /** "Page 1 of 2" in any language, and a stamp that only its meaning tells from a value. */
    private static final Pattern PAGE_MARK =
            Pattern.compile("(?i)\\p{L}+ \\d+( \\p{L}{1,3} | ?/ ?)\\d+|\\W*confidential\\W*");

    private static final Pattern NAME = Pattern.compile("\\D* \\(?\\p{Lu}\\S*");
    private static final Pattern NOTE_START = Pattern.compile(
            "([#*©]+|\\d\\d?\\)|\\[\\d+])\\s|\\*{3}|\\(.*\\)$|(?!\\p{L}+\\.\\p{L})\\p{L}[\\p{L} .]*:(\\s|$)");

    final OrdinaryRows table;
    final boolean hasControlRecords;
    final @Nullable GroupTotals groups;

    private final LayoutDraft draft;

    OddRowFinder(LayoutDraft draft, Rows head) {
        this.draft = draft;
        Rows first = draft.body(Rows.SAMPLE).withoutFooter();
        Rows full = first.where(row -> row.width == draft.width && row.filled > 1 && !isTotalRow(row));
        table = new OrdinaryRows(full, head, draft.width, draft.delimiter().equals(";") ? ',' : '.');
        hasControlRecords = ControlRecords.areIn(full, draft.header != null);
        groups = GroupTotals.find(table, head);
    }

    boolean isGroupTotal(CellRow row) {
        return groups != null && groups.isTotal(row);
    }

    /** The row as an odd one, or null if it is ordinary. Near the end of the file, more rows are odd. */
    @Nullable
    OddRow odd(CellRow row, boolean atEnd) {
        if (row.filled == 0 || row.source.broken() || row.raw.length() > LONGEST_ODD_ROW || row.repeats(draft.header)) {
            return null;
        }
        int label = row.width > table.width ? -1 : SumLabel.column(row);
        SumLabel word = label < 0 ? SumLabel.NONE : SumLabel.of(row.cell(label));
        int first = row.source.firstFilled();
        boolean text = row.kind(first) == CellKind.TEXT;
        boolean unlike = text && table.kind(first).isValue();
        boolean telling = label >= 0 && (!table.labelled || table.kind(label).isValue());
        if (isTotalRow(row)) {
            return new OddRow(row, Kind.TOTAL);
        } else if (row.isRule()) {
            return new OddRow(row, Kind.RULE);
        } else if (hasControlRecords && ControlRecords.isMarked(row)) {
            return new OddRow(row, Kind.CONTROL);
        } else if (!word.isSum() && text && first <= table.key && isNote(row, row.cell(first), unlike)) {
            return new OddRow(row, Kind.NOTE);
        } else if (word.isSum() || (word.isStatistic() && row.width == table.width && telling)) {
            return new OddRow(row, Kind.NUMBERS, label, word);
        } else if (unlike && row.width == table.width && row.hasNumberAfter(first) && row.texts() == 1) {
            return new OddRow(row, Kind.NUMBERS, first, SumLabel.NONE);
        }
        Kind kind = oddity(row, first, text, unlike);
        if (kind == Kind.FOREIGN && draft.given.skipAfterHeader() != null && row.repeats(draft.rows.get(draft.data))) {
            // The feed says that the data starts here.
            return null;
        }
        if (kind == null && atEnd && row.width <= table.width && table.mayBeFooter(row)) {
            kind = Kind.NUMBERS;
        }
        return kind == null ? null : new OddRow(row, kind);
    }

    private @Nullable Kind oddity(CellRow row, int first, boolean text, boolean unlike) {
        if (table.namedMeasures(row) > 1 && (row.filled == table.width || row.isBlank(table.key))) {
            return Kind.FOREIGN;
        }
        boolean complete = table.isComplete(row);
        boolean sparse = row.filled == 1 || row.width < table.width || (!complete && 2 * row.filled <= table.width);
        if ((unlike && (first == table.key ? sparse : row.filled == 1))
                || (text && row.filled < table.width && isPageMark(row, row.cell(first)))) {
            return Kind.HEADING;
        } else if (text && first <= table.key && row.filled == 1) {
            // It takes a few rows to show that a column is not the table's.
            boolean outside = first < table.key && table.size() > 2;
            return outside || isPhrase(row.cell(first), table.column(table.key)) ? Kind.HEADING : Kind.LONE_CELL;
        } else if (table.isForeign(row)) {
            return Kind.FOREIGN;
        }
        return !complete && row.width == table.width && row.texts() < Math.min(2, row.filled) ? Kind.NUMBERS : null;
    }

    /** Whether text has three words or more in a pattern that its column lacks, as "6 rows selected" has, and is no long name. */
    private static boolean isPhrase(String text, ColumnProfile column) {
        boolean unlike = !column.values().isEmpty() && !column.resembles(text);
        return unlike && words(text) > 2 && !NAME.matcher(text).matches();
    }

    private boolean isTotalRow(CellRow row) {
        return draft.head.isSheet() && SheetText.isTotalRow(row.source);
    }

    /** A sentence has far more words than the column's values, or starts like "Source:". Its commas have spaces after them. */
    private boolean isNote(CellRow row, String start, boolean unlike) {
        // A row with another delimiter may have many words too.
        if ((table.isComplete(row) && row.filled > 1 && !start.endsWith(":"))
                || table.column(table.key).values().isEmpty()
                || start.split("[;|\t]", -1).length >= table.width) {
            return false;
        }
        boolean oneText = row.source.fields().stream()
                .skip(row.source.firstFilled() + 1L)
                .allMatch(field -> field.isEmpty() || field.startsWith(" "));
        if (isMarked(start) && table.share(other -> isMarked(other.cell(table.key))) <= 0.5) {
            return oneText || (row.filled == 2 && (unlike || table.width > 2));
        }
        int mostWords = table.column(table.key).values().stream()
                .mapToInt(OddRowFinder::words)
                .max()
                .orElse(0);
        int sentence = unlike ? 3 : Math.max(4, 2 * mostWords + 1);
        return oneText && !Character.isDigit(start.charAt(0)) && words(row.raw) >= sentence;
    }

    /** Whether text starts as notes do: "* estimate", "1) ...", "Source: ...". */
    static boolean isMarked(String text) {
        return NOTE_START.matcher(text).lookingAt();
    }

    private static int words(String text) {
        return text.split(" +").length;
    }

    /** Whether a row is a page's number or stamp, or repeats a title but for its digits. */
    private boolean isPageMark(CellRow row, String start) {
        Rows titles = draft.rows.first(Math.max(0, draft.data - 1)).where(title -> title.filled == row.filled);
        boolean repeated = titles.any(title -> title.raw.replaceAll("\\d", "").equals(row.raw.replaceAll("\\d", "")));
        return (repeated && !row.hasNumberAfter(0))
                || (row.filled == 1 && PAGE_MARK.matcher(start).matches());
    }
}
