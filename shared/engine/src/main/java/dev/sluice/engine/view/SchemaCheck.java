package dev.sluice.engine.view;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.plan.Masking;
import dev.sluice.core.schema.Field;
import dev.sluice.core.store.Blob;
import dev.sluice.core.store.Store;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.schema.RecordedColumns;
import dev.sluice.engine.schema.StoredTypes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * DuckDB's comparison of a view with the feed's schema record as it is when a query runs. Objects cannot tell a dropped column from one
 * that no file has had yet, or a masked one from plain text.
 *
 * @param address the record's
 * @param hash that of a record which need not be compared; see {@link #acceptedHash}
 * @param folder the key of the folder that the view reads, under which the record lists its columns
 * @param fields the view's columns, which are the table's or those of its rejects
 */
record SchemaCheck(String address, String hash, String folder, Dataset.Table table, List<Field> fields) {
    /**
     * The hash of the record as it is now, or nothing. A view may have columns that no file has been run with yet, which are rightly
     * null, so it accepts the record that it was made beside. It does not if their masks differ.
     */
    static String acceptedHash(Store lake, Dataset dataset) throws IOException {
        Optional<Blob> record = lake.get(RecordedColumns.key(dataset.feed()));
        Map<String, String> masks = RecordedColumns.read(lake, dataset.feed())
                .map(RecordedColumns::masks)
                .orElse(Map.of());
        return record.isPresent() && kinds(masks).equals(kinds(dataset.masks()))
                ? Hashes.of(record.get().content())
                : "";
    }

    /** The first word of each {@link Masking#label}, since the rest depends on a secret that a reader need not have. */
    private static Map<String, String> kinds(Map<String, String> labels) {
        return labels.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, label -> label.getValue().split(" ", -1)[0]));
    }

    /** A query for the names that the columns have. */
    String names() {
        return "(SELECT unnest(json_keys(" + columns() + ")) AS name\n      FROM " + content() + ")";
    }

    /**
     * A query for a message about each column that has changed.
     *
     * @param withTypes whether to compare types, which Parquet has in its footers. Reading a number checks that it is exact, so
     *     there one exact numeric type is as good as another
     */
    String changedColumns(boolean withTypes) {
        Map<String, String> types = StoredTypes.of(fields);
        Map<String, String> masks = kinds(table.masks());
        String wanted = fields.stream()
                .map(field -> "(" + SqlText.string(field.name()) + ", '" + types.get(field.name()) + "', '"
                        + masks.getOrDefault(field.name(), "") + "')")
                .collect(Collectors.joining(", "));
        String maskNow = "split_part(coalesce(masks[" + SqlText.string(table.name() + ".") + " || name], ''), ' ', 1)";
        return "SELECT 'The lake differs from this view: ' || " + SqlText.string(table.name())
                + " || ' ' || change || '" + FolderView.ADVICE
                + "' FROM (SELECT CASE"
                + "\n      WHEN types[name] IS NULL THEN 'has no column ' || name"
                + "\n      WHEN " + maskNow + " <> mask THEN 'has another mask for ' || name"
                + (withTypes
                        ? "\n      WHEN " + family("types[name]") + " <> " + family("type")
                                + " THEN 'has ' || name || ' as ' || types[name]"
                        : "")
                + " END AS change"
                + "\n    FROM (VALUES " + wanted + ") AS wanted(name, type, mask),"
                + "\n      (SELECT (" + columns()
                + ")::MAP(VARCHAR, VARCHAR) AS types, (content::JSON -> 'masks')::MAP(VARCHAR, VARCHAR) AS masks"
                + "\n        FROM " + content() + " WHERE left(sha256(content), 32) <> '" + hash + "'))"
                + "\n    WHERE change IS NOT NULL";
    }

    private static String family(String type) {
        return "regexp_replace(" + type + ", '(int|long|decimal.*)$', 'number')";
    }

    private String columns() {
        return "content::JSON -> 'columns' -> " + SqlText.string(folder);
    }

    private String content() {
        return "read_text(" + FolderView.ifPresent(address) + ")";
    }
}
