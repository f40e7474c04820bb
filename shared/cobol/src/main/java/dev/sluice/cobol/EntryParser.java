package dev.sluice.cobol;

import dev.sluice.core.tree.Position;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Builds the tree of a copybook's entries. Its root holds the level-01 records as alternatives, or a fragment's items. */
final class EntryParser {
    private static final int MAX_LEVEL = 49;
    private static final int MAX_ENTRIES = 50_000;
    private static final Pattern IN_PARENTHESES = Pattern.compile("(?<=\\()[^()]+(?=\\))");
    private static final Set<String> CLAUSES = Set.of(
            "PIC",
            "PICTURE",
            "USAGE",
            "REDEFINES",
            "OCCURS",
            "VALUE",
            "VALUES",
            "SIGN",
            "LEADING",
            "TRAILING",
            "SYNC",
            "SYNCHRONIZED",
            "SYNCHRONISED",
            "JUST",
            "JUSTIFIED",
            "BLANK",
            "EXTERNAL",
            "GLOBAL",
            "VOLATILE",
            "IS",
            "INDEXED",
            "ASCENDING",
            "DESCENDING",
            "DEPENDING");

    private final DataItem root;
    private final List<String> notes;
    private final List<DataItem> entries = new ArrayList<>();
    /** The values of level 78, which may stand for a count. */
    private final Map<String, String> constants = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private DataItem last;

    private EntryParser(DataItem root, List<String> notes) {
        this.root = root;
        this.notes = notes;
        last = root;
    }

    static DataItem parse(Path copybook, String name, List<String> notes) throws IOException {
        EntryParser parser =
                new EntryParser(new DataItem(0, name, new Position(String.valueOf(copybook.getFileName()), 1)), notes);
        Sentences.of(copybook).forEach(parser::sentence);
        parser.leaveOutIndicators();
        if (parser.root.isField() || parser.root.namedFields().findAny().isEmpty()) {
            throw parser.root.position.fault("the copybook describes no field");
        }
        return parser.root;
    }

    /** Db2's DCLGEN puts an array of null indicators after a table's record. It is a program's variable, and no record. */
    private void leaveOutIndicators() {
        for (DataItem record : List.copyOf(root.children)) {
            if (record.level == 1
                    && record.original != record
                    && record.children.size() == 1
                    && record.children.get(0).name.equalsIgnoreCase("INDSTRUC")) {
                notes.add(record + " is left out: it holds Db2's null indicators for a program.");
                root.children.remove(record);
                record.original.alternatives.remove(record);
            }
        }
    }

    private void sentence(Sentence words) {
        Position position = words.position();
        if (words.accept("FD", "SD")
                || words.contains("DIVISION")
                || words.contains("SECTION") && !words.peek().matches("\\d+")) {
            return;
        } else if (!words.peek().matches("\\d{1,2}")) {
            throw position.fault("an entry must start with a level number, not '" + words.next() + "'");
        }
        int level = Integer.parseInt(words.next());
        DataItem item =
                new DataItem(level, words.hasMore() && !startsClause(words) ? words.next() : DataItem.FILLER, position);
        if (level == 88) {
            words.accept("VALUE", "VALUES");
            last.values.put(item.name, values(words));
        } else if (level == 66 || level == 77 || level == 78) {
            notes.add(item + " is left out: level " + level + " adds no bytes to a record.");
            if (level == 78 && words.accept("VALUE")) {
                List<String> value = values(words);
                if (value.size() == 1) {
                    constants.put(item.name, value.get(0));
                }
            }
            last = item;
        } else if (level < 1 || level > MAX_LEVEL || entries.size() == MAX_ENTRIES) {
            throw position.fault(
                    entries.size() == MAX_ENTRIES
                            ? "a copybook can have at most " + MAX_ENTRIES + " entries"
                            : "there is no level " + level);
        } else {
            attach(item);
            while (words.hasMore()) {
                clause(item, words);
            }
            item.original.alternatives.add(item);
            entries.add(item);
            last = item;
        }
    }

    private void attach(DataItem item) {
        DataItem parent = entries.isEmpty()
                ? root
                : entries.get(entries.size() - 1)
                        .lineage()
                        .filter(above -> above.level < item.level)
                        .findFirst()
                        .orElse(root);
        if (parent.picture != null) {
            throw item.position.fault(parent + " has a PICTURE, so " + item.name + " cannot lie within it");
        } else if (item.level == 1 && !root.children.isEmpty()) {
            if (root.children.get(0).level != 1) {
                throw item.position.fault("the entries before this record belong to no level 01; give them one");
            }
            item.original = root.children.get(0);
        }
        item.parent = parent;
        item.usage = parent.usage;
        item.separateSign = parent.separateSign;
        item.synchronize = parent.synchronize;
        parent.children.add(item);
    }

    private static boolean startsClause(Sentence words) {
        return CLAUSES.contains(words.peek()) || Usage.named(words.peek()).isPresent();
    }

    private void clause(DataItem item, Sentence words) {
        Position position = words.position();
        String word = words.next().toUpperCase(Locale.ROOT);
        switch (word) {
            case "PIC", "PICTURE" -> {
                words.accept("IS");
                item.picture = Picture.parse(
                        IN_PARENTHESES
                                .matcher(words.next())
                                .replaceAll(count -> Matcher.quoteReplacement(valueOf(count.group()))),
                        position);
            }
            case "REDEFINES" -> redefine(item, words.next());
            case "OCCURS" -> item.times = times(words);
            case "DEPENDING" -> item.counter = counter(words);
            case "INDEXED", "ASCENDING", "DESCENDING" -> {
                words.accept("KEY", "BY");
                words.accept("IS");
                while (words.hasMore() && !startsClause(words) && !words.peek().matches("\\d+")) {
                    words.next();
                }
            }
            case "VALUE", "VALUES" -> {
                words.accept("IS");
                words.accept("ALL");
                item.values.put(item.name, List.of(Sentence.unquoted(words.next())));
            }
            case "LEADING", "TRAILING" -> {
                item.separateSign = words.accept("SEPARATE");
                words.accept("CHARACTER");
                item.hasSignClause = true;
            }
            case "SYNC", "SYNCHRONIZED", "SYNCHRONISED" -> {
                words.accept("LEFT", "RIGHT");
                item.synchronize = true;
            }
            case "BLANK" -> {
                words.accept("WHEN");
                item.blankWhenZero = words.accept("ZERO", "ZEROS", "ZEROES");
            }
            case "DATE" -> {
                // DATE FORMAT tells a program how to compare the field, and does not change its bytes.
                words.accept("FORMAT");
                words.accept("IS");
                words.next();
            }
            case "JUST", "JUSTIFIED" -> words.accept("RIGHT");
            case "USAGE", "SIGN", "IS", "EXTERNAL", "GLOBAL", "VOLATILE" -> words.accept("IS");
            default ->
                item.usage = Usage.named(word)
                        .orElseThrow(() -> position.fault(
                                word.matches("\\d{1,2}")
                                        ? "the entry for " + item + " lacks its period"
                                        : word + " is not supported"));
        }
    }

    private static void redefine(DataItem item, String name) {
        List<DataItem> siblings = Objects.requireNonNull(item.parent).children;
        if (item.level > 1) {
            DataItem original = siblings.size() < 2 ? item : siblings.get(siblings.size() - 2).original;
            if (original.alternatives.stream().noneMatch(other -> other.name.equalsIgnoreCase(name))) {
                throw item.position.fault(item.name + " redefines " + name + ", which does not come right before it");
            }
            item.original = original;
        }
    }

    private String valueOf(String count) {
        return constants.getOrDefault(count, count);
    }

    private int times(Sentence words) {
        Position position = words.position();
        String most = words.next();
        most = valueOf(words.accept("TO") ? words.next() : most);
        words.accept("TIMES");
        if (!most.matches("0*[1-9]\\d{0,7}")) {
            throw position.fault("OCCURS " + most + " is not supported; give the most items as a number");
        }
        return Integer.parseInt(most);
    }

    /** The nearest earlier field of the same record with the name, within the groups that OF or IN name. */
    private DataItem counter(Sentence words) {
        words.accept("ON");
        Position position = words.position();
        String name = words.next();
        List<String> groups = new ArrayList<>();
        while (words.accept("OF", "IN")) {
            groups.add(words.next());
        }
        for (int i = entries.size() - 1; i >= 0 && entries.get(i).level > 1; i--) {
            DataItem entry = entries.get(i);
            if (entry.name.equalsIgnoreCase(name)
                    && groups.stream()
                            .allMatch(group -> entry.lineage().anyMatch(above -> above.name.equalsIgnoreCase(group)))) {
                if (!entry.is(Picture.Category.NUMERIC)) {
                    throw position.fault("DEPENDING ON needs a number, and " + entry + " is none");
                }
                return entry;
            }
        }
        throw position.fault(
                "DEPENDING ON " + name + " is not supported, since no such field comes before it in the record");
    }

    private static List<String> values(Sentence words) {
        List<String> values = new ArrayList<>();
        while (words.hasMore()) {
            if (!words.accept("IS", "ARE", "THRU", "THROUGH")) {
                values.add(Sentence.unquoted(words.next()));
            }
        }
        return values;
    }
}
