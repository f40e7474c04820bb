package dev.sluice.staging.replica;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Provenance;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.snapshot.SeriesMember;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one source has published, as it was read at one moment.
 *
 * @param id marks the source's rows in the database
 * @param tag changes whenever the revision may have, and is known from a listing
 * @param revision changes whenever the published rows may have, and ends with {@link #hiding}
 * @param receipt null if nothing is published
 * @param tablesWithRows the receipt's name for each of those tables
 * @param leftOut the database is to have none of its rows, as when it is a snapshot and the lake also has a newer one's
 */
record SourceState(
        long id,
        Keyspace keys,
        String tag,
        String revision,
        @Nullable Receipt receipt,
        Map<String, String> tablesWithRows,
        boolean leftOut) {
    Optional<SeriesMember> snapshot() {
        return SeriesMember.of(keys, Optional.ofNullable(receipt));
    }

    Optional<SeriesMember> publishedSnapshot() {
        return snapshot().filter(SeriesMember::isPublished);
    }

    SourceState withoutRows() {
        return new SourceState(id, keys, tag, revision, receipt, Map.of(), true);
    }

    /** Whether it is retracted, or has given way to a newer snapshot. */
    boolean isGone() {
        return receipt == null || receipt.isSuperseded() || leftOut;
    }

    /** What the database is to remember. A source that is left out matches nothing, so the next load looks at it again. */
    LoadState.Loaded asLoaded() {
        String series = publishedSnapshot().map(SeriesMember::series).orElse("");
        return leftOut
                ? new LoadState.Loaded("", hiding(receipt), series)
                : new LoadState.Loaded(tag, revision, series);
    }

    /** A suffix for a revision, which tells what its rows mask and drop. Empty if they hide nothing. */
    static String hiding(@Nullable Receipt receipt) {
        Provenance made = receipt == null ? null : receipt.provenance();
        return made == null
                        || made.masks() == null
                                && made.dropped().isEmpty()
                                && made.selections().isEmpty()
                ? ""
                : " "
                        + Hashes.of(
                                String.valueOf(made.masks()),
                                made.dropped().toString(),
                                made.selections().toString());
    }

    /** Whether rows that were loaded earlier may have values that this source's rows hide. */
    boolean mayHideMoreThan(LoadState.Loaded earlier) {
        return !isGone() && !earlier.revision().endsWith(hiding(receipt));
    }

    String address() {
        return receipt == null ? keys.source() : receipt.source();
    }

    long rows() {
        return receipt == null || leftOut ? 0 : receipt.written();
    }

    long rows(String table) {
        return stored(table).map(Receipt.Table::written).orElse(0L);
    }

    List<String> objects(String table) {
        return stored(table).map(Receipt.Table::objects).orElse(List.of());
    }

    private Optional<Receipt.Table> stored(String table) {
        return Optional.ofNullable(receipt)
                .filter(found -> tablesWithRows.containsKey(table))
                .map(found -> found.tables().get(tablesWithRows.get(table)));
    }
}
