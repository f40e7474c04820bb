package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.support.CommandRun;
import dev.sluice.tests.support.LakeSearch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where rows can share a line, a repair still finds its row once the bad value is masked or dropped. */
class HiddenBadValueTest {
    private static final String CHECKED = "{name: card, pattern: 'card-[a-z]+'}";
    private static final String MASKED_AND_CHECKED = "{name: card, pattern: 'card-[a-z]+', mask: redact}";
    private static final String MASKED = "{name: card, mask: redact}";
    private static final String DROPPED = "{name: card, drop: true}";
    private static final List<String> HIDDEN = List.of("card-1", "card-2", "card-3", "card-ok", "card-new");

    @TempDir
    private Path folder;

    private enum Layout {
        XML_ON_ONE_LINE("xml", "<pays>", "<pay><who>%s</who><card>%s</card><n>%s</n></pay>", "", "</pays>"),
        XML("xml", "<pays>\n", "<pay>\n<who> %s\n</who><card>%s</card><n>%s</n></pay>", "\n", "</pays>"),
        JSON_ON_ONE_LINE("json", "[", "{\"who\":\"%s\",\"card\":\"%s\",\"n\":\"%s\"}", ",", "]"),
        JSON_LINES("json", "", "{\"who\":\"%s\",\"card\":\"%s\",\"n\":\"%s\"}", "\n", "\n");

        private final String format;
        private final String head;
        private final String row;
        private final String separator;
        private final String tail;

        Layout(String format, String head, String row, String separator, String tail) {
            this.format = format;
            this.head = head;
            this.row = row;
            this.separator = separator;
            this.tail = tail;
        }

        String table() {
            return format.equals("xml") ? "pay" : "f";
        }

        String feed(String card) {
            return format + ": {}\ntables: {" + table() + ": {columns: [{name: n, type: int}, " + card + "]}}\n";
        }
    }

    private RepairLake deliver(Layout layout, String card, String... rows) throws IOException {
        RepairLake lake = RepairLake.of(folder, layout.feed(card));
        lake.deliver(
                        "a." + layout.format,
                        Stream.of(rows)
                                .map(row -> layout.row.formatted((Object[]) row.split(" ")))
                                .collect(Collectors.joining(layout.separator, layout.head, layout.tail)))
                .exits(3);
        return lake;
    }

    private static CommandRun replay(RepairLake lake, Layout layout, String card) throws IOException {
        lake.feed(layout.feed(card));
        return lake.command("replay");
    }

    private static List<String> numbers(RepairLake lake, Layout layout) {
        return lake.rows("select n from " + layout.table() + " order by n");
    }

    @ParameterizedTest
    @EnumSource
    void repairsOutlastAMaskThenALooserRuleThenADrop(Layout layout) throws IOException {
        RepairLake lake = deliver(layout, CHECKED, "a card-ok 1", "b card-1 2", "c card-2 x", "d card-1 4");
        lake.repair("dismiss", "card-new", "3", "card-new").exits(0);

        for (String card : List.of(MASKED_AND_CHECKED, MASKED, DROPPED)) {
            replay(lake, layout, card).exits(0);
            assertThat(numbers(lake, layout)).containsExactly("1", "3", "4");
            assertThat(lake.only("receipts")).containsPattern("\"notApplied\" ?: 0");
            assertThat(LakeSearch.find(lake.lake().out(), HIDDEN)).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aMaskedValueThatWasRefusedStaysRepairedOnceItFitsOrIsShown(Layout layout) throws IOException {
        RepairLake lake = deliver(layout, MASKED_AND_CHECKED, "a card-ok 1", "b card-1 2", "c card-2 3");
        lake.repair("=", "dismiss").exits(0);

        for (String card : List.of(MASKED, "{name: card, type: string}")) {
            replay(lake, layout, card).exits(0);
            assertThat(numbers(lake, layout)).containsExactly("1", "2");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aNewValueThatWasDroppedIsAskedForAgainWhenItsColumnReturns(Layout layout) throws IOException {
        RepairLake lake = deliver(layout, CHECKED, "a card-ok 1", "b card-1 2");
        lake.repair("card-new").exits(0);
        replay(lake, layout, DROPPED).exits(0);

        replay(lake, layout, "{name: card, type: string}").exits(3);
        assertThat(numbers(lake, layout)).containsExactly("1");
        lake.repair("card-new").exits(0);
        assertThat(lake.rows("select card from " + layout.table() + " where n = 2"))
                .containsExactly("card-new");
        assertThat(lake.only("receipts")).containsPattern("\"notApplied\" ?: 0");
    }

    @ParameterizedTest
    @EnumSource
    void aRepairMadeAfterTheMaskIsNotGivenToARowThatWasRepairedBeforeIt(Layout layout) throws IOException {
        RepairLake lake = deliver(layout, CHECKED, "a card-ok 1", "b card-1 2", "c card-2 3", "d card-3 4");
        lake.repair("card-new").exits(0);
        replay(lake, layout, MASKED_AND_CHECKED).exits(3);
        lake.repair("=", "dismiss").exits(0);

        lake.feed(layout.feed(MASKED_AND_CHECKED) + "maxRejects: 10\n");
        lake.command("replay").exits(3);
        assertThat(numbers(lake, layout)).containsExactly("1", "2");
        assertThat(lake.rows("select n from " + layout.table() + "_errors")).containsExactly("3");
    }

    @ParameterizedTest
    @EnumSource(names = {"XML_ON_ONE_LINE", "JSON_ON_ONE_LINE"})
    void rowsThatNothingTellsApartFailTheirSource(Layout layout) throws IOException {
        RepairLake lake = deliver(layout, CHECKED, "a card-ok 1", "a card-1 1", "b card-ok 2");
        lake.repair("dismiss").exits(0);
        replay(lake, layout, MASKED_AND_CHECKED).exits(0);
        assertThat(numbers(lake, layout)).containsExactly("1", "2");

        CommandRun refused = replay(lake, layout, MASKED).exits(1);
        assertThat(refused.out() + refused.err()).contains("2 rows of table " + layout.table());
        assertThat(numbers(lake, layout)).containsExactly("1", "2");
    }

    @ParameterizedTest
    @EnumSource(names = {"XML_ON_ONE_LINE", "JSON_ON_ONE_LINE"})
    void aNewValueOfADroppedColumnNeedsNoRow(Layout layout) throws IOException {
        RepairLake lake = deliver(layout, CHECKED, "a card-ok 1", "a card-1 1");
        lake.repair("card-new").exits(0);

        replay(lake, layout, DROPPED).exits(0);
        assertThat(numbers(lake, layout)).containsExactly("1", "1");
    }

    @ParameterizedTest
    @ValueSource(strings = {MASKED, DROPPED})
    void aNewLineOfJsonOutlastsTheWithholdingOfTheOldOne(String card) throws IOException {
        Layout layout = Layout.JSON_LINES;
        RepairLake lake = deliver(layout, CHECKED, "a card-ok 1", "b card-1\" 2", "c card-ok 3");
        lake.repair(layout.row.formatted("b", "card-new", 2)).exits(0);

        replay(lake, layout, card).exits(0);
        assertThat(numbers(lake, layout)).containsExactly("1", "2", "3");
        assertThat(LakeSearch.find(lake.lake().out(), HIDDEN)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", mask: redact"})
    void anItemStaysDismissedWhenItsRecordHidesAValue(String maskAtFirst) throws IOException {
        String feed = """
                fixed: {recordLength: 9, unit: bytes}
                records:
                  - {table: p, width: 9, columns: [{name: id, start: 1, width: 1%s}]}
                  - {table: item, parent: p, occurs: {start: 2, times: 4}, width: 2, columns: [{name: n, start: 1, width: 2, type: %s}]}
                """;
        RepairLake lake = RepairLake.of(folder, feed.formatted(maskAtFirst, "int"));
        lake.deliver("a.dat", "150AABB02" + "201BB0304").exits(3);
        lake.repair("=", "dismiss").exits(0);

        for (String mask : List.of(maskAtFirst, ", mask: redact")) {
            lake.feed(feed.formatted(mask, "string"));
            lake.command("replay").exits(0);
            assertThat(lake.rows("select string_agg(n, ' ' order by _id) from item"))
                    .containsExactly("50 AA 02 01 BB 03 04");
        }
    }
}
