package dev.sluice.engine.receipt;

import dev.sluice.core.feed.OutputSpec;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.write.OutputKeys;
import dev.sluice.engine.write.StagedResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a source's rows entered its feed's Iceberg tables. Compaction replaces their objects and later changes rename their
 * columns, so this is what finds them again. Components are JSON keys.
 *
 * @param delivery their value in the {@link DeliveryColumn}, if they have one
 * @param compression that of their objects
 * @param columns for each table that has rows, the id, type and name that each column was written with
 */
public record IcebergPlacement(
        @Nullable String delivery, OutputSpec.Compression compression, Map<String, List<String>> columns) {
    private static final String LIST = "[]";

    /** Null unless the dataset is Iceberg's. */
    static @Nullable IcebergPlacement of(Dataset dataset, OutputKeys destination, StagedResult staged) {
        if (!dataset.output().isIceberg()) {
            return null;
        }
        Map<String, List<String>> columns = new LinkedHashMap<>();
        for (Dataset.Table table : dataset.tables()) {
            StagedResult.Table result = staged.tables().get(table.name());
            if (result != null && result.written() > 0) {
                List<Field> fields =
                        destination.numbered(dataset.tableFolder(table.name()), dataset.recordedFields(table));
                columns.put(
                        table.name(),
                        fields.stream().map(IcebergPlacement::text).toList());
            }
        }
        return new IcebergPlacement(destination.delivery(), dataset.output().compressionOrDefault(), columns);
    }

    /** A table's columns as they were written, and then its partition columns. Empty if the source has no rows there. */
    public List<Field> fields(String table) {
        return columns.getOrDefault(table, List.of()).stream()
                .map(IcebergPlacement::field)
                .toList();
    }

    /** Whether each table's rows were written with columns of these names and types. */
    public boolean hasColumns(List<Field> wanted) {
        return columns.keySet().stream()
                .allMatch(table -> wanted.stream()
                        .allMatch(column -> fields(table).stream()
                                .anyMatch(field -> field.name().equals(column.name())
                                        && field.type().equals(column.type()))));
    }

    private static String text(Field field) {
        return field.id() + " " + field.type() + (field.repeated() ? LIST : "") + " " + field.name();
    }

    private static Field field(String text) {
        String[] parts = text.split(" ", 3);
        int id = Integer.parseInt(parts[0]);
        boolean list = parts[1].endsWith(LIST);
        return new Field(parts[2], ColumnType.parse(parts[1].replace(LIST, "")), list, id, list ? id + 1 : 0);
    }
}
