package dev.sluice.engine.hold;

import dev.sluice.core.input.Member;
import dev.sluice.core.input.MemberPattern;
import dev.sluice.core.pattern.NameSeries;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.core.tree.RecordBinder;
import dev.sluice.engine.digest.ContentDigest;
import dev.sluice.engine.digest.MemberDigest;
import dev.sluice.engine.fault.HeldException;
import dev.sluice.engine.fault.Phrases;
import dev.sluice.engine.receipt.Receipt;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explains a hold: the evidence, and what the user can do. It names files and counts rows, and never quotes a cell. */
record HoldMessages(
        String address,
        long written,
        long rejected,
        @Nullable Receipt replaced,
        List<String> unkeyedTables) {
    private static final int MOST_SUGGESTED = 10;
    private static final String SNAPSHOTS =
            "If each delivery has all the data, set 'delivery: snapshot' to keep only the newest";
    /** @param shared the members that the twin has too, or is */
    HeldException duplicate(Receipt twin, ContentDigest content, List<MemberDigest> shared) {
        ContentDigest published = Objects.requireNonNull(twin.content());
        if (content.hasBytesOf(published)) {
            return duplicate((published.hash().equals(content.hash()) ? "" : "unpacked, ") + "it has the same bytes as "
                    + twin.source() + ", which is published, so "
                    + (unkeyedTables.isEmpty() ? "its " + rows(written) : "rows")
                    + " would count twice. If the file has moved, retract the old address and deliver this one again"
                    + (shared.isEmpty() ? "" : ". " + SNAPSHOTS));
        }
        if (shared.isEmpty()) {
            return duplicate("it has the same bytes as " + place(twin, published.membersIn(content).stream())
                    + ", which is published, so those rows would count twice");
        }
        MemberDigest first = shared.get(0);
        return duplicate("its member " + first.path() + " has the same bytes as "
                + place(
                        twin,
                        published.members().stream()
                                .filter(member -> member.hash().equals(first.hash())))
                + ", which is published, so those rows would count twice"
                + (shared.size() > 1 ? "; the two share " + Phrases.count(shared.size(), "member") : "")
                + ". " + SNAPSHOTS
                + ". If deliveries overlap, give each table a 'key'. "
                + lookups(shared, content));
    }

    /** The twin's member, if its receipt names that. */
    private static String place(Receipt twin, Stream<MemberDigest> members) {
        boolean namesAll = Objects.requireNonNull(twin.content()).moreMembers().isEmpty();
        return members.findFirst()
                .map(member -> twin.source() + Member.SEPARATOR + member.path())
                .orElse((namesAll ? "" : "a member of ") + twin.source());
    }

    HeldException repeats(MemberDigest member, MemberDigest earlier, ContentDigest content) {
        return duplicate("its member " + member.path() + " has the same bytes as its member " + earlier.path()
                + ", so those rows would count twice. Leave one out, or choose the others with 'members'. "
                + lookups(List.of(earlier, member), content));
    }

    HeldException tooManyMembers(ContentDigest content) {
        return duplicate("it has " + Phrases.count(content.members().size(), "member") + ", and at most "
                + Phrases.number(ContentDigest.MOST_MEMBERS)
                + " can be compared with what is published, so rows could count twice. Deliver it in smaller archives");
    }

    /** The setting that lets these members repeat. */
    private static String lookups(List<MemberDigest> repeated, ContentDigest content) {
        String advice = "If a member is a lookup table, of which each delivery adds its own copy, ";
        if (repeated.size() > MOST_SUGGESTED) {
            return advice + "list it under 'lookups'";
        }
        List<String> others = content.members().stream()
                .filter(member -> !repeated.contains(member))
                .map(MemberDigest::path)
                .toList();
        List<String> patterns = repeated.stream()
                .map(member -> JsonYaml.json(pattern(member.path(), others)).strip())
                .distinct()
                .sorted()
                .toList();
        return advice + "set 'lookups: [" + String.join(", ", patterns) + "]'"
                + (patterns.size() > 1 ? ", but leave out each that is not, or its rows will count twice" : "");
    }

    /** A path with wildcards for its digits, which are mostly a date, unless it would then match other members too. */
    private static String pattern(String path, List<String> others) {
        String anyDigits = NameSeries.pattern(path);
        return others.stream().anyMatch(new MemberPattern(List.of(anyDigits))::covers) ? path : anyDigits;
    }

    private HeldException duplicate(String evidence) {
        String unkeyed = unkeyedTables.isEmpty()
                ? ""
                : ". A 'key' makes a copy harmless only for rows that have one, and some rows of "
                        + String.join(", ", unkeyedTables.subList(0, Math.min(unkeyedTables.size(), MOST_SUGGESTED)))
                        + " have none";
        return held(HeldException.Reason.DUPLICATE, evidence + unkeyed, "'duplicates: keep' in the feed");
    }

    HeldException shrinks() {
        return held(
                HeldException.Reason.SHRINKS,
                "it has " + rows(written) + (rejected == 0 ? "" : ", with " + rows(rejected) + " rejected")
                        + ", under half of the " + rows(published())
                        + (replaced == null || replaced.source().equals(address)
                                ? " published under this name"
                                : " of " + replaced.source() + ", which it would supersede"),
                "'allowShrink: true' in the feed");
    }

    HeldException unrelated() {
        return held(
                HeldException.Reason.UNRELATED,
                "it has " + rows(written) + ", and none was found in common with the " + rows(published())
                        + " published under this name",
                "'delivery: append' in the feed to keep each file's rows, or 'delivery: replace' to keep only the latest");
    }

    private HeldException held(HeldException.Reason reason, String evidence, String setting) {
        return new HeldException(
                address,
                reason,
                "held (" + RecordBinder.word(reason) + "): " + evidence + ". Nothing was changed."
                        + " To publish this version, give --accept (\"accept\": true in a call), which removes "
                        + rows(published()) + ". For every such file, set " + setting
                        + ". To dismiss this version, use 'sluice retract'.");
    }

    private long published() {
        return replaced == null ? 0 : replaced.written();
    }

    private static String rows(long count) {
        return Phrases.count(count, "row");
    }
}
