package dev.sluice.engine.digest;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.engine.digest.MemberHasher.Hashed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the tables of an archive that may be lookup tables. These come whole with each delivery, beside other tables and mostly
 * unchanged, so a repeat of one is no accident. Each folder or workbook in an archive may be a delivery with its own copy.
 */
final class LookupTables {
    private LookupTables() {}

    /** By the number of each such table, the hash of its members. */
    static Map<Integer, String> of(List<Hashed> members) {
        Map<Integer, List<Hashed>> tables = members.stream().collect(Collectors.groupingBy(Hashed::table));
        Map<Integer, String> lookups = new HashMap<>();
        if (tables.size() < 2) {
            return lookups;
        }
        Map<String, String> folders = new HashMap<>();
        byFolder(members).forEach((folder, own) -> folders.put(folder, hash(own)));
        tables.forEach((table, own) -> {
            Map<String, List<Hashed>> copies = byFolder(own);
            Set<String> versions =
                    copies.values().stream().map(LookupTables::hash).collect(Collectors.toSet());
            boolean foldersDiffer =
                    copies.keySet().stream().map(folders::get).distinct().count() == copies.size();
            if (versions.size() == 1
                    && foldersDiffer
                    && copies.values().stream().allMatch(LookupTables::areUnrelated)) {
                lookups.put(table, versions.iterator().next());
            }
        });
        return lookups;
    }

    /** Lookup tables such as regions.csv and units.csv may have one shape. Copies, and names that differ only in digits, are none. */
    private static boolean areUnrelated(List<Hashed> members) {
        long names = members.stream()
                .map(member -> member.path().replaceAll("\\d+", "0"))
                .distinct()
                .count();
        long contents = members.stream().map(Hashed::hash).distinct().count();
        return names == members.size() && contents == members.size();
    }

    private static Map<String, List<Hashed>> byFolder(List<Hashed> members) {
        return members.stream()
                .collect(Collectors.groupingBy(
                        member -> member.path().substring(0, member.path().lastIndexOf('/') + 1)));
    }

    private static String hash(List<Hashed> members) {
        return Hashes.of(members.stream().map(Hashed::hash).sorted().collect(Collectors.joining(" ")));
    }
}
