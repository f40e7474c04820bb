package dev.sluice.formats.sniff;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Learns which labels are frequent values, as "All Saints" or a payee named "Total" may be. Their rows are data without being
 * judged, since each held row ends a piece. A sum under the same label still stands out by its longer numbers.
 *
 * <p>The judge teaches it in the file's order, and any thread may ask. What has become frequent stays so.
 */
final class FrequentLabels {
    private static final int OFTEN = 200;
    private static final int MOST_VALUES = 10_000;

    /**
     * What rows that are alike have in common.
     *
     * @param label a hash of the label's first two words, or of its telling word alone
     * @param excess by how many bytes their numbers are longer than any in the head
     * @param complete whether they lack no required value
     */
    private record Sort(int column, int label, int excess, boolean complete) {
        Sort ofUsualLength() {
            return new Sort(column, label, 0, complete);
        }
    }

    private final Map<Sort, Integer> counts = new ConcurrentHashMap<>();
    private final Set<String> values = new HashSet<>();
    private final Set<Sort> sums = new HashSet<>();
    private final OrdinaryRows table;

    private final Rows head;

    /** The length of the head's longest number in each column. It is found when a row first has a label. */
    private volatile int[] longest = {};

    FrequentLabels(OrdinaryRows table, Rows head) {
        this.table = table;
        this.head = head;
    }

    /** Counts a row that is data. The telling word counts once for each name, so that "All Souls" is like "All Saints". */
    void addValue(OddRow odd) {
        if (odd.word() != SumLabel.NONE && !has(odd) && values.size() < MOST_VALUES) {
            values.add(kindAndLabel(odd));
            if (count(sort(odd, false)) == 1) {
                count(sort(odd, true));
            }
        }
    }

    private int count(Sort sort) {
        return sums.contains(sort.ofUsualLength()) ? 0 : counts.merge(sort, 1, Integer::sum);
    }

    void addSum(OddRow odd) {
        sums.add(sort(odd, false).ofUsualLength());
        sums.add(sort(odd, true).ofUsualLength());
    }

    /** Takes the head as a sample of the file: a label that is a value a few times there, and never a sum's, is frequent. */
    void extrapolate(int times) {
        counts.replaceAll((sort, count) -> count >= times && !sums.contains(sort.ofUsualLength()) ? OFTEN : 0);
        values.clear();
    }

    boolean has(OddRow odd) {
        return odd.word() != SumLabel.NONE && (isOften(sort(odd, false)) || isOften(sort(odd, true)));
    }

    /** The same for the bytes of a complete row's label. */
    boolean has(int column, byte[] data, int from, int to, int excess) {
        return isOften(new Sort(column, firstTwoWords(data, from, to), excess, true))
                || isOften(new Sort(column, SumLabel.hashOfLabel(data, from, to), excess, true));
    }

    /** Whether a row's label has been a value even once. Only the judge may ask. */
    boolean hasBeenValue(OddRow odd) {
        return odd.word() != SumLabel.NONE
                && (values.contains(kindAndLabel(odd))
                        || isOften(sort(odd, false).ofUsualLength()));
    }

    private static String kindAndLabel(OddRow odd) {
        return odd.kind() + odd.label().toLowerCase(Locale.ROOT);
    }

    private boolean isOften(Sort sort) {
        return counts.getOrDefault(sort, 0) >= OFTEN;
    }

    private Sort sort(OddRow odd, boolean tellingWord) {
        byte[] label = odd.label().getBytes(UTF_8);
        int hash = tellingWord ? SumLabel.hashOfLabel(label, 0, label.length) : firstTwoWords(label, 0, label.length);
        return new Sort(odd.column(), hash, excess(odd), table.isComplete(odd.row()));
    }

    int excess(OddRow odd) {
        return excess(odd.column(), column -> length(odd.row(), column));
    }

    /** The excess of the numbers after a label's column, given the length of each cell. */
    int excess(int label, IntUnaryOperator length) {
        int[] usual = longest.length == 0 ? measureHead() : longest;
        int excess = 0;
        for (int column = label + 1; column < usual.length; column++) {
            excess += Math.max(0, length.applyAsInt(column) - usual[column]);
        }
        return excess;
    }

    private int[] measureHead() {
        Rows rows = head.where(row -> SumLabel.column(row) < 0);
        longest = IntStream.range(0, table.width)
                .map(i -> table.kind(i) == CellKind.NUMBER
                        ? rows.stream().mapToInt(row -> length(row, i)).max().orElse(0)
                        : Integer.MAX_VALUE)
                .toArray();
        return longest;
    }

    private static int length(CellRow row, int column) {
        return column < row.width ? row.source.fields().get(column).getBytes(UTF_8).length : 0;
    }

    private static int firstTwoWords(byte[] data, int from, int to) {
        int hash = 0;
        for (int at = from, spaces = 0; at < to && (data[at] != ' ' || ++spaces < 2); at++) {
            hash = 31 * hash + data[at];
        }
        return hash;
    }
}
