package dev.sluice.cobol;

import dev.sluice.cobol.CopybookOptions.FloatForm;
import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.schema.ColumnType;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a column's type and storage for a field. What is null is not known, and becomes a {@link Question}.
 *
 * @param bigEndianComp whether COMP and COMP-4 are big-endian
 * @param bigEndianMachine whether COMP-1, COMP-2 and COMP-5 are
 */
record FieldTypes(
        @Nullable FloatForm floats,
        @Nullable Boolean bigEndianComp,
        @Nullable Boolean bigEndianMachine) {
    private static final int INT_DIGITS = 9;
    private static final int LONG_DIGITS = 18;

    /** How a field stores digits; null if it is text, floating point or bytes. */
    static ValueFormat.@Nullable Storage storage(DataItem field) {
        if (field.usage.isBinary()) {
            return Objects.requireNonNull(field.picture).signed()
                    ? ValueFormat.Storage.BINARY
                    : ValueFormat.Storage.UNSIGNED_BINARY;
        } else if (field.usage == Usage.PACKED) {
            return ValueFormat.Storage.PACKED;
        }
        return field.usage == Usage.DISPLAY && field.is(Picture.Category.NUMERIC) ? ValueFormat.Storage.ZONED : null;
    }

    /** Why a field is kept as bytes, if it is. */
    Optional<String> undecoded(DataItem field) {
        if (field.usage == Usage.ADDRESS) {
            return Optional.of("it is an address");
        } else if (field.usage == Usage.NATIONAL || field.is(Picture.Category.NATIONAL)) {
            return Optional.of("double-byte characters are not decoded");
        }
        return Boolean.FALSE.equals(isBigEndian(field))
                ? Optional.of("it is little-endian, which is not decoded")
                : Optional.empty();
    }

    private @Nullable Boolean isBigEndian(DataItem field) {
        if (!field.usage.hasByteOrder()) {
            return true;
        }
        return field.usage == Usage.BINARY ? bigEndianComp : bigEndianMachine;
    }

    /** The column's settings, but for its name and place. */
    Map<String, Object> settings(DataItem field) {
        Map<String, Object> settings = new LinkedHashMap<>();
        ValueFormat.Storage storage = field.is(Picture.Category.EDITED) ? ValueFormat.Storage.EDITED : storage(field);
        if (undecoded(field).isPresent()) {
            settings.put("type", ColumnType.BYTES);
        } else if (field.usage.isFloating()) {
            addFloating(field, settings);
        } else if (field.is(Picture.Category.FLOATING)) {
            settings.put("type", ColumnType.DOUBLE);
        } else if (storage != null) {
            Picture picture = Objects.requireNonNull(field.picture);
            settings.put("type", numberType(field, picture));
            settings.put("storage", storage);
            if (picture.mark().equals(",")) {
                settings.put("decimalMark", ",");
            } else if (picture.mark().isEmpty() && picture.scale() != 0) {
                settings.put("impliedDecimals", picture.scale());
            }
            if (field.blankWhenZero || picture.blankIsZero()) {
                settings.put("retainNulls", false);
            }
        }
        // The form of floats is asked first, since IBM's settles their byte order.
        if (isBigEndian(field) == null && !(field.usage.isFloating() && floats == null)) {
            settings.put("storage", Question.BYTE_ORDER.placeholder);
        }
        return settings;
    }

    private void addFloating(DataItem field, Map<String, Object> settings) {
        // IBM's short form has a wider range than a float.
        settings.put(
                "type", field.usage == Usage.SINGLE && floats == FloatForm.IEEE ? ColumnType.FLOAT : ColumnType.DOUBLE);
        if (floats == null) {
            settings.put("storage", Question.FLOAT_FORM.placeholder);
        } else if (floats == FloatForm.IEEE) {
            settings.put("storage", ValueFormat.Storage.IEEE_FLOAT);
        } else {
            settings.put("storage", ValueFormat.Storage.IBM_FLOAT);
            // A later file in IEEE's form then has rejects.
            settings.put("exact", true);
        }
    }

    /** Programs often fill binary fields beyond their picture, so a whole number's type holds all that its bytes can. */
    private static ColumnType numberType(DataItem field, Picture picture) {
        boolean binary = field.usage.isBinary();
        int bits = Byte.SIZE * field.size - (picture.signed() ? 1 : 0);
        boolean usesAllBits = binary && field.usage != Usage.BINARY;
        if (binary && picture.scale() == 0 && field.size <= Long.BYTES && (bits < Long.SIZE || !usesAllBits)) {
            return bits < Integer.SIZE ? ColumnType.INT : ColumnType.LONG;
        }
        int precision = picture.precision();
        if (usesAllBits) {
            int digits = BigInteger.ONE.shiftLeft(bits).toString().length() + Math.max(0, -picture.scale());
            precision = Math.min(ColumnType.MAX_PRECISION, Math.max(precision, digits));
        }
        if (picture.scale() > 0 || precision > LONG_DIGITS) {
            return ColumnType.decimal(precision, Math.max(0, picture.scale()));
        }
        return precision <= INT_DIGITS ? ColumnType.INT : ColumnType.LONG;
    }
}
