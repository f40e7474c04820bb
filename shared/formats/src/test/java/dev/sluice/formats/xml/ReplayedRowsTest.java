package dev.sluice.formats.xml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.feed.DocumentSpec;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.format.CompiledFormat;
import dev.sluice.core.input.Member;
import dev.sluice.core.input.StoredSource;
import dev.sluice.core.piece.PieceReader;
import dev.sluice.core.piece.Tuning;
import dev.sluice.core.plan.TableDraft;
import dev.sluice.engine.fault.DetailLog;
import dev.sluice.formats.xml.parser.Replays;
import dev.sluice.formats.xml.parser.XmlDocument;
import dev.sluice.tests.support.ConversionHarness;
import dev.sluice.tests.support.FeedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows, rejects, lines and counts are the same whether markup is replayed or parsed. */
class ReplayedRowsTest {

    private static final List<String> ODD_CHILDREN = List.of(
            "<n>1</n><n>2</n>",
            "<n></n>",
            "<n/>",
            "<n>x</n>",
            "<n xsi:nil='true'/>",
            "<n>1<b>2</b></n>",
            "<n><![CDATA[3]]></n>",
            "<n>&#52;</n>",
            "<n\n>5</n\n>",
            "<title></title>",
            "<unknown>6</unknown>",
            "<r><n>7</n></r>",
            "<n >8</n  >\n<!-- c -->\n<?p i?>",
            "<n>\n </n>",
            "<r a='1' b='2'/><r\na = '3' >\n</r>",
            "loose");

    static Stream<String> feeds() {
        return Stream.concat(
                XmlCuttingTest.feeds(),
                Stream.of(
                        "xml: {schema: schema.xsd, cleanse: true}\ntables: {r: {columns: [{name: n, drop: true}]}}",
                        "xml: {schema: schema.xsd, cleanse: true}\ntables: {r: {columns: [{name: title, mask: redact}]}}"));
    }

    @ParameterizedTest
    @MethodSource("feeds")
    void replayChangesNoResult(String settings, @TempDir Path folder) throws IOException {
        ConversionHarness lake = new ConversionHarness(folder);
        lake.write("schema.xsd", AwkwardDocument.SCHEMA);
        FeedReader feed = FeedReader.of(lake.feed(settings));
        for (int seed = 0; seed < 3; seed++) {
            Path file = lake.write("a.xml", document(new SplittableRandom(seed)));
            List<String> parsed = read(feed, file, Replays.OFF, Tuning.PIECE_BYTES);

            assertThat(String.join("", parsed)).hasSizeGreaterThan(5_000);
            assertThat(read(feed, file, 0, Tuning.PIECE_BYTES))
                    .as("seed %d", seed)
                    .isEqualTo(parsed);
            assertThat(read(feed, file, 500, 5_000)).as("seed %d, cut", seed).isEqualTo(parsed);
        }
    }

    /** Woodstox gives long text in parts, and one of the two lengths puts a surrogate pair across each part's end. */
    @ParameterizedTest
    @ValueSource(strings = {"<title>%s</title>", "<title x='1'>%s</title>", "<title><![CDATA[%s]]></title>"})
    void longTextKeepsItsSurrogatePairs(String title, @TempDir Path folder) throws IOException {
        ConversionHarness lake = new ConversionHarness(folder);
        lake.write("schema.xsd", AwkwardDocument.SCHEMA);
        FeedReader feed = FeedReader.of(lake.feed("xml: {schema: schema.xsd}"));
        for (String start : List.of("", "a")) {
            String text = start + "😀🚀🧀".repeat(30_000);
            Path file = lake.write(
                    "a.xml", "<d xmlns='urn:t'><group><head>" + title.formatted(text) + "</head></group></d>");
            for (long wait : new long[] {Replays.OFF, 0}) {
                assertThat(read(feed, file, wait, Tuning.PIECE_BYTES))
                        .map(row -> row.contains("|" + text + "|"))
                        .containsOnlyOnce(true);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<!DOCTYPE d [<!ENTITY e 'x'>]>"})
    void onlyAnXmlIdLosesItsOuterSpaces(String doctype, @TempDir Path folder) throws IOException {
        ConversionHarness lake = new ConversionHarness(folder);
        FeedReader feed = FeedReader.of(lake.feed("""
                entries: {groupTags: r}
                columns: [{name: "d@r#a", type: string}, {name: "d@r#id", type: string}]
                """));
        Path file = lake.write("a.xml", doctype + "<d>" + "<r a=' p ' xml:id=' q '/>".repeat(5) + "</d>");
        for (long wait : new long[] {Replays.OFF, 0}) {
            assertThat(read(feed, file, wait, Tuning.PIECE_BYTES))
                    .filteredOn(row -> row.contains("| p |q|"))
                    .hasSize(5);
        }
    }

    private static List<String> read(FeedReader reader, Path file, long wait, int pieceBytes) throws IOException {
        FeedSpec spec = reader.feed().spec();
        DocumentSpec settings =
                spec.entries() != null ? spec.entries().document() : spec.xml().document();
        CompiledFormat format = new CompiledFormat() {
            @Override
            public List<TableDraft> tables() {
                return reader.format().tables();
            }

            @Override
            public PieceReader open(Member member) throws IOException {
                XmlDocument document = XmlDocument.open(member, reader.feed(), settings, DetailLog.OFF);
                return ((XmlFormat) reader.format()).open(member, Replays.within(wait, document), null);
            }
        };
        FeedReader waiting = new FeedReader(reader.feed(), format, reader.converters(), reader.files());
        return Reading.of(waiting, StoredSource.ofFile(file), 2, pieceBytes).ranked();
    }

    /** Most records are alike, so that their markup is learned, and each oddity recurs. */
    private static String document(SplittableRandom random) {
        StringBuilder xml =
                new StringBuilder("<d xmlns='urn:t' xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'>");
        for (int group = 0; group < 300; group++) {
            xml.append("\n<group>\n <head><title>").append(text(random)).append("</title><n>1</n></head>");
            for (int records = 1 + random.nextInt(8); records > 0; records--) {
                xml.append("\r\n <r>\r\n  <title>").append(text(random)).append("</title>\r\n  ");
                xml.append(
                        random.nextInt(5) == 0
                                ? ODD_CHILDREN.get(random.nextInt(ODD_CHILDREN.size()))
                                : "<n>" + random.nextInt(1000) + "</n>");
                xml.append("\r\n </r>");
            }
            xml.append("<n>").append(group).append("</n></group>");
        }
        return xml.append("</d>").toString();
    }

    private static String text(SplittableRandom random) {
        List<String> odd = AwkwardDocument.TEXTS;
        return random.nextInt(100) == 0 ? odd.get(random.nextInt(odd.size())) : "é &amp; " + random.nextInt(100);
    }
}
