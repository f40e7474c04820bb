package dev.sluice.formats.archive;

import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.Decision;
import dev.sluice.core.convert.RowLayout;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.feed.MemberFeeds;
import dev.sluice.core.format.CompiledFormat;
import dev.sluice.core.format.RawRowSplitter;
import dev.sluice.core.input.Member;
import dev.sluice.core.piece.PieceReader;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.TableDraft;
import dev.sluice.core.schema.ColumnType;
import dev.sluice.core.schema.Drift;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.Suggestions;
import dev.sluice.formats.archive.MemberShapes.MemberShape;
import dev.sluice.formats.flat.infer.DelimitedInput;
import dev.sluice.formats.flat.infer.SniffedFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;

/** The format of a feed with {@code archive}: a flat format for each table, chosen by a member's name or else its shape. */
public final class ArchiveFormat implements CompiledFormat {
    private static final String RULE = "member-table";

    private final Feed feed;
    private final MemberTables patterns;
    private final List<TableDraft> tables = new ArrayList<>();
    /** A dropped table has none. */
    private final Map<String, Part> parts = new HashMap<>();

    private final Map<String, MemberShapes.Flat> shapes = new HashMap<>();

    public ArchiveFormat(Feed feed) {
        this.feed = feed;
        FeedSpec spec = feed.spec();
        patterns = new MemberTables(spec);
        spec.tables().forEach((name, changes) -> {
            if (!spec.archive().containsKey(name)) {
                throw changes.position()
                        .fault("the feed has no table '" + name + "'. "
                                + Suggestions.forWord(
                                        name, List.copyOf(spec.archive().keySet())));
            }
        });
        Names names = new Names(List.of());
        for (Feed table : MemberFeeds.of(feed)) {
            // A column may be text only because it was empty when it was inferred.
            shapes.put(
                    table.name(),
                    MemberShapes.Flat.of(table.spec().columns(), column -> ColumnType.STRING.equals(column.type())));
            if (!spec.table(table.name()).drop()) {
                add(table, names);
            }
        }
    }

    private void add(Feed table, Names names) {
        if (needsInference(table)) {
            throw table.spec()
                    .position()
                    .fault("nothing is pinned for table " + table.name()
                            + "; give its delimiter and its columns' types, or delete the pin to infer again");
        }
        CompiledFormat format = new SniffedFormat(table);
        parts.put(table.name(), new Part(format, tables.size()));
        for (TableDraft draft : format.tables()) {
            if (!names.take(draft.name()).equals(draft.name())) {
                throw table.spec().position().fault("two tables are named " + draft.name());
            }
            tables.add(draft);
        }
    }

    /** Whether any table of the feed leaves something to infer. */
    public static boolean leavesTablesOpen(Feed feed) {
        return MemberFeeds.of(feed).stream().anyMatch(ArchiveFormat::needsInference);
    }

    static boolean needsInference(Feed table) {
        return !table.spec().table(table.name()).drop()
                && table.spec().fixed() == null
                && new DelimitedInput().needsInference(table);
    }

    @Override
    public List<TableDraft> tables() {
        return List.copyOf(tables);
    }

    @Override
    public PieceReader open(Member member) {
        throw new IllegalStateException("a member is opened by the format that partFor gives");
    }

    @Override
    public Optional<Part> partFor(Member member, Counters counters) throws IOException {
        Optional<String> table = patterns.tableOf(member.path());
        if (table.isEmpty()) {
            table = tableByShape(member, counters);
        }
        if (table.isPresent() && !parts.containsKey(table.get())) {
            decide(member, "not read: table " + table.get() + " is dropped", counters);
        }
        return table.map(parts::get);
    }

    private Optional<String> tableByShape(Member member, Counters counters) throws IOException {
        Optional<MemberShape> shape = shapeOf(member);
        MemberShapes.Flat flat = shape.orElse(null) instanceof MemberShapes.Flat found ? found : MemberShapes.Flat.NONE;
        List<String> series = tablesWhere(
                (table, own) -> own.names().equals(flat.names()) && patterns.continuesSeries(table, member));
        List<String> alike = series.isEmpty() ? tablesWhere((table, own) -> own.isLike(flat)) : series;
        FeedSpec.Unknown unknown = feed.spec().unknownOrDefault();
        boolean onlyTypesAgree = flat.lacksHeader() && series.isEmpty() && !alike.isEmpty();
        if (onlyTypesAgree && unknown != FeedSpec.Unknown.IGNORE) {
            throw new BadDataException(
                    "this file has no header and its types fit table " + alike.get(0)
                            + ", so it could belong there or be a new table. List the feed's tables under 'archive', as 'sluice init'"
                            + " prints them. Then add the file to that table's 'members', or add a table for it with its 'delimited' and 'columns'");
        } else if (alike.size() == 1 && !onlyTypesAgree) {
            decide(member, "read into " + alike.get(0) + ", whose columns it has", counters);
            return Optional.of(alike.get(0));
        } else if (shape.orElse(null) instanceof MemberShapes.Blank) {
            decide(member, "not read: it is empty", counters);
        } else if (unknown == FeedSpec.Unknown.FAIL) {
            throw new BadDataException("the feed has no table for this file, and unknown is fail");
        } else {
            decide(member, "not read: the feed has no table for it; add one under 'archive'", counters);
            if (unknown != FeedSpec.Unknown.IGNORE) {
                counters.drift(new Drift(Drift.Kind.UNKNOWN_MEMBER, "", member.path()));
            }
        }
        return Optional.empty();
    }

    private List<String> tablesWhere(BiPredicate<String, MemberShapes.Flat> condition) {
        return shapes.entrySet().stream()
                .filter(table ->
                        !table.getValue().names().isEmpty() && condition.test(table.getKey(), table.getValue()))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    /** Empty if the feed does not guess, or if the file cannot be understood: either way it is an unknown member. */
    private Optional<MemberShape> shapeOf(Member member) throws IOException {
        try {
            return feed.spec().flat().guesses()
                    ? Optional.of(new MemberShapes(MemberFeeds.of(feed, "unlisted member")).of(member))
                    : Optional.empty();
        } catch (BadDataException unreadable) {
            return Optional.empty();
        }
    }

    private static void decide(Member member, String text, Counters counters) {
        counters.decide(Decision.ofFile(RULE, text).in(member.path()));
    }

    @Override
    public Optional<RawRowSplitter> rawRowSplitter(int table, RowLayout layout) {
        return parts.values().stream()
                .filter(part -> part.firstTable() <= table)
                .max(Comparator.comparingInt(Part::firstTable))
                .flatMap(part -> part.format().rawRowSplitter(table - part.firstTable(), layout));
    }
}
