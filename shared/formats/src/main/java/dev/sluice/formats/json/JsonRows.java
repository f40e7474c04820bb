package dev.sluice.formats.json;

import dev.sluice.core.convert.PieceOutput;
import dev.sluice.core.convert.Slices;
import dev.sluice.core.piece.Cut;
import dev.sluice.core.piece.RowKeys;
import dev.sluice.core.tree.Node;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.formats.nested.ElementMapping;
import dev.sluice.formats.nested.NodeName;
import dev.sluice.formats.nested.OpenElement;
import dev.sluice.formats.nested.RowBuilder;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Passes one piece's tokens to a {@link RowBuilder}. To it, each key, item and record is an element. */
final class JsonRows implements TokenHandler {
    private static final int MOST_COPIED = 1 << 17;
    private static final int UNCHANGED =
            1 << JsonTokens.BOOLEAN | 1 << JsonTokens.NUMBER | 1 << JsonTokens.STRING | 1 << JsonTokens.EMPTY_STRING;

    private final JsonMappings mappings;
    private final GrowableBytes buffer;
    private final RowBuilder builder;
    private final UnmappedValues unmapped;
    private final BadLines badLines;
    private final TemplateRows templates;
    private int line = 1;
    /** The path of an object that has just opened in place of an array. Its first key will show whether it is an item. */
    private @Nullable KeyPath undecided;

    private int objectStart;

    /** Whether a record has had a key that the feed lacks, and whether one has had a key that it knows. */
    private boolean sawUnknownKey;

    private boolean sawKnownKey;

    JsonRows(JsonFormat format, Cut start, @Nullable RowKeys keys, PieceOutput output) {
        JsonCheckpoint.Rows from = JsonCheckpoint.of(start).rows();
        mappings = format.mappings;
        buffer = GrowableBytes.pooled(start.offset() == 0 ? 1 << 14 : 3 << 19, output.pool());
        builder = new RowBuilder(
                format.rules, new RowBuilder.FileState(from.met(), null), buffer, keys, () -> line, output);
        unmapped = new UnmappedValues(format.feed, builder, buffer, output.counters(), from.ignoredDepth());
        badLines = new BadLines(
                format.feed,
                mappings.tables().get(0).draft(),
                format.rules.tables().get(0).id(),
                keys,
                output);
        templates = new TemplateRows(builder.directRows(), buffer);
        for (JsonCheckpoint.Open open : from.open()) {
            builder.resume(new OpenElement(NodeName.of(open.name()), open.seen(), open.key(), open.taken()));
        }
    }

    /** The tokens' bytes are copied to the buffer at once, so that a plain value needs only its range stored. */
    @Override
    public void take(JsonTokens tokens, byte[] data) {
        int length = tokens.ends[tokens.count - 1] - tokens.starts[0];
        boolean copied = length <= MOST_COPIED;
        int shift = buffer.size() - tokens.starts[0];
        if (copied) {
            buffer.add(data, tokens.starts[0], length);
        }
        for (int i = 0; i < tokens.count; i++) {
            i = copied && !unmapped.isInValue() && undecided == null ? takePlain(tokens, i, shift) : i;
            if (i < tokens.count) {
                takeOne(tokens, i, data);
            }
        }
        templates.learn(tokens, data);
    }

    /** Takes tokens for as long as they go to columns as they are, and returns the index of the next. */
    private int takePlain(JsonTokens tokens, int first, int shift) {
        int i = first;
        while (i < tokens.count
                && tokens.paths[i].memo instanceof ValueTarget target
                && target.unchangedKinds() != 0
                && ((target.unchangedKinds() | 1 << JsonTokens.NULL) >> tokens.kinds[i] & 1) != 0
                && !target.startsRow()
                && builder.leaf(
                        target.element(),
                        target.field(),
                        tokens.kinds[i] == JsonTokens.NULL ? Slices.NULL : tokens.starts[i] + shift,
                        tokens.ends[i] + shift)) {
            i++;
        }
        return i;
    }

    private void takeOne(JsonTokens tokens, int index, byte[] data) {
        if (undecided != null) {
            decide(undecided, tokens.kinds[index] == JsonTokens.END ? null : tokens.paths[index].key);
        }
        line = tokens.lines[index];
        if (unmapped.isInValue()) {
            unmapped.take(tokens, index, data);
        } else if (tokens.kinds[index] != JsonTokens.END) {
            takeValue(tokens, index, data);
        } else if (builder.current().depth() > 0) {
            // The array that holds a document's records is no element.
            endValue(Objects.requireNonNull(mappingOf(tokens.paths[index])));
        }
    }

    private void decide(KeyPath object, @Nullable String firstKey) {
        undecided = null;
        ValueMapping mapping = Objects.requireNonNull(mappingOf(object));
        if (mapping.keyHolder().members.containsKey(firstKey)) {
            builder.startElement("", targetOf(object.child(null)).name());
            builder.detachText();
        } else if (firstKey != null) {
            unmapped.otherObject(mapping, objectStart);
        }
    }

    /** A lone item has an element of its own within that of its key. */
    private void endValue(ValueMapping mapping) {
        if (mapping.takesLoneItem() && builder.current().mapping() != mapping.element) {
            builder.endElement();
        }
        builder.endElement();
    }

    @Override
    public boolean takeDirectly(JsonTokenizer tokenizer, int stop) {
        return !unmapped.isInValue() && templates.read(tokenizer, stop);
    }

    private void takeValue(JsonTokens tokens, int index, byte[] data) {
        KeyPath path = tokens.paths[index];
        int kind = tokens.kinds[index];
        if (path.holdsRecords(kind)) {
            return;
        }
        ValueTarget target = targetOf(path);
        ValueMapping mapping = target.mapping();
        if (mapping == null) {
            unmapped.unknown(tokens, index, data);
            return;
        } else if (!builder.startElement("", target.name())) {
            unmapped.duplicate(mapping, tokens, index, data);
            return;
        }
        if (mapping.keyColumn != null) {
            putKey(Objects.requireNonNull(path.key));
        }
        builder.detachText();
        if (kind == JsonTokens.OBJECT && mapping.takesLoneItem()) {
            undecided = path;
            objectStart = tokens.starts[index];
        } else if (!JsonTokens.opens(kind) || !mapping.opens(kind)) {
            takeWhole(mapping, tokens, index, data);
        } else if (target.startsRow()) {
            templates.offer(path);
        }
    }

    private void putKey(String key) {
        builder.startElement("", ValueMapping.KEY);
        int from = builder.detachText();
        buffer.add(key);
        builder.putDetachedText(from);
        builder.endElement();
    }

    /** Takes the value of the element that has just started, which has no children. */
    private void takeWhole(ValueMapping mapping, JsonTokens tokens, int index, byte[] data) {
        int kind = tokens.kinds[index];
        if (kind == JsonTokens.NULL) {
            builder.endElement();
        } else if (JsonTokens.opens(kind) || (mapping.takenKinds >> kind & 1) == 0) {
            unmapped.otherKind(mapping, tokens, index, data);
        } else {
            int from = buffer.size();
            mapping.addText(kind, data, tokens.starts[index], tokens.ends[index], buffer);
            builder.putDetachedText(from);
            builder.endElement();
        }
    }

    /** Looks up the path of the value that comes next in the builder's current element. */
    private ValueTarget targetOf(KeyPath path) {
        if (path.memo instanceof ValueTarget known) {
            return known;
        }
        ValueMapping mapping = mappingOf(path);
        String name = ValueMapping.RECORD;
        if (!path.isRecord) {
            KeyPath container = Objects.requireNonNull(path.parent);
            boolean startsRow = mapping != null && mapping.table != null;
            name = mapping == null
                    ? ""
                    : startsRow
                            ? containerOf(path).eachName()
                            : JsonPaths.step(path.key).intern();
            sawKnownKey |= container.isRecord && mapping != null;
            sawUnknownKey |= container.isRecord && mapping == null;
        }
        ElementMapping.Slot column = mapping == null || mapping.isDropped() ? null : mapping.element.text;
        ValueTarget target = new ValueTarget(
                mapping,
                name,
                mapping == null ? builder.current() : builder.child("", name),
                column == null ? 0 : column.field(),
                mapping == null || column == null ? 0 : mapping.takenKinds & UNCHANGED);
        path.memo = target;
        return target;
    }

    private @Nullable ValueMapping mappingOf(KeyPath path) {
        if (path.isRecord) {
            return mappings.record;
        } else if (path.memo instanceof ValueTarget known) {
            return known.mapping();
        }
        ValueMapping container = containerOf(path);
        return path.key == null
                ? container.each
                : container.members.getOrDefault(path.key, container.hasEntries() ? container.each : null);
    }

    private ValueMapping containerOf(KeyPath path) {
        ValueMapping parent = Objects.requireNonNull(mappingOf(Objects.requireNonNull(path.parent)));
        return path.key == null ? parent : parent.keyHolder();
    }

    @Override
    public void badLine(byte[] data, int from, int to, int lineNumber, String problem) {
        badLines.reject(data, from, to, lineNumber, problem);
    }

    @Override
    public boolean isFull() {
        return builder.isFull() || badLines.isFull();
    }

    @Override
    public boolean isInValue() {
        return unmapped.isKeepingValue();
    }

    @Override
    public JsonCheckpoint.Rows suspend() {
        List<JsonCheckpoint.Open> open = builder.suspend().stream()
                .map(element -> new JsonCheckpoint.Open(
                        element.name().localName(), element.seen(), element.key(), element.taken()))
                .toList();
        return new JsonCheckpoint.Rows(
                open, unmapped.depth(), builder.fileState().met());
    }

    /** Whether the records have keys, and the feed has some, but they have none in common. */
    boolean sharesNoKey() {
        return sawUnknownKey && !sawKnownKey && !mappings.record.members.isEmpty();
    }

    /** Converts the remaining rows, and returns the piece's parts of rows that span pieces. */
    @Nullable
    Node finish(boolean atEndOfFile) {
        if (atEndOfFile) {
            builder.endDocument();
        }
        Node partialRows = builder.flush();
        badLines.flush();
        buffer.recycle();
        return partialRows;
    }
}
