package dev.sluice.core.feed;

import dev.sluice.core.tree.Doc;
import dev.sluice.core.tree.Inline;
import dev.sluice.engine.fault.Suggestions;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a file's bytes are fetched and become text. */
public record InputSpec(
        @Doc("The file's character encoding, such as windows-1252. Default: UTF-8, or what the file declares.")
        @Nullable
        String encoding,

        @Doc("Seconds that a read may stall before the file fails. Default: no limit but the store's own.") @Nullable
        Integer readTimeout,

        @Doc("The most bytes that an archive may expand to. Default: 200 times its size, and at least 1 GB.") @Nullable
        Long maxDecompressedBytes,

        @Doc(
                "Which files of a zip or tar archive to read: a pattern such as \"*.csv\", or a list. Default: all that hold data.")
        List<String> members,

        @Doc("Read every file of an archive that has several with one path. Default: such an archive fails.")
        boolean allowRepeatedMembers,

        @Doc("Choose among the sheets of Excel workbooks, which are recognised by their content.") @Nullable
        ExcelSpec excel)
        implements Inline {
    public InputSpec {
        RowsSpec.atLeast(0, readTimeout, "readTimeout");
        if (maxDecompressedBytes != null && maxDecompressedBytes < 1) {
            throw new IllegalArgumentException("'maxDecompressedBytes' must be 1 or more");
        }
        try {
            if (encoding != null) {
                Charset.forName(encoding);
            }
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "'encoding' cannot be '" + encoding + "'. "
                            + Suggestions.forWord(
                                    encoding,
                                    List.of(
                                            "UTF-8",
                                            "UTF-16LE",
                                            "UTF-16BE",
                                            "windows-1252",
                                            "windows-1250",
                                            "ISO-8859-1",
                                            "Shift_JIS",
                                            "IBM037")),
                    e);
        }
    }

    public boolean isEbcdic() {
        Charset charset = charset();
        return charset != null && isEbcdic(charset);
    }

    /** EBCDIC has its space where ASCII has @. */
    public static boolean isEbcdic(Charset charset) {
        return charset.canEncode() && " ".getBytes(charset)[0] == '@';
    }

    /** The encoding, if the feed gives one. */
    public @Nullable Charset charset() {
        return encoding == null ? null : Charset.forName(encoding);
    }
}
