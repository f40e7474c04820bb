package dev.sluice.engine.write;

import dev.sluice.core.convert.TextConversion;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import dev.sluice.core.vector.Batch;
import dev.sluice.core.vector.Column;
import dev.sluice.core.vector.Values;
import dev.sluice.engine.lake.Dataset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The columns that an Iceberg object has after its table's own: the partitions, and any {@link DeliveryColumn}. The
 * specification wants partitions in the object too, and pyiceberg reads a partition of 0 as null without them.
 */
final class ConstantColumns {
    private final Dataset dataset;
    private final OutputKeys destination;
    private final @Nullable String delivery;
    private final List<Values> values = new ArrayList<>();

    ConstantColumns(Dataset dataset, OutputKeys destination) {
        this.dataset = dataset;
        this.destination = destination;
        delivery = destination.delivery();
        if (dataset.output().isIceberg()) {
            for (Field field : dataset.partitions()) {
                values.add(TextConversion.constant(
                        field.type(),
                        Objects.requireNonNull(destination.partition().get(field.name()))));
            }
        }
        if (delivery != null) {
            values.add(TextConversion.constant(ColumnType.STRING, delivery));
        }
    }

    /** All the fields of a table's objects, with their ids. */
    List<Field> fields(Dataset.Table table) {
        List<Field> fields = destination.numbered(dataset.tableFolder(table.name()), dataset.recordedFields(table));
        return delivery == null ? fields : DeliveryColumn.after(fields);
    }

    Batch addTo(Batch batch) {
        if (values.isEmpty()) {
            return batch;
        }
        List<Column> columns = new ArrayList<>(batch.columns());
        values.forEach(value -> columns.add(Column.constant(value, batch.rows())));
        return new Batch(batch.rows(), columns);
    }
}
