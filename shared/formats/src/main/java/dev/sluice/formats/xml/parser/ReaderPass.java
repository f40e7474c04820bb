package dev.sluice.formats.xml.parser;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One {@link XmlReader}'s pass over a document: it starts that reader's parsers, and lends it a {@link MarkupReplay}. */
final class ReaderPass {
    /** Where the piece should end, in bytes; the highest number for a pass to the end. */
    final long limit;

    /** Whether this is the only pass, so that bytes are released once they are read. */
    final boolean once;

    final boolean rewrites;
    final Backoff backoff;

    private final XmlDocument document;
    private @Nullable MarkupReplay replay;

    ReaderPass(XmlDocument document, long limit, boolean once, boolean rewrites) {
        this.document = document;
        backoff = document.backoff;
        this.limit = limit;
        this.once = once;
        this.rewrites = rewrites;
    }

    /** A parser that reads some open tags, and then the document from an offset. */
    StreamParser parser(long offset, String openTags, long linesBefore) throws IOException {
        return document.parser(this, offset, openTags, linesBefore);
    }

    MarkupReplay replay() {
        if (replay == null) {
            replay = document.borrowReplay();
            replay.reset(limit, once);
        }
        return replay;
    }

    void close() {
        if (replay != null) {
            document.giveBack(replay);
            replay = null;
        }
    }
}
