package dev.sluice.engine.repair;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.piece.RowKeys;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.engine.rebuild.RejectedRow;
import dev.sluice.engine.rebuild.TableRejects;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Hashes of a row's values, which tell it from the others on its line once its bad value is hidden. A value that is masked or
 * dropped has none, since the hashes have no key. An item of an OCCURS group is told by its position.
 */
final class RowHashes {
    private RowHashes() {}

    /** By the name of each column in the source. A null has none, since an alias may yet give the column a value. */
    static Map<String, String> of(TableRejects table, RejectedRow row) {
        Map<String, String> hashes = new TreeMap<>();
        for (int index = 0; index < row.cells().size(); index++) {
            List<String> cell = Objects.requireNonNullElse(row.cells().get(index), List.of());
            ColumnPlan column = table.plan().columns().get(index);
            if (!cell.isEmpty() && !cell.get(0).isEmpty() && isHashed(table.plan(), column)) {
                hashes.put(table.plan().draft().rawRows() ? column.name() : column.path(), of(table, index, cell));
            }
        }
        return hashes;
    }

    /** Only the first value counts, since a column may become a list. -1 stands for the row's whole text. */
    static String of(TableRejects table, int column, List<String> cell) {
        String text = cell.isEmpty() ? "" : cell.get(0);
        boolean isKey = column >= 0 && table.plan().columns().get(column).name().equals(Names.ID);
        return Hashes.of(isKey ? RowKeys.position(text) : text).substring(0, 16);
    }

    /** Those of a repair's hashes that can still be compared, by the index of today's column. */
    static Map<Integer, String> byColumn(TableRejects table, Repair repair) {
        Map<Integer, String> hashes = new TreeMap<>();
        repair.hashes().forEach((name, hash) -> hashes.put(column(table, name), hash));
        hashes.remove(-1);
        return hashes;
    }

    /** Those that a reader's slices can be compared with. They hold {@code _index} as bytes, and not as the text that was hashed. */
    static Map<Integer, String> inSlices(TableRejects table, Repair repair) {
        Map<Integer, String> hashes = byColumn(table, repair);
        hashes.keySet()
                .removeIf(column -> table.plan().columns().get(column).name().equals(Names.INDEX));
        return hashes;
    }

    /** The index of today's column for one of a repair's hashes, or -1 if the hash can no longer be compared or kept. */
    static int column(TableRejects table, String name) {
        List<ColumnPlan> columns = table.plan().columns();
        int index = table.plan().draft().rawRows()
                ? columns.stream().map(ColumnPlan::name).toList().indexOf(name)
                : table.column(name);
        return index >= 0 && isHashed(table.plan(), columns.get(index)) ? index : -1;
    }

    private static boolean isHashed(TablePlan table, ColumnPlan column) {
        if (table.draft().rawRows()) {
            return !RowPlace.isLine(table) && List.of(Names.ID, Names.INDEX).contains(column.name());
        }
        // The feed's 'errors' can convert or cut a value in the error object, which then differs from the source's.
        return !column.path().isEmpty()
                && column.masking() == null
                && table.errorColumns().stream()
                        .anyMatch(kept -> kept.origin().equals(column.origin())
                                && kept.type().equals(ColumnType.STRING)
                                && kept.length() == 0);
    }
}
