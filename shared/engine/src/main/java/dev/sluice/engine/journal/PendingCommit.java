package dev.sluice.engine.journal;

import dev.sluice.core.store.Store;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Receipt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A decided commit as its feed's batch sees it: all its objects are in place, and the tables do not have them yet. Until it is
 * finished, its source can make no other commit.
 */
public final class PendingCommit {
    private final Journal journal;
    private final Keyspace keys;
    private final CommitRecord.Batched batched;

    private PendingCommit(Journal journal, Keyspace keys, CommitRecord.Batched batched) {
        this.journal = journal;
        this.keys = keys;
        this.batched = batched;
    }

    /** The keys of a feed's {@link PendingEntry}s, in order. */
    public static List<String> entries(Store lake, String feed) throws IOException {
        List<String> keys = new ArrayList<>();
        lake.anyKey(PendingEntry.folder(feed), key -> {
            if (key.endsWith(Keyspace.JSON)) {
                keys.add(key);
            }
            return false;
        });
        return keys.stream().sorted().toList();
    }

    /** Empty if the entry's commit is finished, or can never be because its staged objects have expired. */
    public static Optional<PendingCommit> open(Store lake, String feed, String entry) throws IOException {
        Keyspace keys = PendingEntry.sourceOf(feed, entry);
        Journal journal = Journal.open(lake, keys);
        return Optional.ofNullable(journal.record().batched())
                .filter(batched -> journal.isPending() && batched.entry().key().equals(entry))
                .map(batched -> new PendingCommit(journal, keys, batched));
    }

    public Keyspace keys() {
        return keys;
    }

    public String address() {
        return batched.address();
    }

    /** See {@link Keyspace#delivery}. */
    public @Nullable String delivery() {
        return keys.delivery(address());
    }

    /** Empty if the source is being withdrawn. */
    public Optional<Receipt> receipt() {
        return journal.receipt();
    }

    /** The receipt that this commit replaces, if it is still there. */
    public Optional<Receipt> earlierReceipt() {
        return journal.publishedReceipt();
    }

    /** The keys of the objects in which the source's earlier rows entered the tables. Compaction may have merged them since. */
    public List<String> replacedObjects() {
        return batched.replaced();
    }

    /** Deletes the source's stale objects and publishes its receipt. Call it once every table has the commit. */
    public void finish() throws IOException {
        journal.finishBatched();
    }
}
