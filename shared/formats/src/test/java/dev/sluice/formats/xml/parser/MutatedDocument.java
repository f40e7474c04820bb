package dev.sluice.formats.xml.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.formats.xml.AwkwardDocument;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Seeded documents with awkward spacing, values and DOCTYPEs, most of which have one fault. */
final class MutatedDocument {
    private static final List<String> VALUES = List.of(
            "",
            "1",
            " a b ",
            "é€😀",
            "&lt;&gt;&amp;&quot;&apos;",
            "&#10;&#x1F600;&#233;",
            "a\r\nb\rc\td\n",
            "]]",
            "]>",
            ">",
            "x".repeat(70),
            "\u0085\u2028\uFFFD",
            "a  b",
            "- ?");
    private static final List<String> DOCTYPES = List.of(
            "",
            "<?xml version='1.1'?>",
            "<!DOCTYPE d [<!ENTITY nbsp '<r>a\nb</r>'><!ENTITY lt '&#38;#60;'>]>",
            "<!DOCTYPE d [<!ELEMENT d (r*)><!ELEMENT r EMPTY><!ATTLIST r a CDATA #REQUIRED>]>",
            "<!DOCTYPE d [<!ATTLIST r a NMTOKENS #IMPLIED>]>",
            "<!DOCTYPE d [<!ATTLIST r a CDATA 'é' p:a ID ' y '>]>",
            "<!DOCTYPE d [<!ATTLIST r a CDATA '" + "x".repeat(900) + "'>]>",
            "<!DOCTYPE d [<!ATTLIST r xmlns CDATA 'urn:x'>]>");
    private static final List<String> FAULTS = List.of(
            "<",
            ">",
            "&",
            "\"",
            "'",
            "]]>",
            "/",
            "=",
            " ",
            "\r",
            "\u0000",
            "\u0001",
            "\uFFFE",
            "&#0;",
            "&#xD800;",
            "&#x110000;",
            "&#;",
            "&#X41;",
            "&#xFFFF;",
            "&#55357;&#56832;",
            "&nbsp;",
            "&lt",
            " a='1'",
            " xmlns:p=''",
            " xmlns='urn:x'",
            " xmlns='urn:\uFFFE'",
            " z:a='1'",
            ":",
            "<!--",
            "<![CDATA[",
            "<?xml?>",
            "<?p:i?>",
            "<?1?>",
            "--",
            "?>",
            "\u0085",
            "\u007f",
            "\u0080",
            "&plain;",
            "&plain",
            "&none;",
            "&big;",
            "</d><d>",
            "<!DOCTYPE d>");

    private MutatedDocument() {}

    static byte[] of(int seed, SplittableRandom random) {
        String doctype = random.nextBoolean() ? "" : pick(random, DOCTYPES);
        String sound = seed % 4 == 1 ? AwkwardDocument.of(seed) : withEntities(doctype, wellFormed(random, 25));
        return seed % 5 == 0 ? sound.getBytes(UTF_8) : mutate(sound, random);
    }

    private static String withEntities(String prolog, String document) {
        String declarations = "<!ENTITY plain '\"é&#160; '><!ENTITY none ''><!ENTITY big '" + "x".repeat(900) + "'>]>";
        return prolog.replace("]>", declarations)
                + (prolog.endsWith("]>") ? document.replace("€", "&plain;") : document);
    }

    static String wellFormed(SplittableRandom random, int records) {
        StringBuilder xml = new StringBuilder("<d xmlns:p='urn:p' xmlns:q='urn:p'>");
        for (int record = 0; record < records; record++) {
            element(random, 0, xml);
        }
        return xml.append("</d>").toString();
    }

    private static void element(SplittableRandom random, int depth, StringBuilder xml) {
        String name = pick(random, List.of("r", "p:r", "größe"));
        xml.append(pick(random, List.of("", "\n  ", "\r\n\t"))).append('<').append(name);
        List<String> attributes = new ArrayList<>(List.of("a", "p:a", "xml:id", "q:b"));
        Collections.shuffle(attributes, new Random(random.nextLong()));
        for (String attribute : attributes) {
            if (random.nextInt(4) == 0) {
                String quote = attribute.equals("a") ? "\"" : "'";
                xml.append(space(random) + " " + attribute + space(random) + "=" + space(random) + quote
                        + pick(random, VALUES) + quote);
            }
        }
        xml.append(random.nextInt(12) == 0 ? pick(random, List.of(" xmlns='urn:d'", " xmlns:p=\"urn:>'\"")) : "");
        xml.append(space(random));
        if (random.nextInt(5) == 0) {
            xml.append("/>");
            return;
        }
        xml.append('>').append(pick(random, VALUES).replace("]>", "] "));
        xml.append(random.nextInt(9) == 0 ? "<![CDATA[<&" + pick(random, VALUES) + "]]>" : "");
        xml.append(random.nextInt(9) == 0 ? "<!--<&" + pick(random, VALUES) + "-->" : "");
        xml.append(
                random.nextInt(9) == 0
                        ? "<?p-1" + space(random) + pick(random, List.of("?>", " " + pick(random, VALUES) + "?>"))
                        : "");
        for (int children = depth < 2 ? random.nextInt(3) : 0; children > 0; children--) {
            element(random, depth + 1, xml);
        }
        xml.append(space(random))
                .append("</")
                .append(name)
                .append(space(random))
                .append('>');
    }

    private static String space(SplittableRandom random) {
        return random.nextInt(4) > 0 ? "" : pick(random, List.of(" ", "\t ", "\n", "\r\n", "\r", " ".repeat(30)));
    }

    /** Inserts a fault, or changes, removes or cuts off at a byte. */
    private static byte[] mutate(String document, SplittableRandom random) {
        byte[] bytes = document.getBytes(UTF_8);
        int at = random.nextInt(bytes.length / 4, bytes.length);
        int kind = random.nextInt(8);
        ByteArrayOutputStream changed = new ByteArrayOutputStream();
        changed.write(bytes, 0, at);
        changed.writeBytes(
                kind > 2
                        ? pick(random, FAULTS).getBytes(UTF_8)
                        : kind == 2 ? new byte[] {(byte) random.nextInt()} : new byte[0]);
        int rest = kind == 0 ? bytes.length : kind > 2 ? at : at + 1;
        changed.write(bytes, rest, bytes.length - rest);
        return changed.toByteArray();
    }

    private static String pick(SplittableRandom random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
