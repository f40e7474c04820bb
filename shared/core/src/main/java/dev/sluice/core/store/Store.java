package dev.sluice.core.store;

import dev.sluice.core.bytes.Bytes;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * An object store: a bucket or a folder. Keys are paths with slashes. Each write is atomic, and a conditional write is
 * a compare-and-swap on the tag (ETag): it expects {@link #ABSENT}, {@link #ANY} or an object's tag.
 *
 * <p>A put or a delete is durable once it returns. Staging and promoting involve many objects, so their fsyncs are
 * batched, by {@link #syncStaged} and {@link #sync}.
 */
public interface Store extends StagingArea {
    /** The condition that no object has the key. */
    String ABSENT = "absent";

    /** No condition. */
    String ANY = "*";

    /** The full, canonical address of a key. */
    String address(String key);

    default Optional<ObjectVersion> head(String key) throws IOException {
        return head(key, null);
    }

    /** One version of an object, or the current one if the id is null or the store keeps no others. */
    Optional<ObjectVersion> head(String key, @Nullable String versionId) throws IOException;

    /**
     * An identifier of the object's content. Where possible, it stays the same when the same content is uploaded again.
     */
    default String version(ObjectVersion object) throws IOException {
        return object.tag();
    }

    /** Whether a key under a prefix really lies there. In a folder, a symbolic link can lead elsewhere. */
    default boolean isWithin(String key, String prefix) throws IOException {
        return true;
    }

    /** Reads a small object whole. */
    Optional<Blob> get(String key) throws IOException;

    /** Opens exactly this version; reads throw {@link ConflictException} if it is gone. */
    Bytes open(ObjectVersion object) throws IOException;

    /** Every object under a prefix, in key order. Listings need not have version ids or metadata. */
    List<ObjectVersion> list(String prefix) throws IOException;

    /** One page of {@link #list}: the first objects whose keys come after a key. The others are never held in memory. */
    List<ObjectVersion> listAfter(String prefix, String after, int most) throws IOException;

    /** The objects directly in a folder whose keys have an ending, in no fixed order. A local folder looks at no others. */
    default List<ObjectVersion> listFolder(String folder, String ending) throws IOException {
        return list(folder).stream()
                .filter(object -> object.key().endsWith(ending) && object.key().indexOf('/', folder.length()) < 0)
                .toList();
    }

    /** A predicate on keys that may do I/O. */
    interface KeyTest {
        boolean test(String key) throws IOException;
    }

    /** Tests the keys under a prefix, in no fixed order, and lists no further once one has passed. */
    default boolean anyKey(String prefix, KeyTest test) throws IOException {
        for (ObjectVersion object : list(prefix)) {
            if (test.test(object.key())) {
                return true;
            }
        }
        return false;
    }

    /** Writes a small object and returns its tag; throws {@link ConflictException} if the condition is false. */
    String put(String key, byte[] content, String expected) throws IOException;

    /** Writes an empty object that only matters while its writer is running, so it need not survive a power cut. */
    default void putMarker(String key) throws IOException {
        put(key, new byte[0], ANY);
    }

    /** Throws {@link ConflictException} if another version is there. Deleting a missing object succeeds. */
    void delete(String key, String expected) throws IOException;

    /** Deletes many objects, whatever their versions, in no fixed order. */
    default void deleteAll(Collection<String> keys) throws IOException {
        ParallelCalls.each(this, keys, key -> delete(key, ANY));
    }

    /**
     * Makes a staged object visible. This consumes it, so a delayed second call can never bring back old data.
     *
     * @return false if it was already promoted or discarded, and is not what the key now holds
     */
    boolean promote(StagedObject object) throws IOException;

    /** Makes everything staged so far durable (fsync). A bucket has nothing to do. */
    default void syncStaged() throws IOException {}

    /** Whether an object is known to be staged no longer. A store that would need a request to find out says no. */
    default boolean isUnstaged(StagedObject object) {
        return false;
    }

    /** Makes the current state of these keys durable (fsync), whichever process changed them. */
    default void sync(Collection<String> keys) throws IOException {}

    /**
     * This store, marking what it stages as belonging to an owner, for {@link #leftovers}. An owner is named like a key, and a folder
     * such as {@code a/} also owns what {@code a/b} stages.
     */
    default Store ownedBy(String owner) {
        return this;
    }

    /**
     * The objects that any process has staged for this owner, except {@code wanted}. Empty for a store that expires
     * them by itself.
     */
    default List<StagedObject> leftovers(List<StagedObject> wanted) throws IOException {
        return List.of();
    }

    /** Whether calls wait on a network, so that making several at once saves time. */
    default boolean isRemote() {
        return false;
    }

    /** Whether each request has a price, so that a small object is cheaper to put than to stage and promote. */
    default boolean chargesPerRequest() {
        return false;
    }

    /** The executor for concurrent calls to this store. By default, each gets a new thread. */
    default Executor executor() {
        return ParallelCalls::onNewThread;
    }
}
