package dev.sluice.formats.xml.parser;

import static dev.sluice.formats.xml.parser.EventLog.AS_USUAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.formats.xml.parser.EventLog.Style;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A differential test: with the replay and without it, a reader gives the same events, positions and faults. */
class MarkupReplayTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 100);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{cleanse: true}", "{namespaceAware: false}"})
    void mutatedDocumentsGiveTheSameEvents(String settings) throws IOException {
        EventLog log = new EventLog(folder, settings);
        for (int seed = 0; seed < ROUNDS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            byte[] xml = MutatedDocument.of(seed, random);

            log.assertSameWithoutReplay(
                    "seed " + seed,
                    xml,
                    random.nextInt(2) * random.nextInt(200),
                    Style.values()[seed % Style.values().length]);
        }
        assertThat(log.replayed).isGreaterThan(log.parsed / 5);
    }

    @ParameterizedTest
    @EnumSource
    void valuesMayLieAcrossTheWindowOrBeLongerThanIt(Style style) throws IOException {
        EventLog log = new EventLog(folder, "{}");
        String body = MutatedDocument.wellFormed(new SplittableRandom(1), 1500);
        String longValues = "<r a='" + "é&amp;".repeat(9000) + "'>" + "\r\n".repeat(100_000) + "</r>";

        log.assertSameWithoutReplay(
                "the document", ("<all>" + body + longValues + body + "</all>").getBytes(UTF_8), 5000, style);
        assertThat(log.replayed).isPositive();
    }

    @Test
    void attributesAreReplayedInAnyCombinationAndOrder() throws IOException {
        Random random = new Random(1);
        List<String> attributes = IntStream.range(0, 20)
                .mapToObj(field -> " f" + field + "='" + field + "'")
                .collect(Collectors.toList());
        StringBuilder xml = new StringBuilder("<!DOCTYPE d [<!ATTLIST r f3 CDATA 'x' f7 CDATA 'y'>]><d>");
        for (int row = 0; row < 60_000; row++) {
            Collections.shuffle(attributes, random);
            xml.append("<r")
                    .append(String.join("", attributes.subList(0, random.nextInt(12))))
                    .append("/>");
        }
        EventLog log = new EventLog(folder, "{}");

        log.assertSameWithoutReplay("the document", xml + "</d>", AS_USUAL);
        assertThat(log.replayed).isGreaterThan(2 * log.parsed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{cleanse: true}", "{namespaceAware: false}"})
    void attributesMeanTheSameAmongDeclarationsAndDefaults(String settings) throws IOException {
        EventLog log = new EventLog(folder, settings);
        for (int seed = 0; seed < ROUNDS; seed++) {
            log.assertSameWithoutReplay("seed " + seed, AttributeDocument.of(seed), 0);
        }
        assertThat(log.replayed).isGreaterThan(log.parsed);
    }

    /** Only XML 1.1 allows these declarations. An entity that holds markup hands the open element back to Woodstox. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "]><d><r xmlns:z='urn:&#1;'><z:c/>&markup;</r></d>",
                "<!ATTLIST r a CDATA 'x'>]><d><r xmlns:z='urn:&#1;&#x85;&#x2028;&#x7f;'><z:c/>&markup;</r></d>",
                "]><d xmlns:z='urn:z'><r xmlns:z=''><c z:a='1'/>&markup;</r></d>",
                "<!ATTLIST r xmlns:z CDATA ''>]><d xmlns:z='urn:z'><r><c z:a='1'/></r></d>"
            })
    void unusualNamespacesKeepTheirMeaning(String rest) throws IOException {
        new EventLog(folder, "{}")
                .assertSameWithoutReplay(rest, "<?xml version='1.1'?><!DOCTYPE d [<!ENTITY markup '<z:m/>'>" + rest, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<!DOCTYPE d [<!ATTLIST r z CDATA 'x'>]>"})
    void knownAttributesDoNotLiftTheLimitOnTheirNumber(String doctype) throws IOException {
        int half = XmlLimits.ATTRIBUTES / 2 + 1;
        String first = numbered(" f%d=''", 0, half);
        String second = numbered(" f%d=''", half, 2 * half);
        String xml = doctype + "<d><r a=''" + first + "/><r a=''" + second + "/>\n<r a=''" + first + second + "/></d>";
        EventLog log = new EventLog(folder, "{}");

        assertThat(log.assertSameWithoutReplay("the document", xml, 0))
                .last()
                .asString()
                .startsWith("2 ")
                .contains("Attribute limit");
        assertThat(log.replayed).isPositive();
    }

    private static String numbered(String pattern, int from, int to) {
        return IntStream.range(from, to).mapToObj(pattern::formatted).collect(Collectors.joining());
    }

    /** What is learned from either document takes more than 4 MB, though its runs take less. */
    @Test
    void declarationsAndLongNamesCountTowardsTheSizeOfTheCache() throws IOException {
        String declaring = "<r" + numbered(" xmlns:p%d='u'", 0, 1000) + " a='' xmlns:z='u' n%d=''/>";
        String longName = "<r a='" + "x".repeat(9000) + "' " + "n".repeat(3000) + "ж%d=''/>";
        for (String records : List.of(numbered(declaring, 0, 200), numbered(longName, 0, 600))) {
            withReplay("<d>" + records + "</d>", document -> {
                MarkupReplay replay = document.borrowReplay();
                document.giveBack(replay);
                try (XmlReader reader = document.reader()) {
                    reader.next();
                    while (!replay.cache.isFull()) {
                        assertThat(reader.next()).isNotEqualTo(XmlEvent.END_DOCUMENT);
                    }
                }
            });
        }
    }

    private void withReplay(String xml, EventLog.DocumentUse use) throws IOException {
        new EventLog(folder, "{}").open(xml.getBytes(UTF_8), 0, use);
    }

    @Test
    void aShortcutThatIsNotTakenLeavesTheAttributesAsTheyWere() throws IOException {
        List<String> values = new ArrayList<>();
        withReplay("<d><r a='&lt;1'><c>&gt;2<m/></c></r><r a='&lt;1'>&gt;3<m/></r></d>", document -> {
            try (XmlReader reader = document.reader()) {
                while (reader.next() != XmlEvent.END_DOCUMENT) {
                    if (reader.event() == XmlEvent.START_ELEMENT
                            && reader.localName().equals("r")) {
                        Spelling child = reader.peekTag();
                        assertThat(reader.isReplayed()).isTrue();
                        assertThat(child == null ? reader.readOnlyText() : reader.readLeaf(child))
                                .isFalse();
                        values.add(reader.attributeValue(0));
                    }
                }
            }
        });

        assertThat(values).containsExactly("<1", "<1");
    }

    /** Each attribute has been accepted in other tags. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "<r a='1' b='2' a='3'/>",
                "<r a='1' b='2' b=\"3\"/>",
                "<r a='1' p:c='2' q:c='3'/>",
                "<r a='1'b='2'/>",
                "<r a='1' z:c='2'/>",
                "<r a='1' xmlns:z='urn:z' b='2' xmlns:z='urn:z' b='2'/>"
            })
    void knownAttributesDoNotExcuseAMalformedTag(String tag) throws IOException {
        String sound =
                "<r a='1' b='2'/><r a='1' b=\"2\"/><r a='1' p:c='2'/><r b='1' a='2'/><r a='1' z:c='2' xmlns:z='urn:z'/><r a='1' xmlns:z='urn:z' b='2'/>";
        String xml = "<d xmlns:p='urn:p' xmlns:q='urn:p'>" + sound.repeat(9) + "<r a='1' q:c='2'/>" + sound + "\n" + tag
                + "</d>";
        EventLog log = new EventLog(folder, "{}");

        assertThat(log.assertSameWithoutReplay(tag, xml, 0))
                .last()
                .asString()
                .startsWith("2 ")
                .contains("not well-formed");
        assertThat(log.replayed).isGreaterThan(log.parsed);
    }

    @Test
    void aReplayBetweenExpansionsDoesNotRefillTheirAllowance() throws IOException {
        String burst = "<r>" + "&e;".repeat(60) + "</r>" + "<r/>".repeat(5000);
        String document = "<!DOCTYPE d [<!ENTITY e '" + "x".repeat(100_000) + "'>]><d>" + burst.repeat(3) + "</d>";

        assertThat(new EventLog(folder, "{}").events(document, 0))
                .last()
                .asString()
                .contains("entities expand");
    }
}
