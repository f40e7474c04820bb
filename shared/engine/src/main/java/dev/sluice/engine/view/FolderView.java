package dev.sluice.engine.view;

import dev.sluice.core.plan.Names;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import dev.sluice.engine.fault.Phrases;
import dev.sluice.formats.csv.CsvEncoder;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * DuckDB's query for the objects of one table or error table, with today's columns and types.
 *
 * @param folder its address, with the final slash
 * @param pattern a glob for folders that includes this one and, unlike it perhaps, has objects: DuckDB refuses a glob that
 *     matches nothing. Null if the feed has no objects at all
 * @param rebuildRecord the address of the object that exists while the feed's rebuild is unfinished
 * @param guarded whether CSV has an apostrophe before text that a spreadsheet would run
 */
record FolderView(
        String folder,
        @Nullable String pattern,
        List<Field> fields,
        List<Field> partitions,
        boolean parquet,
        String rebuildRecord,
        SchemaCheck schemaCheck,
        boolean guarded) {
    private static final String PARQUET_OBJECTS = "**/*.parquet";

    /** Both {@code .csv} and {@code .csv.gz}, since a glob has no alternatives. */
    private static final String CSV_OBJECTS = "**/*[vz]";

    static final String ADVICE =
            ". Finish the rebuild with sluice replay, or create the views again with sluice describe.";

    private static final String INEXACT_TYPES =
            "SELECT file_name || ' has ' || name || ' as ' || type || ', and this view as ' || column_type || '"
                    + ADVICE + "'"
                    + "\n    FROM stored JOIN (DESCRIBE FROM objects) ON lower(name) = lower(column_name)"
                    + "\n    WHERE NOT sluice_is_exact(type, column_type)";

    /**
     * What the Parquet queries call. A cast that overflows fails by itself, so a number is read exactly unless it has more
     * decimal places than the view. The rows of {@code parquet_schema} list a list's type two levels below its name.
     */
    static final String MACROS = """
            CREATE OR REPLACE MACRO sluice_scale(type) AS CASE
              WHEN rtrim(type, '[]') IN ('INTEGER', 'BIGINT') THEN 0
              ELSE try_cast(regexp_extract(type, ',(\\d+)', 1) AS INTEGER) END;

            CREATE OR REPLACE MACRO sluice_is_exact(stored, wanted) AS stored = wanted
              OR (ends_with(stored, ']') = ends_with(wanted, ']') AND (
                coalesce(sluice_scale(stored) <= sluice_scale(wanted), false)
                OR rtrim(stored, '[]') || '>' || rtrim(wanted, '[]') IN ('INTEGER>DOUBLE', 'FLOAT>DOUBLE', 'DATE>TIMESTAMP')));

            CREATE OR REPLACE MACRO sluice_stored_types(pattern) AS TABLE
              SELECT file_name, name, coalesce(duckdb_type, lead(duckdb_type, 2) OVER columns || '[]') AS type
              FROM parquet_schema(pattern)
              WINDOW columns AS (PARTITION BY file_name ORDER BY column_id)
              QUALIFY column_id > 0 AND repetition_type <> 'REPEATED' AND lag(repetition_type) OVER columns IS DISTINCT FROM 'REPEATED';""";

    /** Text as a glob that matches only itself. */
    static String literally(String path) {
        return path.replaceAll("[*?\\[]", "[$0]");
    }

    /** A query without rows, which fails once an object matches the glob. */
    static String withoutObjects(Stream<Field> columns, String glob) {
        return nulls(columns)
                + "\nFROM glob(" + SqlText.string(glob)
                + ")"
                + "\nWHERE error(file || ' is newer than this view, which was made before the feed had rows. Create the views again with sluice describe.')";
    }

    /** A query without rows, given a condition that is false unless it fails the query. */
    static String nothing(Stream<Field> columns, String condition) {
        return nulls(columns) + "\nWHERE " + condition;
    }

    /** A query with the view's columns that always fails. */
    String failing(String message) {
        return nothing(all(), "error(" + SqlText.string(message) + ")");
    }

    private static String nulls(Stream<Field> columns) {
        return "SELECT "
                + select(columns.map(field -> "NULL::" + type(field) + " AS " + SqlText.visibleName(field.name())));
    }

    String query() {
        if (pattern == null) {
            return withoutObjects(all(), literally(folder) + (parquet ? PARQUET_OBJECTS : CSV_OBJECTS)) + "\nUNION ALL "
                    + nothing(all(), "NOT " + noUnfinishedRebuild(rebuildRecord));
        }
        String file = unusedName("_sluice_object_key");
        String objects = SqlText.string(pattern + (parquet ? PARQUET_OBJECTS : CSV_OBJECTS));
        String options = "(" + objects + ", filename = '" + file + "', hive_partitioning = false, ";
        Stream<String> partitionColumns = partitions.stream().map(field -> partition(field, file));
        String otherFormat = "SELECT file || ' has another format than this view" + ADVICE + "' FROM glob("
                + SqlText.string(literally(folder) + (parquet ? CSV_OBJECTS : PARQUET_OBJECTS)) + ")";
        if (!parquet) {
            String absent = fields.stream()
                    .map(field -> "NULL::VARCHAR AS " + SqlText.visibleName(headerText(field)))
                    .collect(Collectors.joining(", "));
            return "SELECT " + select(Stream.concat(fields.stream().map(this::fromText), partitionColumns))
                    + "\nFROM (\n  FROM read_csv" + options
                    + "union_by_name = true, header = true, all_varchar = true, skip = 0,"
                    + " delim = ',', quote = '\"', escape = '\"', new_line = '\\r\\n', comment = '', allow_quoted_nulls = false)"
                    + "\n  WHERE " + inFolder(file)
                    + "\n  UNION ALL BY NAME (SELECT " + absent + " LIMIT 0)) AS " + unusedName("_row") + "\nWHERE "
                    + noneOf(
                            unfinishedRebuild(rebuildRecord),
                            otherFormat,
                            schemaCheck.changedColumns(true),
                            renamedColumns(schemaCheck.names()));
        }
        String schema = fields.stream()
                .map(field -> "\n  %s: {name: %s, type: '%s', default_value: NULL}"
                        .formatted(
                                SqlText.string(field.name()),
                                SqlText.string(Phrases.visible(field.name())),
                                type(field)))
                .collect(Collectors.joining(","));
        return "WITH objects AS (FROM read_parquet" + options + "schema = MAP {" + schema + "})),"
                + "\nstored AS MATERIALIZED (FROM sluice_stored_types(" + objects + ") WHERE " + inFolder("file_name")
                + ")"
                + "\nSELECT "
                + Stream.concat(Stream.of("* EXCLUDE (" + file + ")"), partitionColumns)
                        .collect(Collectors.joining(",\n  "))
                + "\nFROM objects\nWHERE " + inFolder(file) + "\n  AND "
                + noneOf(
                        unfinishedRebuild(rebuildRecord),
                        otherFormat,
                        schemaCheck.changedColumns(false),
                        renamedColumns("stored"),
                        INEXACT_TYPES);
    }

    /**
     * A condition that is true unless one of these queries gives a row, whose text is then the error. DuckDB plans one union much
     * faster than a subquery for each, which counts where a wide view joins many tables.
     */
    private static String noneOf(String... problems) {
        return "(SELECT count(error(message)) FROM (\n    " + String.join("\n  UNION ALL\n    ", problems)
                + ") AS problems(message)) = 0";
    }

    /** After a renaming, the view has a column that no object has, and the objects have one that the view lacks. */
    private String renamedColumns(String storedNames) {
        String names =
                fields.stream().map(field -> SqlText.string(field.name())).collect(Collectors.joining(", ", "[", "]"));
        return "SELECT " + SqlText.string(folder + " has other column names than this view" + ADVICE)
                + "\n    FROM (SELECT list(DISTINCT name) AS found, " + names + " AS wanted FROM " + storedNames + ")"
                + "\n    WHERE NOT list_has_all(found, wanted) AND NOT list_has_all(wanted, found)";
    }

    /** SQL for a glob that matches one object or none. It needs a wildcard, or DuckDB takes an object in a bucket to exist. */
    static String ifPresent(String address) {
        return SqlText.string(literally(address).replaceFirst(".$", "[$0]"));
    }

    static String noUnfinishedRebuild(String rebuildRecord) {
        return noneOf(unfinishedRebuild(rebuildRecord));
    }

    private static String unfinishedRebuild(String rebuildRecord) {
        return "SELECT 'The rebuild of this feed is unfinished, so the answer could be wrong. Wait for it, or finish it"
                + " with sluice replay. To query anyway: SET VARIABLE sluice_allow_unfinished = true'"
                + "\n    FROM glob(" + ifPresent(rebuildRecord)
                + ") WHERE getvariable('sluice_allow_unfinished') IS NOT TRUE";
    }

    private String unusedName(String name) {
        return new Names(all().map(Field::name).toList()).take(name);
    }

    private Stream<Field> all() {
        return Stream.concat(fields.stream(), partitions.stream());
    }

    private static String select(Stream<String> columns) {
        return columns.collect(Collectors.joining(",\n  ", "\n  ", ""));
    }

    private String inFolder(String file) {
        return "starts_with(" + slashed(file) + ", " + SqlText.string(folder) + ")";
    }

    /** On Windows, DuckDB reports paths with backslashes. */
    private static String slashed(String file) {
        return "replace(" + file + ", '\\', '/')";
    }

    /** DuckDB's own reading of partitions guesses their types, takes the text NULL for null, and looks above the lake too. */
    private String partition(Field field, String file) {
        String rest = "substr(" + slashed(file) + ", " + folder.codePointCount(0, folder.length()) + ")";
        String start = SqlText.string("/" + field.name() + "=");
        return "CASE WHEN contains(" + rest + ", " + start + ") THEN url_decode(split_part(split_part(" + rest + ", "
                + start + ", 2), '/', 1))::" + type(field) + " ELSE error(" + file
                + " || ' has other partitions than this view" + ADVICE + "') END AS "
                + SqlText.visibleName(field.name());
    }

    /** A column's name as DuckDB reads it from a CSV header. */
    private String headerText(Field field) {
        boolean marked = guarded && CsvEncoder.startsLikeFormula(field.name().charAt(0));
        return ((marked ? "'" : "") + field.name()).strip();
    }

    /** SQL for a CSV column's text. A name with control characters cannot be printed, so it is looked up as a string. */
    private String header(Field field) {
        String name = headerText(field);
        return Phrases.visible(name).equals(name)
                ? SqlText.name(name)
                : unusedName("_row") + "[" + SqlText.string(name) + "]";
    }

    private String fromText(Field field) {
        String text = header(field);
        ColumnType type = field.type();
        String value = switch (type.kind()) {
            case STRING, TIME ->
                field.repeated()
                        ? text + "::JSON::VARCHAR[]"
                        : guarded ? "regexp_replace(" + text + ", '^''', '')" : text;
            case BYTES ->
                field.repeated()
                        ? "[from_base64(item) FOR item IN " + text + "::JSON::VARCHAR[]]"
                        : "from_base64(ltrim(" + text + ", ''''))";
            case INT, LONG, DECIMAL -> checkedCast(field, "\\.\\d{" + type.scale() + "}\\d*[1-9]|\\dE");
            case DATE -> checkedCast(field, "T");
            case BOOLEAN, FLOAT, DOUBLE, TIMESTAMP, INSTANT -> text + "::" + type(field);
        };
        return value + " AS " + SqlText.visibleName(field.name());
    }

    /** DuckDB would round text that is finer than the type. */
    private String checkedCast(Field field, String tooFine) {
        return "CASE WHEN regexp_matches(" + header(field) + ", '" + tooFine + "') THEN error("
                + SqlText.string(field.name() + " has a value that is finer than this view's " + type(field) + ADVICE)
                + ") ELSE " + header(field) + "::" + type(field) + " END";
    }

    static String type(Field field) {
        ColumnType type = field.type();
        String name = switch (type.kind()) {
            case STRING, TIME -> "VARCHAR";
            case INT -> "INTEGER";
            case LONG -> "BIGINT";
            case INSTANT -> "TIMESTAMPTZ";
            case BYTES -> "BLOB";
            case BOOLEAN, FLOAT, DOUBLE, DECIMAL, DATE, TIMESTAMP ->
                type.toString().toUpperCase(Locale.ROOT);
        };
        return field.repeated() ? name + "[]" : name;
    }
}
