package dev.sluice.engine.lake;

import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ids of every column that one table has ever had, so that none is used twice. Components are JSON keys.
 *
 * @param elements the ids of the lists' elements, by the column's name
 * @param aliases each column's names in the source, where the feed gives them under {@code from}
 * @param byType null unless the table is Iceberg's, where an id can never change to an unrelated type. So there a column has
 *     an id for each {@link #family} of types that it has had, and gets the earlier one back if a change is undone
 */
public record ColumnIds(
        Map<String, Integer> columns,
        Map<String, Integer> elements,
        Map<String, List<String>> aliases,
        @Nullable Map<String, Map<String, Integer>> byType) {
    public static final ColumnIds NONE = new ColumnIds(Map.of(), Map.of(), Map.of(), null);

    /** A stored record without {@code byType} is read with an empty one. In Iceberg, every column has an entry there. */
    public ColumnIds {
        byType = byType != null && byType.isEmpty() && !columns.isEmpty() ? null : byType;
    }

    /** The ids of a table that has had no columns yet. */
    public static ColumnIds noneIn(String folder) {
        return IcebergKeys.contains(folder) ? new ColumnIds(Map.of(), Map.of(), Map.of(), Map.of()) : NONE;
    }

    static ColumnIds of(List<Field> numbered) {
        return new ColumnIds(
                numbered.stream().collect(Collectors.toMap(Field::name, Field::id)),
                numbered.stream().filter(Field::repeated).collect(Collectors.toMap(Field::name, Field::elementId)),
                Map.of(),
                null);
    }

    /** These ids with those of a table's columns today. A renamed column keeps its id, and a new one gets the next. */
    public ColumnIds with(List<Field> fields, Map<String, List<String>> newAliases) {
        ColumnIds next = new ColumnIds(
                new LinkedHashMap<>(columns),
                new LinkedHashMap<>(elements),
                new LinkedHashMap<>(aliases),
                byType == null ? null : new LinkedHashMap<>(byType));
        Set<String> names = fields.stream().map(Field::name).collect(Collectors.toSet());
        List<String> gone = new ArrayList<>(columns.keySet());
        gone.removeIf(names::contains);
        int last = lastId();
        for (Field field : fields) {
            String name = field.name();
            if (!gone.isEmpty() && !columns.containsKey(name)) {
                List<String> known = newAliases.getOrDefault(name, List.of(name));
                gone.stream()
                        .filter(next.columns::containsKey)
                        .filter(old -> !Collections.disjoint(known, knownAs(old, aliases)))
                        .findFirst()
                        .ifPresent(old -> next.rename(old, name));
            }
            if (next.byType != null) {
                last = next.numberByType(field, next.byType, last);
            } else if (!next.columns.containsKey(name)) {
                next.columns.put(name, ++last);
            }
            if (field.repeated() && !next.elements.containsKey(name)) {
                next.elements.put(name, ++last);
            }
            next.aliases.compute(name, (key, old) -> newAliases.get(name));
        }
        return next;
    }

    private int lastId() {
        int last = Stream.concat(columns.values().stream(), elements.values().stream())
                .reduce(0, Math::max);
        return byType == null
                ? last
                : byType.values().stream()
                        .flatMap(ids -> ids.entrySet().stream())
                        .map(id -> id.getValue() + (id.getKey().endsWith("[]") ? 1 : 0))
                        .reduce(last, Math::max);
    }

    /** Gives a column the id of its type's family, and a list's element the one after it. Returns the last id in use. */
    private int numberByType(Field field, Map<String, Map<String, Integer>> known, int last) {
        Map<String, Integer> ids = new TreeMap<>(known.getOrDefault(field.name(), Map.of()));
        int id = ids.computeIfAbsent(family(field), unused -> last + 1);
        known.put(field.name(), ids);
        columns.put(field.name(), id);
        elements.compute(field.name(), (name, old) -> field.repeated() ? id + 1 : null);
        return Math.max(last, field.repeated() ? id + 1 : id);
    }

    /** Names the types that can share an id, because Iceberg reads the narrower as the wider. */
    private static String family(Field field) {
        ColumnType widest = switch (field.type().kind()) {
            case INT -> ColumnType.LONG;
            case FLOAT -> ColumnType.DOUBLE;
            case TIME -> ColumnType.STRING;
            case DECIMAL ->
                ColumnType.decimal(ColumnType.MAX_PRECISION, field.type().scale());
            default -> field.type();
        };
        return widest + (field.repeated() ? "[]" : "");
    }

    /** For each column that has its id under another name in an earlier state, that name. */
    public Map<String, String> namesIn(ColumnIds earlier) {
        Map<Integer, String> byId = new HashMap<>();
        earlier.columns.forEach((name, id) -> byId.put(id, name));
        Map<String, String> names = new HashMap<>();
        columns.forEach((name, id) -> names.put(name, byId.getOrDefault(id, name)));
        names.entrySet().removeIf(column -> column.getKey().equals(column.getValue()));
        return names;
    }

    /** The fields with their ids. */
    public List<Field> number(List<Field> fields) {
        return fields.stream()
                .map(field -> new Field(
                        field.name(),
                        field.type(),
                        field.repeated(),
                        columns.getOrDefault(field.name(), 0),
                        field.repeated() ? elements.getOrDefault(field.name(), 0) : 0))
                .toList();
    }

    private static List<String> knownAs(String name, Map<String, List<String>> aliases) {
        return Stream.concat(Stream.of(name), aliases.getOrDefault(name, List.of()).stream())
                .toList();
    }

    private void rename(String old, String name) {
        for (Map<String, Integer> ids : List.of(columns, elements)) {
            Integer id = ids.remove(old);
            if (id != null) {
                ids.put(name, id);
            }
        }
        if (byType != null && byType.containsKey(old)) {
            byType.put(name, byType.remove(old));
        }
        aliases.remove(old);
    }
}
