package dev.sluice.engine.rebuild;

import dev.sluice.core.concurrent.Workers;
import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.Decision;
import dev.sluice.core.convert.SkippedLine;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.store.Store;
import dev.sluice.core.vector.Batch;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import dev.sluice.engine.read.PublishedRows;
import dev.sluice.engine.receipt.Provenance;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.write.RowProducer;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.Objects;

/**
 * Produces today's tables from a source's published results, a batch at a time. Each table gets its published rows, then
 * the rejects that now fit. It throws {@link BadDataException} where the results do not determine what today's feed would give.
 */
public final class ResultConverter implements RowProducer {
    private final Store lake;
    private final CompiledFeed feed;
    private final Receipt receipt;
    private final SourceScreen screen;

    public ResultConverter(Store lake, CompiledFeed feed, Receipt receipt) {
        this(lake, feed, receipt, SourceScreen.NONE);
    }

    /** @param screen sees the rejects before they are converted again */
    public ResultConverter(Store lake, CompiledFeed feed, Receipt receipt, SourceScreen screen) {
        this.screen = screen;
        this.lake = lake;
        this.feed = feed;
        this.receipt = receipt;
    }

    static BadDataException inexact(String reason) {
        return new BadDataException(
                ErrorCode.SOURCE_GONE,
                "the version that was published is no longer there, and it cannot be rebuilt exactly from its results: "
                        + reason + ". Upload it again, retract it, or undo that change to the feed");
    }

    @Override
    public Counters writeTo(BatchSink sink, Workers workers) throws IOException {
        try (PublishedRows published = PublishedRows.open(lake)) {
            Counters counters = carriedOver();
            DriftUpdate drift = new DriftUpdate(receipt.allDrift());
            for (Map.Entry<String, Receipt.Table> stored : receipt.tables().entrySet()) {
                int index = stored.getValue().read() == 0 ? -1 : todaysTable(stored.getKey());
                if (index >= 0) {
                    convert(
                            published,
                            stored.getKey(),
                            new TableRebuild(
                                    feed, index, receipt, receipt.modifiedAt(), stored.getKey(), counters, drift),
                            sink);
                } else {
                    counters.add(Counters.Count.IGNORED, stored.getValue().read());
                }
            }
            drift.remaining().forEach(counters::drift);
            return counters;
        } catch (BadDataException e) {
            throw e.in(receipt.source());
        }
    }

    /** What the first reading found out about the file, which still holds. */
    private Counters carriedOver() {
        Provenance provenance = receipt.provenance();
        boolean dropsMore = Provenances.dropsMore(receipt, feed);
        boolean masksMore = Provenances.masksMore(receipt, feed);
        if (receipt.objects().stream().anyMatch(key -> !key.endsWith(".parquet"))) {
            throw inexact("they are CSV output, which does not record its types");
        } else if (receipt.cut() > 0 && !Provenances.fitsFeed(receipt, feed)) {
            throw inexact("values were cut, as 'onTruncation: ignore' asks");
        } else if (dropsMore
                && !masksMore
                && (receipt.rescued() > 0
                        || receipt.tables().values().stream().anyMatch(table -> table.rejected() > 0))) {
            throw inexact(
                    "the feed now drops a column or table, whose values may be anywhere in its rejects and rescued values");
        }
        Counters counters = new Counters();
        counters.add(Counters.Count.IGNORED, receipt.ignored());
        counters.add(Counters.Count.CUT, receipt.cut());
        counters.add(Counters.Count.CLEANSED, receipt.cleansed());
        counters.add(Counters.Count.SKIPPED_LINES, receipt.skippedLines());
        counters.add(Counters.Count.MULTILINE_ROWS, receipt.multilineRows());
        if (masksMore) {
            counters.decide(
                    Decision.ofFile(
                            "masked",
                            "a column was masked after the file was gone, so rescued values and the text of rejects are withheld"));
            receipt.skipped().forEach(line -> counters.list(new SkippedLine(line.line(), null, line.member())));
        } else if (!dropsMore) {
            // These can quote a value of the column that is now dropped.
            receipt.decisions().stream()
                    .filter(decision -> !decision.rule().equals(RawRejects.RULE))
                    .forEach(counters::decide);
            receipt.skipped().forEach(counters::list);
        }
        if (provenance != null) {
            provenance.layouts().forEach(counters::describe);
        }
        return counters;
    }

    /** The index of the table that takes a stored one's rows, or -1 if the feed drops it. */
    private int todaysTable(String stored) {
        String name = Provenances.todaysName(receipt, stored, feed).orElse(null);
        if (name == null) {
            return -1;
        }
        int index = feed.tables().stream().map(TablePlan::name).toList().indexOf(name);
        boolean namesParents = !name.equals(stored)
                && feed.tables().stream()
                        .anyMatch(table -> table.draft().parents().size() > 1
                                && table.draft().parents().contains(name));
        if (index < 0) {
            throw inexact("its table " + stored + " has no place in the feed");
        } else if (namesParents) {
            throw inexact("table " + stored + " is renamed, and other rows have its name in " + Names.PARENT_TABLE);
        }
        return index;
    }

    private void convert(PublishedRows published, String name, TableRebuild table, BatchSink sink) throws IOException {
        Receipt.Table stored = Objects.requireNonNull(receipt.tables().get(name));
        RawRejects raw = new RawRejects(table, stored.rejected() > 0);
        RejectConverter converter = new RejectConverter(table, raw);
        try {
            checkCount(stored.written(), published.read(receipt, name, PublishedRows.Kind.ROWS, part -> {
                RowsUpgrade rows = new RowsUpgrade(table, part);
                return batch -> {
                    Batch upgraded = rows.upgrade(batch);
                    raw.observe(upgraded);
                    sink.rows(table.index, upgraded);
                };
            }));
            checkCount(stored.rejected(), published.read(receipt, name, PublishedRows.Kind.REJECTS, part -> {
                RejectReader reader = new RejectReader(table, part, raw);
                return batch -> table.counters.add(converter.convert(reader.read(batch), screen, sink));
            }));
        } catch (NoSuchFileException e) {
            throw inexact(e.getFile() + " is gone too");
        }
    }

    private static void checkCount(long expected, long found) {
        if (found != expected) {
            throw inexact("its receipt counts " + expected + " rows where its objects have " + found);
        }
    }
}
