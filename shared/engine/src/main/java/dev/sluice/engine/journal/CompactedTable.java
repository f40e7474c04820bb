package dev.sluice.engine.journal;

/**
 * What a compaction did to one table.
 *
 * @param objectsBefore the data and delete files of the current snapshot
 * @param removedBytes those of the files that no remaining snapshot needs
 * @param keepsOlderSnapshots whether any from before the compaction is left, other than its current one
 */
public record CompactedTable(
        String name,
        long objectsBefore,
        long objectsAfter,
        long bytesAfter,
        int expiredSnapshots,
        long removedBytes,
        boolean keepsOlderSnapshots) {}
