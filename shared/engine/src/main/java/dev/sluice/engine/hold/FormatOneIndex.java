package dev.sluice.engine.hold;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Source;
import dev.sluice.core.store.Store;
import dev.sluice.engine.digest.ContentDigest;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.receipt.Receipt;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/**
 * Finds duplicates of sources that were published in format 1. Their receipts have no digest, but their version is a
 * checksum or an ETag, so {@link IndexUpdate} enters them in the {@link ContentIndex} by that. A source that has a new
 * file's version has its bytes too, and so takes its digest. From then on it is found by its content.
 */
final class FormatOneIndex {
    private final Store lake;
    private final Feed feed;

    FormatOneIndex(Store lake, Feed feed) {
        this.lake = lake;
        this.feed = feed;
    }

    /** Gives a digest to the other sources that have this one's bytes. */
    void fillInTwins(Source source, Keyspace own, ContentDigest content) throws IOException {
        String key = key(source.version(), source.size());
        for (Keyspace keys : new ContentIndex(lake, feed.name(), key).claimantsBeside(own)) {
            SourceTransaction twin = new SourceTransaction(lake, keys);
            Receipt receipt = twin.completeReceipt()
                    .filter(found -> keyOf(found).equals(Optional.of(key)))
                    .orElse(null);
            Map<String, String> captures = receipt == null
                    ? null
                    : feed.spec().routing().tryCapture(receipt.source()).orElse(null);
            if (receipt != null && captures != null) {
                fillIn(keys, twin, receipt, content.withCaptures(captures));
            }
        }
    }

    /** Adds a digest to a receipt, and enters it in the {@link ContentIndex}. */
    Receipt fillIn(Keyspace keys, SourceTransaction transaction, Receipt receipt, ContentDigest content)
            throws IOException {
        Optional<ContentDigest> unique = content.uniqueIn(feed.spec());
        if (receipt.written() > 0 && unique.isPresent()) {
            new ContentClaims(lake, feed.name(), unique.get())
                    .claimShared(new ContentIndex.ContentClaim(
                            keys, receipt.commit(), transaction.commitTag(), System.currentTimeMillis()));
        }
        Receipt amended = receipt.with(content);
        transaction.amend(amended);
        return amended;
    }

    /** A receipt's key in the index, if it has rows and no digest. A split has no digest either, and no objects. */
    static Optional<String> keyOf(Receipt receipt) {
        boolean needsDigest = receipt.content() == null
                && receipt.written() > 0
                && receipt.tables().values().stream()
                        .anyMatch(table -> !table.objects().isEmpty());
        return needsDigest ? Optional.of(key(receipt.version(), receipt.bytesRead())) : Optional.empty();
    }

    private static String key(String version, long size) {
        return "format-1/" + Hashes.of(version, Long.toString(size));
    }
}
