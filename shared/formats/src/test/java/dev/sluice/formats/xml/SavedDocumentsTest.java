package dev.sluice.formats.xml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.convert.Decision;
import dev.sluice.core.input.Source;
import dev.sluice.core.input.StoredSource;
import dev.sluice.core.piece.Tuning;
import dev.sluice.tests.support.ConversionHarness;
import dev.sluice.tests.support.ConversionSummary;
import dev.sluice.tests.support.FeedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavedDocumentsTest {
    private static final String DECLARATION = "<?xml version='1.0' encoding='UTF-8'?>";
    private static final String ENTRIES =
            "entries: {groupTags: [p]%s}\ncolumns: [{name: n, from: p@n, type: int}, {name: a, from: 'p#a', type: string}]";
    private static final String PAIR = "&#55357;&#56842;";

    private ConversionHarness lake;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        lake = new ConversionHarness(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\uFEFF\r\n  ", "\n\uFEFF", "<!-- licence -->\n"})
    void theDeclarationMayComeLateAndLinesStayTheSame(String before) throws IOException {
        ConversionSummary receipt =
                lake.run(ENTRIES.formatted(""), "a.xml", before + DECLARATION + "\n<p><n>x</n></p><p><n>1</n></p>");

        assertThat(lake.query("select _line from {!feed}")).containsExactly("3");
        assertThat(receipt.decisions()).extracting(Decision::rule).contains("late-declaration");
    }

    @Test
    void aLateDeclarationStillGivesTheEncoding() throws IOException {
        byte[] file = "\n<?xml version='1.0' encoding='ISO-8859-1'?><p a='São'/>".getBytes(StandardCharsets.ISO_8859_1);
        lake.run(lake.feed(""), lake.write("a.xml", file));

        assertThat(lake.query("select a from {p}")).containsExactly("São");
    }

    @Test
    void aWrittenEncodingWinsAndIsListed() throws IOException {
        ConversionSummary receipt =
                lake.run("encoding: UTF-8", "a.xml", "<?xml version='1.0' encoding='ISO-8859-1'?><p a='São'/>");

        assertThat(lake.query("select a from {p}")).containsExactly("São");
        assertThat(receipt.decisions()).extracting(Decision::rule).containsExactly("declared-encoding");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                DECLARATION,
                "\uFEFF" + DECLARATION + "<!-- c --><!DOCTYPE p SYSTEM 'p.dtd' [ <!ENTITY e '1'> ]>"
            })
    void concatenatedDocumentsGiveARootRowEachForAnyCut(String prolog) throws IOException {
        String file = IntStream.range(0, 6)
                .mapToObj(n -> prolog + "\r\n<p a='é'><n>" + (n == 4 ? "x" : n) + "</n></p>\n")
                .collect(Collectors.joining());
        String tables =
                Schemas.root(lake, "p", "<sequence><element name='n' type='int'/></sequence><attribute name='a'/>");
        ConversionSummary receipt = lake.run(tables, "a.xml", file);

        assertThat(lake.query("select n from {p} order by _id")).containsExactly("0", "1", "2", "3", "5");
        assertThat(lake.query("select _line from {!p}")).containsExactly("10");
        assertThat(receipt.decisions()).extracting(Decision::rule).containsExactly("concatenated-documents");
        Source source = StoredSource.ofFile(lake.write("a.xml", file));
        for (String settings : List.of(tables, ENTRIES.formatted(""))) {
            FeedReader feed = FeedReader.of(lake.feed(settings));
            List<String> whole = Reading.of(feed, source, 1, Tuning.PIECE_BYTES).ranked();
            assertThat(whole).hasSize(7);
            for (int size = 1; size < source.size(); size += 1 + size / 8) {
                assertThat(Reading.of(feed, source, 2, size).ranked())
                        .as("%d bytes", size)
                        .isEqualTo(whole);
            }
        }
    }

    @Test
    void manyConcatenatedDocumentsAreInferredAndValidated() throws IOException {
        String file = IntStream.range(0, 3_000)
                .mapToObj(n -> DECLARATION + "\n<!DOCTYPE p>\n<p><n>" + n + "</n></p>")
                .collect(Collectors.joining("\n"));
        lake.run("xml: {validate: true}", "a.xml", file);

        assertThat(lake.query("select count(distinct n) from {p}")).containsExactly("3000");
    }

    @Test
    void onlyBetweenDocumentsIsAPrologPassedOver() throws IOException {
        String prolog = "\uFEFF<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE p [<!x>]>";
        String later = "\uFEFF" + DECLARATION + "<!--" + prolog + "--><?pi <!DOCTYPE ?><!DOCTYPE\np>"
                + "<p a='\uFEFF.'><t><![CDATA[" + prolog + "]]></t></p>";
        lake.run("xml: {}", "a.xml", "<p/>" + later + " ".repeat(70_000) + later);

        assertThat(lake.query("select count(*) from {p} where a = '\uFEFF.' and length(t) = " + prolog.length()))
                .containsExactly("2");
    }

    @Test
    void aCharacterThatOnlyXml11ForbidsIsBadDataOnItsLine() {
        assertRefused("<?xml version='1.1'?><p>" + "\n".repeat(299) + "<n>\u007f</n></p>", "line 300", "XML 1.1");
    }

    @Test
    void aLaterDocumentIsValidatedToo() throws IOException {
        Schemas.root(lake, "p", "<attribute name='a' use='required'/>");

        assertThatThrownBy(() -> lake.run("xml: {schema: schema.xsd, validate: true}", "a.xml", "<p a='1'/>\n<p/>"))
                .hasMessageContainingAll("line 2", "not valid");
    }

    @Test
    void aLaterDocumentThatWouldBeMisreadIsRefused() throws IOException {
        String doctypes =
                "<!DOCTYPE p [<!ATTLIST p a CDATA 'x'>]><p><n>1</n></p>\n<!DOCTYPE p [<!ATTLIST p a CDATA 'y'>]><p><n>1</n></p>";

        assertRefused(doctypes, "line 2", "DOCTYPE", "ignoreDTD");
        assertRefused("<p/>\n<?xml version='1.0' encoding='ISO-8859-1'?><p/>", "line 2", "set 'encoding'");
        assertRefused("<p/>\n" + DECLARATION, "cut off");
        assertRefused("<p><n>1</n>\n" + DECLARATION + "<p/>", "line 2", "cut off");
        lake.run(ENTRIES.formatted(", ignoreDTD: true"), "a.xml", doctypes);
        assertThat(lake.query("select count(*) from {feed} where a is null")).containsExactly("2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[\n<!ATTLIST p a CDATA #REQUIRED <!ELEMENT e EMPTY>]>",
                "[\n<!ELEMENT p ANY>",
                "PUBLIC\n'no address'>"
            })
    void aBrokenDoctypeIsNamedAndCanBePassedOver(String rest) throws IOException {
        String file = DECLARATION + "<!DOCTYPE p " + rest + "\n<p><n>x</n></p><p><n>1</n></p>";

        assertRefused(file, "DOCTYPE", "'ignoreDTD: true'");
        lake.run(ENTRIES.formatted(", ignoreDTD: true"), "a.xml", file);
        assertThat(lake.query("select _line from {!feed}")).containsExactly("3");
    }

    @Test
    void aLongDoctypeCanBePassedOver() throws IOException {
        lake.run(
                "xml: {ignoreDTD: true}",
                "a.xml",
                "<!DOCTYPE p [" + "<!ELEMENT broken\n".repeat(2_000) + "]><p a='x'/>");

        assertThat(lake.query("select a from {p}")).containsExactly("x");
    }

    @Test
    void aPairOfSurrogateReferencesIsOneCharacterWhereverItFalls() throws IOException {
        String records = IntStream.range(0, 5_000)
                .mapToObj(n ->
                        "<r a='" + PAIR + "'>" + " ".repeat(n % 7) + "&#xD83D;&#xde0a;<![CDATA[" + PAIR + "]]></r>")
                .collect(Collectors.joining());
        lake.run("", "a.xml", "<d>" + records + "</d>");

        assertThat(lake.query("select count(*) from {r} where a = '😊' and trim(r) = '😊" + PAIR + "'"))
                .containsExactly("5000");
    }

    @Test
    void theRowsBeforeALatePairAreWrittenAndCountedOnce() throws IOException {
        String records = "<r a='x'>\u0001y</r>".repeat(20_000);
        ConversionSummary receipt =
                lake.run("xml: {cleanse: true}", "a.xml", "<d>" + records + "<r a='z'>" + PAIR + "</r></d>");

        assertThat(lake.query("select r, count(*) from {r} group by r order by r"))
                .containsExactly("y|20000", "😊|1");
        assertThat(receipt.cleansed()).isEqualTo(20_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"&#55357;", "&#55357; x", "&#56842;", "&#55357;&#65;", "&#55357;&amp;", "&#55357;&#55357;"})
    void halfAPairIsRefusedWithoutAdviceToCleanse(String half) {
        for (String file : List.of("<p a='" + half + "'/>", "<p><n>" + half + "</n></p>")) {
            assertThatThrownBy(() -> lake.run(ENTRIES.formatted(""), "a.xml", file))
                    .hasMessageContaining("surrogate")
                    .hasMessageNotContaining("cleanse");
        }
    }

    private void assertRefused(String file, String... words) {
        assertThatThrownBy(() -> lake.run(ENTRIES.formatted(""), "a.xml", file)).hasMessageContainingAll(words);
    }
}
