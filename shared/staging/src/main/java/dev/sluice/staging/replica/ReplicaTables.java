package dev.sluice.staging.replica;

import dev.sluice.core.feed.LoadSpec;
import dev.sluice.core.plan.Names;
import dev.sluice.core.schema.Field;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.fault.Suggestions;
import dev.sluice.staging.database.DatabaseSchema;
import dev.sluice.staging.database.TableColumn;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The database's tables for one feed. It creates them or adopts them, and has them follow the lake's columns. */
final class ReplicaTables {
    /** A larger schema, such as a public XSD, gets each table when it first has rows. */
    private static final int MOST_TABLES_AT_ONCE = 50;

    /** Keeps the loads of different feeds from creating one table together. */
    private static final String SCHEMA_LOCK = "tables";

    private final DatabaseSchema schema;
    private final LoadState state;
    private final LakeFeed feed;
    private final LoadSpec settings;
    private final Consumer<String> changes;
    private final Map<String, String> chosenNames = new HashMap<>();
    private final Map<String, TableMapping> mappings = new TreeMap<>();
    private final List<TableMapping> ordered = new ArrayList<>();
    private final Map<String, List<TableColumn>> catalogs = new HashMap<>();

    ReplicaTables(DatabaseSchema schema, LoadState state, LakeFeed feed, LoadSpec settings, Consumer<String> changes) {
        this.schema = schema;
        this.state = state;
        this.feed = feed;
        this.settings = settings;
        this.changes = changes;
        settings.tables().forEach((table, name) -> chosenNames.put(feed.tableOf(table), name));
    }

    /** Refuses a name for a table that the feed does not have. */
    static void checkChosenNames(LakeFeed feed, LoadSpec settings) {
        for (String table : settings.tables().keySet()) {
            if (!feed.tables().containsKey(feed.tableOf(table))) {
                throw new BadFeedException("feed " + feed.name() + " has no table " + table + ". "
                        + Suggestions.forWord(table, List.copyOf(feed.tables().keySet())));
            }
        }
    }

    /** The names of the schema's tables, at a moment when no other load is creating one. */
    static List<String> existing(DatabaseSchema schema) throws SQLException, IOException {
        return schema.locked(SCHEMA_LOCK, schema::tables);
    }

    /** Brings the tables up to date. It may invalidate the loaded sources, so it comes before those are read. */
    void prepare(List<String> existing) throws SQLException, IOException {
        List<TableMapping> lost = new ArrayList<>();
        for (TableMapping table : state.tables().values()) {
            if (isStillThere(table, existing)) {
                check(table);
                mappings.put(table.lakeName(), table);
            } else {
                lost.add(table);
            }
        }
        if (mappings.isEmpty() || !lost.isEmpty()) {
            state.invalidateSources();
        }
        for (TableMapping table : lost) {
            state.forget(table);
        }
        followRenamedTables();
        if (feed.tables().size() <= MOST_TABLES_AT_ONCE) {
            ensure(feed.tables().keySet());
        }
        for (TableMapping table : List.copyOf(mappings.values())) {
            migrate(table);
        }
    }

    /** The tables that hold one which the feed no longer has. */
    List<TableMapping> former() {
        return mappings.values().stream()
                .filter(table -> !feed.tables().containsKey(table.lakeName()))
                .toList();
    }

    /** A new table of the lake that is to have a former table's name is loaded into that table. */
    private void followRenamedTables() throws SQLException {
        for (TableMapping old : former()) {
            Optional<String> successor = feed.tables().keySet().stream()
                    .filter(table ->
                            !mappings.containsKey(table) && isNamed(old, chosenNames.getOrDefault(table, table)))
                    .findFirst();
            if (successor.isPresent()) {
                TableMapping next =
                        new TableMapping(old.lake(), successor.get(), old.name(), old.adopted(), old.columns());
                state.invalidateSources();
                state.save(old, next);
                mappings.remove(old.lakeName());
                mappings.put(next.lakeName(), next);
            }
        }
    }

    private boolean isNamed(TableMapping table, String wanted) {
        return schema.take(wanted, new Names(List.of())).equalsIgnoreCase(table.name());
    }

    /** Drops a former table that a load created, once its rows are gone. */
    void dropIfEmpty(TableMapping table) throws SQLException {
        if (!table.adopted() && schema.dropIfEmpty(table.name())) {
            state.forget(table);
            changes.accept("dropped " + schema.table(table.name()) + ", which the feed no longer has");
        }
    }

    /** A table of the same name that lacks the column for sources is someone else's. */
    private boolean isStillThere(TableMapping table, List<String> existing) throws SQLException {
        return DatabaseSchema.find(table.name(), existing).isPresent()
                && catalog(table).stream().anyMatch(column -> column.name().equals(TableMapping.SOURCE_ID.name()));
    }

    private void check(TableMapping table) {
        String asked = chosenNames.getOrDefault(table.lakeName(), table.name());
        if (!table.lake().equals(feed.lakeAddress()) && !settings.adopt()) {
            throw new BadFeedException(schema.table(table.name()) + " was loaded from the lake " + table.lake()
                    + ". If that has moved to " + feed.lakeAddress()
                    + ", add --adopt, which removes the rows of sources that"
                    + " this lake lacks. Otherwise load into another --schema");
        } else if (!isNamed(table, asked)) {
            throw new BadFeedException("table " + table.lakeName() + " is already loaded into "
                    + schema.table(table.name()) + "; drop that to load it into " + asked);
        }
    }

    /** Creates or adopts those of these tables of the lake that the database does not have yet: all, or none if one is refused. */
    void ensure(Collection<String> tables) throws SQLException, IOException {
        List<String> missing = tables.stream()
                .filter(table -> feed.tables().containsKey(table) && !mappings.containsKey(table))
                .distinct()
                .toList();
        if (missing.isEmpty() && state.isCreated()) {
            return;
        }
        schema.locked(SCHEMA_LOCK, () -> {
            List<String> existing = schema.tables();
            Names names = new Names(LoadState.OWN_TABLES);
            mappings.values().forEach(table -> names.take(table.name()));
            List<TableMapping> claimed = new ArrayList<>();
            for (String table : missing) {
                claimed.add(claim(table, schema.take(chosenNames.getOrDefault(table, table), names), existing));
            }
            state.createIfMissing(existing);
            state.disown(claimed.stream()
                    .filter(table -> !table.adopted())
                    .map(TableMapping::name)
                    .toList());
            for (TableMapping table : claimed) {
                // Saved first, so that a load which is killed right after creating the table still owns it.
                state.save(table);
                migrate(table);
            }
            return existing;
        });
    }

    private TableMapping claim(String lakeName, String name, List<String> existing) throws SQLException {
        Optional<String> found = DatabaseSchema.find(name, existing);
        TableMapping table =
                new TableMapping(feed.lakeAddress(), lakeName, found.orElse(name), found.isPresent(), List.of());
        catalogs.remove(table.name());
        if (found.isPresent() && !settings.adopt()) {
            throw new BadFeedException(schema.table(table.name()) + " exists, and no load of feed " + feed.name()
                    + " created it. Add --adopt to load into it, or choose another place with --schema or --table");
        } else if (found.isPresent()) {
            schema.database().requireSafeToEmpty(schema.table(table.name()));
            new TableMigration(schema, table, fields(lakeName), catalog(table)).checkAdopted();
        }
        return table;
    }

    /** A table that the feed no longer has keeps its columns, and loses its rows as their sources are loaded again. */
    private void migrate(TableMapping table) throws SQLException {
        TableMapping next = table.with(feed.lakeAddress(), table.columns());
        if (feed.tables().containsKey(table.lakeName())) {
            TableMigration migration = new TableMigration(schema, table, fields(table.lakeName()), catalog(table));
            if (migration.isNeeded()) {
                migration.checkAdopted();
                migration.checkUserColumns();
                if (migration.needsReload()) {
                    state.invalidateSourcesIn(table);
                }
                migration.apply(changes);
                catalogs.remove(table.name());
            }
            next = table.with(feed.lakeAddress(), migration.columns());
        }
        if (!next.equals(table)) {
            state.save(next);
        }
        mappings.put(next.lakeName(), next);
    }

    /** Every table, each after those that its foreign keys refer to. Only a user adds such keys. */
    List<TableMapping> parentsFirst() throws SQLException {
        if (ordered.size() != mappings.size()) {
            Map<String, TableMapping> waiting = new TreeMap<>();
            mappings.values().forEach(table -> waiting.put(table.name(), table));
            ordered.clear();
            for (TableMapping table : mappings.values()) {
                order(table.name(), waiting);
            }
        }
        return ordered;
    }

    private void order(String name, Map<String, TableMapping> waiting) throws SQLException {
        TableMapping table = waiting.remove(name);
        if (table != null) {
            for (String parent : waiting.isEmpty() ? List.<String>of() : schema.parentsOf(name)) {
                order(parent, waiting);
            }
            ordered.add(table);
        }
    }

    /** The catalog's column for each of the lake's, and then the one for the source's id. */
    List<TableColumn> columns(TableMapping table) throws SQLException {
        Map<String, TableColumn> byName = new HashMap<>();
        catalog(table).forEach(column -> byName.put(column.name(), column));
        List<TableColumn> columns = new ArrayList<>();
        table.columns().forEach(column -> columns.add(Objects.requireNonNull(byName.get(column.name()))));
        columns.add(Objects.requireNonNull(byName.get(TableMapping.SOURCE_ID.name())));
        return columns;
    }

    private List<Field> fields(String lakeName) {
        return Objects.requireNonNull(feed.tables().get(lakeName));
    }

    private List<TableColumn> catalog(TableMapping table) throws SQLException {
        List<TableColumn> columns = catalogs.get(table.name());
        if (columns == null) {
            columns = schema.database().columns(schema.table(table.name()));
            catalogs.put(table.name(), columns);
        }
        return columns;
    }
}
