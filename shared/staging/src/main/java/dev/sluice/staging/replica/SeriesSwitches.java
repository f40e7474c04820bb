package dev.sluice.staging.replica;

import dev.sluice.engine.snapshot.SeriesMember;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Gathers the changed snapshots of each series, which must change in one transaction. Otherwise a load that fails or is killed
 * could leave a series with no rows, or with those of two files.
 */
final class SeriesSwitches {
    private final LakeFeed feed;
    private final Map<String, LoadState.Loaded> held;
    private final Map<String, List<SourceState>> bySeries = new TreeMap<>();
    private final Set<String> taken = new HashSet<>();

    SeriesSwitches(LakeFeed feed, Map<String, LoadState.Loaded> held) {
        this.feed = feed;
        this.held = held;
    }

    /** Keeps a source for {@link #switches} if it is a snapshot, or was one until it was retracted. */
    boolean take(SourceState source) {
        String key = source.keys().source();
        Optional<String> series = source.snapshot()
                .map(SeriesMember::series)
                .or(() -> Optional.ofNullable(held.get(key)).map(LoadState.Loaded::series))
                .filter(name -> !name.isEmpty());
        series.ifPresent(name -> {
            bySeries.computeIfAbsent(name, unused -> new ArrayList<>()).add(source);
            taken.add(key);
        });
        return series.isPresent();
    }

    /** The sources of each series, with the one whose rows the database has now, even if the listing showed no change to it. */
    List<List<SourceState>> switches(Map<String, String> tags) throws IOException {
        List<String> others = held.entrySet().stream()
                .filter(source -> bySeries.containsKey(source.getValue().series()) && !taken.contains(source.getKey()))
                .map(Map.Entry::getKey)
                .toList();
        feed.states(others, tags, new ConcurrentLinkedQueue<>()).forEach(this::take);
        return bySeries.values().stream().map(SeriesSwitches::onlyNewest).toList();
    }

    /** The lake has the rows of two snapshots while it switches, and after a run that died in between. */
    private static List<SourceState> onlyNewest(List<SourceState> series) {
        Optional<SeriesMember> newest = series.stream()
                .flatMap(source -> source.publishedSnapshot().stream())
                .max(Comparator.naturalOrder());
        return series.stream()
                .map(source -> source.publishedSnapshot().isEmpty()
                                || source.publishedSnapshot().equals(newest)
                        ? source
                        : source.withoutRows())
                .toList();
    }
}
