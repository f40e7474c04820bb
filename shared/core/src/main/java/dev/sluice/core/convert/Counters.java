package dev.sluice.core.convert;

import dev.sluice.core.schema.Drift;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/**
 * The counts, schema drift and decisions that were recorded while reading a piece. One thread fills it, and the
 * counters of all pieces are merged in order.
 */
public final class Counters {
    /** The most kinds of drift that are listed. */
    public static final int MAX_DRIFT = 100;

    /** The most decisions, and the most skipped lines, that are listed. */
    public static final int MAX_LISTED = 100;

    private static final Comparator<Drift> DRIFT_ORDER = Comparator.comparing(Drift::kind)
            .thenComparing(Drift::name)
            .thenComparing(Drift::detail)
            .thenComparing(Drift::table);

    public enum Count {
        /** Values kept in {@code _rescued}. */
        RESCUED,
        /** Values and rows that a setting dropped. */
        IGNORED,
        /** Values shortened by {@code onTruncation: ignore}. */
        CUT,
        /** Illegal characters removed. */
        CLEANSED,
        SKIPPED_LINES,
        MULTILINE_ROWS,
        /** Files and sheets that were read. */
        MEMBERS
    }

    private final long[] counts = new long[Count.values().length];
    private final TreeMap<Drift, Drift> drift = new TreeMap<>(DRIFT_ORDER);
    private final Set<Decision> decisions = new LinkedHashSet<>();
    private final List<SkippedLine> skipped = new ArrayList<>();
    private final List<RowLayout> layouts = new ArrayList<>();

    public void add(Count count, long amount) {
        counts[count.ordinal()] += amount;
    }

    public long get(Count count) {
        return counts[count.ordinal()];
    }

    /** Notes a way in which the file differs from its feed, or adds to its count. */
    public void drift(Drift found) {
        drift.merge(found, found, Drift::plus);
        if (drift.size() > MAX_DRIFT) {
            drift.pollLastEntry();
        }
    }

    public List<Drift> driftRecords() {
        return List.copyOf(drift.values());
    }

    /** The drift as sentences. */
    public List<String> drift() {
        return Drift.sentences(drift.values());
    }

    /**
     * Records a decision, once. Its line numbers count from the start of the file, which a piece does not know, so a
     * piece can only record decisions without lines.
     */
    public void decide(Decision decision) {
        if (decisions.size() < MAX_LISTED) {
            decisions.add(decision);
        }
    }

    public List<Decision> decisions() {
        return List.copyOf(decisions);
    }

    /** Lists a line that {@link Count#SKIPPED_LINES} counts. */
    public void list(SkippedLine line) {
        if (skipped.size() < MAX_LISTED) {
            skipped.add(line);
        }
    }

    public List<SkippedLine> skipped() {
        return List.copyOf(skipped);
    }

    /** Notes how a flat file was read, once for each file. */
    public void describe(RowLayout layout) {
        if (layouts.size() < MAX_LISTED
                && layouts.stream().noneMatch(known -> known.member().equals(layout.member()))) {
            layouts.add(layout);
        }
    }

    public List<RowLayout> layouts() {
        return List.copyOf(layouts);
    }

    public void add(Counters other) {
        other.layouts.forEach(this::describe);
        Arrays.setAll(counts, i -> counts[i] + other.counts[i]);
        other.drift.values().forEach(this::drift);
        other.decisions.forEach(this::decide);
        other.skipped.forEach(this::list);
    }
}
