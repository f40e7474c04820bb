package dev.sluice.tests.split;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.amazon.sqs.javamessaging.AmazonSQSExtendedClient;
import com.amazon.sqs.javamessaging.ExtendedClientConfiguration;
import dev.sluice.aws.client.Clients;
import dev.sluice.aws.s3.Locations;
import dev.sluice.aws.sqs.SqsQueues;
import dev.sluice.core.input.InlineSource;
import dev.sluice.core.input.StoredSource;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.store.FolderStore;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.splitter.Splitter;
import dev.sluice.tests.split.FlakyQueues.Fate;
import dev.sluice.tests.support.S3Server;
import dev.sluice.tests.support.SqsServer;
import dev.sluice.tests.support.TestLake;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.Message;

/** The splitter against ElasticMQ, behind a limit of 4,096 bytes. */
class QueueDeliveryTest {
    private static final int LIMIT = 4096;

    private FlakyQueues queues;
    private TestLake lake;
    private Store store;
    private String queue = SqsServer.newQueue(false);

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        queues = new FlakyQueues(LIMIT);
        lake = new TestLake(folder);
        store = new FolderStore(lake.out());
    }

    @AfterEach
    void stop() {
        queues.close();
        assertThat(queues.largestCall.get()).isLessThanOrEqualTo(LIMIT);
    }

    private Splitter.Split split(String settings, String document) throws IOException {
        SqsClient client = Clients.configured(SqsClient.builder())
                .endpointOverride(queues.endpoint())
                .build();
        return new Splitter(store, new SqsQueues(client))
                .split(
                        new InlineSource("ä.xml", document.getBytes(UTF_8)),
                        () -> lake.feed("split: {" + settings.replace("QUEUE", "'" + queue + "'") + "}"),
                        Progress.NONE)
                .orElseThrow();
    }

    private static String records(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "<r n='" + i + "'>" + "€".repeat(i * 37 % 300) + "</r>")
                .collect(Collectors.joining("\n", "<d>", "</d>"));
    }

    private void failSomeEntriesOnce() {
        Set<Long> failed = ConcurrentHashMap.newKeySet();
        queues.fate = entry -> FlakyQueues.index(entry) % 7 == 3 && failed.add(FlakyQueues.index(entry))
                ? Fate.FAILS_ONCE
                : Fate.TAKEN;
    }

    private static List<Integer> numbers(List<Message> messages) {
        return messages.stream()
                .flatMap(message ->
                        Pattern.compile(" n=\"(\\d+)").matcher(message.body()).results())
                .map(found -> Integer.valueOf(found.group(1)))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "batchJobs: true, maxBatchBytes: 1g, "})
    void everyRecordArrivesOnceDespiteFailedEntriesAndASecondUpload(String batching) throws IOException {
        failSomeEntriesOnce();
        String settings = batching + "branches: [{event: onSubJob, queue: QUEUE, pipeline: índex}]";

        assertThat(split(settings, records(200)).receipt().tables().get("índex").written())
                .isEqualTo(200);
        assertThat(split(settings, records(200)).unchanged()).isTrue();

        List<Message> messages = Received.all(queue);
        assertThat(queues.entriesFailed.get()).isPositive();
        assertThat(queues.largestCall.get()).isGreaterThan(LIMIT * 3 / 4);
        assertThat(numbers(messages))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 200).boxed().toList());
        assertThat(messages)
                .extracting(message -> Received.attribute(message, "id"))
                .doesNotHaveDuplicates();
        assertThat(messages)
                .allMatch(message -> Received.attribute(message, "pipeline").equals("índex")
                        && Received.attribute(message, "source").equals("inline:/ä.xml"));
    }

    @Test
    void aFifoQueueKeepsTheOrderAndIdenticalRecords() throws IOException {
        queue = SqsServer.newQueue(true);
        failSomeEntriesOnce();

        split("branches: {queue: QUEUE}", records(40).replace("</d>", "<r n='40'/><r n='40'/></d>"));

        assertThat(numbers(Received.all(queue)))
                .isEqualTo(
                        IntStream.range(0, 42).map(i -> Math.min(i, 40)).boxed().toList());
    }

    @Test
    void aVersionOrAFeedThatReturnsIsNotTakenForADuplicate() throws IOException {
        queue = SqsServer.newQueue(true);
        String settings = "branches: {queue: QUEUE}";

        for (int version : List.of(1, 2, 1, 1, 2)) {
            split(settings, "<d><r n='" + version + "'/></d>");
        }
        split("cleanse: false, " + settings, "<d><r n='2'/></d>");
        split(settings, "<d><r n='2'/></d>");

        assertThat(numbers(Received.all(queue))).containsExactly(1, 2, 1, 2, 2, 2);
    }

    @Test
    void anEntryThatFailsForGoodBecomesAReject() throws IOException {
        queues.fate = entry -> FlakyQueues.index(entry) == 2 ? Fate.REFUSED : Fate.TAKEN;
        String counts = SqsServer.newQueue(false);

        Receipt receipt = split(
                        "branches: [{queue: QUEUE, pipeline: p}, {event: onComplete, queue: '" + counts + "'}]",
                        records(5))
                .receipt();

        assertThat(receipt.status()).isEqualTo(Receipt.Status.PARTIAL);
        assertThat(receipt.tables().get("p"))
                .extracting(Receipt.Table::read, Receipt.Table::written)
                .containsExactly(5L, 4L);
        assertThat(lake.query("select _line, _code, _raw[:10] from {!p}")).containsExactly("3|unsent|<doc n=\"2\"");
        assertThat(Received.all(counts).get(0).body())
                .contains("\"subJobs\":5,\"branches\":{\"p\":{\"subJobs\":4,\"rejected\":1,\"messages\":4");
    }

    @Test
    void aFileThatFailedForItsRejectsIsSentAgainOnceTheQueueTakesThem() throws IOException {
        queues.fate = entry -> Fate.REFUSED;
        assertThatThrownBy(() -> split("branches: {queue: QUEUE}", records(5)))
                .hasMessageContaining("every row was rejected");
        queues.fate = entry -> Fate.TAKEN;

        assertThat(split("branches: {queue: QUEUE}", records(5)).receipt().written())
                .isEqualTo(5);
        assertThat(Received.all(queue)).hasSize(5);
    }

    @Test
    void aRetryAfterAnOutageSendsTheSameIdsFromTheCheckpoint() throws IOException {
        queues.fate = entry -> {
            if (FlakyQueues.index(entry) == 250) {
                throw new IllegalStateException("the connection drops");
            }
            return Fate.TAKEN;
        };
        assertThatThrownBy(() -> split("branches: {queue: QUEUE}", records(300)))
                .isInstanceOf(IOException.class);
        queues.fate = entry -> Fate.TAKEN;

        assertThat(split("branches: {queue: QUEUE}", records(300)).receipt().written())
                .isEqualTo(300);

        List<Message> messages = Received.all(queue);
        assertThat(messages.stream()
                        .map(message -> Received.attribute(message, "id") + message.body())
                        .distinct())
                .hasSize(300);
        assertThat(numbers(messages).stream().filter(number -> number < 240))
                .doesNotHaveDuplicates()
                .hasSize(240);
    }

    @Test
    void queuesAreFoundByNameOrArnBeforeAnythingIsSent() throws IOException {
        String name = queue.substring(queue.lastIndexOf('/') + 1);

        assertThatThrownBy(() -> split("branches: [{queue: QUEUE}, {queue: nowhere}]", records(1)))
                .isInstanceOf(BadFeedException.class)
                .hasMessageContainingAll("there is no queue nowhere", "no permission", "SubJobQueues");
        split(
                "branches: [{queue: " + name + "}, {queue: 'arn:aws:sqs:us-east-1:000000000000:" + name + "'}]",
                records(1));

        assertThat(numbers(Received.all(queue))).containsExactly(0, 0);
    }

    @Test
    void theExtendedClientFollowsThePointerToAnOversizedRecord() throws IOException {
        String bucket = S3Server.get().newBucket();
        store = Locations.store("s3://" + bucket + "/lake");
        String text = "€".repeat(400_000);

        split("batchJobs: true, branches: {queue: QUEUE}", "<d><r>a</r><r>" + text + "</r><r>b</r></d>");

        SqsClient extended = new AmazonSQSExtendedClient(
                SqsServer.CLIENT,
                new ExtendedClientConfiguration()
                        .withPayloadSupportEnabled(S3Server.get().client(), bucket));
        List<Message> messages = extended.receiveMessage(
                        request -> request.queueUrl(queue).maxNumberOfMessages(10))
                .messages();
        assertThat(messages)
                .extracting(message -> message.body().replaceAll("^.*</parent>|</doc></batch>", ""))
                .containsExactlyInAnyOrder("a", text, "b");
    }

    @Test
    void theExampleConsumerEndsWhenItHasEverything() throws Exception {
        String feed = Files.readString(Path.of("examples/records/records.yaml"))
                .replace("queue: subjobs-records", "queue: '" + queue + "'");
        new Splitter(store, new SqsQueues(SqsServer.CLIENT))
                .split(
                        StoredSource.ofFile(Path.of("examples/records/records.xml")),
                        () -> lake.feed(feed),
                        Progress.NONE);

        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                "cli/target/lib/*",
                "examples/records/Consumer.java",
                queue);
        builder.environment().put("AWS_ENDPOINT_URL_SQS", SqsServer.ENDPOINT.toString());
        Path printed = lake.write("printed", "");
        Process consumer = builder.redirectErrorStream(true)
                .redirectOutput(printed.toFile())
                .start();
        try {
            assertThat(consumer.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            consumer.destroyForcibly();
        }

        assertThat(Files.readAllLines(printed, StandardCharsets.ISO_8859_1))
                .hasSize(3)
                .allMatch(line -> line.contains("<sender>north</sender>"));
    }
}
