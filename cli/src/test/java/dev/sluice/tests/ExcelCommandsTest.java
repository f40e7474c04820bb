package dev.sluice.tests;

import static dev.sluice.tests.support.CommandRun.sluice;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.support.Archives;
import dev.sluice.tests.support.CommandRun;
import dev.sluice.tests.support.TestLake;
import dev.sluice.tests.support.TestWorkbook;
import dev.sluice.tests.support.TestWorkbook.Styled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A feed of workbooks through the commands. */
class ExcelCommandsTest {
    private TestLake lake;
    private Path feed;

    @BeforeEach
    void createLake(@TempDir Path folder) throws IOException {
        lake = new TestLake(folder);
        feed = lake.write("f.yaml", "{}\n");
    }

    private CommandRun run(String name, TestWorkbook book) throws IOException {
        return run(lake.write(name, book.bytes()));
    }

    private CommandRun run(Path file) {
        return sluice("run", file, "--feed", feed, "--out", lake.out());
    }

    private CommandRun command(Object... arguments) {
        return sluice(Stream.concat(Stream.of(arguments), Stream.of("--feed", feed, "--out", lake.out()))
                .toArray());
    }

    private static TestWorkbook orders(int id) {
        return TestWorkbook.of("Orders").row("id", "city").row(id, "Bern");
    }

    @Test
    void titlesMergedHeadersAndTotalsAreSkippedAndListed() throws IOException {
        CommandRun result = run(
                        "1.xlsx",
                        TestWorkbook.of("Report")
                                .row(null, "Sales in March")
                                .merge("B1:E1")
                                .row()
                                .row(null, "Customer", null, "Order", null)
                                .merge("B3:C3")
                                .merge("D3:E3")
                                .row(null, "name", "city", "units", "amount")
                                .row(null, "Ann", "Bern", 3, 0.1)
                                .row(null, "Bo", "Oslo\nNorth", 4, 0.2)
                                .row(null, "Cy", "Rome", 5, 1)
                                .row(null, "Total", null, "=SUM(D5:D7)", "=SUM(E5:E7)")
                                .sheet("Sheet2"))
                .exits(0);

        assertThat(result.out()).contains("title", "line 8: total of units", "Sheet2, not read: the sheet is empty");
        assertThat(lake.query("select * exclude (_source, _rescued) from {f}"))
                .containsExactly("Ann|Bern|3|0.10", "Bo|Oslo\nNorth|4|0.20", "Cy|Rome|5|1.00");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"7;2.5 1,234 7", "1,000.25;2.50 1234.00 1000.25", "1,000,000;2.50 1234.00 1000000.00"})
    void onlyTextProvesWhatACommaInTextMeans(String other, String expected) throws IOException {
        run(
                        "1.xlsx",
                        TestWorkbook.of("Loads")
                                .row("id", "kg")
                                .row(1, 2.5)
                                .row(2, "1,234")
                                .row(3, other))
                .exits(0);

        assertThat(lake.query("select kg from {f} order by id")).containsExactly(expected.split(" "));
    }

    @Test
    void aHeaderOfTwoRowsIsJoined() throws IOException {
        CommandRun result = run(
                        "1.xlsx",
                        TestWorkbook.of("Report")
                                .row("Sales by region")
                                .row()
                                .row("Region", 2023, null, 2024, null)
                                .row(null, "Units", "Amount", "Units", "Amount")
                                .merge("A3:A4")
                                .merge("B3:C3")
                                .merge("D3:E3")
                                .row("North", 1, 2.5, 3, 4.5)
                                .row("South", 2, 3.5, 4, "=1/0")
                                .row("West", 5, 1.5, 6, 5.5))
                .exits(3);
        run(lake.write("2.csv", "Region;2023;;2024;\n;Units;Amount;Units;Amount\nEast;7;0,25;8;9,75\n"))
                .exits(0);

        assertThat(result.out()).contains("lines 3 to 4: a header of two rows", "line 6");
        assertThat(lake.query("select Region, columns('2023.Units'), columns('2024.Amount') from {f} order by 2"))
                .containsExactly("North|1|4.50", "West|5|5.50", "East|7|9.75");
    }

    @Test
    void eachSheetIsATableAndHiddenOnesAreListed() throws IOException {
        assertThat(run(
                                "1.xlsx",
                                orders(1)
                                        .sheet("Lines")
                                        .row("sku", "n")
                                        .row("a", 2)
                                        .hiddenSheet("Rates")
                                        .row("k")
                                        .row(1))
                        .exits(0)
                        .out())
                .contains("Rates, not read: the sheet is hidden");
        run(
                        "2.xlsx",
                        TestWorkbook.of("Lines")
                                .row("n", "sku")
                                .row(3, "b")
                                .sheet("Orders")
                                .row("id", "city")
                                .row(2, "Oslo")
                                .sheet("Returns")
                                .row("why", "cost")
                                .row("late", 4))
                .exits(0);
        run(lake.write("orders.csv", "id,city\n3,Rome\n")).exits(0);

        assertThat(lake.query("select id from {Orders} order by id")).containsExactly("1", "2", "3");
        assertThat(lake.query("select sku, n from {Lines} order by n")).containsExactly("a|2", "b|3");
        assertThat(lake.query("select cost from {Returns}")).containsExactly("4");
        assertThat(lake.out().resolve("tables/f/Rates")).doesNotExist();
    }

    @Test
    void aSheetOfDocumentationIsListedAndNotRead() throws IOException {
        TestWorkbook book = TestWorkbook.of("Read me")
                .row("How to use this workbook")
                .row("Amounts are in euros, without tax.")
                .row("Ask the sales office for older years.")
                .sheet("Orders")
                .row("id", "city")
                .row(1, "Oslo");

        assertThat(run("1.xlsx", book).exits(0).out()).contains("Read me, not read: the sheet is documentation");
        assertThat(lake.query("select id, city from {f}")).containsExactly("1|Oslo");
    }

    @Test
    void sheetPicksOneEvenIfHidden() throws IOException {
        lake.write("f.yaml", "excel: {sheet: Rates}\n");

        run("1.xlsx", orders(1).hiddenSheet("Rates").row("k", "v").row("a", 2)).exits(0);
        CommandRun without = run("2.xlsx", orders(2)).exits(1);

        assertThat(lake.query("select k, v from {f}")).containsExactly("a|2");
        assertThat(without.out() + without.err()).contains("no sheet Rates; it has Orders");
    }

    @Test
    void aFeedOfOneTableTakesOnlySheetsWithItsColumns() throws IOException {
        run("1.xlsx", orders(1)).exits(0);

        assertThat(run("2.xlsx", orders(2).sheet("Notes").row("who", "what").row("Ann", "checked"))
                        .exits(3)
                        .out())
                .contains("unknown member: Notes");
        run("3.xlsx", TestWorkbook.of("Other").row("a", "b").row(1, 2).sheet("Sheet2"))
                .exits(1);
        assertThat(lake.query("select id from {f} order by id")).containsExactly("1", "2");
    }

    @Test
    void anotherSheetMayBeShorterThanTheTitle() throws IOException {
        lake.write("f.yaml", "delimited: {skipRows: 2}\ncolumns: [{name: id}, {name: city}]\n");
        TestWorkbook book = TestWorkbook.of("Orders")
                .row("Orders")
                .row("March")
                .row("id", "city")
                .row(1, "Ulm");

        assertThat(run("1.xlsx", book.sheet("Notes").row("checked")).exits(3).out())
                .contains("unknown member: Notes");
        assertThat(lake.query("select city from {f}")).containsExactly("Ulm");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "zip,day,price,paid\r\n00420,3/14/2024,\"1,234.50\",TRUE\r\n",
                "\ufeffzip;day;price;paid\r\n00420;14.03.2024;1.234,50;TRUE\r\n"
            })
    void aWorkbookAndItsCsvFeedOneTableInEitherOrder(String saved) throws IOException {
        Path csv = lake.write("book.csv", saved);
        Path book = lake.write(
                "book.xlsx",
                TestWorkbook.of("Sheet1")
                        .row("zip", "day", "price", "paid")
                        .row(new Styled(420, "00000"), LocalDate.of(2024, 3, 14), new Styled(1234.5, "#,##0.00"), true)
                        .bytes());

        for (List<Path> files : List.of(List.of(book, csv), List.of(csv, book))) {
            String name = files.get(0) == book ? "first" : "second";
            files.forEach(file ->
                    sluice("run", file, "--name", name, "--out", lake.out()).exits(0));
            assertThat(lake.query("select zip, day, price, paid from {" + name + "}"))
                    .containsExactly("00420|2024-03-14|1234.50|true", "00420|2024-03-14|1234.50|true");
        }
    }

    @Test
    void growsAndThenTakesInWhatChangedFromAFileThatIsGone() throws IOException {
        run("1.xlsx", orders(1)).exits(0);
        assertThat(run(
                                "2.xlsx",
                                TestWorkbook.of("March")
                                        .row("id", "city", "day")
                                        .row(2, "Oslo", LocalDate.of(2024, 3, 1)))
                        .exits(0)
                        .out())
                .contains("new column: f.day (date)");
        Path third = lake.write(
                "3.xlsx",
                TestWorkbook.of("April")
                        .row("id", "city", "day")
                        .row(3, "Rome")
                        .row("A4", "Graz", LocalDate.of(2024, 4, 1))
                        .row(5, "=NA()")
                        .bytes());
        run(third).exits(3);
        Files.delete(third);

        command("evolve", "--apply").exits(0, 3);

        assertThat(lake.query("select concat_ws(' ', id, city, day) from {f} order by id"))
                .containsExactly("1 Bern", "2 Oslo 2024-03-01", "3 Rome", "A4 Graz 2024-04-01");
        assertThat(lake.query("select _line from {!f}")).containsExactly("4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "iceberg"})
    void errorCellsAreRepaired(String format) throws IOException {
        lake.write("f.yaml", "output: {format: " + format + "}\n");
        run(
                        "1.xlsx",
                        TestWorkbook.of("Data")
                                .row("id", "city", "price")
                                .row(1, "Bern", 1.5)
                                .row(2, "=NA()", 2.5)
                                .row(3, "Rome", "=1/0")
                                .row(4, "=NA()", "=1/0"))
                .exits(3);

        String rejects = command("rejects").exits(0, 3).out();
        command(
                        "repair",
                        lake.write(
                                "fixed.csv",
                                rejects.replace(",'#N/A,", ",Oslo,").replace(",'#DIV/0!,", ",3.5,")))
                .exits(0);
        command("replay").exits(0);

        assertThat(command("rejects").out().lines()).hasSize(1);
        assertThat(command("status", "--json").exits(0).out()).containsPattern("\"published\" ?: ?1");
        if (format.equals("parquet")) {
            assertThat(lake.query("select id, city, price from {f} order by id"))
                    .containsExactly("1|Bern|1.50", "2|Oslo|2.50", "3|Rome|3.50", "4|Oslo|3.50");
        }
    }

    @Test
    void aRepairKeepsTheOtherCellsAsTheyWere() throws IOException {
        lake.write("f.yaml", """
        delimited: {delimiter: ";"}
        columns:
          - {name: price, type: "decimal(9,2)", decimalMark: ","}
          - {name: city, type: string}
          - {name: day, type: date, format: dd.MM.yyyy}
          - {name: paid, type: boolean, trueWords: [ja], falseWords: [nein]}
        """);
        LocalDate day = LocalDate.of(2024, 3, 4);
        run(
                        "1.xlsx",
                        TestWorkbook.of("Data")
                                .row("price", "city", "day", "paid")
                                .row(1.5, "Bern", day, true)
                                .row(2.5, "=NA()", day, true)
                                .row("=1/0", "#N/A", day, false)
                                .row("=1/0", "=NA()", day, true))
                .exits(3);

        String rejects = command("rejects")
                .exits(0)
                .out()
                .replaceFirst(",'#N/A,", ",Oslo,")
                .replace(",'#DIV/0!,", ",9,");
        command("repair", lake.write("fixed.csv", rejects)).exits(3);

        assertThat(lake.query("select price, city, day, paid from {f} order by price"))
                .containsExactly(
                        "1.50|Bern|2024-03-04|true", "2.50|Oslo|2024-03-04|true", "9.00|#N/A|2024-03-04|false");
    }

    @Test
    void aMaskedValueIsNowhereInTheLake() throws IOException {
        lake.write("f.yaml", "{columns: [{name: id, type: int}, {name: iban, mask: redact}], output: {format: csv}}\n");

        CommandRun result = run(
                        "1.xlsx",
                        TestWorkbook.of("Data")
                                .row("For SECRET-0")
                                .row()
                                .row("id", "iban")
                                .row(1, "SECRET-1")
                                .row("=1/0", "SECRET-2")
                                .row(3, "SECRET,3"))
                .exits(3);

        StringBuilder stored = new StringBuilder(result.out() + result.err());
        try (Stream<Path> files = Files.walk(lake.out())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                stored.append(Files.readString(file, ISO_8859_1));
            }
        }
        assertThat(stored).contains("1,***", "3,***").doesNotContain("SECRET");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zip", "tar.gz"})
    void readsWorkbooksInArchives(String kind) throws IOException {
        byte[] archive = Archives.of(
                kind,
                "a.xlsx",
                new String(orders(1).sheet("Lines").row("sku", "n").row("a", 2).bytes(), ISO_8859_1),
                "b.xlsx",
                new String(orders(2).bytes(), ISO_8859_1),
                "c.csv",
                "id,city\n3,Rome\n",
                "rates_2024.xlsx",
                new String(
                        TestWorkbook.of("Sheet1")
                                .row("k", "v")
                                .row("x", 1)
                                .sheet("Sheet2")
                                .bytes(),
                        ISO_8859_1),
                "staff.xlsx",
                new String(
                        TestWorkbook.of("Sheet1")
                                .row("name", "age")
                                .row("Ann", 40)
                                .sheet("Sheet2")
                                .bytes(),
                        ISO_8859_1));

        run(lake.write("1." + kind, archive)).exits(0);

        assertThat(lake.query("select id, regexp_extract(_source, '!/(.*)', 1) from {Orders} order by id"))
                .containsExactly("1|a.xlsx!/Orders", "2|b.xlsx!/Orders", "3|c.csv");
        assertThat(lake.query("select sku, k, age from {Lines}, {rates}, {staff}"))
                .containsExactly("a|x|40");
    }

    @Test
    void previewsWritesAFeedAndHoldsADuplicate() throws IOException {
        byte[] book = orders(1).sheet("Lines").row("sku", "n").row("a", 2).bytes();
        Path file = lake.write("1.xlsx", book);

        assertThat(sluice("preview", file).exits(0).out()).contains("Orders: 1 row", "Lines: 1 row", "Bern");
        lake.write("f.yaml", sluice("init", file, "--name", "f").exits(0).out());
        run(file).exits(0);
        CommandRun again = run(lake.write("2.xlsx", book)).exits(1);

        assertThat(again.out() + again.err()).contains("held");
        assertThat(lake.query("select id from {Orders}")).containsExactly("1");
    }
}
