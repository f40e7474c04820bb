package dev.sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.tree.JsonYaml;
import dev.sluice.core.tree.Node;
import dev.sluice.core.tree.RecordBinder;
import dev.sluice.engine.fanout.ReplayJob;
import dev.sluice.engine.fault.HeldException;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.tests.support.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A source that is gone is rebuilt to the very tables and rejects that a replay of the file gives. */
class RebuildFromResultsTest {
    private static final String SALES = "{delimited: {delimiter: ','}, columns: [%s]}";

    @TempDir
    Path folder;

    private Lake lake(String name) throws IOException {
        return Lake.open(folder.resolve(name).toString());
    }

    private FeedRef feed(String yaml) throws IOException {
        return FeedRef.load(Files.writeString(folder.resolve("in.yaml"), yaml).toString());
    }

    private List<String> rows(String lake, String table) {
        return Sql.rows("from read_parquet('" + folder.resolve(lake).resolve(table) + "/**/*.parquet') order by all");
    }

    private Map<String, List<String>> everything(String lake, FileReceipt receipt) {
        Map<String, List<String>> all = new TreeMap<>();
        for (String key : receipt.stored().objects()) {
            String object = "'" + folder.resolve(lake).resolve(key) + "'";
            all.put(key, Sql.rows("from " + object + " order by all"));
            all.put(key + " types", Sql.rows("select column_name, column_type from (describe from " + object + ")"));
        }
        return all;
    }

    /** Publishes a file in two lakes, and replays one before the file is deleted and the other after. */
    private FileResult replayWithoutFile(String before, String after, String name, String content) throws IOException {
        Path file = Files.writeString(folder.resolve(name), content);
        for (String lake : List.of("kept", "gone")) {
            lake(lake)
                    .run(feed(before), Inputs.of(file.toString()))
                    .files()
                    .get(0)
                    .receipt();
        }
        lake("kept").replay(feed(after));
        Files.delete(file);
        return lake("gone").replay(feed(after)).files().get(0);
    }

    private FileReceipt assertSameAsFromFile(String before, String after, String name, String content)
            throws IOException {
        FileReceipt rebuilt = replayWithoutFile(before, after, name, content).receipt();
        FileReceipt read = lake("kept").replay(feed(after)).receipts().get(0);
        assertThat(rebuilt.isRebuiltFromResults()).isTrue();
        assertThat(read.isRebuiltFromResults()).isFalse();
        assertThat(everything("gone", rebuilt)).isEqualTo(everything("kept", read));
        assertThat(rebuilt.stored())
                .usingRecursiveComparison()
                .comparingOnlyFields(
                        "version",
                        "fingerprint",
                        "status",
                        "partition",
                        "tables",
                        "rescued",
                        "drift",
                        "skippedLines",
                        "content.hash")
                .isEqualTo(read.stored());
        assertThat(lake("gone").unfinishedRebuild("in")).isEmpty();
        return rebuilt;
    }

    @Test
    void aFlatFileTakesInItsRejectsAndRescuedValues() throws IOException {
        FileReceipt receipt = assertSameAsFromFile(
                SALES.formatted(
                        "{name: code, type: long}, {name: amount, type: 'decimal(9,2)'}, {name: town, type: string}"),
                SALES.formatted("{name: code, type: string}, {name: amount, type: 'decimal(18,6)'},"
                        + " {name: city, from: town, type: string}, {name: since, type: date, format: dd.MM.yyyy}"),
                "a.csv",
                """
                town,extra,amount,since,code
                Bern,x,1.5,01.02.2025,7
                "Zug, ""ZG""\",y,1.123456,02.02.2025,8
                "",,2,,A9
                Chur,,lots,03.02.2025,10
                short,row
                """);

        assertThat(receipt.stored().written()).isEqualTo(3);
        assertThat(receipt.drift()).containsExactly("unknown column: extra");
    }

    @Test
    void anAliasMendsARenamedColumnAndPartitionsStay() throws IOException {
        String feed = "{match: 's_{day:yyyyMMdd}.csv', partitionBy: day, delimited: {delimiter: ';'}, decimalMark: ',',"
                + " columns: [{name: id, type: long}, {name: net, from: %s, type: 'decimal(9,2)'}]}";
        FileReceipt receipt = assertSameAsFromFile(
                feed.formatted("net"), feed.formatted("[net, Netto]"), "s_20250304.csv", "id;Netto\n1;1,50\n2;\n");

        assertThat(receipt.stored().status()).isEqualTo(Receipt.Status.OK);
        assertThat(receipt.stored().partition()).containsEntry("day", "2025-03-04");
    }

    @Test
    void aNewPartOfTheKeyIsFilledIn() throws IOException {
        String feed = "{match: '%s.csv', delimited: {delimiter: ','}, columns: [{name: id}, {name: n}]}";

        assertSameAsFromFile(feed.formatted("eu"), feed.formatted("{region}"), "eu.csv", "id,n\n1,2\n");

        assertThat(Sql.rows("select region from '" + folder + "/gone/tables/in/in/*.parquet'"))
                .containsExactly("eu");
    }

    @Test
    void aRebuildReadsValuesThatWereIgnoredAndNowHaveAColumn() throws IOException {
        String feed = "{unknown: ignore, delimited: {delimiter: ','}, columns: [%s]}";
        Path file = Files.writeString(folder.resolve("a.csv"), "id,n,tax\n1,2,5\n");
        lake("out").run(feed(feed.formatted("{name: id}, {name: n}")), Inputs.of(file.toString()));

        lake("out").rebuild(feed(feed.formatted("{name: id}, {name: n}, {name: tax}")), RunListener.NONE);

        assertThat(rows("out", "tables")).singleElement().asString().startsWith("1|2|5|");
    }

    @Test
    void fixedWidthRecordsKeepTheirKeys() throws IOException {
        String feed = """
                fixed: {}
                records:
                - {when: {equals: H}, table: head, columns: [{name: k, width: 1}, {name: who, width: 4}]}
                - {when: {equals: D}, table: line, parent: head, columns: [{name: k, width: 1}, {name: n, width: 4, type: %s}]}
                """;
        FileReceipt receipt = assertSameAsFromFile(
                feed.formatted("int"),
                feed.formatted("'decimal(6,2)'"),
                "a.txt",
                "HZoë \nD  12\nD1.25\nHBob \nD   x\n");

        assertThat(receipt.stored().written()).isEqualTo(4);
    }

    @Test
    void entriesGainAListAndAColumn() throws IOException {
        String feed = "{entries: {groupTags: [e], removePrefix: r@e}, columns: [{name: id, type: %s}, %s]}";
        FileReceipt receipt = assertSameAsFromFile(
                feed.formatted("long", "{name: n, type: long}"),
                feed.formatted("string", "{name: n, type: long, repeated: true}, {name: note, type: string}"),
                "a.xml",
                "<r><e><id>1</id><n>1</n><n>2</n><n>3</n></e><e><id>B2</id><n>4</n><n>5</n><note>hi</note></e><e><id>3</id></e></r>");

        assertThat(receipt.stored().status()).isEqualTo(Receipt.Status.OK);
    }

    @Test
    void xmlTablesKeepTheirKeysAndRegainRoundedValues() throws IOException {
        Files.writeString(folder.resolve("in.xsd"), """
                <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r"><complexType><sequence>
                  <element name="o" maxOccurs="unbounded"><complexType><sequence>
                    <element name="code" type="int"/><element name="price" type="decimal"/><element name="tag" type="string"/>
                    <element name="at" type="dateTime" minOccurs="0"/><element name="clock" type="time" minOccurs="0"/>
                    <element name="blob" type="hexBinary" minOccurs="0"/><element name="f" type="float" minOccurs="0"/>
                  </sequence></complexType></element></sequence></complexType></element></schema>""");
        FileReceipt receipt = assertSameAsFromFile(
                "xml: {schema: in.xsd}",
                "{xml: {schema: in.xsd}, tables: {o: {columns: [{name: code, type: string}, {name: price, type: 'decimal(38,20)'},"
                        + " {name: tags, from: tag, repeated: true}]}}}",
                "a.xml",
                """
                <r><o><code>1</code><price>1.12345678901234567891</price><tag>a</tag><tag>b &amp; c</tag>
                <at>2025-01-02T03:04:05+01:00</at><clock>03:04:05</clock><blob>0AFF</blob><f>-1.5</f></o>
                <o><code>X</code><price>2.00000000000000000001</price><tag>d</tag><tag>e</tag><odd a="1"><b>2</b></odd>
                <at>2025-01-02T03:04:05-05:00</at></o></r>""");

        assertThat(receipt.drift()).containsExactly("unknown element: /r/o/odd");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {name: day, type: date, format: MM/dd/yyyy}, {name: n, type: long}    | was read with another format
            {name: day, type: string}, {name: n, type: long}                      | does not keep its text
            {name: day, type: date, format: dd/MM/yyyy}, {name: n, type: int}     | would now be rejected
            {name: day, type: date, format: dd/MM/yyyy}, {name: m, type: long}    | column n of table in has no place
            """)
    void whatCannotBeExactFailsAndLeavesTheRebuildUnfinished(String columns, String reason) throws IOException {
        FileResult result = replayWithoutFile(
                SALES.formatted("{name: day, type: date, format: dd/MM/yyyy}, {name: n, type: long}"),
                SALES.formatted(columns),
                "a.csv",
                "day,n\n01/02/2025,5000000000\n");

        assertThat(result.error().orElseThrow()).hasMessageContaining(reason);
        assertThat(rows("gone", "tables")).singleElement().asString().startsWith("2025-02-01|5000000000|");
        assertThat(lake("gone").unfinishedRebuild("in").orElseThrow().outdated())
                .containsExactly(result.source());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                                                   | bill: {name: ship}, ship: {name: bill} | ship
            bill: {name: ship}, ship: {name: bill} | in: {name: orders}                     | bill
            bill: {name: x}                        | bill: {name: y}                        | y
            bill: {name: x}                        | ship: {name: x}                        | bill
            ship: {name: x}                        | ship: {drop: true}, bill: {name: x}    | x
            """)
    void rowsFollowTheirTableThroughAnyRenaming(String before, String after, String billTable) throws IOException {
        assertSameAsFromFile(
                "{json: {}, tables: {" + Objects.toString(before, "") + "}}",
                "{json: {}, tables: {" + after + "}}",
                "a.jsonl",
                "{\"id\": 1, \"bill\": [{\"city\": \"Bonn\"}], \"ship\": [{\"city\": \"Suhl\"}]}\n");

        assertThat(rows("gone", "tables/in/" + billTable))
                .singleElement()
                .asString()
                .startsWith("Bonn|");
    }

    @Test
    void csvOutputIsRefusedByName() throws IOException {
        String feed =
                "{delimited: {delimiter: ','}, output: {format: csv}, columns: [{name: a, type: %s}, {name: b, type: int}]}";

        assertThat(replayWithoutFile(feed.formatted("int"), feed.formatted("long"), "a.csv", "a,b\n1,2\n")
                        .error()
                        .orElseThrow())
                .hasMessageContaining("CSV output");
    }

    @Test
    void aRebuildLeavesAloneWhatAlreadyFits() throws IOException {
        String feed = SALES.formatted("{name: id, type: long}, {name: b, from: %s, type: string}");
        Path right = Files.writeString(folder.resolve("a.csv"), "id,b\n1,x\n");
        Path renamed = Files.writeString(folder.resolve("b.csv"), "id,bee\n2,y\n");
        lake("out").run(feed(feed.formatted("b")), Inputs.of(right.toString(), renamed.toString()));

        RunReport report = lake("out").rebuild(feed(feed.formatted("[b, bee]")), RunListener.NONE);

        assertThat(report.files()).extracting(FileResult::isUnchanged).containsExactly(true, false);
        assertThat(report.status()).isEqualTo(FileResult.Status.OK);
        assertThat(lake("out")
                        .run(FeedRef.named("in"), Inputs.of(right.toString()))
                        .files()
                        .get(0)
                        .isUnchanged())
                .isTrue();
    }

    @Test
    void theResultUnderAHeldVersionIsRebuiltAndTheHoldStays() throws IOException {
        String feed = SALES.formatted("{name: id, type: long}, {name: n, type: %s}");
        Path file = Files.writeString(folder.resolve("a.csv"), "id,n\n1,1\n2,2\n3,3\n");
        lake("out").run(feed(feed.formatted("int")), Inputs.of(file.toString()));
        lake("out")
                .run(
                        feed(feed.formatted("int")),
                        Inputs.of(Files.writeString(file, "id,n\n").toString()));

        RunReport report = lake("out").replay(feed(feed.formatted("'decimal(9,1)'")));

        assertThat(report.files().get(0).error().orElseThrow()).isInstanceOf(HeldException.class);
        assertThat(rows("out", "tables")).hasSize(3).first().asString().startsWith("1|1.0|");
        assertThat(folder.resolve("out/failures/in")).isNotEmptyDirectory();
        assertThat(lake("out").unfinishedRebuild("in")).isEmpty();
    }

    @Test
    void aJobInStepsRebuildsEveryBatch() throws IOException {
        String feed = SALES.formatted("{name: id, type: long}, {name: n, type: %s}");
        Path inbox = Files.createDirectory(folder.resolve("inbox"));
        for (int i = 0; i < 3; i++) {
            Files.writeString(inbox.resolve(i + ".csv"), "id,n\n" + i + ",1\n" + i + ",1.5\n");
        }
        Lake lake = lake("out");
        lake.run(feed(feed.formatted("int")), Inputs.of(inbox.toString()));
        Files.delete(inbox.resolve("1.csv"));
        Files.writeString(
                Files.createDirectories(folder.resolve("out/feeds")).resolve("in.yaml"),
                feed.formatted("'decimal(9,1)'"));

        ReplaySteps steps = lake.replaySteps();
        ReplaySteps.Step step = steps.plan("in", false);
        for (; step.itemsAddress() != null; step = steps.next(step.job(), step.round())) {
            assertThat(lake.unfinishedRebuild("in")).isPresent();
            Node items = JsonYaml.parseJson("items", Files.readAllBytes(Path.of(step.itemsAddress())));
            for (Node node : items.items()) {
                ReplayJob.Item item = RecordBinder.bind(node, ReplayJob.Item.class);
                steps.work(
                        item.job(), item.round(), item.batch(), item.sources(), Long.MAX_VALUE, ProgressListener.NONE);
            }
        }

        assertThat(step.published()).isEqualTo(3);
        assertThat(step.left()).isZero();
        assertThat(rows("out", "tables")).hasSize(6).last().asString().startsWith("2|1.5|");
        assertThat(lake.unfinishedRebuild("in")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {name: ssn, mask: redact}            | tables: {in: {name: people}} | people
            {name: tax, from: ssn, mask: redact} | tables: {}                   | in
            """)
    void renamingWhatIsMaskedKeepsTheTextOfRejects(String column, String tables, String table) throws IOException {
        String feed = "{columns: [{name: id, type: int}, %s, {name: n, type: int}], %s}";
        assertSameAsFromFile(
                feed.formatted("{name: ssn, mask: redact}", "tables: {}"),
                feed.formatted(column, tables),
                "a.csv",
                "id,ssn,n\n1,s1,1\n2,s2,5000000000\n3,s3,3\n");

        assertThat(rows("gone", "errors/in/" + table))
                .singleElement()
                .asString()
                .contains("2,,5000000000");
    }

    @Test
    void aDropIsNewAlthoughAnotherTableDroppedThatName() throws IOException {
        String feed = """
                delimited: {header: false}
                records:
                  - {when: {field: 1, equals: A}, table: a, columns: [{name: k}, {name: ssn, drop: true}, {name: n, type: int}]}
                  - {when: {field: 1, equals: B}, table: b, columns: [{name: k}, {name: ssn%s}, {name: n, type: int}]}
                """;
        FileResult result = replayWithoutFile(
                feed.formatted(""), feed.formatted(", drop: true"), "a.csv", "A,s1,1\nB,s2,2\nB,s3,x\nB,s4,4\n");

        assertThat(result.error().orElseThrow()).hasMessageContaining("whose values may be anywhere");
    }

    @Test
    void rescuedValuesMayBeOfAColumnThatIsNoLongerSelected() throws IOException {
        String feed = """
                json: {fields: [{path: '', table: t}, {path: /id, column: id}, {path: /card, column: card, takes: strings}]}
                tables: {t: {select: true, columns: [%s]}}
                """;
        FileResult result = replayWithoutFile(
                feed.formatted("{name: id}, {name: card}"), feed.formatted("{name: id}"), "a.jsonl", """
                {"id": 1, "card": "s1"}
                {"id": 2, "card": ["s2"]}
                """);

        assertThat(result.error().orElseThrow()).hasMessageContaining("whose values may be anywhere");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{drop: true}", "{select: true, columns: [{name: kind}]}"})
    void aLineThatIsNotJsonMayHoldTheValuesThatATableNowLeavesOut(String cards) throws IOException {
        FileResult result =
                replayWithoutFile("{json: {}}", "{json: {}, tables: {cards: %s}}".formatted(cards), "a.jsonl", """
                {"id": 1, "cards": [{"kind": "a", "number": "s1"}]}
                {"id": 2, "cards": [{"kind": "a", "number": "s2"}]
                {"id": 3, "cards": [{"kind": "a", "number": "s3"}]}
                """);

        assertThat(result.error().orElseThrow()).hasMessageContaining("whose values may be anywhere");
    }
}
