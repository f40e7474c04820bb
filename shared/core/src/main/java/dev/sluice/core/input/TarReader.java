package dev.sluice.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.bytes.BlockStream;
import dev.sluice.core.bytes.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a tar archive as a stream. The library accepts a damaged header, an archive that is cut off between two files,
 * and anything after the end marker. Each would lose files unnoticed, so they are checked here.
 */
final class TarReader implements ArchiveReader {
    private static final int RECORD = 512;
    /** The library holds a file's long name and extended headers in memory, however large they claim to be. */
    private static final int MAX_HEADER_BYTES = 1 << 19;

    /** Skipping a sparse file produces its holes as zeros, which no other limit counts. */
    private static final long MAX_HOLES = 1_000_000_000;

    private final InputStream content;
    private final TarArchiveInputStream tar;
    private long position;
    private long headerLimit = Long.MAX_VALUE;
    private boolean ended;
    private boolean link;

    TarReader(Bytes bytes) {
        InputStream stream = new BytesChannel(bytes, Long.MAX_VALUE).stream();
        content = new BlockStream() {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = stream.read(into, offset, length);
                position += Math.max(0, count);
                if (position > headerLimit) {
                    throw new IOException("a file's header has more than " + MAX_HEADER_BYTES + " bytes");
                } else if (ended && !isZero(into, offset, count)) {
                    throw new IOException("there is more after its end marker");
                }
                return count;
            }
        };
        tar = new TarArchiveInputStream(content, RECORD, RECORD, UTF_8.name(), true) {
            @Override
            protected byte @Nullable [] readRecord() throws IOException {
                byte[] header = super.readRecord();
                ended |= header != null && isZero(header, 0, RECORD);
                if (!ended && (header == null || !ContainerFormat.isTarHeader(header))) {
                    throw new IOException(
                            header == null ? "it has no end marker" : "a header's checksum does not match");
                }
                return header;
            }
        };
    }

    @Override
    public @Nullable String next() throws IOException {
        for (TarArchiveEntry entry = nextEntry(); entry != null; entry = nextEntry()) {
            if (!entry.isDirectory()) {
                link = entry.isLink()
                        || entry.isSymbolicLink()
                        || entry.isFIFO()
                        || entry.isBlockDevice()
                        || entry.isCharacterDevice();
                return entry.getName().replaceFirst("^\\./", "");
            }
        }
        // Reading to the very end also verifies the checksum of any compression around the archive.
        content.transferTo(OutputStream.nullOutputStream());
        return null;
    }

    private @Nullable TarArchiveEntry nextEntry() throws IOException {
        TarArchiveEntry previous = tar.getCurrentEntry();
        if (previous != null && previous.isSparse() && previous.getRealSize() > previous.getSize() + MAX_HOLES) {
            throw new IOException("a sparse file has more than " + MAX_HOLES + " bytes of holes");
        } else if (previous != null) {
            tar.transferTo(OutputStream.nullOutputStream());
        }
        headerLimit = position + MAX_HEADER_BYTES;
        TarArchiveEntry entry = tar.getNextEntry();
        headerLimit = Long.MAX_VALUE;
        return entry;
    }

    private static boolean isZero(byte[] bytes, int offset, int count) {
        for (int i = offset; i < offset + count; i++) {
            if (bytes[i] != 0) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean isLink() {
        return link;
    }

    @Override
    public InputStream open() {
        return CloseShieldInputStream.wrap(tar);
    }

    @Override
    public void close() throws IOException {
        tar.close();
    }
}
