package dev.sluice.engine.rebuild;

import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.convert.RowLayout;
import dev.sluice.core.vector.Batch;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Keeps some of a table's rejects back while a source is converted. They are read only at the end, when the file's layout and
 * titles are known.
 */
public final class RejectBuffer {
    private final TableRejects rejects;
    private final List<StoredRows> kept = new ArrayList<>();

    /** Chooses rejects. */
    public interface Choice {
        boolean keeps(long line, RejectReason.Code code);
    }

    /** @param earlier the source's last receipt, which may be of another version */
    public RejectBuffer(CompiledFeed feed, int index, Receipt earlier, Instant modifiedAt) {
        Receipt today = earlier.with(Provenances.ofNewObjects(feed, earlier));
        TableRebuild table = new TableRebuild(
                feed,
                index,
                today,
                modifiedAt,
                feed.tables().get(index).name(),
                new Counters(),
                new DriftUpdate(List.of()));
        rejects = new TableRejects(table, true);
    }

    /** Today's tables by name, for checking values where no reject is read. */
    public static Map<String, TableRejects> tablesOf(CompiledFeed feed, Receipt earlier) {
        return IntStream.range(0, feed.tables().size())
                .mapToObj(index -> new RejectBuffer(feed, index, earlier, earlier.modifiedAt()).table())
                .collect(Collectors.toMap(table -> table.plan().name(), table -> table));
    }

    public TableRejects table() {
        return rejects;
    }

    /** Must see each batch of the table's rows. */
    public void observe(Batch rows) {
        rejects.raw.observe(rows);
    }

    /** Takes the chosen rejects out of a batch, and returns the rest. */
    public Batch take(Batch batch, Choice choice) {
        StoredRows stored = new StoredRows(rejects.plan().errorFields(), batch);
        BitSet chosen = new BitSet();
        for (int row = 0; row < batch.rows(); row++) {
            chosen.set(row, choice.keeps(stored.line(row), stored.reason(row).code()));
        }
        if (chosen.isEmpty()) {
            return batch;
        }
        kept.add(stored.copy(chosen));
        return new Batch(
                batch.rows() - chosen.cardinality(),
                batch.columns().stream()
                        .map(column -> column.without(chosen, batch.rows()))
                        .toList());
    }

    /** The rejects that were kept, in order. */
    public List<RejectedRow> read(List<RowLayout> layouts) throws IOException {
        rejects.table.layouts.clear();
        rejects.table.layouts.addAll(layouts);
        RejectReader reader =
                new RejectReader(rejects.table, StoredRows.part(rejects.plan().errorFields()), rejects.raw);
        List<RejectedRow> rows = new ArrayList<>();
        for (StoredRows stored : kept) {
            rows.addAll(reader.read(stored));
        }
        return rows;
    }
}
