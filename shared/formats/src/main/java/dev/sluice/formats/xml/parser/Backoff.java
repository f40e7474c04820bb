package dev.sluice.formats.xml.parser;

/**
 * Decides how long Woodstox reads before the replay is tried again. All the readers of a document share one, so a document
 * that defeats the replay is tried ever more rarely, however it is cut into pieces.
 */
final class Backoff {
    /**
     * A change costs about as much as parsing 10,000 characters. So Woodstox reads this many at the start of a file, and
     * after a replay that was shorter than this. Each short replay in a row makes the wait four times as long.
     */
    private static final int LEAST_WAIT = 1 << 15;

    /** Sixteen times what a census reads before it gives up. */
    private static final int WAIT_AFTER_CENSUS = 1 << 23;

    private static final int LONGEST_WAIT = 1 << 25;

    private long longestWait = LONGEST_WAIT;
    private long wait;
    /** The byte offset at which the wait ends. */
    private long until;

    /** For tests: no wait is longer than this. */
    synchronized void limit(long chars) {
        longestWait = chars;
    }

    /** How many characters a reader that starts at this byte offset leaves to Woodstox. */
    synchronized long waitAt(long offset) {
        return Math.min(longestWait, offset == 0 ? LEAST_WAIT : Math.min(wait, Math.max(0, until - offset)));
    }

    /** Says that a replay stopped at a byte offset, after so many characters. Returns how many Woodstox should now read. */
    synchronized long stopped(long offset, long replayed) {
        return waitFrom(offset, replayed >= LEAST_WAIT ? 0 : Math.max(LEAST_WAIT, 4 * wait));
    }

    /** The same for a {@link TagCensus} whose tags kept changing. */
    synchronized long censusFailed(long offset) {
        return waitFrom(offset, Math.max(WAIT_AFTER_CENSUS, 4 * wait));
    }

    private long waitFrom(long offset, long chars) {
        wait = Math.min(LONGEST_WAIT, chars);
        until = offset + wait;
        return Math.min(wait, longestWait);
    }

    /** Says that a replay was still going at the end of its piece, after so many characters. */
    synchronized void lasted(long replayed) {
        wait = replayed >= LEAST_WAIT ? 0 : wait;
    }
}
