package dev.sluice.staging.replica;

import dev.sluice.core.schema.Field;
import dev.sluice.engine.receipt.IcebergPlacement;
import dev.sluice.engine.receipt.Receipt;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds today's columns in a source's stored rows. An Iceberg table goes by ids, so a column that left the feed and came back
 * under another name has its old values there, without a rebuild.
 */
final class StoredNames {
    /** No stored column has this name, so one that is read by it is null. */
    private static final String NOT_STORED = "";

    private StoredNames() {}

    /** The columns, each under the name that it has in this table of the receipt. */
    static List<Field> of(List<Field> columns, Receipt receipt, String table) {
        IcebergPlacement placement = receipt.iceberg();
        if (placement == null) {
            return columns;
        }
        Map<Integer, String> byId = new HashMap<>();
        placement.fields(table).forEach(stored -> byId.put(stored.id(), stored.name()));
        byId.keySet()
                .retainAll(columns.stream().map(Field::id).filter(id -> id != 0).collect(Collectors.toSet()));
        Set<String> taken = Set.copyOf(byId.values());
        return columns.stream()
                .map(column -> new Field(
                        byId.getOrDefault(column.id(), taken.contains(column.name()) ? NOT_STORED : column.name()),
                        column.type(),
                        column.repeated(),
                        column.id(),
                        column.elementId()))
                .toList();
    }
}
