package dev.sluice.formats.flat;

import dev.sluice.core.feed.DelimitedSpec;
import dev.sluice.core.feed.FlatColumnSpec;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.core.vector.Swar;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** How the fields of a delimited file are written, in the file's encoding. */
final class Dialect {
    static final int NONE = 1 << 8;

    final String delimiterText;
    final String quoteText;
    final byte[] delimiter;

    /** Empty if nothing is quoted. */
    final byte[] quote;

    /** A byte, or {@link #NONE}. */
    final int escape;

    /** The same for fields without quotes. */
    final int plainEscape;

    final boolean multiline;
    /** Whether quotes join lines even if each would be a whole row. */
    private final boolean alwaysJoins;

    final boolean skipsSpaces;

    /** Empty unless some column has its own delimiter or ignores quotes. */
    private final byte[][] delimiters;

    private final boolean[] quoted;

    Dialect(DelimitedSpec spec, List<FlatColumnSpec> columns, TextCodec codec) {
        delimiterText = Objects.requireNonNullElse(spec.delimiter(), ",");
        skipsSpaces = spec.skipsSpaces();
        delimiter = codec.encode(delimiterText);
        quoteText = Objects.requireNonNullElse(spec.quote(), "\"");
        quote = codec.encode(quoteText);
        byte[] escaping = codec.encode(Objects.requireNonNullElse(spec.escape(), ""));
        escape = escaping.length == 0 || Arrays.equals(escaping, quote) ? NONE : escaping[0];
        plainEscape = Boolean.FALSE.equals(spec.escapeUnquoted()) ? NONE : escape;
        alwaysJoins = Boolean.TRUE.equals(spec.multiline());
        multiline = !Boolean.FALSE.equals(spec.multiline());
        delimiters = new byte[columns.size()][];
        quoted = new boolean[columns.size()];
        for (int i = 0; i < columns.size(); i++) {
            String own = columns.get(i).delimiter();
            delimiters[i] = own == null || i == columns.size() - 1 ? delimiter : codec.encode(own);
            quoted[i] = !Boolean.FALSE.equals(columns.get(i).quoted());
        }
    }

    byte[] delimiterAfter(int field) {
        return field < delimiters.length ? delimiters[field] : delimiter;
    }

    boolean mayQuote(int field) {
        return quote.length > 0 && (field >= quoted.length || quoted[field]);
    }

    /** Whether all fields are written alike, with a one-byte quote if any, and no escape. */
    boolean isUniform() {
        return delimiters.length == 0 && quote.length <= 1 && escape == NONE && !skipsSpaces;
    }

    /** Whether this byte can be escaped. Before any other byte, the escape character is literal text. */
    boolean isEscapable(byte value) {
        return value == escape
                || value == delimiter[0]
                || FastPathScanner.isLineEnd(value)
                || quote.length > 0 && value == quote[0];
    }

    /**
     * Whether a multiline record is more likely several rows with stray quotes, because each line has a full row's
     * delimiters. Prose does not count: it has a space after its commas.
     */
    boolean isRowPerLine(byte[] data, int from, int to, int width) {
        int fields = 1;
        // Backwards, since the first line of a true record often has all its delimiters, and the last seldom.
        for (int at = to - 1; at >= from && !alwaysJoins && delimiter.length == 1; at--) {
            if (data[at] == delimiter[0] && (skipsSpaces || data[at + 1] != ' ')) {
                fields++;
            } else if (FastPathScanner.isLineEnd(data[at]) && !FastPathScanner.isLineEnd(data[at - 1])) {
                if (fields != width) {
                    return false;
                }
                fields = 1;
            }
        }
        return fields == width && width > 1 && delimiter[0] != ' ';
    }

    /** Appends the range at {@code bounds[at]} to the buffer without its escapes, and points the range at the copy. */
    void unescape(GrowableBytes buffer, int[] bounds, int at, boolean inQuotes) {
        int to = bounds[at + 1];
        byte[] data = buffer.reserve(to - bounds[at]);
        int size = buffer.size();
        int from = bounds[at];
        bounds[at] = size;
        long quotes = Swar.repeat(inQuotes ? quote[0] : escape);
        long escapes = escape == NONE ? quotes : Swar.repeat(escape);
        while (from < to) {
            long word = Swar.getLong(data, from);
            long found = (Swar.zeros(word ^ quotes) | Swar.zeros(word ^ escapes)) & Swar.HIGH_BITS;
            int plain = Math.min(to - from, Long.numberOfTrailingZeros(found) >>> 3);
            if (plain > 0) {
                Swar.putLong(data, size, word);
                size += plain;
                from += plain;
                continue;
            } else if (data[from] == escape && from + 1 < to && isEscapable(data[from + 1])) {
                from++;
            } else if (inQuotes
                    && data[from] == quote[0]
                    && Arrays.equals(data, from, Math.min(to, from + quote.length), quote, 0, quote.length)) {
                System.arraycopy(quote, 0, data, size, quote.length);
                size += quote.length;
                from += 2 * quote.length;
                continue;
            }
            data[size++] = data[from++];
        }
        buffer.resize(size);
        bounds[at + 1] = size;
    }
}
