package dev.sluice.engine.run;

import dev.sluice.core.feed.RoutingSpec;
import dev.sluice.core.input.DatedSource;
import dev.sluice.core.input.Source;
import dev.sluice.core.store.ConflictException;
import dev.sluice.engine.digest.ContentDigest;
import dev.sluice.engine.feeds.FeedLookup;
import dev.sluice.engine.rebuild.Provenances;
import dev.sluice.engine.receipt.FileOrder;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.snapshot.SnapshotDelivery;
import dev.sluice.engine.write.CommitAttempt;
import java.io.IOException;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a feed with snapshots or a key adds to an {@link ExtractTask}: the file's place among the others, and its effect. */
final class OrderedDelivery {
    private final Extractor extractor;
    private final FeedLookup lookup;
    private final CompiledFeed feed;
    private final Source source;
    private final FileOrder order;
    private final @Nullable ContentDigest knownContent;
    private final @Nullable SnapshotDelivery snapshot;
    private SnapshotDelivery.Rivals rivals = new SnapshotDelivery.Rivals(null, null, 0);

    /** @param earlier the source's receipt before this run, which lies under other keys after a change of {@code delivery} */
    OrderedDelivery(
            Extractor extractor, FeedLookup lookup, CompiledFeed feed, RoutedSource routed, @Nullable Receipt earlier)
            throws IOException {
        this.extractor = extractor;
        this.lookup = lookup;
        this.feed = feed;
        RoutingSpec routing = feed.feed().spec().routing();
        boolean same = earlier != null && earlier.hasTime() && hasContentOf(routed, earlier);
        knownContent = same ? Provenances.content(Objects.requireNonNull(earlier), feed) : null;
        source = new DatedSource(routed.source(), modifiedAt(routed, earlier, same));
        order = FileOrder.of(routing, source.address(), feed.captures(source), source.modifiedAt());
        snapshot = routing.takesSnapshots() ? new SnapshotDelivery(extractor.lake(), routed.keys(), order) : null;
    }

    private static boolean hasContentOf(RoutedSource routed, Receipt earlier) throws IOException {
        ContentDigest content = earlier.content();
        return routed.appended()
                || earlier.isOf(routed.source())
                || content != null && ContentDigest.isHashOf(content.hash(), routed.source());
    }

    /** Content keeps the time at which it first came, so redelivery changes no order. A correction is never older. */
    private static Instant modifiedAt(RoutedSource routed, @Nullable Receipt earlier, boolean sameContent) {
        Instant own = routed.source().modifiedAt();
        if (earlier == null || !earlier.hasTime()) {
            return own;
        }
        return !sameContent && own.isAfter(earlier.modifiedAt()) ? own : earlier.modifiedAt();
    }

    /** The digest of these bytes, if they were read before. A late snapshot is not read, and must still be known when it comes again. */
    @Nullable
    ContentDigest knownContent() {
        return knownContent;
    }

    /** The source, with the time by which it is ordered. */
    Source source() {
        return source;
    }

    /** Whether a newer snapshot is there now, so that this one gets no rows. */
    boolean isLate() throws IOException {
        if (snapshot != null) {
            SnapshotDelivery.index(extractor.lake(), extractor.sources(), lookup.get(), feed);
            rivals = snapshot.rivals();
        }
        return rivals.newer() != null;
    }

    /** The result whose rows this one would remove: the snapshot that {@link #isLate} last found, or else its own. */
    @Nullable
    Receipt replaced(@Nullable Receipt own) {
        return rivals.older() == null ? own : rivals.older();
    }

    /** Throws a conflict if a newer snapshot has come while this one was read, since its rows would show beside that one's. */
    void checkNotOvertaken() throws IOException {
        if (snapshot != null && (rivals = snapshot.rivals()).newer() != null) {
            throw new ConflictException("a newer snapshot than " + source.address() + " was published first");
        }
    }

    void claim(CommitAttempt attempt) throws IOException {
        if (snapshot != null) {
            snapshot.claim(attempt);
        }
    }

    Receipt complete(Receipt receipt) {
        Receipt newer = rivals.newer();
        return receipt.with(newer == null ? order : order.behind(newer.source()), rivals.olderRows());
    }

    /** Removes the rows of older snapshots. Throws a conflict if this one was late only for one that is gone again. */
    void finish(Receipt receipt) throws IOException {
        if (snapshot != null) {
            snapshot.settle(receipt);
            if (receipt.isSuperseded() && snapshot.rivals().newer() == null) {
                throw new ConflictException("the snapshot that superseded " + source.address() + " was retracted");
            }
        }
    }
}
