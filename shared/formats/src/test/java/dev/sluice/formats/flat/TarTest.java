package dev.sluice.formats.flat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.convert.Decision;
import dev.sluice.tests.support.Archives;
import dev.sluice.tests.support.ConversionSummary;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TarTest extends FlatTest {
    private static final String IDS = feed("", "id");

    @ParameterizedTest
    @ValueSource(strings = {"tar", "tar.gz", "tar.bz2", "tar.zst"})
    void readsEachFileAndListsLinks(String kind) throws IOException {
        String deep = "folder/".repeat(30) + "é.csv";
        ConversionSummary receipt = run(
                "{}",
                Archives.of(
                        kind,
                        "./",
                        "",
                        "./._a.csv",
                        "\0\5\26\7",
                        "./a.csv",
                        "id\n1\n",
                        "last.csv",
                        "-> a.csv",
                        deep,
                        "id\n2\n"));
        assertThat(lake.query("select id, split_part(_source, '!/', 2) from {feed}"))
                .containsExactly("1|a.csv", "2|" + deep);
        assertThat(receipt.decisions())
                .map(Decision::describe)
                .contains("last.csv, not read: this is a link or a device");
    }

    @Test
    void failsIfAFileWasAppendedAgain() throws IOException {
        assertThat(rows(
                        IDS,
                        Archives.tar(
                                "README", "Hello", "a.csv", "id\n1\n", "A.csv", "id\n2\n", "README", "Hello again")))
                .containsExactly("1", "2");
        assertFails(IDS, Archives.tar("a.csv", "id\n1\n", "./a.csv", "id\n1\n2\n"), "holds a.csv twice");
    }

    @Test
    void soDoesAZipUnlessTheFeedAllowsIt() throws IOException {
        // The JDK refuses to write a name twice.
        byte[] zip = new String(Archives.zip("a.csv", "id\n1\n", "b.csv", "id\n2\n"), ISO_8859_1)
                .replace("b.csv", "a.csv")
                .getBytes(ISO_8859_1);
        assertFails(IDS, zip, "holds a.csv twice", "allowRepeatedMembers: true");
        assertThat(rows("allowRepeatedMembers: true\n" + IDS, zip)).containsExactly("1", "2");
    }

    @Test
    void readsTheOldestFormatWhichHasNoMagicNumber() throws IOException {
        byte[] tar = Archives.tar("a.csv", "id\n1\n");
        Arrays.fill(tar, 257, 512, (byte) 0);
        assertThat(rows(IDS, withChecksum(tar))).containsExactly("1");
    }

    /** Mends the first header after an edit. */
    private static byte[] withChecksum(byte[] tar) {
        Arrays.fill(tar, 148, 156, (byte) ' ');
        int sum = new String(tar, 0, 512, ISO_8859_1).chars().sum();
        System.arraycopy("%06o\0".formatted(sum).getBytes(ISO_8859_1), 0, tar, 148, 7);
        return tar;
    }

    @ParameterizedTest
    @ValueSource(ints = {512, 515, 600, 1024, 1100, 1536, 2048})
    void failsWhereverItIsCutOff(int length) throws IOException {
        assertFails(IDS, Arrays.copyOf(Archives.tar("a.csv", "id\n1\n", "b.csv", "id\n2\n"), length), "cut off");
    }

    @Test
    void failsOnDamageThatWouldHideFiles() throws IOException {
        byte[] tar = Archives.tar("a.csv", "id\n1\n", "b.csv", "id\n2\n");
        assertFails(IDS, ByteBuffer.allocate(2 * tar.length).put(tar).put(tar).array(), "after its end marker");
        tar[1024]++;
        assertFails(IDS, tar, "checksum");
        byte[] gzip = Archives.of("tar.gz", "a.csv", "id\n1\n" + "\n".repeat(300_000));
        gzip[gzip.length - 6]++;
        assertFails(IDS, gzip, "damaged");
        byte[] longName = Archives.tar("name", "x".repeat(600_000), "a.csv", "id\n1\n");
        longName[156] = 'L';
        assertFails(IDS, withChecksum(longName), "header has more than");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tar", "tar.gz"})
    void countsEachByteOnceTowardsTheLimit(String kind) throws IOException {
        String content = "id\n" + "123456789\n".repeat(30_000);
        byte[] archive = Archives.of(kind, "a.csv", content, "b.csv", content);
        assertFails(IDS + "maxDecompressedBytes: 500000", archive, "maxDecompressedBytes");
        assertThat(run(IDS + "maxDecompressedBytes: 700000", archive).written()).isEqualTo(60_000);
    }
}
