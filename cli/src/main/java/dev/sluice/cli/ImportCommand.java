package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.cobol.CopybookImport;
import dev.sluice.cobol.CopybookOptions;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.fault.Phrases;
import dev.sluice.ssis.FeedDraft;
import dev.sluice.ssis.SsisImport;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write feeds from COBOL copybooks, or from the sources in SSIS packages.",
        footer = {
            "  sluice import ACCOUNT.cpy --sample accounts.dat --out feeds",
            "  sluice import LoadOrders.dtsx --out feeds",
            "  sluice import Customers.conmgr --out feeds"
        })
final class ImportCommand extends Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "A copybook; a .dtsx file from SSIS 2012 or later, with its XSDs and .conmgr files beside it; or a .conmgr file.")
    private List<Path> sources = List.of();

    @Option(
            names = "--sample",
            paramLabel = "DATA",
            description = "A data file for the copybook, to find its record lengths and types.")
    private @Nullable Path sample;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The encoding of the copybook's data. Default: IBM037.")
    private @Nullable Charset encoding;

    @Option(
            names = "--floats",
            paramLabel = "ibm|ieee",
            description = "How the data stores COMP-1 and COMP-2. Default: what the sample proves.")
    private CopybookOptions.@Nullable FloatForm floats;

    @Option(
            names = "--big-endian",
            paramLabel = "all|comp|none",
            description =
                    "Which binary fields are big-endian; comp is COMP and COMP-4 alone. Default: what the sample proves, or else all in EBCDIC.")
    private CopybookOptions.@Nullable BigEndianFields bigEndian;

    @Option(
            names = "--padded",
            arity = "1",
            paramLabel = "true|false",
            description =
                    "Whether unused items of an OCCURS DEPENDING ON keep their space. Default: what the sample proves.")
    private @Nullable Boolean padded;

    @Option(names = "--out", paramLabel = "DIR", description = "The folder for the feeds. Default: feeds.")
    private Path out = Path.of("feeds");

    @Option(names = "--force", description = "Replace files that are already there.")
    private boolean force;

    @Override
    Exit execute() throws IOException {
        List<Path> packages = new ArrayList<>();
        List<Path> copybooks = new ArrayList<>();
        for (Path source : sources) {
            (isPackage(source) ? packages : copybooks).add(source);
        }
        if (sample != null && copybooks.size() != 1
                || copybooks.isEmpty()
                        && Stream.of(encoding, floats, bigEndian, padded).anyMatch(Objects::nonNull)) {
            throw new BadFeedException(
                    "--encoding, --floats, --big-endian and --padded are for copybooks, and --sample is for a single one");
        }
        NewFiles files = new NewFiles(out);
        List<String> report = new ArrayList<>();
        for (Path copybook : copybooks) {
            addCopybook(copybook, files, report);
        }
        addPackages(packages, files, report);
        files.write(force);
        report.forEach(line -> terminal().show(Phrases.visible(line)));
        return Exit.OK;
    }

    /** Copybooks go by many names, so the files of SSIS are recognised: by their names, or by being XML. */
    private static boolean isPackage(Path file) throws IOException {
        if (file.toString().matches("(?is).*\\.(dtsx|conmgr|ispac|xml)") || Files.isDirectory(file)) {
            return true;
        }
        try (InputStream content = Files.newInputStream(file)) {
            return new String(content.readNBytes(4), ISO_8859_1).contains("<");
        }
    }

    private void addCopybook(Path copybook, NewFiles files, List<String> report) throws IOException {
        CopybookImport imported =
                CopybookImport.read(copybook, sample, new CopybookOptions(encoding, floats, bigEndian, padded));
        Path feed = files.add(imported.name() + ".yaml", imported.yaml().getBytes(UTF_8));
        report.add("Wrote " + feed + " from " + copybook);
        advise(imported.notes(), imported.problems(), sample, feed, report);
    }

    private static void addPackages(List<Path> packages, NewFiles files, List<String> report) throws IOException {
        List<SsisImport> imports = SsisImport.read(packages);
        for (int i = 0; i < packages.size(); i++) {
            Path file = packages.get(i);
            SsisImport imported = imports.get(i);
            if (imported.feeds().isEmpty()) {
                report.add(file + " has no Flat File Source or XML Source, so it gives no feed.");
            }
            for (FeedDraft draft : imported.feeds()) {
                add(draft, file, files, report);
            }
            if (!imported.leftOut().isEmpty()) {
                report.add("Not carried over from " + file + ":");
                imported.leftOut().forEach(line -> report.add("  " + line));
            }
        }
    }

    private static void add(FeedDraft draft, Path source, NewFiles files, List<String> report) throws IOException {
        Path feed = files.add(draft.name() + ".yaml", draft.yaml());
        report.add("Wrote " + feed + " from " + draft.origin());
        for (Map.Entry<String, Path> copied : draft.files().entrySet()) {
            report.add("  Copied " + files.add(copied.getKey(), Files.readAllBytes(copied.getValue())));
        }
        advise(draft.notes(), draft.problem().stream().toList(), source.resolveSibling(draft.dataFile()), feed, report);
        draft.loadCommands().forEach(command -> report.add("  Then: " + command));
    }

    private static void advise(
            List<String> notes, List<String> problems, @Nullable Path data, Path feed, List<String> report) {
        notes.forEach(note -> report.add("  " + note));
        problems.forEach(edit -> report.add("  It needs an edit: " + edit));
        report.add("  Next: sluice run "
                + (data != null && Files.isRegularFile(data) ? Phrases.quoted(data.toString()) : "FILE") + " --feed "
                + Phrases.quoted(feed.toString()));
    }
}
