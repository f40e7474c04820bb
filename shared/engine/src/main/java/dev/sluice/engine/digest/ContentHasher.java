package dev.sluice.engine.digest;

import dev.sluice.core.bytes.Bytes;
import dev.sluice.core.input.Source;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Hashes a range of a file by observing the reads that convert it, which come from several threads, overlap and are out
 * of order. A file's hash is its CRC-32, its CRC-32C and its size, however it was divided.
 */
public final class ContentHasher {
    private static final int BUFFER_BYTES = 1 << 17;

    private final long size;
    private final long from;
    private final long to;

    /** The ranges hashed so far, as a map from start to end. Adjacent ranges are merged. */
    private final NavigableMap<Long, Long> hashed = new TreeMap<>();

    private long sum;

    /** What the bytes from one position up to another contribute to their file's hash. It can travel as JSON. */
    public record Share(long from, long to, long sum) {}

    private record Gap(long from, long to) {}

    ContentHasher(long size, long from, long to) {
        this.size = size;
        this.from = Math.min(from, size);
        this.to = Math.min(to, size);
    }

    /** The hash of a source. Only what the shares do not cover is read. */
    static String hash(Source source, Iterable<Share> shares) throws IOException {
        ContentHasher hasher = new ContentHasher(source.size(), 0, source.size());
        shares.forEach(hasher::add);
        hasher.readRest(source);
        return format(hasher.share().orElseThrow().sum, source.size());
    }

    static String format(long crcs, long size) {
        return HexFormat.of().toHexDigits(crcs) + "-" + size;
    }

    /** Hashes those bytes of a read that are not hashed yet. */
    void update(long position, byte[] bytes, int offset, int length) {
        long end = Math.min(position + length, to);
        for (Gap gap; (gap = firstGap(Math.max(position, from), end)) != null; ) {
            int start = offset + (int) (gap.from - position);
            int count = (int) (gap.to - gap.from);
            long both = Crc.IEEE.share(bytes, start, count, size - gap.to) << Integer.SIZE
                    | Crc.CASTAGNOLI.share(bytes, start, count, size - gap.to);
            add(new Share(gap.from, gap.to, both));
        }
    }

    /** Reads what no reader has, such as the members of a zip that are skipped. */
    void readRest(Source source) throws IOException {
        if (firstGap(from, to) != null) {
            byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, to - from)];
            try (Bytes bytes = source.open()) {
                for (Gap gap; (gap = firstGap(from, to)) != null; ) {
                    int length = (int) Math.min(buffer.length, gap.to - gap.from);
                    if (bytes.read(gap.from, buffer, 0, length) < length) {
                        throw new IOException(source.address() + " is shorter than its size of " + size + " bytes");
                    }
                    update(gap.from, buffer, 0, length);
                }
            }
        }
    }

    /** This range's contribution to the file's hash, once all of it is hashed. */
    synchronized Optional<Share> share() {
        return firstGap(from, to) == null ? Optional.of(new Share(from, to, sum)) : Optional.empty();
    }

    private synchronized @Nullable Gap firstGap(long start, long end) {
        Map.Entry<Long, Long> before = hashed.floorEntry(start);
        long first = before == null ? start : Math.max(start, before.getValue());
        Long next = hashed.higherKey(first);
        return first >= end ? null : new Gap(first, next == null ? end : Math.min(next, end));
    }

    /** Ignores a share if another thread has hashed any of its bytes meanwhile. */
    private synchronized void add(Share share) {
        if (new Gap(share.from, share.to).equals(firstGap(share.from, share.to))) {
            sum ^= share.sum;
            Map.Entry<Long, Long> before = hashed.floorEntry(share.from);
            Long laterEnd = hashed.remove(share.to);
            hashed.put(
                    before != null && before.getValue() == share.from ? before.getKey() : share.from,
                    laterEnd == null ? share.to : laterEnd);
        }
    }
}
