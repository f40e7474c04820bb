package dev.sluice.core.input;

import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Identifies the source of a published result: one version of a file, or one extraction from a database. */
public interface SourceIdentity {
    /** The full, canonical address, which stays the same across versions. */
    String address();

    /** Changes whenever the content does. */
    String version();

    /** Whether this is the version that a run recorded, given when that run started. */
    default boolean isVersion(String recorded, Instant startedAt) {
        return version().equals(recorded);
    }

    /** The store's own name for this version, if it keeps old ones. */
    default @Nullable String versionId() {
        return null;
    }

    /** When this version was written. Null unless it is a file's. */
    default @Nullable Instant modifiedAt() {
        return null;
    }

    default long size() {
        return 0;
    }

    /** Whether this is still the version at the address. */
    default boolean isCurrent() throws IOException {
        return true;
    }

    /** The last part of the address. */
    default String name() {
        return address().substring(address().lastIndexOf('/') + 1);
    }
}
