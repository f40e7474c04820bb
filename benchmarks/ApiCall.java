import dev.sluice.aws.sqs.ExtendedClientPointers;
import dev.sluice.engine.FeedRef;
import dev.sluice.engine.FileResult;
import dev.sluice.engine.InputFile;
import dev.sluice.engine.Inputs;
import dev.sluice.engine.Lake;
import dev.sluice.engine.RunListener;
import dev.sluice.engine.RunReport;
import dev.sluice.splitter.FileSplitter;
import dev.sluice.staging.DatabaseLoader;
import dev.sluice.staging.Environment;
import dev.sluice.staging.ExtractionOutcome;
import dev.sluice.staging.LoadTarget;
import dev.sluice.staging.MetadataSettings;
import dev.sluice.staging.Stager;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Makes one call of the Java API, as a user's program would: {@code ApiCall LAKE FEED CALL [ARGUMENT]}. An empty FEED is named after
 * the file. It fails if the call does.
 */
public final class ApiCall {
    private ApiCall() {}

    private record Laptop(String lake) implements Environment {
        @Override
        public Optional<String> secret(String name) {
            return Optional.empty();
        }

        @Override
        public boolean showsData() {
            return true;
        }
    }

    public static void main(String[] arguments) throws Exception {
        Lake lake = Lake.open(arguments[0]);
        String name = arguments[1];
        FeedRef feed = name.isEmpty() ? FeedRef.automatic() : FeedRef.load(name);
        String argument = arguments.length > 3 ? arguments[3] : "";
        switch (arguments[2]) {
            case "run" -> require(lake.run(feed, Inputs.of(argument)));
            case "status" -> require(!lake.status().feeds().isEmpty());
            case "rejects" -> {
                try (Writer csv = new OutputStreamWriter(System.out, StandardCharsets.UTF_8)) {
                    require(lake.rejects(feed, csv) > 0);
                }
            }
            case "repair" -> {
                try (InputStream edited = Files.newInputStream(Path.of(argument))) {
                    require(lake.repair(feed, edited, "benchmark").repaired() > 0);
                }
            }
            case "evolve" -> require(!lake.evolve(feed).isEmpty());
            case "apply" -> require(lake.applyEvolution(feed, RunListener.NONE).rebuilt());
            case "compact" -> require(!lake.compact(name, Duration.ofDays(1)).isEmpty());
            case "load" ->
                require(new DatabaseLoader(new Laptop(arguments[0]))
                        .load(feed, new LoadTarget(argument, ""))
                        .failures()
                        .isEmpty());
            case "stage" -> {
                Stager stager = new Stager(new MetadataSettings(argument, "", "", "", ""), new Laptop(arguments[0]));
                List<ExtractionOutcome> outcomes = stager.run(List.of(), Stager.now(), 1, plan -> {});
                require(ExtractionOutcome.worst(outcomes) == ExtractionOutcome.Status.OK);
            }
            case "split" ->
                require(new FileSplitter(lake, null, ExtendedClientPointers.FOLDER)
                        .split(feed, InputFile.at(argument), () -> false)
                        .isPresent());
            case "reset-schema" -> {
                try (Connection database = DriverManager.getConnection(argument);
                        Statement statement = database.createStatement()) {
                    statement.execute("drop schema if exists sluice_benchmark cascade; create schema sluice_benchmark");
                }
            }
            default -> throw new IllegalArgumentException(arguments[2]);
        }
    }

    private static void require(RunReport report) {
        require(report.status() != FileResult.Status.FAILED);
    }

    private static void require(boolean succeeded) {
        if (!succeeded) {
            throw new IllegalStateException("the call failed, or had nothing to do");
        }
    }
}
