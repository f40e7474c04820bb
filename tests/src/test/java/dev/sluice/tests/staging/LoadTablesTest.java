package dev.sluice.tests.staging;

import static dev.sluice.tests.support.CommandRun.sluice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The tables that a load creates, alters, adopts or refuses to touch. */
class LoadTablesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void everyTypeArrivesExactly(Server server) throws IOException {
        LoadedLake lake = new LoadedLake(folder, server);
        lake.feed("""
                columns:
                  - {name: s, type: string}
                  - {name: b, type: boolean}
                  - {name: i, type: int}
                  - {name: l, type: long}
                  - {name: f, type: float}
                  - {name: d, type: double}
                  - {name: n, type: "decimal(38,10)"}
                  - {name: day, type: date}
                  - {name: t, type: time}
                  - {name: ts, type: timestamp}
                  - {name: at, type: instant}
                  - {name: raw, type: bytes, storage: base64}
                """);
        lake.publish("a.csv", """
                s,b,i,l,f,d,n,day,t,ts,at,raw
                "Zü😀\\\t' ",true,-2147483648,9223372036854775807,1.25,0.1234567890123456,1234567890123456789012345678.0123456789,1500-03-01,23:59:59.5,2025-03-30T02:30:00.123456,2999-01-01T01:00:00.000001+01:00,AP8=
                x,,,,,,,,,,,
                """);

        lake.load().exits(0);

        String utc = server == Server.MARIADB
                ? "timestamp '2999-01-01 00:00:00.000001'"
                : "timestamp with time zone '2999-01-01 00:00:00.000001+00'";
        assertThat(lake.rows(
                        "select \"s\", \"i\", \"l\", \"f\", \"d\", \"n\", \"t\", \"raw\" from \"shop\" where \"b\" and \"day\" = date '1500-03-01'"
                                + " and \"ts\" = timestamp '2025-03-30 02:30:00.123456' and \"at\" = " + utc))
                .containsExactly(
                        "Zü😀\\\t' |-2147483648|9223372036854775807|1.25|0.1234567890123456|1234567890123456789012345678.0123456789|"
                                + lake.files
                                        .query("select t from {shop} where b")
                                        .get(0) + "|00ff");
        assertThat(lake.rows("select \"b\", \"n\", \"at\", \"raw\" from \"shop\" where \"s\" = 'x'"))
                .containsExactly("NULL|NULL|NULL|NULL");
    }

    @ParameterizedTest
    @EnumSource
    void aListIsAnArrayOrJson(Server server) throws IOException {
        LoadedLake lake = new LoadedLake(folder, server);
        lake.feed("entries: {groupTags: e}");
        lake.publish("a.xml", "<r><e><tag>a,b</tag><tag>c</tag></e></r>");

        lake.load("--table", "shop=entries").exits(0);

        assertThat(lake.rows("select * from \"entries\"").get(0))
                .contains(server == Server.POSTGRES ? "{\"a,b\",c}" : "[\"a,b\",\"c\"]");
    }

    @ParameterizedTest
    @EnumSource
    void awkwardNamesStayDistinct(Server server) throws IOException {
        LoadedLake lake = new LoadedLake(folder, server);
        String tooLong = "é".repeat(300);
        lake.publish(
                "a.csv",
                "select,Name,NAME,xmin,_sluice_source_id,a`b?];--😀," + tooLong + "1," + tooLong
                        + "2\n1,2,3,4,5,6,7,8\n");
        lake.load("--schema", "odd one").exits(0);
        lake.publish(
                "b.csv",
                "select,Name,NAME,xmin,_sluice_source_id,a`b?];--😀," + tooLong + "1," + tooLong + "2," + tooLong
                        + "3\n9,2,3,4,5,6,7,8,77\n");

        lake.load("--schema", "odd one").exits(0);

        List<String> rows = lake.rows("select * from \"odd one\".\"shop\" order by \"select\"");
        assertThat(rows.get(0)).startsWith("1|2|3|4|5|6|7|8|").endsWith("|NULL");
        assertThat(rows.get(1)).startsWith("9|2|3|4|5|6|7|8|").endsWith("|77");
        if (server == Server.MARIADB) {
            // There a schema is a database of its own, which would outlive this test.
            lake.sql("drop schema `odd one`");
        }
    }

    @Test
    void mariaDbTakesHundredsOfTextColumns() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.MARIADB);
        lake.publish(
                "a.csv",
                IntStream.range(0, 500).mapToObj(i -> "c" + i).collect(Collectors.joining(",")) + "\n"
                        + "x,".repeat(499) + "y\n");

        lake.load().exits(0);

        assertThat(lake.rows("select c499 from shop")).containsExactly("y");
    }

    @ParameterizedTest
    @EnumSource
    void columnsAreWidenedRenamedRetypedAndDropped(Server server) throws IOException {
        LoadedLake lake = new LoadedLake(folder, server);
        lake.feed(
                "columns: [{name: id, type: int}, {name: qty, type: int}, {name: code, type: int}, {name: day, type: string}, {name: note, type: string}]");
        lake.publish("a.csv", "id,qty,code,day,note\n1,2,007,2025-01-02,x\n");
        lake.load().exits(0);
        lake.sql("alter table \"shop\" add \"mine\" int");
        lake.feed(
                "columns: [{name: key, from: id, type: long}, {name: qty, type: 'decimal(12,2)'}, {name: code, type: string}, {name: day, type: date}, {name: note, drop: true}]");
        assertThat(lake.load().exits(0).out()).as("before the lake has changed").startsWith("shop: 0 sources loaded");
        lake.command("replay").exits(0);
        lake.publish("b.csv", "id,qty,code,day,note\n9000000000,2.25,A1,2025-01-03,y\n");

        assertThat(lake.load().exits(0).out())
                .contains("renamed column id to key", "column qty is now decimal(12,2)", "dropped column note");

        assertThat(lake.rows("select \"key\", \"qty\", \"code\", \"day\", \"mine\" from \"shop\" order by 1"))
                .containsExactly("1|2.00|007|2025-01-02|NULL", "9000000000|2.25|A1|2025-01-03|NULL");
        assertThat(lake.load().exits(0).out()).startsWith("shop: 0 sources loaded");
    }

    @ParameterizedTest
    @EnumSource
    void aRenamedTableTakesThePlaceOfTheOldOne(Server server) throws IOException {
        LoadedLake lake = withLineRenamed(server);

        assertThat(lake.load().exits(0).out()).contains("line, which the feed no longer has");

        assertThat(lake.rows("select \"sku\" from \"item\" order by 1")).containsExactly("a", "b");
        assertThatThrownBy(() -> lake.rows("select * from \"line\"")).hasStackTraceContaining("line");
        assertThat(lake.load().exits(0).out()).startsWith("shop: 0 sources loaded");
    }

    @ParameterizedTest
    @EnumSource
    void aNewColumnDoesNotTakeOverOneThatTheUserHasFilled(Server server) throws IOException {
        LoadedLake lake = new LoadedLake(folder, server);
        lake.publish("a.csv", "id,name\n1,Ann\n");
        lake.load().exits(0);
        lake.sql("alter table \"shop\" add \"state\" varchar(9) default 'checked'");
        lake.publish("b.csv", "id,name,state\n2,Bo,Ohio\n");

        assertThat(lake.load().exits(2).err()).contains("column state", "values that no load wrote");

        lake.sql("alter table \"shop\" rename column \"state\" to \"review\"");
        lake.load().exits(0);
        assertThat(lake.rows("select \"id\", \"state\", \"review\" from \"shop\" order by 1"))
                .containsExactly("1|NULL|checked", "2|Ohio|checked");
    }

    @Test
    void aColumnThatReturnsAfterAFailedLoadHasItsOldValues() throws IOException {
        LoadedLake lake = withNameRemoved("parquet");
        lake.sql("alter table shop add constraint closed check (id < 0) not valid");
        assertThat(lake.load().exits(1).out()).contains("dropped column name");
        lake.sql("alter table shop drop constraint closed");
        lake.feed("unknown: ignore\ncolumns: [{name: id, type: int}, {name: name}]");
        lake.publish("c.csv", "id,name,city\n3,Cy,Ulm\n");

        lake.load().exits(0);

        assertThat(lake.rows("select id, name from shop order by 1")).containsExactly("1|Ann", "2|NULL", "3|Cy");
    }

    @Test
    void anIcebergColumnThatReturnsUnderAnotherNameHasItsOldValues() throws IOException {
        LoadedLake lake = withNameRemoved("iceberg");
        lake.load().exits(0);
        lake.feed(
                "unknown: ignore\ncolumns: [{name: id, type: int}, {name: who, from: name}]\noutput: {format: iceberg}");
        lake.publish("c.csv", "id,name,city\n3,Cy,Ulm\n");
        lake.command("compact").exits(0);

        assertThat(lake.load().exits(0).out()).contains("2 sources loaded");

        assertThat(lake.rows("select id, who from shop order by 1")).containsExactly("1|Ann", "2|NULL", "3|Cy");
    }

    @Test
    void aFeedThatSharesATableRefillsAColumnThatItsCreatorHasReplaced() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.POSTGRES);
        lake.feed("columns: [{name: id, type: int}, {name: n, type: long}]");
        lake.publish("a.csv", "id,n\n1,10\n");
        lake.load().exits(0);
        Path out = lake.files.out();
        sluice("run", lake.files.write("b.csv", "id,n\n2,20\n"), "--name", "web", "--out", out)
                .exits(0);
        Object[] loadWeb = {
            "load", "--feed", "web", "--out", out, "--to", lake.db.url(), "--adopt", "--table", "web=shop"
        };
        sluice(loadWeb).exits(0);
        lake.feed("columns: [{name: id, type: int}, {name: n, type: int}]");
        lake.command("replay").exits(0);

        assertThat(lake.load().exits(0).out()).contains("dropped column n");
        sluice(loadWeb).exits(0);

        assertThat(lake.rows("select id, n from shop order by 1")).containsExactly("1|10", "2|20");
    }

    /** The database has the first file with its column name, and the lake has since taken a second without it. */
    private LoadedLake withNameRemoved(String format) throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.POSTGRES);
        String settings = "unknown: ignore\noutput: {format: " + format + "}\n";
        lake.feed(settings + "columns: [{name: id, type: int}, {name: name}]");
        lake.publish("a.csv", "id,name,city\n1,Ann,Kiel\n");
        lake.load().exits(0);
        lake.feed(settings + "columns: [{name: id, type: int}]");
        lake.publish("b.csv", "id,name,city\n2,Bo,Jena\n");
        return lake;
    }

    @Test
    void aFormerTableStaysWhileAViewOrRowsOfTheUserNeedIt() throws IOException {
        LoadedLake lake = withLineRenamed(Server.POSTGRES);
        lake.sql("create view mine as select sku from line");
        assertThat(lake.load().exits(0).out()).contains("public.line, which is empty and could not be dropped");

        lake.sql("drop view mine", "insert into line (sku) values ('own')");
        lake.load().exits(0);
        assertThat(lake.rows("select sku from line")).containsExactly("own");
    }

    @Test
    void aRenamedTableCanGoOnUnderItsOldName() throws IOException {
        LoadedLake lake = withLineRenamed(Server.H2);

        assertThat(lake.load("--table", "item=line").exits(0).out()).doesNotContain("created", "dropped");
        lake.order(2, "Bo", "c");
        lake.load().exits(0);

        assertThat(lake.lines()).containsExactly("Ann|a", "Ann|b", "Bo|c");
    }

    /** The database has the table as line, and the lake has since renamed it to item. */
    private LoadedLake withLineRenamed(Server server) throws IOException {
        LoadedLake lake = new LoadedLake(folder, server);
        lake.order(1, "Ann", "a", "b");
        lake.load().exits(0);
        lake.feed("{xml: {}, tables: {line: {name: item}}}");
        lake.command("replay").exits(0);
        return lake;
    }

    @Test
    void aNewColumnAndANewTableMoveOnlyTheNewSource() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.POSTGRES);
        lake.order(1, "Ann", "a", "b");
        lake.load().exits(0);
        lake.publish(
                "more.xml",
                "<orders><order><no>2</no><customer>Bo</customer><city>Kiel</city><fee><sum>1</sum></fee><fee><sum>2</sum></fee></order></orders>");

        assertThat(lake.load().exits(0).out())
                .contains("created public.fee", "added column city", "1 source loaded with 4 rows");
        assertThat(lake.rows("select city, sum from fee f join \"order\" o on f._parent_id = o._id order by 2"))
                .containsExactly("Kiel|1", "Kiel|2");
    }

    @ParameterizedTest
    @EnumSource
    void anotherTableIsTouchedOnlyIfAdopted(Server server) throws IOException {
        LoadedLake lake = new LoadedLake(folder, server);
        Path file = lake.publish("a.csv", "id,name\n1,Ann\n");
        lake.sql("create table SHOP (ID bigint, NAME varchar(5))", "insert into SHOP values (7, 'own')");

        assertThat(lake.load().exits(2).err()).contains("exists", "--adopt");
        assertThat(lake.rows("select * from SHOP")).containsExactly("7|own");
        lake.load("--schema", "elsewhere", "--table", "shops=x").exits(2);
        assertThatThrownBy(() -> lake.rows("select * from \"sluice_tables\"")).hasStackTraceContaining("sluice_tables");
        assertThatThrownBy(() -> lake.rows("select * from \"sluice_sources\""))
                .hasStackTraceContaining("sluice_sources");
        assertThat(lake.rows("select lower(SCHEMA_NAME) from INFORMATION_SCHEMA.SCHEMATA"))
                .doesNotContain("elsewhere");

        lake.load("--adopt").exits(0);
        lake.publish("b.csv", "id,name\n2,too long\n");
        assertThat(lake.load().exits(1).err()).contains("b.csv: row 1, column name");
        assertThat(lake.rows("select ID, NAME from SHOP order by 1")).containsExactly("1|Ann", "7|own");
        lake.command("retract", file).exits(0);
        lake.load().exits(1);
        assertThat(lake.rows("select ID, NAME from SHOP")).containsExactly("7|own");
    }

    @Test
    void whatWasDroppedIsLoadedAgainAndWhatReplacedItIsLeftAlone() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.H2);
        lake.order(1, "Ann", "a", "b");
        lake.load().exits(0);
        for (String damage : List.of(
                "drop table \"line\"",
                "alter table \"order\" drop column \"customer\"",
                "delete from \"sluice_sources\"",
                "drop table \"sluice_sources\"")) {
            lake.sql(damage);
            lake.load().exits(0);
            assertThat(lake.lines()).as(damage).containsExactly("Ann|a", "Ann|b");
        }

        lake.sql("drop table \"line\"", "create table \"line\" as select 5 x");

        assertThat(lake.load().exits(2).err()).contains("--adopt");
        assertThat(lake.rows("select * from \"line\"")).containsExactly("5");
    }

    @Test
    void anotherLakeDoesNotRemoveTheRows() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.H2);
        lake.publish("a.csv", "id,name\n1,Ann\n");
        lake.load().exits(0);
        LoadedLake other = new LoadedLake(folder.resolve("other"), Server.H2);

        assertThat(other.command("load", "--to", lake.db.url()).exits(2).err()).contains("has published no tables");
        other.publish("b.csv", "id,name\n2,Bo\n");
        assertThat(other.command("load", "--to", lake.db.url()).exits(2).err()).contains("was loaded from the lake");
        assertThat(lake.rows("select \"name\" from \"shop\"")).containsExactly("Ann");
    }

    @Test
    void csvOutputAndWrongCallsAreRefusedWithoutShowingAPassword() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.H2);
        lake.feed("output: {format: csv}");
        lake.publish("a.csv", "id,name\n1,Ann\n");
        String url = "jdbc:postgresql://127.0.0.1:none/db?password=tiger-lily";

        assertThat(lake.load().exits(2).err()).contains("CSV output");
        lake.feed("output: {format: parquet}");
        lake.command("replay").exits(0);
        assertThat(lake.command("load", "--to", url).exits(1).err())
                .contains("cannot load feed shop")
                .doesNotContain("tiger");
        assertThat(sluice("load", url).exits(2).err()).contains("--to JDBC_URL").doesNotContain("tiger");
        assertThat(lake.command("load", "--too=" + url).exits(2).err())
                .contains("unknown option", "--to")
                .doesNotContain("tiger");
        assertThat(sluice("status", "--to", url).exits(2).err()).doesNotContain("tiger");
        assertThat(sluice("load", "--feed", url, "--to", "shop").exits(2).err()).doesNotContain("tiger");
        assertThat(lake.load("--schema", url).exits(2).err()).doesNotContain("tiger");
    }

    @ParameterizedTest
    @EnumSource
    void foreignKeysBetweenAdoptedTablesHoldThroughACorrection(Server server) throws IOException {
        LoadedLake lake = new LoadedLake(folder, server);
        lake.sql(
                "create table \"order\" (\"no\" bigint primary key)",
                "create table \"line\" (\"n\" bigint, foreign key (\"n\") references \"order\" (\"no\"))");
        lake.order(1, "Ann", "a", "b");
        lake.load("--adopt").exits(0);
        lake.order(1, "Bo", "c", "d");

        lake.load().exits(0);

        assertThat(lake.lines()).containsExactly("Bo|c", "Bo|d");
    }

    @ParameterizedTest
    @CsvSource({"MARIADB, instant, 9999-12-31T23:59:59-05:00, datetime", "POSTGRES, string, a~b, 0x00"})
    void aValueThatTheDatabaseLacksFailsByRowAndColumn(Server server, String type, String value, String reason)
            throws IOException {
        LoadedLake lake = new LoadedLake(folder, server);
        lake.feed("columns: [{name: id, type: int}, {name: v, type: " + type + "}]");
        lake.publish("a.csv", "id,v\n1,\n2," + value.replace('~', '\0') + "\n");

        assertThat(lake.load().exits(1).err()).contains("a.csv: row 2, column v", reason);
        assertThat(lake.rows("select * from shop")).isEmpty();
    }

    @Test
    void theNameAloneFindsAFeedThatRanWithAnXsd() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.H2);
        sluice(
                        "run",
                        "examples/orders.xml",
                        "--xsd",
                        "examples/orders.xsd",
                        "--name",
                        "shop",
                        "--out",
                        lake.files.out())
                .exits(0);

        sluice("load", "--feed", "shoq", "--to", lake.db.url(), "--schema", "typo", "--out", lake.files.out())
                .exits(2);
        lake.load().exits(0);

        assertThat(lake.rows("select count(*) from \"line\""))
                .isEqualTo(lake.files.query("select count(*) from {line}"));
        assertThat(lake.rows("select schema_name from information_schema.schemata"))
                .doesNotContain("typo");
    }

    @Test
    void turkishCapitalsDoNotClashInMariaDb() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.MARIADB);
        lake.publish("a.csv", "id,İl,il\n1,İzmir,35\n");

        lake.load().exits(0);

        assertThat(lake.rows("select İl, il_2 from shop")).containsExactly("İzmir|35");
    }

    @Test
    void aDotlessLetterMakesAnotherColumn() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.H2);
        lake.publish("a.csv", "id,sıra,sira\n1,10,20\n");

        lake.load().exits(0);

        assertThat(lake.rows("select * from \"shop\""))
                .singleElement()
                .asString()
                .startsWith("1|10|20");
    }

    @Test
    void aSplitIsRefusedByName() throws IOException {
        LoadedLake lake = new LoadedLake(folder, Server.H2);
        lake.files.write(
                "out/commits/_schemas/shop.json",
                Files.readString(
                        Path.of("tests/src/test/resources/lakes/format-1/lake/commits/_schemas/records.json")));

        assertThat(lake.load().exits(2).err()).contains("'split'").doesNotContain("Did you mean");
    }
}
