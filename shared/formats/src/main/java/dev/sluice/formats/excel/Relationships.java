package dev.sluice.formats.excel;

import dev.sluice.core.input.Member;
import dev.sluice.core.input.Workbook;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The parts that one part of a package refers to. */
final class Relationships {
    /** @param type the last word of its URI, which the transitional and strict forms share */
    record Target(String type, String part) {}

    private final Map<String, Target> targets = new HashMap<>();

    /** The name is empty for the package itself. */
    Relationships(Workbook.Parts parts, String name) throws IOException {
        String folder = folderOf(name);
        try (PartReader part = PartReader.open(parts, partFor(name))) {
            while (part.nextChild("Relationship")) {
                if (!part.attribute("TargetMode").equals("External")) {
                    targets.put(
                            part.attribute("Id"),
                            new Target(
                                    Member.fileName(part.attribute("Type")),
                                    resolve(folder, part.attribute("Target"))));
                    ExcelLimits.check(targets.size(), 2 * ExcelLimits.SHEETS, "parts");
                }
                part.skip();
            }
            part.finish();
        }
    }

    /** The part that lists another's relationships. */
    static String partFor(String name) {
        return folderOf(name) + "_rels/" + Member.fileName(name) + ".rels";
    }

    private static String folderOf(String name) {
        return name.substring(0, name.lastIndexOf('/') + 1);
    }

    private static String resolve(String folder, String target) {
        Deque<String> path = new ArrayDeque<>();
        for (String step : (target.startsWith("/") ? target : folder + target).split("/")) {
            if (step.equals("..")) {
                path.pollLast();
            } else if (!step.isEmpty() && !step.equals(".")) {
                path.add(step);
            }
        }
        return String.join("/", path);
    }

    Optional<Target> withId(String id) {
        return Optional.ofNullable(targets.get(id));
    }

    Optional<String> partOfType(String type) {
        return partsOfType(type).stream().findFirst();
    }

    List<String> partsOfType(String type) {
        return targets.values().stream()
                .filter(target -> target.type.equals(type))
                .map(Target::part)
                .toList();
    }
}
