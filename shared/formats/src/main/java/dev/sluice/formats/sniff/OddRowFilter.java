package dev.sluice.formats.sniff;

import dev.sluice.core.convert.Slices;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.formats.flat.FlatRow;
import dev.sluice.formats.flat.RowFilter;
import dev.sluice.formats.flat.RowTotals;
import dev.sluice.formats.flat.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Has a table's odd rows judged. If the head is the whole file, their verdicts go straight into the layout. In a longer
 * file the reader holds them back for this filter, which judges them in order from the totals of the converted rows.
 */
final class OddRowFilter implements RowFilter {
    /** An oddity that is data this often in the head is a habit of the file, and is looked for no further. */
    private static final int HABIT = 3;

    private final LayoutDraft draft;
    private final OddRowFinder finder;
    private final OrdinaryRows table;
    private final OddRowJudge judge;
    private final FrequentLabels frequent;
    /** Whether the rows are read to infer their types, for which any row that may be data counts. */
    private final boolean inferring;
    /** Whether blank lines are so common that they set off no table. */
    private final boolean hasGaps;
    /** How often each kind of odd row without a label is data in the head. */
    private final Map<OddRow.Kind, Integer> habits = new HashMap<>();

    /** The few columns that are looked at in every row. */
    private final Watch[] watches;

    /**
     * What is looked for in a column.
     *
     * @param blank an empty cell
     * @param word a cell that starts with a letter, or as a note or a drawn line does
     * @param label the label of a sum or a statistic
     * @param type the type of a control record
     */
    private record Watch(int column, boolean blank, boolean word, boolean label, boolean type) {}

    private OddRowFilter(
            LayoutDraft draft, OddRowFinder finder, boolean inferring, OddRowJudge trial, List<Verdict> head) {
        this.draft = draft;
        this.finder = finder;
        this.inferring = inferring;
        table = finder.table;
        frequent = trial.frequent;
        frequent.extrapolate(HABIT);
        judge = new OddRowJudge(draft, finder, frequent, trial.hasHeadings);
        hasGaps = 4 * draft.rows.from(draft.data).count(row -> row.filled == 0) > draft.rows.size();
        Set<Integer> summed = new HashSet<>();
        for (Verdict verdict : head) {
            OddRow odd = Objects.requireNonNull(finder.odd(new CellRow(verdict.row()), false));
            if (verdict.action() != Verdict.Action.WRITE && odd.hasLabel()) {
                summed.add(odd.column());
            } else if (verdict.action() == Verdict.Action.WRITE && odd.word() == SumLabel.NONE) {
                habits.merge(odd.kind(), 1, Integer::sum);
            }
        }
        watches = watches(summed);
    }

    /** A test that many ordinary rows would meet is left out, since each such row leaves the fast path. */
    private Watch[] watches(Set<Integer> summed) {
        int last = table.columns(kind -> true).filter(table::isRequired).max().orElse(-1);
        int lastNumber = table.columns(CellKind.NUMBER::equals).max().orElse(0);
        List<Watch> all = new ArrayList<>();
        for (int i = 0, required = 0, full = 0, values = 0, texts = 0; i < table.width; i++) {
            boolean word = table.kind(i).isValue()
                    && isSeldom(table, i, cell -> cell.length() > 2 && cell.charAt(0) > '9')
                    && values++ < 2;
            boolean blank = (table.isRequired(i) && required++ < 2) || i == last;
            blank |= isSeldom(table, i, String::isEmpty) && (full++ < 2 || word);
            boolean named = (table.kind(i) == CellKind.TEXT && i < lastNumber && texts++ < 3) || i <= table.key;
            boolean label = named || summed.contains(i);
            boolean type = i == 0 && finder.hasControlRecords;
            if (blank || word || label || type) {
                all.add(new Watch(i, blank, word, label, type));
            }
        }
        return all.toArray(new Watch[0]);
    }

    private static boolean isSeldom(Rows rows, int column, Predicate<String> test) {
        return 10 * rows.count(row -> test.test(row.cell(column))) < rows.size();
    }

    static RowFilter of(LayoutDraft draft, boolean inferring) throws IOException {
        boolean allText = !draft.inferred
                && draft.format.columns().stream()
                        .allMatch(column -> column.type() == null || ColumnType.STRING.equals(column.type()));
        if (!draft.guesses || draft.width < 2 || draft.rows.isEmpty() || !draft.given.mayEndWithSums() || allText) {
            return RowFilter.NONE;
        }
        OddRowFinder finder = new OddRowFinder(draft);
        boolean whole = draft.isWhole();
        Rows rows = draft.rows.from(draft.data).where(row -> row.filled > 0 && !draft.isDecided(row));
        CellRow last = draft.rows.get(draft.rows.size() - 1);
        long tail = whole ? last.source.next() - END_BYTES : Long.MAX_VALUE;
        OddRowJudge trial = new OddRowJudge(draft, finder, new FrequentLabels(finder.table, rows), false);
        List<Verdict> head = trial.judgeAll(rows, tail);
        if (trial.hasHeadings) {
            // The first group's heading stands above any sum.
            head = new OddRowJudge(draft, finder, new FrequentLabels(finder.table, rows), true).judgeAll(rows, tail);
        }
        Set<Long> notData = new HashSet<>();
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
        Rows below = rows.from(1).where(row -> !notData.contains(row.source.start()));
        if (below.size() > 2) {
            new SumRule(draft, finder.table, trial.frequent).judgeFirst(rows.get(0), below);
        }
        return whole ? RowFilter.NONE : new OddRowFilter(draft, finder, inferring, trial, head);
    }

    @Override
    public boolean mayHold(byte[] data, Slices slices, int row) {
        for (Watch watch : watches) {
            if (isMet(watch, data, slices, row)) {
                return true;
            }
        }
        return false;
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
                        && !frequent.has(watch.column, data, from, to, excess(watch.column, slices, row)))
                || (watch.type && ControlRecords.mayBeType(data, from, to));
    }

    private int excess(int label, Slices slices, int row) {
        return frequent.excess(label, column -> {
            int cell = slices.cell(row, column);
            return slices.bounds[cell] < 0 ? 0 : slices.bounds[cell + 1] - slices.bounds[cell];
        });
    }

    @Override
    public boolean holds(FlatRow source) {
        OddRow odd = finder.odd(new CellRow(source), false);
        if (odd == null
                || frequent.has(odd)
                || (odd.word() == SumLabel.NONE && habits.getOrDefault(odd.kind(), 0) >= HABIT)) {
            return false;
        }

        boolean amongValues = table.kind(odd.column()).isValue();
        boolean mayBeData = switch (odd.kind()) {
            case GAP, MARGIN, LONE_CELL -> true;
            case LABEL, STATISTIC -> table.isComplete(odd.row()) && (!amongValues || odd.word() == SumLabel.NONE);
            default -> false;
        };
        return !(inferring && mayBeData);
    }

    @Override
    public boolean holdsAtEnd(FlatRow source) {
        CellRow row = new CellRow(source);
        return finder.odd(row, true) != null && (!inferring || table.isTrailer(row));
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
        held.forEach(row -> judge.judge(Objects.requireNonNull(finder.odd(new CellRow(row), true))));
        judge.add(following);
        return judge.take();
    }

    @Override
    public List<Verdict> finish() {
        judge.settle(true);
        return judge.take();
    }
}
