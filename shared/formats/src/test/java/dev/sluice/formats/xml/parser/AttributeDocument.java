package dev.sluice.formats.xml.parser;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** A random document whose tags combine a few attributes and namespace declarations in many orders. Its last tags may repeat one. */
final class AttributeDocument {
    private static final List<String> NAMES =
            List.of("a", "b", "é", "p:a", "q:a", "p:b", "z:a", "xml:id", "xml:space", "xmlnsx", "p:xmlns");
    private static final List<String> VALUES =
            List.of("", "1", "preserve", " a  b ", "a b", "é&amp;", "&#32;x", "x&#9;", "a\r\nb", "&e;");
    private static final List<String> PREFIXES = List.of("xmlns", "xmlns:p", "xmlns:q", "xmlns:z");
    private static final List<String> NAMESPACES =
            List.of("urn:p", "urn:z", "&e;", " urn:&#10;p", "urn:&#x85;&#x2028;");
    private static final List<String> TYPES = List.of("CDATA", "CDATA", "ID", "NMTOKENS", "(default|preserve)");
    private static final List<String> DEFAULTS =
            List.of("#IMPLIED", "#REQUIRED", "'preserve'", "#FIXED ' x  y '", "''");
    private static final int RECORDS = 80;

    private final Random random;
    private final List<String> names = new ArrayList<>();

    private AttributeDocument(long seed) {
        random = new Random(seed);
        names.addAll(some(NAMES, 2 + random.nextInt(3)));
        names.addAll(some(PREFIXES, random.nextInt(3)));
    }

    static String of(long seed) {
        return new AttributeDocument(seed).write();
    }

    private String write() {
        StringBuilder xml = new StringBuilder(random.nextInt(4) == 0 ? "<?xml version='1.1'?>" : "");
        xml.append("<!DOCTYPE d [<!ENTITY e 'urn:e'>");
        for (String name : some(names, random.nextInt(4))) {
            xml.append("<!ATTLIST r %s %s %s>".formatted(name, pick(TYPES), pick(DEFAULTS)));
        }
        xml.append("]><d xmlns:p='urn:p' xmlns:z='urn:z' xmlns:q='" + pick(NAMESPACES) + "'>");
        List<String> namespaces = some(NAMESPACES, 2);
        for (int record = 0; record < RECORDS; record++) {
            List<String> written = some(names, random.nextInt(4));
            if (record > RECORDS - 3 && random.nextBoolean()) {
                written.add(pick(names));
            }
            xml.append("\n<r");
            for (String name : written) {
                String value = pick(PREFIXES.contains(name) ? namespaces : VALUES);
                xml.append((random.nextInt(9) == 0 ? "\n%s = \"%s\"" : " %s='%s'").formatted(name, value));
            }
            xml.append(pick(List.of("/>", ">&lt;t</r>", ">&lt;t<p:c z:a='1'/></r>")));
        }
        return xml.append("</d>").toString();
    }

    private List<String> some(List<String> choices, int most) {
        List<String> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, Math.min(most, shuffled.size()));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
