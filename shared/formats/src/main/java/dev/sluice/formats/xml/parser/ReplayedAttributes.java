package dev.sluice.formats.xml.parser;

import static dev.sluice.formats.xml.parser.WhiteSpace.isSpace;

import java.util.Arrays;
import java.util.Objects;

/** The attributes of the start tag that is being replayed: those that are written, and then those that the DTD adds. */
final class ReplayedAttributes {
    /** For each written one, the {@link MarkupRun#number} of the run that names it, and the start and end of its value. */
    private int[] runs = new int[16];

    private int[] bounds = new int[2 * runs.length];
    private int written;

    /** What {@link #resolve} found the written ones to be, and then the defaults. */
    private KnownAttribute[] known = new KnownAttribute[runs.length];

    private int count;
    /** Counts the tags, for {@link KnownAttribute#seenIn}. */
    private long serial;

    void clear() {
        written = 0;
        count = 0;
    }

    void add(int run, int from, int to) {
        if (written == runs.length) {
            runs = Arrays.copyOf(runs, 2 * written);
            bounds = Arrays.copyOf(bounds, 4 * written);
        }
        runs[written] = run;
        bounds[2 * written] = from;
        bounds[2 * written + 1] = to;
        written++;
    }

    /** The runs of those that have been added. */
    int[] runs() {
        return Arrays.copyOf(runs, written);
    }

    /** Looks up the written ones once the tag has ended, and adds the defaults. False if one is new to this tag, or comes twice. */
    boolean resolve(KnownTag tag) {
        KnownAttribute[] defaults = tag.defaults;
        if (known.length < written + defaults.length) {
            known = new KnownAttribute[2 * (written + defaults.length)];
        }
        long thisTag = ++serial;
        for (int i = 0; i < written; i++) {
            KnownAttribute attribute = tag.attributeOf(runs[i]);
            if (attribute == null || attribute.seenIn == thisTag) {
                return false;
            }
            attribute.seenIn = thisTag;
            known[i] = attribute;
        }
        count = written;
        for (KnownAttribute attribute : defaults) {
            if (attribute.seenIn != thisTag) {
                known[count++] = attribute;
            }
        }
        return true;
    }

    /** Whether Woodstox would collapse the white space of a value. */
    boolean needCollapsing(byte[] data) {
        for (int i = 0; i < written; i++) {
            if (known[i].collapses && !isCollapsed(data, bounds[2 * i], bounds[2 * i + 1])) {
                return true;
            }
        }
        return false;
    }

    private static boolean isCollapsed(byte[] data, int from, int to) {
        for (int at = from; at < to; at++) {
            if (isSpace(data[at]) && (data[at] != ' ' || at == from || at == to - 1 || data[at - 1] == ' ')) {
                return false;
            }
        }
        return true;
    }

    int count() {
        return count;
    }

    KnownAttribute get(int index) {
        return known[index];
    }

    /** @param slice is set to a written value, and returned */
    XmlValue value(int index, XmlValue slice) {
        return index < written
                ? slice.set(bounds[2 * index], bounds[2 * index + 1])
                : Objects.requireNonNull(known[index].defaultValue);
    }
}
