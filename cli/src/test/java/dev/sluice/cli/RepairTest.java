package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.tree.Node;
import dev.sluice.tests.support.CommandRun;
import dev.sluice.tests.support.LakeSearch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Repairs of flat files. */
class RepairTest {
    private static final String FEED = """
            delimited: {header: true}
            columns:
              - {name: id, type: long}
              - {name: day, type: date}
              - {name: amount, type: "decimal(9,2)", min: 0}
            """;
    private static final String FILE = """
            id,day,amount
            1,2025-01-01,1.50
            2,soon,n/a
            3,2025-01-03,1.125
            4,2025-01-04
            5,2025-01-05,1.125
            6,2025-01-06,9.999
            """;
    private static final String[] EDITS = {"2025-01-02", "2", "3.10", "4,2025-01-04,4", "=", "dismiss"};
    private static final List<String> MENDED =
            List.of("1|2025-01-01|1.5", "2|2025-01-02|2.0", "3|2025-01-03|3.1", "4|2025-01-04|4.0");
    private static final String ROWS = "select id, day, amount::double from f order by id";

    @TempDir
    private Path folder;

    private RepairLake delivered(String settings) throws IOException {
        RepairLake lake = RepairLake.of(folder, FEED + settings);
        lake.deliver("a.csv", FILE).exits(3);
        return lake;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "output: {format: csv}",
                "output: {format: iceberg}",
                "delivery: append",
                "delivery: snapshot",
                "key: [id]"
            })
    void newValuesANewLineAndADismissalArePublishedOnceAndSurviveAReplay(String settings) throws IOException {
        RepairLake lake = delivered(settings);
        assertThat(lake.open())
                .containsExactly(
                        "3 day soon",
                        "3 amount n/a",
                        "4 amount '1.125",
                        "5  '4,2025-01-04",
                        "6 amount '1.125",
                        "7 amount '9.999");
        Path export = lake.edited(EDITS);
        assertThat(lake.command("repair", export, "--by", "ana").exits(0).out())
                .contains("Repaired 3 rows and dismissed 1. Not edited: 1.");
        assertThat(lake.rows(ROWS)).isEqualTo(MENDED);
        assertThat(lake.open()).containsExactly("6 amount '1.125");
        assertThat(lake.lake().status("f").rejected()).isEqualTo(1);
        Node receipt = lake.receipt();
        assertThat(Stream.of("read", "written", "rejected").map(count -> receipt.text("tables", "f", count)))
                .containsExactly("5", "4", "1");
        assertThat(Stream.of("repaired", "dismissed").map(count -> receipt.text("repairs", count)))
                .containsExactly("3", "1");
        assertThat(lake.only("commits/_repairs")).contains("\"ana\"", "soon", "2025-01-02");

        String before = lake.only("receipts");
        assertThat(lake.command("repair", export).exits(0).out()).contains("Repaired 0 rows", "Applied before: 5");
        lake.deliver("a.csv", FILE).exits(3);
        assertThat(lake.only("receipts")).isEqualTo(before);

        lake.feed(FEED + "trim: true\n" + settings);
        lake.command("replay").exits(3);
        assertThat(lake.receipt().text("commit")).isNotEqualTo(receipt.text("commit"));
        assertThat(lake.rows(ROWS)).isEqualTo(MENDED);
        lake.repair("5").exits(0);
        assertThat(lake.receipt().text("status")).isEqualTo("ok");
        assertThat(lake.rows("select count(*), count(distinct id) from f")).containsExactly("5|5");
    }

    @ParameterizedTest
    @CsvSource({
        "replace, append, true",
        "replace, append, false",
        "append, replace, true",
        "append, replace, false",
        "append, snapshot, true",
        "snapshot, append, true"
    })
    void repairsSurviveAChangeOfDelivery(String before, String after, boolean replayed) throws IOException {
        RepairLake lake = delivered("delivery: " + before);
        lake.repair(EDITS).exits(0);

        lake.feed(FEED + "delivery: " + after);
        (replayed ? lake.command("replay") : lake.deliver("a.csv", FILE)).exits(3);
        assertThat(lake.rows(ROWS)).isEqualTo(MENDED);

        lake.feed(FEED + "trim: true\ndelivery: " + after);
        lake.command("replay").exits(3);
        assertThat(lake.rows(ROWS)).isEqualTo(MENDED);
        assertThat(lake.open()).containsExactly("6 amount '1.125");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWiderTypeBringsBackNeitherARepairedValueNorADismissedRow(boolean gone) throws IOException {
        RepairLake lake = delivered("");
        if (gone) {
            lake.delete("a.csv");
        }
        lake.repair(EDITS).exits(0);
        assertThat(lake.command("evolve", "--apply").exits(0).out()).contains("decimal(10,3)");
        assertThat(lake.rows(ROWS))
                .containsAll(MENDED)
                .contains("5|2025-01-05|1.125")
                .hasSize(5);
        assertThat(lake.receipt().text("repairs", "repaired")).isEqualTo("3");
    }

    @Test
    void evolveProposesNothingForValuesThatWereRepaired() throws IOException {
        RepairLake lake = RepairLake.of(folder, FEED);
        lake.deliver("a.csv", "id,day,amount,coupon\n1,2025-01-01,1,A\n2,2025-01-02,1.125,B\n3,2025-01-03\n")
                .exits(3);
        lake.repair("2", "3,2025-01-03,3,C").exits(0);
        assertThat(lake.command("evolve", "--apply").exits(0).out())
                .contains("coupon")
                .doesNotContain("decimal(10,3)");
        assertThat(lake.rows("select amount, coupon, _rescued from f order by id"))
                .containsExactly("1.00|A|NULL", "2.00|B|NULL", "3.00|C|NULL");
        assertThat(lake.receipt().text("rescued")).isEqualTo("0");
    }

    @Test
    void theNameIsEnoughForAFeedThatRanWithAFileOfItsOwn() throws IOException {
        RepairLake lake = new RepairLake(new StatusLake(folder));
        lake.lake()
                .command(
                        "run",
                        lake.lake().write("a.csv", FILE),
                        "--feed",
                        lake.lake().write("ana's feeds/f.yaml", FEED),
                        "--encoding",
                        "UTF-8")
                .exits(3);
        assertThat(lake.repair(EDITS).exits(0).out()).contains("a.csv: 4 rows, 1 open reject");
    }

    @Test
    void aRepairThatStillFailsIsReportedAndChangesNothing() throws IOException {
        RepairLake lake = delivered("");
        String before = lake.only("receipts");
        assertThat(lake.repair("2025-01-02", "=", "-3", "4,2025-01-04,4,4", "1.23457E+18")
                        .exits(1)
                        .err())
                .containsPattern("Row 2 .* line 3: column amount: .*'n/a'")
                .containsPattern("Row 4 .* line 4: column amount: .*'-3")
                .containsPattern("Row 5 .* not one whole row")
                .containsPattern("Row 6 .* shortened");
        assertThat(lake.only("receipts")).isEqualTo(before);
        lake.repair("=", "=", "3", "x").exits(3);
    }

    @Test
    void aSecondValueForARepairedRowIsRefused() throws IOException {
        RepairLake lake = delivered("");
        Path other = lake.edited("=", "=", "4", "4,2025-01-04,7.77");
        lake.command("repair", lake.edited(EDITS), "--by", "ana").exits(0);
        assertThat(lake.command("repair", other).exits(1).err())
                .contains("line 4: ana has already", "line 5: ana has already");
        assertThat(lake.rows(ROWS)).isEqualTo(MENDED);
    }

    @Test
    void aRepairIsForOneVersion() throws IOException {
        RepairLake lake = delivered("delivery: replace\nallowShrink: true");
        Path export = lake.edited(EDITS);
        lake.command("repair", export).exits(0);
        CommandRun newer = lake.deliver("a.csv", FILE + "7,2025-01-07,7\n").exits(3);
        assertThat(newer.out() + newer.err()).contains("4 repairs not applied: made for an older version");
        assertThat(lake.command("repair", export).exits(1).err()).contains("older version");
        assertThat(lake.rows("select id from f order by id")).containsExactly("1", "7");

        lake.deliver("a.csv", FILE).exits(3);
        assertThat(lake.rows(ROWS)).isEqualTo(MENDED);
        lake.command("retract", folder.resolve("inbox/a.csv")).exits(0);
        assertThat(LakeSearch.find(lake.lake().out(), List.of("soon"))).isEmpty();
    }

    @Test
    void aRepairThatBreaksANewRuleReopensItsRow() throws IOException {
        RepairLake lake = delivered("");
        lake.repair("=", "=", "300").exits(0);
        lake.feed(FEED.replace("min: 0", "max: 100"));
        lake.command("replay").exits(3);
        assertThat(lake.receipt().text("repairs", "notApplied")).isEqualTo("1");
        assertThat(lake.export().get(6)[4]).contains("with the repair", "300");
        lake.repair("=", "=", "=", "=", "=", "30").exits(0);
        assertThat(lake.receipt().text("repairs", "notApplied")).isEqualTo("0");
        assertThat(lake.rows("select amount from f where id = 3")).containsExactly("30.00");
    }

    @Test
    void repairsAtTheSameTimeAreAllKeptAndNoneIsDoubled() throws IOException {
        RepairLake lake = delivered("");
        Path all = lake.edited(EDITS);
        List<CompletableFuture<CommandRun>> runs = Stream.of(all, lake.edited("=", "=", "=", "=", "5"), all)
                .map(export -> CompletableFuture.supplyAsync(
                        () -> lake.command("repair", export), work -> new Thread(work).start()))
                .toList();
        runs.forEach(run -> run.join().exits(0));
        assertThat(lake.rows(ROWS)).containsAll(MENDED).hasSize(5);
        assertThat(lake.receipt().text("repairs", "repaired")).isEqualTo("4");
    }

    @Test
    void aNewLineOfFixedWidthsKeepsItsPlaceAmongRecordTypes() throws IOException {
        RepairLake lake = RepairLake.of(folder, """
                fixed: {}
                records:
                  - {table: head, when: {column: kind, equals: H}, columns: [{name: kind, width: 1}, {name: n, type: int, width: 3}]}
                  - {table: item, when: {column: kind, equals: D}, parent: head, columns: [{name: kind, width: 1}, {name: qty, type: int, width: 3}]}
                """);
        lake.deliver("a.txt", "H001\nD001\nH0x2\nD002\nD3\n").exits(3);
        assertThat(lake.repair("2", "H003").exits(3).err()).contains("not one whole row of table item");
        lake.repair("D003").exits(0);
        assertThat(lake.rows("select n, qty from head join item on item._parent_id = head._id order by qty"))
                .containsExactly("1|1", "2|2", "2|3");
    }

    @Test
    void aCsvErrorObjectIsReadBackWithItsSpaces(@TempDir Path other) throws IOException {
        RepairLake fixed = RepairLake.of(
                other,
                "output: {format: csv}\nfixed: {}\ncolumns: [{name: id, width: 3, type: int}, {name: n, width: 3, type: int}]");
        fixed.deliver("a.txt", "  1  1\n  2x  \n").exits(3);

        assertThat(fixed.open()).containsExactly("2 n x");
        fixed.repair("5").exits(0);
        assertThat(fixed.rows("select id, n from f order by 1")).containsExactly("1|1", "2|5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void typedValuesOfTheRejectsThatStayAreNotReadAgainInTheFilesSpelling(String format) throws IOException {
        RepairLake lake = RepairLake.of(folder, """
                delimited: {delimiter: ";", header: true}
                locale: de-DE
                columns: [{name: id, type: int}, {name: net, type: "decimal(12,3)"}, {name: day, type: date, format: dd.MM.yyyy}]
                errors: {columns: [{name: net, type: "decimal(12,3)"}, {name: day, type: date}]}
                output: {format: %s}
                """.formatted(format));
        lake.deliver("a.csv", "id;net;day\n1;1,5;01.02.2025\nx;2,5;02.02.2025\ny;3,5;03.02.2025\n")
                .exits(3);

        lake.repair("=", "dismiss").exits(0);
        assertThat(lake.rows("select net, day, _rescued is null from f_errors"))
                .containsExactly("2.500|2025-02-02|true");
    }
}
