package dev.sluice.iceberg.compact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.support.TrinoServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Other programs read the right rows after each kind of change. Iceberg's own reader always runs. pyiceberg and Trino need {@code
 * -Diceberg.readers}, the folder of a conda environment that has both.
 */
class OtherReadersTest {
    private static final String FEED = """
            delivery: replace
            allowShrink: true
            match: "{day:yyyyMMdd}_*.csv"
            partitionBy: day
            delimited: {header: true}
            columns:
              - {name: id, type: int}
              - {name: Unit Price, type: "decimal(9,2)"}
              - {name: seen, type: timestamp}
            """;
    private static final String SEEN = "2025-01-02T03:04:05.000006";

    @TempDir
    Path folder;

    private final Map<String, TableReader> readers = new LinkedHashMap<>();

    /** What the table must hold: each file's rows, by column. */
    private final Map<String, List<Map<String, String>>> expected = new TreeMap<>();

    private CompactedFeed feed;
    private String header = "id,Unit Price,seen";

    /** Gives each row as its sorted pairs of {@code name=value}, in lower-case names and without Sluice's own columns. */
    private interface TableReader {
        List<String> rows() throws Exception;
    }

    @Test
    void icebergReadsEachStep() throws Exception {
        takeSteps();
    }

    @Test
    @EnabledIfSystemProperty(named = "iceberg.readers", matches = ".+")
    void pyicebergAndTrinoReadEachStep() throws Exception {
        Path tools = Path.of(System.getProperty("iceberg.readers"));
        Path script = Path.of(getClass().getResource("/readers/read_table.py").toURI());
        Process python = new ProcessBuilder(tools.resolve("bin/python").toString(), script.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (TrinoServer trino = new TrinoServer(tools, folder.resolve("trino"))) {
            readers.put("pyiceberg", () -> fromPython(python.outputWriter(UTF_8), python.inputReader(UTF_8)));
            readers.put("Trino", () -> fromTrino(trino));
            trino.query("ice", "create schema s");
            takeSteps();
            continueAfterTrinoHasWritten(trino);
        } finally {
            python.destroyForcibly();
        }
    }

    private void takeSteps() throws Exception {
        feed = new CompactedFeed(folder, FEED);
        readers.put("iceberg-data", this::fromIceberg);

        deliver("20250101_a.csv", "1,1.50", "2,-0.01");
        deliver("20250101_b.csv", "3,3.00");
        deliver("20250101_c.csv", "4,4.00");
        deliver(
                "20250101_d.csv",
                IntStream.range(10, 30).mapToObj(id -> id + ",0.10").toArray(String[]::new));
        // This day is stored as 0, which pyiceberg reads as null unless the object has the column.
        deliver("19700101_a.csv", "5,9999999.99");
        check("append");

        deliver("20250101_b.csv", "3,3.33", "6,6.00");
        check("correct");

        retract("20250101_c.csv");
        check("retract");

        assertThat(feed.compact().get(0).objectsAfter()).isEqualTo(2);
        check("compact");

        deliver("20250101_a.csv", "1,1.55");
        assertThat(feed.total("total-position-deletes")).isEqualTo(2);
        check("correct again");

        String settings = FEED + "  - {name: note, type: string}\n";
        feed.set(settings);
        header += ",note";
        expected.values().forEach(rows -> rows.forEach(row -> row.put("note", "null")));
        deliver("19700101_b.csv", "7,7.00");
        check("add a column");

        settings = settings.replace("name: Unit Price", "name: price, from: Unit Price");
        feed.set(settings);
        feed.replay();
        expected.values().forEach(rows -> rows.forEach(row -> row.put("price", row.remove("unit price"))));
        check("rename");

        feed.compact();
        feed.set(settings.replace("type: int", "type: long").replace("(9,2)", "(20,2)"));
        feed.replay();
        deliver("19700101_c.csv", "5000000000,123456789012345678.90");
        check("widen");
    }

    /** Trino cuts bounds to 16 characters, and writes objects and deletes in its own way. */
    private void continueAfterTrinoHasWritten(TrinoServer trino) throws Exception {
        register(trino);
        trino.query("ice", "alter table t execute optimize");
        trino.query("ice", "delete from t where id = 10");
        expected.get("20250101_d.csv").remove(0);
        // One catalog owns a table, so Trino's version is handed back by hand.
        Path newest = feed.files("metadata").stream()
                .filter(file -> file.getFileName().toString().matches("[0-9]+-.*\\.metadata\\.json"))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        Path hint = newest.resolveSibling("version-hint.text");
        int next = Integer.parseInt(Files.readString(hint)) + 1;
        Files.copy(newest, newest.resolveSibling("v" + next + ".metadata.json"));
        trino.query("ice", "call system.unregister_table('s', 't')");

        retract("20250101_a.csv");
        deliver("19700101_b.csv", "7,7.77");
        check("correct what Trino has compacted");

        feed.compact();
        assertThat(feed.total("total-data-files")).isEqualTo(2);
        assertThat(feed.total("total-delete-files")).isZero();
        check("compact what Trino has written");
    }

    private void deliver(String name, String... idsAndPrices) throws IOException {
        boolean hasNote = header.endsWith("note");
        String price =
                expected.values().stream().anyMatch(rows -> rows.get(0).containsKey("price")) ? "price" : "unit price";
        StringBuilder content = new StringBuilder(header + "\n");
        List<Map<String, String>> rows = new ArrayList<>();
        for (String start : idsAndPrices) {
            content.append(start).append(',').append(SEEN).append(hasNote ? ",é\n" : "\n");
            String day = name.replaceFirst("(....)(..)(..).*", "$1-$2-$3");
            Map<String, String> row = new TreeMap<>(
                    Map.of("id", start.split(",")[0], price, start.split(",")[1], "seen", SEEN, "day", day));
            if (hasNote) {
                row.put("note", "é");
            }
            rows.add(row);
        }
        expected.put(name, rows);
        feed.run(feed.write(name, content.toString()));
    }

    private void retract(String name) throws IOException {
        feed.retract(name);
        expected.remove(name);
    }

    private void check(String step) throws Exception {
        List<String> rows = expected.values().stream()
                .flatMap(List::stream)
                .map(OtherReadersTest::text)
                .toList();
        for (Map.Entry<String, TableReader> reader : readers.entrySet()) {
            assertThat(reader.getValue().rows())
                    .as("%s, after: %s", reader.getKey(), step)
                    .containsExactlyInAnyOrderElementsOf(rows);
        }
    }

    private static String text(Map<String, String> row) {
        return row.entrySet().stream()
                .filter(cell -> !cell.getKey().startsWith("_"))
                .map(cell -> cell.getKey().toLowerCase(Locale.ROOT) + "=" + cell.getValue())
                .sorted()
                .collect(Collectors.joining(" "));
    }

    private List<String> fromIceberg() throws IOException {
        return feed.read("sales").stream()
                .map(row -> text(row.struct().fields().stream()
                        .collect(Collectors.toMap(
                                column -> column.name(), column -> String.valueOf(row.getField(column.name()))))))
                .toList();
    }

    private List<String> fromPython(Writer in, BufferedReader out) throws IOException {
        in.write(feed.tableFolder("sales") + "\n");
        in.flush();
        return out.lines().takeWhile(line -> !line.isEmpty()).toList();
    }

    private void register(TrinoServer trino) throws Exception {
        Path table = feed.tableFolder("sales");
        trino.query(
                "ice",
                "call system.register_table('s', 't', '%s', 'v%s.metadata.json')"
                        .formatted(table, Files.readString(table.resolve("metadata/version-hint.text"))));
    }

    private List<String> fromTrino(TrinoServer trino) throws Exception {
        register(trino);
        TrinoServer.Answer answer = trino.query("ice", "select * from t");
        trino.query("ice", "call system.unregister_table('s', 't')");
        return answer.rows().stream()
                .map(row -> text(IntStream.range(0, row.size())
                        .boxed()
                        .collect(Collectors.toMap(
                                i -> answer.columns().get(i).get("name").asText(),
                                i -> row.get(i).asText().replace(' ', 'T')))))
                .toList();
    }
}
