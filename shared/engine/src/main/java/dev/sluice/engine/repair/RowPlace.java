package dev.sluice.engine.repair;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.convert.Slices;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.engine.rebuild.RejectedRow;
import dev.sluice.engine.rebuild.TableRejects;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Where a bad value is in its source, in terms that outlast a change of the feed, as a row's {@code _id} does not. In a flat
 * file the line is enough. Elsewhere, and among the items of an OCCURS group, many rows may share a line, so the value itself tells them apart.
 */
record RowPlace(String table, String member, long line, String column, List<String> value, int occurrence) {
    static RowPlace of(TableRejects table, String member, long line, Repair.BadValue bad) {
        String name = table.plan().name();
        if (isLine(table.plan())) {
            return new RowPlace(name, member, line, "", List.of(), bad.occurrence());
        }
        int column = table.column(bad.column());
        String path =
                column < 0 ? bad.column() : table.plan().columns().get(column).path();
        return new RowPlace(name, member, line, path, bad.value(), bad.occurrence());
    }

    /** Whether a table's rows each have a line of their own. */
    static boolean isLine(TablePlan table) {
        return table.draft().rawRows()
                && table.draft().keys().stream().noneMatch(key -> key.name().equals(Names.INDEX));
    }

    /** The places of all the bad values of a repair's row. */
    static List<RowPlace> of(TableRejects table, Repair repair) {
        return repair.found().stream()
                .map(bad -> of(table, repair.member(), repair.line(), bad))
                .toList();
    }

    /** The first of the rows on a line that have this row's value in a column. -1 stands for the whole row. */
    static Repair.BadValue valueOf(TableRejects table, RejectedRow row, int column) {
        if (column < 0) {
            return new Repair.BadValue("", Stream.ofNullable(row.raw()).toList(), 0);
        }
        ColumnPlan plan = table.plan().columns().get(column);
        List<String> value = row.isWithheld(column)
                ? refused(plan)
                : Objects.requireNonNullElse(row.cells().get(column), List.of());
        return new Repair.BadValue(plan.path(), value, 0);
    }

    /** Stands for any value that a masked column refuses. Under other settings, those would be the values of other rows. */
    static List<String> refused(ColumnPlan column) {
        ColumnPlan read = column.unmasked();
        return List.of(
                Slices.WITHHELD,
                Hashes.of(
                        JsonYaml.json(List.of(read.rules(), read.valueFormat(), read.dispositions())),
                        read.type() + " " + read.length() + " " + read.misfit()));
    }

    RowPlace at(int newOccurrence) {
        return new RowPlace(table, member, line, column, value, newOccurrence);
    }
}
