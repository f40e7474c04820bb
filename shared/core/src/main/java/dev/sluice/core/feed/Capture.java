package dev.sluice.core.feed;

import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import dev.sluice.engine.fault.BadDataException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of a key that becomes a column: {@code {region}}, {@code {batch:long}} or {@code {day:yyyyMMdd}}. A format
 * that names no whole day, such as yyyyMM, is checked and kept as text.
 */
record Capture(Field field, String regex, @Nullable DateTimeFormatter format) {
    private static final int LONG_DIGITS = 19;
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    /** Parses what stands between the braces. */
    static Capture parse(String text) {
        String[] parts = text.split(":", 2);
        if (!parts[0].matches("[A-Za-z]\\w*")) {
            throw new IllegalArgumentException(
                    "Name each captured part with letters, digits and _, like {day:yyyyMMdd}.");
        }
        String kind = parts.length == 1 ? "string" : parts[1];
        return switch (kind) {
            case "string" -> new Capture(new Field(parts[0], ColumnType.STRING, false), "[^/]+?", null);
            case "int", "long" -> new Capture(new Field(parts[0], ColumnType.parse(kind), false), "\\d+", null);
            default -> dated(parts[0], kind);
        };
    }

    private static Capture dated(String name, String format) {
        StringBuilder regex = new StringBuilder();
        StringBuilder letters = new StringBuilder();
        DateTimeFormatterBuilder parser = new DateTimeFormatterBuilder().parseCaseInsensitive();
        Matcher token = Pattern.compile("'([^']+)'|([A-Za-z])\\2*|[^A-Za-z]").matcher(format);
        while (token.find()) {
            String run = token.group();
            if (token.group(2) == null || run.equals("T")) {
                String literal = token.group(1) == null ? run : token.group(1);
                regex.append(com.google.re2j.Pattern.quote(KeyPattern.foldCase(literal)));
                parser.appendLiteral(literal);
            } else if (run.matches("yy|yyyy|M{1,4}|dd?|DDD|HH?|mm?|ss?|S{1,6}")) {
                regex.append(
                        run.startsWith("MMM")
                                ? "\\p{L}+"
                                : run.length() == 1 ? "\\d{1,2}" : "\\d{" + run.length() + "}");
                parser.appendPattern(run.replace('y', 'u'));
                letters.append(run);
            } else {
                throw new IllegalArgumentException(
                        "After the colon write string, int, long, or a date's format made of yyyy, MM, dd, HH, mm and ss.");
            }
        }
        String used = letters.toString();
        boolean day = used.contains("y") && (used.contains("D") || (used.contains("M") && used.contains("d")));
        if (used.contains("m") && !used.contains("H")) {
            throw new IllegalArgumentException("mm is minutes; write MM for the month.");
        }
        ColumnType type = !day ? ColumnType.STRING : used.contains("H") ? ColumnType.TIMESTAMP : ColumnType.DATE;
        return new Capture(
                new Field(name, type, false),
                regex.toString(),
                parser.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT));
    }

    /** A {@link #value} as text that sorts in its natural order: 9 before 10, and Dec-2024 before Jan-2025. */
    String sortable(String value) {
        if (format == null) {
            return withNumbersPadded(value);
        } else if (field.type().hasDate()) {
            return value;
        }
        TemporalAccessor parsed = format.parse(value);
        return Stream.of(
                        ChronoField.YEAR,
                        ChronoField.MONTH_OF_YEAR,
                        ChronoField.DAY_OF_YEAR,
                        ChronoField.DAY_OF_MONTH,
                        ChronoField.HOUR_OF_DAY,
                        ChronoField.MINUTE_OF_HOUR,
                        ChronoField.SECOND_OF_MINUTE,
                        ChronoField.MICRO_OF_SECOND)
                .filter(parsed::isSupported)
                .map(unit -> String.format(Locale.ROOT, "%06d", parsed.getLong(unit)))
                .collect(Collectors.joining("-"));
    }

    /** Text in which runs of digits sort by their value. */
    static String withNumbersPadded(String text) {
        return DIGITS.matcher(text)
                .replaceAll(digits ->
                        "0".repeat(Math.max(0, LONG_DIGITS - digits.group().length())) + digits.group());
    }

    /** The matched text, formatted as a Hive partition value of the column's type. */
    String value(String text) {
        try {
            TemporalAccessor parsed = format == null ? null : format.parse(text);
            return switch (field.type().kind()) {
                case INT -> Integer.valueOf(text).toString();
                case LONG -> Long.valueOf(text).toString();
                case DATE -> LocalDate.from(parsed).toString();
                case TIMESTAMP ->
                    DateTimeFormatter.ISO_LOCAL_DATE_TIME
                            .format(LocalDateTime.from(parsed))
                            .replace('T', ' ');
                default -> text;
            };
        } catch (DateTimeException | NumberFormatException e) {
            throw new BadDataException("'" + text + "' in the file's key is not a valid " + field.name()
                    + "; rename the file or change the feed's 'match'");
        }
    }
}
