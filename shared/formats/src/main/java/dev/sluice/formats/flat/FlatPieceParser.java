package dev.sluice.formats.flat;

import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.piece.Cut;
import dev.sluice.core.piece.Piece;
import dev.sluice.core.tree.Node;
import dev.sluice.core.vector.ArrayPool;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Parses pieces of one file and guesses their boundaries, one piece at a time. It reuses its buffers from piece to
 * piece.
 */
final class FlatPieceParser {
    /** How far before an offset {@link #guess} may start scanning. */
    static final int MAX_LOOKBACK = 256 << 10;

    private static final int FIRST_LOOKBACK = MAX_LOOKBACK >> 6;
    private static final int WORTH_KEEPING = 8 << 20;
    private static final int LONGEST_HELD = 8 << 10;
    private static final int MOST_TRAILING_LINE_ENDS = 4 << 10;
    private static final String OTHER_TABLE =
            "the row belongs to another table; a feed reads that one if its 'skipRows'"
                    + " is the number of rows above that table's header";

    private final FlatFile file;
    private final ByteWindow window;
    private final RecordScanner scanner;
    private final List<TableRows> tables = new ArrayList<>();
    private final @Nullable FastPathScanner regular;
    /** How much of the file's end is left to the slow path, for the filter to see. */
    private final int endBytes;

    private boolean atEnd;
    private PieceNotes notes = new PieceNotes();

    FlatPieceParser(FlatFile file, ArrayPool pool) {
        this.file = file;
        window = new ByteWindow(
                file.text, Objects.requireNonNullElse(file.text.rows().skipFooter(), 0));

        for (BoundRecordType boundType : file.boundTypes) {
            tables.add(new TableRows(file, boundType, window.buffer, pool));
        }
        scanner = file.scanner(window, tables);
        regular = FastPathScanner.of(file, window, tables);
        endBytes = file.layout.filter() == RowFilter.NONE ? 0 : RowFilter.END_BYTES;
    }

    /** Whether its buffers are still of an ordinary size. */
    boolean isWorthKeeping() {
        return window.data().length <= WORTH_KEEPING;
    }

    void recycle() {
        tables.forEach(rows -> rows.slices.recycle());
    }

    /**
     * Parses a piece. Rows that the {@link RowFilter} holds back may only come first in a piece, so the piece ends
     * before one that follows ordinary rows. That keeps rows in order, whatever the join decides about them.
     *
     * @param brief whether the piece is likely to end early, so that the window should load only on demand
     */
    Piece read(Cut from, long limit, boolean brief, RowConsumer consumer) throws IOException {
        int stop = (int) Math.min(limit - from.offset(), RowEnds.MAX_ROW);
        window.open(from.offset(), brief ? 0 : stop);
        ParentOffsets parents = new ParentOffsets(file.format.types(), from.context());
        PieceTotals totals = new PieceTotals(file.format.totals(), scanner.codec);
        notes = new PieceNotes();
        int at = 0;
        long lines = 0;
        while (scanner.isInBlock() || at < stop && window.has(at) && !consumer.isFull() && !totals.isFull()) {
            int start = at;
            if (regular != null
                    && from.offset() + at >= file.verdictsEnd
                    && otherTable(from.offset() + at, parents) == null) {
                int before = tables.get(0).slices.rows;
                at = regular.scan(at, Math.min(stop, window.size() - endBytes), lines);
                lines += regular.lines;
                notes.rows += tables.get(0).slices.rows - before;
                notes.lastLine = at == start ? notes.lastLine : lines;
                consumer.counters().add(Counters.Count.MULTILINE_ROWS, regular.spanning);
                flushIfFull(tables.get(0), consumer);
            }
            if (at == start) {
                atEnd = !window.has(at + endBytes);
                scanner.scan(at, lines);
                if (!take(lines + 1, parents, totals, consumer)) {
                    break;
                }
                at = scanner.next;
                lines += scanner.lines;
            }
        }
        for (TableRows rows : tables) {
            rows.flush(consumer);
        }
        Cut end = window.has(at) ? new Cut(from.offset() + at, parents.context()) : null;
        if (end == null) {
            passFooter(lines + 1, consumer);
        }
        return new Piece(end, lines, boundaryState(from, totals.finish(), consumer));
    }

    private @Nullable Node boundaryState(Cut from, List<PieceTotals.Event> events, RowConsumer consumer) {
        if (file.layout.filter() != RowFilter.NONE) {
            return notes.boundaryState(events, consumer.written(), consumer.sums(file.boundTypes.get(0)));
        }
        // Rows above the header are rejected at the first join, which must come before the piece's own rejects.
        boolean first = from.equals(file.start()) && !file.layout.verdicts().isEmpty();
        return events.isEmpty() && notes.passed.isEmpty() && !first
                ? null
                : notes.boundaryState(events, notes.rows, Map.of());
    }

    private void passFooter(long line, RowConsumer consumer) {
        consumer.counters().add(Counters.Count.SKIPPED_LINES, window.footerRows());
        List<String> texts = window.footerRows() == 0
                ? List.of()
                : scanner.show(window.size(), window.buffer.size()).lines().toList();
        for (int i = 0; i < texts.size(); i++) {
            if (!texts.get(i).isBlank()) {
                String text = file.format.spec().hidesValues() ? null : texts.get(i);
                notes.passed.add(new PieceNotes.Passed(line + i, 1, text, true, "", ""));
            }
        }
    }

    /** Takes the scanner's record, or returns false if the piece must end before it. */
    private boolean take(long line, ParentOffsets parents, PieceTotals totals, RowConsumer consumer)
            throws IOException {
        long offset = window.origin() + scanner.start;
        BoundRecordType boundType = scanner.isComment ? null : scanner.boundType();
        Verdict verdict = offset < file.verdictsEnd ? file.layout.verdicts().get(offset) : null;
        if (verdict != null) {
            notes.passed.add(PieceNotes.passed(verdict, line, file.format.spec().hidesValues()));
            obey(verdict.action() == Verdict.Action.SKIP ? null : verdict.problem(), line, consumer);
        } else if (isSkipped(boundType)) {
            if (scanner.isComment) {
                file.checkComment(scanner.show(scanner.start, scanner.end), line);
            }
            if (notes.hasRoom()) {
                notes.passed.add(PieceNotes.passed(
                        Verdict.blank(scanner.toRow(line)),
                        line,
                        file.format.spec().hidesValues()));
            }
            obey(null, line, consumer);
        } else if (otherTable(offset, parents) != null) {
            obey(otherTable(offset, parents), line, consumer);
        } else if (boundType == null) {
            takeUnknown(line, consumer);
        } else if (mayBeHeld(boundType, line, consumer)) {
            return takeOddRow(boundType, line, parents, totals, consumer);
        } else {
            takeRow(boundType, line, parents, totals, consumer);
        }
        return true;
    }

    /** The same, for a row that may be a sum, a note or another table's header. */
    private boolean takeOddRow(
            BoundRecordType boundType, long line, ParentOffsets parents, PieceTotals totals, RowConsumer consumer)
            throws IOException {
        long offset = window.origin() + scanner.start;
        FlatRow row = scanner.toRow(line);
        if (file.layout.filter().mayStartTable(row) && file.hasGapAbove(offset)) {
            parents.enterOtherTable(offset);
            notes.passed.add(new PieceNotes.Passed(
                    line, row.lines(), null, false, "other-table", "another table starts, rejected with all below it"));
            obey(OTHER_TABLE, line, consumer);
        } else if (!file.layout.filter().holds(row) && !file.layout.filter().holdsOrdinary(row, atEnd)) {
            takeRow(boundType, line, parents, totals, consumer);
        } else if (consumer.takesHeldRows()) {
            if (notes.rows > 0) {
                return false;
            }
            scanner.codec.check(window.buffer, scanner.start, scanner.end, line);
            notes.held.add(new PieceNotes.Held(offset, line));
        }
        return true;
    }

    /** Why the row at an offset is rejected, if it stands below another table's header. */
    private @Nullable String otherTable(long offset, ParentOffsets parents) {
        return parents.isInOtherTable() ? OTHER_TABLE : offset >= file.verdictsEnd ? file.layout.restRejected() : null;
    }

    /** Skips the scanner's record, or rejects it if there is a problem. */
    private void obey(@Nullable String problem, long line, RowConsumer consumer) {
        if (problem == null) {
            consumer.counters().add(Counters.Count.SKIPPED_LINES, scanner.lines);
            return;
        }
        TableRows rows = tables.stream()
                .filter(table -> table.boundType.type().table() == 0)
                .findFirst()
                .orElseThrow();
        consumer.reject(
                rows.boundType,
                rows.slices,
                rows.add(scanner, line, -1),
                new RejectReason("", RejectReason.Code.MALFORMED_ROW, problem));
        flushIfFull(rows, consumer);
    }

    /** The same quick test of the layout's filter as the fast path makes. */
    private boolean mayBeHeld(BoundRecordType boundType, long line, RowConsumer consumer) {
        RowFilter filter = file.layout.filter();
        if (filter == RowFilter.NONE || scanner.end - scanner.start > LONGEST_HELD) {
            return false;
        } else if (!atEnd && scanner.fits(boundType)) {
            TableRows rows = tables.get(0);
            int escapes = rows.escapeCount();
            int row = rows.add(scanner, line, -1);
            scanner.slice(rows, row, consumer);
            rows.slices.rows--;
            rows.forgetEscapes(escapes);
            return filter.mayHold(window.data(), rows.slices, row);
        }
        return true;
    }

    private void takeRow(
            BoundRecordType boundType, long line, ParentOffsets parents, PieceTotals totals, RowConsumer consumer) {
        RecordType type = boundType.type();
        TableRows rows = tables.get(type.index());
        long parent = parents.enter(type, window.origin() + scanner.start);
        int row = rows.add(scanner, line, parent);
        RejectReason fault = scanner.slice(rows, row, consumer);
        if (fault == null && type.parent() >= 0 && parent < 0) {
            fault = new RejectReason(
                    "",
                    RejectReason.Code.MALFORMED_ROW,
                    "no record of " + file.format.types().get(type.parent()).name()
                            + " comes before it to be its parent");
        }
        totals.add(scanner, rows, row);
        if (fault != null && type.table() >= 0) {
            consumer.reject(boundType, rows.slices, row, fault);
        }
        if (scanner.lines > 1) {
            consumer.counters().add(Counters.Count.MULTILINE_ROWS, 1);
        }
        notes.rows++;
        notes.lastLine = line + scanner.lines - 1;
        flushIfFull(rows, consumer);
    }

    /** Reads a piece's held rows again. */
    List<FlatRow> rows(List<PieceNotes.Held> held, long linesBefore) throws IOException {
        List<FlatRow> rows = new ArrayList<>();
        window.open(held.get(0).offset(), 0);
        for (PieceNotes.Held row : held) {
            int at = (int) (row.offset() - window.origin());
            window.has(at);
            scanner.scan(at, 0);
            rows.add(scanner.toRow(linesBefore + row.line()));
        }
        return rows;
    }

    /** Applies verdicts to rows that no piece has output. */
    void obey(List<Verdict> verdicts, RowConsumer consumer) throws IOException {
        String rowEnd = file.text.sheet() ? "\n" : Objects.requireNonNullElse(file.format.rowDelimiter(), "\n");
        window.hold(scanner.codec.encode(
                verdicts.stream().map(verdict -> verdict.row().raw() + rowEnd).collect(Collectors.joining())));
        ParentOffsets parents = new ParentOffsets(file.format.types(), "");
        PieceTotals totals = new PieceTotals(List.of(), scanner.codec);
        int at = 0;
        for (Verdict verdict : verdicts) {
            FlatRow row = verdict.row();
            int end = at + scanner.codec.encode(row.raw()).length;
            window.place(at, row.start());
            if (verdict.action() == Verdict.Action.WRITE) {
                scanner.scan(at, 0);
                takeRow(file.boundTypes.get(0), row.line(), parents, totals, consumer);
            } else {
                scanner.start = at;
                scanner.end = end;
                obey(verdict.problem(), row.line(), consumer);
            }
            at = end + scanner.codec.encode(rowEnd).length;
        }
        tables.get(0).flush(consumer);
    }

    /**
     * Whether the record is a comment or a blank row to skip. A blank row can be data only if it has all its fields, as
     * an empty line does in a file with one column.
     */
    private boolean isSkipped(@Nullable BoundRecordType boundType) throws IOException {
        if (scanner.isComment || boundType != null && boundType.type().isSkipped()) {
            return true;
        }
        if (!scanner.isBlank()) {
            return false;
        }
        return boundType == null
                || !scanner.fits(boundType)
                || !tables.get(boundType.type().index()).keepsEmptyRows && !scanner.hasQuotes()
                || file.dialect != null && file.text.rows().emptyRows() == null && onlyLineEndsFollow();
    }

    /** Editors leave empty lines at the end of a file, which in a file with one column would be nulls. */
    private boolean onlyLineEndsFollow() throws IOException {
        int at = scanner.start;
        while (at - scanner.start < MOST_TRAILING_LINE_ENDS
                && window.has(at)
                && scanner.ends.isLineEnd(window.data()[at])) {
            at++;
        }
        return !window.has(at);
    }

    /** A record of no type has no table of its own, so the first table's error object keeps it. */
    private void takeUnknown(long line, RowConsumer consumer) {
        String problem = "the record matches none of the feed's record types";
        switch (file.format.spec().unknownOrDefault()) {
            case IGNORE -> consumer.counters().add(Counters.Count.IGNORED, 1);
            case FAIL -> throw new BadDataException(ErrorCode.FEED_MISMATCH, line, problem + ", and unknown is fail");
            default -> obey(problem, line, consumer);
        }
    }

    private void flushIfFull(TableRows rows, RowConsumer consumer) {
        if (rows.slices.isFull()) {
            rows.flush(consumer);
        }
    }

    /**
     * Guesses the first record boundary after an offset, by parsing from a line a little before it. A start inside
     * quotes gives a few bad records and then resynchronizes, by the rules that recover from stray quotes. If it has
     * not clearly done so, this tries again from further back.
     */
    @Nullable
    Cut guess(long offset, long limit, Cut settled) throws IOException {
        int recordLength = scanner.ends.recordLength;
        for (int back = FIRST_LOOKBACK; ; back *= 8) {
            long from = Math.max(settled.offset(), offset - back);
            from -= recordLength == 0 ? 0 : (from - settled.offset()) % recordLength;
            boolean exact = from == settled.offset();
            ParentOffsets parents = new ParentOffsets(
                    file.format.types(), exact || !settled.equals(file.start()) ? settled.context() : firstParents());
            int stop = (int) (offset - from);
            window.open(from, stop);
            int at = 0;
            if (!exact && recordLength == 0) {
                at = scanner.guessStart((int) Math.min(limit - from, RowEnds.MAX_ROW));
                if (at < 0) {
                    return null;
                }
            }
            boolean inStep = at < stop && passOver(at, stop, parents);
            at = at < stop && window.has(at) ? scanner.next : at;
            if (!window.has(at) || from + at >= limit) {
                return null;
            } else if (exact || back >= MAX_LOOKBACK || inStep && parents.isKnownSince(from)) {
                return new Cut(from + at, parents.context());
            }
        }
    }

    /** Follows the records that start before {@code stop}, and returns whether the last was as expected. */
    private boolean passOver(int from, int stop, ParentOffsets parents) throws IOException {
        boolean expected = false;
        for (int at = from; scanner.isInBlock() || at < stop && window.has(at); at = scanner.next) {
            scanner.scan(at, 0);
            BoundRecordType boundType = scanner.isComment ? null : scanner.boundType();
            if (boundType != null && !isSkipped(boundType)) {
                parents.enter(boundType.type(), window.origin() + scanner.start);
                expected = scanner.fits(boundType);
            }
        }
        return expected;
    }

    /** The parents that the file opens with, for a guess that knows no later cut than the start. */
    private String firstParents() throws IOException {
        ParentOffsets parents = new ParentOffsets(file.format.types(), "");
        if (file.keyPrefix.length > 0) {
            window.open(file.layout.start(), FIRST_LOOKBACK);
            passOver(0, FIRST_LOOKBACK, parents);
        }
        return parents.context();
    }
}
