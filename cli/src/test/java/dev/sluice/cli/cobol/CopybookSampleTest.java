package dev.sluice.cli.cobol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.support.Archives;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the import finds in a sample, and what it leaves to the user without one. */
class CopybookSampleTest extends CopybookTest {
    private static final String RECORDS = """
            01 HEADER-REC.
              05 H-TYPE PIC S9(4) COMP.
              05 H-DATE PIC 9(8).
            01 DETAIL-REC.
              05 D-TYPE PIC S9(4) COMP.
              05 D-COUNT PIC 9 COMP-3.
              05 D-AMOUNT PIC S9(3)V99 COMP-3 OCCURS 0 TO 5 DEPENDING ON D-COUNT.
              05 D-NAME PIC X(4).
            01 WHOLE-REC PIC X(22).
            """;
    private static final String PAYMENTS = """
            01 PAYMENT.
              05 DUE PIC 9(4).
              05 DUE-PARTS REDEFINES DUE.
                10 DUE-MONTH PIC 99.
                10 DUE-DAY PIC 99.
              05 PART OCCURS 2.
                10 HOW PIC X.
                10 NOTE-TEXT PIC X(4).
                10 CENTS REDEFINES NOTE-TEXT PIC S9(9) COMP.
            """;

    @Test
    void aVarcharEndsAtItsLengthWhateverFollows() throws IOException {
        String valid = "1<0006>Lisbon2<0003>Ulmbon3<0000>Ulmbon4<0001>Y<FF010203FF>5        ";
        convert("""
                01 CUSTOMER.
                  10 CUST-ID PIC 9.
                  10 CITY.
                    49 CITY-LEN PIC S9(4) COMP.
                    49 CITY-TEXT PIC X(6).
                """, ebcdic(valid));

        assertThat(lake.query("select coalesce(CITY_TEXT, '-') from {CUSTOMER} order by CUST_ID"))
                .containsExactly("Lisbon", "Ulm", "-", "Y", "-");
        assertThat(run(ebcdic(valid + "6<0007>Lisbon")).exits(3).out())
                .contains("the length of CITY_TEXT is not a number from 0 to 6");
    }

    @ParameterizedTest
    @ValueSource(strings = {"recordLength", "derivedLength", "rdw", "bdw"})
    void findsTheRecordFormatAndTheBinaryFieldThatTellsTheType(String setting) throws IOException {
        StringBuilder file = new StringBuilder();
        for (String record :
                List.of("<0001>20260102", "<00022F><00150C><00275D>Anna", "<00020F>Bert", "<00021F><99999C>Carl")) {
            int length = ebcdic(record).length;
            file.append(setting.endsWith("dw") ? "<%04X0000>".formatted(length + 4) : "")
                    .append(record);
            file.append(setting.equals("recordLength") ? " ".repeat(22 - length) : "");
        }
        String block = setting.equals("bdw") ? "<%04X0000>".formatted(ebcdic(file.toString()).length + 4) : "";

        String said = convert(RECORDS, ebcdic(block + file));

        assertThat(feed()).contains("  " + setting + ":");
        assertThat(said).contains("'1' for HEADER-REC, '2' for DETAIL-REC", "WHOLE-REC (line 9)");
        assertThat(rows("HEADER_REC")).containsExactly("1|20260102");
        assertThat(rows("DETAIL_REC")).containsExactly("2|2|Anna", "2|0|Bert", "2|1|Carl");
        assertThat(rows("D_AMOUNT")).containsExactly("1.50|1", "-2.75|2", "999.99|1");
    }

    @Test
    void aRecordThatAlsoReadsAsAShorterTypeAddsNoValueForThatType() throws IOException {
        String copybook = """
                01 HDR. 05 H-TYPE PIC XX. 05 H-DATE PIC 9(8).
                01 DTL. 05 D-TYPE PIC XX. 05 D-ID PIC S9(9) COMP. 05 N PIC S9(3) COMP-3.
                  05 ITEM OCCURS 0 TO 5 DEPENDING ON N. 10 SKU PIC X(4). 10 QTY PIC S9(3) COMP-3 OCCURS 2.
                  05 TAIL PIC X(3).
                01 TRL. 05 T-TYPE PIC XX. 05 T-COUNT PIC 9(7) COMP-3.
                """;
        String details = IntStream.rangeClosed(1, 40)
                .mapToObj(id -> "DT<%08X%03dC>".formatted(id, id % 4)
                        + "AB  <%03dC%03dD>".formatted(id, id).repeat(id % 4) + "END")
                .collect(Collectors.joining());

        assertThat(convert(copybook, ebcdic("HD20240101" + details + "TR<0000040F>")))
                .contains("'DT' for DTL, 'HD' for HDR, 'TR' for TRL.");
        assertThat(rows("DTL")).hasSize(40);
    }

    @Test
    void theImportSaysThatItHasAssumedTheEncoding() throws IOException {
        assertThat(convert("01 R. 05 NAME PIC X(3).", ebcdic("AnnBob")))
                .contains("The encoding is taken to be IBM037", "--encoding");
    }

    @Test
    void theSampleMayBeCompressed() throws IOException {
        byte[] zip = Archives.zip("N.DAT", new String(ebcdic("00010002"), ISO_8859_1));

        assertThat(convert("01 R. 05 N PIC 9(4).", zip)).contains("records of 4 bytes");
        assertThat(rows("R")).containsExactly("1", "2");
    }

    @Test
    void findsTheFieldThatDecidesWithinAnItem() throws IOException {
        convert(PAYMENTS, ebcdic("0102TcashN<00000102>0304N<00000001>Tgift"));

        assertThat(rows("PAYMENT")).containsExactly("102", "304");
        assertThat(rows("PART")).containsExactly("T|cash|NULL|1", "N|NULL|258|2", "N|NULL|1|1", "T|gift|NULL|2");
    }

    @Test
    void withoutASampleTheFeedDoesNotRunUntilTheChoiceIsMade() throws IOException {
        byte[] data = ebcdic("0102TcashN<00000102>");

        assertThat(importing(PAYMENTS).exits(0).out())
                .contains("NOTE-TEXT (line 8), CENTS (line 9)", "It needs an edit");
        assertThat(run(data).exits(2).err()).contains("CHOOSE_A_COLUMN");

        Files.writeString(
                folder.resolve("book.yaml"),
                feed().replace("CHOOSE_A_COLUMN", "HOW")
                        .replace("VALUE_FOR_NOTE_TEXT", "T")
                        .replace("VALUE_FOR_CENTS", "N"));
        run(data).exits(0);
        assertThat(rows("PART")).containsExactly("T|cash|NULL|1", "N|NULL|258|2");
    }

    @Test
    void conditionNamesTellTextLayoutsApartAndAnUnseenTypeIsRejected() throws IOException {
        String said = convert("""
                01 ENTRY-REC.
                  05 K PIC X.
                    88 IS-PERSON VALUE 'P'.
                    88 IS-FIRM VALUE 'F'.
                  05 BODY PIC X(40).
                  05 PERSON-DATA REDEFINES BODY.
                    10 SURNAME PIC X(40).
                  05 FIRM-DATA REDEFINES BODY.
                    10 BRAND PIC X(40).
                  05 SUMS REDEFINES BODY.
                    10 TOTAL PIC 9(5).
                """, "PMeier\r\nFAcme\r\n".getBytes(UTF_8), "--encoding", "windows-1252");

        assertThat(said).contains("that are lines", "commented out: SUMS (line 10)");
        assertThat(rows("PERSON_DATA")).containsExactly("P|Meier");
        assertThat(rows("FIRM_DATA")).containsExactly("F|Acme");
        assertThat(run("PMeier\nFAcme\nS00002\n".getBytes(UTF_8)).exits(3).out())
                .contains("matches none");
    }

    @Test
    void findsUnusedItemsThatKeepTheirSpace() throws IOException {
        convert(
                "01 R.\n 05 N PIC 9.\n 05 G OCCURS 3 DEPENDING N OF R.\n  10 V PIC X OCCURS 2.\n 05 Z PIC XX.",
                ebcdic("1ab    z12cdef  z2"));

        assertThat(rows("R")).containsExactly("1|z1", "2|z2");
        assertThat(
                        lake.query(
                                "select string_agg(g._index || V, '' order by v._id) from {G} g join {V} v on v._parent_id = g._id"))
                .containsExactly("1a1b1c1d2e2f");
    }

    @Test
    void readsTextThatIsRedefinedAsATableOrAsAnAmount() throws IOException {
        String copybook = """
                01 R.
                  05 FLAGS PIC XX.
                  05 FILLER REDEFINES FLAGS.
                    10 FLAG PIC X OCCURS 2.
                  05 AMOUNT-X PIC X(3).
                  05 AMOUNT REDEFINES AMOUNT-X PIC S99V9.
                """;
        convert(copybook, ebcdic("YN12L"));

        assertThat(rows("R")).containsExactly("-12.3");
        assertThat(rows("FLAG")).containsExactly("Y|1", "N|2");
        assertThat(importing(copybook).exits(0).out())
                .contains("bytes of AMOUNT-X (line 5): AMOUNT")
                .doesNotContain("needs an edit");
    }

    @Test
    void refusesASampleThatDoesNotFit() throws IOException {
        Path ascii = lake.write("data.dat", "12345678");

        assertThat(importing("01 R.\n 05 N PIC 9(4).", "--sample", ascii)
                        .exits(1)
                        .err())
                .contains("N (line 2) cannot be read", "--encoding");
    }
}
