package dev.sluice.cobol;

import dev.sluice.core.convert.StoredField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads sample records by the copybook, to see how well they fit. Of undecided alternatives it takes the best. */
final class TrialReading {
    private static final int EXACT_LENGTH = 12;
    private static final int TEXT_LEFT_OVER = -4;

    /** A redefinition in one record or item, and the fitness of each of its branches there. */
    record Observation(Redefinition choice, SampleRecord record, int at, List<Fitness> branches) {}

    /** Told about what the reading meets, except within branches that are only being tried. */
    interface Observer {
        default void undecided(Observation observation) {}

        default void field(DataItem field, SampleRecord record, int at) {}
    }

    private final Copybook copybook;
    private final RecordFormat format;
    private final Observer observer;
    private final @Nullable Redefinition recordTypes;
    private final Map<DataItem, Long> counts = new HashMap<>();
    private int trying;

    TrialReading(Copybook copybook, RecordFormat format, Observer observer) {
        this.copybook = copybook;
        this.format = format;
        this.observer = observer;
        recordTypes = copybook.recordTypes().orElse(null);
        copybook.counted.forEach(group -> counts.put(group.counter, StoredField.NONE));
    }

    Fitness read(SampleRecord record) {
        Fitness fitness = new Fitness();
        occurrence(copybook.root, record, record.start(), fitness);
        return fitness;
    }

    /** Each step takes and returns the shift: what must be added to an item's offset to give its position. */
    private int item(DataItem item, SampleRecord record, int shift, Fitness fitness) {
        if (item.isCountedText()) {
            return countedText(item, record, shift, fitness);
        } else if (item.times == 0) {
            return occurrence(item, record, shift, fitness);
        }
        int count = count(item, item.times, fitness);
        int next = shift;
        for (int i = 0; i < count; i++) {
            next = occurrence(item, record, next, fitness) + item.size;
        }
        int unused = item.offset + next;
        fitness.skipsData |= format.isPadded() && !record.isBlank(unused, unused + (item.times - count) * item.size);
        next -= (format.isPadded() ? count : item.times) * item.size;
        fitness.reach = Math.max(fitness.reach, item.end() + next);
        return next;
    }

    private int count(DataItem item, int most, Fitness fitness) {
        long count = item.counter == null ? most : counts.getOrDefault(item.counter, StoredField.NONE);
        if (count < 0 || count > most) {
            fitness.refuse(Objects.requireNonNull(item.counter));
            return 0;
        }
        return (int) count;
    }

    private int countedText(DataItem text, SampleRecord record, int shift, Fitness fitness) {
        int length = count(text, text.size, fitness);
        int at = text.offset + shift;
        if (at + length > record.end() && format.kind() != RecordFormat.Kind.LINES) {
            fitness.refuse(text);
        } else {
            fitness.add(text, record.within(record.start(), Math.min(record.end(), at + length)), at);
        }
        fitness.skipsData |= format.isPadded() && !record.isBlank(at + length, at + text.size);
        int next = format.isPadded() ? shift : shift + length - text.size;
        fitness.reach = Math.max(fitness.reach, text.end() + next);
        return next;
    }

    private int occurrence(DataItem item, SampleRecord record, int shift, Fitness fitness) {
        if (item.isField()) {
            field(item, record, item.offset + shift, fitness);
        }
        int next = shift;
        for (DataItem child : item.children) {
            Redefinition choice = copybook.redefinitions.get(child);
            if (choice != null) {
                next = choose(choice, record, next, fitness);
            } else if (child.original == child) {
                next = item(child, record, next, fitness);
            }
        }
        return next;
    }

    private void field(DataItem field, SampleRecord record, int at, Fitness fitness) {
        boolean whole = at + field.size <= record.end();
        fitness.reach = Math.max(fitness.reach, at + field.size);
        if (counts.containsKey(field)) {
            StoredField reader = record.reader(Objects.requireNonNull(FieldTypes.storage(field)));
            counts.put(field, whole ? reader.whole(record.data(), at, at + field.size) : StoredField.NONE);
        }
        if (!whole && !field.isFiller() && format.kind() != RecordFormat.Kind.LINES) {
            fitness.refuse(field);
        } else {
            fitness.add(field, record, at);
        }
        if (whole && trying == 0) {
            observer.field(field, record, at);
        }
    }

    private int choose(Redefinition choice, SampleRecord record, int shift, Fitness fitness) {
        int at = choice.original.offset + shift;
        DataItem branch = choice.kept;
        if (branch == null && choice.selector != null) {
            branch = choice.branchFor(choice.selector.valueIn(record, choice, at))
                    .orElse(null);
        }
        int next = shift;
        if (branch != null) {
            next = item(branch, record, shift, fitness);
        } else {
            List<Fitness> trials = new ArrayList<>();
            Fitness best = null;
            trying++;
            for (DataItem candidate : choice.branches) {
                Fitness trial = new Fitness();
                int after = item(candidate, record, shift, trial);
                judgeEnd(choice, record, candidate.end() + after, choice.end() + after, trial);
                trials.add(trial);
                if (best == null || trial.score > best.score) {
                    best = trial;
                    next = after;
                }
            }
            fitness.add(Objects.requireNonNull(best));
            if (--trying == 0) {
                observer.undecided(new Observation(choice, record, at, trials));
            }
        }
        if (choice != recordTypes) {
            fitness.reach = Math.max(fitness.reach, choice.end() + next);
        }
        return next;
    }

    /** The right branch tends to end where its record does, or to leave only padding after it. */
    private void judgeEnd(Redefinition choice, SampleRecord record, int branchEnd, int areaEnd, Fitness trial) {
        if (format.kind() == RecordFormat.Kind.PREFIXED && choice == recordTypes && branchEnd == record.end()) {
            trial.score += EXACT_LENGTH;
        } else if (format.kind() != RecordFormat.Kind.DERIVED && !record.isBlank(branchEnd, areaEnd)) {
            trial.score += TEXT_LEFT_OVER;
        }
    }
}
