package dev.sluice.engine;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.schema.Field;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.rebuild.Provenances;
import dev.sluice.engine.receipt.FeedRecords;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.schema.RecordedColumns;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds the results whose tables still show values that the feed has since masked or dropped. */
final class HiddenValues {
    private HiddenValues() {}

    static Predicate<Receipt> stillShown(Lake lake, FeedLoader loader) throws IOException {
        Feed feed = latest(lake, loader);
        if (!feed.spec().hidesValues()) {
            return receipt -> false;
        }
        Map<String, List<Field>> recorded = RecordedColumns.read(lake.store(), feed.name())
                .map(RecordedColumns::tables)
                .orElse(Map.of());
        CompiledFeed compiled = CompiledFeed.of(FeedLoader.pinned(feed, lake), lake.formats());
        Set<List<String>> kept = compiled.tables().stream()
                .flatMap(table -> table.columns().stream()
                        .map(column -> List.of(Dataset.folderName(table.name(), recorded.keySet()), column.name())))
                .collect(Collectors.toSet());
        List<String> partitions =
                compiled.partitions().stream().map(Field::name).toList();
        // The next run takes a dropped column out of the recorded tables. A mask needs a replay.
        boolean dropsAreRecorded = recorded.entrySet().stream()
                .allMatch(table -> table.getValue().stream()
                        .map(Field::name)
                        .allMatch(name -> partitions.contains(name) || kept.contains(List.of(table.getKey(), name))));
        return receipt ->
                dropsAreRecorded ? Provenances.masksMore(receipt, compiled) : Provenances.hidesMore(receipt, compiled);
    }

    /**
     * Whether a source keeps values that its feed has since masked or dropped. A run leaves other sources as they are, so only a
     * replay removes them.
     */
    static boolean areKept(Lake lake, Feed feed, Keyspace source) throws IOException {
        if (!feed.spec().hidesValues()) {
            return false;
        }
        Receipt receipt =
                new FeedRecords(lake.store(), feed.name()).receipt(source).orElse(null);
        // A replay rebuilds a result of format 1 only if it may hold such values, which its receipt does not say.
        return receipt != null
                && receipt.provenance() != null
                && lake.extractor()
                        .resolver()
                        .withoutInference(feed)
                        .filter(today -> !today.covers(receipt) && Provenances.hidesMore(receipt, today.feed()))
                        .isPresent();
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
