package dev.sluice.cli;

import dev.sluice.engine.FileReceipt;
import dev.sluice.engine.FileResult;
import dev.sluice.engine.HeldVersion;
import dev.sluice.engine.Lake;
import dev.sluice.engine.RunReport;
import dev.sluice.engine.fault.HeldException;
import dev.sluice.engine.fault.Phrases;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Totals the results of a command's files, and prints the summary. */
final class RunSummary {
    private static final int LISTED = 5;
    private static final int LISTED_DECISIONS = 12;

    private final Lake lake;
    private final RunReport report;
    private final List<FileResult> files;

    RunSummary(Lake lake, RunReport report) {
        this.lake = lake;
        this.report = report;
        this.files = report.files();
    }

    void print(Terminal terminal, boolean asJson) {
        if (asJson) {
            terminal.show(report.toJson(ErrorMessages::explain).strip());
            return;
        }
        text().forEach(terminal::show);
        // A version that is still held has been explained by its failure.
        report.holds().stream()
                .filter(hold -> hold.state() != HeldVersion.State.HELD)
                .forEach(hold -> terminal.say(Advice.on(hold)));
    }

    /** The summary as text. Empty if the only file failed, since its error has been printed already. */
    private List<String> text() {
        List<FileReceipt> receipts = report.receipts();
        if (receipts.isEmpty()) {
            return files.size() == 1 ? List.of() : List.of(headline());
        }
        List<String> parts = new ArrayList<>(List.of(headline(), "", tables(receipts)));
        counts(receipts, parts);
        List<String> nullWords = nullWords();
        if (!nullWords.isEmpty()) {
            parts.add("Words read as null, and counted as ignored: " + Phrases.visible(String.join(", ", nullWords)));
        }
        decisions(receipts.size() > 1, parts);
        rejects(receipts.size() > 1, parts);
        list("The feed grew:", files.stream().flatMap(file -> file.growth().stream()), parts);
        list(
                "Older snapshots, which get no rows:",
                receipts.stream()
                        .flatMap(receipt ->
                                receipt
                                        .supersededBy()
                                        .map(newer -> receipt.source() + " is superseded by " + newer)
                                        .stream()),
                parts);
        list("Drift from the feed:", receipts.stream().flatMap(receipt -> receipt.drift().stream()), parts);
        parts.addAll(List.of("", "Receipts: " + lake.address(receipts.get(0).folderKey())));
        if (report.inferred() != null) {
            parts.add("Inferred: " + report.inferred().address() + " (later files of this feed get these types)");
        }
        return parts;
    }

    private static void list(String heading, Stream<String> sentences, List<String> parts) {
        List<String> lines = sentences.distinct().toList();
        if (!lines.isEmpty()) {
            parts.addAll(List.of("", heading));
            lines.stream().limit(LISTED).forEach(line -> parts.add("  " + Phrases.visible(line)));
        }
        if (lines.size() > LISTED) {
            parts.add("  and " + (lines.size() - LISTED) + " more, listed in the receipts");
        }
    }

    private List<String> nullWords() {
        return files.stream()
                .filter(file -> file.isPublished() && file.receipt().ignored() > 0)
                .flatMap(file -> file.tables().stream())
                .flatMap(tables -> tables.nullWords().stream())
                .distinct()
                .toList();
    }

    private String headline() {
        if (files.size() == 1) {
            FileResult only = files.get(0);
            return name(only) + ": " + Phrases.lowerCase(only.status())
                    + (only.isUnchanged() ? " (already published, so nothing changed)" : "");
        }
        Map<String, Long> counts = new LinkedHashMap<>();
        files.forEach(file -> counts.merge(Phrases.lowerCase(file.status()), 1L, Long::sum));
        long unchanged = files.stream().filter(FileResult::isUnchanged).count();
        long held = files.stream()
                .flatMap(file -> file.error().stream())
                .filter(HeldException.class::isInstance)
                .count();
        return Phrases.count(files.size(), "file") + ": "
                + counts.entrySet().stream()
                        .map(count -> Phrases.number(count.getValue()) + " " + count.getKey())
                        .collect(Collectors.joining(", "))
                + (held == 0 ? "" : " (" + Phrases.number(held) + " held)")
                + (unchanged == 0 ? "" : " (" + Phrases.number(unchanged) + " already published)");
    }

    private String tables(List<FileReceipt> receipts) {
        Map<String, List<FileReceipt.TableCounts>> tables = new LinkedHashMap<>();
        receipts.forEach(receipt -> receipt.tables()
                .forEach((name, table) -> tables.computeIfAbsent(name, unused -> new ArrayList<>())
                        .add(table)));
        Grid grid = new Grid().alignRight(1, 2).add("table", "rows", "rejects", "location");
        int empty = 0;
        for (Map.Entry<String, List<FileReceipt.TableCounts>> table : tables.entrySet()) {
            List<FileReceipt.TableCounts> parts = table.getValue();
            String rows = location(parts, FileReceipt.TableCounts::objects);
            String rejects = location(parts, FileReceipt.TableCounts::errorObjects);
            if (rows.isEmpty() && rejects.isEmpty()) {
                empty++;
                continue;
            }
            grid.add(
                    table.getKey(),
                    Phrases.number(parts.stream()
                            .mapToLong(FileReceipt.TableCounts::written)
                            .sum()),
                    Phrases.number(parts.stream()
                            .mapToLong(FileReceipt.TableCounts::rejected)
                            .sum()),
                    rows.isEmpty() ? rejects : rows);
            if (!rows.isEmpty() && !rejects.isEmpty()) {
                grid.add("", "", "", rejects);
            }
        }
        if (empty > 0 && empty == tables.size()) {
            return "No rows.";
        }
        return grid.render() + (empty == 0 ? "" : "\n(" + Phrases.count(empty, "more table") + " with no rows)");
    }

    /** The one object, or the folder that holds them all. */
    private String location(
            List<FileReceipt.TableCounts> parts, Function<FileReceipt.TableCounts, List<String>> objects) {
        return parts.stream()
                .flatMap(part -> objects.apply(part).stream())
                // An Iceberg table is read through its folder, and never by its objects.
                .map(key -> key.startsWith("iceberg/") ? key.substring(0, key.lastIndexOf("/data/") + 1) : key)
                .reduce((left, right) -> {
                    int differs = Arrays.mismatch(left.toCharArray(), right.toCharArray());
                    return differs < 0 ? left : left.substring(0, left.lastIndexOf('/', differs - 1) + 1);
                })
                .map(lake::address)
                .orElse("");
    }

    private void counts(List<FileReceipt> receipts, List<String> parts) {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (FileReceipt receipt : receipts) {
            counts.merge("Values kept in _rescued", receipt.rescued(), Long::sum);
            counts.merge("Values and rows that the feed ignores", receipt.ignored(), Long::sum);
            counts.merge("Values cut", receipt.cut(), Long::sum);
            counts.merge("Illegal characters removed", receipt.cleansed(), Long::sum);
            counts.merge("Lines skipped", receipt.skippedLines(), Long::sum);
            counts.merge("Rows that span lines", receipt.multilineRows(), Long::sum);
        }
        counts.put("Earlier rows replaced", report.replacedRows());
        counts.values().removeIf(count -> count == 0);
        if (!counts.isEmpty()) {
            parts.add("");
        }
        counts.forEach((what, count) -> parts.add(what + ": " + Phrases.number(count)));
    }

    private void decisions(boolean several, List<String> parts) {
        List<String> lines = new ArrayList<>();
        for (FileResult file : files) {
            for (String decision : file.isPublished() ? file.receipt().decisions() : List.<String>of()) {
                lines.add("  " + (several ? name(file) + ", " : "") + Phrases.visible(decision));
            }
        }
        if (!lines.isEmpty()) {
            parts.addAll(List.of("", "Decided:"));
            lines.stream().limit(LISTED_DECISIONS).forEach(parts::add);
        }
        if (lines.size() > LISTED_DECISIONS) {
            parts.add("  and more, listed in the receipts");
        }
    }

    private void rejects(boolean several, List<String> parts) {
        List<String> lines = files.stream()
                .flatMap(file -> file.firstRejects().stream()
                        .map(reject -> "  " + (several ? name(file) + ", " : "")
                                + Phrases.visible(reject.table() + ", " + reject.describe())))
                .limit(LISTED)
                .toList();
        if (!lines.isEmpty()) {
            parts.addAll(List.of("", "First rejects:"));
            parts.addAll(lines);
        }
    }

    private static String name(FileResult file) {
        return Phrases.visible(file.source().substring(file.source().lastIndexOf('/') + 1));
    }
}
