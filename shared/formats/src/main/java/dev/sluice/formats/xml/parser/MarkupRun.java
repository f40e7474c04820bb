package dev.sluice.formats.xml.parser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import org.jspecify.annotations.Nullable;

/**
 * The markup of a tag from one value to the next, however it is spaced. The tag {@code <a b="1" c="2">} has three runs:
 * {@code <a b="}, {@code " c="} and {@code ">}. Namespace declarations are part of the runs.
 *
 * <p>The runs that can follow a tag's first run form one set, so the attributes may come in any order. A run with a declaration changes
 * what names mean, so it starts a set of its own. A tag's last run therefore stands for its name and all its declarations.
 */
final class MarkupRun {
    /** How many more bytes than characters it has. */
    final int extraBytes;
    /** The quote that opens the next value, or the {@code >} that ends the tag. */
    final int last;

    final boolean closesItself;
    final NextRuns next;
    /** Unique among the runs that follow one first run, which itself has 0. */
    final int number;
    /** What the whole tag means, if this is its last run. */
    final @Nullable KnownTag tag;

    final @Nullable KnownElement element;

    private final MarkupRun first;
    /** Used only in a first run, to number those that follow it. */
    private int highestNumber;

    /**
     * @param key see {@link RunScanner#key}
     * @param previous null for a tag's first run
     */
    MarkupRun(
            String key,
            boolean declares,
            @Nullable MarkupRun previous,
            @Nullable KnownTag tag,
            @Nullable KnownElement element) {
        first = previous == null ? this : previous.first;
        number = previous == null ? 0 : ++first.highestNumber;
        next = new NextRuns(previous == null || declares ? new HashMap<>(2) : previous.next.all);
        this.tag = tag;
        this.element = element;
        extraBytes = key.length() - new String(key.getBytes(ISO_8859_1), UTF_8).length();
        last = key.charAt(key.length() - 1);
        closesItself = key.endsWith("/>");
    }
}
