package dev.sluice.formats.sniff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.feed.DelimitedSpec;
import dev.sluice.formats.flat.FileHead;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Rule escape: a backslash is the escape if that mends rows, and outside quotes only if that mends more. */
public final class EscapeRule {
    private EscapeRule() {}

    /** The settings that best read the head's rows, and some later ones that have a backslash before a quote. */
    public static Map<String, Object> settings(DelimitedSpec dialect, FileHead head, List<String> later)
            throws IOException {
        Rows first = Rows.of(head, dialect);
        int width = first.where(row -> !row.raw.contains("\\")).usualWidth();
        List<String> rows = Stream.concat(first.stream().map(row -> row.raw), later.stream())
                .filter(raw -> raw.contains("\\"))
                .distinct()
                .toList();
        if (rows.isEmpty()
                || head.isSheet()
                || dialect.escape() != null
                || String.valueOf(dialect.delimiter()).contains("\\")) {
            return Map.of();
        }
        DelimitedSpec escaping = dialect.with("escape", "\\");
        int none = sound(dialect, rows, width);
        int inQuotes = sound(escaping.with("escapeUnquoted", false), rows, width);
        if (sound(escaping, rows, width) > Math.max(none, inQuotes)) {
            return Map.of("escape", "\\");
        }
        return inQuotes > none ? new TreeMap<>(Map.of("escape", "\\", "escapeUnquoted", false)) : Map.of();
    }

    private static int sound(DelimitedSpec dialect, List<String> rows, int width) throws IOException {
        int sound = 0;
        for (String raw : rows) {
            CellRow row =
                    Rows.of(FileHead.of(raw.getBytes(UTF_8), true), dialect).get(0);
            // Without an escape, a quote between quotes is doubled. The reader forgives some that are not.
            boolean forgiven = dialect.escape() == null
                    && row.source.quoted()
                    && row.source.fields().stream().anyMatch(field -> field.contains("\\\"") && !row.quotes(field));
            sound += row.source.broken() || forgiven || (width > 1 && row.width != width) ? 0 : 1;
        }
        return sound;
    }
}
