package dev.sluice.engine.rebuild;

import dev.sluice.core.concurrent.Workers;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.PieceOutput;
import dev.sluice.core.convert.RowScreen;
import dev.sluice.core.convert.Slices;
import dev.sluice.core.convert.TableConverter;
import dev.sluice.core.format.RawRowSplitter;
import dev.sluice.core.input.InlineSource;
import dev.sluice.core.input.Source;
import dev.sluice.core.piece.PieceReader;
import dev.sluice.core.piece.Pieces;
import dev.sluice.core.vector.ArrayPool;
import dev.sluice.engine.resolve.CompiledFeed;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Splits a new line of JSON Lines by reading it as a file of its own. It must give one row and nothing else, since a repair cannot
 * add rows to other tables, or rescue values.
 */
record LineReader(CompiledFeed feed, int table) implements RawRowSplitter {
    @Override
    public @Nullable Split split(String raw) throws IOException {
        List<@Nullable Split> rows = new ArrayList<>();
        RowScreen capture = (plan, slices) -> {
            for (int row = 0; row < slices.rows; row++) {
                boolean own = plan.name().equals(feed.tables().get(table).name()) && !slices.isRejected(row);
                rows.add(own ? split(slices, row) : null);
            }
        };
        Counters counters = new Counters();
        Source line = new InlineSource("line.jsonl", raw.getBytes(StandardCharsets.UTF_8));
        List<TableConverter> converters = feed.converters(line);
        feed.eachMember(line, member -> {
            try (PieceReader reader = feed.format().open(member);
                    Workers workers = new Workers(1)) {
                new Pieces(
                                reader,
                                linesBefore -> new PieceOutput(converters, Map.of(), ArrayPool.NONE, capture),
                                workers,
                                Integer.MAX_VALUE)
                        .read(reader.start(), 0, Long.MAX_VALUE, (piece, output, linesBefore) -> {
                            counters.add(output.counters());
                            return true;
                        });
            }
        });
        return rows.size() == 1 && counters.get(Counters.Count.RESCUED) == 0 ? rows.get(0) : null;
    }

    private static Split split(Slices slices, int row) {
        List<@Nullable String> fields = new ArrayList<>();
        for (int field = 0; field < slices.width; field++) {
            fields.add(slices.values(row, field, false).stream().findFirst().orElse(null));
        }
        return new Split(fields, Map.of(), Map.of());
    }
}
