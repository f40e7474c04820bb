package dev.sluice.engine;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows a run or a replay while it goes on. Override what you need. These methods are called on the caller's thread. */
public interface RunListener {
    RunListener NONE = new RunListener() {};

    /** A run has found its files and its feed. */
    default void started(List<InputFile> files) {}

    /** A run starts on a file that it reads alone. Small files that are read side by side are only reported as finished. */
    default ProgressListener reading(InputFile file) {
        return ProgressListener.NONE;
    }

    /** A file is published, skipped or has failed. */
    default void finished(FileResult result) {}

    /** A run has published its files, and then could not compact the feed's Iceberg tables. The next run tries again. */
    default void compactionFailed(IOException fault) {}

    /** {@link Lake#applyEvolution} has worked out its change, and has not stored it yet. */
    default void proposed(Evolution evolution) {}

    /**
     * A replay has stored its feed in the lake, where runs by its name will find it.
     *
     * @param earlierAddress where the version before it is kept, if there was one
     */
    default void feedStored(String address, @Nullable String earlierAddress) {}

    /** A replay has handed its sources to other machines, and waits for this execution of theirs. */
    default void startedRemotely(String execution) {}

    /** The other machines could not be used, so the replay runs in this process. */
    default void remoteUnavailable(String reason) {}

    /** The other machines have brought this many sources up to date, some with rejects or drift. The report lists only the rest. */
    default void finishedRemotely(long published, long partial) {}

    /** A replay has ended, and the feed's rebuild is still unfinished. */
    default void rebuildUnfinished(UnfinishedRebuild rebuild) {}

    /** A replay has compacted the Iceberg tables and expired their older snapshots, which had values that are now masked or dropped. */
    default void erased() {}

    /**
     * A replay has ended, and the Iceberg tables still keep such values. {@link Lake#compact} removes them.
     *
     * @param obstacle what is in the way, as a sentence
     */
    default void erasureUnfinished(String feed, String obstacle) {}
}
