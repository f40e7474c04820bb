package dev.sluice.engine;

import dev.sluice.core.feed.ExpectSpec;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.store.Store;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.fault.Suggestions;
import dev.sluice.engine.feeds.FeedListing;
import dev.sluice.engine.feeds.Feeds;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.rebuild.RebuildRecord;
import dev.sluice.engine.schema.PublishedFeeds;
import dev.sluice.engine.status.FeedSummaries;
import dev.sluice.engine.status.ListedRecord;
import dev.sluice.engine.status.RecordListing;
import dev.sluice.engine.status.Schedule;
import dev.sluice.engine.status.Summary;
import dev.sluice.engine.versions.FeedInUse;
import dev.sluice.engine.versions.GivenFeed;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One call of {@link Lake#status}: finds the feeds, and gathers what there is to say of each. */
final class StatusReader {
    private final Store lake;
    private final FeedListing listing;
    private final Lake owner;
    private final Instant now;
    private final Set<String> notes = new LinkedHashSet<>();

    StatusReader(Lake owner, Instant now) throws IOException {
        this.owner = owner;
        this.lake = owner.store();
        this.listing = new Feeds(lake).list();
        this.now = now;
    }

    LakeStatus all() throws IOException {
        SortedMap<String, List<ListedRecord>> records = RecordListing.of(lake, null);
        listing.names().forEach(name -> records.putIfAbsent(Keyspace.safe(name), List.of()));
        List<LakeStatus.FeedStatus> feeds = new ArrayList<>();
        for (Map.Entry<String, List<ListedRecord>> feed : records.entrySet()) {
            feeds.add(read(feed.getKey(), feed.getValue(), null));
        }
        feeds.sort(Comparator.comparing(feed -> feed.problems().isEmpty()));
        return status(feeds);
    }

    LakeStatus of(GivenFeed given) throws IOException {
        String folder = Keyspace.safe(given.name());
        List<ListedRecord> records = RecordListing.of(lake, folder).get(folder);
        if (records == null && given.file() == null && !listing.names().contains(given.name())) {
            Set<String> names = new TreeSet<>(listing.names());
            names.addAll(PublishedFeeds.names(lake));
            throw new BadFeedException("there is no feed " + given.name() + " in " + lake.address("") + ". "
                    + (names.isEmpty() ? "Check --out." : Suggestions.forWord(given.name(), names)));
        }
        return status(
                List.of(read(folder, records == null ? List.of() : records, given.file() == null ? null : given)));
    }

    private LakeStatus status(List<LakeStatus.FeedStatus> feeds) {
        boolean needsAttention =
                feeds.stream().anyMatch(feed -> !feed.problems().isEmpty());
        return new LakeStatus(lake.address(""), now.toString(), needsAttention, feeds, List.copyOf(notes));
    }

    /** A feed file that the caller gives takes the place of the one in use. */
    private LakeStatus.FeedStatus read(String folder, List<ListedRecord> records, @Nullable GivenFeed file)
            throws IOException {
        FeedSummaries summaries = new FeedSummaries(lake, folder, records);
        summaries
                .unsaved()
                .ifPresent(
                        fault -> notes.add(
                                "The roll-up cannot be saved in this lake, so the next status will read the same receipts again."));
        String name = file != null ? file.name() : name(folder, summaries);
        Optional<Feed> stored = Optional.empty();
        String broken = null;
        try {
            stored = listing.find(name);
        } catch (BadFeedException e) {
            broken = e.getMessage();
        }
        Feed own = stored.orElse(Feed.unconfigured(name));
        FeedInUse inUse = file != null
                ? new FeedInUse(file.options(), ExpectSpec.of(file.amended().spec()))
                : FeedInUse.of(lake, own, owner.formats().schemas());
        Timeline timeline = new Timeline(summaries.all(), inUse.expect(), now);
        StatusProblems problems = new StatusProblems(
                lake,
                name,
                summaries,
                new StatusCommands(lake.address(""), name, inUse.options(), stored.isPresent() || broken != null));
        FeedTotals totals = new FeedTotals(summaries.all());
        Optional<RebuildRecord> rebuild = RebuildRecord.read(lake, name);
        List<LakeStatus.RejectGroup> rejects =
                new RejectGroups(lake, summaries).of(file == null ? own : file.amended());
        List<LakeStatus.DriftGroup> drift = totals.drift();
        return new LakeStatus.FeedStatus(
                name,
                totals.published(),
                totals.count(Summary.State.FAILED),
                totals.count(Summary.State.HELD),
                totals.rows(),
                totals.rejected(),
                timeline.isLate(),
                totals.count(Summary.State.UNFINISHED) + (rebuild.isPresent() ? 1 : 0),
                timeline.lastArrival().map(Instant::toString).orElse(null),
                timeline.schedule().map(Schedule::describe).orElse(null),
                timeline.schedule()
                        .flatMap(Schedule::due)
                        .map(Instant::toString)
                        .orElse(null),
                timeline.zone().getId(),
                problems.find(broken, timeline, rebuild.orElse(null), hiddenValues(file, own, inUse), rejects, drift),
                rejects,
                drift,
                SchemaHistory.of(lake, listing.files(), own, summaries),
                timeline.days());
    }

    /** Null if the feed is broken, or is a file that is out of reach. Its runs say so. */
    private @Nullable HiddenValues hiddenValues(@Nullable GivenFeed file, Feed own, FeedInUse inUse)
            throws IOException {
        try {
            Feed feed = file != null
                    ? file.amended()
                    : inUse.options().isEmpty()
                            ? own
                            : FeedRef.named(own.name())
                                    .loader()
                                    .byNameOrFile(lake)
                                    .inUse(lake, owner.formats())
                                    .amended();
            return new HiddenValues(owner, feed);
        } catch (BadFeedException e) {
            return null;
        }
    }

    /** A folder's name has lost the characters that a key should not have, so the feed's own is looked up. */
    private String name(String folder, FeedSummaries summaries) throws IOException {
        Optional<String> written = listing.names().stream()
                .filter(name -> Keyspace.safe(name).equals(folder))
                .findFirst();
        if (written.isPresent()) {
            return written.get();
        }
        for (FeedSummaries.Entry entry : summaries.all()) {
            Summary.State state = entry.summary().state();
            if (state == Summary.State.PUBLISHED || state == Summary.State.FAILED) {
                String key = entry.record().key();
                return lake.get(key)
                        .map(blob -> JsonYaml.parseJson(key, blob.content()).text("feed"))
                        .orElse(folder);
            }
        }
        return folder;
    }
}
