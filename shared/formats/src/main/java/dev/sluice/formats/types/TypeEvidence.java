package dev.sluice.formats.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.convert.Blanks;
import dev.sluice.core.convert.Decision;
import dev.sluice.core.convert.ParsedNumber;
import dev.sluice.core.convert.SeenValuePatterns;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.format.InconclusiveException;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.vector.Swar;
import dev.sluice.formats.types.Conventions.Habit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the type that alters none of a column's values. It reads them with the converters' own readers, and drops each
 * type at the first value that does not suit it. One thread fills it; the evidence of pieces merges in any order.
 */
public final class TypeEvidence {
    private static final Candidates XSD = new Candidates(ValueFormat.DEFAULT, true);

    private final Candidates candidates;
    private final NumberEvidence point;
    private final NumberEvidence comma;
    private final DateTimeEvidence dateTimes;
    private final ParsedNumber parsed = new ParsedNumber();
    private boolean bool = true;
    private final VersionEvidence versions = new VersionEvidence();
    private final OddCells odd = new OddCells();
    private boolean text;
    private boolean any;

    /** Whether the numbers so far must be looked at as versions. */
    private boolean mayBeVersions;

    private boolean blank;
    private boolean typedFraction;

    /** A bit for each of the likely null words that was seen. */
    private int nullWords;

    private final SeenValuePatterns seenPatterns = new SeenValuePatterns();
    private final int[] range = new int[2];

    private TypeEvidence(Candidates candidates) {
        this.candidates = candidates;
        point = new NumberEvidence(candidates.point, candidates);
        comma = new NumberEvidence(candidates.comma, candidates);
        dateTimes = new DateTimeEvidence(candidates);
    }

    /** Evidence for which only XML Schema's own lexical forms are numbers, dates and booleans. */
    public static TypeEvidence xsd() {
        return new TypeEvidence(XSD);
    }

    /** The same, for a column that the feed gives a time zone or null words. */
    public static TypeEvidence xsd(ValueFormat declared) {
        return new TypeEvidence(new Candidates(declared, true));
    }

    /** Evidence that also tries decimal commas, grouping, forms of dates and null words, where the feed gives none. */
    public static TypeEvidence flat(ValueFormat declared) {
        return new TypeEvidence(new Candidates(declared, false));
    }

    /** Evidence of the same kind that has seen nothing. It is much cheaper than making the first. */
    public TypeEvidence fresh() {
        return new TypeEvidence(candidates);
    }

    /**
     * Spares this evidence the questions that are closed in the evidence which it will be merged into. They never open
     * again, so it does no harm if another thread is adding to that.
     */
    public void skipWhatIsSettledIn(TypeEvidence whole) {
        text |= whole.text;
        versions.giveUpWith(whole.versions);
    }

    /** Whether the column is text whatever else comes. */
    public boolean isText() {
        return text || !odd.isEmpty();
    }

    /** Whether it is so plainly text that its values need not be added. */
    public boolean isSettled() {
        return text;
    }

    /** Whether a value was empty or all spaces before the column turned out to be text. It counts as null. */
    public boolean sawBlank() {
        return blank;
    }

    public boolean sawValue() {
        return any || nullWords != 0 || !odd.isEmpty();
    }

    public boolean add(String value) {
        byte[] bytes = value.getBytes(UTF_8);
        return add(Arrays.copyOf(bytes, bytes.length + Swar.PADDING), 0, bytes.length);
    }

    /**
     * Adds UTF-8 text from a buffer that has {@link Swar#PADDING} bytes to spare. Returns true for a value that is
     * unlike the rest, whose line {@link #foundAt} then takes.
     */
    public boolean add(byte[] data, int start, int end) {
        range[0] = start;
        range[1] = end;
        if (skipSeen(data, range, 0, range.length) == 0) {
            return take(data, start, end);
        } else if (!text && !blank) {
            // A null word such as -999 has the form of a value.
            blank = candidates.declaredNulls.contains(data, start, end);
        }
        return false;
    }

    public void foundAt(long line) {
        odd.setLastLine(line);
    }

    /** Passes over the ranges that are null or show nothing new of the type, and returns the place of the next one. */
    public int skipSeen(byte[] data, int[] bounds, int first, int end) {
        if (text) {
            return end;
        }
        int next = bool
                ? seenPatterns.skipWords(data, bounds, first, end)
                : dateTimes.isPossible()
                        ? seenPatterns.skipDateTimes(data, bounds, first, end)
                        : seenPatterns.skipNumbers(data, bounds, first, end);
        odd.countOthers(bounds, first, next);
        for (int at = first; mayBeVersions && at < next; at += 2) {
            mayBeVersions = bounds[at] < 0 || versions.add(data, bounds[at], bounds[at + 1]);
        }
        return next;
    }

    private boolean take(byte[] data, int start, int end) {
        int from = Blanks.start(data, start, end);
        int to = Blanks.end(data, from, end);
        if (from == to || candidates.declaredNulls.contains(data, from, to)) {
            blank = true;
            return false;
        }
        int word = data[to - 1] >= '0' && data[to - 1] <= '9' ? -1 : candidates.likelyNulls.indexOf(data, from, to);
        if (word >= 0) {
            nullWords |= 1 << word;
            return false;
        }
        boolean isBoolean = bool && candidates.booleans.contains(data, from, to);
        boolean isDateTime = dateTimes.isPossible() && dateTimes.add(data, from, to);
        boolean withPoint = point.add(data, from, to, parsed);
        boolean withComma = !candidates.declaresMarks && comma.add(data, from, to, parsed);
        if (!isBoolean && !isDateTime && !withPoint && !withComma) {
            odd.add(data, from, to);
            text = odd.areMany();
            return true;
        }
        any = true;
        odd.countOther();
        bool = isBoolean;
        dateTimes.keepIf(isDateTime);
        point.keepIf(withPoint);
        comma.keepIf(withComma);
        mayBeVersions = hasBareFractions() && versions.add(data, from, to);
        if (bool) {
            seenPatterns.addWord(data, from, to);
        } else if (dateTimes.isIso()) {
            seenPatterns.addDateTime(data, from, to);
        } else if (!dateTimes.isPossible()) {
            seenPatterns.addNumber(data, from, to, point.isPossible() ? candidates.point : candidates.comma);
        }
        return false;
    }

    private boolean hasBareFractions() {
        return point.isPossible() && point.isMarked() && point.isBare();
    }

    /** Says that the source stores some of the values as numbers. Their point is a decimal mark, and says nothing of any text. */
    public void noteTypedFraction() {
        typedFraction = true;
    }

    public void settleAsText() {
        text = true;
    }

    public void merge(TypeEvidence other) {
        merge(other, 0);
    }

    /** Takes in the evidence of a piece, whose lines count from its own start. */
    public void merge(TypeEvidence other, long linesBefore) {
        odd.merge(other.odd, linesBefore);
        any |= other.any;
        blank |= other.blank;
        typedFraction |= other.typedFraction;
        versions.merge(other.versions);
        nullWords |= other.nullWords;
        bool &= other.bool;
        dateTimes.merge(other.dateTimes);
        point.merge(other.point);
        comma.merge(other.comma);
        text |= other.text || !hasPossibleType() || odd.areMany();
    }

    /**
     * Merges the next piece so that the notes, too, are those of adding its values one by one. That cannot be done if the
     * piece began with a value of another type, since it then took the ordinary values for the odd ones.
     */
    public void append(TypeEvidence next, long linesBefore) {
        boolean settled = text;
        merge(next, linesBefore);
        if (!settled && !hasPossibleType()) {
            throw new InconclusiveException("a piece began with a value that is unlike those before it");
        }
    }

    private boolean hasPossibleType() {
        return bool || dateTimes.isPossible() || point.isPossible() || comma.isPossible();
    }

    /** What this column shows beyond doubt. */
    public Conventions conventions() {
        if (isText() || !any || bool || typedFraction) {
            return Conventions.NONE;
        }
        if (dateTimes.isPossible()) {
            return dateTimes.conventions();
        }

        return Conventions.NONE
                .and(Habit.DECIMAL_POINT, !candidates.declaresMarks && !comma.isPossible() && point.isMarked())
                .and(Habit.DECIMAL_COMMA, !point.isPossible() && comma.isMarked())
                .and(Habit.SPACES_IN_AMOUNTS, (point.isPossible() ? point : comma).hasSpacedAmounts());
    }

    public InferredType conclude() {
        return conclude(Conventions.NONE);
    }

    public InferredType conclude(Conventions file) {
        return odd.isEmpty() ? typeOfTheRest(file) : InferredType.TEXT;
    }

    /** Says which cells keep a column from a type, if they are few. They are not quoted if the feed drops any value. */
    public List<Decision> notes(String column, FeedSpec feed) {
        return notes(column, feed, Conventions.NONE);
    }

    public List<Decision> notes(String column, FeedSpec feed, Conventions file) {
        return odd.isEmpty() ? List.of() : odd.notes(column, typeOfTheRest(file).type(), !feed.hidesValues());
    }

    /**
     * The settings that a numeric column needs to hold these values, if its type is too narrow. A few cells that are no
     * numbers are left to be rejected.
     */
    public Optional<Map<String, Object>> widen(ColumnType type, Conventions file) {
        NumberEvidence reading = any && type.isNumber() ? numberReading(file) : null;
        if (reading == null) {
            return Optional.empty();
        }
        return reading.widen(type).filter(wider -> !wider.equals(type)).map(wider -> {
            // A column of whole numbers has pinned no decimal mark yet.
            boolean getsMark = type.scale() == 0 && wider.scale() > 0;
            Map<String, Object> settings = new LinkedHashMap<>(getsMark ? reading.valueFormat() : Map.of());
            settings.put("type", wider);
            return settings;
        });
    }

    private InferredType typeOfTheRest(Conventions file) {
        if (text || !any) {
            return InferredType.TEXT;
        }
        InferredType found = bool
                ? new InferredType(ColumnType.BOOLEAN, Map.of(), "boolean")
                : dateTimes.isPossible() ? dateTimes.conclude(file) : number(file);
        List<String> words = new ArrayList<>(BitSet.valueOf(new long[] {nullWords}).stream()
                .mapToObj(Candidates.NULL_WORDS::get)
                .toList());
        if (words.removeAll(Candidates.NOT_A_NUMBER)) {
            boolean fits = found.type().isNumber()
                    && Stream.of(point, comma).allMatch(number -> !number.isPossible() || number.fitsDouble());
            found = fits ? new InferredType(ColumnType.DOUBLE, found.valueFormat(), "double") : InferredType.TEXT;
        }
        Map<String, Object> valueFormat = new LinkedHashMap<>(found.valueFormat());
        if (!words.isEmpty()) {
            valueFormat.put("nullWords", words);
        }
        return new InferredType(found.type(), valueFormat, found.xsdType());
    }

    private InferredType number(Conventions file) {
        NumberEvidence chosen = numberReading(file);
        return chosen == null || (!typedFraction && hasBareFractions() && versions.hasClash())
                ? InferredType.TEXT
                : chosen.conclude(file);
    }

    /** One of the two value formats that fit, where the values leave the decimal mark or the date order open. */
    public Map<String, Object> unsettledValueFormat() {
        if (isText() || !any || (dateTimes.isPossible() && dateTimes.patterns().size() < 2)) {
            return Map.of();
        }
        return dateTimes.isPossible()
                ? Map.of("format", dateTimes.patterns().get(0))
                : Map.of("decimalMark", ".", "groupingMark", ",");
    }

    /** The one way to read the values as numbers; null if there is none, or if the file does not say which. */
    @Nullable
    public NumberEvidence numberReading(Conventions file) {

        if (text || (typedFraction && !candidates.declaresMarks && point.hasDoubtfulCommas() && !file.provesPoint())) {
            return null;
        }

        if (typedFraction || !point.isPossible() || !comma.isPossible() || !(point.isMarked() || comma.isMarked())) {
            return point.isPossible() ? point : comma.isPossible() ? comma : null;
        }
        // Every mark has three digits after it, as in 1.234 or 1,234.
        if (file.provesPoint() || file.provesComma()) {
            return file.provesPoint() ? point : comma;
        }
        boolean usual = point.isMarked() ? point.isMeasurement() : point.isDollarsOrPounds();
        return usual && !file.has(Habit.DECIMAL_COMMA) && !file.has(Habit.CONTINENTAL) ? point : null;
    }
}
