package dev.sluice.engine;

import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.HeldException;
import dev.sluice.engine.hold.Hold;
import dev.sluice.engine.hold.Holds;
import dev.sluice.engine.receipt.Receipt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A version of a file that was not published because it looks like an accident. Resolve it with {@link Lake#accept} or
 * {@link Lake#dismiss}.
 *
 * @param heldAt a time in UTC, in ISO 8601
 */
public record HeldVersion(String source, String version, HeldException.Reason reason, State state, String heldAt) {
    public enum State {
        HELD,
        /** It was a duplicate, and the other file is gone. Running it again publishes it. */
        FREED,
        /** It can no longer be read. */
        LOST
    }

    static List<HeldVersion> of(Store lake, String feed, List<FileResult> files) throws IOException {
        Set<String> sources = files.stream().map(FileResult::source).collect(Collectors.toSet());
        return list(lake, feed, hold -> sources.contains(hold.source()));
    }

    static List<HeldVersion> duplicatesOf(Store lake, List<Receipt> receipts) throws IOException {
        Map<String, Set<String>> contentsByFeed = new TreeMap<>();
        for (Receipt receipt : receipts) {
            if (receipt.content() != null) {
                contentsByFeed
                        .computeIfAbsent(receipt.feed(), unused -> new HashSet<>())
                        .addAll(receipt.content().keys());
            }
        }
        List<HeldVersion> duplicates = new ArrayList<>();
        for (Map.Entry<String, Set<String>> feed : contentsByFeed.entrySet()) {
            duplicates.addAll(list(lake, feed.getKey(), hold -> feed.getValue().contains(hold.contentKey())));
        }
        return duplicates;
    }

    static List<HeldVersion> list(Store lake, String feed, Predicate<Hold> wanted) throws IOException {
        Holds holds = new Holds(lake);
        List<HeldVersion> versions = new ArrayList<>();
        for (Hold hold : holds.list(feed)) {
            if (wanted.test(hold)) {
                State state = switch (holds.state(hold, EngineSpi.addresses()::find)) {
                    case HELD -> State.HELD;
                    case FREED -> State.FREED;
                    case LOST -> State.LOST;
                };
                versions.add(new HeldVersion(hold.source(), hold.held().name(), hold.reason(), state, hold.heldAt()));
            }
        }
        return versions;
    }
}
