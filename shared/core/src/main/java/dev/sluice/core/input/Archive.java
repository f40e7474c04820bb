package dev.sluice.core.input;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.sluice.core.bytes.Bytes;
import dev.sluice.core.feed.InputSpec;
import dev.sluice.core.plan.Names;
import dev.sluice.engine.fault.BadDataException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** Unpacks one source, and visits the members that hold data. A plain file never loads this class or its libraries. */
final class Archive {
    /** A zstd frame chooses how much memory its reader needs; this allows 128 MB, as the zstd command does. */
    private static final int ZSTD_WINDOW_LOG = 27;

    private final Source source;
    private final InputSpec settings;
    private final Members.Visitor visitor;
    private final UnreadMembers unread;
    private final MemberPattern wanted;
    private final Expansion expansion;
    private final Set<String> readPaths = new HashSet<>();
    private int visited;

    Archive(Source source, InputSpec settings, Members.Visitor visitor, UnreadMembers unread) {
        this.source = source;
        this.settings = settings;
        this.visitor = visitor;
        this.unread = unread;
        wanted = new MemberPattern(settings.members());
        expansion = new Expansion(source, settings);
    }

    void unpack(ContainerFormat container, Bytes bytes) throws IOException {
        if (container == ContainerFormat.ZIP) {
            ZipReader zip = Expansion.unpacking(() -> new ZipReader(bytes, source.size()));
            if (zip.isOfficeDocument()) {
                readSheets(zip, source.address());
            } else {
                readAll(zip);
            }
        } else if (container == ContainerFormat.TAR) {
            readAll(new TarReader(bytes));
        } else {
            // A separate byte count for this stream, or the files of a tar inside it would count
            // twice towards the limit.
            try (Bytes content = new Expansion(source, settings).counted(decompressed(container, bytes))) {
                if (ContainerFormat.of(content) == ContainerFormat.TAR) {
                    readAll(new TarReader(content));
                } else {
                    visit(content, source.address());
                }
            }
        }
        if (visited == 0) {
            throw unread.nothingToRead();
        }
    }

    private static InputStream decompressed(ContainerFormat container, Bytes bytes) throws IOException {
        InputStream packed = new BufferedInputStream(new BytesChannel(bytes, Long.MAX_VALUE).stream(), 1 << 16);
        return Expansion.unpacking(() -> switch (container) {
            case GZIP ->
                GzipCompressorInputStream.builder()
                        .setInputStream(packed)
                        .setDecompressConcatenated(true)
                        .setOnMemberEnd(member -> skipZeros(packed))
                        .get();
            case BZIP2 -> new BZip2CompressorInputStream(packed, true);
            default -> new ZstdInputStreamNoFinalizer(packed).setLongMax(ZSTD_WINDOW_LOG);
        });
    }

    /** Tapes and block devices fill a file's last block with zeros, which gzip itself accepts. */
    private static void skipZeros(InputStream packed) throws IOException {
        do {
            packed.mark(1);
        } while (packed.read() == 0);
        packed.reset();
    }

    private void readAll(ArchiveReader reader) throws IOException {
        Names names = new Names(List.of());
        Set<String> selectedFiles = source instanceof SelectedMembers some ? some.files() : Set.of();
        try (reader) {
            for (String path = Expansion.unpacking(reader::next);
                    path != null;
                    path = Expansion.unpacking(reader::next)) {
                if (Attachments.isSystemFile(path)) {
                    continue;
                }
                String address = source.address() + Member.SEPARATOR + names.take(path);
                if (!(source instanceof SelectedMembers selected)) {
                    read(reader, path, address);
                } else if (selectedFiles.contains(address)) {
                    read(reader, path, address);
                    if (visited == selected.addresses().size()) {
                        return;
                    }
                }
            }
        }
    }

    private void readSheets(ZipReader workbook, String address) throws IOException {
        try (workbook) {
            new SheetMembers(source, settings, expansion, unread).each(workbook, address, this::visit);
        }
    }

    private void read(ArchiveReader reader, String path, String address) throws IOException {
        if (!settings.members().isEmpty() && !wanted.matches(path)) {
            unread.add(UnreadMembers.EXCLUDED, path, "'members' leaves it out");
        } else if (reader.isLink()) {
            unread.add(UnreadMembers.NOT_DATA, path, "this is a link or a device");
        } else {
            try (Bytes content = expansion.counted(Expansion.unpacking(reader::open))) {
                Optional<String> attachment = wanted.names(path) ? Optional.empty() : Attachments.kind(path, content);
                if (attachment.isPresent()) {
                    unread.add(UnreadMembers.NOT_DATA, path, "this is " + attachment.get());
                } else if (!readPaths.add(path) && !settings.allowRepeatedMembers()) {
                    throw new BadDataException(
                            "the archive holds " + path + " twice. If the later is a newer version, as after"
                                    + " tar -u, unpack the archive and pack it again; to read both, write 'allowRepeatedMembers: true' in a feed");
                } else {
                    readData(content, address);
                }
            } catch (BadDataException e) {
                throw e.in(address);
            }
        }
    }

    private void readData(Bytes content, String address) throws IOException {
        ContainerFormat container;
        try {
            container = ContainerFormat.of(content);
        } catch (BadDataException refusal) {
            throw new BadDataException(
                    refusal.code(), refusal.reason() + ". To read only the other files, set 'members'");
        }
        if (container.isCompression()) {
            try (Bytes inner = expansion.counted(decompressed(container, content))) {
                visit(inner, address);
            }
        } else {
            visit(content, address);
        }
    }

    private void visit(Bytes content, String address) throws IOException {
        ContainerFormat container = ContainerFormat.of(content);
        if (container == ContainerFormat.NONE) {
            visit(new Member(source, address, content));
        } else if (container != ContainerFormat.ZIP || !readIfWorkbook(content, address)) {
            throw new BadDataException("the archive holds another archive; send its files in one zip, or one by one");
        }
    }

    private boolean readIfWorkbook(Bytes content, String address) throws IOException {
        try (SpooledBytes copy = new SpooledBytes()) {
            long size = copy.fill(content);
            try (ZipReader zip = Expansion.unpacking(() -> new ZipReader(copy, size))) {
                if (zip.isOfficeDocument()) {
                    readSheets(zip, address);
                }
                return zip.isOfficeDocument();
            }
        }
    }

    private void visit(Member member) throws IOException {
        visited++;
        visitor.visit(member);
    }
}
