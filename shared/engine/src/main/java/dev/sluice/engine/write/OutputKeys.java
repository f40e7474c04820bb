package dev.sluice.engine.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.schema.Field;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.lake.DatasetIds;
import dev.sluice.engine.lake.IcebergKeys;
import dev.sluice.engine.lake.Keyspace;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives the keys of the objects that one attempt writes, and the ids of their columns. A job's plan stores it.
 *
 * @param partition the value of each partition column, outermost first
 * @param retired keys that a stalled run may still delete, and that are therefore never used again
 * @param label a suffix that keeps one worker's objects apart from the others'
 * @param ids null for staged loads and splits, whose columns no record keeps track of
 * @param commit the attempt's id, which makes the keys of an Iceberg table unique; null for other formats
 * @param delivery the rows' value in the {@link DeliveryColumn}, if they have one
 */
public record OutputKeys(
        Keyspace keys,
        Map<String, String> partition,
        List<String> retired,
        String label,
        @Nullable DatasetIds ids,
        @Nullable String commit,
        @Nullable String delivery) {
    private static final int FOLDER_BYTES = 255;

    public OutputKeys labelled(String newLabel) {
        return new OutputKeys(keys, partition, retired, newLabel, ids, commit, delivery);
    }

    /** The fields of a folder's objects, with their ids if they have any. */
    public List<Field> numbered(String folder, List<Field> fields) {
        return ids == null ? fields : ids.number(folder, fields);
    }

    /** The lake, with what is staged there marked as this source's. */
    public Store in(Store lake) {
        return lake.ownedBy(keys.commit());
    }

    /** The key, without its extension, of a part numbered from 0 in a folder that {@link Dataset} gives. */
    public String stem(String folder, int part) {
        String plain = (commit != null && IcebergKeys.contains(folder)
                        ? IcebergKeys.objectPrefix(folder, keys, commit)
                        : folder + partitionPath(partition) + keys.source())
                + label
                + (part == 0 ? "" : "-" + Integer.toString(100_001 + part).substring(1));
        String stem = plain;
        for (int round = 1; isRetired(stem + "."); round++) {
            stem = plain + "-r" + round;
        }
        return stem;
    }

    private boolean isRetired(String prefix) {
        return retired.stream().anyMatch(key -> key.startsWith(prefix));
    }

    /** Folders such as {@code day=2025-03-04/}, escaped as Hive escapes them. */
    public static String partitionPath(Map<String, String> partition) {
        StringBuilder path = new StringBuilder();
        partition.forEach((name, value) -> {
            StringBuilder folder = new StringBuilder(name).append('=');
            for (char next : value.toCharArray()) {
                if (next < ' ' || next == 0x7F || "\"#%'*/:=?\\{[]^".indexOf(next) >= 0) {
                    folder.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) next));
                } else {
                    folder.append(next);
                }
            }
            if (folder.toString().getBytes(UTF_8).length > FOLDER_BYTES) {
                throw new BadDataException("the " + name + " in the file's key is too long for a partition's folder");
            }
            path.append(folder).append('/');
        });
        return path.toString();
    }
}
