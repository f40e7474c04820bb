package dev.sluice.formats.types;

import dev.sluice.core.vector.Swar;
import java.util.HashSet;
import java.util.Set;

/**
 * Finds one number written with two fractions, such as 1.1 and 1.10: versions or section numbers, which a decimal would
 * merge. It keeps each distinct value as one word, and gives up on a column whose values are too long or too many.
 */
final class VersionEvidence {
    private static final int MOST_VALUES = 2000;
    private static final long POINTS = Swar.repeat('.');
    private static final long ZEROS = Swar.repeat('0');
    private static final long[] EMPTY = {0};

    /** A hash set with open addressing, where 0 is a free slot. */
    private long[] slots = EMPTY;

    private int size;
    private boolean gaveUp;

    /** Takes in a number without a sign, and returns whether the column can still be one of versions. */
    boolean add(byte[] data, int from, int to) {
        long word = Swar.getPrefix(data, from, to - from);
        if (Swar.matches(word, POINTS) != 0) {
            gaveUp |= to - from > Long.BYTES;
            add(word);
        }
        return !gaveUp;
    }

    private void add(long word) {
        if (gaveUp || slots[slot(word)] == word) {
            return;
        }
        gaveUp = ++size > MOST_VALUES;
        if (2 * size > slots.length) {
            long[] old = slots;
            slots = new long[8 * old.length];
            for (long kept : old) {
                slots[slot(kept)] = kept;
            }
        }
        slots[slot(word)] = word;
    }

    private int slot(long word) {
        int at = (int) (word * Swar.MIX >>> 48) & slots.length - 1;
        while (slots[at] != 0 && slots[at] != word) {
            at = at + 1 & slots.length - 1;
        }
        return at;
    }

    void giveUpWith(VersionEvidence other) {
        gaveUp |= other.gaveUp;
    }

    void merge(VersionEvidence other) {
        giveUpWith(other);
        for (int i = 0; !gaveUp && i < other.slots.length; i++) {
            if (other.slots[i] != 0) {
                add(other.slots[i]);
            }
        }
    }

    /** Whether two values differ only in zeros at their end. Zero itself, as in 0.0 and 0.00, does not count. */
    boolean hasClash() {
        Set<Long> numbers = new HashSet<>();
        for (int i = 0; !gaveUp && i < slots.length; i++) {
            long number = withoutLastZeros(slots[i]);
            if (number != 0 && number != ('.' << Byte.SIZE | '0') && !numbers.add(number)) {
                return true;
            }
        }
        return false;
    }

    /** A value's last character is the highest byte that its word uses. */
    private static long withoutLastZeros(long word) {
        long used = -1L >>> (Long.numberOfLeadingZeros(word) & -Byte.SIZE);
        return word & -1L >>> (Long.numberOfLeadingZeros(word ^ ZEROS & used) & -Byte.SIZE);
    }
}
