package dev.sluice.core.feed;

import dev.sluice.core.tree.Node;
import dev.sluice.core.tree.RecordBinder;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;

/** Treats each table under {@code archive} as a feed of its own, which inherits the settings outside {@code archive}. */
public final class MemberFeeds {
    public static final String ARCHIVE = "archive";

    private static final String EVOLVE = "evolve";

    private MemberFeeds() {}

    /** The feed of each table that is listed, named after the table. */
    public static List<Feed> of(Feed feed) {
        return feed.spec().archive().keySet().stream()
                .map(table -> of(feed, table))
                .toList();
    }

    /** The feed of one table, which need not be listed yet. */
    public static Feed of(Feed feed, String table) {
        Map<String, Node> shared = new LinkedHashMap<>(feed.tree().values());
        // The order of files concerns the whole feed, and would be refused in a table that has no key.
        shared.keySet().removeAll(List.of(ARCHIVE, "tables", "orderBy"));
        Node changes = feed.tree().at("tables", table);
        if (changes != null) {
            shared.put("tables", RecordBinder.toFields(Map.of(table, changes)));
        }
        Node.Fields own = without(entry(feed.tree(), table), "members");
        if (own.at("fixed") != null) {
            shared.remove("delimited");
        }
        return Feed.resolved(table, own.over(new Node.Fields(shared, feed.tree().position())), feed.folder());
    }

    /** Whether a feed leaves the number of its tables to the files. */
    public static boolean mayHaveSeveral(FeedSpec spec) {
        FeedKind kind = FeedKind.of(spec);
        return (kind == FeedKind.UNDECIDED || kind == FeedKind.DELIMITED)
                && spec.columns().isEmpty()
                && spec.flat().records().isEmpty();
    }

    /**
     * Merges the written and the inferred settings of each table. If the feed lists tables, they stay its only ones unless it has {@code evolve}.
     * An inference of one
     * table does not apply to a feed of several, nor the reverse.
     */
    public static Node.Fields completed(Feed feed, Node.Fields inferred, BinaryOperator<Node.Fields> merge) {
        if (!(inferred.at(ARCHIVE) instanceof Node.Fields found) || !mayHaveSeveral(feed.spec())) {
            return feed.tree();
        }
        Set<String> names = new LinkedHashSet<>(feed.spec().archive().keySet());
        if (names.isEmpty() || Evolve.written(feed.tree()) != Evolve.NONE) {
            names.addAll(found.values().keySet());
        }
        Map<String, Node> tables = new LinkedHashMap<>();
        for (String table : names) {
            Node.Fields written = entry(feed.tree(), table);
            Node delimited = of(feed, table).tree().at("delimited");
            if (delimited != null) {
                written = written.over(RecordBinder.toFields(Map.of("delimited", delimited)));
            }
            Node evolve = feed.tree().at(EVOLVE);
            if (evolve != null) {
                written = written.over(RecordBinder.toFields(Map.of(EVOLVE, evolve)));
            }
            tables.put(table, without(merge.apply(written, entry(inferred, table)), EVOLVE));
        }
        return RecordBinder.toFields(Map.of(ARCHIVE, tables)).over(feed.tree());
    }

    private static Node.Fields entry(Node.Fields tree, String table) {
        return (Node.Fields) Objects.requireNonNullElse(tree.at(ARCHIVE, table), Node.EMPTY);
    }

    private static Node.Fields without(Node.Fields fields, String key) {
        Map<String, Node> rest = new LinkedHashMap<>(fields.values());
        rest.remove(key);
        return new Node.Fields(rest, fields.position());
    }
}
