package dev.sluice.cobol;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Tells the user what the import has chosen, and what it has left to them. */
final class ImportNotes {
    private ImportNotes() {}

    static List<String> of(Copybook copybook, FieldTypes types) {
        List<String> notes = new ArrayList<>();
        for (Redefinition choice : copybook.redefinitions.values()) {
            if (choice.live().stream().anyMatch(copybook::isLive)) {
                describe(choice, notes);
            }
        }
        List<DataItem> fields =
                copybook.root.namedFields().filter(copybook::isLive).toList();
        fields.forEach(
                field -> types.undecoded(field).ifPresent(why -> notes.add(field + " is kept as bytes: " + why + ".")));
        if (types.floats() != null
                && fields.stream()
                        .anyMatch(field -> field.usage.isFloating()
                                && types.undecoded(field).isEmpty())) {
            notes.add("COMP-1 and COMP-2 are read as " + types.floats() + " floating point.");
        }
        fields.stream()
                .filter(field -> field.synchronize && copybook.moves(field))
                .findFirst()
                .ifPresent(field ->
                        notes.add(field + " has SYNC after DEPENDING ON. Its slack bytes are those of a full record."));
        return notes;
    }

    private static void describe(Redefinition choice, List<String> notes) {
        List<DataItem> left = choice.original.alternatives.stream()
                .filter(item -> !choice.live().contains(item)
                        && item.namedFields().findAny().isPresent())
                .toList();
        if (!left.isEmpty()) {
            notes.add("Left out, as another view of the bytes of " + list(choice.live()) + ": " + list(left) + ".");
        }
        if (choice.kept != null) {
            return;
        } else if (choice.selector == null) {
            notes.add("Choose the field that tells these apart: " + list(choice.branches) + ".");
            return;
        }
        notes.add("In the sample, " + choice.selector.field() + " decides: "
                + choice.values.entrySet().stream()
                        .map(branch ->
                                String.join(
                                                " or ",
                                                branch.getValue().stream()
                                                        .map(value -> "'" + value + "'")
                                                        .toList()) + " for " + branch.getKey().name)
                        .collect(Collectors.joining(", "))
                + ". Check this; other values are rejected.");
        List<DataItem> others = choice.branches.stream()
                .filter(branch -> !choice.values.containsKey(branch))
                .toList();
        if (choice.incomplete) {
            notes.add("It also has values there that suit no one alternative"
                    + (others.isEmpty() ? "." : ". Choose those for " + list(others) + "."));
        } else if (!others.isEmpty()) {
            notes.add("Not in the sample, and so commented out: " + list(others) + ".");
        }
    }

    private static String list(List<DataItem> items) {
        return items.stream().map(DataItem::toString).collect(Collectors.joining(", "));
    }
}
