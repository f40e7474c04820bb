package dev.sluice.core.convert;

import dev.sluice.core.feed.Dispositions;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.Origin;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.vector.ArrayPool;
import dev.sluice.core.vector.ByteRange;
import dev.sluice.core.vector.Cells;
import dev.sluice.core.vector.Column;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.core.vector.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts text that comes from stored results and not from a reader. A value either fits exactly or is refused. */
public final class TextConversion {
    private final ColumnConverter converter;
    private final boolean repeated;

    /** The converted column, and the reason for the first value that did not fit, if any. */
    public record Result(Column column, @Nullable RejectReason fault) {}

    public TextConversion(ColumnPlan plan) {
        this(
                plan,
                Dispositions.DEFAULT,
                plan.misfit() == ColumnPlan.Misfit.SUSPECT ? plan.misfit() : ColumnPlan.Misfit.DISPOSE);
    }

    private TextConversion(ColumnPlan plan, Dispositions dispositions, ColumnPlan.Misfit misfit) {
        converter = new ColumnConverter(plan.with(plan.valueFormat(), dispositions, misfit));
        repeated = plan.field().repeated();
    }

    /** A conversion that refuses only what a run would: it takes a value that the feed ignores, cuts or rounds. */
    public static TextConversion asRead(ColumnPlan plan) {
        return new TextConversion(plan, plan.dispositions().neverFailing(), plan.misfit());
    }

    /** One value from its plain text, as for a captured part of a key. There is none if the text does not fit the type. */
    public static Values constant(ColumnType type, String text) {
        return new TextConversion(ColumnPlan.own("", type, new Origin.Slice(0)))
                .convert(List.of(List.of(text)))
                .column()
                .values();
    }

    /** Each cell is null or holds its values: one, unless the column is a list. */
    public Result convert(List<@Nullable List<String>> cells) {
        Slices slices = new Slices(new GrowableBytes(16 * cells.size()), 1, cells.size(), ArrayPool.NONE);
        for (List<String> cell : cells) {
            slices.set(slices.addRow(0), 0, cell, repeated);
        }
        return convert(slices);
    }

    /** The fault of a cell that its reader found {@link Slices#setInvalid invalid}; null if the column takes it for a null. */
    public @Nullable RejectReason faultOfInvalid(List<String> cell, String problem) {
        Slices slices = new Slices(new GrowableBytes(16), 1, 1, ArrayPool.NONE);
        slices.set(slices.addRow(0), 0, cell, repeated);
        slices.setInvalid(0, 0, problem);
        return convert(slices).fault();
    }

    private Result convert(Slices slices) {
        Column column = converter.convert(slices, 0, new NonNullRanges(ArrayPool.NONE), new Counters());
        return new Result(
                column,
                slices.faults().isEmpty() ? null : slices.faults().firstEntry().getValue());
    }

    /** The plain text of what a binary column's bytes hold, before any rule or mask. It is empty for a null, and null if they do not fit. */
    public static @Nullable String plainText(ColumnPlan column, byte[] stored) {
        ColumnPlan plan = column.unmasked();
        Slices slices = new Slices(new GrowableBytes(stored.length), 1, 1, ArrayPool.NONE);
        slices.buffer.add(stored, 0, stored.length);
        slices.set(slices.addRow(0), 0, 0, stored.length);
        Column value = new ColumnConverter(new ColumnPlan(
                        plan.field(),
                        plan.path(),
                        plan.origin(),
                        plan.length(),
                        plan.valueFormat(),
                        plan.dispositions().neverFailing(),
                        plan.misfit()))
                .convert(slices, 0, new NonNullRanges(ArrayPool.NONE), new Counters());
        return slices.isRejected(0)
                ? null
                : value.present().isEmpty() ? "" : Cells.text(plan.type(), value.values(), 0);
    }

    /** The {@code _rescued} column for rows with these paths and values. */
    public static Column rescued(List<List<Map.Entry<String, String>>> rows) {
        Slices slices = new Slices(new GrowableBytes(0), 0, rows.size(), ArrayPool.NONE);
        for (List<Map.Entry<String, String>> values : rows) {
            int row = slices.addRow(0);
            values.forEach(value -> slices.rescue(row, value.getKey(), ByteRange.of(value.getValue())));
        }
        return TableConverter.rescuedColumn(slices);
    }
}
