package dev.sluice.iceberg.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one source has in one table.
 *
 * @param address their {@code _source} is this, or this followed by {@code !/} and the name of an archive's member
 * @param delivery their {@code _delivery}, which tells apart the sources that share a {@code _source}. If it is null,
 *     so is their value, or the table has no such column
 * @param objects the keys of the objects that the rows were committed in. Compaction may have replaced any of them
 */
public record SourceRows(String address, @Nullable String delivery, List<String> objects, long rows) {}
