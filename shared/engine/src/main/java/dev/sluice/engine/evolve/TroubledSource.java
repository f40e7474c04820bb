package dev.sluice.engine.evolve;

import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.input.Source;
import dev.sluice.core.schema.Drift;
import dev.sluice.engine.repair.TrialRepairs;
import dev.sluice.engine.resolve.CompiledFeed;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A source that has failed, or was published with rejects or drift. */
final class TroubledSource {
    private final String id;
    private final @Nullable Source file;
    private final Reading reading;
    private final RepairLookup repairs;

    /** The sentences of the drift that was reported for it; null until a failed file has been tried once. */
    private @Nullable List<String> reported;

    /** Converts the source's rows, from its file or its results. */
    interface Reading {
        Counters read(CompiledFeed feed, BatchSink sink) throws IOException;
    }

    /** Finds the source's repairs anew for each trial. */
    interface RepairLookup {
        TrialRepairs find(CompiledFeed trial) throws IOException;
    }

    TroubledSource(
            String id, @Nullable Source file, Reading reading, RepairLookup repairs, @Nullable List<String> reported) {
        this.id = id;
        this.file = file;
        this.reading = reading;
        this.repairs = repairs;
        this.reported = reported;
    }

    /** Empty if it is gone. */
    Optional<Source> file() {
        return Optional.ofNullable(file);
    }

    TrialRepairs repairsFor(CompiledFeed trial) throws IOException {
        return repairs.find(trial);
    }

    /** Unique within the feed. */
    String id() {
        return id;
    }

    /** A column that the feed has gained since the source came is not missing from it. */
    List<Drift> tryWith(CompiledFeed feed, BatchSink sink) throws IOException {
        List<Drift> drift = reading.read(feed, sink).driftRecords();
        List<String> known = reported == null ? Drift.sentences(drift) : reported;
        reported = known;
        return drift.stream()
                .filter(found -> found.kind() != Drift.Kind.MISSING_COLUMN || known.contains(found.sentence()))
                .toList();
    }
}
