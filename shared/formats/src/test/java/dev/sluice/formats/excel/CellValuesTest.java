package dev.sluice.formats.excel;

import static dev.sluice.tests.support.RawWorkbook.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.piece.Tuning;
import dev.sluice.tests.support.ConversionHarness;
import dev.sluice.tests.support.ConversionSummary;
import dev.sluice.tests.support.RawWorkbook;
import dev.sluice.tests.support.TestWorkbook;
import dev.sluice.tests.support.TestWorkbook.Styled;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.util.AreaReference;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a cell's stored value becomes. */
class CellValuesTest {
    private static final String AS_TEXT = "{delimited: {delimiter: ','}, columns: [{name: v, type: string}]}";

    private ConversionHarness lake;

    @BeforeEach
    void createLake(@TempDir Path folder) {
        lake = new ConversionHarness(folder);
    }

    private ConversionSummary run(String feed, byte[] book) throws IOException {
        return lake.run(lake.feed(feed), lake.write("book.xlsx", book));
    }

    private List<String> types() {
        return lake.query(
                "select column_type from (describe from {feed}) where column_name not like '\\_%' escape '\\'");
    }

    @ParameterizedTest
    @CsvSource({"false,false", "true,false", "false,true"})
    void seededWorkbooksReadBackEqual(boolean from1904, boolean inlineStrings) throws IOException {
        XSSFWorkbook poi = new XSSFWorkbook();
        poi.getCTWorkbook().getWorkbookPr().setDate1904(from1904);
        TestWorkbook book = new TestWorkbook(inlineStrings ? new SXSSFWorkbook(poi) : poi)
                .sheet("Data")
                .row("id", "amount", "day", "moment", "clock", "flag", "zip", "note");
        Random random = new Random(7);
        List<String> pieces =
                List.of("a", "Zoë", "日本", "😀", ",", "\"", "\n", "\r\n", " ", "<b>&", "#REF!", "12", "\\", ";");
        List<String> expected = new ArrayList<>();
        for (int id = 0; id < 1500; id++) {
            BigDecimal amount = BigDecimal.valueOf(random.nextLong(-99_999_999_999_999L, 99_999_999_999_999L), 3);
            LocalDate day = LocalDate.of(1904, 1, 2).plusDays(random.nextInt(70_000));
            LocalDateTime moment = day.atStartOfDay().plusNanos(random.nextLong(86_400_000) * 1_000_000);
            LocalTime clock = LocalTime.ofSecondOfDay(random.nextInt(86_400));
            Boolean flag = random.nextInt(5) == 0 ? null : random.nextBoolean();
            int zip = random.nextInt(100_000);
            StringBuilder note = new StringBuilder();
            random.ints(1 + random.nextInt(5), 0, pieces.size()).forEach(i -> note.append(pieces.get(i)));
            book.row(id, amount, day, moment, clock, flag, new Styled(zip, "00000"), note);
            expected.add("%d|%s|%s|%d|%d|%s|%05d|%s"
                    .formatted(
                            id,
                            amount,
                            day,
                            moment.toInstant(ZoneOffset.UTC).toEpochMilli(),
                            clock.toSecondOfDay(),
                            flag,
                            zip,
                            note));
        }

        lake.tuned(Tuning.forThreads(2).withPieceBytes(4096));
        run("{}", book.bytes());

        assertThat(types())
                .containsExactly(
                        "BIGINT", "DECIMAL(18,3)", "DATE", "TIMESTAMP", "VARCHAR", "BOOLEAN", "VARCHAR", "VARCHAR");
        assertThat(lake.query("select concat_ws('|', id, amount, day, epoch_ms(moment), epoch(clock::time)::int,"
                        + " coalesce(flag::text, 'null'), zip, note) from {feed}"))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.30000000000000004 | General                  | 0.3
            1234.5678           | #,##0.00 "€"             | 1234.5678
            -5                  | 0.00;[Red](0.00)         | -5.00
            0.125               | 0.0%                     | 0.125
            1500000             | #,##0,"k"                | 1500000
            3                   | 0 "days"                 | 3
            7                   | @                        | 7
            42                  | 00000                    | 00042
            1234567             | 00000                    | 1234567
            1234567             | 000\\-00\\-0000          | 001-23-4567
            4.5                 | 00000                    | 4.5
            1                   | yyyy-mm-dd               | 1900-01-01
            59                  | yyyy-mm-dd               | 1900-02-28
            61                  | yyyy-mm-dd               | 1900-03-01
            45351               | [$-409]mmm\\-yy;@        | 2024-02-29
            45351.5             | d/m/yyyy                 | 2024-02-29T12:00:00
            45351.999999999     | d/m/yyyy h:mm            | 2024-03-01T00:00:00
            0.5                 | mm:ss                    | 12:00:00
            1.25                | [h]:mm                   | 30:00:00
            """)
    void aFormatSaysWhatANumberMeans(double stored, String format, String expected) throws IOException {
        run(
                AS_TEXT,
                TestWorkbook.of("Data").row("v").row(new Styled(stored, format)).bytes());

        assertThat(lake.query("select v from {feed}")).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "0.1, 0.1",
        "-0, 0",
        "0.99999999999999989, 1",
        "1.0999999999999999E-2, 0.011",
        "5.5511151231257827E-17, 5.55111512312578E-17",
        "1E+21, 1.0E21",
        "1.2345678901234568E+17, 123456789012346000",
        "98765432109876496, 98765432109876500",
        "4111111111111111, 4111111111111111",
        "4.111111111111111E15, 4111111111111111",
        "12345678901234567, 12345678901234567",
        "12345678901234567890, 12345678901234567890"
    })
    void numbersLoseTheErrorOfADoubleAndIdsKeepTheirDigits(String stored, String expected) throws IOException {
        run(
                AS_TEXT,
                new RawWorkbook()
                        .rows(text("v"), "<c><v>" + stored + "</v></c>")
                        .bytes());

        assertThat(lake.query("select v from {feed}")).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <c t='inlineStr'><is><r><t>bo</t></r><r><rPr><b/></rPr><t>ld</t></r><rPh><t>x</t></rPh></is></c> | bold
            <c t='inlineStr'><is><t>a_x0041__x005F_x0041_</t></is></c>                                      | aA_x0041_
            <c t='str'><f>A1</f><v>#N/A</v></c>                                                             | #N/A
            <c t='d' s='1'><v>2024-02-29T00:00:00Z</v></c>                                                  | 2024-02-29
            <c t='d' s='2'><v>10:11:12</v></c>                                                              | 10:11:12
            <x:c xmlns:x='urn:x' r='A2'> <!-- note --> <x:v> 1<![CDATA[2]]> </x:v></x:c>                    | 12
            """)
    void otherWritersForms(String cell, String expected) throws IOException {
        run(AS_TEXT, new RawWorkbook().rows(text("v"), cell).bytes());

        assertThat(lake.query("select v from {feed}")).containsExactly(expected);
    }

    @Test
    void formulasGiveTheirResultsAndErrorsAreRejects() throws IOException {
        run(
                "{}",
                TestWorkbook.of("Data")
                        .row("n", "sum", "label", "big", "due")
                        .row(1, "=0.1+0.2", "=\"a\"&A2", "=A2>1", new Styled("=DATE(2024,2,28)+A2", "d-mmm"))
                        .row(2, "=1/0", "b", true, LocalDate.of(2024, 1, 1))
                        .row(3, 1, "=NA()", true, LocalDate.of(2024, 1, 1))
                        .row(4, 1, "c", true, new Styled(60, "d-mmm"))
                        .row(5, "=A6-5", "=\"\"", "=A6>1", null)
                        .bytes());

        assertThat(lake.query("select concat_ws(' ', n, sum, label, big, due) from {feed}"))
                .containsExactly("1 0.30 a1 false 2024-02-29", "5 0.00 true");
        assertThat(lake.query("select _line, _column from {!feed}")).containsExactly("3|sum", "4|label", "5|due");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<v>0</v>", "<v/>", ""})
    void aFormulaThatWasNeverCalculatedIsAReject(String stored) throws IOException {
        run(
                "{}",
                new RawWorkbook()
                        .settings("<calcPr fullCalcOnLoad='1'/>")
                        .rows(
                                text("known") + text("unknown"),
                                "<c><f>1-1</f><v>0</v></c><c><v>5</v></c>",
                                "<c><f>1+1</f><v>2</v></c><c><v>6</v></c>",
                                "<c><v>9</v></c><c><f>3+4</f>" + stored + "</c>")
                        .bytes());

        assertThat(lake.query("select known, unknown from {feed}")).containsExactly("0|5", "2|6");
        assertThat(lake.query("select _raw from {!feed}")).containsExactly("9,#NO_RESULT!");
    }

    @Test
    void typedCellsIgnoreHowTheFeedSpellsText() throws IOException {
        lake.run(
                "{}",
                "1.csv",
                "tag;preis;wann\n31.01.2024;1.234,50;31.01.2024 10:00\n01.02.2024;0,25;01.02.2024 11:30\n");
        run(
                "{}",
                TestWorkbook.of("Tabelle1")
                        .row("tag", "preis", "wann")
                        .row(LocalDate.of(2024, 3, 4), 1.25, LocalDateTime.of(2024, 3, 4, 5, 6))
                        .row("05.03.2024", "2,75", "05.03.2024 07:08")
                        .bytes());

        assertThat(lake.query("select concat_ws(' ', tag, preis, wann) from {feed} where month(tag) = 3"))
                .containsExactly("2024-03-04 1.25 2024-03-04 05:06:00", "2024-03-05 2.75 2024-03-05 07:08:00");
    }

    /** A table in columns A and B, whose rows have the prices 1, 2 and so on. */
    private static byte[] tableWithTotalRow(int rows, Object... totalRow) throws IOException {
        XSSFWorkbook poi = new XSSFWorkbook();
        TestWorkbook book = new TestWorkbook(poi).sheet("Data").row("item", "price", "other");
        for (int row = 1; row <= rows; row++) {
            book.row("item " + row, row, 7);
        }
        book.row(totalRow);
        XSSFSheet sheet = poi.getSheetAt(0);
        sheet.getRow(rows + 1).getCell(1).setCellFormula("SUBTOTAL(109,B2:B" + (rows + 1) + ")");
        sheet.createTable(new AreaReference("A1:B" + (rows + 2), SpreadsheetVersion.EXCEL2007))
                .getCTTable()
                .setTotalsRowCount(1);
        return book.bytes();
    }

    @ParameterizedTest
    @CsvSource({"3,Total,6", "3,Total,4", "3,Total,1.5", "3,集計,6", "3,Q1 2025,6", "1,Total,1", "9000,Q1 2025,5"})
    void aTablesTotalRowIsSkippedWhateverItsLabelAndValue(int rows, String label, double total) throws IOException {
        ConversionSummary summary = run("{}", tableWithTotalRow(rows, label, total));

        assertThat(summary.status()).isEqualTo(ConversionSummary.Status.OK);
        assertThat(lake.query("select count(*), sum(price) from {feed}"))
                .containsExactly(rows + "|" + rows * (rows + 1) / 2);
        assertThat(types()).containsExactly("VARCHAR", "BIGINT", "BIGINT");
    }

    @Test
    void aTotalRowWithDataBesideItIsRejected() throws IOException {
        byte[] book = tableWithTotalRow(2, "Q1", 3, 7);

        run("{}", book);

        assertThat(lake.query("select price from {feed}")).containsExactly("1", "2");
        assertThat(lake.query("select _raw from {!feed}")).containsExactly("Q1,#TOTAL!3,7");
    }

    @Test
    void aTotalRowCountsAsTheFooter() throws IOException {
        ConversionSummary summary = run("delimited: {skipFooter: 1}", tableWithTotalRow(2, "Total", 3));

        assertThat(summary.status()).isEqualTo(ConversionSummary.Status.OK);
        assertThat(lake.query("select price from {feed}")).containsExactly("1", "2");
    }
}
