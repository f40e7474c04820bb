package dev.sluice.engine.view;

import dev.sluice.core.schema.Field;
import dev.sluice.engine.journal.FeedFileList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * DuckDB's query for one snapshot of an Iceberg table. It names the snapshot's files, so it needs no extension, and the views of
 * one script always join. Once the feed has a newer batch, it fails rather than give an old answer.
 *
 * @param fields today's columns, and then the partition columns
 * @param record the address of the object that names the feed's latest batch
 * @param rebuildRecord the address of the object that exists while a rebuild is unfinished
 */
record IcebergView(FeedFileList.Table files, List<Field> fields, String record, long batch, String rebuildRecord) {
    private static final String AGAIN = " Create the views again with sluice describe.";

    String query() {
        if (files.objects().isEmpty()) {
            return FolderView.nothing(
                    fields.stream(), isOutdated() + "\n  OR NOT " + FolderView.noUnfinishedRebuild(rebuildRecord));
        }
        Optional<Field> missing = fields.stream()
                .filter(field -> !files.columnIds().containsKey(field.name()))
                .findFirst();
        if (missing.isPresent()) {
            String message = "The table has no column " + missing.get().name()
                    + ". Finish the rebuild with sluice replay." + AGAIN;
            return FolderView.nothing(fields.stream(), "error(" + SqlText.string(message) + ")");
        }
        String schema = fields.stream()
                .map(field -> "\n  %d: {name: 'c%d', type: '%s', default_value: NULL}"
                        .formatted(id(field), id(field), FolderView.type(field)))
                .collect(Collectors.joining(","));
        // DuckDB has the columns filename and file_row_number anyway. Asking for the second fails if an object has one
        // too.
        return fields.stream()
                        .map(field -> "c" + id(field) + " AS " + SqlText.visibleName(field.name()))
                        .collect(Collectors.joining(",\n  ", "SELECT\n  ", ""))
                + "\nFROM read_parquet(" + list(files.objects())
                + ", hive_partitioning = false, schema = MAP {" + schema + "})"
                + (files.deletes().isEmpty()
                        ? ""
                        : "\nANTI JOIN (SELECT file_path, pos FROM read_parquet(" + list(files.deletes())
                                + ", hive_partitioning = false)) ON file_path = filename AND pos = file_row_number")
                + "\nWHERE NOT " + isOutdated() + "\n  AND " + FolderView.noUnfinishedRebuild(rebuildRecord);
    }

    private int id(Field field) {
        return Objects.requireNonNull(files.columnIds().get(field.name()));
    }

    /** False, or else an error. The record does not exist before the first batch. */
    private String isOutdated() {
        return "(SELECT count(error('The feed has changed since this view was made." + AGAIN + "')) > 0"
                + "\n    FROM read_text(" + FolderView.ifPresent(record) + ") WHERE (content::JSON ->> 'batch') <> '"
                + batch
                + "')";
    }

    private static String list(Collection<String> addresses) {
        return addresses.stream()
                .map(address -> "\n  " + SqlText.string(FolderView.literally(address)))
                .collect(Collectors.joining(",", "[", "]"));
    }
}
