package dev.sluice.formats.types;

import dev.sluice.core.convert.DateForms;
import dev.sluice.core.convert.DateTimeParts;
import dev.sluice.core.convert.Padding;
import dev.sluice.core.feed.LocaleTag;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.formats.types.Conventions.Habit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a column's values show when they are read as dates and times. */
final class DateTimeEvidence {
    private static final int TIME_LENGTH = 8;
    private static final int DATE = 1;
    private static final int TIME = 2;
    private static final int TIMESTAMP = 4;
    private static final int INSTANT = 8;

    private final Candidates candidates;
    private final DateTimeParts dateTime = new DateTimeParts();

    /** A bit for each form that all values so far have. */
    private long forms = -1;

    private int kinds;
    private final Set<Padding> paddings = EnumSet.noneOf(Padding.class);

    DateTimeEvidence(Candidates candidates) {
        this.candidates = candidates;
    }

    /** Returns whether a value has a form that all before it have. If not, it rules none out. */
    boolean add(byte[] data, int from, int to) {
        if ((forms & 1) != 0 && candidates.first.read(data, from, to, dateTime) && note(to - from)) {
            // Where the first form fits, no other is chosen, so the rest are not even loaded.
            forms = 1;
            return true;
        }
        long left = candidates.xsd || !Candidates.mayBeDate(data, from, to) ? 0 : forms & -2;
        for (long rest = left; rest != 0; rest &= rest - 1) {
            int form = Long.numberOfTrailingZeros(rest);
            List<Candidates.Form> all = candidates.forms();
            if (form >= all.size() || !all.get(form).reader().read(data, from, to, dateTime) || !note(to - from)) {
                left &= ~(1L << form);
            }
        }
        if (left != 0) {
            forms = left;
            paddings.add(Padding.of(data, from));
        }
        return left != 0;
    }

    void keepIf(boolean fits) {
        forms = fits ? forms : 0;
    }

    private boolean note(int length) {
        if (dateTime.isFinerThanMicroseconds() || (candidates.xsd && dateTime.isLoose())) {
            return false;
        }
        if (!dateTime.hasDate()) {
            // A time is written as text, so only one that stays the same text gains by the type.
            kinds |= TIME;
            return length == TIME_LENGTH && !dateTime.isLoose();
        }
        kinds |= !dateTime.hasTime() ? DATE : dateTime.hasOffset() ? INSTANT : TIMESTAMP;
        return dateTime.hasTime() || !dateTime.hasOffset();
    }

    void merge(DateTimeEvidence other) {
        forms &= other.forms;
        kinds |= other.kinds;
        paddings.addAll(other.paddings);
    }

    boolean isPossible() {
        return forms != 0;
    }

    /** Whether all values so far are of ISO's forms, and no other will be tried. */
    boolean isIso() {
        return forms == 1 && candidates.valueFormat.format().isEmpty();
    }

    List<String> patterns() {
        return BitSet.valueOf(new long[] {forms}).stream()
                .mapToObj(form -> form == 0
                        ? Candidates.DECLARED
                        : candidates.forms().get(form).pattern())
                .toList();
    }

    Conventions conventions() {
        List<String> patterns = patterns();
        boolean settled = patterns.size() == 1;
        String first = patterns.get(0);
        return Conventions.NONE
                .and(Habit.DAY_FIRST, settled && DateForms.DAY_FIRST.contains(first))
                .and(Habit.MONTH_FIRST, settled && DateForms.MONTH_FIRST.contains(first))
                .and(Habit.CONTINENTAL, first.startsWith("dd."));
    }

    InferredType conclude(Conventions file) {
        List<String> patterns = new ArrayList<>(patterns());
        if (patterns.size() > 1 && DateForms.DAY_FIRST.contains(patterns.get(0))) {
            patterns.retainAll(order(patterns.get(0), file));
        }
        boolean zoned = candidates.valueFormat.timeZone() != null;
        ColumnType type = switch (kinds) {
            case DATE -> ColumnType.DATE;
            case TIME -> ColumnType.TIME;
            case INSTANT -> ColumnType.INSTANT;
            case TIMESTAMP, TIMESTAMP | DATE -> zoned ? ColumnType.INSTANT : ColumnType.TIMESTAMP;
            case TIMESTAMP | INSTANT -> zoned ? ColumnType.INSTANT : ColumnType.STRING;
            default -> ColumnType.STRING;
        };
        if (patterns.isEmpty()) {
            return InferredType.TEXT;
        }
        boolean onlyTimestamps = (kinds & (DATE | TIME)) == 0;
        String xsdType = kinds == DATE ? "date" : kinds == TIME ? "time" : onlyTimestamps ? "dateTime" : "string";
        String pattern = patterns.get(0);
        return new InferredType(
                type, pattern.equals(Candidates.DECLARED) ? Map.of() : Map.of("format", format(pattern)), xsdType);
    }

    /** Both dd/MM and d/M read any date, but the pin records which was written, to tell a later file's writer by. */
    private Object format(String pattern) {
        if (!paddings.contains(Padding.NONE) || DateForms.swapped(pattern) == null) {
            return pattern;
        }
        return paddings.contains(Padding.ZEROS) ? List.of(pattern, Padding.remove(pattern)) : Padding.remove(pattern);
    }

    /** The forms to choose from where day and month could be either way round. */
    private List<String> order(String dayFirst, Conventions file) {
        LocaleTag locale = candidates.valueFormat.locale();
        if (locale != null) {
            return DateForms.order(locale);
        }
        if (file.has(Habit.DAY_FIRST) != file.has(Habit.MONTH_FIRST)) {
            return file.has(Habit.DAY_FIRST) ? DateForms.DAY_FIRST : DateForms.MONTH_FIRST;
        }
        // Those who write points in dates put the day first.
        return dayFirst.contains(".") && !file.has(Habit.MONTH_FIRST) ? DateForms.DAY_FIRST : List.of();
    }
}
