package dev.sluice.core.input;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Steps through the files of an archive in the order in which they are stored. Folders are left out. */
interface ArchiveReader extends Closeable {
    /** Moves to the next file and returns its path, or null after the last. */
    @Nullable
    String next() throws IOException;

    /** Whether the current file is a link or a device, which has no content of its own. */
    boolean isLink();

    InputStream open() throws IOException;
}
