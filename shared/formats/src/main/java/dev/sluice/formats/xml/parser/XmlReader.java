package dev.sluice.formats.xml.parser;

import dev.sluice.core.convert.Decision;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.formats.nested.NodeName;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A pull parser for one pass over a document. Move with {@link #next}, and look at each event with the other methods.
 * Concatenated documents come as one root after another, with a single {@link XmlEvent#END_DOCUMENT}.
 *
 * <p>The events come from Woodstox ({@link StreamParser}), or from {@link MarkupReplay}, which repeats what Woodstox did
 * with the same markup. The reader changes to the replay at a start tag, and back wherever the replay stops. Callers see no
 * difference.
 */
public final class XmlReader implements TagNames, Closeable {

    private final ReaderPass pass;
    private final ReplaySchedule schedule;
    private StreamParser stream;
    /** Not null while it gives the events. */
    private @Nullable MarkupReplay replay;

    private XmlEvent event = XmlEvent.OTHER;
    private @Nullable GrowableBytes copy;
    private @Nullable Listener listener;

    /** Whether the listener has had the current event. */
    private boolean notified;

    /** What to add to the stream parser's character offsets and its count of cleansed characters. */
    private long charsBefore;

    private long cleansedBefore;
    private boolean concatenated;

    /**
     * Where a start tag is.
     *
     * @param offset in bytes of UTF-8 from the start of the document
     * @param cleansed how many illegal characters this reader has removed before it
     */
    public record TagPosition(long offset, long cleansed) {}

    /** Sees the events that someone else pulls. */
    public interface Listener {
        /** Is called just before the reader moves on, so never for the start tag at which a piece ends. */
        void leaving(XmlEvent event) throws IOException;

        /** Is called instead for the text and the end tag that {@link #readOnlyText} has read. */
        default void leavingOnlyText() throws IOException {
            leaving(XmlEvent.TEXT);
            leaving(XmlEvent.END_ELEMENT);
        }
    }

    XmlReader(ReaderPass pass, StreamParser stream, long replayFrom) {
        this.pass = pass;
        this.stream = stream;
        schedule = new ReplaySchedule(pass.backoff, replayFrom);
    }

    /**
     * Moves to the next event and returns its type.
     *
     * @throws BadDataException with the line, if the document is malformed, not valid or past a limit
     */
    public XmlEvent next() throws IOException {
        leaveEvent();
        return arrive(replay == null ? null : replay.next());
    }

    /** Moves to the tag that {@link #peekTag} has just given. */
    public XmlEvent next(Spelling peeked) throws IOException {
        leaveEvent();
        return arrive(Objects.requireNonNull(replay).next(peeked));
    }

    /** Like {@link #next()}, but it may pass white space between two tags, unless that is an element's whole content. */
    public XmlEvent nextAfterIndentation() throws IOException {
        Spelling peeked = peekTag();
        return peeked == null ? next() : next(peeked);
    }

    /** Like {@link #next()}, but it may pass any text that is blank, if nobody listens. */
    public XmlEvent nextUnlessBlank() throws IOException {
        if (replay != null || listener != null) {
            return next();
        }
        event = considerReplay(stream.nextUnlessBlank());
        return event;
    }

    /** Like {@link #next()}, but if that gives text, it adds it to a buffer and moves once more. */
    public XmlEvent nextAfterText(GrowableBytes out) throws IOException {
        if (replay == null && listener == null) {
            event = considerReplay(stream.nextAfterText(out));
        } else if (next() == XmlEvent.TEXT) {
            XmlValue text = text();
            out.add(text.bytes, text.from, text.to - text.from);
            next();
        }
        return event;
    }

    private void leaveEvent() throws IOException {
        if (listener != null) {
            notifyListener(listener);
            notified = false;
        }
    }

    private XmlEvent arrive(@Nullable XmlEvent replayed) throws IOException {
        event = replayed != null ? replayed : parseNext();
        return event;
    }

    public void listen(Listener only) {
        listener = only;
    }

    private void notifyListener(Listener present) throws IOException {
        if (!notified) {
            notified = true;
            present.leaving(event);
        }
    }

    private XmlEvent parseNext() throws IOException {
        if (replay != null) {
            stopReplay(replay);
        }
        return considerReplay(stream.next());
    }

    private XmlEvent considerReplay(XmlEvent parsed) throws IOException {
        if (parsed == XmlEvent.START_ELEMENT && schedule.isDue(startOffset()) && canReplay()) {
            startReplay();
        }
        return parsed;
    }

    /** The parser that follows a replay starts with the whole allowance for entities, so hardly any may be spent. */
    private boolean canReplay() {
        return copy == null && depth() > 1 && stream.entities.isNearlyFull();
    }

    /** Has the replay read the start tag that the stream parser is on. If it cannot or should not, that parser goes on. */
    private void startReplay() throws IOException {
        MarkupReplay candidate = pass.replay();
        long chars = startOffset();
        if (!schedule.starts(candidate.cache, stream, chars)) {
            return;
        }
        KnownElement parent = candidate.cache.element(ancestorTags());
        TagPosition position = locateTag();
        if (parent != null) {
            candidate.moveTo(parent, position.offset, chars, line());
        }
        if (parent == null || candidate.next() == null) {
            schedule.stopped(position.offset, chars);
            return;
        }
        replay = candidate;
        cleansedBefore = position.cleansed;
        concatenated |= stream.isConcatenated();
        stream.close();
    }

    private void stopReplay(MarkupReplay stopped) throws IOException {
        replay = null;
        stopped.stopCopy();
        schedule.stopped(stopped.offset(), stopped.chars());
        String openTags = String.join("", stopped.open().openTags());
        stream = pass.parser(stopped.offset(), openTags, stopped.line() - 1);
        stream.passOpenTags(stopped.open().depth);
        charsBefore = stopped.chars() - stream.endOffset();
        if (copy != null) {
            stream.startCopy(copy);
        }
    }

    /** Whether the current event was replayed. */
    public boolean isReplayed() {
        return replay != null;
    }

    /** What has been decided about the file in this pass, for the receipt. */
    public List<Decision> decisions() {
        return concatenated || stream.isConcatenated()
                ? List.of(Decision.ofFile(
                        "concatenated-documents", "the file holds several XML documents, and all are read"))
                : List.of();
    }

    /** Moves from a start tag to its end tag. */
    public void skipElement() throws IOException {
        for (int depth = 1; depth > 0; ) {
            XmlEvent passed = next();
            depth += passed == XmlEvent.START_ELEMENT ? 1 : passed == XmlEvent.END_ELEMENT ? -1 : 0;
        }
    }

    /**
     * A shortcut from a start tag, for an element that holds nothing but text. If it is taken, the reader is on the end tag and
     * {@link #text} gives the whole content. Otherwise nothing has changed.
     */
    public boolean readOnlyText() throws IOException {
        if (listener != null) {
            notifyListener(listener);
        }
        if (replay == null || !replay.readOnlyText()) {
            return false;
        }
        if (listener != null) {
            listener.leavingOnlyText();
        }
        event = XmlEvent.END_ELEMENT;
        return true;
    }

    /**
     * The tag that comes after the current one, if it is known and only indentation lies between. Otherwise null. The reader does
     * not move.
     */
    public @Nullable Spelling peekTag() throws IOException {
        return replay != null && (event == XmlEvent.END_ELEMENT || event == XmlEvent.START_ELEMENT)
                ? replay.peekTag()
                : null;
    }

    /**
     * Like {@link #next(Spelling)} and {@link #readOnlyText} together, for a {@link Spelling#bareId bare} tag before the piece's limit.
     * Returns false if nothing has changed.
     */
    public boolean readLeaf(Spelling peeked) throws IOException {
        if (listener != null) {
            notifyListener(listener);
        }
        if (!Objects.requireNonNull(replay).readLeaf(peeked)) {
            return false;
        }
        if (listener != null) {
            listener.leaving(XmlEvent.START_ELEMENT);
            listener.leavingOnlyText();
        }
        event = XmlEvent.END_ELEMENT;
        return true;
    }

    public XmlEvent event() {
        return event;
    }

    /** The depth of the current tag; the root has 1. */
    public int depth() {
        return replay != null ? replay.element().depth : stream.depth();
    }

    /** The {@link MarkupWriter#openingTag}s of the current start tag's ancestors, outermost first. */
    public List<String> ancestorTags() {
        return replay != null ? Objects.requireNonNull(replay.element().parent).openTags() : stream.ancestorTags();
    }

    /** The names in the current tag. Where many are needed, asking this object is quicker than asking the reader. */
    public TagNames names() {
        return replay != null ? replay.tag() : stream;
    }

    public NodeName name() {
        return new NodeName(namespace(), localName());
    }

    @Override
    public String localName() {
        return names().localName();
    }

    @Override
    public String namespace() {
        return names().namespace();
    }

    @Override
    public String prefix() {
        return names().prefix();
    }

    @Override
    public String prefixedName() {
        return names().prefixedName();
    }

    @Override
    public int attributeCount() {
        return names().attributeCount();
    }

    public NodeName attributeName(int index) {
        return new NodeName(attributeNamespace(index), attributeLocalName(index));
    }

    @Override
    public String attributeLocalName(int index) {
        return names().attributeLocalName(index);
    }

    @Override
    public String attributeNamespace(int index) {
        return names().attributeNamespace(index);
    }

    @Override
    public String attributePrefix(int index) {
        return names().attributePrefix(index);
    }

    @Override
    public int declarationCount() {
        return names().declarationCount();
    }

    @Override
    public String declaredPrefix(int index) {
        return names().declaredPrefix(index);
    }

    @Override
    public String declaredNamespace(int index) {
        return names().declaredNamespace(index);
    }

    /** The namespace that a prefix stands for at the current tag. */
    public String namespaceOf(String prefix) {
        return replay != null ? replay.element().namespaceOf(prefix) : stream.namespaceOf(prefix);
    }

    public XmlValue attribute(int index) {
        return replay != null ? replay.attribute(index) : stream.attribute(index);
    }

    /** Allocates a string, unlike {@link #attribute}. */
    public String attributeValue(int index) {
        return attribute(index).toString();
    }

    /** Empty if the tag has no such attribute. */
    public String attributeValue(String namespace, String localName) {
        for (int i = 0; i < attributeCount(); i++) {
            if (attributeLocalName(i).equals(localName) && attributeNamespace(i).equals(namespace)) {
                return attributeValue(i);
            }
        }
        return "";
    }

    /** The current text or comment. */
    public XmlValue text() {
        return replay != null ? replay.text() : stream.text();
    }

    /** The current processing instruction, without its brackets. */
    String instruction() {
        return replay != null ? replay.instruction() : stream.instruction();
    }

    public boolean isXml11() {
        return stream.isXml11();
    }

    /** Whether a message may quote the document. It may not if the feed hides values. */
    public boolean mayQuote() {
        return stream.mayQuote();
    }

    /** The line on which the current event starts. */
    public long line() {
        return replay != null ? replay.line() : stream.line();
    }

    /** About how many bytes have been read, as UTF-8. It may run a little ahead of the current event. */
    public long offset() {
        return replay != null ? replay.offset() : stream.input.offset();
    }

    /** How many characters have been removed, up to {@link #offset}. */
    public long cleansed() {
        return cleansedBefore + (replay != null ? 0 : stream.input.cleansed());
    }

    /** Whether the current start tag is written in the file, rather than in an entity. */
    public boolean isTagInFile() {
        return replay != null || stream.isTagInFile();
    }

    /** Finds the current start tag, which must be {@link #isTagInFile in the file}. It can cost some microseconds. */
    public TagPosition locateTag() throws IOException {
        if (replay != null) {
            return new TagPosition(replay.offset(), cleansedBefore);
        }
        DocumentChars.Mark mark = stream.input.locate(stream.startOffset());
        return new TagPosition(mark.offset(), cleansedBefore + mark.cleansed());
    }

    /** The character offset at which the current tag starts. */
    public long startOffset() {
        return replay != null ? replay.chars() : charsBefore + stream.startOffset();
    }

    /** Whether the current tag starts at or after the piece's limit. */
    public boolean isPastLimit() {
        return replay != null ? replay.offset() >= pass.limit : stream.startOffset() >= stream.input.watchedChars();
    }

    /** How much of the allowance for entity expansion is used up, or null for none.  */
    public @Nullable Long expansionSpent() {
        return replay != null ? null : stream.entities.spent();
    }

    /** Starts with what the reader of the piece before had {@link #expansionSpent spent}. */
    public void resumeExpansion(long spent) {
        stream.entities.resume(spent);
    }

    /** Whether the error that {@link #next} threw was at a reference to a surrogate or after a root, which rewriting may mend. */
    public boolean needsRewriting() {
        return stream.needsRewriting();
    }

    /** Whether markup can be copied as it was written. A copy could change meaning with a DTD, or in XML 1.1. */
    boolean canCopy() {
        return stream.canCopy();
    }

    /** See {@link CharRecorder#copyAttributes}. */
    boolean copyAttributes(GrowableBytes out) throws IOException {
        return replay != null ? replay.copyAttributes(out) : stream.copyAttributes(out);
    }

    /** Starts to copy what follows the current tag. */
    void startCopy(GrowableBytes out) throws IOException {
        copy = out;
        if (replay != null) {
            replay.startCopy(out);
        } else {
            stream.startCopy(out);
        }
    }

    /** Ends the copy after the current tag. */
    void stopCopy() throws IOException {
        copy = null;
        if (replay != null) {
            replay.stopCopy();
        } else {
            stream.stopCopy();
        }
    }

    @Override
    public void close() throws IOException {
        if (replay == null) {
            stream.close();
        } else {
            schedule.lasted(replay.chars());
        }
        pass.close();
    }
}
