package dev.sluice.engine.fanout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.input.Source;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.piece.Tuning;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.core.tree.Node;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.feeds.FeedLookup;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.run.ExtractionResult;
import dev.sluice.engine.run.Extractor;
import dev.sluice.engine.run.Replay;
import dev.sluice.tests.support.Archives;
import dev.sluice.tests.support.OnEachStore;
import dev.sluice.tests.support.Place;
import dev.sluice.tests.support.Places;
import dev.sluice.tests.support.Site;
import dev.sluice.tests.support.WatchedStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Many functions give exactly what one gives. */
class FanOutTest {
    private static final String XML = "output: {format: csv}\nxml: {schema: d.xsd}\n";
    private static final String MASKING = Site.CSV + "columns: [{name: k, mask: redact}, {name: v, type: int}]\n";
    private static final String SCHEMA = """
            <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
              <xs:complexType name="record"><xs:sequence>
                <xs:element name="t" type="xs:string" minOccurs="0"/>
                <xs:element name="r" type="record" minOccurs="0" maxOccurs="unbounded"/>
              </xs:sequence><xs:attribute name="n" type="xs:int"/></xs:complexType>
              <xs:element name="d"><xs:complexType><xs:sequence>
                <xs:element name="head" type="xs:string"/>
                <xs:element name="group" maxOccurs="unbounded"><xs:complexType><xs:sequence>
                  <xs:element name="r" type="record" minOccurs="0" maxOccurs="unbounded"/>
                  <xs:element name="count" type="xs:int"/>
                </xs:sequence></xs:complexType></xs:element>
              </xs:sequence></xs:complexType></xs:element>
            </xs:schema>
            """;

    @TempDir
    Path folder;

    private int rounds;

    private static String pick(SplittableRandom random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String csv(SplittableRandom random, int rows) {
        StringBuilder text = new StringBuilder("k,v\r\n");
        for (int row = 0; row < rows; row++) {
            text.append(pick(random, "plain", "é€𠀀", "\"a,1\nb,2\r\nc,3\"", "\"\"\"\n\"\"\"", ""))
                    .append(',')
                    .append(row > 0 && random.nextInt(8) == 0 ? "x" : row)
                    .append(pick(random, "\n", "\r\n"));
        }
        return text.toString();
    }

    private static String xml(SplittableRandom random, int groups, int records) {
        StringBuilder text = new StringBuilder("<?xml version='1.0'?>\n<d><head>h</head>");
        for (int group = 0; group < groups; group++) {
            text.append("<group>");
            for (int record = 0; record < records; record++) {
                text.append("<r n='")
                        .append(random.nextInt(9) == 0 ? "x" : record)
                        .append("'>")
                        .append(pick(
                                random,
                                "",
                                "<t>é€𠀀</t>",
                                "<t><![CDATA[</r><r n='9'>]]></t>",
                                "<!-- <r n='8'/>\n -->",
                                "<r n='1'><r/></r>"))
                        .append(pick(random, "</r>", "</r>\r\n"));
            }
            text.append("<count>").append(pick(random, "1", "2", "x")).append("</count></group>\n");
        }
        return text.append("</d>").toString();
    }

    private Site site(Place place, String feed) throws IOException {
        Site site = new Site(place, folder).feed("in", feed);
        site.lake.put("feeds/d.xsd", SCHEMA.getBytes(UTF_8), Store.ANY);
        return site;
    }

    /** Each call gets objects of its own, as a new function would. */
    private static FanOut function(Store lake, int grid) {
        return new FanOut(new Extractor(lake, Tuning.forThreads(2).withPieceBytes(grid)), Places::find);
    }

    private static FeedLookup lookup(Site site) {
        return () -> site.extractor.feeds().named("in");
    }

    private static void work(Site site, FanOut function, JobStep step) throws IOException {
        Node items = JsonYaml.parseJson("items", site.text(step.itemsKey()).getBytes(UTF_8));
        assertThat(items.items()).hasSize(step.items());
        for (Node item : items.items()) {
            function.work(item.text("job"), Integer.parseInt(item.text("range")), Progress.NONE);
        }
    }

    private ExtractionResult finish(Site site, JobStep first, int grid) throws IOException {
        JobStep step = first;
        for (rounds = 0; step.extraction() == null; rounds++) {
            work(site, function(site.lake, grid), step);
            step = function(site.lake, grid).commit(step.job(), lookup(site));
        }
        return step.extraction();
    }

    private ExtractionResult fanOut(Site site, Source source, int grid, int range) throws IOException {
        return finish(
                site,
                function(site.lake, grid).plan(source, lookup(site), range).orElseThrow(),
                grid);
    }

    private static List<Object> outcome(Site site, ParallelCalls.Call<ExtractionResult> run) throws IOException {
        try {
            Receipt receipt = run.make().receipt();
            site.checkAccounted();
            return List.of(
                    site.rows("tables/").stream().sorted().toList(),
                    site.rows("errors/").stream().sorted().toList(),
                    receipt.tables().values().stream()
                            .map(table -> table.written() + "/" + table.rejected())
                            .toList(),
                    List.of(
                            receipt.status(),
                            receipt.rescued(),
                            receipt.multilineRows(),
                            receipt.skippedLines(),
                            receipt.drift()));
        } catch (BadDataException e) {
            assertThat(site.keys("tables/")).isEmpty();
            assertThat(site.keys("failures/")).hasSize(1);
            return List.of(e.getMessage());
        }
    }

    private List<Object> compare(Place place, String feed, String content, int grid, int range) throws IOException {
        Site single = site(Place.FOLDER, feed);
        Site many = site(place, feed);
        Source source =
                place.find(many.upload("in/file", content).address(), null).orElseThrow();
        List<Object> expected = outcome(
                single,
                () -> single.extractor
                        .tuned(Tuning.forThreads(1).withPieceBytes(grid))
                        .extract(source, lookup(single), Progress.NONE));
        assertThat(outcome(many, () -> fanOut(many, source, grid, range)))
                .as("grid %d, range %d in %s", grid, range, content)
                .isEqualTo(expected);
        assertThat(place.staged(many.lakeAddress)).isZero();
        assertThat(many.keys("jobs/")).allMatch(key -> key.endsWith("plan.json"));
        return expected;
    }

    @Test
    void aZipOfAFileThatFunctionsHaveSharedIsADuplicate() throws IOException {
        Site site = site(Place.FOLDER, Site.RATES);
        String content = csv(new SplittableRandom(1), 300);
        fanOut(site, site.upload("in/a.csv", content), 64, 256);
        site.inbox.put("in/a.zip", Archives.zip("a.csv", new String(content.getBytes(UTF_8), ISO_8859_1)), Store.ANY);

        assertThatThrownBy(() -> site.extract(Site.source(site.inbox, "in/a.zip")))
                .hasMessageContaining("(duplicate)");
    }

    @Test
    void workersReadADocumentByItsOwnVersion() throws IOException {
        String later = SCHEMA.replace(
                "<xs:schema ", "<xs:schema xmlns='urn:d:2' targetNamespace='urn:d:2' elementFormDefault='qualified' ");
        String feed = "output: {format: csv}\nxml: {schema: [one.xsd, two.xsd], schemaTexts: "
                + JsonYaml.json(Map.of("one.xsd", SCHEMA, "two.xsd", later)).replace('\n', ' ') + "}\n";
        String content = xml(new SplittableRandom(1), 3, 30).replace("<d>", "<d xmlns='urn:d:2'>");

        assertThat(compare(Place.FOLDER, feed, content, 128, 512).get(0).toString())
                .contains("urn:d:2");
    }

    @Test
    void aCutAtEveryByteGivesTheSingleRunsResult() throws IOException {
        SplittableRandom random = new SplittableRandom(7);
        assertThat(compare(Place.FOLDER, Site.RATES, csv(random, 12), 1, 1)).hasSize(4);
        assertThat(compare(Place.FOLDER, XML, xml(random, 2, 4), 1, 1)).hasSize(4);
    }

    @Test
    void dryRunsForAFeedThatHidesValuesLeadToTheSameResult() throws IOException {
        SplittableRandom random = new SplittableRandom(8);
        String flat =
                "output: {format: csv}\ndelimited: {multiline: true}\ncolumns: [{name: k, mask: redact}, {name: v, type: int}]\n";
        String nested = XML + "tables: {r: {columns: [{name: t, drop: true}]}}\n";

        assertThat(compare(Place.FOLDER, flat, csv(random, 200), 64, 128)).hasSize(4);
        assertThat(rounds).isEqualTo(2);
        assertThat(compare(Place.FOLDER, nested, xml(random, 2, 4), 1, 1)).hasSize(4);
        assertThat(compare(Place.FOLDER, nested, xml(random, 3, 30), 128, 512)).hasSize(4);
        assertThat(compare(Place.FOLDER, nested, xml(random, 3, 30).replace("</d>", "</e>"), 128, 512))
                .hasSize(1);
    }

    @Test
    void recordsOfVariableLengthAreSharedAsLinesAre() throws IOException {
        String tables = """
                output: {format: csv}
                records:
                  - {table: top, columns: [{name: n, width: 1, type: int}]}
                  - {table: item, parent: top, occurs: {start: 2, times: 3, dependingOn: n}, columns: [{name: v, width: 1}]}
                """;
        Map<String, String> files = Map.of(
                "derivedLength: true",
                "2ab03123",
                "rdw: {}, bdw: {}",
                "\0\20\0\0\0\7\0\0" + "2ab\0\5\0\0" + "0\0\14\0\0\0\10\0\0" + "3123");
        for (Map.Entry<String, String> file : files.entrySet()) {
            assertThat(compare(
                                    Place.FOLDER,
                                    "fixed: {" + file.getKey() + "}\n" + tables,
                                    file.getValue().repeat(20),
                                    13,
                                    39)
                            .get(2))
                    .isEqualTo(List.of("60/0", "100/0"));
        }
    }

    @Test
    void jsonIsSharedInEveryLayout() throws IOException {
        String feed =
                "output: {format: csv}\njson: {fields: [{path: /n, column: n, type: int}, {path: /r/*, table: r}, {path: /r/*/t, column: t}]}\n";
        String item = "{'t':'},{\\'t\\':é','x':[{'t':1},{'t':2}]}";
        String record = "{'n':1,'r':[" + item + "," + item + "]}";
        for (String json : List.of(
                (record + "\r\n{'n':'x'}\n").repeat(9) + "{'n\n" + record,
                "[" + (record + ",\n").repeat(20) + "{}]",
                "{'r':[" + (item + ",").repeat(40) + "{}],'n':2}")) {
            assertThat(compare(Place.FOLDER, feed, json.replace('\'', '"'), 128, 384))
                    .hasSize(4);
        }
    }

    @Test
    void entriesTakeTheirAncestorsValuesInAnyRange() throws IOException {
        String feed = """
                output: {format: csv}
                entries: {groupTags: r}
                columns: [{name: d@head}, {name: "d@group#id"}, {name: d@group@r}]
                """;
        StringBuilder xml = new StringBuilder("<d><head>h</head>");
        for (int group = 0; group < 6; group++) {
            xml.append("<group id='g" + group + "'>" + ("<r>in" + group + "</r>").repeat(2 * group) + "</group>");
        }
        for (int grid : new int[] {7, 40}) {
            assertThat((List<?>) compare(Place.FOLDER, feed, xml + "</d>", grid, 2 * grid)
                            .get(0))
                    .hasSize(30)
                    .allMatch(row -> row.toString().matches("h,g(\\d),in\\1\\b.*"));
        }
    }

    @Test
    void anyGridAndRangeGiveTheSingleRunsResult() throws IOException {
        for (int seed = 0; seed < 12; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int grid = random.nextInt(5, 60);
            int range = grid * random.nextInt(1, 6);
            assertThat(compare(Place.FOLDER, Site.RATES, csv(random, 40), grid, range))
                    .hasSize(4);
            assertThat(compare(Place.FOLDER, XML, xml(random, 3, 8), grid, range))
                    .hasSize(4);
            assertThat(compare(
                            Place.FOLDER,
                            "output: {format: csv}\nentries: {groupTags: r}",
                            xml(random, 2, 8),
                            grid,
                            range))
                    .hasSize(4);
            String fixed =
                    "output: {format: csv}\nfixed: {raggedRight: true}\ncolumns: [{name: k, width: 2}, {name: v, type: int}]";
            assertThat(compare(Place.FOLDER, fixed, "é€1\r\nab22\ncdx\n".repeat(15), grid, range))
                    .hasSize(4);
        }
    }

    @OnEachStore
    void limitsAndFaultsAreJudgedOnTheWholeFile(Place place) throws IOException {
        String rejectsAtTheEnd = "k,v\n" + "a,1\n".repeat(90) + "b,x\n".repeat(10);
        assertThat(compare(place, Site.RATES + "maxRejects: 10%", rejectsAtTheEnd, 20, 80))
                .hasSize(4);
        assertThat(compare(place, Site.RATES + "maxRejects: 9", rejectsAtTheEnd, 20, 80))
                .singleElement()
                .asString()
                .contains("line 92");
        assertThat(compare(place, Site.RATES + "onError: fail", rejectsAtTheEnd, 20, 80))
                .singleElement()
                .asString()
                .contains("line 92");
        assertThat(compare(place, XML, xml(new SplittableRandom(1), 2, 9).replace("</d>", ""), 50, 200))
                .hasSize(1);
        assertThat(compare(place, Site.RATES, "k,v\n", 20, 80)).hasSize(4);
    }

    @Test
    void roundsDoNotGrowWithTheNumberOfParents() throws IOException {
        String group = "<group>" + "<r n='1'><t>text</t></r>\n".repeat(200) + "<count>1</count></group>";
        compare(Place.FOLDER, XML, "<d><head>h</head>" + group.repeat(12) + "</d>", 256, 1024);
        assertThat(rounds).isLessThanOrEqualTo(3);
        compare(Place.FOLDER, Site.RATES, "k,v\n" + "a,1\n".repeat(500), 64, 128);
        assertThat(rounds).isEqualTo(1);
    }

    @OnEachStore
    void repeatedStepsAndDuplicateJobsChangeNothing(Place place) throws IOException {
        Site site = site(place, Site.RATES);
        Source source = site.upload("in/file", "k,v\n" + "a,1\n".repeat(50));
        FanOut function = function(site.lake, 32);
        JobStep step = function.plan(source, lookup(site), 64).orElseThrow();
        JobStep twin = function.plan(source, lookup(site), 64).orElseThrow();
        assertThat(function.commit(step.job(), lookup(site)))
                .as("no range has been read")
                .isEqualTo(step);
        for (JobStep work : List.of(step, step, twin)) {
            work(site, function, work);
        }
        assertThat(site.keys("tables/")).isEmpty();
        Receipt receipt = function.commit(step.job(), lookup(site)).extraction().receipt();
        function.work(step.job(), 0, Progress.NONE);
        assertThat(function.commit(step.job(), lookup(site)).extraction().receipt())
                .isEqualTo(receipt);
        assertThat(function.commit(twin.job(), lookup(site)).extraction().unchanged())
                .isTrue();
        assertThat(site.extract(source).unchanged()).isTrue();
        assertThat(site.rows("tables/")).hasSize(50);
        assertThat(place.staged(site.lakeAddress)).isZero();
    }

    @Test
    void aCommitThatDiesAnywhereIsFinishedByItsRetry() throws IOException {
        for (int operations = 0; ; operations++) {
            Site site = site(Place.FOLDER, Site.RATES);
            JobStep step = function(site.lake, 32)
                    .plan(site.upload("in/file", "k,v\n" + "a,1\n".repeat(30)), lookup(site), 64)
                    .orElseThrow();
            work(site, function(site.lake, 32), step);
            int[] left = {operations};
            try {
                function(
                                new WatchedStore(site.lake, operation -> {
                                    if (left[0]-- <= 0) {
                                        throw new IOException("killed");
                                    }
                                }),
                                32)
                        .commit(step.job(), lookup(site));
                break;
            } catch (IOException e) {
                assertThat(function(site.lake, 32)
                                .commit(step.job(), lookup(site))
                                .extraction()
                                .receipt()
                                .commit())
                        .isEqualTo(step.job());
                assertThat(site.rows("tables/")).hasSize(30);
                site.checkAccounted();
            }
        }
    }

    @OnEachStore
    void aNewVersionOrAnAbandonedJobLeavesNothingBehind(Place place) throws IOException {
        Site site = site(place, Site.RATES);
        FanOut function = function(site.lake, 32);
        JobStep given = function.plan(site.upload("in/file", "k,v\n" + "a,1\n".repeat(50)), lookup(site), 64)
                .orElseThrow();
        work(site, function, given);
        function.abandon(given.job(), new IOException("out of time"));
        assertThat(site.text(site.keys("failures/").get(0))).contains("unfinished", "out of time");
        assertThat(place.staged(site.lakeAddress)).isZero();

        JobStep step = function.plan(Site.source(site.inbox, "in/file"), lookup(site), 64)
                .orElseThrow();
        function.work(step.job(), 0, Progress.NONE);
        site.upload("in/file", "k,v\n" + "b,2\n".repeat(40));
        finish(site, step, 32);
        assertThat(site.rows("tables/")).hasSize(40).containsOnly("b,2");
        assertThat(site.keys("failures/")).isEmpty();
        assertThat(place.staged(site.lakeAddress)).isZero();
    }

    @Test
    void aJobWhoseRangesAReplayHasDiscardedStartsAgain() throws IOException {
        Site site = site(Place.FOLDER, MASKING);
        JobStep step = stagedJob(site);

        new Replay(site.extractor, Places::find).run(lookup(site).get(), outcome -> {});

        assertThat(site.place.staged(site.lakeAddress)).isZero();
        finish(site, function(site.lake, 32).commit(step.job(), lookup(site)), 32);
        assertThat(site.rows("tables/")).hasSize(50).containsOnly("***,1");
        site.checkAccounted();
    }

    @Test
    void aReplayFinishesACommitThatWasDecidedAfterItsLastLook() throws IOException {
        Site site = site(Place.FOLDER, MASKING);
        JobStep step = stagedJob(site);
        AtomicBoolean dead = new AtomicBoolean();
        Store dying = new WatchedStore(site.lake, operation -> {
            if (dead.get() || operation.startsWith("promote ")) {
                dead.set(true);
                throw new IOException("killed");
            }
        });
        Replay.Candidates candidates = round -> {
            if (round == Replay.Round.FAILED) {
                assertThatThrownBy(() -> function(dying, 32).commit(step.job(), lookup(site)))
                        .hasMessage("killed");
            }
            return Replay.everySource(site.lake, "in").of(round);
        };

        new Replay(site.extractor, Places::find).run(lookup(site).get(), candidates, outcome -> {});

        assertThat(site.rows("tables/")).hasSize(50).containsOnly("***,1");
        assertThat(site.keys("receipts/")).hasSize(1);
    }

    /** A job whose workers have made their dry run, and then staged every range. */
    private static JobStep stagedJob(Site site) throws IOException {
        FanOut function = function(site.lake, 32);
        JobStep step = function.plan(site.upload("in/file", "k,v\n" + "a,1\n".repeat(50)), lookup(site), 64)
                .orElseThrow();
        work(site, function, step);
        step = function.commit(step.job(), lookup(site));
        work(site, function, step);
        assertThat(site.place.staged(site.lakeAddress)).isGreaterThan(1);
        return step;
    }

    @Test
    void whatMustBeReadFromItsStartIsNotCut() throws IOException {
        Site site = site(Place.FOLDER, Site.RATES);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(("k,v\n" + "a,1\n".repeat(500)).getBytes(UTF_8));
        }
        byte[] wide = ("k,v\n" + ("a".repeat(1000) + ",1\n").repeat(20_000)).getBytes(StandardCharsets.UTF_16);
        for (byte[] content : List.of(packed.toByteArray(), wide)) {
            site.inbox.put("in/file", content, Store.ANY);
            assertThat(function(site.lake, 4096).plan(Site.source(site.inbox, "in/file"), lookup(site), 4096))
                    .isEmpty();
        }
        Source oneRecord = site.upload("in/file", "k,v\n" + "a".repeat(500) + ",1");
        assertThat(function(site.lake, 16).plan(oneRecord, lookup(site), 16)).isEmpty();
    }

    /** Batches of entries, each closed by its sum, and a count of all entries at the end. */
    private static String batches(SplittableRandom random, int batches, int longest) {
        StringBuilder text = new StringBuilder();
        int entries = 0;
        for (int batch = 0; batch < batches; batch++) {
            text.append("B,").append(batch).append('\n');
            int sum = 0;
            for (int left = random.nextInt(longest); left > 0; left--, entries++) {
                sum += left;
                text.append("E,").append(left).append(',').append(pick(random, "1", "2", "3", "x"));
                text.append(pick(random, "\n", "\r\n", "\nN,\"a\nB,9\nb\"\n", "\n#\n"));
            }
            text.append("S,").append(sum).append('\n');
        }
        return text.append("T,").append(entries).append('\n').toString();
    }

    @Test
    void parentsAndControlTotalsSpanRanges() throws IOException {
        String feed = """
                output: {format: csv}
                delimited: {delimiter: ',', header: false}
                records:
                  - {when: {equals: '#'}, skip: true}
                  - {when: {equals: B}, table: batch, columns: [{name: kind}, {name: number, type: int}]}
                  - when: {equals: E}
                    table: entry
                    parent: batch
                    columns: [{name: kind}, {name: amount, type: int}, {name: code, type: int}]
                  - {when: {equals: N}, table: note, parent: entry, columns: [{name: kind}, {name: text}]}
                  - when: {equals: S}
                    table: subtotal
                    parent: batch
                    columns: [{name: kind}, {name: sum, type: int}]
                    totals: [{column: sum, sum: entry.amount}]
                  - when: {equals: T}
                    table: trailer
                    columns: [{name: kind}, {name: entries, type: int}]
                    totals: [{column: entries, count: entry}]
                """;
        assertThat(compare(Place.FOLDER, feed, batches(new SplittableRandom(1), 3, 5), 1, 1))
                .hasSize(4);
        for (int seed = 0; seed < 4; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            String good = batches(random, 4, 20);
            int grid = random.nextInt(8, 40);
            assertThat(compare(Place.FOLDER, feed, good, grid, grid * 3)).hasSize(4);
            for (String bad : List.of(
                    good.replace("B,2\n", "B,2\nE,1,1\n"),
                    good.replaceFirst("S,\\d+\n", ""),
                    good.replace("T,", "T,9"),
                    good.replaceFirst("T,.*\n", ""))) {
                assertThat(compare(Place.FOLDER, feed, bad, grid, grid * 3)).hasSize(1);
            }
        }
    }

    @Test
    void recordsSeveralLevelsDownAfterALongHeaderAreSharedOut() throws IOException {
        StringBuilder text = new StringBuilder("<m xmlns='urn:m'><head>" + "<to>someone</to>\n".repeat(60) + "</head>");
        text.append("<body xmlns:p='urn:p'>");
        for (int account = 0; account < 3; account++) {
            text.append("<account><number>").append(account).append("</number><list>");
            for (int record = 0; record < 400; record++) {
                text.append("<r p:n='").append(record).append("'><t>text</t></r>\n");
            }
            text.append("</list><closing>1.5</closing></account>");
        }
        text.append("</body><foot>1200</foot></m>");
        for (String kind : List.of("xml: {}", "entries: {groupTags: r}")) {
            assertThat(compare(Place.FOLDER, "output: {format: csv}\n" + kind, text.toString(), 256, 1024))
                    .hasSize(4);
            assertThat(rounds).as(kind).isLessThanOrEqualTo(4);
        }
    }
}
