package dev.sluice.engine.schema;

import dev.sluice.core.plan.Names;
import dev.sluice.core.schema.Field;
import dev.sluice.engine.lake.ColumnIds;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.lake.DatasetIds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names and types under which a feed's objects are published, so that a run can tell whether its own would fit.
 *
 * @param layout the format and the partitions
 * @param columns the type of each column, by its table's folder
 * @param former the same for columns that the feed no longer has, and older objects still do
 * @param staged the folders that the stager loads under this feed's name. Their columns are the stager's own concern.
 *     Null if there are none, which keeps the key out of the stored record
 * @param sinceFormatOne true if the feed first published in format 1, and otherwise null
 * @param ids by folder, the column ids that do not follow from the order of {@code columns} and {@code former}. Null if all
 *     do, as in a record of format 1
 * @param masks how each masked column is masked. Null if none is
 * @param sources by folder, what {@link ColumnSources} keeps. A folder that is not listed was recorded without it, as in format 1
 * @param index null until a run has recorded it
 */
record PublishedSchema(
        String feed,
        String layout,
        Map<String, Map<String, String>> columns,
        Map<String, Map<String, String>> former,
        @Nullable List<String> staged,
        @Nullable Boolean sinceFormatOne,
        @Nullable Map<String, ColumnIds> ids,
        @Nullable Map<String, String> masks,
        Map<String, Map<String, List<String>>> sources,
        @Nullable IndexState index) {
    private static final String CSV = "csv";
    private static final String PARTITIONED_BY = " partitioned by ";

    PublishedSchema {
        masks = masks == null || masks.isEmpty() ? null : masks;
        ids = ids == null || ids.isEmpty() ? null : ids;
        staged = staged == null || staged.isEmpty()
                ? null
                : staged.stream().distinct().sorted().toList();
    }

    /** What a run of the stager adds to the record: only the folders that it writes rows to. */
    static PublishedSchema ofStaged(Dataset dataset) {
        List<String> folders = dataset.tables().stream()
                .filter(table -> !table.fields().isEmpty())
                .map(table -> dataset.tableFolder(table.name()))
                .toList();
        return new PublishedSchema(
                dataset.feed(), of(dataset).layout, Map.of(), Map.of(), folders, null, null, null, Map.of(), null);
    }

    List<String> stagedFolders() {
        return staged == null ? List.of() : staged;
    }

    PublishedSchema plusStaged(List<String> folders) {
        return new PublishedSchema(
                feed,
                layout,
                columns,
                former,
                Stream.concat(stagedFolders().stream(), folders.stream()).toList(),
                sinceFormatOne,
                ids,
                masks,
                sources,
                index);
    }

    PublishedSchema withHistory(@Nullable Boolean since, @Nullable IndexState state) {
        return new PublishedSchema(feed, layout, columns, former, staged, since, ids, masks, sources, state);
    }

    /** Format 1 did not say whether its feed appended, so only a listing of its sources shows that. */
    IndexState indexState() {
        return Objects.requireNonNullElse(index, sinceFormatOne == null ? IndexState.UNSTATED : IndexState.EMPTY);
    }

    /** Format 1 recorded a staged table as if it were the feed's. It is the only kind whose rejects have no columns. */
    PublishedSchema withStagedTablesApart() {
        Map<String, Map<String, String>> own = new LinkedHashMap<>(columns);
        List<String> folders = new ArrayList<>();
        columns.forEach((folder, types) -> {
            if (types.isEmpty()) {
                String table = folder.replaceFirst("^errors/", "tables/");
                own.remove(folder);
                own.remove(table);
                folders.add(table);
            }
        });
        return new PublishedSchema(feed, layout, own, former, staged, sinceFormatOne, ids, masks, sources, index)
                .plusStaged(folders);
    }

    /** The folders of this schema that the published one gives to the other kind of run. */
    List<String> foldersClaimedIn(PublishedSchema published) {
        return Stream.concat(
                        stagedFolders().stream()
                                .filter(folder -> !published.everIn(folder).isEmpty()),
                        published.stagedFolders().stream().filter(columns::containsKey))
                .toList();
    }

    static PublishedSchema of(Dataset dataset) {
        Map<String, Map<String, String>> columns = new LinkedHashMap<>();
        Map<String, Map<String, List<String>>> sources = new TreeMap<>();
        for (Dataset.Table table : dataset.tables()) {
            if (!table.fields().isEmpty()) {
                columns.put(dataset.tableFolder(table.name()), StoredTypes.of(dataset.recordedFields(table)));
                columns.put(dataset.errorFolder(table.name()), StoredTypes.of(table.errorFields()));
                sources.put(
                        dataset.tableFolder(table.name()),
                        new ColumnSources(table, List.of(), Map.of(), Map.of()).toRecord());
            }
        }
        String format = switch (dataset.output().formatOrDefault()) {
            case PARQUET -> "parquet";
            case ICEBERG -> "iceberg";
            case CSV, EXCEL_CSV -> CSV;
        };
        String partitions = dataset.partitions().isEmpty() ? "" : PARTITIONED_BY + StoredTypes.of(dataset.partitions());
        PublishedSchema schema = new PublishedSchema(
                dataset.feed(),
                format + partitions,
                columns,
                Map.of(),
                null,
                null,
                null,
                dataset.masks(),
                sources,
                null);
        boolean hasAliases =
                dataset.tables().stream().anyMatch(table -> !table.aliases().isEmpty());
        return hasAliases ? schema.withIds(DatasetIds.BY_POSITION.with(dataset)) : schema;
    }

    boolean isCsv() {
        return layout.startsWith(CSV);
    }

    /** The partition columns, which the layout lists like {@code {day=date, region=string}}. */
    List<Field> partitions() {
        Map<String, String> types = new LinkedHashMap<>();
        if (layout.contains(PARTITIONED_BY)) {
            for (String column : layout.substring(layout.indexOf('{') + 1, layout.length() - 1)
                    .split(", ", -1)) {
                types.put(column.substring(0, column.indexOf('=')), column.substring(column.indexOf('=') + 1));
            }
        }
        return StoredTypes.fields(types);
    }

    /** The ids of every column that the feed has ever had. */
    DatasetIds everyId() {
        Map<String, ColumnIds> all = new TreeMap<>(ids == null ? Map.of() : ids);
        Stream.concat(columns.keySet().stream(), former.keySet().stream())
                .forEach(folder -> all.computeIfAbsent(folder, this::idsByPosition));
        return new DatasetIds(all);
    }

    PublishedSchema withIds(DatasetIds all) {
        Map<String, ColumnIds> stored = new TreeMap<>(all.folders());
        stored.entrySet().removeIf(folder -> folder.getValue().equals(idsByPosition(folder.getKey())));
        return new PublishedSchema(
                feed, layout, columns, former, staged, sinceFormatOne, stored, masks, sources, index);
    }

    private ColumnIds idsByPosition(String folder) {
        return ColumnIds.noneIn(folder)
                .with(StoredTypes.fields(columns.getOrDefault(folder, Map.of())), Map.of())
                .with(StoredTypes.fields(former.getOrDefault(folder, Map.of())), Map.of());
    }

    /** How this schema contradicts the published one. Losing one name while gaining another counts as renaming. */
    Optional<String> conflictWith(PublishedSchema published, boolean mayWiden) {
        if (published.columns.isEmpty() && published.former.isEmpty()) {
            return Optional.empty();
        }
        if (!layout.equals(published.layout)) {
            return Optional.of("the output was " + published.layout + " and is now " + layout);
        }
        Optional<String> remasked = Stream.of(this, published)
                .flatMap(schema -> schema.masks == null ? Stream.empty() : schema.masks.keySet().stream())
                .filter(column -> !columns.isEmpty() && !maskOf(column).equals(published.maskOf(column)))
                .findFirst();
        if (remasked.isPresent()) {
            return remasked.map(column ->
                    "column " + column + " was " + published.maskOf(column) + " and is now " + maskOf(column));
        }
        for (Map.Entry<String, Map<String, String>> table : columns.entrySet()) {
            Map<String, String> before = inAnyCase(published.everIn(table.getKey()));
            for (Map.Entry<String, String> column : table.getValue().entrySet()) {
                String type = before.getOrDefault(column.getKey(), column.getValue());
                if (!type.equals(column.getValue()) && !(mayWiden && StoredTypes.isLossless(type, column.getValue()))) {
                    return Optional.of("column " + column.getKey() + " of " + table.getKey() + " was " + type
                            + " and is now " + column.getValue());
                }
            }
            Optional<String> renamed =
                    renaming(published.columns.getOrDefault(table.getKey(), Map.of()), table.getValue());
            if (renamed.isPresent()) {
                return Optional.of("in " + table.getKey() + ", column " + renamed.get());
            }
        }
        return renaming(published.columns, columns);
    }

    private String maskOf(String column) {
        return Objects.requireNonNullElse(masks, Map.<String, String>of()).getOrDefault(column, "not masked");
    }

    /** How this schema differs for a reader that finds the columns of CSV by their position. */
    Optional<String> shiftFrom(PublishedSchema published) {
        for (Map.Entry<String, Map<String, String>> table : columns.entrySet()) {
            Map<String, String> placed = published.columns.getOrDefault(table.getKey(), table.getValue());
            if (isCsv()
                    && !List.copyOf(placed.keySet())
                            .equals(List.copyOf(table.getValue().keySet()))) {
                return Optional.of("the columns of " + table.getKey()
                        + " have changed in number or order, and queries through the catalog read CSV by position");
            }
        }
        return Optional.empty();
    }

    private static Optional<String> renaming(Map<String, ?> before, Map<String, ?> after) {
        return firstOnlyIn(before, after)
                .flatMap(gone -> firstOnlyIn(after, before).map(added -> gone + " is gone and " + added + " is new"));
    }

    private static Optional<String> firstOnlyIn(Map<String, ?> these, Map<String, ?> others) {
        return these.keySet().stream().filter(name -> !others.containsKey(name)).findFirst();
    }

    /** By folder, the sources of the published columns beside those of a dataset. In Iceberg, values follow a column's id. */
    Map<String, ColumnSources> sourcesBeside(Dataset dataset) {
        DatasetIds before = dataset.output().isIceberg() ? everyId() : DatasetIds.BY_POSITION;
        DatasetIds after = dataset.output().isIceberg() ? before.with(dataset) : before;
        Map<String, ColumnSources> tables = new LinkedHashMap<>();
        for (Dataset.Table table : dataset.tables()) {
            String folder = dataset.tableFolder(table.name());
            Map<String, List<String>> recorded = sources.get(folder);
            if (recorded != null && !table.fields().isEmpty()) {
                Map<String, String> oldNames = after.folders()
                        .getOrDefault(folder, ColumnIds.NONE)
                        .namesIn(before.folders().getOrDefault(folder, ColumnIds.NONE));
                tables.put(folder, new ColumnSources(table, everIn(folder).keySet(), recorded, oldNames));
            }
        }
        return tables;
    }

    /** How a dataset would put another field's values in a published column. */
    Optional<String> sourceConflict(Dataset dataset) {
        return sourcesBeside(dataset).values().stream()
                .flatMap(table -> table.conflict().stream())
                .findFirst();
    }

    /** This schema of a dataset, remembering the published columns that it lacks and the sources of all. */
    PublishedSchema after(PublishedSchema published, Dataset dataset) {
        Map<String, Map<String, List<String>>> everRead = new TreeMap<>(published.sources);
        everRead.putAll(sources);
        published.sourcesBeside(dataset).forEach((folder, table) -> everRead.put(folder, table.toRecord()));
        Map<String, Map<String, String>> lost = new TreeMap<>();
        for (String table : Stream.concat(published.former.keySet().stream(), published.columns.keySet().stream())
                .toList()) {
            Map<String, String> types = published.everIn(table);
            types.keySet().removeIf(inAnyCase(columns.getOrDefault(table, Map.of()))::containsKey);
            if (!types.isEmpty()) {
                lost.put(table, types);
            }
        }
        return new PublishedSchema(
                feed, layout, columns, lost, published.staged, sinceFormatOne, null, masks, everRead, index);
    }

    /** Query engines find a stored column by its name in any case. */
    private static Map<String, String> inAnyCase(Map<String, String> types) {
        Map<String, String> byName = new TreeMap<>(Names.ANY_CASE);
        byName.putAll(types);
        return byName;
    }

    private Map<String, String> everIn(String table) {
        Map<String, String> types = new LinkedHashMap<>(former.getOrDefault(table, Map.of()));
        types.putAll(columns.getOrDefault(table, Map.of()));
        return types;
    }
}
