package dev.sluice.engine.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.engine.feed.DelimitedSpec;
import dev.sluice.engine.feed.InputSpec;
import dev.sluice.engine.input.Bytes;
import dev.sluice.engine.input.Decoding;
import dev.sluice.engine.input.Members;
import dev.sluice.engine.input.Source;
import dev.sluice.engine.reader.flat.FlatRow;
import dev.sluice.engine.reader.flat.FlatScan;
import dev.sluice.engine.tree.Records;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The start of a delivery's first file that is not empty, as UTF-8.
 *
 * @param whole whether the file ends here
 */
record Head(String address, byte[] bytes, boolean whole) {
    private static final int BYTES = 1 << 17;
    private static final int ROWS = 300;

    static Head of(List<Source> samples, InputSpec input) throws IOException {
        List<Head> found = new ArrayList<>();
        for (int i = 0; i < samples.size() && found.isEmpty(); i++) {
            Members.each(samples.get(i), input, member -> {
                if (found.isEmpty()) {
                    Head head = read(
                            member.address(),
                            Decoding.of(member, input.charset()).utf8());
                    if (!head.text().isBlank()) {
                        found.add(head);
                    }
                }
            });
        }
        return found.isEmpty()
                ? new Head(samples.isEmpty() ? "" : samples.get(0).address(), new byte[0], true)
                : found.get(0);
    }

    private static Head read(String address, Bytes content) throws IOException {
        byte[] bytes = new byte[BYTES];
        int count = content.read(0, bytes, 0, BYTES);
        return new Head(address, Arrays.copyOf(bytes, count), count < BYTES);
    }

    String text() {
        return new String(bytes, UTF_8);
    }

    /** Whether it starts with markup. A header such as {@code <TICKER>,<DATE>} is not markup. */
    boolean isXml() {
        // UTF-16 without a byte order mark has a zero beside each ASCII character.
        String text = text().replace("\0", "").replace("\uFEFF", "").stripLeading();
        return text.startsWith("<")
                && Pattern.compile("<(?:[?!]|[\\p{L}_][^\\s<>,;|]*(?:\\s|>(?![,;|]|\\t<[^\\n/]*\\n)))")
                        .matcher(text)
                        .lookingAt();
    }

    /** The first rows in a dialect, without one that the head cuts short. */
    List<FlatRow> rows(Map<String, ?> dialect) {
        try {
            List<FlatRow> rows =
                    FlatScan.head(bytes, Records.bind(Records.toFields(dialect), DelimitedSpec.class), ROWS);
            return whole || rows.size() < 2 ? rows : rows.subList(0, rows.size() - 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
