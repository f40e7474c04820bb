package dev.sluice.staging;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.MemberFeeds;
import dev.sluice.core.input.Source;
import dev.sluice.core.piece.Tuning;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.store.Folder;
import dev.sluice.core.tree.Node;
import dev.sluice.core.tree.RecordBinder;
import dev.sluice.engine.feeds.Feeds;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.run.Extractor;
import dev.sluice.formats.InputFormats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The files at an address, and the feed that reads them.
 *
 * @param planned the files as the plan found them
 * @param typesInferred whether no one has written the feed's columns or schema
 */
record SourceFiles(
        String address, Environment environment, List<Source> planned, CompiledFeed feed, boolean typesInferred) {
    /** With no feed's name, the feed is the one named like the files if there is one, and else wholly inferred. */
    static SourceFiles resolve(String folder, String path, String feedName, Environment environment)
            throws IOException {
        String address = folder.replaceFirst("/*$", "/") + path;
        List<Source> files = environment.sources(address);
        Extractor extractor = new Extractor(
                environment.store(environment.lake()), Tuning.standard(), InputFormats.standard(environment.log()));
        String name =
                feedName.isEmpty() ? Keyspace.safe(Feeds.defaultName(path)) : feedName.replaceFirst("\\.yaml$", "");
        Folder beside = Folder.of(environment.store(folder), "");
        Optional<byte[]> yaml = beside.read(name + ".yaml");
        Feed feed;
        if (yaml.isPresent()) {
            feed = Feed.parse(name + ".yaml", yaml.get(), beside);
        } else if (feedName.isEmpty()) {
            feed = extractor.feeds().find(name).orElse(Feed.unconfigured(name));
        } else {
            feed = extractor.feeds().named(name);
        }
        boolean inferred = extractor.formats().needsInference(feed)
                && feed.tree().at("columns") == null
                && feed.tree().at("tables") == null
                && feed.spec().archive().values().stream()
                        .allMatch(table -> table.columns().isEmpty());
        CompiledFeed compiled = unpartitioned(extractor.resolve(feed, files), environment);
        return new SourceFiles(address, environment, files, compiled, inferred);
    }

    /** A partition's value stands in an object's key and not in its rows. A target has no such keys, so it gets a column. */
    private static CompiledFeed unpartitioned(CompiledFeed compiled, Environment environment) throws IOException {
        if (compiled.partitions().isEmpty()) {
            return compiled;
        }
        Feed feed = compiled.feed();
        Map<String, Node> settings = new LinkedHashMap<>(feed.tree().values());
        settings.remove("partitionBy");
        return CompiledFeed.of(
                Feed.resolved(feed.name(), new Node.Fields(settings, feed.tree().position()), feed.folder()),
                InputFormats.standard(environment.log()));
    }

    /** The files as they are now, since an earlier wave may have replaced them. */
    List<Source> files() throws IOException {
        return environment.sources(address);
    }

    /**
     * Keeps these columns as text. An inferred type would reformat values on their way to a text column: 1.5 as 1.50,
     * or 31/01/2025 as 2025-01-31.
     */
    SourceFiles keepingText(int table, Set<String> names) throws IOException {
        TablePlan plan = feed.tables().get(table);
        List<String> typed = plan.columns().stream()
                .filter(column ->
                        names.contains(column.name()) && !column.type().equals(ColumnType.STRING))
                .map(ColumnPlan::name)
                .toList();
        if (!typesInferred || typed.isEmpty()) {
            return this;
        }
        List<Object> columns = new ArrayList<>();
        Object changes;
        if (feed.feed().spec().hasLinkedTables()) {
            typed.forEach(name -> columns.add(Map.of("name", name, "type", "string")));
            changes = Map.of("tables", Map.of(plan.name(), Map.of("columns", columns)));
        } else {
            // Here the list is the schema, and the table's columns start with it in order.
            Optional<Feed> member = MemberFeeds.of(feed.feed()).stream()
                    .filter(own -> plan.name()
                            .equals(Objects.requireNonNullElse(
                                    own.spec().table(own.name()).name(), own.name())))
                    .findFirst();
            for (Node column : member.orElse(feed.feed()).tree().items("columns")) {
                Map<String, Node> settings = new HashMap<>(((Node.Fields) column).values());
                if (typed.contains(plan.columns().get(columns.size()).name())) {
                    settings.keySet().retainAll(List.of("name", "from", "repeated"));
                    settings.put("type", RecordBinder.toNode(ColumnType.STRING));
                }
                columns.add(settings);
            }
            Map<String, Object> schema = Map.of("columns", columns);
            changes = member.isEmpty()
                    ? schema
                    : Map.of(MemberFeeds.ARCHIVE, Map.of(member.get().name(), schema));
        }
        return new SourceFiles(
                address,
                environment,
                planned,
                CompiledFeed.of(
                        feed.feed().overriddenBy(RecordBinder.toFields(changes)),
                        InputFormats.standard(environment.log())),
                false);
    }
}
