package dev.sluice.core.input;

import dev.sluice.core.bytes.Bytes;
import dev.sluice.engine.fault.BadDataException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Enumeration;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Reads a zip archive by its central directory, and checks each file's checksum. */
final class ZipReader implements ArchiveReader {
    private final ZipFile zip;
    private final Enumeration<ZipArchiveEntry> entries;
    private ZipArchiveEntry current = new ZipArchiveEntry("");

    ZipReader(Bytes bytes, long size) throws IOException {
        BytesChannel channel = new BytesChannel(bytes, size);
        zip = ZipFile.builder()
                .setSeekableByteChannel(channel)
                .setIgnoreLocalFileHeader(true)
                .get();
        if (zip.getEntry("META-INF/manifest.xml") != null) {
            zip.close();
            throw new BadDataException(
                    "this is an OpenDocument spreadsheet or another office document; save it as xlsx or CSV");
        }
        entries = zip.getEntriesInPhysicalOrder();
        if (!isOfficeDocument()) {
            channel.releaseAsRead();
        }
    }

    /** Whether the zip is a package of Office Open XML, as a workbook is. Its parts are read in any order. */
    boolean isOfficeDocument() {
        return zip.getEntry("[Content_Types].xml") != null;
    }

    /** Opens a part of such a package, whose names are the same in any case. */
    Optional<InputStream> open(String name) throws IOException {
        ZipArchiveEntry entry = zip.getEntry(name);
        for (Enumeration<ZipArchiveEntry> all = zip.getEntries(); entry == null && all.hasMoreElements(); ) {
            ZipArchiveEntry next = all.nextElement();
            entry = next.getName().equalsIgnoreCase(name) ? next : null;
        }
        return entry == null ? Optional.empty() : Optional.of(open(entry));
    }

    @Override
    public @Nullable String next() {
        while (entries.hasMoreElements()) {
            current = entries.nextElement();
            if (!current.isDirectory()) {
                return current.getName();
            }
        }
        return null;
    }

    @Override
    public boolean isLink() {
        return current.isUnixSymlink();
    }

    @Override
    public InputStream open() throws IOException {
        return open(current);
    }

    private InputStream open(ZipArchiveEntry entry) throws IOException {
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw new BadDataException("the file is encrypted; send it without a password");
        }
        long expected = entry.getCrc();
        return new CheckedInputStream(content(entry), new CRC32()) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = super.read(into, offset, length);
                if (count < 0 && getChecksum().getValue() != expected) {
                    throw new IOException("its checksum does not match");
                }
                return count;
            }
        };
    }

    /** The library would inflate 512 bytes at a time, which is much slower. */
    private InputStream content(ZipArchiveEntry entry) throws IOException {
        if (entry.getMethod() != ZipEntry.DEFLATED) {
            return zip.getInputStream(entry);
        }
        return new InflaterInputStream(zip.getRawInputStream(entry), new Inflater(true), 1 << 16) {
            @Override
            public void close() throws IOException {
                super.close();
                inf.end();
            }
        };
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
