package dev.sluice.formats.json;

import dev.sluice.core.concurrent.Workers;
import dev.sluice.core.convert.PieceOutput;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.feed.JsonSpec;
import dev.sluice.core.format.Samples;
import dev.sluice.core.input.Members;
import dev.sluice.core.input.Source;
import dev.sluice.core.piece.Cut;
import dev.sluice.core.piece.Piece;
import dev.sluice.core.piece.Pieces;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Reads samples on all threads, and notes what their values show. */
final class JsonSurvey {
    final ObservedValue record;
    /** Whether all of the samples were read. */
    boolean whole = true;
    /** Whether a sample was JSON Lines. */
    boolean sawLines;

    private final ValueMapping known;

    /** @param known what the feed has already */
    JsonSurvey(FeedSpec feed, ValueMapping known, Samples samples) throws IOException {
        this.known = known;
        record = new ObservedValue(known);
        try (Workers workers = samples.tuning().workers()) {
            for (Source sample : samples.all()) {
                Members.each(
                        sample,
                        feed.input(),
                        member -> read(
                                JsonFile.open(member, feed),
                                samples.byteLimit(sample),
                                workers,
                                samples.tuning().pieceBytes()));
            }
        }
        for (boolean merged = true; merged; ) {
            merged = LoneItems.mergeFirst(record) || Recursion.mergeFirst(record);
        }
        DataKeys.settle(record);
    }

    private void read(JsonFile file, long byteLimit, Workers workers, int pieceBytes) throws IOException {
        sawLines |= file.layout() == JsonSpec.Layout.LINES;
        ObservedPieces reader = new ObservedPieces(file);
        new Pieces(reader, linesBefore -> new PieceOutput(List.of(), Map.of(), workers.pool()), workers, pieceBytes)
                .read(reader.start(), 0, Long.MAX_VALUE, (piece, output, linesBefore) -> {
                    record.merge(reader.take(output, piece));
                    DataKeys.shrink(record);
                    boolean stops = piece.end() != null && piece.end().offset() >= byteLimit;
                    whole &= !stops;
                    return !stops;
                });
    }

    private record ObservedPiece(long offset, ObservedValue record) {}

    private final class ObservedPieces extends JsonPieces {
        /** The pieces that have been read and not yet merged, some of them from wrong guesses. */
        private final Map<PieceOutput, ObservedPiece> pending = new ConcurrentHashMap<>();

        ObservedPieces(JsonFile file) {
            super(file);
        }

        @Override
        public Piece read(Cut from, long limit, PieceOutput output) throws IOException {
            ValueObserver observer = new ValueObserver(known);
            Piece piece = parse(from, limit, output.pool(), observer);
            pending.put(output, new ObservedPiece(from.offset(), observer.record));
            return piece;
        }

        ObservedValue take(PieceOutput output, Piece piece) {
            ObservedValue observed = Objects.requireNonNull(pending.remove(output)).record;
            pending.values()
                    .removeIf(other ->
                            piece.end() == null || other.offset < piece.end().offset());
            return observed;
        }
    }
}
