package dev.sluice.engine.digest;

import dev.sluice.core.input.Source;
import dev.sluice.core.plan.TablePlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link ContentInspector} found in all of a file or in part of it. It can travel as JSON.
 *
 * @param overlaps by table, the rows in common with the result that the file would replace
 * @param unpacked the hash of its members. A part has none, since only plain files are divided
 * @param coveredMembers the hashes of the members that keys cover, which are not among {@code members}
 * @param unkeyedTables in a feed with keys, the tables with rows that are outside its {@link KeyCoverage}
 */
public record ContentEvidence(
        List<ContentHasher.Share> shares,
        List<RowSampler.RankedRow> rows,
        Map<String, RowOverlap> overlaps,
        @Nullable String unpacked,
        List<MemberDigest> members,
        List<String> coveredMembers,
        List<String> unkeyedTables) {
    public static final ContentEvidence NONE =
            new ContentEvidence(List.of(), List.of(), Map.of(), null, List.of(), List.of(), List.of());

    /** The findings of a file's parts as one. */
    public static ContentEvidence of(List<ContentEvidence> parts) {
        List<ContentHasher.Share> shares = new ArrayList<>();
        List<RowSampler.RankedRow> rows = new ArrayList<>();
        Map<String, RowOverlap> overlaps = new TreeMap<>();
        for (ContentEvidence part : parts) {
            shares.addAll(part.shares);
            rows.addAll(part.rows);
            part.overlaps.forEach((table, overlap) -> overlaps.merge(table, overlap, RowOverlap::plus));
        }
        List<String> unkeyed = parts.stream()
                .flatMap(part -> part.unkeyedTables.stream())
                .distinct()
                .sorted()
                .toList();
        return new ContentEvidence(shares, rows, overlaps, null, List.of(), List.of(), unkeyed);
    }

    public ContentEvidence withoutRows() {
        return new ContentEvidence(shares, List.of(), Map.of(), unpacked, members, coveredMembers, List.of());
    }

    /** Whether a table of the sample that was searched for has none of its rows in this file. */
    public boolean isUnrelatedTo(List<TableSample> searched) {
        return searched.stream()
                .map(sample -> overlaps.get(sample.table()))
                .anyMatch(overlap -> overlap == null || !overlap.hasCommonRow());
    }

    /** The digest of the whole source. Any bytes that these findings do not cover are read now. */
    public ContentDigest digest(Source source, Map<String, String> captures, List<TablePlan> tables)
            throws IOException {
        RowSampler sampler = new RowSampler(tables);
        rows.forEach(sampler::add);
        return new ContentDigest(
                ContentHasher.hash(source, shares), unpacked, members, coveredMembers, captures, sampler.sample());
    }
}
