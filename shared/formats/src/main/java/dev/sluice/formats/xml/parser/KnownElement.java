package dev.sluice.formats.xml.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/**
 * A node in the tree of the paths that a {@link MarkupCache} has met. Its chain of parents gives the open elements and the
 * namespaces in scope, which is all the state that the meaning of a tag depends on.
 */
final class KnownElement {
    final @Nullable KnownElement parent;
    final int depth;
    final KnownTag names;
    /** The length of its end tag without white space, and how many more bytes than characters that has. */
    final int endTagLength;

    final int endTagExtraBytes;

    /** By their {@link MarkupWriter#openingTag}. */
    final Map<String, KnownElement> children = new HashMap<>();

    /** The first runs of its children's start tags, with those that are likely to come first. */
    final NextRuns firstChild = new NextRuns(new HashMap<>());

    /** The same for its siblings, with those that are likely to follow it. */
    final NextRuns nextSibling;

    private final BytePattern endTagStart;

    KnownElement(@Nullable KnownElement parent, KnownTag names) {
        this.parent = parent;
        this.names = names;
        depth = parent == null ? 1 : parent.depth + 1;
        String written = "</" + names.prefixedName();
        byte[] utf8 = written.getBytes(UTF_8);
        endTagStart = new BytePattern(utf8);
        endTagLength = utf8.length + 1;
        endTagExtraBytes = utf8.length - written.length();
        nextSibling = new NextRuns(parent == null ? Map.of() : parent.firstChild.all);
    }

    /** Where its end tag ends, if that starts at a position. Otherwise -1. */
    int endOfEndTag(byte[] data, int start) {
        if (!endTagStart.isAt(data, start)) {
            return -1;
        }
        int at = start + endTagLength - 1;
        at = data[at] == '>' ? at : WhiteSpace.end(data, at);
        return data[at] == '>' ? at + 1 : -1;
    }

    /** The opening tags of this element and its ancestors, outermost first. */
    List<String> openTags() {
        List<String> tags = parent == null ? new ArrayList<>() : parent.openTags();
        tags.add(MarkupWriter.openingTag(names));
        return tags;
    }

    /** The namespace that a prefix stands for here, or empty. */
    String namespaceOf(String prefix) {
        for (int i = 0; i < names.declarationCount(); i++) {
            if (names.declaredPrefix(i).equals(prefix)) {
                return names.declaredNamespace(i);
            }
        }
        if (parent != null) {
            return parent.namespaceOf(prefix);
        }
        return prefix.equals(XMLConstants.XML_NS_PREFIX) ? XMLConstants.XML_NS_URI : "";
    }
}
