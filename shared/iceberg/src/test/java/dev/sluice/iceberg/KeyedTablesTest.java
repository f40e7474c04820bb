package dev.sluice.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.FanOutSteps;
import dev.sluice.engine.InputFile;
import dev.sluice.engine.Inputs;
import dev.sluice.tests.support.IcebergLake;
import dev.sluice.tests.support.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code TABLE_current} where rows are written out of order or moved: in fan-out and in compaction. */
class KeyedTablesTest {
    private IcebergLake lake;

    @BeforeEach
    void open(@TempDir Path folder) {
        lake = new IcebergLake(folder);
    }

    private List<String> query(String sql) throws IOException {
        Sql.run(lake.lake().describe(lake.feed(), Inputs.of()).toDuckDbViews(lake.lake()));
        return Sql.rows(sql);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "iceberg"})
    void theLastRowOfAFannedOutFileIsCurrent(String format) throws IOException {
        lake.feed("{match: '{n:int}.csv', orderBy: n, partitionBy: n, key: [id], output: {format: " + format + "}}");
        String rows = IntStream.range(0, 30_000)
                .mapToObj(row -> row % 2 + "," + row + "," + "x".repeat(100) + "\n")
                .collect(Collectors.joining("", "id,v,pad\n", ""));
        InputFile file = InputFile.at(lake.write("10.csv", rows).toString());
        FanOutSteps steps = lake.lake().fanOut();
        String job = steps.plan(lake.feed(), file, 1 << 20).orElseThrow().job();
        for (int range = 3; range >= 0; range--) {
            steps.work(job, range, offset -> {});
        }
        assertThat(steps.commit(job, lake.feed(), file).result()).isNotNull();
        lake.publish("9.csv", "id,v,pad\n0,1,late\n2,2,late\n");

        assertThat(query("select id, v, n from feed_current order by id"))
                .containsExactly("0|29998|10", "1|29999|10", "2|2|9");
    }

    @ParameterizedTest
    @CsvSource({
        "parquet, 'key: [id]', feed_current",
        "iceberg, 'key: [id]', feed_current",
        "parquet, 'delivery: snapshot', feed",
        "iceberg, 'delivery: snapshot', feed"
    })
    void filesThatAreGoneGoByTheirTimeOnceTheFeedOrdersThem(String format, String setting, String view)
            throws IOException {
        String feed = "output: {format: " + format + "}\n";
        lake.feed(feed);
        for (int day : List.of(2, 1)) {
            Path file = lake.write(day + ".csv", "id,day\n1," + day + "\n");
            Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2025-01-0" + day + "T00:00:00Z")));
            lake.runAll();
            Files.delete(file);
        }
        lake.replay(feed + setting);

        assertThat(query("select day from " + view)).containsExactly("2");
    }

    @Test
    void linkedJsonTablesFollowTheirKeyThroughCompactionAndRetraction() throws IOException {
        lake.feed(IcebergLake.ICEBERG
                + "match: '{n:int}.jsonl'\norderBy: n\nkey: [id]\ndeletedWhen: {column: op, equals: D}");
        lake.publish("1.jsonl", """
                {"id": 1, "op": "I", "line": [{"sku": "a"}, {"sku": "b"}]}
                {"id": 2, "op": "I", "line": [{"sku": "c"}]}
                """);
        lake.publish("2.jsonl", """
                {"id": 1, "op": "U", "line": [{"sku": "d"}]}
                {"id": 2, "op": "D"}
                {"id": 1, "op": "U", "line": [{"sku": "e"}]}
                """);
        lake.lake().compact("feed", Duration.ZERO);
        assertThat(query("select sku from line_current order by 1")).containsExactly("e");

        lake.retract("2.jsonl");
        assertThat(query("select sku from line_current order by 1")).containsExactly("a", "b", "c");
    }
}
