package dev.sluice.iceberg;

import static dev.sluice.tests.support.IcebergLake.ICEBERG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.engine.Inputs;
import dev.sluice.tests.support.IcebergLake;
import dev.sluice.tests.support.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** DuckDB's views of Iceberg tables. */
class IcebergViewsTest {
    private static final String TYPED = ICEBERG + "columns: [{name: id, type: long}, {name: pos, type: string}]\n";

    private IcebergLake lake;

    @BeforeEach
    void open(@TempDir Path folder) {
        lake = new IcebergLake(folder.resolve("it's [a] day=1"));
    }

    private void createViews() throws IOException {
        Sql.run(lake.lake().describe(lake.feed(), Inputs.of()).toDuckDbViews(lake.lake()));
    }

    @Test
    void viewsShowTheCurrentRowsPartitionsAndRejects() throws IOException {
        lake.feed(TYPED + "match: '{day:yyyyMMdd}.csv'\npartitionBy: [day]\nkey: [id]\norderBy: day\n");
        lake.publish("20250102.csv", "id,pos\n1,wrong\nx,y\n");
        lake.publish("20250101.csv", "id,pos\n1,old\n2,kept\n");
        lake.publish("20250102.csv", "id,pos\n1,new\nx,y\n");
        createViews();

        assertThat(Sql.rows("select id, pos, day from feed order by all"))
                .containsExactly("1|new|2025-01-02", "1|old|2025-01-01", "2|kept|2025-01-01");
        assertThat(Sql.rows("select id, pos from feed_current order by all")).containsExactly("1|new", "2|kept");
        assertThat(Sql.rows("select _raw, day from feed_errors")).containsExactly("x,y|2025-01-02");
    }

    @Test
    void objectsHoldTheirPartitionsBeforeAndAfterCompaction() throws IOException {
        lake.feed(TYPED + "match: '{shop}_{n:int}_{at:yyyyMMddHH}_*.csv'\npartitionBy: [shop, n, at]\n");
        lake.publish(" _0_1970010100_a.csv", "id,pos\n1,a\n");
        lake.publish(" _0_1970010100_b.csv", "id,pos\n2,b\n");
        String query = "select id, shop, n, epoch(\"at\")::int from '"
                + lake.out().toString().replace("'", "''").replace("[", "[[]") + "/iceberg/feed/feed/data/*.parquet'";

        assertThat(Sql.rows(query)).containsExactlyInAnyOrder("1| |0|0", "2| |0|0");
        assertThat(lake.lake().compact("feed", Duration.ZERO)).hasSize(1);
        assertThat(Sql.rows(query)).containsExactlyInAnyOrder("1| |0|0", "2| |0|0");
    }

    @Test
    void columnsMayHaveTheNamesOfDuckDbsOwn() throws IOException {
        lake.feed(ICEBERG + "delimited: {header: true}");
        lake.write("a.csv", "filename,file_row_number,file_path,pos\na,1,x,1\n");
        lake.write("b.csv", "filename,file_row_number,file_path,pos\n" + "b,0,y,0\n".repeat(10));
        lake.runAll();
        lake.lake().compact("feed", Duration.ZERO);
        lake.retract("a.csv");
        createViews();

        assertThat(lake.table("feed").currentSnapshot().summary()).containsEntry("total-position-deletes", "1");
        assertThat(Sql.rows("select filename, file_row_number, count(*) from feed group by all"))
                .containsExactly("b|0|10");
    }

    @Test
    void aViewFailsWhileSomeDatesAreReadTheOldWay() throws IOException {
        String dated = ICEBERG + "columns: [{name: day, type: date, format: %s}]\ndelimited: {header: true}";
        lake.feed(dated.formatted("MM/dd/yyyy"));
        lake.publish("gone.csv", "day\n01/02/2025\n");
        lake.publish("kept.csv", "day\n03/04/2025\n");
        Files.delete(lake.in("gone.csv"));
        lake.lake().replay(lake.feed(dated.formatted("dd/MM/yyyy")));
        createViews();
        assertThatThrownBy(() -> Sql.rows("select day from feed"))
                .hasMessageContaining("rebuild of this feed is unfinished");

        lake.publish("gone.csv", "day\n01/02/2025\n");
        lake.replay(dated.formatted("dd/MM/yyyy"));
        createViews();
        assertThat(Sql.rows("select day from feed order by 1")).containsExactly("2025-02-01", "2025-04-03");
    }

    @ParameterizedTest
    @CsvSource({"parquet, iceberg", "iceberg, parquet"})
    void aConversionThatLeftEverySourceBehindDoesNotPassForAnEmptyTable(String from, String to) throws IOException {
        String feed = "{output: {format: %s}, columns: [{name: day, type: %s}], delimited: {header: true}}";
        lake.feed(feed.formatted(from, "date"));
        lake.publish("gone.csv", "day\n2025-01-02\n");
        Files.delete(lake.in("gone.csv"));
        lake.lake().replay(lake.feed(feed.formatted(to, "string")));
        createViews();
        assertThatThrownBy(() -> Sql.rows("select count(*) from feed"))
                .hasMessageContaining("rebuild of this feed is unfinished");

        lake.retract("gone.csv");
        lake.publish("empty.csv", "day\n");
        lake.replay(feed.formatted(to, "string"));
        createViews();
        assertThat(Sql.rows("select count(*) from feed")).containsExactly("0");
    }

    @Test
    void viewsApplyPositionDeletes() throws IOException {
        lake.feed(TYPED);
        lake.write("a.csv", "id,pos\n1,a\n2,wrong\n");
        lake.write("b.csv", "id,pos\n" + "3,b\n".repeat(100));
        lake.runAll();
        lake.lake().compact("feed", Duration.ZERO);
        lake.publish("a.csv", "id,pos\n1,a\n2,right\n");
        createViews();

        assertThat(lake.table("feed").currentSnapshot().summary()).containsEntry("total-position-deletes", "2");
        assertThat(Sql.rows("select id, pos, count(*) from feed group by all order by all"))
                .containsExactly("1|a|1", "2|right|1", "3|b|100");
    }

    @Test
    void aViewFailsOnceTheFeedHasChanged() throws IOException {
        lake.feed(TYPED);
        lake.publish("0.csv", "id,pos\n0,a\n");
        lake.retract("0.csv");
        createViews();
        assertThat(Sql.rows("from feed")).isEmpty();
        for (int file = 1; file <= 2; file++) {
            lake.publish(file + ".csv", "id,pos\n" + file + ",a\n");
            assertThatThrownBy(() -> Sql.rows("select count(*) from feed"))
                    .hasMessageContaining("Create the views again");
            createViews();
            assertThat(Sql.rows("from feed")).hasSize(file);
            assertThat(Sql.rows("from feed_errors")).isEmpty();
        }
    }

    @Test
    void linkedTablesHaveWideViews() throws IOException {
        lake.feed(ICEBERG + "tables: {o: {columns: [{name: tag, repeated: true}]}}\n");
        lake.publish("0.xml", "<r><o><tag>z</tag><n>0</n></o><o><n>0</n><l><q>0</q></l><l><q>0</q></l></o></r>");
        lake.retract("0.xml");
        lake.publish(
                "a.xml",
                "<r><o><n>1</n><tag>a</tag><tag>b</tag><l><q>5</q></l><l><q>6</q></l></o><o><n>2</n><l><q>7</q></l></o></r>");
        createViews();
        assertThat(Sql.rows("select n, tag from o order by n")).containsExactly("1|[a, b]", "2|NULL");
        assertThat(Sql.rows("select o_n, q from l_wide order by q")).containsExactly("1|5", "1|6", "2|7");
    }
}
