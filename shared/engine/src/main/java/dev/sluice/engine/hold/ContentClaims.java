package dev.sluice.engine.hold;

import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.engine.digest.ContentDigest;
import dev.sluice.engine.hold.ContentIndex.ContentClaim;
import dev.sluice.engine.receipt.Receipt;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The entries that one source's content has in the {@link ContentIndex}: for the whole of it, and for each member. */
final class ContentClaims {
    private final Store lake;
    private final String feed;
    private final ContentDigest content;

    /** A published source that this one duplicates, and the entry that led to it. */
    record Twin(Receipt receipt, String contentKey) {}

    ContentClaims(Store lake, String feed, ContentDigest content) {
        this.lake = lake;
        this.feed = feed;
        this.content = content;
    }

    /** Claims the content, unless it duplicates a published source. */
    Optional<Twin> claimAlone(ContentClaim claim, @Nullable Receipt moved) throws IOException {
        return search(moved, index -> {
            List<Receipt> others = index.claimAlone(claim);
            if (others.stream().anyMatch(other -> isItself(other, moved))) {
                index.claimShared(claim);
            }
            return others;
        });
    }

    /** Looks for a twin, and claims nothing. */
    Optional<Twin> findTwin(ContentClaim claim, @Nullable Receipt moved) throws IOException {
        return search(moved, index -> index.twinsOf(claim.keys()));
    }

    /** Claims the content beside any source that has it. */
    void claimShared(ContentClaim claim) throws IOException {
        each(index -> index.claimShared(claim));
    }

    void release(String commit) throws IOException {
        each(index -> index.release(commit));
    }

    private interface Claimants {
        List<Receipt> of(ContentIndex index) throws IOException;
    }

    private Optional<Twin> search(@Nullable Receipt moved, Claimants claimants) throws IOException {
        AtomicReference<Twin> found = new AtomicReference<>();
        each(index -> {
            List<Receipt> others = found.get() == null ? claimants.of(index) : List.of();
            if (!others.isEmpty() && others.stream().noneMatch(other -> isItself(other, moved))) {
                found.compareAndSet(null, new Twin(others.get(0), index.contentKey()));
            }
        });
        return Optional.ofNullable(found.get());
    }

    /** A change of 'delivery' moves a result to other keys, and it is no duplicate of itself. Any other result of its address stays, and is. */
    private static boolean isItself(Receipt other, @Nullable Receipt moved) {
        return moved != null
                && other.source().equals(moved.source())
                && other.version().equals(moved.version());
    }

    /** The entries for the whole source come first and in turn, so that copies which arrive together do not each win some. */
    private void each(ParallelCalls.Action<ContentIndex> action) throws IOException {
        List<String> keys = content.keys();
        int whole = content.wholeKeys().size();
        for (String key : keys.subList(0, whole)) {
            action.apply(new ContentIndex(lake, feed, key));
        }
        ParallelCalls.each(
                lake, keys.subList(whole, keys.size()), key -> action.apply(new ContentIndex(lake, feed, key)));
    }
}
