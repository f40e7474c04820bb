package dev.sluice.engine.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.format.InputFormat;
import dev.sluice.core.input.StoredSource;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.piece.Tuning;
import dev.sluice.core.store.FolderStore;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.engine.fault.DetailLog;
import dev.sluice.engine.fault.SluiceException;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.formats.InputFormats;
import dev.sluice.formats.flat.infer.DelimitedInput;
import dev.sluice.formats.xml.XmlContext;
import dev.sluice.formats.xml.infer.EntriesInput;
import dev.sluice.formats.xml.infer.XmlInput;
import dev.sluice.tests.support.Corpus;
import dev.sluice.tests.support.TestLake;
import dev.sluice.tests.support.TestWorkbook;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A first file that is converted with a guess gives what it gives when it is inferred from in a pass of its own. */
class OnePassInferenceTest {
    private static final int SEEDS = Integer.getInteger("seeds", 15);
    private static final String ENTRIES = "entries: {groupTags: item}";

    @TempDir
    Path folder;

    private int lakes;

    /** @param inferences how often the file was inferred from in a pass of its own */
    private record Outcome(Map<String, String> published, int inferences, int compilations) {}

    @Test
    void delimitedFiles() throws IOException {
        compare(
                "f.csv",
                150,
                LateSurprises::csv,
                "{}",
                "{}",
                "columns: [{name: price}, {name: id, type: long}, {name: day}]",
                "onError: fail");
    }

    @Test
    void xmlTables() throws IOException {
        compare("f.xml", 60, LateSurprises::xml, "{}");
    }

    @Test
    void xmlEntries() throws IOException {
        compare("f.xml", 60, LateSurprises::xml, ENTRIES, "entries: {groupTags: [batch, item]}");
    }

    @Test
    void publicFiles() throws IOException {
        try (Stream<Path> all = Files.walk(Corpus.path(""))) {
            for (Path file : all.filter(path -> path.toString().matches(".*[.](csv|tsv|xml)"))
                    .sorted()
                    .toList()) {
                Tuning tuning = Tuning.forThreads(2).withPieceBytes((int) Math.max(24, Files.size(file) / 20));
                assertThat(run("{}", file, tuning, true).published)
                        .as("%s", file)
                        .containsExactlyEntriesOf(run("{}", file, tuning, false).published);
            }
        }
    }

    @Test
    void aRightGuessNeedsOneReading() throws IOException {
        String xml = new Random(1)
                .longs(500)
                .mapToObj(id -> "<item id='1'><a>2</a><b>x" + id + "</b></item>\n")
                .collect(Collectors.joining("", "<list>", "</list>"));
        for (boolean gzipped : List.of(false, true)) {
            assertReadings(1, "{}", write("f.csv", new LateSurprises(1, 500, 0).csv(), gzipped));
            assertReadings(1, "{}", write("f.xml", xml, gzipped));
            assertReadings(1, ENTRIES, write("f.xml", xml, gzipped));
        }
    }

    @Test
    void aWorkbookOfOneSheetNeedsOneReading() throws IOException {
        TestWorkbook book = TestWorkbook.of("Data").row("id", "price", "city");
        for (int id = 0; id < 500; id++) {
            book.row(id, id % 70 == 5 ? "=1/0" : id + 0.25, id % 90 == 7 ? "=NA()" : "Bern");
        }
        assertReadings(1, "{}", Files.write(folder.resolve("f.xlsx"), book.bytes()));
    }

    @Test
    void aCompressedFileIsJudgedByItsLikelyContent() throws IOException {
        Path file = write("f.csv", new LateSurprises(1, 40, 0).csv(), true);
        assertThat(Files.size(file)).isBetween(256L, 4 * 256L);
        assertReadings(1, "{}", file);
    }

    @Test
    void theSampleIncludesTheEnd() throws IOException {
        assertReadings(1, "{}", write("f.csv", "a,b\n" + "1,2\n".repeat(1000) + "3,4.5\n", false));
        Path xml = write("f.xml", "<list>" + "<item><a>2</a></item>\n".repeat(200) + "<n>200</n></list>", false);
        assertReadings(1, "{}", xml);
    }

    @Test
    void aWrongGuessNeedsTwo() throws IOException {
        String rows = "1,2\n".repeat(500);
        assertReadings(2, "{}", write("f.csv", "a,b\n" + rows + "3,4.5\n" + rows, false));
        String items = "<item><a>2</a></item>\n".repeat(200);
        Path xml = write("f.xml", "<list>" + items + "<item><a>2</a><a>3</a></item>" + items + "</list>", false);
        assertReadings(2, "{}", xml);
        assertReadings(2, ENTRIES, xml);
    }

    private void assertReadings(int conversions, String feed, Path file) throws IOException {
        Tuning tuning = Tuning.forThreads(2).withPieceBytes(256);
        Outcome outcome = run(feed, file, tuning, true);
        assertThat(outcome.inferences).isZero();
        assertThat(outcome.compilations).isEqualTo(conversions);
        assertThat(outcome.published)
                .containsKey("receipt")
                .containsExactlyEntriesOf(run(feed, file, tuning, false).published);
    }

    private void compare(String name, int records, Function<LateSurprises, String> content, String... feeds)
            throws IOException {
        int surveyed = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed * 7919L);
            int surprises = List.of(1, 1, 2, 4, 30).get(seed % 5);
            Path file = write(name, content.apply(new LateSurprises(seed, records, surprises)), seed % 7 == 0);
            int pieceBytes = 24 + random.nextInt((int) Files.size(file) / 8 - 24);
            Tuning tuning = Tuning.forThreads(1 + seed % 3).withPieceBytes(pieceBytes);
            String feed = feeds[seed % feeds.length];
            Outcome onePass = run(feed, file, tuning, true);
            assertThat(onePass.published)
                    .as("seed %d", seed)
                    .containsExactlyEntriesOf(run(feed, file, tuning, false).published);
            surveyed += onePass.inferences == 0 ? 1 : 0;
        }
        assertThat(surveyed).as("files that needed no pass for inference").isGreaterThan(SEEDS / 2);
    }

    private Path write(String name, String content, boolean gzipped) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = gzipped ? new GZIPOutputStream(bytes) : bytes) {
            out.write(content.getBytes(UTF_8));
        }
        return Files.write(folder.resolve(gzipped ? name + ".gz" : name), bytes.toByteArray());
    }

    private Outcome run(String yaml, Path file, Tuning tuning, boolean surveys) throws IOException {
        List<String> calls = new ArrayList<>();
        XmlContext xml = new XmlContext(DetailLog.OFF);
        InputFormats formats =
                new InputFormats(Stream.of(new XmlInput(xml), new EntriesInput(xml), new DelimitedInput())
                        .map(format -> recording(format, calls, surveys))
                        .toList());
        TestLake lake = new TestLake(folder.resolve("lake" + lakes++));
        Map<String, String> published = new TreeMap<>();
        try {
            Receipt receipt = new Extractor(new FolderStore(lake.out()), tuning, formats)
                    .extract(StoredSource.ofFile(file), lake.feed(yaml), Progress.NONE)
                    .receipt();

            published.put(
                    "receipt",
                    JsonYaml.json(receipt).replaceAll("\"(commit|lastModified|startedAt|millis)\":[^,]*", ""));
            try (Stream<Path> left = Files.walk(lake.out())) {
                published.put("files", "" + left.filter(Files::isRegularFile).count());
            }
            Path pin = lake.out().resolve("feeds/feed.inferred.yaml");
            published.put("pin", Files.exists(pin) ? Files.readString(pin) : "");
            for (Receipt.Table table : receipt.tables().values()) {
                for (String key : Stream.concat(table.objects().stream(), table.errorObjects().stream())
                        .toList()) {
                    published.put(key, Hashes.of(Files.readAllBytes(lake.out().resolve(key))));
                }
            }
        } catch (SluiceException e) {
            published.put("error", e.toString());
        }
        return new Outcome(published, Collections.frequency(calls, "infer"), Collections.frequency(calls, "compile"));
    }

    /** The same format, which lists the calls that it gets, and may be kept from offering a survey. */
    private static InputFormat recording(InputFormat format, List<String> calls, boolean surveys) {
        return (InputFormat) Proxy.newProxyInstance(
                InputFormat.class.getClassLoader(), new Class<?>[] {InputFormat.class}, (proxy, method, arguments) -> {
                    calls.add(method.getName());
                    try {
                        return surveys || !method.getName().equals("survey")
                                ? method.invoke(format, arguments)
                                : Optional.empty();
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
