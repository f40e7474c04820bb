package dev.sluice.formats.sniff;

import dev.sluice.core.feed.DelimitedSpec;
import dev.sluice.formats.flat.FileHead;
import dev.sluice.formats.flat.SheetText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rules delimiter and quote: the first file's are those under which its rows look most like a table. */
final class DelimiterRule {
    static final List<String> USUAL = List.of(",", ";", "\t", "|");

    /** In order of preference: the rarer a character is in values, the more its regular use means. */
    private static final List<String> CANDIDATES = List.of("\u0001", "\u001F", "\t", "|", ";", ",", "^", "~", "::");

    /** Stands for any number of spaces. */
    private static final String SPACES = "  ";

    private DelimiterRule() {}

    static void apply(LayoutDraft draft) throws IOException {
        if (draft.head.isSheet()) {
            draft.dialect = SheetText.dialect(draft.dialect);
            // These are pinned for any CSV that is saved from the sheet.
            draft.set("delimiter", ",");
            draft.set("quote", "\"");
        } else if (draft.first) {
            DelimitedSpec chosen = choose(draft.head, draft.dialect);
            draft.set("delimiter", chosen.delimiter());
            draft.set("quote", Objects.requireNonNullElse(chosen.quote(), "\""));
            draft.set("escape", chosen.escape());
            draft.set("skipSpaces", chosen.skipSpaces());
        }
        draft.split();
    }

    /** The delimiter that a spreadsheet's first line, such as {@code sep=;}, names. */
    static @Nullable String named(String line) {
        int at = line.indexOf('=');
        return at > 0 && line.matches("(?i)\"?sep=.\"?[,;\t]*") ? line.substring(at + 1, at + 2) : null;
    }

    static String shown(String delimiter) {
        return delimiter.equals("\t") ? "tabs" : "'" + delimiter + "'";
    }

    /** Whether a delimiter has no other meaning in a dialect. */
    static boolean isFree(DelimitedSpec dialect, String delimiter) {
        return !Arrays.asList(dialect.quote(), dialect.escape(), dialect.rows().rowDelimiter())
                .contains(delimiter);
    }

    /** Of the dialects that give about the most regular table, the one whose table starts first. */
    private static DelimitedSpec choose(FileHead head, DelimitedSpec written) throws IOException {
        String text = head.text();
        String top = text.lines().findFirst().orElse("");
        String given = written.delimiter() != null ? written.delimiter() : named(top);
        if (given != null) {
            return DialectTrial.withQuote(head, written.with("delimiter", given), text)
                    .dialect();
        }
        List<DialectTrial> tables = new ArrayList<>();
        double most = 0;
        boolean clean = false;
        for (String delimiter : candidates(text)) {
            // Spaces, and commas that could all be decimal marks, split a file only if nothing else does so cleanly.
            boolean weak = delimiter.startsWith(" ")
                    || (clean && delimiter.equals(",") && !text.matches("(?s).*(\\D,|,\\D).*"));
            if (isFree(written, delimiter) && (text.startsWith("#") || !clean || !weak)) {
                DelimitedSpec dialect = delimiter.equals(SPACES)
                        ? written.with("delimiter", " ").with("skipSpaces", true)
                        : written.with("delimiter", delimiter);
                DialectTrial trial = DialectTrial.withQuote(head, dialect, text);
                if (trial.comments().any(row -> row.raw.matches(CommentHeaderRule.DECLARATION))) {
                    return trial.dialect();
                } else if (trial.isTable() && !(clean && weak)) {
                    tables.add(trial);
                    most = Math.max(most, trial.regularity());
                    clean |= !delimiter.startsWith(" ") && (most > 0.75 || trial.isHeaded());
                }
            }
        }
        double enough = 0.8 * most;
        tables.removeIf(trial -> trial.regularity() < enough);
        if (!tables.isEmpty()) {
            return Collections.min(tables, Comparator.comparingInt(DialectTrial::start))
                    .dialect();
        }
        Stream<String> unused = USUAL.stream().filter(delimiter -> !text.contains(delimiter));
        return written.with("delimiter", unused.findFirst().orElse("\u001F"));
    }

    /** The delimiters in the text. Characters that always come in a group, such as ~|~, are one. */
    private static List<String> candidates(String text) {
        List<String> delimiters = new ArrayList<>(CANDIDATES);
        delimiters.removeIf(delimiter -> !text.contains(delimiter));
        delimiters.addAll(List.of(" ", SPACES));
        Matcher group = Pattern.compile("(?!\\\\{2})[\\\\|~^]{2,3}").matcher(text);
        if (group.find()) {
            String mark = group.group();
            String rest = text.replace(mark, "");
            if (20 * rest.chars().filter(next -> mark.indexOf(next) >= 0).count() < text.length() - rest.length()) {
                delimiters.add(0, mark);
            }
        }
        return delimiters;
    }
}
