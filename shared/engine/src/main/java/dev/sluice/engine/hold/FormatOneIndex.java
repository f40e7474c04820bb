package dev.sluice.engine.hold;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Source;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.engine.digest.ContentDigest;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.receipt.FeedRecords;
import dev.sluice.engine.receipt.Receipt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * Finds duplicates of sources that were published in format 1. Their receipts have no digest, but their version is a
 * checksum or an ETag, so the feed's first new file lists them by that, once. A source that has a new file's version has
 * its bytes too, and so takes its digest. From then on the {@link ContentIndex} knows it.
 */
final class FormatOneIndex {
    private static final int SHARD_DIGITS = 2;

    private final Store lake;
    private final Feed feed;
    private final String folder;

    /** The sources under a hash of their version and size, for hashes that start alike. */
    record Shard(Map<String, List<String>> sources) {}

    /** Written last, to show that every shard is there. */
    record ShardList(List<String> shards) {}

    FormatOneIndex(Store lake, Feed feed) {
        this.lake = lake;
        this.feed = feed;
        this.folder = "commits/_contents/" + Keyspace.safe(feed.name()) + "/format-1/";
    }

    /** Gives a digest to the other sources that have this one's bytes. */
    void fillInTwins(Source source, Keyspace own, ContentDigest content) throws IOException {
        String hash = hash(source.version(), source.size());
        for (String name : sourcesWith(hash)) {
            Keyspace keys = new Keyspace(own.feed(), name);
            if (keys.equals(own)) {
                continue;
            }
            SourceTransaction twin = new SourceTransaction(lake, keys);
            Receipt receipt = twin.completeReceipt()
                    .filter(found -> found.content() == null && hash.equals(hash(found.version(), found.bytesRead())))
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

    private List<String> sourcesWith(String hash) throws IOException {
        Optional<VersionedJson.Tagged<ShardList>> stored = VersionedJson.read(lake, key("shards"), ShardList.class);
        String shard = hash.substring(0, SHARD_DIGITS);
        if (!(stored.isPresent() ? stored.get().value() : build()).shards().contains(shard)) {
            return List.of();
        }
        return VersionedJson.read(lake, key(shard), Shard.class)
                .map(found -> found.value().sources().getOrDefault(hash, List.of()))
                .orElse(List.of());
    }

    /** Runs may do this at the same time: their lists differ only by sources that no longer need to be in them. */
    private ShardList build() throws IOException {
        FeedRecords records = new FeedRecords(lake, feed.name());
        Map<String, String> hashes = new ConcurrentSkipListMap<>();
        ParallelCalls.each(
                lake,
                records.newest(ContentIndex.MOST_RECEIPTS),
                keys -> records.receipt(keys)
                        .filter(FormatOneIndex::needsDigest)
                        .ifPresent(receipt -> hashes.put(keys.source(), hash(receipt.version(), receipt.bytesRead()))));
        Map<String, Shard> shards = new TreeMap<>();
        hashes.forEach((source, hash) -> shards.computeIfAbsent(
                        hash.substring(0, SHARD_DIGITS), unused -> new Shard(new TreeMap<>()))
                .sources()
                .computeIfAbsent(hash, unused -> new ArrayList<>())
                .add(source));
        ParallelCalls.each(
                lake,
                shards.entrySet(),
                shard -> VersionedJson.write(lake, key(shard.getKey()), shard.getValue(), Store.ANY));
        ShardList list = new ShardList(List.copyOf(shards.keySet()));
        VersionedJson.write(lake, key("shards"), list, Store.ANY);
        return list;
    }

    /** A split has no digest either, and no objects. */
    private static boolean needsDigest(Receipt receipt) {
        return receipt.content() == null
                && receipt.written() > 0
                && receipt.tables().values().stream()
                        .anyMatch(table -> !table.objects().isEmpty());
    }

    private static String hash(String version, long size) {
        return Hashes.of(version, Long.toString(size));
    }

    private String key(String name) {
        return folder + name + Keyspace.JSON;
    }
}
