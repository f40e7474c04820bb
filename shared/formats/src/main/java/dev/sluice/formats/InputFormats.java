package dev.sluice.formats;

import dev.sluice.core.feed.Evolve;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.FormatSections;
import dev.sluice.core.feed.MemberFeeds;
import dev.sluice.core.format.CompiledFormat;
import dev.sluice.core.format.Growth;
import dev.sluice.core.format.Inferred;
import dev.sluice.core.format.InputFormat;
import dev.sluice.core.format.Samples;
import dev.sluice.core.format.Survey;
import dev.sluice.core.input.Source;
import dev.sluice.core.piece.Tuning;
import dev.sluice.core.tree.Node;
import dev.sluice.engine.fault.DetailLog;
import dev.sluice.formats.archive.ArchiveFormat;
import dev.sluice.formats.archive.ArchiveGrowth;
import dev.sluice.formats.archive.ArchiveInference;
import dev.sluice.formats.flat.infer.DelimitedInput;
import dev.sluice.formats.flat.infer.FixedInput;
import dev.sluice.formats.json.JsonInput;
import dev.sluice.formats.xml.XmlContext;
import dev.sluice.formats.xml.infer.EntriesInput;
import dev.sluice.formats.xml.infer.XmlInput;
import dev.sluice.formats.xsd.XsdCache;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The registry of input formats. A lake has its own, since formats hold its log and cache its schemas.
 *
 * <p>{@code archive} is not one of the formats: it is a set of tables, each of which is a flat feed of its own.
 */
public final class InputFormats {
    private final List<InputFormat> formats;
    private final XsdCache schemas;

    /** Formats are asked in this order whether they recognize a file. The last takes whatever is left. */
    public InputFormats(List<InputFormat> formats) {
        this(formats, new XsdCache(DetailLog.OFF));
    }

    private InputFormats(List<InputFormat> formats, XsdCache schemas) {
        this.formats = List.copyOf(formats);
        this.schemas = schemas;
    }

    public static InputFormats standard(DetailLog log) {
        XmlContext xml = new XmlContext(log);
        return new InputFormats(
                List.of(
                        new XmlInput(xml),
                        new EntriesInput(xml),
                        new JsonInput(),
                        new FixedInput(),
                        new DelimitedInput()),
                xml.schemas());
    }

    /** The XSDs that the formats have loaded, for others who need the same. */
    public XsdCache schemas() {
        return schemas;
    }

    /** Whether a feed leaves anything to infer. It opens no file. */
    public boolean needsInference(Feed feed) {
        if (listsTables(feed)) {
            return ArchiveFormat.leavesTablesOpen(feed);
        }
        return formatOf(feed.tree())
                .filter(format -> format.needsInference(feed))
                .isPresent();
    }

    /**
     * The settings that complete a feed, from about the first {@code byteLimit} bytes of each file after decompression.
     * They are empty if the feed leaves nothing to infer.
     */
    public Inferred infer(Feed feed, List<Source> files, Tuning tuning, long byteLimit) throws IOException {
        return infer(feed, new Samples(files, feed.spec().input(), tuning, byteLimit));
    }

    /** The same from samples that may have peers. */
    public Inferred infer(Feed feed, Samples samples) throws IOException {
        return needsInference(feed) ? samples.withGoodPeers(good -> inferFrom(feed, good)) : Inferred.NOTHING;
    }

    /** See {@link InputFormat#survey}. Empty also for several files, and for an archive. */
    public Optional<Survey.Opener> survey(Feed feed, Samples samples) throws IOException {
        boolean named = FormatSections.keyIn(feed.tree()).isPresent();
        if (samples.all().size() != 1 || listsTables(feed) || !samples.head().alone()) {

            return Optional.empty();
        }
        return (named ? required(feed) : recognize(samples)).survey(feed, samples);
    }

    /** See {@link InputFormat#signature}. */
    public Set<String> signature(Feed feed, Source file, Tuning tuning) throws IOException {
        Samples samples = new Samples(List.of(file), feed.spec().input(), tuning, 0);
        if (listsTables(feed)) {
            return Set.of(MemberFeeds.ARCHIVE);
        } else if (FormatSections.keyIn(feed.tree()).isPresent()) {
            return required(feed).signature(feed, samples);
        }
        return recognize(samples).signature(feed, samples);
    }

    /** Whether a feed is completed by a pin: because it leaves something to infer, or because it may grow. */
    public boolean usesPin(Feed feed) {
        return needsInference(feed) || Evolve.of(feed.spec()) != Evolve.NONE;
    }

    /** See {@link InputFormat#grow}. */
    public Node.Fields grow(Growth growth) throws IOException {
        Feed complete = complete(growth.feed(), growth.pin());
        if (complete.spec().masksValues() && complete.spec().delimited() == null) {
            // A new name may be a masked column's. Only a header shows that the column is still there under its old
            // one.
            return growth.pin();
        }
        return listsTables(complete)
                ? ArchiveGrowth.grow(growth, complete)
                : required(complete).grow(growth);
    }

    private Inferred inferFrom(Feed feed, Samples samples) throws IOException {
        boolean named = listsTables(feed) || FormatSections.keyIn(feed.tree()).isPresent();
        return ArchiveInference.infer(
                feed, samples, () -> (named ? required(feed) : recognize(samples)).infer(feed, samples));
    }

    /** The feed with what it leaves out taken from an inference. One that was made for another format is ignored. */
    public Feed complete(Feed feed, Node.Fields inferred) {
        return feed.completedAs(
                concernsTables(feed, inferred)
                        ? MemberFeeds.completed(feed, inferred, this::merge)
                        : merge(feed.tree(), inferred));
    }

    /** Whether a pin can complete the feed as it is now. */
    public boolean acceptsPin(Feed feed, Node.Fields pin) {
        return concernsTables(feed, pin)
                || sharedFormat(feed.tree(), pin)
                        .filter(format -> format.acceptsPin(feed, pin))
                        .isPresent();
    }

    /** Compiles a feed in which nothing is left to infer. */
    public CompiledFormat compile(Feed feed) throws IOException {
        return listsTables(feed) ? new ArchiveFormat(feed) : required(feed).compile(feed);
    }

    private static boolean listsTables(Feed feed) {
        return !feed.spec().archive().isEmpty();
    }

    private static boolean concernsTables(Feed feed, Node.Fields inferred) {
        return listsTables(feed) || inferred.at(MemberFeeds.ARCHIVE) != null;
    }

    private Node.Fields merge(Node.Fields written, Node.Fields inferred) {
        return sharedFormat(written, inferred)
                .map(format -> format.merge(written, inferred))
                .orElse(written);
    }

    private InputFormat recognize(Samples samples) throws IOException {
        for (InputFormat format : formats) {
            if (format.recognizes(samples)) {
                return format;
            }
        }
        return fallback();
    }

    /** Empty if the written and the inferred settings name different formats. */
    private Optional<InputFormat> sharedFormat(Node.Fields written, Node.Fields inferred) {
        Optional<String> key = FormatSections.keyIn(written);
        if (key.isEmpty()) {
            return formatOf(inferred);
        }
        boolean agree = FormatSections.keyIn(inferred).orElse(key.get()).equals(key.get());
        return agree ? formatOf(written) : Optional.empty();
    }

    private InputFormat required(Feed feed) {
        return formatOf(feed.tree())
                .orElseThrow(() -> feed.spec()
                        .position()
                        .fault("feed " + feed.name() + " has '"
                                + FormatSections.keyIn(feed.tree()).orElseThrow() + "', so it makes no tables"));
    }

    /** Empty for a section that makes no tables, as {@code split} does. */
    private Optional<InputFormat> formatOf(Node.Fields settings) {
        Optional<String> key = FormatSections.keyIn(settings);
        return key.isEmpty()
                ? Optional.of(fallback())
                : formats.stream()
                        .filter(format -> format.section().equals(key.get()))
                        .findFirst();
    }

    private InputFormat fallback() {
        return formats.get(formats.size() - 1);
    }
}
