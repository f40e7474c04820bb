package dev.sluice.engine.rebuild;

import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.convert.Slices;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A reject, taken apart into the columns of today's table.
 *
 * @param member the file's address, as {@code _source} has it
 * @param cells the source's text, by the index of today's column; null for a null
 * @param masked the columns whose cells are masks, and not the source's text
 * @param converted the columns that the error object has with a type, so that their cells are canonical text
 * @param invalid by column, why its cell is no value of any type, as with an error in a sheet
 * @param hasValues false if the row could not be taken apart, so that it stays a reject for its reason
 */
public record RejectedRow(
        String member,
        long line,
        RejectReason reason,
        @Nullable String raw,
        List<@Nullable List<String>> cells,
        Set<Integer> masked,
        Set<Integer> converted,
        Map<Integer, String> invalid,
        List<Map.Entry<String, String>> rescued,
        boolean hasValues) {
    /** Whether a masked column's value was refused, so that not even its mask was kept. */
    public boolean isWithheld(int column) {
        List<String> cell = cells.get(column);
        return masked.contains(column) && cell != null && cell.contains(Slices.WITHHELD);
    }

    /** This row, to stay a reject for another reason. */
    public RejectedRow rejectedFor(RejectReason newReason) {
        return new RejectedRow(member, line, newReason, raw, cells, masked, converted, invalid, rescued, false);
    }
}
