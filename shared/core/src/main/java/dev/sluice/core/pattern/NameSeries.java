package dev.sluice.core.pattern;

import java.util.Locale;

/** Names that differ only in their digits, such as {@code part-9.csv} and {@code part-10.csv}, are one series. */
public final class NameSeries {
    private NameSeries() {}

    /** A {@link Glob} for the series of a name. It is the same for all of its names. */
    public static String pattern(String name) {
        return name.replaceAll("[\\d?*]+", "*");
    }

    /** What the names of one series have in common, whatever the case of their letters. */
    public static String key(String name) {
        return pattern(name).toLowerCase(Locale.ROOT);
    }
}
