package dev.sluice.engine.run;

import dev.sluice.core.feed.Evolve;
import dev.sluice.core.input.Source;
import dev.sluice.core.input.SourceIdentity;
import dev.sluice.core.piece.Progress;
import dev.sluice.core.schema.Drift;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.engine.digest.ContentDigest;
import dev.sluice.engine.digest.ContentEvidence;
import dev.sluice.engine.digest.TableSample;
import dev.sluice.engine.fault.DismissedException;
import dev.sluice.engine.feeds.FeedLookup;
import dev.sluice.engine.hold.HoldCheck;
import dev.sluice.engine.hold.Holds;
import dev.sluice.engine.hold.IndexUpdate;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.publish.Pipeline;
import dev.sluice.engine.publish.PreparedCommit;
import dev.sluice.engine.publish.PublishTask;
import dev.sluice.engine.publish.SourceTransaction;
import dev.sluice.engine.rebuild.Provenances;
import dev.sluice.engine.rebuild.RebuildRecord;
import dev.sluice.engine.receipt.FeedRecords;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.repair.Repair;
import dev.sluice.engine.repair.SourceRepairs;
import dev.sluice.engine.resolve.FeedResolver;
import dev.sluice.engine.schema.IndexState;
import dev.sluice.engine.write.CommitAttempt;
import dev.sluice.engine.write.StagedResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What extracting a file adds to the {@link Pipeline}, whether one run converts it or many workers do: holds, the
 * content's digest and the feed's pin. A subclass says how the file is converted.
 */
public abstract class ExtractTask implements PublishTask {
    protected final Extractor extractor;
    protected final RoutedSource routed;
    protected final FeedResolver.Resolved resolved;
    protected final HoldCheck holds;
    protected final FeedLookup lookup;
    private final FeedGrowth growth;
    private final IndexUpdate index;

    /** Where these bytes have a result if they came while the feed appended. Null if it never did, or still does. */
    private @Nullable Keyspace appendedCopy;

    /** False once it is known that this version has no result from before the feed appended, which saves a request. */
    private boolean mayHaveUnappendedCopy = true;

    /** What {@link #otherCopy} found in {@link #prepare}. */
    private @Nullable Receipt moved;

    /** Null until it is needed, which it is only in a feed that orders its files. */
    private @Nullable OrderedDelivery ordered;

    /** Null before {@link #prepare}, and for a source that has never had a repair. */
    protected @Nullable SourceRepairs repairs;

    /** A whole file's staged results, and what was seen of its content while it was searched for a sample. */
    public record Converted(StagedResult staged, ContentEvidence evidence, List<TableSample> searched) {}

    protected ExtractTask(
            Extractor extractor,
            RoutedSource routed,
            FeedResolver.Resolved resolved,
            FeedLookup lookup,
            HoldCheck holds,
            FeedGrowth growth) {
        this.growth = growth;
        this.extractor = extractor;
        this.routed = routed;
        this.resolved = resolved;
        this.lookup = lookup;
        this.holds = holds;
        this.index = new IndexUpdate(
                extractor.lake(), resolved.feed().feed(), resolved.feed().dataset());
    }

    /** Converts the file into staged objects. Empty if workers have yet to do so. */
    protected abstract Optional<Converted> convert(SourceTransaction transaction, CommitAttempt attempt)
            throws IOException;

    /** Repairs to add to those that the source has. */
    protected List<Repair> newRepairs() {
        return List.of();
    }

    /** The file to convert. */
    protected final Source toRead(SourceTransaction transaction) throws IOException {
        OrderedDelivery delivery = ordered(transaction.receipt().orElse(null));
        return delivery == null ? routed.source() : delivery.source();
    }

    private @Nullable OrderedDelivery ordered(@Nullable Receipt earlier) throws IOException {
        if (ordered == null && resolved.feed().feed().spec().ordersFiles()) {
            ordered = new OrderedDelivery(extractor, lookup, resolved.feed(), routed, earlier);
        }
        return ordered;
    }

    private boolean isLate(SourceTransaction transaction) throws IOException {
        OrderedDelivery delivery = ordered(transaction.receipt().orElse(null));
        return delivery != null && delivery.isLate();
    }

    /** The sample of the published result that this version must have rows of; empty if it need not. */
    protected final List<TableSample> sampleToMatch(SourceTransaction transaction) throws IOException {
        Receipt earlier = transaction.receipt().orElse(null);
        if (earlier == null || !holds.needsCommonRow(earlier)) {
            return List.of();
        }
        return earlier.content() == null
                ? new PublishedSample(extractor).of(earlier, resolved.feed().tables())
                : earlier.content().sample();
    }

    /**
     * Calls the pipeline. An error is permanent only if the feed has not changed meanwhile; see
     * {@link FeedResolver#using}.
     */
    protected final Optional<ExtractionResult> extract(ParallelCalls.Call<Optional<Pipeline.Published>> pipelineCall)
            throws IOException {
        Optional<Pipeline.Published> published = extractor.resolver().using(resolved, lookup, pipelineCall);
        if (published.isPresent()) {
            if (mayHaveUnappendedCopy) {
                routed.withdrawUnappendedCopy(extractor.lake());
            }
            // A series of snapshots removes such a copy by itself.
            if (appendedCopy != null
                    && !takesSnapshots()
                    && extractor.lake().head(appendedCopy.commit()).isPresent()) {
                new Retraction(extractor).withdraw(appendedCopy);
            }
            OrderedDelivery delivery = ordered(published.get().receipt());
            if (delivery != null) {
                delivery.finish(published.get().receipt());
            }
        }
        return published.map(result -> new ExtractionResult(result, routed.keys(), resolved.feed()));
    }

    @Override
    public final SourceIdentity source() {
        return routed;
    }

    @Override
    public final Dataset dataset() {
        return resolved.feed().dataset();
    }

    @Override
    public boolean mayChangeSchema() {
        return false;
    }

    @Override
    public boolean mayWiden() {
        return resolved.basis().evolve() == Evolve.TYPES;
    }

    /** The rebuild that follows the commit removes the record. If the run dies first, the record shows what is left to do. */
    @Override
    public void beforeWidening() throws IOException {
        RebuildRecord.of(UUID.randomUUID().toString(), lookup.get()).beginIfAbsent(extractor.lake());
    }

    /**
     * Ends this attempt with a conflict if the drift that has been seen so far grows the feed. That saves reading the
     * rest of a large file twice.
     */
    protected final void growEarly(SourceTransaction transaction, List<Drift> drift) throws IOException {
        // An archive's drift is known only once all its members have been opened.
        if (drift.stream().anyMatch(found -> found.kind().isAddition())
                && resolved.feed().feed().spec().archive().isEmpty()) {
            growth.check(resolved, lookup, routed.source(), relevant(transaction, drift), mayWiden());
        }
    }

    private List<Drift> relevant(SourceTransaction transaction, List<Drift> drift) {
        return growth.relevant(drift, resolved.feed().feed(), sameVersion(transaction));
    }

    /** The receipt of this very content, if it is being converted again. */
    private @Nullable Receipt sameVersion(SourceTransaction transaction) {
        return transaction
                .receipt()
                .filter(receipt -> routed.appended() || receipt.isOf(routed.source()))
                .orElse(null);
    }

    /** A file without rows says nothing of types, and one with only rejects fails unless a type widens. */
    private void growIfNeeded(SourceTransaction transaction, StagedResult staged) throws IOException {
        try {
            if (staged.hasRows() || staged.hasRejects()) {
                growth.check(
                        resolved, lookup, routed.source(), staged.driftRecords(), mayWiden() && staged.hasRejects());
            }
        } catch (IOException | RuntimeException e) {
            transaction.discardUncommitted(staged.objects());
            throw e;
        }
    }

    /** Throws {@link DismissedException} if the user has dismissed this version. */
    @Override
    public Optional<Receipt> findPublished(SourceTransaction transaction) throws IOException {
        Source source = routed.source();
        Optional<Receipt> receipt = routed.receipt(
                transaction,
                transaction
                        .receipt()
                        .filter(resolved::covers)
                        .map(Receipt::fingerprint)
                        .orElse(resolved.feed().fingerprint()));
        if (receipt.isPresent() && takesSnapshots()) {
            // This run sorts the sources into series, so the next one that takes no snapshots must see a change of
            // settings.
            index.beforeRun(transaction, true, Progress.NONE);
        }
        boolean superseded = receipt.filter(Receipt::isSuperseded).isPresent();
        // They differ if the newer snapshot has been retracted, or if its run died before it had removed these rows.
        if (receipt.isEmpty() || superseded != isLate(transaction)) {
            if ((receipt.isEmpty() || !takesSnapshots()) && holds.isDismissed()) {
                throw new DismissedException(source.address());
            }
            return Optional.empty();
        }
        findAppendedCopy(transaction);
        holds.published();
        if (!superseded && receipt.get().content() == null && source.size() <= DigestBackfill.MOST_BYTES) {
            ContentDigest digest = DigestBackfill.of(source, resolved.feed(), extractor.tuning());
            return Optional.of(holds.fillIn(transaction, receipt.get(), digest));
        }
        return receipt;
    }

    private void findAppendedCopy(SourceTransaction transaction) throws IOException {
        if (!routed.appended()
                && transaction
                        .indexState(dataset())
                        .filter(IndexState::appended)
                        .isPresent()) {
            appendedCopy = routed.keys().appended(routed.source().contentHash());
        }
    }

    /** The result that these bytes got under other keys, before the feed began or ceased to append. This run takes its place. */
    private Optional<Receipt> otherCopy() throws IOException {
        FeedRecords records = new FeedRecords(extractor.lake(), dataset().feed());
        if (!routed.appended()) {
            return appendedCopy == null ? Optional.empty() : records.receipt(appendedCopy);
        }
        Optional<Receipt> copy =
                records.receipt(routed.unappendedKeys()).filter(receipt -> receipt.isOf(routed.source()));
        mayHaveUnappendedCopy = copy.isPresent();
        return copy;
    }

    private boolean takesSnapshots() {
        return resolved.feed().feed().spec().routing().takesSnapshots();
    }

    @Override
    public final Map<String, String> partition() {
        return resolved.feed().partition(routed.source());
    }

    @Override
    public final Optional<PreparedCommit> prepare(SourceTransaction transaction, CommitAttempt attempt)
            throws IOException {
        Receipt earlier = transaction.receipt().orElse(null);
        index.beforeRun(
                transaction,
                earlier != null && !earlier.isSuperseded() && sameVersion(transaction) != null,
                growth.progress());
        findAppendedCopy(transaction);
        boolean hasOwn =
                earlier != null && (earlier.repairs() != null || !newRepairs().isEmpty());
        moved = otherCopy().orElse(null);
        ordered(earlier != null ? earlier : moved);
        Receipt repaired = hasOwn ? earlier : moved != null && moved.repairs() != null ? moved : null;
        if (repaired != null) {
            repairs = SourceRepairs.ofSource(
                    extractor.lake(),
                    routed.keys(),
                    resolved.feed(),
                    repaired,
                    routed.source(),
                    !hasOwn || sameVersion(transaction) != null,
                    newRepairs());
        }
        Optional<PreparedCommit> prepared = prepareTables(transaction, attempt);
        if (repairs != null && prepared.isPresent()) {
            repairs.store();
        }
        return prepared;
    }

    private Optional<PreparedCommit> prepareTables(SourceTransaction transaction, CommitAttempt attempt)
            throws IOException {
        Receipt own = transaction.receipt().orElse(null);
        if (isLate(transaction)) {
            growth.inference().refuseGuess();
            StagedResult nothing = StagedResult.empty(dataset());
            return Optional.of(new PreparedCommit(
                    nothing,
                    Objects.requireNonNull(ordered).knownContent(),
                    List.of(),
                    Provenances.of(resolved.feed(), nothing),
                    false,
                    () -> extractor.resolver().confirm(lookup.get(), resolved, false)));
        }
        Optional<Converted> converted = convert(transaction, attempt);
        if (converted.isEmpty()) {
            return Optional.empty();
        }
        StagedResult found = converted.get().staged();
        StagedResult staged = found.withDrift(relevant(transaction, found.driftRecords()));
        growIfNeeded(transaction, staged);
        growth.beforeCommit();
        ContentEvidence evidence = converted.get().evidence();
        ContentDigest content = resolved.feed().digest(routed.source(), evidence);
        boolean unrelated = evidence.isUnrelatedTo(converted.get().searched());
        boolean formatOne = transaction.feedDatesFromFormatOne(dataset());
        return Optional.of(new PreparedCommit(
                staged,
                content,
                resolved.basis().history().changesBy(routed),
                Provenances.of(resolved.feed(), staged)
                        .withAppended(repairs == null ? Map.of() : repairs.appendedRows()),
                false,
                () -> {
                    if (ordered != null) {
                        ordered.checkNotOvertaken();
                    }
                    Receipt replaced = ordered == null ? own : ordered.replaced(own);
                    // Holds come first, since confirming the feed writes its pin.
                    holds.judge(
                            attempt,
                            new HoldCheck.Earlier(own, replaced, moved, formatOne),
                            staged,
                            unrelated,
                            content,
                            evidence.unkeyedTables());
                    extractor.resolver().confirm(lookup.get(), resolved, staged.hasRows());
                    if (ordered != null) {
                        ordered.claim(attempt);
                    }
                }));
    }

    @Override
    public final Receipt complete(Receipt staged) {
        String firstModified = moved == null ? null : moved.lastModified();
        Receipt dated = firstModified == null ? staged : staged.withLastModified(firstModified);
        Receipt receipt = ordered == null ? dated : ordered.complete(dated);
        return repairs == null ? receipt : repairs.complete(receipt);
    }

    @Override
    public void afterCommit(Receipt receipt, @Nullable Receipt replaced) throws IOException {
        if (repairs != null) {
            repairs.afterCommit();
        }
        index.afterCommit();
        new Holds(extractor.lake()).release(replaced);
        holds.published();
        if (receipt.written() == 0 && resolved.basis().newPin() != null) {
            // A run that pinned meanwhile could not yet see this empty object, whose types are not the pin's.
            extractor.resolver().confirm(lookup.get(), resolved, false);
        }
    }
}
