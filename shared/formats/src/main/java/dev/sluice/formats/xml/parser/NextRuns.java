package dev.sluice.formats.xml.parser;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The runs of markup that have been met in one state. A few of their spellings are tried without a lookup. */
final class NextRuns {
    private static final int MOST_SPELLINGS = 6;
    /** After this many misses the spellings are learned afresh, in case the document has changed. */
    private static final int MOST_MISSES = 1 << 10;

    /** By their {@link RunScanner#key}. */
    final Map<String, MarkupRun> all;

    /** A linked list, in the order in which they came. */
    private @Nullable Spelling first;

    private int misses;
    private int mostBytes;

    NextRuns(Map<String, MarkupRun> all) {
        this.all = all;
    }

    @Nullable
    Spelling spellingAt(byte[] data, int at) {
        Spelling spelling = first;
        while (spelling != null && !spelling.isAt(data, at)) {
            spelling = spelling.other;
        }
        return spelling;
    }

    /** Counts a spelling that was not in the list, and returns whether to {@link #add} it. */
    boolean miss() {
        if (++misses > MOST_MISSES) {
            first = null;
            misses = 1;
        }
        return misses <= MOST_SPELLINGS;
    }

    /** Returns by how many bytes the list is larger than it ever was. */
    int add(Spelling spelling) {
        int bytes = spelling.retainedBytes();
        if (first == null) {
            first = spelling;
        } else {
            Spelling last = first;
            for (; last.other != null; last = last.other) {
                bytes += last.retainedBytes();
            }
            bytes += last.retainedBytes();
            last.other = spelling;
        }
        int growth = Math.max(0, bytes - mostBytes);
        mostBytes += growth;
        return growth;
    }
}
