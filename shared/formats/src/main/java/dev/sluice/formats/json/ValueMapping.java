package dev.sluice.formats.json;

import dev.sluice.core.feed.JsonField;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.formats.nested.DocumentMapping;
import dev.sluice.formats.nested.ElementMapping;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a feed does with the values on one path of a record. The tree is filled in as the feed is compiled, and never
 * changes once reading starts. In a recursive feed, {@link #each} may lead back to an enclosing node.
 */
final class ValueMapping {
    /** No step of a path starts like these names of elements, so no key can take them. */
    static final String RECORD = "~record";

    static final String KEY = "~key";
    /** The items of an array that is itself a row. */
    static final String INNER_ITEM = "~item";

    private static final int NUMBERS = 1 << JsonTokens.NUMBER | 1 << JsonTokens.FLOAT;
    private static final int STRINGS = 1 << JsonTokens.STRING | 1 << JsonTokens.ESCAPED_STRING;
    private static final int SCALARS = NUMBERS | STRINGS | 1 << JsonTokens.EMPTY_STRING | 1 << JsonTokens.BOOLEAN;

    final @Nullable ValueMapping parent;
    /** The path as {@code fields} has it. */
    final String path;

    final ElementMapping element = new ElementMapping();
    final Map<String, ValueMapping> members = new LinkedHashMap<>();

    /** An array's items or, if that has a {@link #keyColumn}, the entries of an object whose keys are data. */
    @Nullable
    ValueMapping each;

    /** The name that {@code fields} gives the table whose rows start here. */
    @Nullable
    String table;

    @Nullable
    String keyColumn;

    @Nullable
    JsonField column;
    /** Whether several paths lead here. */
    boolean recursive;

    /** The kinds of token that go to the column, as a bit mask. */
    int takenKinds;
    /** Whether the column is a double that refuses what it would alter. */
    boolean exactDouble;

    ValueMapping(@Nullable ValueMapping parent, String path) {
        this.parent = parent;
        this.path = path;
    }

    ValueMapping member(String key) {
        return members.computeIfAbsent(key, absent -> new ValueMapping(this, path + "/" + JsonPaths.step(key)));
    }

    /** The name of the element that stands for {@link #each}. */
    String eachName() {
        return table == null ? JsonPaths.EACH : INNER_ITEM;
    }

    boolean hasEntries() {
        return each != null && each.keyColumn != null;
    }

    boolean hasItems() {
        return each != null && each.keyColumn == null;
    }

    /** Whether the content of an object or array here has columns or tables. */
    boolean opens(int kind) {
        return kind == JsonTokens.ARRAY ? hasItems() : hasEntries() || !members.isEmpty() || isBareRow();
    }

    /** Whether an object under this key may stand for an array of one item, as converters from XML write it. */
    boolean takesLoneItem() {
        return table == null
                && members.isEmpty()
                && (takenKinds >> JsonTokens.OBJECT & 1) == 0
                && each != null
                && hasItems()
                && !each.members.isEmpty();
    }

    /** The node that has the keys of an object here. */
    ValueMapping keyHolder() {
        return takesLoneItem() ? Objects.requireNonNull(each) : this;
    }

    private boolean isBareRow() {
        return table != null && column == null && each == null;
    }

    /** Whether a feed that grows may give this path objects, arrays or scalars beside what it has. */
    boolean mayGainKinds() {
        return isBareRow() && members.isEmpty()
                || table != null && parent != null
                || column != null && column.takes() == JsonField.Takes.SCALARS;
    }

    /** Whether the feed drops its column. */
    boolean isDropped() {
        return element.text != null && element.text.field() == DocumentMapping.NONE;
    }

    /** Appends the text for the column of a scalar that it takes. */
    void addText(int kind, byte[] data, int from, int to, GrowableBytes out) {
        if (kind == JsonTokens.ESCAPED_STRING) {
            JsonScalars.unescape(data, from, to, out);
        } else if (kind == JsonTokens.FLOAT && exactDouble) {
            addWithSignedExponent(data, from, to, out);
        } else {
            out.add(data, from, to - from);
        }
    }

    /** An exact column takes {@code 1e5} for a code, as it may be in a flat file. In JSON it is a number. */
    private static void addWithSignedExponent(byte[] data, int from, int to, GrowableBytes out) {
        for (int at = from; at < to; at++) {
            out.add(data[at]);
            if ((data[at] | 0x20) == 'e' && data[at + 1] >= '0') {
                out.add('+');
            }
        }
    }

    /** This node and all below it, each once. */
    Stream<ValueMapping> tree() {
        Stream<ValueMapping> below =
                Stream.concat(members.values().stream(), Stream.ofNullable(each).filter(own -> own.parent == this));
        return Stream.concat(Stream.of(this), below.flatMap(ValueMapping::tree));
    }

    /** The node at which the row that this value lies in starts. */
    ValueMapping row() {
        return table != null || parent == null ? this : parent.row();
    }

    /** The kinds of token that a column takes. An empty string is no value of another type, so it is rescued there. */
    static int kindsTaken(JsonField.@Nullable Takes takes, ColumnType type) {
        boolean text = type.equals(ColumnType.STRING);
        if (takes == null) {
            return SCALARS | (text ? 1 << JsonTokens.OBJECT | 1 << JsonTokens.ARRAY : 0);
        }
        return switch (takes) {
            case STRINGS -> STRINGS | (text ? 1 << JsonTokens.EMPTY_STRING : 0);
            case NUMBERS -> NUMBERS;
            case BOOLEANS -> 1 << JsonTokens.BOOLEAN;
            case SCALARS -> SCALARS;
        };
    }
}
