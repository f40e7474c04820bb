package dev.sluice.formats.xml.parser;

import dev.sluice.core.vector.GrowableBytes;
import java.util.Arrays;

/** Turns XML that {@link MarkupWriter} wrote at the end of a buffer back into plain text, in place. */
public final class XmlText {
    private XmlText() {}

    /** Replaces an element that holds nothing but text with that text. */
    public static void unwrapIfOnlyText(GrowableBytes xml, int from) {
        int secondTag = indexOf(xml, '<', from + 1);
        if (indexOf(xml, '<', secondTag + 1) < 0) {
            unescape(xml, indexOf(xml, '>', from) + 1, secondTag, from);
        }
    }

    /** Replaces content that has no tags with its text, in a CDATA section if the text could be mistaken for XML. */
    static void unescapeIfOnlyText(GrowableBytes xml, int from) {
        if (indexOf(xml, '<', from) < 0) {
            unescape(xml, from, xml.size(), from);
            if (indexOf(xml, '<', from) >= 0) {
                wrapInCdata(xml, from);
            }
        }
    }

    private static void wrapInCdata(GrowableBytes out, int from) {
        byte[] text = Arrays.copyOfRange(out.bytes(), from, out.size());
        out.resize(from);
        out.add("<![CDATA[");
        for (int at = 0; at < text.length; at++) {
            if (text[at] == '>' && at >= 2 && text[at - 1] == ']' && text[at - 2] == ']') {
                out.add("]]><![CDATA[");
            }
            if (text[at] == '\r') {
                // Within a section, a parser would read it as a line feed.
                out.add("]]>&#13;<![CDATA[");
            } else {
                out.add(text[at]);
            }
        }
        out.add("]]>");
    }

    /**
     * Unescapes a range, moves it down to {@code target} and ends the buffer after it. Our own output has only lt, gt,
     * amp and #13.
     */
    private static void unescape(GrowableBytes xml, int from, int to, int target) {
        byte[] bytes = xml.bytes();
        int size = target;
        for (int at = from; at < to; at++) {
            byte next = bytes[at];
            if (next == '&') {
                next = switch (bytes[at + 1]) {
                    case 'l' -> '<';
                    case 'g' -> '>';
                    case 'a' -> '&';
                    default -> '\r';
                };
                at = indexOf(xml, ';', at);
            }
            bytes[size++] = next;
        }
        xml.resize(size);
    }

    private static int indexOf(GrowableBytes xml, char wanted, int from) {
        byte[] bytes = xml.bytes();
        for (int at = from; at < xml.size(); at++) {
            if (bytes[at] == wanted) {
                return at;
            }
        }
        return -1;
    }
}
