package dev.sluice.cli;

import static dev.sluice.tests.support.CommandRun.sluice;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.aws.s3.Locations;
import dev.sluice.core.input.Source;
import dev.sluice.core.input.SourceFinder;
import dev.sluice.core.input.StoredSource;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.piece.Tuning;
import dev.sluice.core.store.FolderStore;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.run.Extractor;
import dev.sluice.engine.run.Replay;
import dev.sluice.engine.run.ReplayOutcome;
import dev.sluice.tests.support.CommandRun;
import dev.sluice.tests.support.TestLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A replay accounts for every file of its feed, whether it is published or has failed. */
class ReplayRetryTest {
    private static final String NUMBERS =
            "delimited: {delimiter: ',', header: true}\ncolumns: [{name: code, type: int}]\n";
    private static final String TEXT = NUMBERS.replace("int", "string");

    @TempDir
    Path folder;

    private TestLake lake;

    @BeforeEach
    void writeFiles() throws IOException {
        lake = new TestLake(folder);
        lake.write("in/a.csv", "code\n1\n");
        lake.write("in/b.csv", "code\nB\n");
        lake.write("out/feeds/p.yaml", NUMBERS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "delivery: append\n"})
    void aFailedFileIsListedUntilTheFeedTakesIt(String delivery) throws IOException {
        lake.write("out/feeds/p.yaml", NUMBERS + delivery);
        run("in").exits(1);
        assertThat(outcomes(replay().exits(1))).containsExactly("a.csv ok", "b.csv failed");

        lake.write("out/feeds/p.yaml", TEXT + delivery);

        assertThat(outcomes(replay().exits(0))).containsExactly("a.csv ok", "b.csv ok");
        assertThat(codes()).containsExactly("1", "B");
        assertThat(lake.out().resolve("failures")).doesNotExist();
    }

    @Test
    void aFeedWhoseOnlyFileFailedCanBeReplayedInAnotherMode() throws IOException {
        run("in/b.csv").exits(1);
        lake.write("out/feeds/p.yaml", TEXT + "delivery: append\n");

        assertThat(outcomes(replay().exits(0))).containsExactly("b.csv ok");
        assertThat(lake.out().resolve("failures")).doesNotExist();
    }

    @Test
    void aFailedVersionOfAPublishedFileIsListedOnce() throws IOException {
        run("in/a.csv").exits(0);
        lake.write("in/a.csv", "code\nA\n");
        run("in/a.csv").exits(1);

        assertThat(outcomes(replay().exits(1))).containsExactly("a.csv failed");
        assertThat(codes()).containsExactly("1");
    }

    @Test
    void aFailedFileThatIsGoneIsListedUntilItIsRetracted() throws IOException {
        run("in").exits(1);
        Files.delete(folder.resolve("in/b.csv"));

        assertThat(replay().exits(1).err()).contains("b.csv: the version that failed is no longer there");
        sluice("retract", folder.resolve("in/b.csv"), "--out", lake.out());
        assertThat(outcomes(replay().exits(0))).containsExactly("a.csv ok");
    }

    @Test
    void heldFilesAreListedAndStayHeldUntilTheFeedAllowsThem() throws IOException {
        lake.write("in/b.csv", "code\n2\n3\n4\n");
        run("in").exits(0);
        lake.write("in/copy.csv", "code\n1\n");
        lake.write("in/b.csv", "code\n7\n8\n9\n");
        run("in").exits(1);
        lake.write("out/feeds/p.yaml", NUMBERS + "allowShrink: true\n");

        CommandRun call = replay().exits(1);

        assertThat(outcomes(call)).containsExactly("a.csv ok", "b.csv failed", "copy.csv failed");
        assertThat(JsonYaml.parseJson("out", call.out().getBytes(UTF_8)).items("files"))
                .extracting(file -> file.text("reason"))
                .containsExactly(null, "unrelated", "duplicate");
        assertThat(codes()).containsExactly("1", "2", "3", "4");

        lake.write("out/feeds/p.yaml", NUMBERS + "delivery: replace\n");
        assertThat(outcomes(replay().exits(1))).containsExactly("a.csv ok", "b.csv ok", "copy.csv failed");
        assertThat(codes()).containsExactly("1", "7", "8", "9");
    }

    @Test
    void aDuplicateWhoseTwinWasRetractedIsPublished() throws IOException {
        run("in/a.csv").exits(0);
        Files.move(folder.resolve("in/a.csv"), folder.resolve("moved.csv"));
        run("moved.csv").exits(1);
        sluice("retract", folder.resolve("in/a.csv"), "--out", lake.out()).exits(0);

        assertThat(outcomes(replay().exits(0))).containsExactly("moved.csv ok");
        assertThat(codes()).containsExactly("1");
    }

    @Test
    void aFailedSplitIsLeftAlone() throws IOException {
        run("in/a.csv").exits(0);
        sluice("split", lake.write("c.xml", "<all><one>"), "--name", "p", "--out", lake.out())
                .exits(1);

        assertThat(outcomes(replay().exits(0))).containsExactly("a.csv ok");
        assertThat(lake.out().resolve("failures/p")).isNotEmptyDirectory();
    }

    @Test
    void anUploadThatAnotherFeedTakesIsNotPublishedInThisOne() throws IOException {
        run("in/a.csv").exits(0);
        lake.write("out/feeds/other.yaml", "match: 'p.*'\nmisspelt: true\n");
        Source upload = StoredSource.ofFile(lake.write("p.csv", "code\n2\n"));
        Extractor function = extractor();
        assertThatThrownBy(() -> function.extract(upload, () -> function.feeds().route(upload.key()), Progress.NONE))
                .isInstanceOf(BadFeedException.class);
        assertThat(replay().exits(1).err()).contains("misspelt");
        lake.write("out/feeds/other.yaml", "match: 'p.*'\n");

        assertThat(replay().exits(1).err()).contains("p.csv: it matches feed other");
        assertThat(codes()).containsExactly("1");
    }

    @Test
    void aSourceThatThrowsAnErrorDoesNotStopTheOthers() throws IOException {
        run("in").exits(1);
        SourceFinder sources = (address, version) -> {
            if (address.endsWith("a.csv")) {
                throw new StackOverflowError();
            }
            return Locations.find(address, version);
        };
        lake.write("in/b.csv", "code\n2\n");
        List<ReplayOutcome> results = new ArrayList<>();

        new Replay(extractor(), sources).run(extractor().feeds().named("p"), results::add);

        assertThat(results.get(0).fault()).isInstanceOf(StackOverflowError.class);
        assertThat(codes()).containsExactly("1", "2");
    }

    private Extractor extractor() {
        return new Extractor(new FolderStore(lake.out()), Tuning.forThreads(1));
    }

    private CommandRun run(String path) {
        return sluice("run", folder.resolve(path), "--feed", "p", "--out", lake.out());
    }

    private CommandRun replay() {
        return sluice("replay", "--feed", "p", "--out", lake.out(), "--json");
    }

    private List<String> codes() {
        return lake.query("select code from {p} order by code");
    }

    private static List<String> outcomes(CommandRun call) {
        return JsonYaml.parseJson("out", call.out().getBytes(UTF_8)).items("files").stream()
                .map(file -> Path.of(file.text("source")).getFileName() + " " + file.text("status"))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyTheRunThatMadeTheFeedGrowSaysSo(boolean gone) throws IOException {
        lake.write("out/feeds/p.yaml", NUMBERS + "evolve: columns\n");
        run("in/a.csv").exits(0);
        Path wider = lake.write("in/b.csv", "code,tax\n2,0.5\n");
        assertThat(run("in/b.csv").exits(0).out()).contains("The feed grew:", "new column: p.tax");
        if (gone) {
            Files.delete(wider);
        }
        lake.write("out/feeds/p.yaml", TEXT + "evolve: columns\n");

        assertThat(sluice("replay", "--feed", "p", "--out", lake.out()).exits(0).out())
                .contains("Earlier rows replaced: 2")
                .doesNotContain("The feed grew");
    }
}
