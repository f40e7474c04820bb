package dev.sluice.formats.flat;

import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.RejectReason;
import dev.sluice.core.convert.Slices;
import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.feed.RowsSpec;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Follows the groups of a scanner's record. It measures the record first, so that one whose counts are wrong gives no
 * child rows, and then slices it into a row for itself and one for each item.
 */
final class RecordWalker {
    private static final int MAX_ITEMS = 100_000;

    /** How far the measured record's columns reach. */
    int reach;

    /** Why the record could not be measured. */
    @Nullable
    RejectReason fault;

    private final RecordScanner record;
    private final FeedSpec.Unknown unknown;
    private final boolean pads;
    private int items;

    RecordWalker(RecordScanner record, FeedSpec feed) {
        this.record = record;
        unknown = feed.unknownOrDefault();
        pads = record.settings.shortRows() == RowsSpec.ShortRows.PAD;
    }

    /** Where the record ends by its counts, or -1 if there is a {@link #fault}. */
    int measure(GroupCursor root) {
        items = 0;
        reach = 0;
        fault = null;
        return walk(root, record.start, 0, null);
    }

    /** Gives a measured record's row its fields, and adds its items. Returns the reason if that row must be rejected. */
    @Nullable
    RejectReason slice(GroupCursor root, int row, RowConsumer consumer) {
        if (root.counted.length > 0) {
            items = 0;
            walk(root, record.start, root.rows.slices.lines[row], consumer);
        }
        return sliceFields(root, row, consumer);
    }

    /** Passes the groups of a record or item, and returns its end. With a consumer, their items become rows. */
    private int walk(GroupCursor cursor, int base, long line, @Nullable RowConsumer consumer) {
        int ordinal = items;
        cursor.base = base;
        for (int i = 0; i < cursor.counted.length; i++) {
            GroupCursor.Counted part = cursor.counted[i];
            cursor.shortfalls[i] = 0;
            cursor.shortfalls[i] = part.group() == null
                    ? unusedBytes(cursor, part.column())
                    : walkItems(part.group(), cursor.position(part.group().shape.start()), ordinal, line, consumer);
            if (fault != null) {
                return -1;
            }
        }
        reach = Math.max(reach, cursor.position(cursor.least));
        return cursor.position(cursor.shape.width());
    }

    private int unusedBytes(GroupCursor cursor, int column) {
        if (!GroupCursor.passAll(cursor.columnGuards[column], record.window.data(), record.end)) {
            return 0;
        }
        int used = cursor.length(column, record.window.data(), record.end);
        fault = used < 0 ? badLength(cursor, column) : null;
        return cursor.fields[column].width() - used;
    }

    /** Passes a group's items, and returns how many bytes it lacks to be full. */
    private int walkItems(GroupCursor group, int first, int parentOrdinal, long line, @Nullable RowConsumer consumer) {
        if (!GroupCursor.passAll(group.when, record.window.data(), record.end)) {
            return 0;
        }
        int count = group.count(record.window.data(), record.end);
        if (count < 0 || items + count > MAX_ITEMS) {
            fault = badCount(group, count < 0);
            return 0;
        }
        int width = group.shape.width();
        // Where all items are alike, measuring the last one is enough.
        int skipped = consumer == null && group.counted.length == 0 ? Math.max(0, count - 1) : 0;
        items += skipped;
        int at = first + skipped * width;
        for (int index = skipped + 1; index <= count && fault == null; index++) {
            int from = at;
            int own = ++items;
            at = walk(group, from, line, consumer);
            if (consumer != null) {
                int row = group.rows.addItem(record, line, own, parentOrdinal, index);
                fillItem(group, row, from, at, consumer);
            }
        }
        return (group.slides ? group.shape.times() : count) * width - (at - first);
    }

    private static RejectReason badCount(GroupCursor group, boolean invalid) {
        String column = Objects.requireNonNull(group.shape.type().occurs()).dependingOn();
        return new RejectReason(
                invalid ? String.valueOf(column) : "",
                RejectReason.Code.MALFORMED_ROW,
                invalid
                        ? "the count of " + group.shape.type().name() + " is not a number from 0 to "
                                + group.shape.times()
                        : "the record has more than the limit of " + MAX_ITEMS + " items");
    }

    private void fillItem(GroupCursor group, int row, int from, int to, RowConsumer consumer) {
        Slices slices = group.rows.slices;
        slices.raw[2 * row] = Math.min(from, record.end);
        slices.raw[2 * row + 1] = Math.min(to, record.end);
        RejectReason reason = sliceFields(group, row, consumer);
        if (reason != null && group.shape.type().table() >= 0) {
            consumer.reject(group.rows.boundType, slices, row, reason);
        }
        if (slices.isFull()) {
            group.rows.flush(consumer);
        }
    }

    private @Nullable RejectReason sliceFields(GroupCursor cursor, int row, RowConsumer consumer) {
        TableRows rows = cursor.rows;
        byte[] data = record.window.data();
        int[] bounds = rows.slices.bounds;
        int end = record.end;
        for (int i = 0, cell = rows.slices.cell(row, 0); i < cursor.fields.length; i++, cell += rows.slices.stride) {
            if (cursor.columnGuards[i].length > 0 && !GroupCursor.passAll(cursor.columnGuards[i], data, end)) {
                continue;
            }
            FixedField field = cursor.fields[i];
            int first = cursor.position(field.start());
            boolean hasLength = cursor.lengths[i] != null;
            int used = hasLength ? cursor.length(i, data, end) : field.width();
            int last = first + (hasLength && cursor.slidingColumns.get(i) ? used : field.width());
            if (last > end) {
                if (!pads) {
                    return tooShort(last);
                } else if (first >= end) {
                    continue;
                } else if (field.raw()) {
                    return FixedLayout.CUT_NUMBER;
                }
                last = end;
            }
            if (hasLength) {
                if (used < 0 && !record.isBlank(first, last)) {
                    return badLength(cursor, i);
                }
                last = Math.min(last, first + Math.max(0, used));
            }
            int to = field.contentEnd(data, first, last);
            bounds[cell] = Slices.start(field.contentStart(data, first, to), to, rows.emptyPlain);
            bounds[cell + 1] = to;
        }
        for (int i = 0; i < cursor.gaps.length; i += 2) {
            if (!isBlank(cursor, cursor.gaps[i], cursor.gaps[i + 1])) {
                consumer.counters().add(Counters.Count.IGNORED, 1);
            }
        }
        for (GroupCursor.Alternatives alternatives : cursor.alternatives) {
            if (isUndecided(alternatives, data) && !isBlank(cursor, alternatives.from(), alternatives.to())) {
                return undecided(alternatives, rows.slices.lines[row], consumer);
            }
        }
        return null;
    }

    private static RejectReason badLength(GroupCursor cursor, int field) {
        ColumnSpec column = cursor.shape.type().columns().get(field);
        return new RejectReason(
                String.valueOf(column.flat().lengthColumn()),
                RejectReason.Code.MALFORMED_ROW,
                "the length of " + column.outputName() + " is not a number from 0 to "
                        + column.flat().width());
    }

    RejectReason tooShort(int needed) {
        return new RejectReason(
                "",
                RejectReason.Code.SHORT_ROW,
                "the row has " + (record.end - record.start) + " bytes, not " + (needed - record.start));
    }

    private boolean isBlank(GroupCursor cursor, int from, int to) {
        return record.isBlank(cursor.position(from), Math.min(record.end, cursor.position(to)));
    }

    private boolean isUndecided(GroupCursor.Alternatives alternatives, byte[] data) {
        for (GroupCursor.Guard choice : alternatives.choices()) {
            if (GroupCursor.passes(choice, data, record.end)) {
                return false;
            }
        }
        return GroupCursor.passAll(alternatives.around(), data, record.end);
    }

    /** Bytes that no alternative takes are treated like a record of no type. */
    private @Nullable RejectReason undecided(GroupCursor.Alternatives alternatives, long line, RowConsumer consumer) {
        String problem = "bytes " + (alternatives.from() + 1) + " to " + alternatives.to()
                + " hold a value, but no column's 'when' matches";
        if (unknown == FeedSpec.Unknown.FAIL) {
            throw new BadDataException(ErrorCode.FEED_MISMATCH, line, problem + ", and unknown is fail");
        } else if (unknown == FeedSpec.Unknown.IGNORE) {
            consumer.counters().add(Counters.Count.IGNORED, 1);
            return null;
        }
        return new RejectReason("", RejectReason.Code.MALFORMED_ROW, problem);
    }
}
