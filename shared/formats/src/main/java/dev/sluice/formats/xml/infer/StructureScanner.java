package dev.sluice.formats.xml.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.format.InconclusiveException;
import dev.sluice.core.vector.Swar;
import dev.sluice.formats.nested.NodeName;
import dev.sluice.formats.xml.parser.MetadataNames;
import dev.sluice.formats.xml.parser.TagNames;
import dev.sluice.formats.xml.parser.XmlEvent;
import dev.sluice.formats.xml.parser.XmlReader;
import dev.sluice.formats.xml.parser.XmlValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.apache.xerces.util.XMLChar;
import org.jspecify.annotations.Nullable;

/** One pass over a sample or a piece of one, which adds what it sees to an {@link ObservedSchema}. */
final class StructureScanner implements XmlReader.Listener {
    /** No number, date or boolean is this long, even with padding. */
    private static final int LONGEST_TYPED_VALUE = 1 << 10;

    private final ObservedSchema observed;
    private final @Nullable InlineSchemas inline;
    private final XmlReader reader;

    private final ObservedPath path = new ObservedPath();

    /** Null in a whole sample. In a piece: the elements that started before it and have ended in it, innermost first. */
    private @Nullable List<ObservedPath.Part> ended;

    /** How many of the open elements started before the piece. */
    private int resumed;

    /** The text since the last tag. */
    private final byte[] text = new byte[LONGEST_TYPED_VALUE + Swar.PADDING];

    private int textLength;
    private boolean blank = true;

    /** If {@code inline} is null, inline schemas are skipped. */
    StructureScanner(ObservedSchema observed, @Nullable InlineSchemas inline, XmlReader reader) {
        this.observed = observed;
        this.inline = inline;
        this.reader = reader;
    }

    /** A scanner that listens to a piece which starts within this many elements. */
    static StructureScanner ofPiece(ObservedSchema observed, XmlReader reader, int open) {
        StructureScanner scanner = new StructureScanner(observed, null, reader);
        scanner.ended = new ArrayList<>();
        scanner.resumed = open;
        return scanner;
    }

    @Override
    public void leaving(XmlEvent event) throws IOException {
        if (event == XmlEvent.TEXT) {
            characters();
        } else if (event == XmlEvent.END_ELEMENT) {
            end();
        } else if (event == XmlEvent.START_ELEMENT && path.depth() < resumed) {
            resume();
        } else if (event == XmlEvent.START_ELEMENT) {
            start();
        }
    }

    @Override
    public void leavingOnlyText() {
        XmlValue value = reader.text();
        blank = value.isBlank();
        endLeaf(path.innermost(), value.bytes, value.from, Math.min(value.to - value.from, LONGEST_TYPED_VALUE));
        path.end();
    }

    /** Ends a piece. */
    ObservedPiece finish() {
        if (path.depth() > 0) {
            endRun(path.innermost());
        }
        List<ObservedPath.Part> open = new ArrayList<>();
        while (path.depth() > 0) {
            open.add(path.suspend());
        }
        Collections.reverse(open);
        return new ObservedPiece(observed, Objects.requireNonNull(ended), open);
    }

    /** Enters an element that an earlier piece has counted. */
    private void resume() {
        if (path.depth() == 0) {
            ObservedElement root = observed.root(reader.namespace(), reader.localName());
            path.enter(root, root.global);
        } else {
            ObservedElement.Child child = observed.child(path.innermost().kind, reader.namespace(), reader.localName());
            path.enter(child.kind, child.use);
        }
    }

    /** Reads about this many bytes at most, and returns whether that was all there is to learn from. */
    boolean read(long byteLimit) throws IOException {
        while (true) {
            switch (reader.nextAfterIndentation()) {
                case START_ELEMENT -> {
                    if (path.depth() > 0 && reader.offset() > byteLimit) {
                        endAll();
                        return false;
                    }
                    if (!start()) {
                        return true;
                    }
                }
                case END_ELEMENT -> end();
                case TEXT -> characters();
                case END_DOCUMENT -> {
                    return true;
                }
                default -> {}
            }
        }
    }

    /** Returns false once an inline schema is known to describe the whole document. */
    private boolean start() throws IOException {
        TagNames tag = reader.names();
        String namespace = tag.namespace();
        String localName = tag.localName();
        if (path.depth() == 0) {
            ObservedElement root = observed.root(namespace, localName);
            enter(root, root.global, tag);
            return true;
        }
        ObservedPath.Open parent = path.innermost();
        parent.use.complex = true;
        parent.children++;
        endRun(parent);
        ObservedElement.Child child = parent.last == null ? parent.kind.first : parent.last.next;
        if (child == null
                || !child.kind.name.getLocalPart().equals(localName)
                || !child.kind.name.getNamespaceURI().equals(namespace)) {
            child = parent.kind.children.get(namespace, localName);
        }
        if (child == null) {
            NodeName name = reader.name();
            if (MetadataNames.isInlineSchema(name) || MetadataNames.isHistory(name)) {
                if (ended != null) {
                    throw new InconclusiveException("the document has an inline schema or a history");
                }
                parent.kind.otherElements.add(namespace);
                if (inline == null || !MetadataNames.isInlineSchema(name) || !inline.collect(reader)) {
                    reader.skipElement();
                }
                return true;
            }
            child = observed.addChild(parent.kind, namespace, localName);
            child.declared = inline != null && inline.declared().contains(child.kind.name);
            if (inline != null && inline.declared().contains(path.outermost().kind.name)) {
                return false;
            }
        }
        path.follow(parent, child);
        if (child.declared) {
            reader.skipElement();
        } else {
            enter(child.kind, child.use, tag);
        }
        return true;
    }

    private void enter(ObservedElement kind, ObservedElement.Use use, TagNames tag) {
        ObservedPath.Open element = path.enter(kind, use);
        kind.count++;
        if (inline != null) {
            inline.enter(reader, path.depth());
        }
        for (int i = 0, count = tag.attributeCount(); i < count; i++) {
            attribute(element, tag, i);
        }
    }

    private void attribute(ObservedPath.Open element, TagNames tag, int index) {
        String namespace = tag.attributeNamespace(index);
        String localName = tag.attributeLocalName(index);
        ObservedElement.Attribute attribute = element.kind.attributes.get(namespace, localName);
        if (attribute == null && namespace.equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI)) {
            instanceAttribute(element, localName, reader.attributeValue(index).strip());
            return;
        }
        element.use.complex = true;
        if (attribute == null) {
            if (MetadataNames.isAnnotation(reader.attributeName(index))) {
                element.kind.otherAttributes.add(namespace);
                return;
            }
            attribute = observed.addAttribute(element.kind, namespace, localName);
        }
        attribute.count++;
        if (attribute.sizes != null) {
            attribute.sizes.add(reader.attributeValue(index));
        }
        if (!attribute.text.isSettled()) {
            XmlValue value = reader.attribute(index);
            if (attribute.text.add(value.bytes, value.from, value.to)) {
                attribute.text.foundAt(reader.line());
            }
        }
    }

    private void instanceAttribute(ObservedPath.Open element, String localName, String value) {
        if (localName.equals("nil")) {
            element.use.nillable = true;
            element.nil = MetadataNames.isTrue(value);
        } else if (localName.equals("type")) {
            element.use.typed = true;
            int colon = value.indexOf(':');
            String name = value.substring(colon + 1);
            if (XMLChar.isValidNCName(name)) {
                observed.addTypeName(new QName(reader.namespaceOf(value.substring(0, Math.max(0, colon))), name));
            }
        }
    }

    private void characters() {
        if (path.depth() == 0) {
            return;
        }
        XmlValue value = reader.text();
        blank = blank && value.isBlank();
        ObservedPath.Open element = path.innermost();
        int taken = Math.min(value.to - value.from, LONGEST_TYPED_VALUE - textLength);
        if (element.children == 0 && (!element.use.text.isSettled() || element.use.sizes != null)) {
            Swar.copy(value.bytes, value.from, text, textLength, taken);
        }
        textLength += taken;
    }

    private void end() {
        ObservedPath.Open element = path.innermost();
        if (ended != null && path.depth() == resumed) {
            endRun(element);
            ended.add(path.suspend());
            resumed--;
            return;
        }
        if (element.children > 0) {
            endRun(element);
        } else {
            endLeaf(element, text, 0, textLength);
        }
        path.end();
    }

    /** Takes the text of an element without children as a value. */
    private void endLeaf(ObservedPath.Open element, byte[] data, int from, int length) {
        ObservedElement.Use use = element.use;
        use.hasText |= !blank;
        use.plainTexts += blank ? 0 : 1;
        use.hasSpace |= length > 0;
        if (use.sizes != null) {
            use.sizes.add(new String(data, from, length, UTF_8));
        }
        if (length == LONGEST_TYPED_VALUE && !blank) {
            use.text.settleAsText();
        } else if (!use.text.isSettled() && !(element.nil && blank) && use.text.add(data, from, from + length)) {
            use.text.foundAt(reader.line());
        }
        textLength = 0;
        blank = true;
    }

    /** Closes the open elements, as if the sample ended here. */
    private void endAll() {
        while (path.depth() > 0) {
            path.innermost().children++;
            end();
        }
    }

    /** Accounts for the text before or after a child. */
    private void endRun(ObservedPath.Open element) {
        if (!blank) {
            element.use.hasText = true;
            element.kind.mixedRuns++;
        }
        textLength = 0;
        blank = true;
    }
}
