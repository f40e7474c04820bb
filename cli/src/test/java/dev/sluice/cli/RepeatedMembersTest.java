package dev.sluice.cli;

import static dev.sluice.tests.support.CommandRun.piping;
import static dev.sluice.tests.support.CommandRun.sluice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.support.Archives;
import dev.sluice.tests.support.CommandRun;
import dev.sluice.tests.support.TestLake;
import dev.sluice.tests.support.TestWorkbook;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Archives and workbooks with a member that was published before. */
class RepeatedMembersTest {
    private static final String MONDAY = "id,customer\n1,Ann\n2,Bob\n";
    private static final String TUESDAY = "id,customer\n3,Cy\n4,Di\n";
    private static final String NO_SALES = "id,customer\n";
    private static final String SHOPS = "shop,city,staff\n1,Graz,4\n2,Linz,7\n";

    @TempDir
    Path folder;

    private TestLake lake;

    @BeforeEach
    void makeLake() {
        lake = new TestLake(folder);
    }

    private CommandRun run(Path file) {
        return sluice("run", file, "--name", "sales", "--out", lake.out());
    }

    private Path zip(String name, String... files) throws IOException {
        return lake.write("in/sales/" + name, Archives.zip(files));
    }

    private CommandRun deliver(String name, String... files) throws IOException {
        return run(zip(name, files));
    }

    private void set(String yaml) throws IOException {
        lake.write("out/feeds/sales.yaml", yaml);
    }

    private CommandRun replay() {
        return sluice("replay", "--feed", "sales", "--out", lake.out());
    }

    /** Gives the feed the setting that a hold's message has for lookups. */
    private void setLookupsOf(CommandRun held) throws IOException {
        set(held.exits(1).err().replaceAll("\\s+", " ").replaceFirst(".*set '(lookups: [^']*)'.*", "$1"));
    }

    private List<String> ids() {
        return lake.query("select id from {sales} where id is not null order by id");
    }

    @Test
    void anUnchangedTableBesideAChangedOneIsHeld() throws IOException {
        Path first = zip("a.zip", "sales.csv", MONDAY, "shops.csv", SHOPS);
        run(first).exits(0);
        assertThat(deliver("b.zip", "sales.csv", MONDAY, "shops.csv", SHOPS + "3,Wels,2\n")
                        .exits(1)
                        .err())
                .contains(
                        "its member sales.csv",
                        "'delivery: snapshot'",
                        "'key'",
                        "'lookups: [\"sales.csv\"]'",
                        "'duplicates: keep'");
        replay().exits(1);
        assertThat(ids()).containsExactly("1", "2");

        sluice("retract", first, "--out", lake.out()).exits(0);
        replay().exits(0);
        assertThat(lake.query("select (select count(*) from {sales}), count(*) from {shops}"))
                .containsExactly("2|3");
    }

    @Test
    void aMemberThatAKeyCoveredIsKnownOnceTheKeyIsGone() throws IOException {
        set("key: [id]");
        deliver("a.zip", "day1.csv", MONDAY, "day2.csv", TUESDAY).exits(0);
        set("{}");
        assertThat(deliver("b.zip", "day2.csv", TUESDAY, "day3.csv", NO_SALES + "5,Ed\n")
                        .exits(1)
                        .err())
                .contains("its member day2.csv has the same bytes as a member of", "a.zip");
        assertThat(ids()).containsExactly("1", "2", "3", "4");

        set("key: [id]");
        run(folder.resolve("in/sales/b.zip")).exits(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "replace"})
    void anAppendingFeedHoldsTheSameRowsPackedAgainUnderTheirName(String before) throws IOException {
        set("delivery: " + before);
        deliver("a.zip", "export_1.csv", MONDAY).exits(0);
        set("delivery: append");
        assertThat(deliver("a.zip", "export_2.csv", MONDAY).exits(1).err()).contains("held (duplicate)");
        assertThat(ids()).containsExactly("1", "2");
    }

    @Test
    void aCumulativeWorkbookIsHeldUntilItIsASnapshot() throws IOException {
        TestWorkbook book = TestWorkbook.of("Jan").row("id", "customer").row(1, "Ann");
        book.sheet("Feb").row("id", "customer").row(2, "Bob");
        run(lake.write("in/1.xlsx", book.bytes())).exits(0);
        TestWorkbook longer = TestWorkbook.of("Jan").row("id", "customer").row(1, "Ann");
        longer.sheet("Feb").row("id", "customer").row(2, "Bob");
        longer.sheet("Mar").row("id", "customer").row(3, "Cy");
        assertThat(run(lake.write("in/2.xlsx", longer.bytes())).exits(1).err())
                .contains("the two share 2 members", "'delivery: snapshot'");
        assertThat(lake.query("select id from {Jan}")).containsExactly("1");

        set("delivery: snapshot");
        replay().exits(0);
        assertThat(lake.query("select id from (from {Jan} union all from {Feb} union all from {Mar}) order by id"))
                .containsExactly("1", "2", "3");
    }

    @Test
    void theSettingThatAHoldNamesLetsALookupRepeatAndNothingElse() throws IOException {
        Path first = zip("a.zip", "sales_20260301.csv", MONDAY, "shops_20260301.csv", SHOPS);
        run(first).exits(0);
        setLookupsOf(deliver("b.zip", "sales_20260302.csv", TUESDAY, "shops_20260302.csv", SHOPS));
        replay().exits(0);
        deliver("c.zip", "sales_20260303.csv", NO_SALES, "shops_20260303.csv", SHOPS)
                .exits(0);
        deliver("d.zip", "sales_20260304.csv", NO_SALES, "shops_20260304.csv", SHOPS)
                .exits(0);
        assertThat(deliver("e.zip", "sales_20260305.csv", TUESDAY, "shops_20260305.csv", SHOPS + "3,Wels,2\n")
                        .exits(1)
                        .err())
                .contains("its member sales_20260305.csv");
        replay().exits(1);
        assertThat(ids()).containsExactly("1", "2", "3", "4");

        sluice("retract", first, "--out", lake.out()).exits(0);
        assertThat(lake.query("select count(*), count(distinct _source) from {shops}"))
                .containsExactly("6|3");
    }

    @Test
    void theFunctionHoldsAndTakesTheSetting() throws IOException {
        zip("a.zip", "sales.csv", MONDAY, "shops.csv", SHOPS);
        zip("b.zip", "sales.csv", TUESDAY, "shops.csv", SHOPS);
        invoke("a.zip").exits(0);
        setLookupsOf(invoke("b.zip"));
        invoke("b.zip").exits(0);
        assertThat(ids()).containsExactly("1", "2", "3", "4");
    }

    private CommandRun invoke(String name) {
        String call = "{\"bucket\": \"inbox\", \"key\": \"sales/" + name + "\"}";
        return piping(call, "invoke", "extract", "-", "--inbox", folder.resolve("in"), "--out", lake.out());
    }

    @Test
    void oneOfTwoLookupsOfOneShapeMayChange() throws IOException {
        String regions = "code,name\n1,North\n2,South\n";
        String units = "code,name\n1,kg\n2,lb\n";
        set("lookups: [regions.csv, units.csv]");
        deliver("a.zip", "sales.csv", MONDAY, "regions.csv", regions, "units.csv", units)
                .exits(0);
        deliver("b.zip", "sales.csv", TUESDAY, "regions.csv", regions, "units.csv", units + "3,t\n")
                .exits(0);
        assertThat(ids()).containsExactly("1", "2", "3", "4");
    }

    @Test
    void aLookupMayHaveBeenPublishedAlone() throws IOException {
        set("""
                lookups: shops.csv
                delimited: {delimiter: ","}
                archive:
                  sales: {columns: [{name: id, type: int}, {name: customer, type: string}]}
                  shops: {}
                """);
        run(lake.write("in/shops.csv", SHOPS)).exits(0);
        deliver("a.zip", "sales.csv", MONDAY, "shops.csv", SHOPS).exits(0);
        assertThat(ids()).containsExactly("1", "2");
    }

    @Test
    void aWorkbookInAnArchiveIsALookupByItsName() throws IOException {
        byte[] shops =
                TestWorkbook.of("Sheet1").row("shop", "city").row(1, "Graz").bytes();
        run(withShops("a.zip", MONDAY, shops)).exits(0);
        run(withShops("b.zip", TUESDAY, shops)).exits(1);
        set("lookups: shops.xlsx");
        replay().exits(0);
        assertThat(ids()).containsExactly("1", "2", "3", "4");
        assertThat(lake.query("select city from {shops}")).containsExactly("Graz", "Graz");
    }

    private Path withShops(String name, String sales, byte[] workbook) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("sales.csv"));
            zip.write(sales.getBytes(StandardCharsets.UTF_8));
            zip.putNextEntry(new ZipEntry("shops.xlsx"));
            zip.write(workbook);
        }
        return lake.write("in/sales/" + name, bytes.toByteArray());
    }

    @Test
    void aHoldDoesNotCallEveryRepeatedMemberALookup() throws IOException {
        deliver("a.zip", "1.csv", MONDAY, "shops.csv", SHOPS).exits(0);
        assertThat(deliver("b.zip", "1.csv", MONDAY, "2.csv", TUESDAY, "shops.csv", SHOPS)
                        .exits(1)
                        .err()
                        .replaceAll("\\s+", " "))
                .contains("'lookups: [\"1.csv\", \"shops.csv\"]', but leave out each that is not");
    }

    @Test
    void aJsonMemberMayBeALookup() throws IOException {
        String shops = "[{\"city\": \"Graz\"}, {\"city\": \"Linz\"}]";
        deliver("a.zip", "sales.json", "[{\"id\": 1}, {\"id\": 2}]", "shops.json", shops)
                .exits(0);
        setLookupsOf(deliver("b.zip", "sales.json", "[{\"id\": 3}]", "shops.json", shops));
        replay().exits(0);
        assertThat(ids()).containsExactly("1", "2", "3");
    }

    @Test
    void eachFolderMayHaveItsCopyOfALookup() throws IOException {
        setLookupsOf(deliver(
                "a.zip", "1/sales.csv", MONDAY, "1/shops.csv", SHOPS, "2/sales.csv", TUESDAY, "2/shops.csv", SHOPS));
        replay().exits(0);
        deliver("b.zip", "3/sales.csv", TUESDAY, "3/shops.csv", SHOPS).exits(1);
        assertThat(ids()).containsExactly("1", "2", "3", "4");
    }

    @Test
    void equalSheetsThatFillATableEachAreNoCopies() throws IOException {
        TestWorkbook book = TestWorkbook.of("Plan").row("id", "units").row(1, 5);
        book.sheet("Actual").row("id", "units").row(1, 5);
        run(lake.write("in/a.xlsx", book.bytes())).exits(0);
        assertThat(lake.query("select (select sum(units) from {Plan}), sum(units) from {Actual}"))
                .containsExactly("5|5");
    }

    @Test
    void emptyDocumentsMayRepeat() throws IOException {
        String sales = "<all><sales><id>%d</id></sales><sales><id>%d</id></sales></all>";
        deliver("a.zip", "n.xml", sales.formatted(1, 2), "s.xml", "<all/>", "w.xml", "<all/>")
                .exits(0);
        deliver("b.zip", "n.xml", sales.formatted(3, 4), "s.xml", "<all/>").exits(0);
        assertThat(ids()).containsExactly("1", "2", "3", "4");
    }

    @Test
    void aRecordWithoutChildRowsIsNoEmptyDocument() throws IOException {
        String withLines = "<sales><id>%d</id><line><sku>a</sku></line><line><sku>b</sku></line></sales>";
        String without = "<sales><id>2</id></sales>";
        deliver("a.zip", "1.xml", withLines.formatted(1), "2.xml", without).exits(0);
        assertThat(deliver("b.zip", "2.xml", without, "3.xml", withLines.formatted(3))
                        .exits(1)
                        .err())
                .contains("its member 2.xml");
        assertThat(ids()).containsExactly("1", "2");
    }

    /** The members' hashes put the first of these among those that a receipt names, and the second among the rest. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void oneMemberInCommonAmongThousandsIsFound(int shared) throws IOException {
        Path first = zip("a.zip", numbered(IntStream.range(0, 2000)));
        run(first).exits(0);
        assertThat(deliver("b.zip", numbered(IntStream.concat(IntStream.of(shared), IntStream.range(2000, 4000))))
                        .exits(1)
                        .err()
                        .replaceAll("\\s+", " "))
                .contains("its member " + shared + ".csv has the same bytes as "
                        + (shared == 0 ? first + "!/0.csv" : "a member of " + first));
        assertThat(ids()).hasSize(2000);
    }

    private static String[] numbered(IntStream ids) {
        return ids.boxed()
                .flatMap(id -> Stream.of(id + ".csv", NO_SALES + id + ",Ann\n"))
                .toArray(String[]::new);
    }
}
