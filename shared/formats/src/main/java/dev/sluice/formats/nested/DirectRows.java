package dev.sluice.formats.nested;

import dev.sluice.core.piece.RowKeys;
import dev.sluice.core.vector.GrowableBytes;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows straight into their tables' batches, for a reader that expects nothing but plain values. It is the fast
 * path beside {@link RowBuilder}'s events. All that follows {@link #begin} can be undone, so the reader need not check
 * a record first. No element has to be ended, and no row may lie within another of its table.
 */
public final class DirectRows {
    private final RowBuilder builder;
    private final FinishedRows rows;
    private final GrowableBytes buffer;
    private final @Nullable RowKeys keys;

    /** The batch of each row since {@link #begin}. */
    private TableBatch[] added = new TableBatch[16];

    private int addedCount;
    private int bufferSize;
    /** A row that found no room in its table's batch. */
    private @Nullable Row waiting;

    DirectRows(RowBuilder builder, FinishedRows rows, GrowableBytes buffer, @Nullable RowKeys keys) {
        this.builder = builder;
        this.rows = rows;
        this.buffer = buffer;
        this.keys = keys;
        rows.useAllFields();
    }

    /** Returns false while rows must still be checked for required values. */
    public boolean begin() {
        addedCount = 0;
        bufferSize = buffer.size();
        return rows.hasMetAll();
    }

    /** Opens an element. Returns false if it repeats where it may not, or if its row finds no room. */
    public boolean open(PathNode element, int line) {
        element.serial = builder.nextSerial();
        Row row = element.ownRow();
        if (row == null) {
            return claim(element);
        }
        if (row.batch.room() == 0) {
            waiting = row;
            return false;
        }
        if (addedCount == added.length) {
            added = Arrays.copyOf(added, 2 * addedCount);
        }
        added[addedCount++] = row.batch;
        row.openInBatch(line, keys);
        return true;
    }

    private static boolean claim(PathNode element) {
        int parent = Objects.requireNonNull(element.parent).serial;
        boolean isFirst = element.seenIn != parent;
        element.seenIn = parent;
        return isFirst || !element.single;
    }

    /** Takes the values of an element that lies in a row, each time that the row has been opened. */
    public static BatchRow rowOf(PathNode element) {
        return Objects.requireNonNull(element.row).inBatch;
    }

    /** Takes back all since {@link #begin}. Returns true if only room was lacking, and there is more now. */
    public boolean undo() {
        for (int i = 0; i < addedCount; i++) {
            added[i].removeLast();
        }
        if (keys != null) {
            keys.takeBack(addedCount);
        }
        buffer.resize(bufferSize);
        Row row = waiting;
        waiting = null;
        if (row == null) {
            return false;
        }
        int room = row.batch.room();
        return row.batch.makeRoom().capacity > room;
    }
}
