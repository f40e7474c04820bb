package dev.sluice.cli;

import dev.sluice.aws.catalog.LakeCatalog;
import dev.sluice.engine.FileResult;
import dev.sluice.engine.Lake;
import dev.sluice.engine.RunListener;
import dev.sluice.engine.RunReport;
import dev.sluice.engine.UnfinishedRebuild;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows a replay or a rebuild on the terminal, and ends it: the summary, Glue and the exit status. */
class ReplayReporter implements RunListener {
    private final Terminal terminal;
    private final Consumer<Throwable> errors;
    private boolean needsAttention;

    ReplayReporter(Terminal terminal, Consumer<Throwable> errors) {
        this.terminal = terminal;
        this.errors = errors;
    }

    static void warnIfUnfinished(Terminal terminal, Lake lake, String feed) throws IOException {
        lake.unfinishedRebuild(feed).ifPresent(rebuild -> terminal.say(rebuild.describe()));
    }

    @Override
    public void finished(FileResult result) {
        result.error().ifPresent(errors);
    }

    @Override
    public void feedStored(String address, @Nullable String earlierAddress) {
        terminal.say("Stored the feed as " + address + ", which runs by its name now use."
                + (earlierAddress == null ? "" : " The version before it is kept as " + earlierAddress + "."));
    }

    @Override
    public void startedRemotely(String execution) {
        terminal.say("Rebuilding on AWS, as " + execution + ".");
    }

    @Override
    public void remoteUnavailable(String reason) {
        terminal.say("Rebuilding on this machine, because " + reason);
    }

    @Override
    public void finishedRemotely(long published, long partial) {
        needsAttention |= partial > 0;
        terminal.say("The functions brought " + published + " sources up to date, " + partial
                + " of them with rejects or drift.");
    }

    @Override
    public void rebuildUnfinished(UnfinishedRebuild rebuild) {
        terminal.say(rebuild.describe());
    }

    @Override
    public void erased() {
        terminal.say("Compacted the Iceberg tables and expired their older snapshots, which had values that are now"
                + " masked or dropped.");
    }

    @Override
    public void erasureUnfinished(String feed, String obstacle) {
        needsAttention = true;
        terminal.say("The Iceberg tables still keep values that are now masked or dropped. " + obstacle
                + " To erase them, run 'sluice compact --feed " + feed + "'.");
    }

    Exit end(Lake lake, RunReport report, boolean json) throws IOException {
        if (json || !report.files().isEmpty()) {
            new RunSummary(lake, report).print(terminal, json);
        }
        List<FileResult> gone = report.files().stream()
                .filter(file -> file.isPublished() && file.receipt().isRebuiltFromResults())
                .toList();
        long fromResults = gone.stream().filter(file -> !file.isUnchanged()).count();
        if (!gone.isEmpty()) {
            terminal.say("Files that are gone and cannot be read again: " + gone.size() + ". Settings that choose rows,"
                    + " such as skipRows, do not apply to them, and values that they had ignored stay out.");
        }
        if (fromResults > 0) {
            terminal.say("Rebuilt from earlier results, since the file is gone: " + fromResults + " of "
                    + report.files().size() + ".");
        }
        updateGlue(lake, report);
        return Exit.of(report).worst(needsAttention ? Exit.PARTIAL : Exit.OK);
    }

    /** Until Glue has the new columns, Athena reads the rebuilt objects by the old ones. */
    private static void updateGlue(Lake lake, RunReport report) throws IOException {
        Optional<LakeCatalog> catalog = LakeCatalog.of(lake);
        if (catalog.isEmpty()) {
            return;
        }
        try {
            for (FileResult file : report.files()) {
                catalog.get().register(file);
            }
        } catch (IOException e) {
            throw new IOException(
                    "the sources are rebuilt, but Glue still has the old columns; replay again with the stack's region"
                            + " and the right to update its tables: " + e.getMessage(),
                    e);
        }
    }
}
