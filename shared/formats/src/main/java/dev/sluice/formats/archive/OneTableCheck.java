package dev.sluice.formats.archive;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.input.Member;
import dev.sluice.core.input.Members;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Judges the members of one archive, each before it is read, for a feed that is pinned with one table and no header. They must go
 * together, and with the member that the pin was inferred from, as if all had come in the first archive.
 */
public final class OneTableCheck implements Members.Visitor {
    private final Feed feed;
    private final String table;
    private final @Nullable String pinned;
    private @Nullable String first;

    /** @param pinned the member that the pin was inferred from; null if that was a plain file */
    public OneTableCheck(Feed feed, String table, @Nullable String pinned) {
        this.feed = feed;
        this.table = table;
        this.pinned = pinned;
    }

    @Override
    public void visit(Member member) throws IOException {
        String path = member.kind() == Member.Kind.ONE_OF_SHEETS ? member.path() : member.filePath();
        if (member.isAlone() || MemberShapes.isBlank(member, feed.spec().input())) {
            return;
        }
        if (first != null) {
            askUnlessPart(first, path);
        }
        if (pinned != null && (first != null || !isNamedAfterArchive(member))) {
            askUnlessPart(pinned, path);
        }
        first = first == null ? path : first;
    }

    private void askUnlessPart(String earlier, String path) {
        new OneTableOrTwo(
                        earlier,
                        table,
                        "copy 'columns' from the feed's pin into the feed",
                        ". One that has no file in this archive also needs the pin's 'delimited' and 'columns'")
                .askUnlessPart(path);
    }

    /** For a lone member, such a name says no more than that of a plain file, which the user has given to this feed. */
    private static boolean isNamedAfterArchive(Member member) {
        String stem = member.filePath().replaceFirst("\\.[^.]*$", "");
        return member.source().name().startsWith(stem + ".");
    }
}
