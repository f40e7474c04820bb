package dev.sluice.formats.excel;

import dev.sluice.core.bytes.Bytes;
import dev.sluice.core.input.Member;
import dev.sluice.core.input.Workbook;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.core.vector.Swar;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.formats.xml.parser.XmlDocument;
import dev.sluice.formats.xml.parser.XmlEvent;
import dev.sluice.formats.xml.parser.XmlReader;
import dev.sluice.formats.xml.parser.XmlValue;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** Walks the XML of one part. Elements are known by their local names, which the transitional and strict forms share. */
final class PartReader implements Closeable {
    private final String name;
    private final Bytes bytes;
    final XmlReader xml;

    private PartReader(String name, Member part) throws IOException {
        this.name = name;
        bytes = part.bytes();
        try {
            xml = XmlDocument.openPart(part).reader();
        } catch (BadDataException e) {
            throw fault(e);
        }
    }

    /** Opens a part, and moves to its root. */
    static PartReader open(Workbook.Parts parts, String name) throws IOException {
        Member part = parts.open(name).orElseThrow(() -> ExcelLimits.damaged("it lacks its part " + name));
        try {
            PartReader reader = new PartReader(name, part);
            reader.nextChild();
            return reader;
        } catch (IOException | RuntimeException e) {
            part.bytes().close();
            throw e;
        }
    }

    static boolean exists(Workbook.Parts parts, String name) throws IOException {
        Optional<Member> part = parts.open(name);
        if (part.isPresent()) {
            part.get().bytes().close();
        }
        return part.isPresent();
    }

    /** A line of the XML would be taken for a row of the sheet, so the message names only the part. */
    private BadDataException fault(BadDataException cause) {
        return new BadDataException(cause.code(), "in the workbook's part " + name + ": " + cause.reason());
    }

    private XmlEvent next() throws IOException {
        try {
            return xml.next();
        } catch (BadDataException e) {
            throw fault(e);
        }
    }

    /** Moves to the next child's start tag, or returns false at the parent's end. Each child must be read to its end. */
    boolean nextChild() throws IOException {
        while (true) {
            XmlEvent event = next();
            if (event == XmlEvent.START_ELEMENT) {
                return true;
            } else if (event == XmlEvent.END_ELEMENT || event == XmlEvent.END_DOCUMENT) {
                return false;
            }
        }
    }

    /** Moves to the next child that has this name. */
    boolean nextChild(String localName) throws IOException {
        while (nextChild()) {
            if (xml.localName().equals(localName)) {
                return true;
            }
            skip();
        }
        return false;
    }

    /** Moves from a start tag to its end tag. */
    void skip() throws IOException {
        for (int depth = 1; depth > 0; ) {
            depth += nextChild() ? 1 : -1;
        }
    }

    /** Reads the rest of the part, so that its checksum is checked. */
    void finish() throws IOException {
        while (xml.event() != XmlEvent.END_DOCUMENT) {
            next();
        }
    }

    /** Appends the current element's text, and moves to its end tag. */
    void addText(GrowableBytes out) throws IOException {
        if (xml.readOnlyText()) {
            add(xml.text(), out);
            return;
        }
        for (XmlEvent event = next(); event != XmlEvent.END_ELEMENT; event = next()) {
            if (event == XmlEvent.TEXT) {
                add(xml.text(), out);
            } else if (event == XmlEvent.START_ELEMENT) {
                throw ExcelLimits.damaged("a value in " + name + " holds an element");
            }
        }
    }

    private static void add(XmlValue text, GrowableBytes out) {
        int length = text.to - text.from;
        ExcelLimits.check((long) out.size() + length, ExcelLimits.CELL_BYTES, "bytes in a cell");
        Swar.copy(text.bytes, text.from, out.reserve(length), out.size(), length);
        out.resize(out.size() + length);
    }

    /** An attribute in any namespace; empty if there is none. */
    String attribute(String localName) {
        for (int i = 0; i < xml.attributeCount(); i++) {
            if (xml.attributeLocalName(i).equals(localName)) {
                String value = xml.attributeValue(i);
                ExcelLimits.check(value.length(), ExcelLimits.NAME, "characters in a name or a number format");
                return value;
            }
        }
        return "";
    }

    boolean isTrue(String attribute) {
        return attribute(attribute).equals("1") || attribute(attribute).equals("true");
    }

    @Override
    public void close() throws IOException {
        try (bytes) {
            xml.close();
        }
    }
}
