package dev.sluice.formats.flat;

import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.FixedSpec;
import dev.sluice.core.feed.PaddingSpec;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.vector.Swar;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Where a fixed-width field lies, from 0, and how it is padded.
 *
 * @param end exclusive; {@link #OPEN} for a field that runs to the end of the row
 * @param pad the padding byte, repeated in a word for SWAR
 * @param fill the bits in which a byte of padding must equal {@code pad}
 * @param keepsOne whether a field of nothing but padding keeps a character, as a zero does
 */
record FixedField(
        int start, int end, boolean raw, boolean trimsStart, boolean trimsEnd, long pad, long fill, boolean keepsOne) {
    static final int OPEN = RowEnds.MAX_ROW;

    static List<FixedField> layOut(FixedSpec spec, RecordType type, TextCodec codec) {
        List<FixedField> fields = new ArrayList<>();
        int at = 0;
        for (int i = 0; i < type.columns().size(); i++) {
            ColumnSpec column = type.columns().get(i);
            int start = column.flat().start() == null ? at : column.flat().start() - 1;
            boolean open = column.flat().width() == null
                    || spec.raggedRight() && i == type.columns().size() - 1 && start >= at;
            at = open ? OPEN : start + Objects.requireNonNull(column.flat().width());
            if (start >= OPEN || at > OPEN || at < 0) {
                throw column.position().fault("the column lies beyond the longest possible row");
            }
            fields.add(padded(
                    start,
                    at,
                    type.raw().get(i),
                    column,
                    column.flat().padding().over(spec.padding()),
                    codec));
        }
        return fields;
    }

    private static FixedField padded(
            int start, int end, boolean raw, ColumnSpec column, PaddingSpec padding, TextCodec codec) {
        String pad = Objects.requireNonNullElse(padding.pad(), " ");
        PaddingSpec.Align align = padding.align();
        if (align == null && !pad.equals(" ")) {
            align = pad.equals("0") ? PaddingSpec.Align.RIGHT : PaddingSpec.Align.LEFT;
        }
        // Leading zeros mean nothing to a number, and a date needs them.
        boolean typedZeros = pad.equals("0")
                && align == PaddingSpec.Align.RIGHT
                && column.type() != null
                && !ColumnType.STRING.equals(column.type());
        if (raw || pad.isEmpty() || typedZeros) {
            return new FixedField(start, end, raw, false, false, 0, 0, false);
        }
        byte value = codec.encode(pad)[0];
        // A space is a single bit in both ASCII and EBCDIC, so ignoring that bit takes in NUL as well.
        long fill = Swar.repeat(pad.equals(" ") ? ~value : -1);
        return new FixedField(
                start,
                end,
                false,
                align != PaddingSpec.Align.LEFT,
                align != PaddingSpec.Align.RIGHT,
                Swar.repeat(value),
                fill,
                pad.equals("0"));
    }

    int width() {
        return end - start;
    }

    /** Where the value in a range ends. */
    int contentEnd(byte[] data, int from, int last) {
        if (!trimsEnd) {
            return last;
        }
        int least = keepsOne ? Math.min(last, from + 1) : from;
        long content = last < Long.BYTES ? 0 : (Swar.getLong(data, last - Long.BYTES) ^ pad) & fill;
        return content == 0
                ? afterLongPadding(data, least, last)
                : Math.max(least, last - (Long.numberOfLeadingZeros(content) >>> 3));
    }

    private int afterLongPadding(byte[] data, int least, int last) {
        int to = last;
        long content;
        do {
            int wordStart = Math.max(0, to - Long.BYTES);
            content = ((Swar.getLong(data, wordStart) ^ pad) & fill) << ((wordStart + Long.BYTES - to) << 3);
            to -= Long.numberOfLeadingZeros(content) >>> 3;
        } while (content == 0 && to > least);
        return Math.max(least, to);
    }

    /** Where the value that ends at {@code to} starts. */
    int contentStart(byte[] data, int first, int to) {
        if (!trimsStart || ((data[first] ^ pad) & fill & 0xFF) != 0) {
            return first;
        }
        int most = keepsOne ? Math.max(first, to - 1) : to;
        int from = first;
        long content;
        do {
            content = (Swar.getLong(data, from) ^ pad) & fill;
            from += Long.numberOfTrailingZeros(content) >>> 3;
        } while (content == 0 && from < most);
        return Math.min(most, from);
    }
}
