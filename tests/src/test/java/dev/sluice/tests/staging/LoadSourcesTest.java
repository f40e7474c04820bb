package dev.sluice.tests.staging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.cli.Main;
import dev.sluice.staging.LoadReport;
import dev.sluice.tests.support.CommandRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A database follows the sources that a lake publishes, corrects and retracts. */
@Timeout(120)
class LoadSourcesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void onlyWhatChangedIsMoved(Server server) throws IOException {
        LoadedLake lake = new LoadedLake(folder, server);
        lake.order(1, "Ann", "a", "b");
        Path retracted = lake.order(2, "Bo", "c", "d");
        lake.order(3, "Cy", "e", "f");
        assertThat(lake.load().exits(0).out()).contains("3 sources loaded with 15 rows, 0 removed, 0 unchanged");

        lake.order(1, "Anna", "a", "x", "y");
        lake.command("retract", retracted).exits(0);

        assertThat(lake.load().exits(0).out()).isEqualTo("shop: 1 source loaded with 6 rows, 1 removed, 1 unchanged\n");
        assertThat(lake.lines()).containsExactly("Anna|a", "Cy|e", "Cy|f", "Anna|x", "Anna|y");
        List<String> requests = new ArrayList<>();
        assertThat(lake.loadWatched(requests::add)).isEqualTo(new LoadReport("shop", 0, 0, 2, 0, List.of(), List.of()));
        assertThat(requests).noneMatch(request -> request.contains(" tables/") || request.startsWith("get receipts/"));
    }

    @Test
    void aRepairIsFollowed() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.POSTGRES);
        lake.feed("columns: [{name: id, type: int}, {name: n, type: int}]\ndelimited: {header: true}");
        lake.command("run", lake.files.write("a.csv", "id,n\n1,1\n2,two\n")).exits(3);
        lake.load().exits(0);
        lake.command(
                        "repair",
                        lake.files.write(
                                "fixed.csv", lake.command("rejects").out().replace(",two,", ",2,")))
                .exits(0);
        assertThat(lake.load().exits(0).out()).contains("1 source loaded with 2 rows");
        assertThat(lake.rows("select id, n from shop order by id")).containsExactly("1|1", "2|2");
    }

    @Test
    void aKillInMidLoadLeavesTheOldRowsAndTheNextLoadFinishes() throws Exception {
        LoadedLake lake = new LoadedLake(folder, Server.POSTGRES);
        lake.order(1, "Ann", "a", "b");
        Path retracted = lake.order(2, "Bo", "c", "d");
        lake.load().exits(0);
        lake.order(1, "Anna", "a", "x");
        lake.command("retract", retracted).exits(0);

        try (Connection blocker = DriverManager.getConnection(lake.db.url())) {
            // The load stops here after it has replaced the rows of both tables.
            blocker.setAutoCommit(false);
            blocker.createStatement().execute("lock sluice_sources in exclusive mode");
            Process load = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Main.class.getName(),
                            "load",
                            "--feed",
                            "shop",
                            "--to",
                            lake.db.url(),
                            "--out",
                            lake.files.out().toString())
                    .inheritIO()
                    .start();
            try {
                while (lake.rows(
                                "select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"
                                        + " and backend_xid is not null")
                        .isEmpty()) {
                    assertThat(load.isAlive()).isTrue();
                    Thread.sleep(50);
                }
            } finally {
                load.destroyForcibly().waitFor();
            }
        }

        assertThat(lake.lines()).containsExactly("Ann|a", "Ann|b", "Bo|c", "Bo|d");
        lake.load().exits(0);
        assertThat(lake.rows("select _id, no, customer, _source from \"order\" order by 1"))
                .hasSize(2)
                .isEqualTo(lake.files.query("select _id, no, customer, _source from {order} order by 1"));
        assertThat(lake.rows("select _id, _parent_id, sku, n, _source from line order by 1"))
                .hasSize(2)
                .isEqualTo(lake.files.query("select _id, _parent_id, sku, n, _source from {line} order by 1"));
        List<String> versions =
                lake.rows("select xmin, ctid from line union all select xmin, ctid from sluice_sources");
        assertThat(lake.load().exits(0).out()).contains("0 sources loaded with 0 rows");
        assertThat(lake.rows("select xmin, ctid from line union all select xmin, ctid from sluice_sources"))
                .isEqualTo(versions);
        assertThat(lake.rows("select tablename from pg_indexes where indexdef like '%(_sluice_source_id)' order by 1"))
                .containsExactly("line", "order", "orders");
    }

    @ParameterizedTest
    @EnumSource
    void loadsAtOnceTakeTurns(Server server) throws IOException {
        LoadedLake lake = new LoadedLake(folder, server);
        lake.order(1, "Ann", "a", "b");

        List<CompletableFuture<CommandRun>> loads = Stream.generate(
                        () -> CompletableFuture.supplyAsync(() -> lake.load(), task -> new Thread(task).start()))
                .limit(4)
                .toList();

        assertThat(loads.stream().map(load -> load.join().exits(0).out()))
                .filteredOn(out -> out.contains("1 source loaded"))
                .hasSize(1);
        assertThat(lake.lines()).containsExactly("Ann|a", "Ann|b");
    }

    @Test
    void aSourceThatIsCorrectedBetweenItsTablesIsNotMixed() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.H2);
        lake.order(1, "Ann", "a", "b");
        AtomicInteger objects = new AtomicInteger();

        LoadReport report = lake.loadWatched(request -> {
            if (request.startsWith("head tables/") && objects.incrementAndGet() == 2) {
                lake.order(1, "Anna", "x", "y");
            }
        });

        assertThat(report.loaded()).isOne();
        assertThat(lake.lines()).containsExactly("Anna|x", "Anna|y");
    }

    @Test
    void aColumnThatArrivesDuringTheLoadKeepsItsValues() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.H2);
        lake.publish("a.csv", "id,name\n1,Ann\n");
        AtomicBoolean grown = new AtomicBoolean();

        lake.loadWatched(request -> {
            if (request.startsWith("list receipts/") && !grown.getAndSet(true)) {
                lake.publish("b.csv", "id,name,city\n2,Bo,Kiel\n");
            }
        });

        assertThat(lake.rows("select \"id\", \"city\" from \"shop\" order by 1"))
                .containsExactly("1|NULL", "2|Kiel");
    }

    @ParameterizedTest
    @EnumSource
    void aSourceThatFailsKeepsItsRowsAndStopsNoOther(Server server) throws IOException {
        LoadedLake lake = new LoadedLake(folder, server);
        lake.order(1, "Ann", "a", "b");
        lake.load().exits(0);
        lake.sql("alter table \"order\" add constraint known check (\"customer\" <> 'confidential')");
        lake.order(1, "confidential", "x", "y");
        lake.order(2, "Bo", "c", "d");
        lake.order(3, "Cy", "e", "f");
        try (Stream<Path> objects = Files.list(lake.files.out().resolve("tables/shop/line"))) {
            Files.delete(objects.filter(object -> object.toString().contains("order3"))
                    .findFirst()
                    .orElseThrow());
        }

        LoadReport report = lake.loadWatched(request -> {});

        assertThat(report.failures())
                .hasSize(2)
                .asString()
                .contains("order1.xml", "SQLSTATE", "order3.xml")
                .doesNotContain("confidential");
        assertThat(lake.lines()).containsExactly("Ann|a", "Ann|b", "Bo|c", "Bo|d");
        assertThat(lake.load().exits(1).out()).contains("1 unchanged, 2 failed");
    }

    @Test
    void smallSourcesShareATransaction() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.POSTGRES);
        for (int i = 1; i <= 5; i++) {
            lake.publish(i + ".csv", "id,name\n" + i + ",Ann\n");
        }

        lake.load().exits(0);

        assertThat(lake.rows("select count(*), count(distinct xmin::text), count(distinct cmin::text) from shop"))
                .containsExactly("5|1|1");
    }

    @Test
    void aSupersededSnapshotLosesItsRowsWithoutASourceColumn() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.H2);
        lake.feed(
                "{match: 'stock-{day:yyyy-MM-dd}.csv', partitionBy: [day], delivery: snapshot, orderBy: day, sourceColumn: false}");
        lake.publish("stock-2025-01-01.csv", "id,name\n1,a\n2,b\n");
        lake.load().exits(0);
        lake.publish("stock-2025-01-02.csv", "id,name\n1,a\n3,c\n");

        lake.load().exits(0);

        assertThat(lake.rows("select \"id\", \"day\" from \"shop\" order by 1"))
                .containsExactly("1|2025-01-02", "3|2025-01-02");
    }

    @Test
    void anIcebergFeedIsLoadedAfterCompaction() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.H2);
        lake.feed("output: {format: iceberg}");
        lake.order(1, "Ann", "a", "b");
        lake.order(2, "Bo", "c", "d");
        lake.command("compact", "--keep", "0s").exits(0);
        lake.load().exits(0);
        lake.order(1, "Anna", "a", "x");
        lake.command("compact", "--keep", "0s").exits(0);

        assertThat(lake.load().exits(0).out()).contains("1 source loaded", "1 unchanged");
        assertThat(lake.lines()).containsExactly("Anna|a", "Bo|c", "Bo|d", "Anna|x");
    }

    @Test
    void appendedDeliveriesUnderOneNameAreAllKept() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.H2);
        lake.feed("delivery: append");
        lake.publish("a.csv", "id,name\n1,a\n");
        lake.load().exits(0);
        lake.publish("a.csv", "id,name\n2,b\n");

        assertThat(lake.load().exits(0).out()).contains("1 source loaded with 1 row");
        assertThat(lake.rows("select \"id\" from \"shop\" order by 1")).containsExactly("1", "2");
    }

    @Test
    void aRowOverMariaDbsPacketLimitStopsNoOtherSource() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.MARIADB);
        String half = "x"
                .repeat(Integer.parseInt(
                                lake.rows("select @@max_allowed_packet").get(0))
                        / 2);
        lake.order(1, "Ann", "a", "b");
        lake.publish(
                "wide.xml",
                "<orders><order><customer>" + half + "</customer><note>" + half + "</note></order></orders>");
        lake.order(2, half, "c", "d");
        lake.order(3, half, "e", "f");

        assertThat(lake.load().exits(1).err()).contains("wide.xml: row 1", "max_allowed_packet");
        assertThat(lake.rows("select \"sku\" from \"line\" order by 1")).containsExactly("a", "b", "c", "d", "e", "f");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{name: iban, mask: redact}", "{from: iban, drop: true}"})
    void whatTheFeedHasSinceHiddenIsNotCopiedBeforeAReplay(String column) throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.H2);
        lake.feed("columns: [{name: id}, {name: iban}]");
        lake.publish("a.csv", "id,iban\n1,DE99\n");
        lake.feed("columns: [{name: id}, " + column + "]");

        assertThat(lake.load().exits(1).err()).contains("a.csv", "sluice replay");
        assertThat(lake.rows("select * from \"shop\"")).isEmpty();

        lake.command("replay").exits(0);
        lake.load().exits(0);
        assertThat(lake.rows("select * from \"shop\""))
                .singleElement()
                .asString()
                .doesNotContain("DE99");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{line: {select: true, columns: [{name: sku}]}}"})
    void aTableThatTheFeedHasSinceDroppedIsNotCopied(String tablesBefore) throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.H2);
        lake.feed("{xml: {}, tables: " + tablesBefore + "}");
        lake.order(1, "Ann", "a", "b");
        lake.feed("{xml: {}, tables: {line: {drop: true}}}");
        assertThat(lake.load().exits(1).err()).contains("order1.xml", "sluice replay");

        lake.order(2, "Bo", "c", "d");

        assertThat(lake.load().exits(0).out()).contains("2 sources loaded", "dropped PUBLIC.line");
    }
}
