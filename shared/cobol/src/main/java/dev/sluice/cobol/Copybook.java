package dev.sluice.cobol;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A parsed copybook: its items with their places, and its redefinitions. */
final class Copybook {
    final DataItem root;

    /** By their original item, in the copybook's order. */
    final Map<DataItem, Redefinition> redefinitions = new LinkedHashMap<>();

    /** The groups and texts that have DEPENDING ON. */
    final List<DataItem> counted;

    Copybook(DataItem root) {
        this.root = root;
        Offsets.assign(root);
        root.all().filter(item -> item.counter != null).forEach(Copybook::checkCounter);
        CharacterTables.makeText(root);
        counted = root.all().filter(item -> item.counter != null).toList();
        root.all()
                .filter(item -> item.alternatives.size() > 1)
                .forEach(item -> redefinitions.put(item, new Redefinition(item)));
    }

    private static void checkCounter(DataItem group) {
        DataItem counter = Objects.requireNonNull(group.counter);
        if (group.times == 0 || counter.times > 0 || !group.isWithin(counter.repeatedGroup())) {
            throw group.position.fault("DEPENDING ON needs OCCURS, and a field that is not repeated itself");
        }
    }

    /** The redefinitions whose branches hold an item. */
    Stream<Redefinition> around(DataItem item) {
        return item.lineage().map(above -> redefinitions.get(above.original)).filter(Objects::nonNull);
    }

    /** Whether an item lies in no alternative that is left out. */
    boolean isLive(DataItem item) {
        return around(item)
                .allMatch(redefinition -> redefinition.live().stream().anyMatch(item::isWithin));
    }

    /** Whether the place of a field depends on a count. */
    boolean moves(DataItem field) {
        return counted.stream().anyMatch(group -> follows(field, group));
    }

    /** Whether it matters if unused items keep their space: a field follows them, if only in the next item of a group around. */
    boolean hasMovingFields() {
        return counted.stream().anyMatch(this::movesFields);
    }

    boolean movesFields(DataItem counted) {
        return counted.repeatedGroup() != root || root.namedFields().anyMatch(field -> follows(field, counted));
    }

    private boolean follows(DataItem field, DataItem group) {
        return group.end() <= field.offset && !field.isWithin(group) && !excludes(group, field);
    }

    private boolean excludes(DataItem one, DataItem other) {
        return one.lineage()
                .anyMatch(
                        mine -> other.lineage().anyMatch(theirs -> mine != theirs && mine.original == theirs.original));
    }

    /** The redefinition whose branches become record types: the largest among groups that every record has. */
    Optional<Redefinition> recordTypes() {
        return redefinitions.values().stream()
                .filter(choice -> choice.kept == null
                        && choice.branches.stream().anyMatch(branch -> !branch.isField() || branch.level == 1))
                .filter(choice -> choice.original.repeatedGroup() == root
                        && !moves(choice.original)
                        && isLive(choice.branches.get(0)))
                .filter(choice -> around(choice.original).allMatch(outer -> outer == choice || outer.kept != null))
                .filter(choice -> choice.selector == null || !moves(choice.selector.field()))
                .reduce((one, other) ->
                        other.end() - other.original.offset > one.end() - one.original.offset ? other : one);
    }
}
