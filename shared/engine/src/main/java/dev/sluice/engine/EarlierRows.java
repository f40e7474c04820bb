package dev.sluice.engine;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.RoutingSpec;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.FeedRecords;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.run.Replay;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    /** Empty if no source can remove another's rows, so that no receipt needs to be read. */
    static Optional<EarlierRows> of(Store lake, Feed feed, Replay.Candidates candidates) throws IOException {
        RoutingSpec routing = feed.spec().routing();
        if (routing.delivery() == null || feed.appends()) {
            return Optional.empty();
        }
        List<Keyspace> sources = candidates.of(Replay.Round.PUBLISHED);
        return routing.takesSnapshots() || sources.stream().anyMatch(Keyspace::isAppended)
                ? Optional.of(new EarlierRows(lake, feed.name(), sources))
                : Optional.empty();
    }

    private EarlierRows(Store lake, String feed, List<Keyspace> sources) throws IOException {
        this.lake = lake;
        this.records = new FeedRecords(lake, feed);
        ParallelCalls.each(
                lake,
                sources,
                keys -> records.receipt(keys)
                        .filter(receipt -> receipt.written() > 0)
                        .ifPresent(receipt -> results.put(keys, new Result(receipt.commit(), receipt.written()))));
    }

    /** How many of them have been replaced or removed since. Only the receipts that the replay has not reported are read again. */
    long replaced(List<FileResult> replayed) throws IOException {
        Map<String, String> commits = new HashMap<>();
        replayed.stream()
                .filter(FileResult::isPublished)
                .forEach(file -> commits.put(
                        file.receiptAddress(), file.receipt().stored().commit()));
        AtomicLong rows = new AtomicLong();
        ParallelCalls.each(lake, results.entrySet(), earlier -> {
            String reported = commits.get(lake.address(earlier.getKey().receipt()));
            String now = reported != null
                    ? reported
                    : records.receipt(earlier.getKey()).map(Receipt::commit).orElse(null);
            if (!earlier.getValue().commit.equals(now)) {
                rows.addAndGet(earlier.getValue().rows);
            }
        });
        return rows.get();
    }
}
