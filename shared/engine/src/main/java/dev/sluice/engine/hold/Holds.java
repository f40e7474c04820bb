package dev.sluice.engine.hold;

import dev.sluice.core.input.SourceFinder;
import dev.sluice.core.input.SourceIdentity;
import dev.sluice.core.store.ObjectVersion;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.HeldException;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Failure;
import dev.sluice.engine.receipt.Receipt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A lake's held deliveries: lists them, and stores what the user decides. */
public final class Holds {
    public static final String FOLDER = Keyspace.COMMITS + "_holds/";

    private final Store lake;

    /** Where a held version stands. */
    public enum State {
        HELD,
        /** It was a duplicate, and its twin is gone. Delivering it again publishes it. */
        FREED,
        /** It can no longer be read. */
        LOST
    }

    public Holds(Store lake) {
        this.lake = lake;
    }

    /** A feed's unresolved holds. */
    public List<Hold> list(String feed) throws IOException {
        List<Hold> holds = new ArrayList<>();
        for (ObjectVersion object : lake.list(SourceHolds.folder(feed))) {
            holds.addAll(at(object.key()));
        }
        return holds;
    }

    /** The unresolved holds in one object of {@link #FOLDER}, the oldest first. */
    public List<Hold> at(String key) throws IOException {
        return SourceHolds.read(lake, key).open();
    }

    /** The unresolved holds of one address, the oldest first. */
    public List<Hold> list(String feed, String address) throws IOException {
        return SourceHolds.read(lake, SourceHolds.key(feed, address)).open();
    }

    public State state(Hold hold, SourceFinder sources) throws IOException {
        if (hold.find(sources).isEmpty()) {
            return State.LOST;
        }
        boolean freed = hold.reason() == HeldException.Reason.DUPLICATE
                && hold.contentKey() != null
                && new ContentIndex(lake, hold.feed(), hold.contentKey())
                        .twinsOf(hold.keys())
                        .isEmpty();
        return freed ? State.FREED : State.HELD;
    }

    /** Lets this version pass every hold when it is next extracted, by any process. No other version is affected. */
    public void accept(String feed, SourceIdentity source) throws IOException {
        SourceVersion version = SourceVersion.of(source);
        SourceHolds.update(lake, SourceHolds.key(feed, source.address()), holds -> holds.accepting(version));
    }

    /** Removes a hold and its failure object. The version is skipped from now on, unless it is accepted. */
    public void dismiss(Hold hold) throws IOException {
        Failure.clear(lake, hold.keys(), hold.held().version());
        SourceHolds.update(lake, SourceHolds.key(hold.feed(), hold.source()), holds -> holds.dismissing(hold.held()));
    }

    /** Takes a result that has been replaced or withdrawn out of the index of contents. */
    public void release(@Nullable Receipt gone) throws IOException {
        if (gone != null && gone.content() != null && gone.written() > 0) {
            new ContentClaims(lake, gone.feed(), gone.content()).release(gone.commit());
        }
    }
}
