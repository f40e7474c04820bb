package dev.sluice.engine.run;

import dev.sluice.core.commit.Committer;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Source;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.Conflicts;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.fault.ErrorCode;
import dev.sluice.engine.journal.Committers;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.rebuild.Provenances;
import dev.sluice.engine.receipt.FeedRecords;
import dev.sluice.engine.receipt.Provenance;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.receipt.RunKind;
import dev.sluice.engine.repair.RejectExport;
import dev.sluice.engine.repair.Repair;
import dev.sluice.engine.repair.RepairPlan;
import dev.sluice.engine.repair.SourceEdits;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.resolve.FeedResolver;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Exports a feed's open rejects, and publishes the repairs that come back. Each source is repaired by one commit. */
public record RepairRun(Extractor extractor, Feed feed) {
    /**
     * What became of one source's edits.
     *
     * @param published null if there was nothing new to publish
     */
    public record Outcome(RepairPlan plan, @Nullable ExtractionResult published) {}

    /** Returns how many rejects there were. */
    public long export(Writer out) throws IOException {
        Store lake = extractor.lake();
        FeedRecords records = new FeedRecords(lake, feed.name());
        Set<Keyspace> found = ConcurrentHashMap.newKeySet();
        List<Keyspace> sources = records.published();
        ParallelCalls.each(
                lake,
                sources,
                keys -> records.receipt(keys)
                        .filter(receipt -> receipt.rejected() > 0 && RunKind.of(keys, receipt) == RunKind.EXTRACT)
                        .ifPresent(receipt -> found.add(keys)));
        try (RejectExport export = new RejectExport()) {
            FeedResolver.Resolved resolved = found.isEmpty() ? null : resolve();
            for (Keyspace keys : sources) {
                if (resolved != null && found.contains(keys)) {
                    add(export, keys, resolved);
                }
            }
            return export.writeTo(out);
        }
    }

    private void add(RejectExport export, Keyspace keys, FeedResolver.Resolved resolved) throws IOException {
        Conflicts.retry(() -> {
            Receipt receipt = fitting(keys, resolved);
            unlessReplaced(keys, receipt, () -> {
                export.add(extractor.lake(), keys, resolved.feed(), receipt);
                return receipt;
            });
            requireUnchanged(keys, receipt);
            return receipt;
        });
        export.keep();
    }

    /** Starts again with the newer result if another run commits first, so that no row is repaired twice. */
    public Outcome repair(Keyspace keys, SourceEdits edits, String by) throws IOException {
        return Conflicts.retry(() -> {
            FeedResolver.Resolved resolved = resolve();
            Receipt earlier = fitting(keys, resolved);
            RepairPlan plan =
                    unlessReplaced(keys, earlier, () -> edits.plan(extractor.lake(), resolved.feed(), earlier, by));
            requireUnchanged(keys, earlier);
            List<Repair> repairs = plan.repairs();
            return new Outcome(
                    plan,
                    repairs.isEmpty()
                            ? null
                            : unlessReplaced(keys, earlier, () -> publish(keys, resolved, earlier, repairs)));
        });
    }

    /** The source's receipt, provided that the feed can read its objects. */
    private Receipt fitting(Keyspace keys, FeedResolver.Resolved resolved) throws IOException {
        Receipt receipt = current(keys);
        boolean fits = resolved.covers(receipt) || Provenances.fitsFeed(receipt, resolved.feed());
        if (!fits || receipt.rejected() > 0 && Provenances.hidesMore(receipt, resolved.feed())) {
            throw new BadFeedException(receipt.source() + " was published with other columns than feed " + feed.name()
                    + " has now. Run 'sluice replay' first");
        }
        return receipt.rejected() > 0 ? withLayouts(receipt, resolved.feed()) : receipt;
    }

    /** A receipt of format 1 does not say how its file's lines are laid out. The file's head does, if that is still there. */
    private Receipt withLayouts(Receipt receipt, CompiledFeed compiled) throws IOException {
        Provenance known = Objects.requireNonNullElse(receipt.provenance(), Provenance.UNKNOWN);
        boolean lacksLayouts = known.layouts().isEmpty()
                && compiled.tables().stream().anyMatch(table -> table.draft().rawRows());
        Optional<Source> source = lacksLayouts ? publishedVersion(receipt) : Optional.empty();
        if (source.isEmpty()) {
            return receipt;
        }
        Counters head = DigestBackfill.readHead(
                compiled, source.get(), extractor.tuning(), DigestBackfill.showing(batch -> {}));
        return receipt.with(known.with(head.layouts()));
    }

    private Optional<Source> publishedVersion(Receipt receipt) throws IOException {
        return extractor
                .sources()
                .find(receipt.source(), feed.appends() ? receipt.versionId() : null)
                .filter(receipt::isOf);
    }

    /** Objects that are replaced while they are read look missing or damaged. That is a conflict, and not the source's fault. */
    private <T> T unlessReplaced(Keyspace keys, Receipt receipt, ParallelCalls.Call<T> step) throws IOException {
        try {
            return step.make();
        } catch (NoSuchFileException | BadDataException e) {
            requireUnchanged(keys, receipt);
            throw e;
        }
    }

    private void requireUnchanged(Keyspace keys, Receipt receipt) throws IOException {
        if (!current(keys).commit().equals(receipt.commit())) {
            throw new ConflictException("another run published " + receipt.source() + " meanwhile");
        }
    }

    private Receipt current(Keyspace keys) throws IOException {
        Committer<Receipt> state = Committers.open(extractor.lake(), keys);
        state.awaitBatch();
        return state.receipt()
                .filter(found -> state.isComplete())
                .orElseThrow(() -> new BadDataException(
                        ErrorCode.SOURCE_GONE,
                        keys.source() + " has been retracted, or its last commit is unfinished; run it again"));
    }

    private FeedResolver.Resolved resolve() throws IOException {
        return extractor
                .resolver()
                .withoutInference(feed)
                .orElseThrow(() -> new BadFeedException(
                        "feed " + feed.name() + " has no schema in this lake; check --out and the feed's name"));
    }

    /** Parquet is repaired from its own objects, which is quicker than reading the source. CSV does not record its types. */
    private ExtractionResult publish(
            Keyspace keys, FeedResolver.Resolved resolved, Receipt earlier, List<Repair> repairs) throws IOException {
        if (resolved.feed().dataset().output().formatOrDefault().isParquet()) {
            return new FromResultsTask(
                            extractor, resolved, () -> feed, keys, earlier, !resolved.covers(earlier), repairs)
                    .run();
        }
        Source source = publishedVersion(earlier)
                .orElseThrow(() -> new BadDataException(
                                ErrorCode.SOURCE_GONE,
                                "the version that was published is no longer there, and CSV output can only be repaired from its source")
                        .in(earlier.source()));
        return new SourceRepairTask(
                        extractor, new RoutedSource(source, feed.appends(), keys), resolved, feed, earlier, repairs)
                .run(extractor.pipeline(keys));
    }
}
