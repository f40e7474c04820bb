package dev.sluice.engine.schema;

import dev.sluice.core.schema.Field;
import dev.sluice.core.store.ObjectVersion;
import dev.sluice.core.store.Store;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.lake.DatasetIds;
import dev.sluice.engine.lake.Keyspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A feed's schema record at one moment, for those who read its tables without its settings. A table has its folder's name. */
public final class RecordedColumns {
    private final Store lake;
    private final String key;
    private final String tag;
    private final PublishedSchema published;

    private RecordedColumns(Store lake, String key, String tag, PublishedSchema published) {
        this.lake = lake;
        this.key = key;
        this.tag = tag;
        this.published = published;
    }

    public static String key(String feed) {
        return SchemaGuard.key(Keyspace.of(feed, ""));
    }

    /** Empty if the feed has never published a table. */
    public static Optional<RecordedColumns> read(Store lake, String feed) throws IOException {
        String key = key(feed);
        SchemaRecord found = new SchemaCache().read(lake, key);
        return Optional.ofNullable(found.schema())
                .filter(schema -> !schema.columns().isEmpty())
                .map(schema -> new RecordedColumns(lake, key, found.tag(), schema));
    }

    public String feed() {
        return published.feed();
    }

    /** As {@link Dataset#masks} gives them. */
    public Map<String, String> masks() {
        return Objects.requireNonNullElse(published.masks(), Map.of());
    }

    /** Whether the feed first published in format 1. */
    public boolean datesFromFormatOne() {
        return published.sinceFormatOne() != null;
    }

    public boolean isCsv() {
        return published.isCsv();
    }

    /** The columns of each table, with their ids, and then any partition columns that its objects lack. */
    public Map<String, List<Field>> tables() {
        DatasetIds ids = published.everyId();
        List<Field> partitions = published.partitions();
        Map<String, List<Field>> tables = new LinkedHashMap<>();
        published.columns().forEach((folder, types) -> {
            if (!folder.startsWith("errors/")) {
                List<Field> fields = new ArrayList<>(ids.number(folder, StoredTypes.fields(types)));
                partitions.stream()
                        .filter(field -> !types.containsKey(field.name()))
                        .forEach(fields::add);
                tables.put(folder.split("/", -1)[2], fields);
            }
        });
        return tables;
    }

    /**
     * A folder that has rows which a dataset would look for elsewhere, since it has another table format or has renamed a table. They
     * move when the feed is replayed.
     */
    public Optional<String> folderLeftBy(Dataset dataset) throws IOException {
        Set<String> today = PublishedSchema.of(dataset).columns().keySet();
        if (published.columns().keySet().containsAll(today)) {
            return Optional.empty();
        }
        for (String folder : published.columns().keySet()) {
            if (!today.contains(folder) && lake.anyKey(folder, key -> true)) {
                return Optional.of(folder);
            }
        }
        return Optional.empty();
    }

    /** How a dataset would put another field's values in a recorded column, or show dropped ones there. A replay ends that. */
    public Optional<String> sourceConflict(Dataset dataset) {
        return published.sourceConflict(dataset);
    }

    /** Whether one of a dataset's columns has values from a name in the source that it no longer reads. */
    public boolean hasUnreadSources(Dataset dataset) {
        return published.sourcesBeside(dataset).values().stream().anyMatch(ColumnSources::hasUnreadSources);
    }

    /** The columns that older objects may have and the feed no longer has, each after its table's folder, in order. */
    public List<String> formerColumns() {
        return published.former().entrySet().stream()
                .flatMap(table -> table.getValue().keySet().stream().map(table.getKey()::concat))
                .sorted()
                .toList();
    }

    /** A run records its schema before it commits. So if this is true, no source so far has other columns. */
    public boolean isCurrent() throws IOException {
        return lake.head(key).map(ObjectVersion::tag).equals(Optional.of(tag));
    }
}
