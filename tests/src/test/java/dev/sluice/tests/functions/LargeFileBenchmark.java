package dev.sluice.tests.functions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.aws.s3.S3Store;
import dev.sluice.engine.store.Store;
import dev.sluice.engine.store.Upload;
import dev.sluice.tests.support.PackagedFunction;
import dev.sluice.tests.support.S3Server;
import java.nio.file.Files;
import java.nio.file.Path;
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
        Store lake = S3Store.of(s3.newBucket(), "");
        lake.put("feeds/sales.yaml", Files.readAllBytes(Path.of(FEED)), Store.ANY);
        Map<String, String> environment = new HashMap<>(s3.environment());
        environment.put("SLUICE_LAKE", lake.address(""));

        try (PackagedFunction function = new PackagedFunction("extract", environment)) {
            assertThat(function.invoke(Events.sample("s3", bucket, "sales/large.csv"))
                            .value()
                            .text("status"))
                    .isEqualTo("ok");
            System.out.println(
                    "large file, function and S3: " + function.cpuTime().toMillis() + " ms of CPU");
        }
        // The launcher first archives the classes of a new build, which is no part of a run.
        assertThat(new ProcessBuilder("./sluice", "--version").start().waitFor())
                .isZero();
        Process local = new ProcessBuilder(
                        "bash",
                        "-c",
                        "TIMEFORMAT='large file, command: %U + %S s of CPU'; time ./sluice \"$@\" >/dev/null",
                        "-",
                        "run",
                        file.toString(),
                        "--feed",
                        FEED,
                        "--out",
                        out.toString())
                .redirectErrorStream(true)
                .start();
        System.out.print(new String(local.getInputStream().readAllBytes(), UTF_8));
        assertThat(local.waitFor()).isZero();
    }
}
