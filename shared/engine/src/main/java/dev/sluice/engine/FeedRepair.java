package dev.sluice.engine;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.fault.SluiceException;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.publish.CommitGroup;
import dev.sluice.engine.receipt.FeedRecords;
import dev.sluice.engine.repair.EditedExport;
import dev.sluice.engine.repair.RepairPlan;
import dev.sluice.engine.repair.SourceEdits;
import dev.sluice.engine.run.RepairRun;
import dev.sluice.engine.versions.CurrentFeed;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** One call of {@link Lake#rejects} or {@link Lake#repair}. */
final class FeedRepair {
    private final Store lake;
    private final FeedRecords records;
    private final CommitGroup group;
    private final RepairRun run;

    FeedRepair(Lake owner, FeedRef reference) throws IOException {
        lake = owner.store();
        Feed feed = new CurrentFeed(
                        lake, reference.loader().byNameOrFile(lake).inUse(lake, owner.formats()), owner.formats())
                .forRun();
        records = new FeedRecords(lake, feed.name());
        if (feed.spec().split() != null) {
            throw new BadFeedException(
                    "feed " + feed.name() + " sends records to queues, so it has no tables to repair");
        } else if (records.isEmpty()) {
            throw new BadFeedException("feed " + feed.name() + " has published nothing in " + owner.address("")
                    + "; check --out and the feed's name");
        }
        group = new CommitGroup(lake);
        run = new RepairRun(owner.extractor().inGroup(group), feed);
    }

    long export(Writer out) throws IOException {
        return run.export(out);
    }

    /** A source that cannot be repaired does not stop the others. */
    RepairReport repair(InputStream edited, String by) throws IOException {
        EditedExport export = new EditedExport(edited.readAllBytes());
        Map<Keyspace, SourceEdits> edits =
                export.of(Keyspace.list(lake, run.feed().name()));
        List<EditedExport.Refusal> refusals = new ArrayList<>(export.refusals(edits.keySet()));
        List<RepairPlan> plans = new ArrayList<>();
        List<FileResult> files = new ArrayList<>();
        for (Map.Entry<Keyspace, SourceEdits> source : edits.entrySet()) {
            try {
                RepairRun.Outcome outcome = run.repair(source.getKey(), source.getValue(), by);
                plans.add(outcome.plan());
                refusals.addAll(outcome.plan().refusals());
                if (outcome.published() != null) {
                    files.add(FileResult.of(outcome.published(), lake));
                }
            } catch (SluiceException e) {
                refusals.addAll(source.getValue().refused(String.valueOf(e.getMessage())));
            }
        }
        group.finish();
        long dismissed = plans.stream().mapToLong(RepairPlan::dismissals).sum();
        return new RepairReport(
                plans.stream().mapToLong(plan -> plan.repairs().size()).sum() - dismissed,
                dismissed,
                plans.stream().mapToLong(RepairPlan::repeated).sum(),
                export.unedited()
                        + plans.stream().mapToLong(RepairPlan::unedited).sum(),
                refusals.stream()
                        .sorted(Comparator.comparingLong(EditedExport.Refusal::row))
                        .map(refusal -> new RepairReport.Refusal(refusal.row(), refusal.reason()))
                        .toList(),
                files);
    }
}
