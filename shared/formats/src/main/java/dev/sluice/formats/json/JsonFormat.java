package dev.sluice.formats.json;

import dev.sluice.core.convert.PieceOutput;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.format.CompiledFormat;
import dev.sluice.core.input.Member;
import dev.sluice.core.piece.Cut;
import dev.sluice.core.piece.Piece;
import dev.sluice.core.piece.PieceReader;
import dev.sluice.core.piece.RowKeys;
import dev.sluice.core.plan.TableDraft;
import dev.sluice.core.tree.Node;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import dev.sluice.formats.nested.DocumentMapping;
import dev.sluice.formats.nested.ReservedNames;
import dev.sluice.formats.nested.RowRules;
import dev.sluice.formats.nested.SpanningRows;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** JSON, read into linked tables. */
final class JsonFormat implements CompiledFormat {
    private static final int KEYS_SHOWN = 5;

    final FeedSpec feed;
    final JsonMappings mappings;
    final RowRules rules;

    JsonFormat(Feed feed) {
        this.feed = feed.spec();
        mappings = new JsonMappings(feed);
        rules = new RowRules(mappings, ReservedNames.NONE, feed.spec());
    }

    @Override
    public List<TableDraft> tables() {
        return rules.tables().stream().map(DocumentMapping.Table::draft).toList();
    }

    @Override
    public PieceReader open(Member member) throws IOException {
        return new RowPieces(member);
    }

    @Override
    public List<String> columnPaths(String rescuedKey, String rowPath) {
        return DocumentMapping.pathsFromRow(rescuedKey, rowPath);
    }

    private final class RowPieces extends JsonPieces {
        private final byte @Nullable [] keyPrefix;
        private final SpanningRows spanning = new SpanningRows(rules.tables());

        RowPieces(Member member) throws IOException {
            super(JsonFile.open(member, feed));
            keyPrefix = rules.tables().get(0).id() == DocumentMapping.NONE ? null : RowKeys.prefix(member);
        }

        @Override
        public Piece read(Cut from, long limit, PieceOutput output) throws IOException {
            JsonRows rows = new JsonRows(
                    JsonFormat.this, from, keyPrefix == null ? null : new RowKeys(keyPrefix, from), output);
            Piece piece = parse(from, limit, output.pool(), rows);
            if (from.offset() == 0 && rows.sharesNoKey()) {
                throw new BadDataException(
                        ErrorCode.FEED_MISMATCH,
                        mappings.record.members.keySet().stream()
                                .limit(KEYS_SHOWN)
                                .collect(Collectors.joining(
                                        ", ", "the first records have none of the feed's keys, such as ", "")));
            }
            return new Piece(piece.end(), piece.lines(), rows.finish(piece.end() == null));
        }

        @Override
        public boolean mayHoldDroppedValue(Node partialRows) {
            return SpanningRows.mayHoldDroppedValue(partialRows);
        }

        @Override
        public void join(Node partialRows, long linesBefore, PieceOutput output) {
            spanning.join(partialRows, linesBefore, output);
        }
    }
}
