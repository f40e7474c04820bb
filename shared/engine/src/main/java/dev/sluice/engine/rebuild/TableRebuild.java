package dev.sluice.engine.rebuild;

import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.Decision;
import dev.sluice.core.convert.RowLayout;
import dev.sluice.core.convert.Slices;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.piece.RowKeys;
import dev.sluice.core.plan.Masking;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.Origin;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.schema.Drift;
import dev.sluice.core.schema.Field;
import dev.sluice.core.vector.ArrayPool;
import dev.sluice.core.vector.Batch;
import dev.sluice.core.vector.BinaryValues;
import dev.sluice.core.vector.Column;
import dev.sluice.engine.receipt.Provenance;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the rows and the rejects of one table share while they are rebuilt. */
final class TableRebuild {
    final CompiledFeed feed;
    final int index;
    final TablePlan plan;
    final List<FeedColumn> columns;
    final Receipt receipt;
    final Counters counters;

    /** When the version that is converted was last modified. */
    private final Instant modifiedAt;

    /** The values of title columns, which rejects lack, by the member that has them. */
    final Map<String, Map<String, String>> titles = new HashMap<>();

    /** Whether a column is newly masked, so that no rescued value and no text of a reject may be kept. */
    final boolean withholdsText;

    final List<RowLayout> layouts = new ArrayList<>();

    private final String storedName;
    private final Map<String, String> storedMasks;
    private final DriftUpdate drift;
    private final Map<Integer, ColumnSignature> signatures;
    private final List<String> dropped;
    private final Map<String, Map<String, String>> constants = new HashMap<>();
    private long numbered;

    TableRebuild(
            CompiledFeed feed,
            int index,
            Receipt receipt,
            Instant modifiedAt,
            String storedName,
            Counters counters,
            DriftUpdate drift) {
        this.feed = feed;
        this.index = index;
        this.receipt = receipt;
        this.modifiedAt = modifiedAt;
        this.storedName = storedName;
        this.counters = counters;
        this.drift = drift;
        plan = feed.tables().get(index);
        columns = FeedColumn.of(spec(), plan);
        dropped = plan.droppedSources(spec());
        Provenance provenance = receipt.provenance();
        signatures = ColumnSignature.decode(
                provenance == null ? "" : provenance.columns().getOrDefault(storedName, ""));
        storedMasks = provenance == null ? Map.of() : provenance.masksOf(storedName);
        if (provenance != null) {
            layouts.addAll(provenance.layouts());
        }
        withholdsText = Provenances.masksMore(receipt, feed);
        drift.add(columns, dropped);
    }

    /** The value of each column that follows from a member's address, by the key of its {@link Origin.Constant}. */
    Map<String, String> constants(String member) {
        return constants.computeIfAbsent(member, unused -> feed.constants(receipt.source(), member, modifiedAt));
    }

    /** The columns that come from a file's title lines. */
    List<FeedColumn> titleColumns() {
        return columns.stream().filter(FeedColumn::isTitle).toList();
    }

    /** Remembers the titles of rows of today's table. */
    void noteTitles(Batch rows) {
        StoredRows today = new StoredRows(plan.fields(), rows);
        String sourceColumn = plan.sourceColumn().orElse(Names.SOURCE);
        for (FeedColumn column : titleColumns()) {
            for (int row = 0; row < rows.rows(); row++) {
                String member = Objects.requireNonNullElse(today.text(sourceColumn, row), receipt.source());
                Map<String, String> ofMember = titles.computeIfAbsent(member, unused -> new HashMap<>());
                String title = today.text(column.name(), row);
                if (title != null && column.plan().origin() instanceof Origin.Constant constant) {
                    ofMember.put(constant.key(), title);
                }
            }
        }
    }

    FeedSpec spec() {
        return feed.feed().spec();
    }

    boolean isRespelled() {
        return layouts.stream().anyMatch(layout -> !layout.spellings().isEmpty());
    }

    /** Null for a receipt of format 1, and for the columns that only rejects have. */
    @Nullable
    ColumnSignature signature(String storedName) {
        return signatures.get(ColumnSignature.hash(storedName));
    }

    /** Whether a stored column is already masked as today's is. Fails the source if today's needs the values behind a mask. */
    boolean isMasked(@Nullable Field stored, FeedColumn column) {
        String was = stored == null ? null : storedMasks.get(stored.name());
        Masking masking = column.plan().masking();
        String now = masking == null ? "not masked" : masking.label();
        if (was != null && !was.equals(now) && !now.equals(Masking.REDACTED)) {
            throw ResultConverter.inexact("column " + column.name() + " was " + was + " and is now " + now);
        } else if (was != null
                && receipt.ignored() > 0
                && receipt.allDrift().stream()
                        .anyMatch(found -> found.kind() == Drift.Kind.UNKNOWN_COLUMN
                                && column.sourceNames().contains(found.name()))) {
            throw ResultConverter.inexact(
                    "the values of column " + column.name() + " had another heading, and were withheld");
        }
        return now.equals(was);
    }

    /** Whether the feed dropped one of today's columns when the source was read. */
    boolean wasDropped(FeedColumn column) {
        Provenance provenance = receipt.provenance();
        return provenance != null
                && column.sourceNames().stream()
                        .map(name -> new Provenance.Dropped(provenance.originalName(storedName), name))
                        .anyMatch(provenance.dropped()::contains);
    }

    /** A value as {@code _rescued} may keep it. */
    String keepable(String rescued) {
        return withholdsText ? Slices.WITHHELD : rescued;
    }

    boolean isNamedAfter(Field stored, List<String> sourceNames) {
        return sourceNames.stream()
                .anyMatch(name ->
                        name.equals(stored.name()) || Names.styled(spec(), name).equals(stored.name()));
    }

    /** Whether a stored column is one of Sluice's own or comes from the source's key, so that it holds nothing to lose. */
    boolean isDerived(Field stored) {
        return Names.OWN.contains(stored.name())
                || spec().routing().captured().stream()
                        .anyMatch(field -> field.name().equals(stored.name()));
    }

    /** Whether the feed says to leave a stored column out. */
    boolean leavesOut(Field stored) {
        return plan.draft().spec().select()
                || isNamedAfter(stored, dropped)
                || isNamedAfter(stored, FeedColumn.droppedOutputs(spec(), plan));
    }

    /**
     * Ids for the next rows, which were published before their feed had a key. They sort as the rows are stored. Former rejects
     * are stored last, wherever the file had them, and so get none.
     */
    Column newIds(int rows) {
        long inOrder = receipt.rowsInOrder(storedName);
        byte[] prefix = RowKeys.prefix(receipt.source(), receipt.version());
        BinaryValues ids = new BinaryValues(rows, rows * RowKeys.LENGTH, ArrayPool.NONE);
        BitSet present = new BitSet(rows);
        for (int row = 0; row < rows && numbered < inOrder; row++) {
            present.set(row);
            ids.addWritten(out -> RowKeys.at(prefix, numbered++, out));
        }
        return new Column(present, ids, null, false);
    }

    void decide(String rule, String text) {
        counters.decide(Decision.ofFile(rule, text));
    }

    RescuedRow rescued(StoredRows stored, int row) {
        String json = stored.text(Names.RESCUED, row);
        if (json == null) {
            return RescuedRow.EMPTY;
        }
        String rowPath = Objects.requireNonNullElse(
                stored.text(Names.PATH, row), plan.draft().path());
        return RescuedRow.parse(json, key -> feed.format().columnPaths(key, rowPath));
    }

    /** What stays rescued in a row once the columns have taken their values. Dropped values do not. */
    List<Map.Entry<String, String>> remaining(RescuedRow row) {
        List<Map.Entry<String, String>> remaining = new ArrayList<>();
        for (RescuedRow.Value value : row.values) {
            boolean isDropped = !Collections.disjoint(value.columnPaths, dropped) || dropped.contains(value.key);
            drift.note(value.key, value.taken || isDropped);
            if (!value.taken && isDropped) {
                counters.add(Counters.Count.IGNORED, 1);
            } else if (!value.taken) {
                remaining.add(Map.entry(value.key, keepable(value.text)));
            }
        }
        return remaining;
    }
}
