package dev.sluice.engine.publish;

import dev.sluice.engine.input.Hashes;
import dev.sluice.engine.input.Identity;
import dev.sluice.engine.store.Store;
import dev.sluice.engine.store.Stored;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Where one source's records lie in the lake.
 *
 * @param feed the feed's name made safe
 * @param source the source's name made safe, a hash of its address and, if deliveries are appended, one of its content
 */
public record Keyspace(String feed, String source) {
    /** Present once a catalog describes the lake's tables. */
    public static final String CATALOG = "commits/_catalog.json";

    static final String COMMITS = "commits/";
    static final String JSON = ".json";
    private static final String CLAIM = ".claim";
    private static final String FAILURES = "failures/";

    /** Leaves room for hashes, part numbers and extensions within the 255 bytes of a file's name. */
    private static final int NAME_BYTES = 120;

    public static Keyspace of(String feed, Identity source) {
        return of(feed, source.address());
    }

    public static Keyspace of(String feed, String address) {
        String name = safe(address.substring(address.lastIndexOf('/') + 1));
        return new Keyspace(safe(feed), name + "-" + Hashes.of(address).substring(0, 16));
    }

    /** The place of one of the contents that were delivered under this source's name. */
    public Keyspace appended(String contentHash) {
        return new Keyspace(feed, source + "_" + contentHash.substring(0, 16));
    }

    /** The places of all the sources that a feed has ever committed, or been about to. */
    public static List<Keyspace> list(Store lake, String feed) throws IOException {
        return list(lake, COMMITS, feed, "");
    }

    /** This place, and that of every content that was appended under its name or failed to be. */
    public Set<Keyspace> withAppended(Store lake) throws IOException {
        Set<Keyspace> places = new LinkedHashSet<>(List.of(this));
        places.addAll(list(lake, COMMITS, feed, source + "_"));
        places.addAll(list(lake, FAILURES, feed, source + "_"));
        return places;
    }

    private static List<Keyspace> list(Store lake, String area, String feed, String prefix) throws IOException {
        String folder = area + safe(feed) + "/";
        return lake.list(folder + prefix).stream()
                .map(Stored::key)
                .filter(key -> key.endsWith(JSON) || key.endsWith(CLAIM))
                .map(key -> new Keyspace(safe(feed), key.substring(folder.length(), key.lastIndexOf('.'))))
                .distinct()
                .toList();
    }

    /** A name as one harmless part of a key. Athena and Spark skip names that start with a dot or an underscore. */
    public static String safe(String name) {
        StringBuilder safe = new StringBuilder();
        int bytes = 0;
        for (int at = 0; at < name.length(); at = name.offsetByCodePoints(at, 1)) {
            int next = name.codePointAt(at);
            boolean kept = Character.isLetterOrDigit(next)
                    || (!safe.isEmpty() && (next == '.' || next == '-' || isMark(next)));
            if (kept || !safe.isEmpty()) {
                bytes += !kept || next < 0x80 ? 1 : next < 0x800 ? 2 : next < 0x10000 ? 3 : 4;
                if (bytes > NAME_BYTES) {
                    break;
                }
                safe.appendCodePoint(kept ? next : '_');
            }
        }
        return safe.isEmpty() ? "x" : safe.toString();
    }

    private static boolean isMark(int character) {
        int type = Character.getType(character);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    public String receipt() {
        return "receipts/" + feed + "/" + source + JSON;
    }

    public String failure() {
        return FAILURES + feed + "/" + source + JSON;
    }

    String claim() {
        return COMMITS + feed + "/" + source + CLAIM;
    }

    String commit() {
        return COMMITS + feed + "/" + source + JSON;
    }
}
