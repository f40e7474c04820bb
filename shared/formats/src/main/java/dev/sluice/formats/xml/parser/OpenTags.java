package dev.sluice.formats.xml.parser;

import java.util.ArrayList;
import java.util.List;

/** The start tags of the open elements, by depth. A parser that starts in the middle of a document reads them first. */
final class OpenTags {
    private final String[] prefixes = new String[XmlLimits.DEPTH + 2];
    private final String[] localNames = new String[prefixes.length];
    private final String[][] declarations = new String[prefixes.length][];

    void open(int depth, TagNames tag) {
        prefixes[depth] = tag.prefix();
        localNames[depth] = tag.localName();
        declarations[depth] = MarkupWriter.declarations(tag);
    }

    /** The {@link MarkupWriter#openingTag}s down to a depth, outermost first. */
    List<String> downTo(int deepest) {
        List<String> tags = new ArrayList<>();
        for (int depth = 1; depth <= deepest; depth++) {
            String prefix = prefixes[depth].isEmpty() ? "" : prefixes[depth] + ":";
            tags.add(MarkupWriter.openingTag(prefix + localNames[depth], declarations[depth]));
        }
        return tags;
    }
}
