package dev.sluice.iceberg.table;

import dev.sluice.core.store.Store;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/**
 * Gives Iceberg its metadata files from a {@link Store}. Each is held in memory and moved in one request, so data files must
 * not go through here. A file is never written twice, so an instance fetches each only once: use it for one commit.
 */
public final class StoreFileIO implements FileIO {
    private final transient Store lake;
    private final transient Map<String, byte[]> known = new ConcurrentHashMap<>();

    public StoreFileIO(Store lake) {
        this.lake = lake;
    }

    /** The key of an address that Iceberg has recorded. */
    public String key(String address) {
        String root = lake.address("");
        String prefix = root.endsWith("/") ? root : root + "/";
        if (!address.startsWith(prefix)) {
            throw new UncheckedIOException(
                    new IOException(
                            address + " is not in " + root
                                    + ". An Iceberg table names its files by their full addresses, so use the path that it was written under, or move the lake back"));
        }
        return address.substring(prefix.length());
    }

    @Override
    public InputFile newInputFile(String address) {
        return new Input(address);
    }

    @Override
    public OutputFile newOutputFile(String address) {
        return new Output(address);
    }

    @Override
    public void deleteFile(String address) {
        known.remove(address);
        try {
            lake.delete(key(address), Store.ANY);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final class Input implements InputFile {
        private final String address;

        Input(String address) {
            this.address = address;
        }

        @Override
        public long getLength() {
            return content().length;
        }

        @Override
        public SeekableInputStream newStream() {
            return new InMemoryInputFile(address, content()).newStream();
        }

        @Override
        public String location() {
            return address;
        }

        @Override
        public boolean exists() {
            return fetch().isPresent();
        }

        private byte[] content() {
            return fetch().orElseThrow(() -> new NotFoundException("%s is missing", address));
        }

        private Optional<byte[]> fetch() {
            try {
                if (!known.containsKey(address)) {
                    lake.get(key(address)).ifPresent(blob -> known.put(address, blob.content()));
                }
                return Optional.ofNullable(known.get(address));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private final class Output implements OutputFile {
        private final String address;

        Output(String address) {
            this.address = address;
        }

        /** Iceberg puts a random id in each name, so there is nothing to overwrite. */
        @Override
        public PositionOutputStream create() {
            return createOrOverwrite();
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            return new PositionOutputStream() {
                private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
                private boolean closed;

                @Override
                public long getPos() {
                    return buffer.size();
                }

                @Override
                public void write(int value) {
                    buffer.write(value);
                }

                @Override
                public void write(byte[] bytes, int offset, int length) {
                    buffer.write(bytes, offset, length);
                }

                @Override
                public void close() throws IOException {
                    if (!closed) {
                        byte[] content = buffer.toByteArray();
                        lake.put(key(address), content, Store.ANY);
                        known.put(address, content);
                        closed = true;
                    }
                }
            };
        }

        @Override
        public String location() {
            return address;
        }

        @Override
        public InputFile toInputFile() {
            return new Input(address);
        }
    }
}
