package dev.sluice.engine.digest;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.input.Source;
import dev.sluice.core.tree.JsonYaml;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a receipt keeps of its source's content, to compare later deliveries with. It holds no cell's value.
 *
 * @param hash the CRC-32, CRC-32C and size of the bytes as they were delivered
 * @param unpacked the {@link MemberHasher hash of its members}; null for a plain file, and if they were not all read
 * @param members its members with rows, in the order of their hashes; empty unless it has several
 * @param captures what the feed takes from the source's key
 */
public record ContentDigest(
        String hash,
        @Nullable String unpacked,
        List<MemberDigest> members,
        Map<String, String> captures,
        List<TableSample> sample) {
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

    /**
     * The first member with the bytes of another that would fill the same table, and that other. Empty if there is no such pair.
     */
    public List<MemberDigest> repeatedMember() {
        Map<String, MemberDigest> seen = new HashMap<>();
        for (MemberDigest member : members) {
            MemberDigest earlier = member.wholeTable() != null ? null : seen.put(member.hash(), member);
            if (earlier != null) {
                return List.of(earlier, member);
            }
        }
        return List.of();
    }

    /** The members that another source has too, or is. A table that both hold whole is part of each delivery, and does not count. */
    public List<MemberDigest> membersIn(ContentDigest other) {
        Map<String, List<MemberDigest>> theirs =
                other.members.stream().collect(Collectors.groupingBy(MemberDigest::hash));
        return members.stream()
                .filter(member -> theirs.containsKey(member.hash())
                        ? !theirs.get(member.hash()).stream().allMatch(member::isLookupWith)
                        : other.hashes().anyMatch(member.hash()::equals))
                .toList();
    }

    /** Whether publishing both would count some rows twice, given equal captures. */
    public boolean duplicates(ContentDigest other) {
        return hasBytesOf(other)
                || !membersIn(other).isEmpty()
                || !other.membersIn(this).isEmpty();
    }

    /** A source shares one of these with each source that it {@link #duplicates}. */
    public List<String> keys() {
        return keysOf(Stream.concat(hashes(), members.stream().map(MemberDigest::hash)));
    }

    /** Those of the {@link #keys} that stand for the whole source. */
    public List<String> wholeKeys() {
        return keysOf(hashes());
    }

    /** Those of the {@link #keys} that any number of deliveries may have. */
    public List<String> wholeTableKeys() {
        return keysOf(
                members.stream().filter(member -> member.wholeTable() != null).map(MemberDigest::hash));
    }

    private List<String> keysOf(Stream<String> hashes) {
        String captured = JsonYaml.json(new TreeMap<>(captures));
        return hashes.distinct().map(own -> Hashes.of(own, captured)).toList();
    }

    private Stream<String> hashes() {
        return Stream.concat(Stream.ofNullable(unpacked), Stream.of(hash));
    }
}
