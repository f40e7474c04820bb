package dev.sluice.engine;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Source;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.feeds.FeedLookup;
import dev.sluice.engine.run.Extractor;
import dev.sluice.engine.versions.CurrentFeed;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The feed for files that are about to be published. If the caller brought a feed file or options, the lake checks them
 * first and remembers them afterwards, so that a later run cannot silently go back to other settings.
 */
record RunFeed(FeedLookup lookup, @Nullable CurrentFeed current) {
    static RunFeed of(FeedRef reference, Source first, Extractor extractor) throws IOException {
        FeedLoader loader = reference.loader();
        if (loader.isRoutedAlone()) {
            return new RunFeed(Objects.requireNonNull(loader.routing()), null);
        }
        Store lake = extractor.lake();
        CurrentFeed current = new CurrentFeed(lake, loader.given(first, lake), extractor.formats());
        Feed feed = current.forRun();
        if (feed.spec().split() != null) {
            throw new BadFeedException("feed " + feed.name() + " sends records to queues; use it with 'sluice split'");
        }
        return new RunFeed(() -> feed, current);
    }

    void remember(List<FileResult> results) throws IOException {
        if (current != null) {
            current.ran(results.stream()
                    .filter(FileResult::isPublished)
                    .map(result -> result.receipt().stored().fingerprint())
                    .collect(Collectors.toSet()));
        }
    }
}
