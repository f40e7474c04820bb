package dev.sluice.engine.evolve;

import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.schema.Drift;
import dev.sluice.core.tree.RecordBinder;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.Phrases;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.formats.InputFormats;
import dev.sluice.formats.types.TypeEvidence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a feed would reject, rescue or fail on, found by trying it on the sources that gave trouble. Nothing is written.
 */
final class Findings {
    final CompiledFeed feed;
    final List<TableFindings> tables = new ArrayList<>();

    /** The drift that concerns no table. */
    final Set<String> otherDrift = new TreeSet<>();

    /** The files that cannot be read to their end. */
    final List<BadDataException> failures = new ArrayList<>();

    /** The sources for which anything was found. */
    final List<TroubledSource> remaining = new ArrayList<>();

    /** Those of them that have a name which the feed lacks. */
    final List<TroubledSource> withUnknownNames = new ArrayList<>();

    private final CompiledFeed trial;

    Findings(CompiledFeed feed, InputFormats formats) throws IOException {
        this.feed = feed;
        ValueFormat valueFormat = feed.feed().spec().spelling();
        TypeEvidence noValues = isNested() ? TypeEvidence.xsd(valueFormat) : TypeEvidence.flat(valueFormat);
        feed.tables()
                .forEach(
                        table -> tables.add(new TableFindings(table, feed.feed().spec(), noValues)));
        trial = TrialFeed.of(feed, formats);
    }

    /** Whether the files are XML, in which an absent value is no drift. */
    boolean isNested() {
        return feed.tables().stream().noneMatch(table -> table.draft().rawRows());
    }

    void add(TroubledSource source) throws IOException {
        FindingsSink sink = new FindingsSink(tables, trial.tables(), source.repairsFor(trial));
        List<Drift> drift;
        try {
            drift = source.tryWith(trial, sink);
        } catch (BadDataException fault) {
            failures.add(fault);
            remaining.add(source);
            return;
        }
        sink.finish(source.id());
        for (Drift found : drift) {
            tableOf(found)
                    .ifPresentOrElse(
                            table -> table.addDrift(found, source.id()), () -> otherDrift.add(found.sentence()));
        }
        if (drift.stream().anyMatch(found -> found.kind().isAddition())) {
            withUnknownNames.add(source);
        }
        if (!drift.isEmpty() || sink.rejectCount() > 0) {
            remaining.add(source);
        }
    }

    /** Drift in a flat file has the name that the table has before {@code tables} renames it. */
    private Optional<TableFindings> tableOf(Drift drift) {
        String name = Objects.requireNonNullElse(
                feed.feed().spec().table(drift.table()).name(), drift.table());
        return tables.stream().filter(table -> table.table.name().equals(name)).findFirst();
    }

    /** A sentence for each thing that was found. */
    List<String> describe() {
        List<String> sentences = new ArrayList<>();
        for (TableFindings table : tables) {
            String name = table.table.name();
            table.rejects.forEach((column, values) -> sentences.add(name + "." + column + ": " + values.remainder()));
            table.brokenRows.forEach((code, count) -> sentences.add(
                    name + ": " + Phrases.count(count, "reject") + " with the code " + RecordBinder.word(code)));
            table.drift.keySet().forEach(drift -> sentences.add(drift.sentence() + ", " + table.evidence(drift)));
        }
        sentences.addAll(otherDrift);
        failures.forEach(fault -> sentences.add(String.valueOf(fault.getMessage())));
        return sentences;
    }
}
