package dev.sluice.engine.run;

import dev.sluice.core.convert.Counters;
import dev.sluice.core.feed.Evolve;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.format.Samples;
import dev.sluice.core.input.ObservedSource;
import dev.sluice.core.input.Source;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.schema.Drift;
import dev.sluice.core.store.ConflictException;
import dev.sluice.engine.feeds.FeedLookup;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.resolve.FeedResolver.Resolved;
import dev.sluice.engine.resolve.OnePassInference;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Infers and grows a feed for one file, over all the attempts to publish it. The file is first read with the feed as it
 * is, so one that brings nothing new pays nothing. If its drift or rejects lead to a grown pin, that attempt ends with a
 * {@link ConflictException}, and the next uses the new pin, which is written just before the commit.
 */
public final class FeedGrowth {
    private final Extractor extractor;
    private final long byteLimit;
    private final Progress progress;
    private final BatchContext batch;
    private final OnePassInference inference;

    /** The feed as this run first saw it. */
    private @Nullable CompiledFeed first;

    private @Nullable Proposal proposal;
    private boolean tried;

    private record Proposal(String sourceVersion, Resolved resolved) {}

    public interface Attempt<T> {
        T run(Resolved resolved) throws IOException;
    }

    /** {@code byteLimit} is about how much of the file an inference reads. */
    public FeedGrowth(Extractor extractor, long byteLimit, Progress progress, BatchContext batch) {
        this.extractor = extractor;
        this.byteLimit = byteLimit;
        this.progress = progress;
        this.batch = batch;
        inference = new OnePassInference(extractor.formats());
    }

    /** Makes an attempt with the resolved feed, and another if the first one grows it or rested on a wrong guess. */
    public <T> T attempt(Feed feed, Source source, Attempt<T> attempt) throws IOException {
        Optional<Resolved> grown = takeProposal(source);
        if (grown.isPresent()) {
            return attempt.run(grown.get());
        }
        return inference.attempt(() -> resolveAndAttempt(feed, source, attempt));
    }

    Progress progress() {
        return progress;
    }

    OnePassInference inference() {
        return inference;
    }

    private <T> T resolveAndAttempt(Feed feed, Source source, Attempt<T> attempt) throws IOException {
        Resolved resolved = extractor.resolver().resolve(feed, () -> inference.infer(feed, samples(feed, source)));
        first = first == null && !inference.isGuessing() ? resolved.feed() : first;
        tried = false;
        try {
            return attempt.run(resolved);
        } catch (ConflictException e) {
            return attempt.run(takeProposal(source).orElseThrow(() -> e));
        }
    }

    private Optional<Resolved> takeProposal(Source source) {
        Optional<Proposal> taken = Optional.ofNullable(proposal);
        proposal = null;
        return taken.filter(found -> found.sourceVersion.equals(source.version()))
                .map(Proposal::resolved);
    }

    /** Throws {@link ConflictException} if what the file has shown so far grows the pin. It tries once in each attempt. */
    void check(Resolved resolved, FeedLookup lookup, Source source, List<Drift> drift, boolean mayWiden)
            throws IOException {
        Evolve evolve = resolved.basis().evolve();
        List<Drift> additions =
                drift.stream().filter(found -> found.kind().isAddition()).toList();
        boolean widens = evolve == Evolve.TYPES && mayWiden;
        // A pin that was just inferred has all that the file shows, except what written columns leave out.
        boolean complete = resolved.basis().newPin() != null
                && (additions.isEmpty() || lookup.get().spec().columns().isEmpty());
        if (tried || evolve == Evolve.NONE || complete || inference.isGuessing() || (additions.isEmpty() && !widens)) {
            return;
        }
        tried = true;
        batch.beforeGrowth(additions);
        Feed feed = lookup.get();
        Optional<Resolved> grown = extractor.resolver().grow(feed, resolved, samples(feed, source), drift, widens);
        if (grown.isPresent()) {
            proposal = new Proposal(source.version(), grown.get());
            throw new ConflictException("feed " + feed.name() + " grows with " + source.address());
        }
    }

    /** The drift without the columns that the file lacks only because they came after it. */
    List<Drift> relevant(List<Drift> drift, Feed feed, @Nullable Receipt sameVersion) {
        return drift.stream()
                .filter(found -> found.kind() != Drift.Kind.MISSING_COLUMN
                        || !(cameSince(sameVersion, found, feed) || cameDuringRun(found)))
                .toList();
    }

    /** With {@code unknown: ignore}, a missing column is the only sign of a misspelt {@code from}, so it always counts. */
    private static boolean cameSince(@Nullable Receipt receipt, Drift missing, Feed feed) {
        return receipt != null
                && feed.spec().unknown() != FeedSpec.Unknown.IGNORE
                && receipt.drift().size() < Counters.MAX_DRIFT
                && !receipt.drift().contains(missing.sentence());
    }

    private boolean cameDuringRun(Drift missing) {
        if (batch.wasAddedEarlier(missing)) {
            return false;
        }
        return batch.wasAddedLater(missing)
                || first != null
                        && first.tables().stream()
                                .filter(table -> table.name().equals(missing.table()))
                                .anyMatch(table -> table.columns().stream()
                                        .noneMatch(column -> column.path().equals(missing.name())));
    }

    void beforeCommit() {
        batch.beforeCommit();
    }

    private Samples samples(Feed feed, Source source) throws IOException {
        return new Samples(List.of(stoppable(source)), feed.spec().input(), extractor.tuning(), byteLimit)
                .withPeers(batch.peers());
    }

    /** Each read reports that nothing is converted yet, so that a deadline can stop the inference. */
    private Source stoppable(Source source) {
        Object oneAtATime = new Object();
        return new ObservedSource(source, (position, bytes, offset, length) -> {
            synchronized (oneAtATime) {
                progress.reached(0);
            }
        });
    }
}
