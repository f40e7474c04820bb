package dev.sluice.iceberg.compact;

import static dev.sluice.iceberg.compact.CompactedFeed.COLUMNS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.THROWABLE;

import dev.sluice.engine.Compaction;
import dev.sluice.engine.FeedRef;
import dev.sluice.engine.Inputs;
import dev.sluice.engine.Lake;
import dev.sluice.engine.RunListener;
import dev.sluice.engine.RunOptions;
import dev.sluice.engine.RunReport;
import dev.sluice.engine.fault.BadFeedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compaction changes no row, and a source can still be corrected and retracted afterwards. */
class CompactionTest {
    @TempDir
    Path folder;

    @Test
    void everyValueStaysExact() throws IOException {
        CompactedFeed feed = new CompactedFeed(folder, """
                delimited: {header: true}
                columns:
                  - {name: Unit Name, type: string}
                  - {name: b, type: boolean}
                  - {name: i, type: int}
                  - {name: l, type: long}
                  - {name: f, type: float}
                  - {name: d, type: double}
                  - {name: small, type: "decimal(5,2)"}
                  - {name: medium, type: "decimal(18,4)"}
                  - {name: wide, type: "decimal(38,2)"}
                  - {name: day, type: date}
                  - {name: clock, type: time}
                  - {name: local, type: timestamp}
                  - {name: moment, type: instant}
                  - {name: raw, type: bytes}
                """);
        String header = "Unit Name,b,i,l,f,d,small,medium,wide,day,clock,local,moment,raw\n";
        feed.write(
                "a.csv",
                header + "é😀,true,-2147483648,9223372036854775807,0.1,-0.0,-999.99,0.0001,-" + "9".repeat(36)
                        + ".99,1582-10-10,23:59:59.999999,1969-12-31T23:59:59.999999,2025-01-02T03:04:05.000006Z,AP8=\n");
        feed.write("b.csv", header + "only,,,,,,,,,,,,,\n,false,1,1,1,4.9e-324,1,1,1,2025-01-01,,,,\n");
        feed.run(feed.input(""));
        List<Record> before = feed.read("sales");

        Compaction done = feed.compact().get(0);

        assertThat(List.of(done.objectsBefore(), done.objectsAfter())).containsExactly(2L, 1L);
        assertThat(feed.read("sales")).hasSize(3).containsExactlyInAnyOrderElementsOf(before);
        assertThat(feed.read("sales").get(0).getField("moment")).hasToString("2025-01-02T03:04:05.000006Z");
        assertThat(feed.files("data")).hasSize(1);
    }

    @Test
    void listsAndLinkedTablesSurviveDeletes() throws IOException {
        Files.writeString(folder.resolve("d.xsd"), """
                <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="d"><xs:complexType><xs:sequence>
                <xs:element name="item" maxOccurs="unbounded"><xs:complexType><xs:attribute name="sizes">
                <xs:simpleType><xs:list itemType="xs:int"/></xs:simpleType></xs:attribute></xs:complexType></xs:element>
                </xs:sequence><xs:attribute name="n" type="xs:int"/></xs:complexType></xs:element></xs:schema>""");
        CompactedFeed feed = new CompactedFeed(
                folder, "xml: {schema: d.xsd}\ntables: {item: {columns: [{name: sizes, repeated: true}]}}");
        feed.write("a.xml", "<d n='1'><item sizes='1 2'/><item/></d>");
        feed.write("b.xml", "<d n='2'><item sizes='3 4 5'/></d>");
        feed.write("c.xml", "<d n='3'><item/><item sizes='6'/></d>");
        feed.run(feed.input(""));
        feed.compact();
        feed.retract("b.xml");

        assertThat(feed.compact()).extracting(Compaction::objectsAfter).containsExactly(1L, 1L);

        assertThat(feed.read("d")).extracting(row -> row.getField("n")).containsExactly(1, 3);
        assertThat(feed.read("item"))
                .extracting(row -> row.getField("sizes"))
                .containsExactly(List.of(1, 2), null, null, List.of(6));
    }

    @Test
    void eachPartitionIsMergedByItself() throws IOException {
        CompactedFeed feed = new CompactedFeed(folder, COLUMNS + "match: '{day:yyyyMMdd}_*.csv'\npartitionBy: day");
        feed.deliver("20250101_a.csv", "1,a");
        feed.deliver("20250101_b.csv", "2,b");
        feed.deliver("20250102_a.csv", "3,c");
        feed.deliver("20250102_b.csv", "4,d");

        assertThat(feed.compact().get(0).objectsAfter()).isEqualTo(2);
        feed.retract("20250102_a.csv");

        assertThat(feed.read("sales"))
                .extracting(row -> row.getField("id") + " " + row.getField("day"))
                .containsExactlyInAnyOrder("1 2025-01-01", "2 2025-01-01", "4 2025-01-02");
    }

    @Test
    void correctionsAfterCompactionShareOneFileOfPositionDeletes() throws IOException {
        CompactedFeed feed = new CompactedFeed(folder, COLUMNS);
        String deep = "long-folder-name/".repeat(5);
        feed.deliver(deep + "a.csv", "1,a", "2,a");
        feed.deliver(deep + "a.csv copy.csv", "3,b");
        feed.deliver(deep + "c.csv", "4,c");
        feed.deliver(
                deep + "d.csv",
                "5,d",
                "6,d",
                "7,d",
                "8,d",
                "9,d",
                "10,d",
                "11,d",
                "12,d",
                "13,d",
                "14,d",
                "15,d",
                "16,d");
        feed.compact();

        feed.deliver(deep + "a.csv", "1,corrected");
        feed.retract(deep + "c.csv");
        feed.deliver(deep + "a.csv", "1,again");

        assertThat(feed.rows()).filteredOn(row -> !row.endsWith(",d")).containsExactlyInAnyOrder("1,again", "3,b");
        assertThat(feed.total("total-position-deletes")).isEqualTo(3);
        assertThat(feed.total("total-delete-files")).isEqualTo(1);
        assertThat(feed.total("total-equality-deletes")).isZero();

        feed.retract(deep + "d.csv");
        feed.retract(deep + "a.csv copy.csv");

        assertThat(feed.rows()).containsExactly("1,again");
        assertThat(feed.total("total-delete-files")).isZero();
    }

    @Test
    void everyMemberOfAnArchiveIsRemoved() throws IOException {
        CompactedFeed feed = new CompactedFeed(folder, COLUMNS);
        feed.deliver("a.zip.csv", "1,kept");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(feed.input("a.zip")))) {
            for (String member : List.of("z.csv", "é/b.csv")) {
                zip.putNextEntry(new ZipEntry(member));
                zip.write(("id,note\n2," + member + "\n").getBytes(UTF_8));
            }
        }
        feed.run(feed.input("a.zip"));
        feed.compact();

        feed.retract("a.zip");

        assertThat(feed.rows()).containsExactly("1,kept");
    }

    @ParameterizedTest
    @CsvSource({"a.zip, '1,file'", "a.zip!/x.csv, '2,member'"})
    void aFileWithTheAddressOfAMemberStaysApartFromIt(String retracted, String left) throws IOException {
        CompactedFeed feed = new CompactedFeed(folder, COLUMNS);
        feed.deliver("a.zip!/x.csv", "1,file");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(feed.input("a.zip")))) {
            zip.putNextEntry(new ZipEntry("x.csv"));
            zip.write("id,note\n2,member\n".getBytes(UTF_8));
        }
        feed.run(feed.input("a.zip"));
        feed.compact();

        feed.retract(retracted);

        assertThat(feed.rows()).containsExactly(left);
    }

    @Test
    void contentsAppendedUnderOneNameStayApart() throws IOException {
        String settings = COLUMNS.replace("delivery: replace\nallowShrink: true", "delivery: append");
        CompactedFeed feed = new CompactedFeed(folder, settings);
        feed.deliver("a.csv", "1,first");
        feed.deliver("a.csv", "2,second");
        feed.compact();

        feed.set(settings.replace("type: int", "type: long"));
        feed.replay();

        assertThat(feed.rows()).containsExactlyInAnyOrder("1,first", "2,second");
    }

    @Test
    void aRetractedSourceLeavesTheStore() throws IOException {
        CompactedFeed feed = new CompactedFeed(folder, COLUMNS);
        feed.deliver("a.csv", "1,kept");
        feed.deliver("b.csv", "2,zz-secret");
        feed.compact();
        feed.deliver("c.csv", "3,zz-secret");
        feed.retract("b.csv");
        feed.retract("c.csv");
        assertThat(filesWith("zz-secret")).isNotEmpty();

        feed.compact();

        assertThat(filesWith("zz-secret")).isEmpty();
        assertThat(feed.rows()).containsExactly("1,kept");
        assertThat(feed.table("sales").snapshots()).hasSize(1);
    }

    /** Manifests are compressed, and have values as their columns' bounds. */
    private List<Path> filesWith(String value) throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder.resolve("out"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                StringBuilder content = new StringBuilder(Files.readString(file, ISO_8859_1));
                if (file.toString().endsWith(".avro")) {
                    try (DataFileReader<Object> entries =
                            new DataFileReader<>(file.toFile(), new GenericDatumReader<>())) {
                        entries.forEach(content::append);
                    }
                }
                if (content.indexOf(value) >= 0) {
                    found.add(file);
                }
            }
        }
        return found;
    }

    @Test
    void keptAndTaggedSnapshotsStayReadable() throws IOException {
        CompactedFeed feed = new CompactedFeed(folder, COLUMNS);
        feed.deliver("a.csv", "1,a");
        Table table = feed.table("sales");
        long tagged = table.currentSnapshot().snapshotId();
        table.manageSnapshots().createTag("audit", tagged).commit();
        feed.deliver("b.csv", "2,b");
        long recent = feed.table("sales").currentSnapshot().snapshotId();

        feed.lake().compact("sales", Duration.ofHours(1));
        assertThat(IcebergGenerics.read(feed.table("sales")).useSnapshot(recent).build())
                .hasSize(2);

        feed.compact();
        assertThat(feed.table("sales").snapshot(recent)).isNull();
        assertThat(IcebergGenerics.read(feed.table("sales")).useSnapshot(tagged).build())
                .hasSize(1);
    }

    @Test
    void aSecondCompactionAndARedeliveryWriteNothing() throws IOException {
        CompactedFeed feed = new CompactedFeed(folder, COLUMNS);
        feed.deliver("a.csv", "1,a");
        feed.deliver("b.csv", "2,b");
        feed.compact();
        List<Path> files = feed.files("");

        feed.compact();
        feed.run(feed.input(""));

        assertThat(feed.files("")).isEqualTo(files);
    }

    @Test
    void aRunMergesManySmallObjectsAndLeavesAMuchLargerOne() throws IOException {
        CompactedFeed feed = new CompactedFeed(folder, COLUMNS);
        feed.deliver(
                "large.csv",
                Stream.iterate(100, id -> id + 1)
                        .limit(5000)
                        .map(id -> id + ",note " + id)
                        .toArray(String[]::new));
        Path large = feed.files("data").get(0);
        for (int id = 0; id < 10; id++) {
            feed.write("small/" + id + ".csv", "id,note\n" + id + ",small\n");
        }

        feed.run(feed.input("small"));

        assertThat(feed.rows()).hasSize(5010).doesNotHaveDuplicates();
        assertThat(feed.table("sales").newScan().planFiles())
                .extracting(task -> task.file().location())
                .hasSize(2)
                .contains(large.toString());
        assertThat(feed.files("data")).as("a running query may need them").hasSize(12);
    }

    @Test
    void aRunExpiresWhatWasReplacedOverAnHourAgo() throws IOException {
        CompactedFeed feed = new CompactedFeed(folder, COLUMNS);
        feed.deliver("a.csv", "1,zz-secret");
        feed.deliver("a.csv", "1,corrected");
        long replacedJustNow = feed.table("sales").currentSnapshot().snapshotId();
        for (Path version : feed.files("metadata")) {
            if (version.toString().endsWith(".json")) {
                Files.writeString(
                        version,
                        Pattern.compile("(?<=-ms\":)[0-9]+")
                                .matcher(Files.readString(version))
                                .replaceAll(time -> "" + (Long.parseLong(time.group()) - 2 * 3_600_000)));
            }
        }

        feed.deliver("b.csv", "2,b");

        assertThat(feed.table("sales").snapshots()).hasSize(2);
        assertThat(feed.table("sales").snapshot(replacedJustNow)).isNotNull();
        assertThat(feed.files("data")).hasSize(2);
    }

    @Test
    void anOldVersionIsEmptiedAndKeepsItsNumber() throws IOException {
        CompactedFeed feed = new CompactedFeed(folder, COLUMNS);
        feed.deliver("a.csv", "1,a");
        feed.table("sales")
                .updateProperties()
                .set(TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, "1")
                .commit();
        feed.deliver("b.csv", "2,b");

        feed.compact();

        assertThat(feed.tableFolder("sales").resolve("metadata/v1.metadata.json"))
                .isEmptyFile();
        assertThat(feed.rows()).containsExactly("1,a", "2,b");
    }

    @Test
    void anotherEnginesEqualityDeletesAreNotIgnored() throws IOException {
        CompactedFeed feed = new CompactedFeed(folder, COLUMNS);
        feed.deliver("a.csv", "1,a");
        Table table = feed.table("sales");
        table.newRowDelta()
                .addDeletes(FileMetadata.deleteFileBuilder(table.spec())
                        .ofEqualityDeletes(table.schema().findField("id").fieldId())
                        .withPath(table.location() + "/data/by-key.parquet")
                        .withFileSizeInBytes(100)
                        .withRecordCount(1)
                        .build())
                .commit();

        assertThatThrownBy(feed::compact).hasMessageContaining("by-key.parquet holds equality deletes");
    }

    @Test
    void aRunSucceedsAndSaysSoIfItsTableCannotBeCompacted() throws IOException {
        CompactedFeed feed = new CompactedFeed(folder, COLUMNS);
        feed.deliver("a.csv", "100,a");
        Files.writeString(feed.files("data").get(0), "damaged");
        for (int id = 0; id < 11; id++) {
            feed.write("more/" + id + ".csv", "id,note\n" + id + ",b\n");
        }
        List<IOException> faults = new ArrayList<>();
        RunListener listener = new RunListener() {
            @Override
            public void compactionFailed(IOException fault) {
                faults.add(fault);
            }
        };

        RunReport report = feed.lake()
                .run(
                        feed.feed(),
                        Inputs.of(feed.input("more").toString()),
                        RunOptions.defaults().withListener(listener));

        assertThat(report.receipts()).hasSize(11);
        assertThat(faults).singleElement(THROWABLE).hasMessageContainingAll("a.csv", "cut short");
        assertThat(feed.total("total-data-files")).isEqualTo(12);
    }

    @Test
    void aPlainFeedIsRefusedWithTheWayToIceberg() throws IOException {
        Lake lake = Lake.open(folder.resolve("out").toString());
        lake.run(
                FeedRef.named("sales"),
                Inputs.of(Files.writeString(folder.resolve("a.csv"), "id,note\n1,a\n")
                        .toString()));

        assertThatThrownBy(() -> lake.compact("sales", Duration.ZERO))
                .isInstanceOf(BadFeedException.class)
                .hasMessageContainingAll("feed sales", "format: iceberg", "sluice replay");
        assertThatThrownBy(() -> lake.compact("other", Duration.ZERO)).hasMessageContaining("has published nothing");
    }
}
