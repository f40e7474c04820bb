package dev.sluice.formats.sniff;

import dev.sluice.formats.sniff.ColumnProfile.Fit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What the rows of a table look like. A column is studied when a rule first asks, on any thread. */
final class TableProfile {
    static final int ROWS = 30;

    final Rows rows;
    private final Map<Integer, ColumnProfile> columns = new ConcurrentHashMap<>();

    TableProfile(Rows rows) {
        this.rows = rows;
    }

    /** The table below a row: the next rows that hold anything, without repeats of it, up to where other text follows a gap. */
    static TableProfile below(Rows rows, int at) {
        List<CellRow> body = new ArrayList<>();
        for (int i = at + 1; i < rows.size() && body.size() < ROWS; i++) {
            CellRow row = rows.get(i);
            if (row.hasContent() && !row.repeats(rows.get(at))) {
                boolean afterGap = !body.isEmpty() && rows.get(i - 1).filled == 0;
                if (afterGap && row.filled != body.get(body.size() - 1).filled && row.isText()) {
                    break;
                }
                body.add(row);
            }
        }
        return new TableProfile(new Rows(body));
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
