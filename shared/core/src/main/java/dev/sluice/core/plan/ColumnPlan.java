package dev.sluice.core.plan;

import dev.sluice.core.feed.ColumnRules;
import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.Dispositions;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.feed.Mask;
import dev.sluice.core.feed.TableSpec;
import dev.sluice.core.feed.ValueFormat;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Field;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How one column is made, with the settings of its feed and table folded in.
 *
 * @param path where the source has it, for messages, {@code _rescued} and descriptions
 * @param length the most characters or bytes in a value, or 0 for no limit
 * @param masking null unless the column is masked
 */
public record ColumnPlan(
        Field field,
        String path,
        Origin origin,
        int length,
        ValueFormat valueFormat,
        Dispositions dispositions,
        Misfit misfit,
        ColumnRules rules,
        @Nullable Masking masking) {

    /** A column without rules or a mask. */
    public ColumnPlan(
            Field field,
            String path,
            Origin origin,
            int length,
            ValueFormat valueFormat,
            Dispositions dispositions,
            Misfit misfit) {
        this(field, path, origin, length, valueFormat, dispositions, misfit, ColumnRules.NONE, null);
    }

    /** What happens to a value that does not fit the type, before {@code onError} and {@code onTruncation} apply. */
    public enum Misfit {
        /** Nothing special: those settings decide. */
        DISPOSE,
        /**
         * A value with too much precision is rounded, and the original goes to {@code _rescued}. For types from an XSD.
         */
        ROUND,
        /** The value becomes null or is cut, and the original is rescued. For error objects, which cannot reject. */
        RESCUE,
        /**
         * The file's start did not confirm the pinned decimal mark or date order, so a value that suggests the other
         * one fails the file.
         */
        UNPROVEN,
        /** As UNPROVEN, and the file also looks different from the feed's first, so any ambiguous value fails it. */
        SUSPECT
    }

    /** A metadata column that Sluice adds, such as {@code _id}. No setting affects it. */
    public static ColumnPlan own(String name, ColumnType type, Origin origin) {
        return new ColumnPlan(
                new Field(name, type, false), "", origin, 0, ValueFormat.DEFAULT, Dispositions.DEFAULT, Misfit.DISPOSE);
    }

    /** A column that the feed alone declares. */
    public static ColumnPlan declared(ColumnSpec spec, Origin origin) {
        Field text = new Field(spec.outputName(), ColumnType.STRING, false);
        return new ColumnPlan(
                        text,
                        spec.sourceNames().get(0),
                        origin,
                        0,
                        ValueFormat.DEFAULT,
                        Dispositions.DEFAULT,
                        Misfit.DISPOSE)
                .amendedBy(spec);
    }

    public String name() {
        return field.name();
    }

    public ColumnType type() {
        return field.type();
    }

    /** Whether its values come from the source's records, unlike {@code _id}, a title or a part of the file's key. */
    public boolean isData() {
        return !path.isEmpty() && !(origin instanceof Origin.Constant);
    }

    /** Applies the feed's settings for this column. Changing the type resets the length, rounding and exactness. */
    public ColumnPlan amendedBy(ColumnSpec spec) {
        boolean retyped = spec.type() != null && !spec.type().equals(type());
        ColumnType type = spec.type() == null ? type() : spec.type();
        int newLength = spec.length() != null ? spec.length() : retyped ? 0 : length;
        Mask mask = masking == null ? spec.mask() : masking.mask();
        return new ColumnPlan(
                new Field(spec.outputName(), type, spec.repeated() == null ? field.repeated() : spec.repeated()),
                path,
                origin,
                newLength,
                spec.spelling()
                        .over(
                                retyped && valueFormat.isExact()
                                        ? ValueFormat.of(Map.of("exact", false)).over(valueFormat)
                                        : valueFormat),
                spec.dispositions().over(dispositions),
                retyped ? Misfit.DISPOSE : misfit,
                spec.rules().over(rules),
                mask == null ? null : new Masking(mask, type, newLength, MaskKey.MISSING));
    }

    /** A copy for one file, with these settings overriding the column's value format. */
    public ColumnPlan with(Map<String, ?> settings, Misfit newMisfit) {
        return with(ValueFormat.of(settings).over(valueFormat), dispositions, newMisfit);
    }

    /** A copy that reads its values another way, and keeps its rules and its mask. */
    public ColumnPlan with(ValueFormat newFormat, Dispositions newDispositions, Misfit newMisfit) {
        return new ColumnPlan(field, path, origin, length, newFormat, newDispositions, newMisfit, rules, masking);
    }

    /** A copy that hashes with this key, if it is masked. */
    public ColumnPlan with(MaskKey key) {
        return masking == null
                ? this
                : new ColumnPlan(
                        field,
                        path,
                        origin,
                        length,
                        valueFormat,
                        dispositions,
                        misfit,
                        rules,
                        new Masking(masking.mask(), masking.sourceType(), masking.sourceLength(), key));
    }

    /** The column as it is read and checked, before any mask applies. */
    public ColumnPlan unmasked() {
        return masking == null
                ? this
                : new ColumnPlan(
                        new Field(name(), masking.sourceType(), field.repeated()),
                        path,
                        origin,
                        masking.sourceLength(),
                        valueFormat,
                        dispositions,
                        misfit,
                        rules,
                        null);
    }

    /** This column with a reject wherever it would fail the file. */
    ColumnPlan neverFailing() {
        return with(valueFormat, dispositions.neverFailing(), misfit);
    }

    /** A copy with its final name, which inherits unset settings from its table and feed. A masked column becomes text. */
    ColumnPlan settled(String name, FeedSpec feed, TableSpec table) {
        Integer defaultLength = feed.defaultLength();
        boolean defaulted = length == 0
                && defaultLength != null
                && type().equals(ColumnType.STRING)
                && origin instanceof Origin.Slice;
        ValueFormat merged = valueFormat.over(feed.spelling());
        if (merged.storage() == ValueFormat.Storage.ZONED && feed.input().isEbcdic()) {
            // EBCDIC's punctuation has the bytes of ASCII's signed digits, so the bytes alone cannot tell.
            merged = ValueFormat.of(Map.of("storage", ValueFormat.Storage.EBCDIC_ZONED))
                    .over(merged);
        }
        return new ColumnPlan(
                new Field(name, masking == null ? type() : ColumnType.STRING, field.repeated()),
                path,
                origin,
                masking != null ? 0 : defaulted ? Objects.requireNonNull(defaultLength) : length,
                merged,
                dispositions.over(table.dispositions()).over(feed.dispositions()),
                misfit,
                rules,
                masking);
    }
}
