package dev.sluice.iceberg;

import static dev.sluice.tests.support.IcebergLake.ICEBERG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.engine.FanOutSteps;
import dev.sluice.engine.FileResult;
import dev.sluice.engine.InputFile;
import dev.sluice.engine.Inputs;
import dev.sluice.engine.RunListener;
import dev.sluice.engine.RunOptions;
import dev.sluice.engine.RunReport;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.fault.HeldException;
import dev.sluice.tests.support.Archives;
import dev.sluice.tests.support.IcebergLake;
import dev.sluice.tests.support.Sql;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The guarantees of docs/results.md, for a feed of Iceberg tables. */
class IcebergDeliveryTest {
    private static final String TYPED = ICEBERG + "columns: [{name: id, type: long}, {name: name, type: string}]\n";

    private IcebergLake lake;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        lake = new IcebergLake(folder);
        lake.feed(TYPED);
    }

    @Test
    void aRepeatedMemberIsHeldUntilItIsListedAsALookup() throws IOException {
        String shops = "shop,city\n1,Graz\n2,Linz\n";
        lake.feed(ICEBERG);
        Files.createDirectories(lake.in(""));
        Files.write(lake.in("a.zip"), Archives.zip("sales.csv", "id,name\n1,a\n", "shops.csv", shops));
        lake.runAll();
        Files.write(lake.in("b.zip"), Archives.zip("sales.csv", "id,name\n2,b\n", "shops.csv", shops));
        assertThat(lake.lake()
                        .run(lake.feed(), Inputs.of(lake.in("b.zip").toString()))
                        .files()
                        .get(0)
                        .error()
                        .orElseThrow())
                .hasMessageContaining("its member shops.csv");
        assertThat(lake.rows("shops", "city")).hasSize(2);

        lake.replay(ICEBERG + "lookups: shops.csv");
        assertThat(lake.rows("sales", "id")).containsExactlyInAnyOrder("1", "2");
        lake.retract("a.zip");
        assertThat(lake.rows("shops", "city")).containsExactlyInAnyOrder("Graz", "Linz");
    }

    @Test
    void aRunOfManyFilesIsOneAppendThenACompactionAndRunningItAgainIsNothing() throws IOException {
        for (int i = 0; i < 30; i++) {
            lake.write(i + ".csv", "id,name\n" + i + ",a\n");
        }
        lake.runAll();
        assertThat(lake.runAll().files()).hasSize(30).allMatch(FileResult::isUnchanged);

        assertThat(lake.rows("feed", "id")).hasSize(30).doesNotHaveDuplicates();
        assertThat(lake.table("feed").snapshots()).map(Snapshot::operation).containsExactly("append", "replace");
        assertThat(lake.out().resolve("tables")).doesNotExist();
        assertThat(lake.out().resolve("commits/_pending")).doesNotExist();
    }

    @Test
    void aFileIsReportedOnlyOnceItsReceiptIsThere() throws IOException {
        lake.write("a.csv", "id,name\n1,a\n");
        lake.write("b.csv", "id,name\n2,b\n");
        List<Boolean> visible = new ArrayList<>();
        RunListener listener = new RunListener() {
            @Override
            public void finished(FileResult file) {
                visible.add(Files.exists(Path.of(file.receiptAddress())));
            }
        };
        lake.lake()
                .run(
                        lake.feed(),
                        Inputs.of(lake.in("").toString()),
                        RunOptions.defaults().withListener(listener));
        assertThat(visible).containsExactly(true, true);
    }

    @Test
    void aCorrectionReplacesRowsAndRejectsAndOldSnapshotsKeepTheirObjects() throws IOException {
        lake.publish("a.csv", "id,name\n1,a\n2,b\nx,c\n");
        lake.publish("b.csv", "id,name\n9,z\n");
        long before = lake.table("feed").currentSnapshot().snapshotId();
        assertThat(Sql.rows("select _raw from '" + lake.out() + "/errors/feed/feed/*.parquet'"))
                .containsExactly("x,c");

        lake.publish("a.csv", "id,name\n1,a\n2,B\n3,c\n");

        assertThat(lake.rows("feed", "id", "name")).containsExactly("1|a", "2|B", "3|c", "9|z");
        assertThat(lake.rowsAt("feed", before, "id", "name")).containsExactly("1|a", "2|b", "9|z");
        assertThat(lake.table("feed").currentSnapshot().parentId()).isEqualTo(before);
        assertThat(lake.out().resolve("errors")).doesNotExist();
    }

    @Test
    void aRetractedFileLeavesAndCanComeBack() throws IOException {
        String receipt = lake.publish("a.csv", "id,name\n1,a\n").receiptAddress();
        lake.publish("b.csv", "id,name\n2,b\n");

        lake.retract("a.csv");
        assertThat(lake.rows("feed", "id")).containsExactly("2");
        assertThat(Path.of(receipt)).doesNotExist();

        lake.runAll();
        assertThat(lake.rows("feed", "id")).containsExactly("1", "2");
    }

    @Test
    void aDuplicateIsHeldEvenWhileItsTwinIsPendingAndAShrunkenFileReplacesNothing() throws IOException {
        lake.write("a.csv", "id,name\n1,a\n2,b\n3,c\n");
        lake.write("b.csv", "id,name\n1,a\n2,b\n3,c\n");
        RunReport report = lake.lake().run(lake.feed(), Inputs.of(lake.in("").toString()));
        assertThat(report.files()).map(FileResult::isPublished).containsExactly(true, false);

        assertThat(lake.deliver("a.csv", "id,name\n1,a\n").error()).containsInstanceOf(HeldException.class);
        assertThat(lake.rows("feed", "id")).containsExactly("1", "2", "3");
    }

    @Test
    void aDeletedReceiptIsRemadeWithoutDoublingRows() throws IOException {
        Path receipt = Path.of(lake.publish("a.csv", "id,name\n1,a\n").receiptAddress());
        Files.delete(receipt);
        lake.runAll();
        assertThat(receipt).exists();
        assertThat(lake.rows("feed", "id")).containsExactly("1");
    }

    @Test
    void aDeletedObjectIsRemadeAndOneThatCompactionMergedIsNot() throws IOException {
        lake.publish("b.csv", "id,name\n2,b\n");
        String object = lake.publish("a.csv", "id,name\n1,a\n")
                .receipt()
                .tables()
                .get("feed")
                .objects()
                .get(0);
        Files.delete(lake.out().resolve(object));
        assertThat(lake.runAll().files()).map(FileResult::isUnchanged).containsExactly(false, true);

        lake.lake().compact("feed", Duration.ZERO);
        assertThat(lake.runAll().files()).allMatch(FileResult::isUnchanged);
        assertThat(lake.rows("feed", "id")).containsExactly("1", "2");
    }

    @Test
    void aFileWithOnlyAHeaderGivesAnEmptyTable() throws IOException {
        lake.publish("a.csv", "id,name\n");
        assertThat(lake.columns("feed")).containsExactly("id long", "name string");
        assertThat(lake.rows("feed", "id")).isEmpty();
    }

    @Test
    void theRowsOfAnArchivesMembersAreReplacedTogether() throws IOException {
        lake.publish("a.zip.csv", "id,name\n9,z\n");
        for (String name : List.of("b", "B")) {
            try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(lake.in("a.zip")))) {
                zip.putNextEntry(new ZipEntry("1.csv"));
                zip.write("id,name\n1,a\n".getBytes(UTF_8));
                zip.putNextEntry(new ZipEntry("2.csv"));
                zip.write(("id,name\n2," + name + "\n").getBytes(UTF_8));
            }
            lake.runAll();
        }
        assertThat(lake.rows("feed", "id", "name")).containsExactly("1|a", "2|B", "9|z");
    }

    @Test
    void appendedContentsAreKeptOnceAndToldApart() throws IOException {
        lake.feed(TYPED + "delivery: append\n");
        for (String row : List.of("1,a", "2,b", "1,a")) {
            lake.publish("a.csv", "id,name\n" + row + "\n");
        }
        assertThat(lake.rows("feed", "id")).containsExactly("1", "2");
        assertThat(lake.rows("feed", "_delivery"))
                .doesNotHaveDuplicates()
                .allMatch(hash -> hash.matches("[0-9a-f]{16}"));

        lake.retract("a.csv");
        assertThat(lake.rows("feed", "id")).isEmpty();
    }

    @Test
    void aNewSnapshotReplacesTheOldOneInOneCommit() throws IOException {
        lake.feed(TYPED + "match: '{day:yyyyMMdd}.csv'\ndelivery: snapshot\norderBy: day\n");
        lake.publish("20250101.csv", "id,name\n1,a\n");
        lake.publish("20250103.csv", "id,name\n1,c\n");
        lake.publish("20250102.csv", "id,name\n1,b\n");
        assertThat(lake.rows("feed", "name")).containsExactly("c");
        assertThat(lake.table("feed").snapshots())
                .map(snapshot -> snapshot.summary().get("total-records"))
                .containsOnly("1");

        lake.retract("20250103.csv");
        assertThat(lake.rows("feed", "name")).containsExactly("b");
    }

    @Test
    void partitionsAreColumnsThatQueriesCanFilterOn() throws IOException {
        lake.feed(TYPED
                + "match: '{region}_{day:yyyyMMdd}_{at:yyyyMMddHH}_{n:int}.csv'\npartitionBy: [region, day, at, n]\n");
        lake.publish("a%b_20250304_2025030411_7.csv", "id,name\n1,a\n");
        lake.publish("uk_20250305_2025030512_8.csv", "id,name\n2,b\n");

        assertThat(lake.table("feed").spec().identitySourceIds()).hasSize(4);
        assertThat(lake.rows("feed", "id", "region", "day", "at", "n"))
                .containsExactly("1|a%b|2025-03-04|2025-03-04T11:00|7", "2|uk|2025-03-05|2025-03-05T12:00|8");
        assertThat(lake.table("feed")
                        .newScan()
                        .filter(Expressions.equal("day", "2025-03-05"))
                        .planFiles())
                .hasSize(1);
    }

    @Test
    void theRepairsOfOneExportShareASnapshot() throws IOException {
        for (int i = 0; i < 3; i++) {
            lake.write(i + ".csv", "id,name\n" + i + ",a\nten,b" + i + "\n");
        }
        lake.runAll();
        lake.lake().compact("feed", Duration.ZERO);
        long before = lake.table("feed").currentSnapshot().snapshotId();
        StringWriter export = new StringWriter();
        lake.lake().rejects(lake.feed(), export);
        byte[] edited = export.toString().replace(",ten,", ",10,").getBytes(UTF_8);

        assertThat(lake.lake()
                        .repair(lake.feed(), new ByteArrayInputStream(edited), "ana")
                        .repaired())
                .isEqualTo(3);

        assertThat(lake.rows("feed", "id", "name"))
                .containsExactlyInAnyOrder("0|a", "1|a", "2|a", "10|b0", "10|b1", "10|b2");
        assertThat(lake.table("feed").snapshots())
                .filteredOn(snapshot ->
                        snapshot.snapshotId() != before && !snapshot.operation().equals("replace"))
                .hasSize(1);
    }

    @Test
    void aFannedOutFileIsOneCommitToItsPartition() throws IOException {
        lake.feed(TYPED + "match: '{shop:int}.csv'\npartitionBy: [shop]\n");
        StringBuilder rows = new StringBuilder("id,name\n");
        for (int i = 0; i < 30_000; i++) {
            rows.append(i).append(',').append("x".repeat(100)).append('\n');
        }
        InputFile file = InputFile.at(lake.write("0.csv", rows.toString()).toString());
        FanOutSteps steps = lake.lake().fanOut();
        String job = steps.plan(lake.feed(), file, 1 << 20).orElseThrow().job();
        for (int range = 0; range < 4; range++) {
            steps.work(job, range, offset -> {});
        }
        assertThat(steps.commit(job, lake.feed(), file).result()).isNotNull();

        assertThat(lake.table("feed").snapshots()).hasSize(1);
        assertThat(lake.rows("feed", "id", "shop"))
                .hasSize(30_000)
                .doesNotHaveDuplicates()
                .allMatch(row -> row.endsWith("|0"));
        String objects =
                lake.out().toString().replace("'", "''").replace("[", "[[]") + "/iceberg/feed/feed/data/*.parquet";
        assertThat(Sql.rows("select shop, count(*) from '" + objects + "' group by all"))
                .containsExactly("0|30000");
        assertThat(lake.table("feed")
                        .newScan()
                        .filter(Expressions.equal("id", 29_999L))
                        .planFiles())
                .hasSize(1);
    }

    @Test
    void aFeedWithoutTheSourceColumnIsRefused() throws IOException {
        lake.feed(TYPED + "sourceColumn: false\n");
        assertThatThrownBy(() -> lake.deliver("a.csv", "id,name\n1,a\n"))
                .isInstanceOf(BadFeedException.class)
                .hasMessageContaining("remove 'sourceColumn'");
    }

    @Test
    void aMovedLakeIsRefusedWithTheCause() throws IOException {
        lake.publish("a.csv", "id,name\n1,a\n");
        IcebergLake moved = new IcebergLake(Files.createDirectory(lake.folder().resolve("moved")));
        Files.move(lake.out(), moved.out());
        moved.feed(TYPED);
        assertThatThrownBy(() -> moved.deliver("b.csv", "id,name\n2,b\n")).hasMessageContaining("move the lake back");
    }
}
