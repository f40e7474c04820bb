package dev.sluice.engine.feeds;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.format.Inferred;
import dev.sluice.core.input.SourceIdentity;
import dev.sluice.core.schema.Change;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.core.tree.RecordBinder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a pin came from, and its versions after the first. These are comments in the pin, so that one conditional write changes both.
 *
 * @param firstMember see {@link Inferred#firstMember}
 */
public record PinHistory(@Nullable String firstMember, List<Step> steps) {
    public static final PinHistory FIRST = new PinHistory(null, List.of());

    private static final String ORIGIN = "# from: ";
    private static final String GREW = "# grew: ";

    record Origin(String member) {}

    /**
     * One version, and the file that caused it. Components are JSON keys.
     *
     * @param before the feed's fingerprint with the version before
     * @param after its fingerprint with this one
     */
    public record Step(
            int version, List<Change> changes, String source, String sourceVersion, String before, String after) {}

    public static PinHistory of(String address, byte[] pin) {
        return new PinHistory(
                read(address, pin, ORIGIN, Origin.class)
                        .map(Origin::member)
                        .findFirst()
                        .orElse(null),
                read(address, pin, GREW, Step.class).toList());
    }

    /** A user's own comment may start with the same word, but goes on without JSON. */
    private static <T extends Record> Stream<T> read(String address, byte[] pin, String lead, Class<T> type) {
        return new String(pin, UTF_8)
                .lines()
                .takeWhile(line -> line.startsWith("#"))
                .filter(line -> line.startsWith(lead + "{\""))
                .map(line -> JsonYaml.parseJson(
                        address, line.substring(lead.length()).getBytes(UTF_8)))
                .map(json -> RecordBinder.bind(json, type));
    }

    public PinHistory plus(List<Change> changes, SourceIdentity source, String before, String after) {
        Step step = new Step(steps.size() + 2, changes, source.address(), source.version(), before, after);
        return new PinHistory(
                firstMember, Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    /**
     * A feed's fingerprint, and those of the earlier versions from which it differs only by new columns and tables. A
     * widening, or an edit of the feed or the pin, ends the list.
     */
    public List<String> compatibleWith(String fingerprint) {
        List<String> compatible = new ArrayList<>(List.of(fingerprint));
        for (int i = steps.size() - 1; i >= 0; i--) {
            Step step = steps.get(i);
            if (!step.after.equals(compatible.get(compatible.size() - 1)) || Change.anyWidens(step.changes)) {
                break;
            }
            compatible.add(step.before);
        }
        return compatible;
    }

    /** What this version of a file has changed, even if the run that did so died before it published the file. */
    public List<Change> changesBy(SourceIdentity source) {
        return steps.stream()
                .filter(step -> step.source.equals(source.address()) && step.sourceVersion.equals(source.version()))
                .flatMap(step -> step.changes.stream())
                .toList();
    }

    String comments() {
        StringBuilder text = new StringBuilder(firstMember == null ? "" : comment(ORIGIN, new Origin(firstMember)));
        steps.forEach(step -> text.append(comment(GREW, step)));
        return text.toString();
    }

    /** Only ASCII is written, since YAML forbids some other characters in a comment and ends it at others. */
    private static String comment(String lead, Record value) {
        StringBuilder text = new StringBuilder(lead);
        for (char next : JsonYaml.json(value).toCharArray()) {
            text.append(
                    next < 0x7F ? String.valueOf(next) : "\\u" + HexFormat.of().toHexDigits(next));
        }
        return text.append('\n').toString();
    }
}
