package dev.sluice.formats.sniff;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.piece.Tuning;
import dev.sluice.tests.support.ConversionHarness;
import dev.sluice.tests.support.ConversionSummary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Second tables and sums that stand below the rows which the sniffer sees. */
class BelowTheHeadTest {
    private static final String FIRST = "name,town,visits\n" + "Ann,Oslo,2\n".repeat(2000);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"4096, 0, ''", "4099, 1, 'Stock,,'", "1000000, 0, ''", "1000000, 1, 'Stock,,'"})
    void anotherTablesRowsAreRejectedHoweverTheFileIsCut(int pieceBytes, int headings, String heading)
            throws IOException {
        ConversionHarness lake =
                new ConversionHarness(folder).tuned(Tuning.forThreads(2).withPieceBytes(pieceBytes));
        String second = ",,\n" + (heading + "\n").repeat(headings) + "good,maker,units\n" + "tea,Acme,7\n".repeat(1500);
        ConversionSummary receipt = lake.run("{}", "a.csv", FIRST + second);
        assertThat(lake.query("select name, count(*), sum(visits) from {feed} group by all"))
                .containsExactly("Ann|2000|4000");
        assertThat(lake.query("select count(*) from {!feed}")).containsExactly("" + (1501 + headings));
        assertThat(receipt.decisions()).anyMatch(decision -> decision.rule().equals("other-table"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"fund,units,", "fund,units,since"})
    void soAreThoseOfATableThatIsPaddedToTheSameWidth(String header) throws IOException {
        ConversionHarness lake = new ConversionHarness(folder);
        lake.run("{}", "a.csv", FIRST + ",,\n" + header + "\n" + "F1,10.5,\n".repeat(900));
        assertThat(lake.query("select count(*), sum(visits) from {feed}")).containsExactly("2000|4000");
        assertThat(lake.query("select count(*) from {!feed}")).containsExactly("901");
    }

    @ParameterizedTest
    @ValueSource(ints = {4096, 1 << 20})
    void datedBalancesAndTotalsAreRejectedThoughAPayeeIsNamedTotal(int pieceBytes) throws IOException {
        ConversionHarness lake =
                new ConversionHarness(folder).tuned(Tuning.forThreads(2).withPieceBytes(pieceBytes));
        String month = "2025-03-01,Total,50.01,7\n" + "2025-03-14,Shop,2.50,7\n".repeat(900)
                + "2025-03-31,Total,2300.01,7\n2025-03-31,Closing balance,82.90,7\n";
        lake.run("{}", "a.csv", "day,payee,paid,balance\n" + month + month);
        assertThat(lake.query("select count(*), sum(paid) from {feed}")).containsExactly("1802|4600.02");
        assertThat(lake.query("select _line from {!feed}")).containsExactly("903", "904", "1806", "1807");
    }

    @Test
    void aLoneCellAfterASubtotalIsAHeading() throws IOException {
        ConversionHarness lake = new ConversionHarness(folder);
        String group = "tea,2\n".repeat(900) + "Subtotal,1800\n";
        lake.run("{}", "a.csv", "good,sold\n" + group + "February,\n" + group);
        assertThat(lake.query("select _line from {!feed}")).containsExactly("903");
    }

    /** In a footer, a slash is a line end, and SUM is the total of the rows above. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            All regions,SUM,SUM                                 | 0 | 0
            Europe,SUM,SUM                                      | 0 | 1
            Europe,7,7                                          | 1 | 0
            ,SUM,SUM                                            | 0 | 1
            ,7,7                                                | 1 | 0
            /,7,7                                               | 0 | 1
            Total,SUM,SUM/,7,7/,8,8/Total,15,15                 | 2 | 0
            Total,SUM,SUM//Source: the office/1) An estimate.   | 0 | 0
            /Sales/Do not pass this report on to others/Acme    | 0 | 0
            /a,b,c,d/1,2,3,4/5,6,7                              | 0 | 3
            /Zed,,                                              | 0 | 1
            Zed,,/-----/Printed: today                          | 1 | 0
            """)
    void aFooterIsJudgedAlikeInAShortFileAndForAnyCutOfALongOne(String footer, int kept, int rejected)
            throws IOException {
        for (int rows : List.of(90, 1500)) {
            String file = "region,sold,paid\n" + "North,3,3\n".repeat(rows)
                    + footer.replace("SUM", "" + 3 * rows).replace('/', '\n') + "\n";
            // Some of these cut the footer, and some the bytes just above it.
            for (int piece : rows < 500 ? List.of(4096) : List.of(4096, 4339, 5006, 7510, 7519, 15_025, 1 << 20)) {
                ConversionHarness lake = new ConversionHarness(folder.resolve(rows + "-" + piece))
                        .tuned(Tuning.forThreads(2).withPieceBytes(piece));
                ConversionSummary.Table table =
                        lake.run("{}", "a.csv", file).tables().get("feed");
                assertThat(List.of(table.read() - table.rejected(), table.rejected()))
                        .as("%d rows in pieces of %d bytes", rows, piece)
                        .containsExactly((long) rows + kept, (long) rejected);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /currency,balance/EUR,12.50/USD,3.00 | 3
            Min,2,2/Max,2,2                      | 2
            /Opening balance,5/Closing balance,9 | 0
            """)
    void whatFollowsALongStatementCostsNoTypeAndIsSkippedOnlyIfItIsNoTable(String footer, long rejected)
            throws IOException {
        ConversionHarness lake = new ConversionHarness(folder);
        String file = "day,in,out\n" + "2025-03-14,2,2\n".repeat(900) + footer.replace('/', '\n');
        assertThat(lake.run("{}", "a.csv", file).tables().get("feed").rejected())
                .isEqualTo(rejected);
        assertThat(lake.query("select typeof(day), count(*) from {feed} group by all"))
                .containsExactly("DATE|900");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Total all regions,All items,SUM,SUM | 1
            All regions,All items,SUM,SUM       | 1
            Total Wine and More,tea,4,5         | 0
            TRAILER,ROWS,,                      | 1
            T,ROWS,SUM,                         | 1
            South,7,4,5                         | 0
            South,tea,, | 0
            Overall,tea,SUM,SUM                 | 1
            Max,tea,4,5                         | 0
            North,tea,SUM,SUM                   | 1
            All,Minimum,3,3                     | 1
            EOF,,,                              | 1
            Overall,Maximum,3,3                 | 1
            """)
    void aLastRowOfFullWidthIsRejectedIfItMayBeATotalOrATrailer(String last, long rejected) throws IOException {
        for (int rows : List.of(90, 1500)) {
            ConversionHarness lake = new ConversionHarness(folder.resolve("" + rows));
            String file = "region,item,sold,paid\n" + "North,tea,3,3\n".repeat(rows)
                    + last.replace("SUM", "" + 3 * rows).replace("ROWS", "" + rows) + "\n";

            ConversionSummary.Table table =
                    lake.run("{}", "a.csv", file).tables().get("feed");

            assertThat(List.of(table.read(), table.rejected())).containsExactly(rows + 1L, rejected);
        }
    }

    @Test
    void aSumWhoseLabelStartsWithAYearIsFound() throws IOException {
        ConversionHarness lake = new ConversionHarness(folder);
        lake.run("{}", "a.csv", "year,sold\n" + "2024,2\n".repeat(900) + "2024 Total,1800\n2025,3\n");
        assertThat(lake.query("select sum(sold), max(year) + 1 from {feed}")).containsExactly("1803|2026");
    }

    /** The hashes of this label's two ends cancel out. */
    @Test
    void aSumIsFoundThoughItsLabelHashesToZero() throws IOException {
        ConversionHarness lake = new ConversionHarness(folder);
        String group = "Acme,2\n".repeat(900);
        lake.run("{}", "a.csv", "firm,sold\n" + group + "ИТОГО OBJ_:,1800\n" + group);
        assertThat(lake.query("select count(*), sum(sold) from {feed}")).containsExactly("1800|3600");
    }

    @Test
    void aSumWhoseLabelFollowsRepeatedCellsIsFound() throws IOException {
        ConversionHarness lake = new ConversionHarness(folder);
        String account = "Z1,Cash,AAPL,Apple,2\n".repeat(900) + "Z1,Cash,Account Total,,1800\n";
        lake.run("{}", "a.csv", "account,kind,symbol,name,held\n" + account.repeat(3));
        assertThat(lake.query("select count(*), sum(held) from {feed}")).containsExactly("2700|5400");
    }

    @ParameterizedTest
    @ValueSource(ints = {4096, 1 << 20})
    void totalsInCompleteRowsAreRejected(int pieceBytes) throws IOException {
        ConversionHarness lake =
                new ConversionHarness(folder).tuned(Tuning.forThreads(2).withPieceBytes(pieceBytes));
        String group = "2024,North,tea,2\n".repeat(900) + "2024,North,Total,1800\n";
        lake.run("{}", "a.csv", "year,region,good,sold\n" + group + group.replace("North", "South"));
        assertThat(lake.query("select count(*), sum(sold) from {feed}")).containsExactly("1800|3600");
        assertThat(lake.query("select _line from {!feed}")).containsExactly("902", "1803");
    }

    @ParameterizedTest
    @ValueSource(ints = {4096, 1 << 20})
    void soAreThoseWhoseLabelNamesTheirGroup(int pieceBytes) throws IOException {
        ConversionHarness lake =
                new ConversionHarness(folder).tuned(Tuning.forThreads(2).withPieceBytes(pieceBytes));
        String group = "North,tea,2\n".repeat(900) + "North,Total Wines,7\nTotal North,all goods,1807\n";
        String south = "South West,tea,2\n".repeat(900);
        lake.run("{}", "a.csv", "region,good,sold\n" + group + south + "Total South West,all goods,1800\n" + south);
        assertThat(lake.query("select count(*), sum(sold) from {feed}")).containsExactly("2701|5407");
        assertThat(lake.query("select _line from {!feed}")).containsExactly("903", "1804");
    }

    @ParameterizedTest
    @CsvSource({"All Saints, Subtotal", "Total Wines, Total", "Total Wines, Total East", "Total Wines N, Total East"})
    void subtotalsAreFoundAmongManyNamesThatLookLikeLabels(String name, String label) throws IOException {
        StringBuilder group = new StringBuilder();
        for (int i = 0; i < 300; i++) {
            group.append("Acme,21\nMill,20\n").append(name.replace("N", "" + i)).append(",20\n");
        }
        ConversionHarness lake =
                new ConversionHarness(folder).tuned(Tuning.forThreads(2).withPieceBytes(4096));
        lake.run("{}", "a.csv", "firm,sold\n" + (group + label + ",18300\n").repeat(2) + group);
        assertThat(lake.query("select count(*), sum(sold) from {feed}")).containsExactly("2700|54900");
    }

    @ParameterizedTest
    @CsvSource({"900, 2, 4096", "900, 2, 1048576", "900, 40, 4096", "60, 2, 4096", "60, 40, 4096"})
    void subtotalsAreRejectedThoughTheirLabelIsAFrequentName(int rows, int every, int pieceBytes) throws IOException {
        String group = IntStream.range(0, rows)
                .mapToObj(i -> i % every == 0 ? "Total,3\n" : "Acme,3\n")
                .collect(joining());
        int groups = 18_000 / rows;
        ConversionHarness lake =
                new ConversionHarness(folder).tuned(Tuning.forThreads(2).withPieceBytes(pieceBytes));
        lake.run("{}", "a.csv", "firm,sold\n" + (group + "Total," + 3 * rows + "\n").repeat(groups) + group);
        assertThat(lake.query("select count(*), max(sold) from {feed}")).containsExactly(18_000 + rows + "|3");
    }

    @ParameterizedTest
    @CsvSource({"'', 4096", "'', 1048576", "Total, 4096", "Total, 1048576"})
    void totalsAboveTheirPartsAreRejectedToTheEnd(String mark, int pieceBytes) throws IOException {
        StringBuilder file = new StringBuilder("shop,good,sold\n");
        for (int shop = 1; shop <= 900; shop++) {
            file.append("S%1$d,%2$s,%3$d\nS%1$d,tea %1$d,%1$d\nS%1$d,jam %1$d,203\n".formatted(shop, mark, shop + 203));
        }
        ConversionHarness lake =
                new ConversionHarness(folder).tuned(Tuning.forThreads(2).withPieceBytes(pieceBytes));

        lake.run("{}", "a.csv", file.toString());

        assertThat(lake.query("select left(good, 3), count(*) from {feed} group by all order by 1"))
                .containsExactly("jam|900", "tea|900");
        assertThat(lake.query("select count(*) from {!feed}")).containsExactly("900");
    }

    /** The file has 18,945 bytes above its totals, so some pieces end between them. */
    @ParameterizedTest
    @ValueSource(ints = {4096, 18_950, 18_970, 1 << 20})
    void totalsForEachCurrencyAreRejectedHoweverTheyAreCut(int pieceBytes) throws IOException {
        ConversionHarness lake =
                new ConversionHarness(folder).tuned(Tuning.forThreads(2).withPieceBytes(pieceBytes));
        lake.run(
                "{}",
                "a.csv",
                "text,money,amount\n" + "Shop,EUR,2.51\nTip,USD,1.03\n".repeat(701)
                        + "Turnover,EUR,1759.51\nTurnover,USD,722.03\n");
        assertThat(lake.query("select _line from {!feed}")).containsExactly("1404", "1405");
    }

    @Test
    void aGradebooksMaximaAreRejectedAboveManyStudents() throws IOException {
        ConversionHarness lake = new ConversionHarness(folder);
        lake.run("{}", "a.csv", "student,id,quiz\nPoints Possible,,10\n" + "Ann,4411,9\n".repeat(900));
        assertThat(lake.query("select _line from {!feed}")).containsExactly("2");
    }

    @Test
    void aSubtotalIsFoundAmongNamesThatEachStartWithAll() throws IOException {
        String group = IntStream.range(0, 900)
                .mapToObj(i -> "Acme,21\nAll Brand%d Ltd,20\n".formatted(i))
                .collect(joining());
        ConversionHarness lake =
                new ConversionHarness(folder).tuned(Tuning.forThreads(2).withPieceBytes(4096));
        lake.run("{}", "a.csv", "firm,sold\n" + group + "Total East,36900\n" + group);
        assertThat(lake.query("select count(*), sum(sold) from {feed}")).containsExactly("3600|73800");
    }

    @Test
    void aTotalWithoutANameIsRejectedAboveItsParts() throws IOException {
        ConversionHarness lake = new ConversionHarness(folder);
        lake.run("{}", "a.csv", "day,campaign,clicks\n2025-03-14,,2700\n" + "2025-03-14,Spring,3\n".repeat(900));
        assertThat(lake.query("select count(*), sum(clicks) from {feed}")).containsExactly("900|2700");
        assertThat(lake.query("select _line from {!feed}")).containsExactly("2");
    }

    @Test
    void controlRecordsAreRejectedBetweenLongBatches() throws IOException {
        ConversionHarness lake = new ConversionHarness(folder);
        lake.run("{}", "a.csv", ("H|20250314|1\n" + "D|1001|2\n".repeat(900) + "T|900|1800\n").repeat(2));
        assertThat(lake.query("select count(*), sum(column_3) from {feed}")).containsExactly("1800|3600");
        assertThat(lake.query("select _line from {!feed}")).containsExactly("1", "902", "903", "1804");
    }

    @Test
    void aTotalOfAColumnThatStaysTextIsRejected() throws IOException {
        ConversionHarness lake = new ConversionHarness(folder);
        lake.run("{}", "a.csv", "student,score\n" + "Ann,2\n".repeat(1500) + "Bob,absent\nCy,2\nTotal,3002\n");
        assertThat(lake.query("select _line from {!feed}")).containsExactly("1504");
    }

    @Test
    void aCategoryNamedTotalIsDataToTheEnd() throws IOException {
        ConversionHarness lake = new ConversionHarness(folder);
        lake.run("{}", "a.csv", "area,sex,people\n" + "Hill,Female,3\nHill,Male,4\nHill,Total,7\n".repeat(900));
        assertThat(lake.query("select count(*), sum(people) from {feed}")).containsExactly("2700|12600");
    }

    @Test
    void aWordAmongNumbersStartsNoTableWithoutAGap() throws IOException {
        ConversionHarness lake = new ConversionHarness(folder);
        lake.run("{}", "a.csv", FIRST + "Bob,Bath,many\nCy,Cork,3\n");
        assertThat(lake.query("select count(*) from {feed}")).containsExactly("2002");
    }
}
