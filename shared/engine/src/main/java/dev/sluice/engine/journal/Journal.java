package dev.sluice.engine.journal;

import dev.sluice.core.commit.ChangeSet;
import dev.sluice.core.commit.Committer;
import dev.sluice.core.store.Blob;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.DeferredObjects;
import dev.sluice.core.store.ObjectVersion;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.StagedObject;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.engine.lake.IcebergKeys;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Receipt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Committer} of a lake: a write-ahead log that holds one {@link CommitRecord} for each
 * source. Replacing the record, by compare-and-swap, decides a commit. The record is then applied, by the run that wrote it
 * or by whichever run opens the journal next (roll forward). It is never deleted, and is replaced only once applied.
 *
 * <p>A run that stalls while applying an old record cannot damage a newer commit:
 *
 * <ul>
 *   <li>its writes promote staged objects, and each of those can be promoted only once;
 *   <li>its deletes name keys that the run which rolled the record forward has retired, so no newer object has them.
 * </ul>
 *
 * <p>A store may order several uploads to one key by when they <em>started</em>, not by when they were promoted. That is safe
 * only because a run starts its uploads after it has read the record that it will replace, so uploads start in the order
 * of their commits. Never start an upload before opening the journal, or carry one over to an attempt with a newer base.
 *
 * <p>A commit that changes Iceberg tables is applied in two halves. Its run promotes a {@link PendingEntry} and the new objects,
 * and leaves it pending. The feed's next batch changes the tables, and then does the deletes and the receipt: see {@link
 * PendingCommit}.
 *
 * <p>In a bucket, a small source's first commit stages nothing, to save requests: see {@link DirectCommit}.
 *
 * <p>In a folder, each step is synced before the next begins: the staged objects, the record, the new objects, the deletes
 * and the receipt. So a power cut leaves nothing that a killed process could not have left.
 */
final class Journal implements Committer<Receipt> {
    private final Store lake;
    private final Keyspace keys;
    private CommitRecord record = CommitRecord.NONE;
    private String tag = Store.ABSENT;
    private @Nullable Receipt receipt;
    private String receiptTag = Store.ABSENT;
    private boolean recovered;
    private @Nullable Receipt takenBack;
    private @Nullable PendingEntry pending;

    private Journal(Store lake, Keyspace keys) {
        this.lake = lake.ownedBy(keys.commit());
        this.keys = keys;
    }

    /** Reads the record, and rolls it forward if its run did not finish applying it. */
    static Journal open(Store lake, Keyspace keys) throws IOException {
        Journal journal = new Journal(lake, keys);
        Blob blob = lake.get(keys.commit()).orElse(null);
        if (blob == null) {
            return journal;
        }
        boolean torn = VersionedJson.isTorn(blob);
        journal.record = torn
                ? CommitRecord.inPlaceOfTorn(lake, keys)
                : VersionedJson.parse(lake.address(keys.commit()), blob, CommitRecord.class);
        journal.tag = blob.tag();
        journal.readReceipt();
        if (!torn && !journal.isComplete()) {
            journal.rollForward();
        }
        if (journal.record.direct() != null) {
            journal.directCommit().sweep();
        }
        return journal;
    }

    @Override
    public String version() {
        return tag;
    }

    @Override
    public List<String> retiredKeys() {
        return record.retired();
    }

    @Override
    public boolean recovered() {
        return recovered;
    }

    @Override
    public Optional<Receipt> receipt() {
        return Optional.ofNullable(pending == null ? receipt : pending.receipt());
    }

    @Override
    public boolean isPending() {
        return pending != null;
    }

    @Override
    public void awaitBatch() throws IOException {
        if (pending != null) {
            Batches.await(lake, keys.feed(), PendingEntry.key(keys, record.id()));
            pending = null;
            readReceipt();
            if (!isComplete() || !recordStands()) {
                throw changed();
            }
        }
    }

    /** Whether the store still has the record that was last read or written here. */
    boolean recordStands() throws IOException {
        return lake.head(keys.commit()).map(ObjectVersion::tag).equals(Optional.of(tag));
    }

    ConflictException changed() {
        return new ConflictException(lake.address(keys.commit()) + " was changed by another run");
    }

    @Override
    public boolean isComplete() {
        return pending != null || record.isDone(receipt);
    }

    @Override
    public boolean filesAreIntact() throws IOException {
        Set<StagedObject> damaged = ConcurrentHashMap.newKeySet();
        ParallelCalls.each(lake, record.writes(), object -> {
            if (lake.head(object.key())
                            .filter(found -> found.size() == object.size())
                            .isEmpty()
                    && (!IcebergKeys.contains(object.key()) || Batches.needsObject(lake, keys.feed(), object.key()))) {
                damaged.add(object);
            }
        });
        return damaged.isEmpty();
    }

    @Override
    public void register() throws IOException {
        if (tag.equals(Store.ABSENT)) {
            lake.putMarker(keys.claim());
        }
    }

    /** A tag is a hash of the content in some stores, so the record must differ: by its id, or by a retired dummy key. */
    @Override
    public void fence() throws IOException {
        if (receipt == null && record.isDone(null)) {
            writeEmptyRecord();
            return;
        }
        List<String> retired = new ArrayList<>(record.retired());
        retired.add("stopped/" + UUID.randomUUID());
        replace(record.withRetired(retired));
    }

    @Override
    public void amend(Receipt amended) throws IOException {
        awaitBatch();
        receiptTag = VersionedJson.write(lake, keys.receipt(), amended, receiptTag);
        receipt = amended;
    }

    @Override
    public void discardUncommitted(List<StagedObject> objects) throws IOException {
        Set<StagedObject> used = new HashSet<>(VersionedJson.readUnlessTorn(lake, keys.commit(), CommitRecord.class)
                .map(found -> found.value().staged())
                .orElse(List.of()));
        discard(objects.stream().filter(object -> !used.contains(object)).toList());
    }

    void discard(List<StagedObject> objects) throws IOException {
        ParallelCalls.each(lake, inStore(objects), lake::discard);
    }

    private static List<StagedObject> inStore(List<StagedObject> objects) {
        return objects.stream()
                .filter(object -> !DeferredObjects.isDeferred(object))
                .toList();
    }

    @Override
    public Optional<Receipt> takenBack() {
        return Optional.ofNullable(takenBack);
    }

    @Override
    public boolean canCommitDirectly() {
        return lake.chargesPerRequest() && tag.equals(Store.ABSENT);
    }

    @Override
    public void commitDirectly(
            List<StagedObject> objects, Receipt content, DeferredObjects deferred, ParallelCalls.Call<?> validation)
            throws IOException {
        directCommit().run(objects, content, deferred, validation);
    }

    private DirectCommit directCommit() {
        return new DirectCommit(this, lake, keys);
    }

    @Override
    public void commit(ChangeSet changes, Receipt content) throws IOException {
        commit(changes.id(), changes.objects(), changes.receipt(), content);
    }

    @Override
    public void withdraw() throws IOException {
        awaitBatch();
        commit(UUID.randomUUID().toString(), List.of(), null, null);
    }

    /** Writes the record that replaces the source's objects with these, and applies it. */
    void commit(String id, List<StagedObject> writes, @Nullable StagedObject newReceipt, @Nullable Receipt content)
            throws IOException {
        if (pending != null) {
            throw new ConflictException(lake.address(keys.commit()) + " has a commit that waits for its batch");
        }
        Set<String> deletes = new TreeSet<>();
        record.plainWrites().forEach(object -> deletes.add(object.key()));
        if (!isComplete()) {
            deletes.addAll(record.deletes());
        }
        deletes.add(keys.receipt());
        Stream.concat(writes.stream(), Stream.ofNullable(newReceipt)).forEach(object -> deletes.remove(object.key()));
        CommitRecord next = record.next(id, writes, List.copyOf(deletes), newReceipt, batched(id, content));
        // Whatever was staged before this record is written and is not part of it can never be committed.
        List<StagedObject> leftovers = lake.leftovers(next.staged());
        lake.syncStaged();
        CommitRecord.Batched batched = next.batched();
        try {
            if (inStore(writes).stream().anyMatch(lake::isUnstaged)) {
                // A replay cannot fence a source that has not registered yet, and may have discarded its objects.
                throw new ConflictException("the staged objects of " + lake.address(keys.receipt()) + " are gone");
            }
            // Several runs may finish a batch, so its deletes are retired from the start.
            replace(batched == null ? next : next.retiringDeletes(keys));
        } catch (ConflictException e) {
            if (batched != null) {
                discardUncommitted(List.of(batched.entry()));
            }
            throw e;
        }
        if (!promoteWrites() || (batched == null && !finish())) {
            throw new ConflictException(lake.address(keys.receipt()) + " was replaced, or its staged objects expired");
        }
        pending = batched == null ? null : new PendingEntry(content);
        ParallelCalls.each(lake, leftovers, lake::discard);
    }

    /** Stages the entry of a commit that gives the source rows in Iceberg tables, or takes them away. Null for any other. */
    private CommitRecord.@Nullable Batched batched(String id, @Nullable Receipt content) throws IOException {
        List<String> replaced = record.icebergObjects(isComplete());
        String address;
        if (content != null && content.iceberg() != null) {
            address = content.source();
        } else if (record.batched() != null && !replaced.isEmpty()) {
            address = record.batched().address();
        } else {
            return null;
        }
        return new CommitRecord.Batched(
                VersionedJson.stage(lake, PendingEntry.key(keys, id), new PendingEntry(content)), address, replaced);
    }

    private void rollForward() throws IOException {
        if (record.isDirect()) {
            Receipt intended = Objects.requireNonNull(record.direct()).receipt();
            recovered = directCommit().overtake();
            if (!recovered) {
                takenBack = intended;
                finish();
            }
            readReceipt();
            return;
        }
        CommitRecord retiring = record.retiringDeletes(keys);
        if (!retiring.equals(record)) {
            replace(retiring);
        }
        // The run that wrote the record may not have got as far as syncing it.
        lake.sync(List.of(keys.commit()));
        if (record.batched() == null) {
            recovered = promoteWrites() && finish();
        } else {
            pending = promoteWrites() ? PendingEntry.read(lake, PendingEntry.key(keys, record.id())) : null;
            recovered = pending != null;
        }
        if (!recovered) {
            // Its staged objects expired. The next commit replaces it, and the rest of it must not appear after that.
            discard(record.staged());
        }
        readReceipt();
    }

    /** The receipt that readers see, which a pending commit has not replaced yet. */
    Optional<Receipt> publishedReceipt() {
        return Optional.ofNullable(receipt);
    }

    CommitRecord record() {
        return record;
    }

    /** Finishes a pending commit, once its tables have it. */
    void finishBatched() throws IOException {
        Receipt content = Objects.requireNonNull(pending).receipt();
        if (!finish() && content != null) {
            readReceipt();
            if (!record.isDone(receipt)) {
                // The staged receipt has expired while it waited. If the record has been replaced instead, this
                // conflicts.
                StagedObject staged = VersionedJson.stage(lake, keys.receipt(), content);
                lake.syncStaged();
                replace(record.withReceipt(staged));
                finish();
            }
        }
    }

    /**
     * The first half of applying. New objects come before the deletes, so a table never has a gap. The entry comes before them, so
     * whoever sees an object can find its commit. False if a staged object is gone.
     */
    boolean promoteWrites() throws IOException {
        CommitRecord.Batched batched = record.batched();
        if (batched != null && !lake.promote(batched.entry())) {
            return false;
        }
        Set<StagedObject> lost = ConcurrentHashMap.newKeySet();
        ParallelCalls.each(lake, inStore(record.writes()), object -> {
            if (!lake.promote(object)) {
                lost.add(object);
            }
        });
        if (!lost.isEmpty()) {
            return false;
        }
        lake.sync(Stream.concat(
                        record.writes().stream(), Stream.ofNullable(batched).map(CommitRecord.Batched::entry))
                .map(StagedObject::key)
                .toList());
        return true;
    }

    /** The second half: the deletes, and last the receipt. False if the staged receipt is gone. */
    private boolean finish() throws IOException {
        ParallelCalls.each(
                lake,
                record.deletes().stream()
                        .filter(key -> !key.equals(keys.receipt()))
                        .toList(),
                key -> lake.delete(key, Store.ANY));
        if (record.receipt() != null) {
            boolean promoted = lake.promote(record.receipt());
            lake.sync(List.of(keys.receipt()));
            return promoted;
        }
        // The receipt was read after the record, so it could be a later commit's unless the record still stands.
        replace(record.next(UUID.randomUUID().toString(), List.of(), List.of(keys.receipt()), null, null));
        deleteReceipt();
        writeEmptyRecord();
        return true;
    }

    /** Deletes the receipt that was read, and no other. */
    void deleteReceipt() throws IOException {
        if (!receiptTag.equals(Store.ABSENT)) {
            lake.delete(keys.receipt(), receiptTag);
        }
        receiptTag = Store.ABSENT;
        receipt = null;
    }

    void writeEmptyRecord() throws IOException {
        replace(record.next(UUID.randomUUID().toString(), List.of(), List.of(), null, null));
    }

    void replace(CommitRecord next) throws IOException {
        tag = VersionedJson.write(lake, keys.commit(), next, tag);
        record = next;
    }

    /** A torn receipt counts as missing, which leaves its commit unfinished, so the source is converted again. */
    private void readReceipt() throws IOException {
        Blob blob = lake.get(keys.receipt()).orElse(null);
        receiptTag = blob == null ? Store.ABSENT : blob.tag();
        receipt = blob == null || VersionedJson.isTorn(blob)
                ? null
                : VersionedJson.parse(lake.address(keys.receipt()), blob, Receipt.class);
    }
}
