package dev.sluice.engine.run;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.engine.feeds.FeedLookup;
import dev.sluice.engine.hold.HoldCheck;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.rebuild.Provenances;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.FeedResolver;
import java.io.IOException;
import java.util.Optional;

/** Extracts a file for a {@link Replay}. The feed's schema may change, because all its sources are rebuilt. */
final class RebuildTask extends WholeFileTask {
    RebuildTask(
            Extractor extractor,
            RoutedSource routed,
            Feed written,
            FeedResolver.Resolved resolved,
            FeedLookup lookup,
            HoldCheck holds,
            FeedGrowth growth) {
        super(extractor, routed, written, resolved, lookup, holds, growth, Progress.NONE);
    }

    @Override
    public boolean mayChangeSchema() {
        return true;
    }

    /** Widening a type now would outdate the sources that have just been rebuilt. */
    @Override
    public boolean mayWiden() {
        return false;
    }

    @Override
    public Optional<Receipt> findPublished(SourceTransaction transaction) throws IOException {
        if (!holds.isDismissed() && mayHaveFormatOneFaults(transaction)) {
            return Optional.empty();
        }
        Optional<Receipt> receipt = super.findPublished(transaction);
        if (receipt.isPresent()) {
            transaction.adoptSchema(dataset());
        }
        return receipt;
    }

    /**
     * Whether format 1 may have made a wrong result with the same feed. It kept dropped values in rejects and in {@code
     * _rescued}, read only one of an XML column's names, and left an entry's column null if it came from an ancestor. The
     * commit record shows the format, because a receipt is rewritten when it gains its digest.
     */
    private boolean mayHaveFormatOneFaults(SourceTransaction transaction) throws IOException {
        Receipt receipt = transaction.receipt().orElse(null);
        if (receipt == null) {
            return false;
        }
        FeedSpec feed = resolved.feed().feed().spec();
        boolean hasAliases = feed.xml() != null
                && feed.tables().values().stream()
                        .flatMap(table -> table.columns().stream())
                        .anyMatch(column -> column.sourceNames().size() > 1);
        boolean suspect = hasAliases || (feed.entries() != null && receipt.ignored() > 0);
        return Provenances.keptDroppedText(receipt, feed)
                || suspect
                        && VersionedJson.isFormatOne(
                                extractor.lake(), routed.keys().commit());
    }
}
