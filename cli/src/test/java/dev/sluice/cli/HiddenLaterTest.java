package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.support.LakeSearch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

    private RepairLake icebergLake() throws IOException {
        RepairLake lake = RepairLake.of(folder, ICEBERG.formatted("type: string"));
        lake.deliver("a.csv", "id,ssn\n1,SECRET\n").exits(0);
        lake.deliver("b.csv", "id,ssn\n2,SECRET\n").exits(0);
        return lake;
    }
}
