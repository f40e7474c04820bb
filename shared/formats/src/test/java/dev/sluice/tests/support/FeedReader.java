package dev.sluice.tests.support;

import dev.sluice.core.concurrent.Workers;
import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.PieceOutput;
import dev.sluice.core.convert.TableConverter;
import dev.sluice.core.convert.TwoDigitYears;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.format.CompiledFormat;
import dev.sluice.core.input.Member;
import dev.sluice.core.input.Members;
import dev.sluice.core.input.Source;
import dev.sluice.core.piece.PieceReader;
import dev.sluice.core.piece.Pieces;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.store.Folder;
import dev.sluice.core.vector.ArrayPool;
import dev.sluice.engine.fault.DetailLog;
import dev.sluice.formats.InputFormats;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads files into batches with a complete feed. Unlike the engine, it adds no columns from a file's key.
 *
 * @param files what the format asked the feed's folder for
 */
public record FeedReader(
        Feed feed, CompiledFormat format, List<TableConverter> converters, Map<String, Optional<byte[]>> files) {
    public static FeedReader of(Feed feed) throws IOException {
        Map<String, Optional<byte[]>> files = new HashMap<>();
        Folder recording = path -> {
            files.put(path, feed.folder().read(path));
            return files.get(path);
        };
        CompiledFormat format = InputFormats.standard(DetailLog.OFF)
                .compile(new Feed(
                        feed.name(), feed.tree(), feed.spec(), Folder.of(recording, feed.folder()::schemasIn)));
        return new FeedReader(
                feed,
                format,
                format.tables().stream()
                        .map(draft -> new TableConverter(TablePlan.of(feed.spec(), draft, List.of())))
                        .toList(),
                files);
    }

    public List<TablePlan> tables() {
        return converters.stream().map(TableConverter::plan).toList();
    }

    public Counters read(Source source, BatchSink sink, Workers workers, int pieceBytes) throws IOException {
        Counters counters = new Counters();
        Counters members = new Counters();
        Members.each(source, feed.spec().input(), member -> members.add(read(member, sink, workers, pieceBytes)))
                .forEach(counters::decide);
        counters.add(members);
        return counters;
    }

    private Counters read(Member member, BatchSink sink, Workers workers, int pieceBytes) throws IOException {
        Counters counters = new Counters();
        try (PieceReader reader = format.open(member)) {
            Map<String, String> constants = new HashMap<>(reader.constants());
            constants.put(Names.SOURCE, member.address());
            List<TableConverter> tables = reader.converters(
                    TwoDigitYears.limit(converters, member.source().modifiedAt()));
            PieceOutput joined = new PieceOutput(tables, constants, ArrayPool.NONE);
            new Pieces(reader, linesBefore -> new PieceOutput(tables, constants, workers.pool()), workers, pieceBytes)
                    .read(reader.start(), reader.linesBefore(), Long.MAX_VALUE, (piece, output, linesBefore) -> {
                        if (piece.boundaryState() != null) {
                            reader.join(piece.boundaryState(), linesBefore, joined);
                            joined.drainTo(sink, 0);
                        }
                        output.drainTo(sink, linesBefore);
                        counters.add(output.counters());
                        return true;
                    });
            reader.finish(joined);
            joined.drainTo(sink, 0);
            counters.add(joined.counters());
            reader.report(counters);
        }
        return counters;
    }
}
