package dev.sluice.engine.schema;

import dev.sluice.core.commit.ChangeSet;
import dev.sluice.core.commit.Committer;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.Conflicts;
import dev.sluice.core.store.StagedObject;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.fault.ErrorCode;
import dev.sluice.engine.journal.Committers;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.lake.DatasetIds;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.receipt.RunKind;
import dev.sluice.engine.write.PreCommitCheck;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one schema for all of a feed's extractions, in a record that is replaced by compare-and-swap. Splits and staged
 * loads under the same name leave that schema alone, and a table's folder has the rows of only one kind of run.
 */
public final class SchemaGuard {
    static final String FOLDER = Keyspace.COMMITS + "_schemas/";

    private final Store lake;
    private final Keyspace keys;
    private final SchemaCache cache;
    private SchemaRecord found;

    public SchemaGuard(Store lake, Keyspace keys, SchemaCache cache) throws IOException {
        this.lake = lake;
        this.cache = cache;
        this.keys = keys;
        found = cache.read(lake, key(keys));
    }

    static String key(Keyspace keys) {
        return FOLDER + keys.feed() + Keyspace.JSON;
    }

    /** Refuses a schema that contradicts other sources' rows, unless they are about to be rebuilt. */
    public void check(Dataset dataset, RunKind kind, SchemaChanges allowed) throws IOException {
        if (!isRecorded(dataset, kind)) {
            checked(dataset, schemaOf(dataset, kind), kind, allowed);
        }
    }

    /** The ids that a dataset's columns have, or get if it is the next to be recorded. */
    public DatasetIds ids(Dataset dataset) throws IOException {
        Optional<DatasetIds> recorded = cache.idsIfRecorded(found, dataset);
        if (recorded.isPresent()) {
            return recorded.get();
        }
        PublishedSchema before = found.schema();
        return before == null
                ? DatasetIds.BY_POSITION
                : before.everyId().with(dataset).of(dataset);
    }

    /**
     * Checks a schema and records it. If another run writes the record first, its feed may be the newer one.
     *
     * @param written the ids in the objects that are about to be committed, if any
     * @param beforeWidening runs before a wider type is recorded for a column that has been published
     * @return whether this changed the type of a column that other sources have published
     */
    public boolean adopt(
            Dataset dataset,
            RunKind kind,
            SchemaChanges allowed,
            @Nullable DatasetIds written,
            PreCommitCheck stillCurrent,
            PreCommitCheck beforeWidening)
            throws IOException {
        boolean widened = false;
        while (!isRecorded(dataset, kind)) {
            PublishedSchema schema = schemaOf(dataset, kind);
            PublishedSchema before = checked(dataset, schema, kind, allowed);
            checkIds(dataset, written);
            boolean fits = before != null
                    && (keepsColumns(schema, before)
                            || change(dataset, schema, before, allowed).isEmpty());
            PublishedSchema next = before == null
                    ? schema
                    : merge(dataset, schema, before, fits)
                            .withIds(
                                    kind == RunKind.STAGE
                                            ? before.everyId()
                                            : before.everyId().with(dataset));
            if (fits && next.equals(before)) {
                if (kind == RunKind.EXTRACT) {
                    cache.noteRecorded(found, dataset, ids(dataset));
                }
                return widened;
            }
            try {
                if (before != null && allowed != SchemaChanges.ANY && !(fits && otherExtractionsHaveRows())) {
                    removeEmptyObjects();
                }
                if (before != null
                        && allowed == SchemaChanges.WIDENINGS
                        && schema.conflictWith(before, false).isPresent()) {
                    beforeWidening.run();
                    widened = true;
                }
                boolean isJustDataset = before == null && kind != RunKind.STAGE;
                lake.put(key(keys), isJustDataset ? cache.contentOf(dataset) : VersionedJson.bytes(next), found.tag());
                return widened;
            } catch (ConflictException e) {
                found = cache.read(lake, key(keys));
                stillCurrent.run();
            }
        }
        checkIds(dataset, written);
        return widened;
    }

    private void checkIds(Dataset dataset, @Nullable DatasetIds written) throws IOException {
        if (written != null && !written.equals(ids(dataset))) {
            throw new ConflictException("another run has given out column ids of feed " + dataset.feed());
        }
    }

    /** Whether the feed first published in format 1. */
    public boolean datesFromFormatOne(Dataset dataset) throws IOException {
        PublishedSchema published = found.holds(cache.contentOf(dataset)) ? null : found.schema();
        return published != null && published.sinceFormatOne() != null;
    }

    /** Empty if the feed has no record yet. */
    public Optional<IndexState> indexState(Dataset dataset) throws IOException {
        return found.holds(cache.contentOf(dataset))
                ? Optional.of(IndexState.UNSTATED)
                : Optional.ofNullable(found.schema()).map(PublishedSchema::indexState);
    }

    /** Applies a change to the latest state, and gives the result. Empty if the feed has no record. */
    public Optional<IndexState> updateIndexState(UnaryOperator<IndexState> change) throws IOException {
        if (found.schema() == null) {
            found = cache.read(lake, key(keys));
        }
        return Conflicts.retry(() -> {
            PublishedSchema before = found.schema();
            if (before == null) {
                return Optional.empty();
            }
            IndexState next = change.apply(before.indexState());
            if (!next.equals(before.indexState())) {
                try {
                    VersionedJson.write(
                            lake, key(keys), before.withHistory(before.sinceFormatOne(), next), found.tag());
                } finally {
                    found = cache.read(lake, key(keys));
                }
            }
            return Optional.of(next);
        });
    }

    private boolean isRecorded(Dataset dataset, RunKind kind) {
        return kind != RunKind.STAGE && cache.idsIfRecorded(found, dataset).isPresent();
    }

    private static PublishedSchema schemaOf(Dataset dataset, RunKind kind) {
        return kind == RunKind.STAGE ? PublishedSchema.ofStaged(dataset) : PublishedSchema.of(dataset);
    }

    /** A split or a staged load has no columns to record, and must keep those of the extractions. */
    private static boolean keepsColumns(PublishedSchema schema, PublishedSchema before) {
        return schema.columns().isEmpty() && before.feed().equals(schema.feed());
    }

    private static PublishedSchema merge(
            Dataset dataset, PublishedSchema schema, PublishedSchema before, boolean fits) {
        if (keepsColumns(schema, before)) {
            return before.plusStaged(schema.stagedFolders());
        }
        return (fits ? schema.after(before, dataset) : schema)
                .plusStaged(before.stagedFolders())
                .plusStaged(schema.stagedFolders())
                .withHistory(before.sinceFormatOne(), before.index());
    }

    /** Returns the published schema that this one was checked against, if there is one. */
    private @Nullable PublishedSchema checked(
            Dataset dataset, PublishedSchema schema, RunKind kind, SchemaChanges allowed) throws IOException {
        while (true) {
            PublishedSchema before = found.schema();
            Optional<String> conflict =
                    before == null ? Optional.empty() : conflict(dataset, schema, before, kind, allowed);
            if (conflict.isEmpty()) {
                return before;
            }
            // The rows that were found may belong to a schema that has been recorded since, so read the record again.
            String judged = found.tag();
            found = cache.read(lake, key(keys));
            if (found.tag().equals(judged)) {
                throw new BadFeedException(ErrorCode.SCHEMA_CONFLICT, conflict.get());
            }
        }
    }

    /** Why a schema cannot be published. A difference matters only if other sources have rows. */
    private Optional<String> conflict(
            Dataset dataset, PublishedSchema schema, PublishedSchema before, RunKind kind, SchemaChanges allowed)
            throws IOException {
        if (!before.feed().equals(schema.feed())) {
            return anySource(other -> !other.equals(keys), (other, receipt) -> hasRows(receipt))
                    ? Optional.of("the feeds '" + schema.feed() + "' and '" + before.feed() + "' would share "
                            + lake.address("tables/" + keys.feed()) + "; rename one")
                    : Optional.empty();
        }
        for (String folder : schema.foldersClaimedIn(before)) {
            // If both kinds already have rows there, as format 1 allowed, the feed goes on and the stager is refused.
            boolean extracted = hasRowsIn(folder, RunKind.EXTRACT);
            if (kind == RunKind.STAGE ? extracted : !extracted && hasRowsIn(folder, RunKind.STAGE)) {
                return Optional.of("feed " + schema.feed() + " and a staged target would share the table "
                        + lake.address(folder) + "; rename one, or give the target another schema");
            }
        }
        Optional<String> change =
                allowed == SchemaChanges.ANY ? Optional.empty() : change(dataset, schema, before, allowed);
        return change.isPresent() && otherExtractionsHaveRows()
                ? Optional.of("feed " + schema.feed() + " no longer fits what other files have published: "
                        + change.get() + ". Undo the change, or rebuild them all with 'sluice replay'")
                : Optional.empty();
    }

    /** Each CSV object has its own header, so columns may shift unless a catalog gives them all one layout. */
    private Optional<String> change(
            Dataset dataset, PublishedSchema schema, PublishedSchema before, SchemaChanges allowed) throws IOException {
        Optional<String> shift = schema.shiftFrom(before);
        boolean misleads = shift.isPresent() && lake.head(Keyspace.CATALOG).isPresent();
        return schema.conflictWith(before, allowed == SchemaChanges.WIDENINGS)
                .or(() -> schema.columns().isEmpty() ? Optional.empty() : before.sourceConflict(dataset))
                .or(() -> shift.filter(unused -> misleads));
    }

    private List<Keyspace> others() throws IOException {
        return Keyspace.list(lake, keys.feed()).stream()
                .filter(other -> !other.equals(keys))
                .toList();
    }

    private boolean otherExtractionsHaveRows() throws IOException {
        return anySource(
                other -> !other.equals(keys) && !other.isSplit(),
                (other, receipt) -> RunKind.of(other, receipt) == RunKind.EXTRACT
                        && hasRows(receipt)
                        && !receipt.objects().isEmpty());
    }

    private boolean hasRowsIn(String folder, RunKind kind) throws IOException {
        return anySource(
                other -> !other.isSplit(),
                (other, receipt) -> RunKind.of(other, receipt) == kind
                        && hasRows(receipt)
                        && receipt.objects().stream().anyMatch(key -> key.startsWith(folder)));
    }

    /**
     * Whether one of the chosen sources has a receipt that passes a test. The first receipt usually settles it. Commit
     * records come second, as they also cover unfinished commits but outlive a retraction.
     */
    private boolean anySource(Predicate<Keyspace> chosen, BiPredicate<Keyspace, Receipt> test) throws IOException {
        Keyspace.Test passes = other -> chosen.test(other)
                && Committers.open(lake, other)
                        .receipt()
                        .filter(receipt -> test.test(other, receipt))
                        .isPresent();
        return Keyspace.any(lake, Keyspace.RECEIPTS, keys.feed(), "", passes)
                || Keyspace.any(lake, Keyspace.COMMITS, keys.feed(), "", passes);
    }

    private static boolean hasRows(Receipt receipt) {
        return receipt.tables().values().stream().anyMatch(table -> table.read() > 0);
    }

    /** Withdraws the empty objects of files that had only a header. Their types were guesses, and would mislead readers. */
    private void removeEmptyObjects() throws IOException {
        for (Keyspace other : others()) {
            Committer<Receipt> committer = Committers.open(lake, other);
            Receipt receipt = committer.receipt().orElse(null);
            if (receipt != null
                    && RunKind.of(other, receipt) == RunKind.EXTRACT
                    && !hasRows(receipt)
                    && !receipt.objects().isEmpty()) {
                String id = UUID.randomUUID().toString();
                Receipt emptied = receipt.withoutObjects(id);
                committer.awaitBatch();
                StagedObject staged = VersionedJson.stage(lake.ownedBy(other.commit()), other.receipt(), emptied);
                committer.commit(new ChangeSet(id, receipt.partition(), List.of(), staged), emptied);
            }
        }
    }
}
