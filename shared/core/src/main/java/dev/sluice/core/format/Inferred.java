package dev.sluice.core.format;

import dev.sluice.core.convert.Decision;
import dev.sluice.core.tree.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What inference found.
 *
 * @param settings the tree to pin
 * @param whole whether all of the samples were read
 * @param notes why columns that nearly have a type stay text
 * @param firstMember if the samples are archives of one table without a header, the path of its first member
 */
public record Inferred(
        Node.Fields settings,
        boolean whole,
        List<Decision> notes,
        @Nullable String firstMember) {
    public static final Inferred NOTHING = new Inferred(Node.EMPTY, true);

    public Inferred(Node.Fields settings, boolean whole) {
        this(settings, whole, List.of());
    }

    public Inferred(Node.Fields settings, boolean whole, List<Decision> notes) {
        this(settings, whole, notes, null);
    }
}
