package dev.sluice.engine;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.TableSpec;
import dev.sluice.core.schema.Field;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.rebuild.Erasure;
import dev.sluice.engine.rebuild.Provenances;
import dev.sluice.engine.receipt.FeedRecords;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.receipt.RunKind;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.resolve.FeedResolver;
import dev.sluice.engine.schema.RecordedColumns;
import dev.sluice.engine.status.FeedSummaries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds where a lake still has values that a feed has since masked or dropped. */
final class HiddenValues {
    private final Store lake;
    private final Feed feed;

    /** Null if the feed hides nothing, or has yet to be inferred from a file. */
    private final FeedResolver.@Nullable Resolved today;

    HiddenValues(Lake lake, Feed feed) throws IOException {
        this.lake = lake.store();
        this.feed = feed;
        today = feed.spec().hidesValues()
                ? lake.extractor().resolver().withoutInference(feed).orElse(null)
                : null;
    }

    /**
     * The sources whose results have such values. A run leaves other sources as they are, so only a replay removes them. Results with
     * one fingerprint hide the same columns, so one receipt is read for each outdated fingerprint.
     */
    List<Keyspace> inSources(FeedSummaries summaries) throws IOException {
        if (!feed.spec().hidesValues()) {
            return List.of();
        }
        List<FeedSummaries.Entry> current = new ArrayList<>();
        List<List<FeedSummaries.Entry>> outdated = new ArrayList<>();
        summaries.all().stream()
                .filter(entry -> entry.summary().hasReceipt() && entry.summary().kind() == RunKind.EXTRACT)
                .collect(Collectors.groupingBy(entry -> entry.summary().fingerprint()))
                .forEach((fingerprint, results) -> {
                    if (isCurrent(fingerprint)) {
                        current.addAll(results);
                    } else {
                        outdated.add(results);
                    }
                });
        Queue<FeedSummaries.Entry> found = new ConcurrentLinkedQueue<>();
        ParallelCalls.each(lake, outdated, results -> {
            if (haveHiddenValues(results)) {
                found.addAll(results);
            }
        });
        found.addAll(withRawTextOfFormatOne(current));
        return found.stream()
                .map(entry -> entry.record().keys())
                .sorted(Comparator.comparing(Keyspace::source))
                .toList();
    }

    /** Receipts are read only for sources with rejects or drift, and not at all if the feed began after format 1. */
    private Queue<FeedSummaries.Entry> withRawTextOfFormatOne(List<FeedSummaries.Entry> results) throws IOException {
        List<FeedSummaries.Entry> partial = results.stream()
                .filter(entry -> !entry.summary().rejects().isEmpty()
                        || !entry.summary().drift().isEmpty())
                .toList();
        FeedRecords records = new FeedRecords(lake, feed.name());
        Queue<FeedSummaries.Entry> found = new ConcurrentLinkedQueue<>();
        if (partial.isEmpty()
                || !RecordedColumns.read(lake, feed.name())
                        .map(RecordedColumns::datesFromFormatOne)
                        .orElse(true)) {
            return found;
        }
        ParallelCalls.each(
                lake,
                partial,
                entry -> records.receipt(entry.record().keys())
                        .filter(receipt -> Provenances.keptDroppedText(receipt, feed.spec()))
                        .ifPresent(receipt -> found.add(entry)));
        return found;
    }

    private boolean haveHiddenValues(List<FeedSummaries.Entry> results) throws IOException {
        if (today == null) {
            // Files without rows leave a feed without a pin. Rows show that its settings have changed since.
            return results.stream().anyMatch(entry -> entry.summary().rows() > 0);
        }
        FeedRecords records = new FeedRecords(lake, feed.name());
        for (FeedSummaries.Entry entry : results) {
            // A run may have replaced the receipt since it was listed.
            Optional<Receipt> receipt = records.receipt(entry.record().keys())
                    .filter(found -> found.fingerprint().equals(entry.summary().fingerprint()));
            if (receipt.isPresent()) {
                return Provenances.hidesMore(receipt.get(), today.feed());
            }
        }
        return false;
    }

    /** Whether rows that have left the feed's Iceberg tables had such values, and no compaction has erased them. */
    boolean inRemovedRows() throws IOException {
        return feed.spec().hidesValues()
                && Erasure.read(lake, feed.name()).removed().entrySet().stream()
                        .filter(rows -> !isCurrent(rows.getKey()))
                        .anyMatch(rows -> today == null
                                || Provenances.hidesMore(rows.getValue().provenance(), today.feed()));
    }

    /** Whether today's settings gave a fingerprint, with the pin as it is or before it grew. */
    private boolean isCurrent(String fingerprint) {
        return today != null
                && today.basis()
                        .history()
                        .compatibleWith(today.feed().fingerprint())
                        .contains(fingerprint);
    }

    /** Whether the tables of a result show such values, so that they must not be copied to a database. */
    static Predicate<Receipt> stillShown(Lake lake, FeedLoader loader) throws IOException {
        Feed feed = latest(lake, loader);
        if (!feed.spec().hidesValues()) {
            return receipt -> false;
        }
        Optional<RecordedColumns> record = RecordedColumns.read(lake.store(), feed.name());
        Map<String, List<Field>> recorded = record.map(RecordedColumns::tables).orElse(Map.of());
        CompiledFeed compiled = CompiledFeed.of(FeedLoader.pinned(feed, lake), lake.formats());
        Set<List<String>> kept = compiled.tables().stream()
                .flatMap(table -> table.columns().stream()
                        .map(column -> List.of(Dataset.folderName(table.name(), recorded.keySet()), column.name())))
                .collect(Collectors.toSet());
        List<String> partitions =
                compiled.partitions().stream().map(Field::name).toList();
        // With 'select', any field that the feed has ceased to read is hidden.
        boolean selects = feed.spec().tables().values().stream().anyMatch(TableSpec::select);
        boolean sourcesDiffer = record.filter(columns -> selects
                        ? columns.hasUnreadSources(compiled.dataset())
                        : columns.sourceConflict(compiled.dataset()).isPresent())
                .isPresent();
        // The next run takes a dropped column out of the recorded tables, unless another has its name. A mask needs a
        // replay.
        boolean dropsAreRecorded = !sourcesDiffer
                && recorded.entrySet().stream()
                        .allMatch(table -> table.getValue().stream()
                                .map(Field::name)
                                .allMatch(name ->
                                        partitions.contains(name) || kept.contains(List.of(table.getKey(), name))));
        return receipt ->
                dropsAreRecorded ? Provenances.masksMore(receipt, compiled) : Provenances.hidesMore(receipt, compiled);
    }

    /** The feed file that last ran may be out of reach, and then only what the lake has can count. */
    private static Feed latest(Lake lake, FeedLoader loader) throws IOException {
        FeedLoader named = loader.byNameOrFile(lake.store());
        try {
            return named.inUse(lake.store(), lake.formats()).amended();
        } catch (BadFeedException outOfReach) {
            return named.feed(null, lake.store());
        }
    }
}
