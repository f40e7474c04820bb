package dev.sluice.formats.flat;

import dev.sluice.core.convert.Counters;
import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.FixedSpec;
import dev.sluice.core.input.Member;
import dev.sluice.core.piece.Cut;
import dev.sluice.core.piece.RowKeys;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.engine.fault.BadDataException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One open file and its layout: the read-only state that all its pieces share. */
final class FlatFile {
    private static final String FIELDS = "#fields";
    private static final int LONGEST_GAP = 1 << 10;

    final FlatFormat format;
    final FlatText text;
    final FlatLayout layout;
    final Member member;
    final List<BoundRecordType> boundTypes = new ArrayList<>();

    /** One for each record type if the file is a sheet, and otherwise empty. */
    final List<SheetFields> sheetFields = new ArrayList<>();

    final Map<String, String> constants = new HashMap<>();

    /** The counts and drift from the rows above the data, for the receipt. */
    final Counters counters = new Counters();

    final byte[] keyPrefix;

    /** Null for fixed widths. */
    final @Nullable Dialect dialect;

    /** The header as the file has it, if columns bind by it and it has several. */
    final byte @Nullable [] headerBytes;

    /** No row at or after this offset has a verdict in the layout. */
    final long verdictsEnd;

    private final FileHead head;
    private final String headerLabel;

    FlatFile(FlatFormat format, Member member, FileHead head, FlatLayout layout) throws IOException {
        this.format = format;
        this.member = member;
        this.head = head;
        this.layout = layout;
        boolean fixed = format.spec().fixed() != null;
        text = fixed
                ? head.text
                : head.text.with(head.text.ends(), layout.dialect().rows());
        dialect = fixed ? null : text.dialect(layout.dialect(), format.splitting());
        keyPrefix = format.types().stream().anyMatch(RecordType::linked) ? RowKeys.prefix(member) : new byte[0];
        verdictsEnd = layout.verdicts().keySet().stream()
                .mapToLong(offset -> offset + 1)
                .max()
                .orElse(0);
        if (!format.hasRawColumns()) {
            head.checkEncoding(layout.start());
        }
        FlatRow header = layout.header();
        headerBytes = header != null && header.width() > 1 && format.bindsByName()
                ? text.codec().encode(header.raw())
                : null;
        headerLabel = header != null && header.raw().regionMatches(true, 0, FIELDS, 0, FIELDS.length())
                ? header.raw().substring(0, FIELDS.length())
                : "";
        checkRowEnds();
        if (format.hasRawColumns() && text.ends().recordLength > 0) {
            Framing.check(text, (int) layout.start());
        }
        format.types().forEach(this::bind);
        if (text.codec().isEbcdic() && text.ends().recordLength > 0) {
            EbcdicCheck.refuseAscii(text, (int) layout.start(), boundTypes);
        }
    }

    Cut start() {
        return new Cut(layout.start(), "");
    }

    /** Whether another reading of this delimited file finds the same rows and fields, whatever columns it binds to them. */
    boolean hasRowsOf(FlatFile other) {
        return JsonYaml.json(layout.dialect()).equals(JsonYaml.json(other.layout.dialect()))
                && layout.above().equals(other.layout.above())
                && Objects.equals(layout.header(), other.layout.header())
                && layout.width() == other.layout.width()
                && layout.verdicts().equals(other.layout.verdicts())
                && Objects.equals(layout.restRejected(), other.layout.restRejected())
                && (layout.filter() == RowFilter.NONE) == (other.layout.filter() == RowFilter.NONE)
                && Arrays.equals(headerBytes, other.headerBytes)
                && boundTypes.get(0).width() == other.boundTypes.get(0).width();
    }

    ColumnBinding binding() {
        return new ColumnBinding(format, layout.header(), layout.width(), text.codec(), counters);
    }

    RecordScanner scanner(ByteWindow window, List<TableRows> tables) {
        if (!format.shapes().isEmpty()) {
            return new StructuredScanner(this, window, tables);
        }
        return dialect == null
                ? new FixedScanner(text, window, boundTypes, format, layout.byteLength())
                : new DelimitedScanner(text, window, boundTypes, dialect);
    }

    /** The first rows of data that hold anything. */
    List<FlatRow> firstRows(int most) throws IOException {
        return head.rows(layout.dialect(), most).stream()
                .filter(row -> row.start() >= layout.start() && row.filled() > 0)
                .filter(row -> !layout.verdicts().containsKey(row.start())
                        && !layout.filter().holds(row))
                .limit(most)
                .toList();
    }

    /** Whether one of the two lines above an offset is blank, delimiters aside. The other may be a heading. */
    boolean hasGapAbove(long offset) throws IOException {
        int length = (int) Math.min(offset, LONGEST_GAP);
        ByteWindow window = new ByteWindow(text, 0);
        window.open(offset - length, 0);
        window.has(length);
        List<String> lines = text.codec().show(window.buffer, 0, length).lines().toList();
        return lines.stream()
                .skip(Math.max(1, lines.size() - 2))
                .anyMatch(line -> line.chars().noneMatch(Character::isLetterOrDigit));
    }

    private void bind(RecordType type) {
        FixedSpec fixed = format.spec().fixed();
        boundTypes.add(fixed == null ? binding().boundType(type) : BoundRecordType.ofFixed(fixed, type, text.codec()));
        if (text.sheet()) {
            sheetFields.add(new SheetFields(format, boundTypes.get(type.index()), Map.of()));
        }
        for (ColumnSpec column : type.titles()) {
            String value = layout.title(Objects.requireNonNull(column.flat().title()));
            if (value == null) {
                ColumnBinding.missing(type, column, List.of(), counters);
            } else {
                constants.put(type.constantOf(column), value);
            }
        }
    }

    /**
     * A log repeats its "#Fields:" comment whenever it restarts. With other fields, the rows below would be misread.
     */
    void checkComment(String comment, long line) {
        FlatRow header = layout.header();
        if (header != null
                && !headerLabel.isEmpty()
                && comment.startsWith(headerLabel)
                && !comment.strip().equals(header.raw().strip())) {
            throw new BadDataException(
                    line,
                    "this comment names other columns than the one on line " + header.line() + "; split the file here");
        }
    }

    /**
     * A wrong row delimiter or record length would shift every value, so it fails the file instead of rejecting each
     * row.
     */
    private void checkRowEnds() throws IOException {
        FlatRow header = layout.header();
        if (text.ends().isGiven()
                && header != null
                && !header.quoted()
                && header.raw().matches("(?s).*[\r\n].*")) {
            throw new BadDataException(
                    header.line(), "the header has another line end than 'rowDelimiter'; leave that out to accept any");
        }
        if (text.ends().recordLength > 0
                && !format.hasRawColumns()
                && firstRows(2).stream().skip(1).anyMatch(row -> row.raw().matches("(?s)[\r\n].*"))) {
            throw new BadDataException(
                    1,
                    "a line end follows the first record; leave out 'recordLength', which is for files without them");
        }
    }
}
