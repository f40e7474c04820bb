package dev.sluice.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.bytes.Bytes;
import dev.sluice.tests.support.OnEachStore;
import dev.sluice.tests.support.Place;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
    @TempDir
    Path folder;

    private static StagedObject stage(Store store, String key, byte[] content) throws IOException {
        try (Upload upload = store.create(key)) {
            upload.write(content);
            return upload.finish();
        }
    }

    @OnEachStore
    void writesAndDeletesOnlyWhatIsExpected(Place place) throws IOException {
        Store store = place.store(folder);
        String first = store.put("a/b.json", new byte[] {1}, Store.ABSENT);
        assertThatThrownBy(() -> store.put("a/b.json", new byte[] {2}, Store.ABSENT))
                .isInstanceOf(ConflictException.class);
        String second = store.put("a/b.json", new byte[] {2}, first);
        assertThatThrownBy(() -> store.put("a/b.json", new byte[] {3}, first)).isInstanceOf(ConflictException.class);
        assertThatThrownBy(() -> store.delete("a/b.json", first)).isInstanceOf(ConflictException.class);
        assertThat(store.get("a/b.json").orElseThrow().content()).containsExactly(2);
        assertThat(store.list("a/")).extracting(ObjectVersion::tag).containsExactly(second);
        store.delete("a/b.json", second);
        store.delete("a/b.json", Store.ANY);
        assertThat(store.list("")).isEmpty();
    }

    @OnEachStore
    void listsInPages(Place place) throws IOException {
        Store store = place.store(folder);
        for (String key : List.of("a/z", "a/é 1", "a/b+c", "a/b/c", "ab", "a/a")) {
            store.put(key, new byte[1], Store.ABSENT);
        }
        assertThat(store.listAfter("a/", "", 2)).extracting(ObjectVersion::key).containsExactly("a/a", "a/b+c");
        assertThat(store.listAfter("a/", "a/b+c", 9))
                .extracting(ObjectVersion::key)
                .containsExactly("a/b/c", "a/z", "a/é 1");
        assertThat(store.listAfter("a/", "a/é 1", 9)).isEmpty();
    }

    @OnEachStore
    void oneOfSeveralRacingWritersWins(Place place) throws Exception {
        Store store = place.store(folder);
        ExecutorService threads = Executors.newFixedThreadPool(6);
        try {
            String tag = Store.ABSENT;
            for (int round = 0; round < 30; round++) {
                String expected = tag;
                Callable<Optional<String>> writer = () -> {
                    try {
                        return Optional.of(
                                store.put("k", UUID.randomUUID().toString().getBytes(UTF_8), expected));
                    } catch (ConflictException e) {
                        return Optional.empty();
                    }
                };
                List<String> winners = new ArrayList<>();
                for (Future<Optional<String>> write : threads.invokeAll(Collections.nCopies(6, writer))) {
                    write.get().ifPresent(winners::add);
                }
                tag = store.get("k").orElseThrow().tag();
                assertThat(winners).containsExactly(tag);
            }
        } finally {
            threads.shutdownNow();
        }
    }

    @OnEachStore
    void aStagedObjectIsHiddenAndCanBeUsedOnce(Place place) throws IOException {
        String address = place.create(folder);
        Store store = place.open(address);
        StagedObject old = stage(store, "t/x", new byte[] {1});
        assertThat(store.list("")).isEmpty();
        assertThat(store.promote(old)).isTrue();
        assertThat(store.promote(old)).isTrue();
        assertThat(store.promote(stage(store, "t/x", new byte[0]))).isTrue();
        assertThat(store.promote(old)).isFalse();
        store.discard(old);
        assertThat(store.get("t/x").orElseThrow().content()).isEmpty();

        StagedObject dropped = stage(store, "t/y", new byte[] {1});
        store.discard(dropped);
        assertThat(store.promote(dropped)).isFalse();
        try (Upload unfinished = store.create("t/z")) {
            unfinished.write(new byte[7 << 20]);
        }
        assertThat(place.staged(address)).isZero();
    }

    @OnEachStore
    void aLargeObjectComesBackWholeAndPinned(Place place) throws IOException {
        Store store = place.store(folder);
        byte[] content = new byte[20_000_003];
        new SplittableRandom(1).nextBytes(content);
        store.promote(stage(store, "big", content));
        ObjectVersion object = store.head("big").orElseThrow();
        try (InputStream stream = store.open(object).stream(0)) {
            assertThat(Arrays.equals(stream.readAllBytes(), content)).isTrue();
        }
        store.put("big", new byte[content.length], Store.ANY);
        assertThatThrownBy(() -> store.open(object).stream(2_000_000).read()).isInstanceOf(ConflictException.class);
    }

    @OnEachStore
    void readersGetTheRightBytesWhileOthersReleaseThem(Place place) throws Exception {
        Store store = place.store(folder);
        byte[] content = new byte[30_000_003];
        new SplittableRandom(2).nextBytes(content);
        store.promote(stage(store, "big", content));
        ExecutorService readers = Executors.newCachedThreadPool();
        try (Bytes bytes = store.open(store.head("big").orElseThrow())) {
            Callable<Boolean> reader = () -> {
                byte[] read = new byte[1 << 20];
                boolean same = true;
                for (int at = 0; at < content.length; at += read.length) {
                    int count = bytes.read(at, read, 0, read.length);
                    same &= Arrays.equals(read, 0, count, content, at, Math.min(content.length, at + read.length));
                    bytes.release(at);
                }
                return same;
            };
            for (Future<Boolean> same : readers.invokeAll(Collections.nCopies(4, reader))) {
                assertThat(same.get()).isTrue();
            }
        } finally {
            readers.shutdown();
        }
    }
}
