package dev.sluice.formats.xml.parser;

import java.util.HashSet;
import java.util.Set;

/**
 * Counts the different start tags and attributes that Woodstox reads, to find out whether they recur. That costs far less than having a
 * {@link MarkupCache} learn them and never meet them again.
 */
final class TagCensus {
    /** The tags recur once a window of this many characters has brought hardly any new ones. */
    private static final int WINDOW = 1 << 15;

    private static final int MOST_NEW = 4;
    /** That is enough for a record of some thousand different tags, which is as many as a cache holds. */
    private static final int MOST_WINDOWS = 16;

    enum Finding {
        NONE_YET,
        TAGS_RECUR,
        TAGS_KEEP_CHANGING
    }

    private final Set<Integer> seen = new HashSet<>();
    /** By depth, a hash of each open element's tag and of those above it. */
    private final int[] paths = new int[XmlLimits.DEPTH + 2];

    private long windowEnd;
    private int windows;
    private int newInWindow;

    /** Starts at a character offset. */
    TagCensus(long offset) {
        windowEnd = offset + WINDOW;
    }

    /** Counts the start tag that a parser is on, at this character offset. */
    Finding count(XmlCursor tag, long offset) {
        int depth = tag.depth();
        int path = hash(tag, paths[depth - 1]);
        paths[depth] = path;
        see(path);
        for (int i = 0; i < tag.attributeCount(); i++) {
            see(mix(mix(~path, tag.attributePrefix(i)), tag.attributeLocalName(i)));
        }
        if (offset < windowEnd) {
            return Finding.NONE_YET;
        } else if (newInWindow <= MOST_NEW) {
            return Finding.TAGS_RECUR;
        }
        newInWindow = 0;
        windowEnd = offset + WINDOW;
        return ++windows < MOST_WINDOWS ? Finding.NONE_YET : Finding.TAGS_KEEP_CHANGING;
    }

    private void see(int hash) {
        newInWindow += seen.add(hash) ? 1 : 0;
    }

    /** A tag that an entity holds is never replayed, so it counts as new each time. */
    void countTagOfEntity() {
        newInWindow++;
    }

    /** Each attribute of a tag counts as one more, since a cache may have to learn it separately. */
    int differentTags() {
        return seen.size();
    }

    private static int hash(TagNames tag, int parent) {
        int hash = mix(mix(parent, tag.prefix()), tag.localName());
        for (int i = 0; i < tag.declarationCount(); i++) {
            hash = mix(mix(hash, tag.declaredPrefix(i)), tag.declaredNamespace(i));
        }
        return hash;
    }

    private static int mix(int hash, String name) {
        return (hash + name.hashCode()) * 0x9E3779B1;
    }
}
