package dev.sluice.staging.database;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.plan.Names;
import dev.sluice.core.schema.Field;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.fault.Phrases;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Creates and alters the tables of one schema. Each statement commits by itself, as it must in MariaDB and H2. */
public final class DatabaseSchema {
    private final Database database;
    private final SqlDialect dialect;
    private final String name;

    private DatabaseSchema(Database database, String name) {
        this.database = database;
        this.dialect = database.dialect();
        this.name = name;
    }

    /** The schema with this name, which is created if it is missing. An empty name means the session's own. */
    public static DatabaseSchema open(Database database, String name) throws SQLException {
        String wanted = name.isEmpty() ? database.currentSchema() : name;
        if (wanted.isEmpty()) {
            throw new BadFeedException("the URL leads to no schema or database; name one there, or with --schema");
        } else if (!database.dialect().fits(wanted)) {
            throw new BadFeedException("the schema's name is too long for this database");
        }
        if (findSchema(database, wanted).isEmpty()) {
            try {
                database.execute("create schema " + database.dialect().quote(wanted));
            } catch (SQLException e) {
                // Another load may have just created it.
                findSchema(database, wanted).orElseThrow(() -> e);
            }
        }
        return new DatabaseSchema(database, findSchema(database, wanted).orElse(wanted));
    }

    private static Optional<String> findSchema(Database database, String name) throws SQLException {
        return find(
                name,
                database.query("select SCHEMA_NAME from INFORMATION_SCHEMA.SCHEMATA").stream()
                        .map(row -> row.get(0))
                        .toList());
    }

    /** The exact name if it is among these, or else one that differs only by case. */
    public static Optional<String> find(String name, Collection<String> names) {
        return names.contains(name)
                ? Optional.of(name)
                : names.stream().filter(name::equalsIgnoreCase).findFirst();
    }

    /** A number that stands for some text, as a key or a lock. */
    public static long number(String... parts) {
        return Long.parseUnsignedLong(Hashes.of(parts).substring(0, 16), 16) >>> 1;
    }

    public Database database() {
        return database;
    }

    public TableName table(String table) {
        return new TableName(name, table);
    }

    /** The names of the tables and views that the schema has now. */
    public List<String> tables() throws SQLException {
        return database.query(dialect.tablesQuery()).stream()
                .filter(row -> row.get(0).equals(name))
                .map(row -> row.get(1))
                .toList();
    }

    /** Work that needs a lock. */
    public interface Work<T> {
        T run() throws SQLException, IOException;
    }

    /** Waits until no other session holds this schema's lock of that name, and holds it while some work is done. */
    public <T> T locked(String lock, Work<T> work) throws SQLException, IOException {
        Database.Lock held = dialect.lock(database, name, number(name.toLowerCase(Locale.ROOT), lock));
        try (held) {
            return work.run();
        }
    }

    /** Hands out the names of one table's columns, apart from these and the database's own. */
    public Names columnNames(Collection<String> taken) {
        List<String> reserved = new ArrayList<>(dialect.systemColumns());
        reserved.addAll(taken);
        // To MariaDB, the Turkish dotted capital is a plain "i".
        return new Names(reserved, column -> column.replace('İ', 'i').toLowerCase(Locale.ROOT));
    }

    /** Takes the name that is nearest to the wanted one, and that the database allows. */
    public String take(String wanted, Names names) {
        return names.take(dialect.legal(Phrases.visible(wanted)), dialect::fits);
    }

    /** Creates a table, with a primary key unless {@code key} is empty. */
    public void create(String table, List<Field> columns, List<String> key) throws SQLException {
        List<String> parts = new ArrayList<>();
        columns.forEach(column -> parts.add(definition(column, key.contains(column.name()) ? " not null" : " null")));
        if (!key.isEmpty()) {
            parts.add("primary key (" + quoted(key) + ")");
        }
        database.execute(dialect.createTable(quoted(table), String.join(", ", parts)));
    }

    public void addColumn(String table, Field column) throws SQLException {
        database.execute(dialect.addColumn(quoted(table), definition(column, " null")));
    }

    public void retypeColumn(String table, Field column) throws SQLException {
        database.execute(dialect.retypeColumn(quoted(table), column.name(), dialect.declare(column)));
    }

    public void renameColumn(String table, String column, String newName) throws SQLException {
        database.execute(dialect.renameColumn(quoted(table), column, newName));
    }

    public void dropColumn(String table, String column) throws SQLException {
        database.execute("alter table " + quoted(table) + " drop column " + dialect.quote(column));
    }

    /** Drops a table unless it has rows, and says whether it did. */
    public boolean dropIfEmpty(String table) throws SQLException {
        boolean empty = database.query("select count(*) from " + quoted(table)).equals(List.of(List.of("0")));
        if (empty) {
            database.execute("drop table " + quoted(table));
        }
        return empty;
    }

    /** Creates an index on a column, unless one starts with it. */
    public void index(String table, String column) throws SQLException {
        try (ResultSet indexes =
                database.connection().getMetaData().getIndexInfo(jdbcCatalog(), jdbcSchema(), table, false, true)) {
            while (indexes.next()) {
                if (indexes.getInt("ORDINAL_POSITION") == 1 && column.equals(indexes.getString("COLUMN_NAME"))) {
                    return;
                }
            }
        }
        database.execute("create index sluice_" + number(UUID.randomUUID().toString()) + " on " + quoted(table) + " ("
                + dialect.quote(column) + ")");
    }

    /** The names of the tables that a table's foreign keys refer to. */
    public List<String> parentsOf(String table) throws SQLException {
        List<String> parents = new ArrayList<>();
        try (ResultSet keys = database.connection().getMetaData().getImportedKeys(jdbcCatalog(), jdbcSchema(), table)) {
            while (keys.next()) {
                parents.add(keys.getString("PKTABLE_NAME"));
            }
        }
        return parents;
    }

    /** MariaDB's driver calls a schema a catalog. */
    private @Nullable String jdbcCatalog() {
        return dialect instanceof MariaDb ? name : null;
    }

    private @Nullable String jdbcSchema() {
        return dialect instanceof MariaDb ? null : name;
    }

    /** Some columns of every row, as text. */
    public List<List<String>> select(String table, List<String> columns) throws SQLException {
        return database.query(selection(table, columns));
    }

    /** The same for the rows that have a number in a key column. */
    public List<List<String>> select(String table, List<String> columns, String key, long value) throws SQLException {
        return database.query(selection(table, columns) + " where " + dialect.quote(key) + " = " + value);
    }

    private String selection(String table, List<String> columns) {
        return "select " + quoted(columns) + " from " + quoted(table);
    }

    /** Empties a column of the rows that have a number in a key column. */
    public void clear(String table, List<String> columns, String key, long value) throws SQLException {
        database.execute(columns.stream()
                .map(column -> dialect.quote(column) + " = null")
                .collect(Collectors.joining(
                        ", ", "update " + quoted(table) + " set ", " where " + dialect.quote(key) + " = " + value)));
    }

    private String definition(Field column, String nullability) {
        return dialect.quote(column.name()) + " " + dialect.declare(column) + nullability;
    }

    private String quoted(String table) {
        return database.quote(table(table));
    }

    private String quoted(List<String> columns) {
        return columns.stream().map(dialect::quote).collect(Collectors.joining(", "));
    }
}
