package dev.sluice.cobol;

import dev.sluice.cobol.CopybookOptions.BigEndianFields;
import dev.sluice.cobol.CopybookOptions.FloatForm;
import dev.sluice.core.convert.StoredField;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a sample's binary and floating-point fields show about their form and byte order. */
final class StorageEvidence {
    private static final int MODERATE_EXPONENT = 12;
    private static final int EXPONENT_BITS = 8;
    private static final int UNNORMALIZED_BITS = 32;
    private static final int BITS_OF_DIGIT = 3;

    /** Numbers that are round in binary, such as 57 and 100, have nearly as few digits in either form. */
    private static final int CLEARLY_FEWER_DIGITS = 3;

    private final Set<List<Object>> seen = new HashSet<>();
    private final Odds ibm = new Odds();
    private final Odds bigEndianComp = new Odds();
    private final Odds bigEndianMachine = new Odds();

    /** The odds for one reading of some values against another, in bits. */
    private static final class Odds {
        private static final int CONVINCING_BITS = 16;

        private long bits;
        private long values;

        void add(int inFavour) {
            bits += inFavour;
            values++;
        }

        boolean areFor() {
            return bits >= needed();
        }

        boolean areAgainst() {
            return -bits >= needed();
        }

        /** Chance alone adds up over many values. */
        private long needed() {
            return Math.max(CONVINCING_BITS, values);
        }
    }

    /** Takes in a field that starts at a position. A value that a field repeats says nothing new. */
    void add(DataItem field, SampleRecord record, int at) {
        if (!field.usage.hasByteOrder() || record.isBlank(at, at + field.size)) {
            return;
        }
        byte[] big = Arrays.copyOfRange(record.data(), at, at + field.size);
        if (!seen.add(List.of(field, ByteBuffer.wrap(big)))) {
            return;
        }
        byte[] little = new byte[big.length];
        for (int i = 0; i < big.length; i++) {
            little[i] = big[big.length - 1 - i];
        }
        if (field.usage.isFloating()) {
            addFloating(big, little);
        } else {
            // In the wrong order, a small number becomes a large one.
            (field.usage == Usage.BINARY ? bigEndianComp : bigEndianMachine)
                    .add(new BigInteger(little).bitLength() - new BigInteger(big).bitLength());
        }
    }

    private void addFloating(byte[] big, byte[] little) {
        double asIbm = floating(big, true);
        double asIeee = floating(big, false);
        bigEndianMachine.add((isModerate(asIbm) || isModerate(asIeee) ? EXPONENT_BITS : 0)
                - (isModerate(floating(little, false)) ? EXPONENT_BITS : 0));
        if (asIbm != 0 && !StoredField.isNormalized(big, 0) && isModerate(asIeee)) {
            ibm.add(-UNNORMALIZED_BITS);
        } else {
            // Real amounts have few significant digits.
            int saved = digits(asIeee, big.length) - digits(asIbm, big.length);
            ibm.add(Math.abs(saved) < CLEARLY_FEWER_DIGITS ? 0 : BITS_OF_DIGIT * saved);
        }
    }

    private static double floating(byte[] value, boolean ibm) {
        return StoredField.floating(Arrays.copyOf(value, Double.BYTES), 0, value.length, ibm);
    }

    /** In the wrong byte order, a number's exponent is nearly always extreme. */
    private static boolean isModerate(double value) {
        return Math.abs(Math.log10(Math.abs(value))) < MODERATE_EXPONENT;
    }

    private static int digits(double value, int size) {
        MathContext precision = new MathContext(size == Float.BYTES ? 6 : 15);
        return isModerate(value)
                ? new BigDecimal(value).round(precision).stripTrailingZeros().precision()
                : precision.getPrecision();
    }

    /** What the user has said, or else what the values prove. */
    FieldTypes fieldTypes(CopybookOptions given, boolean ebcdic) {
        FloatForm floats = given.floats() != null
                ? given.floats()
                : ibm.areFor() ? FloatForm.IBM : ibm.areAgainst() ? FloatForm.IEEE : null;
        if (given.bigEndian() != null) {
            return new FieldTypes(
                    floats, given.bigEndian() != BigEndianFields.NONE, given.bigEndian() == BigEndianFields.ALL);
        }
        // A float's form is judged in big-endian order, so in EBCDIC a proof of its form also shows its order.
        Boolean machine = isBigEndian(
                bigEndianMachine, given.floats() == FloatForm.IBM || ebcdic && (ibm.areFor() || ibm.areAgainst()));
        return new FieldTypes(
                floats, ebcdic ? Boolean.TRUE : isBigEndian(bigEndianComp, Boolean.TRUE.equals(machine)), machine);
    }

    private static @Nullable Boolean isBigEndian(Odds odds, boolean expected) {
        if (odds.areAgainst()) {
            return false;
        }
        return expected || odds.areFor() ? Boolean.TRUE : null;
    }
}
