package dev.sluice.formats.nested;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.convert.PieceOutput;
import dev.sluice.core.piece.RowKeys;
import dev.sluice.core.schema.Drift;
import dev.sluice.core.tree.Node;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.core.vector.Swar;
import dev.sluice.core.vector.Utf8Encoder;
import dev.sluice.formats.nested.PathNode.Role;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds the rows of one piece of a nested document from events, in the manner of a SAX handler. For each element, call
 * {@link #startElement}, {@link #attribute} for each attribute, {@link #endAttributes}, then the events of its content,
 * and {@link #endElement}. End the piece with {@link #endDocument} or {@link #suspend}, and then {@link #flush}.
 *
 * <p>Names and namespaces must be interned strings, because they are compared by identity. An array of values must have
 * {@link Swar#PADDING} bytes to spare.
 */
public final class RowBuilder {
    private static final int FULL_BYTES = 8 << 20;
    private static final int NO_TEXT = -1;

    private final RowRules rules;
    private final GrowableBytes buffer;
    private final @Nullable RowKeys keys;
    private final LongSupplier line;
    private final PieceOutput output;
    private final PathTree paths;
    private final @Nullable InheritedValues inherited;
    private final Rescuer rescuer;
    private final FieldWriter fields;
    private final FinishedRows rows;

    private PathNode current;

    /** Counts the elements of the piece, which gives each a serial number. */
    private int serial = 1;

    private int lastResumedSerial = 1;

    /** Where in the buffer the text since the last start or end of an element begins. */
    private int textStart = NO_TEXT;

    /** The current element has had no child yet. */
    private boolean leaf;

    private boolean nil;

    /**
     * What a piece must know of the pieces before it, besides the open elements.
     *
     * @param met the checks of {@link RequiredValues} that the file has passed so far
     * @param inherited null unless rows inherit values
     */
    public record FileState(List<Integer> met, InheritedValues.@Nullable State inherited) {
        public static final FileState START = new FileState(List.of(), null);
    }

    /**
     * @param buffer holds the text of the piece's values until {@link #flush}
     * @param keys null if the tables are not linked
     * @param line gives the line of the current event, counted from 1 at the start of the piece
     */
    public RowBuilder(
            RowRules rules,
            FileState from,
            GrowableBytes buffer,
            @Nullable RowKeys keys,
            LongSupplier line,
            PieceOutput output) {
        this.rules = rules;
        this.buffer = buffer;
        this.keys = keys;
        this.line = line;
        this.output = output;
        rows = new FinishedRows(rules, from.met, output, buffer);
        paths = new PathTree(rules, rows, buffer);
        inherited = rules.resolver.inherited().isEmpty()
                ? null
                : new InheritedValues(from.inherited, line, buffer, output.counters());
        rescuer = new Rescuer(rules, paths, buffer, line, output.counters());
        fields = new FieldWriter(rules.resolver, paths, rescuer, inherited, buffer, output.counters());
        current = paths.document;
        current.serial = serial;
    }

    /** The innermost open element, or the document if none is open. */
    public PathNode current() {
        return current;
    }

    /** Looks up a child of the current element, without opening it. */
    public PathNode child(String namespace, String name) {
        return paths.child(current, namespace, name);
    }

    public String path(PathNode node) {
        return paths.path(node);
    }

    public Rescuer rescuer() {
        return rescuer;
    }

    /**
     * Opens a child of the current element.
     *
     * @return false if the feed does not map it, or it repeats where it may not. It is then not opened: send no events
     *     for it, and give the whole of it to the {@link #rescuer}
     */
    public boolean startElement(String namespace, String name) {
        return startElement(child(namespace, name));
    }

    /** The same for a child that has been {@link #child looked up}. */
    public boolean startElement(PathNode node) {
        endLooseText();
        serial++;
        if (node.role != Role.KNOWN && node.role != Role.DROPPED || node.single && node.seenIn == current.serial) {
            requireInsideRoot(node);
            leaf = false;
            return false;
        }
        noteDropped(node.dropped);
        enter(node);
        Row row = node.ownRow();
        if (row != null) {
            row.open(line.getAsLong(), keys);
        }
        leaf = true;
        nil = false;
        return true;
    }

    /**
     * Takes a whole child that has nothing but text, which the caller has put in the buffer. The child comes from
     * {@link #child}, and {@code field} is its column in the enclosing row.
     *
     * @return false if the current element has had that child already, or the field is filled; nothing is stored then
     */
    public boolean leaf(PathNode child, int field, int from, int to) {
        if (child.seenIn == current.serial || !Objects.requireNonNull(child.row).set(field, from, to)) {
            return false;
        }
        child.seenIn = current.serial;
        return true;
    }

    /** Whether a child that has no attributes and only text would just fill one field, which is still empty. */
    public boolean takesAsLeaf(PathNode child) {
        return child.plainField != DocumentMapping.NONE
                && child.seenIn != current.serial
                && !Objects.requireNonNull(child.row).has(child.plainField);
    }

    /** Adds a child that it {@link #takesAsLeaf}, in place of all the child's events. */
    public void leaf(PathNode child, byte[] utf8, int from, int to) {
        int start = buffer.size();
        append(utf8, from, to);
        leafInBuffer(child, start);
    }

    /** The same for a caller that has put the text at the end of the buffer. */
    public void leafInBuffer(PathNode child, int from) {
        leaf(child, child.plainField, from, buffer.size());
        noteDropped(child.dropped);
        serial++;
        leaf = false;
    }

    /** Another way to add whole children of the current element, which must start rows. Ask for it before the first event. */
    public DirectRows directRows() {
        return new DirectRows(this, rows, buffer, keys);
    }

    int nextSerial() {
        return ++serial;
    }

    /** Rescues what the buffer holds from this offset, in the current row. */
    public void rescue(String path, int from, Drift.Kind drift) {
        rescuer.value(current, path, from, drift);
    }

    /** Looks up an attribute of the current element. */
    public PathNode.Attribute attribute(String namespace, String name) {
        return paths.attribute(current, namespace, name);
    }

    public void attribute(PathNode.Attribute attribute, byte[] utf8, int from, int to) {
        attribute.seenIn = current.serial;
        noteDropped(attribute.dropped);
        if (attribute.role == Role.KNOWN && attribute.slot != null) {
            int start = buffer.size();
            append(utf8, from, to);
            fields.put(current, attribute, attribute.slot, start);
        } else if (attribute.role == Role.NIL) {
            nil = rules.reserved.meansNil(new String(utf8, from, to - from, UTF_8));
        } else if (attribute.role != Role.NOT_DATA) {
            fields.putUnmappedAttribute(current, attribute, new String(utf8, from, to - from, UTF_8));
        }
    }

    public void endAttributes() {
        ElementMapping mapping = current.mapping;
        if (nil
                || mapping.presence != DocumentMapping.NONE
                || mapping.order != DocumentMapping.NONE
                || !current.defaulted.isEmpty()) {
            fields.putImpliedValues(current, nil, keys);
        }
    }

    /** Whether {@link #text} would do nothing with white space. */
    public boolean ignoresBlankText() {
        return textStart == NO_TEXT && !current.mapping.needsBlankText();
    }

    /** Adds to the current element's text, which may come in several parts. */
    public void text(byte[] utf8, int from, int to) {
        if (textStart == NO_TEXT) {
            if (!current.mapping.needsBlankText() && Utf8Encoder.isBlank(utf8, from, to)) {
                return;
            }
            textStart = buffer.size();
        }
        append(utf8, from, to);
        if (buffer.size() - textStart > SizeLimits.TEXT) {
            throw SizeLimits.textTooLong(line.getAsLong(), paths.path(current));
        }
    }

    /**
     * Makes all that the buffer holds from this offset the current element's text, for a caller that wrote it there.
     */
    public void textInBuffer(int from) {
        textStart = from;
    }

    /** Whether the current element has had no child, and should have nothing but text for one column. */
    public boolean isInPlainText() {
        return leaf && current.mapping.plainText;
    }

    /** Whether the current element has had more than white space since its last tag. */
    public boolean hasText() {
        return textStart != NO_TEXT && !Utf8Encoder.isBlank(buffer, textStart);
    }

    /** Hands the current element's text so far to the caller, and returns where it starts in the buffer. */
    public int detachText() {
        int start = textStart == NO_TEXT ? buffer.size() : textStart;
        textStart = NO_TEXT;
        leaf = false;
        return start;
    }

    /**
     * Stores what the buffer holds from this offset in the current element's text column, even if the element is nil.
     */
    public void putDetachedText(int from) {
        fields.put(current, null, Objects.requireNonNull(current.mapping.text), from);
    }

    public void endElement() {
        ElementMapping.Slot slot = current.mapping.text;
        if (!leaf || slot == null || nil) {
            endLooseText();
        } else if (textStart == NO_TEXT || textStart == buffer.size()) {
            fields.putFallback(current, null, slot);
        } else {
            fields.put(current, null, slot, textStart);
        }
        textStart = NO_TEXT;
        leaf = false;
        if (inherited != null) {
            inherited.endElement(current);
        }
        Row row = current.ownRow();
        if (row != null) {
            rows.close(row);
        }
        current = Objects.requireNonNull(current.parent);
    }

    /** Checks that the file has had its required columns. */
    public void endDocument() {
        rows.endDocument();
    }

    /** Whether the piece has used so much memory, or so many keys, that it should end before the next element. */
    public boolean isFull() {
        return buffer.size() + paths.bytes() + rescuer.bytes() > FULL_BYTES
                || output.isFull()
                || serial > RowKeys.CAPACITY / 2;
    }

    /** Whether an element has started in this piece. A piece must not end sooner, or reading would never advance. */
    public boolean hasAdvanced() {
        return serial > lastResumedSerial;
    }

    /** Opens again an element that the piece before left open. Call it for the outermost first. */
    public void resume(OpenElement open) {
        lastResumedSerial = ++serial;
        enter(paths.child(current, open.name()));
        for (String seen : open.seen()) {
            paths.child(current, NodeName.parse(seen)).seenIn = serial;
        }
        Row row = current.ownRow();
        if (row != null) {
            row.resume(open);
        }
    }

    /** Ends the piece just before an element starts, and returns the open elements, outermost first. */
    public List<OpenElement> suspend() {
        endLooseText();
        Deque<OpenElement> open = new ArrayDeque<>();
        for (PathNode node = current; node.parent != null; node = node.parent) {
            Row row = node.ownRow();
            String key = row == null || keys == null ? "" : row.key();
            open.addFirst(new OpenElement(node.name, node.seenChildren(), key, row == null ? List.of() : row.taken()));
            if (row != null) {
                rows.suspend(row);
            }
        }
        return List.copyOf(open);
    }

    /** The state for the next piece. Call it after {@link #suspend}. */
    public FileState fileState() {
        return new FileState(rows.met(), inherited == null ? null : inherited.state());
    }

    /**
     * Converts the remaining rows. Returns the piece's parts of rows for {@link SpanningRows}, or null if it has none.
     */
    public @Nullable Node flush() {
        return rows.flush();
    }

    /** Ends text that is not an element's whole value. It counts only if it is more than white space. */
    public void endLooseText() {
        if (textStart == NO_TEXT) {
            return;
        }
        if (Utf8Encoder.isBlank(buffer, textStart)) {
            buffer.resize(textStart);
        } else {
            fields.putLooseText(current, textStart);
        }
        textStart = NO_TEXT;
    }

    private void append(byte[] utf8, int from, int to) {
        int size = buffer.size();
        Swar.copy(utf8, from, buffer.reserve(to - from), size, to - from);
        buffer.resize(size + to - from);
    }

    private void noteDropped(int index) {
        if (index >= 0) {
            Objects.requireNonNull(current.row).sawDropped(index);
        }
    }

    private void enter(PathNode node) {
        node.seenIn = current.serial;
        node.serial = serial;
        current = node;
    }

    private void requireInsideRoot(PathNode unmapped) {
        if (current == paths.document) {
            throw rules.resolver.wrongRoot(unmapped.name, line.getAsLong());
        }
    }
}
