package dev.sluice.formats.archive;

import java.time.DayOfWeek;
import java.time.Month;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Judges by their paths whether two files are parts of one table, as north.csv and south.csv are, and customers.csv and products.csv are not.
 * Their values cannot show that: sales and returns have the same codes and types. Only words that are known to name a part count, so an
 * unknown word leads to a question and never to a wrong table.
 */
final class PartNames {
    private static final List<String> TIMES = Stream.concat(Stream.of(Month.values()), Stream.of(DayOfWeek.values()))
            .map(time -> time.name().toLowerCase(Locale.ROOT))
            .toList();

    /** Regions, single letters, and the names that the command split gives. */
    private static final String PART =
            "(north|south)?(east|west)?(ern)?|central|mid(west)?|emea|apac|amer|latam|usa|uk|eu"
                    + "|africa|americas?|asia|europe|oceania|pacific|x[a-z]{2}|[a-z]";

    private PartNames() {}

    /** They are if they differ only in digits and in words for times and places. */
    static boolean suggestOneTable(String some, String other) {
        Set<String> first = words(some);
        Set<String> second = words(other);
        return Stream.concat(first.stream(), second.stream())
                .allMatch(word -> first.contains(word) == second.contains(word) || namesPart(word));
    }

    private static boolean namesPart(String word) {
        return word.matches(PART)
                || word.length() > 2 && TIMES.stream().anyMatch(time -> time.startsWith(word))
                || PlaceNames.ALL.contains(word);
    }

    /** Without the extension, and without the value of a partition such as {@code region=graz/}. */
    private static Set<String> words(String path) {
        String bare = path.replaceAll("=[^/]*/", "/").replaceFirst("(?i)(\\.[^./]*)?(\\.(gz|zst|bz2))?$", "");
        return Stream.of(bare.split("\\P{L}+|(?<=\\p{Ll})(?=\\p{Lu})"))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    /**
     * The countries and the cities of time zones. They are slow to load, so that waits until they are needed. Country codes do not
     * count, since many also name tables, as GL, AR and HR do.
     */
    private static final class PlaceNames {
        static final Set<String> ALL = Stream.concat(
                        Stream.of(Locale.getISOCountries())
                                .map(code -> new Locale.Builder()
                                        .setRegion(code)
                                        .build()
                                        .getDisplayCountry(Locale.ENGLISH)),
                        ZoneId.getAvailableZoneIds().stream()
                                .filter(zone -> zone.matches("(Africa|America|Asia|Australia|Europe|Pacific)/[^/]+"))
                                .map(zone -> zone.substring(zone.indexOf('/') + 1)))
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toUnmodifiableSet());
    }
}
