package dev.sluice.formats.xml.parser;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/**
 * Splits a long CDATA section into several, which mean the same. Woodstox delivers ordinary text in parts, but would
 * hold a whole section in memory twice, at two bytes a character.
 */
final class CdataSplitter extends FilterReader {
    private static final String BREAK = "]]><![CDATA[";
    private static final int LONG_SECTION = 1 << 16;

    private final DocumentChars input;
    private boolean inSection;
    private long inserted;

    CdataSplitter(Reader source, DocumentChars input) {
        super(source);
        this.input = input;
    }

    /** Says whether the parser is now reading the content of a section. */
    void setInSection(boolean within) {
        inSection = within;
    }

    /** How far the parser's character offsets are ahead of the document's. */
    long inserted() {
        return inserted;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (!inSection || input.tokenLength() < LONG_SECTION || length <= 2 * BREAK.length()) {
            return super.read(into, offset, length);
        }
        int count = super.read(into, offset, length - BREAK.length());
        // A break must not fall within the section's own "]]>", or between CR and LF.
        int at = into[offset] == '\n' ? offset + 1 : offset;
        if (at + 1 >= offset + count || into[at] == '>' || into[at] == ']' && into[at + 1] == '>') {
            return count;
        }
        System.arraycopy(into, at, into, at + BREAK.length(), offset + count - at);
        BREAK.getChars(0, BREAK.length(), into, at);
        inserted += BREAK.length();
        return count + BREAK.length();
    }
}
