package dev.sluice.engine.repair;

import dev.sluice.core.store.Store;
import dev.sluice.engine.rebuild.PublishedRejects;
import dev.sluice.engine.rebuild.RejectBuffer;
import dev.sluice.engine.rebuild.TableRejects;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The edited rows of an export that are about one source. */
public final class SourceEdits {
    private final List<EditedExport.Edit> edits;

    SourceEdits(List<EditedExport.Edit> edits) {
        this.edits = edits;
    }

    /** Works out what the edits would do to what is published now. Nothing is written. */
    public RepairPlan plan(Store lake, CompiledFeed feed, Receipt receipt, String by) throws IOException {
        RepairPlan plan = new RepairPlan(receipt, by, feed.feed().spec().hidesValues());
        String version = ExportId.ofVersion(receipt.version());
        Map<String, List<EditedExport.Edit>> byPlace = new LinkedHashMap<>();
        for (EditedExport.Edit edit : edits) {
            if (edit.id().version().equals(version)) {
                byPlace.computeIfAbsent(edit.id().place(), unused -> new ArrayList<>())
                        .add(edit);
            } else {
                plan.refuse(
                        edit,
                        "it was made for an older version of " + receipt.source()
                                + ", and is not applied to the newer one. Export the rejects again");
            }
        }
        if (byPlace.isEmpty()) {
            return plan;
        }
        List<Repair> applied = RepairLog.of(lake, receipt).applied(receipt);
        OpenReject.read(new PublishedRejects(lake, feed, receipt), applied, reject -> {
            Map<OpenReject.Fault, List<EditedExport.Edit>> own = new LinkedHashMap<>();
            for (OpenReject.Fault fault : reject.faults()) {
                Optional.ofNullable(byPlace.remove(fault.place())).ifPresent(found -> own.put(fault, found));
            }
            plan.add(reject, own);
        });
        Map<String, TableRejects> tables = byPlace.isEmpty() ? Map.of() : RejectBuffer.tablesOf(feed, receipt);
        for (Repair repair : applied) {
            TableRejects table = tables.get(repair.table());
            for (Repair.BadValue bad : table == null ? List.<Repair.BadValue>of() : repair.found()) {
                TableRejects known = Objects.requireNonNull(table);
                String place = ExportId.ofPlace(RowPlace.of(known, repair.member(), repair.line(), bad), bad.column());
                for (EditedExport.Edit edit :
                        Objects.requireNonNullElse(byPlace.remove(place), List.<EditedExport.Edit>of())) {
                    plan.addRepeated(edit, known, repair, bad);
                }
            }
        }
        byPlace.values().stream()
                .flatMap(List::stream)
                .forEach(edit -> plan.refuse(edit, "that value is no longer rejected. Export the rejects again"));
        return plan;
    }

    /** Each edit, refused for one reason. */
    public List<EditedExport.Refusal> refused(String reason) {
        return edits.stream()
                .map(edit -> new EditedExport.Refusal(edit.row(), reason))
                .toList();
    }
}
