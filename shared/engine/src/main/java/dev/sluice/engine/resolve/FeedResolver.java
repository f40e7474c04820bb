package dev.sluice.engine.resolve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.convert.Decision;
import dev.sluice.core.feed.Evolve;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.format.Growth;
import dev.sluice.core.format.Inferred;
import dev.sluice.core.format.Samples;
import dev.sluice.core.schema.Drift;
import dev.sluice.core.store.Blob;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.Store;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.core.tree.Node;
import dev.sluice.engine.fault.SluiceException;
import dev.sluice.engine.feeds.FeedLookup;
import dev.sluice.engine.feeds.Pin;
import dev.sluice.engine.feeds.PinHistory;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.formats.InputFormats;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Completes feeds with their pinned inferences, or with new ones, and caches the compiled result. It is thread-safe.
 */
public final class FeedResolver {
    private static final int KEPT = 16;

    private final Store lake;
    private final InputFormats formats;

    /** An LRU cache, keyed by a hash of the written feed and its pin. */
    private final Map<String, Pinned> compiled = new LinkedHashMap<>(KEPT, 1, true);

    private volatile Map.@Nullable Entry<Feed, String> lastHashed;

    /**
     * What a feed was resolved from. It can travel as JSON.
     *
     * @param written a hash of the feed's name and settings
     * @param pinTag the tag of the pin that was in the lake
     * @param newPin an inference, or a grown pin, that is not written yet
     * @param evolve what the written feed takes in by itself
     * @param history the versions of the pin, with {@code newPin}
     */
    public record Basis(
            String written, String pinTag, @Nullable String newPin, Evolve evolve, PinHistory history) {
        public Basis {
            // A job that was planned in format 1 has neither.
            evolve = Objects.requireNonNullElse(evolve, Evolve.NONE);
            history = Objects.requireNonNullElse(history, PinHistory.FIRST);
        }

        Basis with(@Nullable String pin, PinHistory newHistory) {
            return new Basis(written, pinTag, pin, evolve, newHistory);
        }
    }

    private record Pinned(CompiledFeed feed, PinHistory history) {}

    public record Resolved(CompiledFeed feed, Basis basis, List<Decision> notes) {
        public Resolved(CompiledFeed feed, Basis basis) {
            this(feed, basis, List.of());
        }

        /**
         * Whether a result needs no rebuilding. One of an earlier version of the pin is still right if the pin has only
         * gained columns and tables since, unless it has rescued something that they may take in.
         */
        public boolean covers(Receipt receipt) {
            return receipt.fingerprint().equals(feed.fingerprint())
                    || (basis.history.compatibleWith(feed.fingerprint()).contains(receipt.fingerprint())
                            && (receipt.driftRecords().isEmpty()
                                    ? receipt.drift().isEmpty()
                                    : receipt.driftRecords().stream()
                                            .noneMatch(drift -> drift.kind().isAddition())));
        }
    }

    public FeedResolver(Store lake, InputFormats formats) {
        this.lake = lake;
        this.formats = formats;
    }

    /** Resolves a feed, and calls for an inference only if one is needed and none is pinned. */
    public Resolved resolve(Feed feed, ParallelCalls.Call<Inferred> inference) throws IOException {
        String written = hash(feed);
        Optional<Blob> pin = pin(feed);
        Basis basis = new Basis(written, tag(pin), null, Evolve.of(feed.spec()), PinHistory.FIRST);
        Pinned known = known(written + basis.pinTag);
        if (known != null && known.feed.agreesWith(feed.folder())) {
            return new Resolved(known.feed, basis.with(null, known.history));
        }
        Optional<Feed> pinned = pin.isEmpty()
                ? Optional.empty()
                : completed(feed, Pin.parse(lake, feed.name(), pin.get().content()));
        Inferred inferred = pinned.isEmpty() && formats.needsInference(feed) ? inference.make() : Inferred.NOTHING;
        if (!inferred.settings().values().isEmpty()) {
            PinHistory origin = new PinHistory(inferred.firstMember(), List.of());
            return new Resolved(
                    compile(feed, inferred.settings()),
                    basis.with(Pin.text(inferred.settings(), origin), origin),
                    inferred.notes());
        }
        CompiledFeed fresh = CompiledFeed.of(pinned.orElse(feed), formats);
        PinHistory history = pin.map(blob -> PinHistory.of(lake.address(Pin.key(feed.name())), blob.content()))
                .orElse(PinHistory.FIRST);
        keep(written + basis.pinTag, new Pinned(fresh, history));
        return new Resolved(fresh, basis.with(null, history));
    }

    /**
     * Resolves a feed without a file. Empty if it has to be inferred from one; an XSD is enough, as it mostly has one
     * likely root.
     */
    public Optional<Resolved> withoutInference(Feed feed) throws IOException {
        boolean complete = !formats.needsInference(feed) || feed.tree().at("xml", "schema") != null;
        Optional<Blob> pin = complete ? Optional.empty() : pin(feed);
        boolean pinned = pin.isPresent()
                && (known(hash(feed) + tag(pin)) != null
                        || completed(
                                        feed,
                                        Pin.parse(lake, feed.name(), pin.get().content()))
                                .isPresent());
        return complete || pinned ? Optional.of(resolve(feed, () -> Inferred.NOTHING)) : Optional.empty();
    }

    /** Whether the next file of a feed will be inferred from. */
    public boolean lacksPin(Feed feed) throws IOException {
        return formats.needsInference(feed) && pin(feed).isEmpty();
    }

    /**
     * The feed with the next version of its pin, which {@link #confirm} writes. Empty if the file adds nothing that the
     * feed can take. Throws {@link ConflictException} if the feed no longer resolves as it did.
     */
    public Optional<Resolved> grow(Feed feed, Resolved before, Samples samples, List<Drift> drift, boolean widens)
            throws IOException {
        Optional<Blob> pin = unchangedPin(feed, before);
        byte[] text = before.basis.newPin != null
                ? before.basis.newPin.getBytes(UTF_8)
                : pin.map(Blob::content).orElse(null);
        Node.Fields settings = text == null ? Node.EMPTY : Pin.parse(lake, feed.name(), text);
        Node.Fields grown;
        CompiledFeed after;
        try {
            grown = formats.grow(new Growth(feed, settings, samples, drift, widens));
            after = grown.equals(settings) ? before.feed : compile(feed, grown);
        } catch (SluiceException cannotGrow) {
            // The file is still read with the present feed, which rescues the values or reports the file's own fault.
            return Optional.empty();
        }
        return SchemaGrowth.between(before.feed.dataset(), after.dataset(), widens)
                .filter(changes -> !after.fingerprint().equals(before.feed.fingerprint()))
                .map(changes -> {
                    PinHistory next = before.basis.history.plus(
                            changes, samples.sources().get(0), before.feed.fingerprint(), after.fingerprint());
                    return new Resolved(after, before.basis.with(Pin.text(grown, next), next));
                });
    }

    /** Compiling from the pin's text gives this run exactly the feed that later runs will have. */
    private CompiledFeed compile(Feed feed, Node.Fields pin) throws IOException {
        byte[] text = Pin.text(pin).getBytes(UTF_8);
        return CompiledFeed.of(formats.complete(feed, Pin.parse(lake, feed.name(), text)), formats);
    }

    /**
     * Throws {@link ConflictException} unless a feed, as it is now, still resolves as it did. Then pins a new
     * inference, if the file gave rows to base it on.
     */
    public void confirm(Feed now, Resolved earlier, boolean gaveRows) throws IOException {
        Basis basis = earlier.basis;
        boolean ours = isOurs(unchangedPin(now, earlier), basis);
        if (basis.newPin != null && gaveRows && !ours) {
            byte[] content = basis.newPin.getBytes(UTF_8);
            keep(
                    basis.written + lake.put(Pin.key(now.name()), content, basis.pinTag),
                    new Pinned(earlier.feed, basis.history));
        }
    }

    private static boolean isOurs(Optional<Blob> pin, Basis basis) {
        return pin.isPresent() && new String(pin.get().content(), UTF_8).equals(basis.newPin);
    }

    private Optional<Blob> unchangedPin(Feed now, Resolved earlier) throws IOException {
        Basis basis = earlier.basis;
        Optional<Blob> pin = pin(now);
        if (!hash(now).equals(basis.written)
                || !(isOurs(pin, basis) || tag(pin).equals(basis.pinTag))
                || !earlier.feed.agreesWith(now.folder())) {
            throw new ConflictException("feed " + now.name() + " changed during the run");
        }
        return pin;
    }

    /**
     * Runs a step with a resolved feed. An error is permanent only if the feed still resolves the same way: a file must
     * not fail permanently because it lost the race to write the pin, or because its feed was being corrected.
     */
    public <T> T using(Resolved resolved, FeedLookup lookup, ParallelCalls.Call<T> step) throws IOException {
        try {
            return step.make();
        } catch (SluiceException e) {
            confirm(lookup.get(), resolved, false);
            throw e;
        }
    }

    /** Empty if the pin no longer suits the feed, or adds nothing to it. */
    private Optional<Feed> completed(Feed feed, Node.Fields pin) {
        return formats.acceptsPin(feed, pin)
                ? Optional.of(formats.complete(feed, pin)).filter(complete -> complete.tree() != feed.tree())
                : Optional.empty();
    }

    private Optional<Blob> pin(Feed feed) throws IOException {
        return formats.usesPin(feed) ? Pin.read(lake, feed) : Optional.empty();
    }

    private static String tag(Optional<Blob> pin) {
        return pin.map(Blob::tag).orElse(Store.ABSENT);
    }

    private String hash(Feed feed) {
        Map.Entry<Feed, String> last = lastHashed;
        if (last == null || last.getKey() != feed) {
            last = Map.entry(feed, Hashes.of(feed.name(), JsonYaml.json(feed.tree())));
            lastHashed = last;
        }
        return last.getValue();
    }

    private synchronized @Nullable Pinned known(String key) {
        return compiled.get(key);
    }

    private synchronized void keep(String key, Pinned feed) {
        compiled.put(key, feed);
        if (compiled.size() > KEPT) {
            compiled.remove(compiled.keySet().iterator().next());
        }
    }
}
