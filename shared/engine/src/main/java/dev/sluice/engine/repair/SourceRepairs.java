package dev.sluice.engine.repair;

import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.Decision;
import dev.sluice.core.convert.RowLayout;
import dev.sluice.core.input.Source;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.engine.digest.ContentDigest;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.Phrases;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.rebuild.Provenances;
import dev.sluice.engine.rebuild.RejectBuffer;
import dev.sluice.engine.rebuild.SourceScreen;
import dev.sluice.engine.rebuild.TableRejects;
import dev.sluice.engine.receipt.Provenance;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.receipt.RepairSummary;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.write.RowProducer;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The repairs of one source, during one attempt to commit it. A task wraps its conversion with {@link #applying}, and then calls
 * {@link #store}, {@link #complete} and {@link #afterCommit}.
 */
public final class SourceRepairs {
    private static final String RULE = "repairs";

    private final Store lake;
    private final Keyspace keys;
    private final CompiledFeed feed;
    private final Receipt earlier;
    private final String version;
    private final RepairLog stored;
    private final List<Repair> added;
    private final List<Repair> repairs = new ArrayList<>();
    private List<String> obsolete = List.of();
    private List<RowLayout> layouts = List.of();
    private Map<String, Long> appended = Map.of();
    private String logKey = "";

    /** The repairs for converting a receipt's own results, with any new ones. */
    public static SourceRepairs ofResults(
            Store lake, Keyspace keys, CompiledFeed feed, Receipt earlier, List<Repair> added) throws IOException {
        return new SourceRepairs(
                lake, keys, feed, earlier, earlier.version(), RepairLog.of(lake, earlier), repair -> false, added);
    }

    /**
     * The repairs for reading a source. Those that were made for the same bytes count, whatever their version was called.
     *
     * @param sameContent whether the source is known to have the content of the earlier receipt
     * @param added new repairs for that content
     */
    public static SourceRepairs ofSource(
            Store lake,
            Keyspace keys,
            CompiledFeed feed,
            Receipt earlier,
            Source source,
            boolean sameContent,
            List<Repair> added)
            throws IOException {
        RepairLog stored = RepairLog.of(lake, earlier);
        Set<String> sameVersions = new HashSet<>(sameContent ? Set.of(earlier.version()) : Set.of());
        Set<String> judged = new HashSet<>(sameVersions);
        judged.add(source.version());
        for (Repair repair : stored.repairs()) {
            if (judged.add(repair.version())
                    && repair.content() != null
                    && ContentDigest.isHashOf(repair.content(), source)) {
                sameVersions.add(repair.version());
            }
        }
        return new SourceRepairs(
                lake,
                keys,
                feed,
                earlier,
                source.version(),
                stored,
                repair -> sameVersions.contains(repair.version()),
                added);
    }

    /**
     * @param version the version that is being committed
     * @param madeForIt the stored repairs that were made for its content under another name
     */
    private SourceRepairs(
            Store lake,
            Keyspace keys,
            CompiledFeed feed,
            Receipt earlier,
            String version,
            RepairLog stored,
            Predicate<Repair> madeForIt,
            List<Repair> added) {
        this.lake = lake;
        this.keys = keys;
        this.feed = feed;
        this.earlier = earlier;
        this.version = version;
        this.added = added;
        this.stored = stored;
        Map<String, TableRejects> redacting =
                Provenances.hidesMore(earlier, feed) ? RejectBuffer.tablesOf(feed, earlier) : null;
        for (Repair old : stored.repairs()) {
            String madeFor = madeForIt.test(old) ? version : old.version();
            String table = Provenances.todaysName(earlier, old.table(), feed).orElse(old.table());
            Repair repair = old.with(madeFor, table, old.state());
            repairs.add(redacting == null ? repair : RepairRedaction.of(repair, redacting.get(table)));
        }
        repairs.addAll(added);
    }

    /** Whether reading the source would apply any repair. */
    public boolean concernThisVersion() {
        return repairs.stream().anyMatch(this::isCurrent);
    }

    private boolean isCurrent(Repair repair) {
        return repair.version().equals(version) && repair.state() != Repair.State.REPLACED;
    }

    /**
     * The conversion, with the repairs applied.
     *
     * @param conversion gives one that lets a screen see its rows
     * @param ofResults it converts the published results, which already have the repairs that were applied
     */
    public RowProducer applying(Function<SourceScreen, RowProducer> conversion, boolean ofResults, Instant modifiedAt) {
        Map<Boolean, List<Repair>> done = repairs.stream()
                .filter(this::isCurrent)
                .collect(Collectors.partitioningBy(repair -> ofResults && repair.state() == Repair.State.APPLIED));
        return (sink, workers) -> {
            RepairScreen screen = new RepairScreen();
            Map<Integer, RejectBuffer> buffers = new TreeMap<>();
            List<String> names = feed.tables().stream().map(TablePlan::name).toList();
            List<Repair> pending = new ArrayList<>();
            Map<Repair, Repair.State> states = new HashMap<>();
            for (Repair repair : Objects.requireNonNull(done.get(false))) {
                int index = names.indexOf(repair.table());
                states.put(repair, Repair.State.NOT_APPLIED);
                if (index >= 0) {
                    TableRejects table = buffers.computeIfAbsent(
                                    index, unused -> new RejectBuffer(feed, index, earlier, modifiedAt))
                            .table();
                    if (RepairedRows.changesRow(table, repair)) {
                        screen.add(table, repair);
                        pending.add(repair);
                    } else if (repair.values().stream().allMatch(Repair.NewValue::isWithheld)) {
                        // The feed drops all that was repaired, so the row is right as the file has it.
                        states.put(repair, Repair.State.APPLIED);
                    }
                }
            }
            RepairSink repairing = new RepairSink(sink, buffers, pending);
            Counters counters = conversion.apply(screen).writeTo(repairing, workers);
            states.putAll(repairing.finish(counters, Objects.requireNonNull(done.get(true)), ofResults));
            if (added.stream().anyMatch(repair -> states.get(repair) != Repair.State.APPLIED)) {
                throw new BadDataException(
                                "a repaired row was not found when the source was converted again, so nothing was changed")
                        .in(earlier.source());
            }
            layouts = counters.layouts();
            appended = repairing.appended();
            repairs.replaceAll(repair -> repair.with(states.getOrDefault(repair, repair.state())));
            return counters;
        };
    }

    /** Writes the log if it has changed. Until a receipt names it, it does not count. */
    public void store() throws IOException {
        // Whatever is there now belongs to this attempt's base or an older one, so it is obsolete if this attempt
        // commits.
        obsolete = new ArrayList<>(RepairLog.keys(lake, keys));
        RepairSummary before = earlier.repairs();
        RepairLog log = new RepairLog(List.copyOf(repairs));
        // A log that lies under other keys is deleted with their result.
        logKey = before != null && log.equals(stored) && obsolete.contains(before.log())
                ? before.log()
                : log.write(lake, keys);
        obsolete.remove(logKey);
    }

    /** The receipt with the counts of the repairs, and with a decision for those that were not applied. */
    public Receipt complete(Receipt receipt) {
        if (receipt.isSuperseded()) {
            return receipt.with(RepairSummary.withoutRows(logKey), receipt.decisions());
        }
        long dismissed = count(repair -> isApplied(repair) && repair.action() == Repair.Action.DISMISS);
        long unfit = count(repair -> isCurrent(repair) && !isApplied(repair));
        long outdated = count(repair -> !repair.version().equals(version) && repair.state() != Repair.State.REPLACED);
        List<Decision> decisions = new ArrayList<>(receipt.decisions());
        decisions.removeIf(decision -> decision.rule().equals(RULE));
        if (unfit > 0) {
            decisions.add(
                    0,
                    Decision.ofFile(
                            RULE,
                            Phrases.count(unfit, "repair")
                                    + " not applied: the feed has changed, and the row or its new value no longer fits"));
        }
        if (outdated > 0) {
            decisions.add(
                    0,
                    Decision.ofFile(
                            RULE,
                            Phrases.count(outdated, "repair") + " not applied: made for an older version of the file"));
        }
        Provenance how = receipt.provenance();
        // The layouts stay on record although no reject may be left, so that a new line can be recognised when it comes
        // again.
        Receipt withLayouts = how == null || layouts.isEmpty() ? receipt : receipt.with(how.with(layouts));
        return withLayouts.with(
                new RepairSummary(count(this::isApplied) - dismissed, dismissed, unfit + outdated, logKey), decisions);
    }

    private boolean isApplied(Repair repair) {
        return isCurrent(repair) && repair.state() == Repair.State.APPLIED;
    }

    private long count(Predicate<Repair> test) {
        return repairs.stream().filter(test).count();
    }

    /** How many rows the last conversion has put after each table's others. */
    public Map<String, Long> appendedRows() {
        return appended;
    }

    public void afterCommit() throws IOException {
        lake.deleteAll(obsolete);
    }

    /** For a source that needs no new commit: overwrites its log if that has values which the feed now hides. */
    public static void redact(Store lake, Keyspace keys, CompiledFeed feed, Receipt receipt) throws IOException {
        RepairSummary summary = receipt.repairs();
        if (summary != null && Provenances.hidesMore(receipt, feed)) {
            SourceRepairs redacted = ofResults(lake, keys, feed, receipt, List.of());
            VersionedJson.write(lake, summary.log(), new RepairLog(redacted.repairs), Store.ANY);
        }
    }
}
