package dev.sluice.engine.publish;

import dev.sluice.core.schema.Change;
import dev.sluice.core.store.Store;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.schema.SchemaCache;
import dev.sluice.engine.write.CommitAttempt;
import dev.sluice.engine.write.Reject;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * The steps by which every kind of run publishes a source: open its state, check whether there is anything to do, prepare
 * staged objects, and commit them. A {@link PublishTask} supplies what differs between the kinds.
 *
 * <p>Any step may throw {@link ConflictException}, which means that another run or an upload came first. The caller then
 * starts again with a new pipeline.
 */
public final class Pipeline {
    private final SourceTransaction transaction;
    private final PendingListener listener;

    /**
     * A source that is now published.
     *
     * @param unchanged it was published before, and this run wrote nothing
     * @param firstRejects the first few rejects, if this run prepared the results
     * @param growth what this run added to the feed's schema
     * @param widened this run recorded a wider type for a column of the feed
     */
    public record Published(
            Receipt receipt, boolean unchanged, List<Reject> firstRejects, List<Change> growth, boolean widened) {
        Published(Receipt receipt, boolean unchanged) {
            this(receipt, unchanged, List.of(), unchanged ? List.of() : receipt.changes(), false);
        }

        /** Whether other sources may have narrower types. A redelivery says so again, in case their rebuilding was cut short. */
        public boolean outdatesOthers() {
            return widened || Change.anyWidens(receipt.changes());
        }
    }

    private Pipeline(SourceTransaction transaction, PendingListener listener) {
        this.listener = listener;
        this.transaction = transaction;
    }

    /** The first step needs only the keys, so a caller can take it while it is still resolving the feed. */
    public static Pipeline open(Store lake, Keyspace keys, SchemaCache schemas) throws IOException {
        return open(lake, keys, schemas, PendingListener.applyingAtOnce(lake));
    }

    /** The same, leaving it to a listener to have the batches of an Iceberg feed applied. */
    public static Pipeline open(Store lake, Keyspace keys, SchemaCache schemas, PendingListener listener)
            throws IOException {
        return new Pipeline(new SourceTransaction(lake, keys, schemas), listener);
    }

    /** Checks, prepares and commits. Empty if the task has not finished preparing. */
    public Optional<Published> run(PublishTask task) throws IOException {
        allowChanges(task);
        Optional<Receipt> published = task.findPublished(transaction);
        if (published.isPresent()) {
            transaction.announce(listener, task.dataset().output().isIceberg());
            // The run whose commit was rolled forward may have died before reporting it, so this one reports it as new.
            return Optional.of(new Published(published.get(), !transaction.recovered()));
        }
        return prepareAndCommit(task, transaction.begin(task.source(), task.dataset(), task.partition()));
    }

    /** Continues an attempt that {@link #run} began, perhaps in another process. Repeating the call changes nothing. */
    public Optional<Published> resume(PublishTask task, CommitAttempt attempt) throws IOException {
        Optional<Published> committed = committed(attempt);
        if (committed.isPresent()) {
            task.afterCommit(committed.get().receipt(), null);
            return committed;
        }
        transaction.keepObjectsAfterOutage();
        allowChanges(task);
        return prepareAndCommit(task, attempt);
    }

    /** The result, if this attempt has already been committed. */
    public Optional<Published> committed(CommitAttempt attempt) throws IOException {
        Optional<Receipt> own = transaction.committed(attempt);
        transaction.announce(listener, false);
        return own.map(receipt -> new Published(receipt, false));
    }

    /** For a source that cannot be run. Opening has dealt with any commit that was left unfinished, apart from its batch. */
    public void leave() throws IOException {
        transaction.announce(listener, false);
    }

    private void allowChanges(PublishTask task) {
        if (task.mayChangeSchema()) {
            transaction.allowAnyChange();
        } else if (task.mayWiden()) {
            transaction.allowWidening(task::beforeWidening);
        }
    }

    private Optional<Published> prepareAndCommit(PublishTask task, CommitAttempt attempt) throws IOException {
        Receipt replaced = transaction.receipt().orElse(null);
        Optional<PreparedCommit> prepared = task.prepare(transaction, attempt);
        if (prepared.isEmpty()) {
            return Optional.empty();
        }
        Receipt receipt = transaction.commit(attempt, task, prepared.get());
        try {
            // Whatever this supersedes then leaves in the same batch.
            task.afterCommit(receipt, replaced);
        } finally {
            transaction.announce(listener, false);
        }
        List<Change> growth = receipt.changes().stream()
                .filter(change -> replaced == null || !replaced.changes().contains(change))
                .toList();
        return Optional.of(
                new Published(receipt, false, prepared.get().staged().firstRejects(), growth, transaction.widened()));
    }
}
