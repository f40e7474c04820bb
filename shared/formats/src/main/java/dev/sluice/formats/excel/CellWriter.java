package dev.sluice.formats.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.vector.GrowableBytes;
import dev.sluice.core.vector.Swar;
import dev.sluice.formats.flat.SheetText;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Writes a cell's stored value as a field of {@link SheetText}. */
final class CellWriter {
    private static final byte[] TRUE = "TRUE".getBytes(UTF_8);
    private static final byte[] FALSE = "FALSE".getBytes(UTF_8);

    private final CellFormat[] styles;
    private final SharedStrings strings;
    private final SerialDates dates;
    private final StoredNumber number = new StoredNumber();
    private final GrowableBytes code = new GrowableBytes(0);

    /** How a cell stores its value. */
    enum CellType {
        NUMBER,
        SHARED_STRING,
        TEXT,
        BOOLEAN,
        ERROR,
        ISO_DATE,
        /** A formula that was never calculated. */
        NO_RESULT,
        /** One of {@link TableTotals}. */
        TOTAL
    }

    CellWriter(List<CellFormat> styles, SharedStrings strings, boolean from1904) {
        this.styles = styles.toArray(CellFormat[]::new);
        this.strings = strings;
        dates = new SerialDates(from1904);
    }

    /** Appends a value that is not empty. */
    void write(CellType type, int style, GrowableBytes value, GrowableBytes out) throws IOException {
        byte[] bytes = value.bytes();
        switch (type) {
            case NUMBER -> writeNumber(format(style), value, out);
            case SHARED_STRING -> strings.write(index(bytes, 0, value.size()), out);
            case TEXT -> SheetText.addText(bytes, 0, value.size(), out);
            case BOOLEAN -> out.add(isTrue(value) ? TRUE : FALSE);
            case NO_RESULT -> out.add(SheetText.NO_RESULT);
            case TOTAL -> {
                out.add(SheetText.TOTAL);
                writeNumber(CellFormat.GENERAL, value, out);
            }
            case ERROR -> {
                String error = value.text(0, value.size());
                out.add(SheetText.isError(bytes, 0, value.size()) && error.matches("[#\\w/!?]+") ? error : "#ERROR!");
            }
            default -> {
                if (!dates.writeIso(
                        value.text(0, value.size()).strip(), format(style).kind(), out)) {
                    out.add(SheetText.NO_DATE);
                }
            }
        }
    }

    /** A style that the workbook lacks could be a date's, so only the first may be missing. */
    private CellFormat format(int style) {
        if (style >= styles.length && style > 0) {
            throw ExcelLimits.damaged("a cell refers to a style that it lacks");
        }
        return styles.length == 0 ? CellFormat.GENERAL : styles[style];
    }

    private static boolean isTrue(GrowableBytes value) {
        byte first = value.bytes()[0];
        if (value.size() == 1 && (first == '0' || first == '1')) {
            return first == '1';
        }
        return switch (value.text(0, value.size()).strip().toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw ExcelLimits.damaged("a cell of true or false holds something else");
        };
    }

    private void writeNumber(CellFormat format, GrowableBytes value, GrowableBytes out) {
        if (format.kind() == CellFormat.Kind.NUMBER && format.decimals() == 0 && StoredNumber.isShown(value)) {
            Swar.copy(value.bytes(), 0, out.reserve(value.size()), out.size(), value.size());
            out.resize(out.size() + value.size());
        } else if (!number.read(value.bytes(), value.size()) && !readPadded(value)) {
            // Some writers store NaN and INF, which Excel has no number for.
            out.add("#NUM!");
        } else if (format.kind() == CellFormat.Kind.CODE && number.isNatural()) {
            writeCode(format.mask(), out);
        } else if (format.kind() == CellFormat.Kind.NUMBER || format.kind() == CellFormat.Kind.CODE) {
            number.write(format.decimals(), out);
        } else if (!dates.write(number.toDouble(), format.kind(), out)) {
            out.add(SheetText.NO_DATE);
            number.write(0, out);
        }
    }

    private boolean readPadded(GrowableBytes value) {
        String text = value.text(0, value.size()).strip();
        value.resize(0);
        value.add(text);
        return !text.isEmpty() && number.read(value.bytes(), value.size());
    }

    /** Fills the mask from the right. Its first place takes any digits that are left. */
    private void writeCode(String mask, GrowableBytes out) {
        code.resize(0);
        number.write(0, code);
        String digits = code.text(0, code.size());
        StringBuilder text = new StringBuilder(mask);
        int first = mask.indexOf(CellFormat.DIGIT);
        int left = digits.length();
        for (int at = mask.length() - 1; at >= first; at--) {
            if (mask.charAt(at) == CellFormat.DIGIT) {
                text.setCharAt(at, left > 0 ? digits.charAt(--left) : '0');
            }
        }
        code.resize(0);
        code.add(text.insert(first, digits, 0, left).toString());
        SheetText.addText(code.bytes(), 0, code.size(), out);
    }

    /** Reads the number of a row, a style or a shared string. */
    static int index(byte[] text, int from, int to) {
        long index = 0;
        boolean any = false;
        for (int at = from; at < to; at++) {
            int digit = text[at] - '0';
            if (digit >= 0 && digit <= 9 && index < Integer.MAX_VALUE / 10) {
                index = 10 * index + digit;
                any = true;
            } else if (text[at] > ' ' || text[at] < 0) {
                any = false;
                break;
            }
        }
        if (!any) {
            throw ExcelLimits.damaged("the number of a row, a style or a shared string is not valid");
        }
        return (int) index;
    }
}
