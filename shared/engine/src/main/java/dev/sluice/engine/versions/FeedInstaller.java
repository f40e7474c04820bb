package dev.sluice.engine.versions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.store.Blob;
import dev.sluice.core.store.Folder;
import dev.sluice.core.store.Store;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.feeds.FeedFiles;
import dev.sluice.engine.feeds.Feeds;
import dev.sluice.engine.feeds.Pin;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.formats.xsd.XsdCache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes a feed into a lake's feeds folder. Only the feed's own file is ever replaced, and it comes last. So other
 * feeds and earlier versions keep their schemas, and no run sees half of a change.
 */
final class FeedInstaller {
    private final Store lake;
    private final FeedFiles files;
    private final String name;
    private final XsdCache cache;

    FeedInstaller(Store lake, String name, XsdCache cache) throws IOException {
        this.cache = cache;
        this.lake = lake;
        this.files = new FeedFiles(lake, new HashMap<>());
        this.name = name;
    }

    /** False if the name is no safe file name, or if a feed whose name differs only in case has the file. */
    boolean isPossible() {
        return Pin.key(name).equals(FeedFiles.PREFIX + name + Pin.SUFFIX)
                && Feeds.FEED_FILE.matcher(fileName()).matches()
                && fileName().startsWith(name);
    }

    /** Whether the lake has a file for this feed. */
    boolean isInstalled() {
        return files.names().contains(fileName());
    }

    StoredFeed install(GivenFeed given) throws IOException {
        Feed feed = withSchemasStored(given.amended());
        Optional<Blob> earlier = files.blob(fileName());
        String kept = earlier.isEmpty() ? null : keep(earlier.get());
        String key = FeedFiles.PREFIX + fileName();
        lake.put(key, text(feed, given.file()), earlier.map(Blob::tag).orElse(Store.ABSENT));
        return new StoredFeed(key, kept);
    }

    /** The lake's files. One that only documents name, such as a DTD, is copied there when it is first needed. */
    Folder filledFrom(Folder given) {
        Folder reading = path -> {
            Optional<String> key = Folder.resolve(FeedFiles.PREFIX, path);
            Optional<byte[]> stored =
                    key.isEmpty() ? Optional.empty() : lake.get(key.get()).map(Blob::content);
            Optional<byte[]> content = given.read(path);
            if (key.isEmpty() || content.isEmpty()) {
                return content.or(() -> stored);
            } else if (stored.isEmpty()) {
                lake.put(key.get(), content.get(), Store.ANY);
            } else if (!Arrays.equals(stored.get(), content.get())) {
                throw new BadFeedException(path + " beside the feed file differs from " + lake.address(key.get())
                        + ", which later runs would read. Make them the same, and replay again");
            }
            return content;
        };
        return Folder.of(reading, Folder.of(lake, FeedFiles.PREFIX)::schemasIn);
    }

    private String fileName() {
        return files.names().stream()
                .filter(file -> file.equalsIgnoreCase(name + ".yaml") || file.equalsIgnoreCase(name + ".yml"))
                .findFirst()
                .orElse(name + ".yaml");
    }

    /** The copy lies beside the original, so that the paths in it still hold. Its extension keeps runs from using it. */
    private String keep(Blob earlier) throws IOException {
        List<String> taken = files.names();
        int number = 1;
        while (taken.contains(fileName() + "." + number)) {
            number++;
        }
        String key = FeedFiles.PREFIX + fileName() + "." + number;
        lake.put(key, earlier.content(), Store.ABSENT);
        return key;
    }

    /** The text of a feed that was given as a file or found by its name; empty if it has no settings. */
    byte[] text(GivenFeed given) throws IOException {
        byte[] file = given.file();
        return text(
                given.amended(),
                file != null ? file : files.blob(fileName()).map(Blob::content).orElse(new byte[0]));
    }

    /** The user's own text, with its comments, unless options or moved schemas have changed the settings. */
    private static byte[] text(Feed feed, byte @Nullable [] file) {
        return file != null
                        && JsonYaml.json(JsonYaml.parseYaml(feed.name(), file)).equals(JsonYaml.json(feed.tree()))
                ? file
                : JsonYaml.yaml(feed.tree()).getBytes(UTF_8);
    }

    /** Schemas keep their paths if they can. If one is taken or leads outside, all move to a folder of their own. */
    private Feed withSchemasStored(Feed feed) throws IOException {
        FeedVersion version = FeedVersion.of(feed, cache);
        Map<String, byte[]> schemas = version.schemas();
        Folder merged = files.or(Folder.of(
                path -> Folder.resolve("", path).map(inside -> schemas.get(path)), subfolder -> schemas.keySet()));
        if (FeedVersion.of(new Feed(name, feed.tree(), feed.spec(), merged), cache)
                .id()
                .equals(version.id())) {
            for (Map.Entry<String, byte[]> schema : schemas.entrySet()) {
                storeUnlessThere(schema.getKey(), schema.getValue());
            }
            return feed;
        }
        String folder = Keyspace.safe(name) + "-" + version.id().substring(0, 8) + "/";
        Map<String, String> moved = belowCommonFolder(List.copyOf(schemas.keySet()));
        for (Map.Entry<String, byte[]> schema : schemas.entrySet()) {
            lake.put(FeedFiles.PREFIX + folder + moved.get(schema.getKey()), schema.getValue(), Store.ANY);
        }
        return FeedVersion.withSchemasAt(
                feed,
                path -> folder + moved.getOrDefault(Path.of(path).normalize().toString(), path));
    }

    private void storeUnlessThere(String path, byte[] content) throws IOException {
        if (files.read(path).isEmpty()) {
            lake.put(Folder.resolve(FeedFiles.PREFIX, path).orElseThrow(), content, Store.ABSENT);
        }
    }

    /** Gives each path from the deepest folder that holds them all, so that the schemas still find each other. */
    private static Map<String, String> belowCommonFolder(List<String> paths) {
        int deepest = paths.stream()
                .mapToInt(path -> Path.of(path).getNameCount())
                .max()
                .orElse(0);
        // Stands for the feed's own folder, and is deep enough for any path that climbs out of it.
        Path start = Path.of("/" + "schemas/".repeat(deepest));
        List<Path> absolute =
                paths.stream().map(path -> start.resolve(path).normalize()).toList();
        Path common = Objects.requireNonNull(absolute.get(0).getParent());
        for (Path path : absolute) {
            while (!path.startsWith(common)) {
                common = Objects.requireNonNull(common.getParent());
            }
        }
        Map<String, String> moved = new HashMap<>();
        for (int i = 0; i < paths.size(); i++) {
            moved.put(paths.get(i), common.relativize(absolute.get(i)).toString());
        }
        return moved;
    }
}
