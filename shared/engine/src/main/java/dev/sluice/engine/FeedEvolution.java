package dev.sluice.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.feed.Feed;
import dev.sluice.engine.evolve.FeedDiff;
import dev.sluice.engine.evolve.Proposer;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.run.Replay;
import dev.sluice.engine.versions.CurrentFeed;
import dev.sluice.engine.versions.GivenFeed;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One call of {@link Lake#evolve} or {@link Lake#applyEvolution}. */
final class FeedEvolution {
    private final Lake lake;
    private final GivenFeed given;
    private final Proposer.Outcome outcome;

    FeedEvolution(Lake lake, FeedRef reference) throws IOException {
        this.lake = lake;
        GivenFeed asked = reference.loader().given(null, lake.store());
        // So a repeat of the same call goes on from the version that the first one stored.
        given = new CurrentFeed(lake.store(), asked, lake.formats()).isSuperseded()
                ? FeedRef.named(asked.name()).loader().given(null, lake.store())
                : asked;
        new FeedReplay(lake, Replay.Scope.OUTDATED, RunListener.NONE).check(given);
        if (FeedLoader.lacksSchema(given.amended(), lake)) {
            throw new BadFeedException(
                    "feed " + given.name() + " has no schema to change, since none of its files has been"
                            + " published. Correct the feed or the files, and run them again");
        }
        outcome = new Proposer(
                        lake.extractor(),
                        EngineSpi.addresses()::find,
                        given.amended(),
                        new CurrentFeed(lake.store(), given, lake.formats()).text(),
                        written -> FeedLoader.pinned(written, lake))
                .propose();
    }

    Evolution proposal() {
        return evolution(null);
    }

    /** The feed is stored first, so a call that finds nothing to propose may still have a rebuild to finish. */
    Evolution apply(RunListener listener) throws IOException {
        FeedReplay replay = new FeedReplay(lake, Replay.Scope.OUTDATED, listener);
        listener.proposed(proposal());
        if (!outcome.diff().isEmpty()) {
            if (!new CurrentFeed(lake.store(), given, lake.formats()).canBeStored()) {
                throw new BadFeedException(
                        "feed " + given.name() + " cannot be stored, since its name is no name for a feed file."
                                + " Make the change in a feed file of your own, and replay with it and --name");
            }
            // A caller's own feed file is stored too, so that it is kept as the version before and counts as
            // superseded.
            replay.store(given);
            Feed feed = outcome.feed();
            replay.store(new GivenFeed(feed, feed, feed, outcome.diff().text().getBytes(UTF_8), given.options()));
        } else if (!given.isByNameAlone()) {
            return proposal();
        }
        return evolution(replay.run(FeedRef.named(given.name())));
    }

    private Evolution evolution(@Nullable RunReport rebuilt) {
        FeedDiff diff = outcome.diff();
        return new Evolution(given.name(), diff.text(), diff.format(), outcome.remaining(), outcome.mended(), rebuilt);
    }
}
