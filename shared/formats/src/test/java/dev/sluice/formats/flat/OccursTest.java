package dev.sluice.formats.flat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Groups that repeat within a record, and fields that share their bytes. */
class OccursTest extends FlatTest {
    private static final String NESTED = """
            fixed: {}
            records:
              - table: top
                columns: [{name: n, width: 1, type: int}, {name: tail, start: 10, width: 2}]
              - table: outer
                parent: top
                occurs: {start: 2, times: 2, dependingOn: n}
                columns: [{name: m, width: 1, type: int}, {name: mark, start: 4, width: 1}]
              - table: inner
                parent: outer
                occurs: {start: 2, times: 2, dependingOn: m}
                columns: [{name: v, width: 1}]
            """;
    private static final String JOINED = """
            select tail, o._index, mark, i._index, v from {top} t
            join {outer} o on o._parent_id = t._id join {inner} i on i._parent_id = o._id order by i._id
            """;
    private static final String ALTERNATIVES = """
            fixed: {}
            columns:
              - {name: kind, width: 1}
              - {name: text, start: 2, width: 3, when: {column: kind, equals: T}}
              - {name: unit, start: 2, width: 1, when: {column: kind, equals: N}}
              - {name: grams, start: 3, width: 2, type: int, when: [{column: kind, equals: N}, {column: unit, equals: g}]}
            """;

    @Test
    void whatFollowsAGroupMovesUp() throws IOException {
        run(NESTED, "21a!2bc?T1\n0T2\n11d.T3\n");

        assertThat(lake.query(JOINED)).containsExactly("T1|1|!|1|a", "T1|2|?|1|b", "T1|2|?|2|c", "T3|1|.|1|d");
        assertThat(lake.query("select tail from {top}")).containsExactly("T1", "T2", "T3");
    }

    @Test
    void unusedItemsOfAPaddedGroupKeepTheirSpace() throws IOException {
        run(NESTED.replaceAll("(dependingOn: .)", "$1, padded: true"), "11ax!junkT1\n");

        assertThat(lake.query(JOINED)).containsExactly("T1|1|!|1|a");
    }

    @Test
    void whatFollowsAnUnpaddedColumnMovesUp() throws IOException {
        String feed = """
                fixed: {}
                records:
                  - table: top
                    columns:
                      - {name: n, width: 1, type: int}
                      - {name: title, width: 3, lengthColumn: n, padded: false}
                      - {name: m, width: 1, type: int}
                      - {name: tail, start: 14, width: 2}
                  - table: item
                    parent: top
                    occurs: {start: 6, times: 2, dependingOn: m}
                    columns: [{name: word, width: 3, lengthColumn: n, padded: false}, {name: mark, width: 1}]
                """;
        run(feed, "2ab2cd!ef?T1\n01.T2\n4abcd0T3\n3abc1de\n3xyz0T5\n");
        assertThat(lake.query("select title, tail from {top}")).containsExactly("ab|T1", "NULL|T2", "xyz|T5");
        assertThat(lake.query("select word, mark from {item}")).containsExactly("cd|!", "ef|?", "NULL|.");
        assertThat(lake.query("select _line, _code from {!top}")).containsExactly("3|malformed-row", "4|short-row");
        assertFails(feed.replaceFirst("lengthColumn: n", "lengthColumn: m"), "", "line 6", "comes after it");
        assertFails(feed.replaceFirst("lengthColumn: n, ", ""), "", "'padded' is for a column with 'lengthColumn'");
    }

    @Test
    void onlyTheAlternativeThatARecordHoldsIsRead() throws IOException {
        assertThat(rows(ALTERNATIVES, "Tg12\nNg34\nX   \nXabc\nNk56\n"))
                .containsExactly("T|g12|NULL|NULL", "N|NULL|g|34", "X|NULL|NULL|NULL");
        assertThat(lake.query(REJECTS)).containsExactly("4|malformed-row|Xabc", "5|malformed-row|Nk56");
    }

    @Test
    void aRejectDoesNotShowADroppedValueOfItsItems() throws IOException {
        run(
                NESTED.replace("{name: tail,", "{name: tail, type: int,")
                        .replace("{name: v, width: 1}", "{name: v, width: 1, drop: true}"),
                "11s.T1\n11s.12\n");

        assertThat(lake.query("select _line, _raw from {!top}")).containsExactly("1|NULL");
    }

    @Test
    void aShortRowIsNotPaddedInsideABinaryField() throws IOException {
        String feed =
                "fixed: {shortRows: pad}\ncolumns: [{name: a, width: 1}, {name: b, width: 2, type: int, storage: binary}]";

        assertThat(rows(feed, "x\1\2\ny\1")).containsExactly("x|258");
        assertThat(lake.query("select _line, _code from {!feed}")).containsExactly("2|short-row");
    }

    @Test
    void refusesWhatCannotBeFollowed() {
        assertFails(NESTED.replace("dependingOn: n", "dependingOn: tail"), "", "line 7", "comes after it");
        assertFails(NESTED.replace("dependingOn: m", "dependingOn: mm"), "", "no column 'mm'");
        assertFails(NESTED.replace("times: 2, dependingOn: n", "times: 2000000"), "", "at most 4 MB");
        assertFails(ALTERNATIVES.replace("width: 1}", "width: 1, type: int}"), "", "'T' is not a whole number");
    }
}
