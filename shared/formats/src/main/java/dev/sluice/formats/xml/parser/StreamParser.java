package dev.sluice.formats.xml.parser;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.dtd.DTDSubset;
import com.ctc.wstx.io.WstxInputSource;
import com.ctc.wstx.sr.BasicStreamReader;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.engine.fault.BadDataException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamLocation2;

/** Woodstox, reading a document or the rest of one. It is the authority on what is well-formed, and reports every fault. */
final class StreamParser extends XmlCursor implements Closeable {
    final DocumentChars input;
    private final CdataSplitter cdata;
    final Entities entities;
    private final OpenTags tags = new OpenTags();

    private final long linesBefore;
    private final WstxInputSource document;
    private final boolean quotes;
    private final LaterPrologs laterPrologs;
    private boolean afterRoot;
    private boolean concatenated;
    private boolean hasDoctype;
    private boolean wasInEntity;
    private boolean needsRewriting;
    private long line = 1;

    StreamParser(
            BasicStreamReader parser,
            DocumentChars input,
            CdataSplitter cdata,
            Entities entities,
            LaterPrologs laterPrologs,
            boolean quotes,
            long linesBefore) {
        super(parser);
        this.linesBefore = linesBefore;
        this.laterPrologs = laterPrologs;
        this.quotes = quotes;

        this.input = input;
        this.cdata = cdata;
        this.entities = entities;

        document = parser.getCurrentInput();
    }

    /**
     * Moves to the next event and returns its type.
     *
     * @throws BadDataException with the line, if the document is malformed, not valid or past a limit
     */
    XmlEvent next() throws IOException {
        try {
            return take(advance());
        } catch (XMLStreamException | BadDataException | UncheckedIOException e) {
            throw explain(e);
        }
    }

    /** The same, past any blank text outside CDATA sections. */
    XmlEvent nextUnlessBlank() throws IOException {
        try {
            int event = advance();
            while (event == XMLStreamConstants.CHARACTERS && isBlank()) {
                event = advance();
            }
            return take(event);
        } catch (XMLStreamException | BadDataException | UncheckedIOException e) {
            throw explain(e);
        }
    }

    /** See {@link XmlReader#nextAfterText}. */
    XmlEvent nextAfterText(GrowableBytes out) throws IOException {
        try {
            int event = advance();
            if (event == XMLStreamConstants.CHARACTERS) {
                readToEnd();
                noteEndOfText();
                addText(out);
                event = advance();
            }
            return take(event);
        } catch (XMLStreamException | BadDataException | UncheckedIOException e) {
            throw explain(e);
        }
    }

    private int advance() throws IOException, XMLStreamException {
        input.endToken();
        wasInEntity = parser.getCurrentInput() != document;
        return afterRoot && input.rewrites() ? nextAfterRoot() : parser.next();
    }

    private boolean isBlank() throws XMLStreamException {
        readToEnd();
        return parser.isWhiteSpace();
    }

    private XmlEvent take(int event) throws XMLStreamException {
        if (event == XMLStreamConstants.END_ELEMENT) {
            afterRoot = parser.getDepth() == 1;
        } else if (event == XMLStreamConstants.START_ELEMENT) {
            takeStartTag();
        } else {
            finishToken(event);
        }
        return XmlEvent.of(event);
    }

    private void takeStartTag() {
        tags.open(parser.getDepth(), this);
        written.reset();
        if (hasDeclaredElements) {
            entities.chargeDefaults(parser);
        }
    }

    private BadDataException explain(Exception failure) throws IOException {
        if (failure instanceof UncheckedIOException e) {
            throw e.getCause();
        } else if (failure instanceof BadDataException e) {
            return e.onLine(faultLine());
        }
        XMLStreamException e = (XMLStreamException) failure;
        needsRewriting = afterRoot || ParserMessage.of(e) == ParserMessage.SURROGATE;
        BadDataException fault = ParseFaults.explain(e, faultLine(), quotes);
        return parser.getEventType() == XMLStreamConstants.DTD && !hasDoctype
                ? ParseFaults.inDoctype(fault, faultLine())
                : fault;
    }

    /** The parser has read only enough to know the token's type. Asking where the token ends makes it read the rest. */
    private void readToEnd() throws XMLStreamException {
        parser.getEndingCharOffset();
    }

    private void finishToken(int event) throws XMLStreamException {
        cdata.setInSection(event == XMLStreamConstants.CDATA);
        readToEnd();
        cdata.setInSection(false);
        if (event == XMLStreamConstants.DTD) {
            takeDoctype();
        } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
            noteEndOfText();
        }
    }

    private int nextAfterRoot() throws IOException, XMLStreamException {
        laterPrologs.mayStartAt(endOffset());
        // Only between roots: within one, this mode would take a declaration for the end of the document.
        parser.getConfig().setInputParsingMode(WstxInputProperties.PARSING_MODE_DOCUMENTS);
        int event = parser.next();
        while (parser.hasNext()
                && (event == XMLStreamConstants.END_DOCUMENT || event == XMLStreamConstants.START_DOCUMENT)) {
            event = parser.next();
        }
        parser.getConfig().setInputParsingMode(WstxInputProperties.PARSING_MODE_DOCUMENT);
        if (event == XMLStreamConstants.START_ELEMENT) {
            laterPrologs.startRoot();
            afterRoot = false;
            concatenated = true;
        }
        return event;
    }

    /** What the current start tag has drawn from the allowance for expansion. */
    long costOfDefaults() {
        return hasDeclaredElements ? Entities.costOfDefaults(parser) : 0;
    }

    boolean isConcatenated() {
        return concatenated;
    }

    /** Moves to the start tag at a depth, in input that starts with the tags of the open elements. */
    void passOpenTags(int depth) throws IOException {
        while (next() != XmlEvent.START_ELEMENT || depth() < depth) {
            // Only a DOCTYPE and the outer tags can come first.
        }
    }

    List<String> ancestorTags() {
        return tags.downTo(depth() - 1);
    }

    boolean mayQuote() {
        return quotes;
    }

    long line() {
        return wasInEntity || parser.getEventType() == XMLStreamConstants.END_DOCUMENT
                ? faultLine()
                : lineOf(parser.getStartLocation());
    }

    boolean isTagInFile() {
        return !wasInEntity && parser.getCurrentInput() == document;
    }

    boolean needsRewriting() {
        return needsRewriting;
    }

    /** The character offset at which the current tag starts. */
    long startOffset() {
        return parser.getStartingCharOffset() - cdata.inserted();
    }

    /** The character offset at which the current tag ends. */
    long endOffset() throws IOException {
        try {
            return parser.getEndingCharOffset() - cdata.inserted();
        } catch (XMLStreamException e) {
            throw ParseFaults.explain(e, faultLine(), quotes);
        }
    }

    String instruction() {
        return parser.getPITarget() + " " + parser.getPIData();
    }

    boolean canCopy() {
        return !hasDoctype && !isXml11() && input.recorder() != null;
    }

    boolean copyAttributes(GrowableBytes out) throws IOException {
        return recorder().copyAttributes(startOffset(), endOffset(), out);
    }

    void startCopy(GrowableBytes out) throws IOException {
        recorder().start(endOffset(), out);
    }

    void stopCopy() throws IOException {
        recorder().stop(endOffset());
    }

    private CharRecorder recorder() {
        return Objects.requireNonNull(input.recorder());
    }

    private void takeDoctype() throws XMLStreamException {
        hasDoctype = true;
        if (parser.getProcessedDTD() instanceof DTDSubset dtd) {
            if (parser.getConfig().getDTDOverride() == null) {
                Entities.meter(dtd);
            }
            hasDeclaredElements = declaresElements(dtd);
            if (!hasDeclaredElements) {
                // Woodstox would look up every tag in the DTD, for its defaults.
                parser.stopValidatingAgainst(dtd);
            }
        }
        parser.getConfig().setMaxEntityCount(Long.MAX_VALUE);
    }

    /** An attribute list declares its element too. */
    static boolean declaresElements(DTDSubset dtd) {
        return dtd.getElementMap() != null && !dtd.getElementMap().isEmpty();
    }

    private long faultLine() {
        return lineOf(parser.getCurrentLocation());
    }

    /**
     * The line in the document itself, not in an entity. The parser's counter is an int and overflows, so only its
     * change is used.
     */
    private long lineOf(XMLStreamLocation2 location) {
        XMLStreamLocation2 outermost = location;
        while (outermost.getContext() != null) {
            outermost = outermost.getContext();
        }
        line += outermost.getLineNumber() - (int) line;
        return linesBefore + line;
    }

    @Override
    public void close() throws IOException {
        try {
            parser.close();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }
}
