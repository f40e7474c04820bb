package dev.sluice.cobol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.InputSpec;
import dev.sluice.core.feed.RowsSpec;
import dev.sluice.core.store.Folder;
import dev.sluice.core.tree.RecordBinder;
import dev.sluice.engine.authoring.FeedText;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.formats.flat.FlatFormat;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A feed made from a COBOL copybook.
 *
 * @param notes what was found or assumed, and what the user must choose; they also head the feed
 */
public record CopybookImport(String name, String yaml, List<String> notes) {
    static final String EXTENSIONS = "cpy|cob|cbl|copy|cobol|cpb|txt";

    /** With a sample of the data, it also finds how records are marked off and which fields tell their types. */
    public static CopybookImport read(Path file, @Nullable Path sample, CopybookOptions given) throws IOException {
        Charset charset = given.charset();
        String name = String.valueOf(file.getFileName())
                .replaceFirst("(?<=.)\\.[^.]*$", "")
                .replaceAll("[^\\w-]", "_");
        List<String> notes = new ArrayList<>();
        Copybook copybook = new Copybook(EntryParser.parse(file, name, notes));

        RecordFormat format =
                RecordFormat.of(RecordFormat.Kind.FIXED, copybook.root.size).withPadding(given.padded());
        StorageEvidence numbers = new StorageEvidence();
        boolean trimmed = false;
        if (sample == null) {
            notes.add(
                    0,
                    "Records are taken to be " + format.description()
                            + " each. If they vary or are lines, import again with --sample.");
        } else {
            SampleFile.Records records = records(file, name, sample, given);
            SampleSurvey survey = new SampleSurvey(copybook, records);
            survey.decide();
            format = records.format();
            numbers = survey.numbers;
            trimmed = survey.hasTrimmedLines();
            notes.add(0, "The sample has records " + format.description() + ".");
        }
        if (given.encoding() == null) {
            notes.add(
                    1,
                    "The encoding is taken to be " + charset.name()
                            + " (US EBCDIC), which is the default and was not detected. For another, import again with --encoding.");
        }
        for (Redefinition choice : copybook.redefinitions.values()) {
            if (choice.kept == null && choice.selector == null) {
                choice.kept = choice.fallback;
            }
        }
        FieldTypes types = numbers.fieldTypes(given, InputSpec.isEbcdic(charset));
        notes.addAll(ImportNotes.of(copybook, types));
        Map<String, Object> fixed = format.settings();
        if (trimmed) {
            fixed.put("shortRows", RowsSpec.ShortRows.PAD);
        }
        Map<String, Object> settings = new LinkedHashMap<>();
        settings.put("fixed", fixed);
        settings.put("encoding", charset.name());
        settings.put("guess", false);
        List<String> heading = Stream.concat(Stream.of("Imported from " + file.getFileName() + "."), notes.stream())
                .toList();
        return new CopybookImport(
                name,
                FeedText.of(heading, RecordBinder.toFields(settings)) + RecordsYaml.of(copybook, format, types),
                notes);
    }

    /** Where a record's length follows from its type, the records are split again once a field is known to tell the types. */
    private static SampleFile.Records records(Path file, String name, Path sample, CopybookOptions given)
            throws IOException {
        Copybook draft = new Copybook(EntryParser.parse(file, name, new ArrayList<>()));
        SampleFile data = new SampleFile(sample, draft, given);
        SampleFile.Records records = data.split();
        if (records.format().kind() != RecordFormat.Kind.DERIVED) {
            return records;
        }
        new SampleSurvey(draft, records).decide();
        List<SampleRecord> again = data.records(records.format());
        return again.isEmpty() ? records : new SampleFile.Records(records.format(), again);
    }

    /** The edits without which the feed cannot be used. */
    public List<String> problems() {
        List<String> questions = Stream.of(Question.values())
                .filter(question -> question.isOpenIn(yaml))
                .map(Question::advice)
                .toList();
        if (!questions.isEmpty()) {
            return questions;
        }
        try {
            new FlatFormat(Feed.parse(name + ".yaml", yaml.getBytes(UTF_8), Folder.EMPTY));
            return List.of();
        } catch (BadFeedException e) {
            return List.of(String.valueOf(e.getMessage()));
        }
    }
}
