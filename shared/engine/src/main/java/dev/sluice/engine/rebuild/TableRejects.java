package dev.sluice.engine.rebuild;

import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.convert.TextConversion;
import dev.sluice.core.format.RawRowSplitter;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.Origin;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.engine.fault.BadDataException;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a repair needs to know of one table of a source: its columns, why a reject does not fit, and whether a new value would. */
public final class TableRejects {
    final TableRebuild table;
    final RawRejects raw;
    final RejectConverter converter;
    private final Map<String, List<TextConversion>> asRead = new HashMap<>();
    private final Map<String, List<TextConversion>> exact = new HashMap<>();

    /** A value as its column takes it, which for a masked column is the mask; or why it does not fit. */
    public record Checked(List<String> cell, @Nullable RejectReason fault) {}

    TableRejects(TableRebuild table, boolean hasRejects) {
        this.table = table;
        raw = new RawRejects(table, hasRejects);
        converter = new RejectConverter(table, raw);
    }

    public TablePlan plan() {
        return table.plan;
    }

    /** The indexes of the columns whose values come from the source's rows. */
    public IntStream dataColumns() {
        return IntStream.range(0, table.columns.size())
                .filter(i -> table.columns.get(i).isData()
                        && table.columns.get(i).plan().origin() instanceof Origin.Slice);
    }

    /** The index of the column that has this name in the source, or -1. */
    public int column(String sourceName) {
        return dataColumns()
                .filter(i -> table.columns.get(i).sourceNames().contains(sourceName))
                .findFirst()
                .orElse(-1);
    }

    /** Whether the table's rows have parents, and this one has none. */
    public boolean lacksParent(RejectedRow row) {
        return !plan().draft().parents().isEmpty()
                && IntStream.range(0, table.columns.size())
                        .anyMatch(i -> table.columns.get(i).name().equals(Names.PARENT_ID)
                                && row.cells().get(i) == null);
    }

    /** Every value of a row that does not fit, by its column's index. An error object names only the first. */
    public Map<Integer, RejectReason> faults(RejectedRow row) {
        Map<Integer, RejectReason> faults = new TreeMap<>();
        List<TextConversion> conversions = conversions(asRead, row.member(), TextConversion::asRead);
        dataColumns().forEach(i -> {
            List<String> cell = row.cells().get(i);
            RejectReason fault = null;
            if (row.isWithheld(i)) {
                fault = RejectConverter.withheldReason(row, plan().columns().get(i));
            } else if (cell != null && row.invalid().containsKey(i)) {
                fault = conversions.get(i).faultOfInvalid(cell, row.invalid().get(i));
            } else if (cell == null || !row.masked().contains(i)) {
                fault = check(conversions.get(i), i, cell).fault();
            }
            if (fault != null) {
                faults.put(i, fault);
            }
        });
        return faults;
    }

    /** Whether a run would reject a row for this value. An empty cell is null. */
    public boolean refuses(String member, int column, List<String> cell) {
        TextConversion conversion =
                conversions(asRead, member, TextConversion::asRead).get(column);
        return check(conversion, column, cell.isEmpty() ? null : cell).fault() != null;
    }

    /** Checks a new value. It must fit exactly, even where the feed would ignore, cut or round the file's own. An empty cell is null. */
    public Checked check(String member, int column, List<String> cell) {
        return check(conversions(exact, member, TextConversion::new).get(column), column, cell.isEmpty() ? null : cell);
    }

    private Checked check(TextConversion conversion, int index, @Nullable List<String> cell) {
        ColumnPlan column = plan().columns().get(index);
        try {
            TextConversion.Result result = conversion.convert(Collections.singletonList(cell));
            List<String> taken = column.masking() == null
                    ? cell
                    : StoredText.cells(column.field(), result.column(), 1).get(0);
            return new Checked(Objects.requireNonNullElse(taken, List.of()), result.fault());
        } catch (BadDataException ambiguous) {
            return new Checked(
                    List.of(), new RejectReason(column.name(), RejectReason.Code.CONVERSION, ambiguous.reason()));
        }
    }

    private List<TextConversion> conversions(
            Map<String, List<TextConversion>> known, String member, Function<ColumnPlan, TextConversion> kind) {
        return known.computeIfAbsent(
                member,
                unused -> converter.converter(member).plan().columns().stream()
                        .map(kind)
                        .toList());
    }

    /** Whether a line can be split as this member's own lines were, and joined with the values of its titles. */
    public boolean splitsLines(String member) {
        return raw.splitsLines(member);
    }

    /** The cells of a new line by their names in the source, without dropped ones. Null if it is not one row of this table. */
    public @Nullable Map<String, List<String>> split(String member, String line) throws IOException {
        RawRowSplitter.Split split = raw.splitNew(member, line);
        if (split == null) {
            return null;
        }
        Map<String, List<String>> cells = new LinkedHashMap<>();
        dataColumns()
                .mapToObj(plan().columns()::get)
                .forEach(column -> cells.put(
                        column.path(),
                        Stream.ofNullable(split.fields().get(((Origin.Slice) column.origin()).field()))
                                .toList()));
        split.unknown().forEach((name, value) -> cells.put(name, List.of(value)));
        return cells;
    }

    /** Converts rejects again. Those that fit become rows. */
    public Counters convert(List<RejectedRow> rows, BatchSink sink) throws IOException {
        return converter.convert(rows, SourceScreen.NONE, sink);
    }
}
