package dev.sluice.engine.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.fault.Suggestions;
import dev.sluice.engine.feed.Feed;
import dev.sluice.engine.feed.KeyPattern;
import dev.sluice.engine.feed.RoutingSpec;
import dev.sluice.engine.input.Folder;
import dev.sluice.engine.store.Blob;
import dev.sluice.engine.store.Calls;
import dev.sluice.engine.store.Store;
import dev.sluice.engine.tree.Node;
import dev.sluice.engine.tree.Records;
import dev.sluice.engine.tree.Trees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The feeds in a lake. Each question lists their folder once, and only changed files are fetched and parsed again. */
public final class Feeds {
    private static final Pattern FEED_FILE = Pattern.compile("(?is)(.+)(?<!\\.inferred)\\.ya?ml");

    private final Store lake;
    private final Map<String, Blob> contents = new ConcurrentHashMap<>();
    private final Map<String, Entry> entries = new ConcurrentHashMap<>();

    /**
     * A feed's file as parsed.
     *
     * @param patterns null if the file is too broken to say what it matches
     * @param feed null if the file has a problem
     */
    private record Entry(
            String file,
            String tag,
            @Nullable List<KeyPattern> patterns,
            @Nullable Feed feed,
            String problem) {
        String name() {
            return file.substring(0, file.lastIndexOf('.'));
        }

        boolean takes(String key) {
            return patterns != null && patterns.stream().anyMatch(pattern -> pattern.matches(key));
        }

        Feed in(Folder folder) {
            if (feed == null) {
                throw new BadFeedException(problem);
            }
            return new Feed(feed.name(), feed.tree(), feed.spec(), folder);
        }
    }

    public Feeds(Store lake) {
        this.lake = lake;
    }

    /** The name of a key's feed if none is written: its first folder, else the file's name up to its first dot. */
    public static String defaultName(String key) {
        String path = key.startsWith("/") ? key.replaceFirst("^/+", "") : key;
        int end = path.contains("/") ? path.indexOf('/') : path.indexOf('.', 1);
        return end < 0 ? path : path.substring(0, end);
    }

    /** The files that a feed given in a call can name. */
    public Folder folder() throws IOException {
        return new FeedFiles(lake, contents);
    }

    /** The feed whose pattern matches a key, else the one named like its first folder, else one to be inferred. */
    public Feed route(String key) throws IOException {
        FeedFiles files = new FeedFiles(lake, contents);
        List<Entry> all = entries(files);
        String name = defaultName(key);
        List<Entry> matching = all.stream().filter(entry -> entry.takes(key)).toList();
        if (matching.isEmpty()) {
            matching = called(name, all);
        }
        if (!matching.isEmpty()) {
            return only(matching, key).in(files);
        }
        for (Entry entry : all) {
            if (entry.patterns == null) {
                throw new BadFeedException("no feed matches " + key + ", but a broken one might: " + entry.problem);
            }
        }
        return Feed.of(pinnedName(name, files).orElse(name), Node.EMPTY, files);
    }

    /** The feed with a name, in any case, whether it was written or wholly inferred. */
    public Optional<Feed> find(String name) throws IOException {
        FeedFiles files = new FeedFiles(lake, contents);
        List<Entry> called = called(name, entries(files));
        return called.isEmpty()
                ? pinnedName(name, files).map(pinned -> Feed.of(pinned, Node.EMPTY, files))
                : Optional.of(only(called, name).in(files));
    }

    /** Like {@link #find}, but a missing feed is a fault. */
    public Feed named(String name) throws IOException {
        Optional<Feed> feed = find(name);
        if (feed.isPresent()) {
            return feed.get();
        }
        List<String> known =
                entries(new FeedFiles(lake, contents)).stream().map(Entry::name).toList();
        throw new BadFeedException("there is no " + lake.address(FeedFiles.PREFIX + name + ".yaml") + ". "
                + (known.isEmpty() ? "Put the feed there." : Suggestions.forWord(name, known)));
    }

    private static List<Entry> called(String name, List<Entry> all) {
        return all.stream().filter(entry -> entry.name().equalsIgnoreCase(name)).toList();
    }

    private static Optional<String> pinnedName(String name, FeedFiles files) {
        return files.names().stream()
                .filter(file -> file.equalsIgnoreCase(name + Pin.SUFFIX))
                .map(file -> file.substring(0, file.length() - Pin.SUFFIX.length()))
                .findFirst();
    }

    private static Entry only(List<Entry> matching, String subject) {
        if (matching.size() > 1) {
            throw new BadFeedException(subject + " matches more than one feed: "
                    + matching.stream().map(Entry::file).collect(Collectors.joining(" and "))
                    + "; change their 'match' or remove one");
        }
        return matching.get(0);
    }

    private List<Entry> entries(FeedFiles files) throws IOException {
        List<String> names =
                files.names().stream().filter(FEED_FILE.asMatchPredicate()).toList();
        Calls.each(
                lake, names.stream().filter(name -> !entries.containsKey(name)).toList(), files::blob);
        List<Entry> current = new ArrayList<>();
        for (String name : names) {
            files.blob(name)
                    .ifPresent(blob -> current.add(entries.compute(
                            name,
                            (file, known) ->
                                    known != null && known.tag.equals(blob.tag()) ? known : parse(file, blob))));
        }
        entries.keySet().retainAll(new HashSet<>(names));
        return current;
    }

    /** A broken feed fails the keys that it would take, and no others. */
    private static Entry parse(String file, Blob blob) {
        List<KeyPattern> patterns = null;
        try {
            Node match = Trees.parseYaml(file, blob.content()).at("match");
            patterns = match == null
                    ? List.of()
                    : Records.bind(Records.toFields(Map.of("match", match)), RoutingSpec.class)
                            .match();
            return new Entry(file, blob.tag(), patterns, Feed.parse(file, blob.content(), Folder.EMPTY), "");
        } catch (BadFeedException e) {
            boolean matchesNothing = !new String(blob.content(), UTF_8).contains("match");
            return new Entry(
                    file, blob.tag(), matchesNothing ? List.of() : patterns, null, String.valueOf(e.getMessage()));
        }
    }
}
