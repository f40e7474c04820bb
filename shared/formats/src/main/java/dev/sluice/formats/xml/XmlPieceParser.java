package dev.sluice.formats.xml;

import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.PieceOutput;
import dev.sluice.core.piece.Piece;
import dev.sluice.core.piece.RowKeys;
import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.formats.nested.OpenElement;
import dev.sluice.formats.nested.PathNode;
import dev.sluice.formats.nested.RowBuilder;
import dev.sluice.formats.xml.parser.MarkupWriter;
import dev.sluice.formats.xml.parser.Spelling;
import dev.sluice.formats.xml.parser.TagNames;
import dev.sluice.formats.xml.parser.XmlEvent;
import dev.sluice.formats.xml.parser.XmlReader;
import dev.sluice.formats.xml.parser.XmlValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one piece of a document: it passes the parser's events to a {@link RowBuilder}. It stops where the {@link CutRule}
 * says, or at any start tag if the piece is full.
 */
final class XmlPieceParser {
    private final XmlReader reader;
    private final PieceOutput output;
    private final CheckpointCodec checkpoints;
    private final CutRule cuts;
    private final GrowableBytes buffer;
    private final RowBuilder builder;
    private final TagPaths paths;
    private final MarkupWriter markup;
    private final UnmappedElements unmapped;
    private final InlineMarkup inlineMarkup;

    /** {@code span} is the number of bytes up to the limit. */
    XmlPieceParser(
            XmlFormat format,
            XmlReader reader,
            ParserCheckpoint from,
            long span,
            @Nullable RowKeys keys,
            PieceOutput output)
            throws IOException {
        this.reader = reader;
        this.output = output;
        checkpoints = format.checkpoints();
        cuts = new CutRule(reader, from.open().size(), span);
        buffer = GrowableBytes.pooled(from.open().isEmpty() ? 1 << 14 : (int) (2 * cuts.reach), output.pool());
        RowBuilder.FileState state = new RowBuilder.FileState(from.met(), from.inherited());
        builder = new RowBuilder(format.rules(), state, buffer, keys, reader::line, output);
        paths = new TagPaths(builder);
        markup = new MarkupWriter(reader);
        unmapped = new UnmappedElements(reader, markup, builder.rescuer(), buffer);
        inlineMarkup =
                new InlineMarkup(reader, builder, unmapped, buffer, output.counters(), format.hasWrittenSchema());
        for (ParserCheckpoint.Open open : from.open()) {
            resume(open);
        }
        if (from.expanded() != null) {
            reader.resumeExpansion(from.expanded());
        }
    }

    Piece read() throws IOException {
        Piece piece = readEvents();
        reader.decisions().forEach(output.counters()::decide);
        buffer.recycle();
        return piece;
    }

    private Piece readEvents() throws IOException {
        while (true) {
            XmlEvent event = builder.ignoresBlankText() ? nextAfterLeaves() : reader.next();
            if (event == XmlEvent.TEXT) {
                addText();
            } else if (event == XmlEvent.START_ELEMENT && builder.isInPlainText() && inlineMarkup.mayStartHere()) {
                inlineMarkup.read();
            } else if (event == XmlEvent.START_ELEMENT) {
                builder.endLooseText();
                long offset = reader.startOffset();
                if (shouldEndAt(offset) && builder.hasAdvanced() && reader.isTagInFile()) {
                    return cut();
                }
                startElement(offset);
            } else if (event == XmlEvent.END_ELEMENT) {
                builder.endElement();
            } else if (event == XmlEvent.END_DOCUMENT) {
                output.counters().add(Counters.Count.CLEANSED, reader.cleansed());
                builder.endDocument();
                return new Piece(null, reader.line() - 1, builder.flush());
            }
        }
    }

    private void startElement(long offset) throws IOException {
        TagNames tag = reader.names();
        PathNode element = paths.element(tag);
        if (!builder.startElement(element)) {
            unmapped.readAndRescue(element);
            return;
        }
        cuts.started(element.depth(), offset);
        for (int i = 0, count = tag.attributeCount(); i < count; i++) {
            XmlValue value = reader.attribute(i);
            builder.attribute(paths.attribute(tag, i), value.bytes, value.from, value.to);
        }
        builder.endAttributes();
        if (element.mapping().markup) {
            readMixedContent();
        } else if (element.mapping().text != null && reader.readOnlyText()) {
            addText();
            builder.endElement();
        }
    }

    private void addText() {
        XmlValue text = reader.text();
        builder.text(text.bytes, text.from, text.to);
    }

    private void readMixedContent() throws IOException {
        int from = buffer.size();
        markup.mixedContent(buffer);
        builder.textInBuffer(from);
        builder.endElement();
    }

    /** Moves on past indentation, and past elements that each fill one field with their text. */
    private XmlEvent nextAfterLeaves() throws IOException {
        for (Spelling tag; (tag = reader.peekTag()) != null; ) {
            PathNode child = paths.known(tag.bareId());
            if (child == null || !builder.takesAsLeaf(child) || builder.isFull() || !reader.readLeaf(tag)) {
                return reader.next(tag);
            }
            XmlValue text = reader.text();
            builder.leaf(child, text.bytes, text.from, text.to);
        }
        return nextAfterParsedLeaves();
    }

    /** The same for tags that are not known beforehand. An element may then prove to hold more than text. */
    private XmlEvent nextAfterParsedLeaves() throws IOException {
        XmlEvent event = reader.nextUnlessBlank();
        while (event == XmlEvent.START_ELEMENT && !reader.isReplayed() && reader.attributeCount() == 0) {
            PathNode child = builder.child(reader.namespace(), reader.localName());
            if (!builder.takesAsLeaf(child) || builder.isFull() || reader.isPastLimit()) {
                break;
            }
            long offset = reader.startOffset();
            int text = buffer.size();
            event = reader.nextAfterText(buffer);
            if (event != XmlEvent.END_ELEMENT) {
                builder.startElement(child);
                cuts.started(child.depth(), offset);
                builder.textInBuffer(text);
                break;
            }
            builder.leafInBuffer(child, text);
            event = reader.nextUnlessBlank();
        }
        return event;
    }

    private boolean shouldEndAt(long offset) {
        return cuts.isBetweenRecords(builder.current().depth(), offset) || builder.isFull();
    }

    private void resume(ParserCheckpoint.Open open) throws IOException {
        while (reader.next() != XmlEvent.START_ELEMENT) {
            // Only the DOCTYPE can come first.
        }
        builder.resume(new OpenElement(reader.name(), open.seen(), open.key(), open.taken()));
    }

    private Piece cut() throws IOException {
        XmlReader.TagPosition position = reader.locateTag();
        output.counters().add(Counters.Count.CLEANSED, position.cleansed());
        List<ParserCheckpoint.Open> open = new ArrayList<>();
        List<String> tags = reader.ancestorTags();
        for (OpenElement element : builder.suspend()) {
            open.add(new ParserCheckpoint.Open(tags.get(open.size()), element.seen(), element.key(), element.taken()));
        }
        // Entities can fill a piece from a few bytes. The next piece must not get a fresh allowance for that.
        Long expanded = reader.isPastLimit() ? null : reader.expansionSpent();
        RowBuilder.FileState state = builder.fileState();
        ParserCheckpoint next = new ParserCheckpoint(
                List.copyOf(open), reader.prefixedName(), state.met(), state.inherited(), expanded);
        return new Piece(checkpoints.encode(next, position.offset()), reader.line() - 1, builder.flush());
    }
}
