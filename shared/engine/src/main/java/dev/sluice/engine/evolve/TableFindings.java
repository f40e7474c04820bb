package dev.sluice.engine.evolve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.convert.Slices;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.Origin;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.schema.Drift;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.core.tree.Node;
import dev.sluice.engine.fault.Phrases;
import dev.sluice.formats.types.TypeEvidence;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What one table of a feed failed to take in, over all the sources that were tried. */
final class TableFindings {
    /** Bounds the memory for files whose names never repeat. */
    private static final int MAX_PATHS = 2000;

    private static final Pattern OCCURRENCE = Pattern.compile("\\[\\d+]$");

    final TablePlan table;

    /** By the column's name. */
    final Map<String, RejectedValues> rejects = new LinkedHashMap<>();

    /** Rows that could not be split into columns, or whose repair does not fit. */
    final Map<RejectReason.Code, Long> brokenRows = new TreeMap<>();

    /** By the name or path in {@code _rescued}. */
    final Map<String, UnplacedValues> rescued = new LinkedHashMap<>();

    /** The sources that have each piece of drift, whose count is left at 1. */
    final Map<Drift, Set<String>> drift = new LinkedHashMap<>();

    /** By the column's name: the sources that have rows, but no value in it. */
    final Map<String, Set<String>> empty = new HashMap<>();

    private final TypeEvidence noValues;
    private final Map<String, List<String>> aliases = new HashMap<>();
    private final Map<String, Optional<ColumnPlan>> owners = new HashMap<>();

    TableFindings(TablePlan table, FeedSpec feed, TypeEvidence noValues) {
        this.table = table;
        this.noValues = noValues;
        feed.listedColumns()
                .filter(column -> column.from().size() > 1)
                .forEach(column -> aliases.put(
                        Names.styled(feed, column.outputName()),
                        column.from().subList(1, column.from().size())));
    }

    void addReject(ColumnPlan column, List<String> values, RejectReason.Code code) {
        rejects.computeIfAbsent(column.name(), name -> new RejectedValues(column))
                .add(values, code);
    }

    /** Adds the JSON of one row's {@code _rescued}. */
    void addRescued(String json) {
        Node.Fields values = (Node.Fields) JsonYaml.parseJson(Names.RESCUED, json.getBytes(UTF_8));
        values.values()
                .forEach((key, node) ->
                        addUnplaced(OCCURRENCE.matcher(key).replaceFirst(""), Objects.requireNonNull(node.text())));
    }

    /** A rebuild from results leaves a value rescued if it does not fit its alias or list, so it counts as a reject too. */
    void addUnplaced(String path, String value) {
        owner(path).ifPresent(column -> addReject(column, List.of(value), RejectReason.Code.CONVERSION));
        if (!value.equals(Slices.WITHHELD) && (rescued.size() < MAX_PATHS || rescued.containsKey(path))) {
            rescued.computeIfAbsent(path, unused -> new UnplacedValues(noValues.fresh()))
                    .add(value);
        }
    }

    /** The column that takes a path as an alias or into its list. */
    Optional<ColumnPlan> owner(String path) {
        return owners.size() >= MAX_PATHS
                ? Optional.empty()
                : owners.computeIfAbsent(
                        path,
                        unused -> dataColumns().stream()
                                .filter(column -> column.field().repeated() && SourcePaths.isAt(table, column, path)
                                        || aliases.getOrDefault(column.name(), List.of())
                                                .contains(SourcePaths.fromRow(table, path)))
                                .findFirst());
    }

    void addEmpty(ColumnPlan column, String source) {
        empty.computeIfAbsent(column.name(), name -> new HashSet<>()).add(source);
    }

    void addDrift(Drift found, String source) {
        drift.computeIfAbsent(
                        new Drift(found.kind(), found.table(), found.name(), found.detail(), 1),
                        unused -> new HashSet<>())
                .add(source);
    }

    List<Drift> driftOf(Drift.Kind... kinds) {
        return drift.keySet().stream()
                .filter(found -> List.of(kinds).contains(found.kind()))
                .toList();
    }

    Set<String> sourcesOf(Drift found) {
        return drift.getOrDefault(found, Set.of());
    }

    /** The columns that take a value from the source. */
    List<ColumnPlan> dataColumns() {
        return table.columns().stream()
                .filter(column -> !column.path().isEmpty() && !(column.origin() instanceof Origin.Offset))
                .toList();
    }

    /** Such as "in 3 files: 12 values, such as 'a'". */
    String evidence(Drift found) {
        UnplacedValues values = rescued.get(found.name());
        return "in " + Phrases.count(sourcesOf(found).size(), "file")
                + (values == null ? "" : ": " + values.describe());
    }
}
