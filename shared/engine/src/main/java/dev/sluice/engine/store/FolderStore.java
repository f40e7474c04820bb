package dev.sluice.engine.store;

import dev.sluice.engine.input.Bytes;
import dev.sluice.engine.input.Hashes;
import dev.sluice.engine.input.Source;
import dev.sluice.engine.input.StoredSource;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A store in a local folder. Changes take a lock that the system releases if the process dies. */
public final class FolderStore implements Store {
    private static final String STAGING = ".staging";
    private static final String LOCK = "lock";
    private static final Duration ABANDONED_AFTER = Duration.ofDays(7);

    /** Larger files are told apart by their size and time, to spare a second reading. */
    private static final long CHECKSUMMED_BYTES = 64 << 20;

    /** File locks belong to the process, so its threads take turns here first. */
    private static final Object TURN = new Object();

    private final Path root;
    private final String owner;

    public FolderStore(Path root) {
        this(root.toAbsolutePath().normalize(), "shared");
    }

    private FolderStore(Path root, String owner) {
        this.root = root;
        this.owner = owner;
    }

    /** A local file as a source; throws {@link NoSuchFileException} if there is none. */
    public static Source source(Path file) throws IOException {
        Path real = file.toRealPath();
        FolderStore store = new FolderStore(Objects.requireNonNullElse(real.getParent(), real));
        return new StoredSource(
                store,
                store.head(String.valueOf(real.getFileName()))
                        .orElseThrow(() -> new NoSuchFileException(file.toString())));
    }

    static String tag(BasicFileAttributes file) {
        return Long.toHexString(file.size()) + "-"
                + Long.toHexString(file.lastModifiedTime().to(TimeUnit.NANOSECONDS)) + "-"
                + Integer.toHexString(Objects.hashCode(file.fileKey()));
    }

    @Override
    public String address(String key) {
        return root.resolve(key).toString();
    }

    @Override
    public Optional<Stored> head(String key, @Nullable String versionId) throws IOException {
        try {
            BasicFileAttributes file = Files.readAttributes(root.resolve(key), BasicFileAttributes.class);
            return file.isRegularFile()
                    ? Optional.of(new Stored(key, file.size(), tag(file), null, Map.of()))
                    : Optional.empty();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    @Override
    public String version(Stored object) throws IOException {
        if (object.size() > CHECKSUMMED_BYTES) {
            return object.tag();
        }
        try (FileBytes bytes = new FileBytes(root.resolve(object.key()), object.size())) {
            return bytes.checksum();
        }
    }

    /** The tag is read first, so it is never newer than the content and a write that depends on it fails safely. */
    @Override
    public boolean isWithin(String key, String prefix) throws IOException {
        Path file = root.resolve(key);
        return Files.exists(file)
                && file.toRealPath().startsWith(root.resolve(prefix).toRealPath());
    }

    @Override
    public Optional<Blob> get(String key) throws IOException {
        Optional<Stored> object = head(key);
        try {
            return object.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Blob(
                            Files.readAllBytes(root.resolve(key)), object.get().tag()));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    @Override
    public Bytes open(Stored object) throws IOException {
        Bytes bytes = new FileBytes(root.resolve(object.key()), object.size());
        if (!currentTag(object.key()).equals(object.tag())) {
            bytes.close();
            throw new ConflictException(address(object.key()) + " changed while it was being read");
        }
        return bytes;
    }

    @Override
    public List<Stored> list(String prefix) throws IOException {
        List<Stored> objects = new ArrayList<>();
        collect(prefix.substring(0, prefix.lastIndexOf('/') + 1), prefix, objects);
        objects.sort(Comparator.comparing(Stored::key));
        return objects;
    }

    private void collect(String folder, String prefix, List<Stored> objects) throws IOException {
        for (Path entry : entries(root.resolve(folder))) {
            String key = folder + entry.getFileName();
            if (!key.startsWith(prefix) || key.equals(STAGING)) {
                continue;
            }
            if (Files.isDirectory(entry, java.nio.file.LinkOption.NOFOLLOW_LINKS)) {
                collect(key + "/", prefix, objects);
            } else {
                head(key).ifPresent(objects::add);
            }
        }
    }

    private static List<Path> entries(Path folder) throws IOException {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            stream.forEach(entries::add);
            return entries;
        } catch (NoSuchFileException | java.nio.file.NotDirectoryException e) {
            return List.of();
        }
    }

    @Override
    public String put(String key, byte[] content, String expected) throws IOException {
        try (Upload upload = create(key)) {
            upload.write(content);
            Staged staged = upload.finish();
            try {
                if (!change(key, expected, () -> move(staged))) {
                    throw new ConflictException(address(key) + " was changed by another run");
                }
                return FileUpload.tag(staged);
            } catch (IOException | RuntimeException e) {
                discard(staged);
                throw e;
            }
        }
    }

    @Override
    public void delete(String key, String expected) throws IOException {
        if (head(key).isPresent()) {
            change(key, expected, () -> {
                Files.deleteIfExists(root.resolve(key));
                return removeEmptyFolders(key);
            });
        }
    }

    /** Readers take an empty folder for a table or partition without files, which some refuse. */
    private boolean removeEmptyFolders(String key) throws IOException {
        try {
            for (int end = key.lastIndexOf('/'); end > 0; end = key.lastIndexOf('/', end - 1)) {
                Path folder = root.resolve(key.substring(0, end));
                if (Files.isSymbolicLink(folder)) {
                    return false;
                }
                Files.deleteIfExists(folder);
            }
            return true;
        } catch (DirectoryNotEmptyException e) {
            return false;
        }
    }

    @Override
    public Upload create(String key) throws IOException {
        String name = owner + "-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
        return new FileUpload(key, staging().resolve(name));
    }

    @Override
    public boolean promote(Staged object) throws IOException {
        return change(object.key(), ANY, () -> move(object));
    }

    private boolean move(Staged object) throws IOException {
        Path staged = root.resolve(STAGING).resolve(FileUpload.fileName(object));
        Path target = root.resolve(object.key());
        if (!Files.exists(staged)) {
            return currentTag(object.key()).equals(FileUpload.tag(object));
        }
        folder(Objects.requireNonNull(target.getParent()));
        try {
            Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    @Override
    public void discard(Staged object) throws IOException {
        Files.deleteIfExists(root.resolve(STAGING).resolve(FileUpload.fileName(object)));
    }

    @Override
    public Store ownedBy(String newOwner) {
        return new FolderStore(root, Hashes.of(newOwner));
    }

    /** Also names anyone's files that are a week old, since their sources may never come again. */
    @Override
    public List<Staged> leftovers(List<Staged> wanted) throws IOException {
        long abandoned = System.currentTimeMillis() - ABANDONED_AFTER.toMillis();
        Set<String> kept = new HashSet<>(List.of(LOCK));
        wanted.forEach(object -> kept.add(FileUpload.fileName(object)));
        List<Staged> leftovers = new ArrayList<>();
        for (Path file : entries(root.resolve(STAGING))) {
            String name = String.valueOf(file.getFileName());
            long modified = kept.contains(name) ? 0 : file.toFile().lastModified();
            if (modified > 0 && (name.startsWith(owner) || modified < abandoned)) {
                leftovers.add(new Staged("", 0, name + "/"));
            }
        }
        return leftovers;
    }

    private Path staging() throws IOException {
        return folder(root.resolve(STAGING));
    }

    private static Path folder(Path path) throws IOException {
        return Files.isDirectory(path) ? path : Files.createDirectories(path);
    }

    private String currentTag(String key) throws IOException {
        return head(key).map(Stored::tag).orElse(ABSENT);
    }

    private boolean change(String key, String expected, Calls.Call<Boolean> change) throws IOException {
        Path lock = staging().resolve(LOCK);
        synchronized (TURN) {
            try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                channel.lock();
                if (!expected.equals(ANY) && !expected.equals(currentTag(key))) {
                    throw new ConflictException(address(key) + " was changed by another run");
                }
                return change.make();
            }
        }
    }
}
