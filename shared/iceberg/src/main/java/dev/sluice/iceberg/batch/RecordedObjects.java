package dev.sluice.iceberg.batch;

import dev.sluice.core.store.ObjectVersion;
import dev.sluice.core.store.Store;
import dev.sluice.iceberg.table.MetadataPointer;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether an object is among those of the {@link FeedSnapshots}. A run over a compacted feed asks for every source, so the
 * last feed's list is kept until its record changes.
 */
public final class RecordedObjects {
    private record Listed(String record, String tag, Set<String> addresses) {}

    private @Nullable Listed last;

    public synchronized boolean contains(Store lake, MetadataPointer pointer, String feed, String key)
            throws IOException {
        String record = lake.address(FeedSnapshots.key(feed));
        String tag = lake.head(FeedSnapshots.key(feed)).map(ObjectVersion::tag).orElse(Store.ABSENT);
        if (last == null || !last.record.equals(record) || !last.tag.equals(tag)) {
            Set<String> addresses = new HashSet<>();
            SnapshotFiles.list(lake, pointer, feed)
                    .tables()
                    .values()
                    .forEach(table -> addresses.addAll(table.objects()));
            last = new Listed(record, tag, addresses);
        }
        return last.addresses.contains(lake.address(key));
    }
}
