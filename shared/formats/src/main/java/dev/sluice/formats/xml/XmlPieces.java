package dev.sluice.formats.xml;

import dev.sluice.core.convert.PieceOutput;
import dev.sluice.core.input.Member;
import dev.sluice.core.piece.Cut;
import dev.sluice.core.piece.Piece;
import dev.sluice.core.piece.PieceReader;
import dev.sluice.core.piece.RowKeys;
import dev.sluice.core.tree.Node;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.DetailLog;
import dev.sluice.formats.nested.DocumentMapping;
import dev.sluice.formats.nested.SpanningRows;
import dev.sluice.formats.xml.parser.XmlDocument;
import dev.sluice.formats.xml.parser.XmlReader;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one XML document a piece at a time. Each piece has its own parser, which first reads the start tags of the open
 * elements.
 */
final class XmlPieces implements PieceReader {
    private final XmlFormat format;
    private final Member member;
    private final DetailLog log;
    private final XmlDocument document;
    private final @Nullable PieceObserver observer;
    private final byte @Nullable [] keyPrefix;
    private final SpanningRows spanning;

    XmlPieces(XmlFormat format, Member member, XmlDocument document, @Nullable PieceObserver observer, DetailLog log) {
        this.observer = observer;
        this.log = log;
        this.format = format;
        this.member = member;
        this.document = document;
        List<DocumentMapping.Table> tables = format.rules().tables();
        keyPrefix =
                tables.stream().anyMatch(table -> table.id() != DocumentMapping.NONE) ? RowKeys.prefix(member) : null;
        spanning = new SpanningRows(tables);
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
        return CutGuess.find(
                document.bytes(), offset, limit, format.checkpoints().decode(settled), format.checkpoints());
    }

    @Override
    public Piece read(Cut from, long limit, PieceOutput output) throws IOException {
        return read(from, limit, output, false);
    }

    /**
     * Few files need their text rewritten for the parser, so only a piece that fails without that is read again with it.
     */
    private Piece read(Cut from, long limit, PieceOutput output, boolean rewrites) throws IOException {
        ParserCheckpoint state = format.checkpoints().decode(from);
        RowKeys keys = keyPrefix == null ? null : new RowKeys(keyPrefix, from);
        XmlReader reader = document.piece(from.offset(), state.tags(), limit, rewrites);
        try (reader) {
            document.decisions().forEach(output.counters()::decide);
            PieceObserver.Observation observation = observer == null
                    ? null
                    : observer.observe(reader, state.open().size());
            Piece piece = new XmlPieceParser(format, reader, state, limit - from.offset(), keys, output).read();
            log.say(
                    "%s: read from byte %d to %s, within %d open elements",
                    member.address(),
                    from.offset(),
                    piece.end() == null ? "the end" : piece.end().offset(),
                    state.open().size());
            return observation == null ? piece : piece.whenConfirmed(observation.finish());
        } catch (BadDataException e) {
            if (rewrites || !reader.needsRewriting()) {
                throw e;
            }
            output.discard();
            return read(from, limit, output, true);
        }
    }

    @Override
    public void release(long offset) {
        document.bytes().release(offset);
    }

    @Override
    public boolean mayHoldDroppedValue(Node partialRows) {
        return SpanningRows.mayHoldDroppedValue(partialRows);
    }

    @Override
    public void join(Node partialRows, long linesBefore, PieceOutput output) {
        spanning.join(partialRows, linesBefore, output);
    }

    @Override
    public void finish(PieceOutput output) throws IOException {
        format.validate(member);
    }

    @Override
    public void close() {}
}
