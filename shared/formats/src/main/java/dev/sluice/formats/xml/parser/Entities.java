package dev.sluice.formats.xml.parser;

import com.ctc.wstx.api.ReaderConfig;
import com.ctc.wstx.dtd.DTDSubset;
import com.ctc.wstx.ent.EntityDecl;
import com.ctc.wstx.ent.IntEntity;
import com.ctc.wstx.io.WstxInputSource;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.formats.nested.SizeLimits;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.Map;
import javax.xml.stream.XMLResolver;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * Guards against entity expansion attacks ("billion laughs") with a token bucket. Entities and attribute defaults draw
 * on an allowance that reading the file refills, so any number of harmless references pass, and a burst fails wherever
 * it comes.
 */
final class Entities implements XMLResolver {
    /** What an expansion costs beyond its text, so that empty entities are not free. */
    private static final int OVERHEAD = 20;

    private static final int NEGLIGIBLE = XmlLimits.EXPANSION / 1000;

    private final DocumentChars input;
    private final ExternalFiles files;
    private long allowance = XmlLimits.EXPANSION;
    private long charsCredited;

    Entities(DocumentChars input, ExternalFiles files) {
        this.input = input;
        this.files = files;
    }

    /** Makes a DTD's internal entities draw on the allowance of whichever parser expands them. */
    static void meter(DTDSubset dtd) {
        Map<String, EntityDecl> entities = dtd.getGeneralEntityMap();
        if (entities != null) {
            entities.replaceAll((name, entity) -> entity.isExternal() ? entity : new Metered(entity));
        }
    }

    /**
     * Limits expansion within the DOCTYPE itself, where attribute defaults expand before they can be metered. No entity
     * is longer than the text read so far, so the number of expansions allowed falls as that text grows.
     * {@link StreamParser} lifts the limit after the DOCTYPE.
     */
    static Reader boundingDoctype(DocumentChars input, ReaderConfig config) {
        return new FilterReader(input) {
            @Override
            public int read(char[] into, int offset, int length) throws IOException {
                int count = super.read(into, offset, length);
                if (config.getMaxEntityCount() != Long.MAX_VALUE) {
                    config.setMaxEntityCount(1 + 2L * XmlLimits.EXPANSION / (1 + input.chars()));
                }
                return count;
            }
        };
    }

    /** Loads an external general entity. */
    @Override
    public Object resolveEntity(@Nullable String publicId, String systemId, String base, String name) {
        ExternalFiles.Text text = files.entity(systemId, base);
        charge(text.content().length());
        return new StringReader(text.content());
    }

    /**
     * Charges for the default attributes and namespaces of the current start tag. A namespace written in the file is
     * charged too, but refills more than it costs.
     */
    void chargeDefaults(XMLStreamReader tag) {
        long cost = costOfDefaults(tag);
        if (cost > 0) {
            draw(cost);
        }
    }

    static long costOfDefaults(XMLStreamReader tag) {
        long cost = 0;
        for (int i = tag.getAttributeCount() - 1; i >= 0 && !tag.isAttributeSpecified(i); i--) {
            cost += cost(tag.getAttributeLocalName(i).length()
                    + tag.getAttributeValue(i).length());
        }
        for (int i = 0; i < tag.getNamespaceCount(); i++) {
            cost += cost(XmlCursor.orEmpty(tag.getNamespaceURI(i)).length());
        }
        return cost;
    }

    static long cost(int length) {
        return (long) length + OVERHEAD;
    }

    /** Whether reading so many characters of the file makes up for a cost. */
    static boolean isRefilled(long cost, long chars) {
        return cost <= chars * XmlLimits.EXPANSION_RATE;
    }

    /** How much of the allowance is used up, or null for none. */
    @Nullable
    Long spent() {
        refill();
        return allowance == XmlLimits.EXPANSION ? null : Long.valueOf(XmlLimits.EXPANSION - allowance);
    }

    /** Whether no more is used up than one tag's defaults might cost. */
    boolean isNearlyFull() {
        refill();
        return allowance > XmlLimits.EXPANSION - NEGLIGIBLE;
    }

    /**
     * Starts with what an earlier parser had {@link #spent}. That parser was already credited for the buffer that it
     * had read ahead.
     */
    void resume(long spent) {
        allowance -= spent;
        charsCredited = ParserFactory.BUFFER_CHARS;
    }

    private void refill() {
        if (input.chars() > charsCredited) {
            allowance = Math.min(
                    XmlLimits.EXPANSION, allowance + (input.chars() - charsCredited) * XmlLimits.EXPANSION_RATE);
            charsCredited = input.chars();
        }
    }

    private void charge(int length) {
        draw(cost(length));
    }

    private void draw(long cost) {
        refill();
        allowance -= cost;
        if (allowance < 0) {
            throw new BadDataException("attribute defaults and entities expand to more than "
                    + SizeLimits.number(XmlLimits.EXPANSION) + " characters at once, or to more than "
                    + XmlLimits.EXPANSION_RATE
                    + " times the text around them");
        }
    }

    private static final class Metered extends IntEntity {
        Metered(EntityDecl entity) {
            super(entity.getLocation(), entity.getName(), null, entity.getReplacementChars(), entity.getLocation());
        }

        @Override
        public WstxInputSource expand(WstxInputSource parent, XMLResolver resolver, ReaderConfig config, int version) {
            ((Entities) resolver).charge(getReplacementTextLength());
            return super.expand(parent, resolver, config, version);
        }
    }
}
