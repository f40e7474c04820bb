package dev.sluice.formats.xml;

import dev.sluice.core.bytes.Bytes;
import dev.sluice.core.convert.PieceOutput;
import dev.sluice.core.format.CompiledFormat;
import dev.sluice.core.input.Member;
import dev.sluice.core.piece.Cut;
import dev.sluice.core.piece.Piece;
import dev.sluice.core.piece.PieceReader;
import dev.sluice.formats.xml.parser.XmlDocument;
import dev.sluice.formats.xml.parser.XmlEvent;
import dev.sluice.formats.xml.parser.XmlReader;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a document in pieces for an inference, without a schema and without making rows. */
public final class XmlScan implements PieceReader {
    private final Member member;
    private final XmlDocument document;
    private final PieceObserver observer;
    private final CheckpointCodec checkpoints = new CheckpointCodec();

    public XmlScan(Member member, XmlDocument document, PieceObserver observer) {
        this.member = member;
        this.document = document;
        this.observer = observer;
    }

    /** A reader that converts the same document, and feeds the same observer from its own parsing. */
    public PieceReader converting(CompiledFormat format) {
        return ((XmlFormat) format).open(member, document, observer);
    }

    public Bytes bytes() {
        return document.bytes();
    }

    @Override
    public Cut start() {
        return new Cut(0, "");
    }

    @Override
    public long linesBefore() {
        return 0;
    }

    @Override
    public @Nullable Cut guess(long offset, long limit, Cut settled) throws IOException {
        return CutGuess.find(document.bytes(), offset, limit, checkpoints.decode(settled), checkpoints);
    }

    @Override
    public Piece read(Cut from, long limit, PieceOutput output) throws IOException {
        ParserCheckpoint state = checkpoints.decode(from);
        try (XmlReader reader = document.piece(from.offset(), state.tags(), limit, true)) {
            PieceObserver.Observation observation =
                    observer.observe(reader, state.open().size());
            for (int started = 0; started < state.open().size(); ) {
                started += reader.next() == XmlEvent.START_ELEMENT ? 1 : 0;
            }
            if (state.expanded() != null) {
                reader.resumeExpansion(state.expanded());
            }
            Cut end = readToCut(reader, new CutRule(reader, state.open().size(), limit - from.offset()));
            return new Piece(end, reader.line() - 1, null, observation.finish());
        }
    }

    private @Nullable Cut readToCut(XmlReader reader, CutRule rule) throws IOException {
        boolean advanced = false;
        for (XmlEvent event; (event = reader.nextAfterIndentation()) != XmlEvent.END_DOCUMENT; ) {
            if (event == XmlEvent.START_ELEMENT) {
                int depth = reader.depth();
                long offset = reader.startOffset();
                if (rule.isBetweenRecords(depth - 1, offset) && advanced && reader.isTagInFile()) {
                    return cut(reader);
                }
                rule.started(depth, offset);
                advanced = true;
                reader.readOnlyText();
            }
        }
        return null;
    }

    private Cut cut(XmlReader reader) throws IOException {
        List<ParserCheckpoint.Open> open = reader.ancestorTags().stream()
                .map(tag -> new ParserCheckpoint.Open(tag, List.of(), "", List.of()))
                .toList();
        return checkpoints.encode(
                new ParserCheckpoint(open, reader.prefixedName(), List.of(), null, null),
                reader.locateTag().offset());
    }

    @Override
    public void release(long offset) {
        document.bytes().release(offset);
    }

    @Override
    public void close() {}
}
