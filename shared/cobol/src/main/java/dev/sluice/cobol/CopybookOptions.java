package dev.sluice.cobol;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about the data, since a copybook does not. What is null, apart from the encoding, must be shown by the sample, or is asked for.
 *
 * @param padded whether the unused items of an OCCURS DEPENDING ON keep their space
 */
public record CopybookOptions(
        @Nullable Charset encoding,
        @Nullable FloatForm floats,
        @Nullable BigEndianFields bigEndian,
        @Nullable Boolean padded) {
    /** The encoding that was given, or else that of most mainframes. A sample cannot show which EBCDIC code page it has. */
    Charset charset() {
        return encoding == null ? Charset.forName("IBM037") : encoding;
    }

    /** How COMP-1 and COMP-2 are stored. */
    public enum FloatForm {
        IBM,
        IEEE
    }

    /** Which fields have their high byte first. COMP-X always has. */
    public enum BigEndianFields {
        ALL,
        /** COMP and COMP-4, but not COMP-1, COMP-2 and COMP-5, which have the byte order of the machine. */
        COMP,
        NONE
    }
}
