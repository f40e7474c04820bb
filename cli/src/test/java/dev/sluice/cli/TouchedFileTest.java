package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A local file above 64 MiB gets a new version when it is touched, though its bytes are the same. */
class TouchedFileTest {
    private static final String FEED = """
            delimited: {delimiter: ",", header: true}
            columns: [{name: id, type: int}, {name: n, type: int}, {name: text, type: string}]
            """;

    @TempDir
    private Path folder;

    private static String large(String first) {
        return "id,n,text\n1," + first + ",a\n" + ("2,2," + "a".repeat(1 << 16) + "\n").repeat(1025);
    }

    private void touch(String name) throws IOException {
        Files.setLastModifiedTime(
                folder.resolve("inbox/" + name), FileTime.from(Instant.now().plusSeconds(60)));
    }

    @Test
    void itKeepsItsRepairsAndGetsThemBackAfterAnotherVersion() throws IOException {
        RepairLake lake = RepairLake.of(folder, FEED + "delivery: replace\n");
        String query = "select n from f where id = 1";
        lake.deliver("a.csv", large("x")).exits(3);
        lake.repair("7").exits(0);

        touch("a.csv");
        lake.command("run", folder.resolve("inbox/a.csv")).exits(0);
        assertThat(lake.rows(query)).containsExactly("7");

        lake.deliver("a.csv", large("5")).exits(0);
        assertThat(lake.rows(query)).containsExactly("5");
        lake.deliver("a.csv", large("x")).exits(0);
        assertThat(lake.rows(query)).containsExactly("7");
    }

    @Test
    void itDoesNotBecomeTheNewestSnapshot() throws IOException {
        RepairLake lake = RepairLake.of(folder, FEED + "delivery: snapshot\nallowShrink: true\n");
        lake.deliver("a.csv", large("1")).exits(0);
        lake.deliver("b.csv", "id,n,text\n1,9,b\n").exits(0);

        for (int again = 0; again < 2; again++) {
            touch("a.csv");
            lake.command("run", folder.resolve("inbox/a.csv")).exits(0);
            assertThat(lake.rows("select n from f")).containsExactly("9");
        }
    }
}
