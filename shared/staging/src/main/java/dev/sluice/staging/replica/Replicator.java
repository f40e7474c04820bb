package dev.sluice.staging.replica;

import dev.sluice.core.feed.LoadSpec;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.staging.database.DatabaseSchema;
import dev.sluice.staging.database.LoadException;
import dev.sluice.staging.database.SqlTransaction;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;

/**
 * One load. It compares the lake's receipts with what the database holds, and swaps the sources that differ, many small ones
 * to a transaction. If the lake changes under it, it makes another pass.
 */
public final class Replicator {
    private static final int GROUP_SOURCES = 1000;
    private static final int GROUP_ROWS = 200_000;
    private static final int MOST_PASSES = 20;

    /** The classes of SQLSTATE that are no source's fault: connections, logins, deadlocks, resources and shutdowns. */
    private static final Set<String> GENERAL_FAULTS = Set.of("08", "28", "40", "53", "57");

    private final DatabaseSchema schema;
    private final LoadSpec settings;
    private final Predicate<Receipt> showsHiddenValues;
    private final List<String> changes = new ArrayList<>();
    private final Map<String, Exception> failures = new TreeMap<>();
    private final Set<String> swapped = new TreeSet<>();
    private final Set<String> unchanged = new HashSet<>();
    private final List<List<SourceState>> refused = new ArrayList<>();
    private long loaded;
    private long removed;
    private long rows;
    private boolean lakeChanged;

    /** What a load did. {@code failures} has the reason for each source that could not be loaded. */
    public record Result(
            long loaded,
            long removed,
            long unchanged,
            long rows,
            List<String> changes,
            Map<String, Exception> failures) {}

    /** A result that {@code showsHiddenValues} is not copied. */
    public Replicator(DatabaseSchema schema, LoadSpec settings, Predicate<Receipt> showsHiddenValues) {
        this.showsHiddenValues = showsHiddenValues;
        this.schema = schema;
        this.settings = settings;
    }

    /** Throws if the feed cannot be loaded now. It lets a caller refuse before it creates anything in the database. */
    public static void check(Store lake, String name, LoadSpec settings) throws IOException {
        ReplicaTables.checkChosenNames(LakeFeed.open(lake, name), settings);
    }

    /** The lake is read only under the feed's lock, so a load that waited never brings back older rows. */
    public Result run(Store lake, String name) throws SQLException, IOException {
        return schema.locked("feed " + Keyspace.safe(name).toLowerCase(Locale.ROOT), () -> {
            for (int pass = 0; pass < MOST_PASSES; pass++) {
                lakeChanged = false;
                failures.clear();
                refused.clear();
                pass(LakeFeed.open(lake, name));
                if (!lakeChanged) {
                    unchanged.removeAll(swapped);
                    return new Result(loaded, removed, unchanged.size(), rows, changes, failures);
                }
            }
            throw new ConflictException("feed " + name + " kept changing during the load; load it again");
        });
    }

    private void pass(LakeFeed feed) throws SQLException, IOException {
        List<String> existing = ReplicaTables.existing(schema);
        LoadState state = new LoadState(schema, feed.name(), existing);
        ReplicaTables tables = new ReplicaTables(schema, state, feed, settings, changes::add);
        tables.prepare(existing);
        SourceSwap swap = new SourceSwap(feed, schema, tables, state);
        Map<String, LoadState.Loaded> held = state.sources();
        Map<String, String> tags = feed.tags();
        Set<String> differing = new TreeSet<>(tags.keySet());
        differing.addAll(held.keySet());
        differing.removeIf(
                source -> held.containsKey(source) && held.get(source).tag().equals(tags.get(source)));
        unchanged.clear();
        unchanged.addAll(tags.keySet());
        unchanged.removeAll(differing);
        SeriesSwitches series = new SeriesSwitches(feed, held);
        List<String> waiting = List.copyOf(differing);
        for (int from = 0; from < waiting.size() && feed.hasSameSchema(); from += GROUP_SOURCES) {
            Collection<SourceState> unfinished = new ConcurrentLinkedQueue<>();
            List<SourceState> states = feed.states(
                    waiting.subList(from, Math.min(waiting.size(), from + GROUP_SOURCES)), tags, unfinished);
            unfinished.forEach(source -> failures.put(
                    source.address(), new IOException("its last commit is unfinished; run the file again")));
            List<List<SourceState>> alone = new ArrayList<>();
            for (SourceState source : changed(states, held, state)) {
                if (!series.take(source)) {
                    alone.add(List.of(source));
                }
            }
            load(alone, swap);
        }
        if (feed.hasSameSchema()) {
            load(series.switches(tags), swap);
        }
        for (List<SourceState> unit : refused) {
            removeHiddenValues(unit, held, swap);
        }
        lakeChanged |= !feed.hasSameSchema();
        if (!lakeChanged) {
            dropFormerTables(tables);
        }
    }

    /** Sources that could not be loaded keep their earlier rows, unless those may have values that the lake has since hidden. */
    private void removeHiddenValues(List<SourceState> unit, Map<String, LoadState.Loaded> held, SourceSwap swap)
            throws SQLException, IOException {
        for (SourceState source : unit) {
            LoadState.Loaded earlier = held.get(source.keys().source());
            if (earlier == null || unit.stream().noneMatch(newer -> newer.mayHideMoreThan(earlier))) {
                continue;
            }
            String what = "the earlier rows of " + source.address()
                    + ", which may have values that the feed now masks or drops";
            try {
                swap.swap(List.of(source.withoutRows()));
                changes.add("removed " + what);
            } catch (ConflictException e) {
                lakeChanged = true;
            } catch (SQLException e) {
                if (isGeneral(e)) {
                    throw e;
                }
                changes.add("could not remove " + what);
            }
        }
    }

    /** A user's view or foreign key can keep a table from being dropped. The database is level all the same. */
    private void dropFormerTables(ReplicaTables tables) throws SQLException {
        for (TableMapping table : tables.former()) {
            try {
                tables.dropIfEmpty(table);
            } catch (SQLException e) {
                if (isGeneral(e)) {
                    throw e;
                }
                changes.add("the feed no longer has " + schema.table(table.name())
                        + ", which is empty and could not be dropped");
            }
        }
    }

    /** The sources whose rows must move. The others are recorded, so that the next load need not read their receipts. */
    private List<SourceState> changed(List<SourceState> states, Map<String, LoadState.Loaded> held, LoadState state)
            throws SQLException {
        List<SourceState> sameRows = new ArrayList<>();
        List<SourceState> changed = new ArrayList<>();
        for (SourceState source : states) {
            LoadState.Loaded before = held.get(source.keys().source());
            if (before == null
                    ? !source.isGone()
                    : source.receipt() == null || !before.revision().equals(source.revision())) {
                changed.add(source);
            } else if (source.receipt() != null) {
                sameRows.add(source);
            }
        }
        if (!sameRows.isEmpty()) {
            try (SqlTransaction transaction = new SqlTransaction(schema.database())) {
                state.record(transaction, sameRows);
                transaction.commit();
            }
            sameRows.forEach(source -> unchanged.add(source.keys().source()));
        }
        // Removals come first, since a file that was moved has the same rows, and the table may have a unique key.
        changed.sort(
                Comparator.comparing((SourceState source) -> !source.isGone()).thenComparing(SourceState::address));
        return changed;
    }

    /** A unit is a source, or several that must change together. Small units share a transaction. */
    private void load(List<List<SourceState>> units, SourceSwap swap) throws SQLException, IOException {
        if (units.isEmpty()) {
            return;
        }
        swap.tables()
                .ensure(sourcesOf(units).stream()
                        .flatMap(source -> source.tablesWithRows().keySet().stream())
                        .toList());
        long groupRows = 0;
        for (int from = 0, to = 1; to <= units.size(); to++) {
            groupRows += units.get(to - 1).stream().mapToLong(SourceState::rows).sum();
            if (groupRows >= GROUP_ROWS || to - from == GROUP_SOURCES || to == units.size()) {
                swapOrSplit(units.subList(from, to), swap);
                from = to;
                groupRows = 0;
            }
        }
    }

    /** A group that fails is halved until the unit at fault is alone, so that it stops no other. */
    private void swapOrSplit(List<List<SourceState>> units, SourceSwap swap) throws SQLException, IOException {
        List<SourceState> group = sourcesOf(units);
        try {
            if (group.stream().anyMatch(this::wouldLeak)) {
                throw new LoadException("it has values that the feed now masks or drops; run 'sluice replay' first");
            }
            rows += swap.swap(group);
            long gone = group.stream().filter(SourceState::isGone).count();
            removed += gone;
            loaded += group.size() - gone;
            group.forEach(source -> swapped.add(source.keys().source()));
        } catch (SQLException | IOException | LoadException | BadDataException e) {
            if (e instanceof SQLException fault && isGeneral(fault)) {
                throw fault;
            } else if (!swap.feed().hasSameSchema()) {
                lakeChanged = true;
            } else if (units.size() > 1) {
                swapOrSplit(units.subList(0, units.size() / 2), swap);
                swapOrSplit(units.subList(units.size() / 2, units.size()), swap);
            } else if (e instanceof ConflictException || !swap.feed().isUnchanged(group)) {
                lakeChanged = true;
            } else {
                refused.add(group);
                failures.put(
                        Collections.max(group, Comparator.comparingLong(SourceState::rows))
                                .address(),
                        e);
            }
        }
    }

    private boolean wouldLeak(SourceState source) {
        return source.rows() > 0 && showsHiddenValues.test(Objects.requireNonNull(source.receipt()));
    }

    private static List<SourceState> sourcesOf(List<List<SourceState>> units) {
        return units.stream().flatMap(List::stream).toList();
    }

    private boolean isGeneral(SQLException fault) {
        String state = Objects.toString(fault.getSQLState(), "");
        return GENERAL_FAULTS.stream().anyMatch(state::startsWith)
                || schema.database().isAccessDenied(fault);
    }
}
