package dev.sluice.formats.types;

import dev.sluice.core.convert.DateForms;
import dev.sluice.core.convert.DateTimeReader;
import dev.sluice.core.convert.NumberText;
import dev.sluice.core.convert.WordSet;
import dev.sluice.core.feed.DateFormat;
import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.schema.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The value formats that inference tries, given what a feed already says. Columns and threads share it. */
public final class Candidates {
    /** Stands for the feed's own formats or, if it has none, ISO's, which a column need not name. */
    static final String DECLARED = "";

    /** The words that may stand among values of a type. All are null, but for {@link #NOT_A_NUMBER}. */
    public static final List<String> NULL_WORDS = List.of(
            "NULL", "null", "Null", "NA", "N/A", "n/a", "#N/A", "\\N", "None", "NaN", "nan", "-", "--", ".", "..",
            "...", ":");

    /** A value, which of the inferred types only a double holds. */
    static final List<String> NOT_A_NUMBER = List.of("NaN", "nan");

    private static final WordSet USUAL_NULLS = WordSet.exactly(NULL_WORDS);

    private static final int SHORTEST_DATE = 8;
    private static final int LONGEST_DATE = 64;

    final ValueFormat valueFormat;
    final boolean xsd;
    final boolean declaresMarks;
    final WordSet declaredNulls;

    /** The words that are taken for null in a column whose other values have a type. */
    final WordSet likelyNulls;

    final WordSet booleans;

    /** Reads numbers with a point, or as the feed declares them; then no comma is tried. */
    final NumberText point;

    final NumberText comma;

    final DateTimeReader first;
    private volatile @Nullable List<Form> forms;

    record Form(String pattern, DateTimeReader reader) {}

    Candidates(ValueFormat valueFormat, boolean xsd) {
        this.valueFormat = valueFormat;
        this.xsd = xsd;
        declaresMarks =
                xsd || valueFormat.isLocal() || valueFormat.decimalMark() != null || valueFormat.groupingMark() != null;
        declaredNulls = WordSet.exactly(valueFormat.nullWords());
        likelyNulls = xsd || !declaredNulls.isEmpty() ? WordSet.exactly(List.of()) : USUAL_NULLS;
        List<String> words =
                new ArrayList<>(valueFormat.trueWords().isEmpty() ? List.of("true") : valueFormat.trueWords());
        words.addAll(valueFormat.falseWords().isEmpty() ? List.of("false") : valueFormat.falseWords());
        booleans = xsd ? WordSet.exactly(words) : WordSet.anyCase(words);
        ValueFormat exact = ValueFormat.of(Map.of("exact", true)).over(valueFormat);
        UnaryOperator<NumberText> priced =
                any -> valueFormat.currency() == null ? any : any.withCurrency(valueFormat.currency());
        point = declaresMarks ? NumberText.of(exact, ColumnType.DOUBLE) : priced.apply(NumberText.ANY_WITH_POINT);
        comma = priced.apply(NumberText.ANY_WITH_COMMA);
        first = new DateForms(ColumnType.TIMESTAMP, exact);
    }

    /** A cheap test that spares most text the search through {@link #forms}. */
    static boolean mayBeDate(byte[] data, int from, int to) {
        int digits = 0;
        for (int at = from; at < to && to - from <= LONGEST_DATE; at++) {
            digits += data[at] >= '0' && data[at] <= '9' ? 1 : 0;
        }
        return to - from >= SHORTEST_DATE && digits > 4 && digits < to - from;
    }

    /** The forms of dates, of which the first is {@link #first}. */
    List<Form> forms() {
        List<Form> found = forms;
        if (found == null) {
            List<String> patterns = new ArrayList<>(List.of(DateFormat.ISO.pattern()));
            List.of(DateForms.DAY_FIRST, DateForms.MONTH_FIRST, DateForms.UNAMBIGUOUS)
                    .forEach(patterns::addAll);
            found = new ArrayList<>(List.of(new Form(DECLARED, first)));
            for (String pattern : patterns) {
                found.add(new Form(pattern, DateForms.reader(DateFormat.parse(pattern), valueFormat)));
            }
            forms = found;
        }
        return found;
    }
}
