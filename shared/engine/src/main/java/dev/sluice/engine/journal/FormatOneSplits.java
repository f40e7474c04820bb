package dev.sluice.engine.journal;

import dev.sluice.core.bytes.Bytes;
import dev.sluice.core.store.ObjectVersion;
import dev.sluice.core.store.StagedObject;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.Upload;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.core.tree.RecordBinder;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Failure;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.receipt.RunKind;
import dev.sluice.engine.write.OutputKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Format 1 recorded a split in the same place as an extraction of the file. This moves such a split to its own place:
 * one commit writes it there, and a second removes the original. After a crash between them, the next call goes on.
 */
public final class FormatOneSplits {
    private FormatOneSplits() {}

    /** Before a split: moves the file's earlier split, if it has this fingerprint or has sent anything. */
    public static void migrate(Store lake, Keyspace keys, String fingerprint) throws IOException {
        Keyspace shared = keys.extraction();
        // Opening a journal may finish its commit, and the split function has no right to write tables.
        boolean withoutTables = VersionedJson.readUnlessTorn(lake, shared.commit(), CommitRecord.class)
                .filter(found -> !found.value().writesTables())
                .isPresent();
        if (withoutTables) {
            Journal journal = Journal.open(lake, shared);
            Receipt receipt = journal.receipt().orElse(null);
            if (receipt != null && (receipt.fingerprint().equals(fingerprint) || holdsSplit(lake, shared, receipt))) {
                move(lake, shared, journal, receipt);
            }
        }
    }

    /** Format 1's failure objects do not say which kind of run failed, so call this only for a feed that always splits. */
    public static void clearFailure(Store lake, Keyspace keys) throws IOException {
        String key = keys.extraction().failure();
        Optional<ObjectVersion> failure = lake.head(key);
        if (failure.isPresent() && VersionedJson.isFormatOne(lake, key)) {
            Failure.clear(lake, failure);
        }
    }

    /** Opens a journal, and first moves a split that does not belong there. */
    static Journal openWithoutSplit(Store lake, Keyspace keys) throws IOException {
        Journal journal = Journal.open(lake, keys);
        Receipt receipt = journal.receipt().orElse(null);
        if (receipt == null || !holdsSplit(lake, keys, receipt)) {
            return journal;
        }
        move(lake, keys, journal, receipt);
        return Journal.open(lake, keys);
    }

    /** An extraction that wrote rows has objects for them, and a split has none. */
    private static boolean holdsSplit(Store lake, Keyspace keys, Receipt receipt) throws IOException {
        return RunKind.of(keys, receipt) == RunKind.EXTRACT
                && receipt.written() > 0
                && receipt.tables().values().stream()
                        .allMatch(table -> table.objects().isEmpty())
                && VersionedJson.isFormatOne(lake, keys.receipt());
    }

    private static void move(Store lake, Keyspace shared, Journal original, Receipt receipt) throws IOException {
        Keyspace own = shared.split();
        Journal target = Journal.open(lake, own);
        if (target.receipt().isEmpty()) {
            OutputKeys destination = new OutputKeys(own, Map.of(), target.retiredKeys(), "", null, null, null);
            Store stage = destination.in(lake);
            List<StagedObject> copies = new ArrayList<>();
            Map<String, Receipt.Table> tables = new LinkedHashMap<>();
            for (Map.Entry<String, Receipt.Table> branch : receipt.tables().entrySet()) {
                Receipt.Table table = branch.getValue();
                List<StagedObject> rejects = copy(stage, table.errorObjects(), shared, destination);
                copies.addAll(rejects);
                List<String> keys = rejects.stream().map(StagedObject::key).toList();
                tables.put(
                        branch.getKey(),
                        new Receipt.Table(table.read(), table.written(), table.rejected(), List.of(), keys));
            }
            String id = UUID.randomUUID().toString();
            Receipt moved = RecordBinder.bind(
                    RecordBinder.toFields(Map.of("commit", id, "tables", tables))
                            .over(RecordBinder.toFields(receipt)),
                    Receipt.class);
            target.commit(id, copies, VersionedJson.stage(stage, own.receipt(), moved), moved);
        }
        original.withdraw();
    }

    /** Stages a copy of each error object that is still there. */
    private static List<StagedObject> copy(Store lake, List<String> keys, Keyspace from, OutputKeys to)
            throws IOException {
        List<StagedObject> copies = new ArrayList<>();
        for (String key : keys) {
            Optional<ObjectVersion> object = lake.head(key);
            if (object.isPresent()) {
                int name = key.lastIndexOf('/') + 1;
                String extension =
                        key.substring(key.indexOf('.', name + from.source().length()));
                try (Bytes bytes = lake.open(object.get());
                        Upload upload = lake.create(to.stem(key.substring(0, name), copies.size()) + extension)) {
                    bytes.stream(0).transferTo(upload);
                    copies.add(upload.finish());
                }
            }
        }
        return copies;
    }
}
