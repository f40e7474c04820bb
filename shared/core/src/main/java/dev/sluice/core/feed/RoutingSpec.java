package dev.sluice.core.feed;

import dev.sluice.core.schema.Field;
import dev.sluice.core.tree.Doc;
import dev.sluice.core.tree.Inline;
import dev.sluice.engine.fault.BadDataException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which uploads a feed takes, and where their results go. */
public record RoutingSpec(
        @Doc(
                "Patterns for keys in the inbox, with *, ** and ?. {name}, {name:long} and {name:yyyyMMdd} capture a part as a column. Default: the folder named like the feed.")
        List<KeyPattern> match,

        @Doc("Captured parts of the key that become Hive-style partitions.")
        List<String> partitionBy,

        @Doc(
                "replace: a new version replaces a file's rows. append: each distinct content is kept. snapshot: only the newest file's rows are kept. Default: replace, but a version with no row in common is held.")
        @Nullable
        Delivery delivery,

        @Doc(
                "The captured part of the key that orders files, for snapshots and keys. Default: their modification time.")
        @Nullable
        String orderBy,

        @Doc("A file with the same bytes and captures as a published one: hold it, or keep both. Default: hold.")
        @Nullable
        Duplicates duplicates,

        @Doc(
                "Members of an archive, or sheets, that may come unchanged with each delivery and are then published again: a name, a pattern such as \"shops_*.csv\", or a list. Default: none, so a repeated member is held.")
        List<String> lookups,

        @Doc("Let a file replace a result that has more than twice its rows. Default: such a file is held.")
        boolean allowShrink)
        implements Inline {
    public enum Delivery {
        REPLACE,
        APPEND,
        SNAPSHOT
    }

    public enum Duplicates {
        HOLD,
        KEEP
    }

    public RoutingSpec {
        Set<String> names = new HashSet<>();
        for (Field field : fields(match)) {
            if (!names.add(field.name().toLowerCase(Locale.ROOT))) {
                throw new IllegalArgumentException(
                        "the patterns in 'match' must agree on the name and type of " + field.name());
            }
        }
        if (orderBy != null && !isAlwaysCaptured(orderBy, match)) {
            throw new IllegalArgumentException(
                    "'orderBy' names a part that every pattern in 'match' captures, like \"stock-{" + orderBy
                            + ":yyyyMMdd}.csv\"; check '" + orderBy + "'");
        }
        if (orderBy != null && !KeyPattern.sortAlike(match, orderBy)) {
            throw new IllegalArgumentException(
                    "the patterns in 'match' must agree on the format of " + orderBy + ", since it orders the files");
        }
        for (String name : partitionBy) {
            if (!isAlwaysCaptured(name, match) || Collections.frequency(partitionBy, name) > 1) {
                throw new IllegalArgumentException(
                        "'partitionBy' lists, once each, parts that every pattern in 'match' captures, like \"orders-{"
                                + name + ":yyyyMMdd}.csv\"; check '" + name + "'");
            }
        }
    }

    private static boolean isAlwaysCaptured(String name, List<KeyPattern> match) {
        return !match.isEmpty()
                && match.stream().allMatch(pattern -> pattern.part(name).isPresent());
    }

    public boolean takesSnapshots() {
        return delivery == Delivery.SNAPSHOT;
    }

    /** Text that sorts files from the oldest to the newest: by the capture that {@code orderBy} names, then by time and name. */
    public String rank(String address, Map<String, String> captures, Instant modifiedAt) {
        String timeAndName = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS'Z'", Locale.ROOT)
                        .format(modifiedAt.atOffset(ZoneOffset.UTC))
                + " " + Capture.withNumbersPadded(address.substring(address.lastIndexOf('/') + 1));
        return orderBy == null
                ? timeAndName
                : match.get(0).part(orderBy).orElseThrow().sortable(Objects.requireNonNull(captures.get(orderBy))) + " "
                        + timeAndName;
    }

    /** The same for a member of a file. Its whole address also tells apart files of one name and time. */
    public String rank(String address, String member, Map<String, String> captures, Instant modifiedAt) {
        return rank(address, captures, modifiedAt) + " " + Capture.withNumbersPadded(member);
    }

    /** Every captured part, in the order written. */
    public List<Field> captured() {
        return fields(match);
    }

    /** The captured parts that are partitions, outermost first. */
    public List<Field> partitions() {
        return captured().stream()
                .filter(field -> partitionBy.contains(field.name()))
                .sorted(Comparator.comparingInt(field -> partitionBy.indexOf(field.name())))
                .toList();
    }

    /** The captured values. A file outside the inbox may match with the end of its address, or with its name alone. */
    public Map<String, String> capture(String inboxKey, String address, String fileName) {
        if (captured().isEmpty()) {
            return Map.of();
        }
        List<String> keys = new ArrayList<>(List.of(inboxKey));
        for (int slash = address.length(); (slash = address.lastIndexOf('/', slash - 1)) >= 0; ) {
            keys.add(address.substring(slash + 1));
        }
        try {
            return keys.stream()
                    .flatMap(key -> match.stream()
                            .flatMap(pattern -> pattern.capture(key).stream())
                            .limit(1))
                    .findFirst()
                    .or(() -> match.stream()
                            .flatMap(pattern -> pattern.forName().flatMap(name -> name.capture(fileName)).stream())
                            .findFirst())
                    .orElseThrow(() -> new BadDataException(
                            "the feed takes columns from the file's key, which does not fit " + match));
        } catch (BadDataException e) {
            throw e.in(address);
        }
    }

    /** The same for a source of which only the address is left. Its key is what follows the bucket, or else the file's name. */
    public Map<String, String> capture(String address) {
        String name = address.substring(address.lastIndexOf('/') + 1);
        return capture(address.matches("(?s)\\w+://[^/]+/.*") ? address.split("/", 4)[3] : name, address, name);
    }

    /** Empty if the address does not fit the patterns. */
    public Optional<Map<String, String>> tryCapture(String address) {
        try {
            return Optional.of(capture(address));
        } catch (BadDataException e) {
            return Optional.empty();
        }
    }

    private static List<Field> fields(List<KeyPattern> patterns) {
        Set<Field> fields = new LinkedHashSet<>();
        for (KeyPattern pattern : patterns) {
            fields.addAll(pattern.fields());
        }
        return List.copyOf(fields);
    }
}
