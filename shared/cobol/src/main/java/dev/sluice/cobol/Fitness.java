package dev.sluice.cobol;

import dev.sluice.core.convert.StoredField;
import dev.sluice.core.feed.ValueFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How well some bytes suit some fields. The score only serves to compare readings of the same bytes. */
final class Fitness {
    private static final int INVALID = -12;
    private static final int UNPRINTABLE = -6;
    private static final int STATED_VALUE = 20;
    private static final int MOST_FOR_DIGITS = 6;
    private static final Pattern GAP = Pattern.compile("[ \0]{2}[^ \0]");

    int score;

    /** The first field that cannot be read, if there is one. */
    @Nullable
    DataItem invalid;

    /** Where the last field ends. */
    int reach;

    /** Whether unused items, taken to keep their space, hold more than padding. */
    boolean skipsData;

    void add(Fitness other) {
        score += other.score;
        reach = Math.max(reach, other.reach);
        skipsData |= other.skipsData;
        invalid = invalid == null ? other.invalid : invalid;
    }

    void refuse(DataItem item) {
        score += INVALID;
        invalid = invalid == null ? item : invalid;
    }

    /** Takes in a field that starts at a position. */
    void add(DataItem field, SampleRecord record, int from) {
        int to = from + field.size;
        ValueFormat.Storage storage = FieldTypes.storage(field);
        if (field.isText()) {
            addText(field, record, from);
        } else if (field.isFiller() || to > record.end()) {
            return;
        } else if (field.usage.isBinary()) {
            boolean fits = record.reader(Objects.requireNonNull(storage)).digits(record.data(), from, to)
                    <= Objects.requireNonNull(field.picture).digits();
            boolean text = field.size > 1 && SampleRecord.isPrintable(record.text(from, to));
            score += text ? (fits ? -1 : UNPRINTABLE) : fits ? 1 : 0;
        } else if (storage != null) {
            addDigits(field, record, from, record.reader(storage));
        } else if (field.is(Picture.Category.EDITED) && !record.text(from, to).matches("[\\d \0$*+,.-]*(CR|DB)? *")) {
            refuse(field);
        }
    }

    private void addDigits(DataItem field, SampleRecord record, int from, StoredField reader) {
        int to = from + field.size;
        if (reader.digits(record.data(), from, to) >= 0) {
            score += Math.min(MOST_FOR_DIGITS, field.size - (field.usage == Usage.PACKED ? 0 : 1));
            long number = field.values.isEmpty() ? StoredField.NONE : reader.whole(record.data(), from, to);
            score += number != 0 && states(field, Long.toString(number)) ? STATED_VALUE : 0;
        } else if (!reader.isBlank(record.data(), from, to)) {
            refuse(field);
        }
    }

    /** Text is printable, starts at its field's start, and has its padding at the end. */
    private void addText(DataItem field, SampleRecord record, int from) {
        if (record.isBlank(from, from + field.size)) {
            return;
        }
        String text = record.text(from, from + field.size);
        if (states(field, text.trim())) {
            score += STATED_VALUE;
        } else if (field.isFiller()) {
            score -= 2;
        } else if (!SampleRecord.isPrintable(text.replaceFirst("\0+$", ""))) {
            score += UNPRINTABLE;
        } else if (text.charAt(0) == ' ' || GAP.matcher(text).find()) {
            score -= 2;
        } else if (from - 2 > record.start() && record.isBlank(from - 2, from)) {
            score++;
        }
    }

    private static boolean states(DataItem field, String value) {
        return field.values.values().stream().flatMap(List::stream).anyMatch(stated -> isSame(stated, value));
    }

    /** Compares a value in the copybook with one in the sample, where numbers have lost their leading zeros. */
    static boolean isSame(String stated, String value) {
        return stated.strip().equals(value)
                || stated.replaceFirst("^\\+?0*(?=\\d)", "").equals(value);
    }
}
