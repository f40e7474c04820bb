package dev.sluice.engine;

import dev.sluice.core.schema.Change;
import dev.sluice.core.store.Store;
import dev.sluice.engine.fault.DismissedException;
import dev.sluice.engine.fault.Phrases;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.run.ExtractionResult;
import dev.sluice.engine.run.ReplayOutcome;
import dev.sluice.engine.write.Reject;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What became of one file: it is published and has a receipt, or it has an error that says why not. */
public final class FileResult {
    private final String source;
    private final @Nullable Published published;
    private final @Nullable Throwable error;

    /** From best to worst. */
    public enum Status {
        /** This version was held and then dismissed. */
        SKIPPED,
        OK,
        /** Published, with rejected rows or drift from the feed. */
        PARTIAL,
        /** Nothing was published. A held file has this status too. */
        FAILED
    }

    /** Where and why a row was rejected. The column is empty if the whole row is at fault. */
    public record RejectedRow(String table, long line, String column, String code, String message) {
        /** For example, "line 7, column price: not a number". */
        public String describe() {
            return new Reject(table, line, column, code, message).describe();
        }
    }

    /** {@code feed} is null for a split, which has no tables. */
    record Published(
            FileReceipt receipt,
            String receiptAddress,
            boolean unchanged,
            List<Reject> firstRejects,
            List<Change> growth,
            @Nullable CompiledFeed feed) {}

    private FileResult(String source, @Nullable Published published, @Nullable Throwable error) {
        this.source = source;
        this.published = published;
        this.error = error;
    }

    static FileResult of(Published published) {
        return new FileResult(published.receipt.source(), published, null);
    }

    static FileResult of(ExtractionResult extraction, Store lake) {
        return of(new Published(
                new FileReceipt(extraction.receipt()),
                lake.address(extraction.receiptKey()),
                extraction.unchanged(),
                extraction.firstRejects(),
                extraction.growth(),
                extraction.feed()));
    }

    static FileResult of(ReplayOutcome outcome, Store lake) {
        ExtractionResult extraction = outcome.extraction();
        return extraction == null
                ? failed(outcome.address(), Objects.requireNonNull(outcome.fault()))
                : of(extraction, lake);
    }

    static FileResult failed(String source, Throwable error) {
        return new FileResult(source, null, error);
    }

    /** What the receipts that a call has written say that they replaced. */
    static long replacedRows(List<FileResult> results) {
        return results.stream()
                .filter(file -> file.isPublished() && !file.isUnchanged())
                .mapToLong(file -> file.receipt().replacedRows())
                .sum();
    }

    /** The file's address. */
    public String source() {
        return source;
    }

    public Status status() {
        if (published != null) {
            return published.receipt.stored().status() == Receipt.Status.OK ? Status.OK : Status.PARTIAL;
        }
        return error instanceof DismissedException ? Status.SKIPPED : Status.FAILED;
    }

    /** Whether the status is {@code OK} or {@code PARTIAL}. */
    public boolean isPublished() {
        return published != null;
    }

    /** Whether this version had been published with this feed before, so that nothing was written. */
    public boolean isUnchanged() {
        return published != null && published.unchanged;
    }

    /** Why the file failed or was skipped. For a held file it is a {@link HeldException}. */
    public Optional<Throwable> error() {
        return Optional.ofNullable(error);
    }

    /** Throws {@link IllegalStateException}, with the error as its cause, unless the file {@link #isPublished}. */
    public FileReceipt receipt() {
        return published().receipt;
    }

    /** Where the receipt is stored. Throws as {@link #receipt} does. */
    public String receiptAddress() {
        return published().receiptAddress;
    }

    /** The first few rows that this run rejected. All of them are in the lake, under {@code errors/}. */
    public List<RejectedRow> firstRejects() {
        return published == null
                ? List.of()
                : published.firstRejects.stream()
                        .map(reject -> new RejectedRow(
                                reject.table(), reject.line(), reject.column(), reject.code(), reject.message()))
                        .toList();
    }

    /** How this run made the feed grow, as sentences. The receipt also has what earlier runs of the file added. */
    public List<String> growth() {
        return published == null
                ? List.of()
                : published.growth.stream().map(Change::sentence).toList();
    }

    /** The tables that the file was published with; empty if it was not, or was split into messages. */
    public Optional<FeedTables> tables() {
        return Optional.ofNullable(published).map(Published::feed).map(FeedTables::new);
    }

    private Published published() {
        if (published == null) {
            throw new IllegalStateException(source + " is not published", error);
        }
        return published;
    }

    @Override
    public String toString() {
        return source + ": " + Phrases.lowerCase(status()) + (error == null ? "" : " (" + error + ")");
    }
}
