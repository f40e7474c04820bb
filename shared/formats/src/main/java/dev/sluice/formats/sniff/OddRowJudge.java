package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.RowTotals;
import dev.sluice.formats.flat.Verdict;
import dev.sluice.formats.sniff.OddRow.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Decides what becomes of a table's odd rows, given in order with the ordinary rows between them. It has the rules for notes. */
final class OddRowJudge {
    private static final int MOST_PENDING = 1000;
    private static final int MOST_PROPERTIES = 5;
    /** A minimum beside a maximum may end any group of rows. */
    private static final Set<SumLabel> RANGE = Set.of(SumLabel.LEAST, SumLabel.GREATEST);

    private static final String CONTROL = "the row's type is that of a header or trailer record";
    private static final String GROUP = "the row adds up a group of rows";
    private static final String FOREIGN = "the row could be units, a summary or the header of another table";
    private static final String NOTE = "the row could be a note or heading, or a row that lacks values";

    private final SumRule sums;
    private final FileHabits habits;
    private final OddRowFinder finder;

    /** Rows that are a footer unless data follows them. */
    private final List<OddRow> pending = new ArrayList<>();
    /** Those of them that are then sums or statistics. */
    private final Set<OddRow> likelySums = new HashSet<>();

    private final List<Verdict> settled = new ArrayList<>();
    private long lastDataLine;
    /** Whether the last pending text is a lone cell that follows a sum. */
    private boolean followsSum;

    OddRowJudge(LayoutDraft draft, OddRowFinder finder, FileHabits habits) {
        this.finder = finder;

        this.habits = habits;
        sums = new SumRule(draft, finder.table, habits);
    }

    /** Judges rows by their text. Those from the offset {@code tail} on may be near the end of the table. */
    void judge(Rows rows, long tail) {
        for (int at = 0, closing = 0; at < rows.size(); at++) {
            CellRow row = rows.get(at);
            boolean atEnd = row.source.start() >= tail;
            closing = closing > 1 ? closing - 1 : atEnd ? sums.closingRows(rows.from(at)) : 0;
            OddRow odd = finder.odd(row, atEnd);
            if (closing > 0 || finder.isGroupTotal(row)) {
                settled.add(new OddRow(row, Kind.NUMBERS).rejectAsSum(GROUP));
            } else if (odd != null || (atEnd && sums.mayAddUp(row))) {
                judge(odd == null ? new OddRow(row, Kind.NUMBERS) : odd);
            } else {
                dataEndsOn(row.lastLine());
                sums.add(row);
                settled.add(Verdict.data(row.source));
            }
        }
    }

    /** The verdicts on a file's head. */
    List<Verdict> judgeHead(Rows rows, long tail) {
        judge(rows, tail);
        settle(tail < Long.MAX_VALUE);
        habits.endHead();
        return take();
    }

    /** Takes in a run of ordinary rows that the reader has converted. */
    void add(RowTotals run) {
        if (run.rows() > 0) {
            dataEndsOn(run.lastLine());
            sums.add(run);
        }
    }

    private boolean isTrailer(CellRow row) {
        return ControlRecords.isEndMark(row) || (finder.table.isTrailer(row) && !finder.table.isNumbered(row));
    }

    private void judge(OddRow odd) {
        CellRow row = odd.row();
        switch (odd.kind()) {
            case RULE -> settled.add(Verdict.skip(row.source, "rule", "a drawn line"));
            case TOTAL -> settled.add(Verdict.skip(row.source, "sum", "the total row of a table"));
            case CONTROL -> settled.add(odd.reject("control-record", "a header or trailer record", CONTROL));
            case NOTE, HEADING, LONE_CELL -> {
                followsSum = odd.kind() == Kind.LONE_CELL && sums.isAfterSum();
                pending.add(odd);
            }
            case FOREIGN -> settled.add(odd.reject("odd-row", "unlike the other rows", FOREIGN));
            case NUMBERS -> judgeSum(odd);
        }
        if (pending.size() == MOST_PENDING) {
            settle(false);
        }
    }

    /** A row that is no sum is data, unless it may belong to a footer, as one that lacks values or matches the totals may. */
    private void judgeSum(OddRow odd) {
        // The reader may or may not have learned by now to pass a common row, so the verdict must be the same.
        boolean common = odd.word() != SumLabel.NONE && habits.isCommon(odd);
        Verdict verdict = sums.judge(odd, common);
        if (verdict == null
                || (!common && odd.word().isStatistic() && odd.startsWithLabel() && !likelySums.isEmpty())) {
            pending.add(odd);
            likelySums.add(odd);
        } else if (verdict.action() != Verdict.Action.WRITE) {
            // Rows with numbers that stand above a sum are among its parts.
            if (!odd.word().isStatistic()
                    && pending.stream().anyMatch(above -> above.row().has(CellKind.NUMBER::equals))) {
                settle(false);
            }
            settled.add(verdict);
        } else if (common || !verdict.rule().isEmpty() || !finder.table.mayBeFooter(odd.row())) {
            dataEndsOn(odd.row().lastLine());
            habits.addValue(odd);
            settled.add(verdict);
        } else {
            pending.add(odd);
        }
    }

    private void dataEndsOn(long line) {
        if (!pending.isEmpty()) {
            habits.hasHeadings |= followsSum;
            settle(false);
        }
        lastDataLine = line;
    }

    /** The verdicts since the last call, in the order of the file. */
    List<Verdict> take() {
        settled.sort(Comparator.comparingLong(verdict -> verdict.row().line()));
        List<Verdict> taken = List.copyOf(settled);
        settled.clear();
        return taken;
    }

    /** Judges the pending rows, which are the file's footer or else have data below them. */
    void settle(boolean footer) {
        boolean noted = pending.stream().anyMatch(odd -> odd.kind() == Kind.NOTE);
        // Labels with values are properties, unless they are many or stand under names, as the rows of a table do.
        List<OddRow> pairs = pending.stream()
                .filter(odd -> odd.kind() == Kind.HEADING && odd.row().filled > 1)
                .toList();
        boolean listed = pairs.size() > MOST_PROPERTIES
                || (pairs.size() > 1 && pairs.get(0).row().isText());
        boolean range = likelySums.stream().map(OddRow::word).toList().containsAll(RANGE);
        boolean apart = false;
        long above = lastDataLine;
        for (OddRow odd : pending) {
            CellRow row = odd.row();
            boolean text = odd.kind() == Kind.NOTE || odd.kind() == Kind.HEADING;
            apart |= row.source.line() > above + 1;
            above = row.lastLine();
            if (odd.kind() == Kind.NOTE
                    ? (lastDataLine > 0 || footer) && (apart || isSureNote(row, footer))
                    : footer && apart && !listed && (text || (noted && row.width == 1))) {
                settled.add(Verdict.skip(row.source, "note", "note"));
                apart = true;
            } else if ((footer || range) && likelySums.contains(odd)) {
                habits.addSum(odd);
                settled.add(odd.rejectAsSum(SumRule.STATISTIC));
            } else if (text
                    || (odd.kind() == Kind.LONE_CELL && (habits.hasHeadings || finder.table.isHeading(row)))
                    || (footer && (apart || isTrailer(row)))) {
                settled.add(odd.reject("doubtful-note", "may be a note", NOTE));
            } else {
                lastDataLine = above;
                habits.addValue(odd);
                settled.add(Verdict.data(row.source));
            }
        }
        pending.clear();
        likelySums.clear();
    }

    /** A sentence right below a row could also be a long first value, the rest of that row, or a row split by spaces. */
    private boolean isSureNote(CellRow row, boolean footer) {
        int first = row.source.firstFilled();
        boolean marked = OddRowFinder.isMarked(row.cell(first));
        boolean sentence = Character.isUpperCase(row.cell(first).charAt(0)) && row.raw.matches(".*\\.\\W*");
        return (footer && (marked || sentence))
                || (row.width == finder.table.width ? finder.table.kind(first).isValue() : marked);
    }
}
