package dev.sluice.core.store;

import dev.sluice.core.bytes.Bytes;
import dev.sluice.core.bytes.Hashes;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A store in a local folder. Changes take a lock that the system releases if the process dies. */
public final class FolderStore implements Store {
    private static final String STAGING = ".staging";
    private static final String LOCK = "lock";
    private static final Duration ABANDONED_AFTER = Duration.ofDays(7);
    private static final Duration SWEEP_EVERY = Duration.ofMinutes(1);

    /** File locks are held per process, so threads synchronize on this first. */
    private static final Object TURN = new Object();

    private final Path root;
    private final String owner;

    /** A staged file's name starts with its owner and ends with this: the hash of the owner's folder, which also owns the file. */
    private final String ownerFolder;

    private final Disk disk;
    private final Executor executor;
    private final FolderSyncs folders;
    private final AtomicLong nextSweepMillis;

    public FolderStore(Path root) {
        this(root, Disk.REAL);
    }

    public FolderStore(Path root, Disk disk) {
        this.root = root.toAbsolutePath().normalize();
        this.owner = "shared";
        this.ownerFolder = owner;
        this.disk = disk;
        this.executor = ParallelCalls.newExecutor();
        this.folders = new FolderSyncs(this.root, disk, executor);
        this.nextSweepMillis = new AtomicLong();
    }

    private FolderStore(FolderStore shared, String owner) {
        this.root = shared.root;
        this.owner = Hashes.of(owner);
        this.ownerFolder = Hashes.of(owner.substring(0, owner.lastIndexOf('/') + 1));
        this.disk = shared.disk;
        this.executor = shared.executor;
        this.folders = shared.folders;
        this.nextSweepMillis = shared.nextSweepMillis;
    }

    @Override
    public Executor executor() {
        return executor;
    }

    @Override
    public String address(String key) {
        return root.resolve(key).toString();
    }

    @Override
    public Optional<ObjectVersion> head(String key, @Nullable String versionId) throws IOException {
        return objectAt(key, root.resolve(key));
    }

    private static Optional<ObjectVersion> objectAt(String key, Path path) throws IOException {
        try {
            return FileVersions.head(key, path);
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    @Override
    public String version(ObjectVersion object) throws IOException {
        return FileVersions.version(root.resolve(object.key()), object);
    }

    @Override
    public boolean isWithin(String key, String prefix) throws IOException {
        Path file = root.resolve(key);
        return Files.exists(file)
                && file.toRealPath().startsWith(root.resolve(prefix).toRealPath());
    }

    /** The tag is read first, so it is never newer than the content and a write that depends on it fails safely. */
    @Override
    public Optional<Blob> get(String key) throws IOException {
        Optional<ObjectVersion> object = head(key);
        try {
            return object.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Blob(
                            Files.readAllBytes(root.resolve(key)), object.get().tag()));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw FileFaults.naming(root.resolve(key), e);
        }
    }

    @Override
    public Bytes open(ObjectVersion object) throws IOException {
        Bytes bytes = new FileBytes(root.resolve(object.key()), object.size());
        if (head(object.key()).filter(object::isSameAs).isEmpty()) {
            bytes.close();
            throw new ConflictException(address(object.key()) + " changed while it was being read");
        }
        return bytes;
    }

    @Override
    public List<ObjectVersion> list(String prefix) throws IOException {
        List<ObjectVersion> objects = new ArrayList<>();
        anyKey(prefix, key -> {
            head(key).ifPresent(objects::add);
            return false;
        });
        objects.sort(Comparator.comparing(ObjectVersion::key));
        return objects;
    }

    @Override
    public List<ObjectVersion> listAfter(String prefix, String after, int most) throws IOException {
        TreeSet<String> keys = new TreeSet<>();
        anyKey(prefix, key -> {
            if (key.compareTo(after) > 0 && keys.add(key) && keys.size() > most) {
                keys.pollLast();
            }
            return false;
        });
        List<ObjectVersion> objects = new ArrayList<>();
        for (String key : keys) {
            head(key).ifPresent(objects::add);
        }
        // An empty page means the end, so one whose objects have all been deleted meanwhile is skipped.
        return objects.isEmpty() && !keys.isEmpty() ? listAfter(prefix, keys.last(), most) : objects;
    }

    @Override
    public List<ObjectVersion> listFolder(String folder, String ending) throws IOException {
        List<ObjectVersion> objects = new ArrayList<>();
        anyEntry(root.resolve(folder), entry -> {
            String name = String.valueOf(entry.getFileName());
            if (name.endsWith(ending)) {
                objectAt(folder + name, entry).ifPresent(objects::add);
            }
            return false;
        });
        return objects;
    }

    @Override
    public boolean anyKey(String prefix, KeyTest test) throws IOException {
        String folder = prefix.substring(0, prefix.lastIndexOf('/') + 1);
        return anyEntry(root.resolve(folder), entry -> {
            String key = folder + entry.getFileName();
            if (!key.startsWith(prefix) || key.equals(STAGING)) {
                return false;
            }
            return Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS) ? anyKey(key + "/", test) : test.test(key);
        });
    }

    private interface EntryTest {
        boolean test(Path entry) throws IOException;
    }

    /** A folder that is not there has no entries. */
    private static boolean anyEntry(Path folder, EntryTest test) throws IOException {
        DirectoryStream<Path> entries;
        try {
            entries = Files.newDirectoryStream(folder);
        } catch (NoSuchFileException | NotDirectoryException e) {
            return false;
        }
        try (entries) {
            for (Path entry : entries) {
                if (test.test(entry)) {
                    return true;
                }
            }
            return false;
        } catch (DirectoryIteratorException e) {
            throw FileFaults.naming(folder, Objects.requireNonNull(e.getCause()));
        }
    }

    @Override
    public String put(String key, byte[] content, String expected) throws IOException {
        try (Upload upload = create(key)) {
            upload.write(content);
            StagedObject staged = upload.finish();
            try {
                if (!change(key, expected, () -> move(staged))) {
                    throw new ConflictException(address(key) + " was changed by another run");
                }
                sync(List.of(key));
                return FileUpload.tag(staged);
            } catch (IOException | RuntimeException e) {
                discard(staged);
                throw e;
            }
        }
    }

    @Override
    public void putMarker(String key) throws IOException {
        Path file = root.resolve(key);
        change(key, ANY, () -> {
            folders.create(FolderSyncs.parent(file));
            Files.write(file, new byte[0]);
            return true;
        });
    }

    @Override
    public void delete(String key, String expected) throws IOException {
        unlink(key, expected);
        // Also if it was gone already, since the process that deleted it may have died before it synced.
        sync(List.of(key));
    }

    /** Syncs each folder once. */
    @Override
    public void deleteAll(Collection<String> keys) throws IOException {
        for (String key : keys) {
            unlink(key, ANY);
        }
        sync(keys);
    }

    private void unlink(String key, String expected) throws IOException {
        if (head(key).isPresent()) {
            change(key, expected, () -> {
                Files.deleteIfExists(root.resolve(key));
                return removeEmptyFolders(key);
            });
        }
    }

    /** Query engines take an empty folder for a table or partition without files, which some refuse. */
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
        String name = owner + "-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + "-" + ownerFolder;
        return new FileUpload(key, staging().resolve(name), root.resolve(key), disk, executor);
    }

    @Override
    public boolean promote(StagedObject object) throws IOException {
        return change(object.key(), ANY, () -> move(object));
    }

    private boolean move(StagedObject object) throws IOException {
        Path staged = root.resolve(STAGING).resolve(FileUpload.fileName(object));
        Path target = root.resolve(object.key());
        try {
            if (Files.size(staged) != object.size()) {
                // Format 1 did not sync staged files, so a power cut may have cut this one short.
                return false;
            }
            folders.create(FolderSyncs.parent(target));
            Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (NoSuchFileException e) {
            return currentTag(object.key()).equals(FileUpload.tag(object));
        }
    }

    @Override
    public boolean isUnstaged(StagedObject object) {
        return Files.notExists(root.resolve(STAGING).resolve(FileUpload.fileName(object)));
    }

    @Override
    public void syncStaged() throws IOException {
        folders.sync(List.of(root.resolve(STAGING)));
    }

    @Override
    public void sync(Collection<String> keys) throws IOException {
        folders.sync(
                keys.stream().map(key -> FolderSyncs.parent(root.resolve(key))).toList());
    }

    @Override
    public void discard(StagedObject object) throws IOException {
        Files.deleteIfExists(root.resolve(STAGING).resolve(FileUpload.fileName(object)));
    }

    @Override
    public Store ownedBy(String newOwner) {
        return new FolderStore(this, newOwner);
    }

    /**
     * Also returns other owners' files once they are a week old, since their sources may never be processed again. It looks
     * at their age only now and then, because a batch of Iceberg commits keeps thousands of receipts staged.
     */
    @Override
    public List<StagedObject> leftovers(List<StagedObject> wanted) throws IOException {
        long now = System.currentTimeMillis();
        long abandoned = now - ABANDONED_AFTER.toMillis();
        boolean sweeps = nextSweepMillis.getAndUpdate(due -> due <= now ? now + SWEEP_EVERY.toMillis() : due) <= now;
        Set<String> kept = new HashSet<>(List.of(LOCK));
        wanted.forEach(object -> kept.add(FileUpload.fileName(object)));
        List<StagedObject> leftovers = new ArrayList<>();
        anyEntry(root.resolve(STAGING), file -> {
            String name = String.valueOf(file.getFileName());
            boolean own = name.startsWith(owner) || name.endsWith(owner);
            long modified =
                    kept.contains(name) || !(sweeps || own) ? 0 : file.toFile().lastModified();
            if (modified > 0 && (own || modified < abandoned)) {
                leftovers.add(new StagedObject("", 0, name + "/"));
            }
            return false;
        });
        return leftovers;
    }

    private Path staging() throws IOException {
        return folders.create(root.resolve(STAGING));
    }

    private String currentTag(String key) throws IOException {
        return head(key).map(ObjectVersion::tag).orElse(ABSENT);
    }

    private boolean change(String key, String expected, ParallelCalls.Call<Boolean> change) throws IOException {
        Path lock = staging().resolve(LOCK);
        synchronized (TURN) {
            try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                channel.lock();
                if (!expected.equals(ANY) && !expected.equals(currentTag(key))) {
                    throw new ConflictException(address(key) + " was changed by another run");
                }
                return change.make();
            } catch (IOException e) {
                throw FileFaults.naming(lock, e);
            }
        }
    }
}
