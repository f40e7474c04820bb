package dev.sluice.iceberg.batch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types;

/** Finds out from a table's manifests which columns have values. */
final class ColumnUse {
    private ColumnUse() {}

    /** The ids of those of the columns that a current file may have values for. It stops reading once it has found them all. */
    static Set<Integer> filled(Table table, List<Types.NestedField> columns) throws IOException {
        Set<Integer> filled = new HashSet<>();
        List<ManifestFile> manifests = new ArrayList<>(
                columns.isEmpty() ? List.of() : table.currentSnapshot().dataManifests(table.io()));
        // A column that the feed has lost is in the oldest files.
        manifests.sort(Comparator.comparingLong(ManifestFile::minSequenceNumber));
        for (Iterator<ManifestFile> rest = manifests.iterator(); rest.hasNext() && filled.size() < columns.size(); ) {
            try (ManifestReader<DataFile> files = ManifestFiles.read(rest.next(), table.io(), table.specs())) {
                for (DataFile file : files) {
                    columns.stream()
                            .filter(column -> hasValues(file, column))
                            .forEach(column -> filled.add(column.fieldId()));
                }
            }
        }
        return filled;
    }

    private static boolean hasValues(DataFile file, Types.NestedField column) {
        if (file.valueCounts() == null) {
            return true;
        }
        int id = column.type().isListType() ? column.type().asListType().elementId() : column.fieldId();
        long nulls = file.nullValueCounts() == null ? 0 : file.nullValueCounts().getOrDefault(id, 0L);
        return file.valueCounts().getOrDefault(id, 0L) > nulls;
    }
}
