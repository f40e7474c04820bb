package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.tests.support.Archives;
import dev.sluice.tests.support.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code key} and {@code deletedWhen}, through the command and DuckDB. */
class CurrentViewsTest {
    private static final String BY_NUMBER = "match: 'd{seq:int}.*'\norderBy: seq\n";

    @TempDir
    Path folder;

    private ViewedLake lake;

    private void feed(String yaml) throws IOException {
        lake = new ViewedLake(folder).feed(yaml);
    }

    private List<String> current(String columns, String table) {
        lake.createViews();
        return Sql.rows("select concat_ws(' ', " + columns + ") from \"" + table + "_current\" order by 1");
    }

    @Test
    void theLatestRowOfEachKeyStaysUnlessItDeletes() throws IOException {
        for (String format : List.of("parquet", "csv")) {
            lake = new ViewedLake(Files.createDirectory(folder.resolve(format)))
                    .feed(BY_NUMBER + "key: [id]\ndeletedWhen: {column: op, equals: D}\noutput: {format: " + format
                            + "}");
            Path newest = lake.run("d10.csv", "id,op,v\n1,U,newer\n2,D,x\n1,,newest\n3,I,back\n");
            lake.run("d9.csv", "id,op,v\n1,I,old\n2,I,old\n3,D,old\n4,I,old\n");
            assertThat(current("id, v", "shop")).containsExactly("1 newest", "3 back", "4 old");
            lake.call("retract", newest).exits(0);
            assertThat(current("id, v", "shop")).containsExactly("1 old", "2 old", "4 old");
        }
    }

    @Test
    void rowsKeepTheirOrderAcrossPieces() throws IOException {
        feed("key: [id]");
        lake.run(
                "big.csv",
                IntStream.range(0, 250_000)
                        .mapToObj(row -> row % 2 + "," + row + "\n")
                        .collect(Collectors.joining("", "id,v\n", "")));
        assertThat(current("id, v", "shop")).containsExactly("0 249998", "1 249999");
    }

    @Test
    void aRowThatLookedLikeASumKeepsItsOrder() throws IOException {
        feed("key: [id]");
        lake.run(
                "big.csv",
                "id,v\n" + "Acme,1\n".repeat(900) + "Total Wines,2\n" + "Acme,1\n".repeat(900) + "Mill,3\nMill,4\n");
        assertThat(current("id, v", "shop")).containsExactly("Acme 1", "Mill 4", "Total Wines 2");
        assertThat(Sql.rows("select id from shop order by _id desc limit 1")).containsExactly("Mill");
        assertThat(Sql.rows("select count(distinct _id) from shop")).containsExactly("1803");
    }

    @Test
    void aLongRowIsStillRejected() throws IOException {
        feed("key: [id]\ndelimited: {header: true}\ncolumns: [{name: id}, {name: v}]");
        lake.run("a.csv", "id,v\n1,a\n1,b,c,d\n2,e\n");
        assertThat(current("id, v", "shop")).containsExactly("1 a", "2 e");
        assertThat(Sql.rows("select concat_ws(' ', status, read, written, rejected) from _receipts"))
                .containsExactly("partial 3 2 1");
    }

    @Test
    void aRowThatLacksAPartOfItsKeyReplacesNoOther() throws IOException {
        feed(
                "match: '{region}-{seq:int}.csv'\norderBy: seq\npartitionBy: [region]\nkey: [region, id]\n"
                        + "deletedWhen: {column: gone, equals: Y}\ncolumns: [{name: id}, {name: v}, {name: gone, type: boolean, trueWords: [Y], falseWords: [N]}]");
        lake.run("eu-1.csv", "id,v,gone\n1,a,N\n,b,N\n,c,N\n2,d,N\n");
        lake.run("us-2.csv", "id,v,gone\n1,e,N\n");
        lake.run("eu-3.csv", "id,v,gone\n2,f,Y\n,g,Y\n");
        assertThat(current("region, id, v", "shop")).containsExactly("eu 1 a", "eu b", "eu c", "us 1 e");
    }

    @Test
    void filesGoByTheTimeAtWhichTheyFirstCame() throws IOException {
        feed("key: [id]");
        Path older = lake.run("z.csv", "id,v\n1,old\n");
        Files.setLastModifiedTime(
                Files.writeString(folder.resolve("a.csv"), "id,v\n1,new\n"),
                FileTime.from(Instant.now().plusSeconds(10)));
        lake.call("run", folder.resolve("a.csv")).exits(0);
        Files.setLastModifiedTime(older, FileTime.from(Instant.now().plusSeconds(20)));
        feed("key: [id]\nsourceColumn: false");
        lake.call("replay").exits(0);
        assertThat(current("v", "shop")).containsExactly("new");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            key: [id]                    | id,v;1,a;2,b;                                                   |
            key: [id]                    | <os><o id="1"><l>a</l><l>b</l></o><o id="2"/></os>              |
            key: [id]                    | id,v;1,a;,b;                                                    | shop
            key: [id]                    | <os><o id="a" v="1"/><o id="" v="2"/></os>                      | o
            key: [id]                    | <os><o id="1"/><o id="2"/><fee n="5"/><fee n="6"/></os>         | fee
            key: [id]                    | <invoice total="9"><l id="1"/><l id="2"/></invoice>             | invoice
            'tables: {l: {key: [sku]}}'  | <os><o n="1"><l sku="a"/><l sku="b"/></o><o n="2"/></os>        | o
            """)
    void aCopyIsHeldUnlessKeysCoverAllItsRows(String key, String lines, String unkeyed) throws IOException {
        feed(key);
        Path copy = Files.copy(lake.run("a", lines.replace(';', '\n')), folder.resolve("b"));
        if (unkeyed == null) {
            lake.call("run", copy).exits(0);
            return;
        }
        assertThat(lake.call("run", copy).exits(1).err())
                .contains("held (duplicate)", "some rows of " + unkeyed + " have none");
        lake.call("replay").exits(1);
        lake.createViews();
        assertThat(Sql.rows("select count(distinct _source) from " + unkeyed)).containsExactly("1");
    }

    @Test
    void onlyMembersWithAKeyMayRepeat() throws IOException {
        String key = "match: '*'\ntables: {customers: {key: [id]}}\n";
        feed(key);
        lake.call("run", export("a.zip", "A,1")).exits(0);
        lake.call("run", export("b.zip", "B,2")).exits(0);
        assertThat(lake.call("run", export("c.zip", "B,2")).exits(1).err()).contains("some rows of sales have none");
        assertThat(current("id, name", "customers")).containsExactly("1 Ann");
        assertThat(Sql.rows("select sku from sales order by 1")).containsExactly("A", "B");

        feed(key + "lookups: [sales.csv]");
        lake.call("replay").exits(0);
        lake.createViews();
        assertThat(Sql.rows("select sku from sales order by 1")).containsExactly("A", "B", "B");
    }

    @Test
    void oneTableOfAnArchiveCanHaveAKeyAndAnOrder() throws IOException {
        feed(BY_NUMBER + "tables: {sales: {key: [sku]}}\nlookups: [customers.csv]");
        lake.call("run", export("d2.zip", "A,2")).exits(0);
        lake.call("run", export("d1.zip", "A,1")).exits(0);
        assertThat(current("sku, qty", "sales")).containsExactly("A 2");
    }

    private Path export(String name, String sale) throws IOException {
        return Files.write(
                folder.resolve(name),
                Archives.zip("customers.csv", "id,name\n1,Ann\n", "sales.csv", "sku,qty\n" + sale + "\n"));
    }

    @Test
    void childrenFollowTheirParent() throws IOException {
        feed(BY_NUMBER + "key: [id]\ndeletedWhen: {column: op, equals: [D, X]}");
        lake.run("d1.xml", """
                <orders>
                  <order id="1" op="I"><line sku="a"><tag>t1</tag><tag>t2</tag></line><line sku="b"/></order>
                  <order id="2" op="I"><line sku="c"><tag>t3</tag></line></order>
                  <order id="3" op="I"><line sku="d"><tag>t4</tag></line></order>
                </orders>""");
        lake.run("d2.xml", """
                <orders><order id="1" op="U"><line sku="e"><tag>t5</tag></line></order>
                <order id="2" op="X"><line sku="f"/></order></orders>""");
        assertThat(current("id", "order")).containsExactly("1", "3");
        assertThat(current("sku", "line")).containsExactly("d", "e");
        assertThat(current("tag", "tag")).containsExactly("t4", "t5");
        assertThat(lake.call("describe", "--as", "athena").exits(0).out())
                .contains(
                        "VIEW \"shop_order_current\"",
                        "IN (SELECT _id FROM \"shop_order_current\")",
                        "VIEW \"shop__receipts\"");
    }

    @Test
    void aSharedOrRecursiveChildLosesOnlyTheRowsBelowAnOldParent() throws IOException {
        Files.writeString(folder.resolve("d.xsd"), """
                <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
                  <xs:element name="part"><xs:complexType>
                    <xs:sequence><xs:element ref="part" minOccurs="0" maxOccurs="unbounded"/></xs:sequence>
                    <xs:attribute name="n" type="xs:string"/></xs:complexType></xs:element>
                  <xs:element name="d"><xs:complexType><xs:sequence>
                    <xs:element ref="part" minOccurs="0" maxOccurs="unbounded"/>
                    <xs:element name="item" maxOccurs="unbounded"><xs:complexType>
                      <xs:sequence><xs:element ref="part" minOccurs="0" maxOccurs="unbounded"/></xs:sequence>
                      <xs:attribute name="id" type="xs:int"/></xs:complexType></xs:element>
                  </xs:sequence></xs:complexType></xs:element>
                </xs:schema>""");
        feed(BY_NUMBER + "xml: {schema: d.xsd, root: d}\ntables: {item: {key: [id]}}");
        lake.run(
                "d1.xml",
                "<d><part n='loose'/><item id='1'><part n='old'><part n='older'/></part></item>"
                        + "<item id='bad'><part n='orphan'/></item></d>");
        lake.run("d2.xml", "<d><item id='1'><part n='new'><part n='newer'/></part></item></d>");
        assertThat(current("n", "part")).containsExactly("loose", "new", "newer");
    }

    @Test
    void entriesAndFixedWidthsHaveKeysToo() throws IOException {
        feed("key: [id]\nentries: {groupTags: [e]}\ncolumns: [{name: id, from: d@e@id}, {name: v, from: d@e@v}]");
        lake.run("a.xml", "<d><e><id>1</id><v>z</v></e><e><id>1</id><v>a</v></e></d>");
        assertThat(current("id, v", "shop")).containsExactly("1 a");
        lake = new ViewedLake(Files.createDirectory(folder.resolve("fixed")))
                .feed("key: [id]\nfixed: {}\ncolumns: [{name: id, width: 1}, {name: v, width: 1}]");
        lake.run("a.txt", "1z\n2y\n1b\n1a\n2c\n");
        assertThat(current("id, v", "shop")).containsExactly("1 a", "2 c");
    }

    @Test
    void aKeyThatComesLaterNeedsAReplayButNoSources() throws IOException {
        feed("match: 'd{seq:int}.*'");
        Files.delete(lake.run("d2.csv", "id,v\n1,b\n1,c\n"));
        feed(BY_NUMBER + "key: [id]");
        lake.run("d1.csv", "id,v\n1,a\n");
        assertThatThrownBy(() -> current("v", "shop")).hasStackTraceContaining("Run sluice replay");
        lake.call("replay").exits(0);
        assertThat(current("v", "shop")).containsExactly("c");
    }

    @Test
    void filesOfTheSameTimeGoByTheNumbersInTheirNames() throws IOException {
        feed("key: [id]\nsourceColumn: false");
        for (int number = 5; number <= 12; number++) {
            Path file = Files.writeString(folder.resolve("d" + number + ".csv"), "id,v\n1," + number + "\n");
            lake.call("run", Files.setLastModifiedTime(file, FileTime.fromMillis(1_700_000_000_000L)))
                    .exits(0);
        }
        assertThat(current("v", "shop")).containsExactly("12");
    }

    @Test
    void aRepairedLineOfJsonKeepsItsPlace() throws IOException {
        feed("key: [id]");
        lake.run("a.jsonl", """
                {"id": 1, "v": "first"}
                {"id": 1, "v": "latest"
                {"id": 2, "v": "first"
                {"id": 2, "v": "latest"}
                """);
        repair(rejects -> rejects.replaceAll("(latest|first)\"\"\"", "$1\"\"}\""));
        assertThat(current("id, v", "shop")).containsExactly("1 latest", "2 latest");
    }

    @Test
    void rowsOfUnknownOrderFailTheViewOnlyWhileOneOfThemIsTheLatest() throws IOException {
        String columns = "columns: [{name: id, type: int}, {name: v, type: int}]\n";
        feed("match: 'd{seq:int}.*'\n" + columns);
        Path file = lake.run("d1.csv", "id,v\n0,0\n1,oops\n1,2\n2,oops\n3,3\n");
        repair(rejects -> rejects.replace(",oops,", ",7,"));
        Files.delete(file);
        feed(BY_NUMBER + columns + "key: [id]");
        lake.call("replay").exits(0);
        assertThatThrownBy(() -> current("id, v", "shop")).hasStackTraceContaining("their order is unknown");

        lake.run("d2.csv", "id,v\n1,9\n");
        assertThat(current("id, v", "shop")).containsExactly("0 0", "1 9", "2 7", "3 3");
    }

    @Test
    void aRejectThatBecameARowBeforeTheKeyCameHasNoPlaceEither() throws IOException {
        String columns = "match: 'd{seq:int}.*'\ncolumns: [{name: id, type: int}, {name: n, type: TYPE}]\n";
        feed(columns.replace("TYPE", "int"));
        Files.delete(lake.run("d1.csv", "id,n\n1,5000000000\n1,7\n2,1\n2,2\n3,6000000000\n"));
        for (String later : List.of("", "sourceColumn: file", "orderBy: seq\nkey: [id]")) {
            feed(columns.replace("TYPE", "long") + later);
            lake.call("replay").exits(0);
        }
        assertThatThrownBy(() -> current("id, n", "shop")).hasStackTraceContaining("their order is unknown");

        lake.run("d2.csv", "id,n\n1,9\n");
        assertThat(current("id, n", "shop")).containsExactly("1 9", "2 2", "3 6000000000");
    }

    @Test
    void aRowWithTheLineAndValueOfARepairedOneIsNotTakenForTheLatest() throws IOException {
        String fields =
                "json: {fields: [{path: '', table: shop}, {path: /id, column: id}, {path: /n, column: n, type: TYPE}]}\n";
        feed(fields.replace("TYPE", "int"));
        Path file = lake.run("a.json", """
                [{"id": 1, "n": 5000000000}, {"id": 1, "n": 7}, {"id": 2, "n": 5000000000}]
                """);
        repair(rejects -> rejects.replaceFirst("(?s)(.*)5000000000,,", "$15000000000,dismiss,"));
        lake.feed(fields.replace("TYPE", "long")).call("replay").exits(0);
        Files.delete(file);
        lake.feed(fields.replace("TYPE", "long") + "key: [id]").call("replay").exits(0);
        assertThatThrownBy(() -> current("id, n", "shop")).hasStackTraceContaining("their order is unknown");
    }

    @Test
    void aRepairLeavesTheOrderOfOtherTablesKnown() throws IOException {
        String tables = "archive: {a: {columns: [{name: n, type: int}, {name: m}]}, b: {}}\n";
        feed(tables);
        Path file = Files.write(
                folder.resolve("all.zip"),
                Archives.zip("a.csv", "n,m\n1,x\noops,y\n3,z\n", "b.csv", "id,v\n1,old\n1,new\n"));
        lake.call("run", file).exits(3);
        repair(rejects -> rejects.replace(",oops,", ",7,"));
        Files.delete(file);
        feed(tables + "key: [id]");
        lake.call("replay").exits(0);
        assertThat(current("id, v", "b")).containsExactly("1 new");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void membersGoByTheNumbersInTheirNames(boolean sourceColumn) throws IOException {
        feed("key: [id]\nsourceColumn: " + sourceColumn);
        lake.call("run", parts()).exits(0);
        assertThat(current("v", "shop")).containsExactly("12");
    }

    @Test
    void membersOfAnArchiveThatIsGoneAreOrderedOnlyIfItsRowsNameThem() throws IOException {
        feed("sourceColumn: file");
        lake.call("run", parts()).exits(0);
        Files.delete(parts());
        feed("key: [id]");
        lake.call("replay").exits(0);
        assertThat(current("v", "shop")).containsExactly("12");

        lake = new ViewedLake(Files.createDirectory(folder.resolve("bare"))).feed("sourceColumn: false");
        lake.call("run", parts()).exits(0);
        Files.delete(parts());
        assertThat(lake.feed("key: [id]").call("replay").exits(1).err()).contains("orders rows by their member");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parts.zip", "parts.dat"})
    void aSourceColumnThatCameLaterDoesNotOrderTheMembers(String name) throws IOException {
        feed("sourceColumn: false");
        Path file = Files.move(parts(), folder.resolve(name));
        lake.call("run", file).exits(0);
        Files.delete(file);
        lake.feed("sourceColumn: file").call("replay").exits(0);
        assertThat(lake.feed("key: [id]").call("replay").exits(1).err()).contains("orders rows by their member");
    }

    @Test
    void anArchiveWithOneMemberNeedsNoSourceColumn() throws IOException {
        feed("sourceColumn: false");
        Path file = Files.write(folder.resolve("one.zip"), Archives.zip("a.csv", "id,v\n1,old\n1,new\n"));
        lake.call("run", file).exits(0);
        Files.delete(file);
        lake.feed("key: [id]").call("replay").exits(0);
        assertThat(current("v", "shop")).containsExactly("new");
    }

    /** An archive whose members each have a row for the same key, and are not in order. */
    private Path parts() throws IOException {
        String[] members = IntStream.of(7, 12, 8, 10, 9, 11, 6)
                .boxed()
                .flatMap(part -> Stream.of("part" + part + ".csv", "id,v\n1," + part + "\n"))
                .toArray(String[]::new);
        return Files.write(folder.resolve("parts.zip"), Archives.zip(members));
    }

    private void repair(UnaryOperator<String> edit) throws IOException {
        String edited = edit.apply(lake.call("rejects").out());
        lake.call("repair", Files.writeString(folder.resolve("fixed.csv"), edited))
                .exits(0);
    }

    @Test
    void aKeyThatCannotWorkIsRefused() throws IOException {
        Path csv = Files.writeString(folder.resolve("a.csv"), "code,n\na,1\n");
        Path xml = Files.writeString(folder.resolve("a.xml"), "<d id='1'><e id='1'/><e id='2'/></d>");
        Map<String, String> refusals = Map.of(
                "key: [cod]",
                "has no such column",
                "key: [code]\ndeletedWhen: {column: op, equals: D}",
                "'deletedWhen' names 'op'",
                "key: [code]\ndeletedWhen: {column: n, equals: D}",
                "could never match",
                "key: [code]\ncolumns: [{name: code, mask: redact}]",
                "are redacted",
                "deletedWhen: {column: n, equals: 1}",
                "needs a 'key'");
        for (Map.Entry<String, String> refusal : refusals.entrySet()) {
            feed(refusal.getKey());
            assertThat(lake.call("run", csv).exits(2).err()).contains(refusal.getValue());
        }
        feed("key: [id]");
        assertThat(lake.call("run", xml).exits(2).err()).contains("fits several tables: d, e");
    }
}
