package dev.sluice.engine.status;

import dev.sluice.core.store.Blob;
import dev.sluice.core.store.Store;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.RunKind;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * A feed's {@link Summary summaries}, stored so that status need not read every receipt again. Each is filed under a hash of the
 * keys and tags that it was made from. So an entry is either right or not found, whoever wrote the roll-up and whenever.
 *
 * <p>It is only a cache. One that is missing, damaged or of another layout counts as empty. It is binary because 100,000 entries
 * of JSON take too long to read, and gzip's checksum reveals damage.
 */
final class RollUp {
    /** Rises whenever a summary gains a field, or a field changes its meaning. */
    private static final int LAYOUT = 2;

    private static final Summary.State[] STATES = Summary.State.values();
    private static final RunKind[] KINDS = RunKind.values();

    private RollUp() {}

    static String key(String feed) {
        return Keyspace.COMMITS + "_status/" + feed + ".gz";
    }

    static Map<Long, Summary> read(Store lake, String feed) throws IOException {
        Optional<Blob> blob = lake.get(key(feed));
        if (blob.isEmpty()) {
            return Map.of();
        }
        ByteBuffer in;
        try (InputStream unpacked =
                new GZIPInputStream(new ByteArrayInputStream(blob.get().content()), 1 << 16)) {
            in = ByteBuffer.wrap(unpacked.readAllBytes());
        } catch (IOException damaged) {
            return Map.of();
        }
        if (in.remaining() < Integer.BYTES || in.getInt() != LAYOUT) {
            return Map.of();
        }
        int count = in.getInt();
        Map<Long, Summary> summaries = new HashMap<>(2 * count);
        for (int i = 0; i < count; i++) {
            summaries.put(in.getLong(), summary(in));
        }
        return summaries;
    }

    private static Summary summary(ByteBuffer in) {
        return new Summary(
                STATES[in.get()],
                KINDS[in.get()],
                text(in),
                in.getLong(),
                list(in, item -> new Summary.Delivered(item.getLong(), item.getLong(), item.getLong())),
                list(
                        in,
                        item -> new Summary.Rejects(
                                new Summary.Cause(text(item), text(item), text(item)), item.getLong())),
                list(in, RollUp::text),
                list(in, RollUp::text));
    }

    private static <T> List<T> list(ByteBuffer in, Function<ByteBuffer, T> item) {
        int size = in.getInt();
        List<T> items = size == 0 ? List.of() : new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            items.add(item.apply(in));
        }
        return items;
    }

    private static String text(ByteBuffer in) {
        byte[] text = new byte[in.getInt()];
        in.get(text);
        return new String(text, StandardCharsets.UTF_8);
    }

    static void write(Store lake, String feed, Map<Long, Summary> summaries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new FastGzip(bytes), 1 << 16))) {
            out.writeInt(LAYOUT);
            out.writeInt(summaries.size());
            for (Map.Entry<Long, Summary> entry : summaries.entrySet()) {
                out.writeLong(entry.getKey());
                write(entry.getValue(), out);
            }
        }
        lake.put(key(feed), bytes.toByteArray(), Store.ANY);
    }

    private static void write(Summary summary, DataOutputStream out) throws IOException {
        out.writeByte(summary.state().ordinal());
        out.writeByte(summary.kind().ordinal());
        write(List.of(summary.fingerprint()), out);
        out.writeLong(summary.rows());
        out.writeInt(summary.deliveries().size());
        for (Summary.Delivered delivery : summary.deliveries()) {
            out.writeLong(delivery.at());
            out.writeLong(delivery.rows());
            out.writeLong(delivery.rejected());
        }
        out.writeInt(summary.rejects().size());
        for (Summary.Rejects rejects : summary.rejects()) {
            write(
                    List.of(
                            rejects.cause().table(),
                            rejects.cause().column(),
                            rejects.cause().code()),
                    out);
            out.writeLong(rejects.rows());
        }
        out.writeInt(summary.drift().size());
        write(summary.drift(), out);
        out.writeInt(summary.changes().size());
        write(summary.changes(), out);
    }

    private static void write(List<String> texts, DataOutputStream out) throws IOException {
        for (String text : texts) {
            byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
            out.writeInt(encoded.length);
            out.write(encoded);
        }
    }

    private static final class FastGzip extends GZIPOutputStream {
        FastGzip(OutputStream out) throws IOException {
            super(out, 1 << 16);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
