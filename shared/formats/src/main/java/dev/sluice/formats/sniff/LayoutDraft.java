package dev.sluice.formats.sniff;

import dev.sluice.core.convert.Decision;
import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.DelimitedSpec;
import dev.sluice.core.feed.FeedMerger;
import dev.sluice.core.feed.RowsSpec;
import dev.sluice.formats.flat.FileHead;
import dev.sluice.formats.flat.FlatFormat;
import dev.sluice.formats.flat.HeaderNames;
import dev.sluice.formats.flat.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The layout of one file, as far as the rules have decided it. */
final class LayoutDraft {
    final FlatFormat format;
    final FileHead head;
    /** The columns to know the header by. */
    final List<ColumnSpec> expected;
    /** Whether this is a feed's first file, whose dialect is still open. */
    final boolean first;

    final boolean guesses;
    /** Whether the columns are Sluice's own guess, and not a description by the user. */
    final boolean inferred;
    /** The settings of rows, as the feed and its pin give them. */
    final RowsSpec given;

    final Map<String, Object> pinned = new LinkedHashMap<>();
    final List<Decision> decisions = new ArrayList<>();
    /** What becomes of rows that are not data, by their offset. */
    final Map<Long, Verdict> verdicts = new HashMap<>();

    DelimitedSpec dialect;
    /** The first rows, blank ones included. */
    Rows rows = new Rows(List.of());

    /** The header, if there is one; {@link #data} is the index of the row after it. */
    @Nullable
    CellRow header;

    int data;
    int width;
    /** Why every row past the head is rejected, if it is. */
    @Nullable
    String restRejected;

    LayoutDraft(FlatFormat format, FileHead head, List<ColumnSpec> expected, boolean first) {
        this.format = format;
        this.head = head;
        this.expected = expected;
        this.first = first;
        guesses = first || format.spec().flat().guesses();
        inferred = format.columns().isEmpty()
                || format.columns().stream().anyMatch(column -> column.flat().inferred() || FeedMerger.isOpen(column));
        given = format.rows();
        dialect = format.delimited();
    }

    String delimiter() {
        return Objects.requireNonNullElse(dialect.delimiter(), ",");
    }

    /** The cells of the header, if there is one. */
    List<String> headerCells() {
        return header == null ? List.of() : header.source.fields();
    }

    int skipRows() {
        return Math.min(rows.size(), Objects.requireNonNullElse(given.skipRows(), 0));
    }

    /** Changes a setting for this file, unless the value is null. The first file's changes are pinned. */
    void set(String setting, @Nullable Object value) {
        if (value != null) {
            dialect = dialect.with(setting, value);
            pinned.put(setting, value);
        }
    }

    /** Splits the rows afresh, after a change of the dialect. */
    void split() throws IOException {
        rows = Rows.of(head, dialect);
    }

    void headerAt(int index) {
        header = rows.get(index);
        data = index + 1;
    }

    /** The rows below the header that hold anything, and have no verdict yet. */
    Rows body() {
        return body(rows.size());
    }

    Rows body(int most) {
        return rows.from(data).first(most, row -> row.hasContent() && !isDecided(row));
    }

    /** How many of the expected columns a row names. */
    long names(CellRow row) {
        return row.filled == 0 ? 0 : HeaderNames.count(expected, row.source.fields());
    }

    /** Lists a decision about the whole file in the receipt. */
    void report(String rule, String text) {
        decisions.add(Decision.ofFile(rule, text));
    }

    void report(CellRow row, String rule, String text) {
        decisions.add(Decision.ofLines(rule, row.source.line(), row.lastLine(), text));
    }

    /** Gives the header other cells, and lists why. */
    void rename(CellRow row, List<String> cells, String rule, String text) {
        header = new CellRow(row.source.withFields(cells));
        report(row, rule, text);
    }

    void decide(Verdict verdict) {
        verdicts.putIfAbsent(verdict.row().start(), verdict);
    }

    boolean isDecided(CellRow row) {
        return verdicts.containsKey(row.source.start());
    }

    /** Has the data start further down. */
    void skipTo(int end, String rule, String text) {
        for (; data < Math.min(end, rows.size()); data++) {
            CellRow row = rows.get(data);
            decide(row.raw.isBlank() ? Verdict.blank(row.source) : Verdict.skip(row.source, rule, text));
        }
    }

    /** Whether the first rows are all the file has. */
    boolean isWhole() throws IOException {
        return head.isWhole(rows.from(Math.max(0, rows.size() - 1)).sources());
    }
}
