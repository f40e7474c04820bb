package dev.sluice.engine.write;

import dev.sluice.core.plan.Names;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import java.util.List;
import java.util.stream.Stream;

/**
 * The column {@code _delivery} of an Iceberg table. With {@code delivery: append}, many contents share one {@code _source}, and
 * after compaction only this column tells their rows apart. So it does for a file in a folder {@code a.zip!} beside {@code a.zip}.
 */
public final class DeliveryColumn {
    /** Far above the ids of a feed's own columns. */
    public static final int ID = 1_000_000;

    private DeliveryColumn() {}

    /** These fields and then this one, which gives way if one of them has its name. */
    public static List<Field> after(List<Field> fields) {
        String name = new Names(fields.stream().map(Field::name).toList()).take("_delivery");
        return Stream.concat(fields.stream(), Stream.of(new Field(name, ColumnType.STRING, false, ID, 0)))
                .toList();
    }
}
