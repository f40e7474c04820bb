package dev.sluice.formats.flat.infer;

import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.FeedMerger;
import dev.sluice.core.format.CompiledFormat;
import dev.sluice.core.format.Growth;
import dev.sluice.core.format.Inferred;
import dev.sluice.core.format.InputFormat;
import dev.sluice.core.format.SampleHead;
import dev.sluice.core.format.Samples;
import dev.sluice.core.format.Survey;
import dev.sluice.core.tree.Node;
import dev.sluice.formats.flat.FileHead;
import dev.sluice.formats.flat.FlatFormat;
import dev.sluice.formats.sniff.Sniffer;
import dev.sluice.formats.types.TypeEvidence;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Delimited text, such as CSV. Its dialect and its columns can be inferred. */
public final class DelimitedInput implements InputFormat {
    private static final String SECTION = "delimited";

    /** Enough to show the header. A signature is taken of hundreds of files in a call, so it must be cheap. */
    private static final int SIGNATURE_BYTES = 1 << 12;

    @Override
    public String section() {
        return SECTION;
    }

    @Override
    public boolean needsInference(Feed feed) {
        return feed.spec().leavesTypesOpen() || feed.tree().at(SECTION, "delimiter") == null;
    }

    @Override
    public Inferred infer(Feed feed, Samples samples) throws IOException {
        return FlatInference.infer(feed, samples);
    }

    @Override
    public Optional<Survey.Opener> survey(Feed feed, Samples samples) throws IOException {
        return FlatInference.survey(feed, samples);
    }

    @Override
    public Set<String> signature(Feed feed, Samples file) throws IOException {
        SampleHead head = file.head();
        if (head.text().isBlank()) {
            return Set.of();
        }
        FileHead start = FileHead.of(head, SIGNATURE_BYTES);
        List<String> names = Sniffer.sniffFirst(new FlatFormat(feed), start).names();
        return names.isEmpty()
                ? Set.of(SECTION)
                : names.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
    }

    @Override
    public Node.Fields grow(Growth growth) throws IOException {
        return grow(growth, growth.feed().completedAs(merge(growth.feed().tree(), growth.pin())));
    }

    /** The same, given the feed with its present pin. */
    public Node.Fields grow(Growth growth, Feed complete) throws IOException {
        return FlatGrowth.grow(growth, complete);
    }

    /** The columns of a complete feed whose type the files leave in doubt: they have no value, or one type but for a few stray words. */
    public List<ColumnSpec> doubtfulColumns(Feed complete, Samples samples) throws IOException {
        ColumnEvidence evidence = FlatInference.scan(complete, samples);
        return complete.spec().columns().stream()
                .filter(column -> {
                    TypeEvidence values = evidence.of(column);
                    return values == null
                            || !values.sawValue() && !values.isText()
                            || !values.notes(column.outputName(), complete.spec())
                                    .isEmpty();
                })
                .toList();
    }

    @Override
    public Node.Fields merge(Node.Fields written, Node.Fields inferred) {
        return FeedMerger.of(written, inferred.at(SECTION) == null ? inferred : FeedMerger.marked(inferred));
    }

    @Override
    public CompiledFormat compile(Feed feed) {
        return new SniffedFormat(feed);
    }
}
