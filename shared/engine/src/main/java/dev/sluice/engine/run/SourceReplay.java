package dev.sluice.engine.run;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Source;
import dev.sluice.core.input.SourceFinder;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.store.Conflicts;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.DismissedException;
import dev.sluice.engine.fault.ErrorCode;
import dev.sluice.engine.fault.HeldException;
import dev.sluice.engine.fault.SluiceException;
import dev.sluice.engine.feeds.FeedLookup;
import dev.sluice.engine.feeds.Feeds;
import dev.sluice.engine.hold.Hold;
import dev.sluice.engine.hold.Holds;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.rebuild.Provenances;
import dev.sluice.engine.rebuild.RebuildRecord;
import dev.sluice.engine.receipt.Failure;
import dev.sluice.engine.receipt.FeedRecords;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.FeedResolver;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Brings one source at a time up to date with a feed, from the file if that is still there and else from its results. */
final class SourceReplay {
    private final Extractor extractor;
    private final Store lake;
    private final SourceFinder sources;
    private final Feed feed;
    private final FeedLookup lookup;
    private final Replay.Scope scope;

    SourceReplay(Extractor extractor, SourceFinder sources, Feed feed, RebuildRecord record, Replay.Scope scope) {
        this.extractor = extractor;
        this.lake = extractor.lake();
        this.sources = sources;
        this.feed = feed;
        this.scope = scope;
        lookup = () -> {
            record.renew(lake);
            return feed;
        };
    }

    /** Rebuilds a published source, starting again with its newer receipt if another run gets there first. */
    ReplayOutcome rebuild(Keyspace keys, Receipt found) {
        AtomicReference<@Nullable Receipt> unread = new AtomicReference<>(found);
        try {
            ExtractionResult extraction = Conflicts.retry(() -> {
                Receipt earlier = unread.getAndSet(null);
                return rebuilt(
                        keys,
                        earlier != null
                                ? earlier
                                : current(keys).orElseThrow(() -> new DismissedException(found.source())));
            });
            return new ReplayOutcome(keys, found.source(), extraction, null, false);
        } catch (IOException | RuntimeException | Error fault) {
            return new ReplayOutcome(keys, found.source(), null, fault, isOutdated(keys));
        }
    }

    /** Tries a failed file again. */
    ReplayOutcome retry(Keyspace keys, Failure failure) {
        try {
            return new ReplayOutcome(keys, failure.source(), retried(keys, failure), null, false);
        } catch (IOException | RuntimeException | Error fault) {
            return new ReplayOutcome(keys, failure.source(), null, fault, false);
        }
    }

    /** Whether the feed is complete, so that a source which is gone can be rebuilt with it. */
    boolean isPinned() throws IOException {
        return pinned().isPresent();
    }

    private ExtractionResult rebuilt(Keyspace keys, Receipt earlier) throws IOException {
        if (scope == Replay.Scope.OUTDATED) {
            Optional<FeedResolver.Resolved> today = pinned();
            if (today.isPresent()
                    && !Provenances.needsRebuilding(earlier, today.get().feed())) {
                return new FromResultsTask(extractor, today.get(), lookup, keys, earlier, false).run();
            }
        }
        Source source = sources.find(earlier.source(), feed.appends() ? earlier.versionId() : null)
                .orElse(null);
        Keyspace place = source == null ? keys : RoutedSource.of(source, feed).keys();
        if (source == null || !place.equals(keys) && !earlier.isOf(source) && staysBeside(keys, place, source)) {
            return fromResults(keys, earlier);
        }
        ExtractionResult extraction;
        try {
            checkNotHeld(place, source);
            extraction = extractor.rebuild(source, lookup);
        } catch (SluiceException e) {
            if (earlier.isOf(source) && !earlier.isSuperseded()) {
                throw e;
            }
            // A newer version or a superseded snapshot is held, was dismissed or has failed. The result that stays must
            // still fit the feed.
            ExtractionResult kept = fromResults(keys, earlier);
            if (e instanceof DismissedException) {
                return kept;
            }
            throw e;
        }
        if (place.equals(keys)) {
            return extraction;
        }
        // As a snapshot, the file may be older than a content that was appended under its name, which then has the
        // series' rows.
        Optional<Receipt> newer = extraction.receipt().isSuperseded()
                ? current(keys).filter(receipt -> !receipt.isSuperseded())
                : Optional.empty();
        if (newer.isPresent()) {
            return fromResults(keys, newer.get());
        }
        new Retraction(extractor).withdraw(keys);
        return extraction;
    }

    /** Whether an earlier content of a name keeps its rows. Once it was appended, only a written {@code delivery} removes them. */
    private boolean staysBeside(Keyspace keys, Keyspace place, Source current) throws IOException {
        return feed.appends()
                || feed.spec().routing().delivery() == null
                        && keys.isAppendedTo(place)
                        && !keys.equals(place.appended(current.contentHash()));
    }

    private ExtractionResult fromResults(Keyspace keys, Receipt earlier) throws IOException {
        FeedResolver.Resolved today =
                pinned().orElseThrow(() -> gone(earlier.source(), "the version that was published"));
        return new FromResultsTask(extractor, today, lookup, keys, earlier, true).run();
    }

    /** Empty if the feed has yet to be inferred from a file. */
    private Optional<FeedResolver.Resolved> pinned() throws IOException {
        return extractor.resolver().withoutInference(feed);
    }

    private Optional<Receipt> current(Keyspace keys) throws IOException {
        return Conflicts.retry(() -> new SourceTransaction(lake, keys).receipt());
    }

    /** A source whose state cannot be read counts as outdated. */
    private boolean isOutdated(Keyspace keys) {
        try {
            Receipt receipt = current(keys).orElse(null);
            return receipt != null
                    && pinned().filter(today -> today.covers(receipt) || Provenances.fitsFeed(receipt, today.feed()))
                            .isEmpty();
        } catch (IOException | SluiceException e) {
            return true;
        }
    }

    private ExtractionResult retried(Keyspace keys, Failure failure) throws IOException {
        if (feed.appends()) {
            appendEarlierHeldVersions(failure);
        }
        Source source = sources.find(failure.source(), feed.appends() ? failure.versionId() : null)
                .filter(found -> !feed.appends()
                        || failure.version().isEmpty()
                        || found.version().equals(failure.version()))
                .orElse(null);
        if (source == null) {
            BadDataException gone = gone(failure.source(), "the version that failed");
            if (feed.spec().hidesValues() && failure.error() == Failure.Kind.BAD_DATA) {
                // The message may date from before the feed hid a value that it quotes.
                failure.reword(lake, keys, String.valueOf(gone.getMessage()));
            }
            throw gone;
        }
        checkNotHeld(keys, source);
        if (failure.error() == Failure.Kind.BAD_FEED) {
            checkRouting(source);
        }
        ExtractionResult extraction = extractor.extract(source, feed, Progress.NONE);
        if (!extraction.receiptKey().equals(keys.receipt())) {
            Failure.clear(lake, lake.head(keys.failure()));
        }
        return extraction;
    }

    /** Versions that were held for what they would replace now replace nothing, so all that can be read are published. */
    private void appendEarlierHeldVersions(Failure latest) throws IOException {
        for (Hold hold : new Holds(lake).list(feed.name(), latest.source())) {
            boolean earlier = !hold.held().version().equals(latest.version());
            Optional<Source> source =
                    earlier && hold.mayBeAllowedBy(feed.spec()) ? hold.find(sources) : Optional.empty();
            if (source.isPresent()) {
                try {
                    extractor.extract(source.get(), feed, Progress.NONE);
                } catch (HeldException stillHeld) {
                    // It keeps its record, and must not keep a later version out.
                }
            }
        }
    }

    /**
     * A held version is not judged again: under a changed feed the evidence could be lost, and a replay is no decision
     * about that file. The exceptions are a duplicate whose twin is gone, and a hold that the feed now allows.
     */
    private void checkNotHeld(Keyspace keys, Source source) throws IOException {
        Holds holds = new Holds(lake);
        for (Hold hold : holds.list(feed.name(), source.address())) {
            if (hold.held().version().equals(source.version())
                    && !hold.mayBeAllowedBy(feed.spec())
                    && holds.state(hold, sources) == Holds.State.HELD) {
                String evidence = new FeedRecords(lake, feed.name())
                        .failure(keys)
                        .filter(failure -> failure.error() == Failure.Kind.HELD)
                        .map(Failure::message)
                        .orElse(source.address() + ": this version is held.");
                throw new HeldException("", hold.reason(), evidence + " A replay skips it; use 'sluice run'.");
            }
        }
    }

    /** An upload that could not be routed has its failure under its folder's name, though another feed may take it. */
    private void checkRouting(Source source) throws IOException {
        if (Feeds.defaultName(source.key()).equals(feed.name())) {
            Feed routed = extractor.feeds().route(source.key());
            if (!routed.name().equalsIgnoreCase(feed.name()) && routed.tree().at("match") != null) {
                throw new BadDataException(
                                "it matches feed " + routed.name() + "; upload it again, or run it with that feed")
                        .in(source.address());
            }
        }
    }

    private static BadDataException gone(String address, String version) {
        return new BadDataException(
                        ErrorCode.SOURCE_GONE, version + " is no longer there; upload it again, or retract it")
                .in(address);
    }
}
