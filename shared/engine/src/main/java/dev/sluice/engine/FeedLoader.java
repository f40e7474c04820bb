package dev.sluice.engine;

import dev.sluice.core.bytes.Bytes;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.OutputSpec;
import dev.sluice.core.feed.XmlSpec;
import dev.sluice.core.input.Source;
import dev.sluice.core.store.Blob;
import dev.sluice.core.store.Folder;
import dev.sluice.core.store.Store;
import dev.sluice.core.tree.RecordBinder;
import dev.sluice.engine.address.Addresses;
import dev.sluice.engine.address.FileNames;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.fault.Phrases;
import dev.sluice.engine.feeds.FeedLookup;
import dev.sluice.engine.feeds.Feeds;
import dev.sluice.engine.feeds.Pin;
import dev.sluice.engine.versions.FeedInUse;
import dev.sluice.engine.versions.GivenFeed;
import dev.sluice.formats.InputFormats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads the feed that a {@link FeedRef} describes. A component that is null leaves the feed as it is.
 *
 * @param feed a feed file, or the name of a feed in the lake
 * @param routing finds the feed in place of {@code feed}, as a function does from an upload's key
 */
record FeedLoader(
        @Nullable FeedLookup routing,
        @Nullable String feed,
        @Nullable String name,
        List<String> xsds,
        @Nullable String encoding,
        @Nullable String format) {

    /** The feed for files of which this is the first, where there is no lake to look in. */
    Feed feed(Source first) throws IOException {
        if (routing != null) {
            return amended(routing.get(), null, "").amended();
        }
        return (feed == null ? amended(Feed.unconfigured(nameFor(first)), null, "") : read(feed)).amended();
    }

    /** The feed for files of which this is the first. One that lies with the results is found by its name. */
    Feed feed(@Nullable Source first, Store lake) throws IOException {
        return given(first, lake).amended();
    }

    /** The same, with where its settings came from. */
    GivenFeed given(@Nullable Source first, Store lake) throws IOException {
        if (routing != null) {
            return amended(routing.get(), null, "");
        } else if (feed != null && isFile(feed)) {
            return read(feed);
        }
        Feeds feeds = new Feeds(lake);
        Feed found =
                feed == null ? feeds.find(nameFor(first)).orElse(Feed.unconfigured(nameFor(first))) : feeds.named(feed);
        // The folder is wrapped, because a pin would be read from its listing, and the first file may yet write one.
        Folder folder = Folder.of(found.folder(), found.folder()::schemasIn);
        return amended(new Feed(found.name(), found.tree(), found.spec(), folder), null, "");
    }

    /** Like {@link #given}, except that a name alone stands for the feed file and the options that the feed last ran with. */
    GivenFeed inUse(Store lake, InputFormats formats) throws IOException {
        GivenFeed named = byNameOrFile(lake).given(null, lake);
        FeedInUse use = FeedInUse.of(lake, named.amended(), formats.schemas());
        if (!named.isByNameAlone() || use.options().isEmpty()) {
            return given(null, lake);
        }
        Function<String, @Nullable String> value =
                option -> use.valuesOf(option).stream().findFirst().orElse(null);
        try {
            return new FeedLoader(
                            null,
                            value.apply("--feed"),
                            named.name(),
                            use.valuesOf("--xsd"),
                            value.apply("--encoding"),
                            value.apply("--format"))
                    .given(null, lake);
        } catch (BadFeedException e) {
            throw new BadFeedException("feed " + named.name()
                    + " last ran with settings that are not in the lake, so give those. " + e.getMessage());
        }
    }

    /** This loader, except that a name need not be that of a feed file in the lake: a feed may have run with none. */
    FeedLoader byNameOrFile(Store lake) throws IOException {
        return feed == null || isFile(feed) || new Feeds(lake).find(feed).isPresent()
                ? this
                : new FeedLoader(routing, null, feed, xsds, encoding, format);
    }

    /** Whether a value of --feed is a file's address, and not a name. */
    static boolean isFile(String feed) {
        return feed.matches("(?is).*/.*|.*\\.(ya?ml|json)");
    }

    private String nameFor(@Nullable Source first) {
        if (name != null) {
            return name;
        } else if (first instanceof SpooledSource spooled && !spooled.named()) {
            return "stdin";
        } else if (first != null) {
            return FileNames.stem(first.name());
        } else if (!xsds.isEmpty()) {
            return FileNames.stem(xsds.get(0).substring(xsds.get(0).lastIndexOf('/') + 1));
        }
        throw new BadFeedException("say which feed, with --feed FILE or --feed NAME");
    }

    private GivenFeed read(String address) throws IOException {
        Source file = file("--feed", address);
        try (Bytes bytes = file.open()) {
            byte[] content = bytes.stream(0).readAllBytes();
            Feed parsed = Feed.parse(address.substring(address.lastIndexOf('/') + 1), content, folder(file));
            return amended(parsed, content, "--feed " + Phrases.quoted(file.address()));
        }
    }

    private GivenFeed amended(Feed base, byte @Nullable [] content, String origin) throws IOException {
        Feed written = new Feed(name == null ? base.name() : name, base.tree(), base.spec(), base.folder());
        GivenFeed given = new GivenFeed(written, written, written, content, origin);
        if (!xsds.isEmpty()) {
            List<Source> schemas = schemas();
            Source first = schemas.get(0);
            Feed withSchema = Feed.of(
                            written.name(), written.tree(), folder(first).or(base.folder()))
                    .overriddenBy(XmlSpec.naming(schemas.stream()
                            .map(schema -> pathFrom(first, schema))
                            .toList()));
            String options = schemas.stream()
                    .map(schema -> " --xsd " + Phrases.quoted(schema.address()))
                    .reduce(origin, String::concat)
                    .strip();
            given = new GivenFeed(written, withSchema, withSchema, content, options);
        }
        if (encoding != null) {
            given = given.with("--encoding " + encoding, RecordBinder.toFields(Map.of("encoding", encoding)));
        }
        return withFormat(given);
    }

    private GivenFeed withFormat(GivenFeed given) {
        if (format == null) {
            return given;
        }
        Feed feed = given.amended();
        Map<String, String> output = new HashMap<>(Map.of("format", format));
        // A compression that the feed chose for Parquet may not suit CSV.
        if (!format.equalsIgnoreCase("parquet")
                && feed.tree().text("output", "compression") != null
                && feed.spec().outputOrDefault().compression() != OutputSpec.Compression.GZIP) {
            output.put("compression", "none");
        }
        return given.with("--format " + format, RecordBinder.toFields(Map.of("output", output)));
    }

    /** A feed with what the lake has pinned for it, which may still leave something to infer. */
    static Feed pinned(Feed feed, Lake lake) throws IOException {
        Optional<Blob> pin = lake.formats().usesPin(feed) ? Pin.read(lake.store(), feed) : Optional.empty();
        return pin.isEmpty()
                ? feed
                : lake.formats()
                        .complete(
                                feed,
                                Pin.parse(lake.store(), feed.name(), pin.get().content()));
    }

    /**
     * Whether only a file could tell the feed's tables. An XSD mostly has one likely root, and record types list their columns. Once a
     * pin suits the feed, runs infer no more, even for a column that the pin lacks.
     */
    static boolean lacksSchema(Feed feed, Lake lake) throws IOException {
        Feed pinned = pinned(feed, lake);
        return lake.formats().needsInference(pinned)
                && pinned.tree().at("xml", "schema") == null
                && pinned.tree().at("records") == null
                && lake.extractor().resolver().withoutInference(feed).isEmpty();
    }

    /** The schemas that --xsd names. */
    List<Source> schemas() throws IOException {
        List<Source> schemas = new ArrayList<>();
        for (String address : xsds) {
            schemas.add(file("--xsd", address));
        }
        return schemas;
    }

    /** The path of a file from the folder of another. */
    private static String pathFrom(Source first, Source file) {
        if (Addresses.isRemote(first.address()) != Addresses.isRemote(file.address())) {
            throw new BadFeedException("the schemas of --xsd must be all local or all in a bucket");
        }
        Path folder = Path.of(first.address()).resolveSibling("");
        return folder.relativize(Path.of(file.address()).resolveSibling(""))
                .resolve(file.name())
                .toString();
    }

    private static Source file(String option, String address) throws IOException {
        return EngineSpi.addresses()
                .find(address, null)
                .orElseThrow(() -> new BadFeedException(option + " " + address + ": no such file"));
    }

    /**
     * The files beside one that the user named. Families of schemas import from neighbouring folders, so a local path
     * may lead to a schema anywhere, but to nothing else: a document can name files too.
     */
    private static Folder folder(Source file) {
        if (Addresses.isRemote(file.address())) {
            return file.folder();
        }
        Folder reading = path -> {
            if (!path.toLowerCase(Locale.ROOT).endsWith(".xsd")) {
                return file.folder().read(path);
            }
            Path schema = Path.of(file.address()).resolveSibling(path);
            return Files.isRegularFile(schema) ? Optional.of(Files.readAllBytes(schema)) : Optional.empty();
        };
        return Folder.of(reading, subfolder -> {
            try (Stream<Path> files = Files.list(Path.of(file.address()).resolveSibling("./" + subfolder))) {
                return files.map(each -> subfolder + each.getFileName()).toList();
            }
        });
    }

    /** Whether a function finds the feed by itself, so that there are no options for the lake to remember. */
    boolean isRoutedAlone() {
        return routing != null && name == null && xsds.isEmpty() && encoding == null && format == null;
    }
}
