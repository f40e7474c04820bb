package dev.sluice.formats.sniff;

import dev.sluice.formats.sniff.ColumnProfile.Fit;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What the rows of a table look like. A column is studied when a rule first asks, on any thread. */
sealed class TableProfile permits OrdinaryRows {
    static final int ROWS = 30;

    final Rows rows;
    private final Map<Integer, ColumnProfile> columns = new ConcurrentHashMap<>();

    TableProfile(Rows rows) {
        this.rows = rows;
    }

    /** The table below a row: the next rows that hold anything, without repeats of it. */
    static TableProfile below(Rows rows, int at) {
        Rows body = rows.from(at + 1).first(ROWS, row -> row.hasContent() && !row.repeats(rows.get(at)));
        return new TableProfile(body.withoutFooter());
    }

    ColumnProfile column(int index) {
        return columns.computeIfAbsent(index, key -> ColumnProfile.of(rows, index));
    }

    CellKind kind(int column) {
        return column(column).kind();
    }

    Fit fit(CellRow row, int column) {
        return column(column).fit(row.cell(column), row.kind(column));
    }
}
