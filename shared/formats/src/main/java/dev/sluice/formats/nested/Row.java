package dev.sluice.formats.nested;

import dev.sluice.core.convert.Slices;
import dev.sluice.core.piece.RowKeys;
import dev.sluice.core.vector.ByteRange;
import dev.sluice.core.vector.GrowableBytes;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The row that is being filled for one path; it is reused for each element on that path. Its fields are ranges of the
 * piece's buffer.
 */
final class Row {
    /** The start of a field that an earlier piece filled. */
    private static final int TAKEN = -2;
    /**
     * Lists are linked lists in {@link #items}, with three numbers for each item: its start, its end and the index of
     * the next.
     */
    private static final int ITEM = 3;

    final int table;
    final DocumentMapping.Table definition;
    final int depth;
    final TableBatch batch;
    final BatchRow inBatch = new BatchRow();

    private final @Nullable Row parent;
    private final GrowableBytes buffer;
    /** As in {@link Slices#bounds}, except that a list holds its first and last items until it is sealed. */
    private final int[] bounds;
    /** What each row starts as: nulls, and the values that are constant for this path. */
    private final int[] blank;

    private final int parentField;
    private final BitSet lists = new BitSet(0);
    private final List<RescuedValue> rescued = new ArrayList<>(0);
    private int[] items = new int[0];
    private int itemsEnd;
    private int key = Slices.NULL;
    /** Zero if the row started in an earlier piece. */
    private long line;

    /** See {@link HiddenNames#droppedIn}. */
    private final List<String> droppedNames;

    /** The indexes of those that the row has had. */
    private final BitSet droppedSeen = new BitSet(0);

    /** @param unknown whether the feed does not know its name */
    private record RescuedValue(String path, ByteRange text, boolean unknown) {}

    Row(
            int table,
            DocumentMapping.Table definition,
            @Nullable Row parent,
            int depth,
            List<String> droppedNames,
            TableBatch batch,
            GrowableBytes buffer) {
        this.batch = batch;
        this.droppedNames = droppedNames;
        this.table = table;
        this.definition = definition;
        this.parent = parent;
        this.depth = depth;
        this.buffer = buffer;
        blank = new int[2 * definition.draft().width()];
        Arrays.fill(blank, Slices.NULL);
        bounds = blank.clone();
        parentField = parent == null
                ? DocumentMapping.NONE
                : definition.parents().getOrDefault(parent.table, DocumentMapping.NONE);
    }

    /** Sets {@code _path} and {@code _parent_table}, for a table that several paths share, and {@code _version}. */
    void describe(String path, String version) {
        constant(definition.version(), version);
        constant(definition.path(), path);
        if (parent != null) {
            constant(definition.parentTable(), parent.definition.draft().name());
        }
    }

    /** Starts a row. {@code keys} is null if the tables are not linked. */
    void open(long startLine, @Nullable RowKeys keys) {
        line = startLine;
        droppedSeen.clear();
        linkKeys(keys, false);
    }

    /** Starts a row in its batch, whose fields are then set through {@link #inBatch}. All fields must be in use. */
    void openInBatch(long startLine, @Nullable RowKeys keys) {
        inBatch.moveTo(batch.add(blank, blank, startLine));
        linkKeys(keys, true);
    }

    /** Gives the row its own key and its parent's. */
    private void linkKeys(@Nullable RowKeys keys, boolean isInBatch) {
        if (keys != null) {
            key = keys.next(buffer);
            link(definition.id(), key, isInBatch);
            if (parent != null) {
                link(definition.parentId(), parent.key, isInBatch);
                link(parentField, parent.key, isInBatch);
            }
        }
    }

    /** Goes on with a row that an earlier piece started. */
    void resume(OpenElement state) {
        line = 0;
        Arrays.fill(bounds, Slices.NULL);
        droppedSeen.clear();
        for (int field : state.taken()) {
            if (field < bounds.length / 2) {
                batch.use(field);
                bounds[2 * field] = TAKEN;
            } else {
                droppedSeen.set(field - bounds.length / 2);
            }
        }
        key = buffer.size();
        buffer.add(state.key());
    }

    boolean isResumed() {
        return line == 0;
    }

    String key() {
        return buffer.text(key, key + RowKeys.LENGTH);
    }

    boolean has(int field) {
        return bounds[2 * field] != Slices.NULL;
    }

    /** The index of a name for {@link #sawDropped}, or -1. */
    int indexOfDropped(String name) {
        return droppedNames.indexOf(name);
    }

    void sawDropped(int index) {
        droppedSeen.set(index);
    }

    private boolean lacksDropped() {
        return droppedSeen.cardinality() < droppedNames.size();
    }

    /** The fields that cannot take another value. The dropped names that the row has had are numbered after its fields. */
    List<Integer> taken() {
        int width = bounds.length / 2;
        return IntStream.concat(
                        IntStream.range(0, width).filter(field -> has(field) && !lists.get(field)),
                        droppedSeen.stream().map(index -> width + index))
                .boxed()
                .toList();
    }

    /** Fills a field, unless it has a value already. */
    boolean set(int field, int from, int to) {
        if (has(field)) {
            return false;
        }
        batch.use(field);
        bounds[2 * field] = from;
        bounds[2 * field + 1] = to;
        return true;
    }

    /** Adds an item to a list; a start below zero adds none, but makes the list empty rather than null. */
    void addItem(int field, int from, int to) {
        if (itemsEnd == items.length) {
            items = Arrays.copyOf(items, Math.max(4 * ITEM, 2 * itemsEnd));
        }
        if (has(field)) {
            items[bounds[2 * field + 1] + 2] = itemsEnd;
        } else {
            batch.use(field);
            bounds[2 * field] = itemsEnd;
            lists.set(field);
        }
        bounds[2 * field + 1] = itemsEnd;
        items[itemsEnd++] = from;
        items[itemsEnd++] = to;
        items[itemsEnd++] = Slices.NULL;
    }

    /** Keeps the value that runs from {@code from} to the end of the buffer. */
    void rescue(String path, int from, boolean unknown) {
        rescued.add(new RescuedValue(path, ByteRange.tail(buffer, from), unknown));
    }

    /** Ends a row that lies wholly in this piece. Returns the slices whose last row it is. */
    Slices moveToBatch() {
        if (itemsEnd > 0) {
            sealLists();
        }
        Slices slices = batch.add(bounds, blank, line);
        if (!rescued.isEmpty()) {
            for (RescuedValue value : rescued) {
                slices.rescue(
                        slices.rows - 1,
                        value.path,
                        value.unknown && lacksDropped() ? ByteRange.of(Slices.WITHHELD) : value.text);
            }
            rescued.clear();
        }
        return slices;
    }

    /** Takes out this piece's part of a row that spans pieces. */
    PartialRows.Part toPart(boolean closed) {
        sealLists();
        Map<String, String> fields = new LinkedHashMap<>();
        for (int at = 0; at < bounds.length; at += 2) {
            if (bounds[at] >= 0) {
                fields.put(Integer.toString(at / 2), bytesAsChars(bounds[at], bounds[at + 1]));
            }
        }
        List<String> values = new ArrayList<>();
        for (RescuedValue value : rescued) {
            values.add(value.path);
            values.add(bytesAsChars(value.text.from(), value.text.to()));
        }
        List<String> unknown = rescued.stream()
                .filter(value -> value.unknown && !droppedNames.isEmpty())
                .map(RescuedValue::path)
                .distinct()
                .toList();
        PartialRows.Part part = new PartialRows.Part(
                depth, table, line, closed, fields, values, true, unknown, closed && lacksDropped());
        rescued.clear();
        System.arraycopy(blank, 0, bounds, 0, blank.length);
        return part;
    }

    private String bytesAsChars(int from, int to) {
        return new String(buffer.bytes(), from, to - from, StandardCharsets.ISO_8859_1);
    }

    private void sealLists() {
        for (int field = lists.nextSetBit(0); field >= 0; field = lists.nextSetBit(field + 1)) {
            int start = buffer.size();
            for (int item = bounds[2 * field]; item >= 0; item = items[item + 2]) {
                if (items[item] >= 0) {
                    int length = items[item + 1] - items[item];
                    buffer.addInt(length);
                    buffer.add(buffer.bytes(), items[item], length);
                }
            }
            bounds[2 * field] = start;
            bounds[2 * field + 1] = buffer.size();
        }
        lists.clear();
        itemsEnd = 0;
    }

    private void link(int field, int linkedKey, boolean isInBatch) {
        if (field == DocumentMapping.NONE) {
            return;
        }
        if (isInBatch) {
            inBatch.set(field, linkedKey, linkedKey + RowKeys.LENGTH);
        } else {
            batch.use(field);
            bounds[2 * field] = linkedKey;
            bounds[2 * field + 1] = linkedKey + RowKeys.LENGTH;
        }
    }

    private void constant(int field, String text) {
        if (field != DocumentMapping.NONE) {
            batch.use(field);
            blank[2 * field] = buffer.size();
            buffer.add(text);
            blank[2 * field + 1] = buffer.size();
            System.arraycopy(blank, 2 * field, bounds, 2 * field, 2);
        }
    }
}
