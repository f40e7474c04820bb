package dev.sluice.tests.split;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.engine.Progress;
import dev.sluice.engine.Splitter;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.input.InlineSource;
import dev.sluice.engine.input.Source;
import dev.sluice.engine.publish.Receipt;
import dev.sluice.engine.routing.FeedLookup;
import dev.sluice.engine.store.FolderStore;
import dev.sluice.engine.store.Stored;
import dev.sluice.engine.tree.Trees;
import dev.sluice.tests.support.Lake;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

/** What messages hold, as written to a folder. */
class SubJobsTest {
    @TempDir
    private Path folder;

    private Receipt receipt;

    private List<String> split(String settings, String document) throws IOException {
        return split(settings, document.getBytes(UTF_8));
    }

    private List<String> split(String settings, byte[] document) throws IOException {
        Lake lake = new Lake(Files.createTempDirectory(folder, "run"));
        receipt = new Splitter(new FolderStore(lake.out()), null)
                .split(new InlineSource("a.xml", document), () -> lake.feed("split: {" + settings + "}"), Progress.NONE)
                .orElseThrow()
                .receipt();
        return messages(lake.out());
    }

    static List<String> messages(Path out) throws IOException {
        FolderStore store = new FolderStore(out);
        List<String> bodies = new ArrayList<>();
        for (Stored message : store.list("messages/")) {
            bodies.add(Files.readString(out.resolve(message.key())));
        }
        return bodies;
    }

    private static List<String> withoutFacts(List<String> messages) {
        return messages.stream()
                .map(body -> body.replaceAll("<address>.*?</size>|\"address\":.*?\"size\":\"\\d+\"", ""))
                .toList();
    }

    static Element parse(String xml) throws Exception {
        return DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(xml)))
                .getDocumentElement();
    }

    private static String records(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "<r n=\"" + i + "\">" + "é".repeat(i % 50) + "</r>")
                .collect(Collectors.joining("\n", "<d>", "</d>"));
    }

    @Test
    void eachChildOfTheRootIsADocument() throws IOException {
        String document =
                "<records xmlns:xsi=\"urn:x\"><record id=\"32\"><first_name>george</first_name></record></records>";

        assertThat(split("", document))
                .containsExactly(
                        "<doc id=\"32\" xmlns:xsi=\"urn:x\" xmlTag=\"record\"><parent><address>inline:/a.xml</address><version>"
                                + receipt.version() + "</version><size>" + document.length()
                                + "</size></parent><first_name>george</first_name></doc>");
    }

    @Test
    void theRecordsAttributesWinAndTheOthersGoInParent() throws Exception {
        List<String> messages = split(
                "",
                "<d xmlns='urn:d' xmlns:p='urn:one' id='outer' day='mon' p:k='1'><p:r id='a&amp;b' xmlTag='own' xmlns:p='urn:two'><p:v/></p:r><r/></d>");

        Element first = parse(messages.get(0));
        assertThat(List.of(first.getAttribute("id"), first.getAttribute("day"), first.getAttribute("xmlTag")))
                .containsExactly("a&b", "mon", "p:r");
        assertThat(first.getLastChild().getNamespaceURI()).isEqualTo("urn:two");
        assertThat(messages.get(0))
                .contains(
                        "<attribute name=\"id\">outer</attribute>",
                        "<attribute name=\"xmlTag\">own</attribute>",
                        "<attribute name=\"p:k\">1</attribute>");
        assertThat(parse(messages.get(1)).getAttributeNS("urn:one", "k")).isEqualTo("1");
        assertThat(parse(messages.get(1)).getNamespaceURI()).isEqualTo("urn:d");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/results/hits", "results/hits"})
    void rootNodePicksTheRecordsAndCarriedElementsFollowThem(String path) throws IOException {
        List<String> messages = split(
                "rootNode: " + path + ", carry: from",
                "<results><from>north</from><note><hits><x/></hits></note><hits day='1'><a/></hits><hits day='2'><from>south</from><b>t</b></hits></results>");

        assertThat(withoutFacts(messages))
                .containsExactly(
                        "<doc day=\"1\" xmlTag=\"a\"><parent><from>north</from></parent></doc>",
                        "<doc day=\"2\" xmlTag=\"b\"><parent><from>north</from><from>south</from></parent>t</doc>");
        assertThat(receipt.ignored()).isEqualTo(1);
    }

    @Test
    void aCarriedElementKeepsItsOwnNamespace() throws Exception {
        List<String> messages = split(
                "rootNode: d/g, carry: [h, i, j]",
                "<d><h>1</h><p:i xmlns:p='urn:p'><k/></p:i><g xmlns='urn:g'><j/><r/></g></d>");

        assertThat(withoutFacts(messages))
                .containsExactly("<doc xmlns=\"urn:g\" xmlTag=\"r\"><parent><h xmlns=\"\">1</h>"
                        + "<p:i xmlns=\"\" xmlns:p=\"urn:p\"><k></k></p:i><j xmlns=\"urn:g\"></j></parent></doc>");
    }

    @Test
    void carriedElementsHaveALimitTogether() {
        String text = "x".repeat(4_000_000);

        assertThatThrownBy(() -> split("carry: [h, i]", "<d><h>" + text + "</h><r/>\n<i>" + text + "</i><r/></d>"))
                .isInstanceOf(BadDataException.class)
                .hasMessageContaining("line 2: with 'i', more than 8,000,000 bytes would be copied");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<d xmlns='urn:d'><h xmlns=''><i/></h>",
                "<d xmlns='urn:d'><p:h xmlns:p='urn:p'><i/><j xmlns=''/></p:h>",
                "<?xml version='1.1'?><d a='&#x85;'><h>&#x2028;&#x80;</h>"
            })
    void aResumedRunHasTheEnvelopeOfTheFirst(String start) throws IOException {
        String document = start + ("<r>" + "x".repeat(20_000) + "</r>").repeat(10) + "</d>";
        List<String> whole = split("carry: h", document);
        Lake lake = new Lake(folder);
        Splitter splitter = new Splitter(new FolderStore(lake.out()), null);
        Source source = new InlineSource("a.xml", document.getBytes(UTF_8));
        FeedLookup feed = () -> lake.feed("split: {carry: h}");

        assertThat(splitter.split(source, feed, offset -> offset < 100_000)).isEmpty();
        splitter.split(source, feed, Progress.NONE);

        assertThat(messages(lake.out())).hasSize(10).isEqualTo(whole);
    }

    @Test
    void aPathThatMatchesNothingIsAnError() {
        assertThatThrownBy(() -> split("rootNode: /results/hit", "<results><hits><a/></hits></results>"))
                .isInstanceOf(BadDataException.class)
                .hasMessageContaining("/results has no element 'hit'. Did you mean 'hits'?");
    }

    @Test
    void tagsInsideCommentsAndCdataAreNotRecords() throws Exception {
        List<String> messages = split(
                "",
                "<!DOCTYPE d [<!ENTITY e 'é'>]><d><!-- <r><t>old</t></r> --><r><t><![CDATA[ends with </r> here]]>&e;</t></r></d>");

        assertThat(messages).hasSize(1);
        assertThat(parse(messages.get(0)).getLastChild().getTextContent()).isEqualTo("ends with </r> hereé");
    }

    @Test
    void cleansesByDefaultAndReadsTheGivenEncoding() throws IOException {
        byte[] document = "<d><r>5\u0001 €</r></d>".getBytes("windows-1252");

        assertThat(split("encoding: windows-1252", document).get(0)).endsWith("</parent>5 €</doc>");
        assertThat(receipt.cleansed()).isEqualTo(1);
        assertThatThrownBy(() -> split("encoding: windows-1252, cleanse: false", document))
                .isInstanceOf(BadDataException.class);
    }

    @Test
    void jsonKeepsAttributesRepeatsAndMixedContent() throws IOException {
        List<String> messages = split(
                "format: json", "<d><r id='1'> <a>x\"</a> <b k='v'>y</b> <a/> <m>p<i>q</i>r</m></r><r>text</r></d>");

        assertThat(withoutFacts(messages))
                .containsExactly(
                        "{\"doc\":{\"@id\":\"1\",\"@xmlTag\":\"r\",\"parent\":{},\"a\":[\"x\\\"\",\"\"],\"b\":{\"@k\":\"v\",\"$\":\"y\"},\"m\":{\"$\":[\"p\",{\"i\":\"q\"},\"r\"]}}}",
                        "{\"doc\":{\"@xmlTag\":\"r\",\"parent\":{},\"$\":\"text\"}}");
    }

    @Test
    void branchesFilterByTagAndMaxSubJobsStops() throws IOException {
        List<String> messages = split(
                "maxSubJobs: 4, branches: [{pipeline: as, tags: a}, {pipeline: both, tags: 'a,b'}]",
                "<d><a/><b/><c/><a/><a/></d>");

        assertThat(messages).hasSize(5);
        assertThat(receipt.tables().get("as").written()).isEqualTo(2);
        assertThat(receipt.tables().get("both").written()).isEqualTo(3);
        assertThat(receipt.ignored()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1b, 1", "1k, 1024", "2KB, 2048"})
    void aBatchClosesOnceItHasGonePastTheLimit(String size, int limit) throws Exception {
        List<String> batches = split("batchJobs: true, maxBatchBytes: " + size, records(100));

        int subJobs = 0;
        for (String batch : batches) {
            int count = parse(batch).getChildNodes().getLength();
            subJobs += count;
            assertThat(subJobs == 100 || batch.getBytes(UTF_8).length > limit).isTrue();
            assertThat(count == 1
                            || (batch.substring(0, batch.lastIndexOf("<doc")) + "</batch>").getBytes(UTF_8).length
                                    <= limit)
                    .isTrue();
        }
        assertThat(subJobs).isEqualTo(100);
    }

    @Test
    void theJsonLimitFormsTheSameBatchesInEitherFormat() throws IOException {
        List<String> json = split("batchJobs: true, format: json, maxBatchBytesJSON: 1kb", records(100));
        List<String> xml = split("batchJobs: true, maxBatchBytesJSON: 1kb", records(100));

        assertThat(json.subList(0, json.size() - 1))
                .isNotEmpty()
                .allMatch(batch -> batch.getBytes(UTF_8).length > 1024);
        assertThat(xml.stream().map(batch -> batch.split("<doc").length - 1).toList())
                .isEqualTo(json.stream()
                        .map(batch -> Trees.parseJson("", batch.getBytes(UTF_8))
                                .items()
                                .size())
                        .toList());
    }

    @Test
    void noBatchExceedsAMebibyteWhateverIsSet() throws IOException {
        assertThat(split("batchJobs: true, maxBatchBytes: 1gb", records(20_000)))
                .hasSizeGreaterThan(2)
                .allMatch(batch -> batch.getBytes(UTF_8).length < 1 << 20);
    }

    @Test
    void stoppingAndResumingGivesTheMessagesAndCountsOfOneRun() throws IOException {
        String filler = "x\u0002".repeat(400);
        String document = IntStream.range(0, 6000)
                .mapToObj(i -> (i % 2500 == 0 ? "</g><note/><g n='" + i + "'><h>\n" + i + "</h>" : "") + "<"
                        + (i % 700 == 0 ? "rare" : "r") + " p:n='" + i + "'>é" + filler
                        + (i % 700 == 0 ? "</rare>" : "</r>"))
                .collect(Collectors.joining("\r\n", "<d xmlns:p='urn:p'><g>", "</g></d>"));
        String settings =
                "rootNode: d/g, carry: h, batchJobs: true, maxBatchBytes: 1mb, branches: [{tags: r}, {tags: rare}, {event: onComplete}]";
        List<String> whole = split(settings, document);
        Lake lake = new Lake(folder);
        Splitter splitter = new Splitter(new FolderStore(lake.out()), null);

        Optional<Splitter.Split> split = Optional.empty();
        int runs = 0;
        for (; split.isEmpty(); runs++) {
            long stopAt = (runs + 1) * 700_000L;
            split = splitter.split(
                    new InlineSource("a.xml", document.getBytes(UTF_8)),
                    () -> lake.feed("split: {" + settings + "}"),
                    offset -> offset < stopAt);
        }

        assertThat(runs).isGreaterThan(5);
        assertThat(messages(lake.out())).isEqualTo(whole);
        assertThat(split.get().receipt())
                .extracting(Receipt::tables, Receipt::ignored, Receipt::cleansed)
                .containsExactly(receipt.tables(), 3L, 6000L * 400);
        assertThat(new FolderStore(lake.out()).list("splits/")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "`` | UTF-16 | plain",
                "<?xml version='1.0' encoding='ISO-8859-1'?> | ISO-8859-1 | zip",
                "<?xml version='1.1'?> | UTF-8 | plain",
                "<!DOCTYPE d> | UTF-8 | plain",
                "<!DOCTYPE d SYSTEM 'absent.dtd'> | UTF-8 | zip",
                "<!DOCTYPE d [<!ATTLIST r k CDATA 'default'>]> | UTF-8 | plain"
            })
    void aResumedRunSpellsEveryKindOfDocumentAsTheFirstDid(String prolog, String encoding, String packing)
            throws IOException {
        String record = "<r><e  a='1'/><![CDATA[<é>]]>&#65;\r\n" + "x".repeat(2000) + "</r>";
        byte[] document =
                (prolog + "<d xml:lang='de' a='x&#10;y'><h><i/></h>" + record.repeat(700) + "</d>").getBytes(encoding);
        if (packing.equals("zip")) {
            ByteArrayOutputStream archive = new ByteArrayOutputStream();
            try (ZipOutputStream zip = new ZipOutputStream(archive)) {
                for (String name : List.of("one.xml", "two.xml")) {
                    zip.putNextEntry(new ZipEntry(name));
                    zip.write(document);
                }
            }
            document = archive.toByteArray();
        }
        String settings = "carry: h, batchJobs: true, maxBatchBytes: 50kb";
        List<String> whole = split(settings, document);
        Lake lake = new Lake(folder);
        Splitter splitter = new Splitter(new FolderStore(lake.out()), null);
        Source source = new InlineSource("a.xml", document);
        FeedLookup feed = () -> lake.feed("split: {" + settings + "}");

        assertThat(splitter.split(source, feed, offset -> offset < 1_200_000)).isEmpty();
        splitter.split(source, feed, offset -> offset < 1_300_000 || offset > 1_350_000);
        splitter.split(source, feed, offset -> offset < 1_200_000 || offset > 1_250_000);
        Receipt resumed =
                splitter.split(source, feed, Progress.NONE).orElseThrow().receipt();

        assertThat(messages(lake.out()).equals(whole)).isTrue();
        assertThat(resumed.tables()).isEqualTo(receipt.tables());
    }

    @Test
    void jsonKeepsLongTextAndUnusualSpaces() throws IOException {
        String text = "a😀\\&#x1F600;<![CDATA[😀]]>".repeat(20_000);

        String message = split("format: json", "<d><r><t>" + text + "</t><m><a/>\u3000<a/></m></r></d>")
                .get(0);

        assertThat(Trees.parseJson("", message.getBytes(UTF_8)).text("doc", "t"))
                .isEqualTo("a😀\\😀😀".repeat(20_000));
        assertThat(message).endsWith("\"m\":{\"$\":[{\"a\":\"\"},\"\u3000\",{\"a\":\"\"}]}}}");
    }

    @Test
    void jsonHasNoTextForAnEmptyCdataSection() throws IOException {
        assertThat(split("format: json", "<d><r><a k='1'><![CDATA[]]></a><m><![CDATA[]]><i/>x</m></r></d>")
                        .get(0))
                .endsWith("\"a\":{\"@k\":\"1\"},\"m\":{\"$\":[{\"i\":\"\"},\"x\"]}}}");
    }

    @Test
    void jsonRefusesARecordOfTooManyNames() {
        String document = IntStream.range(0, 400_001)
                .mapToObj(i -> "<n" + i + "/>")
                .collect(Collectors.joining("", "<d><r>", "</r></d>"));

        assertThatThrownBy(() -> split("format: json", document))
                .isInstanceOf(BadDataException.class)
                .hasMessageContaining("more than 400,000 different names");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cleanse: false", "cleanse: false, carry: r, format: json"})
    void aControlCharacterThatIsNotCleansedFailsTheFile(String settings) {
        assertThatThrownBy(() -> split(settings, "<?xml version='1.1'?><d><r>&#2;</r><s/></d>"))
                .isInstanceOf(BadDataException.class)
                .hasMessageContaining("cannot hold the character &#2;");
    }

    @Test
    void aResumedRunStartsAtItsCheckpointAndKnowsItsLines() throws IOException {
        Lake lake = new Lake(folder);
        Splitter splitter = new Splitter(new FolderStore(lake.out()), null);
        Source source = new InlineSource(
                "a.xml",
                ("<d xmlns:p='urn:p'>\n" + ("<r p:n='1'>x\u0002" + "y".repeat(90) + "</r>\n").repeat(50_000)
                                + "<r></d>")
                        .getBytes(UTF_8));
        FeedLookup feed =
                () -> lake.feed("split: {batchJobs: true, maxBatchBytes: 100kb, branches: [{}, {event: onComplete}]}");
        List<Long> offsets = new ArrayList<>();

        assertThat(splitter.split(source, feed, offset -> offset < 4_000_000)).isEmpty();
        assertThatThrownBy(() -> splitter.split(source, feed, offsets::add))
                .isInstanceOf(BadDataException.class)
                .hasMessageContaining("a.xml, line 50002");

        assertThat(offsets.get(0)).isGreaterThan(2_500_000);
        assertThat(messages(lake.out()).stream()
                        .mapToInt(batch -> batch.split("<doc").length - 1)
                        .sum())
                .isEqualTo(50_000);
        assertThat(messages(lake.out())).noneMatch(body -> body.contains("subJobs"));
        assertThat(lake.out().resolve("receipts")).doesNotExist();
        assertThat(lake.out().resolve("failures")).isNotEmptyDirectory();
    }
}
