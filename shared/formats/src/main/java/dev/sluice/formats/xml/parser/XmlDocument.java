package dev.sluice.formats.xml.parser;

import com.ctc.wstx.dtd.DTDSubset;
import com.ctc.wstx.sr.BasicStreamReader;
import dev.sluice.core.bytes.Bytes;
import dev.sluice.core.convert.Decision;
import dev.sluice.core.feed.DocumentSpec;
import dev.sluice.core.feed.EntriesSpec;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Decoding;
import dev.sluice.core.input.ForeignFormats;
import dev.sluice.core.input.Member;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.DetailLog;
import dev.sluice.formats.nested.NodeName;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Opens XML for every part of Sluice, with the same encoding rules, cleansing, limits and rules for what a DOCTYPE may
 * load. Open a member only once, since compressed and transcoded content cannot be read twice.
 */
public final class XmlDocument {
    private static final String DECLARATION = "<?xml version='1.0'?>";

    final Backoff backoff = new Backoff();

    private final RepairedHead bytes;
    private final ExternalFiles files;
    private final boolean cleansing;
    private final boolean validating;
    private final ParserFactory parsers;
    private final Queue<MarkupReplay> idle = new ConcurrentLinkedQueue<>();
    private final List<Decision> decisions;
    private LaterPrologs.First first = new LaterPrologs.First(null, false, null, "");
    private @Nullable DTDSubset dtd;
    /** What a parser reads first, at the start of the file and elsewhere. */
    private String opening = "";

    private String prolog = "";
    private boolean replays = true;
    private int tagsWithoutCensus;
    private TextEntities entities = new TextEntities(null);

    private XmlDocument(Decoding decoding, Feed feed, DocumentSpec spec, boolean mayQuote, DetailLog log)
            throws IOException {
        Member member = decoding.member();
        EntriesSpec entries = feed.spec().entries();

        bytes = new RepairedHead(decoding.utf8(), Boolean.TRUE.equals(spec.ignoreDTD()));
        decisions = new ArrayList<>(bytes.decisions());
        cleansing = spec.cleanse() == null ? feed.spec().split() != null : spec.cleanse();
        validating = Boolean.TRUE.equals(spec.validate());
        files = new ExternalFiles(member, feed.folder(), validating || Boolean.TRUE.equals(spec.honorDTD()), log);
        boolean namespaceAware = entries == null || !Boolean.FALSE.equals(entries.namespaceAware());
        parsers = new ParserFactory(bytes, files, namespaceAware, mayQuote);
        log.say(
                "%s: opened as XML in %s (byte order mark: %s, cleanse: %s, honorDTD: %s, validate: %s)",
                member.address(),
                decoding.charset(),
                decoding.markLength() > 0,
                cleansing,
                files.isAllowed(),
                validating);
    }

    /** Reads a document's prolog. Unless the settings say otherwise, only the splitter cleanses. */
    public static XmlDocument open(Member member, Feed feed, DocumentSpec spec, DetailLog log) throws IOException {
        member.refuseSheet("XML");
        ForeignFormats.refuseJson(member.bytes(), "XML");
        return open(member, feed, spec, !feed.spec().hidesValues(), log);
    }

    /** Opens a part of a file in another format, such as a workbook. No feed applies to it, and no message quotes it. */
    public static XmlDocument openPart(Member part) throws IOException {
        return open(
                part, Feed.unconfigured("part"), new DocumentSpec(false, false, false, false), false, DetailLog.OFF);
    }

    private static XmlDocument open(Member member, Feed feed, DocumentSpec spec, boolean mayQuote, DetailLog log)
            throws IOException {
        Charset written = feed.spec().input().charset();
        Decoding decoding = Encodings.of(member, written);
        XmlDocument document = new XmlDocument(decoding, feed, spec, mayQuote, log);
        document.readProlog(decoding, written != null, Boolean.TRUE.equals(spec.ignoreDTD()), log);
        return document;
    }

    /**
     * Reads the whole document, and releases bytes once they are read. With {@code validate}, it also checks the
     * document against its DTD, if it has one.
     */
    public XmlReader reader() throws IOException {
        return reader(new ReaderPass(this, Long.MAX_VALUE, true, true), 0, "");
    }

    /** Reads from the start but keeps what has been read, for a look at the head. */
    public XmlReader peek() throws IOException {
        return reader(new ReaderPass(this, Long.MAX_VALUE, false, true), 0, "");
    }

    /**
     * Reads from an offset that {@link XmlReader#locateTag} gave, and releases bytes once they are read. Lines count
     * from there.
     *
     * @param ancestors the {@link MarkupWriter#openingTag}s of the elements that are open there, which are read first
     */
    public XmlReader resume(long offset, String ancestors) throws IOException {
        return reader(new ReaderPass(this, Long.MAX_VALUE, true, true), offset, ancestors);
    }

    /** What was decided on opening it, for the receipt. */
    public List<Decision> decisions() {
        return List.copyOf(decisions);
    }

    /** Whether the DOCTYPE declares any element. */
    public boolean hasDtd() {
        return dtd != null && StreamParser.declaresElements(dtd);
    }

    public Bytes bytes() {
        return bytes;
    }

    /**
     * Reads a piece, and keeps track of where its limit is.
     *
     * @param rewrites whether to look for pairs of references to surrogates, and for the prologs of later documents, which
     *     costs about 5% of Woodstox's time. Without it the reader fails at the first one: see {@link XmlReader#needsRewriting}
     */
    public XmlReader piece(long offset, String ancestors, long limit, boolean rewrites) throws IOException {
        return reader(new ReaderPass(this, limit, false, rewrites), offset, ancestors);
    }

    private XmlReader reader(ReaderPass pass, long offset, String ancestors) throws IOException {
        long replayFrom = replays && !validates(pass, offset)
                ? prefix(offset, ancestors).length() + backoff.waitAt(offset)
                : Long.MAX_VALUE;
        return new XmlReader(pass, parser(pass, offset, ancestors, 0), replayFrom);
    }

    private String prefix(long offset, String ancestors) {
        return offset == 0 ? opening : prolog + ancestors;
    }

    private boolean validates(ReaderPass pass, long offset) {
        return offset == 0 && pass.limit == Long.MAX_VALUE && pass.once && validating && hasDtd();
    }

    StreamParser parser(ReaderPass pass, long offset, String ancestors, long linesBefore) throws IOException {
        DocumentChars input = new DocumentChars(bytes, offset, prefix(offset, ancestors), cleansing);
        input.watch(pass.limit);
        input.mayBeXml11(prolog.isEmpty() || first.xml11());
        input.rewrite(pass.rewrites);
        if (pass.once) {
            input.readOnce();
        }
        boolean whole = offset == 0 && pass.limit == Long.MAX_VALUE;
        return parsers.open(input, whole ? null : dtd, validates(pass, offset), first, linesBefore);
    }

    /** Each thread's replay keeps the markup that it has learned for a later piece. */
    MarkupReplay borrowReplay() {
        MarkupReplay replay = idle.poll();
        if (replay != null) {
            return replay;
        }
        MarkupCache.Parsers ofTags = (openTags, text) ->
                parsers.open(new DocumentChars(Bytes.of(text), 0, prolog + openTags, cleansing), dtd, false, first, 0);
        MarkupCache cache = new MarkupCache(ofTags, parsers.namespaceAware());
        cache.allow(tagsWithoutCensus);
        return new MarkupReplay(bytes, cache, entities, first.xml11());
    }

    void giveBack(MarkupReplay replay) {
        if (!replay.cache.isFull()) {
            idle.add(replay);
        }
    }

    /**
     * For tests: the first replay needs no census, and replay starts again after at most this many characters, or never if
     * the number is negative.
     */
    void limitWait(long chars) {
        replays &= chars >= 0;
        tagsWithoutCensus = 32;
        backoff.limit(chars);
    }

    private void readProlog(Decoding decoding, boolean encodingWritten, boolean ignoresDoctype, DetailLog log)
            throws IOException {
        Member member = decoding.member();
        byte[] start = new byte[2];
        if (bytes.read(0, start, 0, start.length) == 0) {
            throw new BadDataException("the file is empty");
        }
        // While it looked for a declaration, the parser could read past a very short document and into the next.
        opening = start[0] == '<' && start[1] != '?' || WhiteSpace.isSpace(start[0]) ? DECLARATION : "";
        try (StreamParser head = parser(new ReaderPass(this, Long.MAX_VALUE, false, true), 0, "", 0)) {
            BasicStreamReader parser = head.parser;
            boolean xml11 = head.isXml11();
            prolog = xml11 ? "<?xml version='1.1'?>" : DECLARATION;
            boolean overruled = Encodings.contradicts(decoding.charset(), parser.getCharacterEncodingScheme());
            if (overruled) {
                decisions.add(Decision.ofFile(
                        "declared-encoding",
                        "read as " + decoding.charset() + ", as "
                                + (decoding.markLength() == 0 && encodingWritten
                                        ? "'encoding' says"
                                        : "its first bytes say")
                                + ", though the declaration names another encoding"));
            }
            String subset = "";
            String loadedDtd = "";
            while (head.next() != XmlEvent.START_ELEMENT) {
                if (head.event() == XmlEvent.DOCTYPE) {
                    dtd = parser.getProcessedDTD() instanceof DTDSubset declared ? declared : null;
                    subset = XmlCursor.orEmpty(parser.getDTDInternalSubset());
                    loadedDtd = files.isAllowed() ? bytes.unmask(XmlCursor.orEmpty(parser.getDTDSystemId())) : "";
                    prolog += "<!DOCTYPE " + parser.getDTDRootName() + ">";
                    log.say("%s: has a DOCTYPE for <%s>", member.address(), parser.getDTDRootName());
                }
            }

            entities = new TextEntities(dtd);
            first = new LaterPrologs.First(
                    encodingWritten || overruled ? null : decoding.charset(),
                    xml11,
                    ignoresDoctype ? null : subset,
                    loadedDtd);
            log.say(
                    "%s: the root is %s, on line %d",
                    member.address(), new NodeName(head.namespace(), head.localName()).describe(), head.line());
        }
    }
}
