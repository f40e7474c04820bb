package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.support.LakeSearch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A repair never puts a masked or dropped value into the lake. */
class MaskedRepairTest {
    private static final String SECRET = "sluice.maskSecret";
    private static final String FEED = """
            delimited: {header: true}
            columns:
              - {name: id, type: int}
              - {name: card, pattern: "card-[a-z]+", mask: hash}
              - {name: note, drop: true}
              - {name: amount, type: int}
            """;
    private static final String FILE =
            "id,card,note,amount\n1,card-one,note-a,1\n2,card-2wo,note-b,2\n3,card-three,note-c\n4,card-one,note-d,x\n5,card-five,note-e,5\n";
    private static final List<String> HIDDEN = List.of("card-one", "card-2wo", "card-three", "note-");

    @TempDir
    private Path folder;

    @BeforeEach
    void setSecret() {
        System.setProperty(SECRET, "a secret for repairs");
    }

    @AfterEach
    void clearSecret() {
        System.clearProperty(SECRET);
    }

    @Test
    void aNewValueIsKeptAsItsMask() throws IOException {
        RepairLake lake = RepairLake.of(folder, FEED);
        lake.deliver("a.csv", FILE).exits(3);
        assertThat(lake.open()).containsExactly("3 card (withheld)", "4  ", "5 amount x");
        assertThat(lake.repair("card-2wo", "3,1,note-c,card-three").exits(1).err())
                .doesNotContain(HIDDEN);
        Path export = lake.edited("card-one", "3,card-one,note-c,3", "4");
        lake.command("repair", export).exits(0);
        lake.command("repair", export).exits(0);
        assertThat(LakeSearch.find(lake.lake().out(), HIDDEN)).isEmpty();
        lake.feed(FEED + "trim: true");
        lake.command("replay").exits(0);
        assertThat(lake.rows("select count(*), count(distinct card) from f where id < 5"))
                .containsExactly("4|1");

        System.setProperty(SECRET, "another secret for repairs");
        lake.command("replay").exits(3);
        assertThat(lake.rows("select id from f order by id")).containsExactly("1", "4", "5");
        assertThat(lake.command("rejects").out()).contains("secret has changed");
    }

    @Test
    void aSupersededSnapshotKeepsItsRepairsWithoutWhatIsMaskedLater() throws IOException {
        RepairLake lake = RepairLake.of(
                folder, FEED.replace(", mask: hash", "") + "delivery: snapshot\nmatch: '{n}.csv'\norderBy: n\n");
        lake.deliver("1.csv", FILE).exits(3);
        lake.repair("card-one", "3,card-one,note-c,3", "4").exits(0);
        lake.deliver("2.csv", FILE.replace("2wo", "two").replace(",x", ",4").replace("note-c", "note-c,3"))
                .exits(0);
        lake.feed(FEED + "delivery: snapshot\nmatch: '{n}.csv'\norderBy: n\n");
        lake.command("replay").exits(0);
        assertThat(LakeSearch.find(lake.lake().out(), HIDDEN)).isEmpty();
        lake.command("retract", folder.resolve("inbox/2.csv")).exits(0);
        assertThat(lake.rows("select count(*), count(distinct card) from f where id < 5"))
                .containsExactly("4|1");
    }

    @Test
    void xmlKeepsTheMaskOfANewValueThroughAReplay() throws IOException {
        String feed = "xml: {}\ntables: {pay: {columns: [{name: card, pattern: 'card-[a-z]+', mask: hash}]}}\n";
        RepairLake lake = RepairLake.of(folder, feed);
        String pay = "<pay><id>%d</id><card>%s</card></pay>";
        lake.deliver(
                        "a.xml",
                        "<pays>" + pay.formatted(1, "card-one") + pay.formatted(2, "card-2wo")
                                + pay.formatted(3, "card-2wo") + "</pays>")
                .exits(3);
        lake.repair("dismiss", "card-one").exits(0);
        lake.feed("trim: true\n" + feed);
        lake.command("replay").exits(0);
        assertThat(lake.rows("select sum(id), count(distinct card) from pay")).containsExactly("4|1");
        assertThat(LakeSearch.find(lake.lake().out(), HIDDEN)).isEmpty();
    }

    @Test
    void aMaskThatComesLaterAlsoHidesTheRepairs() throws IOException {
        RepairLake lake = RepairLake.of(folder, FEED.replace(", mask: hash", "").replace(", drop: true", ""));
        lake.deliver("a.csv", FILE).exits(3);
        lake.repair("card-one", "3,card-one,note-c,3", "4").exits(0);
        lake.feed(FEED);
        lake.command("replay").exits(0);
        assertThat(LakeSearch.find(lake.lake().out(), HIDDEN)).isEmpty();
        assertThat(lake.rows("select count(*), count(distinct card) from f where id < 5"))
                .containsExactly("4|1");
    }

    @Test
    void aRepairOutlastsALaterMaskAndThenAWiderType() throws IOException {
        RepairLake lake = RepairLake.of(folder, FEED.replace(", mask: hash", "").replace(", drop: true", ""));
        lake.deliver(
                        "a.csv",
                        "id,card,note,amount\n1,card-one,note-a,1\n2,card-one,note-b,5000000000\n"
                                + "3,card-one,note-c,6000000000\n4,card-one,note-d,4\n")
                .exits(3);
        lake.repair("2", "dismiss").exits(0);
        lake.feed(FEED);
        lake.command("replay").exits(0);
        lake.feed(FEED.replace("amount, type: int", "amount, type: long"));
        lake.command("replay").exits(0);
        assertThat(lake.rows("select amount from f order by id")).containsExactly("1", "2", "4");
        assertThat(LakeSearch.find(lake.lake().out(), HIDDEN)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRepairOutlastsAWiderTypeAndThenAMask(boolean fileIsGoneMeanwhile) throws IOException {
        String clear = FEED.replace(", mask: hash", "").replace(", drop: true", "");
        String file = "id,card,note,amount\n1,card-one,note-a,1\n2,card-one,note-b,5000000000\n"
                + "3,card-one,note-c,6000000000\n4,card-one,note-d,4\n";
        RepairLake lake = RepairLake.of(folder, clear);
        lake.deliver("a.csv", file).exits(3);
        lake.repair("2", "dismiss").exits(0);
        lake.feed(clear.replace("amount, type: int", "amount, type: long"));
        lake.command("replay").exits(0);
        if (fileIsGoneMeanwhile) {
            lake.delete("a.csv");
        }
        lake.feed(FEED.replace("amount, type: int", "amount, type: long"));
        lake.command("replay").exits(0);
        lake.deliver("a.csv", file).exits(0);
        assertThat(lake.rows("select amount from f order by id")).containsExactly("1", "2", "4");
        assertThat(LakeSearch.find(lake.lake().out(), HIDDEN)).isEmpty();
    }

    @Test
    void aRepairIsFoundByItsLineInAFileOfManyPieces() throws IOException {
        RepairLake lake = RepairLake.of(folder, FEED);
        lake.deliver(
                        "a.csv",
                        IntStream.rangeClosed(1, 300_000)
                                .mapToObj(id -> id + ",card-one,\"note-a\nnote-b\","
                                        + (id % 70_000 == 0 ? "5000000000" : "1") + "\n")
                                .collect(Collectors.joining("", "id,card,note,amount\n", "")))
                .exits(3);
        lake.repair("2", "dismiss", "=", "3").exits(0);
        lake.feed(FEED.replace("amount, type: int", "amount, type: long"));
        lake.command("replay").exits(0);
        assertThat(lake.rows("select id, amount from f where id % 70000 = 0 or amount > 1 order by id"))
                .containsExactly("70000|2", "210000|5000000000", "280000|3");
    }

    @Test
    void aLaterMaskStillHidesARepairedValueThatHadShifted() throws IOException {
        RepairLake lake = RepairLake.of(folder, FEED.replace(", mask: hash", "").replace(", drop: true", ""));
        lake.deliver(
                        "a.csv",
                        "id,card,note,amount\n1,card-one,note-a,1\n2,card-x,note-b,card-three\n3,card-one,note-c,3\n")
                .exits(3);
        lake.repair("2").exits(0);
        lake.feed(FEED);
        lake.command("replay").exits(0, 3);
        assertThat(LakeSearch.find(lake.lake().out(), HIDDEN)).isEmpty();
    }
}
