package dev.sluice.engine.run;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.piece.Progress;
import dev.sluice.engine.hold.HoldCheck;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.repair.Repair;
import dev.sluice.engine.resolve.FeedResolver;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Extracts a published version again, with new repairs. */
final class SourceRepairTask extends WholeFileTask {
    private final Receipt earlier;
    private final List<Repair> added;

    SourceRepairTask(
            Extractor extractor,
            RoutedSource routed,
            FeedResolver.Resolved resolved,
            Feed feed,
            Receipt earlier,
            List<Repair> added) {
        super(
                extractor,
                routed,
                feed,
                resolved,
                () -> feed,
                new HoldCheck(extractor.lake(), feed, routed.source(), routed.keys()),
                new FeedGrowth(extractor, Long.MAX_VALUE, Progress.NONE, BatchContext.ALONE),
                Progress.NONE);
        this.earlier = earlier;
        this.added = added;
    }

    @Override
    public Optional<Receipt> findPublished(SourceTransaction transaction) throws IOException {
        transaction.requireCommit(earlier);
        return Optional.empty();
    }

    @Override
    public boolean mayWiden() {
        return false;
    }

    @Override
    protected List<Repair> newRepairs() {
        return added;
    }
}
