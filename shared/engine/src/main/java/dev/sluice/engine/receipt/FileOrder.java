package dev.sluice.engine.receipt;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.feed.RoutingSpec;
import dev.sluice.core.tree.JsonYaml;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where a source stands among its feed's files, in a feed with snapshots or a key.
 *
 * @param modifiedAt the file's modification time when this version first arrived
 * @param rank text that sorts from the oldest file to the newest
 * @param series names the snapshots that supersede each other; null unless the feed takes snapshots
 * @param supersededBy the address of a newer snapshot, because of which this one has no rows
 */
public record FileOrder(
        String modifiedAt,
        String rank,
        @Nullable String series,
        @Nullable String supersededBy) {
    public static FileOrder of(RoutingSpec routing, String address, Map<String, String> captures, Instant modifiedAt) {
        Map<String, String> others = new TreeMap<>(captures);
        String orderBy = Objects.requireNonNullElse(routing.orderBy(), "");
        others.remove(orderBy);
        return new FileOrder(
                modifiedAt.toString(),
                routing.rank(address, captures, modifiedAt),
                routing.takesSnapshots()
                        ? Hashes.of(orderBy, JsonYaml.json(others)).substring(0, 32)
                        : null,
                null);
    }

    public FileOrder behind(@Nullable String newer) {
        return new FileOrder(modifiedAt, rank, series, newer);
    }
}
