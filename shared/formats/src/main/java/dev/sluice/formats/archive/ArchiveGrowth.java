package dev.sluice.formats.archive;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.MemberFeeds;
import dev.sluice.core.format.Growth;
import dev.sluice.core.input.Member;
import dev.sluice.core.input.Members;
import dev.sluice.core.input.Source;
import dev.sluice.core.plan.Names;
import dev.sluice.core.schema.Drift;
import dev.sluice.core.tree.Node;
import dev.sluice.core.tree.RecordBinder;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.formats.flat.infer.DelimitedInput;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Grows the pin of a feed with {@code archive}: each table as a flat feed does, and a new table for a new shape of member. */
public final class ArchiveGrowth {
    private final Growth growth;
    private final Feed complete;
    private final DelimitedInput delimited = new DelimitedInput();
    private final Map<String, Set<String>> addresses = new HashMap<>();
    private final MemberGroups unknown = new MemberGroups();
    private final Set<String> knownPaths = new HashSet<>();
    private final Map<String, Node> tables = new LinkedHashMap<>();

    private ArchiveGrowth(Growth growth, Feed complete) {
        this.growth = growth;
        this.complete = complete;
    }

    /** {@code complete} is the feed with its present pin. */
    public static Node.Fields grow(Growth growth, Feed complete) throws IOException {
        ArchiveGrowth archive = new ArchiveGrowth(growth, complete);
        archive.sortMembers();
        archive.growTables();
        // A new member could be a known one under another name, with values that must not be written.
        if (!complete.spec().hidesValues()) {
            archive.addTables();
        }
        return archive.tables.isEmpty()
                ? growth.pin()
                : RecordBinder.toFields(Map.of(MemberFeeds.ARCHIVE, archive.tables))
                        .over(growth.pin());
    }

    private void sortMembers() throws IOException {
        MemberTables patterns = new MemberTables(complete.spec());
        MemberShapes shapes = new MemberShapes(MemberFeeds.of(complete, "new member"));
        for (Source source : growth.samples().sources()) {
            Members.each(source, complete.spec().input(), member -> {
                if (growth.drift().stream().anyMatch(drift -> isAbout(member, drift))) {
                    addUnknown(member, shapes);
                } else {
                    knownPaths.add(member.path());
                    patterns.tableOf(member.path())
                            .ifPresent(table -> addresses
                                    .computeIfAbsent(table, key -> new HashSet<>())
                                    .add(member.address()));
                }
            });
        }
    }

    private static boolean isAbout(Member member, Drift drift) {
        return drift.kind() == Drift.Kind.UNKNOWN_MEMBER && drift.name().equals(member.path());
    }

    private void addUnknown(Member member, MemberShapes shapes) throws IOException {
        try {
            if (shapes.of(member) instanceof MemberShapes.Flat flat) {
                unknown.add(member, flat);
            }
        } catch (BadDataException unreadable) {
            // It stays an unknown member, which the receipt reports.
        }
    }

    private void growTables() throws IOException {
        for (Feed table : MemberFeeds.of(complete)) {
            Set<String> members = addresses.get(table.name());
            if (members != null
                    && table.spec().fixed() == null
                    && !table.spec().table(table.name()).drop()) {
                Node.Fields pin = (Node.Fields)
                        Objects.requireNonNullElse(growth.pin().at(MemberFeeds.ARCHIVE, table.name()), Node.EMPTY);
                List<Drift> drift = growth.drift().stream()
                        .filter(found -> found.table().equals(table.name()))
                        .toList();
                Node.Fields grown = delimited.grow(
                        new Growth(
                                table,
                                pin,
                                growth.samples().members(members, table.spec().input()),
                                drift,
                                growth.widens()),
                        table);
                if (!grown.equals(pin)) {
                    tables.put(table.name(), grown);
                }
            }
        }
    }

    private void addTables() throws IOException {
        Names names = new Names(List.copyOf(complete.spec().archive().keySet()));
        for (Map.Entry<String, MemberGroups.MemberGroup> found :
                unknown.tables(knownPaths).entrySet()) {
            Feed table = MemberFeeds.of(complete, names.take(found.getKey()));
            MemberGroups.MemberGroup group = found.getValue();
            Node.Fields settings = delimited
                    .infer(
                            table,
                            growth.samples()
                                    .members(group.addresses, table.spec().input()))
                    .settings();
            tables.put(table.name(), settings.over(RecordBinder.toFields(Map.of("members", group.patterns))));
        }
    }
}
