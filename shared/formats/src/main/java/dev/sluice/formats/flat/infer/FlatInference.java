package dev.sluice.formats.flat.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.concurrent.Workers;
import dev.sluice.core.convert.Decision;
import dev.sluice.core.feed.ColumnSpec;
import dev.sluice.core.feed.DelimitedSpec;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.FeedMerger;
import dev.sluice.core.feed.RowsSpec;
import dev.sluice.core.format.CompiledFormat;
import dev.sluice.core.format.InconclusiveException;
import dev.sluice.core.format.Inferred;
import dev.sluice.core.format.SampleHead;
import dev.sluice.core.format.Samples;
import dev.sluice.core.format.Survey;
import dev.sluice.core.input.Member;
import dev.sluice.core.input.Members;
import dev.sluice.core.input.Source;
import dev.sluice.core.piece.PieceReader;
import dev.sluice.core.piece.Pieces;
import dev.sluice.core.tree.Node;
import dev.sluice.core.tree.RecordBinder;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import dev.sluice.formats.flat.FileHead;
import dev.sluice.formats.flat.FlatFormat;
import dev.sluice.formats.flat.FlatScan;
import dev.sluice.formats.flat.ObservingReader;
import dev.sluice.formats.sniff.EscapeRule;
import dev.sluice.formats.sniff.Sniffer;
import dev.sluice.formats.types.Conventions;
import dev.sluice.formats.types.TypeEvidence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Infers a delimited feed: its dialect by sniffing the first file, and its types from all rows. */
final class FlatInference {
    private static final String DELIMITED = "delimited";

    private final Feed feed;
    private final Samples samples;
    private final Map<String, Object> dialect;

    private final List<Scanned> scanned = new ArrayList<>();
    private boolean whole = true;
    private @Nullable FileHead start;

    private final List<String> firstNames;
    private Set<String> seenNames = new LinkedHashSet<>();

    /** @param optional the fields that are no columns if they are outermost and no row uses them */
    private record Scanned(Source source, List<String> fields, BitSet optional, boolean sheet, RowEvidence evidence) {
        List<String> names() {
            return fields.subList(firstField(), endField());
        }

        int firstField() {
            int end = endField();
            int first = end < fields.size() && end > 1 && isFrame(0) ? 1 : 0;
            // A table may start in any column of its sheet.
            while (sheet && first < end - 1 && isFrame(first)) {
                first++;
            }
            return first;
        }

        private int endField() {
            int end = fields.size();
            while (end > 1 && isFrame(end - 1)) {
                end--;
            }
            return end;
        }

        private boolean isFrame(int field) {
            return optional.get(field) && evidence.isUnused(field);
        }
    }

    private FlatInference(Feed feed, Sniffer.FirstFile first, Samples samples) {
        this.feed = feed;
        this.samples = samples;
        firstNames = first.names();
        dialect = new LinkedHashMap<>(first.settings());
        if (feed.tree().at(DELIMITED) instanceof Node.Fields written) {
            dialect.putAll(written.values());
        }
    }

    /** What files show of their columns, when they are read as a complete feed reads them. */
    static ColumnEvidence scan(Feed complete, Samples samples) throws IOException {
        FlatInference inference = new FlatInference(complete, new Sniffer.FirstFile(Map.of(), List.of()), samples);
        inference.scan();
        return inference.evidence();
    }

    static Inferred infer(Feed feed, Samples samples) throws IOException {
        FlatInference inference = new FlatInference(feed, sniffFirst(feed, samples), samples);
        if (!feed.spec().flat().records().isEmpty()) {
            return inference.result(List.of(), List.of());
        } else if (!feed.spec().leavesTypesOpen()) {
            inference.findEscape();
            return inference.result(List.of(), List.of());
        }
        inference.scan();
        if (inference.findEscape()) {
            inference.scan();
        }
        return inference.result();
    }

    static Optional<Survey.Opener> survey(Feed feed, Samples samples) throws IOException {
        if (!feed.spec().flat().records().isEmpty() || !feed.spec().leavesTypesOpen()) {
            return Optional.empty();
        }
        Sniffer.FirstFile first = sniffFirst(feed, samples);
        return Optional.of(member -> new FlatInference(feed, first, samples).survey(member));
    }

    private Survey survey(Member member) throws IOException {
        FlatFormat format = format();
        FileHead head = format.head(member);
        ObservingReader<RowEvidence> scanner = open(samples.sources().get(0), format, member, head);
        if (head.hasHugeRows()) {
            throw new InconclusiveException("a small heap could not hold the samples of two readers");
        }
        return new Survey() {
            @Override
            public PieceReader scanner() {
                return scanner;
            }

            @Override
            public boolean canSkip() {
                return !scanner.bytes().isSequential();
            }

            @Override
            public PieceReader converter(CompiledFormat guess) throws IOException {
                return ((SniffedFormat) guess).open(head, scanner);
            }

            @Override
            public Inferred conclude() throws IOException {
                if (findEscape()) {
                    throw new InconclusiveException("the rows were split without their escape character");
                }
                return result();
            }
        };
    }

    private static Sniffer.FirstFile sniffFirst(Feed feed, Samples samples) throws IOException {
        SampleHead head = samples.head();
        if (head.text().isBlank()
                && feed.spec().columns().isEmpty()
                && feed.spec().flat().records().isEmpty()) {
            throw new BadDataException("the file is empty, so there are no columns to infer; check that it is complete")
                    .in(head.address());
        }
        try {
            if (feed.spec().input().charset() == null) {
                refuseEbcdic(head);
            }
            return Sniffer.sniffFirst(new FlatFormat(feed), FileHead.of(head, head.bytes().length));
        } catch (BadDataException e) {
            throw e.in(head.address());
        }
    }

    /** Such a file is no UTF-8, but the sniffer would ask about its header first. EBCDIC's space is ASCII's @. */
    private static void refuseEbcdic(SampleHead head) {
        String text = head.text();
        if (count(text, '\uFFFD') > text.length() / 20 && count(text, '@') > count(text, ' ') + count(text, '\n')) {
            throw new BadDataException(
                    ErrorCode.WRONG_ENCODING,
                    "this looks like EBCDIC; make a feed from its copybook with 'sluice import', or set 'encoding' to the file's own, such as IBM037");
        }
    }

    private static long count(String text, char wanted) {
        return text.chars().filter(found -> found == wanted).count();
    }

    private DelimitedSpec settled() {
        return RecordBinder.bind(RecordBinder.toFields(dialect), DelimitedSpec.class);
    }

    private boolean findEscape() throws IOException {
        if (start == null) {
            start = FileHead.of(samples.head(), samples.head().bytes().length);
        }
        List<String> escaped = scanned.stream()
                .flatMap(file -> file.evidence.escaped().stream())
                .toList();
        Map<String, Object> found = EscapeRule.settings(settled(), start, escaped);
        found.forEach(dialect::putIfAbsent);
        return !found.isEmpty();
    }

    private FlatFormat format() {
        return new FlatFormat(feed.completedAs(FeedMerger.of(feed.tree(), tree(dialect, List.of()))));
    }

    private void scan() throws IOException {
        scanned.clear();
        FlatFormat format = format();
        try (Workers workers = new Workers(samples.tuning().threads())) {
            for (Source sample : samples.all()) {
                Members.each(sample, feed.spec().input(), member -> {
                    if (!SheetChoice.takes(format, member)) {
                        return;
                    }
                    try (PieceReader reader = open(sample, format, member, format.head(member))) {
                        whole &= Pieces.scan(reader, workers, samples.tuning().pieceBytes(), samples.byteLimit(sample))
                                == null;
                    }
                });
            }
        }
    }

    /** A later file may have another delimiter or title, so it is sniffed as a run would, by the names seen so far. */
    private FlatScan sniff(FlatFormat format, Member member, FileHead head) throws IOException {
        if (scanned.isEmpty()) {
            seenNames = new LinkedHashSet<>(firstNames);
        } else {
            seenNames.addAll(scanned.get(scanned.size() - 1).names());
        }
        List<ColumnSpec> seen = seenNames.stream()
                .map(name -> RecordBinder.bind(RecordBinder.toFields(Map.of("name", name)), ColumnSpec.class))
                .toList();
        return new FlatScan(
                format,
                member,
                head,
                Sniffer.sniffForTypes(format, head, format.columns().isEmpty() ? seen : format.columns()));
    }

    /** A reader whose rows become evidence. */
    private ObservingReader<RowEvidence> open(Source sample, FlatFormat format, Member member, FileHead head)
            throws IOException {
        FlatScan scan = sniff(format, member, head);
        List<String> names = scan.names(0);
        TypeEvidence common = TypeEvidence.flat(feed.spec().spelling());
        List<TypeEvidence> blank = new ArrayList<>();
        for (String name : names) {
            blank.add(feed.spec().columns().stream()
                    .filter(column -> column.sourceNames().contains(name))
                    .findFirst()
                    .map(column ->
                            TypeEvidence.flat(column.spelling().over(feed.spec().spelling())))
                    .orElse(common));
        }
        List<byte[]> header = names.stream().map(name -> name.getBytes(UTF_8)).toList();
        RowEvidence all = new RowEvidence(blank, header, scan.isSheet());
        // Only a header can show that an empty outer field is no column, and longRows takes the last for a surplus.
        RowsSpec rows = settled().rows();
        boolean framed =
                feed.spec().columns().isEmpty() && rows.longRows() == null && Boolean.TRUE.equals(rows.header());
        BitSet unnamed = new BitSet();
        IntStream.range(0, names.size()).forEach(field -> unnamed.set(field, framed && !scan.isNamed(field)));
        scanned.add(new Scanned(sample, names, unnamed, scan.isSheet(), all));
        return scan.reader(all::forPiece, all::merge);
    }

    private ColumnEvidence evidence() {
        ColumnEvidence all = new ColumnEvidence(
                String.valueOf(settled().delimiter()).startsWith(";") ? Conventions.SEMICOLONS : Conventions.NONE);
        for (Scanned file : scanned) {
            int first = file.firstField();
            IntFunction<TypeEvidence> fields = i -> file.evidence.column(first + i);
            if (samples.isPeer(file.source)) {
                all.addPeer(file.source.address(), file.names(), fields);
            } else {
                all.add(file.names(), fields);
            }
        }
        return all;
    }

    private Inferred result() {
        ColumnEvidence columns = evidence();
        return result(columns.settings(), columns.notes(feed.spec()));
    }

    /** The result leaves out what the feed says itself, so that the feed can later stop saying it. */
    private Inferred result(List<Map<String, Object>> found, List<Decision> notes) {
        Map<String, Object> inferred = new LinkedHashMap<>(dialect);
        inferred.values().removeIf(Node.class::isInstance);
        return new Inferred(tree(inferred, found), whole, notes);
    }

    private static Node.Fields tree(Map<String, Object> dialect, List<? extends Map<String, ?>> columns) {
        Map<String, Object> tree = new LinkedHashMap<>(Map.of(DELIMITED, dialect));
        if (!columns.isEmpty()) {
            tree.put("columns", columns);
        }
        return RecordBinder.toFields(tree);
    }
}
