package dev.sluice.formats.flat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FixedWidthTest extends FlatTest {
    private static final String TOWNS = "columns: [{name: town, width: 4}, {name: code, width: 3}]\n";

    @Test
    void widthsCountTheDeclaredUnit() throws IOException {
        String file = "Bonn017\nKöln042\n";
        assertThat(rows("fixed: {unit: characters}\n" + TOWNS, file + "😀€é ß  "))
                .containsExactly("Bonn|017", "Köln|042", "😀€é|ß");
        assertThat(rows("fixed: {unit: bytes}\n" + TOWNS, file + "Köln42 \nAbcö12\nKöl042\n"))
                .containsExactly("Bonn|017", "Köl|042");
        assertThat(lake.query(REJECTS))
                .containsExactly("2|long-row|Köln042", "3|long-row|Köln42 ", "4|malformed-row|Abcö12");
        assertThat(rows("fixed: {unit: bytes}\nencoding: Shift_JIS\n" + TOWNS, "東京013\n".getBytes("Shift_JIS")))
                .containsExactly("東京|013");
    }

    @Test
    void aRowOfTheWrongLengthTouchesNoOther() throws IOException {
        String file = "Ulm 0\nBonn017\r\nKiel0421\n\nJena   \n";
        assertThat(rows("fixed: {}\n" + TOWNS, file)).containsExactly("Bonn|017", "Jena|NULL");
        assertThat(lake.query(REJECTS)).containsExactly("1|short-row|Ulm 0", "3|long-row|Kiel0421");
        assertThat(rows("fixed: {shortRows: pad, longRows: pack}\n" + TOWNS, file))
                .containsExactly("Ulm|0", "Bonn|017", "Kiel|0421", "Jena|NULL");
    }

    @Test
    void theLastColumnOfARaggedFileRunsToTheEnd() throws IOException {
        assertThat(rows(
                        "fixed: {raggedRight: true}\ncolumns: [{name: id, width: 3, type: long}, {name: note}]",
                        "  1a long note  \n2  \n"))
                .containsExactly("1|a long note", "2|NULL");
    }

    @Test
    void readsRecordsWithoutLineEnds() throws IOException {
        String feed = "fixed: {recordLength: 7}\n" + TOWNS;
        assertThat(rows(feed, "Köln042Bonn017\n")).containsExactly("Köln|042", "Bonn|017");
        assertThat(rows(feed, "Bonn017Ki")).containsExactly("Bonn|017");
        assertThat(lake.query(REJECTS)).containsExactly("2|short-row|Ki");
        assertThat(rows("fixed: {recordLength: 7, skipRows: 1, skipFooter: 1}\n" + TOWNS, "HEAD   Bonn017END    "))
                .containsExactly("Bonn|017");
        assertFails(feed, "Bonn017\nKiel042\n", "recordLength");
    }

    @Test
    void removesThePaddingThatTheFeedNames() throws IOException {
        assertThat(rows("""
                fixed: {pad: "*"}
                columns:
                  - {name: a, width: 12}
                  - {name: b, width: 4, align: right}
                  - {name: c, width: 4, pad: "0"}
                  - {name: d, width: 3, pad: ""}
                """, "*x**********" + "**y*0100 z \n" + "************" + "****0000   \n"))
                .containsExactly("*x|y*|100| z ", "NULL|NULL|0|   ");
    }

    @Test
    void textThatNoColumnCoversIsCounted() throws IOException {
        assertThat(run("fixed: {}\ncolumns: [{name: a, start: 3, width: 2}]", "xxabyy\n  cd  \n")
                        .ignored())
                .isEqualTo(2);
        assertThat(lake.query(ROWS)).containsExactly("ab", "cd");
    }

    @Test
    void readsOverpunchedSigns() throws IOException {
        assertThat(rows(
                        "fixed: {}\ncolumns: [{name: n, width: 4, type: 'decimal(4,1)', storage: zoned, impliedDecimals: 1}]",
                        "004{\n012J\n012?\n"))
                .containsExactly("4.0", "-12.1");
        assertThat(lake.query(REJECTS)).containsExactly("3|conversion|012?");
    }

    @Test
    void binaryRecordsWithSomethingBetweenThemAreRefused() throws IOException {
        String feed =
                "fixed: {recordLength: 3}\ncolumns: [{name: a, width: 2, type: int, storage: binary}, {name: b, width: 1}]";
        assertFails(feed, "\0\1x\r\n\0\2y\r\n", "line end", "'recordLength'");
        assertFails(feed, "\0\7\0\0\0\1x\0\7\0\0\0\2y", "RDW");
        assertThat(rows(feed, "\n\nx\n\ny\n\nz")).containsExactly("2570|x", "2570|y", "2570|z");
    }

    @Test
    void binaryFieldsMayHoldLineEnds() throws IOException {
        run("""
                fixed: {}
                encoding: IBM273
                columns:
                  - {name: text, width: 3}
                  - {name: packed, width: 2, type: int, storage: packed}
                  - {name: raw, width: 2, type: bytes}
                """, HexFormat.of().parseHex("c0c140" + "250d" + "1540" + "15" + "c20000" + "001c" + "0000" + "25"));
        assertThat(lake.query("select text, packed, hex(raw) from {feed}")).containsExactly("äA|-250|1540", "B|1|0000");
    }

    @Test
    void aBinaryNumberIsNotTakenForAByteOrderMark() throws IOException {
        assertThat(rows(
                        "fixed: {recordLength: 2}\nencoding: IBM037\ncolumns: [{name: n, width: 2, type: int, storage: binary}]",
                        HexFormat.of().parseHex("fffe001a")))
                .containsExactly("-2", "26");
    }

    /** Text is decoded a word at a time, and the bytes after a field's end must not matter. */
    @Test
    void ebcdicTextOfAnyLengthIsDecodedAsTheJdkDoes() throws IOException {
        Random random = new Random(21);
        List<String> rows = Stream.generate(() -> random.ints(1 + random.nextInt(25), 0, 40)
                        .mapToObj(index -> "abcdefghijklmnopqrstuvwxyz0123456789[]é¬".substring(index, index + 1))
                        .collect(Collectors.joining()))
                .limit(500)
                .toList();
        String file = rows.stream().map("%-25sé"::formatted).collect(Collectors.joining());

        run(
                "fixed: {recordLength: 26}\nencoding: IBM037\ncolumns: [{name: a, width: 25}, {name: n, width: 1, type: int, storage: binary}]",
                file.getBytes("IBM037"));

        assertThat(lake.query("select a from {feed}")).isEqualTo(rows);
    }

    @Test
    void aColumnWithoutAWidthIsAFaultInTheFeed() {
        assertFails("fixed: {}\ncolumns:\n  - {name: a}", "x", "feed.yaml, line 3", "'width'");
    }
}
