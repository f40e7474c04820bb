package dev.sluice.engine.hold;

import dev.sluice.core.store.Conflicts;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.engine.lake.Keyspace;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The stored holds of one address in one feed, and what the user has decided. Most addresses have no such object.
 *
 * @param open the oldest first
 * @param accepted versions that may be published whatever they look like, until they are
 */
record SourceHolds(List<Hold> open, List<SourceVersion> accepted, List<SourceVersion> dismissed) {
    private static final SourceHolds NONE = new SourceHolds(List.of(), List.of(), List.of());

    static String folder(String feed) {
        return Holds.FOLDER + Keyspace.safe(feed) + "/";
    }

    static String key(String feed, String address) {
        return folder(feed) + Keyspace.of(feed, address).source() + ".json";
    }

    static SourceHolds read(Store lake, String key) throws IOException {
        return VersionedJson.read(lake, key, SourceHolds.class)
                .map(VersionedJson.Tagged::value)
                .orElse(NONE);
    }

    /** Changes the object by compare-and-swap, and removes it once it is empty. */
    static void update(Store lake, String key, UnaryOperator<SourceHolds> change) throws IOException {
        Conflicts.retry(() -> {
            Optional<VersionedJson.Tagged<SourceHolds>> found = VersionedJson.read(lake, key, SourceHolds.class);
            SourceHolds before = found.map(VersionedJson.Tagged::value).orElse(NONE);
            String tag = found.map(VersionedJson.Tagged::tag).orElse(Store.ABSENT);
            SourceHolds after = change.apply(before);
            if (after.equals(NONE) && found.isPresent()) {
                lake.delete(key, tag);
            } else if (!after.equals(before)) {
                VersionedJson.write(lake, key, after, tag);
            }
            return after;
        });
    }

    /** A version that is held again keeps its record, unless its reason or its twin has changed or it has come back. */
    SourceHolds holding(Hold hold) {
        boolean known = open.stream()
                .anyMatch(old -> old.held().equals(hold.held())
                        && old.reason() == hold.reason()
                        && Objects.equals(old.contentKey(), hold.contentKey())
                        && Objects.equals(old.member(), hold.member())
                        && !old.superseded());
        return known || dismissed.contains(hold.held())
                ? this
                : new SourceHolds(with(openWithout(hold.held()), hold), accepted, dismissed);
    }

    SourceHolds accepting(SourceVersion version) {
        return new SourceHolds(open, with(accepted, version), without(dismissed, version));
    }

    SourceHolds dismissing(SourceVersion version) {
        return new SourceHolds(openWithout(version), without(accepted, version), with(dismissed, version));
    }

    /** Publishing a version resolves the holds of every upload of its content. */
    SourceHolds publishing(SourceVersion version) {
        List<Hold> others = open.stream()
                .filter(hold -> !hold.held().version().equals(version.version()))
                .toList();
        return new SourceHolds(others, without(accepted, version), dismissed);
    }

    /** The newest version is published. Older holds stay on record, unless they have no rows to lose. */
    SourceHolds superseded() {
        List<Hold> left = open.stream()
                .filter(hold -> hold.rows() > 0)
                .map(Hold::asSuperseded)
                .toList();
        return new SourceHolds(left, accepted, dismissed);
    }

    private List<Hold> openWithout(SourceVersion version) {
        return open.stream().filter(hold -> !hold.held().equals(version)).toList();
    }

    private static <T> List<T> with(List<T> items, T item) {
        return Stream.concat(items.stream(), Stream.of(item)).distinct().toList();
    }

    private static <T> List<T> without(List<T> items, T item) {
        return items.stream().filter(other -> !other.equals(item)).toList();
    }
}
