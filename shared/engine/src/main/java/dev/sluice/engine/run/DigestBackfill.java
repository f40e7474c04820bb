package dev.sluice.engine.run;

import dev.sluice.core.concurrent.Workers;
import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.input.Source;
import dev.sluice.core.piece.Tuning;
import dev.sluice.core.vector.Batch;
import dev.sluice.engine.digest.ContentDigest;
import dev.sluice.engine.digest.ContentEvidence;
import dev.sluice.engine.digest.ContentInspector;
import dev.sluice.engine.digest.KeyCoverage;
import dev.sluice.engine.digest.MemberHasher;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.rebuild.SourceScreen;
import dev.sluice.engine.resolve.CompiledFeed;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the digest that a receipt of format 1 lacks, without converting its source again: only the head is sampled. */
final class DigestBackfill {
    /** One function could not read a much larger object in time. Such a source gets its digest when it is rebuilt. */
    static final long MOST_BYTES = 8L << 30;

    /** Unpacking is much slower than reading, so a larger source is known only by its bytes as they were delivered. */
    private static final long MOST_UNPACKED_BYTES = 256 << 20;

    private static final long SAMPLED_BYTES = 4 << 20;

    private DigestBackfill() {}

    static ContentDigest of(Source source, CompiledFeed feed, Tuning tuning) throws IOException {
        ContentInspector inspection = new ContentInspector(source, feed.tables(), KeyCoverage.NONE, List.of());
        MemberHasher members = source.size() <= MOST_UNPACKED_BYTES ? inspection.memberHasher() : null;
        try {
            inspection.run(showing(batch -> {}), (observed, sink) -> readHead(feed, observed, tuning, sink, members));
        } catch (BadDataException e) {
            // This release refuses a file that an earlier one published. Its result stays, without a sample.
            return feed.digest(source, ContentEvidence.NONE);
        }
        return feed.digest(source, inspection.findings());
    }

    static Counters readHead(CompiledFeed feed, Source source, Tuning tuning, BatchSink sink) throws IOException {
        return readHead(feed, source, tuning, sink, null);
    }

    private static Counters readHead(
            CompiledFeed feed, Source source, Tuning tuning, BatchSink sink, @Nullable MemberHasher members)
            throws IOException {
        try (Workers workers = tuning.withThreads(1).workers()) {
            return SourceConverter.run(
                    feed,
                    source,
                    sink,
                    workers,
                    tuning.pieceBytes(),
                    offset -> offset < SAMPLED_BYTES,
                    SourceScreen.NONE,
                    member -> {},
                    drift -> {},
                    members);
        }
    }

    /** A sink that passes each batch of rows to a consumer, and keeps nothing. */
    static BatchSink showing(Consumer<Batch> consumer) {
        return new BatchSink() {
            @Override
            public void rows(int table, Batch batch) {
                consumer.accept(batch);
                batch.recycle();
            }

            @Override
            public void rejects(int table, Batch batch) {
                batch.recycle();
            }
        };
    }
}
