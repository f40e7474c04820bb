package dev.sluice.engine.snapshot;

import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Receipt;
import java.util.Objects;
import java.util.Optional;

/** A source that has a receipt in a series. Snapshots sort from the oldest to the newest. */
public record SeriesMember(Keyspace keys, Receipt receipt) implements Comparable<SeriesMember> {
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

    /** Files of the same rank go by their keys, so that every run picks the same one. */
    boolean isNewerThan(String rank, Keyspace other) {
        return compareTo(rank, other) > 0;
    }

    @Override
    public int compareTo(SeriesMember other) {
        return compareTo(other.rank(), other.keys);
    }

    private int compareTo(String rank, Keyspace other) {
        int byRank = rank().compareTo(rank);
        return byRank != 0 ? byRank : keys.source().compareTo(other.source());
    }

    private String rank() {
        return Objects.requireNonNull(receipt.order()).rank();
    }
}
