package dev.sluice.iceberg.compact;

import dev.sluice.core.piece.Tuning;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.Conflicts;
import dev.sluice.iceberg.rows.LiveFile;
import dev.sluice.iceberg.rows.PositionDeletes;
import dev.sluice.iceberg.table.IcebergTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Table;

/**
 * Rewrites the files that a {@link RewritePlan} chooses in one table, and swaps them for their results. Other commits go on
 * meanwhile. A result is committed only if its inputs are still there with the same deletes, so it can neither double rows
 * nor bring any back.
 */
final class TableRewrite {
    /** A commit is cheap to repeat, and each conflict means that another one got through. */
    static final int COMMIT_TRIES = 100;

    /** Results are committed after this much input, which bounds what a kill or a conflict wastes. */
    private static final long COMMIT_BYTES = 1L << 30;

    private final IcebergTable planned;
    private final List<Rewriter.Rewrite> ready = new ArrayList<>();

    private TableRewrite(IcebergTable planned) {
        this.planned = planned;
    }

    /**
     * Plans again if other commits spoil some of the work. Once {@code stop} is true, it commits what is ready and returns.
     *
     * @return whether any work was spoilt, which leaves files that no snapshot names
     */
    static boolean run(IcebergTable table, boolean thorough, Tuning tuning, BooleanSupplier stop) throws IOException {
        int plans = 1;
        for (; ; plans++) {
            IcebergTable planned = plans == 1 ? table : table.reopen();
            try {
                if (planned.whileCurrent(() -> new TableRewrite(planned).rewrite(thorough, tuning, stop))) {
                    break;
                }
            } catch (ConflictException e) {
                // Another compaction has removed a file, or other commits always came first.
            }
            if (plans == Conflicts.TRIES) {
                throw new ConflictException("other commits keep changing the files of "
                        + table.metadata().location() + " that are being compacted; try again later");
            }
        }
        if (thorough) {
            Conflicts.retry(COMMIT_TRIES, () -> forgetRemovedFiles(table.reopen()));
        }
        return plans > 1;
    }

    /** A snapshot's manifests also list the files that it removed, with bounds that are values of their rows. */
    private static boolean forgetRemovedFiles(IcebergTable table) throws IOException {
        return table.whileCurrent(() -> {
            Table draft = table.table();
            if (draft.currentSnapshot().dataManifests(draft.io()).stream().noneMatch(ManifestFile::hasDeletedFiles)) {
                return false;
            }
            draft.rewriteManifests()
                    .rewriteIf(ManifestFile::hasDeletedFiles)
                    .clusterBy(file -> 0)
                    .commit();
            table.publish();
            return true;
        });
    }

    /** Returns whether every result was committed. */
    private boolean rewrite(boolean thorough, Tuning tuning, BooleanSupplier stop) throws IOException {
        boolean complete = true;
        long bytes = 0;
        for (List<LiveFile> group : RewritePlan.of(
                LiveFile.list(planned, any -> true), planned.metadata().specsById(), thorough)) {
            if (stop.getAsBoolean()) {
                break;
            }
            ready.add(new Rewriter(planned, group).run(tuning));
            bytes += group.stream().mapToLong(LiveFile::bytes).sum();
            if (bytes >= COMMIT_BYTES) {
                complete &= commit();
                bytes = 0;
            }
        }
        return (ready.isEmpty() || commit()) && complete;
    }

    private boolean commit() throws IOException {
        boolean all = Conflicts.retry(COMMIT_TRIES, () -> {
            IcebergTable table = planned.reopen();
            return table.whileCurrent(() -> commitOn(table));
        });
        ready.clear();
        return all;
    }

    private boolean commitOn(IcebergTable table) throws IOException {
        if (!table.lastCleanup().equals(planned.lastCleanup())) {
            // It may have taken the results for orphans.
            return false;
        }
        List<Rewriter.Rewrite> valid =
                table.metadata().currentSnapshot().equals(planned.metadata().currentSnapshot())
                        ? ready
                        : withUnchangedInputs(table);
        if (!valid.isEmpty()) {
            RewriteFiles swap = table.table()
                    .newRewrite()
                    .validateFromSnapshot(table.metadata().currentSnapshot().snapshotId());
            for (Rewriter.Rewrite rewrite : valid) {
                for (LiveFile input : rewrite.inputs()) {
                    swap.deleteFile(input.file());
                    PositionDeletes.ownedBy(input).forEach(swap::deleteFile);
                }
                rewrite.outputs().forEach(swap::addFile);
            }
            swap.commit();
            table.publish();
        }
        return valid.size() == ready.size();
    }

    private List<Rewriter.Rewrite> withUnchangedInputs(IcebergTable table) throws IOException {
        Set<String> inputs = ready.stream()
                .flatMap(rewrite -> rewrite.inputs().stream())
                .map(LiveFile::location)
                .collect(Collectors.toSet());
        Map<String, Set<String>> live = LiveFile.list(table, file -> inputs.contains(file.location())).stream()
                .collect(Collectors.toMap(LiveFile::location, TableRewrite::deletes));
        return ready.stream()
                .filter(rewrite -> rewrite.inputs().stream()
                        .allMatch(input -> deletes(input).equals(live.get(input.location()))))
                .toList();
    }

    private static Set<String> deletes(LiveFile file) {
        return file.deletes().stream().map(DeleteFile::location).collect(Collectors.toUnmodifiableSet());
    }
}
