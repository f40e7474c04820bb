package dev.sluice.engine.digest;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.engine.fault.HeldException;
import dev.sluice.tests.support.Archives;
import dev.sluice.tests.support.TestLake;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ManyMembersTest {
    /** The time limit also shows that inference does not slow down with each further member. */
    @Test
    @Timeout(240)
    void anArchiveWithTooManyMembersToCompareIsHeld(@TempDir Path folder) throws IOException {
        TestLake lake = new TestLake(folder);
        String[] members = IntStream.rangeClosed(0, ContentDigest.MOST_MEMBERS)
                .boxed()
                .flatMap(id -> Stream.of(id + ".csv", "id,customer\n" + id + ",Ann\n"))
                .toArray(String[]::new);
        Path zip = lake.write("a.zip", Archives.zip(members));

        assertThatThrownBy(() -> lake.run(lake.feed("{}"), zip))
                .isInstanceOf(HeldException.class)
                .hasMessageContainingAll("100,001 members", "duplicates: keep");
    }
}
