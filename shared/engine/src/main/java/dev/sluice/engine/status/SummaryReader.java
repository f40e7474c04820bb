package dev.sluice.engine.status;

import dev.sluice.core.schema.Change;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.engine.hold.Holds;
import dev.sluice.engine.journal.Committers;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Arrivals;
import dev.sluice.engine.receipt.Failure;
import dev.sluice.engine.receipt.FeedRecords;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.receipt.RunKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Makes a {@link Summary} by reading the objects themselves. */
public record SummaryReader(Store lake) {
    /** Throws {@link UnreadableRecordException} if a record is damaged or of a later format. */
    public Summary read(ListedRecord record) throws IOException {
        if (record.key().startsWith(Keyspace.RECEIPTS)) {
            Summary summary = published(record.keys());
            // A healthy run may have been between its commit and its receipt.
            return summary.state() == Summary.State.UNFINISHED ? published(record.keys()) : summary;
        }
        return record.key().startsWith(Keyspace.FAILURES) ? failed(record.keys()) : held(record.key());
    }

    private Summary published(Keyspace keys) throws IOException {
        Receipt receipt = new FeedRecords(lake, keys.feed()).receipt(keys).orElse(null);
        boolean unfinished = Committers.isUnfinished(lake, keys, receipt);
        if (receipt == null) {
            return unfinished ? Summary.of(Summary.State.UNFINISHED, RunKind.of(keys, ""), List.of()) : Summary.NOTHING;
        }
        Arrivals arrivals = Arrivals.of(receipt);
        List<Summary.Delivered> deliveries = new ArrayList<>();
        arrivals.earlier()
                .forEach(old -> deliveries.add(new Summary.Delivered(old.at(), old.written(), old.rejected())));
        deliveries.add(new Summary.Delivered(arrivals.current(), arrivals.rowsOf(receipt), receipt.rejected()));
        return new Summary(
                unfinished ? Summary.State.UNFINISHED : Summary.State.PUBLISHED,
                RunKind.of(keys, receipt),
                receipt.fingerprint(),
                receipt.written(),
                deliveries,
                receipt.rejected() == 0 ? List.of() : new RejectCauses(lake, receipt).count(),
                receipt.drift(),
                receipt.changes().stream().map(Change::sentence).toList());
    }

    /** A held version has a failure object too, but is counted by its hold, which outlasts that object. */
    private Summary failed(Keyspace keys) throws IOException {
        return VersionedJson.read(lake, keys.failure(), Failure.class)
                .map(VersionedJson.Tagged::value)
                .filter(failure -> failure.error() != Failure.Kind.HELD)
                .map(failure -> Summary.of(
                        Summary.State.FAILED,
                        RunKind.of(keys, failure.source()),
                        List.of(new Summary.Delivered(failure.arrivedAt(), 0, 0))))
                .orElse(Summary.NOTHING);
    }

    private Summary held(String key) throws IOException {
        List<Summary.Delivered> versions = new Holds(lake)
                .at(key).stream()
                        .map(hold -> new Summary.Delivered(hold.heldAt(), 0, 0))
                        .toList();
        return versions.isEmpty() ? Summary.NOTHING : Summary.of(Summary.State.HELD, RunKind.EXTRACT, versions);
    }
}
