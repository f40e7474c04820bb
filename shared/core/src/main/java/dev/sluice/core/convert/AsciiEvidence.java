package dev.sluice.core.convert;

import java.lang.Character.UnicodeScript;
import java.nio.charset.Charset;

/** Finds out whether text fields that should be EBCDIC hold ASCII. Every byte is valid in EBCDIC, so decoding cannot tell. */
public final class AsciiEvidence {
    private static final int FEWEST_BYTES = 4;

    /** Begins double-byte characters, whose bytes mean nothing by themselves. */
    private static final int SHIFT_OUT = 0x0E;

    /** The character of each byte. */
    private final String ebcdic;

    private long plainInAscii;
    private long plainInEbcdic;
    private long neither;

    public AsciiEvidence(Charset ebcdic) {
        // Bytes are decoded one by one, since some encodings have shift codes, which give no character.
        StringBuilder characters = new StringBuilder();
        for (int value = 0; value < 1 << Byte.SIZE; value++) {
            characters.append((new String(new byte[] {(byte) value}, ebcdic) + '\0').charAt(0));
        }
        this.ebcdic = characters.toString();
    }

    /**
     * Takes in a field. Punctuation in either encoding counts for neither, since one's is the other's letters. So do the letters of
     * scripts such as Greek and Hebrew, which EBCDIC puts where ASCII has its own.
     */
    public void add(byte[] data, int from, int to) {
        for (int at = from; at < to; at++) {
            int ascii = data[at] & 0xFF;
            char character = ebcdic.charAt(ascii);
            if (ascii == SHIFT_OUT) {
                neither++;
                return;
            } else if (isPlain(character)) {
                plainInEbcdic++;
            } else if (isPlain(ascii) && !isPrintable(character) && !isOfAnotherScript(character)) {
                plainInAscii++;
            } else if (ascii != 0 && !isPrintable(ascii)) {
                neither++;
            }
        }
    }

    /** Text fields may also hold binary values, whose bytes are now and then letters. */
    public boolean isConvincing() {
        return plainInAscii >= FEWEST_BYTES && plainInAscii > 4 * (plainInEbcdic + neither);
    }

    private static boolean isPlain(int character) {
        return character == ' ' || isPrintable(character) && Character.isLetterOrDigit(character);
    }

    private static boolean isOfAnotherScript(char character) {
        UnicodeScript script = UnicodeScript.of(character);
        return script != UnicodeScript.LATIN && script != UnicodeScript.COMMON;
    }

    private static boolean isPrintable(int character) {
        return character >= ' ' && character <= '~';
    }
}
