package dev.sluice.tests.staging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.tree.JsonYaml;
import dev.sluice.core.tree.Node;
import dev.sluice.tests.support.Archives;
import dev.sluice.tests.support.S3Server;
import dev.sluice.tests.support.Sql;
import dev.sluice.tests.support.StrictParquet;
import dev.sluice.tests.support.TestLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Loads with a folder or a bucket on one side. */
class StagingFilesTest {
    private static final String FEED = """
            delimited: {delimiter: ";", header: true}
            columns:
              - {name: id, from: Nummer, type: int}
              - {name: booked, from: Datum, type: date, format: dd.MM.yyyy}
            """;

    @TempDir
    Path folder;

    private TestLake lake;

    @BeforeEach
    void createLake() {
        lake = new TestLake(folder);
    }

    private Staging.Result run(Staging staging) {
        return staging.run("--out", lake.out().toString());
    }

    private Node receipt() throws IOException {
        try (Stream<Path> files = Files.walk(lake.out().resolve("receipts"))) {
            List<Path> receipts =
                    files.filter(file -> file.toString().endsWith(".json")).toList();
            assertThat(receipts).hasSize(1);
            return JsonYaml.parseJson("receipt", Files.readAllBytes(receipts.get(0)));
        }
    }

    @Test
    void aTableIsPublishedAsParquetWithItsTypes() throws IOException {
        Db db = Server.POSTGRES
                .newDatabase()
                .run(
                        "create table t (id int, \"ID\" bigint, amount numeric(30,2), free numeric, seen timestamp, moment timestamptz, data bytea, tags text[])",
                        "insert into t values (1, 2, -12.30, 1e-40, '1969-12-31 23:59:59.000001', '2024-01-01 10:00+02', 'ab', '{x,y}')",
                        "insert into t (id) values (2)");
        Staging staging = Staging.between(db.url(), lake.out().toString()).extraction("from:t", "to:erp:orders");
        run(staging.mapping("amount", "total")).exits(0, "column ID is written as");

        assertThat(lake.query("select * exclude (load_dt), typeof(total), typeof(load_dt) from {orders} order by id"))
                .containsExactly(
                        "1|2|-12.30|0." + "0".repeat(39)
                                + "1|1969-12-31 23:59:59.000001|2024-01-01 08:00:00+00|ab|{x,y}"
                                + "|DECIMAL(30,2)|TIMESTAMP WITH TIME ZONE",
                        "2|NULL|NULL|NULL|NULL|NULL|NULL|NULL|DECIMAL(30,2)|TIMESTAMP WITH TIME ZONE");
        assertThat(receipt().text("tables", "orders", "written")).isEqualTo("2");
        String object =
                ((Node.Text) receipt().items("tables", "orders", "objects").get(0)).value();
        assertThat(object).startsWith("tables/erp/orders/");
        assertThat(StrictParquet.read(lake.out().resolve(object), row -> {})).isEqualTo(2);

        db.run("update t set seen = 'infinity' where id = 2");
        run(staging).exits(1, "column seen", "infinity");
        assertThat(lake.query("select count(*) from {orders}")).containsExactly("2");
    }

    @Test
    void eachRunReplacesTheLastEvenFromAnotherSource() throws IOException {
        Db db = Server.H2
                .newDatabase()
                .run("create table a as select 1 n", "create table b as select 'x,y' s, '' e, cast(null as int) z");
        run(Staging.between(db.url(), lake.out().toString()).extraction("from:a", "to:t"))
                .exits(0);
        run(Staging.between(db.url(), lake.out().toString())
                        .extraction("from:b", "to:t.csv")
                        .mapping("load_dt", null))
                .exits(0);
        try (Stream<Path> objects = Files.list(lake.out().resolve("tables/t/t"))) {
            assertThat(objects.toList())
                    .singleElement()
                    .satisfies(file -> assertThat(Files.readAllLines(file)).containsExactly("S,E,Z", "\"x,y\",\"\","));
        }
    }

    @ParameterizedTest
    @EnumSource
    void filesLoadThroughAFeedAndLeaveTheirRejects(Server server) throws IOException {
        Db db = server.newDatabase().run("create table t (id int, booked date, origin varchar(500), load_dt date)");
        lake.write("in/bank.yaml", FEED);
        lake.write("in/a.csv", "Nummer;Datum\n1;31.01.2025\nx;01.02.2025\n");
        lake.write("in/b.csv", "Datum;Nummer\n;3\n");
        Staging staging =
                Staging.between(folder.resolve("in").toString(), db.url()).extraction("from:bank:*.csv", "to:t");
        run(staging.mapping("_source", "origin")).exits(3, "partial");

        assertThat(db.rows("select id, booked, right(origin, 5) from t where load_dt is not null order by id"))
                .containsExactly("1|2025-01-31|a.csv", "3|NULL|b.csv");
        assertThat(lake.query("select _line, _raw from {!bank}")).containsExactly("3|x;01.02.2025");
        assertThat(Stream.of("read", "written", "rejected").map(receipt().at("tables", "bank")::text))
                .containsExactly("3", "2", "1");
        assertThat(lake.out().resolve("tables")).doesNotExist();

        lake.write("in/bank.yaml", FEED + "maxRejects: 0\n");
        lake.write("in/b.csv", "Datum;Nummer\n;4\n");
        run(staging).exits(1, "maxRejects");
        assertThat(db.rows("select id from t order by id")).containsExactly("1", "3");
    }

    @Test
    void aPartitionOfTheFeedFillsItsColumn() throws IOException {
        Db db = Server.H2.newDatabase().run("create table t (id varchar, region varchar)");
        lake.write("bank.yaml", "match: '{region}-*.csv'\npartitionBy: region");
        lake.write("eu-1.csv", "id,n\n1,2\n");
        lake.write("us-1.csv", "id,n\n3,4\n");

        run(Staging.between(folder.toString(), db.url()).extraction("from:bank:*.csv", "to:t"))
                .exits(0);

        assertThat(db.rows("select id, region from t order by id")).containsExactly("1|eu", "3|us");
    }

    @Test
    void rulesAndMasksApplyToALoad() throws IOException {
        Db db = Server.H2.newDatabase().run("create table t (id int, pin varchar)");
        lake.write("bank.yaml", "columns: [{name: id, type: int, min: 1}, {name: pin, mask: redact}]");
        lake.write("a.csv", "id,pin\n1,4711\n0,4712\n");

        run(Staging.between(folder.toString(), db.url()).extraction("from:bank:a.csv", "to:t"))
                .exits(3);

        assertThat(db.rows("select id, pin from t")).containsExactly("1|***");
        assertThat(lake.query("select _code, _raw from {!bank}")).containsExactly("rule|0,");
    }

    @Test
    void aMissingFileKeepsTheOldRowsAndAnUnknownColumnIsLoud() throws IOException {
        Db db = Server.H2.newDatabase().run("create table t (id int, booked date)", "insert into t values (9, null)");
        lake.write("out/feeds/bank.yaml", FEED);
        Staging staging = Staging.between(folder.toString(), db.url()).extraction("from:bank:a.csv", "to:t");
        run(staging).exits(1, "there is no file at");
        assertThat(db.rows("select id from t")).containsExactly("9");

        lake.write("a.csv", "Nummer;Datum;Fax\n1;31.01.2025;555\n");
        run(staging).exits(3, "Fax", "give the target a _rescued column");
        db.run("alter table t add _rescued varchar");
        run(staging).exits(3);
        assertThat(db.rows("select _rescued from t")).singleElement().asString().contains("555");
    }

    @Test
    void anEmptyOrUnrelatedFileDoesNotEmptyTheTarget() throws IOException {
        Db db = Server.H2
                .newDatabase()
                .run("create table t (id int, _source varchar)", "insert into t values (9, null)");
        Staging staging = Staging.between(folder.toString(), db.url()).extraction("from:a.csv", "to:t");
        lake.write("a.csv", "");
        run(staging).exits(1, "the file is empty");
        lake.write("a.csv", "x,y\n1,2\n");
        run(staging).exits(1, "The source has x, y");
        assertThat(db.rows("select id from t")).containsExactly("9");
    }

    @Test
    void withoutAFeedTextColumnsGetTheFilesOwnText() throws IOException {
        Db db = Server.POSTGRES
                .newDatabase()
                .run("create table t (price text, booked text, paid varchar(9), due date, total numeric(9,2))");
        lake.write(
                "a.csv",
                "price,booked,paid,due,total\n1.5,31/01/2025,TRUE,31/01/2025,1.5\n2.25,01/02/2025,FALSE,01/02/2025,2.25\n");
        run(Staging.between(folder.toString(), db.url()).extraction("from:a.csv", "to:t"))
                .exits(0);
        assertThat(db.rows("select * from t order by total"))
                .containsExactly("1.5|31/01/2025|TRUE|2025-01-31|1.50", "2.25|01/02/2025|FALSE|2025-02-01|2.25");
    }

    @Test
    void eachTableOfAnArchiveIsASource() throws IOException {
        Db db = Server.POSTGRES.newDatabase().run("create table quays (id int)", "create table items (sku text)");
        lake.write("a.zip", Archives.zip("quays.csv", "id\n7\n", "README", "Hello", "lines.csv", "sku\n1.5\n2.25\n"));
        run(Staging.between(folder.toString(), db.url())
                        .extraction("from:a.zip", "to:quays")
                        .extraction("from:a.zip#lines", "to:items"))
                .exits(0);
        assertThat(db.rows("select id, sku from quays, items order by sku")).containsExactly("7|1.5", "7|2.25");
    }

    @Test
    void theTablesOfAnXmlFileStillJoin() throws IOException {
        Db db = Server.POSTGRES
                .newDatabase()
                .run("create table \"order\" (_id text, ref text)", "create table items (_parent_id text, sku text)");
        lake.write(
                "a.xml",
                "<orders><order ref='a'><line sku='1.5'/><line sku='2.25'/></order><order ref='b'><line sku='3'/></order></orders>");
        run(Staging.between(folder.toString(), db.url())
                        .extraction("from:a.xml", "to:order")
                        .extraction("from:a.xml#line", "to:items"))
                .exits(0);
        assertThat(db.rows("select ref, sku from \"order\" join items on _id = _parent_id order by sku"))
                .containsExactly("a|1.5", "a|2.25", "b|3");
    }

    @Test
    void aListBecomesAnArrayOrJson() throws IOException {
        Db db = Server.POSTGRES.newDatabase().run("create table t (tags text[], document jsonb)");
        lake.write("a.yaml", "{xml: {schema: a.xsd}, tables: {a: {columns: [{name: tags, repeated: true}]}}}");
        lake.write("a.xsd", """
                <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="a"><complexType>
                  <attribute name="tags"><simpleType><list itemType="string"/></simpleType></attribute>
                </complexType></element></schema>""");
        lake.write("a.xml", "<a tags='NULL \"x,\\'/>");
        run(Staging.between(folder.toString(), db.url())
                        .extraction("from:a.xml", "to:t")
                        .mapping("tags", "tags")
                        .mapping("tags", "document"))
                .exits(0);
        assertThat(db.rows("select tags[1] is null, tags[2], document ->> 1 from t"))
                .containsExactly("f|\"x,\\|\"x,\\");
    }

    @Test
    void rowsGoToABucketAndBack() {
        Db db = Server.H2
                .newDatabase()
                .run("create table a as select 1 id, 'x' note", "create table b (id int, note varchar)");
        String bucket = "s3://" + S3Server.get().newBucket();
        Staging.between(db.url(), bucket + "/lake")
                .extraction("from:a", "to:a.csv.gz")
                .run()
                .exits(0, bucket + "/lake/receipts/a/");
        Staging.between(bucket + "/lake", db.url())
                .extraction("from:tables/a/a", "to:b")
                .run("--out", bucket)
                .exits(0);
        assertThat(db.rows("select * from b")).containsExactly("1|x");
    }

    @Test
    void theExampleRuns() throws IOException {
        String script =
                Files.readString(Path.of("examples/staging/staging.sql")).replace("'out'", "'" + lake.out() + "'");
        String url = "jdbc:h2:mem:demo;INIT=RUNSCRIPT FROM '" + lake.write("staging.sql", script) + "'";
        Staging.sluice("stage", "--metadata", url, "--out", lake.out().toString())
                .exits(0, "nowhere to go: FAX");
        assertThat(Sql.rows("select name from '" + lake.out() + "/tables/customers/customers/*.csv' order by id"))
                .containsExactly("Harbour Books", "Café Müller");
    }
}
