package dev.sluice.engine.receipt;

import dev.sluice.core.convert.RowLayout;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How a source was read, as far as a rebuild from its results needs to know. It holds no cell's value.
 *
 * @param columns for each table that has objects, hashes of each column's name, type, origin and value format
 * @param dropped the columns and tables that the feed dropped
 * @param selected for each table with {@code select}, the only columns that were kept, all by the source's names. Null if there was
 *     no such table
 * @param layouts those of its flat files, if it has rejects or is spelled another way than the feed says
 * @param masks by table, how each masked column was masked. Null if none was
 * @param renamed for each table that the feed renamed, the name that it would otherwise have. Null if there was none
 * @param appended by table, how many of its last rows were rejects once, and so are not stored where the file had them. Null if
 *     there are none
 * @param members how many files or sheets were read from it. Null if its first receipt did not say
 */
public record Provenance(
        Map<String, String> columns,
        List<Dropped> dropped,
        @Nullable Map<String, List<String>> selected,
        List<RowLayout> layouts,
        @Nullable Map<String, Map<String, String>> masks,
        @Nullable Map<String, String> renamed,
        @Nullable Map<String, Long> appended,
        @Nullable Long members) {
    /** Says nothing, as a receipt of format 1 does. */
    public static final Provenance UNKNOWN =
            new Provenance(Map.of(), List.of(), null, List.of(), null, null, null, null);

    /**
     * Both names are those that the source gives.
     *
     * @param column null for the whole table
     */
    public record Dropped(String table, @Nullable String column) {}

    public Provenance {
        selected = selected == null || selected.isEmpty() ? null : selected;
        masks = masks == null || masks.isEmpty() ? null : masks;
        renamed = renamed == null || renamed.isEmpty() ? null : renamed;
        appended = appended == null || appended.isEmpty() ? null : appended;
    }

    public Provenance with(List<RowLayout> newLayouts) {
        return new Provenance(columns, dropped, selected, newLayouts, masks, renamed, appended, members);
    }

    public Provenance withAppended(Map<String, Long> rows) {
        return new Provenance(columns, dropped, selected, layouts, masks, renamed, rows, members);
    }

    /** Only what says which columns were masked and dropped. */
    public Provenance ofHiddenColumns() {
        Map<String, String> ofMaskedTables = new TreeMap<>(columns);
        ofMaskedTables.keySet().removeIf(table -> masksOf(table).isEmpty());
        return new Provenance(ofMaskedTables, dropped, selected, List.of(), masks, renamed, null, null);
    }

    /** For each table with {@code select}, the columns that were kept. */
    public Map<String, List<String>> selections() {
        return selected == null ? Map.of() : selected;
    }

    long appendedTo(String table) {
        return appended == null ? 0 : appended.getOrDefault(table, 0L);
    }

    /** The name that a table has from its source, by which it is known in every version of the feed. */
    public String originalName(String table) {
        return renamed == null ? table : renamed.getOrDefault(table, table);
    }

    /** How each masked column of a table was masked, by its name. */
    public Map<String, String> masksOf(String table) {
        return masks == null ? Map.of() : masks.getOrDefault(table, Map.of());
    }
}
