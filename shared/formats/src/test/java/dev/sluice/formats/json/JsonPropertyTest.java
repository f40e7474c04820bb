package dev.sluice.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.core.bytes.Bytes;
import dev.sluice.core.feed.JsonSpec;
import dev.sluice.core.piece.Cut;
import dev.sluice.core.piece.Tuning;
import dev.sluice.core.vector.ArrayPool;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.tests.support.ConversionSummary;
import dev.sluice.tests.support.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded JSON, judged by readers that share no code with Sluice's. */
class JsonPropertyTest extends JsonTest {
    private static final List<String> PARTS = List.of(
            "a",
            "plain text",
            "é",
            "\\u00e9",
            "😀",
            "\\ud83d\\ude00",
            "\\\"",
            "\\\\",
            "\\n",
            "\\/",
            "},{\\\"id\\\":",
            "],[",
            " ");
    private static final String COLUMNS =
            "{id: 'bigint', note: 'text', ok: 'boolean', \"to\": 'struct(city text)', tags: 'text[]', lines: 'struct(price decimal(18,2), grid bigint[][])[]'}";

    private final Random random = new Random(21);

    /** With small pieces on several threads, so that cuts fall everywhere. */
    @ParameterizedTest
    @ValueSource(strings = {"lines", "array", "envelope", "indented"})
    void readsBackAsDuckDbReadsIt(String layout) throws IOException {
        String gap = layout.equals("indented") ? "\n  " : "";
        List<String> records =
                IntStream.range(0, 600).mapToObj(id -> record(id, gap)).toList();
        String array = "[" + String.join("," + gap, records) + "]";
        String json = switch (layout) {
            case "lines" -> String.join("\n", records);
            case "envelope" -> "{\"first\":1,\"feed\":" + array + ",\"last\":2}";
            default -> array;
        };
        String theirs = "read_json('" + lake.write("reference.json", array) + "', columns = " + COLUMNS + ")";
        for (int pieceBytes : new int[] {300, Tuning.PIECE_BYTES}) {
            lake.tuned(Tuning.forThreads(3).withPieceBytes(pieceBytes));
            assertThat(lake.run("{}", "file.json", json).status()).isEqualTo(ConversionSummary.Status.OK);
            assertSame(
                    "select id, note, ok, to_city from {feed} order by _id",
                    "select id, note, ok, \"to\".city from " + theirs);
            assertSame(
                    "select id, tags from {feed} f join {tags} t on t._parent_id = f._id order by t._id",
                    "select id, unnest(tags) from " + theirs);
            assertSame(
                    "select id, price, value from {feed} f join {lines} l on l._parent_id = f._id join {grid} g on g._parent_id = l._id join {grid_item} i on i._parent_id = g._id order by i._id",
                    "select id, l.price, unnest(flatten(l.grid)) from (select id, unnest(lines) l from " + theirs
                            + ")");
        }
    }

    /** Which gaps a piece knows already depends on the threads' timing. */
    @Test
    void rowsAndKeysDoNotDependOnThreads() throws IOException {
        Path file = lake.write(
                "file.json",
                IntStream.range(0, 3000)
                        .mapToObj(id -> surprising(record(id, id % 300 < 200 ? "" : "\n")))
                        .collect(Collectors.joining(",", "{\"rows\":[", "]}")));
        List<List<String>> results = new ArrayList<>();
        for (int threads : new int[] {1, 4}) {
            lake.tuned(Tuning.forThreads(threads).withPieceBytes(2000)).run(lake.feed("{}"), file);
            results.add(lake.query(
                    "select r::text || l::text from {rows} r join {lines} l on l._parent_id = r._id order by l._id"));
        }

        assertThat(results.get(0)).hasSizeGreaterThan(3000).isEqualTo(results.get(1));
    }

    /** An unknown key keeps a record from the template, even if it is null. Spaces in its place keep all offsets the same. */
    @ParameterizedTest
    @ValueSource(strings = {"lines", "array", "envelope"})
    void aTemplateGivesWhatTokensGive(String layout) throws IOException {
        boolean lines = layout.equals("lines");
        List<String> records = IntStream.range(0, 4000)
                .mapToObj(id -> surprising(record(id, lines || id % 500 < 400 ? "" : "\n")))
                .map(record -> lines && random.nextInt(40) == 0 ? damaged(record) : record)
                .toList();
        String feed = """
                json:
                  fields:
                    - {path: /rows/*, table: rows}
                    - {path: @/id, column: id, type: int, takes: numbers}
                    - {path: @/ok, column: ok, type: boolean, takes: booleans}
                    - {path: @/note, column: note}
                    - {path: @/to/city, column: city, takes: strings}
                    - {path: @/tags/*, table: tags, column: tag}
                    - {path: @/lines/*, table: lines}
                    - {path: @/lines/*/price, column: price, type: double, takes: numbers}
                    - {path: @/lines/*/grid/*, table: grid}
                    - {path: @/lines/*/grid/*/*, table: cells, column: cell, type: long}
                tables:
                  #: {columns: [{name: note, from: [note, remark]}]}
                """.replace("@", layout.equals("envelope") ? "/rows/*" : "");
        String table = layout.equals("envelope") ? "rows" : "feed";
        lake.tuned(Tuning.forThreads(2).withPieceBytes(1 << 17));
        List<List<String>> results = new ArrayList<>();
        for (String start : List.of("{" + " ".repeat(14), "{\"unkept\":null,")) {
            String all = records.stream()
                    .map(record -> start + record.substring(1))
                    .collect(Collectors.joining(lines ? "\n" : ",\n"));
            lake.run(
                    feed.replace("#", table),
                    "file.json",
                    lines ? all : layout.equals("array") ? "[" + all + "]" : "{\"rows\":[" + all + "]}");
            List<String> rows = new ArrayList<>();
            for (String each : List.of(table, "tags", "lines", "grid", "cells")) {
                rows.addAll(
                        lake.query("select right(columns('^(_parent)?_id$'), 13), columns('^([^_]|_rescued)') from {"
                                + each + "}"));
            }
            for (String each : List.of(table, "cells")) {
                rows.addAll(lake.query("select _line, _code from {!" + each + "} order by all"));
            }
            results.add(rows);
        }
        assertThat(results.get(0)).hasSizeGreaterThan(20_000).containsExactlyElementsOf(results.get(1));
    }

    /** Now and then, gives a record a repeated key, an alias, a value of another kind or an array that fills batches. */
    private String surprising(String record) {
        List<String> members = List.of(
                "'note':null",
                "'note':'again'",
                "'remark':'alias'",
                "'to':null",
                "'to':{'city':1}",
                "'to':{}",
                "'to':[]",
                "'tags':null",
                "'tags':[null,1e3,{}]",
                "'lines':[null,{'price':1e3,'grid':[[0.5]]}]",
                "'lines':{'price':2.5,'grid':[[1]]}",
                "'lines':{'grid':[],'price':3}",
                "'lines':{'error':1,'price':4}",
                "'lines':{}",
                "'ok':'yes'");
        String more = random.nextInt(1000) == 0
                ? "'tags':[" + "1,".repeat(5000) + "2]"
                : members.get(random.nextInt(members.size()));
        return more.length() > 100 || random.nextInt(8) == 0
                ? record.substring(0, record.length() - 1) + "," + more.replace('\'', '"') + "}"
                : random.nextInt(50) == 0 ? record.replaceFirst("\"id\":\\d+", "$0.5") : record;
    }

    private void assertSame(String ours, String theirs) {
        assertThat(lake.query(ours)).hasSizeGreaterThan(300).isEqualTo(Sql.rows(theirs));
    }

    /** The gaps of a damaged line are mostly known ones, so the tokenizer judges it without Jackson. */
    @Test
    void acceptsJustTheLinesThatJacksonAcceptsWithTheSameTokens() throws IOException {
        List<String> lines = IntStream.range(0, 20_000)
                .mapToObj(id -> damaged(record(id, id % 7 == 0 ? " " : "")))
                .toList();
        Map<Integer, List<String>> ours = new HashMap<>();
        byte[] content = String.join("\n", lines).getBytes(UTF_8);
        JsonFile file = new JsonFile(Bytes.of(content), JsonSpec.Layout.LINES);
        new JsonPieceParser(file, KeyPath.top(file.layout()), new Cut(0, ""), content.length + 1, ArrayPool.NONE)
                .read((tokens, data) -> {
                    for (int i = 0; i < tokens.count; i++) {
                        ours.computeIfAbsent(tokens.lines[i], line -> new ArrayList<>())
                                .add(describe(tokens, i, data));
                    }
                });
        JsonFactory jackson = new JsonFactory();
        for (int i = 0; i < lines.size(); i++) {
            List<String> theirs = tokensOf(lines.get(i), jackson);
            List<String> found = ours.getOrDefault(i + 1, List.of());
            if (!found.contains("broken")) {
                assertThat(found).as(lines.get(i)).isEqualTo(theirs);
            }
        }
        assertThat(ours.size()).isBetween(5000, 15_000);
    }

    private static String describe(JsonTokens tokens, int index, byte[] data) {
        int kind = tokens.kinds[index];
        GrowableBytes text = new GrowableBytes(0);
        tokens.addText(index, data, text);
        return switch (kind) {
            case JsonTokens.END -> "end";
            case JsonTokens.BROKEN_STRING -> "broken";
            default -> tokens.paths[index].key + (kind >= JsonTokens.STRING ? "='" : "=") + text.text(0, text.size());
        };
    }

    /** Empty unless the line is one value. */
    private static List<String> tokensOf(String line, JsonFactory jackson) throws IOException {
        List<String> tokens = new ArrayList<>();
        try (JsonParser parser = jackson.createParser(new String(line.getBytes(UTF_8), UTF_8))) {
            do {
                JsonToken token = parser.nextToken();
                if (token.isStructEnd()) {
                    tokens.add("end");
                } else if (token != JsonToken.FIELD_NAME) {
                    tokens.add(
                            parser.currentName() + (token == JsonToken.VALUE_STRING ? "='" : "=") + parser.getText());
                }
            } while (!parser.getParsingContext().inRoot());
            return parser.nextToken() == null ? tokens : List.of();
        } catch (JsonProcessingException invalid) {
            return List.of();
        }
    }

    private String damaged(String line) {
        StringBuilder text = new StringBuilder(line);
        int at = 1 + random.nextInt(line.length() - 1);
        String noise = "{}[]\",:\\-+.eE019 \ttfnu\0";
        char other = noise.charAt(random.nextInt(noise.length()));
        return switch (random.nextInt(5)) {
            case 0 -> text.deleteCharAt(at).toString();
            case 1 -> text.insert(at, other).toString();
            case 2 -> text.replace(at, at + 1, String.valueOf(other)).toString();
            case 3 -> text.substring(0, at);
            default -> line;
        };
    }

    private String record(int id, String gap) {
        List<String> members = new ArrayList<>(List.of(
                "\"note\":" + text(),
                "\"ok\": " + random.nextBoolean(),
                "\"to\":{" + gap + "\"city\":" + text() + gap + "}",
                "\"tags\":" + array(this::text, gap),
                "\"lines\":"
                        + array(
                                () -> "{\"price\":" + BigDecimal.valueOf(random.nextInt(), 2) + ",\"grid\":"
                                        + array(
                                                () -> array(
                                                        () -> Long.toString(random.nextLong() >> random.nextInt(64)),
                                                        ""),
                                                gap)
                                        + "}",
                                gap)));
        members.removeIf(member -> random.nextInt(8) == 0);
        members.add(0, "\"id\":" + id);
        if (random.nextInt(4) == 0) {
            Collections.shuffle(members, random);
        }
        return "{" + gap + String.join("," + gap, members) + gap + "}";
    }

    private String array(Supplier<String> item, String gap) {
        return Stream.generate(item).limit(random.nextInt(4)).collect(Collectors.joining("," + gap, "[", "]"));
    }

    private String text() {
        return random.nextInt(10) == 0
                ? "null"
                : random.ints(random.nextInt(5), 0, PARTS.size())
                        .mapToObj(PARTS::get)
                        .collect(Collectors.joining("", "\"", "\""));
    }
}
