package dev.sluice.engine.schema;

import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import dev.sluice.core.schema.Widening;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Columns as a schema record stores them: by name, with types such as {@code list of long}. */
public final class StoredTypes {
    private static final String LIST = "list of ";

    private StoredTypes() {}

    public static Map<String, String> of(List<Field> fields) {
        Map<String, String> types = new LinkedHashMap<>();
        fields.forEach(field -> types.put(field.name(), (field.repeated() ? LIST : "") + field.type()));
        return types;
    }

    static List<Field> fields(Map<String, String> types) {
        return types.entrySet().stream()
                .map(column -> field(column.getKey(), column.getValue()))
                .toList();
    }

    /** Whether the second type holds every value of the first. */
    static boolean isLossless(String from, String to) {
        Field before = field("", from);
        Field after = field("", to);
        return before.repeated() == after.repeated() && Widening.isLossless(before.type(), after.type());
    }

    private static Field field(String name, String type) {
        boolean repeated = type.startsWith(LIST);
        return new Field(name, ColumnType.parse(repeated ? type.substring(LIST.length()) : type), repeated);
    }
}
