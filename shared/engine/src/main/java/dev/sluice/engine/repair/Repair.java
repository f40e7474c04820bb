package dev.sluice.engine.repair;

import dev.sluice.core.convert.Slices;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What someone did about one rejected row. The lake stores it, so components are JSON keys.
 *
 * @param version the source's version that it was made for
 * @param content the hash of that version's bytes, which a receipt of format 1 may lack
 * @param member the file's address, as {@code _source} has it
 * @param found the row's bad values. The first tells the row from others on its line
 * @param hashes its {@link RowHashes}, for when that value is hidden
 * @param values the new values: those of the whole row if it had a new line, and none if it was dismissed
 */
public record Repair(
        String version,
        @Nullable String content,
        String table,
        String member,
        long line,
        Action action,
        List<BadValue> found,
        Map<String, String> hashes,
        List<NewValue> values,
        String by,
        String at,
        State state) {
    enum Action {
        VALUES,
        LINE,
        DISMISS
    }

    enum State {
        APPLIED,
        /** It is new, or it does not fit the version or the feed that is published. */
        NOT_APPLIED,
        /** It was not applied, and its row has got another repair. */
        REPLACED
    }

    /**
     * @param column its name in the source; empty for a row that could not be split, whose text is then the value
     * @param value nothing for a null, and one text unless the column is a list
     * @param occurrence how many rows before it on the same line have that value in that column; negative if a mask has made
     *     that unknown
     */
    record BadValue(String column, List<String> value, int occurrence) {}

    /** @param mask how the value is masked; null if it is in clear, and {@link Slices#WITHHELD} if it could not be kept */
    record NewValue(
            String column, List<String> value, @Nullable String mask) {
        boolean isWithheld() {
            return Slices.WITHHELD.equals(mask);
        }
    }

    Repair with(String newVersion, String newTable, State newState) {
        return new Repair(newVersion, content, newTable, member, line, action, found, hashes, values, by, at, newState);
    }

    Repair with(State newState) {
        return with(version, table, newState);
    }

    Repair with(List<BadValue> newFound, Map<String, String> newHashes, List<NewValue> newValues) {
        return new Repair(version, content, table, member, line, action, newFound, newHashes, newValues, by, at, state);
    }
}
