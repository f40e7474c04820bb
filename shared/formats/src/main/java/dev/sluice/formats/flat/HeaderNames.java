package dev.sluice.formats.flat;

import dev.sluice.core.feed.ColumnSpec;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The names that a file gives its fields, and how a feed's columns find theirs. */
public final class HeaderNames {
    private static final String UNNAMED = "column_";

    private HeaderNames() {}

    /** Names without outer spaces. A blank or absent one is column_N, and a repeat gets _2, _3 and so on. */
    public static List<String> of(List<String> cells, int width) {
        List<String> given = cells.stream().map(HeaderNames::stripped).toList();
        Set<String> written = new HashSet<>(given);
        Map<String, Integer> repeats = new HashMap<>();
        Set<String> names = new LinkedHashSet<>();
        for (int i = 0; i < width; i++) {
            boolean blank = i >= given.size() || given.get(i).isEmpty();
            String base = blank ? UNNAMED + (i + 1) : given.get(i);
            String name = base;
            for (boolean madeUp = blank; madeUp && written.contains(name) || !names.add(name); madeUp = true) {
                name = base + "_" + (repeats.merge(base, 1, Integer::sum) + 1);
            }
        }
        return List.copyOf(names);
    }

    /** Whether a name is the one made up for a field. */
    public static boolean isMadeUp(String name, int field) {
        return name.equals(UNNAMED + (field + 1));
    }

    /** The field that a made-up name stands for, or -1. */
    static int fieldOf(String name) {
        return name.matches(UNNAMED + "[1-9]\\d{0,3}") ? Integer.parseInt(name.substring(UNNAMED.length())) - 1 : -1;
    }

    /** The field, or -1, of each column. Exact names come first, so that names which differ only in case stay apart. */
    static int[] match(List<ColumnSpec> columns, List<String> names) {
        Map<String, Integer> exact = new HashMap<>();
        for (String name : names) {
            exact.put(name, exact.size());
        }
        int[] fields = new int[columns.size()];
        Arrays.setAll(fields, i -> find(columns.get(i), exact, HeaderNames::stripped));
        Set<Integer> taken = Arrays.stream(fields).boxed().collect(Collectors.toSet());
        if (taken.contains(-1)) {
            Map<String, Integer> loose = new HashMap<>();
            for (int i = 0; i < names.size(); i++) {
                if (!taken.contains(i)) {
                    loose.putIfAbsent(folded(names.get(i)), i);
                }
            }
            Arrays.setAll(fields, i -> fields[i] >= 0 ? fields[i] : find(columns.get(i), loose, HeaderNames::folded));
        }
        return fields;
    }

    /** How many of the columns some cells name. */
    public static long count(List<ColumnSpec> columns, List<String> cells) {
        return Arrays.stream(match(columns, of(cells, cells.size())))
                .filter(field -> field >= 0 && !cells.get(field).isBlank())
                .count();
    }

    private static int find(ColumnSpec column, Map<String, Integer> fields, UnaryOperator<String> form) {
        for (String name : column.sourceNames()) {
            Integer field = fields.get(form.apply(name));
            if (field != null) {
                return field;
            }
        }
        return -1;
    }

    private static String stripped(String name) {
        return name.replace('\u00A0', ' ').replace("\uFEFF", "").strip();
    }

    private static String folded(String name) {
        return Normalizer.normalize(stripped(name), Normalizer.Form.NFC)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
    }
}
