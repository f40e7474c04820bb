package dev.sluice.cobol;

import dev.sluice.core.feed.FixedSpec;
import dev.sluice.core.feed.PrefixSpec;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a file marks off its records.
 *
 * @param length that of every record, if they are {@code FIXED}
 * @param padded whether the unused items of an OCCURS keep their space; null if that is not known
 */
record RecordFormat(
        Kind kind,
        int length,
        @Nullable PrefixSpec rdw,
        @Nullable PrefixSpec bdw,
        @Nullable Boolean padded) {
    enum Kind {
        PREFIXED,
        LINES,
        FIXED,
        /** Each is as long as its type and its counts make it. */
        DERIVED
    }

    static RecordFormat of(Kind kind, int length) {
        return new RecordFormat(kind, length, null, null, null);
    }

    RecordFormat withPadding(@Nullable Boolean known) {
        return new RecordFormat(kind, length, rdw, bdw, known);
    }

    boolean isPadded() {
        return Boolean.TRUE.equals(padded);
    }

    /** The feed's {@code fixed} section. */
    Map<String, Object> settings() {
        Map<String, Object> settings = new LinkedHashMap<>();
        switch (kind) {
            case FIXED -> settings.put("recordLength", length);
            case DERIVED -> settings.put("derivedLength", true);
            case PREFIXED -> settings.put("rdw", Objects.requireNonNull(rdw));
            default -> settings.put("unit", FixedSpec.Unit.BYTES);
        }
        if (bdw != null) {
            settings.put("bdw", bdw);
        }
        return settings;
    }

    String description() {
        return switch (kind) {
            case FIXED -> "of " + length + " bytes";
            case LINES -> "that are lines";
            case DERIVED -> "whose lengths follow from their content";
            case PREFIXED ->
                bdw == null ? "with length prefixes (RDW)" : "with length prefixes, in blocks (RDW and BDW)";
        };
    }
}
