package dev.sluice.staging.replica;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.commit.Committer;
import dev.sluice.core.schema.Field;
import dev.sluice.core.store.ObjectVersion;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.fault.Suggestions;
import dev.sluice.engine.journal.Committers;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.read.PublishedRows;
import dev.sluice.engine.rebuild.RebuildRecord;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.receipt.RunKind;
import dev.sluice.engine.schema.PublishedFeeds;
import dev.sluice.engine.schema.RecordedColumns;
import dev.sluice.staging.database.DatabaseSchema;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The lake's side of a load: a feed's tables in one version of their schema, and what its sources have published. */
final class LakeFeed {
    private final Store store;
    private final RecordedColumns recorded;
    private final Map<String, List<Field>> tables;

    /** When the feed drops a column or takes it back, the rows of every source change, although no receipt does. */
    private final String formerColumns;

    /** Part of every tag. Any new column may be a former one under another name, and only the receipts tell whose rows have it. */
    private final String schemaTag;

    private LakeFeed(Store store, RecordedColumns recorded) {
        this.store = store;
        this.recorded = recorded;
        tables = recorded.tables();
        formerColumns = Hashes.of(String.join("\0", recorded.formerColumns()));
        schemaTag = recorded.formerColumns().isEmpty() ? formerColumns : Hashes.of(formerColumns, tables.toString());
    }

    /** Opens a feed, or refuses one that cannot be loaded now. */
    static LakeFeed open(Store store, String name) throws IOException {
        RecordedColumns recorded = RecordedColumns.read(store, name).orElse(null);
        if (recorded == null) {
            List<String> others = PublishedFeeds.names(store);
            String advice = others.isEmpty() ? "Give the --out that it ran with." : Suggestions.forWord(name, others);
            throw new BadFeedException("feed " + name + " has published no tables in " + store.address("") + ". "
                    + (PublishedFeeds.exists(store, name)
                            ? "What 'split' and 'stage' have written cannot be loaded."
                            : advice));
        } else if (recorded.isCsv()) {
            throw new BadFeedException(
                    "feed " + name + " has CSV output, which cannot be loaded since it does not record"
                            + " its types. Set 'output: {format: parquet}' and run 'sluice replay'");
        } else if (RebuildRecord.read(store, name).isPresent()) {
            throw new IOException(
                    "the rebuild of feed " + name + " is unfinished. Wait for it, or finish it with 'sluice replay'");
        }
        return new LakeFeed(store, recorded);
    }

    String name() {
        return recorded.feed();
    }

    /** The key in {@link #tables} of a table that a receipt or a user names. */
    String tableOf(String name) {
        return Dataset.folderName(name, tables.keySet());
    }

    String lakeAddress() {
        return store.address("");
    }

    /** The columns of each table, with their ids. */
    Map<String, List<Field>> tables() {
        return tables;
    }

    /** The {@link SourceState#tag} of each source that has a receipt, by the source's key. It costs one listing. */
    Map<String, String> tags() throws IOException {
        String folder = Keyspace.RECEIPTS + Keyspace.safe(name()) + "/";
        Map<String, String> tags = new HashMap<>();
        for (ObjectVersion object : store.list(folder)) {
            if (object.key().endsWith(Keyspace.JSON)) {
                String source =
                        object.key().substring(folder.length(), object.key().length() - Keyspace.JSON.length());
                if (!keys(source).isSplit()) {
                    tags.put(source, Hashes.of(object.tag(), schemaTag));
                }
            }
        }
        return tags;
    }

    /** Reads the receipts of these sources. A source whose last commit cannot be finished goes to {@code unfinished}. */
    List<SourceState> states(Collection<String> sources, Map<String, String> tags, Collection<SourceState> unfinished)
            throws IOException {
        Collection<SourceState> states = new ConcurrentLinkedQueue<>();
        ParallelCalls.each(store, sources, source -> {
            Committer<Receipt> committer = open(keys(source));
            SourceState state = state(keys(source), tags.getOrDefault(source, ""), committer);
            (committer.isComplete() ? states : unfinished).add(state);
        });
        return List.copyOf(states);
    }

    /** Whether the rows that have been read of these sources were those of their receipts, and had no other columns. */
    boolean isUnchanged(List<SourceState> sources) throws IOException {
        Collection<SourceState> changed = new ConcurrentLinkedQueue<>();
        ParallelCalls.each(store, sources, source -> {
            Committer<Receipt> now = open(source.keys());
            if (!now.isComplete() || !state(source.keys(), "", now).revision().equals(source.revision())) {
                changed.add(source);
            }
        });
        return changed.isEmpty() && hasSameSchema();
    }

    boolean hasSameSchema() throws IOException {
        return recorded.isCurrent();
    }

    PublishedRows rows() {
        return PublishedRows.open(store);
    }

    private Committer<Receipt> open(Keyspace keys) throws IOException {
        return Committers.open(store, keys);
    }

    private Keyspace keys(String source) {
        return new Keyspace(Keyspace.safe(name()), source);
    }

    /** A source's version does not tell its rows: a replay, a repair or a newer snapshot changes them too. */
    private SourceState state(Keyspace keys, String tag, Committer<Receipt> committer) {
        long id = DatabaseSchema.number(keys.feed(), keys.source());
        Receipt receipt =
                committer.receipt().filter(found -> isExtraction(keys, found)).orElse(null);
        if (receipt == null) {
            return new SourceState(id, keys, tag, "", null, Map.of(), false);
        }

        Map<String, String> withRows = new HashMap<>();
        receipt.tables().forEach((name, table) -> {
            if (table.written() > 0) {
                withRows.put(tableOf(name), name);
            }
        });
        String revision =
                Hashes.of(receipt.commit(), Long.toString(receipt.written()), formerColumns + renamings(receipt))
                        + SourceState.hiding(receipt);
        return new SourceState(id, keys, tag, revision, receipt, withRows, false);
    }

    /** The columns that the receipt's rows have under another name than today's. Mostly there are none. */
    private String renamings(Receipt receipt) {
        StringBuilder renamings = new StringBuilder();
        for (String table : receipt.tables().keySet()) {
            List<Field> today = tables.getOrDefault(tableOf(table), List.of());
            List<Field> stored = StoredNames.of(today, receipt, table);
            for (int i = 0; i < today.size(); i++) {
                if (!stored.get(i).equals(today.get(i))) {
                    renamings.append(
                            List.of(table, stored.get(i).name(), today.get(i).name()));
                }
            }
        }
        return renamings.toString();
    }

    /** In format 1, a split's receipt lies among the extractions'. It counts rows and has no objects. */
    private static boolean isExtraction(Keyspace keys, Receipt receipt) {
        return RunKind.of(keys, receipt) == RunKind.EXTRACT
                && (receipt.provenance() != null
                        || receipt.isSuperseded()
                        || !receipt.objects().isEmpty());
    }
}
