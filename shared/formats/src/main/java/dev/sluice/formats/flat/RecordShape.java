package dev.sluice.formats.flat;

import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.feed.FixedSpec;
import dev.sluice.core.feed.OccursSpec;
import dev.sluice.core.feed.RowsSpec;
import dev.sluice.core.feed.TotalSpec;
import dev.sluice.core.feed.WhenSpec;
import dev.sluice.core.tree.Position;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The structure of a record type or of a group that repeats in one. Offsets count from 0 at the start of the record or
 * item, as they are when every group is full.
 *
 * @param groups those that repeat directly within it, in the order of their starts
 * @param count the field that says how many items there are; null if there are always {@code times}
 * @param when the tests that must pass for the group to be there
 * @param columnTests the same for each column
 * @param lengths by a column's index, how much of it is used
 */
record RecordShape(
        RecordType type,
        int width,
        List<RecordShape> groups,
        int start,
        int times,
        ColumnPlaces.@Nullable Place count,
        List<ColumnPlaces.Condition> when,
        List<List<ColumnPlaces.Condition>> columnTests,
        Map<Integer, Length> lengths) {
    private static final int MAX_WIDTH = RowEnds.MAX_ROW / 4;
    private static final int MAX_DEPTH = 16;

    /**
     * @param count the field that says how many of a column's bytes are used
     * @param slides whether the others take no space
     */
    record Length(FixedField field, ColumnPlaces.Place count, boolean slides) {}

    /** The shape of each type of record, or none if {@link FixedScanner} can read the feed's rows. */
    static List<RecordShape> of(FeedSpec feed, List<RecordType> types) {
        FixedSpec fixed = feed.fixed();
        if (fixed == null || !fixed.hasVariableLength() && types.stream().noneMatch(RecordShape::isStructured)) {
            return List.of();
        }
        if (fixed.raggedRight()
                || fixed.unit() == FixedSpec.Unit.CHARACTERS
                || fixed.rows().longRows() == RowsSpec.LongRows.PACK) {
            throw fixed.position()
                    .fault("'raggedRight', 'unit: characters' and 'longRows: pack' do not go with 'rdw',"
                            + " 'derivedLength', 'occurs', a type's 'width', or a column's 'when' or 'lengthColumn'");
        }
        types.forEach(type -> checkLinks(feed, type, types));
        ColumnPlaces places = new ColumnPlaces(feed, types);
        List<RecordShape> shapes = types.stream()
                .filter(type -> type.occurs() == null)
                .map(type -> of(type, places, 0))
                .toList();
        shapes.forEach(RecordShape::checkOrder);
        return shapes;
    }

    private static boolean isStructured(RecordType type) {
        return type.occurs() != null
                || type.width() != null
                || type.columns().stream()
                        .anyMatch(column ->
                                !column.flat().when().isEmpty() || column.flat().lengthColumn() != null);
    }

    private static RecordShape of(RecordType type, ColumnPlaces places, int depth) {
        Position position = position(places.feed(), type);
        if (depth > MAX_DEPTH) {
            throw position.fault("groups can be nested at most " + MAX_DEPTH + " deep");
        }
        List<RecordShape> groups = places.types().stream()
                .filter(child -> child.occurs() != null && child.parent() == type.index())
                .map(child -> of(child, places, depth + 1))
                .sorted(Comparator.comparingInt(RecordShape::start))
                .toList();
        int reach = IntStream.concat(
                        places.fields(type).stream().mapToInt(FixedField::end),
                        groups.stream().mapToInt(RecordShape::end))
                .max()
                .orElse(0);
        int width = Objects.requireNonNullElse(type.width(), reach);
        if (width < reach) {
            throw position.fault("the columns and groups reach to " + reach + ", beyond 'width'");
        } else if (width == 0
                && Boolean.TRUE.equals(
                        Objects.requireNonNull(places.feed().fixed()).derivedLength())) {
            throw position.fault("with 'derivedLength', a skipped type needs 'width'");
        }
        OccursSpec occurs = type.occurs();
        int start = occurs == null ? 0 : Objects.requireNonNull(occurs.start()) - 1;
        int times = occurs == null ? 1 : Objects.requireNonNull(occurs.times());
        if (start + (long) times * width > MAX_WIDTH) {
            throw position.fault("with every group full, a record can have at most " + (MAX_WIDTH >> 20) + " MB");
        }
        RecordType around = occurs == null ? type : places.types().get(type.parent());
        return new RecordShape(
                type,
                width,
                groups,
                start,
                times,
                occurs == null || occurs.dependingOn() == null
                        ? null
                        : places.find(around, occurs.dependingOn(), position),
                occurs == null ? List.of() : resolve(occurs.when(), around, places),
                type.columns().stream()
                        .map(column -> resolve(column.flat().when(), type, places))
                        .toList(),
                lengths(type, places));
    }

    private static Map<Integer, Length> lengths(RecordType type, ColumnPlaces places) {
        Map<Integer, Length> lengths = new HashMap<>();
        List<FixedField> fields = places.fields(type);
        for (int i = 0; i < type.columns().size(); i++) {
            ColumnSpec column = type.columns().get(i);
            String name = column.flat().lengthColumn();
            if (name == null) {
                continue;
            } else if (column.type() != null && column.type().isNumber()) {
                throw column.position().fault("'lengthColumn' is for text or bytes");
            }
            lengths.put(
                    i,
                    new Length(
                            fields.get(i),
                            places.find(type, name, column.position()),
                            Boolean.FALSE.equals(column.flat().padded())));
        }
        return lengths;
    }

    private static List<ColumnPlaces.Condition> resolve(List<WhenSpec> tests, RecordType type, ColumnPlaces places) {
        return tests.stream().map(test -> places.resolve(type, test)).toList();
    }

    private static Position position(FeedSpec feed, RecordType type) {
        return feed.flat().records().isEmpty()
                ? feed.position()
                : feed.flat().records().get(type.index()).position();
    }

    private static void checkLinks(FeedSpec feed, RecordType type, List<RecordType> types) {
        if (type.occurs() != null && type.parent() > type.index()) {
            throw position(feed, type).fault("a type with 'occurs' must come after its parent");
        } else if (type.occurs() == null
                && type.parent() >= 0
                && types.get(type.parent()).occurs() != null) {
            throw position(feed, type).fault("a record cannot have a type with 'occurs' as its parent");
        }
        for (TotalSpec total : type.totals()) {
            for (RecordType group : types) {
                if (group.occurs() != null
                        && (total.count().contains(group.name())
                                || total.sum() != null && total.sum().startsWith(group.name() + "."))) {
                    throw total.position()
                            .fault("a total cannot count or sum " + group.name() + ", which has 'occurs'");
                }
            }
        }
    }

    /** A record is read from its start, so a field must have its place by the time that something depends on it. */
    private void checkOrder() {
        WhenSpec own = type.when();
        if (own != null && movesFrom(0, Objects.requireNonNullElse(own.start(), 1) - 1)) {
            throw own.position()
                    .fault(
                            "the field that tells a record's type cannot follow a group with 'dependingOn', or a column with 'padded: false'");
        }
        lengths.forEach((column, length) -> {
            if (length.slides
                    && offsetsNeededBy(column, type.index())
                            .anyMatch(offset -> movesFrom(length.field.start(), offset))) {
                throw type.columns()
                        .get(column)
                        .position()
                        .fault("the column depends on one that comes after it, whose place varies");
            }
        });
        for (RecordShape group : groups) {
            if (group.offsetsNeededOf(type.index()).anyMatch(offset -> movesFrom(group.start, offset))) {
                throw Objects.requireNonNull(group.type.occurs())
                        .position()
                        .fault("the group depends on a column that comes after it, whose place varies");
            }
            group.checkOrder();
        }
    }

    private boolean movesFrom(int from, int offset) {
        return groups.stream().anyMatch(group -> group.shrinks() && group.start >= from && group.end() <= offset)
                || slidingFields().anyMatch(field -> field.start() >= from && field.end() <= offset);
    }

    private Stream<FixedField> slidingFields() {
        return lengths.values().stream().filter(Length::slides).map(Length::field);
    }

    /** The offsets in another type's record that this group, or one within it, looks at. */
    private IntStream offsetsNeededOf(int owner) {
        return Stream.of(
                        offsets(when, count, owner),
                        IntStream.range(0, columnTests.size()).flatMap(column -> offsetsNeededBy(column, owner)),
                        groups.stream().flatMapToInt(group -> group.offsetsNeededOf(owner)))
                .flatMapToInt(offsets -> offsets);
    }

    private IntStream offsetsNeededBy(int column, int owner) {
        Length length = lengths.get(column);
        return offsets(columnTests.get(column), length == null ? null : length.count, owner);
    }

    private static IntStream offsets(
            List<ColumnPlaces.Condition> tests, ColumnPlaces.@Nullable Place count, int owner) {
        return IntStream.concat(
                tests.stream().filter(test -> test.owner() == owner).mapToInt(ColumnPlaces.Condition::start),
                count != null && count.owner() == owner ? IntStream.of(count.start()) : IntStream.empty());
    }

    /** Where the group ends in its parent, when it is full. */
    int end() {
        return start + times * width;
    }

    /** Whether unused items take no space. */
    boolean slides() {
        return count != null
                && !Boolean.TRUE.equals(Objects.requireNonNull(type.occurs()).padded());
    }

    /** Whether it can be shorter than when it is full. */
    boolean shrinks() {
        return slides() || hasMovingParts();
    }

    /** Whether anything within one record or item can be shorter than when it is full. */
    boolean hasMovingParts() {
        return slidingFields().findAny().isPresent() || groups.stream().anyMatch(RecordShape::shrinks);
    }
}
