package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.tree.JsonYaml;
import dev.sluice.core.tree.Node;
import dev.sluice.tests.support.CommandRun;
import dev.sluice.tests.support.LakeSearch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Results from before a column was masked or dropped need attention until they are replayed. */
class HiddenLaterTest {
    private static final String FEED = "columns: [{name: id, type: int}, {name: ssn, %s}]";
    private static final String ICEBERG = "output: {format: iceberg}\n" + FEED;

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"drop: true", "mask: redact"})
    void statusAsksForAReplay(String hiding) throws IOException {
        RepairLake lake = RepairLake.of(folder, FEED.formatted("type: string"));
        lake.deliver("a.csv", "id,ssn\n1,SECRET\n").exits(0);
        lake.feed(FEED.formatted(hiding));
        lake.deliver("b.csv", "id,ssn\n2,SECRET\n").exits(hiding.startsWith("drop") ? 0 : 2);

        assertThat(lake.command("status").exits(3).out())
                .contains("still have values that the feed now masks or drops", "sluice replay --feed f");
        lake.command("replay").exits(0);
        lake.command("status").exits(0);
        assertThat(LakeSearch.find(lake.lake().out(), List.of("SECRET"))).isEmpty();
        assertThat(lake.command("replay").exits(0).out()).doesNotContain("Earlier rows replaced");
    }

    @ParameterizedTest
    @CsvSource({"drop: true, false", "drop: true, true", "mask: redact, false", "mask: redact, true"})
    void aReplayErasesThemFromIcebergTables(String hiding, boolean gone) throws IOException {
        RepairLake lake = icebergLake();
        lake.command("compact").exits(0);
        lake.deliver("c.csv", "id,ssn\n3,SECRET\n").exits(0);
        if (gone) {
            lake.delete("a.csv");
            lake.delete("b.csv");
            lake.delete("c.csv");
        }
        lake.feed(ICEBERG.formatted(hiding));

        assertThat(lake.command("replay").exits(0).err()).contains("expired their older snapshots");
        assertThat(LakeSearch.find(lake.lake().out(), List.of("SECRET"))).isEmpty();
        assertThat(lake.rows("select id from f order by id")).containsExactly("1", "2", "3");
        lake.command("status").exits(0);
        assertThat(lake.command("replay").exits(0).err()).doesNotContain("expired");
    }

    @Test
    void statusAsksForAReplayOfTheRejectsOfFormatOne() throws IOException {
        RepairLake lake = RepairLake.of(folder, FEED.formatted("drop: true"));
        String rows = "id,ssn\n1,SECRET\n2,SECRET\n3,SECRET\nx,SECRET\n";
        lake.deliver("a.csv", rows).exits(3);
        lake.deliver("b.csv", "id,ssn\n4,SECRET\n").exits(0);
        try (Stream<Path> receipts = Files.list(lake.lake().out().resolve("receipts/f"))) {
            for (Path receipt : receipts.toList()) {
                Map<String, Node> fields = new LinkedHashMap<>(
                        ((Node.Fields) JsonYaml.parseJson("receipt", Files.readAllBytes(receipt))).values());
                fields.remove("provenance");
                Files.writeString(
                        receipt, JsonYaml.prettyJson(fields).replaceFirst("(\"formatVersion\" ?: ?)\\d+", "$11"));
            }
        }

        Path schema = lake.lake().out().resolve("commits/_schemas/f.json");
        Files.writeString(schema, Files.readString(schema).replaceFirst("(\"formatVersion\" ?: ?)\\d+", "$11"));

        assertThat(lake.command("status").exits(3).out())
                .contains("1 source still have values that the feed now masks or drops: a.csv");
        lake.delete("a.csv");
        assertThat(lake.command("replay").exits(1).err()).contains("may be anywhere in its rejects");
        lake.deliver("a.csv", rows).exits(3);
        lake.command("replay").exits(3);
        assertThat(lake.command("status").exits(3).out()).doesNotContain("still have values");
    }

    @Test
    void statusReportsWhatRunsLeaveInOldSnapshots() throws IOException {
        RepairLake lake = icebergLake();
        lake.feed(ICEBERG.formatted("drop: true"));
        lake.deliver("a.csv", "id,ssn\n1,SECRET\n").exits(0);
        lake.deliver("b.csv", "id,ssn\n2,SECRET\n").exits(0);

        assertThat(lake.command("status").exits(3).out()).contains("Old snapshots", "sluice compact --feed f");
        lake.command("compact", "--keep", "1h").exits(0);
        lake.command("status").exits(3);
        lake.command("compact").exits(0);
        lake.command("status").exits(0);
        assertThat(LakeSearch.find(lake.lake().out(), List.of("SECRET"))).isEmpty();
    }

    @Test
    void aReplaySaysThatATagKeepsThem() throws IOException {
        RepairLake lake = icebergLake();
        Path metadata = lake.lake().out().resolve("iceberg/f/f/metadata");
        Path current = metadata.resolve(
                "v" + Files.readString(metadata.resolve("version-hint.text")).strip() + ".metadata.json");
        TableMetadata table = TableMetadataParser.fromJson(Files.readString(current));
        SnapshotRef tag =
                SnapshotRef.tagBuilder(table.currentSnapshot().snapshotId()).build();
        Files.writeString(
                current,
                TableMetadataParser.toJson(
                        TableMetadata.buildFrom(table).setRef("audit", tag).build()));
        lake.feed(ICEBERG.formatted("mask: redact"));

        assertThat(lake.command("replay").exits(3).err()).contains("still keep values", "tag", "sluice compact");
        assertThat(lake.command("status").exits(3).out()).contains("Old snapshots");
    }

    @ParameterizedTest
    @ValueSource(strings = {"drop: true", "mask: redact"})
    void aSupersededSnapshotThatIsGoneLosesItsTextAndHashes(String hiding) throws IOException {
        String feed = "delivery: snapshot\n" + FEED;
        RepairLake lake = RepairLake.of(folder, feed.formatted("type: string"));
        lake.deliver("a.csv", "Report for SECRET\n\nid,ssn\n1,SECRET\n2,x\n").exits(0);
        lake.deliver("b.csv", "id,ssn\n1,y\n2,x\n").exits(0);
        lake.delete("a.csv");
        Path receipts = lake.lake().out().resolve("receipts");
        List<String> kept = List.of("SECRET", "\"name\" : \"ssn\"");
        assertThat(LakeSearch.find(receipts, kept)).hasSize(3);
        lake.feed(feed.formatted(hiding));

        lake.command("replay").exits(0);

        assertThat(LakeSearch.find(receipts, kept)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "b.csv", "c.csv"})
    void statusFindsThemInAnySource(String left) throws IOException {
        RepairLake lake = RepairLake.of(folder, FEED.formatted("type: string"));
        List<String> names = List.of("a.csv", "b.csv", "c.csv");
        for (String name : names) {
            lake.deliver(name, "id,ssn\n" + names.indexOf(name) + ",SECRET\n").exits(0);
        }
        lake.command("status").exits(0);
        lake.feed(FEED.formatted("drop: true"));
        for (String name : names) {
            if (!name.equals(left)) {
                lake.command("run", folder.resolve("inbox/" + name)).exits(0);
            }
        }

        assertThat(lake.command("status").exits(3).out()).contains("1 source still have", left);
        lake.command("replay").exits(0);
        lake.command("status").exits(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"drop: true", "mask: redact"})
    void statusFindsThemWhenAnInferredFeedGetsItsFirstSettings(String hiding) throws IOException {
        RepairLake lake = RepairLake.of(folder, "{}");
        lake.deliver("a.csv", "id,ssn\n1,SECRET\n").exits(0);
        lake.feed("columns: [{name: id}, {name: ssn, " + hiding + "}]");

        assertThat(lake.command("status").exits(3).out()).contains("masks or drops");
        lake.command("replay").exits(0);
        lake.command("status").exits(0);
        assertThat(LakeSearch.find(lake.lake().out(), List.of("SECRET"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void statusFindsThemInTheReceiptOfASupersededSnapshot(boolean gone) throws IOException {
        String feed = "delivery: snapshot\n" + FEED;
        RepairLake lake = RepairLake.of(folder, feed.formatted("type: string"));
        lake.deliver("a.csv", "Report for SECRET\n\nid,ssn\n1,x\n2,x\n").exits(0);
        lake.feed(feed.formatted("drop: true"));
        lake.deliver("b.csv", "id,ssn\n1,y\n2,x\n").exits(0);
        if (gone) {
            lake.delete("a.csv");
        }

        assertThat(lake.command("status").exits(3).out()).contains("masks or drops", "a.csv");
        lake.command("replay").exits(0);
        assertThat(LakeSearch.find(lake.lake().out(), List.of("SECRET"))).isEmpty();

        lake.command("retract", folder.resolve("inbox/b.csv"));
        lake.deliver("c.csv", "id,ssn\n1,z\n2,x\n").exits(0);
        lake.feed("maxRejects: 5\n" + feed.formatted("drop: true"));
        lake.command("status").exits(0);
    }

    @ParameterizedTest
    @CsvSource({"drop: true, false", "drop: true, true", "mask: redact, false", "mask: redact, true"})
    void aReplayErasesSourcesThatWereRetractedBefore(String hiding, boolean delivers) throws IOException {
        RepairLake lake = icebergLake();
        lake.command("compact").exits(0);
        lake.command("retract", folder.resolve("inbox/a.csv"), folder.resolve("inbox/b.csv"))
                .exits(0);
        lake.command("status").exits(0);
        lake.feed(ICEBERG.formatted(hiding));
        if (delivers) {
            lake.deliver("c.csv", "id,ssn\n3,SECRET\n").exits(0);
        }

        assertThat(lake.command("status").exits(3).out()).contains("Old snapshots");
        assertThat(lake.command("replay").exits(0).err()).contains("expired their older snapshots");

        assertThat(LakeSearch.find(lake.lake().out(), List.of("SECRET"))).isEmpty();
        lake.command("status").exits(0);
    }

    @Test
    void sourcesThatAreRetractedAfterACompactionStillCount() throws IOException {
        RepairLake lake = icebergLake();
        lake.feed(ICEBERG.formatted("drop: true"));
        lake.command("run", folder.resolve("inbox/a.csv")).exits(0);
        lake.command("compact").exits(0);
        lake.command("retract", folder.resolve("inbox/b.csv")).exits(0);

        lake.command("status").exits(3);
        lake.command("replay").exits(0);

        assertThat(LakeSearch.find(lake.lake().out(), List.of("SECRET"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"drop: true", "mask: redact"})
    void aFeedThatAlwaysHidThemKeepsItsSnapshots(String hiding) throws IOException {
        String feed = "delivery: snapshot\n" + ICEBERG.formatted(hiding);
        RepairLake lake = RepairLake.of(folder, feed);
        lake.deliver("a.csv", "id,ssn\n1,SECRET\n").exits(0);
        lake.deliver("b.csv", "id,ssn\n2,SECRET\n").exits(0);

        for (String type : List.of("long", "string")) {
            lake.feed(feed.replace("type: int", "type: " + type));
            lake.command("status").exits(0);
            assertThat(lake.command("replay").exits(0).err()).doesNotContain("expired");
        }
    }

    @Test
    void tablesThatTheFeedHasLeftAreErasedToo() throws IOException {
        RepairLake lake = icebergLake();
        lake.feed(FEED.formatted("type: string"));
        lake.command("replay").exits(0);
        lake.feed(FEED.formatted("mask: redact"));

        lake.command("replay").exits(0);

        assertThat(LakeSearch.find(lake.lake().out(), List.of("SECRET"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"drop: true", "mask: redact"})
    void theNextLoadTakesThemOutOfADatabase(String hiding) throws IOException, SQLException {
        RepairLake lake = icebergLake();
        String url = "jdbc:h2:" + folder.resolve("dwh");
        lake.command("load", "--to", url).exits(0);
        lake.delete("a.csv");
        lake.feed(ICEBERG.formatted(hiding));
        lake.command("replay").exits(0);

        lake.command("load", "--to", url).exits(0);

        assertThat(execute(url, "script"))
                .contains("INSERT INTO \"PUBLIC\".\"f\"")
                .doesNotContain("SECRET");
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "snapshot"})
    void aSourceThatTheDatabaseRefusesLosesItsUnmaskedRows(String delivery) throws IOException, SQLException {
        String feed = "delivery: " + delivery + "\n" + FEED;
        RepairLake lake = RepairLake.of(folder, feed.formatted("type: string"));
        String url = "jdbc:h2:" + folder.resolve("dwh");
        lake.deliver("a.csv", "id,ssn\n1,SECRET1\n2,SECRET2\n").exits(0);
        lake.command("load", "--to", url).exits(0);
        execute(url, "alter table \"f\" add constraint one unique (\"ssn\")");
        lake.feed(feed.formatted("mask: redact"));
        lake.command("replay").exits(0);
        lake.deliver("b.csv", "id,ssn\n3,SECRET3\n4,SECRET4\n").exits(0);

        assertThat(lake.command("load", "--to", url).exits(1).out()).contains("removed the earlier rows of", "a.csv");
        assertThat(execute(url, "script")).doesNotContain("SECRET");
        assertThat(lake.command("load", "--to", url).exits(1).out()).doesNotContain("earlier rows");

        execute(url, "alter table \"f\" drop constraint one");
        lake.command("load", "--to", url).exits(0);
        assertThat(execute(url, "select \"id\" || \"ssn\" from \"f\" order by 1"))
                .isEqualTo(delivery.equals("append") ? "1***2***3***4***" : "3***4***");
    }

    @Test
    void aRefusedSourceKeepsRowsThatWereMaskedAlready() throws IOException, SQLException {
        RepairLake lake = RepairLake.of(folder, FEED.formatted("mask: redact"));
        String url = "jdbc:h2:" + folder.resolve("dwh");
        lake.deliver("a.csv", "id,ssn\n1,SECRET\n").exits(0);
        lake.command("load", "--to", url).exits(0);
        execute(url, "alter table \"f\" add check (\"id\" < 2)");
        lake.deliver("a.csv", "id,ssn\n1,SECRET\n2,SECRET\n").exits(0);

        lake.command("load", "--to", url).exits(1);

        assertThat(execute(url, "select \"id\" || \"ssn\" from \"f\"")).isEqualTo("1***");
    }

    /** Runs a statement, and joins the first column of any rows that it gives. */
    private static String execute(String url, String sql) throws SQLException {
        StringBuilder text = new StringBuilder();
        try (Connection database = DriverManager.getConnection(url);
                Statement statement = database.createStatement()) {
            if (statement.execute(sql)) {
                for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                    text.append(rows.getString(1));
                }
            }
        }
        return text.toString();
    }

    @Test
    void aTableThatIsDroppedLaterIsErased() throws IOException {
        String feed = "output: {format: iceberg}\nxml: {}\n";
        RepairLake lake = RepairLake.of(folder, feed);
        String row = "<e><id>1</id><card><n>SECRET</n></card><card><n>SECRET</n></card></e>";
        lake.deliver("a.xml", "<r>" + row + row + "</r>").exits(0);
        lake.deliver("b.xml", "<r>" + row + "</r>").exits(0);
        lake.delete("b.xml");
        lake.feed(feed + "tables: {card: {drop: true}}");

        lake.command("status").exits(3);
        lake.command("replay").exits(0);

        assertThat(LakeSearch.find(lake.lake().out(), List.of("SECRET"))).isEmpty();
        lake.command("status").exits(0);
    }

    @ParameterizedTest
    @CsvSource({"drop: true, false", "mask: redact, false", "mask: redact, true"})
    void rejectsRepairsAndUnpublishedVersionsLoseThemToo(String hiding, boolean gone) throws IOException {
        RepairLake lake = RepairLake.of(folder, ICEBERG.formatted("type: string"));
        lake.deliver("repaired.csv", "id,ssn\n1,SECRET\n2,SECRET\nSECRET,3\nx4,SECRET\n5,SECRET\n")
                .exits(3);
        lake.repair("=", "4");
        lake.deliver("held.csv", "id,ssn\n6,SECRET\n7,SECRET\n8,SECRET\n").exits(0);
        lake.deliver("held.csv", "id,ssn\n6,SECRET\n").exits(1);
        lake.deliver("failed.csv", "id,ssn\n9,SECRET\n").exits(0);
        lake.deliver("failed.csv", "SECRET,9\nSECRET,10\n").exits(1);
        lake.deliver("never.csv", "id,ssn\nSECRET,11\n").exits(1);
        lake.command("status").exits(3);
        if (gone) {
            for (String name : List.of("repaired.csv", "held.csv", "failed.csv", "never.csv")) {
                lake.delete(name);
            }
        }
        lake.feed(ICEBERG.formatted(hiding));

        CommandRun replay = lake.command("replay").exits(1);

        assertThat(LakeSearch.find(lake.lake().out(), List.of("SECRET"))).isEmpty();
        assertThat(replay.out() + replay.err() + lake.command("status").out())
                .doesNotContain("SECRET", "masks or drops");
        assertThat(lake.rows("select count(*) from f")).containsExactly("8");
    }

    private RepairLake icebergLake() throws IOException {
        RepairLake lake = RepairLake.of(folder, ICEBERG.formatted("type: string"));
        lake.deliver("a.csv", "id,ssn\n1,SECRET\n").exits(0);
        lake.deliver("b.csv", "id,ssn\n2,SECRET\n").exits(0);
        return lake;
    }
}
