package dev.sluice.formats.flat.infer;

import dev.sluice.core.convert.DateForms;
import dev.sluice.core.convert.Decision;
import dev.sluice.core.convert.NumberText;
import dev.sluice.core.convert.Padding;
import dev.sluice.core.convert.TableConverter;
import dev.sluice.core.convert.TwoReadings;
import dev.sluice.core.feed.DateFormat;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.ColumnPlan.Misfit;
import dev.sluice.core.plan.Origin;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import dev.sluice.formats.flat.FirstRows;
import dev.sluice.formats.types.Conventions;
import dev.sluice.formats.types.Conventions.Habit;
import dev.sluice.formats.types.InferredType;
import dev.sluice.formats.types.NumberEvidence;
import dev.sluice.formats.types.TypeEvidence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Chooses how one file spells the numbers and dates of inferred columns: as the feed says, else as the file's first
 * rows prove, else as pinned. The types stay as they were pinned.
 */
public final class ValueFormatDetector {
    private static final int GLANCED_ROWS = 200;
    private static final int STUDIED_ROWS = 1000;
    private static final String FORMAT = "format";

    private final ValueFormat declared;
    private final Map<ColumnPlan, ColumnPlan> chosen = new HashMap<>();

    /** Whether the file comes from another writer than the first, so that the pin settles nothing. */
    private boolean otherWriter;

    private ValueFormatDetector(ValueFormat declared) {
        this.declared = declared;
    }

    public static List<TableConverter> converters(
            FeedSpec feed, List<TableConverter> usual, FirstRows rows, Consumer<Decision> decisions)
            throws IOException {
        TablePlan table = usual.get(0).plan();
        Set<String> inferred = feed.columns().stream()
                .filter(column -> column.flat().inferred())
                .map(column -> column.sourceNames().get(0))
                .collect(Collectors.toSet());
        List<ColumnPlan> columns = table.columns().stream()
                .filter(column -> inferred.contains(column.path()) && column.origin() instanceof Origin.Slice)
                .filter(column -> column.type().isNumber() || column.type().hasDate())
                .toList();
        if (columns.isEmpty()) {
            return usual;
        }
        if (rows.isSheet()) {
            columns = sample(columns, rows.columns(STUDIED_ROWS)).stream()
                    .filter(one -> !one.values().isEmpty())
                    .map(ColumnSample::column)
                    .toList();
        }
        List<ColumnSample> glanced = sample(columns, rows.columns(GLANCED_ROWS));
        boolean plain = glanced.stream()
                .allMatch(one -> one.misfits() == 0
                        && (isProven(one, glanced) || (isWhole(one) && one.firstAmbiguous() == null)));
        List<ColumnSample> samples = plain ? glanced : sample(columns, rows.columns(STUDIED_ROWS));
        ValueFormatDetector file = new ValueFormatDetector(feed.spelling());
        file.otherWriter = feed.delimited() != null
                && !rows.isSheet()
                && rows.hasSemicolons()
                        != String.valueOf(feed.delimited().delimiter()).startsWith(";");
        List<ColumnSample> open =
                samples.stream().filter(one -> !file.followsFeed(one)).toList();
        if (!plain) {
            file.followFile(open, decisions);
        }
        for (ColumnSample one : open) {
            if (!isProven(one, open)) {
                file.chosen.putIfAbsent(
                        one.column(), one.column().with(Map.of(), file.otherWriter ? Misfit.SUSPECT : Misfit.UNPROVEN));
            }
        }
        return file.chosen.isEmpty()
                ? usual
                : List.of(new TableConverter(table.withColumns(column -> file.chosen.getOrDefault(column, column))));
    }

    private static List<ColumnSample> sample(List<ColumnPlan> columns, List<List<String>> fields) {
        return fields.isEmpty()
                ? List.of()
                : columns.stream()
                        .map(column -> ColumnSample.of(column, fields))
                        .toList();
    }

    private static boolean isProven(ColumnSample one, List<ColumnSample> all) {
        Habit habit = one.habit();
        return habit == null || all.stream().anyMatch(other -> other.provesHabit() && other.habit() == habit);
    }

    /** Returns whether the feed says how a column is spelled. That overrides a pin that was made before it did. */
    private boolean followsFeed(ColumnSample pinned) {
        ValueFormat own = pinned.column().valueFormat();
        boolean number = pinned.column().type().isNumber();
        Map<String, Object> settings = Map.of();
        if (number && declared.givesNumbers()) {
            NumberText written = NumberText.of(declared, pinned.column().type());
            if (!Objects.equals(own.decimalMark(), declared.decimalMark())
                    || !Objects.equals(own.groupingMark(), declared.groupingMark())) {
                settings = Map.of("decimalMark", "" + written.mark(), "groupingMark", written.groupingMark());
            }
        } else if (!number && !declared.format().isEmpty()) {
            settings = Map.of(
                    FORMAT, declared.format().stream().map(DateFormat::pattern).toList());
        } else if (!number && declared.locale() != null) {
            String swapped = DateForms.swapped(own.firstPattern());
            if (swapped != null
                    && DateForms.order(declared.locale()).stream()
                            .map(Padding::remove)
                            .anyMatch(Padding.remove(swapped)::equals)) {
                settings = Map.of(FORMAT, swapped);
            }
        } else {
            return declared.parse() != null;
        }
        ColumnSample written = pinned.with(settings);
        // A first file may have had one column of dates in another form than the feed's.
        if (!written.column().equals(pinned.column())
                && (number || (!pinned.values().isEmpty() && written.covers(pinned)))) {
            chosen.put(pinned.column(), written.column());
        }
        return true;
    }

    private void followFile(List<ColumnSample> samples, Consumer<Decision> decisions) {
        TypeEvidence blank = TypeEvidence.flat(ValueFormat.DEFAULT);
        List<TypeEvidence> evidence =
                samples.stream().map(one -> one.evidence(blank)).toList();
        // Only proof counts here, not what is usual. And a pinned number with spaces in it is no telephone number.
        Conventions file = evidence.stream()
                .map(TypeEvidence::conventions)
                .reduce(Conventions.of(Habit.CONTINENTAL, Habit.SPACES_IN_AMOUNTS), Conventions::and);
        List<ColumnSample> found = new ArrayList<>();
        for (int i = 0; i < samples.size(); i++) {
            ColumnSample pinned = samples.get(i);
            ColumnSample other = pinned.with(settings(pinned, evidence.get(i), file));
            found.add(other.covers(pinned) ? other : pinned);
            otherWriter |= found.get(i).misfits() < pinned.misfits()
                    && (other.habit() != pinned.habit()
                            || pinned.column().type().hasDate());
        }
        for (int i = 0; i < samples.size(); i++) {
            ColumnSample pinned = samples.get(i);
            ColumnSample other = found.get(i);
            String ambiguous = pinned.firstAmbiguous();
            boolean opposite = other.habit() != pinned.habit();
            boolean gains = other.misfits() < pinned.misfits() || (opposite && ambiguous != null && isWhole(pinned));
            if (gains || (opposite && otherWriter)) {
                if (opposite && ambiguous != null && !isWhole(pinned)) {
                    throw twoWays(ambiguous, pinned.column());
                }
                chosen.put(pinned.column(), other.column());
                if (gains) {
                    decisions.accept(Decision.ofFile(
                            "spelling",
                            "column " + pinned.column().name()
                                    + " is spelled another way than in the first file: it has "
                                    + describe(other.column())));
                }
            } else if (2 * pinned.misfits() > pinned.values().size()) {
                ColumnSample possible = pinned.with(evidence.get(i).unsettledValueFormat());
                ambiguous = possible.firstAmbiguous();
                if (ambiguous != null && possible.misfits() < pinned.misfits()) {
                    throw twoWays(ambiguous, possible.column());
                }
            }
        }
    }

    /** The settings that the values prove, if any. */
    private static Map<String, Object> settings(ColumnSample pinned, TypeEvidence evidence, Conventions file) {
        if (pinned.column().type().hasDate()) {
            InferredType found = evidence.conclude(file);
            return found.type().hasDate()
                    ? Map.of(FORMAT, found.valueFormat().getOrDefault(FORMAT, DateFormat.ISO.pattern()))
                    : Map.of();
        }
        NumberEvidence reading = evidence.numberReading(file);
        if (reading == null
                || evidence.isText()
                || !reading.conclude(file).type().isNumber()) {
            return Map.of();
        }
        Map<String, Object> settings = new HashMap<>(reading.valueFormat());
        settings.remove("groupingMark", "");
        if (pinned.column().valueFormat().currency() != null) {
            // Amounts in another currency are other values, not another format.
            settings.remove("currency");
        }
        // The file's mark holds even for a column whose first rows have none.
        if (reading.isMarked() || file.provesPoint() || file.provesComma()) {
            boolean comma = reading.isMarked() ? settings.containsKey("decimalMark") : file.provesComma();
            settings.put("decimalMark", comma ? "," : ".");
            settings.remove("groupingMark", comma ? "," : ".");
            if (comma != (pinned.habit() == Habit.DECIMAL_COMMA)) {
                settings.putIfAbsent("groupingMark", "");
            }
        }
        if (pinned.column().valueFormat().groupingMark() == null) {
            settings.putIfAbsent("groupingMark", "");
        }
        return settings;
    }

    private static String describe(ColumnPlan column) {
        ValueFormat valueFormat = column.valueFormat();
        if (column.type().hasDate()) {
            return "the format " + valueFormat.firstPattern();
        }
        return "numbers like " + NumberText.of(valueFormat, column.type()).example()
                + (valueFormat.currency() == null ? "" : " in " + valueFormat.currency());
    }

    private static BadDataException twoWays(String value, ColumnPlan column) {
        return new BadDataException(
                ErrorCode.FEED_MISMATCH,
                "'" + value + "' in column " + column.name()
                        + " could be read two ways, and the file is not written like the feed's first; "
                        + TwoReadings.of(column).advice());
    }

    /** The first file had no mark in such a column, so the pin says nothing about what one means. */
    private static boolean isWhole(ColumnSample one) {
        return one.column().type().equals(ColumnType.LONG)
                && one.column().valueFormat().groupingMark() == null;
    }
}
