package dev.sluice.cobol;

import dev.sluice.core.tree.Position;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One entry of a copybook: a field, or a group of entries. {@link EntryParser} and {@link Offsets} fill it in. */
final class DataItem {
    static final String FILLER = "FILLER";

    private static final int VARCHAR_LEVEL = 49;

    final int level;
    final String name;
    final Position position;
    final List<DataItem> children = new ArrayList<>();

    /** The values of each level-88 condition, by its name. The item's own VALUE stands under the item's name. */
    final Map<String, List<String>> values = new LinkedHashMap<>();

    /** The item and those that redefine it. It is empty in the latter. */
    final List<DataItem> alternatives = new ArrayList<>();

    @Nullable
    DataItem parent;

    @Nullable
    Picture picture;

    Usage usage = Usage.DISPLAY;
    boolean separateSign;

    /** Whether the entry has a SIGN clause of its own. That of a group is only for fields with an S. */
    boolean hasSignClause;

    boolean synchronize;
    boolean blankWhenZero;

    /** The first item of those that share its bytes, which is itself unless it redefines another. */
    DataItem original = this;

    /** The most items that it has, or 0 without OCCURS. */
    int times;

    /** The field after DEPENDING ON. Without {@link #times}, the item is text and this counts its bytes. */
    @Nullable
    DataItem counter;

    /** From 0 at the record's start, in the first item of every OCCURS, when all before it are full. */
    int offset;

    /** The bytes of one occurrence. */
    int size;

    DataItem(int level, String name, Position position) {
        this.level = level;
        this.name = name;
        this.position = position;
    }

    boolean isField() {
        return children.isEmpty();
    }

    boolean isFiller() {
        return name.equalsIgnoreCase(FILLER);
    }

    boolean is(Picture.Category category) {
        return picture != null && picture.category() == category;
    }

    boolean hasConditions() {
        return values.keySet().stream().anyMatch(key -> !key.equals(name));
    }

    boolean isText() {
        return is(Picture.Category.TEXT) && usage == Usage.DISPLAY;
    }

    /** Whether it is text that is as long as its {@link #counter} says. */
    boolean isCountedText() {
        return counter != null && times == 0;
    }

    /** For the text of a Db2 VARCHAR, which is a group of two level-49 fields, the field that holds its length. */
    Optional<DataItem> lengthField() {
        List<DataItem> pair = parent == null ? List.of() : parent.children;
        return level == VARCHAR_LEVEL && isText() && times == 0 && pair.size() == 2
                ? Optional.of(pair.get(0))
                        .filter(length -> length.usage.isBinary() && length.times == 0 && length != original)
                : Optional.empty();
    }

    boolean isStoredLike(DataItem other) {
        return Objects.equals(picture, other.picture) && usage == other.usage && size == other.size;
    }

    int end() {
        return offset + size * Math.max(1, times);
    }

    /** The item and all below it, in the copybook's order. */
    Stream<DataItem> all() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(DataItem::all));
    }

    /** The fields that can become columns. */
    Stream<DataItem> namedFields() {
        return all().filter(item -> item.isField() && !item.isFiller());
    }

    /** The item and the groups around it, from the inside out. */
    Stream<DataItem> lineage() {
        return Stream.iterate(this, Objects::nonNull, item -> item.parent);
    }

    DataItem root() {
        return parent == null ? this : parent.root();
    }

    boolean isWithin(DataItem group) {
        return lineage().anyMatch(item -> item == group);
    }

    /** The nearest group around it that has OCCURS, or else the root. */
    DataItem repeatedGroup() {
        return lineage()
                .skip(1)
                .filter(item -> item.times > 0 || item.parent == null)
                .findFirst()
                .orElse(this);
    }

    /** The name for a table or column. A FILLER goes by the first name within it. */
    String label() {
        String label =
                isFiller() ? all().filter(item -> !item.isFiller()).findFirst().orElse(this).name : name;
        return label.replaceAll("[:()]", "").replace('-', '_');
    }

    /** Names the item for a note. */
    @Override
    public String toString() {
        return name + " (line " + position.line() + ")";
    }
}
