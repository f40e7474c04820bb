package dev.sluice.core.store;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The files beside a feed or a document, such as schemas and DTDs. */
public interface Folder {
    Folder EMPTY = path -> Optional.empty();

    /** A file's content, by its path from this folder. Empty if there is none, or if the path leads out of bounds. */
    Optional<byte[]> read(String path) throws IOException;

    /**
     * The paths of the XSD files directly in a subfolder, which is empty or ends with a slash. It is asked only when a schema
     * imports a namespace without saying where that is.
     */
    default List<String> schemasIn(String subfolder) throws IOException {
        return List.of();
    }

    /** This folder, and another for the files that this one lacks. */
    default Folder or(Folder other) {
        return of(
                path -> {
                    Optional<byte[]> content = read(path);
                    return content.isPresent() ? content : other.read(path);
                },
                subfolder -> Stream.concat(schemasIn(subfolder).stream(), other.schemasIn(subfolder).stream())
                        .distinct()
                        .toList());
    }

    /** This folder, with a listener that is told of each path that is read, and of what was there. */
    default Folder observedBy(BiConsumer<String, Optional<byte[]>> listener) {
        return of(
                path -> {
                    Optional<byte[]> content = read(path);
                    listener.accept(path, content);
                    return content;
                },
                this::schemasIn);
    }

    /** Gives the paths of at least the files directly in a subfolder. */
    interface Listing {
        Collection<String> paths(String subfolder) throws IOException;
    }

    /** A folder that reads through another, and finds its schemas in a listing. */
    static Folder of(Folder reading, Listing listing) {
        return new Folder() {
            @Override
            public Optional<byte[]> read(String path) throws IOException {
                return reading.read(path);
            }

            @Override
            public List<String> schemasIn(String subfolder) throws IOException {
                return schemasAmong(listing.paths(subfolder), subfolder);
            }
        };
    }

    /** Files that are held as text, by path. */
    static Folder of(Map<String, String> files, Function<String, byte[]> decoding) {
        return of(path -> Optional.ofNullable(files.get(path)).map(decoding), subfolder -> files.keySet());
    }

    static List<String> schemasAmong(Collection<String> paths, String subfolder) {
        return paths.stream()
                .filter(path -> path.startsWith(subfolder) && path.indexOf('/', subfolder.length()) < 0)
                .filter(path -> path.toLowerCase(Locale.ROOT).endsWith(".xsd"))
                .sorted()
                .toList();
    }

    /** The files under a prefix of a store, which bounds them. The prefix is empty or ends with a slash. */
    static Folder of(Store store, String prefix) {
        Folder reading = path -> {
            Optional<String> key = resolve(prefix, path);
            return key.isEmpty() || !store.isWithin(key.get(), prefix)
                    ? Optional.empty()
                    : store.get(key.get()).map(Blob::content);
        };
        return of(
                reading,
                subfolder -> store.list(prefix).stream()
                        .map(object -> object.key().substring(prefix.length()))
                        .toList());
    }

    /** The key that a path leads to from a prefix; empty if it leads outside. */
    static Optional<String> resolve(String prefix, String path) {
        Deque<String> segments = new ArrayDeque<>();
        for (String segment : (prefix + path).split("/")) {
            if (segment.equals("..")) {
                if (segments.pollLast() == null) {
                    return Optional.empty();
                }
            } else if (!segment.equals(".") && !segment.isEmpty()) {
                segments.add(segment);
            }
        }
        String key = String.join("/", segments);
        return path.startsWith("/") || !key.startsWith(prefix) ? Optional.empty() : Optional.of(key);
    }
}
