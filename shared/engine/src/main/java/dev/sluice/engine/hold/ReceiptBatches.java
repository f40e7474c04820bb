package dev.sluice.engine.hold;

import dev.sluice.core.store.ObjectVersion;
import dev.sluice.core.store.Store;
import dev.sluice.engine.lake.Keyspace;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists the sources that have a receipt, in the order of their keys and in batches that each take a bounded time to index. */
final class ReceiptBatches {
    /** A folder has to read all its names for each page, so a page holds many batches. */
    private static final int PAGE_OBJECTS = 5000;

    private static final int BATCH_SOURCES = 256;

    /** A receipt grows with its archive's members, and each of those costs requests. */
    private static final int BATCH_BYTES = 1 << 19;

    private final Store lake;
    private final String feed;
    private final String folder;

    /** What has been listed of the objects after {@link #position}. */
    private final Deque<ObjectVersion> page = new ArrayDeque<>();

    private String position = "";

    /** @param resumeAfter the key of its last receipt; null for the empty batch at the end */
    record Batch(List<Keyspace> sources, @Nullable String resumeAfter) {}

    ReceiptBatches(Store lake, String feed) {
        this.lake = lake;
        this.feed = Keyspace.safe(feed);
        this.folder = Keyspace.RECEIPTS + this.feed + "/";
    }

    Batch after(String key) throws IOException {
        if (page.isEmpty() || !key.equals(position)) {
            page.clear();
            page.addAll(lake.listAfter(folder, key, PAGE_OBJECTS));
        }
        if (page.isEmpty()) {
            return new Batch(List.of(), null);
        }
        List<Keyspace> sources = new ArrayList<>();
        long bytes = 0;
        while (!page.isEmpty() && sources.size() < BATCH_SOURCES && bytes < BATCH_BYTES) {
            ObjectVersion receipt = page.remove();
            position = receipt.key();
            if (position.endsWith(Keyspace.JSON)) {
                sources.add(new Keyspace(feed, position.substring(folder.length(), position.lastIndexOf('.'))));
                bytes += receipt.size();
            }
        }
        return new Batch(sources, position);
    }
}
