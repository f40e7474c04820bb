package dev.sluice.engine.hold;

import dev.sluice.core.tree.RecordBinder;
import dev.sluice.engine.digest.ContentDigest;
import dev.sluice.engine.fault.HeldException;
import dev.sluice.engine.receipt.Receipt;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Explains a hold: the evidence, and what the user can do. It names files and counts rows, and never quotes a cell. */
record HoldMessages(
        String address,
        long written,
        long rejected,
        @Nullable Receipt replaced) {
    HeldException duplicate(Receipt twin, ContentDigest content) {
        boolean identical = twin.content() != null && twin.content().hash().equals(content.hash());
        return held(
                HeldException.Reason.DUPLICATE,
                (identical ? "" : "unpacked, ") + "it has the same bytes as " + twin.source()
                        + ", which is published, so its " + rows(written)
                        + " would count twice. If the file has moved, retract the old address and deliver this one again",
                "'duplicates: keep' in the feed");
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
