package dev.sluice.engine.rebuild;

import dev.sluice.core.convert.Counters;
import dev.sluice.core.schema.Field;
import dev.sluice.core.store.Store;
import dev.sluice.engine.read.PublishedRows;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.formats.csv.CsvObjectReader;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Reads the rejects that a source has published, in the columns of today's feed. */
public record PublishedRejects(Store lake, CompiledFeed feed, Receipt receipt) {
    /** Takes the rejects of each table in order. */
    public interface Visitor {
        void visit(TableRejects table, RejectedRow row) throws IOException;
    }

    /** The feed must fit the receipt; see {@link Provenances#fitsFeed}. */
    public void read(Visitor visitor) throws IOException {
        try (PublishedRows published = PublishedRows.open(lake)) {
            for (int index = 0; index < feed.tables().size(); index++) {
                String name = feed.tables().get(index).name();
                Receipt.Table stored = receipt.tables().get(name);
                if (stored != null && stored.rejected() > 0) {
                    TableRebuild table = new TableRebuild(
                            feed,
                            index,
                            receipt,
                            receipt.modifiedAt(),
                            name,
                            new Counters(),
                            new DriftUpdate(List.of()));
                    TableRejects rejects = new TableRejects(table, true);
                    if (feed.dataset().output().formatOrDefault().isParquet()) {
                        readParquet(published, rejects, visitor);
                    } else {
                        for (String key : stored.errorObjects()) {
                            readCsv(key, rejects, visitor);
                        }
                    }
                }
            }
        }
    }

    private void readCsv(String key, TableRejects rejects, Visitor visitor) throws IOException {
        try (CsvObjectReader object = new CsvObjectReader(lake, key)) {
            List<String> names = Objects.requireNonNullElse(object.next(), List.<String>of()).stream()
                    .map(name -> name.replace("\uFEFF", ""))
                    .toList();
            List<Field> fields = rejects.plan().errorFields().stream()
                    .filter(field -> names.contains(field.name()))
                    .toList();
            RejectReader reader = new RejectReader(rejects.table, StoredRows.part(fields), rejects.raw);
            for (List<String> next = object.next(); next != null; next = object.next()) {
                List<String> cells = next;
                StoredRows row = new StoredRows(fields, 1, field -> {
                    String text = cells.get(names.indexOf(field.name()));
                    return Collections.singletonList(text.isEmpty() ? null : CellTexts.parse(text, field.repeated()));
                });
                visitor.visit(rejects, reader.read(row).get(0));
            }
        }
    }

    private void readParquet(PublishedRows published, TableRejects rejects, Visitor visitor) throws IOException {
        String name = rejects.plan().name();
        if (rejects.raw.needsRows()) {
            published.read(receipt, name, PublishedRows.Kind.ROWS, part -> {
                RowsUpgrade rows = new RowsUpgrade(rejects.table, part);
                return batch -> rejects.raw.observe(rows.upgrade(batch));
            });
        }
        published.read(receipt, name, PublishedRows.Kind.REJECTS, part -> {
            RejectReader reader = new RejectReader(rejects.table, part, rejects.raw);
            return batch -> {
                for (RejectedRow row : reader.read(batch)) {
                    visitor.visit(rejects, row);
                }
            };
        });
    }
}
