package dev.sluice.engine.hold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.input.Source;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.HeldException;
import dev.sluice.tests.support.Archives;
import dev.sluice.tests.support.OnEachStore;
import dev.sluice.tests.support.Place;
import dev.sluice.tests.support.Site;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Of several sources with the same bytes, exactly one is published, however their runs interleave. */
class DuplicateRaceTest {
    private static final String ROWS = "k,v\na,1\nb,2\n";

    @TempDir
    Path folder;

    private static boolean publishes(ParallelCalls.Call<?> run) throws IOException {
        try {
            run.make();
            return true;
        } catch (HeldException e) {
            return false;
        }
    }

    /** Makes every claim look old, so that the test need not wait for the stalled run. */
    private static void ageClaims(Site site) throws IOException {
        for (String key : site.keys("commits/_contents/")) {
            String aged = site.text(key).replaceAll("(\"atMillis\"\\s*:\\s*)\\d+", "$10");
            site.lake.put(key, aged.getBytes(StandardCharsets.UTF_8), Store.ANY);
        }
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void aRunThatStallsOrDiesAtAnyStepLeavesOneCopy(boolean dies, boolean replaces) throws IOException {
        for (int operations = 0; ; operations++) {
            Site site = new Site(Place.FOLDER, folder).feed("rates", Site.RATES);
            if (replaces) {
                site.deliver("rates/a.csv", "k,v\nold,0\n");
            }
            Source first = site.upload("rates/a.csv", ROWS);
            Source second = site.upload("rates/b.csv", ROWS);
            int[] left = {operations};
            boolean[] secondWon = {false};
            try {
                publishes(() -> site.watched("rates/a.csv", operation -> {
                    if (left[0]-- == 0) {
                        ageClaims(site);
                        secondWon[0] = publishes(() -> site.extract(second));
                    }
                    if (dies && left[0] < 0) {
                        throw new IOException("killed");
                    }
                }));
            } catch (IOException e) {
                assertThat(e).hasMessageContaining("killed");
            }
            if (left[0] >= 0) {
                break;
            }
            assertThat(site.rows("tables/")).as("at step %d", operations).containsOnlyOnce("a,1", "b,2");
            assertThat(publishes(() -> site.extract(first))).isNotEqualTo(secondWon[0]);
            assertThat(site.rows("tables/")).containsOnlyOnce("a,1", "b,2");
            assertThat(site.keys("failures/")).hasSize(1);
            site.checkAccounted();
        }
    }

    @OnEachStore
    void copiesThatArriveTogetherArePublishedOnce(Place place) throws Exception {
        Site site = new Site(place, folder).feed("rates", Site.RATES);
        List<Callable<Boolean>> runs = new ArrayList<>();
        for (int copy = 0; copy < 6; copy++) {
            Source source = site.upload("rates/" + copy + ".csv", ROWS);
            runs.add(() -> publishes(() -> site.extract(source)));
        }
        assertThat(race(runs)).containsOnlyOnce(true);
        assertThat(site.rows("tables/")).containsExactly("a,1", "b,2");
        assertThat(site.keys("failures/")).hasSize(5);
    }

    @OnEachStore
    void archivesThatOverlapAndArriveTogetherArePublishedOnce(Place place) throws Exception {
        Site site = new Site(place, folder).feed("rates", Site.RATES);
        List<Callable<Boolean>> runs = new ArrayList<>();
        for (int copy = 0; copy < 4; copy++) {
            String key = "rates/" + copy + ".zip";
            site.inbox.put(
                    key,
                    Archives.zip("own.csv", "k,v\nown," + copy + "\n", "a.csv", ROWS, "c.csv", "k,v\nc,3\n"),
                    Store.ANY);
            runs.add(() -> publishes(() -> site.extract(Site.source(site.inbox, key))));
        }
        assertThat(race(runs)).containsOnlyOnce(true);
        assertThat(site.rows("tables/")).hasSize(4).contains("a,1", "b,2", "c,3");
        site.checkAccounted();
    }

    private static List<Boolean> race(List<Callable<Boolean>> runs) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(runs.size());
        List<Boolean> published = new ArrayList<>();
        for (Future<Boolean> run : threads.invokeAll(runs)) {
            published.add(run.get());
        }
        threads.shutdown();
        return published;
    }
}
