package dev.sluice.formats.json;

import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.Slices;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.schema.Drift;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.formats.nested.HiddenNames;
import dev.sluice.formats.nested.PathNode;
import dev.sluice.formats.nested.RowBuilder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the values that no column or table takes apart: it rescues or ignores them. An object or array is followed to
 * its end, and kept as the JSON text that the file has.
 */
final class UnmappedValues {
    private final boolean ignoresUnknown;
    private final RowBuilder builder;
    private final GrowableBytes buffer;
    private final Counters counters;
    private final HiddenNames hiddenNames;
    private final Map<ValueMapping, Boolean> holdsDropped = new HashMap<>();

    /** How many objects and arrays of the current value are open. */
    private int depth;

    private Use use = Use.IGNORE;
    private Drift.Kind drift = Drift.Kind.UNKNOWN_KEY;
    private String path = "";
    private int start;
    private boolean withheld;
    /** Whether the value has had anything but nulls, empty arrays and objects that hold only those. */
    private boolean hasContent;
    /** Whether the builder has an element open for the value. */
    private boolean inElement;

    private enum Use {
        IGNORE,
        RESCUE,
        /** It goes to its column as text. */
        STORE
    }

    /** @param ignoredDepth what {@link #depth} was where the piece before ended */
    UnmappedValues(FeedSpec feed, RowBuilder builder, GrowableBytes buffer, Counters counters, int ignoredDepth) {
        this.builder = builder;
        this.buffer = buffer;
        this.counters = counters;
        ignoresUnknown = feed.unknownOrDefault() == FeedSpec.Unknown.IGNORE;
        hiddenNames = builder.rescuer().hiddenNames();
        depth = ignoredDepth;
    }

    boolean isInValue() {
        return depth > 0;
    }

    /** An ignored value may span pieces, unless an element is open for it. */
    boolean isKeepingValue() {
        return depth > 0 && (use != Use.IGNORE || inElement);
    }

    int depth() {
        return depth;
    }

    /** Starts on the value of a key that the feed lacks. */
    void unknown(JsonTokens tokens, int index, byte[] data) {
        begin(Drift.Kind.UNKNOWN_KEY, null, tokens.paths[index], tokens.starts[index]);
        take(tokens, index, data);
    }

    /** Starts on the value of a key that its object has had already. */
    void duplicate(ValueMapping mapping, JsonTokens tokens, int index, byte[] data) {
        begin(Drift.Kind.DUPLICATE_KEY, mapping, tokens.paths[index], tokens.starts[index]);
        hasContent = true;
        take(tokens, index, data);
    }

    /** Starts on a value that is not of the kind that its path has. The builder's current element is ended with it. */
    void otherKind(ValueMapping mapping, JsonTokens tokens, int index, byte[] data) {
        beginOtherKind(mapping, tokens.kinds[index], tokens.starts[index]);
        take(tokens, index, data);
    }

    /** The same for an object whose opening token has passed. */
    void otherObject(ValueMapping mapping, int from) {
        beginOtherKind(mapping, JsonTokens.OBJECT, from);
        hasContent = true;
        depth = 1;
    }

    private void beginOtherKind(ValueMapping mapping, int kind, int from) {
        boolean isNew = mapping.mayGainKinds() && (JsonTokens.opens(kind) || mapping.column == null);
        begin(isNew ? Drift.Kind.UNKNOWN_KEY : Drift.Kind.CHANGED_TYPE, mapping, null, from);
        use = (mapping.takenKinds >> kind & 1) != 0 ? Use.STORE : use;
        // Some writers, such as PHP's, cannot tell an empty object from an empty array.
        boolean mayBeEmpty = JsonTokens.opens(kind) && mapping.column == null && mapping.table == null;
        hasContent = !isNew && !mayBeEmpty;
    }

    /** @param unopened the value's path, or null if the builder's current element is the value's own */
    private void begin(Drift.Kind newDrift, @Nullable ValueMapping mapping, @Nullable KeyPath unopened, int from) {
        PathNode current = builder.current();
        drift = newDrift;
        inElement = unopened == null;
        path = builder.path(current) + (unopened == null ? "" : "/" + JsonPaths.step(unopened.key));
        start = from;
        hasContent = false;
        withheld = mapping != null
                && holdsDropped.computeIfAbsent(mapping, key -> key.tree().anyMatch(ValueMapping::isDropped));
        boolean dropped = current.mapping().inDroppedTable || mapping != null && mapping.isDropped();
        use = ignoresUnknown || dropped ? Use.IGNORE : Use.RESCUE;
    }

    /** Takes the value's next token. */
    void take(JsonTokens tokens, int index, byte[] data) {
        int kind = tokens.kinds[index];
        String key = tokens.paths[index].key;
        boolean wasInside = depth > 0;
        depth += JsonTokens.opens(kind) ? 1 : kind == JsonTokens.END ? -1 : 0;
        if (use == Use.IGNORE) {
            counters.add(Counters.Count.IGNORED, kind > JsonTokens.NULL ? 1 : 0);
        } else if (kind != JsonTokens.END) {
            hasContent |= kind > JsonTokens.NULL || wasInside && key == null;
            withheld |= key != null && (wasInside || !inElement) && hiddenNames.contains(JsonPaths.step(key));
        }
        if (depth == 0) {
            end(tokens, index, data);
        }
    }

    private void end(JsonTokens tokens, int index, byte[] data) {
        if (use == Use.STORE || use == Use.RESCUE && hasContent) {
            int from = buffer.size();
            if (withheld) {
                buffer.add(Slices.WITHHELD);
            } else if (tokens.kinds[index] == JsonTokens.END) {
                buffer.add(data, start, tokens.ends[index] - start);
            } else {
                tokens.addText(index, data, buffer);
            }
            if (use == Use.STORE) {
                builder.putDetachedText(from);
            } else {
                builder.rescue(path, from, drift);
            }
        }
        if (inElement) {
            builder.endElement();
        }
    }
}
