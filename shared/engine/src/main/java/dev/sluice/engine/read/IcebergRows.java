package dev.sluice.engine.read;

import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.Store;
import dev.sluice.core.vector.Batch;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.lake.IcebergKeys;
import dev.sluice.engine.receipt.IcebergPlacement;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.formats.parquet.ParquetReader;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows that sources have in Iceberg tables, with the columns that they were written with. A source's own objects
 * never change, so they are read while they exist, and the table is opened only once compaction has removed them.
 */
final class IcebergRows {
    private final Store lake;
    private final ObjectFinder finder;

    /** The folders of the tables that {@link #merged} has opened. It is then quicker than looking for each source's objects. */
    private final Set<String> opened = new HashSet<>();

    private @Nullable MergedRows merged;

    private static final class Installed {
        static final Optional<MergedRows.Provider> PROVIDER = ServiceLoader.load(
                        MergedRows.Provider.class, MergedRows.class.getClassLoader())
                .findFirst();
    }

    IcebergRows(Store lake, ObjectFinder finder) {
        this.finder = finder;
        this.lake = lake;
    }

    long read(Receipt receipt, IcebergPlacement placement, String table, PublishedRows.PartVisitor visitor)
            throws IOException {
        Receipt.Table stored = Objects.requireNonNull(receipt.tables().get(table));
        if (stored.written() == 0 || stored.objects().isEmpty()) {
            return 0;
        }
        List<Field> fields = placement.fields(table).stream()
                .filter(field -> !receipt.partition().containsKey(field.name()))
                .map(IcebergRows::asStored)
                .toList();
        String folder = IcebergKeys.folderOf(stored.objects().get(0));
        if (!opened.contains(folder)) {
            List<ObjectFinder.Found> objects = new ArrayList<>();
            for (String key : stored.objects()) {
                finder.find(key).ifPresent(objects::add);
            }
            if (objects.size() == stored.objects().size()) {
                return read(objects, fields, visitor);
            }
        }
        opened.add(folder);
        return merged(receipt).read(receipt, table, fields, visitor);
    }

    private static Field asStored(Field field) {
        return field.type().equals(ColumnType.TIME)
                ? new Field(field.name(), ColumnType.STRING, field.repeated(), field.id(), field.elementId())
                : field;
    }

    private long read(List<ObjectFinder.Found> objects, List<Field> fields, PublishedRows.PartVisitor visitor)
            throws IOException {
        long rows = 0;
        for (ObjectFinder.Found found : objects) {
            try (ParquetReader reader = found.open()) {
                PublishedRows.BatchAction action = visitor.visit(PublishedRows.Part.byIds(reader, fields));
                ParquetReader.Scan scan = reader.scanByIds(fields);
                for (Batch batch; action.wantsMore() && (batch = scan.next()) != null; ) {
                    rows += batch.rows();
                    action.take(batch);
                }
            } catch (NoSuchFileException e) {
                throw new ConflictException(
                        lake.address(found.object().key()) + " was removed while it was being read");
            }
        }
        return rows;
    }

    private MergedRows merged(Receipt receipt) {
        if (merged == null) {
            merged = Installed.PROVIDER
                    .orElseThrow(() -> new BadFeedException("the rows of " + receipt.source()
                            + " have been compacted, and this program lacks the module sluice-iceberg, which finds them."
                            + " Use the sluice command ('sluice replay' finishes a rebuild), or add the module"))
                    .open(lake);
        }
        return merged;
    }
}
