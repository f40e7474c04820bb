package dev.sluice.formats.archive;

import dev.sluice.core.input.Member;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges by their paths whether two files are parts of one table, as north.csv and south.csv are, and customers.csv and products.csv are not. */
final class PartNames {
    private static final List<String> TIMES = Stream.concat(Stream.of(Month.values()), Stream.of(DayOfWeek.values()))
            .map(time -> time.name().toLowerCase(Locale.ROOT))
            .toList();

    /** Regions, codes of one or two letters, and the names that the command split gives. */
    private static final String PART = "(north|south)?(east|west)?(ern)?|central|mid(west)?|emea|apac|amer|latam|usa"
            + "|africa|americas?|asia|europe|oceania|pacific|x?[a-z]{2}|[a-z]";

    /** Tables are mostly named in the plural. The other endings are those of address, status, Paris and Texas. */
    private static final String PLURAL = "[a-z]{2,}[^suia]s";

    private PartNames() {}

    /** They are if they differ only in words for times and regions, or if both files are named after one table and no other. */
    static boolean suggestOneTable(String some, String other) {
        Set<String> first = words(some);
        Set<String> second = words(other);
        List<String> differing = Stream.concat(first.stream(), second.stream())
                .filter(word -> first.contains(word) != second.contains(word) && !namesPart(word))
                .toList();
        Set<String> fileName = words(Member.fileName(other));
        return differing.isEmpty()
                || differing.stream().noneMatch(word -> word.matches(PLURAL))
                        && words(Member.fileName(some)).stream()
                                .anyMatch(word -> word.matches(PLURAL) && fileName.contains(word));
    }

    private static boolean namesPart(String word) {
        return word.matches(PART) || TIMES.stream().anyMatch(time -> time.startsWith(word));
    }

    /** Without the extension, and without the value of a partition such as {@code region=graz/}. */
    private static Set<String> words(String path) {
        String bare = path.replaceAll("=[^/]*/", "/").replaceFirst("(?i)(\\.[^./]*)?(\\.(gz|zst|bz2))?$", "");
        return Stream.of(bare.split("\\P{L}+|(?<=\\p{Ll})(?=\\p{Lu})"))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }
}
