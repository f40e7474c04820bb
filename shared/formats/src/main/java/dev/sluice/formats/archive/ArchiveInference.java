package dev.sluice.formats.archive;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.MemberFeeds;
import dev.sluice.core.format.Inferred;
import dev.sluice.core.format.Samples;
import dev.sluice.core.input.Members;
import dev.sluice.core.input.SelectedMembers;
import dev.sluice.core.input.Source;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.tree.Node;
import dev.sluice.core.tree.RecordBinder;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.formats.archive.MemberGroups.MemberGroup;
import dev.sluice.formats.flat.infer.DelimitedInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Infers a table for each shape of flat file in an archive, by running flat inference on each shape's members. */
public final class ArchiveInference {
    private final Feed feed;
    private final Samples samples;
    private final Map<String, Node> tables = new LinkedHashMap<>();
    private final List<Inferred> parts = new ArrayList<>();

    private ArchiveInference(Feed feed, Samples samples) {
        this.feed = feed;
        this.samples = samples;
    }

    /**
     * The settings under {@code archive}, if the files need several tables.
     *
     * @param plain the inference for files that are read like a plain file
     */
    public static Inferred infer(Feed feed, Samples samples, ParallelCalls.Call<Inferred> plain) throws IOException {
        ArchiveInference inference = new ArchiveInference(feed, samples);
        if (!feed.spec().archive().isEmpty()) {
            return inference.completeTables();
        } else if (!MemberFeeds.mayHaveSeveral(feed.spec())) {
            return plain.make();
        }
        String first = samples.head().address();
        boolean inArchive =
                samples.sources().stream().noneMatch(sample -> sample.address().equals(first));
        return inArchive ? inference.findTables(plain) : plain.make();
    }

    /** Finds the tables. Members that are all XML, all JSON or all of one shape are read like a plain file. */
    private Inferred findTables(ParallelCalls.Call<Inferred> plain) throws IOException {
        MemberShapes shapes = new MemberShapes(feed);
        MemberGroups groups = new MemberGroups();
        Map<String, String> firstOfKind = new TreeMap<>();
        for (Source sample : samples.all()) {
            Members.each(sample, feed.spec().input(), member -> {
                MemberShapes.MemberShape shape = shapes.of(member);
                if (!(shape instanceof MemberShapes.Blank)) {
                    String kind = shape instanceof MemberShapes.Xml
                            ? "XML"
                            : shape instanceof MemberShapes.Json ? "JSON" : "flat files";
                    firstOfKind.putIfAbsent(kind, kind + " (" + member.path() + ")");
                }
                if (shape instanceof MemberShapes.Flat flat) {
                    groups.add(member, flat);
                }
                if (firstOfKind.size() > 1) {
                    throw new BadDataException(
                                    "the archive holds both " + String.join(" and ", firstOfKind.values())
                                            + ", and a feed reads one kind; choose it with 'members', such as members: \"*.csv\"")
                            .in(sample.address());
                }
            });
        }
        Map<String, MemberGroup> found = groups.tables(Set.of());
        // A table that only peers have is added when one of them is published.
        found.values().removeIf(group -> !hasOwn(group.addresses));
        if (found.size() < 2) {
            Inferred table = plain.make();
            String first = found.values().stream()
                    .flatMap(group -> group.firstWithoutHeader().stream())
                    .findAny()
                    .orElse(null);
            return new Inferred(
                    table.settings(),
                    table.whole(),
                    table.notes(),
                    samples.head().alone() ? null : first);
        }
        for (Map.Entry<String, MemberGroup> table : found.entrySet()) {
            MemberGroup group = table.getValue();
            infer(MemberFeeds.of(feed, table.getKey()), group.addresses, Map.of("members", group.patterns));
        }
        return result();
    }

    /** Infers what the tables that the feed lists leave out. */
    private Inferred completeTables() throws IOException {
        MemberTables patterns = new MemberTables(feed.spec());
        Map<String, Set<String>> addresses = new HashMap<>();
        for (Source sample : samples.all()) {
            Members.each(
                    sample,
                    feed.spec().input(),
                    member -> patterns.tableOf(member.path())
                            .ifPresent(table -> addresses
                                    .computeIfAbsent(table, key -> new HashSet<>())
                                    .add(member.address())));
        }
        for (Feed table : MemberFeeds.of(feed)) {
            if (ArchiveFormat.needsInference(table)) {
                Set<String> members = addresses.get(table.name());
                if (members == null || !hasOwn(members)) {
                    throw new BadDataException("there is no file to infer table " + table.name()
                            + " from; check its 'members', or give its delimiter and its columns' types");
                }
                infer(table, members, Map.of());
            }
        }
        return result();
    }

    private boolean hasOwn(Set<String> addresses) {
        return !SelectedMembers.of(samples.sources(), addresses).isEmpty();
    }

    private void infer(Feed table, Set<String> addresses, Map<String, Object> patterns) throws IOException {
        Samples selected = samples.members(addresses, table.spec().input());
        Inferred part = new DelimitedInput().infer(table, selected);
        tables.put(table.name(), part.settings().over(RecordBinder.toFields(patterns)));
        parts.add(part);
    }

    private Inferred result() {
        return new Inferred(
                RecordBinder.toFields(Map.of(MemberFeeds.ARCHIVE, tables)),
                parts.stream().allMatch(Inferred::whole),
                parts.stream().flatMap(part -> part.notes().stream()).toList());
    }
}
