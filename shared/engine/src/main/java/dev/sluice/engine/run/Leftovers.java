package dev.sluice.engine.run;

import dev.sluice.core.store.Conflicts;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.StagedObject;
import dev.sluice.core.store.Store;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.receipt.RepairSummary;
import dev.sluice.engine.repair.RepairLog;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What killed runs have left of a feed: staged objects, and repair logs that no receipt names. They may have values that the feed has
 * since masked or dropped. A source's next commit would remove its own, but none may come.
 *
 * @param staged the objects that were staged before a replay began
 */
record Leftovers(Store lake, String feed, List<StagedObject> staged) {
    static Leftovers beforeReplay(Store lake, String feed) throws IOException {
        return new Leftovers(
                lake,
                feed,
                lake.ownedBy(Keyspace.COMMITS + Keyspace.safe(feed) + "/").leftovers(List.of()));
    }

    /** Call it at the end of the replay. A run that was only slow meets a conflict, and starts again. */
    void remove() throws IOException {
        fenceOwners();
        ParallelCalls.each(lake, staged, lake::discard);
        ParallelCalls.each(
                lake,
                RepairLog.keysBySource(lake, feed).entrySet(),
                logs -> Conflicts.retry(() -> removeUnused(logs.getKey(), logs.getValue())));
    }

    /** Finishes any commit that has been decided with these objects, and keeps their runs from deciding one. */
    private void fenceOwners() throws IOException {
        if (staged.isEmpty()) {
            return;
        }
        Set<StagedObject> early = Set.copyOf(staged);
        ParallelCalls.each(lake, Keyspace.list(lake, Keyspace.COMMITS, feed, ""), source -> {
            if (lake.ownedBy(source.commit()).leftovers(List.of()).stream().anyMatch(early::contains)) {
                Conflicts.retry(() -> {
                    new SourceTransaction(lake, source).fence();
                    return true;
                });
            }
        });
    }

    private boolean removeUnused(Keyspace source, List<String> logs) throws IOException {
        SourceTransaction state = new SourceTransaction(lake, source);
        Optional<String> named = state.receipt().map(Receipt::repairs).map(RepairSummary::log);
        List<String> unused =
                logs.stream().filter(log -> !named.equals(Optional.of(log))).toList();
        if (unused.isEmpty()) {
            return false;
        }
        // A run that wrote one of them must not commit a receipt that names it.
        state.fence();
        lake.deleteAll(unused);
        return true;
    }
}
