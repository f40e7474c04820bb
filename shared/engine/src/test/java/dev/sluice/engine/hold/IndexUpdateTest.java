package dev.sluice.engine.hold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.piece.Progress;
import dev.sluice.core.piece.Tuning;
import dev.sluice.engine.fault.HeldException;
import dev.sluice.engine.run.Extractor;
import dev.sluice.tests.support.Places;
import dev.sluice.tests.support.Site;
import dev.sluice.tests.support.WatchedStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A change of settings in a feed with more sources than one batch holds. */
class IndexUpdateTest {
    private static final int SOURCES = 300;

    private static final Progress OUT_OF_TIME = offset -> {
        throw new IOException("out of time");
    };

    private final List<String> receiptsRead = new ArrayList<>();
    private Site site;

    @BeforeEach
    void publish(@TempDir Path folder) throws IOException {
        site = new Site(Places.underTest().get(0), folder).feed("rates", Site.RATES + "duplicates: keep");
        for (int i = 0; i < SOURCES; i++) {
            site.deliver("rates/old-" + (1000 + i) + ".csv", rows(i));
        }
    }

    private static String rows(int source) {
        return "k,v\na," + source + "\n";
    }

    private void deliver(String key, int source, Progress progress) throws IOException {
        WatchedStore lake = new WatchedStore(site.lake, operation -> {
            if (operation.startsWith("get receipts/rates/old-")) {
                receiptsRead.add(operation);
            }
        });
        Extractor extractor = new Extractor(lake, Tuning.forThreads(1));
        extractor.extract(
                site.upload(key, rows(source)), () -> extractor.feeds().route(key), progress);
    }

    @Test
    void theNextRunGoesOnWhereOneRanOutOfTime() throws IOException {
        site.feed("rates", Site.RATES);
        assertThatThrownBy(() -> deliver("rates/new.csv", SOURCES, OUT_OF_TIME)).hasMessage("out of time");
        assertThat(receiptsRead).hasSizeBetween(1, SOURCES - 1);
        assertThat(site.rows("tables/")).hasSize(SOURCES);
        assertThat(site.keys("failures/")).isEmpty();

        deliver("rates/new.csv", SOURCES, Progress.NONE);
        deliver("rates/newer.csv", SOURCES + 1, Progress.NONE);
        assertThat(receiptsRead).hasSize(SOURCES).doesNotHaveDuplicates();
        for (int source = 0; source <= SOURCES; source += 20) {
            site.held("rates/copy.csv", rows(source));
        }
        assertThat(site.rows("tables/")).hasSize(SOURCES + 2);
    }

    @Test
    void aFurtherChangeStartsFromTheFirstReceiptAgain() throws IOException {
        site.feed("rates", Site.RATES + "match: '{folder}/*'");
        assertThatThrownBy(() -> deliver("rates/new.csv", SOURCES, OUT_OF_TIME)).hasMessage("out of time");

        site.feed("rates", Site.RATES);
        for (int source : List.of(0, SOURCES - 1)) {
            assertThatThrownBy(() -> deliver("rates/copy.csv", source, Progress.NONE))
                    .isInstanceOf(HeldException.class);
        }
        assertThat(site.rows("tables/")).hasSize(SOURCES);
    }
}
