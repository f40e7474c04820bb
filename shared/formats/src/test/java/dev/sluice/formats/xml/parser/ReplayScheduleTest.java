package dev.sluice.formats.xml.parser;

import static dev.sluice.formats.xml.parser.EventLog.AS_USUAL;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which documents are replayed, and which are left to Woodstox. */
class ReplayScheduleTest {
    @TempDir
    Path folder;

    @Test
    void nearlyAllOfARegularDocumentIsReplayed() throws IOException {
        String rows = IntStream.range(0, 60_000)
                .mapToObj(row ->
                        "\n  <r id='" + row + (row % 3 == 0 ? "' b='x" : "") + "'><n>é &amp; " + row + "</n></r>")
                .collect(Collectors.joining());

        EventLog log = read("<!DOCTYPE d SYSTEM 'd.dtd' [<!ELEMENT d (r*)><!ENTITY e 'x'>]><d>&e;" + rows + "</d>");

        assertThat(log.replayed).isGreaterThan(10 * log.parsed);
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

        EventLog log = read(prolog + "<d>" + rows + "</d>");

        assertThat(log.replayed).isGreaterThan(10 * log.parsed);
    }

    @Test
    void aRecordOfManyDifferentTagsIsReplayedOnceTheyRecur() throws IOException {
        String record = IntStream.range(0, 1500)
                .mapToObj(field -> "<field" + field + ">1</field" + field + ">")
                .collect(Collectors.joining("", "<r>", "</r>"));

        EventLog log = read("<d>" + record.repeat(100) + "</d>");

        assertThat(log.replayed).isGreaterThan(10 * log.parsed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<r%d/>", "<r a%d='1'/>", "<r xmlns:p%d='urn:p'/>", "<r a='%d'>&markup;</r>"})
    void aDocumentThatWouldDefeatTheReplayIsLeftToTheParser(String record) throws IOException {
        String rows = IntStream.range(0, 50_000).mapToObj(record::formatted).collect(Collectors.joining());

        EventLog log = read("<!DOCTYPE d [<!ENTITY markup '<m/>'>]><d>" + rows + "</d>");

        assertThat(log.parsed).isGreaterThan(100_000);
        assertThat(log.replayed).isZero();
    }

    private EventLog read(String xml) throws IOException {
        EventLog log = new EventLog(folder, "{}");
        log.events(xml, AS_USUAL);
        return log;
    }
}
