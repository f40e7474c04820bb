package dev.sluice.formats.xml.parser;

import static dev.sluice.formats.xml.parser.WhiteSpace.isSpace;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;

/** Finds the end of a {@link MarkupRun}, and its key. It does not judge whether the run is well-formed. */
final class RunScanner {
    private final boolean namespaceAware;
    private byte[] key = new byte[64];
    private int length;
    private boolean declares;

    RunScanner(boolean namespaceAware) {
        this.namespaceAware = namespaceAware;
    }

    /** A run ends after the quote that opens a value, or with its tag. It is -1 at a control character. */
    int scan(byte[] data, int start) {
        length = 0;
        declares = false;
        add(data[start]);
        int name = start;
        int quote = 0;
        for (int at = start + 1; ; at++) {
            int next = data[at] & 0xFF;
            if (next <= ' ' && quote == 0) {
                at = WhiteSpace.end(data, at);
                next = data[at] & 0xFF;
                if (!isPunctuation(next) || key[length - 1] == '/') {
                    add(' ');
                    name = at;
                }
            }
            add(next);
            if (next < ' ' && !isSpace(next)) {
                return -1;
            } else if (quote != 0) {
                quote = next == quote ? 0 : quote;
            } else if (next == '>') {
                return at + 1;
            } else if (next == '"' || next == '\'') {
                if (!namespaceAware || !isDeclaration(data, name)) {
                    return at + 1;
                }
                quote = next;
                declares = true;
            }
        }
    }

    /** The last run's bytes as Latin-1, with one space wherever XML needs white space, and none where it is optional. */
    String key() {
        return new String(key, 0, length, ISO_8859_1);
    }

    /** Whether the last run has a namespace declaration. */
    boolean declares() {
        return declares;
    }

    private void add(int next) {
        if (length == key.length) {
            key = Arrays.copyOf(key, 2 * length);
        }
        key[length++] = (byte) next;
    }

    private static boolean isPunctuation(int next) {
        return next == '>' || next == '/' || next == '=' || next == '"' || next == '\'';
    }

    private static boolean isDeclaration(byte[] data, int name) {
        int after = name + "xmlns".length();
        return data[name] == 'x'
                && new String(data, name, after - name, ISO_8859_1).equals("xmlns")
                && (data[after] == ':' || data[after] == '=' || isSpace(data[after]));
    }
}
