package dev.sluice.cli;

import static dev.sluice.tests.support.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.tests.support.Archives;
import dev.sluice.tests.support.CommandRun;
import dev.sluice.tests.support.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** While a feed grows or is rebuilt, its views give the right answer or none. */
class ChangingFeedViewsTest {
    @TempDir
    Path folder;

    private ViewedLake lake;

    @BeforeEach
    void open() {
        lake = new ViewedLake(folder);
    }

    private List<String> view(String query) {
        lake.createViews();
        return rows(query);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void queriesFailUntilARebuildIsFinished(String format) throws IOException {
        String feed = "{output: {format: " + format + "}, columns: [{name: id}, {name: day, type: date, format: %s}]}";
        String content = "id,day\n1,01/02/2025\n";
        Path file = lake.feed(feed.formatted("dd/MM/yyyy")).run("a.csv", content);
        lake.createViews();
        Files.delete(file);

        lake.feed(feed.formatted("MM/dd/yyyy")).call("replay").exits(1);

        assertThatThrownBy(() -> rows("select count(*) from shop")).hasMessageContaining("is unfinished");
        Sql.run("SET VARIABLE sluice_allow_unfinished = true");
        try {
            assertThat(rows("select day from shop")).containsExactly("2025-02-01");
        } finally {
            Sql.run("RESET VARIABLE sluice_allow_unfinished");
        }
        Files.writeString(file, content);
        lake.call("replay").exits(0);
        assertThat(rows("select day from shop")).containsExactly("2025-01-02");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void aViewFromBeforeARenamingFails(String format) throws IOException {
        String feed = "{output: {format: " + format + "}, columns: [{name: id}, {name: %s}]}";
        lake.feed(feed.formatted("town")).run("a.csv", "id,town\n1,Ulm\n");
        assertThat(view("select town from shop")).containsExactly("Ulm");

        lake.feed(feed.formatted("city, from: town")).call("replay").exits(0);

        assertThatThrownBy(() -> rows("select town from shop"))
                .hasMessageMatching("(?s).*(other column names|has no column town).*");
        assertThat(view("select city from shop")).containsExactly("Ulm");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        output: {format: parquet} | output: {format: iceberg}       | shop
        output: {format: iceberg} | output: {format: parquet}       | shop
        output: {format: parquet} | tables: {shop: {name: outlets}} | outlets
        """)
    void aViewOfATableThatHasYetToMoveFailsInsteadOfBeingEmpty(String before, String after, String table)
            throws IOException {
        lake.feed(before).run("a.csv", "id,town\n1,Ulm\n");
        lake.feed(after);
        assertThatThrownBy(() -> view("select count(*) from " + table)).hasMessageContaining("Run sluice replay");

        lake.call("replay").exits(0);
        assertThat(view("select town from " + table)).containsExactly("Ulm");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        parquet | {name: code}               | {name: code, drop: true}
        csv     | {name: code}               | {name: code, drop: true}
        parquet | {name: code}               | {name: code, mask: redact}
        csv     | {name: code}               | {name: code, mask: redact}
        parquet | {name: code, type: string} | {name: code, mask: redact}
        csv     | {name: code, type: string} | {name: code, mask: redact}
        parquet | {name: code, mask: redact} | {name: code, type: string}
        csv     | {name: code, mask: redact} | {name: code, type: string}
        parquet | {name: code, type: int}    | {name: code, type: string}
        csv     | {name: code, type: int}    | {name: code, type: string}
        parquet | {name: code, type: string} | {name: code, type: int}
        csv     | {name: code, type: string} | {name: code, type: int}
        parquet | {name: code}, {name: day}  | {name: day}
        csv     | {name: code}, {name: day}  | {name: day}
        """)
    void aViewFromBeforeAColumnChangedFails(String format, String before, String after) throws IOException {
        String feed = "{output: {format: " + format + "}, unknown: ignore, columns: [{name: id}, %s]}";
        lake.feed(feed.formatted(before)).run("a.csv", "id,code,day\n1,007,2025-01-02\n");
        assertThat(view("select count(code) from shop")).containsExactly("1");

        lake.feed(feed.formatted(after)).call("replay").exits(0, 3);

        assertThatThrownBy(() -> rows("select code from shop")).hasMessageContaining("views again");
        assertThat(view("select id from shop")).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void aViewFailsOnceARunHasDroppedItsColumn(String format) throws IOException {
        String feed = "{output: {format: " + format + "}, columns: [{name: id}, {name: town, drop: %s}]}";
        lake.feed(feed.formatted(false)).run("a.csv", "id,town\n1,Ulm\n");
        lake.createViews();

        lake.feed(feed.formatted(true)).run("b.csv", "id,town\n2,Gera\n");

        assertThatThrownBy(() -> rows("select town from shop")).hasMessageContaining("has no column town");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void aViewWithANewMaskFailsUntilTheReplay(String format) throws IOException {
        String feed = "{output: {format: " + format + "}, columns: [{name: id}, {name: town, %s}]}";
        lake.feed(feed.formatted("type: string")).run("a.csv", "id,town\n1,Ulm\n");
        lake.feed(feed.formatted("mask: redact")).createViews();

        assertThatThrownBy(() -> rows("select town from shop")).hasMessageContaining("another mask for town");
        lake.call("replay").exits(0);
        assertThat(rows("select town from shop")).containsExactly("***");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void aViewFailsOnceATableIsDropped(String format) throws IOException {
        String feed = "{xml: {}, output: {format: " + format + "}%s}";
        String row = "<e><id>1</id><card><n>1</n></card><card><n>2</n></card></e>";
        lake.feed(feed.formatted("")).run("a.xml", "<r>" + row + row + "</r>");
        assertThat(view("select count(*) from card")).containsExactly("4");

        lake.feed(feed.formatted(", tables: {card: {drop: true}}"))
                .call("replay")
                .exits(0);

        assertThatThrownBy(() -> rows("select count(*) from card"))
                .hasMessageMatching("(?s).*(views again|No files found).*");
        assertThat(rows("select count(*) from e")).containsExactly("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void aViewOutlastsNewColumnsAndWiderNumbers(String format) throws IOException {
        String feed = "{output: {format: " + format + "}, columns: [{name: \"it's\", mask: redact}, %s]}";
        lake.feed(feed.formatted("{name: id, type: int}")).run("a.csv", "it's,id\nx,1\n");
        lake.createViews();

        lake.feed(feed.formatted("{name: id, type: long}, {name: tax, optional: true}"))
                .call("replay")
                .exits(0);

        assertThat(rows("select \"it's\", id from shop")).containsExactly("***|1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void aViewOutlastsAListOfWiderNumbers(String format) throws IOException {
        String feed = "{output: {format: " + format
                + "}, entries: {groupTags: e, removePrefix: r@e}, columns: [{name: n, repeated: true, type: %s}]}";
        lake.feed(feed.formatted("int")).run("a.xml", "<r><e><n>1</n><n>2</n></e></r>");
        lake.createViews();

        lake.feed(feed.formatted("long")).call("replay").exits(0);

        assertThat(rows("select n from shop")).containsExactly("[1, 2]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void aViewNeedsNoSchemaRecordAndMayBeAheadOfIt(String format) throws IOException {
        String feed = "{output: {format: " + format + "}, match: '{region}.csv', partitionBy: region,"
                + " delimited: {header: true, delimiter: ','}, encoding: UTF-8, columns: [{name: '$.\"a\"[0]', type: int}%s]}";
        String header = "\"$.\"\"a\"\"[0]\"";
        lake.feed(feed.formatted("")).run("a.csv", header + "\n1\n");
        lake.feed(feed.formatted(", {name: tax, type: string, optional: true}"));
        Sql.run(lake.call("describe", folder.resolve("a.csv"), "--as", "duckdb")
                .exits(0)
                .out());
        assertThat(rows("select region, tax from shop")).containsExactly("a|NULL");

        lake.run("b.csv", header + ",tax\n2,x\n");
        assertThat(rows("select region, tax from shop order by 1")).containsExactly("a|NULL", "b|x");

        Files.move(lake.out().resolve("commits"), folder.resolve("commits"));
        assertThat(rows("select region, tax from shop order by 1")).containsExactly("a|NULL", "b|x");
    }

    @Test
    void aWideningLeavesNoRebuildUnfinished() throws IOException {
        lake.feed("evolve: types").run("a.csv", "id,n\n1,1.25\n");
        Files.delete(folder.resolve("a.csv"));
        lake.run("b.csv", "id,n\n2,1.12345678901\n");

        assertThat(view("select n::double from shop order by id")).containsExactly("1.25", "1.12345678901");
    }

    @Test
    void aReplaySaysThatRowSettingsMissAFileThatIsGone() throws IOException {
        Files.delete(lake.feed("columns: [{name: id}, {name: n}]").run("a.csv", "id,n\n1,1\n2,2\n"));

        CommandRun replay = lake.feed("{delimited: {skipFooter: 1}, columns: [{name: id}, {name: n}]}")
                .call("replay");

        assertThat(replay.exits(0).err()).contains("gone and cannot be read again: 1", "choose rows");
    }

    @Test
    void growthKeepsPartitionsAndAppendedVersions() throws IOException {
        lake.feed("{match: '{region}.csv', partitionBy: region, delivery: append}");
        lake.run("eu.csv", "id,town\n1,Ulm\n");
        lake.run("eu.csv", "id,town,tax\n2,Gera,5\n");
        lake.run("us.csv", "id,town,tax,fee\n3,Troy,6,7\n");
        lake.call("replay").exits(0);

        assertThat(view("select region, id, tax, fee, _rescued from shop order by id"))
                .containsExactly("eu|1|NULL|NULL|NULL", "eu|2|5|NULL|NULL", "us|3|6|7|NULL");
    }

    @Test
    void csvOutputGrowsWhenAskedTo() throws IOException {
        lake.feed("{output: {format: csv}, evolve: columns}").run("a.csv", "id,town\n1,Ulm\n");
        lake.run("b.csv", "tax,id,town\n5,2,Gera\n");

        assertThat(view("select id, town, tax from shop order by id")).containsExactly("1|Ulm|NULL", "2|Gera|5");
    }

    @Test
    void anElementThatGrowthMissedIsTakenInByEvolve() throws IOException {
        // With growth off, the element is rescued, as one is that comes too late in a file that many functions share.
        lake.feed("{xml: {}, evolve: none}").run("a.xml", "<r><e><id>1</id></e><e><id>2</id></e></r>");
        lake.run("b.xml", "<r><e><id>3</id></e><e><id>4</id><late k='x'><n>5</n></late></e></r>");
        lake.feed("xml: {}").call("evolve", "--apply").exits(0);

        Sql.run(CommandRun.sluice("describe", "--feed", "shop", "--as", "duckdb", "--out", lake.out())
                .exits(0)
                .out());
        assertThat(rows("select id, late_n, _rescued from e_wide where id > 2 order by id"))
                .containsExactly("3|NULL|NULL", "4|5|NULL");
    }

    @Test
    void aHeldFileAddsNoColumn() throws IOException {
        lake.run("a.csv", "id,town\n" + "1,Ulm\n2,Jena\n".repeat(50));
        Path shrunk = Files.writeString(folder.resolve("a.csv"), "id,town,tax\n9,Gera,5\n");

        assertThat(lake.call("run", shrunk).err()).contains("held");

        assertThat(view("select count(*) from shop")).containsExactly("100");
        assertThat(ViewedLake.columns("shop")).doesNotContain("tax");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<e><id>%d</id><%s>SECRET</%2$s></e>", "<e %2$s='SECRET'><id>%1$d</id></e>"})
    void aRenamedDroppedElementOrAttributeBecomesNoColumn(String row) throws IOException {
        lake.feed("{xml: {}, tables: {e: {columns: [{from: card, drop: true}]}}}");
        lake.run("a.xml", "<r>" + row.formatted(1, "card") + row.formatted(2, "card") + "</r>");
        Path renamed = Files.writeString(folder.resolve("b.xml"), "<r>" + row.formatted(3, "pan") + "</r>");

        lake.call("run", renamed).exits(3);

        assertThat(view("select id from e")).hasSize(3);
        assertThat(ViewedLake.columns("e")).doesNotContain("pan");
    }

    @Test
    void aRenamedMemberWithADroppedColumnBecomesNoTable() throws IOException {
        lake.feed("{evolve: columns, archive: {towns: {members: towns.csv, columns: [{name: id}, {name: town}]},"
                + " cards: {members: cards.csv, columns: [{name: id}, {name: card, drop: true}]}}}");
        byte[] first = Archives.zip("towns.csv", "id,town\n0,Jena\n", "cards.csv", "id,card\n0,SECRET\n");
        lake.call("run", Files.write(folder.resolve("a.zip"), first)).exits(0);
        Path file = Files.write(
                folder.resolve("b.zip"),
                Archives.zip("towns.csv", "id,town\n1,Ulm\n", "payments.csv", "ref,pan,fee\n1,SECRET,1\n2,SECRET,2\n"));

        lake.call("run", file).exits(3);

        assertThat(lake.out().resolve("tables/shop/payments")).doesNotExist();
        assertThat(view("select town from towns order by id")).containsExactly("Jena", "Ulm");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,card,n,tax\n2,SECRET,2,5\n3,SECRET,X3,6\n",
                "id,pan,n\n2,SECRET,2\n3,SECRET,X3\n",
                "id,card,n,card\n2,SECRET,2,SECRET\n3,SECRET,X3,SECRET\n"
            })
    void droppedValuesAppearNowhere(String later) throws IOException {
        lake.feed("{evolve: columns, columns: [{name: id}, {name: card, drop: true}, {name: n, type: long}]}");
        lake.run("a.csv", "id,card,n\n1,SECRET,1\n");
        lake.run("b.csv", later);

        CommandRun applied = lake.call("evolve", "--apply");

        assertThat(applied.out() + applied.err()).contains("'X3'").doesNotContain("SECRET");
        Sql.run(CommandRun.sluice("describe", "--feed", "shop", "--as", "duckdb", "--out", lake.out())
                .exits(0)
                .out());
        assertThat(rows("from shop")).hasSize(3).noneMatch(row -> row.contains("SECRET"));
        assertThat(rows("from shop_errors")).isEmpty();
    }
}
