package dev.sluice.engine.write;

import dev.sluice.core.commit.DataFile;
import dev.sluice.core.concurrent.Workers;
import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.output.TableSink;
import dev.sluice.core.output.TableSinks;
import dev.sluice.core.piece.Tuning;
import dev.sluice.core.store.StagedObject;
import dev.sluice.core.store.StagingArea;
import dev.sluice.core.store.Store;
import dev.sluice.core.vector.Batch;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.engine.usage.UsageObserver;
import dev.sluice.formats.OutputFormats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The prepare step: encodes tables and rejects into staged objects. Nothing stays staged if it fails. */
public final class StagingWriter implements BatchSink {
    private final Dataset dataset;
    private final TableSinks sinks;
    private final ConstantColumns constants;

    private final List<Output> outputs = new ArrayList<>();

    private static final class Output {
        final TableSink<?> table;
        final TableSink<?> errors;
        final List<Reject> firstRejects = new ArrayList<>();
        final @Nullable UsageObserver usage;
        long written;

        Output(TableSink<?> table, TableSink<?> errors, @Nullable UsageObserver usage) {
            this.usage = usage;
            this.table = table;
            this.errors = errors;
        }
    }

    private StagingWriter(Dataset dataset, OutputKeys destination, TableSinks sinks) {
        this.dataset = dataset;
        this.sinks = sinks;
        this.constants = new ConstantColumns(dataset, destination);
        // An empty object shows a plain table's columns. An Iceberg table has them in its metadata.
        boolean always = dataset.tables().size() == 1
                && destination.label().isEmpty()
                && !dataset.output().isIceberg();

        for (Dataset.Table table : dataset.tables()) {
            String tableFolder = dataset.tableFolder(table.name());
            String errorFolder = dataset.errorFolder(table.name());
            outputs.add(new Output(
                    sinks.open(
                            constants.fields(table),
                            always && !table.fields().isEmpty() ? TableSinks.Kind.ONLY_TABLE : TableSinks.Kind.TABLE,
                            part -> destination.stem(tableFolder, part)),
                    sinks.open(
                            destination.numbered(errorFolder, table.errorFields()),
                            TableSinks.Kind.ERRORS,
                            part -> destination.stem(errorFolder, part)),
                    table.link() == null ? null : new UsageObserver(table.link(), table.fields())));
        }
    }

    public static StagedResult run(Store lake, Dataset dataset, OutputKeys destination, Tuning tuning, RowProducer rows)
            throws IOException {
        return run(lake, destination.in(lake), dataset, destination, tuning, rows);
    }

    /** The same, with the objects staged in a given area. */
    public static StagedResult run(
            Store lake, StagingArea area, Dataset dataset, OutputKeys destination, Tuning tuning, RowProducer rows)
            throws IOException {
        try (AsyncStagingArea stage = new AsyncStagingArea(lake, area);
                Workers workers = tuning.workers();
                TableSinks sinks =
                        new TableSinks(stage, OutputFormats.of(dataset.output()), workers, tuning.budgetBytes())) {
            StagingWriter writer = new StagingWriter(dataset, destination, sinks);
            Counters counters = rows.writeTo(writer, workers);
            sinks.finish();
            return writer.result(stage.handOver(), counters);
        }
    }

    @Override
    public void rows(int table, Batch batch) throws IOException {
        Output output = outputs.get(table);
        output.written += batch.rows();
        if (output.usage != null) {
            output.usage.add(batch);
        }
        if (!dataset.tables().get(table).fields().isEmpty()) {
            sinks.add(output.table, constants.addTo(batch));
        }
    }

    @Override
    public void rejects(int table, Batch batch) throws IOException {
        Output output = outputs.get(table);
        int wanted = StagedResult.QUOTED_REJECTS - output.firstRejects.size();
        if (wanted > 0) {
            output.firstRejects.addAll(Reject.first(wanted, dataset.tables().get(table), batch));
        }
        sinks.add(output.errors, batch);
    }

    private StagedResult result(Map<String, StagedObject> staged, Counters counters) {
        Map<String, StagedResult.Table> tables = new LinkedHashMap<>();
        for (int i = 0; i < outputs.size(); i++) {
            Output output = outputs.get(i);
            tables.put(
                    dataset.tables().get(i).name(),
                    new StagedResult.Table(
                            output.written,
                            output.errors.rows(),
                            uploaded(output.table, staged),
                            uploaded(output.errors, staged),
                            output.firstRejects,
                            output.usage == null ? null : output.usage.usage().orElse(null)));
        }
        return StagedResult.of(tables, counters);
    }

    /** A sink's files, with the placeholders of {@link AsyncStagingArea} replaced by the finished uploads. */
    private static List<DataFile> uploaded(TableSink<?> sink, Map<String, StagedObject> staged) {
        return sink.files().stream()
                .map(file -> new DataFile(Objects.requireNonNull(staged.get(file.key())), file.rows(), file.bounds()))
                .toList();
    }
}
