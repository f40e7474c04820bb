package dev.sluice.staging.replica;

import dev.sluice.core.schema.Field;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.vector.ArrayPool;
import dev.sluice.core.vector.Batch;
import dev.sluice.core.vector.Column;
import dev.sluice.core.vector.NumberValues;
import dev.sluice.engine.read.PublishedRows;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.staging.database.BatchConsumer;
import dev.sluice.staging.database.DatabaseSchema;
import dev.sluice.staging.database.SqlTransaction;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Replaces the rows of a group of sources, in all of the feed's tables and in one transaction. */
record SourceSwap(LakeFeed feed, DatabaseSchema schema, ReplicaTables tables, LoadState state) {
    /** Returns how many rows were written. Throws {@link ConflictException} if the lake changed meanwhile. */
    long swap(List<SourceState> sources) throws SQLException, IOException {
        List<Long> ids = sources.stream().map(SourceState::id).toList();
        List<TableMapping> ordered = tables.parentsFirst();
        long written = 0;
        try (SqlTransaction transaction = new SqlTransaction(schema.database());
                PublishedRows rows = feed.rows()) {
            for (int i = ordered.size() - 1; i >= 0; i--) {
                transaction.delete(schema.table(ordered.get(i).name()), TableMapping.SOURCE_ID.name(), ids);
            }
            for (TableMapping table : ordered) {
                List<Field> fields = feed.tables().get(table.lakeName());
                long count = sources.stream()
                        .mapToLong(source -> source.rows(table.lakeName()))
                        .sum();
                if (fields != null && count > 0) {
                    List<Field> withId = new ArrayList<>(fields);
                    withId.add(TableMapping.SOURCE_ID);
                    rows.expect(sources.stream()
                            .flatMap(source -> source.objects(table.lakeName()).stream())
                            .toList());
                    transaction.write(schema.table(table.name()), tables.columns(table), withId, consumer -> {
                        for (SourceState source : sources) {
                            copy(rows, source, table.lakeName(), fields, consumer);
                        }
                    });
                    written += count;
                }
            }
            state.record(transaction, sources);
            if (!feed.isUnchanged(sources)) {
                throw new ConflictException("the lake changed while it was read");
            }
            transaction.commit();
        }
        return written;
    }

    private static void copy(
            PublishedRows rows, SourceState source, String table, List<Field> fields, BatchConsumer consumer)
            throws IOException {
        if (source.rows(table) == 0) {
            return;
        }
        NumberValues id = new NumberValues(1, ArrayPool.NONE);
        id.add(source.id());
        Receipt receipt = Objects.requireNonNull(source.receipt());
        String stored = Objects.requireNonNull(source.tablesWithRows().get(table));
        long found = rows.read(receipt, stored, StoredNames.of(fields, receipt, stored), batch -> {
            List<Column> columns = new ArrayList<>(batch.columns());
            columns.add(Column.constant(id, batch.rows()));
            consumer.accept(new Batch(batch.rows(), columns));
        });
        if (found != source.rows(table)) {
            throw new IOException("its receipt counts " + source.rows(table) + " rows in table " + table
                    + ", and the lake has " + found);
        }
    }
}
