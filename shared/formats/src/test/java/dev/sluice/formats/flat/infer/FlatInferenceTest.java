package dev.sluice.formats.flat.infer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.sluice.core.convert.Decision;
import dev.sluice.core.format.Inferred;
import dev.sluice.core.input.Source;
import dev.sluice.core.input.StoredSource;
import dev.sluice.core.piece.Tuning;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.DetailLog;
import dev.sluice.formats.InputFormats;
import dev.sluice.tests.support.ConversionHarness;
import dev.sluice.tests.support.ConversionSummary;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlatInferenceTest {
    private static final String ROWS = "select columns(c -> not starts_with(c, '_')) from {feed}";

    private ConversionHarness lake;

    @BeforeEach
    void open(@TempDir Path folder) {
        lake = new ConversionHarness(folder);
    }

    /** In the files, a slash between spaces is a line end; in the results, it ends a row. */
    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '`', textBlock = """
            a,b / 1,x                                      → a b → 1|x
            id,ID / 1,2                                    → id ID_2 → 1|2
            id,n / --,--- / 1,2.5                          → id n → 1|2.50
            a;b / 1,5;x,y / 2,5;z,w                        → a b → 1.50|x,y / 2.50|z,w
            1,5;2,5 / 3,5;4,5                              → column_1 column_2 → 1.50|2.50 / 3.50|4.50
            name;town / Doe, Jane;Bonn / Roe, Jim;Ulm      → name town → Doe, Jane|Bonn / Roe, Jim|Ulm
            name,tags / x,a;b / y,c;d                      → name tags → x|a;b / y|c;d
            a\tb / "x\t1 / y\t2                            → a b → "x|1 / y|2
            a||b / 1||x                                    → a b → 1|x
            a~|~b / 1~|~x                                  → a b → 1|x
            a, b / 1, "x, y" / 2, z                        → a b → 1|x, y / 2|z
            a b / 1 2 / 3 4                                → a b → 1|2 / 3|4
            sep=: / a:b / 1,1:2                            → a b → 1.10|2
            'a','b' / 1,'x, y'                             → a b → 1|x, y
            a,b / 1,'tis / 2,it's / 3,x                    → a b → 1|'tis / 2|it's / 3|x
            a,b / 1,"say \\"x, y\\"" / 2,z                 → a b → 1|say "x, y" / 2|z
            a,b / 1,"C:\\" / 2,"D:\\"                      → a b → 1|C:\\ / 2|D:\\
            Report / Account,123 /  / a,b,c / 1,2,3        → a b c → 1|2|3
            Report,, / ,, / a,b,c / x,y,z                  → a b c → x|y|z
            Sales, March / a;b / 1;2                       → a b → 1|2
            `# by hand, today / a,b / 1,2`                 → a b → 1|2
            Who,,Sums, / a,b,c,d / x,y,1,2                 → a b c d → x|y|1|2
            age,n / Total,3 / 1,1 / 2,2                    → age n → Total|3 / 1|1 / 2|2
            a, b, c / 1,"x, y", z / 2, v, w                → a b c → 1|x, y|z / 2|v|w
            n,#c / 1,#ff / 2,#aa                           → n #c → 1|#ff / 2|#aa
            name,, / Bob,Ulm,x / Ann,Ulm,y                 → name column_2 column_3 → Bob|Ulm|x / Ann|Ulm|y
            Sales report, / name,town / Bob,Ulm            → name town → Bob|Ulm
            Sales report; / March 2025; / a;b / x;y / z;w  → a b → x|y / z|w
            Sales, / item,n / x,1 / y,2                    → item n → x|1 / y|2
            Sales report,, / a,b,c / x,y,z                 → a b c → x|y|z
            full name, / Bob Lee, / Ann Roe,x / Jim Poe,   → full name column_2 → Bob Lee|NULL / Ann Roe|x / Jim Poe|NULL
            item, / x,n/a / y,1 / z,2                      → item column_2 → x|NULL / y|1 / z|2
            `#id,n / 1,2 / a1,7 / 3,4 / 5,6`               → #id n → 1|2 / a1|7 / 3|4 / 5|6
            who,kg,eur / Bob,absent,absent / A,1,2 / B,3,4 → who kg eur → Bob|absent|absent / A|1|2 / B|3|4
            a,b / n/a,n/a / 1,2 / 3,4                      → a b → NULL|NULL / 1|2 / 3|4
            n,unit / ,kg / 1,g / 2,t                       → n unit → NULL|kg / 1|g / 2|t
            street address / Main 12 / High 14             → street address → Main 12 / High 14
            A0001FIRST_BANK_____NY / A0002OTHER_BANK_____CA / A0003THIRD_BANK_____TX → column_1 → A0001FIRST_BANK_____NY / A0002OTHER_BANK_____CA / A0003THIRD_BANK_____TX
            a,b, / 1,x, / 2,y,                             → a b → 1|x / 2|y
            a,b / 1,x, / 2,y,                              → a b → 1|x / 2|y
            a,b,, / 1,x / 2,y                              → a b → 1|x / 2|y
            a;b;; / 1;x;; / 2;y;;                          → a b → 1|x / 2|y
            a,b / 1,x,, / 2,y,,                            → a b → 1|x / 2|y
            1|x| / 2|y|                                    → column_1 column_2 column_3 → 1|x|NULL / 2|y|NULL
            a,b / 1,x, / 2,y,z                             → a b column_3 → 1|x|NULL / 2|y|z
            a,column_2 / 1, / 2,                           → a column_2 → 1|NULL / 2|NULL
            ,a / 0,x / 1,y                                 → column_1 a → 0|x / 1|y
            a,b,c / x,, / y,z,w                            → a b c → x|NULL|NULL / y|z|w
            1,,3 / x,y,9 / 4,5,6                           → column_1 column_2 column_3 → 1|NULL|3 / x|y|9 / 4|5|6
            land,2019,2020,2021 / DE,1,2,3                 → land 2019 2020 2021 → DE|1|2|3
            amount / 1,5 / 2,25                            → amount → 1.50 / 2.25
            name / Doe, Jane / Roe, Jim                    → name → Doe, Jane / Roe, Jim
            full name / Jane Doe / Jim Roe                 → `full name` → Jane Doe / Jim Roe
            colour,stock / #ff8800,12 / teal,3             → colour stock → #ff8800|12 / teal|3
            <TICKER>,<CLOSE> / X,1                         → <TICKER> <CLOSE> → X|1
            a,b,c / 1,2,x / 4,5 / 6,7 / 8,9                → a b c → 1|2|x / 4|5|NULL / 6|7|NULL / 8|9|NULL
            a;b / 1.234;1,5                                → a b → 1234|1.50
            a;b / 1.234;x                                  → a b → 1.234|x
            a,b / 03/04/2025,13/04/2025                    → a b → 2025-04-03|2025-04-13
            sim,plan / 89440000000000000017,a / 89440000000000000025,b → sim plan → 89440000000000000017|a / 89440000000000000025|b
            """)
    void readsAFileWithNoFeed(String file, String names, String rows) throws IOException {
        ConversionSummary receipt = lake.run("{}", "a.csv", file.replace(" / ", "\n") + "\n");
        assertThat(receipt.status()).isEqualTo(ConversionSummary.Status.OK);
        assertThat(String.join(" ", lake.query("select column_name from (describe " + ROWS + ")")))
                .isEqualTo(names);
        assertThat(String.join(" / ", lake.query(ROWS))).isEqualTo(rows);
    }

    @Test
    void theLastRowsCountAsMuchAsTheFirst() throws IOException {
        lake.tuned(Tuning.forThreads(2).withPieceBytes(4096));
        lake.run("{}", "a.csv", "sku,qty\n" + "a,4\n".repeat(50_000) + "b,2.6\n\"c\\\"\",0071\n");
        assertThat(lake.query("select sku, qty from {feed} where sku <> 'a'")).containsExactly("b|2.6", "c\"|0071");
    }

    @Test
    void laterValuesThatTheTypeWouldAlterAreRejects() throws IOException {
        lake.run("{}", "a.csv", "id,amount\n1,1.25\n");
        lake.run("{}", "b.csv", "id,amount\n007,1\n+5,1\n2,1.255\n3,123456789.5\n");
        assertThat(lake.query("select id, amount from {feed} order by id")).containsExactly("1|1.25", "3|123456789.50");
        assertThat(lake.query("select _raw from {!feed}")).containsExactly("007,1", "+5,1", "2,1.255");
    }

    @Test
    void theFilesOfAZipMayDifferInDelimiterAndTitle() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (String file : List.of("id,n\n1,2\n", "March\nid;n\n3;4.5\n")) {
                zip.putNextEntry(new ZipEntry(file.length() + ".csv"));
                zip.write(file.getBytes(StandardCharsets.UTF_8));
            }
        }
        assertThat(lake.run(lake.feed("{}"), lake.write("a.zip", bytes.toByteArray()))
                        .drift())
                .isEmpty();
        assertThat(lake.query(ROWS)).containsExactly("1|2.00", "3|4.50");
    }

    @Test
    void anOddRowIsARejectAndNeverATitle() throws IOException {
        ConversionSummary receipt = lake.run("{}", "a.csv", "1,2\n3,4,5\n6,7,8\n9,10,11\n");
        assertThat(receipt.skippedLines()).isZero();
        assertThat(lake.query("select _raw from {!feed}")).containsExactly("1,2");
    }

    @Test
    void aRepeatedHeaderOrATotalCostsNoTypes() throws IOException {
        lake.run("{}", "a.csv", "a,b\n1,5\na,b\n2,6\nTotal,11\n");
        assertThat(lake.query("select a + b from {feed}")).containsExactly("6", "8");
        assertThat(lake.query("select _line from {!feed}")).containsExactly("3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', textBlock = """
            town,n / Oslo,1 / Rome,2 / Total,3                          → 3   → OK
            town,n / Oslo,1 / Rome,2 / "GRAND TOTAL: ",3 / , /          → 3   → OK
            town,n / Oslo,1 / Rome,2 / Total,3 / Source: a survey,      → 3   → OK
            day,n,share / 2025-03-04,1,25% / 2025-03-05,3,75% / Sum,4,100% → 4 → OK
            town;n / Oslo;1,33 / Rome;1,33 / Summe;2,67                 → 2.66 → OK
            id,town,n / 7,Oslo,1 / 8,Total,2 / ,Total,3                 → 6   → OK
            id,town,n / 7,Oslo,1 / 8,Total-Energies,2 / ,Total,3        → 3   → OK
            town,kind,n / Oslo,Total,1 / Rome,Part,2 / Total,,3         → 3   → OK
            sex, n / TOTAL, 3 / f, 1 / m, 2 / Total, 3                  → 9   → OK
            firm,n / BP,210 / Eni,94 / Total,218                        → 522 → OK
            fn,n,errors / avg,2,0 / max,9,0 / sum,4,0                   → 15  → OK
            k,n,m / a,1,x / b,1 / c,1 / d,1 / Total,4                   → 4   → OK
            firm,land,n / Shell,GB,2 / Total,FR,2                       → 4   → OK
            firm,n / Shell,2 / Total,2 / Eni,4                          → 8   → OK
            firm,n / Total,2                                            → 2   → OK
            """)
    void aLastRowOfSumsIsSkippedThoughItsLabelIsAmongText(String rows, String sum, ConversionSummary.Status status)
            throws IOException {
        ConversionSummary receipt = lake.run("{}", "a.csv", rows.replaceAll(" / ?", "\n") + "\n");
        assertThat(lake.query("select sum(n) from {feed}")).containsExactly(sum);
        assertThat(receipt.status()).isEqualTo(status);
    }

    @Test
    void aRowOfSumsInALaterFileIsSkippedUnlessTheFeedHasNoFooter() throws IOException {
        String summed = "town,n\n" + "Oslo,1\n".repeat(300_000) + "Total,300000\n,\n\nBy Kim,\n";
        lake.run("{}", "a.csv", "town,n\nOslo,1\n");
        assertThat(lake.run("{}", "a.csv", summed).decisions())
                .map(Decision::describe)
                .contains("line 300002: total of n");
        assertThat(lake.query("select _line, _message from {!feed}"))
                .singleElement(STRING)
                .contains("300005|", "could be a note", "skipFooter: 0");
        assertThat(lake.query("select sum(n) from {feed}")).containsExactly("300000");
        assertThat(lake.run("delimited: {skipFooter: 1}", "a.csv", summed).status())
                .isEqualTo(ConversionSummary.Status.OK);
        assertThat(lake.run("delimited: {skipFooter: 3}", "a.csv", summed).status())
                .isEqualTo(ConversionSummary.Status.OK);
        assertThat(lake.query("select sum(n) from {feed}")).containsExactly("300000");
        lake.run("delimited: {skipFooter: 0}", "a.csv", summed);
        assertThat(lake.query("select sum(n) from {feed}")).containsExactly("600000");
    }

    @ParameterizedTest
    @ValueSource(ints = {8190, 8191, 8192})
    void aRowOfSumsIsFoundWhereverABatchEndsAndCostsNoTypes(int rows) throws IOException {
        String file = "town,day,n\n" + "Oslo,2025-03-04,1\n".repeat(rows) + ",Total," + rows + "\n,,\n";
        lake.run("delimited: {emptyRows: keep}", "a.csv", file);
        assertThat(lake.query("select sum(n), typeof(any_value(day)) from {feed}"))
                .containsExactly(rows + "|DATE");
    }

    @Test
    void noFooterMakesALabelAValueLikeAnyOther() throws IOException {
        lake.run("delimited: {skipFooter: 0}", "a.csv", "id,n\n1,1\n2,2\nTotal,3\n");
        assertThat(lake.query("select id from {feed}")).containsExactly("1", "2", "Total");
    }

    @Test
    void aNumberFarTooSmallIsNoSumOfALongFile() throws IOException {
        String firms = ("Eni,120\n".repeat(999) + "BP,-5\n").repeat(10);
        assertThat(lake.run("{}", "a.csv", "firm,n\n" + firms + "Total,218\n").status())
                .isEqualTo(ConversionSummary.Status.OK);
    }

    @Test
    void listedColumnsGetOnlyWhatTheyLackAndMayGrow() throws IOException {
        String feed =
                "unknown: ignore\ncolumns:\n  - {name: price, from: [Cost, Preis]}\n  - {name: id, type: string}\n  - {name: zip, length: 5}\n";
        lake.run(feed, "a.csv", "Title\nID;PREIS;zip;n\n1;2,5;12345;7\n");
        lake.run(feed + "  - {name: n}\n", "a.csv", "Title\nID;PREIS;zip;n\n1;2,5;12345;7\n");
        assertThat(lake.query("select price, typeof(id), typeof(zip), typeof(n) from {feed}"))
                .containsExactly("2.50|VARCHAR|VARCHAR|VARCHAR");
    }

    @Test
    void aDeclaredFeedOpensNoFile() {
        assertThat(InputFormats.standard(DetailLog.OFF)
                        .needsInference(lake.feed("delimited: {delimiter: ','}\ncolumns: [{name: a, type: int}]")))
                .isFalse();
        assertThat(InputFormats.standard(DetailLog.OFF)
                        .needsInference(lake.feed("delimited: {delimiter: ','}\ncolumns: [{name: a}]")))
                .isTrue();
    }

    @Test
    void aSampleSaysWhetherItSawEverything() throws IOException {
        List<Source> file =
                List.of(StoredSource.ofFile(lake.write("a.csv", "a,b\n" + "1,2\n".repeat(10_000) + "x,2\n")));
        Tuning tuning = Tuning.standard().withPieceBytes(1024);
        Inferred part = InputFormats.standard(DetailLog.OFF).infer(lake.feed("{}"), file, tuning, 2048);
        Inferred all = InputFormats.standard(DetailLog.OFF).infer(lake.feed("{}"), file, tuning, 1 << 20);
        assertThat(List.of(part.whole(), all.whole())).containsExactly(false, true);
        assertThat(Stream.of(part, all)
                        .map(found -> found.settings().items("columns").get(0).text("type")))
                .containsExactly("long", "string");
    }

    @Test
    void aFileNamedAsXmlNeverPassesForText() {
        assertThatThrownBy(() -> lake.run("{}", "a.xml", "Service unavailable\nTry later\n"))
                .isInstanceOf(BadDataException.class);
    }

    @Test
    void xmlIsKnownByItsContent() throws IOException {
        lake.run("{}", "a.txt", "\uFEFF\uFEFF<r><branch>00420</branch><fee>8,25</fee></r>");
        assertThat(lake.query("select branch, fee from {r}")).containsExactly("00420|8,25");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', textBlock = """
            Staff, / ware,lager / Bob,Ulm          → 1 → Bob|Ulm
            Staff,, / Draft,, / a,b,c / x,y,z      → 2 → x|y|z
            Staff,March,, / a,b,c,d / w,x,y,z      → 1 → w|x|y|z
            """)
    void aTitleThatCouldBeAHeaderStopsTheRun(String file, int titles, String row) throws IOException {
        String content = file.replace(" / ", "\n");
        String setting = "delimited: {skipRows: " + titles + "}";
        assertThatThrownBy(() -> lake.run("{}", "a.csv", content))
                .isInstanceOf(BadDataException.class)
                .hasMessageContainingAll("a.csv", "line 1", "could be a title", setting);
        lake.run(setting, "a.csv", content);
        assertThat(lake.query(ROWS)).containsExactly(row);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,b,\n", "a,b\n"})
    void aValueAfterATrailingDelimiterIsRescued(String header) throws IOException {
        lake.run("{}", "a.csv", header + "1,x,\n2,y,\n");
        ConversionSummary later = lake.run("{}", "b.csv", header + "3,x,\n4,y,late\n");
        assertThat(later.drift()).containsExactly("unknown column: column_3");
        assertThat(later.written()).isEqualTo(2);
        assertThat(lake.query("select _rescued from {feed} where _rescued is not null"))
                .containsExactly("{\"column_3\":\"late\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {",kg,EUR", "Unit,[stone],(€/m²)", "-,,%"})
    void aRowOfUnitsIsSkippedAndALaterFileMayLackIt(String units) throws IOException {
        ConversionSummary receipt = lake.run("{}", "a.csv", "item,weight,price\n" + units + "\na,1,2.5\nb,3,4\n");
        assertThat(receipt.skippedLines()).isEqualTo(1);
        assertThat(receipt.status()).isEqualTo(ConversionSummary.Status.OK);
        lake.run("{}", "b.csv", "item,weight,price\nc,5,6\n");
        assertThat(lake.query(ROWS + " order by item")).containsExactly("a|1|2.50", "b|3|4.00", "c|5|6.00");
    }

    @ParameterizedTest
    @ValueSource(strings = {",stone,guineas", "text,kg,EUR"})
    void aRowThatCouldBeUnitsOrDataStopsTheRun(String row) throws IOException {
        String file = "item,weight,price\n" + row + "\na,1,2.5\nb,3,4\n";
        assertThatThrownBy(() -> lake.run("{}", "a.csv", file))
                .isInstanceOf(BadDataException.class)
                .hasMessageContainingAll("line 2", "units", "skipAfterHeader: 1");
        assertThat(lake.run("delimited: {skipAfterHeader: 0}", "a.csv", file).written())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\uFEFF", " \r\n\n"})
    void anEmptyFileFailsUntilTheColumnsAreKnown(String content) throws IOException {
        assertThatThrownBy(() -> lake.run("{}", "a.csv", content))
                .isInstanceOf(BadDataException.class)
                .hasMessageContainingAll("a.csv", "the file is empty");
        assertThat(lake.out().resolve("tables")).doesNotExist();
        lake.run("{}", "b.csv", "a,b\n1,2\n");
        assertThat(lake.run("{}", "a.csv", content).written()).isZero();
    }
}
