package dev.sluice.formats.flat;

import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.Dispositions;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.feed.RecordSpec;
import dev.sluice.core.feed.TableSpec;
import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.feed.WhenSpec;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.Origin;
import dev.sluice.core.plan.TableDraft;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.tree.Position;
import dev.sluice.engine.fault.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compiles a feed's columns or record types into tables. */
final class RecordTypes {

    final List<RecordType> types = new ArrayList<>();
    final List<TableDraft> tables = new ArrayList<>();

    private final FeedSpec spec;
    private final List<RecordSpec> records;
    private final List<String> names;
    private final Names tableNames = new Names(List.of());

    RecordTypes(Feed feed) {
        spec = feed.spec();
        records = spec.flat().records();
        names = records.isEmpty()
                ? List.of(feed.name())
                : records.stream()
                        .map(type -> Objects.requireNonNullElse(type.table(), ""))
                        .toList();
        spec.tables().forEach((name, table) -> indexOf(name, table.position()));
        if (records.isEmpty()) {
            add(null, spec.columns());
        }
        for (RecordSpec record : records) {
            add(record, record.columns());
        }
        if (tables.isEmpty()) {
            throw spec.position().fault("the feed skips or drops every record");
        }
        types.forEach(this::checkAncestors);
        for (RecordType type : List.copyOf(types)) {
            WhenSpec when = type.when();
            if (when != null && when.column() != null) {
                types.set(
                        type.index(),
                        type.testedBy(new ColumnPlaces(spec, types)
                                .resolve(type, when)
                                .when()));
            }
        }
    }

    /** The index of the type that fills a table. */
    int indexOf(String table, Position setting) {
        if (table.isEmpty() || !names.contains(table)) {
            throw setting.fault("the feed has no table '" + table + "'. "
                    + Suggestions.forWord(
                            table,
                            names.stream().filter(name -> !name.isEmpty()).toList()));
        }
        return names.indexOf(table);
    }

    private void add(@Nullable RecordSpec given, List<ColumnSpec> listed) {
        Position position = given == null ? spec.position() : given.position();
        int parent = given == null || given.parent() == null ? -1 : indexOf(given.parent(), position);
        String name = names.get(types.size());
        if (!name.isEmpty() && names.indexOf(name) < types.size()) {
            throw position.fault(
                    "two record types fill table " + name + "; give 'equals' a list, or name another table");
        }
        if (listed.size() > FlatFormat.MAX_COLUMNS) {
            throw position.fault("a table can have at most " + FlatFormat.MAX_COLUMNS + " columns");
        }
        TableSpec table = spec.table(name);
        List<ColumnSpec> columns =
                listed.stream().filter(column -> column.flat().title() == null).toList();
        List<Boolean> raw = new ArrayList<>();
        for (ColumnSpec column : columns) {
            ColumnPlan plan = plan(column, table, new Origin.Slice(0));
            raw.add(plan.valueFormat().over(spec.spelling()).isRaw(plan.type()));
        }
        RecordType type = new RecordType(
                types.size(),
                name,
                given == null ? null : given.when(),
                name.isEmpty() || table.drop() ? -1 : tables.size(),
                parent,
                parent >= 0 || spec.hasKey() || records.stream().anyMatch(record -> name.equals(record.parent())),
                columns,
                raw,
                listed.stream().filter(column -> column.flat().title() != null).toList(),
                given == null ? List.of() : given.totals(),
                table.dispositions().over(spec.dispositions()).onError() == Dispositions.Disposition.FAIL,
                given == null ? null : given.width(),
                given == null ? null : given.occurs());
        types.add(type);
        if (type.table() >= 0) {
            tables.add(draft(type, listed, table));
        }
    }

    private TableDraft draft(RecordType type, List<ColumnSpec> listed, TableSpec table) {
        List<String> known = listed.stream().map(ColumnSpec::outputName).toList();
        for (ColumnSpec change : table.columns()) {
            String source = change.sourceNames().get(0);
            if (!known.contains(source)) {
                throw change.position()
                        .fault("table " + type.name() + " has no column '" + source + "'. "
                                + Suggestions.forWord(source, known));
            }
        }
        List<ColumnPlan> data = new ArrayList<>();
        int field = 0;
        for (ColumnSpec column : listed) {
            Origin origin = column.flat().title() == null
                    ? new Origin.Slice(field++)
                    : new Origin.Constant(type.constantOf(column));
            if (!column.drop()) {
                data.add(plan(column, table, origin));
            }
        }
        List<ColumnPlan> keys = new ArrayList<>();
        if (type.linked()) {
            keys.add(ColumnPlan.own(Names.ID, ColumnType.STRING, new Origin.Slice(field)));
        }
        if (type.parent() >= 0) {
            keys.add(ColumnPlan.own(Names.PARENT_ID, ColumnType.STRING, new Origin.Slice(field + 1)));
        }
        if (type.occurs() != null) {
            keys.add(ColumnPlan.own(Names.INDEX, ColumnType.INT, new Origin.Slice(field + 2))
                    .with(Map.of("storage", ValueFormat.Storage.BINARY), ColumnPlan.Misfit.DISPOSE));
        }
        String name = finalName(type.index());
        if (!tableNames.take(name).equals(name)) {
            throw spec.position().fault("two tables are named " + name);
        }
        return new TableDraft(
                name,
                "",
                type.parent() < 0 ? List.of() : List.of(finalName(type.parent())),
                table,
                field + keys.size(),
                data,
                keys,
                true);
    }

    private String finalName(int type) {
        return Objects.requireNonNullElse(spec.table(names.get(type)).name(), names.get(type));
    }

    /** A column with the changes that its table's settings make. */
    static ColumnPlan plan(ColumnSpec column, TableSpec table, Origin origin) {
        ColumnPlan plan = ColumnPlan.declared(column, origin);
        for (ColumnSpec change : table.columns()) {
            if (change.sourceNames().get(0).equals(column.outputName())) {
                plan = plan.amendedBy(change);
            }
        }
        return plan;
    }

    private void checkAncestors(RecordType type) {
        int depth = 0;
        for (int above = type.parent(); above >= 0; above = types.get(above).parent()) {
            Position position = records.get(type.index()).position();
            if (++depth > types.size()) {
                throw position.fault("the parents of table " + type.name() + " form a loop");
            } else if (type.table() >= 0 && types.get(above).table() < 0) {
                throw position.fault(
                        "table " + type.name() + " cannot be kept when " + names.get(above) + " is dropped");
            }
        }
    }
}
