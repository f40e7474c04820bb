package dev.sluice.formats.sniff;

import dev.sluice.formats.flat.FlatRow;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** Rule comment-header: a log names its columns in one of the comments at its top, such as "#Fields: date time". */
final class CommentHeaderRule {
    static final String DECLARATION = "(?i)#+\\s*(fields|columns)\\b.*";
    private static final String MARKER = "(?i)^#+\\s*((fields|columns)\\b:?|\\w+:)?\\s*";

    private CommentHeaderRule() {}

    /** The words or fields of a comment. */
    static List<String> names(CellRow comment, String delimiter) {
        String text = comment.raw.replaceFirst(MARKER, "");
        boolean split = text.contains(delimiter) && !delimiter.equals(" ");
        return List.of(
                split ? text.split(Pattern.quote(delimiter), -1) : text.strip().split("\\s+"));
    }

    static boolean apply(LayoutDraft draft, int from) throws IOException {
        Rows rest = draft.rows.from(from);
        Rows comments = rest.first(rest.find(row -> !row.isComment() && !row.raw.isBlank()));
        int end = from + comments.size();
        boolean allowed = draft.guesses || "#".equals(draft.given.comment());
        if (end == from || !allowed || !draft.format.hasOneDelimitedTable()) {
            return false;
        }
        int width = end == draft.rows.size() ? 0 : draft.rows.get(end).width;
        // A lone first row such as "#id,name" is an ordinary header, and so is a row of names below the comments.
        boolean needed = width > 1
                && !(comments.size() == 1 && comments.get(0).width == width)
                && !(draft.expected.isEmpty()
                        ? RowFit.at(draft.rows, end).mayBeHeader()
                        : 2 * draft.names(draft.rows.get(end)) > Math.min(width, draft.expected.size()));
        FlatRow found = null;
        for (CellRow row : comments) {
            List<String> names = names(row, draft.delimiter());
            if (row.raw.matches(DECLARATION) && (width == 0 || names.size() == width)) {
                found = row.source.withFields(names);
                break;
            } else if (needed && names.size() == width && (found == null || found.next() != row.source.start())) {
                // Of two such comments in a row, the second gives the units.
                found = row.source.withFields(names);
            }
        }
        if (found != null) {
            draft.set("comment", draft.given.comment() == null ? "#" : null);
            draft.split();
            draft.data = end;
            draft.rename(new CellRow(found), found.fields(), "comment-header", "a comment that names the columns");
        }
        return found != null;
    }
}
