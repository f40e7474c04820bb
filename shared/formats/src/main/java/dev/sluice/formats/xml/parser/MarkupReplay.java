package dev.sluice.formats.xml.parser;

import dev.sluice.core.bytes.Bytes;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.core.vector.Swar;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The fast path of {@link XmlReader}. It compares a document's bytes with the markup that Woodstox has seen in the same
 * state, gives the same events again, and slices the values in between. It reports no faults: at anything else, such as an
 * error or the end of the root, it stops, and Woodstox goes on from there.
 */
final class MarkupReplay {
    /** No longer tag or text is replayed. */
    private static final int WINDOW = 1 << 17;

    /** How much is read at a time past the end of a piece. */
    private static final int STEP = 1 << 13;

    private static final int SPARE = WINDOW + Swar.PADDING;

    /** The start of an instruction whose target is plainly allowed. */
    private static final Pattern TARGET = Pattern.compile("(?!(?i)xml)([A-Za-z][\\w.-]*)(?:[ \t\n]+|\\z)");

    final MarkupCache cache;

    /** A window on the document, a 0 after it, and then room for values that have to be rewritten. */
    private final byte[] data = new byte[2 * SPARE + ValueScanner.EXPANDED];

    private final ValueScanner values;
    private final XmlValue value = new XmlValue(data);
    private final Bytes bytes;
    private final boolean xml11;
    private long limit;
    private boolean releases;
    private long origin;
    private int end;
    private int at;

    /** Where the current event starts, and the scanner's counts there. */
    private int start;

    private long lineEnds;
    private long extraBytes;

    private @Nullable KnownElement open;
    private @Nullable KnownElement current;
    private @Nullable KnownTag tag;
    private @Nullable NextRuns expected;

    private boolean closesItself;
    private final ReplayedAttributes attributes;
    private String instruction = "";

    private @Nullable GrowableBytes copy;
    private int copied;

    MarkupReplay(Bytes bytes, MarkupCache cache, TextEntities entities, boolean xml11) {
        this.xml11 = xml11;
        values = new ValueScanner(data, SPARE, entities);
        this.bytes = bytes;
        this.cache = cache;
        attributes = cache.attributes;
    }

    /**
     * Gets ready for a new reader.
     *
     * @param pieceLimit about how far it will read
     * @param once whether bytes can be released once they are read
     */
    void reset(long pieceLimit, boolean once) {
        limit = pieceLimit;
        releases = once;
        copy = null;
    }

    /** Moves to just before a start tag, which has this offset in bytes and in characters, and this line. */
    void moveTo(KnownElement parent, long offset, long chars, long line) {
        if (offset < origin || offset > origin + end) {
            origin = offset;
            end = 0;
            data[0] = 0;
        }
        at = (int) (offset - origin);
        values.lineEnds = line;
        values.extraBytes = offset - chars;
        open = parent;
        expected = parent.firstChild;
        closesItself = false;
    }

    /** The next event, or null if it is one for Woodstox. The position is then that of the event. */
    @Nullable
    XmlEvent next() throws IOException {
        if (closesItself) {
            closesItself = false;
            return close(open());
        }
        XmlEvent event = token();
        return event != null ? event : retry();
    }

    /** The same for a tag that has just been {@link #peekTag peeked}. */
    @Nullable
    XmlEvent next(Spelling peeked) throws IOException {
        at += peeked.indentLength;
        values.lineEnds += peeked.indentLineEnds;
        mark();
        XmlEvent event = tag(peeked);
        return event != null ? event : retry();
    }

    /** The token may only have been cut off by the end of the window. */
    private @Nullable XmlEvent retry() throws IOException {
        XmlEvent event = null;
        while (event == null && load()) {
            values.lineEnds = lineEnds;
            values.extraBytes = extraBytes;
            event = token();
        }
        return event;
    }

    private boolean load() throws IOException {
        flushCopy(start);
        System.arraycopy(data, start, data, 0, end - start);
        origin += start;
        end -= start;
        start = 0;
        at = 0;
        copied = 0;
        if (releases) {
            // A parser that goes on from here may have to read a little of what came before again.
            bytes.release(Math.max(0, origin - WINDOW));
        }
        long toLimit = limit - origin - end;
        int wanted = (int) Math.min(WINDOW - end - STEP, Math.max(end, toLimit)) + STEP;
        int count = toLimit < -XmlLimits.OVERRUN ? 0 : bytes.read(origin + end, data, end, wanted);
        cache.credit(count);
        int before = end;
        end += count;
        data[end] = 0;
        // The window ends before anything that the version would change. The last load may have cut such a character in
        // two.
        end = xml11 ? Xml11.find(data, Math.max(0, before - 2), end) : end;
        data[end] = 0;
        return end > before;
    }

    private void mark() {
        start = at;
        lineEnds = values.lineEnds;
        extraBytes = values.extraBytes;
    }

    private @Nullable XmlEvent token() throws IOException {
        mark();
        values.startToken();
        if (data[at] != '<') {
            return pass(values.scan(at, ValueScanner.TEXT), XmlEvent.TEXT);
        }
        Spelling spelling = peekTag();
        return spelling != null ? tag(spelling) : section();
    }

    private @Nullable XmlEvent pass(int tokenEnd, XmlEvent event) {
        if (tokenEnd == ValueScanner.FAILED) {
            return null;
        }
        at = tokenEnd;
        return event;
    }

    private @Nullable XmlEvent section() {
        LiteralSection section = LiteralSection.openedAt(data, at, end);
        int after = section == LiteralSection.NONE
                ? ValueScanner.FAILED
                : values.scanLiteral(at + section.openingLength(), section);
        if (section != LiteralSection.INSTRUCTION || after == ValueScanner.FAILED) {
            return pass(after, section == LiteralSection.CDATA ? XmlEvent.TEXT : XmlEvent.COMMENT);
        }
        String content = text().toString();
        Matcher target = TARGET.matcher(content);
        if (!target.lookingAt()) {
            return null;
        }
        instruction = target.group(1) + " " + content.substring(target.end());
        return pass(after, XmlEvent.PROCESSING_INSTRUCTION);
    }

    /** Reads a tag from after its indentation. */
    private @Nullable XmlEvent tag(Spelling spelling) throws IOException {
        return spelling.run == null ? endTag(open(), spelling.length, spelling.lineEnds) : startTag(spelling);
    }

    private XmlEvent endTag(KnownElement element, int length, int tagLineEnds) {
        at += length;
        values.lineEnds += tagLineEnds;
        values.extraBytes += element.endTagExtraBytes;
        return close(element);
    }

    private XmlEvent close(KnownElement element) {
        current = element;
        tag = element.names;
        open = element.parent;
        expected = element.nextSibling;
        return XmlEvent.END_ELEMENT;
    }

    private @Nullable XmlEvent startTag(Spelling first) throws IOException {
        values.startToken();
        attributes.clear();
        int position = at;
        for (Spelling spelling = first; spelling != null; ) {
            MarkupRun run = Objects.requireNonNull(spelling.run);
            position += spelling.length;
            values.lineEnds += spelling.lineEnds;
            values.extraBytes += run.extraBytes;
            if (run.element != null) {
                return enter(run, position);
            }
            position = values.scan(position, run.last);
            if (position == ValueScanner.FAILED) {
                return null;
            }
            attributes.add(run.number, values.from, values.to);
            spelling = run.next.spellingAt(data, position);
            spelling = spelling != null ? spelling : cache.run(run.next, run, open(), data, start, position, position);
        }
        return null;
    }

    /** Ends a start tag, after its last run. Null if Woodstox must read it. */
    private @Nullable XmlEvent enter(MarkupRun last, int tagEnd) throws IOException {
        KnownTag known = Objects.requireNonNull(last.tag);
        if (!attributes.resolve(known)) {
            cache.learnAttributes(known, open(), data, start, tagEnd);
            if (!attributes.resolve(known)) {
                return null;
            }
        }
        if (known.needsCheck && !known.holdsFor(data, tagEnd - start - (values.extraBytes - extraBytes))) {
            return null;
        }
        KnownElement element = Objects.requireNonNull(last.element);
        values.endAttributes();
        at = tagEnd;
        tag = known;
        current = element;
        open = element;
        expected = element.firstChild;
        closesItself = last.closesItself;
        return XmlEvent.START_ELEMENT;
    }

    /** See {@link XmlReader#readOnlyText}. */
    boolean readOnlyText() {
        return !closesItself && readText(open(), at, 0, 0);
    }

    /** Reads an element's text from a position, and its end tag. The counts are of the markup before the position. */
    private boolean readText(KnownElement element, int from, int passedLineEnds, int passedExtraBytes) {
        long linesBefore = values.lineEnds;
        long extraBefore = values.extraBytes;
        values.startLookahead();
        int endTag = values.scan(from, ValueScanner.TEXT);
        int after = endTag == ValueScanner.FAILED ? -1 : element.endOfEndTag(data, endTag);
        if (after < 0) {
            values.lineEnds = linesBefore;
            values.extraBytes = extraBefore;
            return false;
        }
        values.lineEnds += passedLineEnds;
        values.extraBytes += passedExtraBytes;
        at = endTag;
        mark();
        int length = after - endTag;
        endTag(element, length, length == element.endTagLength ? 0 : WhiteSpace.countLineEnds(data, endTag, after));
        return true;
    }

    /** See {@link XmlReader#peekTag}. */
    @Nullable
    Spelling peekTag() throws IOException {
        if (closesItself) {
            return null;
        }
        NextRuns state = Objects.requireNonNull(expected);
        Spelling known = state.spellingAt(data, at);
        return known != null ? known : cache.tag(state, open(), data, at);
    }

    /** See {@link XmlReader#readLeaf}. */
    boolean readLeaf(Spelling peeked) {
        MarkupRun run = Objects.requireNonNull(peeked.run);
        int tagStart = at + peeked.indentLength;
        boolean read = origin + tagStart < limit
                && readText(
                        Objects.requireNonNull(run.element),
                        tagStart + peeked.length,
                        peeked.indentLineEnds + peeked.lineEnds,
                        run.extraBytes);
        if (read) {
            // A listener is now shown the leaf's start tag, which has none.
            attributes.clear();
        }
        return read;
    }

    /** The innermost element that is open after the current event. */
    KnownElement open() {
        return Objects.requireNonNull(open);
    }

    /** The element of the current tag. */
    KnownElement element() {
        return Objects.requireNonNull(current);
    }

    KnownTag tag() {
        return Objects.requireNonNull(tag);
    }

    XmlValue text() {
        return value.set(values.from, values.to);
    }

    XmlValue attribute(int index) {
        return attributes.value(index, value);
    }

    String instruction() {
        return instruction;
    }

    /** Where the current event starts, in bytes from the start of the document. */
    long offset() {
        return origin + start;
    }

    /** The same in characters, counted as {@link #moveTo} was told. */
    long chars() {
        return origin + start - extraBytes;
    }

    long line() {
        return lineEnds;
    }

    /** See {@link CharRecorder#copyAttributes}. */
    boolean copyAttributes(GrowableBytes out) {
        int to = at - 1;
        while (data[to - 1] == '/' || WhiteSpace.isSpace(data[to - 1])) {
            to--;
        }
        if (data[to - 1] == '\'' || at - start - (values.extraBytes - extraBytes) > CharRecorder.WHOLE_TAG) {
            return false;
        }
        int from = start;
        while (from < to && !WhiteSpace.isSpace(data[from])) {
            from++;
        }
        out.add(data, from, to - from);
        return true;
    }

    /** Starts to copy what follows the current event. */
    void startCopy(GrowableBytes out) {
        copy = out;
        copied = at;
    }

    /** Ends the copy after the current event, or before it if that was left to Woodstox. */
    void stopCopy() {
        flushCopy(at);
        copy = null;
    }

    private void flushCopy(int to) {
        if (copy != null) {
            copy.add(data, copied, to - copied);
        }
    }
}
