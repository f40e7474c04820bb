package dev.sluice.formats.sniff;

import dev.sluice.core.convert.Slices;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.formats.flat.FlatRow;
import dev.sluice.formats.flat.RowFilter;
import dev.sluice.formats.flat.RowTotals;
import dev.sluice.formats.flat.Verdict;
import dev.sluice.formats.sniff.OddRow.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the odd rows of a table. If the head is the whole file, their verdicts go straight into the layout. In a longer
 * file the reader holds them back for this filter, which judges them in order from the totals of the converted rows.
 */
final class OddRowFilter implements RowFilter {
    /** An oddity that is data this often in the head is a habit of the file, and is looked for no further. */
    private static final int HABIT = 3;

    private final TableProfile table;
    private final OddRowJudge judge;
    /** Whether the rows are read to infer their types, for which any row that may be data counts. */
    private final boolean inferring;
    /** Whether blank lines are so common that they set off no table. */
    private final boolean hasGaps;
    /** The sorts of odd rows that the head has shown to be data. */
    private final Set<String> dataSorts = new HashSet<>();

    private final List<Kind> dataKinds = new ArrayList<>();
    /** Whether the head has a total in a complete row. */
    private boolean hasMargins;

    // The few columns that are looked at in every row: ones that are seldom blank, seldom words, and may hold a label.
    private final int[] filled;
    private final int[] digits;
    private final int[] labels;

    private OddRowFilter(LayoutDraft draft, TableProfile table, boolean inferring, List<Verdict> head) {
        this.table = table;
        this.inferring = inferring;
        judge = new OddRowJudge(draft, table);
        hasGaps = 4 * draft.rows.from(draft.data).count(row -> row.filled() == 0) > draft.rows.size();
        Set<Integer> labelled = new HashSet<>(List.of(0, table.firstUsed));
        int lastNumber =
                table.where(i -> table.kind(i) == CellKind.NUMBER).max().orElse(0);
        table.where(i -> i < lastNumber && table.kind(i) == CellKind.TEXT)
                .limit(3)
                .forEach(labelled::add);
        for (Verdict verdict : head) {
            OddRow odd = Objects.requireNonNull(table.odd(verdict.row(), false));
            if (verdict.action() != Verdict.Action.WRITE) {
                hasMargins |= odd.kind() == Kind.MARGIN;
                labelled.add(odd.hasSumWord() ? odd.column() : 0);
            } else if (odd.hasSumWord()) {
                dataSorts.add(odd.sort());
            } else {
                dataKinds.add(odd.kind());
            }
        }
        // A test that many ordinary rows would meet is left out, since each such row leaves the fast path.
        int[] required = table.where(table::isRequired).toArray();
        IntStream outer = IntStream.range(0, required.length).filter(i -> i < 2 || i == required.length - 1);
        IntStream full =
                table.where(i -> isSeldom(table.sample, i, String::isEmpty)).limit(2);
        filled = IntStream.concat(outer.map(i -> required[i]), full).distinct().toArray();
        Predicate<String> word = cell -> cell.length() > 2 && cell.charAt(0) > '9';
        digits = table.where(i -> table.kind(i).isValue() && isSeldom(table.sample, i, word))
                .limit(2)
                .toArray();
        Rows ordinary = draft.body(40).where(row -> !isOpen(table.odd(row, false)));
        labels = table.where(i -> labelled.contains(i) && isSeldom(ordinary, i, SumWords::areIn))
                .toArray();
    }

    private static boolean isSeldom(Rows rows, int column, Predicate<String> test) {
        return 10 * rows.count(row -> test.test(row.cell(column))) < rows.size();
    }

    /** Whether a row is odd, and the head has not shown that such rows are data. */
    private boolean isOpen(@Nullable OddRow odd) {
        if (odd == null || dataSorts.contains(odd.sort())) {
            return false;
        } else if (odd.kind() == Kind.MARGIN && odd.label().contains(" ")) {
            // Each held row ends a piece, which names such as "All Saints" would do throughout a long file.
            return hasMargins;
        }
        return odd.hasSumWord() || Collections.frequency(dataKinds, odd.kind()) < HABIT;
    }

    static RowFilter of(LayoutDraft draft, boolean inferring) throws IOException {
        boolean allText = !draft.inferred
                && draft.format.columns().stream()
                        .allMatch(column -> column.type() == null || ColumnType.STRING.equals(column.type()));
        if (!draft.guesses
                || !draft.format.hasOneDelimitedTable()
                || draft.width < 2
                || !draft.given.mayEndWithSums()
                || allText) {
            return RowFilter.NONE;
        }
        TableProfile table = new TableProfile(draft);
        boolean whole = draft.head.isWhole(draft.rows);
        Rows rows =
                draft.rows.from(draft.data).where(row -> row.filled() > 0 && !draft.verdicts.containsKey(row.start()));
        List<Verdict> head = new OddRowJudge(draft, table).judgeAll(rows, whole);
        for (Verdict verdict : head) {
            if (verdict.action() != Verdict.Action.WRITE && (whole || inferring)) {
                draft.decide(verdict);
            } else if (verdict.action() == Verdict.Action.WRITE
                    && !verdict.rule().isEmpty()) {
                draft.report(verdict.row(), verdict.rule(), verdict.text());
            }
        }
        return whole ? RowFilter.NONE : new OddRowFilter(draft, table, inferring, head);
    }

    @Override
    public boolean mayHold(byte[] data, Slices slices, int row) {
        int[] bounds = slices.bounds;
        boolean odd = false;
        for (int column : filled) {
            int cell = slices.cell(row, column);
            odd |= bounds[cell] < 0 || bounds[cell] == bounds[cell + 1];
        }
        for (int column : digits) {
            int cell = slices.cell(row, column);
            odd |= bounds[cell] >= 0 && bounds[cell + 1] - bounds[cell] > 2 && isWordy(data, bounds[cell]);
        }
        for (int column : labels) {
            int cell = slices.cell(row, column);
            odd |= bounds[cell] >= 0 && SumWords.mayBeIn(data, bounds[cell], bounds[cell + 1]);
        }
        return odd;
    }

    /** Whether a field starts with a letter, or as a note or a drawn line does. */
    private static boolean isWordy(byte[] data, int from) {
        return (data[from] & 0xFF) > '9' || data[from] == '#' || data[from] == '*' || data[from + 1] == '-';
    }

    @Override
    public boolean holds(FlatRow row) {
        OddRow odd = table.odd(row, false);
        return odd != null
                && isOpen(odd)
                && !(inferring
                        && switch (odd.kind()) {
                            case GAP, MARGIN, LONE_CELL -> true;
                            default -> odd.kind() == Kind.LABEL && !odd.hasSumWord() && table.fits(row);
                        });
    }

    @Override
    public boolean holdsAtEnd(FlatRow row) {
        return table.odd(row, true) != null && (!inferring || table.isTrailer(row));
    }

    @Override
    public boolean mayStartTable(FlatRow row) {
        OddRow odd = table.odd(row, false);
        long distinct =
                row.fields().stream().filter(cell -> !cell.isBlank()).distinct().count();
        return !hasGaps
                && !table.header.isEmpty()
                && !row.fields().equals(table.header)
                && distinct == row.filled()
                && (table.namesMeasures(row, 1)
                        || (row.width() != table.width
                                && distinct > 2
                                && CellKind.isText(row)
                                && !row.raw().contains(", ")))
                && (odd == null || odd.kind() != Kind.NOTE);
    }

    @Override
    public List<Verdict> judge(List<FlatRow> held, RowTotals following) {
        held.forEach(row -> judge.judge(Objects.requireNonNull(table.odd(row, true))));
        judge.add(following);
        return judge.take(false);
    }

    @Override
    public List<Verdict> finish() {
        return judge.take(true);
    }
}
