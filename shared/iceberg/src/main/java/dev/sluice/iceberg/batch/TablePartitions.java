package dev.sluice.iceberg.batch;

import dev.sluice.core.schema.Field;
import dev.sluice.iceberg.table.IcebergTable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Type;

/** A feed's partitions are Iceberg's identity partitions. */
final class TablePartitions {
    private TablePartitions() {}

    /** Makes the spec with these columns the table's default, and returns it. The table's schema must have them. */
    static PartitionSpec use(IcebergTable table, List<Field> columns) {
        List<Integer> ids = columns.stream().map(Field::id).toList();
        TableMetadata metadata = table.metadata();
        if (!Set.copyOf(sourceIds(metadata.spec())).equals(Set.copyOf(ids))) {
            UpdatePartitionSpec update = table.table().updateSpec();
            metadata.spec().fields().stream()
                    .filter(field -> !ids.contains(field.sourceId()))
                    .forEach(field -> update.removeField(field.name()));
            ids.stream()
                    .filter(id -> !sourceIds(metadata.spec()).contains(id))
                    .forEach(id -> update.addField(
                            name(metadata.schema(), id),
                            Expressions.ref(metadata.schema().findColumnName(id))));
            update.commit();
        }
        return table.metadata().spec();
    }

    /** The spec of a new table. */
    static PartitionSpec spec(Schema schema, List<Field> columns) {
        PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
        columns.forEach(column -> spec.identity(schema.findColumnName(column.id()), name(schema, column.id())));
        return spec.build();
    }

    /** Not the column's own name, which Iceberg would then refuse to every later column, as after a change of type. */
    private static String name(Schema schema, int id) {
        return schema.findColumnName(id) + "_partition_" + id;
    }

    static List<Integer> sourceIds(PartitionSpec spec) {
        return spec.fields().stream().map(PartitionField::sourceId).toList();
    }

    /** @param values as a receipt has them, by the columns' names */
    static StructLike values(PartitionSpec spec, List<Field> columns, Map<String, String> values) {
        PartitionData data = new PartitionData(spec.partitionType());
        for (Field column : columns) {
            String text = Objects.requireNonNull(values.get(column.name()));
            Type type = spec.schema().findType(column.id());
            data.set(
                    sourceIds(spec).indexOf(column.id()),
                    switch (type.typeId()) {
                        case INTEGER -> Integer.valueOf(text);
                        case LONG -> Long.valueOf(text);
                        case TIMESTAMP ->
                            Literal.of(text.replace(' ', 'T')).to(type).value();
                        default -> Literal.of(text).to(type).value();
                    });
        }
        return data;
    }
}
