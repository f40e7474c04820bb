package dev.sluice.engine.journal;

import java.util.List;
import java.util.Map;

/**
 * The files of a feed's Iceberg tables after one batch, for a reader that knows only Parquet.
 *
 * @param recordKey the key of the object that names the latest batch
 * @param tables by folder
 */
public record FeedFileList(String recordKey, long batch, Map<String, Table> tables) {
    /**
     * @param columnIds the field id of each column
     * @param objects the addresses of the data files
     * @param deletes the addresses of the position delete files
     */
    public record Table(Map<String, Integer> columnIds, List<String> objects, List<String> deletes) {
        public static final Table EMPTY = new Table(Map.of(), List.of(), List.of());
    }
}
