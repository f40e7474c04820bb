package dev.sluice.engine.versions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.feed.ExpectSpec;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.feeds.FeedFiles;
import dev.sluice.engine.feeds.Feeds;
import dev.sluice.engine.receipt.FeedRecords;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.schema.PublishedFeeds;
import dev.sluice.formats.InputFormats;
import dev.sluice.formats.xsd.XsdCache;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Keeps a feed from silently going back to an older version, where callers bring feed files and options of their own.
 * A replay makes what it is given the lake's feed. A run leaves the lake's feed alone, and notes what it was given.
 */
public final class CurrentFeed {
    private final Store lake;
    private final GivenFeed given;
    private final XsdCache schemas;
    private final String name;
    private final FeedHistory history;

    public CurrentFeed(Store lake, GivenFeed given, InputFormats formats) throws IOException {
        this.lake = lake;
        this.schemas = formats.schemas();
        this.given = given;
        this.name = given.name();
        this.history = FeedHistory.read(lake, name);
    }

    /** The feed to run. Throws {@link BadFeedException} if published results were made with a newer one. */
    public Feed forRun() throws IOException {
        if (given.file() == null) {
            refuseIfPublishedWith(FeedHistory.Use::ownFile);
        }
        if (history.superseded().isEmpty() || (given.file() == null && !given.hasOwnSchema())) {
            return given.amended();
        }
        Feed own = lakeFeed();
        String lakeVersion = id(own);
        if (id(given.amended()).equals(lakeVersion)) {
            return lakeVersion.equals(history.installed()) ? sameAs(own) : given.amended();
        }
        if (isSuperseded()) {
            throw new BadFeedException(given.options() + " is superseded: a replay has since rebuilt feed " + name
                    + " with " + address() + ".\n" + FeedDifference.between(given.amended(), own)
                    + "\nRun with --feed " + name + " instead. To go back, replay with " + given.options());
        }
        return given.amended();
    }

    /** Whether the caller's own feed file or XSD is a version that a replay has since replaced. */
    public boolean isSuperseded() throws IOException {
        String version = id(given.withSchema());
        return (given.file() != null || given.hasOwnSchema())
                && history.superseded().contains(version)
                && !version.equals(id(lakeFeed()));
    }

    /** The given feed as the lake would store it: in the user's own words, unless options have changed it. */
    public String text() throws IOException {
        return new String(new FeedInstaller(lake, name, schemas).text(given), UTF_8);
    }

    /** Notes the fingerprints that a run has published with, unless the lake's own feed gives them. */
    public void ran(Set<String> fingerprints) throws IOException {
        if (given.isByNameAlone()) {
            return;
        } else if (fingerprints.isEmpty()) {
            // Status can then recommend running the failed files again in the same way.
            if (!given.options().equals(history.tried()) && !PublishedFeeds.exists(lake, name)) {
                FeedHistory.update(lake, name, before -> before.trying(given.options()));
            }
            return;
        }
        String lakeVersion = id(lakeFeed());
        if (!id(given.amended()).equals(lakeVersion)) {
            String version = id(given.withSchema());
            boolean ownFile = given.file() != null && !id(given.written()).equals(lakeVersion);
            List<FeedHistory.Use> uses = fingerprints.stream()
                    .map(fingerprint ->
                            new FeedHistory.Use(version, lakeVersion, ownFile, given.options(), fingerprint))
                    .toList();
            FeedHistory.update(
                    lake,
                    name,
                    before -> ownFile
                            ? before.with(uses)
                                    .expecting(ExpectSpec.of(given.amended().spec()))
                            : before.with(uses));
        } else if (history.expect() != null) {
            FeedHistory.update(lake, name, before -> before.expecting(null));
        }
    }

    /**
     * The feed to rebuild with, which from now on is the lake's. Throws {@link BadFeedException} if it lacks what
     * published results were made with.
     *
     * @param fingerprints those of the given feed with its pin and the pin's earlier versions; none if something is left to infer
     * @param stored hears if the feed had to be written into the lake
     */
    public Feed forReplay(List<String> fingerprints, Consumer<StoredFeed> stored) throws IOException {
        checkForReplay(fingerprints);
        FeedInstaller installer = new FeedInstaller(lake, name, schemas);
        if (!installer.isPossible() || (given.isByNameAlone() && !installer.isInstalled())) {
            return given.amended();
        }
        String lakeVersion = id(lakeFeed());
        String version = id(given.amended());
        Set<String> replaced = new HashSet<>(List.of(lakeVersion, id(given.written()), id(given.withSchema())));
        FeedHistory.update(lake, name, before -> before.superseding(replaced, version));
        boolean differs = !installer.isInstalled() || !version.equals(lakeVersion);
        if (differs) {
            stored.accept(installer.install(given));
        }
        FeedHistory.update(lake, name, before -> before.settled(differs ? version : null));
        if (given.isByNameAlone()) {
            return given.amended();
        }
        Feed own = new Feeds(lake).named(name);
        return new Feed(
                name,
                own.tree(),
                own.spec(),
                installer.filledFrom(given.amended().folder()));
    }

    /** Makes the checks of {@link #forReplay}, and writes nothing. */
    public void checkForReplay(List<String> fingerprints) throws IOException {
        if (given.file() == null) {
            refuseIfPublishedWith(use -> use.ownFile() || given.isByNameAlone());
        }
        FeedInstaller installer = new FeedInstaller(lake, name, schemas);
        if (installer.isPossible() && given.isByNameAlone() && !installer.isInstalled()) {
            refuseIfFormatOneDiffers(fingerprints);
        }
    }

    /** Whether the feed's name can be that of a file in the lake. */
    public boolean canBeStored() throws IOException {
        return new FeedInstaller(lake, name, schemas).isPossible();
    }

    /** A use stops counting once its results are gone, or once the user has put another feed into the lake. */
    private void refuseIfPublishedWith(Predicate<FeedHistory.Use> matters) throws IOException {
        if (history.uses().stream().noneMatch(matters)) {
            return;
        }
        String lakeVersion = id(lakeFeed());
        Map<String, String> options = history.uses().stream()
                .filter(matters.and(use -> use.lakeVersion().equals(lakeVersion)))
                .collect(Collectors.toMap(
                        FeedHistory.Use::fingerprint, FeedHistory.Use::options, (first, last) -> last));
        if (options.isEmpty()) {
            return;
        }
        Optional<String> refusal = new FeedRecords(lake, name)
                .anyReceipt(receipt -> options.containsKey(receipt.fingerprint()))
                .map(receipt -> "feed " + name + " has results that were made with "
                        + options.get(receipt.fingerprint())
                        + ", such as those of " + receipt.source() + ", and the name alone would leave that out."
                        + " Give it again; a replay with it stores it as " + address());
        if (refusal.isPresent()) {
            throw new BadFeedException(refusal.get());
        }
    }

    /** Format 1 kept no note of feed files. All that shows one is a fingerprint which the pin alone does not give. */
    private void refuseIfFormatOneDiffers(List<String> fingerprints) throws IOException {
        Optional<Receipt> other = new FeedRecords(lake, name)
                .anyFormatOneReceipt(receipt -> receipt.written() > 0 && !fingerprints.contains(receipt.fingerprint()));
        if (other.isPresent()) {
            throw new BadFeedException(
                    "the results of " + other.get().source() + " were made with other settings than feed "
                            + name
                            + " has in the lake. Replay with the feed file and options that made them. If you have changed"
                            + " or deleted the pin on purpose, create an empty " + address());
        }
    }

    /**
     * The lake's copy of the given feed, which may name its schemas by other paths. Sources that a replay has rebuilt
     * count as published only with those paths.
     */
    private Feed sameAs(Feed own) {
        return new Feed(name, own.tree(), own.spec(), given.amended().folder().or(own.folder()));
    }

    /** A feed file that is broken counts as none, so that a caller's own feed can still be used and can replace it. */
    private Feed lakeFeed() throws IOException {
        try {
            return new Feeds(lake).find(name).orElse(Feed.unconfigured(name));
        } catch (BadFeedException e) {
            return Feed.unconfigured(name);
        }
    }

    private String address() {
        return lake.address(FeedFiles.PREFIX + name + ".yaml");
    }

    private String id(Feed feed) throws IOException {
        return FeedVersion.of(feed, schemas).id();
    }
}
