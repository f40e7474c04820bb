package dev.sluice.splitter;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.SourceIdentity;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.journal.FormatOneSplits;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.publish.Pipeline;
import dev.sluice.engine.publish.PreparedCommit;
import dev.sluice.engine.publish.PublishTask;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.run.RoutedSource;
import dev.sluice.engine.schema.SchemaCache;
import dev.sluice.engine.write.CommitAttempt;
import dev.sluice.engine.write.StagedResult;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What splitting adds to the {@link Pipeline}: its prepare step sends the messages, and its commit records that. */
final class SplitTask implements PublishTask {
    private final Store lake;
    private final Feed feed;
    private final RoutedSource routed;
    private final SplitRun run;
    private final Progress progress;
    private boolean allSent;

    SplitTask(Store lake, Feed feed, RoutedSource routed, SplitRun run, Progress progress) {
        this.lake = lake;
        this.feed = feed;
        this.routed = routed;
        this.run = run;
        this.progress = progress;
    }

    /** Empty if progress asked for a stop, which leaves a checkpoint. */
    Optional<Pipeline.Published> run() throws IOException {
        FormatOneSplits.migrate(lake, routed.keys(), dataset().fingerprint());
        try {
            return Pipeline.open(lake, routed.keys(), new SchemaCache()).run(this);
        } catch (BadDataException e) {
            if (allSent) {
                // The queue refused too many messages. Once it is put right, the next attempt must send them again.
                run.forgetCheckpoint();
            }
            throw e;
        }
    }

    @Override
    public SourceIdentity source() {
        return routed;
    }

    @Override
    public Dataset dataset() {
        return run.dataset();
    }

    /** A branch has no table of its own, so a change of branches conflicts with nothing. */
    @Override
    public boolean mayChangeSchema() {
        return true;
    }

    @Override
    public Optional<Receipt> findPublished(SourceTransaction transaction) throws IOException {
        Optional<Receipt> receipt =
                routed.receipt(transaction, dataset().fingerprint()).filter(found -> !run.isOvertaken(found));
        if (receipt.isPresent()) {
            run.forgetCheckpoint();
        }
        return receipt;
    }

    @Override
    public Optional<PreparedCommit> prepare(SourceTransaction transaction, CommitAttempt attempt) throws IOException {
        Optional<StagedResult> rejects = run.send(routed, attempt.destination(), progress);
        allSent = rejects.isPresent();
        return rejects.map(PreparedCommit::new);
    }

    @Override
    public void afterCommit(Receipt receipt, @Nullable Receipt replaced) throws IOException {
        run.forgetCheckpoint();
        if (feed.spec().split() != null) {
            FormatOneSplits.clearFailure(lake, routed.keys());
        }
    }
}
