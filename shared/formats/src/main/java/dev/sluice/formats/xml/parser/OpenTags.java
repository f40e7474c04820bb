package dev.sluice.formats.xml.parser;

import dev.sluice.formats.xml.parser.MarkupWriter.Declaration;
import java.util.ArrayList;
import java.util.List;

/** The start tags of the open elements. A parser that starts in the middle of a document reads them first. */
final class OpenTags {
    /** The latest start tag at one depth. It is overwritten, so that a tag allocates nothing. */
    private static final class Tag {
        String prefix = "";
        String localName = "";
        List<Declaration> declarations = List.of();

        String written() {
            return MarkupWriter.openingTag(prefix.isEmpty() ? localName : prefix + ":" + localName, declarations);
        }
    }

    /** The root's comes first. */
    private final List<Tag> tags = new ArrayList<>();

    void open(int depth, TagNames names) {
        if (depth > tags.size()) {
            tags.add(new Tag());
        }
        Tag tag = tags.get(depth - 1);
        tag.prefix = names.prefix();
        tag.localName = names.localName();
        tag.declarations = MarkupWriter.declarations(names);
    }

    /** The {@link MarkupWriter#openingTag}s down to a depth, outermost first. */
    List<String> downTo(int deepest) {
        return tags.subList(0, deepest).stream().map(Tag::written).toList();
    }
}
