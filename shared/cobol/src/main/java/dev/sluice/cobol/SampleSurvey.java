package dev.sluice.cobol;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Goes through a sample's records to decide the redefinitions, from the outside in, and how numbers are stored. */
final class SampleSurvey implements TrialReading.Observer {
    /** How much of the sample's start is surveyed. Its last records are too, since they may be trailers. */
    static final int MAX_BYTES = 1 << 20;

    private static final int LAST_RECORDS = 8;

    private final Copybook copybook;
    private final RecordFormat format;
    private final List<SampleRecord> records;
    private final Map<Redefinition, List<TrialReading.Observation>> observed = new LinkedHashMap<>();
    private final Set<Redefinition> decided = new HashSet<>();

    final StorageEvidence numbers = new StorageEvidence();

    SampleSurvey(Copybook copybook, SampleFile.Records sample) {
        this.copybook = copybook;
        format = sample.format();
        List<SampleRecord> all = sample.records();
        records = IntStream.range(0, all.size())
                .filter(i -> all.get(i).start() < MAX_BYTES || i >= all.size() - LAST_RECORDS)
                .mapToObj(all::get)
                .toList();
    }

    /** Each round sees the redefinitions within the branches that the round before has decided. */
    void decide() {
        do {
            observed.clear();
            records.forEach(new TrialReading(copybook, format, this)::read);
            observed.forEach((choice, observations) -> new BranchChooser(copybook, choice, observations).decide());
        } while (decided.addAll(observed.keySet()));
    }

    @Override
    public void undecided(TrialReading.Observation observation) {
        if (!decided.contains(observation.choice())) {
            observed.computeIfAbsent(observation.choice(), choice -> new ArrayList<>())
                    .add(observation);
        }
    }

    @Override
    public void field(DataItem field, SampleRecord record, int at) {
        numbers.add(field, record, at);
    }

    /** Whether some line lacks its trailing spaces. */
    boolean hasTrimmedLines() {
        TrialReading reading = new TrialReading(copybook, format, new TrialReading.Observer() {});
        return format.kind() == RecordFormat.Kind.LINES
                && records.stream().anyMatch(record -> reading.read(record).reach > record.end());
    }
}
