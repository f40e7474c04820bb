package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.support.CommandRun;
import dev.sluice.tests.support.Sql;
import dev.sluice.tests.support.TestLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lake remembers the feed that it was rebuilt with, and no command goes back to an older one silently. */
class RememberedFeedTest {
    private static final String NUMBERS = "columns: [{name: id, type: int}, {name: code, type: int}]\n";
    private static final String TEXT =
            "# Codes have letters.\n" + NUMBERS.replace("code, type: int", "code, type: string");
    private static final String XSD = """
            <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">%s
              <xs:element name="all"><xs:complexType><xs:sequence>
                <xs:element name="item" maxOccurs="unbounded"><xs:complexType>
                  <xs:attribute name="code" type="%s"/>
                </xs:complexType></xs:element>
              </xs:sequence></xs:complexType></xs:element>
            </xs:schema>""";

    @TempDir
    Path folder;

    private TestLake lake;

    @BeforeEach
    void writeFiles() throws IOException {
        lake = new TestLake(folder);
        lake.write("in/a.csv", "id,code\n1,10\n2,20\n");
        lake.write("in/b.csv", "id,code\n3,30\n4,40\n5,X5\n");
        lake.write("a.xml", "<all><item code='007'/></all>");
        lake.write("old/p.yaml", NUMBERS);
        lake.write("new/p.yaml", TEXT);
    }

    @Test
    void replaysAndRunsByNameUseTheFeedOfTheLastReplay() throws IOException {
        sluice("run ./in/a.csv --name p").exits(0);
        sluice("run ./in/b.csv --name p").exits(3);

        assertThat(sluice("replay --feed ./new/p.yaml").exits(0).err()).contains("Stored the feed as", "feeds/p.yaml");
        assertThat(sluice("replay --feed p").exits(0).out()).contains("2 already published");
        lake.write("in/c.csv", "id,code\n6,Y6\n");
        sluice("run ./in/c.csv --name p").exits(0);

        assertThat(codes()).containsExactly("10", "20", "30", "40", "X5", "Y6");
        assertThat(lake.out().resolve("feeds/p.yaml")).hasContent(TEXT);
    }

    @Test
    void theVersionBeforeIsKeptAndCanBeReplayed() throws IOException {
        lake.write("out/feeds/p.yml", NUMBERS);
        sluice("run ./in --feed p").exits(3);

        assertThat(sluice("replay --feed ./new/p.yaml").exits(0).err()).contains("kept as", "feeds/p.yml.1");
        assertThat(sluice("replay --feed ./new/p.yaml").exits(0).err()).isEmpty();
        assertThat(lake.out().resolve("feeds/p.yml.1")).hasContent(NUMBERS);
        assertThat(codes()).hasSize(5);

        sluice("replay --feed ./out/feeds/p.yml.1 --name p").exits(3);
        assertThat(lake.out().resolve("feeds/p.yml.2")).hasContent(TEXT);
        sluice("run ./in --feed ./old/p.yaml").exits(3);
        sluice("run ./in --feed ./new/p.yaml").exits(2);
    }

    @Test
    void aSupersededFileIsRefusedAndAnEditedOneIsNot() throws IOException {
        sluice("run ./in/b.csv --feed ./old/p.yaml").exits(3);
        sluice("replay --feed ./new/p.yaml").exits(0);

        assertThat(sluice("run ./in/b.csv --feed ./old/p.yaml").exits(2).err())
                .contains(
                        "is superseded",
                        "- columns: {\"name\":\"code\",\"type\":\"int\"}",
                        "+ columns: {\"name\":\"code\",\"type\":\"string\"}")
                .doesNotContain("\"id\"");
        sluice("run ./in/b.csv --feed ./old/p.yaml --encoding UTF-8").exits(2);
        assertThat(codes()).containsExactly("30", "40", "X5");

        assertThat(sluice("run ./in/b.csv --feed ./new/p.yaml").exits(0).out()).contains("already published");
        sluice("run ./in/b.csv --feed ./new/p.yaml --encoding UTF-8").exits(0);
        lake.write("new/p.yaml", TEXT + "maxRejects: 1\n");
        sluice("run ./in/a.csv --feed ./new/p.yaml").exits(0);
        assertThat(sluice("replay --feed p").exits(2).err()).contains("new/p.yaml");
    }

    @Test
    void theNameAloneIsRefusedWhileResultsNeedAFeedFile() throws IOException {
        sluice("run ./in/a.csv --name p").exits(0);
        sluice("run ./in/b.csv --name p").exits(3);
        sluice("retract ./in/a.csv").exits(0);
        sluice("run ./in/b.csv --feed ./new/p.yaml").exits(0);

        for (String line : List.of("replay --feed p", "replay --name p --encoding UTF-8", "run ./in/b.csv --name p")) {
            assertThat(sluice(line).exits(2).err()).contains("made with --feed", "new/p.yaml");
        }
        assertThat(codes()).containsExactly("30", "40", "X5");

        sluice("retract ./in/b.csv").exits(0);
        sluice("run ./in/a.csv --name p").exits(0);
    }

    @Test
    void aFeedThatTheUserPutsIntoTheLakeCountsAsTheNewest() throws IOException {
        sluice("run ./in --feed ./old/p.yaml").exits(3);
        lake.write("out/feeds/p.yaml", TEXT);

        sluice("replay --feed p").exits(0);

        assertThat(codes()).hasSize(5);
        sluice("run ./in --feed ./old/p.yaml").exits(2);
    }

    @Test
    void optionsAreNotDroppedByAReplayAndAreStoredByOne() {
        sluice("run ./in/a.csv --name p --format csv --encoding ISO-8859-1").exits(0);

        assertThat(sluice("replay --feed p").exits(2).err()).contains("--encoding ISO-8859-1 --format csv");
        sluice("replay --feed p --format csv --encoding ISO-8859-1").exits(0);
        assertThat(sluice("replay --feed p").exits(0).out()).contains("already published");

        assertThat(Sql.rows("select code from '" + lake.out() + "/tables/p/p/*.csv'"))
                .containsExactly("10", "20");
    }

    @Test
    void aSchemaIsStoredWithoutChangingAnotherFeeds() throws IOException {
        String numbers = XSD.formatted("", "xs:int");
        lake.write("old/s.xsd", numbers);
        lake.write("new/s.xsd", XSD.formatted("", "xs:string"));
        sluice("run ./a.xml --name x --xsd ./old/s.xsd").exits(0);
        sluice("replay --name x --xsd ./old/s.xsd").exits(0);

        sluice("replay --feed x --xsd ./new/s.xsd").exits(0);

        assertThat(lake.out().resolve("feeds/s.xsd")).hasContent(numbers);
        assertThat(sluice("run ./a.xml --name x --xsd ./new/s.xsd").exits(0).out())
                .contains("already published");
        assertThat(sluice("run ./a.xml --name x --xsd ./old/s.xsd").exits(2).err())
                .contains("is superseded");
        Files.delete(folder.resolve("new/s.xsd"));
        assertThat(rebuiltByName("x")).containsExactly("007");
    }

    @Test
    void schemasOutsideTheFeedsFolderAreStoredToo() throws IOException {
        Path types = lake.write("common/types.xsd", """
                <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
                  <xs:simpleType name="code"><xs:restriction base="xs:string"/></xs:simpleType>
                </xs:schema>""");
        lake.write("new/s.xsd", XSD.formatted("<xs:include schemaLocation='../common/types.xsd'/>", "code"));
        lake.write("new/x.yaml", "xml: {schema: s.xsd}\n");
        sluice("run ./a.xml --feed ./new/x.yaml").exits(0);

        sluice("replay --feed ./new/x.yaml").exits(0);

        Files.delete(types);
        assertThat(rebuiltByName("x")).containsExactly("007");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSchemaThatIsImportedWithoutALocationIsStoredAndFoundAgain(boolean besideOthers) throws IOException {
        Path types = lake.write("new/types.xsd", """
                <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:types">
                  <xs:simpleType name="code"><xs:restriction base="xs:string"/></xs:simpleType>
                </xs:schema>""");
        lake.write(
                "new/s.xsd",
                XSD.formatted("<xs:import namespace='urn:types'/>", "t:code")
                        .replaceFirst("<xs:schema ", "<xs:schema xmlns:t='urn:types' "));
        if (besideOthers) {
            lake.write("out/feeds/other.xsd", Files.readString(types).replace("xs:string", "xs:int"));
        }
        sluice("run ./a.xml --name x --xsd ./new/s.xsd").exits(0);

        sluice("replay --name x --xsd ./new/s.xsd").exits(0);

        Files.delete(types);
        assertThat(rebuiltByName("x")).containsExactly("007");
    }

    @Test
    void aDtdThatTheReplayReadsIsStored() throws IOException {
        lake.write("a.xml", "<!DOCTYPE all SYSTEM 'all.dtd'><all><item code='&c;'/><item code='B'/></all>");
        Path dtd = lake.write("new/all.dtd", "<!ENTITY c 'A'>");
        lake.write("new/x.yaml", "xml: {honorDTD: true}\n");
        sluice("run ./a.xml --name x").exits(1);

        sluice("replay --feed ./new/x.yaml").exits(0);

        Files.delete(dtd);
        assertThat(rebuiltByName("x")).containsExactly("A", "B");
    }

    @Test
    void aWrongReplayStoresNothing() throws IOException {
        sluice("replay --feed ./new/p.yaml").exits(2);
        sluice("run ./in/a.csv --name p").exits(0);
        lake.write("new/p.yaml", "xml: {schema: missing.xsd, root: all}\n");

        assertThat(sluice("replay --feed ./new/p.yaml").exits(2).err()).contains("missing.xsd");

        assertThat(lake.out().resolve("feeds/p.yaml")).doesNotExist();
    }

    @Test
    void aFeedInTheLakeThatHasNoPinYetTakesSeveralFiles() throws IOException {
        lake.write("out/feeds/p.yaml", "names: snake\n");

        sluice("run ./in --feed p").exits(0);

        assertThat(codes()).containsExactly("10", "20", "30", "40", "X5");
    }

    /** Deletes a feed's items, so that a replay by its name has to read the source, and gives their codes. */
    private List<String> rebuiltByName(String feed) throws IOException {
        try (Stream<Path> objects = Files.list(lake.out().resolve("tables/" + feed + "/item"))) {
            for (Path object : objects.toList()) {
                Files.delete(object);
            }
        }
        sluice("replay --feed " + feed).exits(0);
        return lake.query("select code from {item}");
    }

    private List<String> codes() {
        return lake.query("select code from {p} order by id");
    }

    /** Runs a command in which "./" stands for the test's folder. */
    private CommandRun sluice(String line) {
        return CommandRun.sluice(Stream.of((line + " --out ./out").split(" "))
                .map(word -> word.startsWith("./") ? folder.resolve(word.substring(2)) : word)
                .toArray());
    }
}
