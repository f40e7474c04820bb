package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.support.LakeSearch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows with binary columns are repaired value by value, and their other values come through the raw text unchanged. */
class BinaryRepairTest {
    private static final String FEED = """
            fixed: {recordLength: 12}
            encoding: %s
            columns:
              - {name: id, width: 2, type: int}
              - {name: price, width: 3, type: "decimal(5,2)", storage: packed, impliedDecimals: 2, min: 0}
              - {name: token, width: 1, type: bytes}
              - {name: who, width: 6%s}
            """;

    private static final String ITEMS = """
            fixed: {recordLength: 9, unit: bytes}
            records:
              - {table: p, width: 9, columns: [{name: id, start: 1, width: 1}]}
              - {table: item, parent: p, occurs: {start: 2, times: 4}, width: 2, columns: [{name: n, start: 1, width: 2, type: %s}]}
            """;

    @TempDir
    Path folder;

    private final ByteArrayOutputStream file = new ByteArrayOutputStream();

    private void add(String encoding, String id, String hex, String who) {
        file.writeBytes(id.getBytes(Charset.forName(encoding)));
        file.writeBytes(HexFormat.of().parseHex(hex));
        file.writeBytes(who.getBytes(Charset.forName(encoding)));
    }

    private RepairLake deliver(String feed) throws IOException {
        RepairLake lake = RepairLake.of(folder, feed);
        lake.command("run", Files.write(lake.lake().write("inbox/a.dat", ""), file.toByteArray()))
                .exits(3);
        return lake;
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void takesNewValuesInTheirPlainForm(String format) throws IOException {
        add("IBM037", "01", "00150C00", "Ann   ");
        add("IBM037", "0x", "25150C25", "Bob   ");
        add("IBM037", "03", "00AB2C15", "Cy    ");
        add("IBM037", "04", "00125D15", "Di    ");
        RepairLake lake = deliver("output: {format: " + format + "}\n" + FEED.formatted("IBM037", ""));

        assertThat(lake.open()).containsExactly("2 id '0x", "3 price '0x00AB2C", "4 price '-1.25");
        lake.repair("2", "3.5", "1.25").exits(0);

        String query = "select id::int, price::decimal(5,2), who from f order by 1";
        List<String> expected = List.of("1|1.50|Ann", "2|251.50|Bob", "3|3.50|Cy", "4|1.25|Di");
        assertThat(lake.rows(query)).isEqualTo(expected);
        lake.command("replay").exits(0);
        assertThat(lake.rows(query)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"IBM037", "IBM1047", "windows-1252", "UTF-8"})
    void everyByteSurvivesWithTheSourceGone(String encoding) throws IOException {
        add(encoding, "01", "00150C00", "Ann   ");
        List<String> expected = new ArrayList<>();
        for (int value = 0; value < 256; value++) {
            expected.add(HexFormat.of().withUpperCase().toHexDigits((byte) value));
            add(encoding, "xx", "00150C" + expected.get(value), "Bob   ");
        }
        RepairLake lake = deliver(FEED.formatted(encoding, ""));
        lake.delete("a.dat");

        lake.repair(expected.stream().map(unused -> "2").toArray(String[]::new)).exits(0);

        assertThat(lake.rows("select hex(token) from f where id = 2 order by 1"))
                .isEqualTo(expected);
    }

    @Test
    void aMaskedValueIsInNoRawTextOrRepair() throws IOException {
        add("IBM037", "01", "00150C00", "SECRET");
        add("IBM037", "02", "00AB2C15", "SECRET");
        RepairLake lake = deliver(FEED.formatted("IBM037", ", mask: redact"));
        assertThat(LakeSearch.find(lake.lake().out(), List.of("SECRET"))).isEmpty();

        lake.repair("2").exits(0);

        assertThat(lake.rows("select id, price, who from f order by 1")).containsExactly("1|1.50|***", "2|2.00|***");
        assertThat(LakeSearch.find(lake.lake().out(), List.of("SECRET"))).isEmpty();
    }

    @Test
    void anItemThatStaysARejectKeepsItsIndex() throws IOException {
        RepairLake lake = RepairLake.of(folder, ITEMS.formatted("int"));
        lake.deliver("a.dat", "150AABB02").exits(3);

        lake.repair("=", "dismiss").exits(0);
        assertThat(lake.rows("select _index, _raw from item_errors")).containsExactly("2|AA");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"string; 50,AA,02; 0", "int, max: 10; 2; 2"})
    void theSameItemStaysDismissedWhenOthersOfItsRecordChange(String type, String rows, String rejects)
            throws IOException {
        RepairLake lake = RepairLake.of(folder, ITEMS.formatted("int"));
        lake.deliver("a.dat", "150AABB02").exits(3);
        lake.repair("=", "dismiss").exits(0);
        lake.feed(ITEMS.formatted(type));
        lake.command("replay").exits(0, 3);
        assertThat(lake.rows("select n from item order by _index")).containsExactly(rows.split(","));
        assertThat(lake.rows("select count(*), count(*) filter (_raw = 'BB') from item_errors"))
                .containsExactly(rejects + "|0");
    }
}
