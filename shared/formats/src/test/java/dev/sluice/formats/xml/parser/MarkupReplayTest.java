package dev.sluice.formats.xml.parser;

import static dev.sluice.formats.xml.parser.Replays.OFF;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Members;
import dev.sluice.core.input.Source;
import dev.sluice.core.input.StoredSource;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.DetailLog;
import dev.sluice.formats.xml.AwkwardDocument;
import dev.sluice.tests.support.ConversionHarness;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A differential test: with the replay and without it, a reader gives the same events, positions and faults. */
class MarkupReplayTest {
    /** In place of a wait: the replay starts when it would for a user. */
    private static final long AS_USUAL = Long.MAX_VALUE;

    private static final int ROUNDS = Integer.getInteger("rounds", 100);

    private static final List<String> VALUES = List.of(
            "",
            "1",
            " a b ",
            "é€😀",
            "&lt;&gt;&amp;&quot;&apos;",
            "&#10;&#x1F600;&#233;",
            "a\r\nb\rc\td\n",
            "]]",
            "]>",
            ">",
            "x".repeat(70),
            "\u0085\u2028\uFFFD",
            "a  b",
            "- ?");
    private static final List<String> DOCTYPES = List.of(
            "",
            "<?xml version='1.1'?>",
            "<!DOCTYPE d [<!ENTITY nbsp '<r>a\nb</r>'><!ENTITY lt '&#38;#60;'>]>",
            "<!DOCTYPE d [<!ELEMENT d (r*)><!ELEMENT r EMPTY><!ATTLIST r a CDATA #REQUIRED>]>",
            "<!DOCTYPE d [<!ATTLIST r a NMTOKENS #IMPLIED>]>",
            "<!DOCTYPE d [<!ATTLIST r a CDATA 'é' p:a ID ' y '>]>",
            "<!DOCTYPE d [<!ATTLIST r a CDATA '" + "x".repeat(900) + "'>]>",
            "<!DOCTYPE d [<!ATTLIST r xmlns CDATA 'urn:x'>]>");
    private static final List<String> FAULTS = List.of(
            "<",
            ">",
            "&",
            "\"",
            "'",
            "]]>",
            "/",
            "=",
            " ",
            "\r",
            "\u0000",
            "\u0001",
            "\uFFFE",
            "&#0;",
            "&#xD800;",
            "&#x110000;",
            "&#;",
            "&#X41;",
            "&#xFFFF;",
            "&#55357;&#56832;",
            "&nbsp;",
            "&lt",
            " a='1'",
            " xmlns:p=''",
            " xmlns='urn:x'",
            " xmlns='urn:\uFFFE'",
            " z:a='1'",
            ":",
            "<!--",
            "<![CDATA[",
            "<?xml?>",
            "<?p:i?>",
            "<?1?>",
            "--",
            "?>",
            "\u0085",
            "\u007f",
            "\u0080",
            "&plain;",
            "&plain",
            "&none;",
            "&big;",
            "</d><d>",
            "<!DOCTYPE d>");

    @TempDir
    Path folder;

    private long replayed;
    private long parsed;
    private boolean skipsIndentation;

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{cleanse: true}", "{namespaceAware: false}"})
    void mutatedDocumentsGiveTheSameEvents(String settings) throws IOException {
        Feed feed = new ConversionHarness(folder).feed("entries: " + settings);
        for (int seed = 0; seed < ROUNDS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            String doctype = random.nextBoolean() ? "" : pick(random, DOCTYPES);
            String sound = seed % 4 == 1 ? AwkwardDocument.of(seed) : withEntities(doctype, document(random, 25));
            Source source = source(seed % 5 == 0 ? sound.getBytes(UTF_8) : mutate(sound, random));
            boolean copies = seed % 3 == 0;
            skipsIndentation = seed % 3 == 1;

            assertSame(
                    "seed " + seed,
                    events(source, feed, random.nextInt(2) * random.nextInt(200), copies),
                    events(source, feed, OFF, copies));
        }
        assertThat(replayed).isGreaterThan(parsed / 5);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void valuesMayLieAcrossTheWindowOrBeLongerThanIt(boolean copies) throws IOException {
        Feed feed = new ConversionHarness(folder).feed("entries: {}");
        String body = document(new SplittableRandom(1), 1500);
        String long1 = "<r a='" + "é&amp;".repeat(9000) + "'>" + "\r\n".repeat(100_000) + "</r>";
        Source source = source(("<all>" + body + long1 + body + "</all>").getBytes(UTF_8));

        assertSame("the document", events(source, feed, 5000, copies), events(source, feed, OFF, copies));
        assertThat(replayed).isPositive();
    }

    @Test
    void nearlyAllOfARegularDocumentIsReplayed() throws IOException {
        String rows = IntStream.range(0, 60_000)
                .mapToObj(row ->
                        "\n  <r id='" + row + (row % 3 == 0 ? "' b='x" : "") + "'><n>é &amp; " + row + "</n></r>")
                .collect(Collectors.joining());
        Source source = source(("<!DOCTYPE d SYSTEM 'd.dtd' [<!ELEMENT d (r*)><!ENTITY e 'x'>]><d>&e;" + rows + "</d>")
                .getBytes(UTF_8));

        events(source, new ConversionHarness(folder).feed("entries: {}"), AS_USUAL, false);

        assertThat(replayed).isGreaterThan(10 * parsed);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<r a='1'%1$s><n%1$s>1</n%1$s></r%1$s>",
                "<r a='&e;'><!-- c --><?p i?>&e;</r>",
                "<defaulted id='a'/>"
            })
    void irregularMarkupIsReplayedToo(String record) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        String rows = IntStream.range(0, 90_000)
                .mapToObj(row -> record.formatted(" ".repeat(random.nextInt(20))))
                .collect(Collectors.joining());
        String prolog =
                "<?xml version='1.1'?><!DOCTYPE d [<!ENTITY e 'é'><!ATTLIST defaulted id ID #REQUIRED a CDATA 'x'>]>";
        events(
                source((prolog + "<d>" + rows + "</d>").getBytes(UTF_8)),
                new ConversionHarness(folder).feed("entries: {}"),
                AS_USUAL,
                false);

        assertThat(replayed).isGreaterThan(10 * parsed);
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
        Source source = source(xml.append("</d>").toString().getBytes(UTF_8));
        Feed feed = new ConversionHarness(folder).feed("entries: {}");

        assertSame("the document", events(source, feed, AS_USUAL, false), events(source, feed, OFF, false));
        assertThat(replayed).isGreaterThan(2 * parsed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{cleanse: true}", "{namespaceAware: false}"})
    void attributesMeanTheSameAmongDeclarationsAndDefaults(String settings) throws IOException {
        Feed feed = new ConversionHarness(folder).feed("entries: " + settings);
        for (int seed = 0; seed < ROUNDS; seed++) {
            Source source = source(AttributeDocument.of(seed).getBytes(UTF_8));

            assertSame("seed " + seed, events(source, feed, 0, false), events(source, feed, OFF, false));
        }
        assertThat(replayed).isGreaterThan(parsed);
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
        Source source = source(("<?xml version='1.1'?><!DOCTYPE d [<!ENTITY markup '<z:m/>'>" + rest).getBytes(UTF_8));
        Feed feed = new ConversionHarness(folder).feed("entries: {}");

        assertSame(rest, events(source, feed, 0, false), events(source, feed, OFF, false));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<!DOCTYPE d [<!ATTLIST r z CDATA 'x'>]>"})
    void knownAttributesDoNotLiftTheLimitOnTheirNumber(String doctype) throws IOException {
        int half = XmlLimits.ATTRIBUTES / 2 + 1;
        String first = numbered(" f%d=''", 0, half);
        String second = numbered(" f%d=''", half, 2 * half);
        Source source = source(
                (doctype + "<d><r a=''" + first + "/><r a=''" + second + "/>\n<r a=''" + first + second + "/></d>")
                        .getBytes(UTF_8));
        Feed feed = new ConversionHarness(folder).feed("entries: {}");
        List<String> events = events(source, feed, 0, false);

        assertThat(events).last().asString().startsWith("2 ").contains("Attribute limit");
        assertSame("the document", events, events(source, feed, OFF, false));
        assertThat(replayed).isPositive();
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

    private interface DocumentUse {
        void accept(XmlDocument document) throws IOException;
    }

    private void withReplay(String xml, DocumentUse use) throws IOException {
        Feed feed = new ConversionHarness(folder).feed("entries: {}");
        Members.each(
                source(xml.getBytes(UTF_8)),
                feed.spec().input(),
                member -> use.accept(Replays.within(
                        0, XmlDocument.open(member, feed, feed.spec().entries().document(), DetailLog.OFF))));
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
        Source source = source(("<d xmlns:p='urn:p' xmlns:q='urn:p'>" + sound.repeat(9) + "<r a='1' q:c='2'/>" + sound
                        + "\n" + tag + "</d>")
                .getBytes(UTF_8));
        Feed feed = new ConversionHarness(folder).feed("entries: {}");
        List<String> events = events(source, feed, 0, false);

        assertThat(events).last().asString().startsWith("2 ").contains("not well-formed");
        assertSame(tag, events, events(source, feed, OFF, false));
        assertThat(replayed).isGreaterThan(parsed);
    }

    @Test
    void aReplayBetweenExpansionsDoesNotRefillTheirAllowance() throws IOException {
        String burst = "<r>" + "&e;".repeat(60) + "</r>" + "<r/>".repeat(5000);
        String document = "<!DOCTYPE d [<!ENTITY e '" + "x".repeat(100_000) + "'>]><d>" + burst.repeat(3) + "</d>";
        Feed feed = new ConversionHarness(folder).feed("entries: {}");

        assertThat(events(source(document.getBytes(UTF_8)), feed, 0, false))
                .last()
                .asString()
                .contains("entities expand");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<r%d/>", "<r a%d='1'/>", "<r xmlns:p%d='urn:p'/>", "<r a='%d'>&markup;</r>"})
    void aDocumentThatWouldDefeatTheReplayIsLeftToTheParser(String record) throws IOException {
        String rows = IntStream.range(0, 50_000).mapToObj(record::formatted).collect(Collectors.joining());

        events(
                source(("<!DOCTYPE d [<!ENTITY markup '<m/>'>]><d>" + rows + "</d>").getBytes(UTF_8)),
                new ConversionHarness(folder).feed("entries: {}"),
                AS_USUAL,
                false);

        assertThat(parsed).isGreaterThan(100_000);
        assertThat(replayed).isZero();
    }

    @Test
    void aRecordOfManyDifferentTagsIsReplayedOnceTheyRecur() throws IOException {
        String record = IntStream.range(0, 1500)
                .mapToObj(field -> "<field" + field + ">1</field" + field + ">")
                .collect(Collectors.joining("", "<r>", "</r>"));
        events(
                source(("<d>" + record.repeat(100) + "</d>").getBytes(UTF_8)),
                new ConversionHarness(folder).feed("entries: {}"),
                AS_USUAL,
                false);
        assertThat(replayed).isGreaterThan(10 * parsed);
    }

    /** Reports only the first difference. */
    private static void assertSame(String what, List<String> actual, List<String> expected) {
        for (int at = 0; at < Math.min(actual.size(), expected.size()); at++) {
            assertThat(actual.get(at)).as("%s, event %d", what, at).isEqualTo(expected.get(at));
        }
        assertThat(actual).as(what).hasSameSizeAs(expected);
    }

    private static String withEntities(String prolog, String document) {
        String declarations = "<!ENTITY plain '\"é&#160; '><!ENTITY none ''><!ENTITY big '" + "x".repeat(900) + "'>]>";
        return prolog.replace("]>", declarations)
                + (prolog.endsWith("]>") ? document.replace("€", "&plain;") : document);
    }

    private Source source(byte[] document) throws IOException {
        return StoredSource.ofFile(Files.write(folder.resolve("a.xml"), document));
    }

    private static String document(SplittableRandom random, int records) {
        StringBuilder xml = new StringBuilder("<d xmlns:p='urn:p' xmlns:q='urn:p'>");
        for (int record = 0; record < records; record++) {
            element(random, 0, xml);
        }
        return xml.append("</d>").toString();
    }

    private static void element(SplittableRandom random, int depth, StringBuilder xml) {
        String name = pick(random, List.of("r", "p:r", "größe"));
        xml.append(pick(random, List.of("", "\n  ", "\r\n\t"))).append('<').append(name);
        List<String> attributes = new ArrayList<>(List.of("a", "p:a", "xml:id", "q:b"));
        Collections.shuffle(attributes, new Random(random.nextLong()));
        for (String attribute : attributes) {
            if (random.nextInt(4) == 0) {
                String quote = attribute.equals("a") ? "\"" : "'";
                xml.append(space(random) + " " + attribute + space(random) + "=" + space(random) + quote
                        + pick(random, VALUES) + quote);
            }
        }
        xml.append(random.nextInt(12) == 0 ? pick(random, List.of(" xmlns='urn:d'", " xmlns:p=\"urn:>'\"")) : "");
        xml.append(space(random));
        if (random.nextInt(5) == 0) {
            xml.append("/>");
            return;
        }
        xml.append('>').append(pick(random, VALUES).replace("]>", "] "));
        xml.append(random.nextInt(9) == 0 ? "<![CDATA[<&" + pick(random, VALUES) + "]]>" : "");
        xml.append(random.nextInt(9) == 0 ? "<!--<&" + pick(random, VALUES) + "-->" : "");
        xml.append(
                random.nextInt(9) == 0
                        ? "<?p-1" + space(random) + pick(random, List.of("?>", " " + pick(random, VALUES) + "?>"))
                        : "");
        for (int children = depth < 2 ? random.nextInt(3) : 0; children > 0; children--) {
            element(random, depth + 1, xml);
        }
        xml.append(space(random))
                .append("</")
                .append(name)
                .append(space(random))
                .append('>');
    }

    private static String space(SplittableRandom random) {
        return random.nextInt(4) > 0 ? "" : pick(random, List.of(" ", "\t ", "\n", "\r\n", "\r", " ".repeat(30)));
    }

    /** Inserts a fault, or changes, removes or cuts off at a byte. */
    private static byte[] mutate(String document, SplittableRandom random) {
        byte[] bytes = document.getBytes(UTF_8);
        int at = random.nextInt(bytes.length / 4, bytes.length);
        int kind = random.nextInt(8);
        ByteArrayOutputStream changed = new ByteArrayOutputStream();
        changed.write(bytes, 0, at);
        changed.writeBytes(
                kind > 2
                        ? pick(random, FAULTS).getBytes(UTF_8)
                        : kind == 2 ? new byte[] {(byte) random.nextInt()} : new byte[0]);
        int rest = kind == 0 ? bytes.length : kind > 2 ? at : at + 1;
        changed.write(bytes, rest, bytes.length - rest);
        return changed.toByteArray();
    }

    private static String pick(SplittableRandom random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** With {@code copies}, the root's children are copied as the splitter does it. */
    private List<String> events(Source source, Feed feed, long wait, boolean copies) throws IOException {
        List<String> events = new ArrayList<>();
        try {
            Members.each(source, feed.spec().input(), member -> {
                XmlDocument document =
                        XmlDocument.open(member, feed, feed.spec().entries().document(), DetailLog.OFF);
                if (wait != AS_USUAL) {
                    document.limitWait(wait);
                }
                try (XmlReader reader = document.reader()) {
                    read(reader, wait != OFF, copies, events);
                    events.add(reader.cleansed() + " " + reader.decisions());
                }
            });
        } catch (BadDataException e) {
            // Woodstox's words for a fault can depend on where its buffer ends.
            events.add(e.line() + " " + e.reason().replaceFirst("(not well-formed): .*", "$1"));
        }
        return events;
    }

    private void read(XmlReader reader, boolean counts, boolean copies, List<String> events) throws IOException {
        MarkupWriter markup = new MarkupWriter(reader);
        // A text may come in other parts.
        StringBuilder text = new StringBuilder();
        XmlEvent before = XmlEvent.OTHER;
        for (XmlEvent event;
                (event = skipsIndentation ? reader.nextAfterIndentation() : reader.next()) != XmlEvent.END_DOCUMENT; ) {
            replayed += counts && reader.isReplayed() ? 1 : 0;
            parsed += counts && !reader.isReplayed() ? 1 : 0;
            if (event == XmlEvent.TEXT) {
                text.append(reader.text());
                continue;
            }
            if (skipsIndentation && isIndentation(before, text.toString(), event)) {
                text.setLength(0);
            }
            events.add(text + " " + event + " " + reader.line() + describe(reader));
            text.setLength(0);
            if (copies && event == XmlEvent.START_ELEMENT && reader.depth() == 2) {
                GrowableBytes copy = new GrowableBytes(0);
                markup.attributes(copy, -1);
                markup.content(copy, Map.of(), unused -> {});
                events.add(copy.text(0, copy.size()));
            } else if (event == XmlEvent.START_ELEMENT && events.size() % 2 == 0 && reader.readOnlyText()) {
                events.add(reader.text() + " " + reader.event() + " " + reader.line() + describe(reader));
            }
            before = reader.event();
        }
    }

    private static boolean isIndentation(XmlEvent before, String text, XmlEvent after) {
        return text.matches("[ \t\n]*")
                && (before == XmlEvent.END_ELEMENT && after == XmlEvent.END_ELEMENT
                        || after == XmlEvent.START_ELEMENT
                                && (before == XmlEvent.START_ELEMENT || before == XmlEvent.END_ELEMENT));
    }

    private static String describe(XmlReader reader) throws IOException {
        if (reader.event() == XmlEvent.END_ELEMENT) {
            return " " + reader.depth() + reader.name() + reader.prefixedName();
        } else if (reader.event() == XmlEvent.COMMENT) {
            return reader.text().toString();
        } else if (reader.event() != XmlEvent.START_ELEMENT) {
            return reader.event() == XmlEvent.PROCESSING_INSTRUCTION ? reader.instruction() : "";
        }
        List<Object> parts = new ArrayList<>(List.of(
                reader.name(), reader.ancestorTags(), MarkupWriter.openingTag(reader), reader.namespaceOf("p")));
        if (reader.isTagInFile()) {
            parts.addAll(List.of(reader.startOffset(), reader.locateTag()));
        }
        for (int i = 0; i < reader.attributeCount(); i++) {
            parts.addAll(List.of(reader.attributePrefix(i), reader.attributeName(i), reader.attributeValue(i)));
        }
        return parts.toString();
    }
}
