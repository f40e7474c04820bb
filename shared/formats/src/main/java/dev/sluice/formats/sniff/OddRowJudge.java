package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.FlatRow;
import dev.sluice.formats.flat.HeaderNames;
import dev.sluice.formats.flat.RowFilter;
import dev.sluice.formats.flat.RowTotals;
import dev.sluice.formats.flat.Verdict;
import dev.sluice.formats.sniff.OddRow.Kind;
import dev.sluice.formats.sniff.RunningTotals.Check;
import dev.sluice.formats.sniff.RunningTotals.Match;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Rules sum, note and rule: decides what becomes of a table's odd rows, given in order with the totals of those between. */
final class OddRowJudge {
    private static final int MOST_KEPT = 1000;
    private static final int MOST_PROPERTIES = 5;
    private static final String CATEGORY = "a total that recurs like a category, so all such rows are data";
    private static final String ADVICE = "; write 'delimited: {skipFooter: 0}' in a feed to read such rows as data";

    private final LayoutDraft draft;
    private final TableProfile table;
    private final RunningTotals totals = new RunningTotals();
    /** The sorts of rows whose labels have turned out to be values of their column. */
    private final Set<String> values = new HashSet<>();
    /** Rows that are a footer unless data follows them. */
    private final List<OddRow> pending = new ArrayList<>();

    private final List<Verdict> settled = new ArrayList<>();

    private long lastDataLine;
    private boolean rejects;
    /** Whether a sum with a label has added up. */
    private boolean sums;

    OddRowJudge(LayoutDraft draft, TableProfile table) {
        this.draft = draft;
        this.table = table;
    }

    /** Judges the rows of a file's head by their text. Ordinary rows are added up only if an odd one follows. */
    List<Verdict> judgeAll(List<FlatRow> rows, boolean end) {
        int added = 0;
        for (int at = 0; at < rows.size(); at++) {
            long left =
                    draft.rows.get(draft.rows.size() - 1).next() - rows.get(at).start();
            OddRow odd = table.odd(rows.get(at), end && left <= RowFilter.END_BYTES);
            if (odd != null) {
                rows.subList(added, at).forEach(this::add);
                judge(odd);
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

    void judge(OddRow odd) {
        FlatRow row = odd.row();
        switch (odd.kind()) {
            case RULE -> settled.add(Verdict.skip(row, "rule", "a drawn line"));
            case TOTAL -> settled.add(Verdict.skip(row, "sum", "the total row of a table"));
            case LABEL, MARGIN, GAP, LAST -> judgeSum(odd);
            case NOTE, HEADING, LONE_CELL -> pending.add(odd);
            case HEADER -> {
                String problem = "the row looks like the header of another table, so check the rows below it" + ADVICE;
                settled.add(
                        totals.rows() < 2
                                ? Verdict.data(row)
                                : Verdict.reject(row, "other-table", "the header of another table, rejected", problem));
            }
        }
        if (odd.kind() == Kind.HEADER || pending.size() == MOST_KEPT) {
            settlePending(false);
        }
    }

    /** The verdicts since the last call, in the order of the file. At its end, they include the footer's. */
    List<Verdict> take(boolean end) {
        if (end) {
            settlePending(true);
        }
        settled.sort(Comparator.comparingLong(verdict -> verdict.row().line()));
        List<Verdict> taken = List.copyOf(settled);
        settled.clear();
        return taken;
    }

    private void judgeSum(OddRow odd) {
        FlatRow row = odd.row();
        Map<Integer, BigDecimal> numbers = amounts(odd);
        Check check = totals.check(numbers);
        boolean average = totals.rows() > 1
                && SumWords.AVERAGE.matcher(odd.label()).matches()
                && (table.kind(odd.column()).isValue() || (!numbers.isEmpty() && totals.haveMeans(numbers)));
        boolean sum = average || (!values.contains(odd.sort()) && isSum(odd, numbers, check));
        if (sum && odd.kind() == Kind.MARGIN && table.isCategory(odd)) {
            keep(odd, new Verdict(row, Verdict.Action.WRITE, "category", CATEGORY, ""));
            return;
        } else if (!sum) {
            keep(odd, Verdict.data(row));
            return;
        } else if (pending.stream().anyMatch(above -> CellKind.count(above.row(), CellKind.NUMBER::equals) > 0)) {
            settlePending(false);
        }
        totals.close(check.level());
        boolean proven = odd.hasLabel() && !average && check.match() == Match.ALL;
        sums |= proven || odd.kind() == Kind.MARGIN;
        if (proven && odd.kind() == Kind.LABEL) {
            List<String> names = HeaderNames.of(table.header, table.width);
            String summed = numbers.keySet().stream().map(names::get).limit(5).collect(Collectors.joining(", "));
            // A row of hidden values may have been taken for the header.
            settled.add(Verdict.skip(row, "sum", draft.format.spec().hidesValues() ? "total" : "total of " + summed));
        } else {
            String problem = (odd.hasLabel() || average) && !proven
                    ? "the row looks like a sum, but not all of its numbers are sums of the rows above"
                    : "the row adds up those above it, and "
                            + (proven ? "its label could be a value" : "has no label that says so");
            settled.add(Verdict.reject(row, "doubtful-sum", "may be a sum, rejected", problem + ADVICE));
        }
    }

    /** A row that is no sum is data, unless it lacks values and may belong to a footer. */
    private void keep(OddRow odd, Verdict verdict) {
        if (odd.hasLabel() && values.size() < MOST_KEPT) {
            values.add(odd.sort());
        }
        if (table.fits(odd.row()) && !table.isTrailer(odd.row())) {
            add(odd.row());
            settled.add(verdict);
        } else {
            totals.add(1, table.numbers(odd.row(), 0));
            pending.add(odd);
        }
    }

    /** The numbers after a row's label. Beside its amounts, a sum row may state a rate, a year or the number of rows. */
    private Map<Integer, BigDecimal> amounts(OddRow odd) {
        FlatRow row = odd.row();
        Map<Integer, BigDecimal> numbers = table.numbers(row, odd.hasLabel() ? odd.column() + 1 : 0);
        Map<Integer, BigDecimal> amounts = new TreeMap<>(numbers);
        amounts.keySet()
                .removeIf(field -> row.cell(field).endsWith("%")
                        || row.cell(field).equals("" + totals.rows())
                        || table.hasYear(row, field));
        // Zeros would add up in any row.
        amounts.values().removeIf(number -> odd.kind() == Kind.MARGIN && number.signum() == 0);
        return amounts.isEmpty() || totals.check(numbers).match() == Match.ALL ? numbers : amounts;
    }

    /** Numbers may add up by chance. The more a row looks like data, the more it takes to make it a sum. */
    private boolean isSum(OddRow odd, Map<Integer, BigDecimal> numbers, Check check) {
        boolean exact = check.match().compareTo(Match.SEVERAL) >= 0;
        int digits = numbers.values().stream()
                .mapToInt(number -> number.stripTrailingZeros().precision())
                .max()
                .orElse(0);
        return switch (odd.kind()) {
            case LABEL -> !isData(odd, check);
            // One number that adds up is enough in a group's last row, or once another total has.
            case MARGIN ->
                (exact && check.rows() > 1) || (check.match() != Match.NONE && (sums || table.sharesKey(odd)));
            case LAST -> exact && check.rows() > 2 && digits + (check.match() == Match.ALL ? numbers.size() : 0) > 3;
            default -> exact && check.rows() > 1 && numbers.values().stream().anyMatch(number -> number.signum() != 0);
        };
    }

    /** A complete row is data unless its numbers, or its label, speak against that. */
    private boolean isData(OddRow odd, Check check) {
        FlatRow row = odd.row();
        String label = odd.label();
        boolean worded = odd.hasSumWord();
        boolean clear = worded
                && !SumWords.AMBIGUOUS.matcher(label).matches()
                && CellKind.count(row, CellKind.DATE::equals) == 0;
        boolean certain = worded
                && (SumWords.CERTAIN.matcher(label).matches()
                        || (table.kind(odd.column()).isValue() && totals.rows() > 0));
        // A label that follows a row's own values may be a name, even if some value is missing.
        int before = row.withFields(row.fields().subList(0, odd.column())).filled();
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
        boolean notes = pending.stream().anyMatch(odd -> odd.kind() == Kind.NOTE);
        // Labels with values are properties, unless they are many or stand under names, as the rows of a table do.
        List<FlatRow> pairs = pending.stream()
                .filter(odd -> odd.kind() == Kind.HEADING && odd.row().filled() > 1)
                .map(OddRow::row)
                .toList();
        boolean listed = pairs.size() > MOST_PROPERTIES || (pairs.size() > 1 && CellKind.isText(pairs.get(0)));
        boolean apart = false;
        long above = lastDataLine;
        for (OddRow odd : pending) {
            FlatRow row = odd.row();
            boolean text = odd.kind() == Kind.NOTE || odd.kind() == Kind.HEADING;
            apart |= row.line() > above + 1;
            above = row.line() + row.lines() - 1;
            boolean note = odd.kind() == Kind.NOTE
                    ? (lastDataLine > 0 || footer) && (apart || !couldBeData(row, footer))
                    : footer && apart && !listed && (text || (notes && row.width() == 1));
            if (note) {
                settled.add(Verdict.skip(row, "note", "note"));
            } else if (!text && !(footer && (apart || table.isTrailer(row)))) {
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
