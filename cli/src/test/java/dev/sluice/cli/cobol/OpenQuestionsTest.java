package dev.sluice.cli.cobol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a copybook does not say is proved by the sample or said by the user. Otherwise the feed does not run. */
class OpenQuestionsTest extends CopybookTest {
    private static final String RATE = "01 R. 05 RATE COMP-2.";
    private static final String COUNTS = "01 R. 05 A PIC S9(9) COMP. 05 B PIC S9(9) COMP-5.";
    private static final String TAILED = "01 R. 05 N PIC 9. 05 V PIC XX OCCURS 0 TO 3 DEPENDING ON N. 05 Z PIC XX.";

    @ParameterizedTest
    @CsvSource({"ieee, 1.5", "ibm, 0.060546875"})
    void withoutASampleTheUserNamesTheFormOfFloats(String form, String value) throws IOException {
        byte[] data = ebcdic("<3FF8000000000000>");
        assertThat(importing(RATE).exits(0).out()).contains("It needs an edit", "--floats ibm", "--floats ieee");
        assertThat(run(data).exits(2).err()).contains("CHOOSE_IBM_OR_IEEE_FLOAT", "ibm-float", "ieee-float");

        Files.writeString(folder.resolve("book.yaml"), feed().replace("CHOOSE_IBM_OR_IEEE_FLOAT", form + "-float"));
        run(data).exits(0);
        assertThat(rows("R")).containsExactly(value);
    }

    @Test
    void ieeeFloatsThatWereSaidToBeIbmsAreNotOk() throws IOException {
        importing("01 R. 05 RATE COMP-1.", "--floats", "ibm").exits(0);

        assertThat(run(ebcdic("<42640000><00000000><41080000>")).exits(3).out()).contains("storage: ieee-float");
        assertThat(rows("R")).containsExactly("100.0", "0.0");
    }

    @ParameterizedTest
    @CsvSource({
        "COMP-2, IBM037, 40934A3D70A3D70A4033FD70A3D70A3D, 1234.56 19.99",
        "COMP-2, IBM037, 434D28F5C28F5C29, 1234.56",
        "COMP-1, IBM037, 41080000, 8.5",
        "COMP-1, IBM037, 433E80004312C000, 1000.0 300.0",
        "COMP-2, US-ASCII, 3FF40000000000004004000000000000, 1.25 2.5"
    })
    void theSampleProvesTheFormOfFloats(String usage, String encoding, String hex, String values) throws IOException {
        convert("01 R. 05 X " + usage + ".", ebcdic("<" + hex + ">"), "--encoding", encoding);

        assertThat(lake.query("select round(X, 4)::text from {R}")).containsExactly(values.split(" "));
    }

    /** The first is 57 or 100, and the last has all its digits in either form. */
    @ParameterizedTest
    @ValueSource(strings = {"<42640000>", "<00000000>", "<4249A3B7>"})
    void aSampleThatSuitsBothFormsProvesNeither(String value) throws IOException {
        Path sample = lake.write("data.dat", ebcdic(value.repeat(50)));

        assertThat(importing("01 R. 05 X COMP-1.", "--sample", sample).exits(0).out())
                .contains("--floats ibm");
    }

    @ParameterizedTest
    @ValueSource(strings = {"US-ASCII", "IBM037"})
    void littleEndianFloatsAreKeptAsBytes(String encoding) throws IOException {
        assertThat(convert(RATE, ebcdic("<000000000000F43F><0000000000000440>"), "--encoding", encoding))
                .contains("RATE (line 1) is kept as bytes");
        assertThat(lake.query("select hex(RATE) from {R}")).containsExactly("000000000000F43F", "0000000000000440");
    }

    @ParameterizedTest
    @CsvSource({"all, 7|9", "comp, 7|\\x00\\x00\\x00\\x09", "none, \\x00\\x00\\x00\\x07|\\x00\\x00\\x00\\x09"})
    void outsideEbcdicTheUserNamesTheByteOrder(String fields, String row) throws IOException {
        byte[] data = ebcdic("<0000000700000009>");
        assertThat(importing(COUNTS, "--encoding", "US-ASCII").exits(0).out()).contains("--big-endian " + fields);
        run(data).exits(2);

        importing(COUNTS, "--encoding", "US-ASCII", "--big-endian", fields).exits(0);
        run(data).exits(0);
        assertThat(rows("R")).containsExactly(row);
    }

    @ParameterizedTest
    @CsvSource({"all, 0000000700000009, 7|9", "comp, 0000000709000000, 7|\\x09\\x00\\x00\\x00"})
    void inEbcdicTheUserNamesTheByteOrderOfComp5(String fields, String hex, String row) throws IOException {
        byte[] data = ebcdic("<" + hex + ">");
        assertThat(importing(COUNTS).exits(0).out()).contains("--big-endian " + fields);
        run(data).exits(2);

        importing(COUNTS, "--big-endian", fields).exits(0);
        run(data).exits(0);
        assertThat(rows("R")).containsExactly(row);
    }

    @ParameterizedTest
    @CsvSource({
        "US-ASCII, 0000000700000009, 7|9",
        "US-ASCII, 0700000009000000, \\x07\\x00\\x00\\x00|\\x09\\x00\\x00\\x00",
        "IBM037, 0000000709000000, 7|\\x09\\x00\\x00\\x00"
    })
    void theSampleProvesTheByteOrder(String encoding, String hex, String row) throws IOException {
        convert(COUNTS, ebcdic("<" + hex + ">"), "--encoding", encoding);

        assertThat(rows("R")).containsExactly(row);
    }

    @ParameterizedTest
    @CsvSource({"true, '1ab    z1'", "false, '1abz1    '"})
    void theUserSaysWhetherUnusedItemsKeepTheirSpace(boolean padded, String record) throws IOException {
        assertThat(importing(TAILED).exits(0).out()).contains("--padded true", "--padded false");
        run(ebcdic(record)).exits(2);
        Path full = lake.write("full.dat", ebcdic("3abcdefz3"));
        assertThat(importing(TAILED, "--sample", full).exits(0).out()).contains("--padded true");

        importing(TAILED, "--padded", padded).exits(0);
        run(ebcdic(record)).exits(0);
        assertThat(rows("R")).containsExactly("1|z1");
    }

    @Test
    void unusedItemsAlsoMoveTheNextItemOfTheGroupAround() throws IOException {
        String copybook = "01 R. 05 G OCCURS 2. 10 N PIC 9. 10 V PIC XX OCCURS 0 TO 2 DEPENDING ON N.";
        assertThat(importing(copybook).exits(0).out()).contains("--padded true");

        convert(copybook, ebcdic("1ab  2cdef2ghij1kl  "));
        assertThat(rows("V")).containsExactly("ab|1", "cd|1", "ef|2", "gh|1", "ij|2", "kl|1");
    }

    @Test
    void nothingIsAskedWhereNothingDependsOnIt() throws IOException {
        assertThat(importing("01 R. 05 N PIC S9(4) COMP. 05 V PIC XX OCCURS 0 TO 3 DEPENDING ON N.")
                        .exits(0)
                        .out())
                .doesNotContain("needs an edit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"05 NAME PIC X(8).", "05 PART PIC X(4) OCCURS 2."})
    void asciiIsNotReadAsEbcdic(String text) throws IOException {
        String copybook = "01 R. 05 N PIC S9(3) COMP-3. " + text;
        byte[] data = "\0\u001cBERT ULM\0,J\u00f6rg    ".getBytes(ISO_8859_1);
        assertThat(importing(copybook, "--sample", lake.write("data.dat", data))
                        .exits(1)
                        .err())
                .contains("has ASCII in its text fields", "--encoding");

        importing(copybook).exits(0);
        assertThat(run(data).exits(1).err()).contains("hold ASCII, and not IBM037", "'encoding'");
    }

    @ParameterizedTest
    @CsvSource({"x-IBM875, ΠΑΠΑΔΟΠΟΥΛΟΣ", "IBM424, ירושלים", "x-IBM930, ｶﾌﾞｼｷｶﾞｲｼｬﾄｳｷｮｳ", "x-IBM939, 一二三四五六七八九十"})
    void otherScriptsAreNotTakenForAscii(String encoding, String name) throws IOException {
        byte[] data = name.getBytes(Charset.forName(encoding));

        convert("01 R. 05 NAME PIC X(" + data.length + ").", data, "--encoding", encoding);

        assertThat(rows("R")).containsExactly(name);
    }

    @Test
    void asciiIsNotReadAsAnotherScript() throws IOException {
        importing("01 R. 05 NAME PIC X(12).", "--encoding", "x-IBM875").exits(0);

        assertThat(run("BERT ULM 12 ".getBytes(ISO_8859_1)).exits(1).err()).contains("hold ASCII");
    }

    @Test
    void ebcdicPunctuationAndBinaryValuesAreNotTakenForAscii() throws IOException {
        convert("01 R. 05 MARKS PIC X(4). 05 N PIC 9(7) COMP-3.", ebcdic("+-./<3435363F>****<3132333F>"));

        assertThat(rows("R")).containsExactly("+-./|3435363", "****|3132333");
    }
}
