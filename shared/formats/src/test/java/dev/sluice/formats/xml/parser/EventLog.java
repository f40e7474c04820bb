package dev.sluice.formats.xml.parser;

import static dev.sluice.formats.xml.parser.Replays.OFF;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Members;
import dev.sluice.core.input.StoredSource;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.DetailLog;
import dev.sluice.tests.support.ConversionHarness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads documents, describes all that a caller can see of each event, and counts how many events were replayed. */
final class EventLog {
    /** In place of a wait: the replay starts when it would for a user. */
    static final long AS_USUAL = Long.MAX_VALUE;

    /** How the reader is driven. */
    enum Style {
        /** The root's children are copied, as the splitter does it. */
        COPYING,
        PASSING_INDENTATION,
        EVERY_EVENT
    }

    interface DocumentUse {
        void accept(XmlDocument document) throws IOException;
    }

    /** These leave out the readings in which the replay was off. */
    long replayed;

    long parsed;

    private final Path file;
    private final Feed feed;

    /** {@code settings} are those of a feed's {@code entries}. */
    EventLog(Path folder, String settings) throws IOException {
        file = folder.resolve("a.xml");
        feed = new ConversionHarness(folder).feed("entries: " + settings);
    }

    /** {@code wait} is as for {@link Replays#within}, or {@link #AS_USUAL}. */
    void open(byte[] xml, long wait, DocumentUse use) throws IOException {
        Members.each(StoredSource.ofFile(Files.write(file, xml)), feed.spec().input(), member -> {
            XmlDocument document =
                    XmlDocument.open(member, feed, feed.spec().entries().document(), DetailLog.OFF);
            use.accept(wait == AS_USUAL ? document : Replays.within(wait, document));
        });
    }

    List<String> events(String xml, long wait) throws IOException {
        return events(xml.getBytes(UTF_8), wait, Style.EVERY_EVENT);
    }

    /** A fault is the last entry. */
    private List<String> events(byte[] xml, long wait, Style style) throws IOException {
        List<String> events = new ArrayList<>();
        try {
            open(xml, wait, document -> {
                try (XmlReader reader = document.reader()) {
                    read(reader, wait != OFF, style, events);
                    events.add(reader.cleansed() + " " + reader.decisions());
                }
            });
        } catch (BadDataException e) {
            // Woodstox's words for a fault can depend on where its buffer ends.
            events.add(e.line() + " " + e.reason().replaceFirst("(not well-formed): .*", "$1"));
        }
        return events;
    }

    List<String> assertSameWithoutReplay(String what, String xml, long wait) throws IOException {
        return assertSameWithoutReplay(what, xml.getBytes(UTF_8), wait, Style.EVERY_EVENT);
    }

    /** Reports only the first difference. Returns the events. */
    List<String> assertSameWithoutReplay(String what, byte[] xml, long wait, Style style) throws IOException {
        List<String> actual = events(xml, wait, style);
        List<String> expected = events(xml, OFF, style);
        for (int at = 0; at < Math.min(actual.size(), expected.size()); at++) {
            assertThat(actual.get(at)).as("%s, event %d", what, at).isEqualTo(expected.get(at));
        }
        assertThat(actual).as(what).hasSameSizeAs(expected);
        return actual;
    }

    private void read(XmlReader reader, boolean counts, Style style, List<String> events) throws IOException {
        MarkupWriter markup = new MarkupWriter(reader);
        // A text may come in other parts.
        StringBuilder text = new StringBuilder();
        XmlEvent before = XmlEvent.OTHER;
        for (XmlEvent event;
                (event = style == Style.PASSING_INDENTATION ? reader.nextAfterIndentation() : reader.next())
                        != XmlEvent.END_DOCUMENT; ) {
            replayed += counts && reader.isReplayed() ? 1 : 0;
            parsed += counts && !reader.isReplayed() ? 1 : 0;
            if (event == XmlEvent.TEXT) {
                text.append(reader.text());
                continue;
            }
            if (style == Style.PASSING_INDENTATION && isIndentation(before, text.toString(), event)) {
                text.setLength(0);
            }
            events.add(text + " " + event + " " + reader.line() + describe(reader));
            text.setLength(0);
            if (style == Style.COPYING && event == XmlEvent.START_ELEMENT && reader.depth() == 2) {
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
