package dev.sluice.cli;

import static dev.sluice.tests.support.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.tests.support.CommandRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB's views of a table and of its rejects. */
class TableViewsTest {
    private ViewedLake lake;

    @BeforeEach
    void open(@TempDir Path folder) {
        lake = new ViewedLake(folder);
    }

    private void feed(String format, String columns) throws IOException {
        lake.feed("{delimited: {delimiter: ',', header: true}, output: {format: " + format + "}, columns: [" + columns
                + "]}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv", "excel-csv"})
    void everyTypeKeepsItsValue(String format) throws IOException {
        feed(format, """
                {name: s}, {name: '=b', type: boolean}, {name: i, type: int}, {name: l, type: long}, {name: f, type: float},
                {name: d, type: double}, {name: m, type: 'decimal(38,18)'}, {name: day, type: date}, {name: t, type: time},
                {name: ts, type: timestamp}, {name: at, type: instant}""");
        lake.run("a.csv", """
                s,=b,i,l,f,d,m,day,t,ts,at
                "=1+""x"",
                y",true,-1,9007199254740993,1.5,1e-9,12345678901234567890.123456789012345678,2025-03-04,10:11:12,2025-03-04T10:11:12.5,2025-03-04T10:11:12+01:00
                """);
        lake.createViews();

        assertThat(rows("select * exclude (_source) from shop"))
                .containsExactly(
                        "=1+\"x\",\ny|true|-1|9007199254740993|1.5|1e-09|12345678901234567890.123456789012345678|2025-03-04|10:11:12|2025-03-04 10:11:12.5|2025-03-04 09:11:12+00|NULL");
        assertThat(rows("select column_type from (describe shop)"))
                .startsWith(
                        "VARCHAR",
                        "BOOLEAN",
                        "INTEGER",
                        "BIGINT",
                        "FLOAT",
                        "DOUBLE",
                        "DECIMAL(38,18)",
                        "DATE",
                        "VARCHAR",
                        "TIMESTAMP",
                        "TIMESTAMP WITH TIME ZONE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv", "excel-csv"})
    void listsAndBytesKeepTheirValues(String format) throws IOException {
        lake.feed("""
                xml: {}
                output: {format: %s}
                tables:
                  r: {columns: [{name: s, repeated: true}, {name: n, type: 'decimal(30,10)', repeated: true}, {name: b, type: bytes}]}
                """.formatted(format));
        lake.run("a.xml", "<r><s>a</s><n>1</n><b>hi</b></r>");
        lake.run("b.xml", "<r><s>a,\"\\</s><s>NULL</s><n>12345678901234567890.0123456789</n><n>2</n></r>");
        lake.createViews();

        assertThat(rows("select s[1], s[2] is null, n[1], hex(b) from r order by _source"))
                .containsExactly("a|true|1.0000000000|6869", "a,\"\\|false|12345678901234567890.0123456789|NULL");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void columnsRowsAndRejectsThatComeLaterAreShown(String format) throws IOException {
        feed(format, "{name: id, type: int}");
        lake.run("a.csv", "id\n1\n");
        feed(format, "{name: id, type: int}, {name: added, type: date}");
        lake.createViews();
        assertThat(rows("select id, added from shop")).containsExactly("1|NULL");
        assertThat(rows("select _line, _raw from shop_errors")).isEmpty();

        lake.run("b.csv", "id,added\n2,2025-01-02\n-x,2025-01-03\n");

        assertThat(rows("select id, added from shop order by id")).containsExactly("1|NULL", "2|2025-01-02");
        assertThat(rows("select _line, _raw from shop_errors")).containsExactly("3|-x,2025-01-03");
    }

    @Test
    void viewsOfAnEmptyFeedHaveNoRowsAndNeverHideAny() throws IOException {
        feed("parquet", "{name: id, type: int}");
        lake.createViews();
        assertThat(rows("select id + 1 from shop union all select _line from shop_errors"))
                .isEmpty();

        lake.run("a.csv", "id\n1\n");

        assertThatThrownBy(() -> rows("select count(*) from shop")).hasMessageContaining("Create the views again");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void anObjectOfAnotherTypeIsReadExactlyOrNotAtAll(String format, @TempDir Path other) throws IOException {
        feed(format, "{name: n, type: 'decimal(9,4)'}");
        lake.run("a.csv", "n\n1.1234\n");
        lake.createViews();
        ViewedLake wider = new ViewedLake(other)
                .feed("{delimited: {header: true}, output: {format: " + format
                        + "}, columns: [{name: n, type: 'decimal(11,6)'}]}");
        wider.run("b.csv", "n\n1.123456\n");
        try (Stream<Path> objects = Files.list(wider.out().resolve("tables/shop/shop"))) {
            Path object = objects.findFirst().orElseThrow();
            Files.copy(object, lake.out().resolve("tables/shop/shop").resolve(object.getFileName()));
        }

        assertThatThrownBy(() -> rows("select n from shop")).hasMessageContaining("Finish the rebuild");
        assertThatThrownBy(() -> rows("select n from shop where n = 1.123456"))
                .hasMessageContaining("Finish the rebuild");
        feed(format, "{name: n, type: 'decimal(11,6)'}");
        lake.createViews();
        assertThat(rows("select n from shop order by n")).containsExactly("1.123400", "1.123456");
    }

    @Test
    void aStoredNumberIsNotShownAsText() throws IOException {
        feed("parquet", "{name: code, type: int}");
        lake.run("a.csv", "code\n7\n");

        feed("parquet", "{name: code, type: string}");
        lake.createViews();
        assertThatThrownBy(() -> rows("from shop")).hasMessageContaining("code as INTEGER");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void partitionsHaveTheirTrueTypes(String format) throws IOException {
        lake.feed(
                "{match: '{shop}_{day:yyyyMMdd}_{at:yyyyMMddHHmm}.csv', partitionBy: [shop, day, at], delimited: {header: true},"
                        + " output: {format: " + format + "}, columns: [{name: id}]}");
        lake.run("007_20250304_202503041011.csv", "id\n1\n");
        lake.run("NULL_20250305_202503041012.csv", "id\n2\n");
        lake.run("é'%+=_20250306_202503041013.csv", "id\n3\n");
        lake.createViews();

        assertThat(rows("select shop || '.', day + 1, \"at\" from shop order by id"))
                .containsExactly(
                        "007.|2025-03-05|2025-03-04 10:11:00",
                        "NULL.|2025-03-06|2025-03-04 10:12:00",
                        "é'%+=.|2025-03-07|2025-03-04 10:13:00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void namesStayText(String format) throws IOException {
        feed(
                format,
                "{name: 'a\"''); drop view shop; --'}, {name: 名前}, {name: \"two\\nlines\"}, {name: _object}, {name: filename}");
        lake.run("a.csv", "\"a\"\"'); drop view shop; --\",名前,\"two\nlines\",_object,filename\n1,2,3,4,5\n");
        lake.createViews();

        assertThat(ViewedLake.columns("shop")).startsWith("a\"'); drop view shop; --", "名前", "two\\nlines", "_object");
        assertThat(rows("select * exclude (_source, _rescued) from shop")).containsExactly("1|2|3|4|5");
    }

    @Test
    void aTableKeepsANameThatAViewWouldHave() throws IOException {
        lake.run("a.xml", "<all n='0'>" + "<job n='1'/><job_errors n='2'/><job_wide n='3'/>".repeat(2) + "</all>");
        lake.createViews();

        assertThat(rows("select n from job_errors union select n from job_wide order by n"))
                .containsExactly("2", "3");
        assertThat(rows("from job_errors_2")).isEmpty();
        assertThat(rows("select distinct n, all_n from job_wide_2")).containsExactly("1|0");
    }

    @Test
    void aLargeSchemaShowsTheTablesThatHaveRows() throws IOException {
        String elements = IntStream.range(0, 60)
                .mapToObj(n -> "<element name='e" + n + "' minOccurs='0' maxOccurs='9'><complexType><attribute name='a"
                        + n + "'/></complexType></element>")
                .collect(Collectors.joining());
        Files.writeString(
                lake.out().getParent().resolveSibling("large.xsd"),
                "<schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='r'><complexType><sequence>" + elements
                        + "</sequence></complexType></element></schema>");
        lake.feed("xml: {schema: large.xsd}");
        assertThat(lake.call("describe").out()).contains("e59");
        lake.run("a.xml", "<r><e7 a7='x'/></r>");

        for (String form : List.of("text", "mermaid", "duckdb", "athena")) {
            CommandRun call = lake.call("describe", "--as", form).exits(0);
            assertThat(call.out()).contains("e7").doesNotContainPattern("(\\b|_)a59\\b");
            assertThat(call.err()).contains("no rows: 59. Add --all");
            assertThat(lake.call("describe", "--as", form, "--all").out()).containsPattern("(\\b|_)a59\\b");
        }
        lake.createViews();
        assertThat(rows("select e7_a7 from r_wide")).containsExactly("x");
    }
}
