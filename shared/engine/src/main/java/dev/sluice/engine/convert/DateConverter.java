package dev.sluice.engine.convert;

import dev.sluice.engine.column.ColumnType;
import dev.sluice.engine.column.NumberValues;
import dev.sluice.engine.column.Values;
import dev.sluice.engine.feed.Spelling;

/** Calendar dates. */
final class DateConverter extends MomentConverter {
    DateConverter(Spelling spelling) {
        super(ColumnType.DATE, spelling);
    }

    @Override
    int appendIso(byte[] data, int[] bounds, int first, int count, Values into) {
        long[] numbers = ((NumberValues) into).numbers();
        int shift = into.count() - first;
        int i = first;
        for (; i < count && bounds[2 * i + 1] - bounds[2 * i] == IsoBytes.DATE_LENGTH; i++) {
            long day = IsoBytes.date(data, bounds[2 * i]);
            if (day == IsoBytes.IRREGULAR) {
                break;
            }
            numbers[i + shift] = day;
        }
        into.truncate(i + shift);
        return i;
    }

    @Override
    boolean append(Moment moment, Values into) {
        boolean fits = moment.hasDate() && isBare(moment);
        if (fits) {
            ((NumberValues) into).add(moment.day);
        }
        return fits;
    }

    private static boolean isBare(Moment moment) {
        return !moment.hasOffset() && moment.second <= 0 && moment.nano == 0 && !moment.finer;
    }

    @Override
    Converted convert(Moment moment) {
        if (!moment.hasDate()) {
            return invalid;
        }
        Converted day = new Converted.Number(moment.day);
        return isBare(moment)
                ? day
                : new Converted.Inexact(day, day, "has a time or an offset, which a date cannot hold");
    }
}
