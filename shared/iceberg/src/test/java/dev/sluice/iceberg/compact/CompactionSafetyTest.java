package dev.sluice.iceberg.compact;

import static dev.sluice.iceberg.compact.CompactedFeed.COLUMNS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.iceberg.table.IcebergTable;
import dev.sluice.iceberg.table.VersionFiles;
import dev.sluice.tests.support.WatchedStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compaction is killed at each of its writes, and meets commits and other compactions there. */
class CompactionSafetyTest {
    @TempDir
    Path folder;

    private interface Step {
        void take(CompactedFeed feed) throws IOException;
    }

    /** Like a process's death, it passes every handler of exceptions. */
    private static final class Killed extends Error {}

    /**
     * The table has a merged object with a deleted row, and an object that is not merged. Later rounds get it from a copy, in
     * the same folder, since a table names its files by their full paths.
     */
    private CompactedFeed prepared(int round) throws IOException {
        Path live = folder.resolve("live");
        if (round > 0) {
            Files.move(live, folder.resolve("before" + round));
            copy(folder.resolve("copy"), live);
            return new CompactedFeed(live, COLUMNS);
        }
        CompactedFeed feed = new CompactedFeed(live, COLUMNS);
        feed.write("a.csv", "id,note\n1,a\n");
        feed.write("b.csv", "id,note\n2,b\n");
        feed.write("c.csv", "id,note\n" + "3,c\n".repeat(10));
        feed.run(feed.input(""));
        feed.compact();
        feed.deliver("b.csv", "2,new");
        copy(live, folder.resolve("copy"));
        return feed;
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }

    private static List<String> rows(String... besideThoseOfC) {
        return Stream.concat(
                        Stream.of(besideThoseOfC), Stream.generate(() -> "3,c").limit(10))
                .toList();
    }

    private static boolean isWrite(String operation) {
        return operation.matches("(put|delete|create|promote) .*");
    }

    /** Takes a step before one write of another, for each write to the table in turn. */
    private void interleave(Step outer, Step inner, List<String> expected) throws IOException {
        for (int write = 0; ; write++) {
            CompactedFeed feed = prepared(write);
            AtomicInteger left = new AtomicInteger(write);
            outer.take(feed.through(new WatchedStore(feed.store(), operation -> {
                if (operation.matches("(put|promote) iceberg/.*(json|parquet)") && left.getAndDecrement() == 0) {
                    inner.take(feed);
                }
            })));
            if (left.get() >= 0) {
                assertThat(write).isGreaterThan(2);
                return;
            }
            assertThat(feed.rows()).as("before write %d", write).containsExactlyInAnyOrderElementsOf(expected);
            assertClean(feed, expected);
        }
    }

    private static void assertClean(CompactedFeed feed, List<String> expected) throws IOException {
        feed.compact();
        assertThat(feed.rows()).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(feed.files("data")).hasSize(1);
        assertThat(feed.table("sales").snapshots()).hasSize(1);
    }

    @Test
    void aKillAtAnyWriteChangesNoRowAndTheNextCompactionFinishes() throws IOException {
        for (int write = 0; ; write++) {
            CompactedFeed feed = prepared(write);
            AtomicInteger left = new AtomicInteger(write);
            try {
                feed.through(new WatchedStore(feed.store(), operation -> {
                            if (left.get() < 0 || isWrite(operation) && left.getAndDecrement() == 0) {
                                throw new Killed();
                            }
                        }))
                        .compact();
                assertThat(write).isGreaterThan(10);
                return;
            } catch (Killed e) {
                assertThat(feed.rows())
                        .as("at write %d", write)
                        .containsExactlyInAnyOrderElementsOf(rows("1,a", "2,new"));
                assertClean(feed, rows("1,a", "2,new"));
                try (Stream<Path> staged = Files.list(Path.of(feed.store().address(".staging")))) {
                    assertThat(staged.filter(file -> file.toFile().length() > 0))
                            .isEmpty();
                }
            }
        }
    }

    @Test
    void aCorrectionDuringACompactionIsNotUndone() throws IOException {
        interleave(CompactedFeed::compact, feed -> feed.deliver("a.csv", "1,new"), rows("1,new", "2,new"));
    }

    @Test
    void aCompactionDuringACorrectionTakesNothingThatWaitsForItsCommit() throws IOException {
        interleave(feed -> feed.deliver("a.csv", "1,new"), CompactedFeed::compact, rows("1,new", "2,new"));
    }

    @Test
    void twoCompactionsDoubleNothing() throws IOException {
        interleave(CompactedFeed::compact, CompactedFeed::compact, rows("1,a", "2,new"));
    }

    @Test
    void aResultThatWasTakenForAnOrphanIsNotCommitted() throws IOException {
        CompactedFeed feed = prepared(0);
        AtomicInteger left = new AtomicInteger(1);
        feed.through(new WatchedStore(feed.store(), operation -> {
                    if (operation.matches("put .*metadata.json") && left.getAndDecrement() > 0) {
                        String table = "iceberg/sales/sales/";
                        new Cleanup(feed.store(), table)
                                .finish(
                                        IcebergTable.openExisting(feed.store(), new VersionFiles(feed.store()), table),
                                        List.of());
                    }
                }))
                .compact();

        assertThat(feed.rows()).containsExactlyInAnyOrderElementsOf(rows("1,a", "2,new"));
    }

    @Test
    void anAutomaticMergeThatLosesToAnErasureLeavesNoFile() throws IOException {
        CompactedFeed feed = new CompactedFeed(folder, COLUMNS);
        loseMerge(feed, Integer.MAX_VALUE);

        assertThat(feed.rows()).hasSize(RewritePlan.TOLERATED_FILES);
        assertThat(feed.files("data")).hasSize(1);
    }

    @Test
    void theFileOfAMergeThatLosesAndIsKilledIsNeverReadAndTheNextCleanupRemovesIt() throws IOException {
        List<String> expected = IntStream.rangeClosed(1, RewritePlan.TOLERATED_FILES)
                .mapToObj(id -> id + ",public")
                .toList();
        int orphans = 0;
        for (int write = 0; ; write++) {
            CompactedFeed feed = new CompactedFeed(folder.resolve("killed" + write), COLUMNS);
            try {
                loseMerge(feed, write);
                assertThat(orphans).isPositive();
                return;
            } catch (Killed e) {
                orphans += feed.files("data").size() - 1;
                assertThat(feed.rows()).as("at write %d", write).containsExactlyInAnyOrderElementsOf(expected);
                assertClean(feed, expected);
                try (Stream<Path> files = Files.walk(Path.of(feed.store().address("")))) {
                    assertThat(files.filter(Files::isRegularFile))
                            .allSatisfy(
                                    file -> assertThat(file).content(ISO_8859_1).doesNotContain("SECRET"));
                }
            }
        }
    }

    /** Has a source erased while a run merges its rows with others. The run is killed after that many more writes. */
    private static void loseMerge(CompactedFeed feed, int writes) throws IOException {
        feed.write("secret.csv", "id,note\n0,SECRET\n");
        for (int id = 1; id <= RewritePlan.TOLERATED_FILES; id++) {
            feed.write(id + ".csv", "id,note\n" + id + ",public\n");
        }
        AtomicBoolean erased = new AtomicBoolean();
        AtomicInteger left = new AtomicInteger(writes);
        feed.through(new WatchedStore(feed.store(), operation -> {
                    if (operation.matches("create .*sluice-merged-.*") && !erased.getAndSet(true)) {
                        feed.retract("secret.csv");
                        feed.compact();
                    } else if (left.get() < 0 || erased.get() && isWrite(operation) && left.getAndDecrement() == 0) {
                        throw new Killed();
                    }
                }))
                .run(feed.input(""));
        assertThat(erased).isTrue();
    }

    @Test
    void anAppendDuringACompactionWastesNoWork() throws IOException {
        CompactedFeed feed = prepared(0);
        AtomicInteger written = new AtomicInteger();
        feed.through(new WatchedStore(feed.store(), operation -> {
                    if (operation.matches("promote .*sluice-merged.*") && written.getAndIncrement() == 0) {
                        feed.deliver("d.csv", "4,d");
                    }
                }))
                .compact();

        assertThat(written).hasValue(1);
        assertThat(feed.rows()).containsExactlyInAnyOrderElementsOf(rows("1,a", "2,new", "4,d"));
    }

    @Test
    void anotherEnginesUncommittedFileIsRemovedOnlyWhenItIsOld() throws IOException {
        CompactedFeed feed = prepared(0);
        Path recent = Files.writeString(feed.tableFolder("sales").resolve("data/recent.parquet"), "x");
        Path old = Files.writeString(feed.tableFolder("sales").resolve("data/old.parquet"), "x");
        Files.setLastModifiedTime(old, FileTime.from(Instant.now().minus(Duration.ofDays(4))));

        feed.compact();

        assertThat(feed.files("data")).contains(recent).doesNotContain(old);
    }
}
