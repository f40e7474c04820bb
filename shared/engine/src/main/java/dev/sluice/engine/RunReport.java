package dev.sluice.engine;

import dev.sluice.core.store.VersionedJson;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.core.tree.Node;
import dev.sluice.engine.fault.HeldException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What became of the files of a run or a replay.
 *
 * @param lake the lake's address
 * @param files in the order in which they finished
 * @param holds the versions of these files that are still held, or were and need attention
 * @param inferred null unless a run used inferred settings
 * @param replacedRows how many of the rows that were published before the call it has replaced or removed
 */
public record RunReport(
        String lake,
        List<FileResult> files,
        List<HeldVersion> holds,
        @Nullable InferredSettings inferred,
        long replacedRows) {
    /**
     * Settings that were inferred from the feed's first file, and that later files get too.
     *
     * @param address where they are stored
     * @param singleColumn no delimiter was found, so the files may have fixed widths
     */
    public record InferredSettings(String address, boolean singleColumn) {}

    private record FileJson(
            String source,
            FileResult.Status status,
            boolean unchanged,
            @Nullable String error,
            HeldException.@Nullable Reason reason,
            @Nullable Node receipt,
            List<FileResult.RejectedRow> firstRejects) {}

    public RunReport {
        files = List.copyOf(files);
        holds = List.copyOf(holds);
    }

    /** The worst status of any file. A skipped file counts as {@code OK}. */
    public FileResult.Status status() {
        return files.stream()
                .map(FileResult::status)
                .reduce(FileResult.Status.OK, BinaryOperator.maxBy(Comparator.naturalOrder()));
    }

    /** The receipts of the files that are published. */
    public List<FileReceipt> receipts() {
        return files.stream()
                .filter(FileResult::isPublished)
                .map(FileResult::receipt)
                .toList();
    }

    /**
     * The report as {@code sluice run --json} prints it.
     *
     * @param explain gives the text for an error, such as {@code Throwable::getMessage}
     */
    public String toJson(Function<Throwable, String> explain) {
        Map<String, Object> document = new LinkedHashMap<>();
        document.put("status", status());
        document.put("out", lake);
        document.put("files", files.stream().map(file -> json(file, explain)).toList());
        if (!holds.isEmpty()) {
            document.put("holds", holds);
        }
        return JsonYaml.prettyJson(document);
    }

    private static FileJson json(FileResult file, Function<Throwable, String> explain) {
        Throwable error =
                file.status() == FileResult.Status.FAILED ? file.error().orElseThrow() : null;
        return new FileJson(
                file.source(),
                file.status(),
                file.isUnchanged(),
                error == null ? null : explain.apply(error),
                error instanceof HeldException held ? held.heldFor() : null,
                file.isPublished() ? VersionedJson.versioned(file.receipt().stored()) : null,
                file.firstRejects());
    }
}
