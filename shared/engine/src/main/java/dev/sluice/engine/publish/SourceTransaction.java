package dev.sluice.engine.publish;

import dev.sluice.core.commit.ChangeSet;
import dev.sluice.core.commit.Committer;
import dev.sluice.core.input.SourceIdentity;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.DeferredObjects;
import dev.sluice.core.store.ObjectVersion;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.StagedObject;
import dev.sluice.core.store.StagingArea;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.engine.fault.SluiceException;
import dev.sluice.engine.journal.Batches;
import dev.sluice.engine.journal.Committers;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Failure;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.receipt.RepairSummary;
import dev.sluice.engine.receipt.RunKind;
import dev.sluice.engine.schema.IndexState;
import dev.sluice.engine.schema.PublishedFeeds;
import dev.sluice.engine.schema.SchemaCache;
import dev.sluice.engine.schema.SchemaChanges;
import dev.sluice.engine.schema.SchemaGuard;
import dev.sluice.engine.write.CommitAttempt;
import dev.sluice.engine.write.OutputKeys;
import dev.sluice.engine.write.PreCommitCheck;
import dev.sluice.engine.write.StagedResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One source's published state, opened in order to replace or withdraw it. It adds to the {@link Committer} what every table
 * format shares: the receipt, the failure object, the limits on rejects and the feed's schema record. Concurrency is
 * optimistic: any step may throw {@link ConflictException}, and the caller then starts again with a new transaction.
 */
public final class SourceTransaction {
    private final Store lake;
    private final Keyspace keys;
    private final SchemaCache schemas;
    private final long startedMillis = System.currentTimeMillis();
    private final Committer<Receipt> committer;
    private Optional<ObjectVersion> failure;
    private SchemaGuard guard;
    private SchemaChanges allowed = SchemaChanges.ADDITIONS;
    private PreCommitCheck beforeWidening = PreCommitCheck.NONE;
    private boolean widened;
    private boolean resumable;
    private @Nullable DeferredObjects deferred;

    /** Reads the state, after rolling forward any commit that a dead or stalled run left unfinished. */
    public SourceTransaction(Store lake, Keyspace keys) throws IOException {
        this(lake, keys, new SchemaCache());
    }

    SourceTransaction(Store lake, Keyspace keys, SchemaCache schemas) throws IOException {
        this.lake = lake;
        this.schemas = schemas;
        this.keys = keys;
        ParallelCalls.Pending<SchemaGuard> schema =
                ParallelCalls.start(lake, () -> new SchemaGuard(lake, keys, schemas));
        ParallelCalls.Pending<Optional<ObjectVersion>> failed =
                ParallelCalls.start(lake, () -> lake.head(keys.failure()));
        this.committer = Committers.openMigrated(lake, keys);
        this.guard = schema.get();
        this.failure = failed.get();
    }

    /** See {@link PublishTask#mayChangeSchema}. */
    void allowAnyChange() {
        allowed = SchemaChanges.ANY;
    }

    /** See {@link PublishTask#mayWiden} and {@link PublishTask#beforeWidening}. */
    void allowWidening(PreCommitCheck before) {
        allowed = SchemaChanges.WIDENINGS;
        beforeWidening = before;
    }

    /** Whether the commit widened a column that other sources have published. */
    boolean widened() {
        return widened;
    }

    /** Leaves prepared objects staged if the store fails, because another process will commit the same attempt. */
    void keepObjectsAfterOutage() {
        resumable = true;
    }

    /** Removes the failure object of a version that is published, which a run left when it died after its commit. */
    public void clearFailureOf(String version) throws IOException {
        if (failure.isPresent()) {
            Failure.clear(lake, keys, version);
        }
    }

    /** Leaves the failure object in place, because it is about a newer version than the one that is being committed. */
    public void keepFailure() {
        failure = Optional.empty();
    }

    /** The latest receipt. */
    public Optional<Receipt> receipt() {
        return committer.receipt();
    }

    /** Throws {@link ConflictException} unless the latest receipt is of the same commit as this one. */
    public void requireCommit(Receipt expected) throws ConflictException {
        if (receipt().filter(found -> found.commit().equals(expected.commit())).isEmpty()) {
            throw new ConflictException("another run published " + expected.source() + " first");
        }
    }

    /** See {@link Committer#isComplete}. */
    public boolean isComplete() {
        return committer.isComplete();
    }

    /** See {@link Committer#isPending}. */
    public boolean isPending() {
        return committer.isPending();
    }

    /** The receipt, unless a later commit has been decided and could not be finished. */
    public Optional<Receipt> completeReceipt() {
        return receipt().filter(found -> committer.isComplete());
    }

    /** The {@link Committer#version}, which is the {@link CommitAttempt#base} of every attempt that can still commit. */
    public String commitTag() {
        return committer.version();
    }

    /** Fences the runs that are under way for the source, so that they start again. What is published stays. */
    public void fence() throws IOException {
        committer.fence();
    }

    /** Rewrites the receipt, which must still describe the same commit. */
    public void amend(Receipt amended) throws IOException {
        committer.amend(amended);
    }

    /** Whether opening finished another run's commit, which that run may never have reported. */
    public boolean recovered() {
        return committer.recovered();
    }

    /** See {@link Committer#takenBack}. */
    public Optional<Receipt> takenBack() {
        return committer.takenBack();
    }

    /** The receipt, if this version is published with this feed and its objects are intact. Clears a stale failure. */
    public Optional<Receipt> published(SourceIdentity source, String version, String fingerprint) throws IOException {
        Optional<Receipt> receipt = receipt()
                .filter(found -> committer.isComplete()
                        && found.version().equals(version)
                        && found.fingerprint().equals(fingerprint));
        if (receipt.isEmpty() || !committer.filesAreIntact()) {
            return Optional.empty();
        }
        // The failure may be that of a version which has come since.
        if (failure.isPresent() && source.isCurrent()) {
            Failure.clear(lake, failure);
        }
        return receipt;
    }

    /** Whether sources of this feed may have receipts of format 1. It costs no request. */
    public boolean feedDatesFromFormatOne(Dataset dataset) throws IOException {
        return guard.datesFromFormatOne(dataset);
    }

    /** Empty before the feed's first commit. It costs no request. */
    public Optional<IndexState> indexState(Dataset dataset) throws IOException {
        return guard.indexState(dataset);
    }

    /** See {@link SchemaGuard#updateIndexState}. */
    public Optional<IndexState> updateIndexState(UnaryOperator<IndexState> change) throws IOException {
        return guard.updateIndexState(change);
    }

    /** Records the schema of an extraction that is already published, which an abandoned rebuild may have displaced. */
    public void adoptSchema(Dataset dataset) throws IOException {
        guard.adopt(dataset, RunKind.EXTRACT, allowed, null, PreCommitCheck.NONE, beforeWidening);
    }

    /** Begins an attempt, or refuses a dataset that conflicts with what other sources have published. */
    CommitAttempt begin(SourceIdentity source, Dataset dataset, Map<String, String> partition) throws IOException {
        RunKind kind = RunKind.of(keys, source.address());
        guard.check(dataset, kind, allowed);
        boolean iceberg = dataset.output().isIceberg();
        if (iceberg) {
            Batches.expectCommit(lake, dataset.feed());
        }
        committer.awaitBatch();
        String id = UUID.randomUUID().toString();
        return new CommitAttempt(
                id,
                committer.version(),
                new OutputKeys(
                        keys,
                        partition,
                        committer.retiredKeys(),
                        "",
                        kind == RunKind.EXTRACT ? guard.ids(dataset) : null,
                        iceberg ? id : null,
                        iceberg ? keys.delivery(source.address()) : null),
                startedMillis);
    }

    /** Where an attempt stages its objects. If they may be deferred and that saves requests, small ones stay in memory. */
    public StagingArea stagingArea(CommitAttempt attempt, boolean mayDefer) {
        Store store = attempt.destination().in(lake);
        deferred = mayDefer && committer.canCommitDirectly() ? new DeferredObjects(store) : null;
        return deferred == null ? store : deferred;
    }

    /** Validates staged results and publishes them. If that fails before the commit is decided, they are discarded. */
    Receipt commit(CommitAttempt attempt, PublishTask task, PreparedCommit commit) throws IOException {
        SourceIdentity source = task.source();
        Dataset dataset = task.dataset();
        StagedResult prepared = commit.staged();
        Receipt receipt = task.complete(Receipt.of(
                attempt,
                source,
                dataset,
                prepared,
                commit.content(),
                commit.changes(),
                commit.provenance(),
                commit.fromResults(),
                receipt().orElse(null)));
        List<StagedObject> staged = new ArrayList<>(prepared.objects());
        ParallelCalls.Call<Boolean> validation = () -> widened = validate(attempt, task, commit);
        boolean direct = staged.stream().anyMatch(DeferredObjects::isDeferred);
        try {
            prepared.checkRejectLimits(dataset, source.address());
            if (!isBaseOf(attempt)) {
                throw new ConflictException("another run published " + source.address() + " first");
            }
            if (direct) {
                committer.commitDirectly(prepared.objects(), receipt, Objects.requireNonNull(deferred), validation);
            } else {
                ParallelCalls.Pending<StagedObject> staging = ParallelCalls.start(
                        lake, () -> VersionedJson.stage(attempt.destination().in(lake), keys.receipt(), receipt));
                try {
                    if (allowed != SchemaChanges.ANY) {
                        committer.register();
                    }
                    validation.make();
                } finally {
                    staged.add(staging.get());
                }
            }
        } catch (IOException | RuntimeException e) {
            if (!resumable || e instanceof ConflictException || e instanceof SluiceException) {
                discardUncommitted(staged);
            }
            throw e;
        }
        if (!direct) {
            decide(
                    new ChangeSet(attempt.id(), receipt.partition(), prepared.files(), staged.get(staged.size() - 1)),
                    receipt);
        }
        Failure.clear(lake, failure);
        return receipt;
    }

    private void decide(ChangeSet changes, Receipt receipt) throws IOException {
        try {
            committer.commit(changes, receipt);
        } catch (ConflictException e) {
            discardUncommitted(Stream.concat(changes.objects().stream(), Stream.of(changes.receipt()))
                    .toList());
            throw e;
        }
    }

    /** Runs the last checks and records the schema. Returns whether that widened a column. */
    private boolean validate(CommitAttempt attempt, PublishTask task, PreparedCommit commit) throws IOException {
        Dataset dataset = task.dataset();
        requireCurrent(task.source(), commit.check());
        if (dataset.hasLinks()) {
            schemas.usage()
                    .add(
                            lake,
                            dataset.feed(),
                            commit.staged().usage(),
                            () -> PublishedFeeds.exists(lake, dataset.feed()));
        }
        return guard.adopt(
                dataset,
                RunKind.of(keys, task.source().address()),
                allowed,
                attempt.destination().ids(),
                commit.check(),
                beforeWidening);
    }

    /**
     * Checks that the source, the feed and the schema are still those that the run used. The run must have registered: a replay
     * then either finds this run and fences it, or has changed the feed or the schema before they are read here.
     */
    private void requireCurrent(SourceIdentity source, PreCommitCheck check) throws IOException {
        ParallelCalls.Pending<Boolean> current = ParallelCalls.start(lake, source::isCurrent);
        ParallelCalls.Pending<SchemaGuard> schema =
                ParallelCalls.start(lake, () -> new SchemaGuard(lake, keys, schemas));
        check.run();
        guard = schema.get();
        if (!current.get()) {
            throw new ConflictException(source.address() + " changed while it was being read");
        }
    }

    /** Whether nothing has been committed here since an attempt started. */
    public boolean isBaseOf(CommitAttempt attempt) {
        return committer.version().equals(attempt.base());
    }

    /** The receipt, if this attempt wrote it. Clears a stale failure. */
    Optional<Receipt> committed(CommitAttempt attempt) throws IOException {
        Optional<Receipt> own = receipt()
                .filter(found -> committer.isComplete() && found.commit().equals(attempt.id()));
        if (own.isPresent()) {
            Failure.clear(lake, failure);
        }
        return own;
    }

    /** See {@link Committer#discardUncommitted}. */
    public void discardUncommitted(List<StagedObject> objects) throws IOException {
        committer.discardUncommitted(objects);
    }

    /** The receipt of an extraction. If there is no receipt, fences the runs that are under way for the source. */
    public Optional<Receipt> receiptOrFence() throws IOException {
        if (receipt().isEmpty() && committer.isComplete()) {
            committer.fence();
        }
        return receipt().filter(found -> RunKind.of(keys, found) == RunKind.EXTRACT);
    }

    /** Removes the source's tables and rejects, and leaves it this receipt, which names a new commit. */
    public void removeRows(Receipt empty, PendingListener listener) throws IOException {
        committer.awaitBatch();
        StagedObject staged = VersionedJson.stage(lake.ownedBy(keys.commit()), keys.receipt(), empty);
        decide(new ChangeSet(empty.commit(), empty.partition(), List.of(), staged), empty);
        announce(listener, false);
    }

    /** Removes the source's tables, rejects, repairs, receipt and failure object, and gives the receipt that there was. */
    public Optional<Receipt> withdraw() throws IOException {
        return withdraw(PendingListener.applyingAtOnce(lake));
    }

    /** The same, leaving it to a listener to have the batch applied. */
    public Optional<Receipt> withdraw(PendingListener listener) throws IOException {
        Optional<Receipt> receipt = receipt();
        if (receipt.isPresent() || !committer.isComplete()) {
            committer.withdraw();
        }
        RepairSummary repairs = receipt.map(Receipt::repairs).orElse(null);
        if (repairs != null) {
            lake.delete(repairs.log(), Store.ANY);
        }
        Failure.clear(lake, failure);
        announce(listener, false);
        return receipt;
    }

    /** Tells the listener if a commit is pending, or if Iceberg tables may lag behind a schema that this run has recorded. */
    void announce(PendingListener listener, boolean iceberg) throws IOException {
        if (iceberg || committer.isPending()) {
            listener.pending(keys.feed());
        }
    }
}
