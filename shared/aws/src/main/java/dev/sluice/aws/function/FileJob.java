package dev.sluice.aws.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.aws.event.Call;
import dev.sluice.aws.event.FeedChoice;
import dev.sluice.aws.s3.Locations;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Source;
import dev.sluice.core.store.Folder;
import dev.sluice.core.tree.Node;
import dev.sluice.engine.EngineSpi;
import dev.sluice.engine.FeedRef;
import dev.sluice.engine.InputFile;
import dev.sluice.engine.Lake;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.feeds.FeedListing;
import dev.sluice.engine.feeds.FeedLookup;
import dev.sluice.engine.feeds.Feeds;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/**
 * One file to process.
 *
 * @param source the current version, since events are only hints; if that is deleted, the version that the event names
 * @param versionId the version that the event names, if it does
 */
public record FileJob(
        Source source, boolean deleted, @Nullable String versionId, FeedChoice choice) {
    public String address() {
        return source.address();
    }

    /** The version that the job starts from. See {@link #file} for the one to read. */
    public InputFile found() {
        return EngineSpi.file(source);
    }

    /** The version to read: the event's if the feed appends, else the current one. Throws if that is gone. */
    public InputFile file(FeedRef feed) throws IOException {
        boolean overtaken =
                deleted || (versionId != null && source.versionId() != null && !versionId.equals(source.versionId()));
        if (overtaken && appends(EngineSpi.routing(feed))) {
            return Locations.find(source.address(), versionId)
                    .map(EngineSpi::file)
                    .orElseThrow(() -> new NoSuchFileException(source.address()));
        } else if (deleted) {
            throw new NoSuchFileException(source.address());
        }
        return found();
    }

    private static boolean appends(FeedLookup feed) throws IOException {
        try {
            return feed.get().appends();
        } catch (BadFeedException e) {
            // The engine will hit the same error, and write the failure object.
            return false;
        }
    }

    /** Finds the job's feed. The inbox's prefix is no part of a feed's default name. */
    public FeedRef feed(Lake lake, String inboxPrefix) {
        Feeds feeds = EngineSpi.feeds(lake);
        FeedLookup byKey = feeds.lookup(source.key(), inboxPrefix);
        return EngineSpi.routed(choice.equals(FeedChoice.BY_KEY) ? byKey : () -> feed(feeds, byKey));
    }

    /** Finds the feed of a job for the splitter, whose keys start with this prefix. */
    public FeedRef splitFeed(Lake lake, String splitPrefix) {
        Feeds feeds = EngineSpi.feeds(lake);
        return EngineSpi.routed(() -> feed(feeds, () -> routeSplit(feeds, source.key(), splitPrefix)));
    }

    /** The prefix only sends a key to the splitter, so a feed may match the key with it or without it. */
    private static Feed routeSplit(Feeds feeds, String key, String prefix) throws IOException {
        FeedListing listing = feeds.list();
        Feed feed = listing.route(key, "");
        return feed.spec().split() == null && key.startsWith(prefix)
                ? listing.route(key.substring(prefix.length()), "")
                : feed;
    }

    /** The feed that the call names or gives, else the one that {@code byKey} finds, with the call's changes. */
    private Feed feed(Feeds feeds, FeedLookup byKey) throws IOException {
        String name = choice.name();
        Node inline = choice.inline();
        Feed feed =
                name == null ? byKey.get() : inline == null ? feeds.named(name) : Feed.of(name, inline, feeds.folder());
        Folder files =
                Folder.of(choice.feedFiles(), text -> text.getBytes(UTF_8)).or(feed.folder());
        Feed supplied = choice.feedFiles().isEmpty() ? feed : new Feed(feed.name(), feed.tree(), feed.spec(), files);
        return choice.settings() == null ? supplied : supplied.overriddenBy(choice.settings());
    }

    /** The direct call that asks for this job again. */
    public Call call() {
        return Call.of(source.address(), versionId, choice);
    }
}
