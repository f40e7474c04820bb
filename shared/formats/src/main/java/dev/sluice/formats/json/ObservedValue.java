package dev.sluice.formats.json;

import dev.sluice.formats.types.TypeEvidence;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the values on one path of the records have shown. One thread fills a tree; those of pieces merge in order. */
final class ObservedValue {
    enum Family {
        STRING,
        NUMBER,
        BOOLEAN,
        OBJECT,
        ARRAY;

        static Family of(int kind) {
            return switch (kind) {
                case JsonTokens.OBJECT -> OBJECT;
                case JsonTokens.ARRAY -> ARRAY;
                case JsonTokens.BOOLEAN -> BOOLEAN;
                case JsonTokens.NUMBER, JsonTokens.FLOAT -> NUMBER;
                default -> STRING;
            };
        }
    }

    /** What the feed has on this path already. */
    final @Nullable ValueMapping known;

    final Map<String, ObservedValue> members = new LinkedHashMap<>(2);
    final NumberProfile numbers = new NumberProfile();

    @Nullable
    ObservedValue items;
    /** The values under the keys that are data. Once there are any, each new key is one of those. */
    @Nullable
    ObservedValue entries;

    @Nullable
    TypeEvidence strings;
    /** Whether its items are those of an enclosing array with the same key. */
    boolean recursive;
    /** How many values there were, nulls included. */
    long count;

    private final long[] counts = new long[Family.values().length];
    private long emptyStrings;
    private @Nullable Family first;

    ObservedValue(@Nullable ValueMapping known) {
        this.known = known;
    }

    /** The node for the values under a key. */
    ObservedValue member(String key) {
        ObservedValue member = members.get(key);
        if (member != null) {
            return member;
        }
        ValueMapping mapped = known == null ? null : known.members.get(key);
        if (mapped == null && (entries != null || known != null && known.hasEntries())) {
            return entries();
        }
        member = new ObservedValue(mapped);
        members.put(key, member);
        return member;
    }

    ObservedValue items() {
        items = items != null ? items : new ObservedValue(known != null && known.hasItems() ? known.each : null);
        return items;
    }

    ObservedValue entries() {
        entries =
                entries != null ? entries : new ObservedValue(known != null && known.hasEntries() ? known.each : null);
        return entries;
    }

    /** Takes a token other than an end. The range is a scalar's text. */
    void add(int kind, byte[] data, int from, int to) {
        count++;
        if (kind == JsonTokens.NULL) {
            return;
        }
        Family family = Family.of(kind);
        counts[family.ordinal()]++;
        emptyStrings += kind == JsonTokens.EMPTY_STRING ? 1 : 0;
        if (first == null) {
            first = family;
        }
        if (family == Family.NUMBER) {
            numbers.add(kind, data, from, to);
        } else if (family == Family.STRING && !isText()) {
            strings = strings != null ? strings : TypeEvidence.xsd();
            strings.add(data, from, to);
        }
    }

    /** Whether its strings need no more looking at. */
    boolean isText() {
        return strings != null && strings.isText();
    }

    long count(Family family) {
        return counts[family.ordinal()];
    }

    /** The commonest family, or the first one in a tie. Null if there were only nulls. */
    @Nullable
    Family commonest() {
        Family commonest = first;
        for (Family family : Family.values()) {
            commonest = commonest != null && weight(family) > weight(commonest) ? family : commonest;
        }
        return commonest;
    }

    /** Empty strings say no more than nulls do, and nor do objects or arrays if all were empty. */
    private long weight(Family family) {
        return switch (family) {
            case STRING -> count(family) - emptyStrings;
            case OBJECT -> members.isEmpty() && entries == null ? 0 : count(family);
            case ARRAY -> items == null && !recursive ? 0 : count(family);
            default -> count(family);
        };
    }

    /** Takes out the objects, to be merged into an array's items. They count as arrays from now on. */
    ObservedValue removeObjects() {
        ObservedValue objects = new ObservedValue(null);
        objects.first = Family.OBJECT;
        objects.count = count(Family.OBJECT);
        objects.counts[Family.OBJECT.ordinal()] = objects.count;
        objects.members.putAll(members);
        members.clear();
        counts[Family.ARRAY.ordinal()] += objects.count;
        counts[Family.OBJECT.ordinal()] = 0;
        return objects;
    }

    void merge(ObservedValue other) {
        count += other.count;
        emptyStrings += other.emptyStrings;
        Arrays.setAll(counts, family -> counts[family] + other.counts[family]);
        first = first != null ? first : other.first;
        recursive |= other.recursive;
        numbers.merge(other.numbers);
        if (strings == null) {
            strings = other.strings;
        } else if (other.strings != null) {
            strings.merge(other.strings);
        }
        if (other.items != null) {
            items().merge(other.items);
        }
        other.members.forEach((key, member) -> member(key).merge(member));
        if (other.entries != null) {
            // The other may have had any key that it does not list among its entries.
            makeEntries(key -> !other.members.containsKey(key));
            entries().merge(other.entries);
        }
        DataKeys.limit(this);
    }

    /** Makes entries of these members, unless the feed has them. */
    void makeEntries(Predicate<String> isData) {
        ObservedValue all = entries();
        members.entrySet().removeIf(member -> {
            boolean moved = member.getValue().known == null && isData.test(member.getKey());
            if (moved) {
                all.merge(member.getValue());
            }
            return moved;
        });
    }

    Stream<ObservedValue> children() {
        return Stream.concat(
                members.values().stream(), Stream.of(items, entries).filter(Objects::nonNull));
    }

    int size() {
        int size = 1 + (items == null ? 0 : items.size()) + (entries == null ? 0 : entries.size());
        for (ObservedValue member : members.values()) {
            size += member.size();
        }
        return size;
    }
}
