package dev.sluice.formats.json;

import dev.sluice.core.convert.PieceOutput;
import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.convert.Slices;
import dev.sluice.core.feed.Dispositions;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.piece.RowKeys;
import dev.sluice.core.plan.TableDraft;
import dev.sluice.core.vector.ArrayPool;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.core.vector.Utf8Validator;
import dev.sluice.engine.fault.BadDataException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Sends the lines of JSON Lines that are not JSON to the error object of the feed's first table. */
final class BadLines {
    private static final int BATCH_ROWS = 64;

    private final FeedSpec feed;
    private final TableDraft table;
    private final int idField;
    private final @Nullable RowKeys keys;
    private final PieceOutput output;
    private @Nullable Slices slices;

    /** {@code keys} is null if rows have no {@code _id}. A line gets one so that it keeps its place when it is repaired. */
    BadLines(FeedSpec feed, TableDraft table, int idField, @Nullable RowKeys keys, PieceOutput output) {
        this.feed = feed;
        this.table = table;
        this.idField = idField;
        this.keys = keys;
        this.output = output;
    }

    void reject(byte[] data, int from, int to, int line, String problem) {
        if (table.spec().dispositions().over(feed.dispositions()).onError() == Dispositions.Disposition.FAIL) {
            throw new BadDataException(line, problem + ", and onError is fail");
        }
        if (slices == null) {
            slices = new Slices(new GrowableBytes(0), table.width(), BATCH_ROWS, ArrayPool.NONE);
        }
        int row = slices.addRow(line);
        slices.reject(row, new RejectReason("", RejectReason.Code.MALFORMED_ROW, problem));
        if (keys != null) {
            int id = keys.next(slices.buffer);
            slices.set(row, idField, id, id + RowKeys.LENGTH);
        }
        slices.raw[2 * row] = slices.buffer.size();
        // A line that cannot be parsed may hold a dropped or masked value anywhere.
        if (feed.hidesValues()) {
            slices.decodeRawWith((unused, fault, out) -> false);
        } else {
            addAsText(data, from, to, slices.buffer);
        }
        slices.raw[2 * row + 1] = slices.buffer.size();
        if (slices.isFull()) {
            flush();
        }
    }

    /** Whether the piece should end, since it has used so many keys. */
    boolean isFull() {
        return keys != null && keys.count() > RowKeys.CAPACITY / 2;
    }

    /** A byte that is not valid UTF-8 is shown as {@code \xNN}. */
    private static void addAsText(byte[] data, int from, int to, GrowableBytes out) {
        int at = from;
        for (int invalid; (invalid = Utf8Validator.firstInvalid(data, at, to)) >= 0; at = invalid + 1) {
            out.add(data, at, invalid - at);
            out.add("\\x" + HexFormat.of().withUpperCase().toHexDigits(data[invalid]));
        }
        out.add(data, at, to - at);
    }

    void flush() {
        if (slices != null) {
            output.convert(0, slices);
            slices = null;
        }
    }
}
