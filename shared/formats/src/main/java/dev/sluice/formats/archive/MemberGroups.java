package dev.sluice.formats.archive;

import dev.sluice.core.input.Member;
import dev.sluice.core.pattern.NameSeries;
import dev.sluice.core.pattern.UndatedName;
import dev.sluice.core.plan.Names;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.formats.archive.MemberShapes.Flat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Groups flat members into tables by their shape, and gives each table a name and the patterns that find its members again. */
final class MemberGroups {
    private static final int MAX_TABLES = 500;

    /** Ways to refer to a path, the widest first: with any digits for a date's, by name, with its folder, and in full. */
    private static final List<UnaryOperator<String>> PATTERNS = List.of(
            path -> anyDate(Member.fileName(path)),
            Member::fileName,
            path -> path.substring(path.lastIndexOf('/', path.lastIndexOf('/') - 1) + 1),
            path -> path);

    static final class MemberGroup {
        final Set<String> addresses = new HashSet<>();
        final SortedSet<String> patterns = new TreeSet<>();
        private final SortedSet<String> paths = new TreeSet<>();

        /** By a workbook's path, the rest of the path of its only sheet. */
        private final Map<String, String> onlySheets = new HashMap<>();

        private final Flat shape;
        private @Nullable String sheet;

        private MemberGroup(Flat shape) {
            this.shape = shape;
        }

        Optional<String> firstWithoutHeader() {
            return shape.lacksHeader() ? Optional.of(paths.first()) : Optional.empty();
        }
    }

    private final List<MemberGroup> groups = new ArrayList<>();
    private final Map<Flat, MemberGroup> byShape = new LinkedHashMap<>();
    private final Map<String, MemberGroup> bySeries = new HashMap<>();
    private final Map<String, MemberGroup> bySheet = new HashMap<>();

    /** Members whose names differ only in digits are a series, which stays one table when a column comes or goes. */
    void add(Member member, Flat shape) {
        if (member.kind() == Member.Kind.ONE_OF_SHEETS) {
            addSheet(member, shape);
            return;
        }
        // A workbook with one sheet is known by its file's name, since the sheet's is mostly Sheet1.
        String path = member.filePath();
        // Without a header, a folder may be all that names a table, as in customers/part-0.csv.
        String series = NameSeries.key(shape.lacksHeader() ? path : Member.fileName(path));
        MemberGroup group = groupFor(path, shape, bySeries.get(series));
        bySeries.put(series, group);
        group.addresses.add(member.address());
        group.paths.add(path);
        group.onlySheets.put(path, member.path().substring(path.length()));
    }

    /** @param earlier the group of the latest member of the file's series, if there is one */
    private MemberGroup groupFor(String path, Flat shape, @Nullable MemberGroup earlier) {
        if (earlier != null && earlier.shape.names().equals(shape.names())) {
            return continued(earlier, path, shape);
        }
        MemberGroup like = groupOf(shape);
        MemberGroup group;
        if (earlier != null
                && mostlyShared(earlier.shape.names(), shape.names())
                && (like == null || shape.lacksHeader())) {
            group = continued(earlier, path, shape);
        } else {
            group = like == null ? newGroup(shape) : joined(like, path, shape);
        }
        if (group.shape == shape || !shape.lacksHeader()) {
            byShape.putIfAbsent(shape, group);
        }
        return group;
    }

    /** Each sheet of a workbook has its own table, which it shares with like sheets of its name, and with files of its shape. */
    private void addSheet(Member member, Flat shape) {
        String name = Member.fileName(member.path());
        MemberGroup group = bySheet.get(name.toLowerCase(Locale.ROOT));
        if (group == null || !mostlyShared(group.shape.names(), shape.names())) {
            MemberGroup files = groupOf(shape);
            group = files != null && files.sheet == null ? joined(files, member.path(), shape) : newGroup(shape);
        }
        bySheet.put(name.toLowerCase(Locale.ROOT), group);
        byShape.putIfAbsent(shape, group);
        group.sheet = name;
        group.addresses.add(member.address());
        group.paths.add(member.path());
    }

    private @Nullable MemberGroup groupOf(Flat shape) {
        return byShape.keySet().stream()
                .filter(shape::isLike)
                .findFirst()
                .map(byShape::get)
                .orElse(null);
    }

    /** The group for a member of its shape. Without a header that takes both the name and the types: most lookup tables have one number among texts. */
    private static MemberGroup joined(MemberGroup group, String path, Flat shape) {
        if (shape.lacksHeader() && Math.max(shape.typedColumns(), group.shape.typedColumns()) < 2) {
            throw question(group).about(path, "too few columns of numbers or dates to tell them apart");
        } else if (shape.lacksHeader()) {
            question(group).askUnlessPart(path);
        }
        return group;
    }

    /** The group for a member of its series. One column may differ, as codes do that are all digits in one part. */
    private static MemberGroup continued(MemberGroup group, String path, Flat shape) {
        if (group.shape.contradictions(shape) > 1) {
            throw question(group).about(path, "names that differ only in digits, but other types in several columns");
        }
        return group;
    }

    private static OneTableOrTwo question(MemberGroup group) {
        return new OneTableOrTwo(group.paths.first(), "TABLE", "set 'archive: {TABLE: {members: \"*\"}}'", "");
    }

    private MemberGroup newGroup(Flat shape) {
        if (groups.size() == MAX_TABLES) {
            throw new BadDataException("the archive has files of more than " + MAX_TABLES
                    + " shapes, or as many sheets; choose some with 'members' or 'sheet'");
        }
        groups.add(new MemberGroup(shape));
        return groups.get(groups.size() - 1);
    }

    private static boolean mostlyShared(Set<String> some, Set<String> others) {
        long shared = some.stream().filter(others::contains).count();
        return 2 * shared > some.size() + others.size() - shared;
    }

    /** The groups by their tables' names, which do not depend on the order of the members. No pattern is one that {@code otherPaths} could have. */
    SortedMap<String, MemberGroup> tables(Set<String> otherPaths) {
        Map<String, Set<MemberGroup>> users = new HashMap<>();
        MemberGroup others = new MemberGroup(Flat.NONE);
        others.paths.addAll(otherPaths);
        for (MemberGroup group :
                Stream.concat(groups.stream(), Stream.of(others)).toList()) {
            group.paths.stream()
                    .flatMap(path ->
                            PATTERNS.stream().map(form -> form.apply(path).toLowerCase(Locale.ROOT)))
                    .forEach(pattern -> users.computeIfAbsent(pattern, key -> new HashSet<>())
                            .add(group));
        }
        groups.sort(Comparator.comparing(group -> group.paths.first()));
        Names names = new Names(List.of());
        SortedMap<String, MemberGroup> tables = new TreeMap<>();
        for (MemberGroup group : groups) {
            for (String path : group.paths) {
                group.patterns.add(PATTERNS.stream()
                                // Sheet2 is another table than Sheet1, whereas a file's digits are mostly its date.
                                .skip(group.sheet == null ? 0 : 1)
                                .map(form -> form.apply(path))
                                .filter(pattern -> Set.of(group).equals(users.get(pattern.toLowerCase(Locale.ROOT))))
                                .findFirst()
                                .orElse(path)
                        + group.onlySheets.getOrDefault(path, ""));
            }
            tables.put(
                    names.take((group.sheet != null ? group.sheet : tableName(group))
                            .replaceAll("[^\\p{L}\\p{M}\\d_-]+", "_")),
                    group);
        }
        return tables;
    }

    /** A name of digits alone stays as it is, since a pattern of its length would match any other. */
    private static String anyDate(String name) {
        return UndatedName.of(name).isPresent() ? name.replaceAll("\\d", "?") : name;
    }

    /** The first member's name without date and extension, cut to the words that the others share. */
    private static String tableName(MemberGroup group) {
        String name = stem(group.paths.first());
        for (String path : group.paths) {
            String other = stem(path);
            for (String words = name; !words.isEmpty(); words = words.replaceFirst("[-_ ]*(\\d+|[^-_ \\d]*)$", "")) {
                if (other.startsWith(words)) {
                    name = words;
                    break;
                }
            }
        }
        String pattern = group.patterns.first().replaceFirst("!/[^/]*$", "");
        return pattern.substring(0, pattern.lastIndexOf('/') + 1) + name;
    }

    private static String stem(String path) {
        String name = Member.fileName(path);
        return UndatedName.of(name)
                .orElse(name.replaceFirst("(?i)(?<=.)(\\.[^.]*)?\\.(gz|zst|bz2)$|(?<=.)\\.[^.]*$", ""));
    }
}
