package dev.sluice.formats.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.formats.excel.CellWriter.CellType;
import dev.sluice.formats.xml.parser.TagNames;
import dev.sluice.formats.xml.parser.XmlReader;
import dev.sluice.formats.xml.parser.XmlValue;
import java.io.Closeable;
import java.io.IOException;

/** A cursor on the cells in a sheet's XML. A row or a cell that does not give its place follows the one before it. */
final class SheetCells implements Closeable {
    private static final int LETTERS = 26;

    /** The current cell's place, from 1. */
    int row;

    int column;
    int style;
    CellType type = CellType.NUMBER;
    boolean formula;
    final GrowableBytes value = new GrowableBytes(256);

    /** The width that the sheet says it has, which may be wrong; 0 if it says none. */
    int declaredWidth;

    private final PartReader part;
    private final XmlReader xml;
    private boolean started;
    private boolean hasValueElement;

    SheetCells(PartReader part) {
        this.part = part;
        xml = part.xml;
    }

    /** Moves to the next row, once all cells of this one have been read. Returns false at the end of the sheet. */
    boolean nextRow() throws IOException {
        if (!started) {
            started = true;
            findRows();
        }
        if (!part.nextChild("row")) {
            part.finish();
            return false;
        }
        int previous = row++;
        for (int i = 0; i < xml.attributeCount(); i++) {
            if (xml.attributeLocalName(i).equals("r")) {
                XmlValue number = xml.attribute(i);
                row = CellWriter.index(number.bytes, number.from, number.to);
                break;
            }
        }
        if (row <= previous) {
            throw ExcelLimits.damaged("its rows are out of order");
        } else if (row > previous + 1) {
            ExcelLimits.check(row, ExcelLimits.LAST_ROW_AFTER_GAP, "rows in a sheet with gaps");
        }
        column = 0;
        return true;
    }

    private void findRows() throws IOException {
        while (part.nextChild() && !part.xml.localName().equals("sheetData")) {
            if (part.xml.localName().equals("dimension")) {
                byte[] last = part.attribute("ref").replaceFirst(".*:", "").getBytes(UTF_8);
                declaredWidth = columnOf(last, 0, last.length);
            }
            part.skip();
        }
    }

    /** Moves to the row's next cell, which may be empty, or returns false at the row's end. */
    boolean nextCell() throws IOException {
        if (!part.nextChild("c")) {
            return false;
        }
        readAttributes();
        readValue();
        return true;
    }

    private void readAttributes() {
        int previous = column++;
        style = 0;
        type = CellType.NUMBER;
        TagNames names = xml.names();
        for (int i = 0, count = names.attributeCount(); i < count; i++) {
            String name = names.attributeLocalName(i);
            XmlValue text = xml.attribute(i);
            switch (name.length() == 1 ? name.charAt(0) : ' ') {
                case 'r' -> column = columnOf(text.bytes, text.from, text.to);
                case 's' -> style = CellWriter.index(text.bytes, text.from, text.to);
                case 't' -> type = typeOf(text);
                default -> {}
            }
        }
        if (column <= previous) {
            throw ExcelLimits.damaged("the cells of a row are out of order");
        }
        ExcelLimits.check(column, ExcelLimits.COLUMNS, "columns");
    }

    private void readValue() throws IOException {
        value.resize(0);
        formula = false;
        hasValueElement = false;
        while (part.nextChild()) {
            String name = xml.localName();
            if (name.equals("v") && !hasValueElement) {
                part.addText(value);
                hasValueElement = true;
                if (type == CellType.TEXT) {
                    RichText.unescape(value, 0);
                }
            } else if (name.equals("is")) {
                value.resize(0);
                RichText.read(part, value);
                hasValueElement = true;
                type = CellType.TEXT;
            } else {
                formula |= name.equals("f");
                part.skip();
            }
        }
    }

    /** Whether the cell has a value. Only text can be empty and still be one. */
    boolean isStored() {
        return value.size() > 0 || hasValueElement && type == CellType.TEXT;
    }

    boolean isBareZero() {
        return type == CellType.NUMBER && value.size() == 1 && value.bytes()[0] == '0';
    }

    private static CellType typeOf(XmlValue name) {
        boolean letter = name.to - name.from == 1;
        return switch (name.to == name.from ? 'n' : name.bytes[name.from]) {
            case 'n' -> CellType.NUMBER;
            case 's' -> letter ? CellType.SHARED_STRING : CellType.TEXT;
            case 'i' -> CellType.TEXT;
            case 'b' -> CellType.BOOLEAN;
            case 'e' -> CellType.ERROR;
            case 'd' -> CellType.ISO_DATE;
            default -> throw ExcelLimits.damaged("a cell has an unknown type");
        };
    }

    /** The column of a reference such as AB12, from 1. It is 0 without letters, and past the limit with too many. */
    static int columnOf(byte[] reference, int from, int to) {
        int column = 0;
        for (int at = from; at < to && column <= ExcelLimits.COLUMNS; at++) {
            int letter = (reference[at] | ' ') - 'a';
            if (letter >= 0 && letter < LETTERS) {
                column = LETTERS * column + letter + 1;
            } else if (reference[at] != '$') {
                break;
            }
        }
        return column;
    }

    @Override
    public void close() throws IOException {
        part.close();
    }
}
