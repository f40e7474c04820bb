package dev.sluice.formats.xml.parser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import org.jspecify.annotations.Nullable;

/**
 * The markup of a tag from one value to the next, however it is spaced. The tag {@code <a b="1" c="2">} has three runs:
 * {@code <a b="}, {@code " c="} and {@code ">}. Namespace declarations are part of the runs. Runs form a trie, so a tag's last run
 * stands for all its markup.
 */
final class MarkupRun {
    /** How many more bytes than characters it has. */
    final int extraBytes;
    /** The quote that opens the next value, or the {@code >} that ends the tag. */
    final int last;

    final boolean closesItself;
    final NextRuns next = new NextRuns(new HashMap<>(2));
    /** What the whole tag means, if this is its last run. */
    final @Nullable KnownTag tag;

    final @Nullable KnownElement element;

    /** @param key see {@link RunScanner#key} */
    MarkupRun(String key, @Nullable KnownTag tag, @Nullable KnownElement element) {
        this.tag = tag;
        this.element = element;
        extraBytes = key.length() - new String(key.getBytes(ISO_8859_1), UTF_8).length();
        last = key.charAt(key.length() - 1);
        closesItself = key.endsWith("/>");
    }
}
