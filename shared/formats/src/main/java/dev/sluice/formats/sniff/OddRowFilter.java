package dev.sluice.formats.sniff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.convert.Slices;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.formats.flat.FlatRow;
import dev.sluice.formats.flat.RowFilter;
import dev.sluice.formats.flat.RowTotals;
import dev.sluice.formats.flat.Verdict;
import dev.sluice.formats.sniff.OddRow.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Has a table's odd rows judged. If the head is the whole file, their verdicts go straight into the layout. In a longer
 * file the reader holds them back for this filter, which judges them in order from the totals of the converted rows.
 */
final class OddRowFilter implements RowFilter {
    /** An oddity that is data this often in the head is a habit of the file, and is looked for no further. */
    private static final int HABIT = 3;

    private final LayoutDraft draft;
    private final OddRowFinder finder;
    private final OddRowJudge judge;
    /** Whether the rows are read to infer their types, for which any row that may be data counts. */
    private final boolean inferring;
    /** Whether blank lines are so common that they set off no table. */
    private final boolean hasGaps;
    /** The sorts of odd rows that the head has shown to be data. */
    private final Set<String> habits = new HashSet<>();

    /** The few columns that are looked at in every row. */
    private final Watch[] watches;

    /**
     * What is looked for in a column.
     *
     * @param blank an empty cell
     * @param word a cell that starts with a letter, or as a note or a drawn line does
     * @param label a word for sums
     * @param type the type of a control record, unlike this one of data
     */
    private record Watch(int column, boolean blank, boolean word, boolean label, byte @Nullable [] type) {
        boolean isMet(byte[] data, int from, int to) {
            if (from < 0 || from == to) {
                return blank;
            }
            int first = data[from] & 0xFF;
            return (word && (first > '9' || first == '#' || first == '*' || data[from + 1] == '-') && to - from > 2)
                    || (label && SumLabel.mayBeIn(data, from, to))
                    || (type != null
                            && ControlRecords.INITIALS.indexOf(first) >= 0
                            && !Arrays.equals(data, from, to, type, 0, type.length));
        }
    }

    private OddRowFilter(LayoutDraft draft, OddRowFinder finder, boolean inferring, List<Verdict> head) {
        this.draft = draft;
        this.finder = finder;
        this.inferring = inferring;
        judge = new OddRowJudge(draft, finder);
        hasGaps = 4 * draft.rows.from(draft.data).count(row -> row.filled == 0) > draft.rows.size();
        Set<Integer> labelled = new HashSet<>(List.of(0, finder.key));
        int lastNumber = finder.columns(CellKind.NUMBER::equals).max().orElse(0);
        finder.columns(CellKind.TEXT::equals)
                .filter(i -> i < lastNumber)
                .limit(3)
                .forEach(labelled::add);
        Map<Kind, Integer> counts = new HashMap<>();
        for (Verdict verdict : head) {
            OddRow odd = Objects.requireNonNull(finder.odd(new CellRow(verdict.row()), false));
            if (verdict.action() != Verdict.Action.WRITE) {
                labelled.add(odd.hasSumWord() ? odd.column() : 0);
            } else if (odd.hasSumWord() || counts.merge(odd.kind(), 1, Integer::sum) >= HABIT) {
                habits.add(odd.sort());
            }
        }
        watches = watches(labelled);
    }

    /** A test that many ordinary rows would meet is left out, since each such row leaves the fast path. */
    private Watch[] watches(Set<Integer> labelled) {
        Rows sample = finder.table.rows;
        Rows ordinary = draft.body(40).where(row -> !isOpen(finder.odd(row, false)));
        int last = finder.columns(kind -> true).filter(finder::isRequired).max().orElse(-1);
        List<Watch> all = new ArrayList<>();
        for (int i = 0, required = 0, full = 0, values = 0; i < finder.width; i++) {
            boolean blank = (finder.isRequired(i) && required++ < 2) || i == last;
            blank |= isSeldom(sample, i, String::isEmpty) && full++ < 2;
            boolean word = finder.table.kind(i).isValue()
                    && isSeldom(sample, i, cell -> cell.length() > 2 && cell.charAt(0) > '9')
                    && values++ < 2;
            boolean label = labelled.contains(i) && isSeldom(ordinary, i, SumLabel::hasWord);
            byte[] type = i > 0 || finder.recordType == null ? null : finder.recordType.getBytes(UTF_8);
            if (blank || word || label || type != null) {
                all.add(new Watch(i, blank, word, label, type));
            }
        }
        return all.toArray(new Watch[0]);
    }

    private static boolean isSeldom(Rows rows, int column, Predicate<String> test) {
        return 10 * rows.count(row -> test.test(row.cell(column))) < rows.size();
    }

    /** Whether a row is odd, and not known to be data. Each held row ends a piece, as names like "All Saints" would do throughout. */
    private boolean isOpen(@Nullable OddRow odd) {
        return odd != null && !habits.contains(odd.sort()) && !(odd.kind() == Kind.MARGIN && judge.sums.isValue(odd));
    }

    static RowFilter of(LayoutDraft draft, boolean inferring) throws IOException {
        boolean allText = !draft.inferred
                && draft.format.columns().stream()
                        .allMatch(column -> column.type() == null || ColumnType.STRING.equals(column.type()));
        if (!draft.guesses || draft.width < 2 || !draft.given.mayEndWithSums() || allText) {
            return RowFilter.NONE;
        }
        OddRowFinder finder = new OddRowFinder(draft);
        boolean whole = draft.isWhole();
        Rows rows = draft.rows.from(draft.data).where(row -> row.filled > 0 && !draft.isDecided(row));
        long end = rows.isEmpty()
                ? 0
                : draft.rows.get(draft.rows.size() - 1).source.next();
        List<Verdict> head = new OddRowJudge(draft, finder).judgeAll(rows, whole ? end - END_BYTES : Long.MAX_VALUE);
        for (Verdict verdict : head) {
            if (verdict.action() != Verdict.Action.WRITE && (whole || inferring)) {
                draft.decide(verdict);
            } else if (verdict.action() == Verdict.Action.WRITE
                    && !verdict.rule().isEmpty()) {
                draft.report(new CellRow(verdict.row()), verdict.rule(), verdict.text());
            }
        }
        return whole ? RowFilter.NONE : new OddRowFilter(draft, finder, inferring, head);
    }

    @Override
    public boolean mayHold(byte[] data, Slices slices, int row) {
        for (Watch watch : watches) {
            int cell = slices.cell(row, watch.column);
            if (watch.isMet(data, slices.bounds[cell], slices.bounds[cell + 1])) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean holds(FlatRow source) {
        OddRow odd = finder.odd(new CellRow(source), false);
        if (odd == null || !isOpen(odd)) {
            return false;
        }
        boolean mayBeData = switch (odd.kind()) {
            case GAP, MARGIN, LONE_CELL -> true;
            case LABEL -> !odd.hasSumWord() && finder.isComplete(odd.row());
            default -> false;
        };
        return !(inferring && mayBeData);
    }

    @Override
    public boolean holdsAtEnd(FlatRow source) {
        CellRow row = new CellRow(source);
        return finder.odd(row, true) != null && (!inferring || finder.isTrailer(row));
    }

    @Override
    public boolean mayStartTable(FlatRow source) {
        CellRow row = new CellRow(source);
        OddRow odd = finder.odd(row, false);
        long distinct = source.fields().stream()
                .filter(cell -> !cell.isBlank())
                .distinct()
                .count();
        boolean resized = row.width != finder.width && distinct > 2 && row.isText() && !row.raw.contains(", ");
        return !hasGaps
                && draft.header != null
                && !row.repeats(draft.header)
                && distinct == row.filled
                && (resized || finder.namesMeasures(row, 1))
                && (odd == null || odd.kind() != Kind.NOTE);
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
