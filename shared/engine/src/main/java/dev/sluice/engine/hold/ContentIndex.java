package dev.sluice.engine.hold;

import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.Conflicts;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.receipt.Receipt;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds a feed's sources by their content. A run claims its content by a conditional write before it commits, so the
 * first of two duplicates wins. A claim proves nothing by itself, since its run may have died: it counts only if the
 * source's receipt has that content. Before a claim is dropped its run is stopped, so that it cannot commit later.
 */
final class ContentIndex {
    /** How long after its claim a run is waited for. Stopping a live run is safe, but it has to read its file again. */
    private static final long PATIENCE_MILLIS = 2000;

    private static final long POLL_MILLIS = 50;

    private final Store lake;
    private final String contentKey;
    private final String key;

    /**
     * A run's announcement that it will publish the content.
     *
     * @param commit the id that its commit will have
     * @param base the tag of the source's commit record; the run can commit only while that stands
     */
    record ContentClaim(Keyspace keys, String commit, String base, long atMillis) {}

    /** There are several claims only if duplicates were accepted. */
    record Claims(List<ContentClaim> claims) {}

    ContentIndex(Store lake, String feed, String contentKey) {
        this.lake = lake;
        this.contentKey = contentKey;
        this.key = "commits/_contents/" + Keyspace.safe(feed) + "/" + contentKey + ".json";
    }

    String contentKey() {
        return contentKey;
    }

    /** The other sources that have a claim, whether or not it counts. */
    List<Keyspace> claimantsBeside(Keyspace keys) throws IOException {
        return others(read(), keys).stream().map(ContentClaim::keys).toList();
    }

    /** The receipts, other than the one under these keys, of the sources that are published with the content. */
    List<Receipt> twinsOf(Keyspace keys) throws IOException {
        List<Receipt> twins = new ArrayList<>();
        for (ContentClaim claim : others(read(), keys)) {
            receiptWithContent(Conflicts.retry(() -> new SourceTransaction(lake, claim.keys)))
                    .ifPresent(twins::add);
        }
        return twins;
    }

    /** Claims the content, unless another source is published with it; then gives the receipts of all that are. */
    List<Receipt> claimAlone(ContentClaim own) throws IOException {
        if (claimFirst(own)) {
            return List.of();
        }
        return Conflicts.retry(() -> {
            VersionedJson.Tagged<Claims> entry = read();
            List<Receipt> twins = new ArrayList<>();
            for (ContentClaim other : others(entry, own.keys)) {
                settle(other).ifPresent(twins::add);
            }
            if (twins.isEmpty()) {
                VersionedJson.write(lake, key, new Claims(List.of(own)), entry.tag());
            }
            return twins;
        });
    }

    /** Claims the content beside any other source that has it. */
    void claimShared(ContentClaim own) throws IOException {
        if (!claimFirst(own)) {
            Conflicts.retry(() -> {
                VersionedJson.Tagged<Claims> entry = read();
                List<ContentClaim> claims = others(entry, own.keys);
                claims.add(own);
                return VersionedJson.write(lake, key, new Claims(claims), entry.tag());
            });
        }
    }

    /** Adds the claims of published sources. One that has a claim keeps it, since that may be a newer run's. */
    void enter(Collection<ContentClaim> published) throws IOException {
        Conflicts.retry(() -> {
            VersionedJson.Tagged<Claims> entry = read();
            Map<Keyspace, ContentClaim> claims = new LinkedHashMap<>();
            Stream.concat(entry.value().claims.stream(), published.stream())
                    .forEach(claim -> claims.putIfAbsent(claim.keys, claim));
            return claims.size() == entry.value().claims.size()
                    ? entry.tag()
                    : VersionedJson.write(lake, key, new Claims(List.copyOf(claims.values())), entry.tag());
        });
    }

    /** Removes the claim of a commit that has been replaced or withdrawn. One that is left behind does no harm. */
    void release(String commit) throws IOException {
        Conflicts.retry(() -> {
            VersionedJson.Tagged<Claims> entry = read();
            List<ContentClaim> claims = new ArrayList<>(entry.value().claims);
            boolean found = claims.removeIf(claim -> claim.commit.equals(commit));
            if (found && claims.isEmpty()) {
                lake.delete(key, entry.tag());
            } else if (found) {
                VersionedJson.write(lake, key, new Claims(claims), entry.tag());
            }
            return found;
        });
    }

    /** Claims the content only if no source has. Most contents are new, and cost this one request. */
    private boolean claimFirst(ContentClaim own) throws IOException {
        try {
            VersionedJson.write(lake, key, new Claims(List.of(own)), Store.ABSENT);
            return true;
        } catch (ConflictException e) {
            return false;
        }
    }

    /**
     * The claimant's receipt if it is published with the content. Otherwise its run is fenced, so that it can never
     * commit.
     */
    private Optional<Receipt> settle(ContentClaim claim) throws IOException {
        long deadline = Math.min(claim.atMillis, System.currentTimeMillis()) + PATIENCE_MILLIS;
        while (true) {
            SourceTransaction claimant = new SourceTransaction(lake, claim.keys);
            Optional<Receipt> twin = receiptWithContent(claimant);
            if (twin.isPresent() || !claimant.commitTag().equals(claim.base)) {
                return twin;
            } else if (System.currentTimeMillis() >= deadline) {
                claimant.fence();
                return Optional.empty();
            }
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while waiting for another run");
            }
        }
    }

    private Optional<Receipt> receiptWithContent(SourceTransaction publication) {
        return publication
                .completeReceipt()
                .filter(receipt -> !receipt.isSuperseded()
                        && receipt.content() != null
                        && receipt.content().keys().contains(contentKey));
    }

    private VersionedJson.Tagged<Claims> read() throws IOException {
        return VersionedJson.read(lake, key, Claims.class)
                .orElse(new VersionedJson.Tagged<>(new Claims(List.of()), Store.ABSENT));
    }

    private static List<ContentClaim> others(VersionedJson.Tagged<Claims> entry, Keyspace keys) {
        List<ContentClaim> claims = new ArrayList<>(entry.value().claims);
        claims.removeIf(claim -> claim.keys.equals(keys));
        return claims;
    }
}
