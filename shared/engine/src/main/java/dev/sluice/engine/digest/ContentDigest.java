package dev.sluice.engine.digest;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.input.MemberPattern;
import dev.sluice.core.input.Source;
import dev.sluice.core.tree.JsonYaml;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a receipt keeps of its source's content, to compare later deliveries with. It holds no cell's value.
 *
 * @param hash the CRC-32, CRC-32C and size of the bytes as they were delivered
 * @param unpacked the {@link MemberHasher hash of its members}; null for a plain file, and if they were not all read
 * @param members its members with rows that no key covers, in the order of their hashes; empty unless it has several
 * @param moreMembers the hashes of its other members with rows: those that keys cover, and those that are too many for a receipt to name
 * @param captures what the feed takes from the source's key
 */
public record ContentDigest(
        String hash,
        @Nullable String unpacked,
        List<MemberDigest> members,
        List<String> moreMembers,
        Map<String, String> captures,
        List<TableSample> sample) {
    /** Each member costs a request to the lake, and one function would not have time for many more. */
    public static final int MOST_MEMBERS = 100_000;

    private static final int MOST_NAMED_MEMBERS = 1000;
    /**
     * Whether a source has the bytes of a {@link #hash}, whatever its version is called: a large local file gets a new one when it is
     * touched, and an upload when it has other part sizes. It is read only if its size agrees.
     */
    public static boolean isHashOf(String hash, Source source) throws IOException {
        return hash.endsWith("-" + source.size()) && hash.equals(ContentHasher.hash(source, List.of()));
    }

    /** Whether another has the same bytes, as they were delivered or once they are unpacked. */
    public boolean hasBytesOf(ContentDigest other) {
        return hashes().anyMatch(own -> other.hashes().anyMatch(own::equals));
    }

    public ContentDigest withCaptures(Map<String, String> others) {
        return new ContentDigest(hash, unpacked, members, moreMembers, others, sample);
    }

    public ContentDigest withoutSample() {
        return new ContentDigest(hash, unpacked, members, moreMembers, captures, List.of());
    }

    private ContentDigest withMembers(List<MemberDigest> named, List<String> more) {
        return new ContentDigest(hash, unpacked, named, more, captures, sample);
    }

    /** For a digest that is not yet a receipt's: without the members that keys cover, which may repeat and need no request. */
    public ContentDigest withoutCoveredMembers() {
        return withMembers(members, List.of());
    }

    /** This digest, cut down so that a receipt stays small. It keeps the hash of every member that is compared. */
    public ContentDigest forReceipt() {
        if (members.size() <= MOST_NAMED_MEMBERS) {
            return this;
        }
        return hasTooManyMembers()
                ? withMembers(List.of(), List.of())
                : withMembers(
                        members.subList(0, MOST_NAMED_MEMBERS),
                        Stream.concat(
                                        members.stream()
                                                .skip(MOST_NAMED_MEMBERS)
                                                .map(MemberDigest::hash),
                                        moreMembers.stream())
                                .toList());
    }

    /** Whether there are too many to compare one by one. */
    public boolean hasTooManyMembers() {
        return members.size() > MOST_MEMBERS;
    }

    /** What of it a feed must not publish twice. Empty if the feed keeps duplicates, or if all the rows are those of lookups. */
    public Optional<ContentDigest> uniqueIn(FeedSpec feed) {
        if (!feed.holdsDuplicates()) {
            return Optional.empty();
        } else if (members.isEmpty() || hasTooManyMembers()) {
            return Optional.of(this);
        }
        MemberPattern lookups = new MemberPattern(feed.routing().lookups());
        List<MemberDigest> rest = members.stream()
                .filter(member -> !lookups.covers(member.path()))
                .toList();
        return rest.isEmpty() && moreMembers.isEmpty() ? Optional.empty() : Optional.of(withMembers(rest, moreMembers));
    }

    /** The first member with the bytes and the table of an earlier one, after that one. Empty if there is no such pair. */
    public List<MemberDigest> repeatedMember() {
        Map<List<String>, MemberDigest> seen = new HashMap<>();
        for (MemberDigest member : members) {
            MemberDigest earlier = seen.put(List.of(member.hash(), member.table()), member);
            if (earlier != null) {
                return List.of(earlier, member);
            }
        }
        return List.of();
    }

    /** The named members that another source has too, or is. */
    public List<MemberDigest> membersIn(ContentDigest other) {
        Set<String> theirs = other.allHashes().collect(Collectors.toSet());
        return members.stream().filter(member -> theirs.contains(member.hash())).toList();
    }

    /** Its keys in the index of contents. Two sources that share one would count some rows twice. */
    public List<String> keys() {
        return keysOf(allHashes());
    }

    /** Those of the {@link #keys} that stand for the whole source. */
    public List<String> wholeKeys() {
        return keysOf(hashes());
    }

    private List<String> keysOf(Stream<String> hashes) {
        String captured = JsonYaml.json(new TreeMap<>(captures));
        return hashes.distinct().map(own -> Hashes.of(own, captured)).toList();
    }

    private Stream<String> allHashes() {
        Stream<String> named =
                hasTooManyMembers() ? Stream.empty() : members.stream().map(MemberDigest::hash);
        return Stream.concat(hashes(), Stream.concat(named, moreMembers.stream()));
    }

    private Stream<String> hashes() {
        return Stream.concat(Stream.ofNullable(unpacked), Stream.of(hash));
    }
}
