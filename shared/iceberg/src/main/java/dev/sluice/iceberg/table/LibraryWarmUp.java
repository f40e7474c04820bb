package dev.sluice.iceberg.table;

import java.util.Map;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.types.Types;

/** Commits to a table in memory. A process's first commit loads most of the library, which can thus overlap with converting. */
public final class LibraryWarmUp {
    private LibraryWarmUp() {}

    /** Returns the metadata, so that its writer and its parser are loaded too. */
    public static TableMetadata run() {
        Schema schema = new Schema(Types.NestedField.optional(1, "id", Types.LongType.get()));
        PartitionSpec spec = PartitionSpec.unpartitioned();
        DraftOperations draft = new DraftOperations(
                new InMemoryFileIO(), TableMetadata.newTableMetadata(schema, spec, "memory", Map.of()));
        Appends.to(new BaseTable(draft, "memory"))
                .appendFile(DataFiles.builder(spec)
                        .withPath("a.parquet")
                        .withFileSizeInBytes(1)
                        .withRecordCount(1)
                        .build())
                .commit();
        return TableMetadataParser.fromJson(TableMetadataParser.toJson(draft.current()));
    }
}
