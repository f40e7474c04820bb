package dev.sluice.engine.snapshot;

import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.Conflicts;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.publish.PendingListener;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.receipt.FileOrder;
import dev.sluice.engine.receipt.Receipt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The snapshots of a feed that supersede each other: those whose captures are equal, apart from the one that orders them.
 *
 * <p>A run claims a place in the {@link SeriesRecord}, commits its rows, and then settles the series, which removes the rows of
 * all but the newest snapshot. So the table is never empty in between. Of two runs at once, at least one sees both commits.
 * Settling is idempotent, and every later run of the series does it, which finishes the work of one that died.
 */
public final class Series {
    private final Store lake;
    private final String feed;
    private final String name;
    private final String key;

    /** A source that the record names, as it is now. */
    private record Claimant(
            Keyspace keys,
            List<SeriesRecord.SnapshotClaim> claims,
            SourceTransaction state,
            @Nullable SeriesMember snapshot,
            boolean retracting) {

        /** Whether the claim's run may yet commit, or has left some of its objects behind. */
        boolean isPending(SeriesRecord.SnapshotClaim claim) {
            return state.commitTag().equals(claim.base()) || !state.isComplete();
        }
    }

    public Series(Store lake, String feed, String name) {
        this.lake = lake;
        this.feed = feed;
        this.name = name;
        this.key = Keyspace.seriesFolder(feed) + name + Keyspace.JSON;
    }

    /** The series of a source; empty unless it is a snapshot. */
    public static Optional<Series> of(Store lake, Receipt receipt) {
        return Optional.ofNullable(receipt.order())
                .map(FileOrder::series)
                .map(name -> new Series(lake, receipt.feed(), name));
    }

    /** Settles the series of a source, if it has one. */
    public static void settleAfter(Store lake, Receipt receipt) throws IOException {
        Optional<Series> series = of(lake, receipt);
        if (series.isPresent()) {
            series.get().settle();
        }
    }

    /**
     * The snapshots that count, the newest first: those that are published, and one that could not be brought back. It reads
     * only the sources that the record names.
     */
    public List<SeriesMember> current() throws IOException {
        return Conflicts.retry(() -> current(claimants()));
    }

    /**
     * The newest snapshot that has a receipt and is not being retracted. It reads all of the feed's sources.
     *
     * @param address is left out, with every content that was once appended under it
     */
    public Optional<SeriesMember> newestBeside(String address) throws IOException {
        List<Keyspace> places = new ArrayList<>(Keyspace.list(lake, feed));
        places.removeAll(read().value().retracting());
        List<SeriesMember> all = Collections.synchronizedList(new ArrayList<>());
        ParallelCalls.each(
                lake,
                places,
                keys -> SeriesMember.in(
                                name,
                                keys,
                                Conflicts.retry(() -> new SourceTransaction(lake, keys))
                                        .receipt())
                        .filter(member -> !member.receipt().source().equals(address))
                        .ifPresent(all::add));
        return all.stream().max(Comparator.naturalOrder());
    }

    /** Makes a snapshot count. One without rows then keeps older files out, and removes nothing. */
    public void add(SeriesMember snapshot) throws IOException {
        claim(List.of(SeriesRecord.SnapshotClaim.ofPublished(snapshot.keys(), snapshot.receipt())));
    }

    void claim(List<SeriesRecord.SnapshotClaim> claims) throws IOException {
        update(before -> {
            SeriesRecord after = before;
            for (SeriesRecord.SnapshotClaim claim : claims) {
                after = after.with(claim);
            }
            return after;
        });
    }

    /** Says whether a source is being retracted. Its rows stay meanwhile, until an older snapshot's are back. */
    public void setRetracting(Keyspace keys, boolean underWay) throws IOException {
        update(record -> record.retracting(keys, underWay));
    }

    /** Removes the rows of all but the newest published snapshot, and the claims that no longer matter. */
    public void settle() throws IOException {
        settle(claimant -> true, PendingListener.applyingAtOnce(lake));
    }

    /** Settles for an Iceberg committer, which must neither start a batch nor wait for one. The removals stay pending. */
    void settleForBatch() throws IOException {
        settle(claimant -> !claimant.state.isPending(), unused -> {});
    }

    private void settle(Predicate<Claimant> mayChange, PendingListener listener) throws IOException {
        Conflicts.retry(() -> {
            List<Claimant> claimants = claimants();
            SeriesMember newest = current(claimants).stream()
                    .filter(SeriesMember::isPublished)
                    .findFirst()
                    .orElse(null);
            if (newest != null && claimants.size() > 1) {
                confirm(newest);
            }
            Set<SeriesRecord.SnapshotClaim> spent = ConcurrentHashMap.newKeySet();
            ParallelCalls.each(
                    lake,
                    claimants.stream().filter(mayChange).toList(),
                    claimant -> spent.addAll(settle(claimant, newest, listener)));
            if (!spent.isEmpty()) {
                update(record -> record.without(spent));
            }
            return spent;
        });
    }

    /**
     * Makes sure that a snapshot still counts before others lose their rows to it. A retraction marks its source and then fences
     * the one before it, so it either shows here, or stops that removal, or finds it done.
     */
    private void confirm(SeriesMember newest) throws IOException {
        SeriesRecord now = read().value();
        if (now.retracting().contains(newest.keys())
                || now.claims().stream().noneMatch(claim -> claim.keys().equals(newest.keys()))) {
            throw new ConflictException(newest.receipt().source() + " is no longer the newest snapshot");
        }
    }

    /** Returns the claims that can go. */
    private List<SeriesRecord.SnapshotClaim> settle(
            Claimant claimant, @Nullable SeriesMember newest, PendingListener listener) throws IOException {
        SeriesMember own = claimant.snapshot;
        List<SeriesRecord.SnapshotClaim> pending =
                claimant.claims.stream().filter(claimant::isPending).toList();
        boolean outranked = newest != null
                && !newest.keys().equals(claimant.keys)
                && (own == null || claimant.retracting || newest.compareTo(own) > 0);
        if (newest != null && outranked) {
            boolean hasRows = (own != null && own.isPublished()) || !claimant.state.isComplete();
            if (hasRows) {
                removeRows(claimant, newest, listener);
                return claimant.claims;
            } else if (!pending.isEmpty()
                    && pending.stream().allMatch(claim -> newest.isNewerThan(claim.rank(), claimant.keys))) {
                // Its run starts again, and finds that it is late.
                claimant.state.fence();
                return claimant.claims;
            }
        }
        List<SeriesRecord.SnapshotClaim> spent = new ArrayList<>(claimant.claims);
        spent.removeAll(pending);
        if (own != null && !outranked && !spent.isEmpty()) {
            // One claim stays for the source: that of its commit, unless it has been rebuilt from its results since.
            spent.remove(spent.stream()
                    .filter(claim -> claim.id().equals(own.receipt().commit()))
                    .findFirst()
                    .orElse(spent.get(spent.size() - 1)));
        }
        return spent;
    }

    private void removeRows(Claimant claimant, SeriesMember newest, PendingListener listener) throws IOException {
        Receipt receipt = SeriesMember.in(name, claimant.keys, claimant.state.receipt())
                .map(SeriesMember::receipt)
                .orElse(null);
        if (receipt == null) {
            claimant.state.withdraw(listener);
        } else {
            claimant.state.removeRows(
                    receipt.supersededBy(
                            newest.receipt().source(), UUID.randomUUID().toString()),
                    listener);
        }
    }

    private static List<SeriesMember> current(List<Claimant> claimants) {
        return claimants.stream()
                .filter(claimant -> !claimant.retracting)
                .flatMap(claimant -> Stream.ofNullable(claimant.snapshot))
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    private List<Claimant> claimants() throws IOException {
        SeriesRecord record = read().value();
        Map<Keyspace, List<SeriesRecord.SnapshotClaim>> claims =
                record.claims().stream().collect(Collectors.groupingBy(SeriesRecord.SnapshotClaim::keys));
        List<Claimant> claimants = Collections.synchronizedList(new ArrayList<>());
        ParallelCalls.each(lake, claims.entrySet(), source -> {
            Keyspace keys = source.getKey();
            SourceTransaction state = new SourceTransaction(lake, keys);
            SeriesMember snapshot =
                    SeriesMember.in(name, keys, state.completeReceipt()).orElse(null);
            claimants.add(new Claimant(
                    keys,
                    source.getValue(),
                    state,
                    snapshot,
                    record.retracting().contains(keys)));
        });
        return claimants;
    }

    private void update(UnaryOperator<SeriesRecord> change) throws IOException {
        Conflicts.retry(() -> {
            VersionedJson.Tagged<SeriesRecord> before = read();
            SeriesRecord after = change.apply(before.value());
            return after.equals(before.value()) ? before.tag() : VersionedJson.write(lake, key, after, before.tag());
        });
    }

    private VersionedJson.Tagged<SeriesRecord> read() throws IOException {
        return VersionedJson.read(lake, key, SeriesRecord.class)
                .orElse(new VersionedJson.Tagged<>(SeriesRecord.NONE, Store.ABSENT));
    }
}
