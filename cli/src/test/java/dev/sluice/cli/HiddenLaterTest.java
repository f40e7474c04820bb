package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.support.LakeSearch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Results from before a column was masked or dropped need attention until they are replayed. */
class HiddenLaterTest {
    private static final String FEED = "columns: [{name: id, type: int}, {name: ssn, %s}]";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"drop: true", "mask: redact"})
    void statusAsksForAReplay(String hiding) throws IOException {
        RepairLake lake = RepairLake.of(folder, FEED.formatted("type: string"));
        lake.deliver("a.csv", "id,ssn\n1,SECRET\n").exits(0);
        lake.feed(FEED.formatted(hiding));
        lake.deliver("b.csv", "id,ssn\n2,SECRET\n").exits(hiding.startsWith("drop") ? 0 : 2);

        assertThat(lake.command("status").exits(3).out())
                .contains("still have values that the feed now masks or drops", "sluice replay --feed f");
        lake.command("replay").exits(0);
        lake.command("status").exits(0);
        assertThat(LakeSearch.find(lake.lake().out(), List.of("SECRET"))).isEmpty();
        assertThat(lake.command("replay").exits(0).out()).doesNotContain("Earlier rows replaced");
    }
}
