package dev.sluice.formats.xml.parser;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a document writes a {@link MarkupRun} or an end tag. It includes any indentation before a tag, so that one
 * comparison passes both.
 */
public final class Spelling extends BytePattern {
    /** Null for an end tag. */
    @Nullable
    MarkupRun run;

    int indentLength;
    int indentLineEnds;
    /** These leave out the indentation. */
    int length;

    int lineEnds;
    /** The next to try in the same state. */
    @Nullable
    Spelling other;

    private int bareId;

    Spelling(byte[] data, int from, int to) {
        super(Arrays.copyOfRange(data, from, to));
    }

    /** Describes the bytes between two positions, whose indentation ends at {@code start}. */
    Spelling describe(@Nullable MarkupRun meaning, byte[] data, int from, int start, int to) {
        run = meaning;
        indentLength = start - from;
        indentLineEnds = WhiteSpace.countLineEnds(data, from, start);
        length = to - start;
        lineEnds = WhiteSpace.countLineEnds(data, start, to);
        KnownTag tag = meaning == null || meaning.number > 0 || meaning.closesItself ? null : meaning.tag;
        bareId = tag == null || tag.needsCheck ? -1 : tag.id();
        return this;
    }

    /** The {@link TagNames#id} of a start tag that has no attributes and does not close itself, or else -1. */
    public int bareId() {
        return bareId;
    }
}
