package dev.sluice.engine.run;

import dev.sluice.core.schema.Change;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.publish.Pipeline;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.write.Reject;
import java.io.IOException;
import java.util.List;

/**
 * The result of extracting a source.
 *
 * @param unchanged this version was already published with this feed, so nothing was written
 * @param firstRejects the first few of this run's rejects
 * @param growth what this run added to the feed's schema
 * @param outdatesOthers it has widened a type, so the feed's other sources need rebuilding
 */
public record ExtractionResult(
        Receipt receipt,
        String receiptKey,
        CompiledFeed feed,
        boolean unchanged,
        List<Reject> firstRejects,
        List<Change> growth,
        boolean outdatesOthers) {
    public ExtractionResult(Pipeline.Published published, Keyspace keys, CompiledFeed feed) {
        this(
                published.receipt(),
                keys.receipt(),
                feed,
                published.unchanged(),
                published.firstRejects(),
                published.growth(),
                published.outdatesOthers());
    }

    /** This result, or the receipt without rows that the source has now, if a newer snapshot has come since. */
    public ExtractionResult orSuperseded(Store lake) throws IOException {
        return VersionedJson.read(lake, receiptKey, Receipt.class)
                .map(VersionedJson.Tagged::value)
                .filter(Receipt::isSuperseded)
                .map(now -> new ExtractionResult(now, receiptKey, feed, unchanged, List.of(), growth, outdatesOthers))
                .orElse(this);
    }
}
