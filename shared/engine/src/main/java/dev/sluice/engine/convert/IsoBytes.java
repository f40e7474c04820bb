package dev.sluice.engine.convert;

import dev.sluice.engine.column.Words;
import java.time.Month;
import java.time.Year;

/** Reads the commonest ISO 8601 forms straight from bytes. */
final class IsoBytes {
    static final long IRREGULAR = Long.MIN_VALUE;
    static final int DATE_LENGTH = 10;
    static final int TIME_LENGTH = 8;
    static final int OFFSET_LENGTH = 6;
    private static final int[] DAYS_BEFORE = new int[14];
    private static final int FIRST_YEAR = 1900;
    /** The first day of each month of the two centuries that nearly all dates lie in. */
    private static final int[] MONTH_STARTS = new int[200 * 12 + 1];

    static {
        for (Month month : Month.values()) {
            DAYS_BEFORE[month.getValue() + 1] = DAYS_BEFORE[month.getValue()] + month.minLength();
        }
        for (int i = 0; i < MONTH_STARTS.length; i++) {
            MONTH_STARTS[i] = (int) countDays(FIRST_YEAR + i / 12, i % 12 + 1, 1);
        }
    }

    private IsoBytes() {}

    /** Days since 1970 of yyyy-MM-dd. */
    static long date(byte[] data, int at) {
        long head = Words.getLong(data, at);
        long digits = (head & 0xFFFFFFFFL)
                | ((head >>> 8) & 0xFFFF00000000L)
                | (Words.getLong(data, at + 2) & 0xFFFF000000000000L);
        digits ^= 0x3030303030303030L;
        long faults = Digits.aboveNine(digits);
        if ((faults | (head & 0xFF0000FF00000000L) ^ 0x2D00002D00000000L) != 0) {
            return IRREGULAR;
        }
        long pairs = digits * 10 + (digits >>> 8);
        int year = ((int) pairs & 0xFF) * 100 + ((int) pairs >>> 16 & 0xFF);
        return epochDay(year, (int) (pairs >>> 32) & 0xFF, (int) (pairs >>> 48) & 0xFF);
    }

    static long epochDay(int year, int month, int day) {
        int at = (year - FIRST_YEAR) * 12 + month - 1;
        if (month > 0 && month <= 12 && at >= 0 && at < MONTH_STARTS.length - 1) {
            int found = MONTH_STARTS[at] + day - 1;
            return day > 0 && found < MONTH_STARTS[at + 1] ? found : IRREGULAR;
        }
        return countDays(year, month, day);
    }

    private static long countDays(int year, int month, int day) {
        if (year < 1 || month < 1 || month > 12 || day < 1) {
            return IRREGULAR;
        }
        if (day > DAYS_BEFORE[month + 1] - DAYS_BEFORE[month] && !(month == 2 && day == 29 && Year.isLeap(year))) {
            return IRREGULAR;
        }
        int leapYears = year + ((month - 3) >> 31);
        int centuries = leapYears / 100;
        return 365L * year + (leapYears >> 2) - centuries + (centuries >> 2) + DAYS_BEFORE[month] + day - 719_528;
    }

    /** Seconds since midnight of HH:mm:ss. */
    static long time(byte[] data, int at) {
        long digits = Words.getLong(data, at) ^ 0x30303A30303A3030L;
        // Each byte may be at most 2, 9, 0, 5, 9, 0, 5, 9.
        if ((((digits + 0x767A7F767A7F767DL) | digits) & Words.HIGH_BITS) != 0) {
            return IRREGULAR;
        }
        long pairs = digits * 10 + (digits >>> 8);
        long hour = pairs & 0xFF;
        return hour > 23 ? IRREGULAR : hour * 3600 + ((pairs >>> 24) & 0xFF) * 60 + ((pairs >>> 48) & 0xFF);
    }

    /** Seconds east of UTC of +HH:mm or -HH:mm. */
    static long offset(byte[] data, int at) {
        long hours = Digits.unsigned(data, at + 1, at + 3);
        long minutes = Digits.unsigned(data, at + 4, at + 6);
        if ((hours | minutes) < 0
                || hours > 17
                || minutes > 59
                || data[at + 3] != ':'
                || (data[at] != '+' && data[at] != '-')) {
            return IRREGULAR;
        }
        return (data[at] == '-' ? -60 : 60) * (hours * 60 + minutes);
    }
}
