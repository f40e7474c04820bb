package dev.sluice.splitter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.input.InlineSource;
import dev.sluice.core.input.Source;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.store.FolderStore;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.feeds.FeedLookup;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.tests.support.TestLake;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A split that stops and resumes gives what one run gives. */
class ResumedSplitTest extends FolderSplitTest {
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
        TestLake lake = new TestLake(folder);
        Splitter splitter = new Splitter(new FolderStore(lake.out()), null);
        Source source = new InlineSource("a.xml", document.getBytes(UTF_8));
        FeedLookup feed = () -> lake.feed("split: {carry: h}");

        assertThat(splitter.split(source, feed, offset -> offset < 100_000)).isEmpty();
        splitter.split(source, feed, Progress.NONE);

        assertThat(messages(lake.out())).hasSize(10).isEqualTo(whole);
    }

    @Test
    void aCorrectionKeepsItsIdsWhenItIsResumed() throws IOException {
        TestLake lake = new TestLake(folder);
        Splitter splitter = new Splitter(new FolderStore(lake.out()), null);
        FeedLookup feed = () -> lake.feed("split: {}");
        String document = "<d>" + ("<r>" + "x".repeat(20_000) + "</r>").repeat(10) + "</d>";
        Source correction = new InlineSource("a.xml", document.getBytes(UTF_8));
        splitter.split(new InlineSource("a.xml", "<d><r/></d>".getBytes(UTF_8)), feed, Progress.NONE);

        assertThat(splitter.split(correction, feed, offset -> offset < 100_000)).isEmpty();
        splitter.split(correction, feed, Progress.NONE);

        assertThat(messages(lake.out())).hasSize(1 + 10);
    }

    @Test
    void aVersionIsSentAgainIfAnotherWasPartlySentInBetween() throws IOException {
        TestLake lake = new TestLake(folder);
        Splitter splitter = new Splitter(new FolderStore(lake.out()), null);
        FeedLookup feed = () -> lake.feed("split: {}");
        Source first = new InlineSource("a.xml", "<d><r>first</r></d>".getBytes(UTF_8));
        Source malformed = new InlineSource("a.xml", "<d><r>second</r><r></d>".getBytes(UTF_8));
        splitter.split(first, feed, Progress.NONE);
        assertThatThrownBy(() -> splitter.split(malformed, feed, Progress.NONE)).isInstanceOf(BadDataException.class);
        assertThat(messages(lake.out())).hasSize(2);

        for (int deliveries = 0; deliveries < 2; deliveries++) {
            splitter.split(first, feed, Progress.NONE);
            assertThat(messages(lake.out()))
                    .filteredOn(body -> body.contains("first"))
                    .hasSize(2);
        }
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
        TestLake lake = new TestLake(folder);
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
        TestLake lake = new TestLake(folder);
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
    void aResumedRunStartsAtItsCheckpointAndKnowsItsLines() throws IOException {
        TestLake lake = new TestLake(folder);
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
