package dev.sluice.engine.run;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Source;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.store.Conflicts;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.fault.ErrorCode;
import dev.sluice.engine.fault.SluiceException;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.snapshot.Series;
import dev.sluice.engine.snapshot.SeriesMember;
import dev.sluice.engine.snapshot.SnapshotFeed;
import java.io.IOException;
import java.util.Optional;

/**
 * Withdraws a snapshot. If it is the newest, the one before it is published first, so that the table is never empty in between.
 * After an interruption, the same call finishes the work.
 */
final class SnapshotRetraction {
    private final Extractor extractor;
    private final Series series;
    private final SeriesMember retracted;

    SnapshotRetraction(Extractor extractor, Series series, SeriesMember retracted) {
        this.extractor = extractor;
        this.series = series;
        this.retracted = retracted;
    }

    /** Gives what became of the snapshot before it, if that was to be brought back. */
    Optional<ReplayOutcome> run() throws IOException {
        series.setRetracting(retracted.keys(), true);
        Optional<ReplayOutcome> restored = restore();
        new Retraction(extractor).withdraw(retracted.keys());
        series.setRetracting(retracted.keys(), false);
        if (series.current().isEmpty()) {
            // A redelivery of the retracted file may have superseded the older one again meanwhile.
            restored = restore();
        }
        series.settle();
        return restored;
    }

    private Optional<ReplayOutcome> restore() throws IOException {
        if (series.current().stream().anyMatch(other -> other.isPublished() && other.compareTo(retracted) > 0)) {
            return Optional.empty();
        }
        Optional<Keyspace> keys =
                series.newestBeside(retracted.receipt().source()).map(SeriesMember::keys);
        if (keys.isEmpty()) {
            return Optional.empty();
        }
        // Fencing stops a run that has yet to remove its rows in favour of the retracted snapshot.
        Receipt receipt = Conflicts.retry(() -> {
                    SourceTransaction state = new SourceTransaction(extractor.lake(), keys.get());
                    state.fence();
                    return state.receipt();
                })
                .orElse(null);
        if (receipt == null || !receipt.isSuperseded()) {
            return Optional.empty();
        }
        try {
            return Optional.of(new ReplayOutcome(keys.get(), receipt.source(), publish(receipt), null, false));
        } catch (SluiceException e) {
            // It stays the newest snapshot, so that no older one passes for current.
            series.add(new SeriesMember(keys.get(), receipt));
            return Optional.of(new ReplayOutcome(keys.get(), receipt.source(), null, e, false));
        }
    }

    private ExtractionResult publish(Receipt receipt) throws IOException {
        Source source = extractor
                .sources()
                .find(receipt.source(), null)
                .orElseThrow(() -> new BadDataException(
                                ErrorCode.SOURCE_GONE,
                                "it is no longer there; upload it again, or retract it too to go back one more")
                        .in(receipt.source()));
        Feed feed = SnapshotFeed.read(extractor.lake(), receipt.feed())
                .orElseThrow(() -> new BadFeedException("its feed's settings have changed; run the file again"));
        ExtractionResult extraction = extractor.extract(source, feed, Progress.NONE);
        if (extraction.outdatesOthers()) {
            // A source that cannot be rebuilt stays on record as an unfinished rebuild.
            new Replay(extractor, extractor.sources(), Replay.Scope.OUTDATED).rebuildPublished(feed, outcome -> {});
        }
        return extraction;
    }
}
