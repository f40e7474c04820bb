package dev.sluice.engine.view;

import dev.sluice.core.feed.OutputSpec;
import dev.sluice.core.plan.Names;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.engine.journal.Batches;
import dev.sluice.engine.journal.FeedFileList;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.rebuild.RebuildRecord;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.schema.RecordedColumns;
import dev.sluice.engine.usage.FeedUsage;
import dev.sluice.engine.usage.UsageScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A feed's tables as they are in a lake now, and the views over them. */
public final class FeedViews {
    private final Store lake;
    private final CompiledFeed feed;
    private final Dataset dataset;

    public FeedViews(Store lake, CompiledFeed feed) {
        this.lake = lake;
        this.feed = feed;
        this.dataset = feed.dataset();
    }

    /** The names of the tables worth showing: all of a small schema, and of a large one those with rows or rejects, if any have. */
    public List<String> tablesInUse() throws IOException {
        List<String> all = dataset.tables().stream().map(Dataset.Table::name).toList();
        if (!LinkedTables.isLarge(feed)) {
            return all;
        }
        Set<String> used = ConcurrentHashMap.newKeySet();
        ParallelCalls.each(lake, all, table -> {
            if (hasObjects(dataset.tableFolder(table)) || hasObjects(dataset.errorFolder(table))) {
                used.add(table);
            }
        });
        return used.isEmpty() ? all : all.stream().filter(used::contains).toList();
    }

    /** The links among these tables. Of a large schema only those with rows count, or each view would join most of it. */
    public LinkedTables links(Collection<String> tables) throws IOException {
        FeedUsage usage = dataset.hasLinks() ? UsageScan.of(lake, dataset, tables) : FeedUsage.UNKNOWN;
        Set<String> joined = new HashSet<>(tables);
        if (LinkedTables.isLarge(feed)) {
            for (String table : tables) {
                if (!usage.tables().containsKey(table) && !hasObjects(dataset.tableFolder(table))) {
                    joined.remove(table);
                }
            }
        }
        return new LinkedTables(feed, usage, joined::contains);
    }

    /** A script that creates DuckDB's views of these tables, or replaces them. */
    public String duckDb(Collection<String> tables) throws IOException {
        OutputSpec.FileFormat format = dataset.output().formatOrDefault();
        boolean parquet = format.isParquet();
        FeedFileList iceberg =
                dataset.output().isIceberg() ? Batches.format(dataset.feed()).files(lake, dataset.feed()) : null;
        String root = lake.address("").replace('\\', '/').replaceFirst("/?$", "/");
        String feedFolder = Keyspace.safe(dataset.feed()) + "/";
        String rebuildRecord = root + RebuildRecord.key(dataset.feed());
        String schemaRecord = root + RecordedColumns.key(dataset.feed());
        String schemaHash = SchemaCheck.acceptedHash(lake, dataset);
        Optional<String> misfit = misfit();
        String anyTable =
                hasObjects("tables/" + feedFolder) ? FolderView.literally(root) + "*/" + feedFolder + "*/" : null;
        // Tables keep their names, whether or not they are shown. Another view with such a name gets a number.
        Names names =
                new Names(dataset.tables().stream().map(Dataset.Table::name).toList());
        List<String> statements = new ArrayList<>(parquet ? List.of(FolderView.MACROS) : List.of());
        for (Dataset.Table table : dataset.tables()) {
            if (tables.contains(table.name())) {
                String folder = dataset.tableFolder(table.name());
                boolean hasRows = hasObjects(folder);
                String withErrors = FolderView.literally(root) + "*" + folder.substring(folder.indexOf('/'));
                FolderView rows = new FolderView(
                        root + folder,
                        hasRows ? FolderView.literally(root) + folder : anyTable,
                        table.fields(),
                        dataset.partitions(),
                        parquet,
                        rebuildRecord,
                        new SchemaCheck(schemaRecord, schemaHash, folder, table, table.fields()),
                        format == OutputSpec.FileFormat.EXCEL_CSV);
                FolderView errors = new FolderView(
                        root + dataset.errorFolder(table.name()),
                        iceberg != null
                                ? ownObjects(root, dataset.errorFolder(table.name()))
                                : hasRows ? withErrors : anyTable,
                        table.errorFields(),
                        dataset.partitions(),
                        parquet,
                        rebuildRecord,
                        new SchemaCheck(
                                schemaRecord,
                                schemaHash,
                                dataset.errorFolder(table.name()),
                                table,
                                table.errorFields()),
                        true);
                String query = iceberg == null ? rows.query() : snapshotQuery(iceberg, table, root);
                statements.add(create(table.name(), misfit.map(rows::failing).orElse(query)));
                statements.add(create(
                        names.take(table.name() + "_errors"),
                        misfit.map(errors::failing).orElse(errors.query())));
            }
        }
        LinkedTables links = links(tables);
        for (WideView view : links.wideViews()) {
            statements.add(create(
                    names.take(view.table() + "_wide"),
                    select(view.columns()) + view.from(SqlText::visibleName, "error")));
        }
        Map<String, String> currentNames = new HashMap<>();
        UnaryOperator<String> current =
                table -> currentNames.computeIfAbsent(table, unnamed -> names.take(table + "_current"));
        for (CurrentView view : links.currentViews()) {
            String from = view.from(SqlText::visibleName, table -> SqlText.visibleName(current.apply(table)), "error");
            statements.add(create(current.apply(view.table()), select(view.columns()) + from));
        }
        String receipts = ReceiptsView.folder(dataset.feed());
        statements.add(
                create(names.take(ReceiptsView.NAME), ReceiptsView.duckDb(root + receipts, hasObjects(receipts))));
        return String.join("\n\n", statements);
    }

    /** Why the views would miss rows or show another field's values, if the feed has been edited and no replay has begun. During one, they fail anyway. */
    private Optional<String> misfit() throws IOException {
        Optional<RecordedColumns> recorded = RecordedColumns.read(lake, dataset.feed());
        if (recorded.isEmpty() || lake.head(RebuildRecord.key(dataset.feed())).isPresent()) {
            return Optional.empty();
        }
        return recorded.get()
                .folderLeftBy(dataset)
                .map(old -> "The feed has another format or other table names than its rows in " + old)
                .or(() -> recorded.get().sourceConflict(dataset).map("The feed no longer fits its rows: "::concat))
                .map(reason -> reason + ". Run sluice replay, and create the views again with sluice describe.");
    }

    private String snapshotQuery(FeedFileList iceberg, Dataset.Table table, String root) {
        FeedFileList.Table files =
                iceberg.tables().getOrDefault(dataset.tableFolder(table.name()), FeedFileList.Table.EMPTY);
        return new IcebergView(
                        files,
                        dataset.recordedFields(table),
                        root + iceberg.recordKey(),
                        iceberg.batch(),
                        root + RebuildRecord.key(dataset.feed()))
                .query();
    }

    /** A glob for a folder, or null if it has no objects. */
    private @Nullable String ownObjects(String root, String folder) throws IOException {
        return hasObjects(folder) ? FolderView.literally(root + folder) : null;
    }

    private static String select(List<WideView.WideColumn> columns) {
        return columns.stream()
                .map(column -> column.alias() + "." + SqlText.visibleName(column.source()) + " AS "
                        + SqlText.visibleName(column.name()))
                .collect(Collectors.joining(",\n  ", "SELECT\n  ", "\n"));
    }

    private static String create(String name, String query) {
        return "CREATE OR REPLACE VIEW " + SqlText.visibleName(name) + " AS\n" + query + ";";
    }

    private boolean hasObjects(String folder) throws IOException {
        return lake.anyKey(folder, key -> true);
    }
}
