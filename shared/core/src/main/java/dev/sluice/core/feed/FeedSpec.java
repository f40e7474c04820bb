package dev.sluice.core.feed;

import dev.sluice.core.tree.Doc;
import dev.sluice.core.tree.Position;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A feed's settings as written, with what was inferred filled in. Null means left out. */
public record FeedSpec(
        Position position,
        RoutingSpec routing,
        KeySpec keyed,
        @Doc("Read XML into linked tables.") @Nullable XmlSpec xml,

        @Doc("Read XML into one row per group tag.") @Nullable
        EntriesSpec entries,

        @Doc("Read JSON into linked tables.") @Nullable JsonSpec json,
        @Doc("Read a delimited file.") @Nullable DelimitedSpec delimited,

        @Doc("Read a fixed-width or ragged-right file.") @Nullable
        FixedSpec fixed,

        @Doc("Send XML records to queues.") @Nullable SplitSpec split,
        FlatSpec flat,
        InputSpec input,
        ValueFormat spelling,
        Dispositions dispositions,

        @Doc("What to do with elements, attributes and columns that the feed lacks. Default: rescue.") @Nullable
        Unknown unknown,

        @Doc(
                "What the feed takes in by itself: none, new columns and tables, or also wider numeric types. Default: columns if the schema is inferred, the output is not CSV and unknown is not set; else none.")
        @Nullable
        Evolve evolve,

        @Doc("Fail the file if a table has more rejects than this count or percentage.") @Nullable
        RejectLimit maxRejects,

        @Doc("When files are due, so that status can tell that the feed is late.") @Nullable
        ExpectSpec expect,

        @Doc("The format and compression of what is written.") @Nullable
        OutputSpec output,

        @Doc(
                "Have the stage function load the tables into a database when a file completes. sluice load uses its schema and tables too.")
        @Nullable
        LoadSpec load,

        @Doc("source keeps the source's names; snake gives lower_snake_case.") @Nullable
        Naming names,

        @Doc("The name of the column that holds the file's address, or false for none. Default: _source.") @Nullable
        String sourceColumn,

        @Doc("The length of text columns that have none of their own. Default: no limit.") @Nullable
        Integer defaultLength,

        @Doc("The columns of a feed with one table.") List<ColumnSpec> columns,

        @Doc("Types and lengths for the error object of a feed with one table.") @Nullable
        ErrorsSpec errors,

        @Doc("Settings for tables, by the name that the source gives them.")
        Map<String, TableSpec> tables,

        @Doc("A table for each shape of flat file in a zip or tar archive, by the table's name. Default: inferred.")
        Map<String, MemberSpec> archive) {

    public enum Unknown {
        RESCUE,
        IGNORE,
        FAIL
    }

    public enum Naming {
        SOURCE,
        SNAKE
    }

    public FeedSpec {
        if (split != null && (routing.duplicates() != null || routing.allowShrink())) {
            throw new IllegalArgumentException(
                    "'duplicates' and 'allowShrink' do not apply to split, which holds no file; remove them");
        }
        if (unknown != null && unknown != Unknown.RESCUE && evolve != null && evolve != Evolve.NONE) {
            throw new IllegalArgumentException(
                    "'evolve' adds what the feed lacks, and 'unknown' says to ignore or refuse it; remove one");
        }
        if (output != null && output.isIceberg() && split != null) {
            throw new IllegalArgumentException(
                    "split writes no tables, so its output cannot be iceberg; remove the 'format'");
        }
        if (output != null
                && output.isIceberg()
                && sourceColumn != null
                && !sourceColumn.equals("_source")
                && !sourceColumn.equalsIgnoreCase("true")) {
            throw new IllegalArgumentException(
                    "an Iceberg table needs the column _source, by which a file's rows are replaced; remove 'sourceColumn'");
        }
        boolean ordered = routing.takesSnapshots() || hasKey(keyed, tables);
        if (split != null && routing.takesSnapshots()) {
            throw new IllegalArgumentException(
                    "'delivery: snapshot' does not apply to split, which cannot take back messages; remove it");
        }
        if (routing.orderBy() != null && !ordered) {
            throw new IllegalArgumentException(
                    "'orderBy' needs 'delivery: snapshot' or a 'key'; add one, or remove it");
        }
        if (routing.duplicates() == RoutingSpec.Duplicates.HOLD && ordered) {
            throw new IllegalArgumentException(
                    "'duplicates: hold' does not apply to snapshots or keys, where a copy is held only if its rows would count twice; remove it");
        }
        if (!routing.lookups().isEmpty()
                && (routing.takesSnapshots() || routing.duplicates() == RoutingSpec.Duplicates.KEEP)) {
            throw new IllegalArgumentException(
                    "'lookups' does not apply to snapshots or 'duplicates: keep', where any member may repeat; remove it");
        }
        if (defaultLength != null && defaultLength < 1) {
            throw new IllegalArgumentException("'defaultLength' must be 1 or more");
        }
    }

    /** Whether the feed or any of its tables has a {@code key}. */
    public boolean hasKey() {
        return hasKey(keyed, tables);
    }

    private static boolean hasKey(KeySpec own, Map<String, TableSpec> tables) {
        boolean found = own.isSet();
        for (TableSpec table : tables.values()) {
            found |= table.keyed().isSet();
        }
        return found;
    }

    /** Whether newer files take the place of older ones, wholly or row by row. */
    public boolean ordersFiles() {
        return routing.takesSnapshots() || hasKey();
    }

    /** With keys, only a copy of rows that they do not cover is held. */
    public boolean holdsDuplicates() {
        return routing.duplicates() != RoutingSpec.Duplicates.KEEP && !routing.takesSnapshots();
    }

    /** Whether inference has to find the columns, or the type of one. */
    public boolean leavesTypesOpen() {
        return columns.isEmpty() || columns.stream().anyMatch(FeedMerger::isOpen);
    }

    /** Whether the tables come from a nested document's structure, so that the feed's columns only amend them. */
    public boolean hasLinkedTables() {
        return xml != null || json != null;
    }

    public Unknown unknownOrDefault() {
        return unknown == null ? Unknown.RESCUE : unknown;
    }

    public OutputSpec outputOrDefault() {
        return output == null ? new OutputSpec(null, null, null) : output;
    }

    /** Whether inference chooses the type of the column that has this name in the source. */
    public boolean infersTypeOf(String sourceName) {
        return columns.isEmpty()
                || columns.stream()
                        .anyMatch(column -> FeedMerger.isOpen(column)
                                && column.sourceNames().contains(sourceName));
    }

    /** Whether the feed drops or masks anything. Text from the file that could hold such a value must not be kept. */
    public boolean hidesValues() {
        return tables.values().stream().anyMatch(table -> table.drop() || table.select())
                || listedColumns().anyMatch(ColumnSpec::isHidden);
    }

    public boolean masksValues() {
        return listedColumns().anyMatch(column -> column.mask() != null);
    }

    /** The columns that the feed, its tables and its record types list. */
    public Stream<ColumnSpec> listedColumns() {
        return Stream.of(
                        columns.stream(),
                        tables.values().stream().flatMap(table -> table.columns().stream()),
                        archive.values().stream().flatMap(table -> table.columns().stream()),
                        flat.records().stream().flatMap(type -> type.columns().stream()))
                .flatMap(listed -> listed);
    }

    /** The settings of a table, which are empty if the feed gives none. */
    public TableSpec table(String sourceName) {
        return tables.getOrDefault(sourceName, TableSpec.NONE);
    }
}
