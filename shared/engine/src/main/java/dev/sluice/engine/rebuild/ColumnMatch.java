package dev.sluice.engine.rebuild;

import dev.sluice.core.convert.Counters;
import dev.sluice.core.plan.Origin;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import dev.sluice.core.vector.Batch;
import dev.sluice.engine.read.PublishedRows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds which column of a stored object each of today's columns was, and refuses a change that cannot be made exactly.
 */
final class ColumnMatch {
    private final TableRebuild table;
    private final List<Field> fields;
    private final int[] storedIndex;
    private final BitSet unplaced = new BitSet();

    ColumnMatch(TableRebuild table, PublishedRows.Part object) {
        this.table = table;
        fields = object.fields();
        Map<String, Integer> byName = new HashMap<>();
        fields.forEach(field -> byName.put(field.name(), byName.size()));
        Set<String> filled = Set.copyOf(object.filledColumns());
        storedIndex = table.columns.stream()
                .mapToInt(column -> find(column, byName, filled))
                .toArray();
        unplaced.set(0, fields.size());
        Arrays.stream(storedIndex).filter(index -> index >= 0).forEach(unplaced::clear);
    }

    /**
     * A column of the same name comes first, since two columns can have the same origin. If it is empty, one with
     * values is taken: an XML feed that grew has a column for each name of a renamed element, which an alias now joins.
     */
    private int find(FeedColumn column, Map<String, Integer> byName, Set<String> filled) {
        int namesake = byName.getOrDefault(column.name(), -1);
        boolean same =
                namesake >= 0 && (table.signature(column.name()) == null || isOrigin(fields.get(namesake), column));
        if (same && (filled.contains(column.name()) || column.sourceNames().size() == 1)) {
            return namesake;
        }
        List<Integer> origins = IntStream.range(0, fields.size())
                .filter(i -> isOrigin(fields.get(i), column))
                .boxed()
                .toList();
        return origins.stream()
                .filter(i -> filled.contains(fields.get(i).name()))
                .findFirst()
                .orElse(same ? namesake : origins.stream().findFirst().orElse(-1));
    }

    /** A receipt of format 1 has no signatures. There a column is known only by the name that its source gave it. */
    private boolean isOrigin(Field stored, FeedColumn column) {
        ColumnSignature signature = table.signature(stored.name());
        if (signature != null) {
            return signature.hasOriginOf(column);
        }
        return !(column.plan().origin() instanceof Origin.Offset) && table.isNamedAfter(stored, column.sourceNames());
    }

    /** The index in the object of today's column with this index, or -1. */
    int storedIndex(int column) {
        return storedIndex[column];
    }

    /** The stored field of today's column. Parquet holds a time of day as text, so that type is restored here. */
    @Nullable
    Field storedField(int column) {
        if (storedIndex[column] < 0) {
            return null;
        }
        Field field = fields.get(storedIndex[column]);
        Field asTime = new Field(field.name(), ColumnType.TIME, field.repeated());
        ColumnSignature signature = table.signature(field.name());
        boolean time = signature == null
                ? table.columns.get(column).plan().type().equals(ColumnType.TIME)
                : signature.hasTypeOf(asTime);
        return time && field.type().equals(ColumnType.STRING) ? asTime : field;
    }

    /** The name of the object's column of addresses; null unless today's table has one too. */
    @Nullable
    String storedSourceColumn() {
        int index = table.plan
                .sourceColumn()
                .map(name -> storedIndex[
                        table.columns.stream().map(FeedColumn::name).toList().indexOf(name)])
                .orElse(-1);
        return index < 0 ? null : fields.get(index).name();
    }

    /** Fails the source unless the stored values of today's column are what today's feed would read. */
    void checkValues(int index) {
        FeedColumn column = table.columns.get(index);
        Field stored = storedField(index);
        if (stored == null || stored.type().equals(ColumnType.STRING)) {
            return;
        }
        ColumnSignature signature = table.signature(stored.name());
        ColumnType was = stored.type();
        if (!column.plan().unmasked().type().equals(ColumnType.STRING)) {
            if (signature != null && !signature.hasFormatOf(column.plan(), was)) {
                throw ResultConverter.inexact(
                        "column " + column.name() + " was read with another format, mark, locale or time zone");
            }
        } else if (!was.isNumber() || was.equals(ColumnType.FLOAT) || was.equals(ColumnType.DOUBLE)) {
            throw ResultConverter.inexact(
                    "column " + column.name() + " is now text, and a stored " + was + " does not keep its text"
                            + (column.plan().masking() == null ? "" : "; to hash it, give it 'type: " + was + "'"));
        } else {
            table.decide(
                    "number-as-text",
                    "column " + column.name()
                            + " has the text of its stored numbers, without any padding or marks that the file had");
        }
    }

    /** Counts the values of columns that the feed now leaves out, and fails the source if it would lose any others. */
    void accountForUnplaced(Batch batch) {
        for (int i = unplaced.nextSetBit(0); i >= 0; i = unplaced.nextSetBit(i + 1)) {
            Field field = fields.get(i);
            int values = batch.columns().get(i).present().cardinality();
            if (values == 0 || table.isDerived(field)) {
                continue;
            } else if (!table.leavesOut(field)) {
                throw ResultConverter.inexact(
                        "its column " + field.name() + " of table " + table.plan.name()
                                + " has no place in the feed. If that was renamed, list the old name under 'from'; else set 'drop: true' for it");
            }
            table.counters.add(Counters.Count.IGNORED, values);
        }
    }
}
