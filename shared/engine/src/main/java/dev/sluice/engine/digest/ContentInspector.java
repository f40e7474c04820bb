package dev.sluice.engine.digest;

import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.input.ObservedSource;
import dev.sluice.core.input.Source;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.vector.Batch;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Observes one conversion, so that a duplicate or an accidental overwrite can be detected without reading the file again.
 * It hashes the input bytes, samples the output rows, and searches them for the rows of the result that they would
 * replace.
 */
public final class ContentInspector {
    private final Source source;
    private final List<TablePlan> tables;
    private final ContentHasher hasher;
    private final KeyCoverage keys;
    private final MemberHasher members;
    private final Set<String> unkeyedTables = new TreeSet<>();
    private final RowSampler sampler;
    private final Map<Integer, RowMatcher> matchers = new HashMap<>();
    private final Map<String, RowOverlap> overlaps = new HashMap<>();

    /** A conversion, which must use the source and the sink that it is given. */
    public interface Inspected {
        Counters run(Source source, BatchSink sink) throws IOException;
    }

    /** Inspects a whole source. {@code replaced} is the sample to search for, which is empty if there is no need. */
    public ContentInspector(Source source, List<TablePlan> tables, KeyCoverage keys, List<TableSample> replaced) {
        this(source, 0, source.size(), tables, keys, replaced);
    }

    /** Hashes only the bytes from one position up to another. */
    public ContentInspector(
            Source source, long from, long to, List<TablePlan> tables, KeyCoverage keys, List<TableSample> replaced) {
        this.keys = keys;
        this.members = new MemberHasher(keys.hasKeys());
        this.source = source;
        this.tables = tables;
        this.hasher = new ContentHasher(source.size(), from, to);
        this.sampler = new RowSampler(tables);
        for (TableSample earlier : replaced) {
            for (int table = 0; table < tables.size(); table++) {
                if (tables.get(table).name().equals(earlier.table())) {
                    matchers.put(table, new RowMatcher(tables.get(table), earlier));
                }
            }
        }
    }

    /** Runs a conversion whose batches go on to a sink, and then hashes any bytes that it did not read. */
    public Counters run(BatchSink sink, Inspected conversion) throws IOException {
        Counters counters = conversion.run(new ObservedSource(source, hasher::update), inspecting(sink));
        hasher.readRest(source);
        return counters;
    }

    /** For the conversion to read each member through. If it does not, the findings have no hash of the members. */
    public MemberHasher memberHasher() {
        return members;
    }

    private BatchSink inspecting(BatchSink next) {
        return new BatchSink() {
            @Override
            public void rows(int table, Batch batch) throws IOException {
                inspect(table, batch);
                next.rows(table, batch);
            }

            @Override
            public void rejects(int table, Batch batch) throws IOException {
                next.rejects(table, batch);
            }
        };
    }

    private void inspect(int table, Batch batch) {
        sampler.add(table, batch);
        if (keys.missesRowOf(tables.get(table), batch)) {
            unkeyedTables.add(tables.get(table).name());
            members.foundUnkeyedRow();
        }
        RowMatcher matcher = matchers.get(table);
        if (matcher != null
                && overlaps.merge(tables.get(table).name(), matcher.match(batch), RowOverlap::plus)
                        .isCertain()) {
            // One row in common settles it for this table, so a correction pays only for the rows before that one.
            matchers.remove(table);
        }
    }

    public ContentEvidence findings() {
        return new ContentEvidence(
                hasher.share().stream().toList(),
                sampler.rows(),
                overlaps,
                members.hash(),
                members.digests(),
                members.coveredHashes(),
                List.copyOf(unkeyedTables));
    }
}
