package dev.sluice.cli;

import static dev.sluice.tests.support.CommandRun.sluice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.support.TestLake;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SplitCommandTest {
    @TempDir
    Path folder;

    @Test
    void aFeedInTheLakeIsFoundByItsName() throws IOException {
        TestLake lake = new TestLake(folder);
        Path file = lake.write("day.xml", "<all><one>1</one><one>2</one></all>");
        lake.write("out/feeds/jobs.yaml", "split: {branches: {queue: work}}\n");

        assertThat(sluice("split", file, "--feed", "jobs", "--out", lake.out())
                        .exits(0)
                        .out())
                .containsPattern("work +2 +0");
        assertThat(sluice("split", file, "--feed", "job", "--out", lake.out())
                        .exits(2)
                        .err())
                .contains("job", "jobs");
    }
}
