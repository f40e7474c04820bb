package dev.sluice.formats.archive;

import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.input.Member;
import dev.sluice.core.input.MemberPattern;
import dev.sluice.core.pattern.NameSeries;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Finds the table under {@code archive} whose {@code members} match a path. */
final class MemberTables {
    private final Map<String, MemberPattern> patterns = new LinkedHashMap<>();

    private final FeedSpec feed;

    MemberTables(FeedSpec feed) {
        this.feed = feed;
        feed.archive()
                .forEach((table, spec) -> patterns.put(
                        table,
                        new MemberPattern(spec.members().isEmpty() ? List.of(table, table + ".*") : spec.members())));
    }

    /** Whether a file's path differs only in digits from one of a table's {@code members}. Sheet2 is another table than Sheet1. */
    boolean continuesSeries(String table, Member member) {
        String path = series(member.path());
        return member.kind() != Member.Kind.ONE_OF_SHEETS
                && Objects.requireNonNull(feed.archive().get(table)).members().stream()
                        .anyMatch(pattern -> path.endsWith(series(pattern)));
    }

    private static String series(String path) {
        return "/" + NameSeries.key(path);
    }

    /** The closest match, and the first of equally close ones. */
    Optional<String> tableOf(String path) {
        String closest = null;
        int most = 0;
        for (Map.Entry<String, MemberPattern> table : patterns.entrySet()) {
            int closeness = table.getValue().closeness(path);
            if (closeness > most) {
                most = closeness;
                closest = table.getKey();
            }
        }
        return Optional.ofNullable(closest);
    }
}
