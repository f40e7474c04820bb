package dev.sluice.engine.hold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.store.Store;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.core.tree.Node;
import dev.sluice.engine.run.Replay;
import dev.sluice.engine.run.ReplayOutcome;
import dev.sluice.engine.run.Retraction;
import dev.sluice.tests.support.Archives;
import dev.sluice.tests.support.OnEachStore;
import dev.sluice.tests.support.Place;
import dev.sluice.tests.support.Places;
import dev.sluice.tests.support.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Results of format 1 have no digest, and are protected all the same, without a replay. */
class FormatOneResultsTest {
    private static final String TYPED = """
            columns:
              - {name: id, type: long}
              - {name: item, type: string}
              - {name: note, type: string}
              - {name: day, type: date}
              - {name: at, type: timestamp}
              - {name: price, type: "decimal(9,2)"}
              - {name: wide, type: "decimal(38,2)"}
              - {name: ratio, type: float}
              - {name: paid, type: boolean}
            """;

    @TempDir
    Path folder;

    private static String sales(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(id -> "%d,item %d,%s,2025-03-1%d,2025-03-04T10:11:1%d,-%d.25,%d.50,-%d.5,%b"
                        .formatted(
                                id,
                                id % 300,
                                id % 3 == 0 ? "" : "n" + id,
                                id % 9,
                                id % 7,
                                id % 40,
                                id,
                                id,
                                id % 5 == 0))
                .collect(Collectors.joining("\n", "id,item,note,day,at,price,wide,ratio,paid\n", "\n"));
    }

    /** Takes out of the lake what format 1 did not store. */
    private static void downgrade(Site site) throws IOException {
        for (String key : site.keys("")) {
            if (key.startsWith("commits/_contents/")) {
                site.lake.delete(key, Store.ANY);
            } else if (key.endsWith(".json")) {
                String text = site.text(key).replaceFirst("(\"formatVersion\" ?: ?)\\d+", "$11");
                Map<String, Node> fields =
                        new LinkedHashMap<>(((Node.Fields) JsonYaml.parseJson(key, text.getBytes(UTF_8))).values());
                fields.remove("content");
                fields.remove("provenance");
                site.lake.put(key, JsonYaml.prettyJson(fields).getBytes(UTF_8), Store.ANY);
            }
        }
    }

    private static List<ReplayOutcome> replay(Site site) throws IOException {
        List<ReplayOutcome> outcomes = new ArrayList<>();
        new Replay(site.extractor, Places::find).run(site.extractor.feeds().named("in"), outcomes::add);
        return outcomes;
    }

    @OnEachStore
    void aCopyIsHeldUnlessItsCapturesDiffer(Place place) throws IOException {
        Site site = new Site(place, folder).feed("in", Site.RATES + "match: 'in/{region}/*'");
        String content = "k,v\na,1\nb,2\n";
        site.deliver("in/north/a.csv", content);
        downgrade(site);
        site.feed("in", Site.RATES.replace("}]", "}, {name: w}]") + "match: 'in/{region}/*'");
        site.deliver("in/north/other.csv", "k,v\nc,3\n");
        site.deliver("in/south/a.csv", content);
        assertThat(site.held("in/north/a (1).csv", content)).hasMessageContainingAll("(duplicate)", "north/a.csv");
        assertThat(site.rows("tables/")).hasSize(5);
    }

    @Test
    void afterAReplayTheMemberOfAnArchiveIsADuplicate() throws IOException {
        Site site = new Site(Place.FOLDER, folder);
        site.inbox.put(
                "in/a.zip",
                Archives.zip("a.csv", sales(0, 9), "b.csv", sales(0, 0).strip()),
                Store.ANY);
        site.extract(Site.source(site.inbox, "in/a.zip"));
        downgrade(site);
        replay(site);

        assertThat(site.held("in/a.csv", sales(0, 9))).hasMessageContainingAll("(duplicate)", "a.zip");
    }

    @Test
    void aCopyOfARetractedSourceIsPublished() throws IOException {
        Site site = new Site(Place.FOLDER, folder);
        site.deliver("in/a.csv", sales(0, 9));
        downgrade(site);
        site.deliver("in/b.csv", sales(9, 20));
        new Retraction(site.lake).retract(site.inbox.address("in/a.csv"), null);
        assertThat(site.deliver("in/c.csv", sales(0, 9)).receipt().written()).isEqualTo(9);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {compression: zstd}   | 20000
            {compression: snappy} | 1000
            {compression: gzip}   | 4
            {compression: none}   | 20
            {format: csv}         | 1000
            {format: csv, compression: gzip} | 20
            {format: excel-csv}   | 20
            """)
    void anotherDaysFileIsHeldAndACorrectionReplaces(String output, int rows) throws IOException {
        Site site = new Site(Place.FOLDER, folder).feed("in", TYPED + "output: " + output);
        site.deliver("in/a.csv", sales(0, rows));
        downgrade(site);
        assertThat(site.held("in/a.csv", sales(rows, 2 * rows))).hasMessageContaining("(unrelated)");
        assertThat(site.deliver("in/a.csv", sales(rows / 4, 2 * rows)).receipt().replacedRows())
                .isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | k,v;a,x;b,2 | columns: [{from: k, drop: true}, {name: v, type: int}]
            false | k,v;a,1;b,2 | columns: [{from: k, drop: true}, {name: v, type: int}]
            false | k,v;a,x;b,2 | columns: [{name: k}, {name: v, type: int}]
            true  | <r><o><a>1</a></o><o><a>2</a></o></r> | {xml: {}, tables: {o: {columns: [{name: a, from: [a, b]}]}}}
            """)
    void aReplayRebuildsWhatFormatOneMayHaveGotWrong(boolean rebuilt, String lines, String feed) throws IOException {
        Site site = new Site(Place.FOLDER, folder).feed("in", feed);
        site.deliver("in/a", lines.replace(';', '\n'));
        downgrade(site);
        assertThat(site.extract(Site.source(site.inbox, "in/a")).unchanged()).isTrue();
        assertThat(replay(site).get(0).extraction().unchanged()).isEqualTo(!rebuilt);
        assertThat(replay(site).get(0).extraction().unchanged()).isTrue();
    }
}
