package dev.sluice.core.plan;

import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.Dispositions;
import dev.sluice.core.feed.ErrorsSpec;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.feed.Mask;
import dev.sluice.core.feed.RecordSpec;
import dev.sluice.core.feed.RejectLimit;
import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import dev.sluice.core.vector.Batch;
import dev.sluice.engine.fault.Suggestions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A table and its error object, column by column.
 *
 * @param errorColumns these read the table's fields and, after them, the {@link RejectField}s
 */
public record TablePlan(
        TableDraft draft,
        List<ColumnPlan> columns,
        List<ColumnPlan> errorColumns,
        @Nullable RejectLimit maxRejects) {

    /** The extra fields of a rejected row. */
    public enum RejectField {
        RAW,
        LINE,
        COLUMN,
        CODE,
        MESSAGE
    }

    /** This table with each column of its rows replaced, for one file. */
    public TablePlan withColumns(UnaryOperator<ColumnPlan> change) {
        return new TablePlan(draft, columns.stream().map(change).toList(), errorColumns, maxRejects);
    }

    /**
     * This table for a reading that only looks for what does not fit. No value fails the file, and a reject has each of
     * its columns as text, with its place, its reason and what it rescued.
     */
    public TablePlan forTrial() {
        List<ColumnPlan> rejects = new ArrayList<>();
        for (ColumnPlan column : columns) {
            if (column.origin() instanceof Origin.Slice) {
                rejects.add(asText(column, null));
            }
        }
        rejects.add(ColumnPlan.own(Names.SOURCE, ColumnType.STRING, new Origin.Constant(Names.SOURCE)));
        rejects.add(detail(draft, Names.LINE, ColumnType.LONG, RejectField.LINE));
        rejects.add(detail(draft, Names.COLUMN, ColumnType.STRING, RejectField.COLUMN));
        rejects.add(detail(draft, Names.CODE, ColumnType.STRING, RejectField.CODE));
        rejects.add(ColumnPlan.own(Names.RESCUED, ColumnType.STRING, new Origin.Rescued()));
        return new TablePlan(
                draft, columns.stream().map(ColumnPlan::neverFailing).toList(), rejects, null);
    }

    /** Completes a draft. {@code captured} are the columns that come from the file's key. */
    public static TablePlan of(FeedSpec feed, TableDraft draft, List<ColumnPlan> captured) {
        List<ColumnPlan> source = sourceColumn(feed);
        Names names = new Names(Names.OWN);
        source.forEach(column -> names.take(column.name()));
        List<ColumnPlan> data = new ArrayList<>();
        for (ColumnPlan column : draft.data()) {
            data.add(column.settled(names.take(Names.styled(feed, column.name())), feed, draft.spec()));
        }
        refuseCopiesOfMasked(feed, data);
        List<ColumnPlan> common = new ArrayList<>();
        for (ColumnPlan column : captured) {
            if (!names.take(column.name()).equals(column.name())) {
                throw feed.position()
                        .fault("'" + column.name() + "' in 'match' is also a column of " + draft.name()
                                + "; rename one");
            }
            common.add(column);
        }
        common.addAll(draft.keys());
        List<ColumnPlan> columns = new ArrayList<>(data);
        columns.addAll(common);
        if (feed.hasKey()) {
            columns.add(ColumnPlan.own(Names.FILE_ORDER, ColumnType.STRING, fileOrder(feed)));
        }
        columns.addAll(source);
        columns.add(ColumnPlan.own(Names.RESCUED, ColumnType.STRING, new Origin.Rescued()));
        RejectLimit limit = draft.spec().maxRejects();
        return new TablePlan(
                draft,
                List.copyOf(columns),
                errorColumns(feed, draft, data, common),
                limit == null ? feed.maxRejects() : limit);
    }

    public String name() {
        return draft.name();
    }

    /** The columns that a feed lists for this table, dropped ones included. */
    public List<ColumnSpec> listedColumns(FeedSpec feed) {
        List<ColumnSpec> specs = new ArrayList<>(feed.columns());
        for (RecordSpec record : feed.flat().records()) {
            if (record.table() != null && isFilledBy(feed, record.table())) {
                specs.addAll(record.columns());
            }
        }
        feed.archive().forEach((name, member) -> {
            if (isFilledBy(feed, name)) {
                specs.addAll(member.columns());
            }
        });
        specs.addAll(draft.spec().columns());
        return specs;
    }

    /** The source's names for the columns that a feed drops from this table. */
    public List<String> droppedSources(FeedSpec feed) {
        return listedColumns(feed).stream()
                .filter(ColumnSpec::drop)
                .flatMap(column -> column.sourceNames().stream())
                .toList();
    }

    private boolean isFilledBy(FeedSpec feed, String table) {
        return Objects.requireNonNullElse(feed.table(table).name(), table).equals(name());
    }

    public List<Field> fields() {
        return columns.stream().map(ColumnPlan::field).toList();
    }

    public List<Field> errorFields() {
        return errorColumns.stream().map(ColumnPlan::field).toList();
    }

    /** Whether a batch of this table's rows has any value from the file, as opposed to only those that Sluice adds. */
    public boolean hasValueIn(Batch batch) {
        for (int i = 0; i < batch.columns().size(); i++) {
            ColumnPlan column = columns.get(i);
            if ((column.isData() || column.origin() instanceof Origin.Rescued)
                    && !batch.columns().get(i).present().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** The {@link Masking#label} of each masked column, by its name. */
    public Map<String, String> masks() {
        Map<String, String> masks = new LinkedHashMap<>();
        for (ColumnPlan column : columns) {
            if (column.masking() != null) {
                masks.put(column.name(), column.masking().label());
            }
        }
        return masks;
    }

    /** Throws if a column is hashed and there is no secret, so that even a file without values says so. */
    public void requireMaskKey() {
        for (ColumnPlan column : columns) {
            if (column.masking() != null && column.masking().mask() == Mask.HASH) {
                column.masking().key().require();
            }
        }
    }

    private static void refuseCopiesOfMasked(FeedSpec feed, List<ColumnPlan> data) {
        for (ColumnPlan masked : data) {
            for (ColumnPlan other : masked.masking() == null ? List.<ColumnPlan>of() : data) {
                if (!other.name().equals(masked.name())
                        && (other.origin().equals(masked.origin())
                                || other.path().equals(masked.path()))) {
                    throw feed.position()
                            .fault("column " + other.name() + " has the same source as the masked column "
                                    + masked.name() + "; remove it");
                }
            }
        }
    }

    /** The origin changes with {@code orderBy}, so that a rebuild does not keep values of another order. */
    public static Origin.Constant fileOrder(FeedSpec feed) {
        return new Origin.Constant(
                "order:" + Objects.requireNonNullElse(feed.routing().orderBy(), ""));
    }

    /** The name of the column that holds the file's address, if the table has one. */
    public Optional<String> sourceColumn() {
        return columns.stream()
                .filter(column -> column.origin().equals(new Origin.Constant(Names.SOURCE)))
                .map(ColumnPlan::name)
                .findFirst();
    }

    private static List<ColumnPlan> sourceColumn(FeedSpec feed) {
        String name = feed.sourceColumn();
        if ("false".equalsIgnoreCase(name)) {
            return List.of();
        }
        if (name == null || name.equalsIgnoreCase("true")) {
            name = Names.SOURCE;
        } else if (!name.equals(Names.SOURCE) && Names.OWN.contains(name.toLowerCase(Locale.ROOT))) {
            throw feed.position().fault("'sourceColumn' cannot be " + name + ", which is one of Sluice's own columns");
        }
        return List.of(ColumnPlan.own(name, ColumnType.STRING, new Origin.Constant(Names.SOURCE)));
    }

    private static List<ColumnPlan> errorColumns(
            FeedSpec feed, TableDraft draft, List<ColumnPlan> data, List<ColumnPlan> common) {
        ErrorsSpec errors =
                draft.spec().errors() == null ? feed.errors() : draft.spec().errors();
        Map<String, ColumnSpec> changes = new LinkedHashMap<>();
        if (errors != null) {
            errors.columns().forEach(change -> changes.put(change.outputName(), change));
        }
        boolean changed = !changes.isEmpty();
        List<ColumnPlan> columns = new ArrayList<>();
        for (ColumnPlan column : data) {
            ColumnSpec change = changes.remove(column.name());
            if (!(column.origin() instanceof Origin.Offset)
                    && (change != null || !draft.rawRows() || column.masking() != null)) {
                columns.add(asText(column, change));
            }
        }
        columns.addAll(common);
        columns.add(ColumnPlan.own(Names.SOURCE, ColumnType.STRING, new Origin.Constant(Names.SOURCE)));
        columns.add(detail(draft, Names.LINE, ColumnType.LONG, RejectField.LINE));
        columns.add(detail(draft, Names.COLUMN, ColumnType.STRING, RejectField.COLUMN));
        columns.add(detail(draft, Names.CODE, ColumnType.STRING, RejectField.CODE));
        columns.add(detail(draft, Names.MESSAGE, ColumnType.STRING, RejectField.MESSAGE));
        if (draft.keepsRawText()) {
            columns.add(
                    asText(detail(draft, Names.RAW, ColumnType.STRING, RejectField.RAW), changes.remove(Names.RAW)));
        }
        if (!draft.rawRows() || changed) {
            columns.add(ColumnPlan.own(Names.RESCUED, ColumnType.STRING, new Origin.Rescued()));
        }
        if (!changes.isEmpty()) {
            ColumnSpec unknown = changes.values().iterator().next();
            throw unknown.position()
                    .fault("table " + draft.name() + " has no column '" + unknown.outputName() + "'. "
                            + Suggestions.forWord(
                                    unknown.outputName(),
                                    data.stream().map(ColumnPlan::name).toList()));
        }
        return List.copyOf(columns);
    }

    private static ColumnPlan detail(TableDraft draft, String name, ColumnType type, RejectField field) {
        return ColumnPlan.own(name, type, new Origin.Slice(draft.width() + field.ordinal()));
    }

    private static ColumnPlan asText(ColumnPlan column, @Nullable ColumnSpec change) {
        ColumnType type = change == null || change.type() == null ? ColumnType.STRING : change.type();
        return new ColumnPlan(
                new Field(column.name(), type, column.field().repeated()),
                column.path().isEmpty() ? column.name() : column.path(),
                column.origin(),
                change == null || change.length() == null ? 0 : change.length(),
                change == null || type.equals(ColumnType.STRING)
                        ? ValueFormat.DEFAULT
                        : change.spelling().over(column.valueFormat()),
                Dispositions.DEFAULT,
                ColumnPlan.Misfit.RESCUE);
    }
}
