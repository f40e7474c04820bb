package dev.sluice.engine.lake;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.feed.OutputSpec;
import dev.sluice.core.feed.RejectLimit;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.TableDraft;
import dev.sluice.core.schema.Field;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a feed publishes, apart from the rows.
 *
 * @param fingerprint changes whenever the same source would give another result
 * @param partitions columns that stand in the keys of plain objects, and in Iceberg follow each table's own
 */
public record Dataset(String feed, String fingerprint, OutputSpec output, List<Table> tables, List<Field> partitions) {
    /**
     * A table without fields has its rows elsewhere, such as in a database: they are counted and not written.
     *
     * @param aliases each column's names in the source, where the feed gives them under {@code from}
     * @param dropped the source's names for the columns that the feed drops
     * @param masks how each masked column is masked
     * @param link null unless its rows have keys
     */
    public record Table(
            String name,
            List<Field> fields,
            List<Field> errorFields,
            @Nullable RejectLimit maxRejects,
            Map<String, List<String>> aliases,
            List<String> dropped,
            Map<String, String> masks,
            @Nullable Link link) {
        public Table(String name, List<Field> fields, List<Field> errorFields, @Nullable RejectLimit maxRejects) {
            this(name, fields, errorFields, maxRejects, Map.of(), List.of(), Map.of(), null);
        }
    }

    /**
     * Where the rows of a table with keys stand, unless their own {@code _path} and {@code _parent_table} say so.
     *
     * @param parent empty for a root
     */
    public record Link(String path, String parent) {
        public static @Nullable Link of(TableDraft table) {
            return table.keys().stream().noneMatch(key -> key.name().equals(Names.ID))
                    ? null
                    : new Link(
                            table.path(),
                            table.parents().isEmpty() ? "" : table.parents().get(0));
        }
    }

    /** How each masked column is masked, by its table's name, a dot and its own. */
    public Map<String, String> masks() {
        Map<String, String> masks = new TreeMap<>();
        tables.forEach(table -> table.masks.forEach((column, mask) -> masks.put(table.name + "." + column, mask)));
        return masks;
    }

    /** Whether any table is another's parent. */
    public boolean hasLinks() {
        return tables.stream().anyMatch(table -> table.link != null && !table.link.parent.isEmpty());
    }

    /** The prefix of a table's objects, with its final slash. */
    public String tableFolder(String table) {
        return (output.isIceberg() ? IcebergKeys.AREA : "tables/") + folder(table);
    }

    /** The columns that the schema record keeps for a table. In Iceberg, partitions are columns and need ids. */
    public List<Field> recordedFields(Table table) {
        return output.isIceberg()
                ? Stream.concat(table.fields.stream(), partitions.stream()).toList()
                : table.fields;
    }

    public String errorFolder(String table) {
        return "errors/" + folder(table);
    }

    /** Tables whose names collide after sanitizing get a hash suffix, which does not depend on their order. */
    private String folder(String table) {
        String safe = Keyspace.safe(table);
        boolean shared = !safe.equals(table)
                && tables.stream()
                        .anyMatch(other -> !other.name.equals(table)
                                && Keyspace.safe(other.name).equalsIgnoreCase(safe));
        return Keyspace.safe(feed) + "/" + (shared ? distinctName(table) : safe) + "/";
    }

    /** The name of a table's folder, given the names of all the feed's folders. */
    public static String folderName(String table, Set<String> folderNames) {
        String safe = Keyspace.safe(table);
        return !safe.equals(table) && folderNames.contains(distinctName(table)) ? distinctName(table) : safe;
    }

    private static String distinctName(String table) {
        return Keyspace.safe(table) + "_" + Hashes.of(table).substring(0, 8);
    }
}
