package dev.sluice.staging.replica;

import dev.sluice.core.plan.Names;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import dev.sluice.core.schema.Widening;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.staging.database.DatabaseSchema;
import dev.sluice.staging.database.LosslessCast;
import dev.sluice.staging.database.TableColumn;
import dev.sluice.staging.replica.TableMapping.MappedColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Gives one table of the database the lake's columns. Each step goes by the catalog, and the new mapping is saved only after
 * the last. So a migration that was killed is finished by the next one.
 */
final class TableMigration {
    private final DatabaseSchema schema;
    private final TableMapping table;
    private final Map<String, TableColumn> existing = new LinkedHashMap<>();

    /** What each of today's columns was at the last load, by today's name in the lake. */
    private final Map<String, MappedColumn> earlier = new HashMap<>();

    private final List<MappedColumn> wanted = new ArrayList<>();

    /** {@code catalog} is empty if the table is yet to be created. */
    TableMigration(DatabaseSchema schema, TableMapping table, List<Field> fields, List<TableColumn> catalog) {
        this.schema = schema;
        this.table = table;
        catalog.forEach(column -> existing.put(column.name(), column));
        Set<String> lakeNames = fields.stream().map(Field::name).collect(Collectors.toSet());
        Map<Integer, MappedColumn> goneById = new HashMap<>();
        for (MappedColumn column : table.columns()) {
            if (lakeNames.contains(column.lakeName())) {
                earlier.put(column.lakeName(), column);
            } else if (column.id() != 0) {
                goneById.put(column.id(), column);
            }
        }
        for (Field field : fields) {
            earlier.computeIfAbsent(field.name(), name -> goneById.get(field.id()));
        }
        List<String> kept = new ArrayList<>(List.of(TableMapping.SOURCE_ID.name()));
        fields.forEach(field -> keptName(field).ifPresent(kept::add));
        Names names = schema.columnNames(kept);
        for (Field field : fields) {
            wanted.add(MappedColumn.of(field, keptName(field).orElseGet(() -> newName(field, names))));
        }
    }

    private Optional<String> keptName(Field field) {
        return Optional.ofNullable(earlier.get(field.name()))
                .filter(column -> table.adopted() || column.lakeName().equals(field.name()))
                .map(MappedColumn::name);
    }

    private String newName(Field field, Names names) {
        String name = schema.take(field.name(), names);
        return table.adopted() ? DatabaseSchema.find(name, existing.keySet()).orElse(name) : name;
    }

    List<MappedColumn> columns() {
        return wanted;
    }

    boolean isNeeded() {
        return !wanted.equals(table.columns())
                || !wanted.stream().allMatch(column -> existing.containsKey(column.name()));
    }

    /**
     * Whether the rows that are already loaded will lack values, or hold them in another form than the lake. A dropped column counts,
     * since the feed may take it back before every source has been loaded without it.
     */
    boolean needsReload() {
        return !earlier.values().containsAll(table.columns())
                || wanted.stream().anyMatch(column -> {
                    MappedColumn before = earlier.get(column.lakeName());
                    return before != null
                            && !(before.name().equals(column.name())
                                    && existing.containsKey(before.name())
                                    && isWidened(before, column));
                });
    }

    /** Refuses an adopted table if one of its columns could hold none of the lake's values. */
    void checkAdopted() {
        for (MappedColumn column : wanted) {
            TableColumn found = existing.get(column.name());
            if (table.adopted()
                    && found != null
                    && (found.computed()
                            || !LosslessCast.isPossible(column.inDatabase(), found.type())
                            || found.type().roundsUnseen(null))) {
                throw new BadFeedException("column " + found.name() + " of " + schema.table(table.name()) + " is "
                        + (found.computed() ? "computed" : found.type()) + ", so it cannot take the lake's "
                        + (column.repeated() ? "list of " : "") + column.type() + "; alter or rename it");
            }
        }
    }

    /**
     * Refuses to put a column of the lake into one that the user has added and filled, since their values would mix. One without
     * values may be from a migration that was killed.
     */
    void checkUserColumns() throws SQLException {
        if (table.adopted()) {
            return;
        }
        Set<String> own = table.columns().stream().map(MappedColumn::name).collect(Collectors.toSet());
        List<TableColumn> taken = wanted.stream()
                .filter(column -> !own.contains(column.name()) && !isAlreadyRenamed(column))
                .map(column -> existing.get(column.name()))
                .filter(Objects::nonNull)
                .toList();
        List<String> filled = schema.database().filledColumns(schema.table(table.name()), taken);
        if (!filled.isEmpty()) {
            throw new BadFeedException(
                    "the feed now has a column " + filled.get(0) + ", and " + schema.table(table.name())
                            + " has one of that name with values that no load wrote; rename or drop one of the two");
        }
    }

    private boolean isAlreadyRenamed(MappedColumn column) {
        MappedColumn before = earlier.get(column.lakeName());
        return before != null && !existing.containsKey(before.name());
    }

    void apply(Consumer<String> changes) throws SQLException {
        if (existing.isEmpty()) {
            List<Field> fields = new ArrayList<>(
                    wanted.stream().map(MappedColumn::inDatabase).toList());
            fields.add(TableMapping.SOURCE_ID);
            schema.create(table.name(), fields, List.of());
            changes.accept("created " + schema.table(table.name()));
        } else {
            alter(change -> changes.accept(schema.table(table.name()) + ": " + change));
        }
        for (MappedColumn column : wanted) {
            if (!column.name().equalsIgnoreCase(column.lakeName())
                    && !table.columns().contains(column)) {
                changes.accept(
                        schema.table(table.name()) + ": column " + column.lakeName() + " is named " + column.name());
            }
        }
        schema.index(table.name(), TableMapping.SOURCE_ID.name());
    }

    private void alter(Consumer<String> changes) throws SQLException {
        List<String> names = new ArrayList<>(existing.keySet());
        if (!table.adopted()) {
            for (MappedColumn gone : table.columns()) {
                if (!earlier.containsValue(gone) && names.remove(gone.name())) {
                    schema.dropColumn(table.name(), gone.name());
                    changes.accept("dropped column " + gone.name());
                }
            }
            for (MappedColumn column : wanted) {
                MappedColumn before = earlier.get(column.lakeName());
                if (before != null) {
                    change(before, column, names, changes);
                }
            }
        }
        List<Field> fields = new ArrayList<>(List.of(TableMapping.SOURCE_ID));
        wanted.forEach(column -> fields.add(column.inDatabase()));
        for (Field field : fields) {
            if (!names.contains(field.name())) {
                schema.addColumn(table.name(), field);
                changes.accept("added column " + field.name());
            }
        }
    }

    private void change(MappedColumn before, MappedColumn column, List<String> names, Consumer<String> changes)
            throws SQLException {
        if (!before.name().equals(column.name()) && names.remove(before.name())) {
            schema.renameColumn(table.name(), before.name(), column.name());
            names.add(column.name());
            changes.accept("renamed column " + before.name() + " to " + column.name());
        }
        if (!names.contains(column.name())
                || before.type().equals(column.type()) && before.repeated() == column.repeated()) {
            return;
        }
        boolean becomesText = column.type().equals(ColumnType.STRING)
                && !before.type().equals(ColumnType.BYTES)
                && before.repeated() == column.repeated();
        if (isWidened(before, column) || becomesText) {
            schema.retypeColumn(table.name(), column.inDatabase());
            changes.accept("column " + column.name() + " is now " + column.type());
        } else {
            // The database may be unable to convert the old values. They come from the lake again.
            schema.dropColumn(table.name(), column.name());
            names.remove(column.name());
            changes.accept("dropped column " + column.name() + ", whose type has changed");
        }
    }

    private static boolean isWidened(MappedColumn before, MappedColumn column) {
        return before.repeated() == column.repeated() && Widening.isLossless(before.type(), column.type());
    }
}
