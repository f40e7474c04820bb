package dev.sluice.formats.flat;

import dev.sluice.core.convert.StoredField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link RecordShape} laid over the record or item that is being read. It knows where each field lies there. */
final class GroupCursor {
    /** A test of the record or item that {@code owner} is at. */
    record Guard(GroupCursor owner, RecordTest test) {}

    /**
     * Columns and groups that share bytes, and whose last test looks at the same field.
     *
     * @param around the tests before that one
     */
    record Alternatives(Guard[] around, Guard[] choices, int from, int to) {}

    /** A field of the record or item that {@code owner} is at, which says how many items or bytes are used. */
    record Count(GroupCursor owner, ColumnPlaces.Place place, StoredField reader) {
        /** Its value in a record that ends at {@code end}; -1 if it is missing or out of range. */
        int read(byte[] data, int end, int most) {
            int from = owner.position(place.start());
            long count = from + place.width() > end ? -1 : reader.whole(data, from, from + place.width());
            return count < 0 || count > most ? -1 : (int) count;
        }
    }

    /**
     * A group or, if that is null, a column whose unused bytes take no space.
     *
     * @param end where it ends when it is full
     */
    record Counted(@Nullable GroupCursor group, int column, int end) {}

    final RecordShape shape;
    final TableRows rows;
    final FixedField[] fields;
    /** In the order of the record. */
    final Counted[] counted;

    final Guard[] when;
    final Guard[][] columnGuards;
    final @Nullable Count[] lengths;
    /** The columns among {@link #counted}. */
    final BitSet slidingColumns = new BitSet();

    final Alternatives[] alternatives;
    final boolean slides;
    /** How far the columns without a test reach. */
    final int least;

    /** Start and end of each stretch that no column or group covers. */
    final int[] gaps;

    /** How many bytes each of {@link #counted} lacks here to be full. */
    final int[] shortfalls;

    /** Where the record or item starts in the window. */
    int base;

    private final @Nullable GroupCursor parent;
    private final @Nullable Count counter;

    /** The ends of {@link #counted}, or none if they are always full. */
    private final int[] movingEnds;

    GroupCursor(RecordShape shape, @Nullable GroupCursor parent, List<TableRows> tables, TextCodec codec) {
        this.shape = shape;
        this.parent = parent;
        rows = tables.get(shape.type().index());
        fields = rows.boundType.layout().fields();
        slides = shape.slides();
        counter = shape.count() == null ? null : countAt(shape.count(), codec);
        lengths = new Count[fields.length];
        shape.lengths().forEach((column, length) -> {
            lengths[column] = countAt(length.count(), codec);
            slidingColumns.set(column, length.slides());
        });
        when = guards(shape.when(), codec);
        columnGuards =
                shape.columnTests().stream().map(tests -> guards(tests, codec)).toArray(Guard[][]::new);
        List<GroupCursor> groups = shape.groups().stream()
                .map(group -> new GroupCursor(group, this, tables, codec))
                .toList();
        counted = Stream.concat(
                        groups.stream().map(group -> new Counted(group, -1, group.shape.end())),
                        slidingColumns.stream().mapToObj(column -> new Counted(null, column, fields[column].end())))
                .sorted(Comparator.comparingInt(Counted::end))
                .toArray(Counted[]::new);
        shortfalls = new int[counted.length];
        movingEnds = shape.hasMovingParts()
                ? Stream.of(counted).mapToInt(Counted::end).toArray()
                : new int[0];
        List<Part> parts = new ArrayList<>();
        for (int i = 0; i < fields.length; i++) {
            parts.add(new Part(fields[i].start(), fields[i].end(), columnGuards[i]));
        }
        least = parts.stream()
                .filter(part -> part.guards.length == 0)
                .mapToInt(Part::to)
                .max()
                .orElse(0);
        for (GroupCursor group : groups) {
            parts.add(new Part(group.shape.start(), group.shape.end(), group.when));
        }
        gaps = gaps(parts, shape.width());
        alternatives = alternatives(parts);
    }

    /** The bytes of a column or group. */
    private record Part(int from, int to, Guard[] guards) {}

    private Guard[] guards(List<ColumnPlaces.Condition> tests, TextCodec codec) {
        return tests.stream()
                .map(test -> new Guard(owner(test.owner()), Objects.requireNonNull(RecordTest.of(test.when(), codec))))
                .toArray(Guard[]::new);
    }

    private Count countAt(ColumnPlaces.Place place, TextCodec codec) {
        return new Count(owner(place.owner()), place, new StoredField(place.storage(), codec.isEbcdic()));
    }

    private GroupCursor owner(int type) {
        return shape.type().index() == type
                ? this
                : Objects.requireNonNull(parent).owner(type);
    }

    private static int[] gaps(List<Part> parts, int width) {
        BitSet free = new BitSet();
        free.set(0, width);
        parts.forEach(part -> free.clear(part.from, part.to));
        IntStream.Builder bounds = IntStream.builder();
        for (int from = free.nextSetBit(0); from >= 0; from = free.nextSetBit(free.nextClearBit(from))) {
            bounds.add(from).add(free.nextClearBit(from));
        }
        return bounds.build().toArray();
    }

    /** Finds, for each tested field, the parts that it decides on. */
    private static Alternatives[] alternatives(List<Part> parts) {
        Map<List<Object>, List<Part>> byField = new LinkedHashMap<>();
        for (Part part : parts) {
            List<Object> key = new ArrayList<>();
            for (int depth = 0; depth < part.guards.length; depth++) {
                Guard guard = part.guards[depth];
                key.add(List.of(guard.owner, guard.test.start()));
                byField.computeIfAbsent(List.copyOf(key), any -> new ArrayList<>())
                        .add(new Part(part.from, part.to, Arrays.copyOf(part.guards, depth + 1)));
                key.add(Arrays.deepToString(guard.test.values()));
            }
        }
        return byField.values().stream().map(GroupCursor::merged).toArray(Alternatives[]::new);
    }

    private static Alternatives merged(List<Part> parts) {
        Guard[] first = parts.get(0).guards;
        return new Alternatives(
                Arrays.copyOf(first, first.length - 1),
                parts.stream().map(part -> part.guards[first.length - 1]).toArray(Guard[]::new),
                parts.stream().mapToInt(Part::from).min().orElseThrow(),
                parts.stream().mapToInt(Part::to).max().orElseThrow());
    }

    /** The position in the window of an offset in the full layout. All before it must have been measured. */
    int position(int offset) {
        int at = base + offset;
        for (int i = 0; i < movingEnds.length; i++) {
            at -= movingEnds[i] <= offset ? shortfalls[i] : 0;
        }
        return at;
    }

    /** How many items the group has in a record that ends at {@code end}; -1 if its count is missing or out of range. */
    int count(byte[] data, int end) {
        return counter == null ? shape.times() : counter.read(data, end, shape.times());
    }

    /** The same for the bytes of a column that has a length. */
    int length(int column, byte[] data, int end) {
        return Objects.requireNonNull(lengths[column]).read(data, end, fields[column].width());
    }

    static boolean passes(Guard guard, byte[] data, int end) {
        int from = guard.owner.position(Math.max(0, guard.test.start()));
        return guard.test.matchesFixed(data, from, from + guard.test.width(), end);
    }

    static boolean passAll(Guard[] guards, byte[] data, int end) {
        for (Guard guard : guards) {
            if (!passes(guard, data, end)) {
                return false;
            }
        }
        return true;
    }
}
