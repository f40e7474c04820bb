package dev.sluice.engine.schema;

import dev.sluice.core.plan.Names;
import dev.sluice.engine.lake.Dataset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Compares where a table's published columns got their values with where today's feed reads them. Readers find a column by its name
 * or id, so these must not pass from one field of the source to another. A column may follow a field that the sender has renamed:
 * then the feed has no other use for the old name, and no other column had the new one.
 */
final class ColumnSources {
    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]");

    private final Dataset.Table table;

    /** For each published column, every name in the source that it has been read from. */
    private final Map<String, List<String>> published = new LinkedHashMap<>();

    /** The same for each of today's columns, from the published ones whose values it shows. */
    private final Map<String, Set<String>> inherited = new LinkedHashMap<>();

    /**
     * @param columns the names of the published columns, former ones included
     * @param recorded what {@link #toRecord} gave when the table was last recorded
     * @param oldNames for each column that keeps its values under a new name, the name that it had
     */
    ColumnSources(
            Dataset.Table table,
            Collection<String> columns,
            Map<String, List<String>> recorded,
            Map<String, String> oldNames) {
        this.table = table;
        Map<String, List<String>> byName = new TreeMap<>(Names.ANY_CASE);
        for (String column : columns) {
            if (!Names.OWN.contains(column)) {
                List<String> sources = recorded.getOrDefault(column, List.of(column));
                published.put(column, sources);
                byName.computeIfAbsent(column, unused -> new ArrayList<>()).addAll(sources);
            }
        }
        table.fields().forEach(field -> {
            Set<String> sources = new LinkedHashSet<>(byName.getOrDefault(field.name(), List.of()));
            sources.addAll(published.getOrDefault(oldNames.get(field.name()), List.of()));
            inherited.put(field.name(), sources);
        });
    }

    /** How a column would mix the values of two fields, or show those of a dropped one. */
    Optional<String> conflict() {
        if (!hasUnreadSources()) {
            return Optional.empty();
        }
        Map<String, List<String>> readers = byPlainSource(inherited.keySet(), this::today);
        Map<String, List<String>> holders = byPlainSource(published.keySet(), published::get);
        return inherited.keySet().stream()
                .flatMap(column -> givenUp(column, readers)
                        .or(() -> takenOver(column, holders))
                        .map(reason -> "column " + column + " of table " + table.name() + " " + reason)
                        .stream())
                .findFirst();
    }

    /** Whether a column has values from a name that it no longer reads. */
    boolean hasUnreadSources() {
        return inherited.keySet().stream().anyMatch(column -> !unread(column).isEmpty());
    }

    /** The published sources with today's. A column that has only been read from its own name is left out. */
    Map<String, List<String>> toRecord() {
        Map<String, List<String>> sources = new TreeMap<>(published);
        inherited.forEach((column, earlier) -> {
            Set<String> all = new LinkedHashSet<>(earlier);
            all.addAll(today(column));
            sources.put(column, List.copyOf(all));
        });
        sources.entrySet().removeIf(column -> column.getValue().equals(List.of(column.getKey())));
        return sources;
    }

    /** A field that the column has values from, and that the feed now drops or gives to another column. */
    private Optional<String> givenUp(String column, Map<String, List<String>> readers) {
        for (String source : unread(column)) {
            // If the column now has a name that is merely spelled differently, only the exact name is another field.
            Predicate<List<String>> isAmong = hasAlike(today(column), source)
                    ? names -> names.contains(source)
                    : names -> hasAlike(names, source);
            Optional<String> use = isAmong.test(table.dropped())
                    ? Optional.of("drops")
                    : readers.getOrDefault(plain(source), List.of()).stream()
                            .filter(other -> isAmong.test(today(other))
                                    && !earlier(other).contains(source))
                            .findFirst()
                            .map("reads into column "::concat);
            if (use.isPresent()) {
                return Optional.of("has values from '" + source + "', which the feed now " + use.get());
            }
        }
        return Optional.empty();
    }

    /** A field that the column reads in place of its own, and that another column has values from. */
    private Optional<String> takenOver(String column, Map<String, List<String>> holders) {
        List<String> unread = unread(column);
        if (unread.isEmpty() || today(column).stream().anyMatch(source -> hasAlike(earlier(column), source))) {
            return Optional.empty();
        }
        return today(column).stream()
                .flatMap(source -> holders.getOrDefault(plain(source), List.of()).stream()
                        .map(other -> "has values from '" + unread.get(0) + "' and now reads '" + source
                                + "', which was published as column " + other))
                .findFirst();
    }

    private static Map<String, List<String>> byPlainSource(
            Set<String> columns, Function<String, List<String>> sources) {
        Map<String, List<String>> index = new HashMap<>();
        for (String column : columns) {
            sources.apply(column)
                    .forEach(source -> index.computeIfAbsent(plain(source), unused -> new ArrayList<>())
                            .add(column));
        }
        return index;
    }

    private Set<String> earlier(String column) {
        return inherited.getOrDefault(column, Set.of());
    }

    private List<String> today(String column) {
        return table.aliases().getOrDefault(column, List.of(column));
    }

    private List<String> unread(String column) {
        List<String> sources = new ArrayList<>(earlier(column));
        sources.removeAll(today(column));
        return sources;
    }

    /** Case and punctuation do not count, since a feed may give a field by its heading, its path or the name made from either. */
    private static boolean hasAlike(Collection<String> names, String name) {
        String wanted = plain(name);
        return names.stream().map(ColumnSources::plain).anyMatch(wanted::equals);
    }

    private static String plain(String name) {
        String plain = PUNCTUATION.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
        return plain.isEmpty() ? name : plain;
    }
}
