package dev.sluice.engine.hold;

import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.feed.RoutingSpec;
import dev.sluice.core.input.MemberPattern;
import dev.sluice.core.input.Source;
import dev.sluice.core.input.SourceFinder;
import dev.sluice.engine.fault.HeldException;
import dev.sluice.engine.lake.Keyspace;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The record of one held version, which stays until the version is published or dismissed.
 *
 * @param keys where its failure object lies
 * @param contentKey its key in the index of contents; null if it duplicates only itself
 * @param member the path of a member that makes it a duplicate; null if none does
 * @param rows the rows that it has, rejected ones included
 * @param superseded a later version of the source has been published since
 */
public record Hold(
        String source,
        String feed,
        SourceVersion held,
        HeldException.Reason reason,
        String heldAt,
        Keyspace keys,
        @Nullable String contentKey,
        @Nullable String member,
        long rows,
        boolean superseded) {

    /** Whether a feed's settings may let this version pass the check that it failed. Only its rows show whether keys do. */
    public boolean mayBeAllowedBy(FeedSpec feed) {
        RoutingSpec settings = feed.routing();
        return switch (reason) {
            case DUPLICATE ->
                !feed.holdsDuplicates()
                        || feed.hasKey()
                        || member != null && new MemberPattern(settings.lookups()).covers(member);
            case SHRINKS -> settings.allowShrink() || settings.delivery() == RoutingSpec.Delivery.APPEND;
            case UNRELATED -> settings.delivery() != null;
        };
    }

    /** The held version; empty if it can no longer be read. */
    public Optional<Source> find(SourceFinder sources) throws IOException {
        return sources.find(source, held.versionId())
                .filter(found -> found.version().equals(held.version()));
    }

    Hold asSuperseded() {
        return new Hold(source, feed, held, reason, heldAt, keys, contentKey, member, rows, true);
    }
}
