package dev.sluice.engine.digest;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.input.Source;
import dev.sluice.core.tree.JsonYaml;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a receipt keeps of its source's content, to compare later deliveries with. It holds no cell's value.
 *
 * @param hash the CRC-32, CRC-32C and size of the bytes as they were delivered
 * @param captures what the feed takes from the source's key
 */
public record ContentDigest(String hash, Map<String, String> captures, List<TableSample> sample) {
    /**
     * Whether a source has the bytes of a {@link #hash}, whatever its version is called: a large local file gets a new one when it is
     * touched, and an upload when it has other part sizes. It is read only if its size agrees.
     */
    public static boolean isHashOf(String hash, Source source) throws IOException {
        return hash.endsWith("-" + source.size()) && hash.equals(ContentHasher.hash(source, List.of()));
    }

    /** The same for two sources exactly if one is a duplicate of the other. */
    public String key() {
        return Hashes.of(hash, JsonYaml.json(new TreeMap<>(captures)));
    }
}
