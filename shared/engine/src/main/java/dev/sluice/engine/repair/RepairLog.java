package dev.sluice.engine.repair;

import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.ObjectVersion;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.receipt.RepairSummary;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Every repair of one source, the oldest first. A change makes a new log. The receipt names the one that counts, so a repair
 * is kept by the very commit that publishes its row, and a source without repairs needs no request to find that out.
 */
public record RepairLog(List<Repair> repairs) {
    private static final String AREA = Keyspace.COMMITS + "_repairs/";

    static RepairLog of(Store lake, Receipt receipt) throws IOException {
        RepairSummary summary = receipt.repairs();
        if (summary == null) {
            return new RepairLog(List.of());
        }
        return VersionedJson.read(lake, summary.log(), RepairLog.class)
                .orElseThrow(() -> new ConflictException(
                        lake.address(summary.log()) + " is gone; it had the repairs of " + receipt.source()))
                .value();
    }

    /** The repairs that a receipt's results have. */
    List<Repair> applied(Receipt receipt) {
        return repairs.stream()
                .filter(repair -> repair.state() == Repair.State.APPLIED
                        && repair.version().equals(receipt.version()))
                .toList();
    }

    /** The keys of a source's logs, including those of runs that lost or died. */
    static List<String> keys(Store lake, Keyspace source) throws IOException {
        return lake.list(folder(source)).stream().map(ObjectVersion::key).toList();
    }

    /** The same for each source of a feed that has any. */
    public static Map<Keyspace, List<String>> keysBySource(Store lake, String feed) throws IOException {
        String safe = Keyspace.safe(feed);
        String folder = AREA + safe + "/";
        return lake.list(folder).stream()
                .map(ObjectVersion::key)
                .collect(Collectors.groupingBy(
                        key -> new Keyspace(safe, key.substring(folder.length()).split("/", -1)[0])));
    }

    /** Returns the key. */
    String write(Store lake, Keyspace source) throws IOException {
        String key = folder(source) + UUID.randomUUID() + Keyspace.JSON;
        VersionedJson.write(lake, key, this, Store.ABSENT);
        return key;
    }

    private static String folder(Keyspace source) {
        return AREA + source.feed() + "/" + source.source() + "/";
    }
}
