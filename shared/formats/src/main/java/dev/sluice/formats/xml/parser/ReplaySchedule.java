package dev.sluice.formats.xml.parser;

import org.jspecify.annotations.Nullable;

/** Decides when one reader tries the replay. Its positions are the reader's character offsets. */
final class ReplaySchedule {
    private final Backoff backoff;
    /** Where the next replay may start, or where the current one did. */
    private long from;

    private @Nullable TagCensus census;

    ReplaySchedule(Backoff backoff, long from) {
        this.backoff = backoff;
        this.from = from;
    }

    boolean isDue(long chars) {
        return chars >= from || census != null;
    }

    /**
     * Whether a replay should start at the parser's start tag. A cache gets its allowance only once a census has found that
     * the document's tags recur.
     */
    boolean starts(MarkupCache cache, StreamParser tag, long chars) {
        if (!tag.isTagInFile()) {
            if (census != null) {
                census.countTagOfEntity();
            }
            return false;
        }
        from = chars;
        if (cache.hasAllowance()) {
            return true;
        }
        TagCensus counting = census == null ? new TagCensus(chars) : census;
        TagCensus.Finding finding = counting.count(tag, chars);
        census = finding == TagCensus.Finding.NONE_YET ? counting : null;
        if (finding == TagCensus.Finding.TAGS_RECUR) {
            cache.allow(counting.differentTags());
        } else if (finding == TagCensus.Finding.TAGS_KEEP_CHANGING) {
            from += backoff.censusFailed(tag.input.offset());
        }
        return finding == TagCensus.Finding.TAGS_RECUR;
    }

    /** Says that the replay has stopped, or could not start, at this offset in bytes and in characters. */
    void stopped(long offset, long chars) {
        from = chars + 1 + backoff.stopped(offset, chars - from);
    }

    /** Says that the replay was still going when the reader closed. */
    void lasted(long chars) {
        backoff.lasted(chars - from);
    }
}
