package dev.sluice.engine.view;

import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import dev.sluice.engine.resolve.TableKeys;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The rows of a table that newer ones have not replaced or deleted. In a table with a key, that is the latest row of each key.
 * In a table below one, it is the rows whose nearest ancestor with a key is current.
 */
public final class CurrentView {
    private static final String ROW = AncestorJoins.ROW;

    private final LinkedTables links;
    private final TablePlan table;
    private final Map<String, TableKeys.TableKey> keys;
    private final AncestorJoins ancestors;

    CurrentView(LinkedTables links, TablePlan table, Map<String, TableKeys.TableKey> keys) {
        this.links = links;
        this.table = table;
        this.keys = keys;
        ancestors = new AncestorJoins(links, table, ancestor -> keys.containsKey(ancestor.name()));
    }

    boolean exists() {
        return keys.containsKey(table.name()) || !ancestors.tables().isEmpty();
    }

    /** The table whose rows it has. */
    public String table() {
        return table.name();
    }

    /** The table's own columns. */
    public List<WideView.WideColumn> columns() {
        return Stream.concat(table.fields().stream(), links.partitions().stream())
                .map(field -> new WideView.WideColumn(field.name(), ROW, table, field.name()))
                .toList();
    }

    /**
     * The view's query from {@code FROM} on.
     *
     * @param tableNames gives the quoted SQL name of a table
     * @param viewNames gives that of a table's current view
     * @param fail the SQL function that raises an error
     */
    public String from(UnaryOperator<String> tableNames, UnaryOperator<String> viewNames, String fail) {
        TableKeys.TableKey key = keys.get(table.name());
        return key == null ? belowCurrent(tableNames, viewNames) : latest(key, tableNames.apply(table.name()), fail);
    }

    private String latest(TableKeys.TableKey key, String from, String fail) {
        String place =
                new Names(columns().stream().map(WideView.WideColumn::name).toList()).take("_place");
        String lacksKey = key.columns().stream().map(CurrentView::isMissing).collect(Collectors.joining(" OR "));
        String undecided = fail + "("
                + SqlText.string(
                        "A file has two rows of " + table.name() + " with the same key, and their order is unknown:"
                                + " one was a reject, and the file was gone when the feed got its key. Deliver that file again, or a newer row.")
                + ")";
        String notDeleted = key.marker() == null
                ? ""
                : "\n  AND NOT coalesce(CAST(" + column(ROW, key.marker()) + " AS VARCHAR) IN ("
                        + key.deletions().stream().map(SqlText::string).collect(Collectors.joining(", ")) + "), false)";
        return "FROM (\n  SELECT r.*, " + place(key, fail) + " AS " + place + "\n  FROM " + from + " r) " + ROW
                + "\nWHERE CASE WHEN " + lacksKey + " THEN true\n  WHEN " + ROW + "." + place + " = -1 THEN "
                + undecided
                + "\n  ELSE " + ROW + "." + place + " = 1 END" + notDeleted;
    }

    /** A row's place among those of its key, from 1 for the latest. It is negative if the row lacks the {@code _id} that would decide it. */
    private String place(TableKeys.TableKey key, String fail) {
        String fileOrder = "r." + Names.FILE_ORDER;
        String knownFileOrder = "CASE WHEN " + fileOrder + " IS NULL THEN " + fail + "("
                + SqlText.string("Some rows of " + table.name()
                        + " were published before the feed had a key, so their order is unknown. Run sluice replay.")
                + ") ELSE " + fileOrder + " END";
        String over = " OVER (PARTITION BY "
                + key.columns().stream().map(field -> column("r", field.name())).collect(Collectors.joining(", "))
                + "\n    ORDER BY " + knownFileOrder + " DESC, r." + Names.ID + " DESC NULLS FIRST)";
        String nextIsOfSameFile = "\n    AND " + fileOrder + " = lead(" + fileOrder + ")" + over;
        return "row_number()" + over + "\n    * CASE WHEN r." + Names.ID + " IS NULL" + nextIsOfSameFile
                + " THEN -1 ELSE 1 END";
    }

    /** A row that lacks a part of its key is the same as no other. Athena reads a null in CSV as empty text. */
    private static String isMissing(Field field) {
        String value = column(ROW, field.name());
        return field.type().equals(ColumnType.BYTES)
                ? value + " IS NULL"
                : "coalesce(CAST(" + value + " AS VARCHAR), '') = ''";
    }

    private String belowCurrent(UnaryOperator<String> tableNames, UnaryOperator<String> viewNames) {
        List<String> lines = new ArrayList<>(List.of("FROM " + tableNames.apply(table.name()) + " " + ROW));
        lines.addAll(ancestors.joins(tableNames));
        lines.add("WHERE CASE");
        for (TablePlan ancestor : ancestors.tables()) {
            String id = ancestors.alias(ancestor) + "._id";
            lines.add("  WHEN " + id + " IS NOT NULL THEN " + id + " IN (SELECT _id FROM "
                    + viewNames.apply(ancestor.name()) + ")");
        }
        lines.add("  ELSE " + isOutsideKeyedRows() + " END");
        return String.join("\n", lines);
    }

    /** SQL for a row that has no ancestor with a key: it stays if it stands elsewhere, and goes if that ancestor was rejected. */
    private String isOutsideKeyedRows() {
        if (!mayStandElsewhere(table, new HashSet<>())) {
            return "false";
        }
        return ancestors.tables().stream()
                .filter(ancestor -> !LinkedTables.has(ancestor, Names.PATH))
                .map(ancestor -> " AND NOT starts_with(" + links.path(table, ROW) + ", "
                        + SqlText.string(ancestor.draft().path() + "/") + ")")
                .collect(Collectors.joining("", "true", ""));
    }

    /** Whether some way up to a root passes no table with a key. */
    private boolean mayStandElsewhere(TablePlan from, Set<String> seen) {
        return from.draft().parents().isEmpty()
                || links.parents(from).stream()
                        .anyMatch(parent -> !keys.containsKey(parent.name())
                                && seen.add(parent.name())
                                && mayStandElsewhere(parent, seen));
    }

    private static String column(String alias, String name) {
        return alias + "." + SqlText.visibleName(name);
    }
}
