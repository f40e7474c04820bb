package dev.sluice.engine.hold;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.RoutingSpec;
import dev.sluice.core.input.InlineSource;
import dev.sluice.core.input.Source;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.engine.digest.ContentDigest;
import dev.sluice.engine.digest.MemberDigest;
import dev.sluice.engine.digest.TableSample;
import dev.sluice.engine.fault.HeldException;
import dev.sluice.engine.hold.ContentIndex.ContentClaim;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.write.CommitAttempt;
import dev.sluice.engine.write.StagedResult;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides whether one version of a source looks like an accident, and keeps the records of that up to date. */
public final class HoldCheck {
    private final Store lake;
    private final Feed feed;
    private final RoutingSpec settings;
    private final Source source;
    private final Keyspace keys;
    private final String key;
    private final ParallelCalls.Pending<SourceHolds> stored;

    /**
     * What was published before this run.
     *
     * @param receipt the source's own
     * @param replaced the result whose rows this version would remove: its own, or an older snapshot's
     * @param moved the result that these bytes have under other keys, which this one takes the place of
     * @param formatOne whether other sources of the feed may have receipts of format 1, which have no digest
     */
    public record Earlier(
            @Nullable Receipt receipt,
            @Nullable Receipt replaced,
            @Nullable Receipt moved,
            boolean formatOne) {}

    /** Why a version is held, with what its {@link Hold} keeps of that. */
    private record Finding(
            HeldException held,
            @Nullable String contentKey,
            @Nullable String member) {}

    /** Starts to read the source's holds. {@code keys} is where this version would be published. */
    public HoldCheck(Store lake, Feed feed, Source source, Keyspace keys) {
        this.lake = lake;
        this.feed = feed;
        this.settings = feed.spec().routing();
        this.source = source;
        this.keys = keys;
        this.key = SourceHolds.key(feed.name(), source.address());
        this.stored = ParallelCalls.start(lake, () -> SourceHolds.read(lake, key));
    }

    public boolean isDismissed() throws IOException {
        return stored.get().dismissed().contains(SourceVersion.of(source));
    }

    /** Whether this version must have a row in common with the result that it would replace. */
    public boolean needsCommonRow(Receipt earlier) {
        // Whoever names standard input or an inline document does so to replace it.
        boolean replacesOnPurpose =
                settings.delivery() != null || source.address().startsWith(InlineSource.SCHEME);
        return !replacesOnPurpose && earlier.written() >= TableSample.FEWEST_ROWS_TO_COMPARE && !earlier.isOf(source);
    }

    /**
     * Records a hold and throws {@link HeldException}, or claims the content so that the attempt may commit.
     *
     * @param unkeyedTables in a feed with keys, the tables with rows that no key covers
     */
    public void judge(
            CommitAttempt attempt,
            Earlier before,
            StagedResult prepared,
            boolean unrelated,
            ContentDigest content,
            List<String> unkeyedTables)
            throws IOException {
        // A superseded snapshot has no rows, so it is a new delivery unless its series brings it back.
        Receipt own = before.receipt();
        Receipt earlier = own != null && own.isSuperseded() && !settings.takesSnapshots() ? null : own;
        boolean copyAddsRows = feed.spec().hasKey() ? !unkeyedTables.isEmpty() : prepared.hasRows();
        Optional<ContentDigest> unique =
                copyAddsRows ? content.withoutCoveredMembers().uniqueIn(feed.spec()) : Optional.empty();
        ContentClaim claim = new ContentClaim(keys, attempt.id(), attempt.base(), System.currentTimeMillis());
        Receipt replaced = before.replaced();
        HoldMessages messages =
                new HoldMessages(source.address(), prepared.written(), prepared.rejected(), replaced, unkeyedTables);
        Optional<HeldException> loss = loss(replaced, prepared, unrelated, messages);
        if (stored.get().accepted().contains(SourceVersion.of(source))
                || isRebuildOf(earlier, content)
                || loss.isEmpty() && isRepacking(earlier, content)) {
            if (unique.isPresent()) {
                new ContentClaims(lake, feed.name(), unique.get()).claimShared(claim);
            }
            return;
        }
        if (unique.isPresent()) {
            if (before.formatOne()) {
                new FormatOneIndex(lake, feed).fillInTwins(source, keys, content);
            }
            Optional<Finding> duplicate = duplicate(unique.get(), claim, before.moved(), loss.isEmpty(), messages);
            if (duplicate.isPresent()) {
                throw recorded(duplicate.get(), prepared);
            }
        }
        if (loss.isPresent()) {
            throw recorded(new Finding(loss.get(), content.wholeKeys().get(0), null), prepared);
        }
    }

    /** The hold, if any, that keeps rows from counting twice. If there is none and the run may commit, the content is claimed. */
    private Optional<Finding> duplicate(
            ContentDigest content,
            ContentClaim claim,
            @Nullable Receipt moved,
            boolean mayCommit,
            HoldMessages messages)
            throws IOException {
        if (content.hasTooManyMembers()) {
            return Optional.of(new Finding(messages.tooManyMembers(content), null, null));
        }
        List<MemberDigest> pair = content.repeatedMember();
        if (!pair.isEmpty()) {
            return Optional.of(new Finding(
                    messages.repeats(pair.get(1), pair.get(0), content),
                    null,
                    pair.get(1).path()));
        }
        ContentClaims claims = new ContentClaims(lake, feed.name(), content);
        Optional<ContentClaims.Twin> found =
                mayCommit ? claims.claimAlone(claim, moved) : claims.findTwin(claim, moved);
        return found.map(twin -> {
            List<MemberDigest> shared =
                    content.membersIn(Objects.requireNonNull(twin.receipt().content()));
            return new Finding(
                    messages.duplicate(twin.receipt(), content, shared),
                    twin.contentKey(),
                    shared.isEmpty() ? null : shared.get(0).path());
        });
    }

    /** The hold, if any, that protects the rows which this version would replace. */
    private Optional<HeldException> loss(
            @Nullable Receipt earlier, StagedResult prepared, boolean unrelated, HoldMessages messages) {
        if (earlier != null && 2 * prepared.written() < earlier.written() && !settings.allowShrink()) {
            return Optional.of(messages.shrinks());
        } else if (prepared.hasRows() && unrelated) {
            return Optional.of(messages.unrelated());
        }
        return Optional.empty();
    }

    private boolean isRebuildOf(@Nullable Receipt earlier, ContentDigest content) {
        return earlier != null
                && (earlier.isOf(source)
                        || (earlier.content() != null
                                && earlier.content().hash().equals(content.hash())));
    }

    /** Such a version is no new duplicate. But it can lose rows, since repairs apply only to the bytes that they were made for. */
    private static boolean isRepacking(@Nullable Receipt earlier, ContentDigest content) {
        return earlier != null && earlier.content() != null && earlier.content().hasBytesOf(content);
    }

    private HeldException recorded(Finding finding, StagedResult prepared) throws IOException {
        if (!source.isIntact()) {
            throw new ConflictException(source.address() + " changed while it was being read");
        }
        Hold hold = new Hold(
                source.address(),
                feed.name(),
                SourceVersion.of(source),
                finding.held.heldFor(),
                Instant.now().toString(),
                keys,
                finding.contentKey,
                finding.member,
                prepared.written() + prepared.rejected(),
                false);
        SourceHolds.update(lake, key, holds -> holds.holding(hold));
        return finding.held;
    }

    /** Completes the receipt of a source that was published without a digest, so that its duplicates can be found. */
    public Receipt fillIn(SourceTransaction publication, Receipt receipt, ContentDigest content) throws IOException {
        return new FormatOneIndex(lake, feed).fillIn(keys, publication, receipt, content);
    }

    /** Resolves this version's hold, now that it is published. */
    public void published() throws IOException {
        SourceHolds before = stored.get();
        if (!before.open().isEmpty() || !before.accepted().isEmpty()) {
            SourceVersion version = SourceVersion.of(source);
            boolean newest = source.isCurrent();
            SourceHolds.update(
                    lake, key, holds -> newest ? holds.publishing(version).superseded() : holds.publishing(version));
        }
    }
}
