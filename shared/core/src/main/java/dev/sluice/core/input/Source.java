package dev.sluice.core.input;

import dev.sluice.core.bytes.Bytes;
import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.store.Folder;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** One version of a delivered file. Every read sees that version. */
public interface Source extends SourceIdentity {
    Bytes open() throws IOException;

    /** The folder that holds this file, for finding its schemas and DTDs. */
    Folder folder();

    /** The upload's user metadata, such as S3's {@code x-amz-meta-} headers. */
    Map<String, String> metadata();

    /** When the file was last written. One that has no such time, like standard input, counts as new. */
    @Override
    default Instant modifiedAt() {
        return Instant.now();
    }

    /** The key in its bucket, which feeds' patterns match; for anything else, the name. */
    default String key() {
        return name();
    }

    /** The version that is at the address now; empty if there is none. */
    default Optional<Source> latest() throws IOException {
        return Optional.of(this);
    }

    /** Whether all that has been read so far is of this version, even if a newer one has come. */
    default boolean isIntact() throws IOException {
        return true;
    }

    /** A hash of the content. Unlike an ETag, it does not depend on how the file was uploaded. */
    default String contentHash() throws IOException {
        try (Bytes bytes = open()) {
            return Hashes.of(bytes.stream(0));
        }
    }
}
