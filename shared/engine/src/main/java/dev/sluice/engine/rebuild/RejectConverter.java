package dev.sluice.engine.rebuild;

import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.PieceOutput;
import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.convert.RowLayout;
import dev.sluice.core.convert.Slices;
import dev.sluice.core.convert.TableConverter;
import dev.sluice.core.convert.TwoDigitYears;
import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.Origin;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.vector.ArrayPool;
import dev.sluice.core.vector.ByteRange;
import dev.sluice.core.vector.GrowableBytes;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts a table's rejects through today's conversion. Those that fit become rows, and the rest stay rejects. */
final class RejectConverter {
    private final TableRebuild table;
    private final RawRejects raw;
    private final Map<Spelling, TableConverter> converters = new HashMap<>();

    /** What decides how a reject's cells are written: its member, and the columns that are {@link RejectedRow#converted}. */
    private record Spelling(String member, Set<Integer> converted) {
        Spelling(RejectedRow row) {
            this(row.member(), row.converted());
        }
    }

    /** The raw text that each reject had. With {@code withheld}, the rows that stay rejects keep no value at all. */
    private record StoredRawText(List<RejectedRow> rows, boolean withheld) implements Slices.RawText {
        @Override
        public boolean append(int row, RejectReason fault, GrowableBytes out) {
            String text = rows.get(row).raw();
            if (text != null) {
                out.add(text);
            }
            return text != null;
        }

        @Override
        public boolean mayBeShifted(int row) {
            return withheld;
        }
    }

    RejectConverter(TableRebuild table, RawRejects raw) {
        this.table = table;
        this.raw = raw;
    }

    /** Each run of rows from one member of an archive is converted with that member's layout and constants. */
    Counters convert(List<RejectedRow> rows, SourceScreen screen, BatchSink sink) throws IOException {
        Counters counters = new Counters();
        int most = Slices.capacity(table.plan.draft().width(), 1);
        for (int from = 0, to; from < rows.size(); from = to) {
            Spelling spelling = new Spelling(rows.get(from));
            String member = spelling.member;
            to = from + 1;
            while (to < rows.size() && to - from < most && spelling.equals(new Spelling(rows.get(to)))) {
                to++;
            }
            PieceOutput output = new PieceOutput(
                    Collections.nCopies(table.index + 1, converters.computeIfAbsent(spelling, this::newConverter)),
                    constants(member),
                    ArrayPool.NONE,
                    screen.at(member, 0));
            output.convert(table.index, slices(rows.subList(from, to)));
            output.drainTo(sink, 0);
            counters.add(output.counters());
        }
        return counters;
    }

    private Map<String, String> constants(String member) {
        Map<String, String> constants = new HashMap<>(table.constants(member));
        constants.putAll(table.titles.getOrDefault(member, Map.of()));
        return constants;
    }

    private Slices slices(List<RejectedRow> rows) {
        Slices slices = new Slices(new GrowableBytes(0), table.plan.draft().width(), rows.size(), ArrayPool.NONE);
        slices.decodeRawWith(new StoredRawText(
                rows, table.withholdsText && table.plan.draft().rawRows()));
        for (RejectedRow reject : rows) {
            fill(slices, slices.addRow(reject.line()), reject);
        }
        return slices;
    }

    private void fill(Slices slices, int row, RejectedRow reject) {
        if (!reject.hasValues()) {
            slices.reject(row, reject.reason());
        }
        for (int i = 0; i < table.columns.size(); i++) {
            ColumnPlan column = table.columns.get(i).plan();
            List<String> cell = reject.cells().get(i);
            if (cell != null && column.origin() instanceof Origin.Slice slice) {
                if (reject.masked().contains(i)) {
                    slices.setMasked(row, slice.field(), cell);
                } else {
                    slices.set(row, slice.field(), cell, column.field().repeated());
                }
                if (reject.invalid().containsKey(i)) {
                    slices.setInvalid(row, slice.field(), reject.invalid().get(i));
                }
            }
            if (reject.isWithheld(i)) {
                slices.reject(row, withheldReason(reject, column));
            }
        }
        reject.rescued().forEach(value -> slices.rescue(row, value.getKey(), ByteRange.of(value.getValue())));
    }

    static RejectReason withheldReason(RejectedRow reject, ColumnPlan column) {
        return reject.reason().column().equals(column.name())
                ? reject.reason()
                : new RejectReason(
                        column.name(), RejectReason.Code.CONVERSION, "the masked value was refused, and is not kept");
    }

    /** Today's converter, with the member's value format. Constants come from stored rows, so they are canonical. */
    TableConverter converter(String member) {
        return converters.computeIfAbsent(new Spelling(member, Set.of()), this::newConverter);
    }

    private TableConverter newConverter(Spelling spelling) {
        Set<Origin> converted = spelling.converted.stream()
                .map(index -> table.plan.columns().get(index).origin())
                .collect(Collectors.toSet());
        Map<String, ValueFormat> spellings =
                raw.layout(spelling.member).map(RowLayout::spellings).orElse(Map.of());
        TablePlan plan = table.plan.withColumns(column -> {
            ValueFormat own = spellings.get(column.path());
            if (column.origin() instanceof Origin.Constant
                    || raw.isBinary(column)
                    || converted.contains(column.origin())) {
                return ColumnUpgrade.forCanonicalText(column);
            } else if (own == null || column.type().equals(ColumnType.STRING)) {
                return column;
            }
            return column.with(own.over(column.valueFormat()), column.dispositions(), column.misfit());
        });
        List<ColumnPlan> errorColumns = plan.errorColumns().stream()
                .map(column -> converted.contains(column.origin())
                        ? column.with(
                                ColumnUpgrade.forCanonicalText(column).valueFormat(),
                                column.dispositions(),
                                column.misfit())
                        : column)
                .toList();
        TableConverter converter =
                new TableConverter(new TablePlan(plan.draft(), plan.columns(), errorColumns, plan.maxRejects()));
        return TwoDigitYears.limit(List.of(converter), Instant.parse(table.receipt.startedAt()))
                .get(0);
    }
}
