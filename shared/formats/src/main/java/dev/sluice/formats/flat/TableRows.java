package dev.sluice.formats.flat;

import dev.sluice.core.convert.AmountReader;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.convert.Slices;
import dev.sluice.core.feed.RowsSpec;
import dev.sluice.core.piece.RowKeys;
import dev.sluice.core.vector.ArrayPool;
import dev.sluice.core.vector.ByteRange;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.engine.fault.BadDataException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A block of parsed rows of one record type. Fields point at the file's own bytes (zero-copy). Only on flush are they
 * unescaped and decoded, and keys generated, into scratch space at the end of the window's buffer.
 */
final class TableRows {
    private static final String SURPLUS = "_surplus";
    private static final int MAX_DECODED_ROW = 20 << 20;

    final BoundRecordType boundType;
    final Slices slices;

    /** {@link Slices#NULL} where an empty field is null, else 0. */
    final int emptyPlain;

    final int emptyQuoted;

    /**
     * Whether a row of empty fields is data. By default it is only where nothing else could write a null, and where
     * blank bytes can be a binary value.
     */
    final boolean keepsEmptyRows;

    private final FlatFile file;
    private final TextCodec codec;

    /** Null if the feed hides nothing. */
    private final @Nullable Redaction redaction;

    /** The offsets in the file of each row and of its parent, which their keys are made from. */
    private final long[] offsets;

    /** For items of a group: the ordinals in their record of each row and of its parent, which complete the keys. */
    private final int[] ordinals;

    /** The index of each item in its group, from 1. */
    private final int[] indexes;

    /** Whether a row may hold bytes that are not text, so that only its fields can be decoded. */
    private final boolean binary;

    /** Places in the slices' bounds, which are even, plus 1 for a field in quotes. */
    private int[] escaped = new int[64];

    private int escapeCount;

    TableRows(FlatFile file, BoundRecordType boundType, GrowableBytes buffer, ArrayPool pool) {
        this.file = file;
        this.boundType = boundType;
        codec = file.text.codec();
        Boolean emptyAsNull = file.format.spec().flat().emptyAsNull();
        emptyPlain = Boolean.FALSE.equals(emptyAsNull) ? 0 : Slices.NULL;
        emptyQuoted = Boolean.TRUE.equals(emptyAsNull) ? Slices.NULL : 0;
        binary = !boundType.raw().isEmpty() || !file.format.shapes().isEmpty();
        RowsSpec.EmptyRows emptyRows = file.text.rows().emptyRows();
        keepsEmptyRows = emptyRows == null ? boundType.width() == 1 || binary : emptyRows == RowsSpec.EmptyRows.KEEP;
        boolean item = boundType.type().occurs() != null;
        int keys = item ? 3 : boundType.type().linked() ? 2 : 0;
        slices = new Slices(
                buffer,
                boundType.width() + keys,
                Slices.capacity(boundType.width() + keys, file.boundTypes.size()),
                pool);
        slices.bind(
                IntStream.concat(Arrays.stream(boundType.binding()), IntStream.range(boundType.width(), slices.width))
                        .toArray());
        redaction = file.format.spec().hidesValues()
                ? new Redaction(
                        slices,
                        this::show,
                        file.dialect == null,
                        codec.isUtf8() && !file.format.countsBytes(),
                        boundType)
                : null;
        slices.decodeRawWith(redaction != null ? redaction : this::appendRaw);
        offsets = new long[keys == 0 ? 0 : 2 * slices.capacity];
        ordinals = new int[item ? offsets.length : 0];
        indexes = new int[item ? slices.capacity : 0];
    }

    private boolean appendRaw(int row, RejectReason fault, GrowableBytes out) {
        show(slices.rawRange(row), out);
        return true;
    }

    private void show(ByteRange raw, GrowableBytes out) {
        if (file.format.hasRawColumns()) {
            codec.binaryRowText().show(raw, out);
        } else {
            codec.show(raw, out);
        }
    }

    /**
     * Whether a row with this delimiter may be one to skip. It is a quick test that leaves the decision to
     * {@link FlatPieceParser}.
     */
    boolean mayBeEmpty(byte[] data, int from, int to, byte delimiter) {
        int at = from;
        while (at < to && (data[at] == delimiter || (data[at] & 0xFF) <= ' ')) {
            at++;
        }
        return at == to && (!keepsEmptyRows || from == to);
    }

    /** Adds a row of nulls for the scanner's record. */
    int add(RecordScanner record, long line, long parentOffset) {
        int row = slices.addRow(line);
        slices.raw[2 * row] = record.start;
        slices.raw[2 * row + 1] = record.end;
        if (offsets.length > 0) {
            offsets[2 * row] = record.window.origin() + record.start;
            offsets[2 * row + 1] = parentOffset;
        }
        if (redaction != null && !file.format.shapes().isEmpty()) {
            // Groups and alternatives share a record's bytes, so the row may hold another table's hidden value.
            redaction.withhold(row);
        }
        return row;
    }

    /** Gives keys to the rows from this one on, which the fast path has added. They have no parent. */
    void noteOffsets(int firstRow, long origin) {
        for (int row = firstRow; offsets.length > 0 && row < slices.rows; row++) {
            offsets[2 * row] = origin + slices.raw[2 * row];
            offsets[2 * row + 1] = -1;
        }
    }

    /** Adds a row of nulls for an item of a group in the scanner's record. The record's own ordinal is 0. */
    int addItem(RecordScanner record, long line, int ordinal, int parentOrdinal, int index) {
        int row = add(record, line, record.window.origin() + record.start);
        ordinals[2 * row] = ordinal;
        ordinals[2 * row + 1] = parentOrdinal;
        indexes[row] = index;
        return row;
    }

    void set(int row, int field, int from, int to, boolean quoted) {
        slices.set(row, field, Slices.start(from, to, quoted ? emptyQuoted : emptyPlain), to);
    }

    void unescapeLater(int row, int field, boolean quoted) {
        unescapeLater(slices.cell(row, field), quoted);
    }

    void unescapeLater(int cell, boolean quoted) {
        if (escapeCount == escaped.length) {
            escaped = Arrays.copyOf(escaped, 2 * escapeCount);
        }
        escaped[escapeCount++] = cell + (quoted ? 1 : 0);
    }

    int escapeCount() {
        return escapeCount;
    }

    /** Goes back to an earlier {@link #escapeCount}. */
    void forgetEscapes(int count) {
        escapeCount = count;
    }

    /**
     * Whether a row with too many or too few fields must be rejected whatever the feed says: its cells may have shifted,
     * and would then put a masked value into another column.
     */
    boolean mayExposeMasked(boolean tooMany) {
        for (int field : boundType.masked()) {
            if (tooMany ? field < boundType.width() - 1 : field > 0) {
                return true;
            }
        }
        return false;
    }

    /** Notes a row that is padded or packed. */
    void noteRagged(int row) {
        if (redaction != null) {
            redaction.noteRagged(row);
        }
    }

    /**
     * A stray delimiter can push a hidden value into the surplus, so a feed that hides any notes only that there was
     * one.
     */
    void rescueSurplus(int row, int from, int to, RowConsumer consumer) {
        GrowableBytes text = new GrowableBytes(0);
        if (redaction == null) {
            codec.show(new ByteRange(slices.buffer, from, to), text);
        } else {
            redaction.noteRagged(row);
            text.add(Slices.WITHHELD);
        }
        consumer.rescue(slices, row, SURPLUS, ByteRange.tail(text, 0));
    }

    /** The number in a column of a row that is not flushed yet, if it holds one. */
    @Nullable
    BigDecimal number(int row, int column, AmountReader reader) {
        int field = boundType.binding()[column];
        int cell = slices.cell(row, field);
        int[] range = {slices.bounds[cell], slices.bounds[cell + 1]};
        int size = slices.buffer.size();
        boolean readable = range[0] >= 0 && (boundType.raw().get(field) || codec.toUtf8(slices.buffer, range, 0) < 0);
        BigDecimal number = readable ? reader.read(slices.buffer.bytes(), range[0], range[1]) : null;
        slices.buffer.resize(size);
        return number;
    }

    void flush(RowConsumer consumer) {
        if (boundType.type().table() < 0) {
            consumer.counters().add(Counters.Count.IGNORED, slices.rows);
            slices.rows = 0;
        } else if (slices.rows > 0) {
            int size = slices.buffer.size();
            if (redaction != null) {
                redaction.locate();
            }
            if (file.text.sheet()) {
                file.sheetFields.get(boundType.type().index()).prepare(slices);
            }
            for (int i = 0; i < escapeCount; i++) {
                if (slices.bounds[escaped[i] & ~1] >= 0) {
                    Objects.requireNonNull(file.dialect)
                            .unescape(slices.buffer, slices.bounds, escaped[i] & ~1, (escaped[i] & 1) == 1);
                }
            }
            rejectHeaders(consumer);
            decode();
            rejectExposing(consumer);
            addKeys();
            setAside(consumer);
            consumer.take(boundType, slices);
            slices.buffer.resize(size);
        }
        escapeCount = 0;
        if (redaction != null) {
            redaction.clear();
        }
    }

    /** Concatenated files repeat the header, which text columns would otherwise accept as data. */
    private void rejectHeaders(RowConsumer consumer) {
        byte[] header = file.headerBytes;
        byte[] data = slices.buffer.bytes();
        int[] raw = slices.raw;
        for (int row = 0; header != null && row < slices.rows; row++) {
            int from = raw[2 * row];
            if (raw[2 * row + 1] - from == header.length
                    && Arrays.equals(data, from, from + header.length, header, 0, header.length)) {
                consumer.reject(
                        boundType,
                        slices,
                        row,
                        new RejectReason("", RejectReason.Code.MALFORMED_ROW, "the row repeats the header"));
            }
        }
    }

    private void rejectExposing(RowConsumer consumer) {
        if (redaction != null) {
            int delimiter = file.dialect == null || file.dialect.delimiterText.isEmpty()
                    ? ShiftDetector.NO_DELIMITER
                    : file.dialect.delimiterText.charAt(0);
            for (int row : redaction.exposingRows(delimiter)) {
                consumer.reject(
                        boundType,
                        slices,
                        row,
                        new RejectReason(
                                "",
                                RejectReason.Code.MALFORMED_ROW,
                                "the row is too short or too long, and a masked or dropped value seems to be in another column"));
            }
        }
    }

    private void decode() {
        int[] raw = slices.raw;
        if (!binary && codec.isPlain(slices.buffer.bytes(), raw[0], raw[2 * slices.rows - 1])) {
            return;
        }
        if (binary && codec.isSingleByteEbcdic()) {
            decodeColumns();
            return;
        }
        for (int row = 0; row < slices.rows; row++) {
            if (binary) {
                decodeFields(row);
            } else if (codec.isUtf8()) {
                codec.check(slices.buffer, raw[2 * row], raw[2 * row + 1], slices.lines[row]);
            } else if (!codec.isPlain(slices.buffer.bytes(), raw[2 * row], raw[2 * row + 1])) {
                checkDecodedLength(row);
                decodeFields(row);
            }
        }
    }

    /** A byte of a code page can become three of UTF-8. */
    private void checkDecodedLength(int row) {
        ByteRange raw = slices.rawRange(row);
        if (raw.length() > MAX_DECODED_ROW / 3 && codec.utf8Length(raw) > MAX_DECODED_ROW) {
            throw new BadDataException(
                    slices.lines[row],
                    "as UTF-8, the row is longer than the limit of " + (MAX_DECODED_ROW >> 20) + " MB");
        }
    }

    private void decodeFields(int row) {
        for (int field = 0, cell = slices.cell(row, 0); field < boundType.width(); field++, cell += slices.stride) {
            if (slices.bounds[cell] >= 0 && !boundType.raw().get(field)) {
                decodeCell(row, cell);
            }
        }
    }

    /** All of EBCDIC must be decoded, which is quicker a column at a time. */
    private void decodeColumns() {
        for (int field = 0; field < boundType.width(); field++) {
            for (int row = 0; !boundType.raw().get(field) && row < slices.rows; row++) {
                row += codec.toAscii(slices.buffer, slices.bounds, slices.cell(row, field), slices.rows - row);
                if (row < slices.rows) {
                    decodeCell(row, slices.cell(row, field));
                }
            }
        }
    }

    private void decodeCell(int row, int cell) {
        int invalid = codec.toUtf8(slices.buffer, slices.bounds, cell);
        if (invalid >= 0) {
            throw codec.invalid(slices.lines[row], slices.buffer.bytes()[invalid]);
        }
    }

    private void addKeys() {
        if (offsets.length > 0) {
            addKeys(0);
            addKeys(1);
        }
        for (int row = 0; indexes.length > 0 && row < slices.rows; row++) {
            slices.buffer.addInt(Integer.reverseBytes(indexes[row]));
            slices.set(row, boundType.width() + 2, slices.buffer.size() - Integer.BYTES, slices.buffer.size());
        }
    }

    /** Fills the rows' own keys (0) or their parents' (1). Rows that have one parent share its key's bytes. */
    private void addKeys(int which) {
        long lastOffset = -1;
        int lastOrdinal = 0;
        int at = 0;
        for (int row = 0; row < slices.rows; row++) {
            long offset = offsets[2 * row + which];
            int ordinal = ordinals.length == 0 ? 0 : ordinals[2 * row + which];
            if (offset < 0) {
                continue;
            } else if (offset != lastOffset || ordinal != lastOrdinal) {
                at = RowKeys.at(file.keyPrefix, offset, ordinal, slices.buffer);
                lastOffset = offset;
                lastOrdinal = ordinal;
            }
            slices.set(row, boundType.width() + which, at, at + RowKeys.LENGTH);
        }
    }

    /** Counts or rescues the values that no column takes. */
    private void setAside(RowConsumer consumer) {
        int[] bounds = slices.bounds;
        for (int field : boundType.ignored()) {
            int values = 0;
            for (int row = 0; row < slices.rows; row++) {
                values += ~bounds[slices.cell(row, field)] >>> 31;
            }
            consumer.counters().add(Counters.Count.IGNORED, values);
        }
        boundType.unknown().forEach((field, name) -> {
            int values = 0;
            long firstLine = 0;
            for (int row = 0, cell = slices.cell(0, field); row < slices.rows; row++, cell += 2) {
                if (bounds[cell] >= 0 && bounds[cell] < bounds[cell + 1]) {
                    firstLine = values++ == 0 ? slices.lines[row] : firstLine;
                    consumer.rescue(slices, row, name, new ByteRange(slices.buffer, bounds[cell], bounds[cell + 1]));
                }
            }
            if (values > 0) {
                ColumnBinding.noteUnknown(file.format, boundType.type(), name, values, firstLine, consumer.counters());
            }
        });
    }
}
