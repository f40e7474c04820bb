package dev.sluice.formats.sniff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.formats.sniff.OddRow.Kind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Learns which oddities are data in this file, as a payee named "Total" or a blank name may be. The reader does not hold back
 * rows with a common one, since each held row ends a piece. A sum under the same label still stands out by its longer numbers.
 *
 * <p>The judge teaches it in the file's order. Any thread may ask what is common, and what has become so stays so.
 */
final class FileHabits {
    /** An oddity is common if it is data so often in the head, or {@link #OFTEN} below it, and has not been a sum's. */
    private static final int OFTEN_IN_HEAD = 3;

    private static final int OFTEN = 200;
    private static final int MOST_VALUES = 10_000;

    /**
     * What rows that are alike have in common.
     *
     * @param label a hash of the label's first two words, or of its telling word alone
     * @param excess see {@link OrdinaryRows#excess}
     * @param texts how many cells of text a row has that lacks a required value; else -1
     */
    private record Sort(Kind kind, int column, int label, int excess, long texts) {
        Sort ofUsualLength() {
            return new Sort(kind, column, label, 0, texts);
        }
    }

    private final OrdinaryRows table;
    private final Set<Sort> common = ConcurrentHashMap.newKeySet();
    private final Map<Sort, Integer> counts = new HashMap<>();
    private final Set<Sort> sums = new HashSet<>();
    private final Set<String> values = new HashSet<>();

    /** Whether lone cells are headings, since one has stood between a sum and more data. */
    boolean hasHeadings;

    FileHabits(OrdinaryRows table) {
        this.table = table;
    }

    /** Counts a row that is data. The telling word counts once for each name, so that "All Souls" is like "All Saints". */
    void addValue(OddRow odd) {
        if (values.size() < MOST_VALUES && !isCommon(odd)) {
            values.add(key(odd));
            if (count(sort(odd, false)) == 1 && odd.word() != SumLabel.NONE) {
                count(sort(odd, true));
            }
        }
    }

    private int count(Sort sort) {
        int count = counts.merge(sort, 1, Integer::sum);
        learn(sort, count == OFTEN && sort.label != 0);
        return count;
    }

    /** Notes a row with a telling label that adds up, or is one of several statistics. */
    void addSum(OddRow odd) {
        sums.add(sort(odd, false).ofUsualLength());
        sums.add(sort(odd, true).ofUsualLength());
    }

    boolean hasBeenSum(OddRow odd) {
        return sums.contains(sort(odd, false).ofUsualLength());
    }

    /** Takes the rows so far as a sample of the file, which is then judged from its start. */
    void endHead() {
        counts.forEach((sort, count) -> learn(sort, count >= OFTEN_IN_HEAD));
        counts.clear();
        values.clear();
    }

    private void learn(Sort sort, boolean often) {
        if (often && !sums.contains(sort.ofUsualLength())) {
            common.add(sort);
        }
    }

    boolean isCommon(OddRow odd) {
        return common.contains(sort(odd, false)) || common.contains(sort(odd, true));
    }

    /** The same for the bytes of a complete row's label. */
    boolean isCommon(int column, byte[] data, int from, int to, int excess) {
        return common.contains(new Sort(Kind.NUMBERS, column, firstTwoWords(data, from, to), excess, -1))
                || common.contains(new Sort(Kind.NUMBERS, column, SumLabel.hashOfLabel(data, from, to), excess, -1));
    }

    /** Whether a row's telling label has been a value even once. */
    boolean hasBeenValue(OddRow odd) {
        return odd.word() != SumLabel.NONE
                && (values.contains(key(odd))
                        || common.contains(sort(odd, false).ofUsualLength()));
    }

    /** A name beside other text says nothing of the same word alone in its row. But a mean is checked by its numbers either way. */
    private static String key(OddRow odd) {
        boolean alone = odd.hasOnlyLabel() && odd.word() != SumLabel.MEAN;
        return odd.column() + " " + alone + odd.label().toLowerCase(Locale.ROOT);
    }

    private Sort sort(OddRow odd, boolean tellingWord) {
        long texts = table.isComplete(odd.row()) ? -1 : odd.row().texts();
        if (odd.word() == SumLabel.NONE) {
            return new Sort(odd.kind(), odd.column(), 0, 0, texts);
        }
        byte[] label = odd.label().getBytes(UTF_8);
        int hash = tellingWord ? SumLabel.hashOfLabel(label, 0, label.length) : firstTwoWords(label, 0, label.length);
        return new Sort(odd.kind(), odd.column(), hash, table.excess(odd.column(), odd.row()::bytes), texts);
    }

    private static int firstTwoWords(byte[] data, int from, int to) {
        int hash = 0;
        for (int at = from, spaces = 0; at < to && (data[at] != ' ' || ++spaces < 2); at++) {
            hash = 31 * hash + data[at];
        }
        return hash;
    }
}
