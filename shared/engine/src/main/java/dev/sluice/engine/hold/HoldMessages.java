package dev.sluice.engine.hold;

import dev.sluice.core.input.Member;
import dev.sluice.core.tree.RecordBinder;
import dev.sluice.engine.digest.ContentDigest;
import dev.sluice.engine.digest.MemberDigest;
import dev.sluice.engine.fault.HeldException;
import dev.sluice.engine.receipt.Receipt;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Explains a hold: the evidence, and what the user can do. It names files and counts rows, and never quotes a cell. */
record HoldMessages(
        String address,
        long written,
        long rejected,
        @Nullable Receipt replaced) {
    HeldException duplicate(Receipt twin, ContentDigest content) {
        ContentDigest published = Objects.requireNonNull(twin.content());
        if (content.hasBytesOf(published)) {
            return duplicate((published.hash().equals(content.hash()) ? "" : "unpacked, ") + "it has the same bytes as "
                    + twin.source() + ", which is published, so its " + rows(written)
                    + " would count twice. If the file has moved, retract the old address and deliver this one again");
        }
        List<MemberDigest> own = content.membersIn(published);
        List<MemberDigest> theirs = published.membersIn(content);
        return duplicate(
                (own.isEmpty() ? "it" : "its member " + own.get(0).path()) + " has the same bytes as "
                        + twin.source()
                        + (theirs.isEmpty()
                                ? ""
                                : Member.SEPARATOR + theirs.get(0).path())
                        + ", which is published, so those rows would count twice"
                        + (own.size() > 1 ? "; the two share " + own.size() + " members" : "")
                        + ". Deliver only what is new or, if this has all that the other has, retract the other and deliver this again");
    }

    HeldException repeats(MemberDigest member, MemberDigest earlier) {
        return duplicate("its member " + member.path() + " has the same bytes as its member " + earlier.path()
                + ", so those rows would count twice. Leave one out, or choose the others with 'members'");
    }

    private HeldException duplicate(String evidence) {
        return held(HeldException.Reason.DUPLICATE, evidence, "'duplicates: keep' in the feed");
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
        return String.format(Locale.ROOT, count == 1 ? "%,d row" : "%,d rows", count);
    }
}
