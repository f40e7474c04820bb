package dev.sluice.core.feed;

import static dev.sluice.core.feed.Requirement.BOOLEAN;
import static dev.sluice.core.feed.Requirement.DATE;
import static dev.sluice.core.feed.Requirement.DEFINED_COLUMN;
import static dev.sluice.core.feed.Requirement.DEFINED_OR_XML_COLUMN;
import static dev.sluice.core.feed.Requirement.DELIMITED;
import static dev.sluice.core.feed.Requirement.FIXED;
import static dev.sluice.core.feed.Requirement.FLAT;
import static dev.sluice.core.feed.Requirement.FOUND_BY_NAME;
import static dev.sluice.core.feed.Requirement.GROWING;
import static dev.sluice.core.feed.Requirement.HEADER_NAMES;
import static dev.sluice.core.feed.Requirement.INSTANT;
import static dev.sluice.core.feed.Requirement.NAMED_FIELDS;
import static dev.sluice.core.feed.Requirement.NAMED_TABLES;
import static dev.sluice.core.feed.Requirement.NO_RECORD_TYPES;
import static dev.sluice.core.feed.Requirement.NUMBER;
import static dev.sluice.core.feed.Requirement.NUMBER_OR_TIME;
import static dev.sluice.core.feed.Requirement.ONE_SOURCE_OR_NAMED;
import static dev.sluice.core.feed.Requirement.OWN_FORMS;
import static dev.sluice.core.feed.Requirement.OWN_FORMS_OR_FORMAT;
import static dev.sluice.core.feed.Requirement.ROW_FIELD;
import static dev.sluice.core.feed.Requirement.SHEETS;
import static dev.sluice.core.feed.Requirement.SINGLE_TEXT;
import static dev.sluice.core.feed.Requirement.SIZED;
import static dev.sluice.core.feed.Requirement.SKIPPED_ROWS;
import static dev.sluice.core.feed.Requirement.TABLES;
import static dev.sluice.core.feed.Requirement.TABLE_COLUMN;
import static dev.sluice.core.feed.Requirement.TEXT;
import static dev.sluice.core.feed.Requirement.TIME;
import static dev.sluice.core.feed.Requirement.TIME_WITH_FORMAT;
import static dev.sluice.core.feed.Requirement.XML;
import static dev.sluice.core.feed.Requirement.XML_TABLES;
import static dev.sluice.core.feed.Requirement.ZERO;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What each setting needs in order to have an effect. A setting is known by the key that holds it and its own, as in
 * {@code columns.width}. Every setting has a line here, even one that needs nothing; a test sees to that.
 */
public final class SettingScopes {
    private static final Map<String, List<Requirement>> NEEDS = new Table()
            .section("")
            .put("match xml entries delimited fixed split encoding readTimeout maxDecompressedBytes maxRejects output")
            .put("json delivery members allowRepeatedMembers archive")
            .put("duplicates lookups allowShrink orderBy key deletedWhen", TABLES)
            .put("partitionBy names sourceColumn defaultLength errors onError onTruncation", TABLES)
            .put("load", TABLES)
            .put("parse", TABLES, OWN_FORMS)
            .put("locale", TABLES, OWN_FORMS_OR_FORMAT)
            .put(
                    "format firstYear lastYear timeZone decimalMark groupingMark currency plusSign impliedDecimals",
                    TABLES)
            .put("trueWords falseWords nullWords trim retainNulls exact storage", TABLES)
            .put("unknown", TABLES, NAMED_FIELDS)
            .put("evolve", TABLES, GROWING)
            .put("columns", TABLES, NO_RECORD_TYPES)
            .put("tables", TABLES, NAMED_TABLES)
            .put("emptyAsNull records guess", FLAT)
            .put("expect")
            .put("excel", SHEETS)
            .section("excel")
            .put("sheet")
            .section("expect")
            .put("every by from days timeZone")
            .section("xml")
            .put("namespaceVersions")
            .put("schema tables root schemaTexts additions validate cleanse honorDTD ignoreDTD")
            .section("additions")
            .put("table path column type markup childTable")
            .put("keyColumn takes")
            .section("fields")
            .put("path table keyColumn column type takes")
            .section("json")
            .put("layout fields additions")
            .section("entries")
            .put("groupTags removePrefix ignoreAttributes namespaceAware schema validate cleanse honorDTD ignoreDTD")
            .section("delimited")
            .put("delimiter quote escape multiline header skipRows skipAfterHeader skipFooter rowDelimiter")
            .put("escapeUnquoted skipSpaces headerRowDelimiter comment emptyRows shortRows longRows")
            .put("bind", HEADER_NAMES)
            .section("fixed")
            .put("raggedRight unit recordLength pad align header skipRows skipAfterHeader skipFooter rowDelimiter")
            .put("comment emptyRows shortRows longRows")
            .put("rdw bdw derivedLength")
            .put("headerRowDelimiter", SKIPPED_ROWS)
            .section("rdw")
            .put("layout countsItself")
            .section("bdw")
            .put("layout countsItself")
            .section("split")
            .put("rootNode carry maxSubJobs format batchJobs maxBatchBytes maxBatchBytesJSON encoding")
            .put("validate cleanse honorDTD ignoreDTD branches")
            .section("branches")
            .put("event queue pipeline tags")
            .section("records")
            .put("when table parent skip columns totals")
            .put("width occurs", FIXED)
            .section("occurs")
            .put("start times dependingOn padded when")
            .section("when")
            .put("column width storage", FIXED)
            .put("start equals")
            .put("field", DELIMITED)
            .section("deletedWhen")
            .put("column equals")
            .section("totals")
            .put("column count sum when lastDigits")
            .section("output")
            .put("format compression deltas")
            .section("tables")
            .put("name drop columns key deletedWhen onError onTruncation maxRejects errors")
            .put("select", XML_TABLES)
            .section("archive")
            .put("members encoding delimited fixed columns")
            .section("load")
            .put("connection schema tables adopt")
            .section("errors")
            .put("columns")
            .section("title")
            .put("line pattern")
            .put("field", DELIMITED)
            .section("columns")
            .put("name type exact storage inferred")
            .put("from", ONE_SOURCE_OR_NAMED)
            .put("onError onTruncation", TABLE_COLUMN, ROW_FIELD)
            .put("notNull pattern oneOf", TABLE_COLUMN, ROW_FIELD)
            .put("min max", TABLE_COLUMN, ROW_FIELD, NUMBER_OR_TIME)
            .put("mask", TABLE_COLUMN, DEFINED_OR_XML_COLUMN, ROW_FIELD)
            .put("repeated", TABLE_COLUMN, XML)
            .put("drop", TABLE_COLUMN, DEFINED_OR_XML_COLUMN)
            .put("required", TABLE_COLUMN, DEFINED_OR_XML_COLUMN, FOUND_BY_NAME)
            .put("optional", FLAT, DEFINED_COLUMN, FOUND_BY_NAME)
            .put("title", FLAT, DEFINED_COLUMN)
            .put("start width pad align when lengthColumn padded", FIXED, DEFINED_COLUMN, ROW_FIELD)
            .put("field", DELIMITED, DEFINED_COLUMN, ROW_FIELD)
            .put("delimiter quoted", DELIMITED, NO_RECORD_TYPES, DEFINED_COLUMN, ROW_FIELD)
            .put("length", SIZED)
            .put("trim", TEXT)
            .put("nullWords", SINGLE_TEXT)
            .put("retainNulls", ZERO)
            .put("trueWords falseWords", BOOLEAN)
            .put("decimalMark groupingMark currency plusSign impliedDecimals", NUMBER)
            .put("parse", NUMBER_OR_TIME)
            .put("locale", NUMBER_OR_TIME, TIME_WITH_FORMAT)
            .put("format", TIME)
            .put("firstYear lastYear", DATE)
            .put("timeZone", INSTANT)
            .build();

    /**
     * Values that are accepted anywhere. Most ask for what happens anyway. {@code sluice import} writes {@code parse: fast}
     * on columns of any type, and the feeds that it has written must keep working.
     */
    private static final Set<String> HARMLESS = Set.of(
            ".evolve: none",
            "delimited.bind: position",
            "tables.select: false",
            "columns.repeated: false",
            "columns.required: false",
            "columns.optional: false",
            "columns.drop: false",
            "columns.notNull: false",
            "columns.retainNulls: true",
            "columns.trim: true",
            "columns.parse: fast");

    private SettingScopes() {}

    /** Every setting that has a line. */
    public static Set<String> settings() {
        return Set.copyOf(NEEDS.keySet());
    }

    static List<Requirement> of(String setting, String value) {
        return HARMLESS.contains(setting + ": " + value) ? List.of() : NEEDS.getOrDefault(setting, List.of());
    }

    private static final class Table {
        private final Map<String, List<Requirement>> needs = new HashMap<>();
        private String section = "";

        Map<String, List<Requirement>> build() {
            return Map.copyOf(needs);
        }

        Table section(String key) {
            section = key;
            return this;
        }

        Table put(String keys, Requirement... requirements) {
            for (String key : keys.split(" ")) {
                needs.put(section + "." + key, List.of(requirements));
            }
            return this;
        }
    }
}
