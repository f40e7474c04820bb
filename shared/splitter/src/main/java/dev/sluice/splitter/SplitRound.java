package dev.sluice.splitter;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.input.Source;
import dev.sluice.core.input.SourceIdentity;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.Receipt;
import java.io.IOException;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Numbers the deliveries of one source, so that a version or a feed that returns after another gets new message ids. With its
 * old ids, consumers would ignore it and keep the one in between.
 */
final class SplitRound {
    private final Store lake;
    private final String key;
    private final Optional<Latest> latest;
    private final Latest round;

    /** The tag of the stored round, if that is not yet this one. */
    private final Optional<String> toReplace;

    /**
     * The stored record of the last delivery that began to be sent. It outlives a retraction, as the messages do.
     *
     * @param delivery a hash of all that goes into the messages' bodies
     * @param version the source's
     * @param fingerprint the feed's
     * @param number from 0
     */
    record Latest(String delivery, String version, String fingerprint, long number) {}

    SplitRound(Store lake, Keyspace keys, Source source, String fingerprint) throws IOException {
        this.lake = lake;
        // Sub-jobs quote the upload's metadata, which can change while its ETag stays; one id must never have two
        // bodies.
        String delivery = Hashes.of(
                source.address(), source.version(), fingerprint, JsonYaml.json(new TreeMap<>(source.metadata())));
        key = Keyspace.COMMITS + "_splits/" + keys.feed() + "/" + keys.source() + Keyspace.JSON;
        Optional<VersionedJson.Tagged<Latest>> stored = VersionedJson.read(lake, key, Latest.class);
        latest = stored.map(VersionedJson.Tagged::value);
        boolean isRetry =
                latest.filter(found -> found.delivery.equals(delivery)).isPresent();
        round = new Latest(
                delivery,
                source.version(),
                fingerprint,
                latest.map(found -> found.number + (isRetry ? 0 : 1)).orElse(0L));
        toReplace = isRetry
                ? Optional.empty()
                : Optional.of(stored.map(VersionedJson.Tagged::tag).orElse(Store.ABSENT));
    }

    /** What message ids and checkpoints go by. It is the same on every retry. */
    String identity() {
        return round.number == 0 ? round.delivery : Hashes.of(round.delivery, Long.toString(round.number));
    }

    /** Whether another version or feed has begun to be sent since a receipt of this feed, so that consumers may have its messages. */
    boolean isOvertaken(Receipt receipt) {
        return latest.filter(found ->
                        !found.version.equals(receipt.version()) || !found.fingerprint.equals(round.fingerprint))
                .isPresent();
    }

    /** Call this before sending. An outdated version begins no round, since that would change the ids of the newer one's retry. */
    void begin(SourceIdentity source) throws IOException {
        if (toReplace.isEmpty()) {
            return;
        } else if (round.number > 0 && !source.isCurrent()) {
            throw new ConflictException(source.address() + " changed before it was read");
        }
        VersionedJson.write(lake, key, round, toReplace.get());
    }
}
