package dev.sluice.engine;

import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.engine.run.ExtractionResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The snapshots that one call has published. A later file of the call may supersede them, and its report must then not count their rows. */
final class CallSnapshots {
    private final Store lake;
    private final List<ExtractionResult> snapshots = new ArrayList<>();

    CallSnapshots(Store lake) {
        this.lake = lake;
    }

    void add(ExtractionResult extraction) {
        if (extraction.feed().feed().spec().routing().takesSnapshots()
                && !extraction.receipt().isSuperseded()) {
            snapshots.add(extraction);
        }
    }

    /** Gives each superseded one the result that it has now. Returns the rows that the call both published and removed. */
    long update(List<FileResult> results) throws IOException {
        Map<String, FileResult> superseded = new ConcurrentHashMap<>();
        AtomicLong rows = new AtomicLong();
        ParallelCalls.each(lake, results.size() > 1 ? snapshots : List.of(), extraction -> {
            ExtractionResult now = extraction.orSuperseded(lake);
            if (now.receipt().isSuperseded()) {
                superseded.put(now.receipt().source(), FileResult.of(now, lake));
                rows.addAndGet(extraction.unchanged() ? 0 : extraction.receipt().written());
            }
        });
        results.replaceAll(result -> superseded.getOrDefault(result.source(), result));
        return rows.get();
    }
}
