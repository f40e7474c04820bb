package dev.sluice.formats.sniff;

import dev.sluice.core.convert.Slices;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.formats.flat.FlatRow;
import dev.sluice.formats.flat.RowFilter;
import dev.sluice.formats.flat.RowTotals;
import dev.sluice.formats.flat.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Has a table's odd rows judged. If the head is the whole file, their verdicts go straight into the layout. In a longer
 * file the reader holds them back for this filter, which judges them in order from the totals of the converted rows.
 */
final class OddRowFilter implements RowFilter {
    private final LayoutDraft draft;
    private final OddRowFinder finder;
    private final OrdinaryRows table;
    private final OddRowJudge judge;
    private final FileHabits habits;
    /** Whether the rows are read to infer their types, for which any row that may be data counts. */
    private final boolean inferring;
    /** Whether blank lines are so common that they set off no table. */
    private final boolean hasGaps;
    /** The few columns that are looked at in every row. */
    private final Watch[] watches;
    /** Held rows that are judged once it is known what follows them. */
    private final List<CellRow> waiting = new ArrayList<>();

    /**
     * What is looked for in a column.
     *
     * @param blank an empty cell
     * @param word a cell that starts with a letter, or as a note or a drawn line does
     * @param label the label of a sum or a statistic
     */
    private record Watch(int column, boolean blank, boolean word, boolean label) {}

    private OddRowFilter(LayoutDraft draft, OddRowFinder finder, boolean inferring, FileHabits habits, Rows notData) {
        this.draft = draft;
        this.finder = finder;
        this.inferring = inferring;
        this.habits = habits;
        table = finder.table;
        judge = new OddRowJudge(draft, finder, habits);
        hasGaps = 4 * draft.rows.from(draft.data).count(row -> row.filled == 0) > draft.rows.size();
        watches = watches(notData.tally(SumLabel::column).keySet());
    }

    /** A test that many ordinary rows would meet is left out, since each such row leaves the fast path. */
    private Watch[] watches(Set<Integer> summed) {
        int last = table.columns(kind -> true).filter(table::isRequired).max().orElse(-1);
        int lastNumber = table.columns(CellKind.NUMBER::equals).max().orElse(0);
        List<Watch> all = new ArrayList<>();
        for (int i = 0, required = 0, full = 0, values = 0, texts = 0; i < table.width; i++) {
            boolean word = table.kind(i).isValue()
                    && isSeldom(i, cell -> cell.length() > 2 && cell.charAt(0) > '9')
                    && values++ < 2;
            boolean blank = (table.isRequired(i) && required++ < 2) || i == last;
            blank |= isSeldom(i, String::isEmpty) && (full++ < 2 || word);
            boolean named = (table.kind(i) == CellKind.TEXT && i < lastNumber && texts++ < 3) || i <= table.key;
            boolean label = named || summed.contains(i);
            if (blank || word || label) {
                all.add(new Watch(i, blank, word, label));
            }
        }
        return all.toArray(new Watch[0]);
    }

    private boolean isSeldom(int column, Predicate<String> test) {
        return 10 * table.count(row -> test.test(row.cell(column))) < table.size();
    }

    static RowFilter of(LayoutDraft draft, boolean inferring) throws IOException {
        boolean allText = !draft.inferred
                && draft.format.columns().stream()
                        .allMatch(column -> column.type() == null || ColumnType.STRING.equals(column.type()));
        if (!draft.guesses || draft.width < 2 || draft.rows.isEmpty() || !draft.given.mayEndWithSums() || allText) {
            return RowFilter.NONE;
        }
        boolean whole = draft.isWhole();
        Rows rows = draft.rows.from(draft.data).where(row -> row.filled > 0 && !draft.isDecided(row));
        long tail = whole ? tail(draft.rows) : Long.MAX_VALUE;
        OddRowFinder finder = new OddRowFinder(draft, rows);
        FileHabits habits = new FileHabits(finder.table);
        List<Verdict> head = new OddRowJudge(draft, finder, habits).judgeHead(rows, tail);
        if (habits.hasHeadings) {
            // The first group's heading stands above any sum.
            head = new OddRowJudge(draft, finder, habits).judgeHead(rows, tail);
        }
        Set<Long> notData = new HashSet<>();
        Predicate<CellRow> isData = row -> !notData.contains(row.source.start());
        for (Verdict verdict : head) {
            if (verdict.action() != Verdict.Action.WRITE) {
                notData.add(verdict.row().start());
                if (whole || inferring) {
                    draft.decide(verdict);
                }
            } else if (!verdict.rule().isEmpty()) {
                draft.report(new CellRow(verdict.row()), verdict.rule(), verdict.text());
            }
        }
        Rows below = rows.from(1).where(isData);
        if (below.size() > 2 && finder.groups == null) {
            new SumRule(draft, finder.table, habits).judgeFirst(rows.get(0), below);
        }
        return whole ? RowFilter.NONE : new OddRowFilter(draft, finder, inferring, habits, rows.where(isData.negate()));
    }

    @Override
    public boolean mayHold(byte[] data, Slices slices, int row) {
        for (Watch watch : watches) {
            if (isMet(watch, data, slices, row)) {
                return true;
            }
        }
        return finder.groups != null && !inferring;
    }

    private boolean isMet(Watch watch, byte[] data, Slices slices, int row) {
        int cell = slices.cell(row, watch.column);
        int from = slices.bounds[cell];
        int to = slices.bounds[cell + 1];
        if (from < 0 || from == to) {
            return watch.blank;
        }
        int first = data[from] & 0xFF;
        return (watch.word && (first > '9' || first == '#' || first == '*' || data[from + 1] == '-') && to - from > 2)
                || (watch.label
                        && SumLabel.hashOfLabel(data, from, to) != 0
                        && !habits.isCommon(watch.column, data, from, to, excess(watch.column, slices, row)))
                || (watch.column == 0 && finder.hasControlRecords && ControlRecords.mayBeType(data, from, to));
    }

    private int excess(int label, Slices slices, int row) {
        return table.excess(label, column -> {
            int cell = slices.cell(row, column);
            return slices.bounds[cell] < 0 ? 0 : slices.bounds[cell + 1] - slices.bounds[cell];
        });
    }

    @Override
    public boolean holds(FlatRow source) {
        OddRow odd = finder.odd(new CellRow(source), false);
        if (odd == null || habits.isCommon(odd)) {
            return false;
        }
        boolean misplaced =
                odd.word() != SumLabel.NONE && table.kind(odd.column()).isValue();
        boolean unsure = !misplaced && (!odd.hasLabel() || table.isComplete(odd.row()));
        boolean mayBeData = odd.kind() == OddRow.Kind.LONE_CELL || (odd.kind() == OddRow.Kind.NUMBERS && unsure);
        return !(inferring && mayBeData);
    }

    @Override
    public boolean holdsOrdinary(FlatRow source, boolean atEnd) {
        CellRow row = new CellRow(source);
        return inferring
                ? atEnd && finder.odd(row, true) != null && table.isTrailer(row)
                : atEnd || finder.isGroupTotal(row);
    }

    @Override
    public boolean mayStartTable(FlatRow source) {
        CellRow row = new CellRow(source);
        if (hasGaps || draft.header == null || row.repeats(draft.header) || row.filled < 2 || row.raw.contains(", ")) {
            return false;
        }
        boolean differs = row.width == table.width ? table.isSparse(row) || NameWords.fill(row) : row.filled > 2;
        boolean names = table.namedMeasures(row) > 0 || (differs && row.isText());
        return names && !OddRowFinder.isMarked(row.cell(table.key));
    }

    @Override
    public List<Verdict> judge(List<FlatRow> held, RowTotals following) {
        held.forEach(row -> waiting.add(new CellRow(row)));
        // The last of them may end the file, so they wait until that is known.
        Rows ready = new Rows(waiting).where(row -> following.rows() > 0 || row.source.start() < tail(waiting));
        judge.judge(ready, Long.MAX_VALUE);
        waiting.subList(0, ready.size()).clear();
        judge.add(following);
        return judge.take();
    }

    @Override
    public List<Verdict> finish() {
        judge.judge(new Rows(waiting), 0);
        judge.settle(true);
        return judge.take();
    }

    private static long tail(List<CellRow> rows) {
        return rows.get(rows.size() - 1).source.next() - END_BYTES;
    }
}
