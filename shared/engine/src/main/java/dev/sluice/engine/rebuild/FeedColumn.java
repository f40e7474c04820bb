package dev.sluice.engine.rebuild;

import dev.sluice.core.feed.ColumnRules;
import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.Dispositions;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.feed.FlatColumnSpec;
import dev.sluice.core.feed.Mask;
import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.MaskKey;
import dev.sluice.core.plan.Masking;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.Origin;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.schema.ColumnType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A column of today's feed, with what identifies it in the source.
 *
 * @param sourceNames its path and its aliases
 * @param position where the feed says that it lies in a flat row
 * @param optional whether a file may lack it
 */
record FeedColumn(ColumnPlan plan, List<String> sourceNames, String position, boolean optional) {
    static List<FeedColumn> of(FeedSpec feed, TablePlan table) {
        Map<String, List<ColumnSpec>> settings = table.listedColumns(feed).stream()
                .filter(spec -> !spec.drop())
                .collect(Collectors.groupingBy(spec -> Names.styled(feed, spec.outputName())));
        List<FeedColumn> columns = new ArrayList<>();
        for (ColumnPlan plan : table.columns()) {
            Set<String> names = new LinkedHashSet<>(List.of(plan.path().isEmpty() ? ownName(plan) : plan.path()));
            String position = "";
            boolean optional = false;
            for (ColumnSpec spec : settings.getOrDefault(plan.name(), List.of())) {
                names.addAll(spec.sourceNames());
                FlatColumnSpec flat = spec.flat();
                optional |= flat.optional();
                if (flat.field() != null || flat.start() != null || flat.width() != null) {
                    position = flat.field() + " " + flat.start() + " " + flat.width()
                            + (flat.lengthColumn() == null ? "" : " " + flat.lengthColumn())
                            + (Boolean.FALSE.equals(flat.padded()) ? " unpadded" : "");
                }
            }
            columns.add(new FeedColumn(plan, List.copyOf(names), position, optional));
        }
        return columns;
    }

    private static String ownName(ColumnPlan plan) {
        return plan.origin() instanceof Origin.Constant constant ? constant.key() : plan.name();
    }

    /** The names that the columns which a table drops would have in it. */
    static List<String> droppedOutputs(FeedSpec feed, TablePlan table) {
        return table.listedColumns(feed).stream()
                .filter(ColumnSpec::drop)
                .map(ColumnSpec::outputName)
                .toList();
    }

    /** This column for stored values that are masked already, which are plain text. */
    FeedColumn asStored() {
        return with(new ColumnPlan(
                plan.field(),
                "",
                plan.origin(),
                0,
                ValueFormat.DEFAULT,
                Dispositions.DEFAULT,
                ColumnPlan.Misfit.DISPOSE));
    }

    /** This redacted column for stored values of any type, which need not be read to be redacted. */
    FeedColumn redactingText() {
        return with(new ColumnPlan(
                plan.field(),
                plan.path(),
                plan.origin(),
                0,
                ValueFormat.DEFAULT,
                Dispositions.DEFAULT,
                ColumnPlan.Misfit.DISPOSE,
                ColumnRules.NONE,
                new Masking(Mask.REDACT, ColumnType.STRING, 0, MaskKey.MISSING)));
    }

    boolean isRedacted() {
        return plan.masking() != null && plan.masking().mask() == Mask.REDACT;
    }

    private FeedColumn with(ColumnPlan newPlan) {
        return new FeedColumn(newPlan, sourceNames, position, optional);
    }

    boolean isTitle() {
        return plan.origin() instanceof Origin.Constant && !plan.path().isEmpty();
    }

    String name() {
        return plan.name();
    }

    /** Whether its values come from the source's rows, so that a rescued value can be one of them. */
    boolean isData() {
        return plan.isData();
    }
}
