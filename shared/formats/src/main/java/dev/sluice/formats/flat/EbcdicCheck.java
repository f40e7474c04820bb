package dev.sluice.formats.flat;

import dev.sluice.core.convert.AsciiEvidence;
import dev.sluice.core.feed.OccursSpec;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** Refuses records of one length whose text is ASCII, when the feed says EBCDIC. Every byte would decode to some character. */
final class EbcdicCheck {
    private static final int HEAD = 1 << 16;

    private EbcdicCheck() {}

    static void refuseAscii(FlatText text, int start, List<BoundRecordType> types) throws IOException {
        int length = text.ends().recordLength;
        byte[] data = new byte[Math.max(HEAD, length)];
        int size = text.bytes().read(start, data, 0, data.length);
        AsciiEvidence ascii = new AsciiEvidence(text.codec().charset());
        for (BoundRecordType bound : types) {
            int offset = firstItem(bound.type(), types);
            for (FixedField field : bound.layout().fields()) {
                for (int at = 0; !field.raw() && at + length <= size; at += length) {
                    ascii.add(data, at + offset + field.start(), at + Math.min(length, offset + field.end()));
                }
            }
        }
        if (ascii.isConvincing()) {
            throw new BadDataException(
                    ErrorCode.WRONG_ENCODING,
                    1,
                    "the text fields hold ASCII, and not " + text.codec().charset() + "; set 'encoding' to the file's,"
                            + " such as windows-1252. If they hold binary values, give them 'type: bytes'");
        }
    }

    /** Where a group starts in its record; 0 for the record itself. */
    private static int firstItem(RecordType type, List<BoundRecordType> types) {
        OccursSpec occurs = type.occurs();
        return occurs == null
                ? 0
                : Objects.requireNonNull(occurs.start())
                        - 1
                        + firstItem(types.get(type.parent()).type(), types);
    }
}
