package dev.sluice.engine.versions;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.XmlSpec;
import dev.sluice.core.store.Folder;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.formats.xsd.XsdCache;
import dev.sluice.formats.xsd.XsdSchema;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * What is written for a feed, without its pin.
 *
 * @param id a hash of the settings and schemas, which ignores comments and where the schemas lie
 * @param schemas the content of each XSD file that the feed reads, by its path
 */
record FeedVersion(String id, Map<String, byte[]> schemas) {
    static FeedVersion of(Feed feed, XsdCache cache) throws IOException {
        Map<String, byte[]> schemas = new LinkedHashMap<>();
        if (feed.tree().at("xml", "schema") != null) {
            readSchemas(feed, schemas, cache);
        }
        Feed placeless = schemas.isEmpty() ? feed : withSchemasAt(feed, path -> "schema.xsd");
        return new FeedVersion(
                Hashes.of(
                        JsonYaml.json(placeless.tree()),
                        JsonYaml.json(schemas.values().stream().map(Hashes::of).toList())),
                schemas);
    }

    /** The feed with another path for each schema that it names. */
    static Feed withSchemasAt(Feed feed, UnaryOperator<String> move) {
        List<String> paths = Objects.requireNonNull(feed.spec().xml()).schema();
        return feed.overriddenBy(XmlSpec.naming(paths.stream().map(move).toList()));
    }

    /** To see whether it has a schema, the cache reads the same files, in the same order, as loading does. */
    private static void readSchemas(Feed feed, Map<String, byte[]> schemas, XsdCache cache) throws IOException {
        Folder recording =
                feed.folder().observedBy((path, content) -> content.ifPresent(bytes -> schemas.put(path, bytes)));
        try {
            XsdSchema.versionsOf(new Feed(feed.name(), feed.tree(), feed.spec(), recording), cache);
        } catch (BadFeedException e) {
            // A broken schema is a version too. Whoever compiles the feed reports the fault.
            return;
        }
    }
}
