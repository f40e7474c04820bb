package dev.sluice.tests.support;

import dev.sluice.core.bytes.Bytes;
import dev.sluice.core.store.Blob;
import dev.sluice.core.store.ObjectVersion;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.StagedObject;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.Upload;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** A real store that tells a watcher before each operation, so that a test can stall or kill a run there. */
public record WatchedStore(Store store, Watcher watcher, boolean chargesPerRequest) implements Store {
    public WatchedStore(Store store, Watcher watcher) {
        this(store, watcher, store.chargesPerRequest());
    }

    public interface Watcher {
        void before(String operation) throws IOException;
    }

    private <T> T watch(String operation, ParallelCalls.Call<T> call) throws IOException {
        watcher.before(operation);
        return call.make();
    }

    @Override
    public String address(String key) {
        return store.address(key);
    }

    @Override
    public Optional<ObjectVersion> head(String key, String versionId) throws IOException {
        return watch("head " + key, () -> store.head(key, versionId));
    }

    @Override
    public String version(ObjectVersion object) throws IOException {
        return store.version(object);
    }

    @Override
    public Optional<Blob> get(String key) throws IOException {
        return watch("get " + key, () -> store.get(key));
    }

    @Override
    public Bytes open(ObjectVersion object) throws IOException {
        return watch("open " + object.key(), () -> store.open(object));
    }

    @Override
    public List<ObjectVersion> list(String prefix) throws IOException {
        return watch("list " + prefix, () -> store.list(prefix));
    }

    @Override
    public List<ObjectVersion> listAfter(String prefix, String after, int most) throws IOException {
        return watch("list " + prefix, () -> store.listAfter(prefix, after, most));
    }

    @Override
    public boolean anyKey(String prefix, KeyTest test) throws IOException {
        watcher.before("list " + prefix);
        return store.anyKey(prefix, key -> watch("listed " + key, () -> test.test(key)));
    }

    @Override
    public String put(String key, byte[] content, String expected) throws IOException {
        return watch("put " + key, () -> store.put(key, content, expected));
    }

    @Override
    public void delete(String key, String expected) throws IOException {
        watcher.before("delete " + key);
        store.delete(key, expected);
    }

    @Override
    public Upload create(String key) throws IOException {
        return watch("create " + key, () -> store.create(key));
    }

    @Override
    public boolean promote(StagedObject object) throws IOException {
        return watch("promote " + object.key(), () -> store.promote(object));
    }

    @Override
    public void discard(StagedObject object) throws IOException {
        watcher.before("discard " + object.key());
        store.discard(object);
    }

    @Override
    public boolean isUnstaged(StagedObject object) {
        return store.isUnstaged(object);
    }

    @Override
    public void syncStaged() throws IOException {
        store.syncStaged();
    }

    @Override
    public void sync(Collection<String> keys) throws IOException {
        store.sync(keys);
    }

    @Override
    public Store ownedBy(String owner) {
        return new WatchedStore(store.ownedBy(owner), watcher, chargesPerRequest);
    }

    @Override
    public List<StagedObject> leftovers(List<StagedObject> wanted) throws IOException {
        return store.leftovers(wanted);
    }
}
