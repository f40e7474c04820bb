package dev.sluice.formats.archive;

import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.InputSpec;
import dev.sluice.core.feed.MemberFeeds;
import dev.sluice.core.format.Inferred;
import dev.sluice.core.format.Samples;
import dev.sluice.core.input.Member;
import dev.sluice.core.input.MemberSample;
import dev.sluice.core.piece.Tuning;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.formats.flat.HeaderNames;
import dev.sluice.formats.flat.infer.DelimitedInput;
import dev.sluice.formats.json.JsonInput;
import dev.sluice.formats.xml.infer.XmlInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the shape of an archive's members from their start. */
final class MemberShapes {
    private static final int SAMPLE_BYTES = 1 << 16;

    sealed interface MemberShape {}

    record Blank() implements MemberShape {}

    record Xml() implements MemberShape {}

    record Json() implements MemberShape {}

    /** All that tells columns apart if they have no header. */
    enum Content {
        NUMBERS,
        DATES,
        OTHER,
        UNKNOWN;

        static Content of(@Nullable ColumnType type) {
            return type == null ? OTHER : type.isNumber() ? NUMBERS : type.hasDate() ? DATES : OTHER;
        }

        boolean contradicts(Content other) {
            return this != other && this != UNKNOWN && other != UNKNOWN;
        }
    }

    /**
     * The columns of a flat file.
     *
     * @param names in lower case and in order. Without a header they are column_1 and so on
     * @param contents of each column if there is no header, since the names then tell nothing. Otherwise empty
     */
    record Flat(Set<String> names, List<Content> contents) implements MemberShape {
        static final Flat NONE = new Flat(Set.of(), List.of());

        /** @param isDoubtful whether a column may hold another type than it has */
        static Flat of(List<ColumnSpec> columns, Predicate<ColumnSpec> isDoubtful) {
            Set<String> names = new LinkedHashSet<>();
            List<Content> contents = new ArrayList<>();
            boolean named = false;
            for (ColumnSpec column : columns) {
                if (column.flat().title() == null) {
                    String name = column.sourceNames().get(0);
                    named |= !HeaderNames.isMadeUp(name, contents.size());
                    names.add(name.toLowerCase(Locale.ROOT));
                    contents.add(isDoubtful.test(column) ? Content.UNKNOWN : Content.of(column.type()));
                }
            }
            return new Flat(names, named ? List.of() : contents);
        }

        boolean lacksHeader() {
            return !contents.isEmpty();
        }

        /** How many columns without a header hold numbers or dates. */
        long typedColumns() {
            return contents.stream()
                    .filter(content -> content == Content.NUMBERS || content == Content.DATES)
                    .count();
        }

        /** Whether it has the same columns or, without a header, could have. */
        boolean isLike(Flat other) {
            return names.equals(other.names) && contradictions(other) == 0;
        }

        /** In how many columns without a header the two hold different things. */
        long contradictions(Flat other) {
            return IntStream.range(0, Math.min(contents.size(), other.contents.size()))
                    .filter(i -> contents.get(i).contradicts(other.contents.get(i)))
                    .count();
        }
    }

    private final Feed feed;
    private final DelimitedInput delimited = new DelimitedInput();

    private String lastHeader = "";
    private MemberShape last = new Blank();

    /** The feed has no columns of its own. */
    MemberShapes(Feed feed) {
        // What the feed says of its other tables would be refused, since each member is read as a feed of one.
        this.feed = MemberFeeds.of(feed, feed.name());
    }

    /** The member can still be read from its start afterwards. */
    MemberShape of(Member member) throws IOException {
        Samples sample = sample(member, feed.spec().input());
        String firstLine = firstLine(sample).toLowerCase(Locale.ROOT);
        if (firstLine.isEmpty()) {
            return new Blank();
        } else if (feed.spec().delimited() == null && XmlInput.isXml(sample)) {
            return new Xml();
        } else if (feed.spec().delimited() == null && JsonInput.isJson(sample)) {
            return new Json();
        } else if (!firstLine.equals(lastHeader)) {
            // Thousands of members often start with the same header, and need not each be sniffed.
            Inferred found = delimited.infer(feed, sample);
            Feed complete = feed.completedAs(delimited.merge(feed.tree(), found.settings()));
            Flat shape = Flat.of(complete.spec().columns(), column -> false);
            if (shape.lacksHeader()) {
                shape = Flat.of(complete.spec().columns(), delimited.doubtfulColumns(complete, sample)::contains);
            }
            lastHeader =
                    lettersAndDigits(String.join("", shape.names)).equals(lettersAndDigits(firstLine)) ? firstLine : "";
            last = shape;
        }
        return last;
    }

    /** Whether the member has only white space. It can still be read from its start afterwards. */
    static boolean isBlank(Member member, InputSpec settings) throws IOException {
        return firstLine(sample(member, settings)).isEmpty();
    }

    private static Samples sample(Member member, InputSpec settings) {
        return new Samples(
                List.of(new MemberSample(member)),
                settings,
                Tuning.forThreads(1).withPieceBytes(SAMPLE_BYTES),
                SAMPLE_BYTES);
    }

    private static String firstLine(Samples sample) throws IOException {
        return sample.head().text().stripLeading().lines().findFirst().orElse("");
    }

    private static String lettersAndDigits(String text) {
        return text.replaceAll("[^\\p{L}\\p{N}]", "");
    }
}
