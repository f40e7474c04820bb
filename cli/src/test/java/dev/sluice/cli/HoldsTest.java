package dev.sluice.cli;

import static dev.sluice.tests.support.CommandRun.piping;
import static dev.sluice.tests.support.CommandRun.sluice;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.support.Archives;
import dev.sluice.tests.support.CommandRun;
import dev.sluice.tests.support.Sql;
import dev.sluice.tests.support.TestLake;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Held deliveries, as the command and the extract function show and resolve them. */
class HoldsTest {
    private static final String MONDAY = "id,customer\n1,Ann\n2,Bob\n3,Cy\n";
    private static final String TUESDAY = "id,customer\n4,Secretia\n5,Eve\n6,Flo\n";

    @TempDir
    Path folder;

    private TestLake lake;

    @BeforeEach
    void makeLake() {
        lake = new TestLake(folder);
    }

    private CommandRun run(Path file, String... options) {
        return sluice(Stream.concat(Stream.of("run", file, "--name", "sales", "--out", lake.out()), Stream.of(options))
                .toArray());
    }

    private CommandRun invoke(String event) {
        return piping(event, "invoke", "extract", "-", "--inbox", folder.resolve("in"), "--out", lake.out());
    }

    private List<String> ids() {
        return lake.query("select id from {sales} order by id");
    }

    @Test
    void aHeldFileFailsUntilItIsAccepted() throws IOException {
        Path file = lake.write("in/sales.csv", MONDAY);
        run(file).exits(0);
        lake.write("in/sales.csv", TUESDAY);
        CommandRun held = run(file, "--json").exits(1);
        assertThat(held.out().replace(" ", "")).contains("\"status\":\"failed\"", "\"reason\":\"unrelated\"");
        assertThat(held.err())
                .contains("--accept", "removes 3 rows", "delivery: append")
                .doesNotContain("--name");
        assertThat(ids()).containsExactly("1", "2", "3");
        run(file, "--accept").exits(0);
        run(file).exits(0);
        assertThat(ids()).containsExactly("4", "5", "6");
    }

    @Test
    void aDismissedCopyNoLongerFailsItsFolder() throws IOException {
        run(lake.write("in/sales.csv", MONDAY)).exits(0);
        Path copy = lake.write("in/sales (1).csv", MONDAY);
        assertThat(run(copy.getParent()).exits(1).out()).contains("1 held");
        assertThat(sluice("retract", copy, "--out", lake.out()).exits(0).out()).contains("Dismissed");
        assertThat(run(copy.getParent()).exits(0).out()).contains("1 skipped");
        sluice("replay", "--feed", "sales", "--out", lake.out()).exits(0);
        assertThat(ids()).containsExactly("1", "2", "3");
    }

    @ParameterizedTest
    @CsvSource({"csv, gz", "gz, csv", "zip, gz", "csv, tar.zst", "tar, zip"})
    void theSameDataPackedOtherwiseIsADuplicate(String first, String second) throws IOException {
        Path published = packed("a", first, MONDAY);
        Path copy = packed("b", second, MONDAY);
        run(published).exits(0);

        assertThat(run(copy).exits(1).err()).contains("held (duplicate): unpacked, it has the same bytes");
        run(packed("c", second, TUESDAY)).exits(0);
        assertThat(ids()).containsExactly("1", "2", "3", "4", "5", "6");
        assertThat(sluice("retract", published, "--out", lake.out()).exits(0).out())
                .contains("is free");
        run(copy).exits(0);
        assertThat(ids()).containsExactly("1", "2", "3", "4", "5", "6");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16"})
    void aFileOfManyPiecesAndItsGzipCountOnce(String encoding) throws IOException {
        byte[] content = IntStream.range(0, 300_000)
                .mapToObj(id -> id + ",customer" + id + "\n")
                .collect(Collectors.joining("", "id,customer\n", ""))
                .getBytes(encoding);
        Files.write(Files.createDirectory(folder.resolve("in")).resolve("a.csv"), content);
        Files.write(folder.resolve("in/a.csv.gz"), gzip(content));

        assertThat(run(folder.resolve("in")).exits(1).out()).contains("1 held");
        assertThat(lake.query("select count(*) from {sales}")).containsExactly("300000");
    }

    @Test
    void aMemberCountsOnceInWhateverItIsSent() throws IOException {
        String wednesday = "id,customer\n7,Gil\n";
        Path monday = lake.write("mon.csv", MONDAY);
        Path both = zip("a.zip", "1.csv", MONDAY, "2.csv", TUESDAY);
        run(monday).exits(0);
        assertThat(run(both).exits(1).err()).contains("its member 1.csv has the same bytes as " + monday);
        assertThat(sluice("retract", monday, "--out", lake.out()).exits(0).out())
                .contains("is free");
        run(both).exits(0);

        assertThat(run(monday).exits(1).err()).contains("it has the same bytes as " + both + "!/1.csv");
        run(zip("b.zip", "x.csv", TUESDAY, "y.csv", MONDAY)).exits(1);
        assertThat(run(zip("c.zip", "x.csv", TUESDAY, "y.csv", wednesday))
                        .exits(1)
                        .err())
                .contains("its member x.csv has the same bytes as " + both + "!/2.csv", "duplicates: keep");
        assertThat(ids()).containsExactly("1", "2", "3", "4", "5", "6");

        run(zip("a.zip", "1.csv", MONDAY, "2.csv", TUESDAY, "3.csv", wednesday)).exits(0);
        sluice("replay", "--feed", "sales", "--out", lake.out()).exits(1);
        assertThat(ids()).containsExactly("1", "2", "3", "4", "5", "6", "7");
    }

    @ParameterizedTest
    @CsvSource({"'{}', run, 6", "duplicates: keep, run, 6", "'{}', replay, 6", "delivery: replace, replay, 3"})
    void appendedContentsCountOnceAndStayUntilTheFeedSaysToReplace(String feed, String command, String rows)
            throws IOException {
        lake.write("out/feeds/sales.yaml", "delivery: append\n" + (feed.startsWith("duplicates") ? feed : ""));
        run(lake.write("in/a.csv", MONDAY)).exits(0);
        Path file = lake.write("in/a.csv", TUESDAY);
        run(file).exits(0);

        lake.write("out/feeds/sales.yaml", feed);
        String summary = (command.equals("run") ? run(file) : sluice("replay", "--feed", "sales", "--out", lake.out()))
                .exits(0)
                .out();

        assertThat(Sql.rows("select count(*) from '" + lake.out() + "/tables/sales/sales/*.parquet'"))
                .containsExactly(rows);
        assertThat(summary).containsPattern("sales +" + (command.equals("run") ? "3" : rows) + " +0");
        assertThat(summary.contains("Earlier rows replaced: 6")).isEqualTo(rows.equals("3"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "delivery: append"})
    void supersededSnapshotsAreHeldIfTheyWouldCountTwice(String feed) throws IOException {
        lake.write("out/feeds/sales.yaml", "delivery: snapshot");
        List<String> contents = List.of(MONDAY, MONDAY, TUESDAY, TUESDAY);
        List<Path> files = new ArrayList<>();
        for (String content : contents) {
            files.add(lake.write("in/" + files.size() + ".csv", content));
            run(files.get(files.size() - 1)).exits(0);
        }

        lake.write("out/feeds/sales.yaml", feed);
        Object[] replay = {"replay", "--feed", "sales", "--out", lake.out()};
        String held = "";
        for (int time = 0; time < 2; time++) {
            held = sluice(replay).exits(1).err();
            assertThat(held).contains("2.csv: held (duplicate)").containsPattern("[01].csv: held .duplicate");
            assertThat(ids()).containsExactly("1", "2", "3", "4", "5", "6");
        }

        Path copy = files.get(held.contains("0.csv: held") ? 0 : 1);
        sluice("retract", copy, files.get(2), "--out", lake.out()).exits(0);
        sluice(replay).exits(0);
        run(copy).exits(0);
        assertThat(ids()).containsExactly("1", "2", "3", "4", "5", "6");
    }

    @Test
    void anAppendedArchiveMustNotRepeatTheMembersOfItsEarlierVersion() throws IOException {
        lake.write("out/feeds/sales.yaml", "delivery: append");
        run(zip("a.zip", "1.csv", MONDAY, "2.csv", TUESDAY)).exits(0);
        assertThat(run(zip("a.zip", "2.csv", TUESDAY, "3.csv", "id,customer\n7,Gil\n"))
                        .exits(1)
                        .err())
                .contains("its member 2.csv");
        assertThat(ids()).hasSize(6);
    }

    @Test
    void anArchiveThatHoldsACopyIsHeld() throws IOException {
        Path zip = zip("a.zip", "a.csv", MONDAY, "b.csv", TUESDAY, "a (1).csv", MONDAY);
        assertThat(run(zip).exits(1).err()).contains("its member a (1).csv has the same bytes as its member a.csv");
        assertThat(run(zip, "--json").exits(1).out()).doesNotContain("freed");
        run(zip, "--accept").exits(0);
        assertThat(ids()).hasSize(9);
    }

    private Path zip(String name, String... files) throws IOException {
        return Files.write(folder.resolve(name), Archives.zip(files));
    }

    private Path packed(String name, String kind, String text) throws IOException {
        byte[] content = switch (kind) {
            case "csv" -> text.getBytes(UTF_8);
            case "gz" -> gzip(text.getBytes(UTF_8));
            default -> Archives.of(kind, "sales.csv", text);
        };
        return Files.write(folder.resolve(name + "." + kind), content);
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }

    @Test
    void aMovedFileTakesOverOnceItsOldAddressIsRetracted() throws IOException {
        Path old = lake.write("in/sales.csv", MONDAY);
        run(old).exits(0);
        Path moved = Files.move(old, folder.resolve("sales.csv"));
        run(moved).exits(1);
        assertThat(sluice("retract", old, "--out", lake.out()).exits(0).out()).contains("is free");
        run(moved).exits(0);
        assertThat(lake.query("select distinct _source from {sales}"))
                .containsExactly(moved.toRealPath().toString());
    }

    @Test
    void anOverwrittenHeldVersionIsShownAsLost() throws IOException {
        Path file = lake.write("in/sales.csv", MONDAY);
        run(file).exits(0);
        run(lake.write("in/sales.csv", TUESDAY)).exits(1);
        String note =
                run(lake.write("in/sales.csv", MONDAY + "7,Gus\n")).exits(0).err();
        assertThat(note).contains("is lost");
        String version = note.replaceFirst("(?s).*--held ([^']+)'.*", "$1");
        sluice("retract", file, "--held", version, "--out", lake.out()).exits(0);
        assertThat(run(file).exits(0).err()).doesNotContain("lost");
        assertThat(ids()).containsExactly("1", "2", "3", "7");
    }

    @Test
    void namedStandardInputReplacesButDoesNotShrink() {
        Object[] run = {"run", "-", "--stdin-name", "sales.csv", "--name", "sales", "--out", lake.out()};
        piping(MONDAY, run).exits(0);
        piping(TUESDAY, run).exits(0);
        assertThat(piping("id,customer\n", run).exits(1).err()).contains("allowShrink");
        assertThat(ids()).containsExactly("4", "5", "6");
    }

    @Test
    void theFunctionReportsAHoldWithoutRetryAndTakesAccept() throws IOException {
        String call = "{\"bucket\": \"inbox\", \"key\": \"sales/a.csv\"%s}";
        lake.write("in/sales/a.csv", MONDAY);
        invoke(call.formatted("")).exits(0);
        lake.write("in/sales/a.csv", TUESDAY);
        CommandRun announced = invoke("""
                {"Records": [{"s3": {"bucket": {"name": "inbox"}, "object": {"key": "sales/a.csv", "size": 9}}}]}""");
        assertThat(announced.out()).contains("failed", "held (unrelated)");
        assertThat(announced.err()).contains("\"Failures\"");
        assertThat(announced.out() + announced.err()).doesNotContain("Secretia", "Retryable");
        assertThat(invoke(call.formatted("")).exits(1).err()).contains("held (unrelated)");
        assertThat(ids()).containsExactly("1", "2", "3");
        invoke(call.formatted(", \"accept\": true")).exits(0);
        assertThat(ids()).containsExactly("4", "5", "6");
    }
}
