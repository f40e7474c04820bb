package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.support.CommandRun;
import dev.sluice.tests.support.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code delivery: snapshot}, through the command and DuckDB. */
class SnapshotsTest {
    private static final String BY_DAY = "match: '{region}-{day:ddMMyyyy}.csv'\ndelivery: snapshot\norderBy: day\n";

    @TempDir
    Path folder;

    private ViewedLake lake;

    private void feed(String yaml) throws IOException {
        lake = new ViewedLake(folder).feed(yaml);
    }

    private Path file(String name, int minute, String... items) throws IOException {
        Path file = Files.writeString(
                folder.resolve(name),
                "item,n\n" + Stream.of(items).map(item -> item + ",1\n").collect(Collectors.joining()));
        return Files.setLastModifiedTime(file, FileTime.fromMillis(minute * 60_000L));
    }

    private Path run(String name, int minute, String... items) throws IOException {
        Path file = file(name, minute, items);
        lake.call("run", file).exits(0);
        return file;
    }

    private List<String> items() {
        lake.createViews();
        return Sql.rows("select item from shop order by 1");
    }

    @Test
    void eachRegionKeepsItsNewestFileAndALateOneGetsOnlyAReceipt() throws IOException {
        feed(BY_DAY + "partitionBy: [region]");
        run("eu-30012025.csv", 9, "a");
        run("us-01012025.csv", 8, "u");
        run("eu-01022025.csv", 7, "b");
        assertThat(lake.call("run", file("eu-31012025.csv", 10, "late"))
                        .exits(0)
                        .out())
                .contains("No rows.", "is superseded by");
        assertThat(items()).containsExactly("b", "u");
        assertThat(
                        Sql.rows(
                                "select concat_ws(' ', parse_filename(source), \"table\", status, written, parse_filename(superseded_by)) from _receipts order by 1"))
                .containsExactly(
                        "eu-01022025.csv shop ok 1",
                        "eu-30012025.csv shop ok 0 eu-01022025.csv",
                        "eu-31012025.csv shop ok 0 eu-01022025.csv",
                        "us-01012025.csv shop ok 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"replay", "newer", "late"})
    void theSummaryCountsEachEarlierRowOnceAfterASwitch(String step) throws IOException {
        feed("{}");
        run("c.csv", 2, "a");
        run("a.csv", 3, "b", "c");
        run("d.csv", 4, "d", "e", "f", "g");
        run("b.csv", 5, "h", "i", "j");
        feed("delivery: snapshot");
        CommandRun call = switch (step) {
            case "replay" -> lake.call("replay");
            case "newer" -> lake.call("run", file("e.csv", 6, "k", "l"), file("f.csv", 7, "m", "n", "o"));
            default -> lake.call("run", file("e.csv", 1, "k"));
        };
        assertThat(call.exits(0).out()).contains("Earlier rows replaced: " + (step.equals("late") ? 7 : 10) + "\n");
        assertThat(items()).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({"3, new", "1, old"})
    void aFeedThatAppendedKeepsItsNewestContent(int minute, String item) throws IOException {
        feed("delivery: append");
        run("a.csv", 2, "old");
        run("a.csv", minute, "new");
        feed("delivery: snapshot");
        for (int replays = 0; replays < 2; replays++) {
            lake.call("replay").exits(0);
            assertThat(items()).containsExactly(item);
        }
    }

    @Test
    void aRetractedFileDoesNotComeBackForAContentThatItHadAppended() throws IOException {
        feed("delivery: append");
        run("z.csv", 1, "oldest");
        run("a.csv", 2, "old");
        Path file = run("a.csv", 3, "new");
        feed("delivery: snapshot");
        lake.call("run", file).exits(0);
        lake.call("retract", file).exits(0);
        assertThat(items()).containsExactly("oldest");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void filesFromAPauseInTheSnapshotsAreSupersededToo(boolean firstIsGone) throws IOException {
        feed("{}");
        Path first = run("a.csv", 1, "a");
        if (firstIsGone) {
            Files.delete(first);
        }
        feed("delivery: snapshot");
        lake.call("replay").exits(0);
        feed("delivery: replace");
        run("b.csv", 2, "b");
        feed("delivery: snapshot");
        run("c.csv", 3, "c");
        assertThat(items()).containsExactly("c");
    }

    @Test
    void aSecondPauseIsNoticedThoughOnlyARedeliveryCameBetween() throws IOException {
        feed("delivery: snapshot");
        Path first = run("a.csv", 2, "a");
        feed("delivery: replace");
        run("b.csv", 1, "b");
        feed("delivery: snapshot");
        lake.call("run", first).exits(0);
        feed("delivery: replace");
        run("c.csv", 3, "c");
        feed("delivery: snapshot");
        run("d.csv", 4, "d");
        assertThat(items()).containsExactly("d");
    }

    @Test
    void retractingAFormerSnapshotLeavesLaterFilesAlone() throws IOException {
        feed("delivery: snapshot");
        run("a.csv", 1, "a");
        Path last = run("b.csv", 2, "b");
        feed("{}");
        run("c.csv", 3, "c");
        run("d.csv", 4, "d");
        lake.call("retract", last);
        assertThat(items()).containsExactly("c", "d");
        lake.call("replay").exits(0);
        assertThat(items()).containsExactly("a", "c", "d");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}       | delivery: snapshot           | shop
            {}       | key: [n]                     | shop_current
            key: [n] | {key: [n], delivery: append} | shop_current
            """)
    void aFileThatCameAgainKeepsItsFirstTimeWhenTheSettingsChange(String before, String after, String view)
            throws IOException {
        feed(before);
        run("a.csv", 1, "old");
        run("b.csv", 2, "new");
        run("a.csv", 3, "old");
        feed(after);
        lake.call("replay").exits(0);
        lake.createViews();
        assertThat(Sql.rows("select item from " + view)).containsExactly("new");
    }

    @Test
    void aFileKeepsItsFirstTimeWhenItsResultMoves() throws IOException {
        feed("delivery: append");
        run("a.csv", 1, "old");
        run("b.csv", 2, "new");
        feed("delivery: replace");
        run("a.csv", 3, "old");
        feed("delivery: snapshot");
        lake.call("replay").exits(0);
        assertThat(items()).containsExactly("new");
    }

    @Test
    void rowsThatOneCallPublishesAndSupersedesAreNotEarlierRows() throws IOException {
        feed("delivery: snapshot");
        assertThat(lake.call("run", file("a.csv", 1, "a"), file("b.csv", 2, "b"))
                        .exits(0)
                        .out())
                .doesNotContain("Earlier rows");
    }

    @Test
    void redeliveryAndReplayChangeNoOrderAndACopyIsNoDuplicate() throws IOException {
        feed("delivery: snapshot");
        run("z.csv", 1, "old");
        run("y.csv", 2, "new");
        run("x.csv", 3, "new");
        assertThat(lake.call("run", file("z.csv", 4, "old")).exits(0).out()).contains("already published");
        assertThat(items()).containsExactly("new");
        feed("delivery: snapshot\ncolumns: [{name: item}, {name: n, type: string}]");
        lake.call("replay").exits(0);
        assertThat(items()).containsExactly("new");
        run("z.csv", 5, "corrected");
        assertThat(items()).containsExactly("corrected");
    }

    @Test
    void aShortSnapshotIsHeldEvenWithinOneCall() throws IOException {
        feed("match: 'stock-{month:MMM-yyyy}.csv'\ndelivery: snapshot\norderBy: month");
        Path newer = file("stock-Apr-2025.csv", 1, "d");
        assertThat(lake.call("run", newer, file("stock-Dec-2024.csv", 2, "a", "b", "c"))
                        .exits(1)
                        .err())
                .contains("held (shrinks)", "stock-Dec-2024.csv, which it would supersede", "removes 3 rows");
        assertThat(items()).containsExactly("a", "b", "c");
        assertThat(lake.call("run", newer, "--accept").exits(0).out()).contains("Earlier rows replaced: 3");
        assertThat(items()).containsExactly("d");
    }

    @Test
    void retractingGoesBackOneFileOrSaysWhyNot() throws IOException {
        feed("match: 'v{n2}.csv'\ndelivery: snapshot\norderBy: n2");
        Path first = run("v8.csv", 4, "first");
        Path gone = run("v9.csv", 3, "gone");
        Path newest = run("v11.csv", 2, "newest");
        Path late = run("v10.csv", 1, "late");
        Files.delete(gone);
        assertThat(lake.call("retract", newest).exits(0).out())
                .contains("Withdrew 1 row", "Brought back 1 row of " + late);
        assertThat(items()).containsExactly("late");
        assertThat(lake.call("retract", late).exits(0).out()).contains("not brought back", "v9.csv", "no longer there");
        lake.call("replay").exits(0);
        assertThat(items()).isEmpty();
        lake.call("retract", gone).exits(0);
        assertThat(items()).containsExactly("first");
        assertThat(lake.call("retract", first).exits(0).out()).doesNotContain("back");
    }

    @Test
    void aFeedCanBeginAndCeaseToTakeSnapshots() throws IOException {
        feed("delivery: replace");
        run("b.csv", 1, "b");
        run("a.csv", 3, "a");
        feed("delivery: snapshot");
        run("c.csv", 2, "c");
        assertThat(items()).containsExactly("a");
        feed("duplicates: keep");
        lake.call("replay").exits(0);
        assertThat(items()).containsExactly("a", "b", "c");
    }

    @Test
    void aReplayFollowsANewOrderAndRebuildsASnapshotThatIsGone() throws IOException {
        feed("match: 'v{v:int}.csv'\ndelivery: snapshot");
        run("v1.csv", 2, "one");
        Path newest = run("v2.csv", 1, "two");
        assertThat(items()).containsExactly("one", "two");
        Files.delete(newest);
        feed("match: 'v{v:int}.csv'\ndelivery: snapshot\norderBy: v\nsourceColumn: file");
        lake.call("replay").exits(0);
        assertThat(items()).containsExactly("two");
    }

    @Test
    void anOrderThatCannotApplyIsRefused() throws IOException {
        Path file = file("eu-01012025.csv", 1, "a");
        feed("delivery: snapshot\norderBy: day");
        assertThat(lake.call("run", file).exits(2).err()).contains("'orderBy' names a part");
        feed(BY_DAY.replace("snapshot", "replace"));
        assertThat(lake.call("run", file).exits(2).err()).contains("'orderBy' needs");
    }

    @Test
    void aCallCountsOnlyTheSnapshotsThatKeepTheirRows() throws IOException {
        feed("match: 'v{v:int}.csv'\ndelivery: snapshot\norderBy: v\ncolumns: [{name: item}, {name: n, type: int}]");
        Path faulty = Files.writeString(folder.resolve("v1.csv"), "item,n\na,1\nb,x\nc,1\n");
        assertThat(lake.call("run", faulty, file("v2.csv", 1, "d", "e", "f"))
                        .exits(0)
                        .out())
                .contains("2 files: 2 ok", "v1.csv is superseded by")
                .containsPattern("shop +3 +0 ")
                .doesNotContain("First rejects");
    }
}
