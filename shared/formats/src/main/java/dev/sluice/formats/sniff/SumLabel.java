package dev.sluice.formats.sniff;

import static java.lang.Character.isDigit;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.vector.Swar;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How surely a cell's words announce a sum or a statistic. Only in a column of text does a label need such words. */
enum SumLabel {
    NONE(""),
    LEAST("min,minimum,lowest"),
    GREATEST("max,maximum,highest"),
    STATISTIC("median,stdev,stddev,std dev,std. dev.,standard deviation"),
    MEAN("average,avg,avg.,mean,mittel,mittelwert,durchschnitt,moyenne,promedio,media,média"),
    /** "Opening balance" or "Balance transfer", which may be an entry like any other. */
    BALANCE("brought forward"),
    CLOSING("closing balance,ending balance,carried forward,balance carried forward,endsaldo,saldo final,solde final"),
    /** It may as well be a name, such as "Total" or "All Saints". */
    AMBIGUOUS(""),
    /** "East Total", "Summe". */
    CLEAR(""),
    /** It is a sum's even if nothing adds up: "Grand Total", "Subtotal", "Total:". */
    CERTAIN("");

    private static final Set<String> WORDS =
            Set.of(("all total totals totale totalt totaal subtotal subtotals sub-total"
                            + " sous-total subtotaal sum suma soma summa summe gesamt insgesamt gesamtsumme zwischensumme ergebnis"
                            + " zusammen gesamtergebnis razem celkem toplam ukupno összesen yhteensä итого всего 合計 合计 总计 小計 小计 합계")
                    .split(" "));
    private static final Set<String> BALANCES = Set.of("balance", "saldo", "anfangssaldo", "solde");
    private static final Map<String, SumLabel> STATISTICS = Stream.of(values())
            .flatMap(kind -> kind.labels.stream().map(label -> Map.entry(label, kind)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    private static final Predicate<String> CERTAIN_FORM = Pattern.compile(
                    "(?s)(grand|sub|sous|zwischen|total:).*|total g[eé](n[eé])?ral|.*:")
            .asMatchPredicate();
    private static final Predicate<String> AMBIGUOUS_FORM =
            Pattern.compile("(totale?|suma?|soma|all)\\b[^:]*|.* all").asMatchPredicate();

    private static final int FIRST_COLUMNS = 5;
    private static final String DECORATION = " :*()";
    private static final int MOST_WORDS = 6;

    /** A bit for the hash of each word's first and last four bytes, and of each statistic's first four and length. */
    private static final BitSet ENDS = new BitSet();

    static {
        for (String label : STATISTICS.keySet()) {
            byte[] bytes = label.getBytes(UTF_8);
            ENDS.set(hash(bytes, 0, bytes.length) + bytes.length);
        }
        for (String word : WORDS) {
            String capitals = word.toUpperCase(Locale.ROOT);
            for (String spelling : List.of(word, capitals, capitals.charAt(0) + word.substring(1))) {
                byte[] bytes = (" " + spelling + " ").getBytes(UTF_8);
                ENDS.set(hash(bytes, 1, bytes.length));
                ENDS.set(hash(bytes, bytes.length - 1 - Integer.BYTES, bytes.length));
            }
        }
    }

    /** The labels of this kind that are known by their whole text. */
    private final List<String> labels;

    SumLabel(String labels) {
        this.labels = labels.isEmpty() ? List.of() : List.of(labels.split(","));
    }

    /** A label is a statistic's name, or is short and has a word for balances, or starts or ends with one for sums. */
    static SumLabel of(String cell) {
        if (cell.isEmpty()
                || (isDigit(cell.charAt(cell.length() - 1)) && cell.indexOf(' ') < 0 && cell.indexOf(':') < 0)) {
            return NONE;
        }
        String small = cell.toLowerCase(Locale.ROOT).replace('\u00A0', ' ');
        List<Object> words = Collections.list(new StringTokenizer(small, DECORATION));
        if (words.isEmpty() || words.size() > MOST_WORDS) {
            return NONE;
        } else if (!WORDS.contains(words.get(0)) && !WORDS.contains(words.get(words.size() - 1))) {
            SumLabel other = small.endsWith(" average") ? MEAN : Collections.disjoint(BALANCES, words) ? NONE : BALANCE;
            return STATISTICS.getOrDefault(small.replace(":", "").strip(), other);
        } else if (CERTAIN_FORM.test(small)) {
            return CERTAIN;
        }
        return AMBIGUOUS_FORM.test(small) ? AMBIGUOUS : CLEAR;
    }

    boolean isStatistic() {
        return this != NONE && !isSum();
    }

    boolean isSum() {
        return compareTo(AMBIGUOUS) >= 0;
    }

    /** The column of a row's label, among the first cells or beside a blank one; or -1. */
    static int column(CellRow row) {
        for (int column = 0; column < row.width; column++) {
            boolean placed = column < FIRST_COLUMNS
                    || (row.filled < row.width && (row.isBlank(column - 1) || row.isBlank(column + 1)));
            SumLabel word = placed ? of(row.cell(column)) : NONE;
            // In "All,Minimum", the first word only says of what the row is the minimum.
            if (word != NONE
                    && !(row.cell(column).equalsIgnoreCase("all")
                            && STATISTICS.containsKey(row.cell(column + 1).toLowerCase(Locale.ROOT)))) {
                // A sum's numbers stand after it. Beside a plain label they may stand before it, or be durations or
                // sizes.
                boolean plain = word == CERTAIN || !row.cell(column).contains(" ");
                return row.hasNumberAfter(word.isSum() ? column : -1) || (plain && row.hasDigitsBeside(column))
                        ? column
                        : -1;
            }
        }
        return -1;
    }

    /**
     * A quick test on a field's bytes. At least where it is a label other than a mere {@link #BALANCE} or a longer name for a {@link #MEAN}, this is not 0, but a hash
     * of the telling word at either end.
     */
    static int hashOfLabel(byte[] data, int from, int to) {
        boolean digits = (char) (data[from] - '0') < 10 && (char) (data[to - 1] - '0') < 10;
        if (digits || to - from < 3) {
            return 0;
        }
        int start = hash(data, from, to);
        int end = hash(data, Math.max(from, to - Integer.BYTES), to);
        // No hash of an end is negative, so each part is 0 only if its end has no word.
        return (ENDS.get(start) || ENDS.get(start + to - from) ? start + 1 : 0)
                + (ENDS.get(end) || data[to - 1] == ':' ? 31 * (end + 1) : 0);
    }

    /** Hashes four bytes, or three and a space, without regard to the case of ASCII letters. */
    private static int hash(byte[] data, int from, int to) {
        int four = to - from > 3
                ? Swar.getInt(data, from)
                : data[from] & 0xFF | (data[from + 1] & 0xFF) << 8 | (data[from + 2] & 0xFF) << 16;
        return (four | 0x20202020) * 0x9E3779B1 >>> 13;
    }
}
