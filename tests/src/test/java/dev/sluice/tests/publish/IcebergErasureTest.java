package dev.sluice.tests.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sluice.core.store.FolderStore;
import dev.sluice.core.store.ObjectVersion;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.Upload;
import dev.sluice.engine.EngineSpi;
import dev.sluice.engine.FeedRef;
import dev.sluice.engine.Inputs;
import dev.sluice.engine.Lake;
import dev.sluice.engine.LakeStatus;
import dev.sluice.engine.RunReport;
import dev.sluice.tests.deployment.IcebergInBucket;
import dev.sluice.tests.support.LakeSearch;
import dev.sluice.tests.support.OnEachStore;
import dev.sluice.tests.support.Place;
import dev.sluice.tests.support.S3Server;
import dev.sluice.tests.support.Sql;
import dev.sluice.tests.support.WatchedStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A column of an Iceberg feed is masked or dropped after its sources were merged, corrected, repaired and retracted. */
class IcebergErasureTest {
    private static final FeedRef FEED = FeedRef.named("f");
    private static final String SETTINGS = """
            output: {format: iceberg}
            delimited: {header: true}
            delivery: replace
            columns: [{name: id, type: int}, {name: ssn, %s}]
            """;
    private static final Pattern WRITE = Pattern.compile("(put|create|promote|delete|discard) ");
    private static final List<String> MASKED = List.of("1|***", "2|***", "3|***", "5|***");

    @TempDir
    Path folder;

    private Path inbox;
    private Store store;
    private Lake lake;

    private void start(Place place) throws IOException {
        inbox = Files.createTempDirectory(folder, "inbox").toRealPath();
        store = place.store(Files.createTempDirectory(folder, "lake"));
        lake = EngineSpi.lake(store);
        set("pattern: '[A-Z]+'");
    }

    private void startWithHistory(Place place) throws IOException {
        start(place);
        run(lake, "repaired.csv", "1,SECRET\n2,SECRET-x\n");
        run(lake, "corrected.csv", "30,SECRET\n");
        run(lake, "retracted.csv", "4,SECRET\n");
        run(lake, "gone.csv", "5,SECRET\n");
        repair(lake);
        lake.compact("f", Duration.ZERO);
        run(lake, "corrected.csv", "3,SECRET\n");
        retract("retracted.csv");
        Files.delete(inbox.resolve("gone.csv"));
    }

    private void set(String column) throws IOException {
        store.put("feeds/f.yaml", SETTINGS.formatted(column).getBytes(UTF_8), Store.ANY);
    }

    private RunReport run(Lake target, String name, String rows) throws IOException {
        return target.run(
                FEED,
                Inputs.of(Files.writeString(inbox.resolve(name), "id,ssn\n" + rows)
                        .toString()));
    }

    private void retract(String name) throws IOException {
        lake.retract("f", List.of(inbox.resolve(name).toString()), withdrawal -> {});
    }

    private void repair(Lake target) throws IOException {
        StringWriter export = new StringWriter();
        lake.rejects(FEED, export);
        byte[] edited = export.toString().replace("SECRET-x", "SECRET").getBytes(UTF_8);
        target.repair(FEED, new ByteArrayInputStream(edited), "ana");
    }

    /** The lake for a process that dies at the first operation to pass a test: that fails, and so does every later one. */
    private Lake dying(Predicate<String> at, AtomicBoolean dead) {
        return EngineSpi.lake(new WatchedStore(store, operation -> {
            if (dead.get() || at.test(operation)) {
                dead.set(true);
                throw new IOException("killed before " + operation);
            }
        }));
    }

    /** The lake's folder, or a copy of its bucket. */
    private Path files() throws IOException {
        if (!store.isRemote()) {
            return Path.of(store.address(""));
        }
        Path copy = Files.createTempDirectory(folder, "copy");
        for (ObjectVersion object : store.list("")) {
            Path file = copy.resolve(object.key());
            Files.createDirectories(file.getParent());
            Files.write(file, store.get(object.key()).orElseThrow().content());
        }
        return copy;
    }

    private List<String> leaks() throws IOException {
        return LakeSearch.find(files(), List.of("SECRET"));
    }

    private List<String> rows(String columns) throws IOException {
        if (!store.isRemote()) {
            Sql.run(lake.describe(FEED, Inputs.of()).toDuckDbViews(lake));
            return Sql.rows("select " + columns + " from f order by all");
        }
        String metadata = "iceberg/f/f/metadata/";
        String version = new String(
                store.get(metadata + "version-hint.text").orElseThrow().content(), UTF_8);
        return new IcebergInBucket(S3Server.get().client(), store.address(metadata + "v" + version + ".metadata.json"))
                .rows(columns, folder);
    }

    private List<String> problems() throws IOException {
        return lake.status().feeds().get(0).problems().stream()
                .map(LakeStatus.Problem::message)
                .toList();
    }

    @OnEachStore
    void aReplayErasesAMaskedColumn(Place place) throws IOException {
        startWithHistory(place);
        set("mask: redact");
        assertThat(leaks()).anyMatch(leak -> leak.endsWith(".parquet")).anyMatch(leak -> leak.endsWith(".avro"));
        assertThat(problems()).singleElement().asString().contains("3 sources");

        lake.replay(FEED);

        assertThat(leaks()).isEmpty();
        assertThat(problems()).isEmpty();
        assertThat(rows("id, ssn")).isEqualTo(MASKED);
    }

    @OnEachStore
    void aReplayErasesADroppedColumnThatOnlyRetractedRowsHave(Place place) throws IOException {
        start(place);
        run(lake, "a.csv", "1,SECRET\n");
        retract("a.csv");
        set("drop: true");
        run(lake, "b.csv", "2,SECRET\n");
        assertThat(problems()).singleElement().asString().contains("Old snapshots");

        lake.replay(FEED);

        assertThat(leaks()).isEmpty();
        assertThat(problems()).isEmpty();
        assertThat(rows("id")).containsExactly("2");
    }

    @OnEachStore
    void rowsThatAreRemovedDuringACompactionAreErasedByTheNext(Place place) throws IOException {
        startWithHistory(place);
        set("drop: true");
        run(lake, "repaired.csv", "1,SECRET\n");
        run(lake, "corrected.csv", "3,SECRET\n");
        AtomicBoolean retracted = new AtomicBoolean();

        EngineSpi.lake(new WatchedStore(store, operation -> {
                    if (operation.startsWith("delete iceberg/") && !retracted.getAndSet(true)) {
                        retract("gone.csv");
                    }
                }))
                .compact("f", Duration.ZERO);

        assertThat(problems()).singleElement().asString().contains("Old snapshots");
        lake.compact("f", Duration.ZERO);
        assertThat(leaks()).isEmpty();
        assertThat(problems()).isEmpty();
    }

    @OnEachStore
    void statusReadsOneReceiptForEachOutdatedVersionOfTheFeed(Place place) throws IOException {
        startWithHistory(place);
        set("drop: true");
        run(lake, "new.csv", "6,SECRET\n");
        lake.status();
        List<String> operations = Collections.synchronizedList(new ArrayList<>());

        EngineSpi.lake(new WatchedStore(store, operations::add)).status();

        assertThat(operations)
                .filteredOn(operation -> operation.startsWith("get receipts/"))
                .hasSize(1);
    }

    @Test
    void afterAKillAtAnyWriteStatusSaysSoAndTheNextReplayFinishes() throws IOException {
        startWithHistory(Place.FOLDER);
        set("mask: redact");
        Path root = files();
        Path before = Files.move(root, folder.resolve("before"));
        AtomicBoolean dead = new AtomicBoolean(true);
        int write = 0;
        for (; dead.getAndSet(false); write++) {
            // A table names its files by their full paths, so each round has the lake in the same place.
            copy(before, root);
            store = new FolderStore(root, (path, channel) -> {});
            lake = EngineSpi.lake(store);
            AtomicInteger left = new AtomicInteger(write);
            try {
                dying(operation -> WRITE.matcher(operation).lookingAt() && left.getAndDecrement() == 0, dead)
                        .replay(FEED);
            } catch (IOException e) {
                assertThat(dead).isTrue();
            }
            if (problems().isEmpty()) {
                assertThat(leaks())
                        .as("killed at write %d, with nothing to report", write)
                        .isEmpty();
            }

            lake.replay(FEED);

            assertThat(leaks()).as("killed at write %d", write).isEmpty();
            assertThat(problems()).isEmpty();
            assertThat(rows("id, ssn")).isEqualTo(MASKED);
            Files.move(root, folder.resolve("after" + write));
        }
        assertThat(write).isGreaterThan(40);
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
    }

    @Test
    void aLiveRunWhoseObjectsAReplayHasDiscardedStartsAgain() throws IOException {
        start(Place.FOLDER);
        set("mask: redact");
        run(lake, "a.csv", "1,SECRET\n");
        Upload others = store.ownedBy("commits/f2/b.csv.json").create("other");
        AtomicBoolean replayed = new AtomicBoolean();
        Lake stalling = EngineSpi.lake(new WatchedStore(store, operation -> {
            if (operation.startsWith("create receipts/") && !replayed.getAndSet(true)) {
                lake.replay(FEED);
            }
        }));

        run(stalling, "b.csv", "2,SECRET\n");

        assertThat(replayed).isTrue();
        assertThat(rows("id, ssn")).containsExactly("1|***", "2|***");
        assertThat(problems()).isEmpty();
        assertThat(store.promote(others.finish()))
                .as("another feed's object stays")
                .isTrue();
    }

    @Test
    void aReplayRemovesWhatKilledRunsAndRepairsLeft() throws IOException {
        start(Place.FOLDER);
        run(lake, "repaired.csv", "1,SECRET\n2,SECRET-x\n");
        Predicate<String> beforeCommit = operation -> operation.startsWith("create receipts/");
        catchThrowable(() -> repair(dying(beforeCommit, new AtomicBoolean())));
        catchThrowable(() -> run(dying(beforeCommit, new AtomicBoolean()), "killed.csv", "9,SECRET\n"));
        Files.delete(inbox.resolve("killed.csv"));
        assertThat(leaks()).anyMatch(leak -> leak.contains(".staging")).anyMatch(leak -> leak.contains("_repairs"));
        set("mask: redact");

        lake.replay(FEED);

        assertThat(leaks()).isEmpty();
    }
}
