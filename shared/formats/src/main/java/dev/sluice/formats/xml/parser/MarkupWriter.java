package dev.sluice.formats.xml.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.formats.nested.HiddenNames;
import dev.sluice.formats.nested.SizeLimits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Serialises a reader's events as well-formed XML in UTF-8. Comments and processing instructions are kept; entities and
 * CDATA become plain text. A prefix that is declared further out is declared again where it is used.
 */
public final class MarkupWriter {
    private static final long ESCAPED_IN_TEXT = 1L << '&' | 1L << '<' | 1L << '>' | 1L << '\r';
    private static final long ESCAPED_IN_ATTRIBUTE = ESCAPED_IN_TEXT | 1L << '"' | 1L << '\n' | 1L << '\t';
    /** What XML 1.1 allows in a namespace only as a reference, or would take for a line end. */
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u2028]");

    private static final int MAX_NAMES = 1 << 12;
    private static final Consumer<XmlEvent> NO_LISTENER = event -> {};

    private static final byte[] XMLNS = " xmlns".getBytes(UTF_8);
    private static final byte[][] REFERENCES = IntStream.range(0, Long.SIZE)
            .mapToObj(code -> reference(code).getBytes(UTF_8))
            .toArray(byte[][]::new);

    private final XmlReader reader;
    private final Map<String, byte[]> names = new HashMap<>();
    /** The bindings that hold in the output, innermost last, as prefix then namespace. */
    private final List<String> bindings = new ArrayList<>();

    private final int[] scopes = new int[XmlLimits.DEPTH + 2];

    private HiddenNames omitted = HiddenNames.NONE;

    public MarkupWriter(XmlReader reader) {
        this.reader = reader;
    }

    /** Writes the element whose start tag the reader is on, and leaves the reader on its end tag. */
    public void element(GrowableBytes out) throws IOException {
        element(out, HiddenNames.NONE);
    }

    /** The same, without the attributes and inner elements that have these names. */
    public void element(GrowableBytes out, HiddenNames dropped) throws IOException {
        bindings.clear();
        omitted = dropped;
        write(out, XmlEvent.START_ELEMENT, true, NO_LISTENER);
        omitted = HiddenNames.NONE;
    }

    /**
     * Writes the current element's content, without its own tags. Where it can, it copies the content as it was
     * written.
     *
     * @param declared every namespace in scope, by prefix, which the caller declares around the output
     * @param listener is called for each event, up to the element's end
     */
    public void content(GrowableBytes out, Map<String, String> declared, Consumer<XmlEvent> listener)
            throws IOException {
        if (reader.canCopy()) {
            copyContent(out, listener);
        } else {
            rewriteContent(out, declared, listener);
        }
    }

    /** Writes mixed content as XML, or as plain text if it has no tags and cannot be mistaken for XML. */
    public void mixedContent(GrowableBytes out) throws IOException {
        int start = out.size();
        rewriteContent(out, Map.of(), NO_LISTENER);
        XmlText.unescapeIfOnlyText(out, start);
    }

    private void copyContent(GrowableBytes out, Consumer<XmlEvent> listener) throws IOException {
        int start = out.size();
        reader.startCopy(out);
        for (int depth = 1; depth > 0; ) {
            XmlEvent event = reader.next();
            listener.accept(event);
            depth += event == XmlEvent.START_ELEMENT ? 1 : event == XmlEvent.END_ELEMENT ? -1 : 0;
            checkSize(out.size() - start);
        }
        reader.stopCopy();
        int endTag = out.size();
        while (endTag > start && out.bytes()[--endTag] != '<') {
            // An end tag holds no other '<'.
        }
        out.resize(endTag);
    }

    private void checkSize(int bytes) {
        if (bytes > SizeLimits.ROW) {
            throw new BadDataException(
                    reader.line(),
                    "an element that has to be kept whole, as XML, is larger than " + SizeLimits.number(SizeLimits.ROW)
                            + " bytes");
        }
    }

    private void rewriteContent(GrowableBytes out, Map<String, String> declared, Consumer<XmlEvent> listener)
            throws IOException {
        bindings.clear();
        declared.forEach(this::bind);
        write(out, reader.next(), false, listener);
    }

    /**
     * Writes the current start tag's attributes, each after a space, without its namespace declarations. Where it can,
     * it copies them as they were written.
     *
     * @param skipped the index of one to leave out, or -1
     */
    public void attributes(GrowableBytes out, int skipped) throws IOException {
        if (skipped >= 0 || reader.declarationCount() > 0 || !reader.canCopy() || !reader.copyAttributes(out)) {
            rewriteAttributes(out, skipped);
        }
    }

    private void rewriteAttributes(GrowableBytes out, int skipped) {
        for (int i = 0; i < reader.attributeCount(); i++) {
            if (i != skipped && !omitted.contains(reader.attributeLocalName(i))) {
                out.add(' ');
                name(out, reader.attributePrefix(i), reader.attributeLocalName(i));
                XmlValue value = reader.attribute(i);
                quoted(out, value.bytes, value.from, value.to);
            }
        }
    }

    /** A start tag, on one line, with its namespace declarations but no other attributes. */
    public static String openingTag(TagNames names) {
        return openingTag(names.prefixedName(), declarations(names));
    }

    /** A namespace declaration. The default namespace has an empty prefix. */
    record Declaration(String prefix, String namespace) {}

    static List<Declaration> declarations(TagNames names) {
        return names.declarationCount() == 0 ? List.of() : someDeclarations(names);
    }

    private static List<Declaration> someDeclarations(TagNames names) {
        List<Declaration> declarations = new ArrayList<>(names.declarationCount());
        for (int i = 0; i < names.declarationCount(); i++) {
            declarations.add(new Declaration(names.declaredPrefix(i), names.declaredNamespace(i)));
        }
        return declarations;
    }

    static String openingTag(String prefixedName, List<Declaration> declarations) {
        GrowableBytes tag = new GrowableBytes(64);
        tag.add("<" + prefixedName);
        for (Declaration declaration : declarations) {
            declare(tag, declaration.prefix, declaration.namespace);
        }
        tag.add('>');
        String written = tag.text(0, tag.size());
        return declarations.isEmpty()
                ? written
                : CONTROL.matcher(written)
                        .replaceAll(found -> "&#" + (int) found.group().charAt(0) + ";");
    }

    /** Writes text so that it reads back the same, between tags or between double quotes. */
    public static void escape(GrowableBytes out, String text, boolean attribute) {
        byte[] utf8 = text.getBytes(UTF_8);
        escape(out, utf8, 0, utf8.length, attribute);
    }

    private void write(GrowableBytes out, XmlEvent first, boolean ownTags, Consumer<XmlEvent> listener)
            throws IOException {
        int start = out.size();
        int depth = 0;
        for (XmlEvent event = first; ; event = reader.next()) {
            listener.accept(event);
            switch (event) {
                case START_ELEMENT -> {
                    if (depth > 0 && omitted.contains(reader.localName())) {
                        reader.skipElement();
                    } else {
                        scopes[depth++] = bindings.size();
                        startTag(out);
                    }
                }
                case END_ELEMENT -> {
                    if (depth == 0) {
                        return;
                    }
                    endTag(out, scopes[--depth]);
                    if (depth == 0 && ownTags) {
                        return;
                    }
                }
                case COMMENT -> out.add("<!--" + reader.text() + "-->");
                case PROCESSING_INSTRUCTION -> out.add("<?" + reader.instruction() + "?>");
                default -> {
                    XmlValue text = reader.text();
                    escape(out, text.bytes, text.from, text.to, false);
                }
            }
            checkSize(out.size() - start);
        }
    }

    private void startTag(GrowableBytes out) {
        out.add('<');
        name(out, reader.prefix(), reader.localName());
        for (int i = 0; i < reader.declarationCount(); i++) {
            require(out, reader.declaredPrefix(i), reader.declaredNamespace(i));
        }
        require(out, reader.prefix(), reader.namespace());
        for (int i = 0; i < reader.attributeCount(); i++) {
            String prefix = reader.attributePrefix(i);
            if (!prefix.isEmpty()) {
                require(out, prefix, reader.attributeNamespace(i));
            }
        }
        rewriteAttributes(out, -1);
        out.add('>');
    }

    private void endTag(GrowableBytes out, int scope) {
        out.add('<');
        out.add('/');
        name(out, reader.prefix(), reader.localName());
        out.add('>');
        while (bindings.size() > scope) {
            bindings.remove(bindings.size() - 1);
        }
    }

    private void require(GrowableBytes out, String prefix, String namespace) {
        int at = bindings.size() - 2;
        while (at >= 0 && !bindings.get(at).equals(prefix)) {
            at -= 2;
        }
        if (!namespace.equals(at < 0 ? "" : bindings.get(at + 1)) && !prefix.equals("xml")) {
            bind(prefix, namespace);
            declare(out, prefix, namespace);
        }
    }

    private void bind(String prefix, String namespace) {
        bindings.add(prefix);
        bindings.add(namespace);
    }

    private void name(GrowableBytes out, String prefix, String localName) {
        if (!prefix.isEmpty()) {
            out.add(encoded(prefix));
            out.add(':');
        }
        out.add(encoded(localName));
    }

    private byte[] encoded(String name) {
        if (names.size() == MAX_NAMES) {
            names.clear();
        }
        return names.computeIfAbsent(name, key -> key.getBytes(UTF_8));
    }

    private static void declare(GrowableBytes out, String prefix, String namespace) {
        out.add(XMLNS);
        if (!prefix.isEmpty()) {
            out.add(':');
            out.add(prefix);
        }
        byte[] utf8 = namespace.getBytes(UTF_8);
        quoted(out, utf8, 0, utf8.length);
    }

    private static void quoted(GrowableBytes out, byte[] utf8, int from, int to) {
        out.add('=');
        out.add('"');
        escape(out, utf8, from, to, true);
        out.add('"');
    }

    private static void escape(GrowableBytes out, byte[] utf8, int from, int to, boolean attribute) {
        long escaped = attribute ? ESCAPED_IN_ATTRIBUTE : ESCAPED_IN_TEXT;
        int plain = from;
        for (int at = from; at < to; at++) {
            int next = utf8[at] & 0xFF;
            // One test, since a branch on whether the character is below 64 would be guessed wrongly at each space.
            if ((escaped >>> next & (next - Long.SIZE) >>> 31) != 0) {
                out.add(utf8, plain, at - plain);
                out.add(REFERENCES[next]);
                plain = at + 1;
            }
        }
        out.add(utf8, plain, to - plain);
    }

    private static String reference(int character) {
        return switch (character) {
            case '&' -> "&amp;";
            case '<' -> "&lt;";
            case '>' -> "&gt;";
            case '"' -> "&quot;";
            case '\r' -> "&#13;";
            case '\n' -> "&#10;";
            default -> "&#9;";
        };
    }
}
