package dev.sluice.engine.read;

import dev.sluice.core.convert.TextConversion;
import dev.sluice.core.plan.Names;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import dev.sluice.core.schema.Widening;
import dev.sluice.core.vector.ArrayPool;
import dev.sluice.core.vector.Batch;
import dev.sluice.core.vector.BinaryValues;
import dev.sluice.core.vector.Cells;
import dev.sluice.core.vector.Column;
import dev.sluice.core.vector.NumberValues;
import dev.sluice.core.vector.Values;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.receipt.Receipt;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Gives stored batches today's columns. A column is found by its name, in plain Parquet in any case as query engines find it, and
 * widened if it was stored in a narrower type. One that is not stored has the source's partition value, or else is null.
 */
final class ColumnProjection {
    private final List<Function<Batch, Column>> columns = new ArrayList<>();

    ColumnProjection(List<Field> stored, List<Field> wanted, Receipt receipt) {
        Map<String, Integer> indexes = receipt.iceberg() == null ? new TreeMap<>(Names.ANY_CASE) : new HashMap<>();
        for (int i = 0; i < stored.size(); i++) {
            indexes.put(stored.get(i).name(), i);
        }
        for (Field field : wanted) {
            Integer index = indexes.get(field.name());
            String partition = receipt.partition().get(field.name());
            if (index != null) {
                columns.add(storedColumn(index, stored.get(index), field));
            } else if (partition != null) {
                Values value = partitionValue(field, partition);
                columns.add(batch -> Column.constant(value, batch.rows()));
            } else {
                columns.add(batch -> Column.allNull(field.type()));
            }
        }
    }

    Batch apply(Batch stored) {
        return new Batch(
                stored.rows(),
                columns.stream().map(column -> column.apply(stored)).toList());
    }

    private static Function<Batch, Column> storedColumn(int index, Field stored, Field wanted) {
        boolean isTime =
                stored.type().equals(ColumnType.STRING) && wanted.type().equals(ColumnType.TIME);
        ColumnType from = isTime ? ColumnType.TIME : stored.type();
        if (stored.repeated() != wanted.repeated() || !Widening.isLossless(from, wanted.type())) {
            throw outdated(wanted);
        }
        return batch -> {
            Column column = batch.columns().get(index);
            return from.equals(wanted.type())
                    ? column
                    : new Column(
                            column.present(),
                            widen(column.values(), from, wanted.type()),
                            column.listSizes(),
                            column.constant());
        };
    }

    private static Values partitionValue(Field field, String text) {
        Values value = TextConversion.constant(field.type(), text);
        if (value.count() != 1) {
            throw outdated(field);
        }
        return value;
    }

    private static BadDataException outdated(Field wanted) {
        return new BadDataException("column " + wanted.name()
                + " was published with another type than the feed now gives it; rebuild it with 'sluice replay'");
    }

    private static Values widen(Values values, ColumnType from, ColumnType to) {
        if (to.isBinary()) {
            BinaryValues decimals = new BinaryValues(values.count(), 2 * Long.BYTES * values.count(), ArrayPool.NONE);
            for (int i = 0; i < values.count(); i++) {
                BigInteger unscaled = unscaled(Cells.object(from, values, i), to);
                decimals.add(ByteBuffer.allocate(2 * Long.BYTES)
                        .putLong(unscaled.shiftRight(Long.SIZE).longValue())
                        .putLong(unscaled.longValue())
                        .array());
            }
            return decimals;
        }
        NumberValues numbers = new NumberValues(values.count(), ArrayPool.NONE);
        for (int i = 0; i < values.count(); i++) {
            Object value = Cells.object(from, values, i);
            numbers.add(
                    switch (to.kind()) {
                        case DOUBLE -> Double.doubleToRawLongBits(((Number) value).doubleValue());
                        case TIMESTAMP -> TimeUnit.DAYS.toMicros(((NumberValues) values).numbers()[i]);
                        default -> unscaled(value, to).longValueExact();
                    });
        }
        return numbers;
    }

    private static BigInteger unscaled(Object number, ColumnType type) {
        return new BigDecimal(number.toString()).setScale(type.scale()).unscaledValue();
    }
}
