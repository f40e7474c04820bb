package dev.sluice.cobol;

import dev.sluice.core.feed.ValueFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for the field whose values sort a sample's records into the branches of a redefinition. */
final class BranchChooser {
    private static final int MAX_WIDTH = 16;
    private static final int MAX_VALUES = 64;

    /** What each further value costs a field, so that one with a value for every record does not win. */
    private static final int COST_OF_VALUE = 3;

    private static final int NAMED_BY_CONDITION = 5;
    private static final int CLEAR_LEAD = 6;

    private final Copybook copybook;
    private final Redefinition choice;
    private final List<TrialReading.Observation> observations;

    /** A field, the branch for each value that has a clear one, and how well that reads the sample. */
    private record Candidate(Selector selector, Map<String, DataItem> branches, int values, double merit) {}

    BranchChooser(Copybook copybook, Redefinition choice, List<TrialReading.Observation> observations) {
        this.copybook = copybook;
        this.choice = choice;
        this.observations = observations;
    }

    void decide() {
        Optional<Candidate> best = selectors()
                .flatMap(selector -> judge(selector).stream())
                .reduce((one, other) -> other.merit > one.merit ? other : one);
        long used = best.map(
                        found -> found.branches.values().stream().distinct().count())
                .orElse(0L);
        boolean viewFits = choice.view != null && alwaysFits(choice.view);
        if (viewFits && (used < 2 || choice.viewIsSafe)) {
            choice.kept = choice.view;
        } else if (used < 2 && choice.fallback != null) {
            choice.kept = choice.fallback;
        } else if (used > 1 || used == 1 && isConvincingAlone(best.get().selector)) {
            Candidate found = best.get();
            choice.selector = found.selector;
            choice.incomplete = found.branches.size() < found.values;
            found.branches.forEach((value, branch) -> choice.values
                    .computeIfAbsent(branch, any -> new ArrayList<>())
                    .add(value));
        }
    }

    /** A sample with one branch proves nothing about a field, so only its name can speak for it. */
    private boolean isConvincingAlone(Selector selector) {
        return selector.hasTellingName()
                && copybook.around(choice.original).noneMatch(outer -> selector.equals(outer.selector));
    }

    private boolean alwaysFits(DataItem branch) {
        int index = choice.branches.indexOf(branch);
        return observations.stream()
                .map(seen -> seen.branches().get(index))
                .allMatch(fitness -> fitness.invalid == null && (choice.viewIsSafe || fitness.score >= 0));
    }

    /** Short fields at a fixed place, outside the redefinition or inside it, as in records that each start with their type. */
    private Stream<Selector> selectors() {
        Set<List<Object>> places = new HashSet<>();
        return copybook.root
                .all()
                .filter(field -> field.isField()
                        && field.times == 0
                        && field.counter == null
                        && field.size <= MAX_WIDTH
                        && isVisible(field))
                .flatMap(this::readings)
                .sorted(Comparator.comparing(selector -> !selector.hasTellingName()))
                .filter(selector -> places.add(
                        List.of(selector.field().offset, selector.field().size, String.valueOf(selector.storage()))));
    }

    private Stream<Selector> readings(DataItem field) {
        if (field.isText()) {
            Selector text = new Selector(field, null);
            return field.size > 2 || field.repeatedGroup() != choice.original.repeatedGroup()
                    ? Stream.of(text)
                    : Stream.of(text, new Selector(field, ValueFormat.Storage.UNSIGNED_BINARY));
        }
        ValueFormat.Storage storage = FieldTypes.storage(field);
        return storage == null || Objects.requireNonNull(field.picture).scale() != 0
                ? Stream.empty()
                : Stream.of(new Selector(field, storage));
    }

    private boolean isVisible(DataItem field) {
        boolean sameItem = field.repeatedGroup() == choice.original.repeatedGroup();
        if (!sameItem && (field.repeatedGroup() != copybook.root || field.isFiller())
                || copybook.moves(field) && !(sameItem && field.repeatedGroup() != copybook.root)) {
            return false;
        }
        return field.lineage().allMatch(item -> {
            Redefinition other = copybook.redefinitions.get(item.original);
            return other == null || other == choice || other.kept == item || choice.original.isWithin(item);
        });
    }

    private Optional<Candidate> judge(Selector selector) {
        Map<String, List<TrialReading.Observation>> byValue = new TreeMap<>();
        for (TrialReading.Observation seen : observations) {
            String value = selector.valueIn(seen.record(), choice, seen.at());
            if (value == null || byValue.size() > MAX_VALUES) {
                return Optional.empty();
            }
            byValue.computeIfAbsent(value, any -> new ArrayList<>()).add(seen);
        }
        boolean likely = selector.hasTellingName() || !selector.field().values.isEmpty();
        if (!likely && selector.field().offset > 0 && 2 * byValue.size() > observations.size()) {
            return Optional.empty();
        }
        Map<String, DataItem> branches = new LinkedHashMap<>();
        double merit = (likely ? COST_OF_VALUE : 0) - COST_OF_VALUE * byValue.size();
        for (Map.Entry<String, List<TrialReading.Observation>> group : byValue.entrySet()) {
            List<TrialReading.Observation> seen = group.getValue();
            double[] scores = IntStream.range(0, choice.branches.size())
                    .mapToDouble(i ->
                            meanScore(seen, i) + (isNamedFor(i, selector, group.getKey()) ? NAMED_BY_CONDITION : 0))
                    .toArray();
            int best = IntStream.range(0, scores.length)
                    .reduce((one, other) -> scores[other] > scores[one] ? other : one)
                    .orElseThrow();
            merit += scores[best] * seen.size();
            long misread = seen.stream().filter(one -> isMisread(one, best)).count();
            if (10 * misread <= seen.size()
                    && Arrays.stream(scores)
                                    .filter(score -> score > scores[best] - 1)
                                    .count()
                            == 1) {
                branches.put(group.getKey(), choice.branches.get(best));
            }
        }
        return Optional.of(new Candidate(selector, branches, byValue.size(), merit));
    }

    private static boolean isMisread(TrialReading.Observation seen, int branch) {
        Fitness own = seen.branches().get(branch);
        return own.invalid != null || seen.branches().stream().anyMatch(other -> other.score >= own.score + CLEAR_LEAD);
    }

    private static double meanScore(List<TrialReading.Observation> seen, int branch) {
        return seen.stream()
                .mapToInt(one -> one.branches().get(branch).score)
                .average()
                .orElse(0);
    }

    /** Whether a level-88 condition with this value names the branch. */
    private boolean isNamedFor(int branch, Selector selector, String value) {
        return selector.field().values.entrySet().stream()
                .filter(condition -> condition.getValue().stream().anyMatch(stated -> Fitness.isSame(stated, value)))
                .anyMatch(condition ->
                        BranchNames.isNamedBy(condition.getKey(), choice.branches.get(branch), choice.branches));
    }
}
