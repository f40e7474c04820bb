package dev.sluice.formats.xml.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.engine.fault.BadDataException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what Woodstox made of each distinct start tag of a document, in its context. A tag that is not known yet is
 * given to Woodstox, after the tags that are open, and so is a known tag with a new attribute. Only the combination and order
 * of a tag's attributes may be one that Woodstox has not seen.
 */
final class MarkupCache {
    private static final int MAX_BYTES = 4 << 20;
    private static final int ENTRY_BYTES = 400;

    /**
     * Learning a tag costs about as much as parsing 5 KB. So beyond those that it is told to {@link #allow}, one is
     * learned only for each so many bytes of the document, which limits what a document loses if its tags never recur.
     */
    private static final int BYTES_PER_TAG = 8 << 10;

    private static final int LONGEST_INDENT = 1 << 10;
    private static final int[] NO_RUNS = {};

    /** Starts a parser on some open tags and then some bytes. */
    interface Parsers {
        StreamParser open(String openTags, byte[] text) throws IOException;
    }

    /** The attributes of the tag that is being replayed. */
    final ReplayedAttributes attributes = new ReplayedAttributes();

    private final Parsers parsers;
    private final RunScanner runs;
    /** Describes a spelling that is not kept. */
    private final Spelling passing = new Spelling(new byte[0], 0, 0);

    private final Map<String, KnownElement> roots = new HashMap<>();
    private long size;
    private int ids;
    private long allowance;

    MarkupCache(Parsers parsers, boolean namespaceAware) {
        this.parsers = parsers;
        runs = new RunScanner(namespaceAware);
    }

    /** Says that this many more bytes of the document have been read. */
    void credit(long bytes) {
        allowance += bytes;
    }

    /** Whether it may learn another tag. A new cache may not. */
    boolean hasAllowance() {
        return allowance > 0;
    }

    /** Lets it learn tags that are known to recur, with room for a long context and for tags that come later. */
    void allow(int tags) {
        allowance = 4L * tags * BYTES_PER_TAG;
    }

    boolean isFull() {
        return size > MAX_BYTES;
    }

    /** The innermost of some open elements, or null if no more can be learned now. */
    @Nullable
    KnownElement element(List<String> openTags) throws IOException {
        KnownElement element = null;
        for (String tag : openTags) {
            KnownElement parent = element;
            element = (parent == null ? roots : parent.children).get(tag);
            if (element == null) {
                KnownTag names = learn(parent, tag.getBytes(UTF_8), null, NO_RUNS);
                if (names == null) {
                    return null;
                }
                element = child(parent, names);
            }
        }
        return element;
    }

    /**
     * Finds or learns the end tag or the first run of a start tag that follows a position, after any indentation. Null if
     * something else does, or as for {@link #run}.
     */
    @Nullable
    Spelling tag(NextRuns state, KnownElement open, byte[] data, int from) throws IOException {
        int start = WhiteSpace.end(data, from);
        if (start - from > LONGEST_INDENT || data[start] != '<' || data[start + 1] == '!' || data[start + 1] == '?') {
            return null;
        } else if (data[start + 1] != '/') {
            return run(state, null, open, data, start, from, start);
        }
        int end = open.endOfEndTag(data, start);
        // White space that is an element's whole content is its value.
        return end < 0 || open.parent == null || start > from && state == open.firstChild
                ? null
                : spelling(state, null, data, from, start, end);
    }

    /**
     * Finds or learns a run of a start tag. Null if the tag is malformed or cut off, or if no more can be learned now. The result is
     * valid until the next call.
     *
     * @param previous the run before it, or null at the start of a tag
     * @param from where any indentation before the run starts
     */
    @Nullable
    Spelling run(
            NextRuns state,
            @Nullable MarkupRun previous,
            KnownElement parent,
            byte[] data,
            int tagStart,
            int from,
            int start)
            throws IOException {
        int end = runs.scan(data, start);
        if (end < 0) {
            return null;
        }
        String key = runs.key();
        MarkupRun run = state.all.get(key);
        if (run == null) {
            boolean endsTag = data[end - 1] == '>';
            KnownTag tag = endsTag
                    ? learn(
                            parent,
                            Arrays.copyOfRange(data, tagStart, end),
                            null,
                            previous == null ? NO_RUNS : attributes.runs())
                    : null;
            if (endsTag ? tag == null : isFull()) {
                return null;
            }
            run = new MarkupRun(key, runs.declares(), previous, tag, tag == null ? null : child(parent, tag));
            state.all.put(key, run);
            size += ENTRY_BYTES / 2 + key.length();
        }
        return spelling(state, run, data, from, start, end);
    }

    private Spelling spelling(NextRuns state, @Nullable MarkupRun run, byte[] data, int from, int start, int end) {
        Spelling spelling = passing;
        if (!isFull() && state.miss()) {
            spelling = new Spelling(data, from, end);
            size += state.add(spelling);
        }
        return spelling.describe(run, data, from, start, end);
    }

    /** Learns the current {@link #attributes} as those of a known tag, unless Woodstox refuses it or no more can be learned now. */
    void learnAttributes(KnownTag known, KnownElement parent, byte[] data, int tagStart, int tagEnd)
            throws IOException {
        learn(parent, Arrays.copyOfRange(data, tagStart, tagEnd), known, attributes.runs());
    }

    /**
     * Gives a tag to Woodstox, and adds its attributes to {@code known}, or to a new tag if that is null. Returns null if the tag
     * must not be replayed, or if no more can be learned now.
     */
    private @Nullable KnownTag learn(
            @Nullable KnownElement parent, byte[] tag, @Nullable KnownTag known, int[] attributeRuns)
            throws IOException {
        if (!hasAllowance() || isFull()) {
            return null;
        }
        try (StreamParser parser = parse(parent, tag)) {
            if (parser.input.cleansed() > 0) {
                // A replay would not count the characters that were removed.
                return null;
            }
            if (parser.hasDeclaredElements && unbindsPrefix(parser)) {
                // That may be a default, which Woodstox treats more strictly than the same declaration in an opening
                // tag.
                return null;
            }
            long before = known == null ? -ENTRY_BYTES : known.retainedBytes();
            KnownTag learned = known == null ? newTag(parent, parser) : known;
            learned.learn(parser, attributeRuns, () -> ids++);
            size += learned.retainedBytes() - before;
            return learned;
        } catch (BadDataException e) {
            // The document's own parser will come to this tag, and report it with its line.
            return null;
        }
    }

    private static boolean unbindsPrefix(TagNames tag) {
        return MarkupWriter.declarations(tag).stream()
                .anyMatch(declared ->
                        !declared.prefix().isEmpty() && declared.namespace().isEmpty());
    }

    /** A written attribute hides its default, so with a DTD the tag is read again without attributes. */
    private KnownTag newTag(@Nullable KnownElement parent, StreamParser tag) throws IOException {
        if (!tag.hasDeclaredElements) {
            return new KnownTag(tag, () -> ids++, attributes);
        }
        try (StreamParser bare = parse(parent, MarkupWriter.openingTag(tag).getBytes(UTF_8))) {
            return new KnownTag(bare, () -> ids++, attributes);
        }
    }

    /** Gives a parser that is on the tag. */
    private StreamParser parse(@Nullable KnownElement parent, byte[] tag) throws IOException {
        String context = parent == null ? "" : String.join("", parent.openTags());
        allowance -= BYTES_PER_TAG + 8L * context.length();
        StreamParser parser = parsers.open(context, tag);
        parser.passOpenTags(parent == null ? 1 : parent.depth + 1);
        return parser;
    }

    private KnownElement child(@Nullable KnownElement parent, KnownTag names) {
        return (parent == null ? roots : parent.children).computeIfAbsent(MarkupWriter.openingTag(names), tag -> {
            size += 2L * ENTRY_BYTES + 3L * tag.length();
            return new KnownElement(parent, names);
        });
    }
}
