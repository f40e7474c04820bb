package dev.sluice.engine;

import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.FeedRecords;
import dev.sluice.engine.receipt.Receipt;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The rows that sources had before a replay. In a feed that has begun to replace or to take snapshots, one source's run removes
 * the rows of others, so their receipts do not add up to what was replaced.
 */
final class EarlierRows {
    private final Store lake;
    private final FeedRecords records;
    private final Map<Keyspace, Result> results = new ConcurrentHashMap<>();

    private record Result(String commit, long rows) {}

    EarlierRows(Store lake, String feed, List<Keyspace> sources) throws IOException {
        this.lake = lake;
        this.records = new FeedRecords(lake, feed);
        ParallelCalls.each(
                lake,
                sources,
                keys -> records.receipt(keys)
                        .filter(receipt -> receipt.written() > 0)
                        .ifPresent(receipt -> results.put(keys, new Result(receipt.commit(), receipt.written()))));
    }

    /** How many of them have been replaced or removed since. */
    long replaced() throws IOException {
        AtomicLong rows = new AtomicLong();
        ParallelCalls.each(lake, results.entrySet(), earlier -> {
            if (records.receipt(earlier.getKey())
                    .map(Receipt::commit)
                    .filter(earlier.getValue().commit::equals)
                    .isEmpty()) {
                rows.addAndGet(earlier.getValue().rows);
            }
        });
        return rows.get();
    }
}
