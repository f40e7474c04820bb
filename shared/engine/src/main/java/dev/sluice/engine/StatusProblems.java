package dev.sluice.engine;

import dev.sluice.core.store.Store;
import dev.sluice.core.store.UnreadableRecordException;
import dev.sluice.engine.LakeStatus.Problem;
import dev.sluice.engine.LakeStatus.Problem.Kind;
import dev.sluice.engine.LakeStatus.Step;
import dev.sluice.engine.fault.Phrases;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.rebuild.RebuildRecord;
import dev.sluice.engine.receipt.RunKind;
import dev.sluice.engine.status.FeedSummaries;
import dev.sluice.engine.status.ListedRecord;
import dev.sluice.engine.status.Schedule;
import dev.sluice.engine.status.Summary;
import dev.sluice.engine.status.SummaryReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Words a feed's problems, and chooses the commands that resolve them. */
record StatusProblems(Store lake, String feed, FeedSummaries summaries, StatusCommands commands) {
    /** Each file that is listed costs requests, so only the latest of each kind are. */
    private static final int LISTED = 20;

    private interface Describer {
        List<Problem> describe(ListedRecord record) throws IOException;
    }

    /** Drift comes last, because evolving stores a new feed, and other commands may name the feed file that it supersedes. */
    List<Problem> find(
            @Nullable String broken,
            Timeline timeline,
            @Nullable RebuildRecord rebuild,
            @Nullable HiddenValues hidden,
            List<LakeStatus.RejectGroup> rejects,
            List<LakeStatus.DriftGroup> drift)
            throws IOException {
        List<Problem> problems = new ArrayList<>();
        if (broken != null) {
            problems.add(new Problem(
                    Kind.BROKEN, null, broken, List.of(commands.step("Correct the feed, and check it", "describe"))));
        }
        problems.addAll(each(Summary.State.UNREADABLE, Kind.UNREADABLE, this::unreadable));
        timeline.schedule().filter(Schedule::isLate).ifPresent(schedule -> problems.add(late(timeline, schedule)));
        problems.addAll(unfinished(rebuild));
        if (hidden != null && rebuild == null) {
            hiddenValues(hidden).ifPresent(problems::add);
        }
        SourceProblems sources = new SourceProblems(lake, commands);
        problems.addAll(each(Summary.State.FAILED, Kind.FAILED, sources::failed));
        problems.addAll(each(Summary.State.HELD, Kind.HELD, sources::held));
        if (!rejects.isEmpty()) {
            problems.add(rejects(rejects));
        }
        if (!drift.isEmpty()) {
            problems.add(drift(drift));
        }
        return problems;
    }

    private List<Problem> each(Summary.State state, Kind kind, Describer describer) throws IOException {
        List<FeedSummaries.Entry> entries = summaries.newestFirst(summary -> summary.state() == state);
        List<Problem> problems = new ArrayList<>();
        for (FeedSummaries.Entry entry : entries.subList(0, Math.min(entries.size(), LISTED))) {
            problems.addAll(describer.describe(entry.record()));
        }
        if (entries.size() > LISTED) {
            String more = "And " + Phrases.count(entries.size() - LISTED, "older source")
                    + ", which will be listed as these are resolved.";
            problems.add(new Problem(
                    kind,
                    null,
                    more,
                    kind == Kind.FAILED ? List.of(commands.step("Try all failed files again", "replay")) : List.of()));
        }
        return problems;
    }

    private List<Problem> unreadable(ListedRecord record) throws IOException {
        try {
            new SummaryReader(lake).read(record);
            return List.of();
        } catch (UnreadableRecordException e) {
            return List.of(new Problem(
                    Kind.UNREADABLE,
                    null,
                    e.getMessage() + ". The counts leave it out. If it is damaged, restore an earlier version of it.",
                    List.of()));
        }
    }

    private Problem late(Timeline timeline, Schedule schedule) {
        String evidence = schedule.due()
                .map(due -> "One was due at " + timeline.format(due) + ", and the last came at "
                        + timeline.format(timeline.lastArrival().orElseThrow()) + ".")
                .orElse("None has ever come.");
        return new Problem(
                Kind.LATE,
                null,
                "A file is expected " + schedule.describe() + ". " + evidence,
                List.of(commands.deliver(
                        "Ask the sender for the file. Upload it, or put its name in place of FILE",
                        isSplit() ? RunKind.SPLIT : RunKind.EXTRACT,
                        "FILE")));
    }

    private List<Problem> unfinished(@Nullable RebuildRecord rebuild) {
        List<Problem> problems = new ArrayList<>();
        List<Step> replay = List.of(commands.step("Unless a run is still under way, finish it", "replay"));
        if (rebuild != null) {
            String cause = rebuild.outdated().isEmpty()
                    ? "It began at " + rebuild.startedAt() + ", and is under way or was interrupted."
                    : "Deliver again or retract what could not be rebuilt: " + some(rebuild.outdated()) + ".";
            problems.add(new Problem(
                    Kind.UNFINISHED,
                    null,
                    "A rebuild is unfinished, so queries may give wrong values. " + cause,
                    replay));
        }
        List<FeedSummaries.Entry> commits =
                summaries.newestFirst(summary -> summary.state() == Summary.State.UNFINISHED);
        if (!commits.isEmpty()) {
            List<String> names = commits.stream()
                    .map(entry -> entry.record().keys().source())
                    .toList();
            problems.add(new Problem(
                    Kind.UNFINISHED,
                    null,
                    "Publishing is under way or was interrupted for " + Phrases.count(names.size(), "source") + ": "
                            + some(names)
                            + ". Delivering a file again finishes its work too, and is the only way for a split or a load.",
                    isExtracted(commits) ? replay : List.of()));
        }
        return problems;
    }

    /** A replay ends with the erasure, so that is reported only once no source needs one. */
    private Optional<Problem> hiddenValues(HiddenValues hidden) throws IOException {
        List<String> sources =
                hidden.inSources(summaries).stream().map(Keyspace::source).toList();
        if (!sources.isEmpty()) {
            return Optional.of(new Problem(
                    Kind.UNFINISHED,
                    null,
                    "The results of " + Phrases.count(sources.size(), "source")
                            + " still have values that the feed now masks or drops: " + some(sources) + ".",
                    List.of(commands.step("Rebuild them without those", "replay"))));
        } else if (hidden.inRemovedRows()) {
            return Optional.of(new Problem(
                    Kind.UNFINISHED,
                    null,
                    "Old snapshots and files of the Iceberg tables may still have values that the feed now masks or drops.",
                    List.of(commands.compact(
                            "Remove any tag or branch that names an older snapshot, and erase them"))));
        }
        return Optional.empty();
    }

    private Problem rejects(List<LakeStatus.RejectGroup> groups) {
        List<FeedSummaries.Entry> sources =
                summaries.newestFirst(summary -> !summary.rejects().isEmpty());
        long rows = groups.stream().mapToLong(LakeStatus.RejectGroup::rows).sum();
        String message = Phrases.count(rows, "row") + " of " + Phrases.count(sources.size(), "source")
                + (rows == 1 ? " is" : " are") + " rejected.";
        return isExtracted(sources)
                ? new Problem(Kind.REJECTS, null, message, commands.repair())
                : new Problem(
                        Kind.REJECTS,
                        null,
                        message + " They are under " + lake.address("errors/" + Keyspace.safe(feed))
                                + ". Correct them where they came from, and split or stage the source again.",
                        List.of());
    }

    private Problem drift(List<LakeStatus.DriftGroup> groups) {
        int sources =
                summaries.newestFirst(summary -> !summary.drift().isEmpty()).size();
        return new Problem(
                Kind.DRIFT,
                null,
                Phrases.count(sources, "source") + (sources == 1 ? " differs" : " differ") + " from the feed: "
                        + some(groups.stream()
                                .map(LakeStatus.DriftGroup::message)
                                .toList()) + ".",
                List.of(
                        commands.step("See the change that takes it in, and what would be left", "evolve"),
                        commands.step("Make that change", "evolve --apply")));
    }

    private boolean isSplit() {
        return !summaries.all().isEmpty()
                && summaries.all().stream().allMatch(entry -> entry.summary().kind() == RunKind.SPLIT);
    }

    private static boolean isExtracted(List<FeedSummaries.Entry> entries) {
        return entries.stream().anyMatch(entry -> entry.summary().kind() == RunKind.EXTRACT);
    }

    private static String some(List<String> items) {
        int shown = Math.min(items.size(), 3);
        return String.join("; ", items.subList(0, shown))
                + (shown < items.size() ? "; and " + Phrases.number(items.size() - shown) + " more" : "");
    }
}
