package dev.sluice.engine.rebuild;

import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.TextConversion;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.Origin;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import dev.sluice.core.vector.Batch;
import dev.sluice.core.vector.Column;
import dev.sluice.engine.read.PublishedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the published rows of one object into rows of today's table. A column that has not changed is passed on as it is. */
final class RowsUpgrade {
    private final TableRebuild table;
    private final List<Field> fields;
    private final ColumnMatch match;
    /** The object's column of addresses, if it has one. */
    private final @Nullable String sourceColumn;

    private final List<ColumnUpgrade> upgrades = new ArrayList<>();

    RowsUpgrade(TableRebuild table, PublishedRows.Part object) {
        this.table = table;
        fields = object.fields();
        match = new ColumnMatch(table, object);
        sourceColumn = match.storedSourceColumn();
        for (int i = 0; i < table.columns.size(); i++) {
            FeedColumn column = table.columns.get(i);
            Field stored = match.storedField(i);
            if (table.isMasked(stored, column)) {
                column = column.asStored();
            } else if (column.isRedacted()) {
                column = column.redactingText();
            } else {
                match.checkValues(i);
            }
            if (stored == null) {
                checkNew(column);
            }
            boolean asWritten = stored != null
                    && stored.type().equals(ColumnType.STRING)
                    && !(column.plan().origin() instanceof Origin.Offset);
            upgrades.add(new ColumnUpgrade(column, stored, asWritten, table.isRespelled()));
        }
    }

    /** A column that the object lacks may be null, unless the file is known to have had values for it. */
    private void checkNew(FeedColumn column) {
        if (table.receipt.ignored() > 0 && table.wasDropped(column)) {
            throw ResultConverter.inexact("the values of column " + column.name() + " were dropped");
        } else if (column.isTitle()) {
            throw ResultConverter.inexact("column " + column.name() + " comes from a title line, which was not kept");
        }
    }

    Batch upgrade(Batch batch) {
        match.accountForUnplaced(batch);
        StoredRows stored = new StoredRows(fields, batch);
        List<RescuedRow> rescued = IntStream.range(0, batch.rows())
                .mapToObj(row -> table.rescued(stored, row))
                .toList();
        List<Column> columns = new ArrayList<>();
        List<String> members = null;
        for (int i = 0; i < upgrades.size(); i++) {
            Origin origin = table.columns.get(i).plan().origin();
            int index = match.storedIndex(i);
            if (origin instanceof Origin.Rescued) {
                columns.add(rescuedColumn(rescued));
            } else if (index < 0 && table.columns.get(i).name().equals(Names.ID)) {
                columns.add(table.newIds(batch.rows()));
            } else if (index < 0 && origin instanceof Origin.Constant constant && followsFromAddress(constant)) {
                members = members == null ? members(stored) : members;
                if (table.columns.get(i).name().equals(Names.FILE_ORDER)) {
                    checkKnown(members);
                }
                columns.add(upgrades.get(i)
                        .filled(members.stream()
                                .map(member -> table.constants(member).get(constant.key()))
                                .toList()));
            } else {
                columns.add(upgrades.get(i)
                        .upgrade(index < 0 ? null : batch.columns().get(index), rescued));
            }
        }
        return new Batch(batch.rows(), columns);
    }

    /** A source column that was added after an archive was gone has only the archive's own address. */
    private void checkKnown(List<String> members) {
        if (members.contains(table.receipt.source()) && Provenances.hasSeveralMembers(table.receipt)) {
            throw ResultConverter.inexact("a key orders rows by their member, which only the source column keeps");
        }
    }

    private boolean followsFromAddress(Origin.Constant constant) {
        return table.constants(table.receipt.source()).containsKey(constant.key());
    }

    private List<String> members(StoredRows stored) {
        return IntStream.range(0, stored.rows())
                .mapToObj(row -> Objects.requireNonNullElse(
                        sourceColumn == null ? null : stored.text(sourceColumn, row), table.receipt.source()))
                .toList();
    }

    private Column rescuedColumn(List<RescuedRow> rescued) {
        List<List<Map.Entry<String, String>>> remaining =
                rescued.stream().map(table::remaining).toList();
        remaining.forEach(row -> table.counters.add(Counters.Count.RESCUED, row.size()));
        return TextConversion.rescued(remaining);
    }
}
