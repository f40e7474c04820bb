package dev.sluice.engine.evolve;

import dev.sluice.core.concurrent.Workers;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Source;
import dev.sluice.core.input.SourceFinder;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.schema.Field;
import dev.sluice.core.store.Store;
import dev.sluice.core.vector.Batch;
import dev.sluice.core.vector.Cells;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.read.PublishedRows;
import dev.sluice.engine.rebuild.ResultConverter;
import dev.sluice.engine.receipt.Failure;
import dev.sluice.engine.receipt.FeedRecords;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.repair.TrialRepairs;
import dev.sluice.engine.run.Extractor;
import dev.sluice.engine.run.SourceConverter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what a lake holds about one feed. */
final class LakeEvidence {
    private static final int SAMPLED_SOURCES = 40;
    private static final int SAMPLED_ROWS = 100;

    private final Extractor extractor;
    private final Store lake;
    private final SourceFinder finder;
    private final Feed feed;
    private final List<TroubledSource> troubled = new ArrayList<>();

    /** By table: the sources that have rows there in Parquet. */
    private final Map<String, List<Keyspace>> sources = new HashMap<>();

    private final Map<String, Map<String, Map<String, List<@Nullable Object>>>> samples = new HashMap<>();

    LakeEvidence(Extractor extractor, SourceFinder finder, Feed feed) throws IOException {
        this.extractor = extractor;
        this.lake = extractor.lake();
        this.finder = finder;
        this.feed = feed;
        FeedRecords records = new FeedRecords(lake, feed.name());
        for (Keyspace keys : records.published()) {
            Optional<Receipt> receipt = records.receipt(keys);
            if (receipt.isPresent()) {
                add(keys, receipt.get());
            }
        }
        for (Keyspace keys : records.failed()) {
            Optional<Failure> failure = records.failure(keys).filter(found -> found.error() == Failure.Kind.BAD_DATA);
            if (failure.isPresent()) {
                add(keys, failure.get());
            }
        }
    }

    List<TroubledSource> troubled() {
        return troubled;
    }

    private void add(Keyspace keys, Receipt receipt) throws IOException {
        receipt.tables()
                .forEach((name, table) -> table.objects().stream()
                        .filter(key -> table.written() > 0 && key.endsWith(".parquet"))
                        .limit(1)
                        .forEach(key -> sources.computeIfAbsent(name, unused -> new ArrayList<>())
                                .add(keys)));
        if (receipt.status() == Receipt.Status.PARTIAL) {
            Source file = find(receipt.source(), receipt.versionId())
                    .filter(receipt::isOf)
                    .orElse(null);
            TroubledSource.Reading reading = file != null
                    ? reading(file)
                    : (trial, sink) -> {
                        try (Workers workers = new Workers(1)) {
                            return new ResultConverter(lake, trial, receipt).writeTo(sink, workers);
                        }
                    };
            troubled.add(new TroubledSource(
                    keys.receipt(),
                    file,
                    reading,
                    trial -> TrialRepairs.of(lake, trial, receipt, file == null),
                    receipt.drift()));
        }
    }

    private void add(Keyspace keys, Failure failure) throws IOException {
        Source file = find(failure.source(), failure.versionId()).orElse(null);
        TroubledSource.Reading reading = file != null
                ? reading(file)
                : (trial, sink) -> {
                    throw new BadDataException(
                                    ErrorCode.SOURCE_GONE,
                                    "it failed, and is no longer there; upload it again, or retract it")
                            .in(failure.source());
                };
        troubled.add(new TroubledSource(keys.failure(), file, reading, trial -> TrialRepairs.none(), null));
    }

    private Optional<Source> find(String address, @Nullable String versionId) throws IOException {
        return finder.find(address, feed.appends() ? versionId : null);
    }

    private TroubledSource.Reading reading(Source file) {
        return (trial, sink) -> {
            try (Workers workers = extractor.tuning().workers()) {
                return SourceConverter.run(
                        trial, file, sink, workers, extractor.tuning().pieceBytes(), Progress.NONE);
            }
        };
    }

    /** The cells of a column in {@link #firstRows}, nulls included, from the sources that are not among these. */
    List<@Nullable Object> sample(String table, String column, Set<String> except) throws IOException {
        List<@Nullable Object> cells = new ArrayList<>();
        firstRows(table).forEach((source, rows) -> {
            if (!except.contains(source)) {
                cells.addAll(rows.getOrDefault(column, List.of()));
            }
        });
        return cells;
    }

    /** The first published rows of a table, by source and column. The sources are spread over all, in the order of their names. */
    Map<String, Map<String, List<@Nullable Object>>> firstRows(String table) throws IOException {
        Map<String, Map<String, List<@Nullable Object>>> rows = samples.get(table);
        if (rows == null) {
            List<Keyspace> all = sources.getOrDefault(table, List.of());
            int count = Math.min(all.size(), SAMPLED_SOURCES);
            rows = new LinkedHashMap<>();
            for (long i = 0; i < count; i++) {
                Keyspace keys = all.get((int) (i * (all.size() - 1) / Math.max(1, count - 1)));
                rows.put(keys.receipt(), firstRowsOf(keys, table));
            }
            samples.put(table, rows);
        }
        return rows;
    }

    private Map<String, List<@Nullable Object>> firstRowsOf(Keyspace keys, String table) throws IOException {
        Map<String, List<@Nullable Object>> columns = new HashMap<>();
        Optional<Receipt> receipt = new FeedRecords(lake, feed.name())
                .receipt(keys)
                .filter(found -> found.tables().containsKey(table));
        if (receipt.isPresent()) {
            try (PublishedRows published = PublishedRows.open(lake)) {
                published.read(
                        receipt.get(), table, PublishedRows.Kind.ROWS, part -> new FirstRows(part.fields(), columns));
            }
        }
        return columns;
    }

    /** Keeps the start of the first batch, by column. */
    private record FirstRows(List<Field> fields, Map<String, List<@Nullable Object>> columns)
            implements PublishedRows.BatchAction {
        @Override
        public void take(Batch batch) {
            int rows = Math.min(batch.rows(), SAMPLED_ROWS);
            for (int i = 0; i < fields.size(); i++) {
                columns.put(
                        fields.get(i).name(),
                        Cells.objects(fields.get(i).type(), batch.columns().get(i), rows));
            }
        }

        @Override
        public boolean wantsMore() {
            return columns.isEmpty();
        }
    }
}
