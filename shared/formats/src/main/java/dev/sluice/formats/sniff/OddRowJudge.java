package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.FlatRow;
import dev.sluice.formats.flat.HeaderNames;
import dev.sluice.formats.flat.RowFilter;
import dev.sluice.formats.flat.RowTotals;
import dev.sluice.formats.flat.Verdict;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Rules sum, note and rule: decides what becomes of a table's odd rows, given in order with the totals of those between. */
final class OddRowJudge {
    private static final int MOST_KEPT = 1000;
    private static final int MOST_PROPERTIES = 5;
    private static final String ADVICE = "; write 'delimited: {skipFooter: 0}' in a feed to read such rows as data";

    private final LayoutDraft draft;
    private final TableProfile table;
    private final RunningTotals totals = new RunningTotals();
    /** Labels that have turned out to be values of their column. */
    private final Set<String> values = new HashSet<>();
    /** Rows that are a footer unless data follows them. */
    private final List<FlatRow> pending = new ArrayList<>();

    private final List<Verdict> settled = new ArrayList<>();

    private long lastDataLine;
    private boolean rejects;
    /** Whether a sum has been proven. */
    private boolean sums;

    OddRowJudge(LayoutDraft draft, TableProfile table) {
        this.draft = draft;
        this.table = table;
    }

    /** Judges the rows of a file's head by their text. Ordinary rows are added up only if an odd one follows. */
    List<Verdict> judgeAll(List<FlatRow> rows, boolean end) {
        int added = 0;
        for (int at = 0; at < rows.size(); at++) {
            FlatRow row = rows.get(at);
            boolean last = end && draft.rows.get(draft.rows.size() - 1).next() - row.start() <= RowFilter.END_BYTES;
            Oddity oddity = last ? table.oddityAtEnd(row) : table.oddity(row);
            if (oddity != null) {
                rows.subList(added, at).forEach(this::add);
                judge(row, oddity);
                added = at + 1;
            }
        }
        settlePending(end && added == rows.size());
        return take(false);
    }

    /** Takes in a run of ordinary rows. */
    void add(RowTotals rows) {
        if (rows.rows() > 0) {
            settlePending(false);
            totals.add(rows.rows(), rows.sums());
            lastDataLine = rows.lastLine();
            rejects |= rows.rejects();
        }
    }

    private void add(FlatRow row) {
        boolean whole = row.width() <= table.width && !row.broken();
        add(new RowTotals(1, !whole, row.line() + row.lines() - 1, whole ? table.numbers(row, 0) : Map.of()));
    }

    void judge(FlatRow row, Oddity oddity) {
        switch (oddity) {
            case RULE -> settled.add(Verdict.skip(row, "rule", "a drawn line"));
            case LABEL, GAP, LAST -> judgeSum(row, oddity);
            case NOTE, HEADING, LONE_CELL -> pending.add(row);
            case HEADER -> {
                String problem = "the row looks like the header of another table, so check the rows below it" + ADVICE;
                settled.add(
                        totals.rows() < 2
                                ? Verdict.data(row)
                                : Verdict.reject(row, "other-table", "the header of another table, rejected", problem));
            }
        }
        if (oddity == Oddity.HEADER || pending.size() == MOST_KEPT) {
            settlePending(false);
        }
    }

    /** The verdicts since the last call, in the order of the file. At its end, they include the footer's. */
    List<Verdict> take(boolean end) {
        if (end) {
            settlePending(true);
        }
        List<Verdict> taken = settled.stream()
                .sorted(Comparator.comparingLong(verdict -> verdict.row().line()))
                .toList();
        settled.clear();
        return taken;
    }

    private void judgeSum(FlatRow row, Oddity oddity) {
        boolean labelled = oddity == Oddity.LABEL;
        int first = row.firstFilled();
        int column = SumWords.AVERAGE.matcher(row.cell(first)).matches()
                ? first
                : Math.max(TableProfile.sumWord(row), first);
        String label = row.cell(column).toLowerCase(Locale.ROOT);
        Map<Integer, BigDecimal> numbers = table.numbers(row, labelled ? column + 1 : 0);
        // Beside amounts, a sum row may state a rate, or the number of rows.
        Predicate<Integer> stated =
                field -> row.cell(field).endsWith("%") || row.cell(field).equals("" + totals.rows());
        RunningTotals.Check check = totals.check(numbers);
        if (check.match() != RunningTotals.Match.ALL
                && !numbers.keySet().stream().allMatch(stated)) {
            numbers.keySet().removeIf(stated);
            check = totals.check(numbers);
        }
        // A few short numbers may add up by chance, which counts for more if the row has a name.
        int digits = numbers.values().stream()
                .mapToInt(number -> number.stripTrailingZeros().precision())
                .max()
                .orElse(0);
        boolean adds = check.match().compareTo(RunningTotals.Match.SEVERAL) >= 0
                && (oddity == Oddity.LAST
                        ? check.rows() > 2
                                && digits + (check.match() == RunningTotals.Match.ALL ? numbers.size() : 0) > 3
                        : check.rows() > 1 && numbers.values().stream().anyMatch(number -> number.signum() != 0));
        boolean average = totals.rows() > 1
                && SumWords.AVERAGE.matcher(label).matches()
                && (table.kind(column).isValue() || (!numbers.isEmpty() && totals.haveMeans(numbers)));
        if (!average && (labelled ? values.contains(label) || isData(row, column, check) : !adds)) {
            if (labelled && values.size() < MOST_KEPT) {
                values.add(label);
            }
            if (table.fits(row) && !table.labelsDates(row)) {
                add(row);
                settled.add(Verdict.data(row));
            } else {
                totals.add(1, table.numbers(row, 0));
                pending.add(row);
            }
            return;
        }
        if (new Rows(pending).any(above -> CellKind.count(above, CellKind.NUMBER::equals) > 0)) {
            settlePending(false);
        }
        totals.close(check.level());
        if (labelled && !average && check.match() == RunningTotals.Match.ALL) {
            sums = true;
            List<String> names = HeaderNames.of(table.header, table.width);
            String summed = numbers.keySet().stream().map(names::get).limit(5).collect(Collectors.joining(", "));
            // A row of hidden values may have been taken for the header.
            settled.add(Verdict.skip(row, "sum", draft.format.spec().hidesValues() ? "total" : "total of " + summed));
        } else {
            String problem = labelled || average
                    ? "the row looks like a sum, but not all of its numbers are sums of the rows above"
                    : "the row adds up those above it, and has no label that says so";
            settled.add(Verdict.reject(row, "doubtful-sum", "may be a sum, rejected", problem + ADVICE));
        }
    }

    /** A complete row is data unless its numbers, or its label, speak against that. */
    private boolean isData(FlatRow row, int column, RunningTotals.Check check) {
        String label = row.cell(column);
        boolean worded = SumWords.areIn(label);
        boolean clear = worded
                && !SumWords.AMBIGUOUS.matcher(label).matches()
                && CellKind.count(row, CellKind.DATE::equals) == 0;
        boolean certain = worded
                && (SumWords.CERTAIN.matcher(label).matches()
                        || (table.kind(column).isValue() && totals.rows() > 0));
        // A label that follows a row's own values may be a name, even if some value is missing.
        long before = row.fields().stream()
                .limit(column)
                .filter(cell -> !cell.isEmpty())
                .count();
        return (table.fits(row) || before > 1)
                && !certain
                && switch (check.match()) {
                    case ALL -> check.rows() < 2 && !clear && !sums;
                    case NEARLY, SEVERAL -> false;
                    case SOME -> !clear && !(worded && rejects);
                    case NONE -> !(clear && sums) && !(worded && rejects);
                };
    }

    private void settlePending(boolean footer) {
        if (pending.isEmpty()) {
            return;
        }
        Rows rows = new Rows(pending);
        boolean notes = rows.any(row -> table.oddity(row) == Oddity.NOTE);
        // Labels with values are properties, unless they are many or stand under names, as the rows of a table do.
        Rows pairs = rows.where(row -> row.filled() > 1 && table.oddity(row) == Oddity.HEADING);
        boolean listed = pairs.size() > MOST_PROPERTIES || (pairs.size() > 1 && CellKind.isText(pairs.get(0)));
        boolean apart = false;
        long above = lastDataLine;
        for (FlatRow row : pending) {
            Oddity oddity = table.oddity(row);
            boolean text = oddity == Oddity.NOTE || oddity == Oddity.HEADING;
            apart |= row.line() > above + 1;
            above = row.line() + row.lines() - 1;
            boolean note = oddity == Oddity.NOTE
                    ? (lastDataLine > 0 || footer) && (apart || !couldBeData(row, footer))
                    : footer && apart && !listed && (text || (notes && row.width() == 1));
            if (note) {
                settled.add(Verdict.skip(row, "note", "note"));
            } else if (!text && !(footer && (apart || table.labelsDates(row)))) {
                lastDataLine = above;
                settled.add(Verdict.data(row));
            } else {
                String problem = "the row could be a note or heading, or a row that lacks values" + ADVICE;
                settled.add(Verdict.reject(row, "doubtful-note", "may be a note, rejected", problem));
            }
            apart |= note;
        }
        pending.clear();
    }

    /** Whether a sentence right below a row could be a long first value, the rest of that row, or a row split by spaces. */
    private boolean couldBeData(FlatRow row, boolean footer) {
        String text = row.cell(row.firstFilled());
        boolean marked = TableProfile.NOTE_START.matcher(text).lookingAt();
        boolean sentence = Character.isUpperCase(text.charAt(0)) && row.raw().matches(".*\\.\\W*");
        return !(footer && (marked || sentence))
                && !(row.width() == table.width ? table.kind(row.firstFilled()).isValue() : marked);
    }
}
