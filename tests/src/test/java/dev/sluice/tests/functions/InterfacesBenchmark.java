package dev.sluice.tests.functions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.aws.s3.S3Store;
import dev.sluice.core.store.ObjectVersion;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.Upload;
import dev.sluice.core.tree.Node;
import dev.sluice.tests.support.Events;
import dev.sluice.tests.support.PackagedFunction;
import dev.sluice.tests.support.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Times files through the packaged function and S3, and through the command and the Java API on local files. It is no test:
 * {@code benchmarks/run interfaces} runs it. It gives a list of workloads that has a name, a file and any feed on each line, and
 * the words that start its program for the API.
 */
class InterfacesBenchmark {
    private static final int RUNS = Integer.getInteger("runs", 3);
    private static final long SMALL_BYTES = 10 << 20;
    private static final int WARM_RUNS = 30;

    private final String bucket = S3Server.get().newBucket();

    @TempDir
    Path out;

    private record Timing(double wall, double cpu) {
        String beside(Timing command) {
            return "%.3f | %.2f | %.2f".formatted(wall, cpu, cpu / command.cpu);
        }
    }

    private record Workload(String name, Path file, List<Path> feed) {}

    @Test
    void measure() throws Exception {
        // The launcher first archives the classes of a new build, which is no part of a run.
        assertThat(new ProcessBuilder("./sluice", "--version").start().waitFor())
                .isZero();
        System.out.println("| Variant | Command: wall s | CPU s | Java API: wall s | CPU s | CPU / command's"
                + " | Cold function: wall s | CPU s | CPU / command's"
                + " | Warm function: wall s | CPU s | CPU / command's |");
        for (String line : Files.readAllLines(Path.of(System.getProperty("workloads")))) {
            String[] words = line.split("\t");
            measure(new Workload(
                    words[0],
                    Path.of(words[1]),
                    Stream.of(words).skip(2).map(Path::of).toList()));
        }
    }

    private void measure(Workload workload) throws Exception {
        String event = upload(workload);
        int invocations = Files.size(workload.file) < SMALL_BYTES ? 1 + WARM_RUNS : 2;
        List<Timing> cold = new ArrayList<>();
        List<Timing> warm = new ArrayList<>();
        List<Timing> commands = new ArrayList<>();
        List<Timing> calls = new ArrayList<>();
        for (int run = 0; run < RUNS; run++) {
            List<Timing> timings = throughFunction(workload, event, invocations);
            cold.add(timings.get(0));
            warm.addAll(timings.subList(1, invocations));
            commands.add(throughCommand(workload));
            calls.add(throughApi(workload));
        }
        Timing command = median(commands);
        System.out.printf(
                "| %s | %.2f | %.2f | %s | %s | %s |%n",
                workload.name,
                command.wall,
                command.cpu,
                median(calls).beside(command),
                median(cold).beside(command),
                median(warm).beside(command));
        empty(S3Store.of(bucket, ""), "");
    }

    private String upload(Workload workload) throws IOException {
        Store inbox = S3Store.of(bucket, "");
        String key = "feed/" + workload.file.getFileName();
        try (Upload upload = inbox.create(key)) {
            Files.copy(workload.file, upload);
            inbox.promote(upload.finish());
        }
        return Events.sample("s3", bucket, key);
    }

    /** Times each invocation of one new function, so the first includes the JVM's start. Each converts the file anew. */
    private static List<Timing> throughFunction(Workload workload, String event, int invocations) throws IOException {
        Store lake = lakeFor(workload);
        Map<String, String> environment = new HashMap<>(S3Server.get().environment());
        environment.put("SLUICE_LAKE", lake.address(""));
        // The heap of a function with the template's default memory.
        environment.put("_JAVA_OPTIONS", "-Xmx1500m");
        List<Timing> timings = new ArrayList<>();
        Timing before = new Timing(System.nanoTime() / 1e9, 0);
        try (PackagedFunction function = new PackagedFunction("extract", environment)) {
            while (timings.size() < invocations) {
                Node summary = function.invoke(event).value();
                Timing now = spent(function);
                timings.add(new Timing(now.wall - before.wall, now.cpu - before.cpu));
                assertThat(summary.text("status")).isIn("ok", "partial");
                assertThat(summary.items("results").get(0).text("unchanged")).isEqualTo("false");
                for (String results : List.of("tables/", "errors/", "receipts/", "commits/feed/")) {
                    empty(lake, results);
                }
                before = spent(function);
            }
            return timings;
        } finally {
            empty(lake, "");
        }
    }

    private static Timing spent(PackagedFunction function) {
        return new Timing(System.nanoTime() / 1e9, function.cpuTime().toMillis() / 1e3);
    }

    private static Store lakeFor(Workload workload) throws IOException {
        Store lake = S3Store.of(S3Server.get().newBucket(), "");
        for (Path feed : workload.feed) {
            lake.put("feeds/feed.yaml", Files.readAllBytes(feed), Store.ANY);
            try (Stream<Path> files = Files.walk(feed.getParent())) {
                for (Path schema :
                        files.filter(file -> file.toString().endsWith(".xsd")).toList()) {
                    lake.put("feeds/" + feed.getParent().relativize(schema), Files.readAllBytes(schema), Store.ANY);
                }
            }
        }
        return lake;
    }

    /** The server keeps every object in its heap. */
    private static void empty(Store store, String prefix) throws IOException {
        for (ObjectVersion object : store.list(prefix)) {
            store.delete(object.key(), Store.ANY);
        }
    }

    private Timing throughCommand(Workload workload) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of("./sluice", "run", "--out=" + lake(), workload.file.toString()));
        workload.feed.forEach(feed -> words.add("--feed=" + feed));
        return time(words);
    }

    private Timing throughApi(Workload workload) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(Files.readAllLines(Path.of(System.getProperty("apiCall"))));
        String feed = workload.feed.stream().map(Path::toString).findFirst().orElse("");
        words.addAll(List.of(lake(), feed, "run", workload.file.toString()));
        return time(words);
    }

    private String lake() {
        return out.resolve("out").toString();
    }

    /** Times a process that writes into an empty lake. */
    private Timing time(List<String> process) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(
                List.of("bash", "-c", "rm -rf \"$0\"; TIMEFORMAT='%R %U %S'; time \"$@\" >/dev/null 2>&1", lake()));
        words.addAll(process);
        Process command = new ProcessBuilder(words).redirectErrorStream(true).start();
        String printed = new String(command.getInputStream().readAllBytes(), UTF_8);
        assertThat(command.waitFor()).as(printed).isIn(0, 3);
        double[] times = Stream.of(printed.strip().split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new Timing(times[0], times[1] + times[2]);
    }

    private static Timing median(List<Timing> timings) {
        return new Timing(median(timings, Timing::wall), median(timings, Timing::cpu));
    }

    private static double median(List<Timing> timings, ToDoubleFunction<Timing> time) {
        return timings.stream().mapToDouble(time).sorted().toArray()[timings.size() / 2];
    }
}
