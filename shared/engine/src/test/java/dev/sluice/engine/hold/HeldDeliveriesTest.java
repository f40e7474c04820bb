package dev.sluice.engine.hold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.sluice.core.input.Source;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.DismissedException;
import dev.sluice.engine.fault.HeldException.Reason;
import dev.sluice.engine.run.Replay;
import dev.sluice.engine.run.Retraction;
import dev.sluice.tests.support.OnEachStore;
import dev.sluice.tests.support.Place;
import dev.sluice.tests.support.Places;
import dev.sluice.tests.support.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A delivery that looks like an accident changes nothing until the user decides. */
class HeldDeliveriesTest {
    private static final String KEY = "rates/a.csv";
    private static final String COPY = "rates/a (1).csv";
    private static final String MONDAY = "k,v\na,1\nb,2\nc,3\nd,4\n";
    private static final String TUESDAY = "k,v\ne,5\nf,6\ng,7\n";
    private static final List<String> MONDAYS_ROWS = List.of("a,1", "b,2", "c,3", "d,4");

    @TempDir
    Path folder;

    private Site monday(Place place) throws IOException {
        Site site = new Site(place, folder).feed("rates", Site.RATES);
        site.deliver(KEY, MONDAY);
        return site;
    }

    private static void replay(Site site) throws IOException {
        new Replay(site.extractor, Places::find)
                .run(
                        site.extractor.feeds().named("rates"),
                        result -> assertThat(result.problem()).isNull());
    }

    static Stream<Arguments> accidents() {
        return Places.withEach(
                arguments("a (1).csv", "k,v;a,1;b,2;c,3;d,4;", "duplicate", "removes 0 rows", "duplicates: keep", 8),
                arguments("old/a.csv", "k,v;a,1;b,2;c,3;d,4;", "duplicate", "removes 0 rows", "duplicates: keep", 8),
                arguments("a.csv", "", "shrinks", "removes 4 rows", "allowShrink: true", 0),
                arguments("a.csv", "k,v;", "shrinks", "removes 4 rows", "allowShrink: true", 0),
                arguments("a.csv", "k,v;a,1;b,x;c,x;d,x;", "shrinks", "3 rows rejected", "allowShrink: true", 1),
                arguments("a.csv", "k,v;e,5;f,6;g,7;", "unrelated", "removes 4 rows", "delivery: replace", 3),
                arguments("a.csv", "k,v;e,5;f,6;g,7;", "unrelated", "removes 4 rows", "delivery: append", 7));
    }

    @Tag(OnEachStore.TAG)
    @ParameterizedTest
    @MethodSource("accidents")
    void anAccidentIsHeldUntilTheFeedAllowsIt(
            Place place, String name, String lines, String reason, String evidence, String setting, int rows)
            throws IOException {
        Site site = monday(place);
        assertThat(site.held("rates/" + name, lines.replace(';', '\n')))
                .hasMessageContainingAll(evidence, setting, "--accept", "\"accept\": true");
        assertThat(site.rows("tables/")).isEqualTo(MONDAYS_ROWS);
        assertThat(site.text(site.keys("failures/").get(0)).replace(" ", ""))
                .contains("\"error\":\"held\"", "\"reason\":\"" + reason + "\"");
        assertThat(site.holdStates()).containsExactly(Holds.State.HELD);
        assertThat(place.staged(site.lakeAddress)).isZero();

        site.feed("rates", Site.RATES + setting).extract(Site.source(site.inbox, "rates/" + name));
        assertThat(site.rows("tables/")).hasSize(rows);
        assertThat(site.holdStates()).isEmpty();
        site.checkAccounted();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            duplicates: keep         | ''                       | false
            duplicates: keep         | ''                       | true
            key: [k]                 | ''                       | false
            delivery: snapshot       | ''                       | false
            delivery: snapshot       | ''                       | true
            ''                       | match: '{folder}/*'      | false
            match: '{folder}/*'      | ''                       | false
            match: 'rates/{part}'    | match: '{part}/*'        | false
            """)
    void aFileIsKnownWhateverSettingsItWasPublishedWith(String before, String after, boolean goneAndReplayed)
            throws IOException {
        Site site = new Site(Places.underTest().get(0), folder).feed("rates", Site.RATES + before);
        site.deliver(KEY, MONDAY);
        site.feed("rates", Site.RATES + after);
        if (goneAndReplayed) {
            site.inbox.delete(KEY, Store.ANY);
            replay(site);
        }
        assertThat(site.held(COPY, MONDAY).heldFor()).isEqualTo(Reason.DUPLICATE);
        assertThat(site.holdStates()).containsExactly(Holds.State.HELD);
        assertThat(site.rows("tables/")).hasSize(4);
    }

    @Test
    void aFileIsKnownAfterTheSettingsHaveChangedAndChangedBack() throws IOException {
        Site site = monday(Places.underTest().get(0));
        replay(site.feed("rates", Site.RATES + "duplicates: keep"));
        assertThat(site.feed("rates", Site.RATES).held(COPY, MONDAY).heldFor()).isEqualTo(Reason.DUPLICATE);
    }

    @Test
    void addedCapturesTellAFileFromItsCopy() throws IOException {
        Site site = monday(Places.underTest().get(0)).feed("rates", Site.RATES + "match: 'rates/{part}'");
        site.deliver(COPY, MONDAY);
        assertThat(site.rows("tables/")).hasSize(8);
    }

    @OnEachStore
    void acceptingAppliesToOneVersionAndSurvivesReplay(Place place) throws IOException {
        Site site = monday(place);
        site.held(COPY, MONDAY);
        new Holds(site.lake).accept("rates", Site.source(site.inbox, COPY));
        site.extract(Site.source(site.inbox, COPY));
        assertThat(site.deliver(COPY, MONDAY).unchanged()).isTrue();
        for (String change : List.of("maxRejects: 9", "delivery: append", "maxRejects: 8")) {
            replay(site.feed("rates", Site.RATES + change));
            assertThat(site.rows("tables/")).hasSize(8);
        }
        assertThat(site.keys("failures/")).isEmpty();
        assertThat(site.keys("commits/_holds/")).isEmpty();

        new Retraction(site.lake).retract(site.inbox.address(KEY), null);
        assertThat(site.held("rates/third.csv", MONDAY)).hasMessageContaining(COPY);
        assertThat(site.held(COPY, TUESDAY).heldFor()).isEqualTo(Reason.UNRELATED);
    }

    @OnEachStore
    void retractingDismissesTheHeldVersionAloneAndForGood(Place place) throws IOException {
        Site site = monday(place);
        site.held(KEY, TUESDAY);
        assertThat(new Retraction(site.lake).retract(site.inbox.address(KEY), null))
                .isEmpty();
        Source dismissed = Site.source(site.inbox, KEY);
        assertThatThrownBy(() -> site.extract(dismissed)).isInstanceOf(DismissedException.class);
        replay(site);
        assertThat(site.rows("tables/")).isEqualTo(MONDAYS_ROWS);
        assertThat(site.keys("failures/")).isEmpty();
        assertThat(site.holdStates()).isEmpty();

        new Holds(site.lake).accept("rates", dismissed);
        site.extract(dismissed);
        assertThat(site.rows("tables/")).containsExactly("e,5", "f,6", "g,7");
    }

    @OnEachStore
    void aDuplicateIsFreedWhenItsTwinIsRetractedOrReplaced(Place place) throws IOException {
        Site site = monday(place);
        site.held(COPY, MONDAY);
        site.inbox.delete(KEY, Store.ANY);
        new Retraction(site.lake).retract(site.inbox.address(KEY), null);
        assertThat(site.holdStates()).containsExactly(Holds.State.FREED);
        site.extract(Site.source(site.inbox, COPY));
        assertThat(site.rows("tables/")).isEqualTo(MONDAYS_ROWS);

        site.held(KEY, MONDAY);
        site.deliver(COPY, MONDAY + "e,5\n");
        site.extract(Site.source(site.inbox, KEY));
        assertThat(site.rows("tables/")).hasSize(9);
        assertThat(site.keys("failures/")).isEmpty();
        assertThat(site.keys("commits/_contents/")).hasSize(2);
    }

    @Test
    void whatIsNoAccidentIsNotHeld() throws IOException {
        Site site = new Site(Places.underTest().get(0), folder).feed("rates", Site.RATES + "match: 'rates/{region}/*'");
        site.deliver("rates/north/a.csv", MONDAY);
        site.deliver("rates/south/a.csv", MONDAY);
        assertThat(site.held("rates/south/b.csv", MONDAY)).hasMessageContaining("south/a.csv");
        site.deliver("rates/north/empty.csv", "k,v\n");
        site.deliver("rates/north/empty too.csv", "k,v\n");
        site.deliver("rates/north/a.csv", "k,v\na,1\nb,2\n");
        site.deliver("rates/north/a.csv", TUESDAY);
        assertThat(site.rows("tables/")).hasSize(7);
    }

    @Test
    void aReplayOfPublishedBytesMayRejectMostRows() throws IOException {
        Site site = new Site(Places.underTest().get(0), folder).feed("rates", Site.RATES.replace("int", "string"));
        site.deliver(KEY, "k,v\na,1\nb,x\nc,y\nd,z\n");
        replay(site.feed("rates", Site.RATES));
        assertThat(site.rows("tables/")).containsExactly("a,1");
    }

    @Test
    void aHeldFileWritesNeitherPinNorSchema() throws IOException {
        Site site = new Site(Places.underTest().get(0), folder);
        site.deliver(KEY, MONDAY);
        site.lake.delete("feeds/rates.inferred.yaml", Store.ANY);
        String schema = site.text("commits/_schemas/rates.json");
        assertThat(site.held(KEY, "x,y\n1,a\n2,b\n3,c\n").heldFor()).isEqualTo(Reason.UNRELATED);
        assertThat(site.keys("feeds/")).isEmpty();
        assertThat(site.text("commits/_schemas/rates.json")).isEqualTo(schema);
    }
}
