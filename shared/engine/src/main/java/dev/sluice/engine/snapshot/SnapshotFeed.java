package dev.sluice.engine.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.store.Folder;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.resolve.CompiledFeed;
import java.io.IOException;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;

/**
 * A copy of the feed that snapshots were last delivered with. A retraction is given no feed, and needs one to bring an older
 * snapshot back.
 *
 * @param settings as they were written, in YAML
 * @param files the files that the feed reads, in Base64
 */
public record SnapshotFeed(String name, String settings, Map<String, String> files) {
    static SnapshotFeed of(Feed written, CompiledFeed compiled) {
        return new SnapshotFeed(written.name(), JsonYaml.yaml(written.tree()), compiled.encodedFiles());
    }

    /** Empty if the feed has since published files that are no snapshots, which a run with the copy would supersede. */
    public static Optional<Feed> read(Store lake, String feed) throws IOException {
        if (lake.head(Keyspace.seriesIndex(feed)).isEmpty()) {
            return Optional.empty();
        }
        return VersionedJson.read(lake, key(feed), SnapshotFeed.class)
                .map(found -> found.value().feed());
    }

    /** Whether the feed has ever taken snapshots. */
    static boolean exists(Store lake, String feed) throws IOException {
        return lake.head(key(feed)).isPresent();
    }

    void write(Store lake) throws IOException {
        VersionedJson.write(lake, key(name), this, Store.ANY);
    }

    private Feed feed() {
        return Feed.of(
                name,
                JsonYaml.parseYaml(name + ".yaml", settings.getBytes(UTF_8)),
                Folder.of(files, Base64.getDecoder()::decode));
    }

    private static String key(String feed) {
        return Keyspace.seriesFolder(feed) + "feed.json";
    }
}
