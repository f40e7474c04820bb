package dev.sluice.engine.snapshot;

import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Receipt;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;

/** A source that has a receipt in a series. Snapshots sort from the oldest to the newest. */
public record SeriesMember(Keyspace keys, Receipt receipt) implements Comparable<SeriesMember> {
    /**
     * Orders files of the same rank, so that every run picks the same one. A file's result from when its feed appended gives way to
     * the one that it gets as a snapshot.
     */
    private static final Comparator<Keyspace> BY_KEYS = Comparator.comparing(
                    Keyspace::isAppended, Comparator.reverseOrder())
            .thenComparing(Keyspace::source);

    /** Empty unless the receipt is a snapshot's. */
    public static Optional<SeriesMember> of(Keyspace keys, Optional<Receipt> receipt) {
        return receipt.filter(found -> found.order() != null && found.order().series() != null)
                .map(found -> new SeriesMember(keys, found));
    }

    /** Empty unless the receipt is of this series. */
    static Optional<SeriesMember> in(String series, Keyspace keys, Optional<Receipt> receipt) {
        return of(keys, receipt).filter(member -> member.series().equals(series));
    }

    public String series() {
        return Objects.requireNonNull(Objects.requireNonNull(receipt.order()).series());
    }

    /** False if it is superseded. A snapshot that is published may still be empty. */
    public boolean isPublished() {
        return !receipt.isSuperseded();
    }

    boolean isNewerThan(String rank, Keyspace other) {
        return compareTo(rank, other) > 0;
    }

    @Override
    public int compareTo(SeriesMember other) {
        return compareTo(other.rank(), other.keys);
    }

    private int compareTo(String rank, Keyspace other) {
        int byRank = rank().compareTo(rank);
        return byRank != 0 ? byRank : BY_KEYS.compare(keys, other);
    }

    private String rank() {
        return Objects.requireNonNull(receipt.order()).rank();
    }
}
