package dev.sluice.tests.functions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.aws.s3.S3Store;
import dev.sluice.engine.store.Store;
import dev.sluice.engine.store.Stored;
import dev.sluice.engine.store.Upload;
import dev.sluice.tests.support.PackagedFunction;
import dev.sluice.tests.support.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Prints the CPU time of a large file through the packaged function and S3, beside that of the command on local files.
 * Both include the JVM's start. It is no test: {@code benchmarks/run functions} runs it.
 */
class LargeFileBenchmark {
    private static final String FEED = "benchmarks/feeds/sales.yaml";

    private static final int RUNS = 3;

    @Test
    void measure(@TempDir Path out) throws Exception {
        Path file = Path.of(System.getProperty("workload"));
        S3Server s3 = S3Server.get();
        String bucket = s3.newBucket();
        Store inbox = S3Store.of(bucket, "");
        try (Upload upload = inbox.create("sales/large.csv")) {
            Files.copy(file, upload);
            inbox.promote(upload.finish());
        }
        // The launcher first archives the classes of a new build, which is no part of a run.
        assertThat(new ProcessBuilder("./sluice", "--version").start().waitFor())
                .isZero();
        double[] function = new double[RUNS];
        double[] command = new double[RUNS];
        for (int run = 0; run < RUNS; run++) {
            function[run] = throughFunction(Events.sample("s3", bucket, "sales/large.csv"));
            command[run] = throughCommand(file, out.resolve("out"));
        }
        Arrays.sort(function);
        Arrays.sort(command);
        System.out.printf(
                "large file, median CPU: function and S3 %.1f s, command %.1f s%n",
                function[RUNS / 2], command[RUNS / 2]);
    }

    private static double throughFunction(String event) throws IOException {
        Store lake = S3Store.of(S3Server.get().newBucket(), "");
        lake.put("feeds/sales.yaml", Files.readAllBytes(Path.of(FEED)), Store.ANY);
        Map<String, String> environment = new HashMap<>(S3Server.get().environment());
        environment.put("SLUICE_LAKE", lake.address(""));
        // The heap of a function with the template's default memory.
        environment.put("_JAVA_OPTIONS", "-Xmx1500m");
        try (PackagedFunction function = new PackagedFunction("extract", environment)) {
            assertThat(function.invoke(event).value().text("status")).isEqualTo("ok");
            return function.cpuTime().toMillis() / 1e3;
        } finally {
            // The server keeps every object in its heap.
            for (Stored table : lake.list("tables/")) {
                lake.delete(table.key(), Store.ANY);
            }
        }
    }

    private static double throughCommand(Path file, Path out) throws IOException, InterruptedException {
        Process command = new ProcessBuilder(
                        "bash",
                        "-c",
                        "rm -rf \"$3\"; TIMEFORMAT='%U %S'; time ./sluice run \"$1\" --feed \"$2\" --out \"$3\" >/dev/null",
                        "-",
                        file.toString(),
                        FEED,
                        out.toString())
                .redirectErrorStream(true)
                .start();
        String printed = new String(command.getInputStream().readAllBytes(), UTF_8);
        assertThat(command.waitFor()).as(printed).isZero();
        return Arrays.stream(printed.strip().split(" "))
                .mapToDouble(Double::parseDouble)
                .sum();
    }
}
