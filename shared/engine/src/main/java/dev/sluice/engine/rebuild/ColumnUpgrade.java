package dev.sluice.engine.rebuild;

import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.convert.TextConversion;
import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.Origin;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import dev.sluice.core.vector.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes one of today's columns from a stored one and from rescued values.
 *
 * <p>Stored text and rescued values are still spelled as in the source. A stored number or date is not, so it is
 * converted from its canonical text, as CSV output has it, and a rescued value that joins it is first put into that
 * form.
 */
final class ColumnUpgrade {
    private final FeedColumn column;
    private final @Nullable Field stored;
    private final boolean canonical;
    private final TextConversion sourceValue;
    private final TextConversion cells;

    /** {@code respelled} says that the file spelled some values its own way, so that the feed's way proves nothing. */
    ColumnUpgrade(FeedColumn column, @Nullable Field stored, boolean storedAsWritten, boolean respelled) {
        this.column = column;
        this.stored = stored;
        canonical = stored != null && !storedAsWritten;
        ColumnPlan plan = column.plan().unmasked();
        boolean doubtful = respelled
                && column.isData()
                && (plan.type().isNumber() || plan.type().hasDate());
        ColumnPlan.Misfit misfit = doubtful ? ColumnPlan.Misfit.SUSPECT : ColumnPlan.Misfit.DISPOSE;
        Field single = new Field(plan.name(), plan.type(), false);
        sourceValue = new TextConversion(new ColumnPlan(
                single, plan.path(), plan.origin(), plan.length(), plan.valueFormat(), plan.dispositions(), misfit));
        cells = new TextConversion(
                canonical ? forCanonicalText(column.plan()) : column.plan().with(Map.of(), misfit));
    }

    /** The same column, reading canonical text. */
    static ColumnPlan forCanonicalText(ColumnPlan plan) {
        Map<String, Object> settings = new HashMap<>();
        Optional.ofNullable(plan.valueFormat().timeZone()).ifPresent(zone -> settings.put("timeZone", zone));
        Optional.ofNullable(plan.valueFormat().retainNulls()).ifPresent(retain -> settings.put("retainNulls", retain));
        if (plan.unmasked().type().equals(ColumnType.BYTES)) {
            settings.put("storage", ValueFormat.Storage.BASE64);
        }
        Origin origin =
                plan.origin() instanceof Origin.Offset offset ? new Origin.Slice(offset.field()) : plan.origin();
        return new ColumnPlan(
                plan.field(),
                plan.path(),
                origin,
                plan.length(),
                ValueFormat.of(settings),
                plan.dispositions(),
                ColumnPlan.Misfit.DISPOSE,
                plan.rules(),
                plan.masking());
    }

    /** Today's column for some stored rows. Fails the source if a published value no longer fits. */
    Column upgrade(@Nullable Column old, List<RescuedRow> rescued) {
        int rows = rescued.size();
        boolean gains = column.isData()
                && rescued.stream()
                        .anyMatch(row -> row != RescuedRow.EMPTY
                                && !(row.valuesOf(column).isEmpty()
                                        && row.unroundedOf(column).isEmpty()));
        if (!gains && keepsValues()) {
            return old == null ? Column.allNull(column.plan().type()) : old;
        }
        List<@Nullable List<String>> texts = StoredText.cells(stored, old, rows);
        boolean gainsTime = stored != null
                && stored.type().equals(ColumnType.DATE)
                && column.plan().unmasked().type().hasDate()
                && !column.plan().unmasked().type().equals(ColumnType.DATE);
        for (int row = 0; row < rows; row++) {
            List<String> cell = texts.get(row);
            if (cell != null && gainsTime) {
                cell = cell.stream().map(date -> date + "T00:00:00").toList();
            }
            if (cell != null && !column.plan().field().repeated() && cell.size() != 1) {
                throw ResultConverter.inexact(
                        "column " + column.name() + " is no longer a list, and a row has " + cell.size() + " values");
            }
            texts.set(row, gains ? withRescued(unrounded(cell, rescued.get(row)), rescued.get(row)) : cell);
        }
        return convert(texts);
    }

    /** Today's column with one value in every row. */
    Column filled(List<String> texts) {
        return convert(texts.stream().<@Nullable List<String>>map(List::of).toList());
    }

    private Column convert(List<@Nullable List<String>> texts) {
        TextConversion.Result result = cells.convert(texts);
        RejectReason fault = result.fault();
        if (fault != null) {
            throw ResultConverter.inexact("a published row would now be rejected, and its own text is gone. In column "
                    + column.name() + ", " + fault.message());
        }
        return result.column();
    }

    private boolean keepsValues() {
        ColumnPlan plan = column.plan();
        ValueFormat valueFormat = plan.valueFormat();
        if (Boolean.FALSE.equals(valueFormat.retainNulls())
                || plan.masking() != null
                || !plan.rules().isEmpty()) {
            return false;
        } else if (stored == null) {
            return true;
        }
        boolean altersText = !canonical
                && (Boolean.TRUE.equals(valueFormat.trim())
                        || !valueFormat.nullWords().isEmpty());
        return stored.type().equals(plan.type())
                && stored.repeated() == plan.field().repeated()
                && plan.length() == 0
                && !altersText;
    }

    /** A cell with its value as the source had it, if it was rounded and today's type holds it. */
    private @Nullable List<String> unrounded(@Nullable List<String> cell, RescuedRow rescued) {
        List<RescuedRow.Value> originals = rescued.unroundedOf(column);
        if (cell == null || originals.isEmpty() || column.plan().origin() instanceof Origin.Offset) {
            return cell;
        }
        List<String> exact = fitting(originals);
        if (exact != null && exact.size() != cell.size()) {
            throw ResultConverter.inexact("some values in a list of column " + column.name()
                    + " were rounded, and the results do not say which");
        } else if (exact != null) {
            originals.forEach(value -> value.taken = true);
        }
        return exact == null ? cell : exact;
    }

    /** A cell with the rescued values that it has room for, provided that they all fit. The others stay rescued. */
    @Nullable
    List<String> withRescued(@Nullable List<String> cell, RescuedRow rescued) {
        List<RescuedRow.Value> values = rescued.valuesOf(column);
        if (!column.plan().field().repeated()) {
            values = values.subList(0, Math.min(values.size(), cell == null ? 1 : 0));
        }
        List<String> added = values.isEmpty() ? null : fitting(values);
        if (added == null) {
            return cell;
        }
        values.forEach(value -> value.taken = true);
        List<String> all = new ArrayList<>(Objects.requireNonNullElse(cell, List.of()));
        all.addAll(added);
        return all.isEmpty() ? null : all;
    }

    /** The values' text in the form that {@link #cells} reads, without those that mean null. Null unless all fit. */
    private @Nullable List<String> fitting(List<RescuedRow.Value> values) {
        List<@Nullable List<String>> texts = new ArrayList<>();
        values.forEach(value -> texts.add(List.of(value.text)));
        TextConversion.Result result = sourceValue.convert(texts);
        boolean nullInList =
                column.plan().field().repeated() && result.column().values().count() < values.size();
        if (result.fault() != null || nullInList || values.stream().anyMatch(RescuedRow.Value::isMarkup)) {
            return null;
        }
        List<String> fitting = new ArrayList<>();
        for (int i = 0; i < result.column().values().count(); i++) {
            fitting.add(
                    canonical
                            ? StoredText.of(
                                    column.plan().unmasked().type(),
                                    result.column().values(),
                                    i)
                            : values.get(i).text);
        }
        return fitting;
    }
}
