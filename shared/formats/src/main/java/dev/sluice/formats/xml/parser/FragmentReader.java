package dev.sluice.formats.xml.parser;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.sr.BasicStreamReader;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.InputStream;
import javax.xml.stream.XMLStreamException;

/**
 * Reads XML that Sluice wrote itself. That has passed the limits already and has no DOCTYPE, so none are applied here:
 * never use this for a user's file. Names keep their prefixes, and each text comes as one event.
 */
public final class FragmentReader extends XmlCursor {
    private static final WstxInputFactory FACTORY = factory();

    public FragmentReader(InputStream utf8) {
        super(open(utf8));
    }

    public XmlEvent next() {
        written.reset();
        try {
            return XmlEvent.of(parser.next());
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    private static BasicStreamReader open(InputStream utf8) {
        try {
            return (BasicStreamReader) FACTORY.createXMLStreamReader(utf8, "UTF-8");
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    private static WstxInputFactory factory() {
        WstxInputFactory factory = new WstxInputFactory();
        factory.setProperty(WstxInputFactory.IS_NAMESPACE_AWARE, false);
        factory.setProperty(WstxInputFactory.IS_COALESCING, true);
        factory.setProperty(WstxInputFactory.SUPPORT_DTD, false);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, Integer.MAX_VALUE);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT, Integer.MAX_VALUE);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Integer.MAX_VALUE);
        return factory;
    }
}
