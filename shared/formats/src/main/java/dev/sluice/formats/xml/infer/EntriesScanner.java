package dev.sluice.formats.xml.infer;

import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.formats.xml.parser.MetadataNames;
import dev.sluice.formats.xml.parser.XmlEvent;
import dev.sluice.formats.xml.parser.XmlReader;
import dev.sluice.formats.xml.parser.XmlValue;
import java.io.IOException;
import java.util.Objects;

/** One pass over a sample or a piece of one, which adds what it sees to {@link EntryPaths}. */
final class EntriesScanner implements XmlReader.Listener {
    private final EntryPaths paths;
    private final XmlReader reader;
    private final GrowableBytes text = new GrowableBytes(256);
    private EntryPaths.Element at;

    /** Whether even blank text would be the open element's value. */
    private boolean leaf;

    /** How many of the next start tags are those of elements that an earlier piece has counted. */
    private int toResume;

    /** How deep the reader is in an element that is not data. */
    private int skipping;

    EntriesScanner(EntryPaths paths, XmlReader reader, int open) {
        this.paths = paths;
        this.reader = reader;
        at = paths.document;
        toResume = open;
    }

    /** Reads about this many bytes at most, and returns whether that was the whole document. */
    boolean read(long byteLimit) throws IOException {
        for (XmlEvent event; (event = reader.nextAfterIndentation()) != XmlEvent.END_DOCUMENT; ) {
            if (event == XmlEvent.START_ELEMENT && skipping == 0 && paths.entries > 0 && reader.offset() > byteLimit) {
                endText(false);
                return false;
            }
            leaving(event);
        }
        return true;
    }

    @Override
    public void leaving(XmlEvent event) {
        if (event == XmlEvent.START_ELEMENT) {
            start(toResume > 0);
            toResume = Math.max(0, toResume - 1);
        } else if (skipping > 0) {
            skipping -= event == XmlEvent.END_ELEMENT ? 1 : 0;
        } else if (event == XmlEvent.TEXT) {
            addText();
        } else if (event == XmlEvent.END_ELEMENT) {
            endText(leaf);
            at = Objects.requireNonNull(at.parent);
        }
    }

    private void start(boolean resumed) {
        if (skipping > 0) {
            skipping++;
            return;
        }
        endText(false);
        EntryPaths.Element child = paths.child(at, reader.namespace(), reader.localName());
        if (child.skipped) {
            skipping = 1;
            return;
        }
        if (!resumed) {
            paths.entries += child.inEntry && !at.inEntry ? 1 : 0;
            leaf = !readAttributes(child);
        }
        at = child;
    }

    /** Returns whether the element is nil. */
    private boolean readAttributes(EntryPaths.Element element) {
        boolean nil = false;
        for (int i = 0, count = reader.attributeCount(); i < count; i++) {
            EntryPaths.Attribute attribute =
                    paths.attribute(element, reader.attributeNamespace(i), reader.attributeLocalName(i));
            PathColumn column = attribute.column();
            if (column != null) {
                XmlValue value = reader.attribute(i);
                column.hasValues = true;
                column.occursIn(paths.entries);
                if (column.evidence.add(value.bytes, value.from, value.to)) {
                    column.evidence.foundAt(reader.line());
                }
            }
            nil |= attribute.isNil() && MetadataNames.isTrue(reader.attributeValue(i));
        }
        return nil;
    }

    /**
     * Skips leading white space. Once a column is known to be text, only whether it has a value matters, so one
     * character stands for it.
     */
    private void addText() {
        PathColumn column = at.column;
        XmlValue value = reader.text();
        if (column == null || text.size() == 0 && value.isBlank()) {
            return;
        }
        if (column.evidence.isSettled()) {
            text.add('.');
        } else {
            text.add(value.bytes, value.from, value.to - value.from);
        }
    }

    /** Takes the text since the last tag as a value of the open element. */
    void endText(boolean evenIfBlank) {
        PathColumn column = at.column;
        leaf = false;
        if (column != null && (evenIfBlank || text.size() > 0)) {
            column.hasValues |= text.size() > 0;
            column.occursIn(paths.entries);
            if (column.evidence.add(text.bytes(), 0, text.size())) {
                column.evidence.foundAt(reader.line());
            }
            text.resize(0);
        }
    }
}
