package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.support.LakeSearch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Repairs of XML and JSON, where many rows can share a line. */
class NestedRepairTest {
    private static final String JOINED =
            "select o.no, o.total, i.qty from \"order\" o join item i on i._parent_id = o._id order by all";

    @TempDir
    private Path folder;

    private static String order(int number, String total, String... quantities) {
        return "<order no='" + number + "'><total>" + total + "</total>"
                + Stream.of(quantities)
                        .map(qty -> "<item sku='s'><qty>" + qty + "</qty></item>")
                        .collect(Collectors.joining())
                + "</order>";
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void equalValuesOnOneLineKeepTheirOwnRepairsAndChildrenFindTheirParent(boolean gone) throws IOException {
        RepairLake lake = RepairLake.of(folder, "evolve: none\nxml: {}\n");
        lake.deliver("a.xml", "<orders>" + order(1, "1", "1", "2") + order(2, "2", "3") + "</orders>")
                .exits(0);
        lake.deliver(
                        "b.xml",
                        "<orders>" + order(3, "x", "4", "y") + order(4, "x", "5") + order(5, "x", "6")
                                + order(6, "6", "7") + "</orders>")
                .exits(3);
        if (gone) {
            lake.delete("b.xml");
        }
        assertThat(lake.open()).containsExactly("1 total x", "1 total x", "1 total x", "1 qty y");
        Path later = lake.edited("=", "=", "50");
        lake.repair("=", "40", "=", "9").exits(0);
        lake.command("repair", later).exits(0);
        List<String> mended = List.of("1|1|1", "1|1|2", "2|2|3", "4|40|5", "5|50|6", "6|6|7");
        assertThat(lake.rows(JOINED)).isEqualTo(mended);

        lake.feed("evolve: none\nxml: {}\ntrim: true\n");
        lake.command("replay").exits(3);
        assertThat(lake.rows(JOINED)).isEqualTo(mended);
        lake.repair("30").exits(0);
        assertThat(lake.rows(JOINED))
                .containsAll(mended)
                .contains("3|30|4", "3|30|9")
                .hasSize(8);
    }

    @Test
    void repairsSurviveANewTableThatChangesEveryId() throws IOException {
        RepairLake lake = RepairLake.of(folder, "evolve: none\nxml: {}\n");
        lake.deliver("a.xml", "<orders>" + order(1, "1", "1", "2") + order(2, "2", "3") + "</orders>")
                .exits(0);
        String tagged = order(3, "3", "4").replace("</order>", "<tag k='a'/><tag k='b'/></order>");
        lake.deliver("b.xml", "<orders>" + tagged + order(4, "4.5", "5") + "</orders>")
                .exits(3);
        lake.repair("4").exits(0);
        assertThat(lake.command("evolve", "--apply").exits(0).out())
                .contains("tag")
                .doesNotContain("4.5");
        assertThat(lake.rows(JOINED)).contains("3|3|4", "4|4|5").hasSize(5);
        assertThat(lake.rows("select k from tag order by k")).containsExactly("a", "b");
    }

    @Test
    void aListIsRepairedAsAJsonArray() throws IOException {
        String feed = "evolve: none\nxml: {}\ntables: {box: {columns: [{name: size, type: int, repeated: true}]}}\n";
        RepairLake lake = RepairLake.of(folder, feed);
        String box = "<box><id>%d</id><size>1</size><size>%s</size></box>\n";
        lake.deliver("a.xml", "<boxes><box><id>1</id><size>1</size></box><box><id>2</id><size>1</size></box></boxes>")
                .exits(0);
        lake.deliver("b.xml", "<boxes>" + box.formatted(3, "4") + box.formatted(4, "big") + "</boxes>")
                .exits(3);
        assertThat(lake.open()).containsExactly("2 size '[\"1\",\"big\"]");
        assertThat(lake.repair("7").exits(1).err()).contains("is a list");
        lake.repair("[1, 7]").exits(0);
        lake.feed(feed + "trim: true\n");
        lake.command("replay").exits(0);
        assertThat(lake.rows("select size from box where id = 4")).containsExactly("[1, 7]");
    }

    @Test
    void jsonTakesNewValuesAndLines() throws IOException {
        RepairLake lake = RepairLake.of(folder, "evolve: none\n");
        String line = "{\"id\": %d, \"day\": \"%s\"}\n";
        lake.deliver("a.jsonl", line.formatted(1, "2025-01-01") + line.formatted(2, "2025-01-02"))
                .exits(0);
        lake.deliver("b.jsonl", line.formatted(3, "2025-01-03") + line.formatted(4, "soon") + "{\"id\": oops\n")
                .exits(3);
        assertThat(lake.open()).containsExactly("2 day soon", "3  {\"id\": oops");
        for (String bad : List.of("{\"id\": 5", "{\"id\": 5, \"new\": 1}", "{\"id\": 5}\n{\"id\": 6}")) {
            assertThat(lake.repair("=", bad).exits(1).err()).contains("not one whole row");
        }
        assertThat(lake.repair("=", line.formatted(5, "later").strip()).exits(1).err())
                .contains("column day");
        lake.repair("2025-01-04", line.formatted(5, "2025-01-05").strip()).exits(0);
        lake.feed("evolve: none\ntrim: true\n");
        lake.command("replay").exits(0);
        assertThat(lake.rows("select day from f where id > 3 order by 1")).containsExactly("2025-01-04", "2025-01-05");
    }

    @Test
    void aNewLineOfJsonIsMaskedAndCannotAddChildren() throws IOException {
        RepairLake lake = RepairLake.of(folder, "json: {}\ntables: {f: {columns: [{name: ssn, mask: redact}]}}");
        lake.deliver(
                        "a.jsonl",
                        "{\"id\":1,\"ssn\":\"SECRET\",\"tags\":[\"a\"]}\n{\"id\":2,\"ssn\":\"SECRET\n{\"id\":3,\n")
                .exits(3);
        lake.delete("a.jsonl");

        lake.repair("{\"id\":2,\"tags\":[\"b\"]}").exits(1);
        lake.repair("{\"id\":2,\"ssn\":\"SECRET\"}", "dismiss").exits(0);

        assertThat(lake.rows("select id, ssn from f order by 1")).containsExactly("1|***", "2|***");
        assertThat(LakeSearch.find(lake.lake().out(), List.of("SECRET"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n"})
    void repairsAreFoundInEveryPieceOfADocumentOnceTheirValuesFit(String lineEnd) throws IOException {
        String feed = "xml: {}\ntables: {order: {columns: [{name: total, type: %s}]}}\n";
        RepairLake lake = RepairLake.of(folder, feed.formatted("int"));
        lake.deliver(
                        "a.xml",
                        IntStream.rangeClosed(1, 150_000)
                                .mapToObj(no -> order(no, no % 30_000 == 0 ? "5000000000" : "1")
                                        + (no % 70_000 == 0 ? "\n" : lineEnd))
                                .collect(Collectors.joining("", "<orders>", "</orders>")))
                .exits(3);
        lake.repair("=", "2", "dismiss", "=", "3").exits(0);

        lake.feed(feed.formatted("long"));
        lake.command("replay").exits(0);
        assertThat(lake.rows("select no, total from \"order\" where no % 30000 = 0 or total > 1 order by no"))
                .containsExactly("30000|5000000000", "60000|2", "120000|5000000000", "150000|3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void repairedRowsOfAFileWithDriftAreNoReasonToEvolve(String format) throws IOException {
        RepairLake lake = RepairLake.of(folder, "evolve: none\noutput: {format: " + format + "}\n");
        lake.deliver("a.jsonl", "{\"id\": 1, \"n\": 1}\n{\"id\": 2, \"n\": 2}\n")
                .exits(0);
        lake.deliver("b.jsonl", """
                {"id": 3, "n": 3, "tax": 1}
                {"id": 4, "n": 4.5}
                {"id": 5.25, "n": 5}
                {"id": oops
                """).exits(3);
        lake.repair("4", "=", "dismiss").exits(0);

        assertThat(lake.command("evolve").exits(0).out())
                .contains("tax", "5.25")
                .doesNotContain("4.5", "Not taken in");
    }
}
