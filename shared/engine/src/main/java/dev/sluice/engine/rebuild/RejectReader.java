package dev.sluice.engine.rebuild;

import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.format.RawRowSplitter;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.Origin;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import dev.sluice.core.vector.Batch;
import dev.sluice.engine.read.PublishedRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes the rejects of one error object apart into the columns of today's table. */
final class RejectReader {
    private final TableRebuild table;
    private final List<Field> fields;
    private final ColumnMatch match;
    private final RawRejects raw;
    private final List<ColumnUpgrade> upgrades = new ArrayList<>();

    /** Whether the object has each value as the source wrote it. The feed's {@code errors} can convert or cut them. */
    private final boolean hasSourceText;

    private final Set<Integer> converted;

    RejectReader(TableRebuild table, PublishedRows.Part object, RawRejects raw) {
        this.table = table;
        fields = object.fields();
        this.raw = raw;
        match = new ColumnMatch(table, object);
        table.columns.forEach(column -> upgrades.add(new ColumnUpgrade(column, null, true, false)));
        hasSourceText = table.spec().errors() == null
                && table.plan.draft().spec().errors() == null
                && fields.stream().allMatch(field -> field.type().equals(ColumnType.STRING) || table.isDerived(field));
        converted = IntStream.range(0, table.columns.size())
                .filter(i -> table.columns.get(i).plan().origin() instanceof Origin.Slice)
                .filter(i -> match.storedField(i) != null
                        && !Objects.requireNonNull(match.storedField(i)).type().equals(ColumnType.STRING))
                .boxed()
                .collect(Collectors.toSet());
    }

    List<RejectedRow> read(Batch batch) throws IOException {
        match.accountForUnplaced(batch);
        return read(new StoredRows(fields, batch));
    }

    List<RejectedRow> read(StoredRows stored) throws IOException {
        List<RejectedRow> rows = new ArrayList<>();
        for (int at = 0; at < stored.rows(); at++) {
            rows.add(read(stored, at));
        }
        return rows;
    }

    private RejectedRow read(StoredRows stored, int at) throws IOException {
        String member = Objects.requireNonNull(stored.text(Names.SOURCE, at));
        RejectReason reason = table.withholdsText ? stored.reason(at).withheld() : stored.reason(at);
        boolean rawRows = table.plan.draft().rawRows();
        boolean retried = hasSourceText && !reason.code().isOfWholeRow();
        RawRowSplitter.Split split = retried && rawRows ? raw.split(member, stored.text(Names.RAW, at), reason) : null;
        RescuedRow rescued = split == null ? table.rescued(stored, at) : RescuedRow.EMPTY;
        List<@Nullable List<String>> cells = new ArrayList<>(Collections.nCopies(table.columns.size(), null));
        Set<Integer> masked = new HashSet<>();
        Map<Integer, String> invalid = new HashMap<>();
        for (int i = 0; i < table.columns.size(); i++) {
            FeedColumn column = table.columns.get(i);
            if (column.plan().origin() instanceof Origin.Slice slice) {
                Field field = match.storedField(i);
                List<String> cell = field == null ? null : stored.cell(field.name(), at);
                if (table.isMasked(field, column)) {
                    // The raw text lacks the value, and the error object has its mask.
                    masked.add(i);
                } else if (split != null && column.isData()) {
                    String text = split.fields().get(slice.field());
                    cell = text == null ? null : List.of(text);
                    if (split.invalid().containsKey(slice.field())) {
                        invalid.put(i, split.invalid().get(slice.field()));
                    }
                } else if (retried && column.isData() && !rawRows) {
                    // A reject has the unrounded value in its column, and converting that rescues it again if need be.
                    rescued.unroundedOf(column).forEach(value -> value.taken = true);
                    cell = upgrades.get(i).withRescued(cell, rescued);
                }
                if (cell != null && cell.size() > 1 && !column.plan().field().repeated()) {
                    throw ResultConverter.inexact(
                            "column " + column.name() + " is no longer a list, and a reject has several values");
                }
                cells.set(i, cell);
            }
        }
        return new RejectedRow(
                member,
                stored.line(at),
                reason,
                table.withholdsText ? null : stored.text(Names.RAW, at),
                cells,
                masked,
                converted,
                invalid,
                split == null
                        ? table.remaining(rescued)
                        : split.unknown().entrySet().stream()
                                .map(value -> Map.entry(value.getKey(), table.keepable(value.getValue())))
                                .toList(),
                retried && (split != null || !rawRows));
    }
}
