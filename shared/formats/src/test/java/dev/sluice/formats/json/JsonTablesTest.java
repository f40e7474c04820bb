package dev.sluice.formats.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.piece.Tuning;
import dev.sluice.tests.support.ConversionSummary;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which tables, columns and types JSON gives. */
class JsonTablesTest extends JsonTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id':1,'to':{'city':'Bern'}}\n{'id':2,'to':null}\n",
                "\uFEFF\r\n{'id':1,'to':{'city':'Bern'}}\r\n\r\n  {'id':2} ",
                "{'id':1,'to':{'city':'Bern'}}\r{'id':2,'to':{}}",
                "[{'id':1,'to':{'city':'Bern'}},{'id':2}]",
                "[\n{'id':1,'to':{'city':'Bern'}},\n{'id':2}\n]\n",
                "{\n 'id': 1,\n 'to': {'city': 'Bern'}\n}\n{\n 'id': 2\n}",
                "{'id':1,'to':{'city':'Bern'}}{'id':2}"
            })
    void everyLayoutGivesTheSameRows(String json) throws IOException {
        assertThat(lake.run("{}", "file.txt", json.replace('\'', '"')).status()).isEqualTo(ConversionSummary.Status.OK);
        assertThat(types("feed")).containsExactly("id BIGINT", "to_city VARCHAR");
        assertThat(lake.query("select id || coalesce(to_city, '-') from {feed}"))
                .containsExactly("1Bern", "2-");
    }

    @Test
    void linksTheArraysOfAnEnvelope() throws IOException {
        run("{'page':1,'feed':[{'id':7,'tags':['a',null,''],'grid':[[1,2],[],[3]]},{'id':8,'tags':[]}],'next':'x'}");
        assertThat(
                        lake.query(
                                "select page || next || id from {feed_root} r join {feed} f on f._parent_id = r._id order by id"))
                .containsExactly("1x7", "1x8");
        assertThat(
                        lake.query(
                                "select id || coalesce(tags, '-') from {feed} f join {tags} t on t._parent_id = f._id order by t._id"))
                .containsExactly("7a", "7-", "7");
        assertThat(
                        lake.query(
                                "select count(value) from {grid} g left join {grid_item} i on i._parent_id = g._id group by g._id order by g._id"))
                .containsExactly("2", "0", "1");
    }

    @Test
    void anArrayWithinItselfIsOneTable() throws IOException {
        run("{'kids':[{'n':1,'kids':[{'n':2,'kids':[{'n':3,'kids':[]}]},{'n':4}]}]}");
        assertThat(
                        lake.query(
                                "select p.n || '>' || c.n || c._parent_table from {kids} p join {kids} c on c._parent_id = p._id order by c._id"))
                .containsExactly("1>2kids", "2>3kids", "1>4kids");
    }

    @Test
    void otherThingsUnderTheSameKeyAreAnotherTable() throws IOException {
        run("{'data':[{'id':'charge','amount':10,'refunds':{'data':[{'id':'refund','amount':4}]}}]}");
        assertThat(lake.query("select id || amount from {data}")).containsExactly("charge10");
        assertThat(lake.query("select id || amount from {refunds_data}")).containsExactly("refund4");
    }

    @Test
    void aListOfOrdersIsKeptApartFromTheirOwnRecursiveLists() throws IOException {
        run(
                "{'items':[{'id':1,'total':9,'city':'Bern','items':[{'id':2,'sku':'kit','items':[{'id':3,'sku':'bolt'}]}]}]}");
        assertThat(lake.query("select city from {items}")).containsExactly("Bern");
        assertThat(lake.query("select sku || _parent_table from {items_items} order by _id"))
                .containsExactly("kititems", "boltitems_items");
    }

    @Test
    void aTreeIsOneTableAtAnyDepthAndThroughObjects() throws IOException {
        run("{'kids':[" + "{'n':1,'more':{'kids':[".repeat(30) + "{'n':2,'leaf':true}" + "]}}".repeat(30) + "]}");
        assertThat(lake.query("select sum(n) || ' ' || count(leaf) || ' ' || count(_rescued) from {kids}"))
                .containsExactly("32 1 0");
    }

    @Test
    void numbersStayExact() throws IOException {
        run("""
            {'a':9223372036854775807,'b':12345678901234567890,'c':1.1,'d':1e5,'e':0.30000000000000004,'f':1E400,'g':'007','h':NaN}
            {'a':-1,'b':1,'c':1.10,'d':1.2345678901234568e-05,'e':2,'f':1,'g':'12','h':-Infinity}
            """);
        assertThat(types("feed"))
                .containsExactly(
                        "a BIGINT",
                        "b DECIMAL(38,0)",
                        "c DECIMAL(18,2)",
                        "d DOUBLE",
                        "e DECIMAL(38,18)",
                        "f VARCHAR",
                        "g VARCHAR",
                        "h DOUBLE");
        assertThat(lake.query("select concat_ws(' ', a, b, c, d, e, f, g, h) from {feed}"))
                .containsExactly(
                        "9223372036854775807 12345678901234567890 1.10 100000.0 0.300000000000000040 1E400 007 nan",
                        "-1 1 1.10 1.2345678901234568e-05 2.000000000000000000 1 12 -inf");
        run("{'c':1.234}\n{'a':1.5}\n{'d':9007199254740993}\n{'a':2.0}");
        assertThat(lake.query("select _column from {!feed} order by _line")).containsExactly("c", "a", "d");
    }

    @Test
    void readsDatesFromStrings() throws IOException {
        run("{'d':'2025-01-31','i':'2025-01-31T10:00:00+02:00','b':'true','e':''}\n{'d':null,'e':'2025-01-31'}");
        assertThat(types("feed"))
                .containsExactly("d DATE", "i TIMESTAMP WITH TIME ZONE", "i_offset VARCHAR", "b VARCHAR", "e VARCHAR");
    }

    @Test
    void rescuesChangedTypesAndDuplicateKeys() throws IOException {
        ConversionSummary result = run("""
            {'n':1,'o':{'x':1},'s':'a','s':'b'}
            {'n':'2','o':[1, 2],'s':'\\ud83d'}
            {'n':3,'o':{'x':2},'o':{'x':3},'n':null}
            {'n':{'v':4}}
            """);
        assertThat(rescued("feed"))
                .containsExactly("/s=b", "/n=2", "/o=[1, 2]", "/s=\\ud83d", "/o={\"x\":3}", "/n=null", "/n={\"v\":4}");
        assertThat(result.drift()).contains("changed type: /n", "duplicate key: /s");
        assertThat(lake.query("select n from {feed} where n is not null")).containsExactly("1", "3");
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 1 << 20})
    void anObjectInPlaceOfAnArrayOfSuchObjectsIsItsOnlyItem(int pieceBytes) throws IOException {
        lake.tuned(Tuning.forThreads(2).withPieceBytes(pieceBytes));

        ConversionSummary result = run("""
            [{'id':1,'line':{'gift':true,'sku':'a','n':1,'tax':{'rate':7}}},
             {'id':2,'line':[{'sku':'b','n':2,'tax':[{'rate':8},{'rate':9}]},{'sku':'c'}]},
             {'line':{'sku':'d','n':4},'id':3},
             {'id':4,'line':{}}]
            """);

        assertThat(result.drift()).isEmpty();
        assertThat(types("feed")).containsExactly("id BIGINT", "_id VARCHAR");
        assertThat(lake.query("select id, sku, gift, rate from {feed} f join {line} l on l._parent_id = f._id"
                        + " left join {tax} t on t._parent_id = l._id order by l._id, t._id"))
                .containsExactly("1|a|true|7", "2|b|NULL|8", "2|b|NULL|9", "2|c|NULL|NULL", "3|d|NULL|NULL");
    }

    @Test
    void aTreeMayHaveLoneItemsAtAnyDepth() throws IOException {
        run(
                "{'kid':[{'n':1,'kid':{'n':2,'kid':[{'n':3,'kid':{'n':4,'kid':{'n':5}}},{'n':6}]}},{'n':7,'kid':[{'n':8},{'n':9}]}]}");

        assertThat(lake.query(
                        "select p.n || '>' || c.n from {kid} p join {kid} c on c._parent_id = p._id order by c._id"))
                .containsExactly("1>2", "2>3", "3>4", "4>5", "2>6", "7>8", "7>9");
    }

    @Test
    void anythingElseInPlaceOfAnArrayIsRescued() throws IOException {
        ConversionSummary result = run("""
            {'line':[{'sku':'a'}],'tag':['x']}
            {'line':[{'sku':'b'}],'tag':['y']}
            {'line':{'error':{'sku':null}},'tag':'z'}
            """);

        assertThat(result.drift()).containsExactly("changed type: /line", "changed type: /tag");
        assertThat(rescued("feed")).containsExactly("/line={\"error\":{\"sku\":null}}", "/tag=z");
        assertThat(lake.query("select sku from {line}")).containsExactly("a", "b");
    }

    @Test
    void emptyValuesDoNotDecideAKeysKind() throws IOException {
        run("{'to':[],'n':{},'p':''}\n{'to':[],'n':{},'p':''}\n{'to':{'city':'Bern'},'n':5,'p':7}");

        assertThat(lake.query("select to_city, n, p from {feed}"))
                .containsExactly("NULL|NULL|NULL", "NULL|NULL|NULL", "Bern|5|7");
        assertThat(rescued("feed")).containsExactly("/n={}", "/p=", "/n={}", "/p=");
    }

    @Test
    void rescuesARecordOfAnotherKind() throws IOException {
        assertThat(run("{'n':1}\n{'n':2}\n12\n").drift()).containsExactly("changed type: a whole record");
        assertThat(rescued("feed")).containsExactly("=12");
    }

    @Test
    void keysThatAreDataBecomeRows() throws IOException {
        run(IntStream.range(0, 3000)
                .mapToObj(i -> "{'id':" + i + ",'days':{'2025-01-0" + (1 + i % 3) + "':{'n':1}},'by':{'u" + i + "':" + i
                        + "},'k" + i + "':'x'}\n")
                .collect(Collectors.joining()));
        assertThat(types("feed")).containsExactly("id BIGINT", "_id VARCHAR");
        assertThat(
                        lake.query(
                                "select count(*) from {feed} f join {by} b on b._parent_id = f._id and key = 'u' || id and value = id"))
                .containsExactly("3000");
        assertThat(lake.query("select key || ' ' || sum(n) from {days} group by key order by key limit 1"))
                .containsExactly("2025-01-01 1000");
        assertThat(lake.query("select count(distinct key) from {feed_entry}")).containsExactly("3000");
    }

    @Test
    void aFewObjectsOfOneShapeUnderIdsBecomeRows() throws IOException {
        run("""
            {'users':{'-Mx1':{'age':1},'-Mx2':{'age':2},'-Mz7':{'age':3,'vip':true},'-Na4':{'age':4}},
             'sides':{'top':{'px':1},'left':{'px':2},'bottom':{'px':3},'right':{'px':4}}}
            """);
        assertThat(lake.query("select key, age from {users}")).containsExactly("-Mx1|1", "-Mx2|2", "-Mz7|3", "-Na4|4");
        assertThat(lake.query("select sides_top_px, sides_right_px from {feed}"))
                .containsExactly("1|4");
    }

    @Test
    void aWideRecordKeepsItsColumns() throws IOException {
        run(IntStream.range(0, 300).mapToObj(i -> "'c" + i + "':" + i).collect(Collectors.joining(",", "{", "}")));
        assertThat(types("feed")).hasSize(300);
    }

    @Test
    void anyKeyCanBeAColumn() throws IOException {
        assertThat(run("{'':1,'*':2,'a/b':3,'~0}':4,'A':5,'a':6,'_id':7,'../x':[8]}")
                        .drift())
                .isEmpty();
        assertThat(lake.query("select concat(*columns(* exclude (_id, _source, _rescued))) from {feed}"))
                .containsExactly("1234567");
        assertThat(lake.query("select \"../x\" from {x}")).containsExactly("8");
    }

    @Test
    void amendsTablesAndColumns() throws IOException {
        ConversionSummary result = run(
                """
            tables:
              feed: {drop: true}
              rows:
                name: people
                columns: [{name: id, from: [id, key], type: long}, {from: to/pin, drop: true}]
            """,
                "{'n':1,'rows':[{'id':'5','to':{'pin':9,'town':'a'}},{'id':'6','to':{'town':'b'},'to':{'pin':9}}]}");
        assertThat(types("people")).containsExactly("id BIGINT", "to_town VARCHAR", "_id VARCHAR");
        assertThat(rescued("people")).containsExactly("/rows/to=(withheld)");
        assertThat(result.ignored()).isEqualTo(2);
    }

    @Test
    void followsTheSettingForUnknownKeys() throws IOException {
        String feed = "json: {fields: [{path: /a, column: a}]}\nunknown: ";
        String json = "{'a':{'k': [1]},'b':{'c':[1,2]},'d':null,'e':[]}";
        assertThat(run(feed + "rescue", json).drift()).containsExactly("unknown key: /b");
        assertThat(rescued("feed")).containsExactly("/b={\"c\":[1,2]}");
        assertThat(lake.query("select a from {feed}")).containsExactly("{\"k\": [1]}");
        assertThat(run(feed + "ignore", json).ignored()).isEqualTo(2);
        assertFails(feed + "fail", json, "unknown key: /b");
        assertFails(feed + "rescue", "{'error':'too many requests'}", "none of the feed's keys");
    }
}
