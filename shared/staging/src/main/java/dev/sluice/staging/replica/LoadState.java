package dev.sluice.staging.replica;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import dev.sluice.core.store.Blob;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.staging.database.DatabaseSchema;
import dev.sluice.staging.database.SqlTransaction;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the database remembers of one feed's loads, in two tables beside the data: which tables are the feed's, and which
 * revision of each source they hold. A source's entry changes in the same transaction as its rows.
 */
final class LoadState {
    private static final String TABLES = "sluice_tables";
    private static final String SOURCES = "sluice_sources";
    static final List<String> OWN_TABLES = List.of(TABLES, SOURCES);

    private static final String FEED_ID = "feed_id";
    private static final String TABLE_ID = "table_id";
    private static final String SOURCE_ID = "source_id";

    private final DatabaseSchema schema;
    private final String feed;
    private final long feedId;

    /** Which of the two tables exist. They are created only once a load is accepted, and until then count as empty. */
    private final Set<String> present = new HashSet<>();

    /**
     * The {@link SourceState#tag} and {@link SourceState#revision} that were loaded.
     *
     * @param series empty unless the source is a published snapshot
     */
    record Loaded(String tag, String revision, String series) {}

    /** {@code existing} has the names of the schema's tables. */
    LoadState(DatabaseSchema schema, String feed, Collection<String> existing) {
        OWN_TABLES.stream().filter(existing::contains).forEach(present::add);
        this.schema = schema;
        this.feed = feed;
        feedId = DatabaseSchema.number(feed);
    }

    boolean isCreated() {
        return present.containsAll(OWN_TABLES);
    }

    void createIfMissing(List<String> existing) throws SQLException {
        if (!existing.contains(TABLES)) {
            create(TABLES, TABLE_ID, "feed", "table_name", "definition");
        }
        if (!existing.contains(SOURCES)) {
            create(SOURCES, SOURCE_ID, "feed", "source", "source_key", "tag", "revision", "series");
        }
        present.addAll(OWN_TABLES);
    }

    private void create(String table, String key, String... texts) throws SQLException {
        Stream<Field> numbers = Stream.of(key, FEED_ID).map(name -> new Field(name, ColumnType.LONG, false));
        schema.create(
                table,
                Stream.concat(numbers, Stream.of(texts).map(name -> new Field(name, ColumnType.STRING, false)))
                        .toList(),
                List.of(key));
        schema.index(table, FEED_ID);
    }

    /** By the table's name in the lake. */
    Map<String, TableMapping> tables() throws SQLException, IOException {
        Map<String, TableMapping> tables = new HashMap<>();
        for (List<String> row : select(TABLES, "definition")) {
            TableMapping table =
                    VersionedJson.parse(TABLES, new Blob(row.get(0).getBytes(UTF_8), ""), TableMapping.class);
            tables.put(table.lakeName(), table);
        }
        return tables;
    }

    void save(TableMapping table) throws SQLException {
        save(table, table);
    }

    /** Forgets one mapping and saves another, in one transaction. */
    void save(TableMapping old, TableMapping table) throws SQLException {
        String definition = new String(VersionedJson.bytes(table), UTF_8);
        replace(old, List.of(List.of(idOf(table), feedId, feed, table.name(), definition)));
    }

    /**
     * Makes every feed forget its tables of these names, which are about to be created anew. Otherwise a feed whose table was dropped
     * would take a new one for its own. Each of those feeds loads all of its sources again.
     */
    void disown(Collection<String> names) throws SQLException, IOException {
        for (LoadState sharer : feedsIn(names)) {
            sharer.invalidateSources();
            for (TableMapping table : sharer.tables().values()) {
                if (DatabaseSchema.find(table.name(), names).isPresent()) {
                    sharer.forget(table);
                }
            }
        }
    }

    /** Has every feed that is loaded into a table load its sources again, since a change of its columns touches all of their rows. */
    void invalidateSourcesIn(TableMapping table) throws SQLException {
        for (LoadState sharer : feedsIn(List.of(table.name()))) {
            sharer.invalidateSources();
        }
    }

    /** The states of the feeds that are loaded into any of these tables. */
    private List<LoadState> feedsIn(Collection<String> names) throws SQLException {
        return schema.select(TABLES, List.of("table_name", "feed")).stream()
                .filter(row -> DatabaseSchema.find(row.get(0), names).isPresent())
                .map(row -> row.get(1))
                .distinct()
                .map(name -> new LoadState(schema, name, present))
                .toList();
    }

    void forget(TableMapping table) throws SQLException {
        replace(table, List.of());
    }

    private void replace(TableMapping table, List<List<Object>> rows) throws SQLException {
        try (SqlTransaction transaction = new SqlTransaction(schema.database())) {
            transaction.delete(schema.table(TABLES), TABLE_ID, List.of(idOf(table)));
            transaction.insert(schema.table(TABLES), rows);
            transaction.commit();
        }
    }

    private long idOf(TableMapping table) {
        return DatabaseSchema.number(feed, table.lakeName());
    }

    /** By the source's key. */
    Map<String, Loaded> sources() throws SQLException {
        Map<String, Loaded> sources = new HashMap<>();
        select(SOURCES, "source_key", "tag", "revision", "series")
                .forEach(row -> sources.put(row.get(0), new Loaded(row.get(1), row.get(2), row.get(3))));
        return sources;
    }

    /** Makes every source count as changed, until it has been loaded again. */
    void invalidateSources() throws SQLException {
        if (present.contains(SOURCES)) {
            schema.clear(SOURCES, List.of("tag", "revision"), FEED_ID, feedId);
        }
    }

    /** Some columns of this feed's rows. */
    private List<List<String>> select(String table, String... columns) throws SQLException {
        return present.contains(table) ? schema.select(table, List.of(columns), FEED_ID, feedId) : List.of();
    }

    void record(SqlTransaction transaction, List<SourceState> sources) throws SQLException {
        transaction.delete(
                schema.table(SOURCES),
                SOURCE_ID,
                sources.stream().map(SourceState::id).toList());
        transaction.insert(
                schema.table(SOURCES),
                sources.stream()
                        .filter(source -> source.receipt() != null)
                        .map(this::row)
                        .toList());
    }

    private List<Object> row(SourceState source) {
        Loaded loaded = source.asLoaded();
        return List.of(
                source.id(),
                feedId,
                feed,
                source.address(),
                source.keys().source(),
                loaded.tag,
                loaded.revision,
                loaded.series);
    }
}
