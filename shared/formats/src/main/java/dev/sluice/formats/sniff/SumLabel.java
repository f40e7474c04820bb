package dev.sluice.formats.sniff;

import static java.lang.Character.isDigit;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.vector.Swar;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.regex.Pattern;

/** How surely a cell's words announce a sum. Only in a column of text does a label need such words. */
enum SumLabel {
    NONE,
    /** "Average", "Max", "Closing balance" and the like. */
    STATISTIC,
    /** It may as well be a name, such as "Total" or "All Saints". */
    AMBIGUOUS,
    /** "East Total", "Summe". */
    CLEAR,
    /** It is a sum's even if nothing adds up: "Grand Total", "Subtotal", "Total:". */
    CERTAIN;

    private static final Set<String> WORDS =
            Set.of(("all total totals totale totalt totaal subtotal subtotals sub-total"
                            + " sous-total subtotaal sum suma soma summa summe gesamt insgesamt gesamtsumme zwischensumme ergebnis"
                            + " zusammen gesamtergebnis razem celkem toplam ukupno összesen yhteensä итого всего 合計 合计 总计 小計 小计 합계")
                    .split(" "));
    private static final Pattern STATISTICS = Pattern.compile(
            "(?iu)(average|avg|mean|median|mittel(wert)?|durchschnitt|moyenne|promedio|m[eé]dia"
                    + "|min(imum)?|max(imum)?|st(d|andard)\\W*dev(iation)?"
                    + "|(opening|closing|beginning|ending) balance|balance (brought|carried) forward|(anfangs|end)saldo)\\W*");
    private static final String DECORATION = " :*()";
    private static final int MOST_WORDS = 6;

    /** A bit for the hash of each word's first and last four bytes. */
    private static final BitSet ENDS = new BitSet();

    static {
        for (String word : WORDS) {
            String capitals = word.toUpperCase(Locale.ROOT);
            for (String spelling : List.of(word, capitals, capitals.charAt(0) + word.substring(1))) {
                byte[] bytes = (" " + spelling + " ").getBytes(UTF_8);
                ENDS.set(hash(bytes, 1, bytes.length));
                ENDS.set(hash(bytes, bytes.length - 1 - Integer.BYTES, bytes.length));
            }
        }
    }

    static SumLabel of(String cell) {
        if (!hasWord(cell)) {
            return STATISTICS.matcher(cell).matches() ? STATISTIC : NONE;
        } else if (cell.matches("(?is)(grand|sub|sous|zwischen).*|.*:")) {
            return CERTAIN;
        }
        return cell.matches("(?i)(totale?|suma?|soma|all)\\b[^:]*|.* all") ? AMBIGUOUS : CLEAR;
    }

    /** Whether a cell is short, and starts or ends with a word for sums. */
    static boolean hasWord(String cell) {
        if (cell.isEmpty()
                || (isDigit(cell.charAt(cell.length() - 1)) && cell.indexOf(' ') < 0 && cell.indexOf(':') < 0)) {
            return false;
        }
        List<Object> words = Collections.list(new StringTokenizer(cell.toLowerCase(Locale.ROOT), DECORATION));
        return !words.isEmpty()
                && words.size() <= MOST_WORDS
                && (WORDS.contains(words.get(0)) || WORDS.contains(words.get(words.size() - 1)));
    }

    /** A quick test on a field's bytes, which is true at least where it starts or ends with such a word. */
    static boolean mayBeIn(byte[] data, int from, int to) {
        boolean digits = (char) (data[from] - '0') < 10 && (char) (data[to - 1] - '0') < 10;
        return !digits
                && to - from > 2
                && (ENDS.get(hash(data, from, to))
                        || ENDS.get(hash(data, Math.max(from, to - Integer.BYTES), to))
                        || data[to - 1] == ':');
    }

    /** Hashes four bytes, or three and a space, without regard to the case of ASCII letters. */
    private static int hash(byte[] data, int from, int to) {
        int four = to - from > 3
                ? Swar.getInt(data, from)
                : data[from] & 0xFF | (data[from + 1] & 0xFF) << 8 | (data[from + 2] & 0xFF) << 16;
        return (four | 0x20202020) * 0x9E3779B1 >>> 13;
    }
}
