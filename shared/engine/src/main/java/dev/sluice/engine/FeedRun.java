package dev.sluice.engine;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Source;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.piece.Tuning;
import dev.sluice.core.store.Store;
import dev.sluice.engine.address.Addresses;
import dev.sluice.engine.authoring.FixedWidths;
import dev.sluice.engine.feeds.Pin;
import dev.sluice.engine.publish.CommitGroup;
import dev.sluice.engine.run.ExtractionResult;
import dev.sluice.engine.run.Extractor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One call of {@link Lake#run}. */
final class FeedRun implements BatchExtractor.Listener {
    private static final List<String> RESULTS =
            List.of("tables", "iceberg", "errors", "receipts", "failures", "commits", "jobs");

    private final Lake lake;
    private final Store store;
    private final RunOptions options;
    private final List<FileResult> results = new ArrayList<>();
    private final CallSnapshots snapshots;
    private final CommitGroup group;
    private boolean widened;
    private @Nullable Source firstPublished;

    FeedRun(Lake lake, RunOptions options) {
        this.lake = lake;
        this.store = lake.store();
        this.options = options;
        this.group = new CommitGroup(store);
        this.snapshots = new CallSnapshots(store);
    }

    RunReport run(FeedRef reference, Inputs inputs) throws IOException {
        Extractor extractor = lake.extractor()
                .tuned(Tuning.forThreads(
                        options.threads(), lake.extractor().tuning().pool()));
        try (InputSearch search = new InputSearch(inputs)) {
            List<Source> sources =
                    search.readable(outsideResults(), (address, fault) -> add(FileResult.failed(address, fault)));
            if (sources.isEmpty()) {
                return new RunReport(lake.address(""), results, List.of(), null, 0);
            }
            RunFeed chosen = RunFeed.of(reference, sources.get(0), extractor);
            Feed feed = chosen.lookup().get();
            options.listener().started(sources.stream().map(InputFile::new).toList());
            new BatchExtractor(feed, extractor.inGroup(group), options.accept()).run(sources, this);
            if (widened) {
                Map<String, FileResult> rebuilt = WidenedFeed.rebuild(extractor, feed);
                results.replaceAll(result -> result.isPublished()
                        ? Objects.requireNonNullElse(rebuilt.remove(result.source()), result)
                        : result);
                rebuilt.values().forEach(this::add);
            }
            group.finish().forEach(options.listener()::compactionFailed);
            long replaced = FileResult.replacedRows(results) - snapshots.update(results);
            List<HeldVersion> holds = HeldVersion.of(store, feed.name(), results);
            chosen.remember(results);
            return new RunReport(lake.address(""), results, holds, inferred(feed), replaced);
        }
    }

    /** A folder of inputs may hold the lake itself, whose results must not be read as data. */
    private Predicate<Source> outsideResults() throws IOException {
        List<String> folders = new ArrayList<>();
        for (String area : RESULTS) {
            folders.add(Addresses.canonical(store.address(area)) + "/");
        }
        return source -> folders.stream().noneMatch(source.address()::startsWith);
    }

    private RunReport.@Nullable InferredSettings inferred(Feed feed) throws IOException {
        Feed pinned = FeedLoader.pinned(feed, lake);
        if (pinned.tree().equals(feed.tree()) || feed.tree().at("xml", "schema") != null) {
            return null;
        }
        return new RunReport.InferredSettings(
                lake.address(Pin.key(feed.name())),
                firstPublished != null && FixedWidths.mayApply(feed, pinned, firstPublished));
    }

    @Override
    public Progress reading(Source source) {
        return Lake.progress(options.listener().reading(new InputFile(source)));
    }

    @Override
    public void published(Source source, ExtractionResult extraction) {
        firstPublished = Objects.requireNonNullElse(firstPublished, source);
        widened |= extraction.outdatesOthers();
        snapshots.add(extraction);
        add(FileResult.of(extraction, store));
    }

    @Override
    public void failed(Source source, Throwable fault) {
        add(FileResult.failed(source.address(), fault));
    }

    private void add(FileResult result) {
        results.add(result);
        group.report(() -> options.listener().finished(result));
    }
}
