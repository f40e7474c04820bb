package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.tests.support.CommandRun;
import dev.sluice.tests.support.LakeSearch;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A published column keeps to one field of the source, whatever names the feed gives to both. */
class ColumnSourcesTest {
    @TempDir
    private Path folder;

    private RepairLake lake;
    private String format = "parquet";
    private int files;

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "iceberg"})
    void aDroppedColumnsNameGoesToAnotherOnlyWithAReplay(String output) throws Exception {
        format = output;
        run("{name: x}", "x,y", "SECRET,a").exits(0);

        CommandRun run = run("{from: x, drop: true}, {name: x, from: y}", "x,y", "SECRET,b");

        assertThat(load().exits(1).err()).contains("masks or drops");
        assertThat(loaded("x")).isEmpty();
        assertThatThrownBy(() -> lake.rows("select x from f")).hasStackTraceContaining("no longer fits its rows");
        assertThat(run.exits(2).err()).contains("column x of table f has values from 'x', which the feed now drops");
        lake.command("replay").exits(0);
        assertEverywhere("x", "a", "b");
        assertThat(LakeSearch.find(lake.lake().out(), List.of("SECRET"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            parquet | {from: x, drop: true} | {name: n, from: y}
            parquet | {from: x, drop: true} | {name: N, from: y}
            parquet | {name: n, from: y}    | {name: n, from: y}
            csv     | {name: n, from: y}    | {name: n, from: y}
            iceberg | {from: x, drop: true} | {name: n, from: y}
            iceberg | {from: x, drop: true} | {name: other, from: [y, n]}
            """)
    void droppedValuesDoNotReturnInSeveralSteps(String output, String second, String third) throws IOException {
        format = output;
        run("{name: n, from: x}", "x,y", "SECRET,a").exits(0);
        run(second, "x,y", "SECRET,b").exits(0);

        assertThat(run("{from: x, drop: true}, " + third, "x,y", "SECRET,c")
                        .exits(2)
                        .err())
                .contains("has values from 'x', which the feed now drops");
    }

    @Test
    void aNewIcebergColumnThatIsNamedLikeADroppedFieldHasNoneOfItsValues() throws Exception {
        format = "iceberg";
        run("{name: n, from: x}", "x,y", "SECRET,a").exits(0);
        run("{from: x, drop: true}", "x,y", "SECRET,b").exits(0);
        run("{from: x, drop: true}, {name: x, from: y}", "x,y", "SECRET,c").exits(0);

        assertEverywhere("x", "null", "null", "c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "iceberg"})
    void swappedColumnsNeedAReplay(String output) throws Exception {
        format = output;
        String swapped = "{name: x, from: y}, {name: y, from: x}";
        run("{name: x}, {name: y}", "x,y", "x1,y1").exits(0);

        assertThat(run(swapped, "x,y", "x2,y2").exits(2).err())
                .contains("has values from 'x', which the feed now reads into column y", "sluice replay");

        lake.command("replay").exits(0);
        run(swapped, "x,y", "x3,y3").exits(0);
        assertEverywhere("x", "y1", "y2", "y3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{name: x, from: y}",
                "{name: x, from: Y}, {name: y, from: z}",
                "{name: x, from: z}, {name: y}, {name: old, from: X}"
            })
    void aColumnDoesNotMoveToAnotherField(String columns) throws IOException {
        run("{name: x}, {name: y}", "x,y,z", "x1,y1,z1").exits(0);

        assertThat(run(columns, "x,y,z", "x2,y2,z2").exits(2).err()).contains("column x of table f has values from");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {from: x, drop: true}, {name: x, from: '@y'}
            {name: x, from: '@y'}, {name: y, from: x}
            """)
    void norDoesAColumnOfXml(String columns) throws IOException {
        String row = "<e y='a'><id>%d</id><x>SECRET</x></e>";
        lake = RepairLake.of(folder, "xml: {}");
        lake.deliver("a.xml", "<r>" + row.formatted(1) + row.formatted(2) + "</r>")
                .exits(0);
        lake.feed("xml: {}\ntables: {e: {columns: [" + columns + "]}}");

        assertThat(lake.deliver("b.xml", "<r>" + row.formatted(3) + row.formatted(4) + "</r>")
                        .exits(2)
                        .err())
                .contains("column x of table e has values from");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "iceberg"})
    void aColumnFollowsAHeaderThatTheSenderRenames(String output) throws Exception {
        format = output;
        run("{name: x}, {name: note}", "x,note", "a,n").exits(0);
        run("{name: x, from: y}, {name: note}", "y,note", "b,n").exits(0);
        run("{name: x, from: [z, y]}, {name: note}", "z,note", "c,n").exits(0);
        run("{name: x}, {name: note, drop: true}", "x,note", "d,n").exits(0);

        assertEverywhere("x", "a", "b", "c", "d");
    }

    @Test
    void aHeaderMayChangeItsPunctuationBesideOneThatIsAlike() throws Exception {
        run("{name: x, from: 'Rate %'}, {from: 'Rate $', drop: true}", "Rate %,Rate $", "a,n")
                .exits(0);
        run("{name: x, from: 'Rate (%)'}, {from: 'Rate $', drop: true}", "Rate (%),Rate $", "b,n")
                .exits(0);

        assertEverywhere("x", "a", "b");
    }

    @ParameterizedTest
    @CsvSource({"parquet, false", "parquet, true", "iceberg, true"})
    void aColumnThatReturnsInAnotherCaseHasItsOldValues(String output, boolean loadedBetween) throws Exception {
        format = output;
        run("{name: x}", "x", "a").exits(0);
        run("", "x", "b").exits(0);
        if (loadedBetween) {
            load().exits(0);
        }
        assertThat(run("{name: X, from: x}", "x", "c").exits(0).err()).doesNotContain("replay");

        assertEverywhere("X", "a", "null", "c");
    }

    @Test
    void aColumnThatReturnsInAnotherCaseKeepsItsType() throws IOException {
        run("{name: x}", "x", "a").exits(0);
        run("", "x", "b").exits(0);

        assertThat(run("{name: X, from: x, type: int}", "x", "3").exits(2).err())
                .contains("was string and is now int");
    }

    /** Gives the feed these columns after an id, and runs a file of one row. */
    private CommandRun run(String columns, String header, String row) throws IOException {
        String feed =
                "unknown: ignore\noutput: {format: " + format + "}\ncolumns: [{name: id, type: int}, " + columns + "]";
        if (files++ == 0) {
            lake = RepairLake.of(folder, feed);
        } else {
            lake.feed(feed);
        }
        return lake.deliver(files + ".csv", "id," + header + "\n" + files + "," + row + "\n");
    }

    private void assertEverywhere(String column, String... values) throws IOException, SQLException {
        assertThat(lake.rows("select coalesce(" + column + ", 'null') from f order by id"))
                .containsExactly(values);
        load().exits(0);
        assertThat(loaded(column)).containsExactly(values);
    }

    private CommandRun load() throws IOException {
        return lake.command("load", "--to", url());
    }

    private String url() {
        return "jdbc:h2:" + folder.resolve("dwh");
    }

    private List<String> loaded(String column) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection database = DriverManager.getConnection(url());
                ResultSet rows = database.createStatement()
                        .executeQuery("select \"" + column + "\" from \"f\" order by \"id\"")) {
            while (rows.next()) {
                values.add(String.valueOf(rows.getString(1)));
            }
        }
        return values;
    }
}
