package dev.sluice.formats.sniff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.engine.fault.BadDataException;
import dev.sluice.formats.flat.FlatRow;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row with the kinds of its cells. Each cell is classified once, when a rule first asks. */
final class CellRow {
    private static final Pattern DRAWN = Pattern.compile("(?=[-=_*+|:,;\t \"]*+$).*([-=_*])\\1\\1.*");

    final FlatRow source;
    final String raw;
    final int width;
    /** How many of its cells are not blank. */
    final int filled;

    private final @Nullable CellKind[] kinds;

    CellRow(FlatRow source) {
        this.source = source;
        raw = source.raw();
        width = source.width();
        filled = source.filled();
        kinds = new CellKind[width];
    }

    String cell(int column) {
        return source.cell(column);
    }

    /** The length of a field, as the reader sees it. */
    int bytes(int column) {
        return column < width ? source.fields().get(column).getBytes(UTF_8).length : 0;
    }

    boolean isBlank(int column) {
        return cell(column).isEmpty();
    }

    CellKind kind(int column) {
        CellKind kind = column < width ? kinds[column] : CellKind.BLANK;
        if (kind == null) {
            kind = CellKind.of(cell(column));
            kinds[column] = kind;
        }
        return kind;
    }

    /** A cell's kind or, if it is text or a code, how it starts: "Aa" for "Ann Lee", "A" for "AT" and "a" for "ill". */
    String style(int column) {
        if (kind(column) != CellKind.TEXT && kind(column) != CellKind.CODE) {
            return kind(column).name();
        }
        String pattern = ColumnProfile.pattern(cell(column));
        return pattern.startsWith("Aa") ? "Aa" : Character.toString(pattern.codePointAt(0));
    }

    /** Whether its cells of text differ in style, as a header's names seldom do. */
    boolean isMixed() {
        return columns(CellKind.TEXT::equals).mapToObj(this::style).distinct().count() > 1;
    }

    /** The columns in which it has a cell of some kind. */
    IntStream columns(Predicate<CellKind> test) {
        return IntStream.range(0, width).filter(column -> test.test(kind(column)));
    }

    Stream<String> cells(CellKind kind) {
        return columns(kind::equals).mapToObj(this::cell);
    }

    boolean has(Predicate<CellKind> test) {
        return columns(test).findAny().isPresent();
    }

    boolean hasNumberAfter(int column) {
        return columns(CellKind.NUMBER::equals).anyMatch(other -> other > column);
    }

    boolean hasDigitsBeside(int column) {
        return columns(kind -> true).anyMatch(i -> i != column && cell(i).matches("(?s).*\\d.*"));
    }

    /** How many cells describe the row, as all but numbers and missing values do. */
    long texts() {
        return columns(kind -> kind == CellKind.TEXT || kind == CellKind.CODE || kind == CellKind.DATE)
                .count();
    }

    /** Whether it has nothing but text and blanks. */
    boolean isText() {
        return columns(CellKind.TEXT::equals).count() == filled;
    }

    /** Whether it has no capitals, which is how programs name columns and not how titles are written. */
    boolean isSmall() {
        return raw.chars().noneMatch(Character::isUpperCase);
    }

    /** Whether it is a line drawn with dashes or the like. */
    boolean isRule() {
        return raw.length() > 2
                && !Character.isLetterOrDigit(raw.charAt(1))
                && DRAWN.matcher(raw).matches();
    }

    boolean hasContent() {
        return filled > 0 && !isRule();
    }

    boolean isComment() {
        return raw.startsWith("#");
    }

    /** Whether a cell is a word that stands for a number: a usual one such as "absent", or one that recurs in its column. */
    boolean hasWordForNumber(int column, Rows others) {
        return cell(column).matches("absent|unknown|missing|pending|tbd")
                || others.any(other -> other.cell(column).equals(cell(column)) && !other.repeats(this));
    }

    long lastLine() {
        return source.line() + source.lines() - 1;
    }

    /** Fails the file because of this row. */
    BadDataException fault(String reason) {
        return new BadDataException(source.line(), reason);
    }

    boolean repeats(@Nullable CellRow other) {
        return other != null && source.fields().equals(other.source.fields());
    }

    /** Whether it has a field's text between quotes, with any quotes of its own doubled. */
    boolean quotes(String field) {
        return raw.contains('"' + field.replace("\"", "\"\"") + '"');
    }
}
