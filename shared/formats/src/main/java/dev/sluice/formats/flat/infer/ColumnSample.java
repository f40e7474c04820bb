package dev.sluice.formats.flat.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.convert.DateForms;
import dev.sluice.core.convert.NumberText;
import dev.sluice.core.convert.TwoReadings;
import dev.sluice.core.convert.TwoReadings.Fit;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.Origin;
import dev.sluice.core.vector.Swar;
import dev.sluice.formats.types.Conventions.Habit;
import dev.sluice.formats.types.TypeEvidence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first values of a column of numbers or dates, and how each fits the column's value format. */
record ColumnSample(ColumnPlan column, List<String> values, List<Fit> fits) {
    static ColumnSample of(ColumnPlan column, List<List<String>> fields) {
        List<String> values = new ArrayList<>(fields.get(((Origin.Slice) column.origin()).field()));
        values.removeAll(column.valueFormat().nullWords());
        return read(column, values);
    }

    private static ColumnSample read(ColumnPlan column, List<String> values) {
        TwoReadings readings = TwoReadings.of(column);
        List<Fit> fits = new ArrayList<>(values.size());
        for (String value : values) {
            byte[] text = value.getBytes(UTF_8);
            fits.add(readings.fit(Arrays.copyOf(text, text.length + Swar.PADDING), 0, text.length));
        }
        return new ColumnSample(column, values, fits);
    }

    /** The same values, read with these settings over the column's. */
    ColumnSample with(Map<String, ?> settings) {
        return settings.isEmpty() ? this : read(column.with(settings, column.misfit()), values);
    }

    long misfits() {
        return fits.stream().filter(fit -> !fit.isRead()).count();
    }

    /** Whether this reads every value that another reading of them does. */
    boolean covers(ColumnSample other) {
        return IntStream.range(0, fits.size())
                .allMatch(i -> fits.get(i).isRead() || !other.fits.get(i).isRead());
    }

    @Nullable
    String firstAmbiguous() {
        int first = fits.stream().map(Fit::isAmbiguous).toList().indexOf(true);
        return first < 0 ? null : values.get(first);
    }

    /** The column's decimal mark or date order; null for dates whose form has no opposite. */
    @Nullable
    Habit habit() {
        if (column.type().isNumber()) {
            return NumberText.of(column.valueFormat(), column.type()).mark() == '.'
                    ? Habit.DECIMAL_POINT
                    : Habit.DECIMAL_COMMA;
        }
        String pattern = column.valueFormat().firstPattern();
        return DateForms.swapped(pattern) == null
                ? null
                : pattern.startsWith("d") ? Habit.DAY_FIRST : Habit.MONTH_FIRST;
    }

    /** Whether a value can be read in this format alone. Dates with points have the day first unless shown otherwise. */
    boolean provesHabit() {
        return fits.contains(Fit.OWN)
                || (habit() == Habit.DAY_FIRST
                        && column.valueFormat().firstPattern().contains("."));
    }

    /** What the values show by themselves. Those that are no number or date at all will be rejects, and are left out. */
    TypeEvidence evidence(TypeEvidence blank) {
        TypeEvidence all = blank.fresh();
        for (int i = 0; i < values.size(); i++) {
            if (fits.get(i) != Fit.NEITHER || !blank.fresh().add(values.get(i))) {
                all.add(values.get(i));
            }
        }
        return all;
    }
}
