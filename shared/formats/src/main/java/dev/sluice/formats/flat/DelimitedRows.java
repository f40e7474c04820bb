package dev.sluice.formats.flat;

import dev.sluice.core.convert.Slices;
import dev.sluice.core.vector.Swar;

/**
 * The fast path for delimited files. Like stage 2 of simdjson, it walks the set bits of a {@link StructuralIndex}
 * instead of scanning bytes.
 */
final class DelimitedRows extends FastPathScanner {
    private final StructuralIndex structuralIndex;
    private final byte delimiter;
    private final int quote;
    private final Dialect dialect;
    private final RowFilter filter;
    private final boolean sheet;
    private int quotedLineEnds;
    /** The current field's index in the slices' bounds, and its start in the window. */
    private int cell;

    private int fieldStart;

    DelimitedRows(FlatText text, ByteWindow window, Dialect dialect, TableRows rows, RowFilter filter) {
        super(text, window, rows);
        delimiter = dialect.delimiter[0];
        quote = dialect.quote.length == 0 ? Dialect.NONE : dialect.quote[0];
        structuralIndex = new StructuralIndex(delimiter, dialect.quote.length == 0 ? '"' : quote);
        this.dialect = dialect;
        this.filter = filter;
        sheet = text.sheet();
    }

    static boolean suits(FlatText text, Dialect dialect) {
        return dialect.isUniform()
                && dialect.delimiter.length == 1
                && (dialect.quote.length == 0 || StructuralIndex.canFind(dialect.quote[0]))
                && !text.ends().isLineEnd(dialect.delimiter[0]);
    }

    @Override
    int slice(int from, int stop, long linesBefore) {
        byte[] data = window.data();
        byte[] bits = structuralIndex.of(window);
        int end = window.size() - 1;
        int at = from;
        while (at < stop && !rows.slices.isFull() && data[at] != comment) {
            int escapes = rows.escapeCount();
            quotedLineEnds = 0;
            int rowEnd = sliceRow(data, bits, at, end, rows.slices.rows);
            if (rowEnd < 0
                    || rows.mayBeEmpty(data, at, rowEnd, delimiter)
                    || !isWhole(at, rowEnd)
                    || quotedLineEnds > 0
                            && (!dialect.multiline || dialect.isRowPerLine(data, at, rowEnd, rows.boundType.width()))
                    || filter.mayHold(data, rows.slices, rows.slices.rows)) {
                rows.forgetEscapes(escapes);
                break;
            }
            at = addRow(data, at, rowEnd, linesBefore);
            if (quotedLineEnds > 0 && !sheet) {
                lines += quotedLineEnds;
                spanning++;
            }
        }
        return at;
    }

    /** Slices a row and returns the position of its line end, or -1. */
    private int sliceRow(byte[] data, byte[] bits, int start, int end, int row) {
        Slices slices = rows.slices;
        cell = slices.cell(row, 0);
        fieldStart = start;
        int lastCell = slices.cell(row, rows.boundType.width() - 1);
        for (int at = start; ; at++) {
            at = data[at] == quote ? at : plainFields(data, bits, at, lastCell);
            byte found = data[at];
            if (isLineEnd(found)) {
                slices.bounds[cell] = Slices.start(fieldStart, at, rows.emptyPlain);
                slices.bounds[cell + 1] = at;
                return cell == lastCell ? at : -1;
            } else if (found == delimiter) {
                return -1;
            } else if (found == quote && at == fieldStart) {
                at = quoted(data, at + 1, end, slices.bounds);
                if (at < 0 || cell == lastCell || data[at] != delimiter) {
                    return at >= 0 && cell == lastCell && isLineEnd(data[at]) ? at : -1;
                }
                fieldStart = at + 1;
                cell += slices.stride;
            }
        }
    }

    /**
     * Slices unquoted fields while a delimiter ends them, up to the row's last field. Returns the position of the
     * structural byte that stopped it.
     */
    private int plainFields(byte[] data, byte[] bits, int start, int lastCell) {
        int[] bounds = rows.slices.bounds;
        int stride = rows.slices.stride;
        int emptyPlain = rows.emptyPlain;
        int next = cell;
        int from = fieldStart;
        for (int base = start; ; base = from) {
            long marks = StructuralIndex.from(bits, base);
            while (marks == 0) {
                base += StructuralIndex.SPAN;
                marks = StructuralIndex.from(bits, base);
            }
            // Reload the bits every four fields. Reloading only when they run out would be a branch
            // that is hard to predict.
            for (int taken = 0; taken < 4 && marks != 0; taken++) {
                int at = base + Long.numberOfTrailingZeros(marks);
                if (data[at] != delimiter || next == lastCell) {
                    cell = next;
                    fieldStart = from;
                    return at;
                }
                marks &= marks - 1;
                bounds[next + 1] = at;
                bounds[next] = Slices.start(from, at, emptyPlain);
                from = at + 1;
                next += stride;
            }
        }
    }

    /** Slices a quoted field and returns the position after its closing quote, or -1. */
    private int quoted(byte[] data, int from, int end, int[] bounds) {
        long quotes = Swar.repeat(quote);
        boolean doubled = false;
        int at = from;
        while (true) {
            long word = Swar.getLong(data, at);
            long found = (Swar.zeros(word ^ quotes) | ByteWindow.controls(word)) & Swar.HIGH_BITS;
            if (found == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Long.numberOfTrailingZeros(found) >>> 3;
            if (at >= end) {
                return -1;
            } else if (data[at] != quote) {
                quotedLineEnds += data[at] == '\r' || data[at] == '\n' && data[at - 1] != '\r' ? 1 : 0;
                at++;
            } else if (data[at + 1] == quote) {
                doubled = true;
                at += 2;
            } else {
                break;
            }
        }
        bounds[cell] = Slices.start(from, at, rows.emptyQuoted);
        bounds[cell + 1] = at;
        if (doubled) {
            rows.unescapeLater(cell, true);
        }
        return at + 1;
    }
}
