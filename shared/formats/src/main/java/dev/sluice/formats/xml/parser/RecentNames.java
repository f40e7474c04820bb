package dev.sluice.formats.xml.parser;

import com.ctc.wstx.util.SymbolTable;

/**
 * A symbol table that starts afresh when it grows large, so that a document with millions of different names needs little
 * memory. Names are interned, so one that is still in use comes back as the same string.
 */
final class RecentNames extends SymbolTable {
    private static final int MAX_BYTES = 4 << 20;
    private static final int ENTRY_BYTES = 80;

    /** This table itself stays empty. Its children hash names as it does. */
    private SymbolTable recent = makeChild();

    private long bytes;

    @Override
    public String findSymbol(char[] buffer, int start, int length, int hash) {
        int before = recent.size();
        String name = recent.findSymbol(buffer, start, length, hash);
        if (recent.size() != before) {
            charge(length);
        }
        return name;
    }

    private void charge(int length) {
        bytes += ENTRY_BYTES + length;
        if (bytes > MAX_BYTES) {
            recent = makeChild();
            bytes = 0;
        }
    }
}
