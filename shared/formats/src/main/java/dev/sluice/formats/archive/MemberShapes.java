package dev.sluice.formats.archive;

import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.Feed;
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
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the shape of an archive's members from their start. */
final class MemberShapes {
    private static final int SAMPLE_BYTES = 1 << 16;

    sealed interface MemberShape {}

    record Blank() implements MemberShape {}

    record Xml() implements MemberShape {}

    record Json() implements MemberShape {}

    /**
     * The columns of a flat file.
     *
     * @param names in lower case and in order. Without a header they are column_1 and so on
     * @param types of each column if there is no header, since the names then tell nothing. Otherwise empty
     */
    record Flat(Set<String> names, List<ColumnType> types) implements MemberShape {
        static Flat of(List<ColumnSpec> columns) {
            Set<String> names = new LinkedHashSet<>();
            List<ColumnType> types = new ArrayList<>();
            boolean named = false;
            for (ColumnSpec column : columns) {
                if (column.flat().title() == null) {
                    String name = column.sourceNames().get(0);
                    named |= !HeaderNames.isMadeUp(name, types.size());
                    names.add(name.toLowerCase(Locale.ROOT));
                    types.add(Objects.requireNonNullElse(column.type(), ColumnType.STRING));
                }
            }
            return new Flat(names, named ? List.of() : types);
        }

        /** Whether it has the same columns: by their names or, without a header, by which are numbers, dates or neither. */
        boolean isLike(Flat other) {
            return names.equals(other.names) && unlikeTypes(other) == 0;
        }

        /** The same but for a few types, since a column that is empty or has a stray word in one file is text there. */
        boolean isNearlyLike(Flat other) {
            return names.equals(other.names) && unlikeTypes(other) <= Math.max(1, types.size() / 4);
        }

        private long unlikeTypes(Flat other) {
            return IntStream.range(0, Math.min(types.size(), other.types.size()))
                    .filter(i -> types.get(i).isNumber() != other.types.get(i).isNumber()
                            || types.get(i).hasDate() != other.types.get(i).hasDate())
                    .count();
        }
    }

    private final Feed feed;
    private final DelimitedInput delimited = new DelimitedInput();
    private final Tuning tuning = Tuning.forThreads(1).withPieceBytes(SAMPLE_BYTES);
    private String lastHeader = "";
    private MemberShape last = new Blank();

    /** The feed has no columns of its own. */
    MemberShapes(Feed feed) {
        this.feed = feed;
    }

    /** The member can still be read from its start afterwards. */
    MemberShape of(Member member) throws IOException {
        Samples sample =
                new Samples(List.of(new MemberSample(member)), feed.spec().input(), tuning, SAMPLE_BYTES);
        String firstLine = sample.head()
                .text()
                .stripLeading()
                .lines()
                .findFirst()
                .orElse("")
                .toLowerCase(Locale.ROOT);
        if (firstLine.isEmpty()) {
            return new Blank();
        } else if (feed.spec().delimited() == null && XmlInput.isXml(sample)) {
            return new Xml();
        } else if (feed.spec().delimited() == null && JsonInput.isJson(sample)) {
            return new Json();
        } else if (!firstLine.equals(lastHeader)) {
            // Thousands of members often start with the same header, and need not each be sniffed.
            Inferred found = delimited.infer(feed, sample);
            Flat shape = Flat.of(feed.completedAs(delimited.merge(feed.tree(), found.settings()))
                    .spec()
                    .columns());
            lastHeader =
                    lettersAndDigits(String.join("", shape.names)).equals(lettersAndDigits(firstLine)) ? firstLine : "";
            last = shape;
        }
        return last;
    }

    private static String lettersAndDigits(String text) {
        return text.replaceAll("[^\\p{L}\\p{N}]", "");
    }
}
