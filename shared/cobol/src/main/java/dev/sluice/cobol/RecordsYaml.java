package dev.sluice.cobol;

import dev.sluice.core.feed.PaddingSpec;
import dev.sluice.core.tree.RecordBinder;
import dev.sluice.engine.authoring.FeedText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Prints a feed's {@code records}, with a line for each column. Branches that the sample lacks are comments. */
final class RecordsYaml {
    private static final String CHOOSE = Question.COLUMN.placeholder;

    private final Copybook copybook;
    private final RecordFormat format;
    private final FieldTypes types;
    private final StringBuilder text = new StringBuilder("records:\n");

    private RecordsYaml(Copybook copybook, RecordFormat format, FieldTypes types) {
        this.copybook = copybook;
        this.format = format;
        this.types = types;
    }

    static String of(Copybook copybook, RecordFormat format, FieldTypes types) {
        RecordsYaml yaml = new RecordsYaml(copybook, format, types);
        CopybookTables.of(copybook).forEach(yaml::table);
        return yaml.text.toString();
    }

    private void table(CopybookTable table) {
        boolean off = Stream.iterate(table, Objects::nonNull, inner -> inner.parent)
                .anyMatch(above -> isUnseen(above.branches));
        line(off, "  - table: ", table.name);
        if (table.parent != null) {
            line(off, "    parent: ", table.parent.name);
            line(off, "    occurs: ", occurs(table, table.parent));
        } else if (!table.branches.isEmpty()) {
            line(off, "    when: ", tests(table.branches, table));
        }
        line(off, "    width: ", width(table));
        if (table.fields.values().stream().anyMatch(branches -> off || !isUnseen(branches))) {
            text.append(off ? "#" : "").append("    columns:\n");
        }
        table.fields.forEach(
                (field, branches) -> line(off || isUnseen(branches), "      - ", column(field, branches, table)));
    }

    private static boolean isUnseen(List<CopybookTable.Branch> branches) {
        return branches.stream().anyMatch(CopybookTable.Branch::isUnseen);
    }

    /** Where nothing marks a record's end, a type that ends the record has its own length. */
    private int width(CopybookTable table) {
        boolean own = format.kind() == RecordFormat.Kind.DERIVED
                && table.parent == null
                && !table.branches.isEmpty()
                && table.branches.get(0).choice().end() == copybook.root.size;
        return own ? table.branches.get(0).item().end() : table.item.size;
    }

    private Map<String, Object> occurs(CopybookTable table, CopybookTable parent) {
        Map<String, Object> occurs = new LinkedHashMap<>();
        occurs.put("start", table.item.offset - parent.item.offset + 1);
        occurs.put("times", table.item.times);
        if (table.item.counter != null) {
            occurs.put("dependingOn", Objects.requireNonNullElse(parent.reference(table.item.counter), CHOOSE));
            addPadding(table.item, false, occurs);
        }
        if (!table.branches.isEmpty()) {
            occurs.put("when", tests(table.branches, parent));
        }
        return occurs;
    }

    private Map<String, Object> column(DataItem field, List<CopybookTable.Branch> branches, CopybookTable table) {
        Map<String, Object> column = new LinkedHashMap<>();
        column.put("name", Objects.requireNonNull(table.reference(field)));
        column.put("start", field.offset - table.item.offset + 1);
        column.put("width", field.size);
        column.putAll(types.settings(field));
        if (field.isCountedText()) {
            column.put(
                    "lengthColumn",
                    Objects.requireNonNullElse(table.reference(Objects.requireNonNull(field.counter)), CHOOSE));
            // Leading spaces are kept, since a character's place may have a meaning.
            column.put("align", PaddingSpec.Align.LEFT);
            addPadding(field, true, column);
        } else {
            field.lengthField()
                    .filter(length -> types.undecoded(length).isEmpty())
                    .map(table::reference)
                    .ifPresent(length -> column.put("lengthColumn", length));
        }
        if (!branches.isEmpty()) {
            column.put("when", tests(branches, table));
        }
        return column;
    }

    private void addPadding(DataItem counted, boolean byDefault, Map<String, Object> settings) {
        if (format.padded() == null && copybook.movesFields(counted)) {
            settings.put("padded", Question.PADDING.placeholder);
        } else if (format.isPadded() != byDefault) {
            settings.put("padded", format.isPadded());
        }
    }

    private static Object tests(List<CopybookTable.Branch> branches, CopybookTable table) {
        List<Map<String, Object>> tests =
                branches.stream().map(branch -> test(branch, table)).toList();
        return tests.size() == 1 ? tests.get(0) : tests;
    }

    private static Map<String, Object> test(CopybookTable.Branch branch, CopybookTable table) {
        Map<String, Object> test = new LinkedHashMap<>();
        Selector selector = branch.choice().selector;
        List<String> values = branch.choice().values.get(branch.item());
        if (selector == null || values == null) {
            test.put("column", CHOOSE);
            test.put("equals", "VALUE_FOR_" + branch.item().label());
            return test;
        }
        DataItem field = selector.field();
        String column = table.reference(field);
        boolean asDeclared = selector.storage() == FieldTypes.storage(field);
        if (column != null && asDeclared) {
            test.put("column", column);
        } else {
            test.put("start", field.offset - table.item.offset + 1);
            test.put("width", field.size);
            if (selector.storage() != null) {
                test.put("storage", selector.storage());
            }
        }
        test.put("equals", values.size() == 1 ? values.get(0) : values);
        return test;
    }

    private void line(boolean off, String start, Object value) {
        text.append(off ? "#" : "")
                .append(start)
                .append(FeedText.flow(RecordBinder.toNode(value)))
                .append('\n');
    }
}
