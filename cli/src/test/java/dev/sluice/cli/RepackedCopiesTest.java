package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.support.Archives;
import dev.sluice.tests.support.CommandRun;
import dev.sluice.tests.support.TestWorkbook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Archives and workbooks whose bytes are new, and whose data is published. */
class RepackedCopiesTest {
    private static final String SALES = "id,n\n1,10\n2,20\n3,30\n";
    private static final String DUPLICATE = "held (duplicate)";

    @TempDir
    private Path folder;

    private RepairLake lake;

    @BeforeEach
    void makeLake() throws IOException {
        lake = RepairLake.of(folder, "{}");
    }

    private CommandRun deliver(String name, byte[] content) throws IOException {
        return lake.command("run", Files.write(folder.resolve(name), content));
    }

    private static TestWorkbook sales(String sheet, int first) {
        return TestWorkbook.of(sheet).row("id", "n").row(first, 10).row(2, 20);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "id,n\n"})
    void aMemberWithoutRowsMakesNoDifference(String content) throws IOException {
        lake.deliver("a.csv", SALES).exits(0);

        assertThat(deliver("b.zip", Archives.zip("part-0.csv", SALES, "part-1.csv", content))
                        .exits(1)
                        .err())
                .contains(DUPLICATE);
        assertThat(lake.rows("select count(*) from f")).containsExactly("3");
    }

    @Test
    void workbooksAreComparedByTheirCells() throws IOException {
        deliver("a.xlsx", sales("March", 1).bytes()).exits(0);
        byte[] copy = sales("Copy", 1)
                .sheet("April")
                .row("id", "n")
                .hiddenSheet("Lists")
                .row("x")
                .bytes();

        assertThat(deliver("b.xlsx", copy).exits(1).err()).contains(DUPLICATE);
        assertThat(deliver("c.zip", Archives.zip("b.xlsx", new String(copy, ISO_8859_1)))
                        .exits(1)
                        .err())
                .contains(DUPLICATE);
        deliver("d.xlsx", sales("March", 7).bytes()).exits(0);
        assertThat(lake.rows("select id from f order by id")).containsExactly("1", "2", "2", "7");
    }

    @Test
    void anAcceptedCopyMayBePackedAgain() throws IOException {
        lake.deliver("a.csv", SALES).exits(0);
        deliver("b.zip", Archives.zip("b.csv", SALES)).exits(1);
        lake.command("run", folder.resolve("b.zip"), "--accept").exits(0);

        deliver("b.zip", Archives.zip("b.csv", SALES, "README", "Sent again.")).exits(0);
        assertThat(lake.rows("select count(*) from f")).containsExactly("6");
    }

    @Test
    void packingAgainDoesNotRemoveMostRowsWithTheirRepairs() throws IOException {
        lake.feed("columns: [{name: id, type: int}, {name: n, type: int}]");
        String bad = "id,n\n1,10\n2,x\n3,y\n";
        deliver("a.zip", Archives.zip("a.csv", bad)).exits(3);
        lake.repair("20", "30").exits(0);

        assertThat(deliver("a.zip", Archives.zip("a.csv", bad, "README", "Sent again."))
                        .exits(1)
                        .err())
                .contains("held (shrinks)");
        assertThat(lake.rows("select n from f order by id")).containsExactly("10", "20", "30");
    }
}
