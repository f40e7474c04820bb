package dev.sluice.formats.xml.parser;

import com.ctc.wstx.api.ReaderConfig;
import com.ctc.wstx.dtd.DTDSubset;
import com.ctc.wstx.io.ReaderBootstrapper;
import com.ctc.wstx.io.SystemId;
import com.ctc.wstx.sr.BasicStreamReader;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.formats.nested.SizeLimits;
import java.io.IOException;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/**
 * Starts Woodstox on one document's text, with Sluice's limits and its rules for what a DOCTYPE may load.
 *
 * @param quotes whether a message may quote the document
 */
record ParserFactory(RepairedHead bytes, ExternalFiles files, boolean namespaceAware, boolean quotes) {
    static final int BUFFER_CHARS = 1 << 14;
    private static final WstxInputFactory FACTORY = new WstxInputFactory();
    private static final int DTD_EXPANSIONS = 100_000;

    /** {@code known} is the document's DTD, for input that does not start with it. */
    StreamParser open(
            DocumentChars input,
            @Nullable DTDSubset known,
            boolean validate,
            LaterPrologs.First first,
            long linesBefore)
            throws IOException {
        ReaderConfig config = FACTORY.getConfig().createNonShared(new RecentNames());
        config.doSupportNamespaces(namespaceAware);
        config.doInternNsURIs(true);
        // StreamParser finishes each token itself, so that it knows when the parser is within a CDATA section.
        config.doParseLazily(true);
        // Said explicitly, this lets long text come in parts.
        config.setProperty(WstxInputFactory.IS_COALESCING, false);
        config.setShortestReportedTextSegment(BUFFER_CHARS);
        config.doReportCData(true);

        config.setInputBufferLength(BUFFER_CHARS);
        config.setMaxElementDepth(XmlLimits.DEPTH);
        config.setMaxAttributesPerElement(XmlLimits.ATTRIBUTES);
        config.setMaxAttributeSize(XmlLimits.TAG);
        config.setMaxTextLength(SizeLimits.TEXT);
        config.setMaxChildrenPerElement(Integer.MAX_VALUE);
        config.setMaxEntityDepth(XmlLimits.ENTITY_DEPTH);
        config.setMaxEntityCount(DTD_EXPANSIONS);
        config.doCacheDTDs(false);
        config.doValidateWithDTD(validate);
        config.setDTDOverride(known);
        config.setDtdResolver((publicId, address, base, name) -> files.dtd(bytes.unmask(address), base));
        config.doSupportExternalEntities(true);
        Entities entities = new Entities(input, files);
        config.setEntityResolver(entities);
        config.setUndeclaredEntityResolver((publicId, systemId, base, name) -> {
            throw new BadDataException(
                    (quotes ? "the entity &" + name + ";" : "an entity") + " is not declared"
                            + (files.isAllowed()
                                    ? " in the DTD that 'honorDTD' loads, nor in the document"
                                    : "; if a DTD declares it, put that beside the feed or the document and set 'honorDTD: true'"));
        });
        try {
            SystemId address = SystemId.construct(ExternalFiles.BASE);
            LaterPrologs prologs =
                    new LaterPrologs(first, files.isAllowed() ? input : Entities.boundingDoctype(input, config));
            CdataSplitter cdata = new CdataSplitter(prologs, input);
            ReaderBootstrapper start = ReaderBootstrapper.getInstance(null, address, cdata, null);
            BasicStreamReader parser = (BasicStreamReader) FACTORY.createSR(config, address, start, false, false);
            return new StreamParser(parser, input, cdata, entities, prologs, quotes, linesBefore);
        } catch (XMLStreamException e) {
            throw ParseFaults.explain(e, linesBefore + 1, quotes);
        } catch (BadDataException e) {
            throw e.onLine(linesBefore + 1);
        }
    }
}
