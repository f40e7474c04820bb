package dev.sluice.cli.cobol;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An OCCURS of single characters is COBOL's way to write a string. */
class CharacterTablesTest extends CopybookTest {
    private static final String NOTE = "01 NOTE. 05 LEN PIC S9(4) COMP.\n%s\n05 CENTS PIC S9(5) COMP-3.";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "05 BODY PIC X OCCURS 0 TO 12 DEPENDING ON LEN.",
                "05 BODY. 10 FILLER PIC X OCCURS 0 TO 12 DEPENDING LEN.",
                "05 BODY. 10 CH OCCURS 12 DEPENDING ON LEN PIC X(1)."
            })
    void aStringOfVariableLengthIsOneColumn(String entries) throws IOException {
        convert(NOTE.formatted(entries), ebcdic("<000A> Grüß dich<00150C><0000><00002D><000C>twelve bytes<99999C>"));

        assertThat(lake.query("select BODY, CENTS from {NOTE}"))
                .containsExactly(" Grüß dich|150", "NULL|-2", "twelve bytes|99999");
        assertThat(feed()).doesNotContain("occurs");
    }

    @ParameterizedTest
    @CsvSource({"rdw, false", "rdw, true", "recordLength, false", "recordLength, true"})
    void theSampleShowsWhetherUnusedBytesTakeSpace(String setting, boolean padded) throws IOException {
        StringBuilder file = new StringBuilder();
        for (String text : List.of("Ulm", "Lisbon", "Y")) {
            String unused = "z".repeat(padded ? 12 - text.length() : 0);
            String record = "<%04X>%s%s<%05dC>".formatted(text.length(), text, unused, 7 * text.length());
            int length = ebcdic(record).length;
            file.append(
                    setting.equals("rdw")
                            ? "<%04X0000>".formatted(length + 4) + record
                            : record + " ".repeat(17 - length));
        }

        convert(NOTE.formatted("05 BODY PIC X OCCURS 1 TO 12 DEPENDING ON LEN."), ebcdic(file.toString()));

        assertThat(rows("NOTE")).containsExactly("3|Ulm|21", "6|Lisbon|42", "1|Y|7");
    }

    @Test
    void eachItemOfAGroupMayHaveAString() throws IOException {
        convert("""
                01 MEMO. 05 N PIC 9.
                  05 LINE-ITEM OCCURS 1 TO 3 DEPENDING ON N.
                    10 LEN PIC 99.
                    10 WORDS-TEXT PIC X OCCURS 1 TO 20 DEPENDING ON LEN.
                  05 SIGNED-BY PIC XX.
                """, ebcdic("205first06secondAB103endCD"));

        assertThat(rows("MEMO")).containsExactly("2|AB", "1|CD");
        assertThat(rows("LINE_ITEM")).containsExactly("5|first|1", "6|second|2", "3|end|1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "05 CHARS REDEFINES CITY PIC X OCCURS 6.",
                "05 FILLER REDEFINES CITY. 10 CH PIC X OCCURS 6 TIMES."
            })
    void aViewOfTextAsCharactersIsLeftOut(String view) throws IOException {
        convert("01 R. 05 N PIC 9. 05 CITY PIC X(6).\n" + view, ebcdic("1Lisbon2Ulm   "));

        assertThat(rows("R")).containsExactly("1|Lisbon", "2|Ulm");
    }

    @Test
    void codesWithConditionsStayRows() throws IOException {
        convert(
                NOTE.formatted("05 FLAG PIC X OCCURS 0 TO 4 DEPENDING ON LEN.\n88 IS-SET VALUE 'Y'."),
                ebcdic("<0002>YN<00150C>"));

        assertThat(rows("FLAG")).containsExactly("Y|1", "N|2");
    }
}
