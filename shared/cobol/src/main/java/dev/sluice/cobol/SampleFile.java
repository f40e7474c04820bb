package dev.sluice.cobol;

import dev.sluice.core.convert.AsciiEvidence;
import dev.sluice.core.feed.InputSpec;
import dev.sluice.core.feed.PrefixSpec;
import dev.sluice.core.input.Members;
import dev.sluice.core.input.Source;
import dev.sluice.core.input.StoredSource;
import dev.sluice.core.vector.Swar;
import dev.sluice.engine.fault.BadDataException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The start of a data file, split into records in the way that suits the copybook best. */
final class SampleFile {
    private static final int MAX_BYTES = 16 << 20;
    private static final int TRIED_RECORDS = 200;
    private static final int MOST_SLACK = 256;

    /** The sample's records, and how they are marked off. */
    record Records(RecordFormat format, List<SampleRecord> records) {}

    private final Path path;
    private final Copybook copybook;
    private final SampleRecord all;
    private final long size;
    private final @Nullable Boolean padded;

    SampleFile(Path path, Copybook copybook, CopybookOptions given) throws IOException {
        Charset charset = given.charset();
        padded = given.padded();
        this.path = path;
        this.copybook = copybook;
        Content content = Content.of(path);
        size = content.size;
        all = new SampleRecord(
                Arrays.copyOf(content.head, content.head.length + Swar.PADDING),
                0,
                content.head.length,
                charset,
                InputSpec.isEbcdic(charset));
    }

    /** The start and size of a file as a run would read it: decompressed, or the first member of an archive. */
    private record Content(byte[] head, long size) {
        static Content of(Path path) throws IOException {
            Source source = StoredSource.ofFile(path);
            List<Content> found = new ArrayList<>();
            Members.each(source, new InputSpec(null, null, null, List.of(), false, null), member -> {
                member.refuseSheet("mainframe records");
                if (found.isEmpty()) {
                    InputStream stream = member.bytes().stream(0);
                    byte[] head = stream.readNBytes(MAX_BYTES);
                    boolean packed = member.isInArchive() || member.bytes().isSequential();
                    found.add(new Content(
                            head,
                            packed ? head.length + stream.transferTo(OutputStream.nullOutputStream()) : source.size()));
                }
            });
            return found.isEmpty() ? new Content(new byte[0], 0) : found.get(0);
        }
    }

    /**
     * How the first records read in one format.
     *
     * @param valid the share of them whose fields can all be read
     * @param tidy the share with nothing but padding after their fields and in their unused items
     */
    private record Trial(
            Records records,
            double valid,
            double tidy,
            double score,
            @Nullable DataItem culprit) {
        boolean isFair() {
            return valid > 0.5;
        }

        boolean beats(Trial earlier) {
            RecordFormat format = records.format;
            if (earlier.records.format.rdw() != null && earlier.isFair() && format.rdw() == null) {
                // A chain of prefixes is no accident.
                return false;
            } else if (valid != earlier.valid) {
                return valid > earlier.valid;
            }
            return differsInPadding(earlier) && score != earlier.score ? score > earlier.score : tidy > earlier.tidy;
        }

        boolean differsInPadding(Trial earlier) {
            return earlier.records.format.withPadding(true).equals(records.format);
        }

        /** The earlier trial, which this one does not beat. If the two read alike, the padding is not known. */
        Trial lostTo(Trial earlier) {
            return differsInPadding(earlier) && valid == earlier.valid && score == earlier.score && tidy == earlier.tidy
                    ? new Trial(
                            new Records(records.format.withPadding(null), earlier.records.records),
                            valid,
                            tidy,
                            score,
                            culprit)
                    : earlier;
        }
    }

    /** Fails unless most of the first records can be read in some format. */
    Records split() {
        Trial best = null;
        for (RecordFormat format : formats()) {
            List<SampleRecord> records = records(format);
            if (!records.isEmpty()) {
                Trial trial = trial(new Records(format, records));
                best = best == null || trial.beats(best) ? trial : trial.lostTo(best);
            }
        }
        if (best == null || !best.isFair()) {
            throw new BadDataException(path + " does not fit the copybook: "
                    + (best == null
                            ? "its " + size + " bytes are not records of " + copybook.root.size
                                    + " bytes, nor lines, nor records with length prefixes"
                            : "in records " + best.records.format.description() + ", " + best.culprit
                                    + " cannot be read")
                    + ". It was read as " + all.charset() + "; check --encoding, and that it was sent as binary");
        }
        refuseAscii(best.records);
        return best.records;
    }

    private void refuseAscii(Records sample) {
        if (!all.ebcdic()) {
            return;
        }
        AsciiEvidence ascii = new AsciiEvidence(all.charset());
        TrialReading reading = new TrialReading(copybook, sample.format, new TrialReading.Observer() {
            @Override
            public void field(DataItem field, SampleRecord record, int at) {
                if (field.isText() && !field.isFiller()) {
                    ascii.add(record.data(), at, at + field.size);
                }
            }
        });
        sample.records.stream().limit(TRIED_RECORDS).forEach(reading::read);
        if (ascii.isConvincing()) {
            throw new BadDataException(path + " has ASCII in its text fields, and not " + all.charset()
                    + "; give its --encoding, such as windows-1252");
        }
    }

    private Trial trial(Records sample) {
        TrialReading reading = new TrialReading(copybook, sample.format, new TrialReading.Observer() {});
        double count = Math.min(TRIED_RECORDS, sample.records.size());
        Fitness total = new Fitness();
        int valid = 0;
        int tidy = 0;
        for (SampleRecord record : sample.records.subList(0, (int) count)) {
            Fitness fitness = reading.read(record);
            total.add(fitness);
            valid += fitness.invalid == null ? 1 : 0;
            tidy += copybook.counted.isEmpty() || !fitness.skipsData && record.isBlank(fitness.reach, record.end())
                    ? 1
                    : 0;
        }
        return new Trial(sample, valid / count, tidy / count, total.score / count, total.invalid);
    }

    /** In order of preference. */
    private List<RecordFormat> formats() {
        List<RecordFormat> formats = new ArrayList<>();
        for (PrefixSpec rdw : PrefixSpec.all()) {
            PrefixSpec.all()
                    .forEach(bdw -> formats.add(new RecordFormat(RecordFormat.Kind.PREFIXED, 0, rdw, bdw, null)));
        }
        PrefixSpec.all().forEach(rdw -> formats.add(new RecordFormat(RecordFormat.Kind.PREFIXED, 0, rdw, null, null)));
        formats.add(RecordFormat.of(RecordFormat.Kind.LINES, 0));
        formats.add(RecordFormat.of(RecordFormat.Kind.FIXED, copybook.root.size));
        formats.add(RecordFormat.of(RecordFormat.Kind.DERIVED, 0));
        for (int slack = 1; slack <= MOST_SLACK; slack++) {
            formats.add(RecordFormat.of(RecordFormat.Kind.FIXED, copybook.root.size + slack));
        }
        List<Boolean> paddings =
                padded != null ? List.of(padded) : copybook.hasMovingFields() ? List.of(false, true) : List.of(false);
        return formats.stream()
                .flatMap(format -> paddings.stream().map(format::withPadding))
                .toList();
    }

    /** None if the sample is not in this format. */
    List<SampleRecord> records(RecordFormat format) {
        List<SampleRecord> records = new ArrayList<>();
        boolean fits = switch (format.kind()) {
            case PREFIXED -> addPrefixed(format, records);
            case LINES -> addLines(records);
            case FIXED -> addFixed(format.length(), records);
            case DERIVED -> addDerived(format, records);
        };
        return fits ? records : List.of();
    }

    private boolean isCutShort() {
        return size > all.end();
    }

    private boolean addPrefixed(RecordFormat format, List<SampleRecord> records) {
        PrefixSpec rdw = Objects.requireNonNull(format.rdw());
        if (format.bdw() == null) {
            return addChain(rdw, false, all, isCutShort(), records);
        }
        List<SampleRecord> blocks = new ArrayList<>();
        return addChain(format.bdw(), true, all, isCutShort(), blocks)
                && blocks.stream().allMatch(block -> addChain(rdw, false, block, false, records));
    }

    private static boolean addChain(
            PrefixSpec form, boolean blocks, SampleRecord range, boolean cutShort, List<SampleRecord> found) {
        int at = range.start();
        int empty = 0;
        while (at + form.size() <= range.end()) {
            int length = blocks ? form.blockLength(range.data(), at) : form.contentLength(range.data(), at);
            // A record may be empty, but a run of zeros is no chain.
            empty = length == 0 ? empty + 1 : 0;
            if (length < 0 || empty > 1 || length == 0 && at == range.start()) {
                return false;
            } else if (at + form.size() + (long) length > range.end()) {
                break;
            }
            at += form.size() + length;
            if (length > 0) {
                found.add(range.within(at - length, at));
            }
        }
        return at == range.end() || cutShort && form.size() == Integer.BYTES;
    }

    /** Packed and binary fields can hold any byte, so lines that are cut by one would not be as long as the copybook says. */
    private boolean addLines(List<SampleRecord> records) {
        byte[] data = all.data();
        int start = 0;
        for (int at = 0; at < all.end(); at++) {
            if (all.ebcdic() ? data[at] == 0x15 || data[at] == 0x25 : data[at] == '\n') {
                int end = at > start && data[at - 1] == '\r' ? at - 1 : at;
                if (end > start) {
                    records.add(all.within(start, end));
                }
                start = at + 1;
            }
        }
        if (start > 0 && all.end() - start > 1 && !isCutShort()) {
            records.add(all.within(start, all.end()));
        }
        boolean text = copybook.root.all().allMatch(item -> item.usage == Usage.DISPLAY);
        return records.stream()
                .allMatch(line -> text
                        ? line.isBlank(line.start() + copybook.root.size, line.end())
                        : line.end() - line.start() == copybook.root.size);
    }

    /** Records may be longer than the copybook, if only padding follows it. */
    private boolean addFixed(int length, List<SampleRecord> records) {
        for (int at = 0; size % length == 0 && at + length <= all.end(); at += length) {
            if (!all.isBlank(at + copybook.root.size, at + length)) {
                return false;
            }
            records.add(all.within(at, at + length));
        }
        return true;
    }

    private boolean addDerived(RecordFormat format, List<SampleRecord> records) {
        if (copybook.counted.isEmpty() && copybook.recordTypes().isEmpty()) {
            return false;
        }
        TrialReading reading = new TrialReading(copybook, format, new TrialReading.Observer() {});
        int invalid = 0;
        for (int at = 0; at < all.end() && at < SampleSurvey.MAX_BYTES; ) {
            Fitness fitness = reading.read(all.within(at, all.end()));
            invalid += fitness.invalid == null ? 0 : 1;
            if (fitness.reach <= at || fitness.reach > all.end() || invalid > TRIED_RECORDS) {
                return false;
            }
            records.add(all.within(at, fitness.reach));
            at = fitness.reach;
        }
        return true;
    }
}
