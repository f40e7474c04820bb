package dev.sluice.formats.xml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Members;
import dev.sluice.core.input.Source;
import dev.sluice.core.input.StoredSource;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.engine.fault.DetailLog;
import dev.sluice.formats.xml.parser.MarkupWriter;
import dev.sluice.formats.xml.parser.XmlDocument;
import dev.sluice.formats.xml.parser.XmlEvent;
import dev.sluice.formats.xml.parser.XmlReader;
import dev.sluice.tests.support.ConversionHarness;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class MarkupTest {
    private static final List<String> PARTS = List.of(
            "<e/>",
            "<p:e p:a='&#10;\"&lt;' b=' é '>😀</p:e >",
            "\r\n",
            "&#13;&amp;",
            "<!-- </r> -->",
            "<?pi </r>?>",
            "<![CDATA[</r>]]>",
            "<e xmlns=''><e xmlns:p='urn:other'><p:e/></e></e>",
            "😀".repeat(40),
            "x".repeat(300));

    /** With a DOCTYPE the content is written anew; without one it is copied. */
    @ParameterizedTest
    @ValueSource(strings = {"", "<!DOCTYPE d>"})
    void contentReadsBackTheSameInAnotherParser(String doctype, @TempDir Path folder) throws Exception {
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder records = new StringBuilder();
        for (int record = 0; record < 3_000; record++) {
            String content = random.ints(random.nextInt(record % 500 == 0 ? 900 : 5), 0, PARTS.size())
                    .mapToObj(PARTS::get)
                    .collect(Collectors.joining());
            records.append(content.isEmpty() ? "<r/>" : "<r>" + content + "</r\n>");
        }
        String root = "<d xmlns='urn:d' xmlns:p='urn:p'>";
        ConversionHarness lake = new ConversionHarness(folder);
        Feed feed = lake.feed("entries: {}");
        Source source = StoredSource.ofFile(lake.write("a.xml", doctype + root + records + "</d>"));
        GrowableBytes copy = new GrowableBytes(0);

        Members.each(source, feed.spec().input(), member -> {
            XmlReader reader = XmlDocument.open(
                            member, feed, feed.spec().entries().document(), DetailLog.OFF)
                    .reader();
            MarkupWriter markup = new MarkupWriter(reader);
            for (XmlEvent event; (event = reader.next()) != XmlEvent.END_DOCUMENT; ) {
                if (event == XmlEvent.START_ELEMENT && reader.depth() == 2) {
                    copy.add("<r>");
                    markup.content(copy, Map.of("", "urn:d", "p", "urn:p"), unused -> {});
                    copy.add("</r>");
                }
            }
        });

        assertThat(parse(root + copy.text(0, copy.size()) + "</d>").isEqualNode(parse(root + records + "</d>")))
                .isTrue();
    }

    @Test
    void mixedContentIsXmlOnlyIfItHasAnAngleBracket(@TempDir Path folder) throws IOException {
        ConversionHarness lake = new ConversionHarness(folder);
        String feed = Schemas.root(lake, "d", """
                <sequence><element name='p' maxOccurs='unbounded'><complexType mixed='true'>
                  <sequence><element name='b' type='string' minOccurs='0'/></sequence>
                </complexType></element></sequence>""");
        lake.run(feed, "a.xml", "<d><p>R&amp;D <b>now</b></p><p>R&amp;D</p><p>1 &lt; 2</p></d>");

        assertThat(lake.query("select #1 from {p} order by _id"))
                .containsExactly("R&amp;D <b>now</b>", "R&D", "<![CDATA[1 < 2]]>");
    }

    @Test
    void mixedContentWithoutTagsReadsBackAsItsText(@TempDir Path folder) throws Exception {
        ConversionHarness lake = new ConversionHarness(folder);
        String feed = Schemas.root(
                lake,
                "d",
                "<sequence><element name='p'><complexType mixed='true'><sequence><any minOccurs='0'/></sequence></complexType></element></sequence>");
        lake.run(feed, "a.xml", "<d><p>1 &lt; 2&#13;\n]]&gt;]]&#13;</p></d>");

        assertThat(parse("<p>" + lake.query("select p from {d}").get(0) + "</p>")
                        .getTextContent())
                .isEqualTo("1 < 2\r\n]]>]]\r");
    }

    private static Element parse(String xml) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
        factory.setCoalescing(true);
        return factory.newDocumentBuilder()
                .parse(new InputSource(new StringReader(xml)))
                .getDocumentElement();
    }
}
