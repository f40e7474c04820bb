package dev.sluice.engine.digest;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.input.Source;
import dev.sluice.core.tree.JsonYaml;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a receipt keeps of its source's content, to compare later deliveries with. It holds no cell's value.
 *
 * @param hash the CRC-32, CRC-32C and size of the bytes as they were delivered
 * @param unpacked the {@link MemberHasher hash of its members}; null for a plain file, and if they were not all read
 * @param captures what the feed takes from the source's key
 */
public record ContentDigest(
        String hash, @Nullable String unpacked, Map<String, String> captures, List<TableSample> sample) {
    /**
     * Whether a source has the bytes of a {@link #hash}, whatever its version is called: a large local file gets a new one when it is
     * touched, and an upload when it has other part sizes. It is read only if its size agrees.
     */
    public static boolean isHashOf(String hash, Source source) throws IOException {
        return hash.endsWith("-" + source.size()) && hash.equals(ContentHasher.hash(source, List.of()));
    }

    /** Whether another has the same bytes, as they were delivered or once they are unpacked. */
    public boolean hasBytesOf(ContentDigest other) {
        return hashes().anyMatch(own -> other.hashes().anyMatch(own::equals));
    }

    /** Two sources share one of these exactly if one is a duplicate of the other. */
    public List<String> keys() {
        String captured = JsonYaml.json(new TreeMap<>(captures));
        return hashes().map(own -> Hashes.of(own, captured)).toList();
    }

    private Stream<String> hashes() {
        return Stream.concat(Stream.ofNullable(unpacked), Stream.of(hash));
    }
}
