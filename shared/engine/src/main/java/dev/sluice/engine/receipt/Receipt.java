package dev.sluice.engine.receipt;

import dev.sluice.core.commit.DataFile;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.Decision;
import dev.sluice.core.convert.SkippedLine;
import dev.sluice.core.input.SourceIdentity;
import dev.sluice.core.schema.Change;
import dev.sluice.core.schema.Drift;
import dev.sluice.core.store.StagedObject;
import dev.sluice.core.tree.Node;
import dev.sluice.core.tree.RecordBinder;
import dev.sluice.engine.digest.ContentDigest;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.write.CommitAttempt;
import dev.sluice.engine.write.StagedResult;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The record of what is published for one source.
 *
 * @param versionId the inbox's name for the version, if it keeps old ones
 * @param lastModified the file's modification time when this version was first read; null for a staged load and a receipt of format 1
 * @param fingerprint a hash of the feed, its schemas and its pinned inference
 * @param commit the id of the commit record that this receipt completes
 * @param partition the value of each partition column
 * @param rescued values kept in {@code _rescued}
 * @param ignored values and rows that a setting dropped
 * @param cut values shortened by {@code onTruncation: ignore}
 * @param replacedRows rows of the earlier result that this one replaced
 * @param drift the sentences of {@code driftRecords}, which a receipt of format 1 lacks
 * @param changes what this source added to the feed's schema
 * @param decisions the first guesses that were made about the file
 * @param skipped the first of the lines that {@code skippedLines} counts
 * @param arrivals null unless this receipt replaced another
 * @param repairs null unless rejects of the source have been repaired or dismissed
 * @param rebuiltFromResults the source was gone, so its earlier tables, rejects and rescued values were converted instead
 * @param order null unless the feed has snapshots or a key
 * @param provenance null for a split, a staged load and a receipt of format 1
 * @param iceberg null unless the rows are in Iceberg tables
 * @param content null for a split, a staged load, and a receipt of format 1 whose source has not been read since
 */
public record Receipt(
        String source,
        String version,
        @Nullable String versionId,
        @Nullable String lastModified,
        String feed,
        String fingerprint,
        String commit,
        Status status,
        Map<String, String> partition,
        Map<String, Table> tables,
        long rescued,
        long ignored,
        long cut,
        long cleansed,
        long skippedLines,
        long multilineRows,
        long replacedRows,
        List<String> drift,
        List<Drift> driftRecords,
        List<Change> changes,
        List<Decision> decisions,
        List<SkippedLine> skipped,
        long bytesRead,
        long bytesWritten,
        String startedAt,
        long millis,
        @Nullable Arrivals arrivals,
        @Nullable RepairSummary repairs,
        boolean rebuiltFromResults,
        @Nullable FileOrder order,
        @Nullable Provenance provenance,
        @Nullable IcebergPlacement iceberg,
        @Nullable ContentDigest content) {

    public enum Status {
        OK,
        /** Published, with rejects or drift. */
        PARTIAL
    }

    /** One table's rows, where read = written + rejected, and the keys of its objects. */
    public record Table(long read, long written, long rejected, List<String> objects, List<String> errorObjects) {}

    public static Receipt of(
            CommitAttempt attempt,
            SourceIdentity source,
            Dataset dataset,
            StagedResult prepared,
            @Nullable ContentDigest content,
            List<Change> changes,
            @Nullable Provenance provenance,
            boolean rebuiltFromResults,
            @Nullable Receipt replaced) {
        String startedAt = Instant.ofEpochMilli(attempt.startedMillis()).toString();
        boolean seenBefore =
                replaced != null && replaced.lastModified != null && replaced.version.equals(source.version());
        Map<String, Table> tables = new LinkedHashMap<>();
        prepared.tables()
                .forEach((name, table) -> tables.put(
                        name,
                        new Table(
                                table.written() + table.rejected(),
                                table.written(),
                                table.rejected(),
                                table.parts().stream().map(DataFile::key).toList(),
                                table.errorParts().stream().map(DataFile::key).toList())));
        return new Receipt(
                source.address(),
                source.version(),
                source.versionId(),
                seenBefore
                        ? Objects.requireNonNull(replaced).lastModified
                        : Objects.toString(source.modifiedAt(), null),
                dataset.feed(),
                dataset.fingerprint(),
                attempt.id(),
                prepared.drift().isEmpty() && !prepared.hasRejects() ? Status.OK : Status.PARTIAL,
                attempt.destination().partition(),
                tables,
                prepared.count(Counters.Count.RESCUED),
                prepared.count(Counters.Count.IGNORED),
                prepared.count(Counters.Count.CUT),
                prepared.count(Counters.Count.CLEANSED),
                prepared.count(Counters.Count.SKIPPED_LINES),
                prepared.count(Counters.Count.MULTILINE_ROWS),
                replaced == null ? 0 : replaced.written(),
                prepared.drift(),
                prepared.driftRecords(),
                changes,
                prepared.decisions(),
                prepared.skipped(),
                source.size(),
                prepared.objects().stream().mapToLong(StagedObject::size).sum(),
                startedAt,
                System.currentTimeMillis() - attempt.startedMillis(),
                Arrivals.after(replaced, source, startedAt),
                null,
                rebuiltFromResults,
                null,
                provenance,
                IcebergPlacement.of(dataset, attempt.destination(), prepared),
                content == null ? null : content.forReceipt());
    }

    /** Whether this receipt is for the version that a source is. */
    public boolean isOf(SourceIdentity other) {
        return other.isVersion(version, Instant.parse(startedAt));
    }

    /** The keys of every table's objects and error objects. */
    public List<String> objects() {
        return tables.values().stream()
                .flatMap(table -> Stream.concat(table.objects.stream(), table.errorObjects.stream()))
                .toList();
    }

    /** The rows written, over all tables. */
    public long written() {
        return tables.values().stream().mapToLong(Table::written).sum();
    }

    /** The rows rejected, over all tables. */
    public long rejected() {
        return tables.values().stream().mapToLong(Table::rejected).sum();
    }

    /** How many of a table's first rows are stored in the order of the file. */
    public long rowsInOrder(String table) {
        return Objects.requireNonNull(tables.get(table)).written
                - (provenance == null ? 0 : provenance.appendedTo(table));
    }

    /** This receipt of a source without rows, once its empty objects have been removed. */
    public Receipt withoutObjects(String newCommit) {
        Map<String, Table> empty = new LinkedHashMap<>();
        tables.keySet().forEach(name -> empty.put(name, new Table(0, 0, 0, List.of(), List.of())));
        return changed(Map.of("commit", newCommit, "tables", empty, "bytesWritten", 0));
    }

    /** This receipt of a snapshot, once a newer one has taken the place of its rows and rejects. */
    public Receipt supersededBy(String newer, String newCommit) {
        Receipt empty = withoutObjects(newCommit);
        return (repairs == null ? empty : empty.with(RepairSummary.withoutRows(repairs.log()), decisions))
                .changed(Map.of(
                        "order", Objects.requireNonNull(order).behind(newer),
                        "arrivals", Arrivals.superseding(this),
                        "status", Status.OK,
                        "rescued", 0,
                        "drift", List.of(),
                        "driftRecords", List.of()));
    }

    /** This receipt without what it quotes of its file, other than the numbers of skipped lines. */
    public Receipt withoutText() {
        List<SkippedLine> numbers = skipped.stream()
                .map(line -> new SkippedLine(line.line(), null, line.member()))
                .toList();
        return changed(Map.of("decisions", List.of(), "skipped", numbers));
    }

    public boolean isSuperseded() {
        return order != null && order.supersededBy() != null;
    }

    /** Whether {@link #modifiedAt} is the file's own time. */
    public boolean hasTime() {
        return order != null || lastModified != null;
    }

    /** When the source was last modified. A receipt that does not say gives the time of its run. */
    public Instant modifiedAt() {
        return Instant.parse(order == null ? Objects.requireNonNullElse(lastModified, startedAt) : order.modifiedAt());
    }

    public Receipt withLastModified(String time) {
        return changed(Map.of("lastModified", time));
    }

    /** This receipt with its place among the feed's files, and with the rows of older snapshots counted as replaced. */
    public Receipt with(FileOrder place, long supersededRows) {
        return changed(Map.of("order", place, "replacedRows", replacedRows + supersededRows));
    }

    /** This receipt with its repairs, and with the decisions that include what became of them. */
    public Receipt with(RepairSummary summary, List<Decision> allDecisions) {
        return changed(Map.of("repairs", summary, "decisions", allDecisions));
    }

    public Receipt with(Provenance newProvenance) {
        return changed(Map.of("provenance", newProvenance));
    }

    public Receipt with(ContentDigest digest) {
        return changed(Map.of("content", digest.forReceipt()));
    }

    /** This receipt for a feed that would give the same objects. */
    public Receipt with(String newFingerprint, boolean fromResults) {
        return changed(Map.of("fingerprint", newFingerprint, "rebuiltFromResults", fromResults));
    }

    /** The drift as records, which a receipt of format 1 has only as sentences. */
    public List<Drift> allDrift() {
        return driftRecords.isEmpty() ? drift.stream().map(Drift::ofSentence).toList() : driftRecords;
    }

    private Receipt changed(Map<String, Object> fields) {
        Node.Fields before = RecordBinder.toFields(this);
        Map<String, Node> values = new LinkedHashMap<>(before.values());
        values.putAll(RecordBinder.toFields(fields).values());
        return RecordBinder.bind(new Node.Fields(values, before.position()), Receipt.class);
    }
}
