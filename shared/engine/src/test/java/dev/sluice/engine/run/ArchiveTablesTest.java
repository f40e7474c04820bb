package dev.sluice.engine.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.convert.Decision;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.engine.fault.SluiceException;
import dev.sluice.engine.feeds.PinHistory;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.tests.support.Archives;
import dev.sluice.tests.support.TestLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The members of an archive get a table for each shape. */
class ArchiveTablesTest {
    private static final String AGENCY = "agency_id,agency_name\n1,Harbour Ferries\n";
    private static final String STOPS = "stop_id,stop_name,stop_lat\n1,Pier,51.5\n2,Dock,51.6\n";
    private static final String TIMES = "trip_id;stop_id\n7;1\n7;2\n8;2\n";
    private static final String[] FIRST = {
        "stops.txt", STOPS, "README", "Hello", "agency.txt", AGENCY, "stop_times.txt", TIMES
    };

    private TestLake lake;

    @BeforeEach
    void createLake(@TempDir Path folder) {
        lake = new TestLake(folder);
    }

    private Receipt run(String feed, byte[] content) throws IOException {
        return lake.run(lake.feed(feed), lake.write("file.txt", content));
    }

    private Receipt deliver(String feed, String name, String... files) throws IOException {
        return lake.run(lake.feed(feed), lake.write(name, Archives.zip(files)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"zip", "tar.gz"})
    void eachShapeGetsATable(String kind) throws IOException {
        Receipt receipt = run("{}", Archives.of(kind, FIRST));
        assertThat(receipt.status()).isEqualTo(Receipt.Status.OK);
        assertThat(receipt.tables().keySet()).containsExactly("agency", "stop_times", "stops");
        assertThat(
                        lake.query(
                                "select stop_name, sum(trip_id), max(stop_lat) from {stops} join {stop_times} using (stop_id) group by 1 order by 1"))
                .containsExactly("Dock|15|51.60", "Pier|7|51.50");
    }

    @Test
    void aTitleThatMentionsTheColumnsIsNoHeader() throws IOException {
        String title = "Sales by region and by product\n\n";
        Receipt receipt = deliver(
                "{}",
                "a.zip",
                "regions.csv",
                title + "region,sales\nNorth,1\nSouth,2\n",
                "products.csv",
                title + "product,units,price\nA,3,1.5\nB,4,2.5\n");

        assertThat(receipt.status()).isEqualTo(Receipt.Status.OK);
        assertThat(lake.query("select (select sum(sales) from {regions}), sum(units) from {products}"))
                .containsExactly("3|7");
    }

    @Test
    void membersWithoutHeadersShareATableIfTheirNamesDifferOnlyInDigits() throws IOException {
        Receipt receipt = deliver(
                "{}",
                "a.zip",
                "orders_1.csv",
                "1,7,2025-01-02,3\n2,8,2025-01-03,4\n",
                "orders_2.csv",
                "3,,,\n4,,,\n",
                "customers.csv",
                "1,Ann,Paris\n2,Bob,Rome\n",
                "products.csv",
                "1,bolt,0.25\n2,nut,0.10\n");
        assertThat(receipt.tables()).containsOnlyKeys("orders", "customers", "products");

        Receipt later = deliver(
                "{}",
                "b.zip",
                "orders_10.csv",
                "5,9,2025-01-04,3\n6,9,2025-01-05,4\n",
                "visits.csv",
                "2025-02-01,1,5,6\n2025-02-02,2,7,8\n");

        assertThat(later.status()).isEqualTo(Receipt.Status.OK);
        assertThat(lake.query("select (select count(*) from {visits}), count(*), max(column_3) from {orders}"))
                .containsExactly("2|6|2025-01-05");
    }

    @ParameterizedTest
    @CsvSource({
        "customers.csv, products.csv",
        "dim_customer.csv, dim_product.csv",
        "customers/part-0.csv, products/part-0.csv"
    })
    void membersOfANumberAndTextsWithoutHeadersMayBeTwoTables(String first, String second) throws IOException {
        String[] files = {first, "1,Ann,Oslo\n2,Bob,Rome\n", second, "1,bolt,steel\n2,nut,brass\n"};
        String setting = "archive: {TABLE: {members: \"" + first + "\"}, OTHER: {members: \"" + second + "\"}}";
        assertThatThrownBy(() -> deliver("{}", "a.zip", files)).hasMessageContainingAll("one table or two", setting);

        deliver(setting.replace("TABLE", "customers").replace("OTHER", "products"), "a.zip", files);
        assertThat(lake.query("select column_2 from {products} order by 1")).containsExactly("bolt", "nut");
    }

    @ParameterizedTest
    @CsvSource({
        "customers.csv, products.csv, false",
        "kunde.csv, artikel.csv, false",
        "customer/part-0, product/part-0, false",
        "dim_customer.csv, dim_product.csv, false",
        "sales_north.csv, returns_north.csv, false",
        "sales_orders.csv, sales_returns.csv, false",
        "north.csv, south.csv, true",
        "Jan2025.csv, February2025.csv, true",
        "part-0, part-1, true",
        "xaa, xab, true",
        "stock_eu.csv, stock_usa.csv, true",
        "gl.csv, ar.csv, false",
        "london.csv, paris.csv, true",
        "sales_france.csv, sales_germany.csv, true",
        "vienna/sales.csv, rome/sales.csv, true",
        "sales_customer.csv, sales_product.csv, false",
        "customer/rows.csv, product/rows.csv, false",
        "cost.csv, cost_center.csv, false",
        "ap.csv, ar.csv, false",
        "city=graz/part-0, city=linz/part-0, true"
    })
    void membersWithoutHeadersWhoseTypesAgreeGoByTheirNames(String first, String second, boolean share)
            throws IOException {
        String[] files = {first, "1,Ann,2020-01-01\n2,Bob,2020-02-01\n", second, "7,nut,2021-01-01\n8,cog,2021-02-01\n"
        };
        if (!share) {
            assertThatThrownBy(() -> deliver("{}", "a.zip", files))
                    .hasMessageContainingAll("one table or two", "members: \"*\"", "members: \"" + second + "\"");
            return;
        }
        assertThat(deliver("{}", "a.zip", files).decisions().get(0).describe())
                .contains(first, second, "have no header, and are read into one table, feed");
        assertThat(lake.query("select sum(column_1) from {feed}")).containsExactly("18");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            archive: {feed: {members: customers.csv}, other: {members: products.csv}}                         | 4
            columns: [{name: column_1, type: long}, {name: column_2, type: string}, {name: column_3, type: date}] | 6
            """)
    void aPinOfOneTableDoesNotTakeUnrelatedMembersWithoutHeaders(String setting, String rows) throws IOException {
        deliver("{}", "a.zip", "customers.csv", "1,Ann,2020-01-01\n2,Bob,2020-02-01\n");
        String[] later = {
            "customers.csv",
            "3,Cy,2020-01-01\n4,Di,2020-02-01\n",
            "products.csv",
            "7,nut,2021-01-01\n8,cog,2021-02-01\n"
        };
        assertThatThrownBy(() -> deliver("{}", "b.zip", later))
                .hasMessageContainingAll(
                        "customers.csv and products.csv", "one table or two", "'columns'", "'archive: {feed:");
        assertThat(lake.query("select count(*) from {feed}")).containsExactly("2");

        deliver(setting, "b.zip", later);
        assertThat(lake.query("select count(*) from {feed}")).containsExactly(rows);
    }

    @Test
    void aFeedOfFormatOneStillTakesEveryMember() throws IOException {
        deliver("{}", "a.zip", "graz.csv", "1,Ann,2020-01-01\n2,Bob,2020-02-01\n");
        Path schema = lake.out().resolve("commits/_schemas/feed.json");
        Files.writeString(schema, Files.readString(schema).replaceFirst("(formatVersion\\W+)\\d+", "$11"));

        deliver("{}", "b.zip", "graz.csv", "3,Cy,2020-01-01\n", "linz.csv", "4,Di,2020-02-01\n");
        assertThat(lake.query("select sum(column_1) from {feed}")).containsExactly("10");
    }

    @Test
    void aPinOfOneTableTakesLaterPartsAndMembersNamedAfterTheirArchives() throws IOException {
        deliver("{}", "a.zip", "sales.csv", "1,Ann,2020-01-01\n2,Bob,2020-02-01\n");
        deliver(
                "{}",
                "b.zip",
                "done.txt",
                "",
                "sales_north.csv",
                "3,Cy,2020-01-01\n",
                "sales_south.csv",
                "4,Di,2020-02-01\n");
        deliver("{}", "export_3fa9c.zip", "export_3fa9c.csv", "5,Ed,2020-03-01\n");
        assertThat(lake.query("select sum(column_1) from {feed}")).containsExactly("15");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            archive: {feed: {members: verkäufe.csv, delimited: {delimiter: ",", header: false}, COLUMNS}, other: {members: returns.csv}} | 2
            COLUMNS                                                                                                                      | 4
            """)
    void anUnrelatedMemberThatComesAloneIsAskedAboutToo(String setting, String rows) throws IOException {
        String[] sales = {"verkäufe.csv", "1,Ann,2020-01-01\n2,Bob,2020-02-01\n"};
        String[] returns = {"returns.csv", "3,Cy,2020-01-01\n4,Di,2020-02-01\n"};
        deliver("{}", "a.zip", sales);
        assertThatThrownBy(() -> deliver("{}", "b.zip", returns))
                .hasMessageContainingAll("verkäufe.csv and returns.csv", "one table or two");
        assertThat(lake.query("select count(*) from {feed}")).containsExactly("2");

        String columns =
                "columns: [{name: column_1, type: long}, {name: column_2, type: string}, {name: column_3, type: date}]";
        deliver(setting.replace("COLUMNS", columns), "b.zip", returns);
        assertThat(lake.query("select count(*) from {feed}")).containsExactly(rows);
    }

    @Test
    void onlyALoneMemberIsTakenForItsArchivesName() throws IOException {
        deliver("{}", "a.zip", "sales.csv", "1,Ann,2020-01-01\n2,Bob,2020-02-01\n");
        String[] returns = {"returns.csv", "3,Cy,2020-01-01\n", "returns_2.csv", "4,Di,2020-02-01\n"};
        assertThatThrownBy(() -> deliver("{}", "returns.zip", returns))
                .hasMessageContainingAll("sales.csv and returns", "one table or two");
        assertThat(lake.query("select count(*) from {feed}")).containsExactly("2");
    }

    @Test
    void aPinMayHaveTheUsersOwnComments() throws IOException {
        deliver("{}", "a.zip", "sales.csv", "1,Ann,2020-01-01\n2,Bob,2020-02-01\n");
        Path pin = lake.out().resolve("feeds/feed.inferred.yaml");
        Files.writeString(pin, "# from: the supplier\n# grew: by hand\n" + Files.readString(pin));
        deliver("{}", "b.zip", "sales_2.csv", "3,Cy,2020-01-01\n");
        assertThat(lake.query("select sum(column_1) from {feed}")).containsExactly("6");
    }

    @Test
    void aMembersPathIsOnlyTextInThePin() throws IOException {
        String name = "sales\"}\nduplicates: keep\r\u0085\u2028\u007f #\uD83D\uDE00.csv";
        deliver("{}", "a.zip", name, "1,Ann,2020-01-01\n2,Bob,2020-02-01\n");
        byte[] pin = Files.readAllBytes(lake.out().resolve("feeds/feed.inferred.yaml"));
        assertThat(JsonYaml.parseYaml("pin", pin).at("duplicates")).isNull();
        assertThat(PinHistory.of("pin", pin).firstMember()).isEqualTo(name);
    }

    @Test
    void aSeriesWithoutHeadersWhoseTypesDifferMayBeTwoTables() {
        String[] files = {"table1.csv", "1,Ann,2020-01-01\n2,Bob,2020-02-01\n", "table2.csv", "nut,3,0.25\ncog,4,0.10\n"
        };
        assertThatThrownBy(() -> deliver("{}", "a.zip", files)).hasMessageContaining("one table or two");
    }

    @Test
    void anEmptyColumnDoesNotSplitMembersWithoutHeaders() throws IOException {
        Receipt receipt =
                deliver("{}", "a.zip", "north.csv", "1,0.25,bolt\n2,0.10,nut\n", "south.csv", "3,,pin\n4,,cap\n");

        assertThat(receipt.tables()).containsOnlyKeys("feed");
        assertThat(lake.query("select count(*), sum(column_2) from {feed}")).containsExactly("4|0.35");
    }

    @Test
    void membersOfANumberAndTextsWithoutHeadersCanBeMadeOneTable() throws IOException {
        String[] files = {"north.csv", "bolt,0.25\nnut,0.10\n", "south.csv", "pin,0.50\ncap,0.15\n"};
        String setting = "archive: {TABLE: {members: \"*\"}}";
        assertThatThrownBy(() -> deliver("{}", "a.zip", files)).hasMessageContaining(setting);

        deliver(setting.replace("TABLE", "parts"), "a.zip", files);
        assertThat(lake.query("select count(*), sum(column_2) from {parts}")).containsExactly("4|1.00");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "customers: {members: [customers.csv, new.csv]} | customers | 4",
                "customers: {}, new: {delimited: {delimiter: \",\", header: false}, columns: [{name: id, type: int}, {name: firm, type: string}]} | new | 2"
            })
    void aLaterMemberWithoutAHeaderIsNotPlacedByItsTypes(String tables, String table, String rows) throws IOException {
        deliver("{}", "a.zip", "customers.csv", "1,Ann\n2,Bob\n", "prices.csv", "1,0.25,3\n2,0.10,4\n");
        String[] later = {"new.csv", "3,Acme\n4,Apex\n"};
        assertThatThrownBy(() -> deliver("{}", "b.zip", later)).hasMessageContaining("its types fit table customers");

        assertThat(deliver("archive: {prices: {}, " + tables + "}", "b.zip", later)
                        .status())
                .isEqualTo(Receipt.Status.OK);
        assertThat(lake.query("select count(*) from {" + table + "}")).containsExactly(rows);
    }

    @Test
    void laterArchivesFillTheSameTables() throws IOException {
        deliver("{}", "jan.zip", FIRST);
        Receipt moved = deliver(
                "{}",
                "feb.zip",
                "x/times-b.csv",
                "trip_id;stop_id\n9;3\n",
                "x/STOPS.TXT",
                "stop_id,stop_name,stop_lat\n3,Slip,51.7\n");
        assertThat(moved.status()).isEqualTo(Receipt.Status.OK);
        assertThat(moved.decisions())
                .map(Decision::describe)
                .contains("x/times-b.csv, read into stop_times, whose columns it has", "no file for table agency");
        Receipt grown = deliver(
                "evolve: none",
                "mar.zip",
                "fares.txt",
                "fare_id,price\n1,2\n",
                "stop_times.txt",
                "trip_id;stop_id\n10;3\nx;3\n");
        assertThat(grown.drift()).containsExactly("unknown member: fares.txt");
        assertThat(lake.query("select (select count(*) from {stops}), sum(trip_id) from {stop_times}"))
                .containsExactly("3|41");
        assertThat(lake.query("select _raw from {!stop_times}")).containsExactly("x;3");
        assertThatThrownBy(() -> deliver("{}", "apr.zip", "fares.txt", "fare_id,price\n1,2\n"))
                .hasMessageContaining("no file for any of the feed's tables");
        assertThatThrownBy(() ->
                        deliver("unknown: fail", "may.zip", "stops.txt", STOPS, "fares.txt", "fare_id,price\n1,2\n"))
                .hasMessageContainingAll("fares.txt", "unknown is fail");
    }

    @Test
    void tablesAreNamedWithoutDatesAndByFolderWhereNamesClash() throws IOException {
        Receipt receipt = deliver(
                "{}",
                "a.zip",
                "sales_2025-01.csv",
                "sku,units\nA,1\n",
                "sales_2025-02.csv",
                "sku,units,tax\nB,2,5\n",
                "depot_north.csv",
                "depot,bays\nN,1\n",
                "depot_south.csv",
                "BAYS,depot\n2,S\n",
                "top/in/data.csv",
                AGENCY,
                "top/out/data.csv",
                STOPS,
                "empty.csv",
                "");
        assertThat(receipt.tables()).containsOnlyKeys("sales", "depot", "in_data", "out_data");
        assertThat(receipt.written()).isEqualTo(7);
        Receipt later = deliver(
                "evolve: none",
                "b.zip",
                "sales_2025-03.csv",
                "sku,units,tax,note\nC,4,5,x\n",
                "new/out/data.csv",
                STOPS + "9,Quay,51.9\n");
        assertThat(later.drift()).containsExactly("unknown column: note");
        assertThat(lake.query("select sum(units), (select count(*) from {out_data}) from {sales}"))
                .containsExactly("7|5");
    }

    @Test
    void aFeedThatIsPinnedWithOneTableKeepsIt() throws IOException {
        Files.createDirectories(lake.out().resolve("feeds"));
        Files.writeString(
                lake.out().resolve("feeds/feed.inferred.yaml"),
                "# formatVersion: 1\n"
                        + "delimited: {delimiter: ',', header: true}\ncolumns: [{name: stop_id, type: string}]\n");
        assertThat(deliver("{}", "a.zip", "stops.txt", STOPS, "times.txt", TIMES.replace(';', ','))
                        .tables())
                .containsOnlyKeys("feed");
    }

    @Test
    void aWrittenFeedChoosesItsTables() throws IOException {
        Receipt receipt = deliver("""
                tables: {agency: {drop: true}, stops: {name: halts}}
                archive:
                  agency: {}
                  stops: {columns: [{name: stop_id, type: string}, {name: stop_name}, {name: stop_lat}]}
                  codes: {members: "*.dat", fixed: {}, columns: [{name: code, width: 2}, {name: size, width: 1, type: int}]}
                """, "a.zip", "agency.txt", AGENCY, "stops.txt", STOPS, "a.dat", "AB1\nCD2\n");
        assertThat(receipt.tables()).containsOnlyKeys("halts", "codes");
        assertThat(receipt.status()).isEqualTo(Receipt.Status.OK);
        assertThat(lake.query(
                        "select typeof(max(stop_id)), max(stop_lat) + 1, (select sum(size) from {codes}) from {halts}"))
                .containsExactly("VARCHAR|52.60|3");
        assertThatThrownBy(() -> lake.feed("archive: {a: {columns: [{name: b, width: 2}]}}"))
                .hasMessageContaining("'width' would have no effect");
        assertThatThrownBy(() -> lake.feed("archive: {a: {}}\nxml: {}")).hasMessageContaining("'archive'");
    }

    @Test
    void xmlBesideFlatFilesIsRefusedUntilMembersChooses() throws IOException {
        byte[] zip = Archives.zip("stops.txt", STOPS, "a.xml", "<quay><id>4</id></quay>");
        assertThatThrownBy(() -> run("{}", zip))
                .isInstanceOf(SluiceException.class)
                .hasMessageContainingAll("both XML (a.xml) and flat files (stops.txt)", "'members'");
        assertThat(run("members: '*.xml'", zip).tables()).containsOnlyKeys("quay");
    }
}
