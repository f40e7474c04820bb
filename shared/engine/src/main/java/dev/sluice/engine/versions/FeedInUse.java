package dev.sluice.engine.versions;

import dev.sluice.core.feed.ExpectSpec;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.store.Store;
import dev.sluice.engine.schema.PublishedFeeds;
import dev.sluice.formats.xsd.XsdCache;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The feed that a lake's results were last made with, as far as the lake can tell. It may be a file that lies elsewhere.
 *
 * @param options what a command must be given to use it, quoted for a shell; empty if the feed's name is enough
 */
public record FeedInUse(String options, @Nullable ExpectSpec expect) {
    private static final Pattern OPTION = Pattern.compile("(--\\w+) ((?:[^ '\\\\]|'[^']*'|\\\\')+)");

    /** Reads the feed's history, given what the lake has under its name. */
    public static FeedInUse of(Store lake, Feed own, XsdCache schemas) throws IOException {
        FeedHistory history = FeedHistory.read(lake, own.name());
        String lakeVersion =
                history.uses().isEmpty() ? "" : FeedVersion.of(own, schemas).id();
        Optional<FeedHistory.Use> last = history.uses().stream()
                .filter(use -> use.lakeVersion().equals(lakeVersion))
                .reduce((earlier, later) -> later);
        if (last.isEmpty() && history.tried() != null && !PublishedFeeds.exists(lake, own.name())) {
            return new FeedInUse(history.tried(), ExpectSpec.of(own.spec()));
        }
        return new FeedInUse(
                last.map(FeedHistory.Use::options).orElse(""),
                last.isPresent() && history.expect() != null ? history.expect() : ExpectSpec.of(own.spec()));
    }

    /** The values that {@link #options} gives an option, such as {@code --xsd}, without their quotes. */
    public List<String> valuesOf(String option) {
        return OPTION.matcher(options)
                .results()
                .filter(found -> found.group(1).equals(option))
                .map(found -> found.group(2).replaceAll("'([^']*)'|\\\\(')", "$1$2"))
                .toList();
    }
}
