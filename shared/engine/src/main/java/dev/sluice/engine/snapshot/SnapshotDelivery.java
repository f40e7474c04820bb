package dev.sluice.engine.snapshot;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.SourceFinder;
import dev.sluice.core.store.Store;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.FileOrder;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.write.CommitAttempt;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The steps that one run of one snapshot takes in its {@link Series}. */
public final class SnapshotDelivery {
    private final Series series;
    private final Keyspace keys;
    private final FileOrder order;

    public SnapshotDelivery(Store lake, Keyspace keys, FileOrder order) {
        this.series = new Series(lake, keys.feed(), Objects.requireNonNull(order.series()));
        this.keys = keys;
        this.order = order;
    }

    /** Comes before any other step; see {@link SeriesIndex}. */
    public static void index(Store lake, SourceFinder sources, Feed written, CompiledFeed feed) throws IOException {
        new SeriesIndex(lake, sources, feed).update(written);
    }

    /**
     * What this snapshot meets in its series.
     *
     * @param newer a snapshot that makes this one late
     * @param older the published snapshot that this one would supersede
     * @param olderRows the rows of all the others that this run would remove. Several have rows when a feed begins to take snapshots
     */
    public record Rivals(@Nullable Receipt newer, @Nullable Receipt older, long olderRows) {}

    public Rivals rivals() throws IOException {
        List<SeriesMember> current = series.current();
        // Rows give way only to other rows, and not to a snapshot that could not be brought back.
        boolean hasRows = current.stream().anyMatch(snapshot -> snapshot.keys().equals(keys) && snapshot.isPublished());
        List<SeriesMember> others =
                current.stream().filter(other -> !other.keys().equals(keys)).toList();
        Receipt newer =
                first(others, other -> other.isNewerThan(order.rank(), keys) && (other.isPublished() || !hasRows));
        return new Rivals(
                newer,
                first(others, other -> !other.isNewerThan(order.rank(), keys) && other.isPublished()),
                others.stream()
                        .filter(SeriesMember::isPublished)
                        .skip(newer == null ? 0 : 1)
                        .mapToLong(other -> other.receipt().written())
                        .sum());
    }

    private static @Nullable Receipt first(List<SeriesMember> snapshots, Predicate<SeriesMember> test) {
        return snapshots.stream()
                .filter(test)
                .findFirst()
                .map(SeriesMember::receipt)
                .orElse(null);
    }

    /** Announces rows that are about to be committed. */
    public void claim(CommitAttempt attempt) throws IOException {
        series.claim(List.of(new SeriesRecord.SnapshotClaim(keys, attempt.id(), order.rank(), attempt.base())));
    }

    /** Follows every run that leaves the snapshot with this receipt, including one that had nothing to write. */
    public void settle(Receipt receipt) throws IOException {
        if (!receipt.isSuperseded()) {
            series.add(new SeriesMember(keys, receipt));
        }
        series.settle();
    }
}
