package dev.sluice.core.plan;

import dev.sluice.core.feed.FeedSpec;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Hands out names that stay distinct when case is ignored, as query engines and some file systems ignore it. */
public final class Names {
    /** Equates the names that would clash in a table. Unlike the JDK's order, it keeps Turkish İ and ı apart from i. */
    public static final Comparator<String> ANY_CASE = Comparator.comparing(name -> name.toLowerCase(Locale.ROOT));

    public static final String ID = "_id";
    public static final String PARENT_ID = "_parent_id";
    public static final String PARENT_TABLE = "_parent_table";
    public static final String PATH = "_path";
    public static final String SOURCE = "_source";
    public static final String RESCUED = "_rescued";
    public static final String FILE_ORDER = "_file_order";
    public static final String RAW = "_raw";
    public static final String LINE = "_line";
    public static final String COLUMN = "_column";
    public static final String CODE = "_code";
    public static final String MESSAGE = "_message";
    /** Only feeds with several versions have it, so it is not among {@link #OWN}: a data column of this name keeps it. */
    public static final String VERSION = "_version";

    /** The place of an item in its OCCURS group. Only the tables of such groups have it. */
    public static final String INDEX = "_index";

    /** Sluice's own columns, whose names no data column may take. */
    public static final List<String> OWN =
            List.of(ID, PARENT_ID, PARENT_TABLE, PATH, SOURCE, FILE_ORDER, RESCUED, RAW, LINE, COLUMN, CODE, MESSAGE);

    private final Map<String, Integer> taken = new HashMap<>();

    private final UnaryOperator<String> fold;

    public Names(Collection<String> reserved) {
        this(reserved, name -> name.toLowerCase(Locale.ROOT));
    }

    /** For a place with its own rules of case. Two names clash if {@code fold} makes them equal. */
    public Names(Collection<String> reserved, UnaryOperator<String> fold) {
        this.fold = fold;
        reserved.forEach(this::take);
    }

    /** Takes the name itself if it is free, else the first free one of name_2, name_3 and so on. */
    public String take(String name) {
        String key = fold.apply(name);
        Integer used = taken.putIfAbsent(key, 1);
        if (used == null) {
            return name;
        }
        int number = used + 1;
        while (taken.putIfAbsent(key + "_" + number, 1) != null) {
            number++;
        }
        taken.put(key, number);
        return name + "_" + number;
    }

    /** Like {@link #take(String)}, for a place that limits a name's length. The name is cut as far as it must be. */
    public String take(String name, Predicate<String> fits) {
        String kept = take(cut(name, fits));
        return fits.test(kept) ? kept : take(cut(kept, start -> fits.test(start + "_9999")));
    }

    private static String cut(String name, Predicate<String> fits) {
        int end = 0;
        while (end < name.length() && fits.test(name.substring(0, name.offsetByCodePoints(end, 1)))) {
            end = name.offsetByCodePoints(end, 1);
        }
        // MariaDB refuses a name that ends in a space.
        return end == name.length() ? name : name.substring(0, end).stripTrailing();
    }

    /** A source's name in the feed's style. */
    public static String styled(FeedSpec feed, String name) {
        if (feed.names() != FeedSpec.Naming.SNAKE) {
            return name;
        }
        String snake = name.replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})", "_")
                .replaceAll("[^\\p{L}\\p{M}\\d]+", "_")
                .replaceAll("^_|_$", "");
        return snake.isEmpty() ? "column" : snake.toLowerCase(Locale.ROOT);
    }
}
