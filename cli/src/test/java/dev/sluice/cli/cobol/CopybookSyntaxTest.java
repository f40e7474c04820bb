package dev.sluice.cli.cobol;

import static dev.sluice.tests.support.CommandRun.sluice;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The forms that copybooks come in, and the places and values of their fields. */
class CopybookSyntaxTest extends CopybookTest {
    @Test
    void readsFixedFormWithSequenceNumbersAndContinuations() throws IOException {
        String said = convert("""
                000100*CUSTOMER MASTER. DON'T CHANGE                                    CUST0001
                000200 01  CUSTOMER-REC.                                                CUST0002
                000300/                                                                 CUST0003
                000400     05  GREETING  PIC X(4) VALUE 'IT''S A LONG TEXT. IT GOES ON ACUST0004
                000500-        'ND ON. 05 NOT-A-FIELD PIC X.'.                          CUST0005
                CHG001     05  ACCOUNT-BAL                                              CUST0006
                000700-        ANCE      PICTURE IS S9(3)V99                            CUST0007
                000800                   USAGE IS COMPUTATIONAL-3 VALUE -1.5.           CUST0008
                000900     EJECT
                001000D    05  DEBUG-ONLY PIC X(9).
                001100     05  STATE     PIC X.
                001200         88  ACTIVE VALUES ARE 'A', 'B' THRU 'D'.
                001300     05            PIC XX.
                001400     05  PHONE     OCCURS 2 TIMES ASCENDING KEY IS PHONE
                001500                   INDEXED BY I1, I2 PIC 9(3).
                001600 66  BOTH RENAMES GREETING THRU STATE.
                001700 77  COUNTER       PIC S9(4) COMP.
                """, ebcdic("Hi  <12345D>A  123456"));

        assertThat(lake.query("select GREETING, ACCOUNT_BALANCE, STATE from {CUSTOMER_REC}"))
                .containsExactly("Hi|-123.45|A");
        assertThat(rows("PHONE")).containsExactly("123|1", "456|2");
        assertThat(said).contains("BOTH (line 16) is left out", "COUNTER (line 17) is left out");
    }

    @Test
    void readsAFreeFormFragmentThatCopiesAnother() throws IOException {
        lake.write("ADDR.cpy", "   10 city pic x(3).\n   10 no pic 9.");
        convert("""
                *> no level 01
                05 home. *> where they live
                   copy addr.
                05 work. COPY 'ADDR'.
                05 :tag:-a-name-that-is-long-enough-to-reach-beyond-the-margin-of-a-card pic 9(2), comp-3.
                """, ebcdic("Ulm1Rom2<012F>"));

        assertThat(lake.query("select home_city, home_no, work_city, work_no, columns('^tag_a_') from {book}"))
                .containsExactly("Ulm|1|Rom|2|12");
    }

    @Test
    void copiesWithReplacing() throws IOException {
        lake.write("PART.cpy", " 10 :P:-CITY PIC X(LEN).\n 10 OLD-NO PIC 99.\n 10 NO\n PIC\n 9 COMP.");
        convert("""
                01 R.
                  COPY PART REPLACING ==:P:== BY ==HOME== ==(LEN)== BY ==(3)==
                      LEADING ==OLD== BY ==NEW==, NO BY YES ==PIC 9 COMP.== BY ==PIC X.==.
                  COPY PART OF LIB REPLACING == :p: == BY ==WORK==, LEN BY 1 ==COMP== BY ====.
                """, ebcdic("Ulm12xR345"));

        assertThat(lake.query("select HOME_CITY, NEW_NO, YES, WORK_CITY, OLD_NO, \"NO\" from {R}"))
                .containsExactly("Ulm|12|x|R|34|5");
    }

    @Test
    void readsWhatDb2DeclaresAndIncludes() throws IOException {
        lake.write("PART.cpy", " 10 DAY PIC 9(6) DATE FORMAT IS YYXXXX VOLATILE.");
        convert("""
                EXEC SQL INCLUDE SQLCA END-EXEC.
                EXEC SQL DECLARE PROD.T TABLE (A CHAR(1), DAY DECIMAL(6, 0)) END-EXEC
                01 R.
                  10 A PIC X.
                  EXEC SQL INCLUDE PART END-EXEC
                  10 Z PIC X.
                """, ebcdic("a260102z"));

        assertThat(rows("R")).containsExactly("a|260102|z");
    }

    @Test
    void takesATableOverLikeFieldsForAViewOfThem() throws IOException {
        String said = convert("""
                01 R.
                  05 MONTHS.
                    10 JAN PIC S999 COMP-3.
                    10 FEB PIC S999 COMP-3.
                  05 FILLER REDEFINES MONTHS.
                    10 AMOUNT PIC S999 COMP-3 OCCURS 2.
                """, ebcdic("<001C002D>"));

        assertThat(rows("R")).containsExactly("1|-2");
        assertThat(said).contains("another view of the bytes of MONTHS");
    }

    @Test
    void namesACopybookThatWasSentAsBinary() throws IOException {
        assertThat(sluice("import", lake.write("book.cpy", ebcdic("       01 R PIC X.")), "--out", folder)
                        .exits(2)
                        .err())
                .contains("is in EBCDIC");
    }

    @Test
    void decodesEveryUsageAndPicture() throws IOException {
        String[][] fields = {
            {"PIC S9(4) COMP", "<FFFE>", "-2"},
            {"PIC 9(4) COMP-4", "<FFFF>", "65535"},
            {"PIC 9(18) COMP-5", "<FFFFFFFFFFFFFFFF>", "18446744073709551615"},
            {"PIC S9(2)V99 COMP-5", "<7FFF>", "327.67"},
            {"PIC 9(6) COMP-X", "<010000>", "65536"},
            {"COMP-1", "<42640000>", "100.0"},
            {"USAGE COMP-2", "<C128000000000000>", "-2.5"},
            {"PIC S9(4) PACKED-DECIMAL", "<01234D>", "-1234"},
            {"PIC 99PPP", "12", "12000"},
            {"PIC SVPP99 COMP-3", "<012C>", ".0012"},
            {"PIC S99V9", "12L", "-12.3"},
            {"PIC S99 SIGN LEADING", "J2", "-12"},
            {"PIC S99 SIGN IS LEADING SEPARATE CHARACTER", "-12", "-12"},
            {"PIC S9V9 TRAILING SEPARATE", "12+", "1.2"},
            {"PIC $$,$$9.99CR", "$1,234.50CR", "-1234.50"},
            {"PIC $**,**9.99DB", "$****12.50  ", "12.50"},
            {"PIC -ZZZ9", "-  12", "-12"},
            {"PIC ZZ.ZZ9,99-", " 1.234,50-", "-1234.50"},
            {"PIC ***.**", "***.**", "0.00"},
            {"PIC ZZZ", "   ", "0"},
            {"PIC 999 BLANK WHEN ZERO", "   ", "0"},
            {"PIC 99/99/99", "01/02/03", "01/02/03"},
            {"PIC +9.9E+99", "+1.5E+03", "1500.0"},
            {"PIC A(3) JUSTIFIED RIGHT", " ab", "ab"}
        };
        String copybook = IntStream.range(0, fields.length)
                .mapToObj(i -> " 05 F" + i + " " + fields[i][0] + ".\n")
                .collect(Collectors.joining());
        convert(
                "01 R.\n" + copybook,
                ebcdic(Stream.of(fields).map(field -> field[1]).collect(Collectors.joining())),
                "--floats",
                "ibm");

        assertThat(rows("R").get(0).split("\\|"))
                .containsExactly(Stream.of(fields).map(field -> field[2]).toArray(String[]::new));
    }

    @Test
    void alignsSynchronizedFieldsAndPassesAGroupsUsageDown() throws IOException {
        convert("""
                01 R.
                  05 A PIC X.
                  05 B PIC S9(9) COMP SYNC.
                  05 T OCCURS 2.
                    10 H PIC S9(4) COMP SYNC.
                    10 C PIC X.
                  05 G COMP-3.
                    10 P PIC S999.
                  05 S SIGN LEADING SEPARATE.
                    10 U PIC 9.
                    10 V PIC S9.
                """, ebcdic("a<000000><00000007><0001>x<00><0002>y<00><123C>4-5"));

        assertThat(rows("R")).containsExactly("a|7|123|4|-5");
        assertThat(rows("T")).containsExactly("1|x|1", "2|y|2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            05 B PIC 9(4) COMP-6.                          | COMP-6 is not supported
            05 B PIC X(3)Q.                                | PICTURE X(3)Q is not supported
            05 B PIC 9(39).                                | more than 38 digits
            05 B PIC X 05 C PIC X.                         | lacks its period
            05 B REDEFINES C PIC X.                        | does not come right before it
            05 B PIC X OCCURS 9 DEPENDING ON ELSEWHERE.    | no such field
            05 B PIC X OCCURS 1 TO UNBOUNDED DEPENDING A.  | OCCURS UNBOUNDED is not supported
            05 B PIC X(999) OCCURS 9999999.                | limit of 4 MB
            COPY MISSING.                                  | not beside the copybook
            COPY BOOK REPLACING ==A== ==B==.               | such as ==OLD== BY ==NEW==
            COPY BOOK 05 B PIC X.                          | lacks its period
            05 B COPY BOOK.                                | must start an entry
            EXEC SQL INCLUDE MISSING END-EXEC.             | not beside the copybook
            COPY BOOK.                                     | nested at most 8 deep
            """)
    void namesWhatItCannotReadWithItsLine(String entry, String message) throws IOException {
        assertThat(importing("01 R.\n 05 A PIC 9.\n " + entry).exits(2).err()).contains("book.cpy, line 3", message);
        assertThat(folder.resolve("book.yaml")).doesNotExist();
    }

    @Test
    void aConstantCanBeACount() throws IOException {
        convert("""
                78 MAX-BINS VALUE 2.
                78 CODE-SIZE VALUE IS 3.
                01 R. 05 SKU PIC X(code-size). 05 BIN PIC 9 OCCURS MAX-BINS TIMES.
                """, ebcdic("ABC12"));

        assertThat(rows("R")).containsExactly("ABC");
        assertThat(rows("BIN")).containsExactly("1|1", "2|2");
        assertThat(importing("78 N VALUE 2 + 1.\n01 R. 05 BIN PIC 9 OCCURS N.")
                        .exits(2)
                        .err())
                .contains("OCCURS N is not supported");
    }

    @Test
    void theIndicatorsOfDclgenAreNoRecordType() throws IOException {
        String said = convert("""
                01 DCLEMP. 10 EMPNO PIC X(6).
                01 IEMP. 10 INDSTRUC PIC S9(4) USAGE COMP-5 OCCURS 4 TIMES.
                """, ebcdic("000010000020"));

        assertThat(said).contains("IEMP (line 2) is left out");
        assertThat(rows("DCLEMP")).containsExactly("000010", "000020");
    }
}
