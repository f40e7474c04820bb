package dev.sluice.core.feed;

import dev.sluice.core.tree.Doc;
import dev.sluice.core.tree.Inline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a column lies in a flat file. */
public record FlatColumnSpec(
        @Doc("Where a fixed-width field starts, from 1. Default: after the one before.") @Nullable
        Integer start,

        @Doc("The width of a fixed-width field.") @Nullable Integer width,
        PaddingSpec padding,

        @Doc("Tests that must all pass for the fixed-width field to be there. Otherwise it is null.")
        List<WhenSpec> when,

        @Doc("The column that says how many of the fixed-width field's bytes are its value, as for a Db2 VARCHAR.")
        @Nullable
        String lengthColumn,

        @Doc("false: the bytes past the length in 'lengthColumn' take no space, so the fields after them move up.")
        @Nullable
        Boolean padded,

        @Doc("Which delimited field this is, from 1, where columns bind by position. Default: the next.") @Nullable
        Integer field,

        @Doc("What ends this delimited field. Default: the file's delimiter.") @Nullable
        String delimiter,

        @Doc("false: quotes in this delimited field are plain text.") @Nullable
        Boolean quoted,

        @Doc("Takes the value from a line above the header.") @Nullable
        TitleSpec title,

        @Doc("Files may lack this column, and that is no drift.")
        boolean optional,

        @Doc(
                "The type was inferred, so a later file may spell its numbers and dates another way. Columns from a pin have it.")
        boolean inferred)
        implements Inline {
    public FlatColumnSpec {
        RowsSpec.atLeast(1, start, "start");
        RowsSpec.atLeast(1, width, "width");
        RowsSpec.atLeast(1, field, "field");
        RowsSpec.notEmpty(delimiter, "delimiter");
        if (padded != null && lengthColumn == null) {
            throw new IllegalArgumentException("'padded' is for a column with 'lengthColumn'");
        }
    }
}
