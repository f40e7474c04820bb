package dev.sluice.engine.lake;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.input.Member;
import dev.sluice.core.input.SourceIdentity;
import dev.sluice.core.store.Store;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where one source's records lie in the lake.
 *
 * @param feed the feed's name made safe
 * @param source the source's name made safe, a hash of its address and, if deliveries are appended, one of its content.
 *     A split's ends in {@code .split}, so that splitting a file and extracting it do not replace each other's results
 */
public record Keyspace(String feed, String source) {
    /**
     * Present once a catalog describes the tables. Queries then read all CSV objects of a table by one list of columns.
     */
    public static final String CATALOG = "commits/_catalog.json";

    public static final String COMMITS = "commits/";
    public static final String JSON = ".json";
    private static final String CLAIM = ".claim";
    private static final String SPLIT = ".split";
    public static final String RECEIPTS = "receipts/";
    public static final String FAILURES = "failures/";

    /** Such as {@code .parquet} or {@code -w00017-00002-r1.csv.gz}. */
    private static final Pattern OBJECT_ENDING = Pattern.compile("(-[a-z0-9]+)*\\.(parquet|csv)(\\.[a-z]+)?");

    /** Leaves room for hashes, part numbers and extensions within the 255 bytes of a file's name. */
    private static final int NAME_BYTES = 120;

    public static Keyspace of(String feed, SourceIdentity source) {
        return of(feed, source.address());
    }

    public static Keyspace of(String feed, String address) {
        String name = safe(address.substring(address.lastIndexOf('/') + 1));
        return new Keyspace(safe(feed), name + "-" + Hashes.of(address).substring(0, 16));
    }

    /** The keys of one of the contents that were appended under this source's name. */
    public Keyspace appended(String contentHash) {
        return new Keyspace(feed, source + "_" + contentHash.substring(0, 16));
    }

    /** Whether these are the keys of a content that was {@link #appended}. */
    public boolean isAppended() {
        return delivery("") != null;
    }

    /** Whether these are the keys of a content that was {@link #appended} under another's name. */
    public boolean isAppendedTo(Keyspace plain) {
        return source.startsWith(plain.source + "_");
    }

    /**
     * What tells this source's rows from others with the same {@code _source}, if there can be any: the hash of an appended
     * content, or of an address that could also be that of an archive's member.
     */
    public @Nullable String delivery(String address) {
        // The name's last hyphen is the one before the address's hash.
        int hash = source.lastIndexOf('-') + 1;
        int content = source.indexOf('_', hash) + 1;
        if (content > 0) {
            return source.substring(content);
        }
        return address.contains(Member.SEPARATOR) ? source.substring(hash) : null;
    }

    /** Where the split of this source is recorded. */
    public Keyspace split() {
        return isSplit() ? this : new Keyspace(feed, source + SPLIT);
    }

    /** The opposite of {@link #split}: where the source's tables are recorded. */
    public Keyspace extraction() {
        return isSplit() ? new Keyspace(feed, source.substring(0, source.length() - SPLIT.length())) : this;
    }

    /** Whether a table's object or an error object has a name that {@code OutputKeys} gives this source. */
    public boolean owns(String key) {
        String name = key.substring(key.lastIndexOf('/') + 1);
        return name.startsWith(source)
                && OBJECT_ENDING.matcher(name.substring(source.length())).matches();
    }

    public boolean isSplit() {
        return source.endsWith(SPLIT);
    }

    /** The keys of every source that a feed has ever committed or registered, apart from splits. */
    public static List<Keyspace> list(Store lake, String feed) throws IOException {
        return list(lake, COMMITS, feed, "").stream()
                .filter(keys -> !keys.isSplit())
                .toList();
    }

    /** The sources that have a record in one area of the lake and whose name starts with a prefix, in order. */
    public static Set<Keyspace> list(Store lake, String area, String feed, String prefix) throws IOException {
        Set<Keyspace> places = new TreeSet<>(Comparator.comparing(Keyspace::source));
        any(lake, area, feed, prefix, keys -> {
            places.add(keys);
            return false;
        });
        return places;
    }

    /** The feed's folder in a key of an area such as {@link #FAILURES}; empty if the key lies in none. */
    public static String feedOf(String area, String key) {
        return key.substring(area.length(), Math.max(area.length(), key.indexOf('/', area.length())));
    }

    /** A predicate that may read the lake. */
    public interface Test {
        boolean test(Keyspace keys) throws IOException;
    }

    /** Tests the sources that {@link #list} would give, and stops listing at the first that passes. */
    public static boolean any(Store lake, String area, String feed, String prefix, Test test) throws IOException {
        String safe = safe(feed);
        String folder = area + safe + "/";
        return lake.anyKey(
                folder + prefix,
                key -> (key.endsWith(JSON) || key.endsWith(CLAIM))
                        && test.test(new Keyspace(safe, key.substring(folder.length(), key.lastIndexOf('.')))));
    }

    /**
     * Sanitizes a name for use as one segment of a key. Query engines skip names that start with a dot or an
     * underscore.
     */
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

    /** Where a feed keeps the records of its snapshots. */
    public static String seriesFolder(String feed) {
        return COMMITS + "_snapshots/" + safe(feed) + "/";
    }

    /** The record that exists only while every source of a feed is in its series of snapshots. */
    public static String seriesIndex(String feed) {
        return seriesFolder(feed) + "index" + JSON;
    }

    public String receipt() {
        return RECEIPTS + feed + "/" + source + JSON;
    }

    public String failure() {
        return FAILURES + feed + "/" + source + JSON;
    }

    public String claim() {
        return COMMITS + feed + "/" + source + CLAIM;
    }

    public String commit() {
        return COMMITS + feed + "/" + source + JSON;
    }
}
