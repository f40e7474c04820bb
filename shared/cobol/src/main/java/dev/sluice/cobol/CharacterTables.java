package dev.sluice.cobol;

import java.util.Objects;
import java.util.regex.Pattern;

/** Finds the OCCURS that only spell a string a character at a time, and makes text fields of them. */
final class CharacterTables {
    private static final Pattern CHARACTERS = Pattern.compile("(?i)\\b(CH|CHR|CHAR|CHARACTER|BYTE|LETTER)S?\\b");

    private CharacterTables() {}

    /** The items must have their sizes. */
    static void makeText(DataItem root) {
        for (DataItem table : root.all().filter(CharacterTables::isString).toList()) {
            DataItem group = Objects.requireNonNull(table.parent);
            // Programs know such a string by the name of the group that it fills.
            boolean fillsGroup = group.children.size() == 1 && group.times == 0 && group.level > 1 && !group.isFiller();
            DataItem text = fillsGroup ? group : table;
            if (!text.isFiller()) {
                text.picture = table.picture;
                text.counter = table.counter;
                text.size = table.times;
                text.times = 0;
                text.children.clear();
            }
        }
    }

    /** Its length varies, or it is named as the characters of some text. With a level 88, each character is a code. */
    private static boolean isString(DataItem table) {
        return table.times > 0
                && table.size == 1
                && table.isText()
                && !table.hasConditions()
                && (table.counter != null || CHARACTERS.matcher(table.name).find() && sharesBytesWithText(table));
    }

    private static boolean sharesBytesWithText(DataItem table) {
        return table.lineage()
                .takeWhile(item -> item == table || item.children.size() == 1 && item.times == 0)
                .flatMap(item -> item.original.alternatives.stream())
                .anyMatch(other -> other.isText() && other.times == 0 && !other.isFiller());
    }
}
