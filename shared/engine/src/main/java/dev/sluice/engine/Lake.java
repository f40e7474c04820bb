package dev.sluice.engine;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Source;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.piece.Tuning;
import dev.sluice.core.store.Store;
import dev.sluice.engine.address.Addresses;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.fault.DetailLog;
import dev.sluice.engine.hold.Holds;
import dev.sluice.engine.rebuild.RebuildRecord;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.run.ExtractionResult;
import dev.sluice.engine.run.Extractor;
import dev.sluice.engine.run.Replay;
import dev.sluice.engine.run.Retraction;
import dev.sluice.formats.InputFormats;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A folder or bucket of results: tables, rejected rows, receipts and feeds. This is where to start:
 *
 * <pre>{@code
 * Lake lake = Lake.open("out");
 * RunReport report = lake.run(FeedRef.named("sales"), Inputs.of("exports/"));
 * }</pre>
 *
 * <p>Threads can share a lake, and it needs no closing. Keep it, since it caches compiled feeds.
 *
 * <p>A {@link dev.sluice.engine.fault.SluiceException} is final: the file or the feed must change. After an {@link
 * IOException}, the same call may succeed. Repeating a call is always safe.
 */
public final class Lake {
    private final String address;
    private final DetailLog log;
    private final Extractor extractor;

    Lake(String address, Store store, DetailLog log) {
        this.address = address;
        this.log = log;
        this.extractor =
                new Extractor(store, Tuning.standard(), InputFormats.standard(log), EngineSpi.addresses()::find);
    }

    /**
     * Opens a lake, which the first run creates.
     *
     * @param address a folder, or {@code SCHEME://BUCKET/PREFIX} if a store for that scheme is on the class path
     */
    public static Lake open(String address) throws IOException {
        return open(address, DetailLog.OFF);
    }

    /** Like {@link #open(String)}, with a log of how this lake opens and reads files. */
    public static Lake open(String address, DetailLog log) throws IOException {
        return new Lake(address, EngineSpi.addresses().store(address), log);
    }

    /** The address of a key such as {@code tables/sales/}, starting with the address that the lake was opened with. */
    public String address(String key) {
        return address + (address.endsWith("/") || address.isEmpty() ? "" : "/") + key;
    }

    /**
     * Turns files into tables, small files side by side. A file that fails does not stop the others and throws nothing
     * here, so check the report. A file that is already published is left as it is.
     */
    public RunReport run(FeedRef feed, Inputs inputs) throws IOException {
        return run(feed, inputs, RunOptions.defaults());
    }

    /** Like {@link #run(FeedRef, Inputs)}, with options. */
    public RunReport run(FeedRef feed, Inputs inputs, RunOptions options) throws IOException {
        return new FeedRun(this, options).run(feed, inputs);
    }

    /** Turns one file into tables. Unlike {@link #run}, this throws if the file fails, is held or was dismissed. */
    public FileResult convert(FeedRef feed, InputFile file, ProgressListener progress) throws IOException {
        RunFeed chosen = RunFeed.of(feed, file.source(), extractor);
        ExtractionResult extraction = extractor.extract(file.source(), chosen.lookup(), progress(progress));
        FileResult result = FileResult.of(extraction, store());
        chosen.remember(List.of(result));
        WidenedFeed.rebuildAfter(extraction, extractor, chosen.lookup());
        return result;
    }

    /** The steps by which many machines convert one large file together. */
    public FanOutSteps fanOut() {
        return new FanOutSteps(extractor);
    }

    /**
     * Rebuilds every file that a feed has published, as after a change of its settings, and retries those that failed. A file that
     * is gone is rebuilt from its results. After an interruption, the same call finishes the work.
     */
    public RunReport replay(FeedRef feed) throws IOException {
        return replay(feed, RunListener.NONE);
    }

    /** Like {@link #replay(FeedRef)}, with a listener. */
    public RunReport replay(FeedRef feed, RunListener listener) throws IOException {
        return new FeedReplay(this, Replay.Scope.ALL, listener).run(feed);
    }

    /**
     * Like {@link #replay(FeedRef, RunListener)}, after a change that concerns columns alone. It leaves the objects of a source as
     * they are unless their names or types differ from the feed's, or the source has rejects, rescued values or drift.
     */
    public RunReport rebuild(FeedRef feed, RunListener listener) throws IOException {
        return new FeedReplay(this, Replay.Scope.OUTDATED, listener).run(feed);
    }

    /** Proposes the change to a feed that would take in its rejects, drift and failed files. Nothing is written. */
    public Evolution evolve(FeedRef feed) throws IOException {
        return new FeedEvolution(this, feed).proposal();
    }

    /**
     * Stores the feed that {@link #evolve} proposes in the lake, keeps the version before it, and {@link #rebuild}s. After an
     * interruption, the same call finishes the work.
     */
    public Evolution applyEvolution(FeedRef feed, RunListener listener) throws IOException {
        return new FeedEvolution(this, feed).apply(listener);
    }

    /** Writes a feed's open rejects as CSV, one row for each bad value, and returns how many rejects there are. Save it as UTF-8. */
    public long rejects(FeedRef feed, Writer csv) throws IOException {
        return new FeedRepair(this, feed).export(csv);
    }

    /**
     * Takes back what {@link #rejects} wrote, and publishes the rows that were edited. The lake keeps each repair, and applies it
     * whenever that version of its source is converted again.
     *
     * @param by who made the repairs, for the record
     */
    public RepairReport repair(FeedRef feed, InputStream editedCsv, String by) throws IOException {
        return new FeedRepair(this, feed).repair(editedCsv, by);
    }

    /** Empty unless a replay or a rebuild of the feed has begun and is not finished. */
    public Optional<UnfinishedRebuild> unfinishedRebuild(String feed) throws IOException {
        return RebuildRecord.read(store(), feed)
                .map(record -> new UnfinishedRebuild(record.feed(), record.startedAt(), record.outdated()));
    }

    /** The steps by which many machines replay a feed together. */
    public ReplaySteps replaySteps() {
        return new ReplaySteps(extractor);
    }

    /**
     * What has arrived in each feed, and what needs attention. It reads only the receipts that have changed since the last call,
     * by any process, and keeps a roll-up for that in the lake. Without the right to write there, the answer is the same.
     */
    public LakeStatus status() throws IOException {
        return new StatusReader(this, Instant.now()).all();
    }

    /** Like {@link #status()}, for one feed. */
    public LakeStatus status(FeedRef feed) throws IOException {
        return new StatusReader(this, Instant.now())
                .of(feed.loader().byNameOrFile(store()).given(null, store()));
    }

    /** The versions that a feed holds back because they look like accidents. */
    public List<HeldVersion> holds(String feed) throws IOException {
        return HeldVersion.list(store(), feed, hold -> true);
    }

    /** Lets this version of a file pass every hold when it is next run, by any process. */
    public void accept(FeedRef feed, InputFile file) throws IOException {
        new Holds(store())
                .accept(
                        RunFeed.of(feed, file.source(), extractor)
                                .lookup()
                                .get()
                                .name(),
                        file.source());
    }

    /**
     * Dismisses one held version, so that runs skip it. What is published stays.
     *
     * @param feed null for every feed
     * @param version as {@link HeldVersion#version} gives it
     */
    public Withdrawal dismiss(@Nullable String feed, String file, String version) throws IOException {
        return Withdrawal.of(new Retraction(extractor).dismiss(Addresses.canonical(file), feed, version), store());
    }

    /**
     * Forgets that a file failed, when no correction will come. What is published stays, and so does a hold.
     *
     * @param feed null for every feed
     * @return whether the file had failed
     */
    public boolean dismissFailure(@Nullable String feed, String file) throws IOException {
        return new Retraction(store()).dismissFailure(Addresses.canonical(file), feed);
    }

    /**
     * Withdraws what was published from files, which need not exist any more. If a file's latest version is held, that
     * version is dismissed instead. If it is the newest snapshot, the one before it is published again first.
     *
     * @param feed null for every feed
     * @param report hears of each file in turn
     * @return the held duplicates of what was withdrawn, which may now be free
     */
    public List<HeldVersion> retract(@Nullable String feed, List<String> files, Consumer<Withdrawal> report)
            throws IOException {
        List<String> addresses = new ArrayList<>();
        for (String file : files) {
            addresses.add(Addresses.canonical(file));
        }
        List<Receipt> withdrawn = new ArrayList<>();
        new Retraction(extractor).retract(addresses, feed, retracted -> {
            withdrawn.addAll(retracted.withdrawn());
            report.accept(Withdrawal.of(retracted, store()));
        });
        return HeldVersion.duplicatesOf(store(), withdrawn);
    }

    /**
     * Merges the small objects of a feed's Iceberg tables and applies their deletes. Then expires snapshots, and removes the files
     * that only those needed. It changes no row, and is safe beside runs.
     *
     * @param keep snapshots that were current within this time stay, for running queries and time travel
     */
    public List<Compaction> compact(String feed, Duration keep) throws IOException {
        return Compaction.run(this, feed, keep);
    }

    /** Reads the start of the first input as a run would, and keeps up to this many rows of each table. Nothing is written. */
    public Preview preview(FeedRef feed, Inputs input, int rows) throws IOException {
        try (InputSearch search = new InputSearch(input)) {
            return new PreviewReader(this, rows).read(feed, search.atLeastOne().get(0));
        }
    }

    /**
     * The tables and columns that a feed gives. Nothing is written.
     *
     * @param samples files to infer from if the feed leaves something out and has never run; else {@code Inputs.of()}
     */
    public FeedTables describe(FeedRef feed, Inputs samples) throws IOException {
        try (InputSearch search = new InputSearch(samples)) {
            List<Source> sources = search.all();
            if (!sources.isEmpty()) {
                return new FeedTables(extractor.resolve(feed.loader().feed(sources.get(0), store()), sources));
            }
        }
        Feed written = feed.loader().inUse(store(), formats()).amended();
        if (FeedLoader.lacksSchema(written, this)) {
            throw new BadFeedException(
                    "feed " + written.name() + " leaves its schema to be inferred, and has not run in " + address("")
                            + ". Add a sample file to this command, or give the --out that it ran with.");
        }
        return new FeedTables(CompiledFeed.of(FeedLoader.pinned(written, this), formats()));
    }

    Store store() {
        return extractor.lake();
    }

    InputFormats formats() {
        return extractor.formats();
    }

    DetailLog log() {
        return log;
    }

    Extractor extractor() {
        return extractor;
    }

    /** A listener can only stop a run by throwing, since a quiet stop would publish part of a file. */
    static Progress progress(ProgressListener listener) {
        return offset -> {
            listener.reached(offset);
            return true;
        };
    }
}
